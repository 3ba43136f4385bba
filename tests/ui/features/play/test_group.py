import pytest
from PySide6.QtCore import Qt

from grimsheet_ui.features.play.group import GroupScreen
from support.games.demons_of_light import YSOLDE
from support.play import type_in_cell
from support.window import settle

ORDER, NAME, HEALTH, CHANGE, CONDITIONS = range(1, 6)


@pytest.fixture
def gm(user):
    user.have(YSOLDE)
    user.have({"game": "demon-lord", "name": "Grub", "ancestry": "Orc"})
    user.have({"game": "daemonia", "name": "Hound", "corruptions": ["Hemomancy"]})
    GroupScreen(user.editor, list(user.editor.listings), user.window).show()
    settle()
    return user


def test_a_blast_hurts_everyone_in_one_step_each_by_its_own_game(gm):
    gm.find("Group").selectAll()
    gm.type("Change health", "-7", enter=True)
    assert gm.cells("Group", HEALTH) == ["HP 6 / 13", "Health 4 / 11 Injured", "Health 70 / 75"]
    assert "Hound 75 → 70, after DR 2" in gm.words
    gm.click("Undo")
    assert gm.cells("Group", HEALTH) == ["HP 13 / 13", "Health 11 / 11", "Health 75 / 75"]


def test_turns_go_in_order_skip_the_fallen_and_count_conditions_down(gm):
    gm.find("Group").selectAll()
    gm.choose("Condition", "Prone")
    gm.type("Turns", "1")
    gm.click("Add condition")
    type_in_cell(gm, "Group", 0, ORDER, "3")
    type_in_cell(gm, "Group", 2, ORDER, "12")
    assert gm.cells("Group", NAME) == ["Hound", "Ysolde", "Grub"]
    type_in_cell(gm, "Group", 2, CHANGE, "-11")
    assert "Round 1 · Hound" in gm.words
    gm.click("Next turn")
    assert "Round 1 · Ysolde" in gm.words
    assert gm.cells("Group", CONDITIONS) == ["", "Prone (1 turn)", "Prone (1 turn)"]
    gm.click("Next turn")
    assert "Round 2 · Hound" in gm.words and gm.cells("Group", CONDITIONS) == ["", "", ""]


def test_a_condition_is_each_games_own_or_else_a_mark(gm):
    gm.find("Group").selectAll()
    gm.choose("Condition", "Blinded")
    gm.click("Add condition")
    ysolde, grub, hound = gm.editor.sheets(gm.editor.listings)
    assert (ysolde["movement"], grub["speed"], hound.character.play.conditions[0].effects) == (7, 2, ())
    gm.click("End condition")
    assert gm.cells("Group", CONDITIONS) == ["", "", ""]


def test_a_rolled_order_is_sorted_and_a_reset_leaves_no_trace(gm):
    before = [sheet.character for sheet in gm.editor.sheets(gm.editor.listings)]
    gm.click("Roll turn order")
    order = [int(cell) for cell in gm.cells("Group", ORDER)]
    assert order == sorted(order, reverse=True)
    gm.find("Group").selectAll()
    gm.type("Change health", "-9", enter=True)
    gm.click("Next turn")
    gm.click("Everyone rests")
    assert gm.cells("Group", HEALTH) == ["HP 13 / 13", "Health 4 / 11 Injured", "Health 75 / 75"]
    gm.click("Reset everyone")
    assert [gm.library.load(one.id) for one in before] == before


def test_it_follows_the_window_and_refuses_nonsense(gm):
    type_in_cell(gm, "Group", 0, ORDER, "first")
    assert "whole number" in gm.words
    gm.editor.apply_all("Delete", {gm.editor.current: None})
    assert gm.cells("Group", NAME) == ["Ysolde", "Grub"]
    gm.press(Qt.Key.Key_Escape)
    gm.editor.undo()
    assert gm.front is gm.frame
