"""The released edition's talents, picks and weapons, by the book's numbers."""

from pathlib import Path

import pytest

import grimsheet
from grimsheet.content.catalog import find, offered
from grimsheet.content.updates import updated, updates
from grimsheet.core.sheets.blocks import Abilities, Columns
from grimsheet.files.records import from_record, to_record
from grimsheet.games import evaluate
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.entries import Talent
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rules import edits
from grimsheet.games.demon_lord.rules.traits import about, size_of, talents
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import Edition
from support.files import codes, sheet_of, values
from support.games.demon_lord import RELEASED, hero, spell, worn
from support.play import under

STORED = Path(__file__).parents[4] / "formats" / "1" / "full" / "demon-lord.json"


def released(**fields):
    return sheet_of(hero(**{"options": RELEASED, "ancestry": "Goblin"} | fields))


def action(sheet, name):
    return next(one for one in sheet.actions if one.name == name)


def with_effects(*effects, **fields):
    return released(talents=[{"name": "Gift", "group": "Other", "effects": effects}], **fields)


def test_each_edition_has_its_own_talents():
    def names(options):
        return [one.name for one in talents(sheet_of(hero(level=2, novice_path="Warrior", options=options)))]

    assert names({}) == ["Drilled", "Heavy Blows"]
    assert names(RELEASED) == ["Catch Your Breath", "Weapon Training", "Combat Prowess", "Forceful Strike"]


@pytest.mark.parametrize(
    ("path", "name", "level", "uses"),
    [
        ("Warrior", "Catch Your Breath", 7, 1),
        ("Warrior", "Catch Your Breath", 8, 2),
        ("Priest", "Shared Recovery", 8, 2),
        ("Rogue", "Trickery", 4, 1),
        ("Rogue", "Trickery", 5, 2),
        ("Magician", "Sense Magic", 5, 3),
    ],
)
def test_a_later_level_improves_a_talent(path, name, level, uses):
    assert [one.uses for one in released(level=level, novice_path=path).actions if one.name == name] == [uses]


def test_uses_print_as_boxes():
    sheet = released(level=8, novice_path="Warrior")
    columns = next(one for one in GAME.arrange(sheet).front if isinstance(one, Columns))
    held = next(one for one in (*columns.left, *columns.right) if isinstance(one, Abilities) and one.key == "talents")
    assert [one.boxes for one in held.abilities if one.name == "Catch Your Breath"] == [2]


@pytest.mark.parametrize(
    ("ancestry", "immune"),
    [
        ("Goblin", {"charmed", "diseased"}),
        ("Clockwork", {"asleep", "diseased", "fatigued", "poisoned"}),
        ("Orc", set()),
    ],
)
def test_immunities(ancestry, immune):
    assert released(ancestry=ancestry).character.immunities == immune


def test_a_level_4_talent_is_for_its_own_ancestry():
    assert {one.ancestry for one in offered(GAME, Talent)} == {
        "",
        "Human",
        "Changeling",
        "Clockwork",
        "Dwarf",
        "Goblin",
        "Orc",
    }
    assert codes(released(level=4, talents=[{"name": "Spring Away", "level": 4}])) == []
    assert codes(released(level=4, talents=[{"name": "Rising Fury", "level": 4}])) == ["other-ancestry"]


def twice(name):
    return {"level": 8, "novice_path": "Rogue", "talents": [{"name": name, "level": 2}, {"name": name, "level": 8}]}


def test_roguery_talents_may_be_taken_twice_in_the_released_edition():
    magic = released(**twice("Magic"))
    assert (values(magic, "power", "spells_allowed"), codes(magic)) == ((2, 4), [])
    assert values(released(**twice("Magic") | {"level": 7}), "power", "spells_allowed") == (1, 3)
    assert action(released(**twice("Backstab")), "Backstab").damage == "2d6"
    preview = sheet_of(hero(**twice("Magic")))
    assert (preview["spells_allowed"], codes(preview)) == (0, ["repeated-talent"])


@pytest.mark.parametrize(
    ("level", "learned", "found"),
    [(1, 1, ["limited-pick"]), (1, 0, ["limited-pick"]), (2, 2, ["limited-pick"]), (5, 5, []), (5, 0, [])],
)
def test_a_religion_limits_a_priests_first_picks(level, learned, found):
    priest = {"level": level, "novice_path": "Priest", "spells": [spell("Fire", 0, level=learned)]}
    assert codes(released(religion="old faith", **priest)) == found
    assert codes(released(**priest)) == []


def test_any_path_can_limit_its_picks():
    path = {"name": "Gale", "levels": [{"level": 3, "spell_picks": 2, "traditions": "Air, Storm"}]}
    found = [codes(released(level=3, expert_path=path, spells=[spell(name, 0, level=3)])) for name in ("Air", "Fire")]
    assert found == [[], ["limited-pick"]]


def test_a_granted_spell_costs_no_pick_and_opens_no_tradition():
    sheet = released(level=1, novice_path="Magician", spells=[spell("Curse", 1, granted=True), "Sense Magic"])
    assert (values(sheet, "spells_allowed", "spells_known", "corruption"), codes(sheet)) == ((4, 0, 0), [])
    assert [one.group for one in sheet.actions if one.name == "Sense Magic"] == ["Spells"]


def test_an_exchanged_spell_is_gone_and_its_tradition_stays():
    first = [spell("Curse", 0, level=1), spell("Life", 0, level=1), spell("Life", 1, level=1)]
    priest = released(
        level=2, novice_path="Priest", spells=[*first, spell("Curse", 1, level=2), spell("Air", 0, level=2)]
    ).character

    def exchanged(tradition, rank):
        return evaluate(
            edits.exchange_spell(priest, priest.spells[0], Spell(name="New", tradition=tradition, rank=rank))
        )

    sheet = exchanged("Life", 0)
    assert (values(sheet, "spells_known", "corruption"), codes(sheet)) == ((5, 1), [])
    assert {"New", "Curse charm 0"} & {one.name for one in sheet.actions} == {"New"}
    assert codes(exchanged("Life", 1)) == codes(exchanged("Fire", 0)) == ["bad-exchange"]


def test_level_9_comes_from_either_expert_path():
    paths = {"level": 9, "expert_path": "Ash Scholar", "master_path": "Gallows Warden"}
    first, second = released(**paths), released(**paths, level_9_second_path=True)
    assert (values(first, "power", "weapon_dice"), values(second, "power", "weapon_dice")) == ((2, 0), (1, 1))
    assert second["health"] - first["health"] == 3


def test_a_weapons_boon_and_bonus_are_its_own():
    pin = {"name": "Pin", "damage": "1d6", "boons": 1, "to_hit": 1}
    sheet = released(inventory=[pin, "Club", {"name": "Buckler", "category": "shield", "damage": "1d3"}])
    assert [(one.name, one.to_hit, one.boons, one.damage) for one in sheet.actions if one.group == "Attacks"] == [
        ("Pin", -1, 1, "1d6"),
        ("Club", -2, 0, "1d6"),
        ("Buckler", -2, 0, "1d3"),
        ("Unarmed", 2, 0, "1"),
    ]
    assert sheet_of(hero()).actions == []


def test_the_weapon_table():
    assert sum(item.is_weapon for item in offered(GAME, Gear)) == 41
    sheet = released(inventory=["Javelin", "Rifle"])
    assert action(sheet, "Javelin").text == "Finesse, thrown medium (20 yards)."
    assert action(sheet, "Rifle").text == "Two hands, reload, misfire, long (100 yards)."


def test_a_shield_and_a_two_handed_weapon_fill_three_hands():
    assert codes(released(ancestry="Orc", inventory=worn("Bow", "Large Shield"))) == ["hands-full"]
    armed = released(ancestry="Orc", inventory=worn("Sword", "Large Shield")).character
    assert codes(evaluate(edits.pick_up(armed, find(GAME, Gear, "Bow")))) == []


@pytest.mark.parametrize(
    ("ancestry", "steps", "size"), [("Goblin", 1, "1"), ("Goblin", -1, "¼"), ("Orc", 1, "2"), ("Orc", -1, "½")]
)
def test_an_effect_changes_size(ancestry, steps, size):
    assert size_of(with_effects({"stat": "size_change", "amount": steps}, ancestry=ancestry)) == size


def test_effects_waive_requirements_and_see_heavy_armor():
    effects = {"stat": "armor_waiver"}, {"stat": "weapon_waiver"}, {"stat": "defense", "when": "heavy-armor"}
    sheet = with_effects(*effects, inventory=worn("Full Plate", "Sword"))
    assert (values(sheet, "speed", "defense"), action(sheet, "Sword").boons, codes(sheet)) == ((8, 19), 0, [])
    assert with_effects(*effects, inventory=worn("Mail"))["defense"] == 15


@pytest.mark.parametrize(
    ("afflictions", "numbers"),
    [(["Prone"], (1, 1, -1)), (["Asleep", "Prone"], (1, 1, -1)), (["Stunned"], (0, 1, 1)), (["Blinded"], (0, 1, 1))],
)
def test_afflictions_help_attackers(afflictions, numbers):
    assert values(under(released(), *afflictions), "body_banes", "near_attacker_boons", "far_attacker_boons") == numbers


def test_difficulty_and_absent_scores():
    assert [released(level=level)["difficulty"] for level in range(11)] == [1, 5, 5, 10, 10, 25, 25, 50, 50, 100, 100]
    hound = released(ancestry=None, quick={"stats": {"intellect": None, "difficulty": 250}})
    assert values(hound, "difficulty", "intellect_modifier") == (250, None)


def test_a_spells_parts_come_before_its_text():
    sheet = released(spells=[spell("Air", 0, target="One foe", duration="1 round.", text="It sneezes.")])
    assert about(sheet, sheet.character.spells[0]) == "Target: One foe. Duration: 1 round. It sneezes."


def test_the_released_edition_has_no_spell_that_the_preview_only_names():
    assert not [one for one in offered(GAME, Spell) if one.is_in(Edition.RELEASED) and "preview" in one.text]


def test_a_talent_in_short_form_is_a_real_entry():
    path = {"name": "Own", "levels": [{"level": 3, "talents": ["Mend: Three times a rest, heal 1d6 damage."]}]}
    sheet = released(level=3, expert_path=path)
    assert (action(sheet, "Mend").uses, action(sheet, "Mend").heals) == (3, "1d6")
    assert from_record(to_record(sheet.character)) == sheet.character


def test_stored_characters_have_their_talents_actions_and_updates_change_no_number():
    stored = {one.id: one for one in grimsheet.load(STORED)}
    for character in stored.values():
        after = updated(character, updates(GAME, character))
        assert values(evaluate(after), *GAME.vitals.stats) == values(evaluate(character), *GAME.vitals.stats)
    magician = stored["chandler"]
    assert action(evaluate(magician), "Spell Recovery").uses == 1
    assert action(evaluate(magician), "Trim the Wick").used == 2
    assert "Heavy Blows" not in [one.name for one in evaluate(stored["cheat"]).actions]  # its die is an effect
