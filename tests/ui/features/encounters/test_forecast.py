from fractions import Fraction

import pytest

from grimsheet_ui.features.encounters.forecast.rounds_chart import columns
from support.encounter_screen import prepare, screen


def duelist(name, health, damage):
    """It hits on any roll, so the first to strike wins if its damage is enough."""
    stats = {"health": health, "defense": 10, "difficulty": 10}
    quick = {"stats": stats, "attacks": [f"Spear +20 ({damage})"], "abilities": ["Ambusher: It hides well."]}
    return {"game": "demon-lord", "name": name, "level": 1, "quick": quick}


@pytest.fixture
def finished(user, qtbot):
    def wait():
        panel = screen(user).forecast
        qtbot.waitUntil(lambda: panel.figures is not None and panel.figures.is_done, timeout=60_000)
        return panel.win.text(), panel.down.text(), panel.rounds.text()

    return wait


def test_it_follows_as_foes_are_added_and_balance_finds_the_most_that_are_safe(user, qtbot, finished):
    # Vex kills one a round. Against four she takes 3 + 2 + 1 hits of 1 damage, and against five 10.
    prepare(user, [duelist("Vex", 8, "5")], (1, duelist("Rat", 5, "1")))
    assert finished() == ("100%", "0%", "1.0")
    assert all(words in user.words for words in ("By the book: Average", "no map", "Rat: Ambusher", "2,000 fights"))
    user.click("Balance")
    qtbot.waitUntil(lambda: "With 4 × Rat" in user.words, timeout=60_000)
    user.click("Use it")
    assert finished() == ("100%", "0%", "4.0")
    user.click_cell("Foes", 0, 2)
    assert finished()[:2] == ("0%", "100%") and user.cells("Risks", 1) == ["100%"]


def test_it_warns_when_a_side_cannot_hurt_the_other_and_says_when_it_has_no_foes(user, finished):
    def one(name, dr, damage):
        stats = {"health": 5, "ac": 1, "dr": dr}
        return {
            "game": "daemonia",
            "name": name,
            "quick": {"stats": stats, "attacks": [f"Maul +9 ({damage})"], "immune": ["damage from fire"]},
        }

    prepare(user, [one("Hound", 0, "1d4 from fire")], (1, one("Golem", 12, "1d10")))
    assert finished()[0] == "0%" and "The party cannot hurt Golem (DR 12)." in user.words
    user.click_cell("Foes", 0, 3)
    user.click("Remove the foe")
    assert "needs a party and at least one foe" in user.words and "cannot hurt" not in user.words


def test_long_fights_share_columns_and_lose_none():
    assert columns({2: Fraction(1, 4), 50: Fraction(3, 4)}).items() >= {("1–5", 0.25), ("46–50", 0.75)}


def test_an_area_holds_the_stated_number_and_an_unused_special_attack_stands_by_the_chances(user, finished):
    vex, rat = duelist("Vex", 99, "1"), duelist("Rat", 5, "1")
    vex["quick"]["special_attacks"] = ["Blast: Each creature in the cone takes 5 damage."]
    rat["quick"]["special_attacks"] = ["Gaze: It stares."]
    prepare(user, [vex], (4, rat))
    panel = screen(user).forecast
    assert finished()[2] == "2.0"
    assert panel.caveat.text() == "Played without Rat’s Gaze"
    assert panel.caveat.isVisible() and panel.caveat.y() < panel.risks.y()
    panel.in_area.setValue(4)
    assert finished()[2] == "1.0"
