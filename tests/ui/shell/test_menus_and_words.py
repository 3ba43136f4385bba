"""Short menus, the one Import, and words that explain themselves."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QToolTip

from grimsheet_ui.shell.commands.shared import help_page_of
from grimsheet_ui.widgets import ask

ROWS = "Name\tTradition\tType\tRank\nGust\tAir\tAttack\t1"


def commands(actions):
    return [action.text().replace("&", "") for action in actions if not action.isSeparator()]


def tip_on(widget):
    point = widget.rect().center()
    QApplication.sendEvent(widget, QHelpEvent(QHelpEvent.Type.ToolTip, point, widget.mapToGlobal(point)))
    return QToolTip.text()


def test_menus_are_short_and_have_one_import(user):
    menus = [commands(menu.actions()) for menu in user.frame.menuBar().findChildren(QMenu)]
    assert max(map(len, menus)) <= 11 and len(commands(user.window.roster.list.actions())) <= 10
    assert [text for menu in menus for text in menu if "Import" in text] == ["Import…"]


def test_import_takes_a_folder(user, tmp_path, monkeypatch):
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "spells.tsv").write_text(ROWS)
    monkeypatch.setattr(ask, "folder", lambda *_: tmp_path / "book")
    user.import_by("Choose a folder…")
    assert user.cells("Preview", 1) == ["Gust"]


def test_import_says_when_there_is_nothing_to_paste_and_pasting_keeps_its_key(user):
    QApplication.clipboard().setText(" ")
    user.import_by("Paste")
    assert "There is nothing to paste" in user.words
    user.click("Close")
    user.frame.activateWindow()
    user.find("Search characters").setFocus()
    QApplication.clipboard().setText(ROWS)
    user.press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert user.cells("Preview", 1) == ["Gust"]


def test_to_do_and_help_lead_to_a_page_inside_a_tab(user):
    user.have({"game": "demon-lord"})
    user.turn_to("Journal")
    assert help_page_of(user.window.in_view) == "story.md#journal"
    user.turn_to("Numbers")
    user.window.character_view.go_to("languages")
    assert user.page.spec.title == "Profile" and user.page.isAncestorOf(user.frame.focusWidget())
    assert help_page_of(user.window.in_view) == "story.md"


def test_a_game_word_explains_itself_where_it_stands(user):
    user.have({"game": "demons-of-light"})
    user.turn_to("Magic")
    (caption,) = (label for label in user.page.findChildren(QLabel) if label.text() == "Attainment Rank")
    assert "half your Will" in tip_on(caption)
    user.have({"game": "daemonia", "kind": "hunter"})
    user.turn_to("Spells")
    hexis = next(
        label for label in user.page.findChildren(QLabel) if label.isVisible() and "Hexis left" in label.text()
    )
    assert "capacity for magic" in tip_on(hexis)
    model = user.window.character_view.sidebar.stats.model()
    tips = [model.index(row, 0).data(Qt.ItemDataRole.ToolTipRole) for row in range(model.rowCount())]
    assert any("Armor class" in tip for tip in tips)


@pytest.mark.parametrize(
    ("game", "word", "meaning"),
    [
        ("daemonia", "dr", "Damage resistance"),
        ("daemonia", "hexis", "capacity for magic"),
        ("demons-of-light", "spin", "next related action"),
        ("demons-of-light", "stealth", "whoever might notice you"),
        ("demon-lord", "asset", "add only the highest"),
    ],
)
def test_look_it_up_defines_a_game_word_first(user, game, word, meaning):
    user.have({"game": game})
    user.menu("Look it up…")
    user.type("Search", word)
    assert meaning in user.words


def test_look_it_up_words_a_talent_once(user):
    user.have({"game": "demon-lord"})
    user.menu("Look it up…")
    user.type("Search", "Heavy Blows")
    assert user.words.count("1d6") == 1


@pytest.mark.parametrize(("level", "role"), [(1, "primary"), (4, "quiet")])
def test_rolling_attributes_is_the_main_button_only_at_the_start(user, level, role):
    user.have({"game": "demons-of-light", "level": level})
    assert user.find("Roll 4d6").property("role") == role
    user.click("Roll 4d6")
    assert user.find("Roll again").property("role") == "quiet"


def test_a_picker_says_an_entrys_text_once(user):
    user.have({"game": "daemonia", "kind": "hunter"})
    user.turn_to("Gear")
    user.click("Add gear…")
    user.type("Search", "Lantern")
    assert user.words.count("fewer places to hide") == 1
