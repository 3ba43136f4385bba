import pytest

from grimsheet.core.actions.amounts import dice_in
from grimsheet.core.model.roll_table import RollTable
from grimsheet.files.records import from_record
from grimsheet.games import definition, evaluate
from grimsheet.play import gauges
from grimsheet.play.action_facts import action_facts
from grimsheet.play.solo import SoloAction
from grimsheet.play.tables import table_roll
from support.files import sheet_of

GOBLIN = {"game": "demon-lord", "ancestry": "Goblin", "options": {"edition": "released"}}  # Health 8, Agility 12


def with_item(extra=None, **fields):
    item = {"name": "Charm", "category": "gear", "equipped": True, **fields}
    return from_record(GOBLIN | {"inventory": [item]} | (extra or {}))


def charm(character):
    return next(one for one in evaluate(character).actions if one.name == "Charm")


def roll_of(character):
    sheet = evaluate(character)
    return SoloAction(definition(sheet.game).fight(), sheet, charm(character)).rollable().roll()


def used(character, *faces):
    return roll_of(character).resolve(faces).edit(character)


def rest(character):
    sheet = evaluate(character)
    return definition(sheet.game).play().rest(sheet)


@pytest.mark.parametrize(
    ("per", "left"),
    [
        ("round", [2, 2, 2, 2]),
        ("fight", [1, 2, 2, 2]),
        ("rest", [1, 1, 2, 2]),
        ("day", [1, 1, 1, 2]),
        ("never", [1, 1, 1, 1]),
    ],
)
def test_uses_come_back_after_their_period(per, left):
    spent = used(with_item(uses=2, uses_per=per))
    after = [gauges.end_turn(spent), gauges.end_fight(spent), rest(spent), gauges.new_day(spent)]
    assert [charm(one).uses_left for one in after] == left


def test_running_out_warns_and_does_not_block():
    spent = used(with_item(uses=1))
    assert roll_of(spent).warning == "Charm has no use left until you rest."
    assert charm(used(spent)).uses_left == 0


def test_healing_heals_and_a_potion_is_used_up():
    hurt = with_item({"play": {"damage": 7}}, heals="1d6+[healing_rate]", consumed=True, quantity=2)
    after = used(hurt, 3)  # a Healing Rate of 8 ÷ 4
    assert (after.play.damage, after.inventory[0].quantity) == (2, 1)


def test_a_cost_is_paid_from_a_counter():
    character = with_item({"counters": [{"name": "Embers", "most": 3}]}, cost=2, cost_of="embers")
    after = used(character)
    assert [one.value for one in gauges.counters(evaluate(after))] == [1]
    assert roll_of(after).warning == "Charm costs 2 of your Embers, and you have 1."


def test_what_an_action_starts_runs_out():
    character = used(with_item(starts=[{"stat": "defense", "amount": 3}], lasts=2))
    turns = [character, gauges.end_turn(character), gauges.end_turn(gauges.end_turn(character))]
    assert [evaluate(one)["defense"] for one in turns] == [15, 15, 12]


def test_a_rest_ends_what_was_started_and_turns_switches_off():
    raging = with_item(
        {"switches": ["Rage"]}, effects=[{"stat": "speed", "switch": "Rage"}], starts=[{"stat": "speed"}]
    )
    assert [evaluate(one)["speed"] for one in (used(raging), rest(used(raging)))] == [12, 10]


@pytest.mark.parametrize(("damage", "speed"), [(0, 10), (3, 10), (4, 12)])
def test_an_effect_can_wait_for_injury(damage, speed):
    character = with_item({"play": {"damage": damage}}, effects=[{"stat": "speed", "amount": 2, "when": "injured"}])
    assert evaluate(character)["speed"] == speed


def test_an_immunity_stops_a_conditions_effects_and_its_damage():
    burning = {"name": "Alight", "damage": 2, "effects": [{"stat": "speed", "amount": -4}]}
    for immune, expected in ((["alight"], (10, 0)), ([], (6, 2))):
        character = with_item({"play": {"conditions": [burning]}}, immune=immune)
        assert (evaluate(character)["speed"], gauges.end_turn(character).play.damage) == expected


@pytest.mark.parametrize(
    ("amount", "expected"),
    [("[dice]d6 + 2", "3d6+2"), ("[sum]/2", "5"), ("[sum]×2 fire", "22"), ("1d6+[low]", "1d6−2"), ("[low]d6+1", "1")],
)
def test_amounts_name_values(amount, expected):
    assert dice_in(amount, dice=3, sum=11, low=-2).text == expected


def test_a_table_is_typed_as_its_book_prints_it():
    table = RollTable(name="Omens", rows="3–8 Crows\n\n9-17. Rain\nA red moon")
    assert (table.rolled_with.text, list(table.doubts())) == ("3d6", [])
    assert [table_roll(table).resolve(faces).detail[:5] for faces in ((1, 1, 6), (3, 3, 3), (6, 6, 6))] == [
        "Crows",
        "Rain.",
        "A red",
    ]
    assert next(RollTable(name="Gaps", rows=["1 One", "4 Four"]).doubts())[1] == "no row is for 2, which 1d4 can give."


def test_costs_and_amounts_are_worded_for_people():
    archer = sheet_of({"game": "demons-of-light", "inventory": [{"name": "Bow", "equipped": True}]})
    assert action_facts(archer, archer.actions[0]).endswith("Costs 1 of its Arrows")
    caster = sheet_of({"game": "demon-lord", "spells": ["Marrow Tithe"]})
    assert "Heals half the damage dealt" in action_facts(caster, caster.actions[0])
