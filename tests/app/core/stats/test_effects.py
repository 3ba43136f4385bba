import json
import math
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis.strategies import integers
from pydantic import ValidationError

from grimsheet.core.model.entry import described
from grimsheet.core.stats.effect import Effect
from support.files import sheet_of


def with_charm(*effects, equipped=True, **fields):
    """Level 5 with all attributes at 10, so Movement starts at 15."""
    charm = {"name": "Charm", "equipped": equipped, "effects": [{"stat": "movement", **one} for one in effects]}
    return sheet_of({"game": "demons-of-light", "level": 5, "inventory": [charm], **fields})


@pytest.mark.parametrize(
    ("effect", "movement"),
    [
        ({"amount": -3}, 12),
        ({"op": "set", "amount": 2}, 2),
        ({"op": "at most", "amount": 6}, 6),
        ({"op": "at_least", "amount": 20}, 20),
        ({"op": "multiply", "amount": 1, "divide": 2}, 7),
        ({"per": "Level", "divide": 2}, 17),
        ({"per": "level", "divide": 2, "rounding": "up"}, 18),
        ({"amount": 2, "per": "¼ Agility"}, 21),
        ({"amount": -99}, 0),
    ],
)
def test_an_effect(effect, movement):
    assert with_charm(effect)["movement"] == movement
    assert with_charm(effect, equipped=False)["movement"] == 15


def test_adding_comes_before_halving_in_whatever_order_they_are_listed():
    half = {"op": "multiply", "divide": 2}
    assert with_charm(half, {"amount": 3}, adjustments=[{"stat": "movement", "add": 2}])["movement"] == 10


def test_a_switch():
    running = {"amount": 5, "switch": "Running"}
    assert (with_charm(running)["movement"], with_charm(running).switches) == (15, ("Running",))
    assert with_charm(running, switches=["Running"])["movement"] == 20


def test_a_character_cannot_change_and_a_copy_is_validated():
    character = with_charm().character
    assert hash(character) == hash(with_charm().character)  # so it holds no list or dict
    for change in ({"level": 11}, {"levle": 2}, {"inventory": [3]}):
        with pytest.raises(ValidationError):
            character.but(**change)


@pytest.mark.parametrize("parse_float", [float, Fraction])
@given(value=integers(-2000, 2000), amount=integers(-30, 30), divide=integers(1, 60))
@example(value=90, amount=7, divide=10)
@example(value=3, amount=1, divide=3)
@example(value=-3, amount=2, divide=3)
@example(value=49, amount=1, divide=49)
def test_the_steps_in_json_replay_to_the_value_in_floats_and_in_decimals(parse_float, value, amount, divide):
    effects = [{"stat": "stealth", "op": "multiply", "amount": amount, "divide": divide}]
    quick = {"stats": {"stealth": value}}
    item = {"name": "Charm", "equipped": True, "effects": effects}
    sheet = sheet_of({"game": "demons-of-light", "quick": quick, "inventory": [item]})
    stealth = json.loads(json.dumps(sheet.as_json()), parse_float=parse_float)["stats"]["stealth"]
    start, times = (step["amount"] for step in stealth["steps"])
    assert math.floor(start * times) == stealth["value"] == value * amount // divide


RELEASED = {"game": "demon-lord", "options": {"edition": "released"}}


@pytest.mark.parametrize(
    ("record", "effect", "words"),
    [
        (RELEASED, {"stat": "weapon_boons", "when": "unarmored"}, "1 boon on weapon attacks while unarmored"),
        (RELEASED, {"stat": "spell_boons", "amount": -2}, "2 banes on spell attacks"),
        (
            RELEASED,
            {"stat": "far_attacker_boons", "op": "at_most", "amount": -1},
            "Attackers out of reach have at least 1 bane",
        ),
        (RELEASED, {"stat": "speed", "op": "at_most", "amount": 2}, "Speed is at most 2"),
        (RELEASED, {"stat": "defense", "op": "set", "amount": 5}, "Defense is 5"),
        (RELEASED, {"stat": "speed", "op": "multiply", "divide": 2}, "Speed is halved"),
        (RELEASED, {"stat": "health", "amount": 2, "per": "power"}, "Health +2 for each point of Power"),
        (
            RELEASED,
            {"stat": "health", "per": "level", "divide": 2, "rounding": "up"},
            "Health +1 for every 2 levels, rounded up",
        ),
        (
            RELEASED,
            {"stat": "health", "per": "level", "divide": 2, "rounding": "up", "when": "injured"},
            "Health +1 for every 2 levels, rounded up, while injured",
        ),
        ({"game": "demon-lord"}, {"stat": "roll_banes", "amount": 2}, "2 complications on all rolls"),
        (
            {"game": "demons-of-light"},
            {"stat": "favor", "amount": -1, "switch": "Shamed"},
            "1 Disfavor on every check while “Shamed” is on",
        ),
    ],
)
def test_an_effect_reads_as_a_sentence(record, effect, words):
    assert Effect.model_validate(effect).text(sheet_of(record).infos) == words


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ({}, "Health +2, and 1 more for every 4 levels."),
        ({"stat": "speed"}, "Health +2. Speed +1 for every 4 levels."),
        ({"when": "injured"}, "Health +2. Health +1 for every 4 levels while injured."),
        ({"amount": -1}, "Health +2. Health −1 for every 4 levels."),
    ],
)
def test_a_bonus_and_its_growth_are_one_sentence(second, words):
    effects = [Effect(stat="health", amount=2), Effect(**{"stat": "health", "per": "level", "divide": 4} | second)]
    assert described("", effects, sheet_of(RELEASED).infos) == words
