"""The library's file is deleted, renamed or replaced while the window is open."""

import shutil
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QWidget

from grimsheet.library import backups
from grimsheet.library.keys import character_key
from grimsheet.library.store import Library
from grimsheet_ui.features.recovery.backups import open_library
from support.files import run
from support.games.demons_of_light import YSOLDE
from support.library import damage_table, on_disk, sheets, sql

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody move a file that is open")
PACK = 'name = "Ours"\ngame = "demons-of-light"\n[[item]]\nname = "Coat"\nslots = {}'


def levels():
    return {name: one.level for name, one in on_disk().items()}


def import_pack(folder, slots):
    (folder / "ours.toml").write_text(PACK.format(slots))
    assert run("pack", "import", folder / "ours.toml").exit_code == 0


def stored_packs():
    with Library() as library:
        return {pack.name: (pack.on, pack.kinds["item"][0].slots) for pack in library.packs.of("demons-of-light")}


@pytest.fixture
def library_path(tmp_path, monkeypatch):
    path = tmp_path / "data" / "library.sqlite"
    monkeypatch.setenv("GRIMSHEET_LIBRARY", str(path))
    return path


@pytest.fixture
def party(user, tmp_path):
    import_pack(tmp_path, 2)
    for name in ("Odo", "Ysolde"):
        user.have(YSOLDE | {"name": name})


@pytest.mark.parametrize(
    "lose",
    [
        lambda path: path.unlink(),
        lambda path: path.rename(path.with_name("old.sqlite")),
        lambda path: shutil.rmtree(path.parent),
    ],
    ids=["deleted", "renamed", "folder deleted"],
)
def test_a_library_that_is_gone_is_written_back_whole(user, party, library_path, lose):
    lose(library_path)
    user.click("Level up")
    assert "has written all of it back" in user.words
    assert "All changes saved" in user.words
    user.restart()
    assert (levels(), stored_packs()) == ({"Odo": 3, "Ysolde": 4}, {"Ours": (True, 2)})
    assert [one.reason for one in user.library.history.of(character_key(user.character.id))][-2:] == [
        "Before levelling up",
        "Added",
    ]


def test_the_renamed_file_is_whole_too(user, party, library_path):
    renamed = library_path.rename(library_path.with_name("old.sqlite"))
    user.click("Level up")
    assert sql(renamed, "SELECT name, level FROM record WHERE kind = 'character'") == [("Odo", 3), ("Ysolde", 3)]


def test_quitting_without_another_edit_writes_it_back(user, party, library_path):
    library_path.unlink()
    user.restart()
    assert levels() == {"Odo": 3, "Ysolde": 3}


def test_a_change_to_a_pack_notices_too(user, party, library_path):
    user.menu("Content…")
    user.click_cell("Packs", [text.partition(",")[0] for text in user.cells("Packs")].index("Ours"))
    library_path.unlink()
    user.click("Remove the pack")
    assert (levels(), stored_packs()) == ({"Odo": 3, "Ysolde": 3}, {})


def test_an_empty_library_that_a_command_has_started_meanwhile_gets_everyone(user, party, library_path):
    library_path.unlink()
    subprocess.run([sys.executable, "-m", "grimsheet_ui", "list"], check=True, capture_output=True)
    user.click("Level up")
    assert (levels(), stored_packs()) == ({"Odo": 3, "Ysolde": 4}, {"Ours": (True, 2)})
    assert user.character.name == "Ysolde"


def test_another_library_in_its_place_stands_and_what_differs_is_kept(user, party, library_path, tmp_path):
    other = backups.back_up(library_path).path.rename(tmp_path / "other.sqlite")
    with Library(other) as library:
        library.save(sheets("Stranger"))
    import_pack(tmp_path, 5)
    user.click("Level up")
    other.replace(library_path)
    user.click("Level up")
    assert "Another file has taken the library’s place" in user.words
    assert (user.character.name, user.cells("Characters")) == (
        "Ysolde (my copy)",
        ["Odo", "Stranger", "Ysolde", "Ysolde (my copy)"],
    )
    assert backups.backups(library_path)[0].characters == 2
    user.restart()
    assert levels() == {"Odo": 3, "Stranger": 1, "Ysolde": 3, "Ysolde (my copy)": 5}
    assert stored_packs() == {"Ours": (True, 2), "Ours (my copy)": (False, 5)}
    assert sql(library_path, "PRAGMA integrity_check") == [("ok",)]


def test_an_edit_to_one_that_both_libraries_agree_on_makes_no_copy(user, party, library_path):
    backups.back_up(library_path).path.replace(library_path)
    user.click("Level up")
    assert levels() == {"Odo": 3, "Ysolde": 4}


def test_a_backup_that_is_copied_over_the_open_library_is_not_corrupted(user, party, library_path):
    backup = backups.back_up(library_path)
    user.click("Level up")
    shutil.copyfile(backup.path, library_path)
    user.click("Level up")
    user.restart()
    assert levels() == {"Odo": 3, "Ysolde": 3, "Ysolde (my copy)": 5}
    assert sql(library_path, "PRAGMA integrity_check") == [("ok",)]


def test_the_file_is_whole_by_itself_soon_after_an_edit(user, party, library_path, qtbot):
    qtbot.waitUntil(lambda: library_path.with_name("library.sqlite-wal").stat().st_size == 0)
    assert sql(
        shutil.copy(library_path, library_path.with_name("copy.sqlite")),
        "SELECT name FROM record WHERE kind = 'character'",
    ) == [
        ("Odo",),
        ("Ysolde",),
    ]


def test_a_second_window_restores_a_damaged_library(user, party, library_path, questions):
    user.restart()
    user.editor.apply("Write", lambda character: character.but(notes="Since the backup"))
    sql(library_path, "PRAGMA wal_checkpoint(TRUNCATE)")
    damage_table(library_path, "record")
    open_library(QWidget()).close()
    user.click("Level up")
    user.restart()
    assert levels() == {"Odo": 3, "Ysolde": 3, "Ysolde (my copy)": 4}
    assert on_disk()["Ysolde (my copy)"].notes == "Since the backup"


def test_a_second_window_restores_a_library_whose_damage_this_one_never_met(user, party, library_path):
    user.restart()
    sql(library_path, "PRAGMA wal_checkpoint(TRUNCATE)")
    damage_table(library_path, "roll")
    with Library() as second:
        second.restore(backups.newest_sound(library_path))
    user.click("Level up")
    user.restart()
    assert levels() == {"Odo": 3, "Ysolde": 4}


def test_a_file_that_is_no_library_is_left_alone_and_the_edit_kept(user, party, library_path, tmp_path):
    (tmp_path / "list").write_text("my shopping list, at some length")
    (tmp_path / "list").replace(library_path)
    user.click("Level up")
    assert ("not saved" in user.words, library_path.read_text(encoding="utf-8")) == (
        True,
        "my shopping list, at some length",
    )
    library_path.unlink()
    user.click("Try again")
    assert levels() == {"Odo": 3, "Ysolde": 4}
