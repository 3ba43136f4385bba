"""The changes between two versions of an encounter whose characters share a name."""

from grimsheet.encounters.encounter import Encounter
from grimsheet.games import GAMES
from grimsheet.sharing.wording import changes_between

GAME = GAMES["demon-lord"]
NAMES = {"a": "Wight", "b": "Wight"}


def test_a_second_foe_of_the_same_name_is_told_apart():
    before = Encounter(game=GAME.key).adding(GAME.new(id="a", name="Wight"))
    (change,) = changes_between(before, before.adding(GAME.new(id="b", name="Wight"), 3), NAMES)
    assert "3 × Wight" in change


def test_a_second_party_member_of_the_same_name_is_a_change():
    before = Encounter(game=GAME.key, party=["a"])
    (change,) = changes_between(before, before.but(party=["a", "b"]), NAMES)
    assert "Wight (2)" in change
