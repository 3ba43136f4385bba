"""A large file's entries are read once each, and give what reading each character alone gives."""

import json
from itertools import product
from pathlib import Path

import pytest

from grimsheet.files import characters
from grimsheet.files.characters import examples, parse_characters
from grimsheet.files.records import from_record, to_record
from grimsheet.games import GAMES
from grimsheet.text.errors import GrimsheetError

FORMATS = Path(__file__).parents[2] / "formats"


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(characters, "MANY_BYTES", 0)


def read(records):
    return parse_characters(json.dumps(records).encode())


def holding(*inventory, game="demon-lord"):
    return {"game": game, "inventory": inventory}


def test_todays_and_released_characters_are_the_same_as_when_read_alone():
    files = [json.loads(file.read_bytes()) for file in sorted(FORMATS.rglob("*.json"))]
    records = [record for held in files for record in (held if isinstance(held, list) else [held])]
    released = [record for record in records if {"format", "game", "inventory"} <= record.keys()]
    assert {(record["game"], record["format"]) for record in released} >= set(product(GAMES, (1, 2)))
    everyone = [*released, *(to_record(example) for game in GAMES.values() for example in examples(game))]
    assert read(everyone * 2) == [from_record(record) for record in everyone] * 2


def test_equal_entries_are_one_record_within_a_game():
    dagger = {"name": "Dagger", "quantity": 2}
    first, second, other_game = read([holding(dagger), holding("Sword", dagger), holding(dagger, game="daemonia")])
    assert first.inventory[0] is second.inventory[1]
    assert other_game == from_record(holding(dagger, game="daemonia"))


@pytest.mark.parametrize("quantity", [True, -1, "many", [1]])
def test_a_faulty_entry_is_reported_with_its_place_though_a_like_one_was_valid(quantity):
    faulty = holding({"name": "Rope"}, {"name": "Dagger", "quantity": quantity})
    with pytest.raises(GrimsheetError) as alone:
        from_record(json.loads(json.dumps(faulty)))
    with pytest.raises(GrimsheetError) as among:
        read([holding({"name": "Dagger", "quantity": 1}), faulty])
    assert str(among.value) == f"character 2: {alone.value}"
