"""A Python program that worked with the release of format 1 still works."""

import inspect

import pytest

import grimsheet
from support.formats import FILES, MANIFEST, printed_json

# CHANGELOG.md gives the upgrade step for each.
CHANGED_DEFAULTS = {"write_pdf": {"attach": "None"}}


@pytest.mark.parametrize("name", MANIFEST["functions"])
def test_a_function_keeps_its_parameters(name):
    then, signature = MANIFEST["functions"][name], inspect.signature(getattr(grimsheet, name))
    everything = {key: key for key in (*then["positional"], *then["keyword"])}
    assert signature.bind(**everything).arguments == everything
    assert signature.bind(*then["positional"]).arguments == {key: key for key in then["positional"]}
    defaults = {key: repr(one.default) for key, one in signature.parameters.items() if one.default is not one.empty}
    assert {key: defaults.get(key) for key in then["defaults"]} == then["defaults"] | CHANGED_DEFAULTS.get(name, {})


def test_a_character_keeps_its_attributes():
    one = grimsheet.load(str(FILES["daemonia"]))[0]
    assert (one.id, one.game, one.name, one.level) == ("daemon", "daemonia", "Old Brack", 9)


@pytest.mark.parametrize("game", FILES)
def test_a_sheet_has_the_attributes_that_calc_prints(game):
    sheets = [grimsheet.evaluate(one) for one in grimsheet.load(FILES[game])]
    assert [sheet.as_json() for sheet in sheets] == printed_json("calc", FILES[game])
    for sheet in sheets:
        shown = sheet.as_json()
        assert (shown["name"], shown["game"]) == (sheet.name, game)
        assert [(one["code"], one["message"]) for one in shown["problems"]] == [
            (one.code, one.message) for one in sheet.problems
        ]
        for key, stat in sheet.stats.items():
            assert shown["stats"][key]["value"] == stat.value
            for step, printed in zip(stat.steps, shown["stats"][key]["steps"], strict=True):
                for field in ("label", "op", "amount", "basis"):
                    assert getattr(step, field) == printed[field], key
                assert printed["op"] in ("set", "add", "multiply", "at_most", "at_least")
                assert printed["basis"] in ("text", "parent", "ruling", "house", "player")


def test_printing_reports_its_progress_and_its_result(tmp_path):
    path, told = tmp_path / "out.pdf", []
    party = grimsheet.load(FILES["demons-of-light"])
    printed = grimsheet.write_pdf(party, path, layout="roster", progress=lambda done, total: told.append((done, total)))
    assert (list(printed.paths), printed.pages, list(printed.warnings), told[-1]) == ([path], 1, [], (3, 3))
    assert list(grimsheet.write_blank("daemonia", path).paths) == [path]


def test_a_file_that_cannot_be_read_raises_the_public_error(tmp_path):
    with pytest.raises(grimsheet.GrimsheetError, match=r"absent\.json"):
        grimsheet.load(tmp_path / "absent.json")
