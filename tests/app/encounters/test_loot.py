import json

import pytest

from grimsheet.content.bestiary import character_of
from grimsheet.content.catalog import find
from grimsheet.core.model.creature import Creature
from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.foes_gear import all_loot, treasure_notes
from grimsheet.files.documents import read_document
from grimsheet.files.records import from_record, to_record
from grimsheet.games import GAMES
from grimsheet.text.errors import GrimsheetError

COINS = {"demon-lord": ("gc", "ss", "cp"), "demons-of-light": ("gp", "sp", "cp"), "daemonia": ("gp", "sp", "cp")}


def made(game, id, **fields):
    return from_record({"game": game, "id": id, "name": id.title(), **fields})


def from_bestiary(game, name, count):
    creature = character_of(GAMES[game], find(GAMES[game], Creature, name)).but(id="own")
    return Encounter(game=game).adding(creature, count).holding(creature)


@pytest.mark.parametrize("game", GAMES)
def test_each_member_adds_its_gear_and_coins_to_the_encounters_own(game):
    gold, silver, _ = COINS[game]
    inventory = [
        {"name": "Sword", "equipped": True},
        {"name": "Claws", "damage": "1d6"},
        {"name": "Tent", "carried": False},
        {"name": "Torch", "quantity": 0},
        "Sack",
        {"name": "Rope", "inside": "Sack"},
    ]
    bandit = made(game, "bandit", inventory=inventory, coins={silver: 3})
    typed = read_document(Encounter, {"game": game, "loot": {"inventory": ["Sword"], "coins": {gold: 2}}})
    encounter = typed.adding(bandit, 2)
    loot = all_loot(encounter, {"bandit": bandit}.get)
    assert loot.text == f"Sword ×3, Sack ×2 [Rope ×2], 2 {gold}, 6 {silver}"
    assert {type(item) for item in loot.inventory} == {type(bandit.inventory[0])}
    assert all_loot(encounter, {}.get).text == f"Sword, 2 {gold}"
    assert read_document(Encounter, json.loads(json.dumps(to_record(encounter)))) == encounter


@pytest.mark.parametrize(
    ("game", "name", "text"),
    [
        ("demon-lord", "Toll Road Cutthroat", "Soft leather ×3, Hatchet ×3, Sling ×3"),
        ("demon-lord", "Chimney Wyrm", ""),
        ("demons-of-light", "Gilded Inquisitor", "Plate ×3, Burning Sword ×3"),
        ("demons-of-light", "Ossuary Warden", "Halberd ×3"),
        ("demons-of-light", "Tallow Rat", ""),
        ("daemonia", "Parish Levy", "Boar spear ×3"),
        ("daemonia", "Eaves Whisperer", ""),
    ],
)
def test_a_stat_block_yields_its_arms_but_not_its_body(game, name, text):
    assert all_loot(from_bestiary(game, name, 3), {}.get).text.lower() == text.lower()


def test_a_stat_blocks_treasure_is_named():
    encounter = from_bestiary("demons-of-light", "Relic Thief", 2)
    assert treasure_notes(encounter, {}.get) == ["Relic Thief: 2d6 coins and a false relic"]


def test_coins_of_another_game_are_refused_by_name():
    with pytest.raises(GrimsheetError, match="gc"):
        read_document(Encounter, {"game": "daemonia", "loot": {"coins": {"gc": 1}}})
