"""Nothing of an encounter is cut off in a window of 1280 pixels."""

import pytest
from PySide6.QtWidgets import QScrollArea

from grimsheet.encounters.campaign import Campaign
from grimsheet.games import GAMES
from support.encounter_screen import prepare, prepare_example, screen, select
from support.window import settle


@pytest.fixture(autouse=True)
def small(user):
    user.frame.resize(1280, 720)


@pytest.mark.parametrize("game", GAMES)
def test_the_page_does_not_scroll_sideways(user, game):
    prepare_example(user, game)
    (scroll,) = (area for area in screen(user).findChildren(QScrollArea) if area.widget() is screen(user).preparing)
    assert (user.frame.width(), scroll.horizontalScrollBar().maximum()) == (1280, 0)


def test_the_average_is_whole_when_an_action_is_rolled_anyway(user):
    hero = {"game": "demon-lord", "name": "Ada", "features": [{"name": "Grudge", "damage": "12d6+10", "uses": 1}]}
    prepare(user, [hero], (1, {"game": "demon-lord", "name": "Wall", "quick": {"stats": {"health": 500}}}))
    user.click("Start the fight")
    user.click_cell("Actions", [action.name for action in user.find("Actions").rows].index("Grudge"))
    select(user, "Wall")
    user.click("Roll")
    assert user.find("Roll anyway")
    chance = screen(user).running.acting.controls.chance
    assert chance.text() == "Average 52" and chance.visibleRegion().boundingRect().width() >= chance.sizeHint().width()


def test_a_long_campaign_name_can_be_read_in_the_switcher(user):
    name = "The Long and Dreadful Winter of the Drowned Abbey of Saint Orm"
    user.have({"game": "demon-lord"})
    user.editor.apply_documents("Start", {"c": Campaign(id="c", game="demon-lord", name=name)})
    user.choose("Campaign", name)
    box = user.find("Campaign")
    box.showPopup()
    settle()
    assert name in box.toolTip() and box.view().viewport().width() >= box.fontMetrics().horizontalAdvance(name)
    box.hidePopup()
