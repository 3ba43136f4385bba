"""All that is used on the Play page is paid for and logged, however few dice it takes."""

import pytest
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from grimsheet.files.characters import examples
from grimsheet.games import GAMES
from support.play import click_line, roll_log, tracks
from support.window import settle

HOUND = {"game": "daemonia", "corruptions": ["Hemomancy"], "skills": ["Crimson Juggernaut", "Crimson Cleaver"]}


def play(user, record):
    user.have(record)
    user.turn_to("Play")


def test_flat_damage_is_logged_with_its_hit_and_damage_taken_after_dr(user):
    play(user, {"game": "demon-lord", "options": {"edition": "released"}})
    click_line(user, "Unarmed")
    user.type("Your own dice", "15", enter=True)
    assert roll_log(user)[0].startswith("Unarmed attack: Hit, 1 damage")
    play(user, HOUND)  # DR 2
    user.type("Change Health", "-7", enter=True)
    assert roll_log(user)[0].startswith("Damage taken: 5 damage")


def test_damage_takes_a_typed_total(user):
    play(user, {"game": "demon-lord", "inventory": ["Dagger"]})
    click_line(user, "Dagger")
    user.type("Your own dice", "15", enter=True)
    user.find("Roll", QFrame).then[0].click()
    user.type("Your own dice", "=23", enter=True)
    assert roll_log(user)[0].startswith("Dagger damage: 23 damage") and roll_log(user)[0].endswith("Typed total.")


def test_a_queue_takes_typed_totals_and_none_is_a_critical(user):
    play(user, HOUND)
    for _ in range(3):
        click_line(user, "Crimson Cleaver")
    user.type("Target’s AC", "12")
    user.type("Stamina for dice", "2")
    user.type("Your own dice", "=20 10 9", enter=True)
    (line,) = roll_log(user)
    assert line.startswith("Action queue: 2 of 3 hit") and line.endswith("Typed total.")
    assert "20 against 12, hit" in line and "10, +2 stamina = 12 against 12, hit" in line
    user.type("Your own dice", "=7 5", enter=True)
    assert roll_log(user)[0].startswith("Queue’s damage: 12 damage")


def test_repeat_keeps_the_damage_that_is_owed(user):
    play(user, HOUND)
    click_line(user, "Crimson Cleaver")
    user.type("Modifier", "30")
    user.type("Your own dice", "10", enter=True)
    user.click("Repeat")
    assert "First type or roll the damage" in user.words and len(roll_log(user)) == 1
    user.type("Your own dice", "3")
    user.click("Repeat")
    assert roll_log(user)[0].startswith("Queue’s damage") and user.cells("Queue") == ["Crimson Cleaver"]
    user.click("End turn")
    user.click("Roll")
    user.click("Repeat")
    assert [line.split(":")[0] for line in roll_log(user)[:2]] == ["Queue’s damage", "Action queue"]


def test_a_switch_uses_its_action_and_an_override_is_marked(user):
    play(user, HOUND)
    user.click_cell("Switches", 0)
    assert [gauge.value for gauge in tracks(user.character).values()] == [75 - 6, 30 - 4]
    (condition,) = user.character.play.conditions
    assert user.character.switches == () and user.cells("Switches", 2) == [f"{condition.turns} turns"]
    for _ in range(condition.turns):
        user.click("End turn")
    assert (user.sidebar["DR"], user.cells("Switches", 2)) == ("2", ["waive"])
    paid = user.character.play
    user.click_cell("Switches", 0, 2)
    assert (user.sidebar["DR"], user.cells("Switches", 2), user.character.play) == ("7", ["unpaid"], paid)
    free, used = roll_log(user)
    assert free.startswith("Crimson Juggernaut: Free override") and used.startswith("Crimson Juggernaut: Used. Costs")


def test_a_switch_is_logged_before_the_play_page_was_ever_opened(user):
    user.have(HOUND)
    user.click_cell("Switches", 0)
    user.restart()
    user.turn_to("Play")
    assert [line.split(".")[0] for line in roll_log(user)] == ["Crimson Juggernaut: Used"]


def test_a_roll_to_hit_takes_a_typed_total(user):
    play(user, {"game": "demon-lord", "options": {"edition": "released"}, "inventory": ["Dagger"]})
    click_line(user, "Dagger")
    user.type("Target", "14")
    for total, outcome in ((13, "Miss"), (14, "Hit")):
        user.type("Your own dice", f"={total}", enter=True)
        assert roll_log(user)[0] == f"Dagger attack: {outcome}. {total} against 14. Typed total."


def test_a_push_takes_a_typed_total_too(user):
    play(user, {"game": "demons-of-light", "attributes": {"might": 10}})
    click_line(user, "Might")
    user.type("Your own dice", "=11", enter=True)
    user.click("Push your Luck")
    user.type("Your own dice", "=10", enter=True)
    assert [line.split(".")[0] for line in roll_log(user)] == ["Might check, pushed: Success", "Might check: Failure"]


def test_an_unread_figure_is_asked_for_used_once_or_remembered(user):
    phrase = "1d6 for each point of Corruption"
    hex = {"name": "Hex", "tradition": "Curse", "text": f"It takes {phrase}.", "unread": [phrase], "uses": 9}
    play(user, {"game": "demon-lord", "spells": [hex, hex | {"name": "Scroll", "incantation": True}]})
    click_line(user, "Hex")
    assert phrase in user.words and user.find("Cast anyway")
    user.type("Its number", "lots")
    assert "is not dice" in user.words
    user.type("Its number", "2d6")
    user.type("Your own dice", "3 4", enter=True)
    assert roll_log(user)[0].startswith("Hex: 7 damage") and not user.character.spells[0].damage
    user.click("Remember")
    assert (user.character.spells[0].damage, user.character.spells[0].unread) == ("2d6", ())
    click_line(user, "Scroll")
    user.type("Its number", "5", enter=True)
    assert roll_log(user)[0].startswith("Scroll: 5 damage") and len(user.character.spells) == 1


def test_a_queue_asks_for_an_unread_figure(user):
    skill = {"name": "Gnaw", "to_hit": 30, "unread": ["1d6 a head"], "text": "It deals 1d6 a head."}
    play(user, {"game": "daemonia", "skills": [skill]})
    click_line(user, "Gnaw")
    assert user.find("Roll anyway")
    user.type("Its number", "2d6")
    user.type("Your own dice", "10", enter=True)
    user.type("Your own dice", "3 4", enter=True)
    assert "Gnaw 2d6+1: 3 + 4 + 1 = 8" in roll_log(user)[0]  # damage adds the attribute modifier


@pytest.mark.parametrize("game", GAMES)
def test_only_the_actions_scroll_and_a_result_leaves_roll_in_place(user, game):
    caster = max(examples(GAMES[game]), key=lambda example: len(getattr(example, "spells", ())))
    user.editor.add("Add", [caster.but(level=8)])
    user.turn_to("Play")
    page, menu = user.page, user.find("What to roll")
    for line in [line for line in menu.rows if line.is_action and line.icon == "dice"] or menu.rows[-1:]:
        menu.turned.emit(line)
        settle()
        roll = user.find("Your own dice")
        place = roll.mapTo(user.frame, roll.rect().center())
        roll.parent().throw()
        settle()
        areas = [page, *page.findChildren(QAbstractScrollArea)]
        assert [area for area in areas if area.verticalScrollBar().isVisible()] == [menu], line.name
        assert roll.mapTo(user.frame, roll.rect().center()) == place, line.name


def test_a_familiar_pays_for_its_own_switch(user):
    user.editor.add("Add", [example for example in examples(GAMES["daemonia"]) if example.bonded][:1])
    user.click_cell("Switches", user.cells("Switches", 1).index("Calcify (familiar)"))
    play = user.character.play
    assert [(condition.name, condition.turns > 0) for condition in play.conditions] == [("Calcify (familiar)", True)]
    assert (play.stamina_spent, play.familiar_stamina_spent > 0, user.character.switches) == (0, True, ())


def test_a_switch_that_cannot_be_afforded_leads_to_its_action(user):
    user.have(HOUND | {"play": {"stamina_spent": 30}})
    user.click_cell("Switches", 0)
    assert user.find("What to roll").current.name == "Crimson Juggernaut"
    assert (user.character.play.conditions, user.character.switches) == ((), ())
