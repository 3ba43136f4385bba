"""Text is kept and shown whole."""

import pytest
from PySide6.QtCore import QRect, Qt

from grimsheet_ui.fields.stats import StatButton
from support.window import settle

LONG = "A lantern of black glass, whose flame leans towards the nearest grave and gutters when the dead are listening."


def shows_whole(table, row, column):
    cell, text = table.visualRect(table.model().index(row, column)), table.model().index(row, column).data()
    needed = table.fontMetrics().boundingRect(QRect(0, 0, cell.width() - 14, 0), Qt.TextFlag.TextWordWrap, text)
    return needed.height() + 8 <= cell.height()


def test_editing_a_note_keeps_its_no_break_spaces(user):
    user.have({"game": "demons-of-light", "notes": "10\xa0gp\nowed"})
    user.turn_to("Notes")
    user.press(Qt.Key.Key_A)
    assert user.character.notes == "a10\xa0gp\nowed"


def test_the_gear_table_shows_a_long_description_whole(user):
    user.have({"game": "demons-of-light", "inventory": [{"name": "Grave lantern", "text": LONG}]})
    user.turn_to("Gear")
    table = user.find("Items")
    column = [one.heading for one in table.source.columns].index("What it does")
    assert user.cells("Items", column) == [LONG]
    assert shows_whole(table, 0, column)


def test_the_generator_shows_what_each_npc_is_whole(user):
    user.have({"game": "demon-lord"})
    user.menu("Generate NPCs…")
    user.front.fields.count.setValue(4)
    user.front.fields.least.setValue(10)
    settle()
    table = user.find("NPCs")
    column = [one.heading for one in table.source.columns].index("What")
    assert all(shows_whole(table, row, column) for row in range(4))
    assert max(map(table.rowHeight, range(4))) > 30


@pytest.mark.parametrize(("ancestry", "total"), [("Human", []), ("Orc", ["3"])])
def test_corruption_has_a_total_only_when_more_than_play_adds_to_it(user, ancestry, total):
    user.have({"game": "demon-lord", "ancestry": ancestry, "corruption": 2})
    buttons = user.frame.findChildren(StatButton)
    assert [one.text() for one in buttons if one.key == "corruption" and one.isVisible()] == total
