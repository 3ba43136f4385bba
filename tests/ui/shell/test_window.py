"""What the window does for every game, tried on Demons of Light."""

import sqlite3
from contextlib import closing

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QTextDocument, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit

import grimsheet
from grimsheet_ui.shell.start_page import StartPage
from grimsheet_ui.widgets import ask
from support.files import run, written
from support.games.demons_of_light import YSOLDE
from support.library import on_disk

Key, NONE = Qt.Key, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def user(user):
    user.have(YSOLDE)
    return user


def test_each_keystroke_is_saved_and_a_run_of_them_is_one_named_step(user):
    user.type("Name", "Odo the Grey")
    assert list(on_disk()) == ["Odo the Grey"]
    assert user.frame.windowTitle() == "Odo the Grey — Grimsheet"
    assert user.window.menus.undo.text() == "Undo Edit name"
    user.undo()
    assert user.find("Name").text() == "O"
    user.undo()
    assert (user.find("Name").text(), list(on_disk())) == ("Ysolde", ["Ysolde"])


def test_erasing_a_note_by_accident_can_be_undone(user):
    user.turn_to("Notes")
    notes = user.find("Notes", QPlainTextEdit)
    notes.setFocus()
    QTest.keyClicks(notes, "A long history")
    notes.selectAll()
    user.press(Key.Key_Delete)
    user.undo()
    assert notes.toPlainText() == user.character.notes == "A long history"


def test_text_still_being_typed_stays_with_its_character(user):
    user.have({"game": "demons-of-light", "name": "Odo", "inventory": ["Rope"]})
    user.type("Might: score or four dice", "17")
    user.editor.open(on_disk()["Ysolde"].id)
    user.turn_to("Gear")
    user.click_cell("Items", 1, 5)
    QTest.keyClicks(user.frame.focusWidget(), "hums")
    user.restart()
    assert (on_disk()["Odo"].score("might"), on_disk()["Ysolde"].score("might")) == (17, 13)
    assert (user.character.name, user.character.inventory[1].notes) == ("Ysolde", "hums")


def test_pointing_previews_and_changes_nothing(user):
    before = user.character
    user.point("Level up")
    assert user.would == {"Max HP": "+2", "Melee TN": "+1", "Ranged TN": "+1"}
    assert "Attack Bonus +1 → +2" in user.words
    user.turn_to("Gear")
    assert user.would == {}
    user.point_cell("Items", 0)
    assert user.would == {"Defense": "−4", "Movement": "+2", "Stealth": "+2"}
    assert user.character == before == on_disk()["Ysolde"]


def test_keyboard_focus_previews_and_a_change_is_highlighted(user):
    user.find("Level down").setFocus(Qt.FocusReason.TabFocusReason)
    assert user.would == {"Max HP": "−2"}
    user.press(Key.Key_Space)
    assert [line.key for line in user.window.character_view.sidebar.stats.rows if line.lit] == ["max_hp"]


def test_a_number_explains_itself_and_can_be_adjusted(user):
    user.click_cell("Key numbers", 2)
    assert user.cells("Steps") == ["Might", "Attack Bonus", "¼ Might"]
    assert user.cells("Steps", 1) == ["Game text", "Game text", "Ruling"]
    user.type("Amount", "3")
    assert user.would == {"Melee TN": "+3"}
    user.type("Reason", "Blessing", enter=True)
    assert (user.cells("Steps")[-1], user.sidebar["Melee TN"]) == ("Blessing", "20")
    user.click("Remove adjustments")
    assert user.sidebar["Melee TN"] == "17"


def test_to_do_leads_to_the_place(user):
    user.click_cell("To do", user.to_do.index("8 skill slots are empty."))
    assert user.frame.focusWidget() is user.find("Add skills…")


def test_the_picker_puts_what_can_be_taken_first_and_says_why_not(user):
    user.have(YSOLDE | {"skills": ["Animal Handling"]})
    user.turn_to("Skills")
    user.click("Add skills…")
    assert (user.cells("On offer")[0], user.cells("On offer")[-1]) == ("Appraisal", "Animal Handling")
    user.type("Search", "ANIMAL")
    assert user.cells("On offer") == ["Animal Handling"]
    assert "You have it already." in user.words


def test_make_my_own_with_an_effect(user):
    user.turn_to("Gear")
    user.click("Add gear…")
    user.type("Search", "Girdle")
    user.click("Make my own…")
    user.click("Add effect")
    assert user.would["Max HP"] == "+1"
    user.type("Name", " ")
    user.click("Add")
    assert "Name: this cannot be empty." in user.words
    user.type("Name", "Plate")
    user.click("Add")
    assert user.front is user.frame
    assert (user.sidebar["Max HP"], user.sidebar["Defense"]) == ("14", "8")  # not the catalog's Plate


def test_deleting_several_is_one_step_and_undo_shows_them_again(user):
    user.have(YSOLDE | {"name": "Odo"})
    before = on_disk()
    roster = user.find("Characters")
    roster.setFocus()
    roster.selectAll()
    user.press(Key.Key_Delete)
    assert (on_disk(), user.frame.windowTitle()) == ({}, "Grimsheet")
    user.undo()
    assert (on_disk(), user.cells("Characters")) == (before, ["Odo", "Ysolde"])


def test_a_duplicate_is_independent(user):
    user.menu("Duplicate character")
    user.click("Level up")
    assert {name: one.level for name, one in on_disk().items()} == {"Ysolde": 3, "Ysolde (copy)": 4}


def test_search_ignores_case_and_accents_and_finds_tags(user):
    user.have(YSOLDE | {"name": "Zoë", "tags": ["Crypt"]})
    for typed, found in (("ZOE", ["Zoë"]), ("crypt", ["Zoë"]), ("%", []), ("ysol", ["Ysolde"])):
        user.type("Search characters", typed)
        assert user.cells("Characters") == found
    user.press(Key.Key_Return)
    assert user.character.name == "Ysolde"


def test_markup_stays_text(user):
    name = "Salt & <b>Iron</b> <3 &amp;"
    user.have(YSOLDE | {"name": name, "inventory": ["<img src='a.png'/> AT&T"]})
    user.turn_to("Gear")
    user.click_cell("Items", 0)
    assert user.frame.windowTitle() == f"{name} — Grimsheet"
    assert user.window.menus.undo.text() == "Undo Equip <img src='a.png'/> AT&&T"
    tooltip = QTextDocument()
    tooltip.setHtml(user.find("Items").model().index(0, 1).data(Qt.ItemDataRole.ToolTipRole))
    assert tooltip.toPlainText().startswith("<img src='a.png'/> AT&T")
    assert {label.textFormat() for label in user.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize(("page", "field"), [("Sheet", "XP"), ("Numbers", "Add ¼ Might or Agility")])
def test_the_wheel_leaves_an_unfocused_field_alone(user, page, field):
    user.have(YSOLDE | {"xp": 50})
    user.turn_to(page)
    before, at = user.character, QPointF(5, 5)
    wheel = QWheelEvent(
        at, at, QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, NONE, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(user.find(field), wheel)
    assert (user.character, wheel.isAccepted()) == (before, False)


def test_export_then_import_with_a_clash(user, tmp_path, monkeypatch):
    path = tmp_path / "out.json"
    monkeypatch.setattr(ask, "save_path", lambda *_: path)
    monkeypatch.setattr(ask, "open_paths", lambda *_: [path])
    user.export()
    assert grimsheet.load(path) == [user.character]
    user.click("Level up")
    for answer, levels in (("Cancel", [4]), ("Keep both", [3, 4]), ("Replace", [3, 3])):
        user.import_by("Choose files…")
        user.click(answer)
        assert sorted(one.level for one in user.library.listings()) == levels


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, NONE))


def test_a_bad_file_gets_a_message_and_changes_nothing(user, tmp_path):
    bad = written(tmp_path / "bad.json", YSOLDE | {"attributes": {"agilty": 3}})
    drop(user, written(tmp_path / "good.json", YSOLDE | {"name": "Odo"}), bad)
    notes = user.find("Notes on the files").toPlainText()
    assert 'bad.json: attributes.agilty: unknown field. Did you mean "agility"?' in notes
    assert list(on_disk()) == ["Ysolde"]


def test_a_portrait_is_kept(user, tmp_path):
    Image.new("RGB", (90, 120), "#00ff00").save(tmp_path / "face.PNG")
    drop(user, tmp_path / "face.PNG")
    user.restart()
    assert user.find("Portrait").grab().toImage().pixelColor(36, 36).green() > 240


def test_an_edit_that_cannot_be_saved_is_kept_and_tried_again(user, library_path):
    with closing(sqlite3.connect(library_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        user.click("Level up")
        user.click("Level up")
        assert "Your last edits are not saved" in user.words
    user.click("Try again")
    assert "not saved" not in user.words
    assert on_disk()["Ysolde"].level == 5


def test_the_window_and_the_command_line_never_overwrite_each_other(user, tmp_path):
    run("import", "--replace", written(tmp_path / "a.json", YSOLDE | {"id": user.character.id, "level": 9}))
    user.click("Level up")
    assert {name: one.level for name, one in on_disk().items()} == {"Ysolde": 9, "Ysolde (my copy)": 4}
    assert "yours is kept as a copy" in user.words


def test_the_start_page_fits_a_small_screen(user):
    user.frame.resize(1334, 704)
    user.menu("New character…")
    page = user.find("", StartPage)
    assert page.isVisible() and page.verticalScrollBar().maximum() == 0
