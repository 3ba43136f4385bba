"""To do leads a new player to what the rules leave optional, but hardly anyone plays without."""

import pytest

from grimsheet_ui.widgets.ring import Ring

KIT = "Take a starting kit, or add gear."
ATTRIBUTES = "Roll or type your attributes."


def follow(user, offer):
    user.click_cell("To do", len(user.to_do) + user.offers.index(offer))


@pytest.mark.parametrize(
    "record", [{"game": "demons-of-light"}, {"game": "demon-lord"}, {"game": "daemonia", "intelligence": "high-iq"}]
)
def test_a_character_that_owns_nothing_is_led_to_the_kit(user, record):
    user.have(record)
    follow(user, KIT)
    assert user.page.spec.title == "Gear"
    user.click("Take the starting kit")
    assert KIT not in user.offers


@pytest.mark.parametrize("game", ["demons-of-light", "demon-lord", "daemonia"])
def test_a_creature_is_offered_nothing(user, game):
    user.have({"game": game, "quick": {"attacks": ["Arm +0 (2d6)"]}})
    assert user.offers == []


def test_attributes_are_offered_until_they_are_rolled(user):
    user.have({"game": "demons-of-light"})
    user.turn_to("Gear")
    follow(user, ATTRIBUTES)
    user.click("Roll 4d6")
    assert ATTRIBUTES not in user.offers


def test_hexis_powers_are_offered_while_one_can_be_paid_for(user):
    user.have({"game": "daemonia", "corruptions": [{"level": 1, "metamorphosis": "Periertus"}]})
    for power, left in (("Uncertain Flesh", 5), ("Spare Parts", 2)):  # they tie up 3 and 2
        follow(user, f"Take Hexis powers: {left} Hexis left.")
        user.click_cell("Hexis powers", user.cells("Hexis powers").index(power))
        user.click("Take this power")
    assert not any("Hexis" in offer for offer in user.offers)


def test_a_beast_is_offered_no_kit(user):
    user.have({"game": "daemonia", "intelligence": "beast"})
    user.turn_to("Gear")
    assert KIT not in user.offers
    assert "Starting kit" not in user.words


def test_a_line_rings_the_button_that_it_leads_to(user, qtbot):
    user.have({"game": "demons-of-light"})
    follow(user, KIT)
    take, ring = user.find("Take the starting kit"), user.page.findChild(Ring)
    assert ring.isVisible()
    qtbot.waitUntil(lambda: ring.geometry().contains(take.mapTo(user.page, take.rect().center())))
    user.turn_to("Magic")
    assert not any(ring.isVisible() for ring in user.frame.findChildren(Ring))


def test_unknown_fate_dice_are_offered_until_a_table_is_taken(user):
    fate = "Take a Table of Fate, or type your Fate Dice."
    user.have({"game": "demons-of-light"})
    user.click("Roll 4d6")
    user.turn_to("Gear")
    user.click_cell("To do", len(user.to_do) + user.offers.index(fate))
    assert user.find("Table of Fate").hasFocus()
    user.click("Use Grimsheet’s starter table")
    assert fate not in user.offers
