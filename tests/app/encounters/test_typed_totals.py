"""Totals in place of dice, where they meet parts, several attacks and fate; a swarm; and the limit of foes."""

import json

import pytest
from tests.support.fights import DAEMONIA, LIGHT, LORD, after, built, creature, lineup, roll_of
from tests.support.play import rollable

from grimsheet.core.actions.dice import DiceError
from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.forecast.summary import forecast
from grimsheet.encounters.preparing import of_characters
from grimsheet.files.campaigns import each_in_campaign_file, write_campaign_file
from grimsheet.files.documents import read_document
from grimsheet.games import GAMES, evaluate
from grimsheet.games.demon_lord.play.perils import fate_roll
from grimsheet.sharing.outgoing import Outgoing
from grimsheet.text.errors import GrimsheetError

BEAK = "Beak (melee) +3 (1d6 + 1 plus 2d6 from fire)"


def beast(name, *attacks, **more):
    return creature(LORD, name, {"health": 40, "defense": 12}, *attacks, **more)


def lost(now, roll, *totals):
    return after(now, roll.with_totals(totals))["Foe#1"].character.play.damage


@pytest.mark.parametrize(("immune", "taken"), [("damage from fire", 5), ("damage from weapons", 9)])
def test_a_target_that_resists_one_part_needs_a_total_for_each(immune, taken):
    now = lineup([beast("Heron", BEAK)], beast("Foe", immune=[immune]))
    roll = roll_of(now, "Heron", "Beak", ["Foe#1"])
    assert lost(now, roll, 17, 5, 9) == taken
    with pytest.raises(DiceError, match="of the plain damage and of the damage from fire"):
        roll.with_totals([17, 14])
    assert lost(now, roll, 11, 14) == 0


@pytest.mark.parametrize(("immune", "taken"), [([], 14), (["damage from fire or weapons"], 0)])
def test_one_total_serves_a_target_that_takes_all_parts_alike(immune, taken):
    now = lineup([beast("Heron", BEAK)], beast("Foe", immune=immune))
    assert lost(now, roll_of(now, "Heron", "Beak", ["Foe#1"]), 17, 14) == taken


def test_the_second_attacks_total_is_never_taken_for_the_damage_of_a_miss():
    cat = beast("Cat", "Claws (melee) +3 (1d6)", special_attacks=["Threshing: It attacks twice with its claws."])
    now = lineup([cat], beast("Foe"))
    roll = roll_of(now, "Cat", "Threshing", ["Foe#1"])
    assert [lost(now, roll, *totals) for totals in ((5, 0, 17, 4), (5, 3, 17, 4), (12, 3, 17, 4))] == [4, 4, 7]
    with pytest.raises(DiceError, match="17 would be the damage of a miss"):
        roll.with_totals([5, 17, 4])


def test_a_fate_roll_takes_a_total():
    roll = fate_roll(evaluate(built(LORD, "Ann", ancestry="Human", play={"damage": 10})))
    outcomes = [roll.with_totals([total]).resolve(()).outcome for total in (1, 3, 6)]
    assert outcomes == ["Dying", "Still disabled", "Heals 1"]


def test_a_swarm_takes_double_from_an_area_and_its_trait_is_not_named_as_unused():
    many = "Many: It takes half damage from attacks that target one creature and double damage from area effects."
    blast = {"name": "Blast", "damage": "1d6", "targets": "area"}
    now = lineup([beast("Drake", special_attacks=[blast])], beast("Foe", "Bite (melee) +0 (1)", abilities=[many]))
    result = roll_of(now, "Drake", "Blast", ["Foe#1"]).resolve((5,))
    assert result.outcome == "10 damage" and "10 after double damage from areas" in result.detail
    assert "Foe" not in forecast(now, 10, 1).unused


@pytest.mark.parametrize(
    ("source", "saved", "failed"),
    [("effects that require it to make a challenge roll", 5, 10), ("Celestial spells", 5, 10), ("Fire spells", 2, 5)],
)
def test_double_damage_from_a_challenge_roll_or_a_tradition(source, saved, failed):
    flare = {"name": "Flare", "tradition": "Celestial", "damage": "1d6", "save": "agility", "save_halves": True}
    caster = built(LORD, "Ann", ancestry="Human", spells=[flare])
    foe = creature(
        LORD, "Foe", {"health": 40, "agility": 10}, abilities=[f"Weak: It takes double damage from {source}."]
    )
    now = lineup([caster], foe)
    roll = roll_of(now, "Ann", "Flare", ["Foe#1"])
    assert (lost(now, roll, 5, 9), lost(now, roll, 5, 10)) == (failed, saved)


def test_a_swarms_trait_is_not_named_as_unread():
    text = (
        "A swarm takes half damage from effects that use an attack roll and double damage from effects that require it"
        " to make a challenge roll."
    )
    (trait,) = beast("Rats", abilities=[f"Many: {text}"]).quick.abilities
    assert not trait.unread


def test_daemonias_forecast_knows_a_swarm_too():
    hero = creature(DAEMONIA, "Hero", {}, "Strike +50 (1d10)")
    traits = ["Many: It takes no damage from effects that use an attack roll."]
    assert forecast(lineup([hero], creature(DAEMONIA, "Foe", {"max_health": 5}, abilities=traits)), 10, 1).win == 0
    assert forecast(lineup([hero], creature(DAEMONIA, "Foe", {"max_health": 5})), 10, 1).win == 1


def crowd(*counts):
    groups = [
        {"creature": f"rat {at}", "members": [{"number": number + 1} for number in range(count)]}
        for at, count in enumerate(counts)
    ]
    return {"game": LORD, "name": "Rats", "foes": groups}


def imported(record):
    return list(each_in_campaign_file(json.dumps([{"kind": "encounter", **record}]).encode(), GAMES))


def test_an_encounter_of_format_2_with_200_of_each_creature_opens_whole_and_takes_no_more(tmp_path):
    (encounter,) = imported(crowd(200, 200, 1) | {"format": 2})
    assert encounter.foe_count == 401
    write_campaign_file(Outgoing(documents=[encounter]), tmp_path / "rats.json")
    assert list(each_in_campaign_file((tmp_path / "rats.json").read_bytes(), GAMES)) == [encounter]
    with pytest.raises(GrimsheetError, match="at most 200 foes in all, and this would have 402"):
        encounter.adding(beast("Cat"))


def test_too_many_foes_are_refused_in_a_file_and_still_read_from_the_library():
    assert imported(crowd(*[200] * 100))[0].foe_count == 20_000
    with pytest.raises(GrimsheetError, match=r"Rats.*at most 20,000 foes, and this has 20,001"):
        imported(crowd(*[200] * 100, 1))
    stored = read_document(Encounter, crowd(150, 150))
    assert stored.without(["rat 0#1"]).foe_count == 299


def test_too_many_selected_foes_are_refused():
    rat = beast("Rat")
    with pytest.raises(GrimsheetError, match="at most 200 foes"):
        of_characters([rat.model_copy(update={"id": str(at)}) for at in range(201)], "Rats")


def light(name, **settings):
    ada = built(LIGHT, "Ada", attributes={"might": 12}, spells=[{"name": "Boil", "damage": "[sum]"}])
    return ada, rollable(evaluate(ada), name).roll(**settings)


@pytest.mark.parametrize(
    ("name", "totals", "outcome"),
    [
        ("Opposed check", [12, 11], "You win"),
        ("Opposed check", [13, 10], "You lose"),
        ("Stealth", [19], "Unnoticed"),
        ("Stealth", [3], "Noticed"),
        ("System Shock", [1], "Survives"),
        ("System Shock", [20], "Succumbs"),
    ],
)
def test_each_check_of_demons_of_light_takes_totals(name, totals, outcome):
    roll = light(name, wisdom=19)[1].with_totals(totals)  # less a Stealth of 9, the observer's TN is 10
    assert roll.sides == () and roll.resolve(()).outcome == outcome


def test_magic_dice_take_their_sum_and_how_many_are_spent():
    ada, roll = light("Boil", dice=2)
    result = roll.with_totals([10]).resolve(())  # both dice must show 4 or more
    assert (result.outcome, result.edit(ada).play.magic_dice_spent) == (
        "Sum 10: 10 damage",
        min(2, evaluate(ada)["magic_dice"]),
    )
    assert roll.with_totals([12]).resolve(()).outcome.endswith("and a mishap")
    assert roll.with_totals([5, 0]).resolve(()).edit(ada) == ada
    with pytest.raises(DiceError, match="how many dice show more than 3"):
        roll.with_totals([5])
    with pytest.raises(DiceError, match="cannot come to 13"):
        roll.with_totals([13])
    now = lineup([ada], creature(LIGHT, "Foe", {"max_hp": 40}))
    assert lost(now, roll_of(now, "Ada", "Boil", ["Foe#1"], dice=2), 9, 9, 1) == 9
