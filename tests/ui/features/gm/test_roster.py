import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QProgressDialog,
    QWidget,
)

import grimsheet
from grimsheet.files.records import from_record
from grimsheet.games import evaluate
from grimsheet.library.store import Library
from grimsheet_ui.features.gm import roster_table
from grimsheet_ui.widgets import ask
from support.library import on_disk

TABLE = "Table of characters"
PEOPLE = [
    {"name": "Ysolde", "attributes": {"might": 13}, "inventory": ["Rope", "Torch"]},
    {"name": "Ghoul 10", "group": "Crypt", "attributes": {"might": 9}, "tags": ["Undead"], "inventory": ["Rope"]},
    {"name": "Ghoul 2", "group": "Crypt", "attributes": {"might": 16}, "tags": ["Undead", "Boss"]},
]
HEADING = "Crypt, a group of 2"


@pytest.fixture
def user(user):
    user.editor.add("Add", [from_record({"game": "demons-of-light"} | one) for one in PEOPLE])
    return user


def select_crypt(user):
    viewport, box = user.cell("Characters", user.cells("Characters").index(HEADING))
    QTest.mouseClick(viewport, Qt.MouseButton.LeftButton, pos=box.center())


def one_step(user, before, name):
    assert user.window.menus.undo.text() == f"Undo {name}"
    user.editor.steps.undo()
    assert on_disk() == before


def test_groups_are_listed_folded_and_searched(user):
    QAbstractItemModelTester(user.find("Characters").model(), user.frame)
    assert user.cells("Characters") == ["Ysolde", HEADING, "Ghoul 2", "Ghoul 10"]
    user.click_cell("Characters", 1)
    user.restart()
    assert user.cells("Characters") == ["Ysolde", HEADING]
    user.type("Search characters", "crypt boss", enter=True)
    assert (user.cells("Characters"), user.character.name) == (["Crypt, a group of 1", "Ghoul 2"], "Ghoul 2")


def test_a_group_folds_by_keyboard(user):
    select_crypt(user)
    user.press(Qt.Key.Key_Left)
    assert len(user.cells("Characters")) == 2
    user.press(Qt.Key.Key_Right)
    assert len(user.cells("Characters")) == 4


def test_a_long_roster_opens_at_its_character_and_stays_where_it_is_scrolled(user):
    crowd = [from_record({"game": "demons-of-light", "name": f"Peasant {at}", "group": "Town"}) for at in range(1200)]
    user.editor.add("Add", crowd)
    user.editor.open(next(id for id, one in user.editor.records.listings.items() if one.name == "Peasant 1100"))
    user.restart()
    QTest.qWait(100)
    viewport, box = user.cell("Characters", user.cells("Characters").index("Peasant 1100"))
    assert viewport.rect().contains(box.center())
    bar = user.find("Characters").verticalScrollBar()
    bar.setValue(0)
    user.click_cell("Characters", 1)  # folds the Crypt
    QTest.qWait(100)
    assert (bar.value(), user.cells("Characters")[2]) == (0, "Town, a group of 1200")


@pytest.mark.parametrize(("edition", "word"), [("preview", "Armor Rating"), ("released", "Defense")])
def test_the_table_uses_the_editions_words(user, edition, word):
    user.have({"game": "demon-lord", "options": {"edition": edition}})
    user.have({"game": "daemonia"})  # whoever is open does not matter
    user.click("Table of everyone")
    user.choose("Game", "Shadow of the Demon Lord")
    assert word in [column.heading for column in user.find(TABLE).source.columns]


@pytest.mark.parametrize("stage", ["Reading characters…", "Working out the numbers…"])
def test_a_long_import_can_be_cancelled_at_each_stage(user, stage, tmp_path, monkeypatch):
    before, path = on_disk(), tmp_path / "crowd.json"
    path.write_text(json.dumps([{"game": "demon-lord", "name": f"Peasant {at}"} for at in range(150)]))

    def cancel_at_five(dialog, done):
        if (dialog.accessibleName(), done) == (stage, 5):
            dialog.cancel()

    with monkeypatch.context() as patch:
        patch.setattr(ask, "open_paths", lambda *_: [path])
        patch.setattr(QProgressDialog, "setValue", cancel_at_five)
        user.import_by("Choose files…")
    assert on_disk() == before and "Cancelled" in user.frame.statusBar().currentMessage()
    user.window.menus.import_files([path])
    assert len(on_disk()) == len(before) + 150 and QGuiApplication.overrideCursor() is None


def test_moving_joins_a_group_in_its_own_spelling(user):
    before = on_disk()
    user.menu("Move to group…")
    user.find("Group").setEditText("CRYPT")
    user.click("Move")
    assert user.cells("Characters") == ["Crypt, a group of 3", "Ghoul 2", "Ghoul 10", "Ysolde"]
    one_step(user, before, "Move Ysolde")


def test_changing_levels_is_previewed_and_can_make_the_choices(user):
    select_crypt(user)
    user.menu("Mark as the GM’s")
    before = on_disk()
    user.menu("Change level…")
    user.choose("How", "Set to")
    user.type("Levels", "3")
    assert user.cells("What would change", 2)[0].startswith("Max HP 12 → 16")  # Might 16, −4 and then 0
    user.click("Make the NPCs’ open choices for me")
    user.click("Apply")
    assert [(one.level, bool(evaluate(one).problems)) for one in on_disk().values()] == [
        (1, True),
        (3, False),
        (3, False),
    ]
    one_step(user, before, "Change the level of 2 characters")


def test_a_creature_has_no_level_to_change(user):
    user.have({"game": "demon-lord", "name": "Ogre", "quick": {"stats": {"difficulty": 100}}})
    user.menu("Change level…")
    assert user.cells("What would change", 2) == ["Nothing: it has a Difficulty, and no level."]
    assert not user.find("Apply").isEnabled()


def test_copies_are_numbered_and_independent(user):
    user.menu("Make copies…")
    assert "Ysolde 1 to Ysolde 3" in user.words
    user.click("Make copies")
    user.editor.apply("Wound", lambda one: one.but(play={"damage": 4}, inventory=()))
    user.restart()
    copies = {name: (one.play.damage, len(one.inventory)) for name, one in on_disk().items() if "Ysolde" in name}
    assert copies == {"Ysolde": (0, 2), "Ysolde 1": (4, 0), "Ysolde 2": (0, 2), "Ysolde 3": (0, 2)}


def test_the_table_sorts_and_searches_without_reading_a_record(user, monkeypatch):
    user.restart()
    monkeypatch.setattr(Library, "load", None)
    monkeypatch.setattr(roster_table, "ASKED_FOR_WORDS", 0)  # the few that it reads for the headings
    user.click("Table of everyone")
    QAbstractItemModelTester(user.find(TABLE).model(), user.frame)
    user.choose("Sort by", "Max HP")
    assert user.cells(TABLE) == ["Ghoul 2", "Ysolde", "Ghoul 10"]
    assert user.cells(TABLE, 9) == ["12", "9", "5"]
    user.click("Reverse")
    user.type("Search the table", "undead")
    assert user.cells(TABLE) == ["Ghoul 10", "Ghoul 2"]


def test_commands_act_on_the_tables_selection(user):
    before = on_disk()
    user.menu("Table of everyone")
    user.type("Search the table", "ghoul", enter=True)
    user.find(TABLE).selectAll()
    user.click("Change level")
    user.click("Apply")
    assert user.cells(TABLE, 2) == ["2", "2"]
    user.click("Delete")
    assert (list(on_disk()), user.cells(TABLE)) == (["Ysolde"], [])
    user.editor.steps.undo()
    one_step(user, before, "Change the level of 2 characters")
    user.type("Search the table", "ghoul 10", enter=True)
    user.press(Qt.Key.Key_Return)
    assert user.find("Name").text() == "Ghoul 10"


def test_comparing_marks_who_is_ahead_and_lines_up_what_both_have(user):
    user.menu("Compare…")
    user.choose("Second character", "Ghoul 10, level 1")

    def lines():
        return list(zip(*(user.cells("Comparison", column) for column in range(3)), strict=True))

    assert {("Might", "13  (+4)", "9"), ("Inventory", "Rope", "Rope"), ("", "Torch", "")} <= set(lines())
    user.click("Only differences")
    assert all(one != other for _, one, other in lines()) and ("Inventory", "Torch", "") in lines()


def test_at_the_table_takes_the_whole_group_of_one_character(user):
    user.type("Search characters", "ghoul 10", enter=True)
    user.menu("At the table…")
    assert sorted(user.cells("Party") + user.cells("Foes", 3)) == ["Ghoul 10", "Ghoul 2"]


def test_an_import_is_previewed_and_says_how_many_rows_it_skips(user):
    before = on_disk()
    QGuiApplication.clipboard().setText("Name\tAgility\tGear\nOdo\t9\tChain\nBad\tquick\n")
    user.import_by("Paste")
    user.choose("Game", "Demons of Light")
    assert user.cells("Preview", 4) == [
        'Column B (Agility): a whole number is needed, not "quick".',
        "Demons of Light · Level 1 · Max HP 6 · Defense 6",
    ]
    assert (user.cells("Preview", 3), on_disk()) == (["wrong", "new"], before)
    user.click("Import 1 character and skip 1")
    assert on_disk().keys() - before.keys() == {"Odo"}
    one_step(user, before, "Import 1 character")


def test_the_table_is_exported_and_file_import_previews_it(user, tmp_path, monkeypatch):
    path = tmp_path / "out.xlsx"
    monkeypatch.setattr(ask, "save_path", lambda *_: path)
    monkeypatch.setattr(ask, "open_paths", lambda *_: [path])
    select_crypt(user)
    user.export(form="Excel workbook", audience="gm")
    assert [(one.name, one.group) for one in grimsheet.load(path)] == [("Ghoul 2", "Crypt"), ("Ghoul 10", "Crypt")]
    user.import_by("Choose files…")
    assert user.cells("Preview", 1) == ["Ghoul 2", "Ghoul 10"]


@pytest.mark.parametrize(
    "command",
    ["Generate NPCs…", "Table of everyone", "Compare…", "Change level…", "Finish for me…", "Bestiary…"],
)
def test_each_tool_fits_a_small_screen_and_names_its_controls(user, command):
    user.menu(command)
    assert user.front.width() <= 1366 and user.front.height() <= 728
    for widget in user.front.findChildren(QWidget):
        inner = isinstance(widget.parent(), QAbstractSpinBox | QComboBox | QAbstractItemView)
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not inner:
            assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget


@pytest.mark.parametrize("command", ["Make copies…", "Change level…", "Finish for me…", "History…"])
def test_a_command_does_nothing_once_a_search_has_hidden_the_selection(user, command):
    user.menu("Table of everyone")
    user.type("Search the table", "nobody by this name")
    (action,) = (one for one in user.frame.findChildren(QAction) if one.text().replace("&", "") == command)
    action.trigger()
    assert (user.front, action.isEnabled()) == (user.frame, False)
