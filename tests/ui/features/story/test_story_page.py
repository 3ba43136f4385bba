import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from grimsheet.content.story_tables import play_tables
from grimsheet.files.characters import examples
from grimsheet.games import GAMES

CONTROL = Qt.KeyboardModifier.ControlModifier


def story(user):
    return {one.name: one.text for one in user.character.story}


@pytest.mark.parametrize("game", ["demons-of-light", "demon-lord", "daemonia"])
def test_the_empty_fields_are_offers_and_roll_as_one_step(user, game):
    rolled = {"attributes": {"might": 12}, "fate_dice": 3} if game == "demons-of-light" else {}
    user.have({"game": game, "story": {"looks": "Tall"}, "inventory": ["Rope"]} | rolled)
    assert any(offer.startswith("Write or roll your background") for offer in user.offers)
    before = user.character
    user.turn_to("Story")
    user.click("Roll the empty ones")
    assert story(user)["Looks"] == "Tall"
    assert all(story(user)[name] for name in ("Background", "Personality", "Age"))
    assert user.find("Religion").text() == user.character.religion != ""
    assert user.offers == ["Add a language."]
    assert "Background" not in [table.name for table in play_tables(GAMES[game])]
    user.undo()
    assert user.character == before
    assert user.find("Background").toPlainText() == ""


def test_a_field_of_ones_own_is_typed_kept_and_removed(user):
    user.have({"game": "daemonia"})
    user.turn_to("Story")
    user.type("Name of a new field", "debts", enter=True)
    assert user.frame.focusWidget() is user.find("Debts")
    user.type("Debts", "Nine teeth")
    user.restart()
    user.turn_to("Story")
    assert user.find("Debts").toPlainText() == "Nine teeth"
    user.click("Remove Debts")
    assert story(user) == {}
    user.undo()
    assert user.find("Debts").toPlainText() == "Nine teeth"


def test_a_pasted_table_replaces_the_starter_and_takes_real_dice(user):
    user.have({"game": "demons-of-light"})
    user.turn_to("Story")
    user.click("Roll Background")
    user.click("Paste my own table…")
    user.find("Rows", QPlainTextEdit).setPlainText("1–4\tBaker\n5-6. Thief")
    user.click("Save")
    assert user.cells("Results", 1) == ["Baker", "Thief"]
    user.type("Your own dice", "7", enter=True)
    assert 'A d6 cannot show "7".' in user.words
    user.type("Your own dice", "5", enter=True)
    assert story(user) == {"Background": "Thief"}
    user.click_cell("Results", 0)
    user.click("Choose this row")
    assert story(user) == {"Background": "Baker"}


def test_languages_are_spoken_or_written(user):
    user.have({"game": "daemonia"})
    user.turn_to("Story")
    user.type("A new language", "Cant, Liturgy (written), cant", enter=True)
    assert [one.label for one in user.character.languages] == ["Cant", "Liturgy (written)"]
    user.click_cell("Languages", 0, 1)
    user.click_cell("Languages", 1)
    user.click("Remove the language")
    assert [one.label for one in user.character.languages] == ["Cant (written)"]


def test_the_journal_is_written_searched_and_undone(user):
    user.have({"game": "daemonia", "journal": [{"date": "Thaw", "text": "Met Zoë at the ford."}]})
    user.turn_to("Journal")
    user.click("New entry")
    user.type("The entry", "Lost the mule.")
    user.type("The entry’s date", "Harvest")
    assert user.cells("Entries") == ["Harvest: Lost the mule.", "Thaw: Met Zoë at the ford."]
    user.type("Search the journal", "ford zoe")
    assert user.cells("Entries") == ["Thaw: Met Zoë at the ford."]
    user.click("Remove the entry")
    assert [one.date for one in user.character.journal] == ["Harvest"]
    user.undo()
    assert user.find("The entry").toPlainText() == "Met Zoë at the ford."
    assert user.character.notes == ""


def test_a_level_gained_is_noted_once(user):
    def notes(*steps):
        for step in steps:
            user.click(f"Level {step}")
        return [one.text for one in user.character.journal]

    user.have({"game": "daemonia", "level": 3})
    before = user.character
    assert notes("up") == ["Reached level 4."]
    user.undo()
    assert user.character == before
    assert notes("down", "up") == []
    assert notes("up", "up", "up", "down") == ["Rose from level 3 to level 5."]
    assert notes("down", "down") == []
    assert user.character == before


def test_look_it_up_shows_an_entry_and_takes_nothing(user):
    user.have({"game": "demon-lord", "options": {"edition": "released"}})
    before = user.character
    user.find("Name").setFocus()
    user.press(Qt.Key.Key_J, CONTROL)
    for name, kind in (
        ("Mail", "Item"),
        ("Prone", "Condition"),
        ("Spit Cinders", "Spell · starter content"),
        ("Trickery", "From the path Rogue"),
    ):
        user.type("Search", name, enter=True)
        assert user.cells("Found")[0] == f"{name}, {kind}"
    assert "boon" in user.words
    assert user.character == before


def test_look_it_up_opens_over_a_dialog_and_without_a_character(user):
    user.menu("Trash…")
    user.front.activateWindow()
    user.press(Qt.Key.Key_J, CONTROL, on=user.find("Trash", type(user.front.list)))
    user.type("Search", "crimson cleaver")
    assert user.cells("Found")[0] == "Crimson Cleaver, Skill · Daemonia"


def test_a_new_character_opens_at_the_top(user):
    user.frame.resize(1366, 500)
    user.have({"game": "demon-lord"})
    bar = user.window.character_view.pages[1].verticalScrollBar()
    bar.setValue(bar.maximum())
    assert bar.value() > 0
    user.have({"game": "demon-lord"})
    assert bar.value() == 0


def test_the_print_dialog_adds_the_journal_when_ticked(user):
    user.have({"game": "daemonia", "journal": ["Crossed the ford."]})
    user.click("Print")
    assert not user.front.choices.options.journal
    user.click("Print the journal")
    assert user.front.choices.options.journal


def test_all_of_a_hunters_tabs_fit(user):
    user.editor.add("Add", examples(GAMES["daemonia"])[1:2])
    user.turn_to("Familiar")
    bar = user.window.character_view.tabs.tabBar()
    assert bar.sizeHint().width() <= bar.width()


def test_look_it_up_finds_a_condition_by_its_effects(user):
    user.have({"game": "demons-of-light"})
    user.menu("Look it up…")
    user.type("Search", "disfavor")
    assert "Blinded, Condition · starter content" in user.cells("Found")
