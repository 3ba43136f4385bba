import shutil

import pytest
from PySide6.QtWidgets import QWidget

from grimsheet.library import backups
from grimsheet.library.location import backups_folder
from grimsheet.library.store import Library
from grimsheet_ui.features.recovery.backups import open_library
from grimsheet_ui.widgets import ask
from support.games.demons_of_light import YSOLDE
from support.library import damage_table, leave_in_journal, on_disk, sheets, sql
from support.window import clicking


@pytest.fixture
def chosen(tmp_path, monkeypatch):
    """Another computer's library, which the user picks when asked for a file."""
    path = tmp_path / "stick" / "laptop.sqlite"
    with Library(path) as library:
        library.save(sheets("Odo", "Vex"))
    monkeypatch.setattr(ask, "open_paths", lambda *_: [path])
    return path


def test_restoring_from_a_chosen_file(user, chosen, questions):
    user.have(YSOLDE)
    before = chosen.read_bytes()
    user.menu("Backups…")
    user.click("Restore from a file…")
    assert "laptop.sqlite holds 2 characters" in questions[0]
    assert (user.cells("Characters"), list(on_disk())) == (["Odo", "Vex"], ["Odo", "Vex"])
    assert [one.characters for one in backups.backups(user.library.path)] == [1]
    assert (list(chosen.parent.iterdir()), chosen.read_bytes()) == ([chosen], before)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.write_text("my shopping list, at some length"), "not a Grimsheet library"),
        (lambda path: path.write_bytes(b""), "not a Grimsheet library"),
        (lambda path: damage_table(path, "checkpoint"), "damaged"),
        (lambda path: sql(path, "PRAGMA application_id = 1"), "another program's database"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Grimsheet"),
    ],
)
def test_a_file_that_cannot_be_restored_changes_nothing(user, chosen, questions, spoil, said):
    user.have(YSOLDE)
    spoil(chosen)
    user.menu("Backups…")
    user.click("Restore from a file…")
    assert (said in user.words, questions, list(on_disk())) == (True, [], ["Ysolde"])


def test_a_damaged_library_can_be_restored_from_a_file_too(qapp, library_path, chosen, monkeypatch):
    library_path.write_text("nothing like a library any more")
    monkeypatch.setattr(ask, "choose", clicking("Restore from a file…"))
    open_library(QWidget()).close()
    assert list(on_disk()) == ["Odo", "Vex"]


def test_the_dialog_shows_what_backups_take_up(user):
    user.have(YSOLDE)
    user.menu("Backups…")
    for _ in range(2):
        user.click("Back up now")
    size = backups.backups(user.library.path)[0].path.stat().st_size
    assert user.cells("Backups")[0].endswith(f"1 character · {size / 1000:.1f} kB")
    assert f"2 backups, {2 * size / 1000:.1f} kB in all" in user.words


def test_a_backup_that_fails_on_quitting_says_so(user, library_path, monkeypatch):
    user.have(YSOLDE)
    backups_folder(library_path).write_text("in the way")
    asked = []
    monkeypatch.setattr(ask, "choose", lambda _parent, _title, text, _answers: asked.append(text))
    assert not user.frame.close()
    assert "Your edits are saved, but no backup could be made" in asked[0]
    backups_folder(library_path).unlink()


def test_a_damaged_library_is_set_aside_with_its_journal_unmerged(qapp, library_path, questions):
    with Library() as library:
        library.save(sheets(*map(str, range(40))))
    leave_in_journal(library_path, "last")
    with library_path.open("r+b") as file:
        file.seek(file.read().index(b'"id":"5"') // 4096 * 4096)
        file.write(b"\xff" * 200)
    before = {path.name: path.read_bytes() for path in (library_path, library_path.with_name("library.sqlite-wal"))}
    open_library(QWidget()).close()
    (folder,) = library_path.parent.glob("*-damaged-*")
    assert {name: (folder / name).read_bytes() for name in before} == before


def test_a_backup_that_is_copied_into_place_beside_a_leftover_journal(library_path):
    with Library() as library:
        library.save(sheets("a"))
        backup = backups.back_up(library_path)
        library.save(sheets(*map(str, range(40))))
    leave_in_journal(library_path, "last")
    shutil.copyfile(backup.path, library_path)
    assert (list(on_disk()), sql(library_path, "PRAGMA integrity_check")) == (["a"], [("ok",)])
