import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from grimsheet.importing.characters import read_characters
from grimsheet.library import backups
from grimsheet.library.keys import character_key
from grimsheet.library.location import log_path
from grimsheet.library.store import Library
from grimsheet_ui.features.recovery.backups import open_library
from grimsheet_ui.widgets import ask
from support.files import run, written
from support.games.demons_of_light import YSOLDE
from support.library import on_disk, sheets, sql


def test_history_shows_differences_and_restores_or_copies(user):
    user.have(YSOLDE)
    first = user.character
    user.type("Might: score or four dice", "15", enter=True)
    user.menu("History…")
    user.type("Name of a new checkpoint", "Before the crypt", enter=True)
    assert [text.split(",")[0] for text in user.cells("History")] == ["Before the crypt", "Added"]
    user.click_cell("History", 1)
    assert user.cells("Differences") == ["Might 13 → 15", "Max HP 13 → 15", "Melee TN 17 → 20"]
    user.click("Restore")
    assert on_disk()["Ysolde"] == first
    user.menu("History…")
    assert user.cells("History")[0].startswith("Before a restore")
    user.click("Make a copy")
    assert sorted(one.score("might") for one in on_disk().values()) == [13, 15]


def test_a_deleted_character_is_in_the_trash_after_a_restart(user, questions):
    for name in ("Odo", "Ysolde"):
        user.have(YSOLDE | {"name": name})
        deleted = user.character
        user.menu("Delete character")
    user.restart()
    user.menu("Trash…")
    user.press(Qt.Key.Key_Return)
    assert user.character == deleted
    user.menu("Trash…")
    user.click("Delete for good…")
    assert (user.cells("Trash"), len(questions), list(on_disk())) == ([], 1, ["Ysolde"])


@pytest.mark.parametrize("damage", ["'{\"game'", "x'ff00fe'", '\'{"game": "demons-of-light", "level": 99}\''])
def test_of_twelve_with_one_damaged_eleven_open_and_the_twelfth_is_restored(user, library_path, tmp_path, damage):
    names = [f"Ghoul {n:02}" for n in range(12)]
    for name in names:
        user.have(YSOLDE | {"name": name})
    user.click("Level up")
    user.quit()
    sql(library_path, f"UPDATE record SET record = {damage} WHERE name = 'Ghoul 11'")
    exported = run("export", "-o", tmp_path / "all.json")
    assert (exported.exit_code, "Exported 11" in exported.stdout, "Ghoul 11" in exported.stderr) == (1, True, True)
    user.launch()
    for row, name in enumerate(names[:11]):
        user.click_cell("Characters", row)
        assert user.character.name == name
    user.click_cell("Characters", 11)
    assert "The record of Ghoul 11 cannot be read" in user.words
    user.menu("History…")
    user.click("Restore")
    assert (user.character.name, on_disk()["Ghoul 11"].level, user.editor.records.damaged) == ("Ghoul 11", 4, set())


def test_quitting_makes_a_backup_that_the_window_restores(user):
    user.have(YSOLDE)
    user.restart()
    user.click("Level up")
    user.have(YSOLDE | {"name": "Odo"})
    user.menu("Backups…")
    user.click("Restore")
    assert user.cells("Characters") == ["Ysolde"]
    user.click_cell("Characters", 0)
    assert user.character.level == 3
    assert [backup.characters for backup in backups.backups(user.library.path)] == [2, 1]


def test_a_backup_is_made_while_the_window_runs_but_not_twice_in_an_hour(user):
    for _ in range(2):
        user.have(YSOLDE)
        user.window.backups.look()
        user.window.backups.wait()
    assert [backup.characters for backup in backups.backups(user.library.path)] == [1]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:5000], lambda data: b"\0" * 100 + data[100:]])
def test_a_damaged_library_is_set_aside_and_the_newest_sound_backup_offered(qapp, library_path, questions, damage):
    with Library() as library:
        for id in "abc":
            library.save(sheets(id))
            newest = backups.back_up(library_path)
    newest.path.write_bytes(newest.path.read_bytes()[:9000])
    library_path.write_bytes(damaged := damage(library_path.read_bytes()))
    assert "the library is damaged" in run("list").stderr
    open_library(QWidget()).close()
    assert "holds 2 characters" in questions[0]
    assert list(on_disk()) == ["a", "b"]
    assert [path.read_bytes() for path in library_path.parent.glob("*-damaged-*/library.sqlite")] == [damaged]


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "the disk is full"), ("query_only = 1", "read-only")]
)
def test_a_full_or_read_only_library_says_so_and_offers_export(user, tmp_path, monkeypatch, pragma, cause):
    user.have(YSOLDE)
    with user.library.database.reading() as reader:
        reader.execute(f"PRAGMA {pragma}")
    user.editor.apply("Write", lambda character: character.but(notes="word " * 20_000))
    assert "not saved" in user.words and cause in user.words
    assert on_disk()["Ysolde"].notes == ""
    monkeypatch.setattr(ask, "save_path", lambda *_: tmp_path / "rescue.json")
    user.click("Export…")
    assert "word word" in (tmp_path / "rescue.json").read_text(encoding="utf-8")
    user.click("Try again")
    assert on_disk()["Ysolde"] == user.character


def test_the_window_takes_in_what_a_command_did_meanwhile(user, tmp_path):
    user.have(YSOLDE)
    newer = [YSOLDE | {"id": user.character.id, "level": 9}, YSOLDE | {"name": "Odo"}]
    run("import", "--replace", written(tmp_path / "a.json", newer))
    user.frame.activated.emit()
    assert (user.cells("Characters"), user.character.level) == (["Odo", "Ysolde"], 9)
    assert [one.reason for one in user.library.history.of(character_key(user.character.id))] == [
        "Before an import",
        "Added",
    ]


FAULTY_WINDOW = """
import os
from PySide6.QtCore import QTimer
from grimsheet_ui import cli
from grimsheet_ui.shell import window
start = window.Window.start
def started(self, *arriving):
    start(self, *arriving)
    QTimer.singleShot(0, lambda: 1 / 0)
    QTimer.singleShot(1, lambda: (print(self.notice.message.text(), self.editor.sheet.name), self.frame.close()))
window.Window.start = started
cli.main()
"""
FAULTY_COMMAND = "import grimsheet.games as g; g.evaluate = lambda c: 1 / 0; from grimsheet_ui import cli; cli.main()"


@pytest.mark.parametrize(
    ("script", "command", "code"), [(FAULTY_WINDOW, "open", 0), (FAULTY_COMMAND, "calc", 1)], ids=["window", "command"]
)
def test_an_unexpected_exception_is_a_plain_message_and_a_log_entry(tmp_path, script, command, code):
    arguments = [sys.executable, "-c", script, command, written(tmp_path / "a.json", YSOLDE)]
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=60, env=os.environ)
    assert done.returncode == code
    assert "an error of its own (ZeroDivisionError)" in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    assert "Traceback" in log_path().read_text(encoding="utf-8")


@pytest.fixture
def one_damaged(user, library_path, tmp_path):
    """Odo and Ysolde, both selected; her record is damaged. Gives the file that she was exported to before."""
    for name in ("Ysolde", "Odo"):
        user.have(YSOLDE | {"name": name})
    user.quit()
    run("export", "Ysolde", "-o", tmp_path / "sound.json")
    sql(library_path, "UPDATE record SET record = '{' WHERE name = 'Ysolde'")
    user.launch()
    user.window.select(list(user.editor.records.listings))
    return tmp_path / "sound.json"


@pytest.mark.parametrize("command", ["Export…", "Print or PDF…", "At the table…"])
def test_commands_on_several_go_on_without_a_damaged_one_and_name_it(user, one_damaged, tmp_path, monkeypatch, command):
    monkeypatch.setattr(ask, "save_path", lambda *_: tmp_path / "all.json")
    user.menu(command)
    if command == "Export…":
        user.choose("What", "Whole library: 2 characters")
    assert 'Left out, as damaged: "Ysolde"' in user.words
    if command == "Export…":
        user.export()
        assert [one.name for one in read_characters(tmp_path / "all.json").characters] == ["Odo"]


def test_importing_its_file_mends_a_damaged_record(one_damaged):
    assert run("import", "--replace", one_damaged).exit_code == 0
    assert on_disk()["Ysolde"].level == 3


def test_a_deleted_library_is_not_passed_off_as_a_first_start(user, library_path):
    user.have(YSOLDE)
    user.quit()
    library_path.unlink()
    assert "its newest backup holds 1 character" in run("list").stderr
    user.launch()
    assert "its newest backup holds 1 character" in user.words
    user.menu("Backups…")
    user.click("Restore")
    assert (user.cells("Characters"), run("list").stderr) == (["Ysolde"], "")


def test_damage_met_while_saving_offers_a_backup_and_keeps_the_edit(user, library_path):
    user.have(YSOLDE)
    user.restart()
    ((page,),) = sql(library_path, "SELECT rootpage FROM sqlite_master WHERE name = 'checkpoint'")
    user.library.close()
    with library_path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    user.click("Level up")
    user.click("Restore a backup…")
    user.click("Restore")
    assert (on_disk()["Ysolde"].level, "not saved" in user.words) == (4, False)


def test_an_import_says_when_it_takes_a_character_out_of_the_trash(user, tmp_path):
    user.have(YSOLDE)
    id = user.character.id
    user.click("Level up")
    user.menu("Delete character")
    assert "1 was in the trash" in run("import", written(tmp_path / "old.json", YSOLDE | {"id": id})).stdout
    assert [(one.reason, one.level) for one in user.library.history.of(character_key(id))[:2]] == [
        ("Added", 3),
        ("Deleted", 4),
    ]
