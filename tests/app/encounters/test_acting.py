from random import Random

import pytest
from tests.support.fights import DAEMONIA, LIGHT, LORD, after, attack, built, creature, lineup, roll_of

from grimsheet.core.actions.amounts import dice_in, filled
from grimsheet.core.actions.dice import Dice, DiceError
from grimsheet.encounters.acting import action_roll, options, plan_on
from grimsheet.encounters.by_hand import health_roll
from grimsheet.games import GAMES
from grimsheet.importing.characters import read_characters
from grimsheet.play.faces import throw


def test_dr_comes_off_once_and_after_halving():
    breath = {"name": "Breath", "damage": "2d6", "save": "agility", "save_halves": True, "uses": 1}
    hero = creature(DAEMONIA, "Hero", {}, attack(2, "1d10"), special_attacks=[breath])
    foe = creature(DAEMONIA, "Foe", {"max_health": 30, "ac": 12, "dr": 2, "agility": 0})
    now = lineup([hero], foe, foe)
    strike = roll_of(now, "Hero", "Strike", ["Foe#1"])
    assert [after(now, strike, d20, 7)["Foe#1"].health.value for d20 in (9, 10)] == [30, 25]
    assert "5 after DR 2" in strike.resolve((10, 7)).detail
    roll = roll_of(now, "Hero", "Breath", ["Foe#1", "Foe#2"])
    assert roll.sides == (6, 6, 20, 20)
    now = after(now, roll, 6, 5, 10, 11)  # against TD 10, at −1 for the hero's Malice
    assert [one.health.value for one in now.foes] == [21, 27]
    assert now["Hero"].actions[1].uses_left == 0


def test_a_save_against_a_bites_condition_spares_none_of_its_damage():
    hero = creature(LORD, "Hero", {}, attack(2, "1d6", save="strength", inflicts="Prone"))
    now = lineup([hero], creature(LORD, "Foe", {"health": 30, "defense": 10}))
    bite = roll_of(now, "Hero", "Strike", ["Foe#1"])
    assert bite.sides == (20, 6, 20)
    bitten = [after(now, bite, 12, 4, save)["Foe#1"] for save in (2, 19)]
    assert [(foe.health.value, len(foe.character.play.conditions)) for foe in bitten] == [(26, 1), (26, 0)]


def test_a_20_plus_adds_its_dice_and_the_prone_give_a_boon():
    hero = creature(LORD, "Hero", {}, attack(2, "1d6", damage_20="1d6", inflicts="Prone"))
    foe = creature(LORD, "Foe", {"health": 30, "defense": 16})
    now = lineup([hero], foe, creature(LORD, "Ooze", {"health": 3}, immune=["prone"]))
    roll = roll_of(now, "Hero", "Strike", ["Foe#1"])
    assert [after(now, roll, d20, 3, 4)["Foe#1"].health.value for d20 in (13, 18, 19)] == [30, 27, 23]
    now = after(now, roll, 18, 3, 4)
    assert after(now, roll_of(now, "Hero", "Strike", ["Foe#1"]), 10, 4, 1, 1)["Foe#1"].health.value == 26
    assert (
        after(now, roll_of(now, "Hero", "Strike", ["Foe#1"], in_reach=False), 14, 1, 1, 1)["Foe#1"].health.value == 27
    )
    at_ooze = roll_of(now, "Hero", "Strike", ["Ooze#1"])
    assert not after(now, at_ooze, 15, 1, 1)["Ooze#1"].character.play.conditions
    assert after(now, at_ooze, 15, 3, 1)["Ooze#1"].state == "Dead"
    with pytest.raises(DiceError, match="Choose a target"):
        roll_of(now, "Hero", "Strike", [])


def test_healing_goes_by_the_patients_healing_rate():
    priest = creature(LORD, "Priest", {"health": 40}, spells=[{"name": "Cure", "heals": "[healing_rate]"}])
    now = lineup([priest, built(LORD, "Fallen", play={"damage": 10})])
    assert after(now, roll_of(now, "Priest", "Cure", ["Fallen"]))["Fallen"].health.value == 2


def test_magic_dice_set_the_damage_and_high_ones_are_spent():
    wizard = built(
        LIGHT,
        "Wizard",
        spells=[{"name": "Zap", "damage": "[sum]"}],
        adjustments=[{"stat": "magic_dice", "set": 2, "reason": "A test"}],
    )
    now = lineup([wizard], creature(LIGHT, "Foe", {"max_hp": 12}))
    now = after(now, roll_of(now, "Wizard", "Zap", ["Foe#1"], dice=2), 2, 5)
    assert (now["Foe#1"].health.value, now["Wizard"].character.play.magic_dice_spent) == (5, 1)


@pytest.mark.parametrize("game", GAMES)
def test_every_action_of_the_examples_can_be_used_on_each_of_them(game):
    files = sorted((GAMES[game].data / "examples").iterdir())
    everyone = [one.but(id=file.name) for file in files for one in read_characters(file, GAMES).characters]
    now, random = lineup(everyone, *everyone), Random(1)
    for fighter in now.party:
        for action in fighter.actions:
            if action not in fighter.sheet.actions:  # tending needs someone who is down
                continue
            roll = action_roll(now, fighter.key, action, [foe.key for foe in now.foes][: len(action.attacks) or None])
            change = roll.resolve(throw(roll.sides, random)).edit(now)
            assert change.log[0].startswith(f"{fighter.name} uses {action.name}")
            user = now.after(change)[fighter.key].character
            if action.uses:
                assert user.play.times_used(action.name) == action.used + 1
            for foe in () if action.attacks else now.foes:  # each of several attacks is an action too
                check_what_it_does_to(foe, now, fighter, action)


def check_what_it_does_to(foe, now, fighter, action):
    """With the best roll to hit, the worst save and 1 on each die of damage, the rules give the result by hand."""
    best, worst = (1, 10) if now.game.key == LIGHT else (20, 1)
    roll = action_roll(now, fighter.key, action, [foe.key])
    usual = {option.key: option.value for option in options(now, fighter.key, action)}
    named = plan_on(fighter.sheet, action, usual, foe.sheet).named
    faces = named._replace(**{part: (1,) * len(sides) for part, sides in named._asdict().items()})._replace(
        attack=tuple(min(best, sides) if action.boons >= 0 or not at else 1 for at, sides in enumerate(named.attack)),
        save=(worst,) * len(named.save),
    )
    result = roll.resolve(sum(faces, ()))
    struck = now.after(result.edit(now))[foe.key]
    amount = dice_in(action.damage, sum=1, dice=1)
    if amount is None or getattr(action.source, "aims", None):
        assert struck.health.value >= foe.health.value
    elif "saved" not in result.detail and result.outcome != "Miss":
        is_high = "20+" in result.detail or (now.game.key != LORD and named.attack)
        amount += (dice_in(action.damage_20) if is_high else None) or Dice()
        dr = max(foe.health.dr - (getattr(action.source, "ignores_dr", 0) or 0), 0)
        least = max(amount.span[0] - (min(dr, amount.span[0] // 2) if now.game.key == DAEMONIA else dr), 0)
        floor = foe.health.least if now.game.key == LIGHT else 0
        assert struck.health.value == max(foe.health.value - least, floor), (action.name, result.detail)
    else:
        assert now.game.key == LORD  # the only game in which the best roll can miss, or the worst save succeed


@pytest.mark.parametrize(
    ("spell", "save", "stat", "change", "turns"),
    [
        ("Leaden Halo", (), "movement", -6, 2),
        ("Rust Psalm", (), "defense", -2, 0),
        ("Candle Ward", (10, 9), "favor", -2, 7),
        ("Glare", (10, 9), "favor", -2, 2),
        ("Stained Glass Skin", (), "defense", 2, 7),
    ],
)
def test_a_spell_puts_its_numbers_on_its_target(spell, save, stat, change, turns):
    hexer = built(LIGHT, "Hexer", level=2, classes=["Hexer", "Hexer"], spells=[spell])
    before = lineup([hexer], creature(LIGHT, "Foe", {"max_hp": 9, "defense": 4, "movement": 12, "save": 8}))
    now = after(before, roll_of(before, "Hexer", spell, ["Foe#1"], dice=2), 3, 4, *save)
    assert now["Foe#1"].sheet[stat] - before["Foe#1"].sheet[stat] == change
    assert [one.turns for one in now["Foe#1"].character.play.conditions] == [turns]
    assert now["Hexer"].character.play.conditions == ()


def test_a_row_says_plain_damage_once_and_the_log_keeps_it():
    now = lineup([creature(LORD, "Hero", {}, attack(2, "1d6"))], creature(LORD, "Foe", {"health": 30}))
    result = health_roll(now, ["Foe#1"], dice_in("0d6+20")).resolve(())
    assert [(row.outcome, row.working) for row in result.rows] == [("20 damage", "Health 30 → 10, injured.")]
    assert "Damage 20" in result.detail


def test_a_figure_that_adds_nothing_is_left_out():
    assert [filled("1d10+[level]/2", {"level": level}.get) for level in (1, 2, 20)] == ["1d10", "1d10+1", "1d10+10"]
    assert filled("1d6+[level]d6", {"level": 0}.get) == "1d6+0d6"
