"""A class's kit, tables and abilities in use. The classes are invented."""

from random import Random

import pytest

from grimsheet.content.starting_kit import starting_kits as games_kits
from grimsheet.core.record_differences import record_differences
from grimsheet.files.records import from_record
from grimsheet.games import evaluate
from grimsheet.games.demons_of_light.play import tracks
from grimsheet.games.demons_of_light.play.rolls import rollables
from grimsheet.games.demons_of_light.rules.class_tables import with_row
from grimsheet.games.demons_of_light.rules.starting_gear import gear_names, starting_kits
from grimsheet.play.unread import Answer, remembered
from grimsheet.statblock.sections import sections_of
from grimsheet.statblock.text import stat_blocks


def caster(name, spell):
    return {
        "name": name,
        "caster": True,
        "tables": [
            {"name": "Spells", "use": "spells", "rows": [spell]},
            {"name": "Mishaps", "use": "mishaps", "rows": ["Take 1d6 damage", f"{name} sulks for 1d4+1 hours."]},
            {"name": "Dooms", "use": "dooms", "rows": ["You are damp.", "You drown."]},
        ],
    }


def sheet_of(*classes, **fields):
    return evaluate(from_record({"game": "demons-of-light", "level": len(classes), "classes": classes, **fields}))


def cast(sheet, name, faces):
    (line,) = (line for line in rollables(sheet) if line.key == f"spell {name}")
    return line.roll(dice=len(faces)).resolve(faces).then


def test_a_mishap_is_that_of_the_class_that_lists_the_spell():
    sheet = sheet_of(caster("Silt", "Slip"), caster("Reed", "Sway"), spells=["Slip", "Sway"])
    for spell, name in (("Slip", "Silt"), ("Sway", "Reed")):
        (mishap,) = cast(sheet, spell, (2, 2))
        result = mishap.resolve((2,))
        assert f"{name} sulks" in result.detail
        assert result.then[0].resolve((3,)).outcome == "4 hours"
    hurt = evaluate(mishap.resolve((1,)).then[0].resolve((5,)).edit(sheet.character))
    assert tracks.hp(sheet).value - tracks.hp(hurt).value == 5


def test_dooms_come_in_order_and_outlast_sleep():
    sheet = sheet_of(*[caster("Silt", "Slip")] * 3, spells=["Slip"])
    for words in ("You are damp.", "You drown.", "You drown."):
        (doom,) = cast(sheet, "Slip", (1, 1, 1))
        result = doom.resolve(())
        assert result.detail == words
        sheet = evaluate(tracks.rest(evaluate(result.edit(sheet.character))))
    assert tracks.dooms(sheet).text == "2 / 2"


@pytest.mark.parametrize(
    ("listed", "kits"),
    [
        (
            "rusty chainmail, 20 arrows, 10 foot pole",
            [[("Rusty chainmail", 1, 4), ("Arrows", 20, 0), ("10 foot pole", 1, 0)]],
        ),
        (
            "a pelt (as leather armor), a red or blue hat",
            [[("Pelt (as leather armor)", 1, 2), ("Red or blue hat", 1, 0)]],
        ),
        ("a bow and 10 arrows or a sling", [[("Bow", 1, 0), ("Arrows", 10, 0)], [("Sling", 1, 0)]]),
        (
            "your choice of a sword and shield, a bow, or two nets",
            [[("Sword", 1, 0), ("Shield", 1, 1)], [("Bow", 1, 0)], [("Net", 2, 0)]],
        ),
    ],
)
def test_the_kit_has_each_choice_with_the_catalogs_figures(listed, kits):
    sheet = sheet_of({"name": "Wader", "gear": gear_names(listed)})
    found = starting_kits(sheet, games_kits(sheet.game)[0])
    assert [[(item.name, item.quantity, item.defense) for item in kit.supplies] for kit in found] == kits


def test_a_classs_money_replaces_the_usual():
    sheet = sheet_of({"name": "Wader", "gear": ["a hat", "3d6 x 10 silver pieces", "2cp"]})
    (kit,) = starting_kits(sheet, games_kits(sheet.game)[0])
    assert (kit.coins.gp, kit.coins.sp in range(30, 181, 10), kit.coins.cp, len(kit.supplies)) == (0, True, 2, 1)


def test_a_career_gives_its_skill_and_its_gear():
    row = "Smith: a hammer, 3 torches and 2 gp"
    sheet = sheet_of({"name": "Wader", "tables": [{"name": "Trades", "use": "careers", "rows": [row]}]})
    (wader,) = sheet.character.classes
    after = with_row(sheet, wader, wader.tables[0], row, Random(0))
    assert [entry.name for entry in (*after.skills, *after.inventory)] == ["Smith", "Hammer", "Torch"]
    assert after.coins.gp == 2


def test_an_unread_figure_of_an_ability_is_remembered():
    net = {"name": "Net", "text": "It stings by the knot.", "uses": 1, "unread": ["by the knot"]}
    for template in (net, {"abilities": [{"name": "Grip"}, net]}):
        sheet = sheet_of({"name": "Wader", "templates": [template]})
        after = remembered(sheet, sheet.character, Answer(sheet.actions[0].source, "by the knot", "damage", "2d4"))
        assert [(action.name, action.damage, action.source.unread) for action in evaluate(after).actions] == [
            ("Net", "2d4", ())
        ]


def test_a_stat_block_leaves_the_tables_to_the_sheet():
    sheet = sheet_of(caster("Silt", "Slip"))
    assert "You drown" in str(sections_of(sheet).blocks)
    assert "You drown" not in stat_blocks([sheet], False)


def test_history_tells_a_last_casting_from_a_new_spell():
    before = sheet_of(caster("Silt", "Slip"), spells=["Slip"])
    after = before.character.but(play={"castings": [{"name": "Slip", "dice": 2, "sum": 7}]})
    assert record_differences(before.character, after, before.game.stats) == ["cast Slip"]
