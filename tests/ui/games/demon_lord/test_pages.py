import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QTableView

from grimsheet.files.characters import examples
from grimsheet.games import GAMES
from support.games.demon_lord import RELEASED, hero, raised, spell, worn
from support.pdf import page_texts, pdf_text
from support.window import settle

NEW = "New Shadow of the Demon Lord character"


def learn(user, level, *names):
    user.click(f"Learn spells at level {level}")
    user.pick(*names)


def increase(user, level, *attributes):
    for attribute in attributes:
        user.click(f"Raise {attribute} at level {level}")


def choose(user, what, name):
    user.click(f"Choose the {what}")
    user.pick(name)


def keys(*texts):
    """Types into one field after another, with Tab between them."""
    for at, text in enumerate(texts):
        if at:
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        QTest.keyClicks(QApplication.focusWidget(), text)
    settle()


def test_a_magician_from_level_0_to_10_and_onto_paper(user, tmp_path):
    user.click("Preview")
    user.click(NEW)
    user.type("Name", "Ilse")
    user.click("Human")
    user.click("Choose")
    user.click("Add professions…")
    user.pick("Bookbinder", "Mummer")
    user.turn_to("Levels")
    increase(user, 0, "Intellect")
    steps = {
        1: lambda: (choose(user, "novice path", "Magician"), increase(user, 1, "Intellect", "Willpower")),
        3: lambda: (choose(user, "expert path", "Ash Scholar"), increase(user, 3, "Intellect", "Agility")),
        4: lambda: user.click("A spell instead"),
        7: lambda: (
            choose(user, "master path", "Void Cartographer"),
            increase(user, 7, "Intellect", "Willpower", "Strength"),
        ),
    }
    spells = {
        1: ("Spit Cinders", "Tallow and Wick", "Pinch the Wick", "Mourning Veil"),
        2: ("Grit in the Eye", "Door-Slam Gust"),
        3: ("Smith's Regret",),
        4: ("Stair of Sighs",),
        5: ("Heretic's Pyre",),
        6: ("Empty the Lungs",),
        7: ("Under the Bed",),
        8: ("Hang the Silhouette",),
        9: ("Second Sunrise",),
        10: ("The Sky Leans Down",),
    }
    for level in range(1, 11):
        assert user.to_do == []
        user.click("Level up")
        assert user.to_do
        steps.get(level, lambda: None)()
        learn(user, level, *spells[level])

    assert user.to_do == []
    # Strength 11, the ancestry's 5, and 2 at each of the nine levels of its paths.
    assert (user.sidebar["Health"], user.sidebar["Power"], user.sidebar["Perception"]) == ("34", "5", "14")
    assert {one.name: one.level for one in user.character.spells} == {
        name: level for level, names in spells.items() for name in names
    }
    built = user.character
    user.restart()
    assert user.character == built

    path = tmp_path / "ilse.pdf"
    user.export_pdf(path)
    front = page_texts(path)[0]
    assert all(name in front for names in spells.values() for name in names)
    assert all(part.lower() in front.lower() for part in ("Ilse", "Health 34", "Power 5", "Willpower 12", "Smite"))
    assert "7d6 damage" in pdf_text(path)


def test_the_start_page_remembers_the_edition(user):
    user.click(NEW)
    assert user.character.edition == "released"
    user.click("New")
    user.click("Preview")
    user.click(NEW)
    user.restart()
    user.click("New")
    user.click(NEW)
    assert (user.character.edition, user.character.level) == ("preview", 0)


def test_choices_show_their_effect_before_the_click(user):
    user.have(hero(level=1))
    before = user.character
    user.point("Dwarf")
    assert user.would == {"Health": "+4", "Armor Rating": "−1", "Perception": "+1", "Speed": "−2", "Healing Rate": "+1"}
    user.turn_to("Levels")
    user.point("Raise Agility at level 1")
    assert user.would == {"Armor Rating": "+1"}
    user.point("Lower Strength at level 0")
    assert user.would == {"Health": "−1"}
    assert user.character == before


def test_a_path_from_ones_book_is_one_form_and_needs_no_mouse(user):
    user.have(hero(level=6))
    user.turn_to("Levels")
    user.click("Choose the expert path")
    user.click("Make my own…")
    keys("Tide Witch", "2", "1", "", "", "", "1", "Undertow: Drag a foe", "3", "", "1", "", "2")
    assert user.would == {"Health": "+5", "Power": "+1", "Armor Rating": "+1", "Speed": "+2", "Healing Rate": "+1"}
    user.press(Qt.Key.Key_Return)
    assert user.editor.steps.stack.undoText() == "Expert path: Tide Witch"
    assert (user.sidebar["Health"], user.sidebar["Speed"], user.editor.sheet["spells_allowed"]) == ("15", "12", 1)
    assert "Undertow: Drag a foe" in user.words


def test_ones_own_second_expert_path(user):
    user.have(hero(level=7))
    user.turn_to("Levels")
    user.click("Choose the master path")
    user.click("Make my own…")
    user.type("Name", "Duelist")
    user.choose("Kind of path", "Second expert path: its levels 3 and 6 count at 7 and 10")
    user.type("Health at level 3", "4")
    user.type("Health at level 9", "9")
    user.click("Add")
    assert [(one.level, one.health) for one in user.character.master_path.levels] == [(3, 4), (6, 0), (9, 9)]
    assert user.sidebar["Health"] == "14"


@pytest.mark.parametrize("what", ["ancestry", "novice path", "expert path", "master path", "talent of level 4"])
def test_opening_an_entry_and_applying_changes_nothing(user, what):
    paths = {"novice_path": "Warrior", "expert_path": "Ash Scholar", "master_path": "Gallows Warden"}
    talents = [{"name": "Grandmother's Warning", "level": 4}]
    user.have(hero(options=RELEASED, ancestry="Clockwork", talents=talents, **paths))
    before = user.character
    user.turn_to("Levels")
    user.click(f"Edit the {what}")
    user.click("Apply")
    assert user.front is user.frame
    assert user.character == before


def test_a_path_may_raise_more_attributes_than_is_usual(user):
    user.have(hero(master_path="Gallows Warden"))
    user.turn_to("Levels")
    user.click("Edit the master path")
    user.find("Attributes raised at its first level").setValue(4)
    user.click("Apply")
    assert [level.increases for level in user.character.master_path.levels] == [4, 0, 0]
    assert "Raise 0 of 4" in user.words


def test_rewording_a_talent_keeps_its_effects(user):
    user.have(hero(level=1, options=RELEASED, novice_path="Warrior"))
    user.turn_to("Levels")
    user.click("Edit the novice path")
    assert user.find("Talents at level 1").toPlainText().endswith("Weapon Training: Your weapon attacks have 1 boon.")
    user.type("Talents at level 1", "Weapon Training: As in my book")
    user.click("Apply")
    assert "Weapon Training: As in my book" in user.words
    assert user.editor.sheet["weapon_boons"] == 1


def test_a_spell_from_ones_book_and_a_tradition_of_ones_own(user):
    user.have(hero(level=1, options=RELEASED, novice_path="Priest"))
    user.turn_to("Spells")
    user.click("Learn spells…")
    user.click("Make my own…")
    keys("Curdle", "Cheese", "a", "0", "Sours milk", "Core", "117", "Gran's Look")
    user.press(Qt.Key.Key_Return)
    (made,) = user.character.spells
    assert (made.line, made.level, made.label) == ("Cheese attack 0", 1, "Gran's Look (Curdle)")
    assert (user.cells("Cheese", 2), user.cells("Cheese", 3)) == (["2"], ["Sours milk (Core p. 117)"])
    user.click("Edit the Cheese tradition")
    user.choose("Attribute", "Will")
    user.find("Dark magic").click()
    user.click("Apply")
    assert "Will +0 · dark" in user.words
    assert user.sidebar["Corruption"] == "1"


def test_the_picker_puts_what_can_be_learned_first_and_says_why_not(user):
    user.have(hero(level=1, novice_path="Priest", spells=["Spit Cinders"]))
    user.turn_to("Spells")
    user.click("Learn spells…")
    reasons = {offer.title: offer.why_not for offer in user.find("On offer").rows}
    assert list(map(bool, reasons.values())) == sorted(map(bool, reasons.values()))
    assert reasons["Tallow and Wick"] == ""
    assert reasons["Coat of Clay"] == "Learn a rank 0 Earth spell first."
    assert reasons["Smith's Regret"] == "Rank 2 is above your Power of 1."


def test_spells_are_renamed_and_removed_in_their_own_tradition(user):
    user.have(hero(level=1, novice_path="Priest", spells=["Tallow and Wick", "Staunch", "Spit Cinders"]))
    user.turn_to("Spells")
    assert user.cells("Fire") == ["Spit Cinders", "Tallow and Wick"]
    assert user.cells("Fire", 2) == ["unlimited", "1"]
    user.click_cell("Fire", 0, 4)
    keys("Ptui")
    user.editor.flushing.emit()
    user.click_cell("Fire", 1)
    user.click("Remove the selected Fire spell")
    assert [one.label for one in user.character.spells] == ["Staunch", "Ptui (Spit Cinders)"]


def test_an_incantation_needs_nothing(user):
    user.have(hero(options=RELEASED))
    user.turn_to("Spells")
    user.click("Add incantations…")
    user.pick("The Churchyard Rises")
    assert user.cells("Incantations", 1) == ["Necromancy attack 5"]
    assert user.to_do == ["Choose an ancestry.", "Choose 2 professions."]
    assert user.sidebar["Corruption"] == "0"


def test_a_plan_waits_and_what_breaks_it_is_flagged_on_its_level(user):
    user.have(hero(level=1, novice_path="Priest", spells=[{"name": "Spit Cinders", "level": 1}]))
    user.turn_to("Levels")
    learn(user, 5, "Smith's Regret")
    assert user.editor.steps.stack.undoText() == "Plan Smith's Regret for level 5"
    assert user.editor.sheet["spells_known"] == 1
    choose(user, "novice path", "Rogue")
    assert user.find("Problems at level 5").text() == "Smith's Regret is rank 2, but Power is 0."
    assert not any("Regret" in message for message in user.to_do)
    menu = user.find("Remove a spell of level 5").findChild(QMenu)
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert [one.name for one in user.character.spells] == ["Spit Cinders"]


def test_the_timeline_counts_a_released_magicians_extra_spells(user):
    user.have(hero(level=1, options=RELEASED, novice_path="Magician"))
    user.turn_to("Levels")
    learn(user, 1, "Spit Cinders")
    assert "Spit Cinders. 3 and 1 extra rank 0 spell to choose." in user.words
    learn(user, 1, "Pocket Hearth")
    assert "Spit Cinders, Pocket Hearth. 3 to choose." in user.words


def test_long_names_do_not_widen_a_page(user):
    long = "W" * 900
    path = {"name": long, "source": long, "levels": [{"level": 1, "talent_choice": long, "talents": long}]}
    ancestry = {"name": long, "size": long, "other_size": f"x{long}"}
    spells = [spell(long, 1, long, level=1, own_name=long)]
    user.have(hero(level=1, ancestry=ancestry, novice_path=path, professions=[long], spells=spells))
    for title in ("Sheet", "Levels", "Spells"):
        user.turn_to(title)
        assert user.page.horizontalScrollBar().maximum() == 0, title


def test_a_rogue_chooses_magic(user):
    user.have(hero(level=2, novice_path="Rogue"))
    user.turn_to("Levels")
    choose(user, "talent for level 2", "Magic")
    assert user.sidebar["Power"] == "1"
    user.click("Remove the talent of level 2")
    assert user.sidebar["Power"] == "0"


def test_switching_the_edition_changes_the_words_keeps_the_spells_and_is_undone(user):
    user.have(hero(level=1, novice_path="Magician", spells=[spell("Wards", 0), "Spiteful Pebble"]))
    before = user.character
    user.turn_to("Spells")
    assert "Armor Rating" in user.cells("Earth", 3)[0]
    user.turn_to("Numbers")
    user.click("Released")
    user.turn_to("Spells")
    assert "Defense" in user.sidebar
    assert "Defense" in user.cells("Earth", 3)[0]
    assert user.cells("Wards", 2) == ["2"]
    assert "The released edition has no Wards tradition." in user.words
    user.undo()
    assert user.character == before


def test_gear_gives_attack_lines_and_coins_make_change(user):
    user.have(hero(level=2, options=RELEASED, ancestry="Orc", novice_path="Warrior", coins={"gc": 1}))
    user.turn_to("Gear")
    user.click("Add gear…")
    user.pick("Sword", "Greatsword", "Brigandine")
    assert user.sidebar["Defense"] == "13"
    user.type("Amount of money", "2 gc")
    assert not user.find("Pay").isEnabled()
    user.type("Amount of money", "25 cp")
    assert "Paying leaves 7 ss, 5 cp." in user.words
    user.click("Pay")
    assert (user.find("gc").value(), user.find("ss").value(), user.find("cp").value()) == (0, 7, 5)
    user.turn_to("Sheet")
    assert [user.cells("Attacks", at) for at in (1, 2, 3)] == [
        ["+1", "+1", "+1"],
        ["1 boon", "1 bane", "1 boon"],
        ["2d6+2", "4d6", "1d6+1"],
    ]
    user.type("Insanity", "3")
    user.type("Corruption from play", "2")
    assert (user.sidebar["Insanity"], user.sidebar["Corruption"]) == ("3", "3")


@pytest.mark.parametrize(
    "record",
    [
        hero(level=10, novice_path="Rogue", spells=[spell("Air", 3), spell("Fire", 1, level=6)], talents=["Low Blow"]),
        hero(level=10, expert_path="Ash Scholar", master_path="Ash Scholar", increases=raised(9, "will")),
        hero(level=5, talents=[{"name": "Magic", "level": 5}, "Magic"], inventory=worn("Mail", "Scale")),
    ],
)
def test_every_problem_leads_to_a_control(user, record):
    user.have(record)
    for problem in user.editor.sheet.problems:
        user.window.character_view.header.name.setFocus()
        user.window.character_view.go_to(problem.place)
        settle()
        focused = user.frame.focusWidget()
        assert user.page.isAncestorOf(focused), problem
        assert focused.isVisible(), problem


def test_wrapped_rows_are_as_tall_as_their_text_from_the_first(user):
    user.editor.add("Add", examples(GAMES["demon-lord"])[1:2])
    user.restart()
    table = user.find("Attacks", QTableView)
    assert max(map(table.rowHeight, range(len(table.rows)))) < 64  # three lines
