import pytest

from grimsheet.content.catalog import find
from grimsheet.files.records import from_record
from grimsheet.games import evaluate
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.entries import Path, Talent, Tier
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rules import edits
from grimsheet.games.demon_lord.rules.gear import attacks, why_not_carry
from grimsheet.games.demon_lord.rules.magic import Learning, spellbook
from grimsheet.games.demon_lord.spells import Spell
from support.files import codes, sheet_of
from support.games.demon_lord import RELEASED, hero, spell, worn


def test_a_spell_takes_the_earliest_pick_that_could_have_learned_it():
    sheet = sheet_of(hero(level=8, novice_path="Priest"))
    for at, rank in enumerate((0, 2, 1, 1, 1, 2)):
        sheet = evaluate(edits.learn_spell(sheet, Spell(**spell("Air", rank, f"Air {at}"))))
    assert [one.level for one in sheet.character.spells] == [1, 5, 1, 1, 2, 5]
    assert codes(sheet) == []


@pytest.mark.parametrize(
    ("wanted", "level", "reason"),
    [
        (spell("Air", 1), None, ""),
        (spell("Air", 2), None, "Rank 2 is above your Power of 1."),
        (spell("Air", 2), 5, ""),
        (spell("Air", 3), 8, "Rank 3 is above your Power of 2 at level 8."),
        (spell("Fire", 1), None, "Learn a rank 0 Fire spell first."),
        (spell("Fire", 0), 1, "No spell pick is left at level 1."),
        (spell("Air", 0, "ONE"), None, "You know it already."),
        (spell("Air", 0, "Later"), None, "It is planned for level 8."),
        (spell("Curse", 0), None, "The preview edition has no Curse tradition."),
    ],
)
def test_why_a_spell_cannot_be_learned(wanted, level, reason):
    held = [spell("Air", 0, name, level=1) for name in ("One", "Two", "Three")] + [spell("Air", 0, "Later", level=8)]
    learning = Learning.of(sheet_of(hero(level=2, novice_path="Priest", spells=held)))
    assert learning.why_not(Spell(**wanted), level) == reason


def test_a_magician_out_of_picks_can_still_take_the_extra_rank_0_spell():
    held = [spell("Air", rank, f"Air {at}") for at, rank in enumerate((0, 1, 1, 1))]
    learning = Learning.of(sheet_of(hero(level=1, novice_path="Magician", options=RELEASED, spells=held)))
    assert learning.why_not(Spell(**spell("Air", 0))) == ""
    assert learning.why_not(Spell(**spell("Air", 1))) == learning.why_not(Spell(**spell("Fire", 0))) != ""


def test_changing_an_earlier_path_flags_what_it_breaks_and_erases_nothing():
    before = from_record(hero(level=2, novice_path="Magician", spells=["Spit Cinders", "Tallow and Wick"]))
    after = edits.take_path(before, Tier.NOVICE, find(GAME, Path, "Warrior"))
    assert codes(evaluate(after)) == ["rank-above-power", "too-many-spells"]
    assert edits.take_path(after, Tier.NOVICE, before.novice_path) == before


def test_a_talent_replaces_only_the_one_of_its_level():
    rogue = from_record(hero(level=8, novice_path="Rogue", talents=["Magic", {"name": "Low Blow", "level": 8}]))
    changed = edits.take_talent(rogue, 2, find(GAME, Talent, "Honest Face"))
    assert {(one.name, one.level) for one in changed.talents} == {("Honest Face", 2), ("Low Blow", 8)}


def test_the_spellbook_is_by_tradition_then_rank():
    spells = [spell("Fire", 1), spell("Air", 0), spell("FIRE", 0), spell("Time", 0, incantation=True)]
    book = spellbook(from_record(hero(spells=spells)))
    assert [(one.name, one.tradition.attribute, one.rows) for one in book] == [
        ("Air", "will", (1,)),
        ("Fire", "will", (2, 0)),
    ]


@pytest.mark.parametrize(
    ("weapon", "modifier", "boons", "damage"),
    [
        ("Dagger", 2, 0, "1d3"),
        ("Club", -2, 0, "1d6"),
        ("Spear", 2, 0, "1d6"),
        ("Axe", -2, 0, "1d6+1"),
        ("Staff", 2, 0, "1d6+1"),
        ("Rapier", 2, 0, "1d6+1"),
        ("Sword", -2, -1, "1d6+2"),
        ("Halberd", -2, -1, "1d6+2"),
        ("Warhammer", -2, -2, "2d6"),
        ("Greatsword", -2, -2, "3d6"),
        ("Sling", 2, 0, "1d3"),
        ("Bow", 2, 0, "1d6"),
        ("Longbow", 2, -1, "1d6+1"),
        ("Crossbow", 2, 0, "2d6"),
        ("Pistol", 2, 0, "2d6"),
        ("Rifle", 2, 0, "3d6"),
    ],
)
def test_a_goblins_attack_lines(weapon, modifier, boons, damage):
    (attack,) = attacks(sheet_of(hero(ancestry="Goblin", inventory=[weapon])))
    assert (attack.modifier, attack.boons, attack.damage) == (modifier, boons, damage)


def test_a_warriors_asset_cancels_a_complication():
    warrior = hero(level=2, ancestry="Orc", novice_path="Warrior", inventory=["Dagger", "Warhammer", "Sword"])
    lines = [(one.modifier, one.boons, one.damage) for one in attacks(sheet_of(warrior))]
    assert lines == [(1, 1, "1d3+1d6"), (1, 0, "3d6"), (1, 1, "2d6+2")]
    warrior["inventory"] += worn("Mail")
    assert [one.boons for one in attacks(sheet_of(warrior))] == [0, -1, 0]


def test_a_full_pack_has_room_only_in_a_stack():
    sheet = sheet_of(hero(inventory=["Torch", {"name": "Club", "quantity": 9}]))
    torch, clubs = sheet.character.inventory
    assert why_not_carry(sheet, torch) == ""
    assert why_not_carry(sheet, clubs.but(quantity=1)) == "Needs 1 slot; 0 free."


@pytest.mark.parametrize(("figure", "defense"), [(14, 14), (1, 11)])
def test_ones_own_item_left_as_gear_is_armor_if_its_defense_is_a_score(figure, defense):
    human = sheet_of({"game": "demon-lord", "ancestry": "Human"})
    assert human.game.evaluate(edits.pick_up(human.character, Gear(name="Hide", defense=figure)))["defense"] == defense
