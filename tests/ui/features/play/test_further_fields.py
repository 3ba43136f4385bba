"""Expending a casting, killing and their kin in the window: on the Play page, in an encounter and in the form."""

import pytest
from PySide6.QtWidgets import QFrame

from grimsheet.core.model import edits
from grimsheet.games import evaluate
from grimsheet.games.demon_lord.spells import Spell
from grimsheet_ui.fields.forms.action_parts import parts_for
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.state.binding import CharacterBinding
from support.encounter_screen import health, prepare, select, use
from support.fights import DAEMONIA, LIGHT, built
from support.further import MEND, SMITE, priest, talent
from support.play import click_line, roll_log
from support.situations import troll
from support.window import settle

SMITE_TICK = "Smite: 1 boon, +1d6 + 1d6 × rank, Expends a casting"


def play(user, character):
    user.have(character.model_dump(mode="json"))
    user.turn_to("Play")


def test_expending_and_healing_are_one_step(user):
    play(user, priest(MEND, play={"damage": 9}))
    click_line(user, "Mend")
    assert user.find("Roll", QFrame).roll is None
    user.choose("Spell to expend", "Raise, rank 3 (1 left)")
    user.type("Your own dice", "1 2 3", enter=True)
    assert (user.character.play.damage, user.character.play.times_used("Raise")) == (3, 1)
    assert roll_log(user)[0].count("Expends a casting of Raise") == 1
    assert "Raise, rank 3 (1 left)" not in user.find("Spell to expend").choices.values()
    user.undo()
    assert (user.character.play.damage, user.character.play.used) == (9, ())


def test_a_picked_tick_counts_for_one_roll(user):
    play(user, priest(SMITE))
    click_line(user, "Dagger")
    user.choose(SMITE_TICK, "Knit, rank 1 (2 left)")
    user.type("Your own dice", "9 2", enter=True)
    user.find("Roll", QFrame).then[0].click()
    user.type("Your own dice", "1 2 3", enter=True)
    assert roll_log(user)[0].startswith("Dagger damage: 6 damage")
    assert user.character.play.times_used("Knit") == 1 and user.find("Roll", QFrame).roll.sides == (20,)


def test_an_encounter_expends_and_kills(user):
    doom = talent("Doom", damage="1", situations=[{"words": "If it has Health 20 or less", "kills": True}])
    prepare(user, [priest(SMITE, doom).but(id=None)], (3, troll().but(id=None)))
    user.click("Start the fight")
    user.click_cell("Actions", 0)
    select(user, "Troll 3")
    user.choose(SMITE_TICK, "Flare, rank 2 (1 left)")
    user.type("Your own dice", "15 1 1 2 3 4", enter=True)
    use(user, "Doom: If it has Health 20 or less", ["Troll 1", "Troll 2"], "")
    assert [health(user)[f"Troll {at}"] for at in (1, 2, 3)] == [0, 0, 40]


def test_the_form_sets_each_field(user):
    play(user, priest())

    def add(spell):
        return "Add", lambda character: edits.append(character, "spells", spell)

    binding, start = CharacterBinding(user.editor, user.editor.sheet), user.character.spells[0].but(name="Knell")
    EntryDialog(binding, "Knell", Spell, ["name", "text", "action"], start, add, user.window).open()
    settle()
    user.front.resize(900, 1300)
    titles = ["A save", "A second stat for the roll", "A second stat for the save", "Boons by dice or a stat", "Kills"]
    for title in (*titles, "Expends a casting", "A least rank", "Insanity without fright"):
        user.choose("Add to the action", title)
    user.choose("Or rolls with", "Intellect")
    user.choose("Or saves with", "Agility")
    user.type("Expends a casting of", "Life, Fire")
    user.click("Apply")
    made = user.character.spells[-1]
    assert (made.or_roll, made.or_save, made.boons_times) == ("intellect", "agility", "1d3")
    assert (made.expends, made.least_rank, made.without_fright, made.kills) == (("Life", "Fire"), 1, True, True)


def test_the_form_shows_and_changes_what_a_situation_follows(user):
    play(user, priest())
    situation = {"words": "If it is already slowed", "follows": "On a failure, it becomes slowed.", "damage": "1d6"}
    start = user.character.spells[0].but(name="Tar", situations=[situation])

    def add(spell):
        return "Add", lambda character: edits.append(character, "spells", spell)

    binding = CharacterBinding(user.editor, user.editor.sheet)
    EntryDialog(binding, "Tar", Spell, ["name", "text", "action"], start, add, user.window).open()
    settle()
    assert user.find("Only after").text() == "On a failure, it becomes slowed."
    user.type("Only after", "It is stuck.")
    user.click("Apply")
    assert user.character.spells[-1].situations[0].follows == "It is stuck."


@pytest.mark.parametrize(("game", "offered"), [(LIGHT, {"or_roll", "or_save", "kills"}), (DAEMONIA, set())])
def test_other_games_offer_only_what_they_play(game, offered):
    keys = {part.keys[0] for part in parts_for(evaluate(built(game, "Bo")), is_item=False)}
    assert keys & {"or_roll", "or_save", "kills", "expends", "least_rank", "boons_times", "without_fright"} == offered


def wordy():
    earlier = "Whenever you cast a spell, you can choose to gain 1 Insanity and to let the voices guide your hand."
    words = [f"While the {at} voices whisper to you of the weak spots of your foes" for at in "234"]
    voices = talent(
        "Voices", situations=[{"words": own, "follows": earlier, "adds_to": "attack", "boons": 1} for own in words]
    )
    return priest(SMITE, voices)


def test_a_pick_and_long_ticks_leave_roll_in_view(user):
    play(user, wordy())
    click_line(user, "Dagger")
    assert user.find("More situations").count() == 2 and not user.page.verticalScrollBar().isVisible()


def test_an_encounters_row_stays_in_view_when_its_ticks_take_room(user):
    last = talent("Last", roll="will", against="will", damage="1")
    hero = wordy()
    prepare(user, [hero.but(id=None, talents=[*hero.talents, talent("Rest", heals="1"), last])], (1, troll()))
    user.click("Start the fight")
    actions = user.find("Actions")
    for name in ("Rest", "Last"):
        actions.setCurrentIndex(actions.source.index([row.name for row in actions.rows].index(name), 0))
        settle()
        assert actions.viewport().rect().contains(actions.visualRect(actions.currentIndex()).center())


def test_a_phrase_that_the_form_makes_a_situation_is_no_longer_asked_for(user):
    phrases = ["If it is wet, it takes 1d6 damage per knot", "Its Size doubles"]
    play(user, priest(talent("Knot", text=". ".join(phrases), damage="1", unread=phrases)))

    def put(knot):
        return "Change", lambda character: character.but(talents=[knot])

    binding, start = CharacterBinding(user.editor, user.editor.sheet), user.character.talents[0]
    EntryDialog(binding, "Knot", type(start), ["name", "text", "action"], start, put, user.window).open()
    settle()
    user.choose("Add to the action", "A situation: if, when, or an option")
    user.type("When the situation applies", f"{phrases[0]}.")
    user.choose("Add to the situation", "Kills")
    user.click("Apply")
    assert user.character.talents[0].unread == ("Its Size doubles",)
