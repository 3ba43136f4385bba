"""What daemons, hunters and familiars borrow from one another."""

import pytest

from grimsheet.files.records import from_record
from grimsheet.games import evaluate
from grimsheet.games.daemonia.rules.actions import standard_actions
from grimsheet.games.daemonia.rules.wording import attacks


def sheet_of(**fields):
    return evaluate(from_record({"game": "daemonia", **fields}))


@pytest.mark.parametrize(("kind", "named", "own"), [("daemon", "strength", "wrath"), ("hunter", "malice", "charisma")])
def test_a_condition_on_the_other_kinds_attribute_reaches_its_stand_in(kind, named, own):
    blessed = {"conditions": [{"name": "Blessed", "effects": [{"stat": named, "amount": 2}]}]}
    assert sheet_of(kind=kind, play=blessed)[own] == sheet_of(kind=kind)[own] + 2


@pytest.mark.parametrize(("kind", "stat"), [("hunter", "dr"), ("daemon", "max_ammo")])
def test_a_creature_has_every_stat_that_was_typed(kind, stat):
    assert sheet_of(kind=kind, quick={"stats": {stat: 3}})[stat] == 3


def test_the_attack_line_and_the_queue_use_the_same_copy_of_a_shared_skill():
    mine, theirs = ({"name": "Rend", "damage": damage} for damage in ("2d6", "1d4"))
    sheet = sheet_of(kind="hunter", skills=["Familiar Bond", mine], familiar={"skills": [theirs]})
    assert [one.damage for one in attacks(sheet) if one.name == "Rend"] == ["2d6"]
    assert [one.ready.damage for one in standard_actions(sheet) if one.name == "Rend"] == ["2d6"]
