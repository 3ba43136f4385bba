import json

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog
from reportlab.pdfgen.canvas import Canvas

from grimsheet.games import GAMES, evaluate
from grimsheet.statblock.text import stat_blocks
from grimsheet_ui.widgets import ask
from support.book import PAGE
from support.library import on_disk
from support.packs import stored_packs
from support.shop_pdf import shop_pdf


def folder_of_everything(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "book.txt").write_text(PAGE, encoding="utf-8")
    (folder / "spells.csv").write_text("Name,Tradition,Type,Rank\nZephyr,Air,Utility,0\nOops,Air,Attack,high\n")
    (folder / "crew.csv").write_text("Game,Name\nDaemonia,Vex\n")
    (folder / "odo.json").write_text(json.dumps({"game": "demon-lord", "name": "Odo", "ancestry": "Otterkin"}))
    (folder / "ours.toml").write_text('name = "Ours"\ngame = "demons-of-light"\nitem = [{name = "Coat"}]')
    (folder / "README.md").write_text("Some things of mine")
    (folder / "map.png").write_bytes(b"")
    return folder


def select(user, name):
    lines = user.find("Preview")
    lines.setCurrentIndex(lines.model().index(user.cells("Preview", 1).index(name), 0))


def test_a_folder_is_previewed_corrected_and_imported_as_one_step(user, tmp_path):
    before = on_disk()
    user.window.menus.import_files([folder_of_everything(tmp_path)])
    assert dict(zip(user.cells("Files"), user.cells("Files", 1), strict=True)) == {
        "ours.toml": "Pack: 1 entry",
        "README.md": "Cannot be read",
        "book.txt": "Book text: 6 entries",
        "crew.csv": "Table of characters: 1 entry",
        "odo.json": "Characters: 1 entry",
        "spells.csv": "List: 2 entries",
    }
    assert "map.png" in user.find("Notes on the files").toPlainText()
    user.click_cell("Preview", user.cells("Preview", 1).index("Ember"))
    for old, new in (("Cinder Veil", "Ash Veil"), ("Peat Wight", "Bog Wight"), ("Vex", "Vexa")):
        select(user, old)
        user.click("Correct…")
        user.type("Name", new)
        user.click("Apply")
    select(user, "Oops")
    user.click("Correct…")
    user.find("Tradition").setEditText("Air")
    user.click("Apply")
    user.choose("Creatures go to", "both")
    assert (on_disk(), stored_packs("demon-lord")) == (before, {})
    user.click("Import 10 entries and skip 1 file")
    packs = stored_packs("demon-lord")
    assert {one.name for one in packs["book"].entries} == {
        "Bog Wight",
        "Ash Veil",
        "Trench Cutter",
        "Otterkin",
        "Slide",
    }
    assert {one.name for one in packs["spells"].entries} == {"Zephyr", "Oops"}
    assert on_disk().keys() - before.keys() == {"Bog Wight", "Vexa", "Odo"}
    assert on_disk()["Odo"].ancestry.agility == 12 and "Ours" in stored_packs("demons-of-light")
    user.menu("Undo Import 10 entries")
    assert (on_disk(), stored_packs("demon-lord"), stored_packs("demons-of-light")) == (before, {}, {})


def test_a_pasted_creature_can_go_to_the_roster_alone(user):
    QApplication.clipboard().setText(PAGE.partition("CINDER")[0])
    user.import_by("Paste")
    user.choose("Creatures go to", "the roster")
    user.find("Group").setEditText("Fen")
    user.click("Import 1 creature")
    assert (user.character.name, user.character.group, stored_packs("demon-lord")) == ("Peat Wight", "Fen", {})


def test_a_built_characters_block_comes_in_with_details_that_can_be_edited(user):
    built = GAMES["demon-lord"].new(name="Odo", level=0, religion="The Lamp")
    QApplication.clipboard().setText(stat_blocks([evaluate(built)]))
    user.import_by("Paste")
    user.choose("Creatures go to", "the roster")
    user.click("Import 1 creature")
    at = user.cells("Details").index("Religion")
    assert user.cells("Details", 1)[at] == "The Lamp"
    model = user.find("Details").model()
    model.setData(model.index(at, 1), "The Moon")
    assert user.character.quick.detail("Religion") == "The Moon"


def test_rows_without_a_known_heading_are_matched_by_hand(user):
    QApplication.clipboard().setText("Titel\tSchule\nZephyr\tAir\n")
    user.import_by("Paste")
    user.choose("Game", "Shadow of the Demon Lord")
    user.choose("Each row is", "A spell")
    for at, field in enumerate(("name", "tradition")):
        model = user.find("Columns").model()
        model.setData(model.index(at, 2), field)
    user.click("Import 1 spell")
    assert stored_packs("demon-lord")["My content"].named("spell")["zephyr"].tradition == "Air"


def test_a_clash_is_asked_about_before_anything_is_stored(user, tmp_path):
    paths = [tmp_path / "a.json", tmp_path / "b.txt"]
    paths[1].write_text(PAGE, encoding="utf-8")
    for name, count in (("Odo", 1), ("Otto", 2)):
        paths[0].write_text(json.dumps({"game": "demon-lord", "name": name, "id": "a" * 32}))
        user.window.menus.import_files(paths[:count])
    user.click("Import 7 entries")
    assert stored_packs("demon-lord") == {} and "Odo" in on_disk()
    user.click("Replace")
    assert "Otto" in on_disk() and list(stored_packs("demon-lord")) == ["b"]


def test_reading_a_pdf_can_be_cancelled(user, tmp_path, monkeypatch):
    canvas = Canvas(str(tmp_path / "book.pdf"))
    for name in ("EMBER", "SPARK", "COAL"):
        canvas.drawString(50, 700, f"{name} FIRE UTILITY 0")
        canvas.showPage()
    canvas.save()
    monkeypatch.setattr(ask, "open_paths", lambda *_: [tmp_path / "book.pdf"])
    with monkeypatch.context() as patch:
        patch.setattr(QProgressDialog, "setValue", lambda dialog, done: done == 1 and dialog.cancel())
        user.import_by("Choose files…")
    assert "Cancelled" in user.frame.statusBar().currentMessage() and user.front is user.frame
    user.import_by("Choose files…")
    assert user.cells("Preview", 1) == ["Ember", "Spark", "Coal"]


def test_a_list_is_for_the_game_that_it_suits_best_or_else_for_that_of_the_other_files(user, tmp_path):
    user.have({"game": "demons-of-light", "name": "Odo"})
    (tmp_path / "a.csv").write_text("Name,Category,Price\nYawn,Gear,5 ss\n")
    (tmp_path / "b.csv").write_text("Name,Tradition,Type,Rank\nFog Door,Water,Attack,4\n")
    user.window.menus.import_files([tmp_path / "a.csv", tmp_path / "b.csv"])
    user.click("Import 2 entries")
    held = {name: [one.kind for one in pack.entries] for name, pack in stored_packs("demon-lord").items()}
    assert held == {"a": ["item"], "b": ["spell"]}


def test_a_locked_pdf_asks_until_its_password_is_right(user, tmp_path, monkeypatch):
    asked, answers = [], ["wrong", "sesame"]
    monkeypatch.setattr(ask, "password", lambda _parent, _title, text: asked.append(text) or answers.pop(0))
    user.window.menus.import_files([shop_pdf(tmp_path / "book.pdf", "sesame")])
    assert asked == ['"book.pdf" needs a password:', 'That password does not open "book.pdf". Try again:']
    assert "Peat Wight" in user.cells("Preview", 1)


def test_unread_figures_come_first_and_are_filled_in_beside_their_text(user, tmp_path):
    (tmp_path / "book.txt").write_text(
        "GLOW FIRE UTILITY 0\nA coal glows.\n"
        "Level 7 Slag Singer\nCharacteristics Health +3\n"
        "Cinder Fan You scatter coals. They deal 1d6 damage per rank of the singer.\n"
        "Level 10 Slag Singer\nSmoke If damp, you lose 1d6 Will."
    )
    user.window.menus.import_files([tmp_path / "book.txt"])
    assert user.cells("Preview", 1) == ["Slag Singer", "Glow"]
    text = user.find("Its text, with what was not read marked")
    assert [mark.cursor.selectedText() for mark in text.extraSelections()] == [
        "They deal 1d6 damage per rank of the singer"
    ]
    user.type("Its number", "2d6")
    user.click("Fill in")
    assert text.toPlainText() == "If damp, you lose 1d6 Will."
    user.click("Leave as text")
    assert not text.isVisible()
    user.click("Import 2 entries")
    path = next(entry for entry in stored_packs("demon-lord")["book"].entries if entry.kind == "path")
    talents = [talent for level in path.levels for talent in level.talents]
    assert [(talent.damage, talent.unread) for talent in talents] == [("2d6", ()), ("", ())]


def test_enter_in_the_preview_imports(user, tmp_path):
    (tmp_path / "book.txt").write_text(PAGE, encoding="utf-8")
    user.window.menus.import_files([tmp_path / "book.txt"])
    user.press(Qt.Key.Key_Return, on=user.find("Preview"))
    assert "book" in stored_packs("demon-lord")


def test_a_search_narrows_the_preview_and_what_none_unticks(user, tmp_path):
    rows = "".join(f"{name},Fire,Attack,1,It deals 1d6 damage per rank.\n" for name in ("Wick", "Soot", "Soot Storm"))
    (tmp_path / "spells.csv").write_text(f"Name,Tradition,Type,Rank,Description\n{rows}")
    user.window.menus.import_files([tmp_path / "spells.csv"])
    user.type("Search the preview", "soot", enter=True)
    assert user.cells("Preview", 1) == ["Soot", "Soot Storm"]
    user.click("None")
    user.find("Search the preview").clear()
    user.type("Its number", "2d6", enter=True)
    assert not stored_packs("demon-lord")
    user.click("Import 1 spell")
    assert [(spell.name, spell.damage) for spell in stored_packs("demon-lord")["spells"].entries] == [("Wick", "2d6")]


def test_adding_to_a_classs_gear_leaves_its_names_with_commas_whole(user, tmp_path):
    pack = tmp_path / "ours.toml"
    pack.write_text('name = "Ours"\ngame = "demons-of-light"\nclass = [{name = "Porter", gear = ["Ink, red"]}]')
    user.window.menus.import_files([pack])
    user.click("Correct…")
    user.type("Starting gear", user.find("Starting gear").text() + ", Rope (50 ft, hemp)")
    user.click("Apply")
    user.click("Import 1 class")
    (porter,) = stored_packs("demons-of-light")["Ours"].entries
    assert porter.gear == ("Ink, red", "Rope (50 ft, hemp)")
