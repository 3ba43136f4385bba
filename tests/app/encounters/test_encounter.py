import json

import pytest

from grimsheet.content.bestiary import character_of
from grimsheet.content.catalog import offered
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.play_state import Condition
from grimsheet.core.records.audience import Audience
from grimsheet.encounters.encounter import Encounter
from grimsheet.files.documents import read_document
from grimsheet.files.records import from_record, to_record
from grimsheet.games import GAMES
from grimsheet.sharing.merging import merge
from grimsheet.sharing.view import seen_by
from grimsheet.text.errors import GrimsheetError


def wightling(game="daemonia"):
    return from_record({"game": game, "id": "w", "name": "Wightling", "play": {"damage": 5}})


@pytest.mark.parametrize("game", GAMES)
def test_each_member_has_its_own_wounds_and_they_read_back(game):
    creature = wightling(game)
    encounter = Encounter(game=game).adding(creature, 3)
    second = encounter.combatants({"w": creature}.get)[1].character
    hurt = second.but(play=second.play.but(damage=2).with_condition(Condition(name="Marked", turns=2)))
    encounter, party = encounter.taking_back([hurt], {"w": creature}.get)
    assert party == {}
    assert read_document(Encounter, json.loads(json.dumps(to_record(encounter)))) == encounter
    found = encounter.combatants({"w": creature.but(name="Wight")}.get)
    assert [(one.name, one.character.play.damage) for one in found] == [("Wight 1", 0), ("Wight 2", 2), ("Wight 3", 0)]
    assert type(found[1].character.play) is type(creature.play)


def test_reinforcements_are_numbered_after_the_rest_and_a_missing_creature_keeps_its_place():
    encounter = Encounter(game="daemonia", party=["gone"]).adding(wightling(), 3).without(["w#1"]).adding(wightling())
    assert [one.name for one in encounter.with_count(wightling(), 3).combatants({}.get)] == [
        "Missing character",
        *(f"Wightling {number} (missing)" for number in (2, 3, 4)),
    ]
    assert encounter.with_count(wightling(), 0).foes == ()


def test_another_games_creature_and_a_horde_are_refused():
    with pytest.raises(GrimsheetError, match="not a character of Daemonia"):
        Encounter(game="daemonia").adding(wightling("demon-lord"))
    with pytest.raises(GrimsheetError, match="at most 200"):
        Encounter(game="daemonia").adding(wightling(), 201)


@pytest.mark.parametrize("game", GAMES)
def test_the_creatures_that_it_holds_read_back_and_are_hidden_from_players(game):
    encounter = Encounter(game=game)
    for at, creature in enumerate(offered(GAMES[game], Creature)):
        own = character_of(GAMES[game], creature).but(id=f"own {at}", gm_notes="It lies.")
        encounter = encounter.adding(own).holding(own)
    assert read_document(Encounter, json.loads(json.dumps(to_record(encounter)))) == encounter
    assert encounter.character_ids == [] and all(foe.character for foe in encounter.combatants({}.get))
    assert "It lies." not in json.dumps(to_record(seen_by(encounter, Audience.OWNER)))


def test_two_edits_of_a_creature_that_it_holds_are_merged():
    own = wightling()
    base = Encounter(game="daemonia").adding(own).holding(own)
    merged, disagreements = merge(
        base, base.holding(own.but(level=3)), base.holding(own.but(notes="Cold.")).adding(own)
    )
    assert (disagreements, merged.own_creatures) == ([], {"w": own.but(level=3, notes="Cold.")})
    assert len(merged.foes[0].members) == 2
