"""Situations in the window: ticked and rolled in play, and corrected in a form and in the import's preview."""

import tomli_w
from PySide6.QtWidgets import QFrame, QSpinBox

from grimsheet.core.model import edits
from grimsheet.games import GAMES
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.statblock.edits import with_text
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.fields.forms.situations_editor import SituationsEditor
from grimsheet_ui.state.binding import CharacterBinding
from support.encounter_screen import health, prepare, select, use
from support.fights import DAEMONIA, LIGHT, LORD, attack, built, creature
from support.packs import stored_packs
from support.play import click_line, roll_log
from support.situations import ENTERS, POISONED, VENOM, WARY, troll, witch
from support.window import settle

KNACKS = [
    {"name": f"Knack {at}", "situations": [{"words": words, "adds_to": "attack", "boons": 1}]}
    for at, words in enumerate(("against the frightened", "in darkness", "from <b>above</b> & behind"))
]


def play(user, character):
    user.have(character.model_dump(mode="json"))
    user.turn_to("Play")


def test_a_tick_counts_for_one_roll_and_further_ones_wait_in_a_drop_down(user):
    play(user, witch(features=KNACKS))
    click_line(user, "Venom")
    assert len(user.find("More situations").choices) == 2
    user.click(f"{POISONED}: +3d6 damage")
    user.choose("More situations", "Knack 2, “from <b>above</b> & behind”: 1 boon")
    user.type("Your own dice", "8 2", enter=True)
    user.find("Roll", QFrame).then[0].click()
    user.type("Your own dice", "1 2 3 4", enter=True)
    assert roll_log(user)[0].startswith("Venom damage: 10 damage")
    assert user.find("Roll", QFrame).roll.sides == (20,) and len(user.find("More situations").choices) == 2


def test_an_encounter_offers_rows_and_the_targets_ticks(user):
    prepare(user, [witch().but(id=None)], (2, troll(abilities=[WARY]).but(id=None)))
    user.click("Start the fight")
    use(user, f"Brambles: {ENTERS}", ["Troll 1", "Troll 2"], "3 4 9 10")
    assert (health(user)["Troll 1"], health(user)["Troll 2"]) == (43, 50)
    user.click_cell("Actions", 0)
    select(user, "Troll 2")
    user.click("Target’s Wary, “against ranged attacks”: Defense +2")
    user.type("Your own dice", "11 3", enter=True)
    assert health(user)["Troll 2"] == 50


def test_a_casting_shows_its_figures_and_offers_what_it_reached(user):
    text = "It howls for [sum]x2 rounds. If [sum] is greater than 4, the target takes [sum] damage."
    play(user, built(LIGHT, "Mage", spells=[{"name": "Gale", "text": text}]))
    click_line(user, "Gale")
    user.type("Your own dice", "4", enter=True)
    roller = user.find("Roll", QFrame)
    assert roller.outcome.rows[0].working == "This casting: 8 rounds." and roller.then[0].isHidden()
    user.type("Your own dice", "5", enter=True)
    roller.then[0].click()
    assert roll_log(user)[0].startswith("Gale: If [sum] is greater than 4: 5 damage")


def test_a_queue_takes_an_action_with_its_situation(user):
    situations = [
        {"words": "If it bleeds", "applies": "added", "damage": "2d4"},
        {"words": "When it falls", "damage": "3"},
    ]
    play(user, creature(DAEMONIA, "Biter", {"health": 20}, attack(0, "1d6", situations=situations)))
    click_line(user, "Strike: If it bleeds")
    user.type("Your own dice", "15", enter=True)
    user.type("Your own dice", "1 2 3", enter=True)
    assert roll_log(user)[0].startswith("Queue’s damage: 6 damage")
    click_line(user, "Strike: When it falls")
    user.find("Roll", QFrame).dice_input.button.click()
    assert roll_log(user)[0].startswith("Strike: When it falls: 3 damage")


def test_a_form_corrects_adds_and_removes_them(user):
    user.have({"game": "demon-lord", "options": {"edition": "released"}})
    binding, venom = CharacterBinding(user.editor, user.editor.sheet), witch().spells[0]

    def open_form():
        def add(spell):
            return "Add", lambda character: edits.append(character, "spells", spell)

        EntryDialog(binding, "Venom", Spell, ["name", "text", "action"], venom, add, user.window).open()
        settle()

    open_form()
    user.click("Apply")
    assert user.character.spells == (venom,)
    open_form()
    editor = user.front.findChild(SituationsEditor)
    editor.rows[0].words.setText("If it is sick")
    editor.rows[1].remove.click()
    user.click("Add a situation")
    editor.rows[-1].words.setText("in darkness")
    editor.rows[-1].action.add("boons")
    editor.rows[-1].action.add("adds_to")
    user.click("Apply")
    assert [situation.model_dump() for situation in user.character.spells[1].situations] == [
        {"words": "If it is sick", "whom": "target", "applies": "added", "damage": "3d6"},
        venom.situations[2].model_dump(),
        {"words": "in darkness", "whom": "target", "applies": "added", "boons": 1, "adds_to": "roll"},
    ]


def test_situations_that_were_read_follow_their_text(user):
    text = "The target takes 1d6 damage. If the target is already poisoned, it takes 3d6 extra damage."
    stung = troll(special_actions=[f"Sting: {text}"]).quick.special_actions[0]
    changed = with_text(GAMES[LORD], stung, text.replace("3d6", "4d6"))
    assert [situation.damage for situation in (*stung.situations, *changed.situations)] == ["3d6", "4d6"]

    user.have({"game": LORD, "spells": [{"name": "Sting", "tradition": "Nature", "text": text}]})

    def replace(spell):
        return "Edit", lambda character: character.but(spells=[spell])

    binding = CharacterBinding(user.editor, user.editor.sheet)
    EntryDialog(binding, "Sting", Spell, ["text", "action"], user.character.spells[0], replace, user.window).open()
    settle()
    user.find("What it does").setPlainText(text.replace("3d6", "4d6"))
    user.click("Apply")
    assert [situation.damage for situation in user.character.spells[0].situations] == ["4d6"]


def test_the_preview_marks_them_and_makes_one_of_an_unread_phrase(user, tmp_path):
    phrase = "At dusk it deals 9 more"
    odd = {"name": "Dusk", "tradition": "Shadow", "rank": 0, "text": f"{phrase}.", "damage": "1", "unread": [phrase]}
    pack = {"format": 3, "name": "Hedge", "game": "demon-lord", "spell": [VENOM, odd]}
    (tmp_path / "hedge.toml").write_text(tomli_w.dumps(pack), "utf-8")
    user.window.menus.import_files([tmp_path / "hedge.toml"])
    user.click("As a situation…")
    editor = user.front.findChild(SituationsEditor)
    editor.rows[0].action.add("damage")
    user.type("Damage", "9")
    user.click("Apply")
    user.click_cell("Preview", user.cells("Preview", 1).index("Venom"), 1)
    marks = user.find("Its text, with what was not read marked").extraSelections()
    assert [mark.cursor.selectedText() for mark in marks] == [POISONED, "Sacrifice", "Aftereffect"]
    user.click("Situations…")
    user.front.findChild(SituationsEditor).rows[0].remove.click()
    user.click("Apply")
    user.click("Import 2 spells")
    stored = {spell.name: spell for spell in stored_packs("demon-lord")["Hedge"].entries}
    assert [situation.words for situation in stored["Venom"].situations] == ["Sacrifice", "Aftereffect"]
    assert (stored["Dusk"].situations[0].damage, stored["Dusk"].unread) == ("9", ())


def test_a_count_is_typed_and_a_form_keeps_what_decides_a_roll(user):
    text = (
        "Make a Will attack roll against its Agility. You make the roll with a number of boons equal to its "
        "Corruption. If it is bound, you get an automatic success. On a success, it takes 1d6 damage and a -1d6 "
        "penalty to Speed until you lift the hex. Attack Roll 20+: You regain the casting of this spell."
    )
    ada = built(LORD, "Ada", level=0, spells=[{"name": "Hex", "tradition": "Nature", "rank": 0, "text": text}])
    play(user, ada)
    click_line(user, "Hex")
    (count,) = [box for box in user.window.findChildren(QSpinBox) if box.accessibleName().startswith("× 1 boon")]
    count.setValue(2)
    settle()
    assert user.find("Roll", QFrame).roll.sides == (20, 6, 6)
    user.click("If it is bound, you get an automatic success: hits without a roll")
    assert user.find("Roll", QFrame).roll.sides == (6,)

    def add(spell):
        return "Add", lambda character: edits.append(character, "spells", spell)

    binding = CharacterBinding(user.editor, user.editor.sheet)
    EntryDialog(binding, "Hex", Spell, ["name", "text", "action"], ada.spells[0], add, user.window).open()
    settle()
    user.front.resize(900, 1300)
    settle()
    user.click("Apply")
    assert user.character.spells[1] == ada.spells[0]
    assert (ada.spells[0].imposes_times, ada.spells[0].outlasts_rest) == ("1d6", True)


def test_a_form_keeps_a_rolled_length_and_a_rests_end(user):
    text = (
        "The target must get a success on a Will challenge roll or become dazed for 1d6 minutes. While it is cursed, "
        "the target makes Will challenge rolls with 2 banes. Aftereffect: You become slowed until you complete a rest."
    )
    ada = built(
        LORD,
        "Ada",
        ancestry="Human",
        level=0,
        spells=[{"name": "Muddle", "tradition": "Nature", "rank": 0, "text": text}],
    )
    play(user, ada)
    click_line(user, "Muddle")

    def add(spell):
        return "Add", lambda character: edits.append(character, "spells", spell)

    binding = CharacterBinding(user.editor, user.editor.sheet)
    EntryDialog(binding, "Muddle", Spell, ["name", "text", "action"], ada.spells[0], add, user.window).open()
    settle()
    user.front.resize(900, 1300)
    settle()
    user.click("Apply")
    kept = user.character.spells[1]
    assert kept == ada.spells[0]
    assert (kept.lasts, kept.lasts_times, kept.situations[-1].ends_with_rest) == (6, "1d6", True)
