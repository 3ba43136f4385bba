"""What a new GM sees on the way through the guide."""

import pytest
from PySide6.QtWidgets import QDialogButtonBox

from grimsheet.encounters.campaign import Campaign
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from support.encounter_screen import prepare_example, screen
from support.window import settle


@pytest.fixture
def campaign(user):
    user.have({"game": "demon-lord"})
    user.editor.apply_documents("Start", {"c": Campaign(id="c", game="daemonia", name="Ash Night")})
    user.choose("Campaign", "Ash Night")


def test_the_start_page_names_the_campaign_and_offers_its_game(user, campaign):
    user.click("New")
    assert "Who joins Ash Night?" in user.words and "It is a campaign of Daemonia." in user.words
    assert user.frame.focusWidget() is user.find("New Daemonia character")
    user.editor.apply_documents("Rename", {"c": Campaign(id="c", game="daemonia", name="Ember")})
    assert "Who joins Ember?" in user.words
    user.choose("Campaign", "All characters")
    user.click("New")
    assert "Who walks into the dark?" in user.words


def test_the_roles_of_hunters_can_be_told_apart(user, campaign):
    user.click("NPCs")
    user.click("Four pregens")
    grid = user.front.grid
    at = [column.heading for column in grid.source.columns].index("Role")
    assert "Hunter Houndmaster" in [draft.role.name for draft in grid.rows]
    assert grid.columnWidth(at) >= grid.sizeHintForColumn(at)


def test_a_column_grows_with_its_text_up_to_its_limit(user):
    table = TableView("Loot", [Column("Item", str, 80, widest=240), Column("Rest", str)])
    table.set_rows(["Rope", "A wanted poster of itself"])
    assert table.fontMetrics().horizontalAdvance("A wanted poster of itself") < table.columnWidth(0) < 240
    table.set_rows(["Rope" * 100])
    assert table.columnWidth(0) == 240
    table.set_rows(["Rope"])
    assert table.columnWidth(0) == 80


def test_a_dialog_over_an_encounter_has_its_accent(user):
    prepare_example(user, "daemonia")
    user.menu("Export…")
    assert user.front.parentWidget() is screen(user) and screen(user).property("accent") == "daemonia"


def test_the_buttons_of_qt_dialogs_have_no_stock_icons(user):
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, user.frame)
    box.show()
    assert box.buttons()[0].icon().isNull()


def test_a_campaigns_command_turns_to_the_only_campaign(user, campaign):
    user.choose("Campaign", "All characters")
    user.menu("Party stash…")
    assert user.front.windowTitle() == "Party stash of Ash Night" and user.editor.in_view.campaign.id == "c"


def test_with_two_campaigns_the_roster_comes_back_to_choose_one(user, campaign):
    user.editor.apply_documents("Start", {"d": Campaign(id="d", game="daemonia", name="Ember")})
    user.choose("Campaign", "All characters")
    user.menu("Table of everyone")
    user.menu("Party stash…")
    assert "Choose a campaign above the roster first." in user.words and user.find("Campaign")


def test_a_skill_that_is_looked_up_does_not_name_its_icon(user):
    user.have({"game": "daemonia"})
    user.menu("Look it up…")
    user.front.search.setText("Slashing Attacks")
    settle()
    assert "Claws of clotted blood" in user.words and "Picture" not in user.words
