"""A spell that is a tick on an attack: what it spends, what it warns of, and what follows its hit."""

import pytest

from grimsheet.encounters.forecast.summary import forecast
from support.casters import fighter, goblin, in_fight, lines, played, spell, ticked, witch, wizard
from support.fights import after, lineup
from support.situations import troll

SWING = "As part of casting this spell, make an attack with a weapon. You make the attack roll with 1 boon. "


def both_rolls(ada):
    return ticked(ada, "Dagger", "Hex"), in_fight(lineup([ada], troll()), "Ada", "Dagger", "Troll", "Hex")


def test_one_without_a_casting_left_warns():
    ada = witch(
        spell(SWING + "On a success, the target takes 1d6 extra damage."), play={"used": [{"name": "Hex", "times": 9}]}
    )
    assert [roll.warning for roll in both_rolls(ada)] == ["Hex has no use left until you rest."] * 2


def test_one_with_an_unread_figure_says_that_the_roll_leaves_it_out():
    ada = witch(spell(SWING + "It takes 1d4 × its age damage."))
    warning = '"It takes 1d4 × its age damage" of Hex is not rolled.'
    assert [roll.warning for roll in both_rolls(ada)] == [warning] * 2


def test_what_it_does_on_a_success_is_offered_after_a_hit():
    ada = witch(spell(SWING + "On a success, the target takes damage as normal and becomes dazed for 1 round."))
    on_page, in_encounter = both_rolls(ada)
    (damage,) = on_page.resolve((15, 1)).then
    (rider,) = damage.resolve((2,)).then
    assert "Inflicts Dazed for 1 turn" in rider.resolve(()).detail
    assert in_encounter.resolve((15, 1, 2)).next_action.name == "Hex: On a success"
    assert in_encounter.resolve((15, 1, 2)).detail.startswith("Ada uses Dagger, with Hex.")
    assert in_encounter.resolve((2, 1, 2)).next_action is None
    (unticked,) = lines(ada)["Dagger"].roll().resolve((15,)).then
    assert unticked.resolve((2,)).then == ()


def test_its_own_line_says_where_to_use_it():
    ada = witch(spell(SWING + "On a success, the target takes 1d6 extra damage."))
    assert lines(ada)["Hex"].roll().warning == "To get what it gives, tick it on a weapon attack instead."


def smiter(**fields):
    return wizard("It burns.").but(spells=[{"name": "Hex", "adds_to": "weapon", "damage": "[sum]", **fields}])


@pytest.mark.parametrize(("fields", "stays"), [({}, False), ({"rounds": "[dice]"}, True)])
def test_one_that_takes_magic_dice_is_cast_before_it_can_be_ticked(fields, stays):
    def has_tick(character):
        return any("Hex" in option.label for option in lines(character)["Melee"].options)

    assert not has_tick(smiter(**fields))
    bo = played(smiter(**fields), "Hex", 2, 5, dice=2)
    assert bo.play.magic_dice_spent == 1
    hit = ticked(bo, "Melee", "Hex").resolve((1, 2))
    assert hit.then[0].resolve(()).outcome == "7 damage"
    assert has_tick(hit.edit(bo)) is stays


def test_an_encounter_casts_it_and_a_forecast_does_not_take_it_for_free():
    now = lineup([smiter().but(inventory=[{"name": "Pin", "category": "melee", "damage": "1"}])], goblin())
    assert "Hex" in forecast(now, 1).unused["Bo"]
    now = after(now, in_fight(now, "Bo", "Hex", "Bo"), 6)
    now = after(now, in_fight(now, "Bo", "Pin", "Goblin", "Hex"), 4, 4)
    assert (fighter(now, "Goblin").health.value, fighter(now, "Bo").character.play.magic_dice_spent) == (30 - 1 - 6, 1)
