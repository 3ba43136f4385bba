from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QWidget

from grimsheet.files.characters import examples
from grimsheet.games import GAMES
from grimsheet.library.store import Library
from support import walks
from support.window import settle

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_a_character_has_at_most_six_tabs_and_the_keyboard_reaches_every_page(user, game):
    for example in examples(GAMES[game]):
        user.editor.add("Add", [example])
        user.turn_to("Sheet")
        tabs = user.window.character_view.tabs
        assert sum(map(tabs.isTabVisible, range(tabs.count()))) <= 6
        visited = []
        for _ in user.page_titles:
            assert user.page.isVisible()
            visited.append(user.page.spec.title)
            user.press(Qt.Key.Key_PageDown, Qt.KeyboardModifier.ControlModifier)
        assert visited == user.page_titles and {"Numbers", "Gear", "Play", "Journal", "Notes"} < set(visited)


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_followed_by_as_many_undos_give_back_the_first_record(user, game, seed):
    random, editor = Random(seed), user.editor
    editor.add("Add", [walks.start(game, random)])
    records = [user.character]
    while len(records) <= 20:
        user.turn_to(random.choice(user.page_titles))
        editor.apply("Edit", lambda character: walks.step(character, random))
        if user.character != records[-1]:
            records.append(user.character)
    with Library() as other:
        for undone in reversed(records[:-1]):
            editor.steps.undo()
            assert user.character == undone == other.load(undone.id)
    for _ in records[1:]:
        editor.steps.redo()
    user.restart()
    assert user.character == records[-1]


def test_every_problem_leads_to_a_control(user, game):
    visited = set()
    for character in (GAMES[game].new(), *(walks.wander(game, Random(seed), seed * 6) for seed in range(9))):
        user.editor.add("Add", [character])
        for place in {problem.place for problem in user.editor.sheet.problems}:
            user.find("Search characters").setFocus()
            user.window.character_view.go_to(place)
            settle()
            assert user.window.character_view.tabs.isAncestorOf(user.frame.focusWidget()), place
            visited.add(place)
    assert len(visited) >= 4


@pytest.mark.parametrize("size", [(1366, 728), (1280, 650)], ids=["1366×768", "1920×1080 at 150%"])
def test_every_page_fits_a_small_screen_and_names_its_controls(user, game, size):
    user.frame.resize(*size)
    for example in examples(GAMES[game]):
        user.editor.add("Add", [example])
        for title in user.page_titles:
            user.turn_to(title)
            assert user.frame.size().toTuple() == size
            assert user.page.horizontalScrollBar().maximum() == 0, title
            for widget in user.window.findChildren(QWidget):
                inner = isinstance(widget.parent(), QAbstractSpinBox | QComboBox | QAbstractItemView)
                if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not inner:
                    text = widget.text() if isinstance(widget, QAbstractButton) else ""
                    assert widget.accessibleName() or text, (title, widget)
