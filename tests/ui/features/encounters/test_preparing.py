from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet_ui.widgets import ask
from support.encounter_screen import acting, damage, health, prepare, screen, stored, use
from support.games.demons_of_light import YSOLDE
from support.pdf import pdf_text
from support.window import settle

GRUB = {"game": "demon-lord", "name": "Grub", "ancestry": "Orc"}  # Health 11
RAT = {"game": "demon-lord", "name": "Rat", "quick": {"stats": {"health": 5, "difficulty": 1}}}
LURKER = """FEN LURKER DIFFICULTY 10
Size 1 monster
Perception 10 (+0); darksight
Defense 12; Health 20; Insanity —; Corruption 3
Strength 12 (+2), Agility 11 (+1), Intellect 8 (–2), Will 10 (+0)
Speed 10
ATTACK OPTIONS
Hooks (melee) +2 (1d6)
"""


def foes(user):
    return [f"{count} {name}" for count, name in zip(user.cells("Foes", 1), user.cells("Foes", 3), strict=True)]


def names(user):
    return sorted(one.name for one in user.editor.records.listings.values())


def paste(user, text):
    QGuiApplication.clipboard().setText(text)
    user.click("Paste…")


def test_a_pasted_stat_block_is_printed_in_ten_clicks_and_runs_three_rounds_across_a_restart(user, tmp_path):
    user.have(GRUB)
    with patch.object(QTest, "mouseClick", wraps=QTest.mouseClick) as clicks:
        user.click("Encounters")
        user.click("Make an encounter")
        QTest.keyClicks(user.frame.focusWidget(), "The ford")
        paste(user, LURKER)
        user.click("Add")
        user.click_cell("Foes", 0, 2)
        printed = pdf_text(user.export_pdf(tmp_path / "ford.pdf"))
    assert clicks.call_count <= 10
    assert all(words in printed.lower() for words in ("the ford", "fen lurker", "hooks", "grub"))
    while user.front is not user.frame:
        user.front.reject()
        QTest.qWait(10)

    user.click("Start the fight")
    for round in (1, 2, 3):
        assert f"Round {round}" in user.words and acting(user) == "Grub"
        damage(user, "5", "Fen Lurker 2")
        user.click("End turn")
        use(user, "Hooks", ["Grub"], "12 2")
        if round == 2:
            user.restart()
            assert acting(user) == "Fen Lurker 1" and "uses Hooks" in user.find("Encounter log").toPlainText()
        for name in ("End turn", "End turn", "Next round"):
            user.click(name)
    assert health(user) == {"Grub": 5, "Fen Lurker 1": 20, "Fen Lurker 2": 5}
    assert names(user) == ["Grub"]


def test_a_creature_is_reused_and_editing_it_changes_all_of_them(user):
    prepare(user, [GRUB])
    for _ in range(2):
        paste(user, LURKER)
        user.type("How many", "2")
        user.click("Keep in the roster")
        user.click("Add")
    assert foes(user) == ["4 × Fen Lurker"] and names(user) == ["Fen Lurker", "Grub"]
    user.click_cell("Foes", 0, 3)
    user.click("Open the foe’s sheet")
    user.editor.apply("Tougher", lambda one: one.but(quick=one.quick.with_stat("health", 30)))
    user.menu("Encounters")
    user.click("Start the fight")
    damage(user, "1", "Fen Lurker 3")
    assert list(health(user).values()) == [11, 30, 30, 29, 30]


def test_the_bestiary_and_the_generator_each_add_in_one_step(user):
    prepare(user, [GRUB])
    for _ in range(2):
        user.click("Bestiary…")
        user.click("Add")
    assert len(names(user)) == 1 and foes(user)[0].startswith("2 × ")
    user.click("Generate…")
    user.type("How many", "2", enter=True)
    user.click("Add as foes")
    assert len(foes(user)) == 3 and len(names(user)) == 1
    user.click("Undo")
    assert len(foes(user)) == 1 and len(names(user)) == 1


def test_text_that_is_no_stat_block_is_kept_and_explained(user):
    prepare(user, [GRUB])
    paste(user, "")
    user.type("Stat block text", "a big rat")
    user.click("Add")
    assert user.find("Stat block text").toPlainText() == "a big rat" and "top line" in user.words
    assert names(user) == ["Grub"]


def test_encounters_are_named_copied_deleted_and_undone(user):
    prepare(user, [GRUB], (3, RAT))
    user.type("Encounter notes", "Dark.")
    user.click("Copy the encounter")
    user.type("Encounter name", "Cellar")
    user.click_cell("Foes", 0, 0)
    user.restart()
    assert user.cells("Encounter list") == ["Barrow", "Cellar"]
    assert foes(user) == ["2 × Rat"] and user.find("Encounter notes").toPlainText() == "Dark."
    user.click("Delete the encounter")
    assert foes(user) == ["3 × Rat"]
    user.undo()
    assert user.find("Encounter name").text() == "Cellar"
    user.click("Back to the characters")
    user.restart()
    assert screen(user) is None


def test_a_campaign_lists_its_own_and_gives_a_new_one_its_party(user):
    prepare(user, [GRUB], (1, RAT))
    campaign = Campaign(game="demon-lord", name="North")
    user.editor.apply_documents("Add", {campaign.id: campaign})
    user.editor.turn_to_campaign(campaign.id)
    user.have(GRUB | {"name": "Vex", "played_by": "player"})
    user.click("Make an encounter")
    paste(user, LURKER)
    user.click("Keep in the roster")
    user.click("Add")
    assert user.cells("Encounter list") == ["Encounter 1"] and user.cells("Party") == ["Vex"]
    assert user.editor.records.listings[stored(user).foes[0].creature].campaign == campaign.id


def test_an_encounter_moves_into_a_campaign(user):
    prepare(user, [GRUB], (1, RAT))
    campaign = Campaign(game="demon-lord", name="North")
    user.editor.apply_documents("Add", {campaign.id: campaign})
    user.choose("The encounter’s campaign", "North")
    user.editor.turn_to_campaign(campaign.id)
    user.click("Back to the characters")
    user.menu("Campaign details…")
    user.press(Qt.Key.Key_Down, on=user.find("Encounters"))
    user.press(Qt.Key.Key_Return, on=user.find("Encounters"))
    assert foes(user) == ["1 × Rat"]
    user.choose("The encounter’s campaign", "No campaign")
    assert foes(user) == ["1 × Rat"] and user.editor.in_view.campaign is None


def test_all_who_are_in_it_go_to_foundry(user, tmp_path):
    prepare(user, [GRUB], (2, RAT))
    user.click("Foundry…")
    with patch.object(ask, "folder", lambda *_: tmp_path):
        user.click("Export…")
    files = sorted(one.name for one in tmp_path.glob("*.foundry.json"))
    assert files == ["Grub.foundry.json", "Rat 1.foundry.json", "Rat 2.foundry.json"]


def test_at_the_table_makes_one_encounter_of_the_selection_and_names_another_games(user):
    for one in (GRUB | {"play": {"initiative": 12, "turn": 3}}, RAT | {"play": {"damage": 2}}, YSOLDE):
        user.have(one)
    for _ in range(2):
        user.window.show_characters()
        user.window.select(list(user.editor.records.listings))
        user.press(Qt.Key.Key_T, Qt.KeyboardModifier.ControlModifier)
    assert len(user.editor.records.documents(Encounter)) == 1 and '"Ysolde"' in user.words
    assert (user.cells("Party"), foes(user)) == (["Grub"], ["1 × Rat"])
    user.click("Start the fight")
    assert health(user) == {"Grub": 11, "Rat": 3}


def test_sides_are_changed_and_the_party_rests(user):
    prepare(user, [YSOLDE | {"play": {"damage": 9}}, YSOLDE | {"name": "Odo"}])
    user.click_cell("Party", 1)
    user.click("Move to the foes")
    assert (user.cells("Party"), foes(user)) == (["Ysolde"], ["1 × Odo"])
    user.click("Rest")
    assert user.editor.records.character(stored(user).party[0]).play.damage == 0
    user.click("Add to the party…")
    user.click("Add")
    settle()
    assert user.cells("Party") == ["Ysolde", "Odo"]
