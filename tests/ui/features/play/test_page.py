import re
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFrame

from grimsheet.files.characters import examples
from grimsheet.games import GAMES
from grimsheet_ui.features.play.roll_list import RollList
from grimsheet_ui.theme.colors import palette
from support.games.demons_of_light import YSOLDE
from support.pdf import pdf_text
from support.play import click_line, play_tab, read_tab, roll_log, type_in_cell
from support.window import LEFT, settle

HOUND = {
    "game": "daemonia",
    "corruptions": ["Hemomancy"],
    "skills": [{"name": "Crimson Cleaver", "ranks": 2}, "Crimson Juggernaut"],
}


def play(user, record):
    user.have(record)
    user.turn_to("Play")


def health(user):
    gauge = user.window.character_view.sidebar.stats.rows[0].gauge
    return f"{gauge.text} {gauge.state}".strip()


def test_a_track_previews_then_is_saved_and_undone(user):
    play(user, YSOLDE)
    user.type("Change HP", "-14")
    assert "HP 13 → −1 Unconscious" in user.words and health(user) == "13 / 13"
    user.press(Qt.Key.Key_Return)
    assert (health(user), user.editor.steps.stack.undoText()) == ("−1 / 13 Unconscious", "HP: 14 damage")
    user.type("Change HP", "+3", enter=True)
    user.type("Change HP", "1")
    user.click("Damage")
    user.type("Change HP", "lots", enter=True)
    assert health(user) == "1 / 13" and "choose Damage or Heal" in user.words
    user.editor.steps.undo()
    user.restart()
    assert health(user) == "2 / 13"
    user.turn_to("Play")
    user.click("Sleep")
    assert health(user) == "13 / 13"


def test_a_condition_changes_the_numbers_explains_itself_and_runs_out(user):
    play(user, YSOLDE)
    user.click("Condition…")
    user.type("Search", "slowed")
    assert user.would == {"Movement": "−7"}
    user.press(Qt.Key.Key_Return)
    user.click_cell("Key numbers", list(user.sidebar).index("Movement"))
    assert "Slowed" in user.cells("Steps")
    user.press(Qt.Key.Key_Escape)
    play_tab(user, "Tracks")
    type_in_cell(user, "Conditions", 0, 2, "2")
    user.click("End turn")
    assert (user.sidebar["Movement"], read_tab(user, "Tracks", "Conditions", 2)) == ("7", ["1 turn"])
    user.point("End turn")
    assert "Slowed ends" in user.words
    user.click("End turn")
    assert (user.sidebar["Movement"], user.character.play.conditions) == ("14", ())


def test_a_condition_of_ones_own_is_made_and_ended(user):
    play(user, YSOLDE)
    user.click("Condition…")
    user.click("Make my own…")
    user.type("Name", "<b>Acid</b>")
    user.type("Damage each turn", "2")
    user.click("Add")
    user.click("End turn")
    assert (health(user), read_tab(user, "Tracks", "Conditions")) == ("11 / 13", ["<b>Acid</b>"])
    play_tab(user, "Tracks")
    user.click_cell("Conditions", 0, 3)
    assert user.character.play.conditions == ()


def test_the_chart_follows_each_key(user):
    play(user, YSOLDE)
    click_line(user, "Might")
    user.click("Chances")
    assert "Succeeds 72%" in user.words  # 2d10 at most 13
    user.type("Modifier", "-3")
    assert "Succeeds 45%" in user.words and "Might 13 45%" in user.cells("What to roll")
    assert user.cells("Chances")[-2:] == ["Impediment 5%", "Fumble 1%"]


def test_real_dice_a_push_spin_and_the_log(user):
    play(user, YSOLDE)
    click_line(user, "Might")
    user.type("Your own dice", "7 11", enter=True)
    assert "A d10 cannot show" in user.words and roll_log(user) == []
    user.type("Your own dice", "7 8", enter=True)
    user.click("Push your Luck")  # asks for real dice again
    assert len(roll_log(user)) == 1
    user.editor.apply("Meanwhile", lambda character: character.but(notes="The push still waits"))
    user.type("Your own dice", "1 2", enter=True)
    click_line(user, "Agility")
    user.click("End turn")
    assert not user.find("Use Spin: 2 Favor").isChecked()
    user.restart()
    user.turn_to("Play")
    assert roll_log(user)[0].startswith("Might check, pushed: Perfect Success. 1 + 2 = 3 against TN 13")
    assert roll_log(user)[1].startswith("Might check: Failure") and roll_log(user)[1].endswith("Real dice.")
    play_tab(user, "Log")
    user.click("Copy the log")
    assert ["pushed" in line for line in QGuiApplication.clipboard().text().splitlines()] == [False, True]
    play(user, YSOLDE)
    assert roll_log(user) == []


def test_a_line_is_rolled_by_its_die_or_by_keyboard(user):
    play(user, YSOLDE)
    viewport, box = user.cell("What to roll", 2)
    QTest.mouseClick(viewport, LEFT, pos=QPoint(box.right() - 12, box.center().y()))
    user.find("What to roll").setFocus()
    for _ in range(2):  # past Might, and the heading before it
        user.press(Qt.Key.Key_Down)
    user.press(Qt.Key.Key_Return)
    user.type("Modifier", "2", enter=True)
    assert [line.split(":")[0] for line in roll_log(user)] == ["Agility check", "Agility check", "Ranged attack"]


def test_an_explanation_leads_to_the_stats_roll(user):
    user.have(YSOLDE)
    user.click_cell("Key numbers", list(user.sidebar).index("Save"))
    user.click("Save…")
    user.click("Roll")
    outcome, *figures = re.match(r"Save: (\w+)\. (\d+) \+ (\d+) = (\d+) against TN (\d+)\.", roll_log(user)[0]).groups()
    first, second, total, target = map(int, figures)
    assert (total, target, outcome) == (first + second, 9, "Success" if total <= 9 else "Failure")


def test_any_dice(user):
    play(user, YSOLDE)
    click_line(user, "Any dice")
    user.type("Dice", "1000d6")
    assert "At most 100 dice" in user.words and not user.find("Roll").isEnabled()
    user.type("Dice", "2d4+1")
    user.type("Your own dice", "4 3", enter=True)
    assert "4 + 3 + 1 = 8" in roll_log(user)[0]


def test_a_roll_that_a_locked_library_refuses_is_saved_later(user, library_path):
    play(user, YSOLDE)
    with user.library.database.reading() as reader:
        reader.execute("PRAGMA busy_timeout = 1")
    with closing(sqlite3.connect(library_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        user.type("Your own dice", "5 5", enter=True)
        assert len(roll_log(user)) == 1
    user.restart()
    user.turn_to("Play")
    assert len(roll_log(user)) == 1


def test_undo_gives_a_casting_back_but_unrolls_nothing(user):
    play(user, {"game": "demon-lord", "level": 1, "novice_path": "Magician", "spells": ["Door-Slam Gust"]})
    click_line(user, "Door-Slam Gust")
    user.type("Your own dice", "15", enter=True)
    user.type("Your own dice", "4")
    user.click("Damage 1d6+2")
    assert user.find("What to roll").current.uses == "0 / 1" and user.find("Cast anyway")
    user.editor.steps.undo()
    assert user.find("What to roll").current.uses == "1 / 1"
    assert [line.split(".")[0] for line in roll_log(user)] == ["Door-Slam Gust damage: 6 damage", "Door-Slam Gust: Hit"]


def test_the_result_of_an_incantation_outlasts_it(user):
    play(user, {"game": "demon-lord", "spells": [{"name": "Unspeakable Choice", "incantation": True}]})
    click_line(user, "Unspeakable Choice")
    user.click("Cast")
    assert user.character.spells == () and "used up" in user.words
    assert re.match(r"Unspeakable Choice: [0-9]+ damage", roll_log(user)[0])


def test_a_queue_from_declaring_to_damage(user):
    play(user, HOUND)
    for name in ("Crimson Juggernaut", "Crimson Cleaver", "Bloodshot", "Crimson Cleaver"):
        click_line(user, name)
    user.click_cell("Queue", 2, 7)
    user.choose("Add a movement or extra action", "Move (movement)")
    user.type("Stamina for dice", "3")
    type_in_cell(user, "Queue", 1, 5, "12")
    assert user.cells("Queue", 1) == ["0", "0", "−2", "move"]  # what does not roll takes no step
    assert "It costs 11 stamina and 10 health." in user.words
    user.type("Your own dice", "3 10", enter=True)
    assert (user.cells("Dice of the queue", 3), user.cells("Dice of the queue", 6)) == (["0", "2"], ["Miss", "Hit"])
    assert (health(user), user.sidebar["DR"]) == ("65 / 75", "7")
    type_in_cell(user, "Dice of the queue", 0, 3, "3")
    assert [line[:24] for line in roll_log(user)] == ["Action queue: 0 of 2 hit"]
    user.click("Place for most hits")
    user.type("Your own dice", "3", enter=True)
    assert "TD 15 to resist" in user.words and len(roll_log(user)) == 2  # 10, and 3 + 2 damage
    assert user.page.horizontalScrollBar().maximum() == 0
    user.click("Repeat")
    assert len(user.cells("Queue")) == 3
    user.type("Change Health", "-10", enter=True)
    assert health(user) == "60 / 75"  # DR stops at most half
    user.click_cell("Switches", 0)
    assert (user.sidebar["DR"], user.character.play.conditions) == ("2", ())


def test_a_lasting_skill_says_what_it_moves_and_the_turns_end_clears_the_dice(user):
    play(user, HOUND)
    for name in ("Crimson Juggernaut", "Crimson Cleaver"):
        click_line(user, name)
    user.type("Your own dice", "15", enter=True)
    assert read_tab(user, "Tracks", "Conditions", 1)[0].startswith("Wrath +2, DR +5.") and "1 of 1 hit" in user.words
    user.click("End turn")
    assert "1 of 1 hit" not in user.words and user.cells("Queue") == []


def test_a_result_has_its_tone_until_a_rest(user):
    play(user, {"game": "demon-lord"})
    colors = palette(dark=False)
    for die, ground in (("18", colors.good_soft), ("2", colors.bad_soft)):
        user.type("Your own dice", die, enter=True)
        result = user.find("Result")
        assert result.grab().toImage().pixelColor(5, result.height() // 2).name() == ground
    user.click("Rest")
    assert not result.isVisible() and len(roll_log(user)) == 2


def test_a_creature_plays_like_any_other(user):
    quick = {"stats": {"health": 20}, "attacks": [{"name": "Claws", "to_hit": 3, "damage": "2d6"}]}
    play(user, {"game": "demon-lord", "quick": quick})
    user.type("Change Health", "-10", enter=True)
    click_line(user, "Claws")
    user.type("Your own dice", "7", enter=True)
    assert health(user) == "10 / 20 Injured" and roll_log(user)[0].startswith("Claws attack: Hit")


def test_the_print_dialog_can_show_current_values(user, tmp_path, monkeypatch):
    user.have(YSOLDE | {"play": {"conditions": ["Prone"]}})
    click = user.click

    def ticking_first(name):
        if name == "Export PDF…":
            user.find("Current values").setChecked(True)
        click(name)

    monkeypatch.setattr(user, "click", ticking_first)
    assert "Prone" in pdf_text(user.export_pdf(tmp_path / "now.pdf"))


@pytest.mark.parametrize("game", GAMES)
def test_every_roll_of_the_examples_fits_a_small_screen_and_is_logged(user, game):
    for example in examples(GAMES[game])[:2]:
        user.editor.add("Add", [example])
        user.turn_to("Play")
        menu, page = user.find("What to roll"), user.page
        lines = [line for line in menu.rows if line.icon == "dice" and line.key]
        for line in lines:
            menu.turned.emit(line)
            user.find("Roll", QFrame).dice_input.button.click()
            settle()
            assert page.horizontalScrollBar().maximum() == page.verticalScrollBar().maximum() == 0, line.name
        assert len(roll_log(user)) == len(lines)


def test_the_rail_fits_with_many_switches_conditions_and_a_long_preview(user):
    effects = [{"stat": "save", "switch": f"Stance {number}"} for number in range(12)]
    conditions = ["Blessed", "Blinded", "Burning", "Frightened", "Hasted", "Poisoned", "Slowed", "Stunned"]
    play(user, YSOLDE | {"skills": [{"name": "Stances", "effects": effects}], "play": {"conditions": conditions}})
    user.point("End turn")
    assert "HP 13 → 10" in user.words and user.frame.size().toTuple() == (1366, 728)
    assert user.window.character_view.sidebar.minimumSizeHint().height() <= user.window.character_view.sidebar.height()


def test_damage_stays_under_the_pointer_while_the_amount_is_typed(user):
    def place():
        return user.find("Damage").mapTo(user.frame, QPoint())

    play(user, YSOLDE)
    before = place()
    user.type("Change HP", "7")
    assert "choose Damage or Heal" in user.words and place() == before


def test_a_rest_says_what_came_back(user):
    play(user, YSOLDE | {"play": {"damage": 7, "used": [{"name": "Blood Price"}]}})
    user.click("Sleep")
    assert user.frame.statusBar().currentMessage() == "Sleep: HP 6 → 13 · Uses back: Blood Price."


def test_a_queue_action_without_damage_names_what_it_inflicts(user):
    hiss = {"name": "Hiss", "tree": "Hemomancy", "branch": "malice", "inflicts": "Slowed", "stamina": 2}
    play(user, HOUND | {"skills": [hiss]})
    assert (
        next(line for line in user.frame.findChild(RollList).rows if line.name == "Hiss").amount == "Slowed · 2 stamina"
    )


@pytest.mark.parametrize(("edition", "is_borrowed"), [("preview", True), ("released", False)])
def test_only_the_preview_explains_a_figure_as_the_parent_games(user, edition, is_borrowed):
    user.have({"game": "demon-lord", "ancestry": "Human", "options": {"edition": edition}})
    user.click_cell("Key numbers", list(user.sidebar).index("Health"))
    assert "Health explained" in [widget.accessibleName() for widget in QApplication.topLevelWidgets()]
    assert ("Parent game" in user.words) == is_borrowed


@pytest.mark.parametrize(
    ("game", "heals", "burns"),
    [
        ("demons-of-light", {"heals": "1d6"}, {"damage": "1d6"}),
        ("demon-lord", {"tradition": "Life", "heals": "1d6"}, {"tradition": "Fire", "damage": "1d6"}),
        ("daemonia", {"parts": [{"use": "heal"}]}, {"parts": [{"use": "burn"}]}),
    ],
)
def test_attack_spells_are_listed_once_and_before_the_others(user, game, heals, burns):
    play(user, {"game": game, "spells": [{"name": "Balm"} | heals, {"name": "Scorch"} | burns]})
    listed = [(row.group, row.name) for row in user.find("What to roll").rows if row.name in ("Balm", "Scorch")]
    assert listed == [("Attack spells", "Scorch"), ("Spells", "Balm")]
