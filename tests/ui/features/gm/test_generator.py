from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QTableView

from grimsheet.games import evaluate
from grimsheet_ui.widgets import ask, progress
from support.library import on_disk
from support.pdf import page_count, pdf_text

NAME = 3


def test_from_an_empty_library_to_twelve_cards_in_three_clicks(user, tmp_path, monkeypatch, qtbot):
    path = tmp_path / "cards.pdf"
    monkeypatch.setattr(ask, "save_path", lambda *_: path)
    for name in ("Generate Daemonia NPCs", "Keep and print…", "Export PDF…"):
        user.click(name)
    qtbot.waitUntil(lambda: user.front is user.frame, timeout=30_000)
    assert (page_count(path), len(on_disk())) == (3, 12)
    assert all(name in pdf_text(path) for name in on_disk())
    user.editor.steps.undo()
    assert on_disk() == {}


def test_locks_survive_re_rolls_and_closing_and_nothing_is_stored_until_kept(user):
    user.click("Generate Demons of Light NPCs")
    first = user.cells("NPCs", NAME)
    user.click_cell("NPCs", 0, 0)
    user.click_cell("NPCs", 11, 1)
    seed = user.front.fields.seed.value()
    user.click("Re-roll")
    second = user.cells("NPCs", NAME)
    assert [at for at in range(12) if first[at] == second[at]] == [0, 11]
    user.type("How many", "3", enter=True)
    user.click("Back to the roll before")
    user.click("Back to the roll before")
    assert (user.front.fields.seed.value(), user.front.fields.count.value()) == (seed, 12)
    user.click("Close")
    assert on_disk() == {}
    user.menu("Generate NPCs…")
    assert user.cells("NPCs", NAME) == first
    user.type("How many", "2", enter=True)
    user.find("Group").setEditText("Crypt")
    user.click("Keep")
    assert {name: one.group for name, one in on_disk().items()} == {first[0]: "Crypt", first[11]: "Crypt"}


def test_the_choices_shape_the_npcs_and_a_name_can_be_typed(user):
    user.click("Generate Shadow of the Demon Lord NPCs")
    user.choose("Role", "Caster")
    user.choose("Ancestry", "Orc")
    user.type("Level", "2", enter=True)
    grid = user.find("NPCs", QTableView)
    grid.setFocus()
    grid.setCurrentIndex(grid.model().index(0, NAME))
    user.press(Qt.Key.Key_Return)
    QTest.keyClicks(user.front.focusWidget(), "<b>Odo")
    user.press(Qt.Key.Key_Return)
    assert user.find("The selected NPC").toPlainText().startswith("\n<b>Odo\n")
    user.click("Keep")
    kept = on_disk()
    assert {(evaluate(one).summary, one.level, one.edition) for one in kept.values()} == {
        ("Orc Magician", 2, "released")
    }
    assert "<b>Odo" in kept


def test_a_theme_can_be_chosen_and_a_promise_that_cannot_be_kept_is_said(user):
    user.click("Generate Shadow of the Demon Lord NPCs")
    user.type("How many", "2", enter=True)
    user.choose("Role", "Caster")
    user.choose("Theme", "Cultists")
    assert "has no spell" not in user.words
    user.type("Level", "0", enter=True)
    user.type("Up to level", "0", enter=True)
    assert "A level 0 Caster has no spell (2 NPCs)." in user.words
    assert "Languages: Common" in user.find("The selected NPC").toPlainText()
    user.click("Keep")
    assert [one.tags for one in on_disk().values()] == [("Caster", "Cultists")] * 2


def test_it_draws_on_the_users_own_content(user):
    user.have({"game": "demons-of-light", "name": "Mine", "skills": ["Bell Ringing"]})
    user.restart()
    user.click("Generate NPCs")
    user.click("Keep")
    assert sum(skill.name == "Bell Ringing" for one in on_disk().values() for skill in one.skills) > 1


def test_a_long_roll_can_be_cancelled(user, monkeypatch):
    user.click("Generate Demons of Light NPCs")
    before = user.cells("NPCs", NAME)
    set_value = progress.QProgressDialog.setValue

    def cancel_at_five(dialog, done):
        set_value(dialog, done)
        if done == 5:
            dialog.findChild(QAbstractButton).click()

    monkeypatch.setattr(progress.QProgressDialog, "setValue", cancel_at_five)
    user.type("How many", "500", enter=True)
    assert user.cells("NPCs", NAME) == before and "Cancelled" in user.words


def test_finish_for_me_shows_its_choices_first_and_is_one_step(user):
    user.have({"game": "demon-lord", "name": "Vex", "level": 3, "ancestry": "Goblin", "novice_path": "Rogue"})
    before = user.character
    user.click("Finish for me…")
    assert "Goblin Rogue, Gutter Knife" in user.cells("What would be chosen", 1)
    health = int(user.sidebar["Health"]) + int(user.would["Health"])
    assert user.character == before
    user.click("Finish")
    assert (user.to_do, user.sidebar["Health"], user.window.menus.undo.text()) == ([], str(health), "Undo Finish Vex")
    user.editor.steps.undo()
    assert user.character == before


def test_a_creature_is_typed_straight_in(user):
    user.click("Demons of Light creatures")
    user.click("Make my own")
    tabs = user.window.character_view.tabs
    assert [tabs.tabText(at) for at in range(tabs.count()) if tabs.isTabVisible(at)] == ["Sheet", "Play", "Story"]
    assert user.page_titles == ["Stats", "Numbers", "Play", "Profile", "Journal", "Notes"]
    user.type("Name", "Ghoul")
    user.type("Max HP", "45")
    user.type("Agility", "14")
    assert (user.sidebar["Max HP"], user.find("Defense").placeholderText(), user.to_do) == ("45", "4", [])
    user.click("Add an attack")
    QTest.keyClicks(user.frame.focusWidget(), "Claw")
    user.restart()
    assert [one.name for one in user.character.quick.attacks] == ["Claw"]
    user.type("Max HP", "1")
    user.press(Qt.Key.Key_Backspace)
    assert user.sidebar["Max HP"] == "6"  # Might 10, and −4 at level 1
    user.have({"game": "demons-of-light"})
    assert tabs is not user.window.character_view.tabs and user.page.spec.title == "Character"


def test_a_re_roll_by_keyboard_uses_the_level_being_typed(user):
    user.click("Generate Demons of Light NPCs")
    user.front.fields.least.selectAll()
    QTest.keyClicks(user.front.fields.least, "6")
    user.front.again.click()
    assert {one.sheet.character.level for one in user.front.drafts} == {6}
