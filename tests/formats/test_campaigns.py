"""The frozen samples of formats 2 and 3 open whole: for each game, a pack and a campaign in the middle of a fight."""

import shutil

import pytest

import grimsheet
from grimsheet.files.records import to_record
from support.formats import GAMES, THREE, TWO, exported_pack, lost, printed_json, read, succeeds

each_game = pytest.mark.parametrize("game", GAMES)
each_format = pytest.mark.parametrize("samples", [TWO, THREE], ids=["2", "3"])


def by_id(members):
    return {one.get("id") or one["name"]: one for one in members}


def lost_from_campaign(samples, game, folder):
    then = read(samples / f"{game}.json")
    succeeds("export", "--campaign", then[0]["name"], "--gm-notes", "-o", folder / "out.json")
    return lost(by_id(read(folder / "out.json")), by_id(then))


@each_format
@each_game
def test_a_campaign_file_is_imported_whole(samples, game, tmp_path):
    succeeds("import", samples / f"{game}.json")
    assert not lost_from_campaign(samples, game, tmp_path)


@each_format
@each_game
def test_the_library_opens_whole(samples, game, tmp_path, library_path):
    shutil.copyfile(samples / "library.sqlite", library_path)
    assert not lost_from_campaign(samples, game, tmp_path)


@each_format
@each_game
def test_a_pack_is_imported_whole(samples, game, tmp_path):
    then = read(samples / f"{game}.toml")
    succeeds("pack", "import", samples / f"{game}.toml")
    assert not lost(exported_pack(tmp_path, then["name"]), then)


def numbers_and_actions(file):
    return [
        {"stats": {key: stat["value"] for key, stat in sheet["stats"].items()}, "actions": sheet["actions"]}
        for sheet in printed_json("calc", file)
    ]


@each_game
def test_the_numbers_and_actions_are_as_format_3_gave_them(game):
    assert not lost(numbers_and_actions(THREE / f"{game}.json"), read(THREE / "expected.json")[game])


@each_game
def test_the_numbers_and_actions_are_as_format_2_gave_them(game):
    now = numbers_and_actions(TWO / f"{game}.json")
    for sheet in now if game == "demon-lord" else ():  # the attacks with two weapons are new
        names = [action["name"] for action in sheet["actions"]]
        pairs = {f"{main} and {other}{end}" for main in names for other in names for end in ("", ", two targets")}
        sheet["actions"] = [action for action in sheet["actions"] if action["name"] not in pairs]
    then = read(TWO / "expected.json")[game]
    if game == "daemonia":  # a further metamorphosis now gives 2 points, and a modifier adds to the same dice
        for stat in ("attribute_points", "attribute_points_left"):
            then[0]["stats"][stat] += 2
        for action in (action for sheet in (*now, *then) for action in sheet["actions"]):
            action |= {key: action[key].partition("+")[0] for key in ("damage", "heals") if key in action}
    assert not lost(now, then)


@each_format
def test_a_filled_sheet_gives_its_values(samples):
    (record,) = map(to_record, grimsheet.load(samples / "filled.pdf"))
    assert (record["play"]["damage"], record["notes"]) == (3 + 1, "Owes the miller.")


def test_an_exported_table_gives_its_characters_whole():
    now = by_id(map(to_record, grimsheet.load(THREE / "table.csv")))
    then = by_id(row | {"left_as": None} for row in read(THREE / "demon-lord.json") if "npc_type" in row)
    assert len(then) == 3 and not lost({id: record | {"left_as": None} for id, record in now.items()}, then)
