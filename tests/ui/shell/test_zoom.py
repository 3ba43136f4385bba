import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QScrollArea

from support.games.demons_of_light import YSOLDE
from support.window import settle

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture(autouse=True)
def usual_size_afterwards(user):
    yield
    user.window.menus.shared.zoom.choose(100)


def zoom_in(user, times):
    for _ in range(times):
        user.press(Qt.Key.Key_Plus, CONTROL)


def out_of_reach(window):
    """The controls whose middle is off the screen or clipped, even once they are scrolled to."""
    lost = []
    for kind in (QAbstractButton, QComboBox, QLineEdit, QAbstractSpinBox):
        for control in window.findChildren(kind):
            if not control.isVisible() or control.window() is not window or control.size().isEmpty():
                continue
            around = control
            while around := around.parentWidget():
                if isinstance(around, QScrollArea) and around.widget().isAncestorOf(control):
                    middle = control.mapTo(around.widget(), control.rect().center())
                    around.ensureVisible(middle.x(), middle.y())
            place = QRect(control.mapToGlobal(QPoint()), control.size())
            if control.visibleRegion().isEmpty() or not window.screen().geometry().contains(place.center()):
                lost.append(control.accessibleName() or control)
    return lost


def test_keys_zoom_the_window_and_lose_no_undo_step(user):
    user.have(YSOLDE)
    zoom_in(user, 3)
    assert user.frame.devicePixelRatioF() == 1.5
    user.press(Qt.Key.Key_Minus, CONTROL)
    assert user.frame.devicePixelRatioF() == 1.25
    user.press(Qt.Key.Key_0, CONTROL)
    assert user.frame.devicePixelRatioF() == 1
    user.undo()
    assert not user.editor.listings


def test_the_zoom_is_remembered(user):
    zoom_in(user, 2)
    stored = user.library.setting("zoom")
    user.menu("Actual size")
    user.library.remember("zoom", stored)
    user.restart()
    assert user.frame.devicePixelRatioF() == 1.25


@pytest.mark.parametrize("command", ["", "Generate NPCs…", "Print or PDF…", "Content…", "Manual"])
def test_nothing_is_out_of_reach_at_150(user, command):
    user.have(YSOLDE)
    zoom_in(user, 3)
    if command:
        user.menu(command)
    settle()
    assert out_of_reach(user.front) == []


def test_a_dialog_stays_open_and_modal_through_a_zoom(user):
    user.have(YSOLDE)
    user.menu("Make copies…")
    dialog = user.front
    zoom_in(user, 1)
    assert user.front is dialog and dialog.isModal() and dialog.devicePixelRatioF() == 1.1
    user.click("Make copies")
    assert len(user.editor.listings) == 4
