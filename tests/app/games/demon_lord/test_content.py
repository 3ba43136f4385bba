import json
import re
from collections import Counter
from pathlib import Path as FilePath

import pytest

from grimsheet.content.catalog import offered
from grimsheet.core.model.entry import STARTER
from grimsheet.files.characters import examples
from grimsheet.files.records import from_record, to_record
from grimsheet.games import evaluate
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.entries import Path
from grimsheet.games.demon_lord.rule_tables import traditions
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import Edition, text_of, worded
from grimsheet.text.errors import GrimsheetError
from support.files import codes, sheet_of, values
from support.games.demon_lord import hero, spell

MANUAL = FilePath(__file__).parents[4] / "docs" / "demon-lord.md"


@pytest.mark.parametrize(
    ("edition", "intellect", "will", "dark"),
    [
        (Edition.PREVIEW, 17, 17, "Black Magic, Demonology, Necromancy"),
        (Edition.RELEASED, 21, 21, "Curse, Death, Demonology, Forbidden, Madness, Necromancy"),
    ],
)
def test_traditions(edition, intellect, will, dark):
    found = traditions(edition).values()
    assert Counter(one.attribute for one in found) == {"intellect": intellect, "will": will}
    assert ", ".join(one.name for one in found if one.dark) == dark


def test_starter_spells_serve_both_editions():
    starter = [one for one in offered(GAME, Spell) if one.origin == STARTER]
    minor = Counter(one.tradition.lower() for one in starter if one.rank == 0)
    assert len(starter) >= 40
    assert {one.rank for one in starter} == set(range(6))
    assert {one.tradition.lower() for one in starter} == set(minor)
    assert len(minor) == 10 and min(minor.values()) == 2  # the second is for a released Magician
    assert all(name in traditions(edition) for name in minor for edition in Edition)


def test_there_are_four_paths_of_each_tier():
    assert Counter(path.tier for path in offered(GAME, Path)) == {"novice": 4, "expert": 4, "master": 4}


def test_the_examples_are_finished():
    assert [evaluate(example).problems for example in examples(GAME)] == [(), (), ()]


def texts_in(record):
    yield getattr(record, "text", "")
    for inner in (*getattr(record, "levels", ()), *getattr(record, "talents", ())):
        yield from texts_in(inner)


def test_shipped_text_has_only_words_that_can_follow_the_edition():
    for kind in GAME.entry_types:
        for entry in offered(GAME, kind):
            for text in texts_in(entry):
                assert not re.search(r"\b(boons?|banes?|Defense|Will|challenge)\b|\$", text), entry.name
                released = text_of(entry, text, Edition.RELEASED)
                assert not re.search(r"asset|complication|Armor Rating|Willpower|action roll|reaction", released)


def test_rewording_keeps_the_grammar():
    text = "1 $boon on $any_roll, 2 $banes on a $will $reaction_roll; a transaction roll."
    expected = "1 boon on a challenge or attack roll, 2 banes on a Will challenge roll; a transaction roll."
    assert worded(text, Edition.RELEASED) == expected


def test_short_forms_are_written_out_in_full():
    path = {"name": "Own", "levels": [{"level": "6", "Spell Picks": 1, "talents": ["Keen: Sees far"]}]}
    record = to_record(from_record(hero(ancestry="goblin", expert_path=path, master_path={"name": "M", "levels": []})))
    assert (record["level"], record["options"], record["ancestry"]["agility"]) == (0, {"edition": "preview"}, 12)
    assert [(one["level"], one["spell_picks"]) for one in record["expert_path"]["levels"]] == [(3, 0), (6, 1), (9, 0)]
    assert record["expert_path"]["levels"][1]["talents"][0]["text"] == "Sees far"
    assert [one["level"] for one in record["master_path"]["levels"]] == [7, 10]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"level": 11}, "level: this game has levels 0 to 10"),
        ({"ancestry": "Gobblin"}, 'Did you mean "Goblin"'),
        ({"spells": ["Spit Cinder"]}, 'Did you mean "Spit Cinders"'),
        ({"spells": [spell("Air", 11)]}, "spells[0].rank: the most allowed is 10"),
        ({"increases": [{"level": 11, "attribute": "will"}]}, "increases[0].level: the most allowed is 10"),
        ({"increases": [{"attribute": "agilty"}]}, 'Did you mean "agility"'),
        ({"expert_path": "Iron Penitent"}, "this place is for expert paths"),
        ({"expert_path": {"name": "X", "levels": [{"level": 3}, {"level": 7}]}}, "levels 3, 6 and 9, not 7"),
        ({"expert_path": {"name": "X", "levels": [{"level": 3}, {"level": 3}]}}, "level 3 is given twice"),
        ({"expert_path": {"name": "X", "levels": [{"level": 4}]}}, "levels[0].level: no path gives"),
    ],
)
def test_refusals_name_the_cause(fields, message):
    with pytest.raises(GrimsheetError, match=re.escape(message)):
        from_record(hero(**fields))


def test_the_manuals_example_has_the_numbers_that_it_states():
    (example,) = re.findall(r"```json\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    sheet = sheet_of(json.loads(example))
    assert values(sheet, "health", "power", "defense") == (13, 2, 13)
    assert codes(sheet) == []
