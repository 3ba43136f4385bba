"""Phrases that were not read, from the import's preview to the table."""

import pytest
from PySide6.QtCore import Qt

import grimsheet
from grimsheet.content.catalog import by_name
from grimsheet.content.updates import updated, updates
from grimsheet.files.records import from_record
from grimsheet.games.demon_lord.entries import Path
from grimsheet_ui.fields.dice.roll_options import WrappedTick
from support.encounter_screen import health, prepare, select
from support.packs import stored_packs
from support.play import click_line, roll_log

WET = "If it is wet, it takes 1d6 extra damage per rank and steams"
FOG = "The fog has a radius of 5' times the highest die that you rolled"
STINGS = "Those in the fog take [dice] damage per round."
BOOK = (
    "Level 7 Slag Singer\nCharacteristics Health +3\n"
    "Cinder Fan You can use an action to heal 1d6 damage. The coals deal 1d6 damage per rank of the singer.\n"
    "SCALD FIRE ATTACK 0\nIts Size doubles. The target takes 1d6 damage per rank.\n"
    f"{WET}.\n"
)
MARKED = "Its text, with what was not read marked"


def play(user, record):
    user.have(record)
    user.turn_to("Play")


def fog_caster():
    text = f"Fog rolls in. {FOG}. {STINGS}"
    fog = {"name": "Fog", "text": text, "unread": [FOG], "situations": [{"words": "Per round", "damage": "[dice]"}]}
    return {
        "game": "demons-of-light",
        "name": "Wren",
        "spells": [fog],
        "adjustments": [{"stat": "magic_dice", "set": 3}],
    }


def highlighted(user):
    marks = user.find(MARKED).extraSelections()
    (mark,) = [mark for mark in marks if mark.format.background().style() != Qt.BrushStyle.NoBrush]
    return mark.cursor.selectedText()


def import_book(user, tmp_path, text=BOOK, name="book.txt"):
    (tmp_path / name).write_text(text, "utf-8")
    user.window.menus.import_files([tmp_path / name])


def stored(name):
    return next(entry for entry in stored_packs("demon-lord")["book"].entries if entry.name == name)


def test_a_radius_is_only_a_reminder_that_can_be_filled_in(user):
    play(user, fog_caster())
    click_line(user, "Fog")
    assert FOG in user.words.splitlines() and "Reminder" in user.words and user.find("Cast")
    user.click("Fill in…")
    assert user.find("What it is").currentText() == "A measure"
    user.type("Its number", "[sum]+5 feet")
    user.click("Remember")
    user.type("Your own dice", "4", enter=True)
    assert "9 feet" in roll_log(user)[0] and "Reminder" not in user.words


def test_a_long_result_leaves_the_roll_in_view(user):
    caster = fog_caster()
    caster["spells"][0]["text"] += " The fog is thick and smells of old cellars." * 20
    play(user, caster)
    click_line(user, "Fog")
    user.click("Cast")
    assert user.find("Result") and not user.page.verticalScrollBar().isVisible()


def test_a_row_shows_its_sentence_in_play_and_in_an_encounter(user):
    play(user, fog_caster())
    click_line(user, "Fog: Per round")
    assert STINGS in user.words.splitlines()
    assert "Fog: Per round 1 damage for each Magic Die" in user.cells("What to roll")
    prepare(user, [fog_caster()], (1, {"game": "demons-of-light", "name": "Ghoul", "quick": {"stats": {"max_hp": 9}}}))
    user.click("Start the fight")
    select(user, "Wren")
    user.click("Act now")
    assert STINGS not in user.words
    user.click_cell("Actions", [row.name for row in user.find("Actions").rows].index("Fog: Per round"))
    assert STINGS in user.words.splitlines()


def test_what_holds_sometimes_is_remembered_as_a_tick_and_survives(user, tmp_path):
    scald = {"name": "Scald", "tradition": "Fire", "text": f"{WET}. It hisses.", "damage": "1", "uses": 9}
    play(user, {"game": "demon-lord", "spells": [scald | {"unread": [WET]}]})
    click_line(user, "Scald")
    assert user.find("Only sometimes").isChecked() and user.find("Cast anyway")
    user.type("Its number", "5")
    user.click("Remember")
    answered = user.character
    user.undo()
    assert user.character.spells[0].unread == (WET,) and user.find("Cast anyway")
    user.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert user.character.spells == answered.spells
    grimsheet.save([answered], tmp_path / "scald.json")
    assert grimsheet.load(tmp_path / "scald.json")[0].spells == answered.spells
    user.click("Cast")
    (tick,) = [tick for tick in user.page.findChildren(WrappedTick) if tick.isVisible()]
    assert tick.toolTip() == f"<qt>{WET}.</qt>"
    tick.click()
    user.click("Cast")
    assert [line.split(".")[0] for line in roll_log(user)] == ["Scald: 6 damage", "Scald: 1 damage"]


def test_remember_keeps_what_was_typed_for_another_phrase(user):
    phrases = ["It takes 1d6 damage per knot", "It gains 1 Insanity per knot"]
    knot = {"name": "Knot", "tradition": "Curse", "text": ". ".join(phrases), "unread": phrases}
    play(user, {"game": "demon-lord", "spells": [knot]})
    click_line(user, "Knot")
    user.type("Its number", "2d6")
    user.click("Next phrase")
    user.type("Its number", "2")
    user.click("Remember")
    spell = user.character.spells[0]
    assert (spell.maddens, spell.damage, user.find("Its number").text()) == ("2", "", "2d6")


def test_an_answer_in_a_paths_talent_is_no_update_and_is_kept_by_one(user, tmp_path):
    import_book(user, tmp_path)
    user.click("Import 2 entries")
    while user.front is not user.frame:
        user.front.reject()
    game = user.editor.in_view.games["demon-lord"]
    hero = from_record({"game": "demon-lord", "level": 7}).but(master_path=by_name(game, Path)["slag singer"])
    user.editor.add("Add", [hero])
    user.turn_to("Play")
    click_line(user, "Cinder Fan")
    user.type("Its number", "2d6")
    user.click("Remember")
    assert not updates(game, user.character)
    import_book(user, tmp_path, BOOK.replace("Health +3", "Health +4"))
    user.click("Import 2 entries")
    after = updated(user.character, updates(user.editor.in_view.games["demon-lord"], user.character))
    level = after.master_path.levels[0]
    assert (level.health, level.talents[0].damage, level.talents[0].unread) == (4, "2d6", ())


def test_enter_goes_through_every_phrase_of_an_import(user, tmp_path):
    import_book(user, tmp_path)
    assert "Enter" not in user.words  # in the list, it imports
    user.find("Its number").setFocus()
    assert "Enter skips it. Play then asks." in user.words
    seen = []
    for typed in ("", "", "2d6", "1d6"):
        seen.append(highlighted(user))
        for key in (*typed, Qt.Key.Key_Return):
            user.press(key)
    assert seen == [
        "The coals deal 1d6 damage per rank of the singer",
        "Its Size doubles",
        "The target takes 1d6 damage per rank",
        WET,
    ]
    assert "That was the last phrase." in user.words and not stored_packs("demon-lord")
    user.click("Import 2 entries")
    scald = stored("Scald")
    assert (scald.damage, scald.unread, scald.situations[0].words) == ("2d6", (), WET)
    assert stored("Slag Singer").levels[0].talents[0].unread  # it was skipped


def test_leave_as_text_drops_only_the_phrase_that_is_shown(user, tmp_path):
    import_book(user, tmp_path, BOOK[BOOK.index("SCALD") :])
    user.click("Next phrase")
    user.click("Leave as text")
    assert highlighted(user) == WET
    user.click("Import 1 spell")
    assert stored("Scald").unread == ("Its Size doubles", WET)


@pytest.mark.parametrize(
    ("name", "start"),
    [("book.txt", "SCALD FIRE ATTACK 0\n"), ("book.csv", "Name,Tradition,Type,Rank,Description\nScald,Fire,Attack,0,")],
)
def test_a_second_import_keeps_an_answer_until_its_words_change(user, tmp_path, name, start):
    def import_again(dice):
        while user.front is not user.frame:
            user.front.reject()
        import_book(user, tmp_path, f"{start}The target takes {dice} damage per rank.", name)

    import_again("1d6")
    user.type("Its number", "2d6", enter=True)
    user.click("Import 1 spell")
    import_again("1d6")
    assert user.cells("Preview", 3) == ["unchanged"]
    import_again("1d8")
    user.click("Import 1 spell")
    assert (stored("Scald").damage, stored("Scald").unread) == ("", ("The target takes 1d8 damage per rank",))


def test_a_classs_description_takes_no_number(user, tmp_path):
    wader = 'name = "Wader", text = "Old wounds deal 1d6 damage.", unread = ["Old wounds deal 1d6 damage"]'
    import_book(user, tmp_path, f'name = "Fen"\ngame = "demons-of-light"\nclass = [{{{wader}}}]', "fen.toml")
    assert "1d6 damage" in highlighted(user) and user.find("Leave as text")
    with pytest.raises(AssertionError):
        user.find("Its number")


def test_a_second_import_of_a_pack_file_keeps_an_answer(user, tmp_path):
    scald = 'name = "Scald", tradition = "Fire", text = "The target takes 1d6 damage per rank."'
    pack = f'name = "book"\ngame = "demon-lord"\nspell = [{{{scald}}}]'
    import_book(user, tmp_path, pack, "book.toml")
    user.type("Its number", "2d6", enter=True)
    user.click("Import 1 spell")
    while user.front is not user.frame:
        user.front.reject()
    import_book(user, tmp_path, pack.replace("tradition", "rank = 2, tradition"), "book.toml")
    user.click("Import 1 spell")
    assert (stored("Scald").rank, stored("Scald").damage, stored("Scald").unread) == (2, "2d6", ())


def test_an_answer_that_names_a_rank_brings_its_field(user):
    lash = {"name": "Lash", "group": "Other", "damage": "1", "unread": ["It takes 1d6 damage per rank"]}
    hero = {"game": "demon-lord", "name": "Wren", "talents": [lash]}
    play(user, hero)
    click_line(user, "Lash")
    user.type("Its number", "[rank]d6")
    user.choose("Rank", "Rank 2")
    user.type("Your own dice", "3 4", enter=True)
    assert roll_log(user)[0].startswith("Lash: 8 damage")
    prepare(user, [hero], (1, {"game": "demon-lord", "name": "Ghoul", "quick": {"stats": {"health": 20}}}))
    user.click("Start the fight")
    user.click_cell("Actions", [row.name for row in user.find("Actions").rows].index("Lash"))
    select(user, "Ghoul")
    user.type("Its number", "[rank]d6")
    user.choose("Rank", "Rank 2")
    user.type("Your own dice", "3 4", enter=True)
    assert health(user)["Ghoul"] == 12
