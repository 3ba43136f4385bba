"""The window shows the last character before sqlmodel is loaded, and nothing that happens meanwhile is lost."""

import subprocess
import sys

import pytest

from grimsheet.library.location import log_path
from grimsheet.library.store import Library
from grimsheet_ui.state.editor import LAST_OPENED
from support.library import sheets

# It runs `steps` in the real program, either before sqlmodel starts to load or while another thread is loading it.
SCRIPT = """
import gc, os, subprocess, sys, threading, traceback
from PySide6.QtCore import QTimer
from grimsheet_ui import main
from grimsheet_ui.shell import frame, writer_loader

loading, may_load = threading.Event(), threading.Event()
def gate(event, arguments):  # not a finder, which would hold up every other thread's imports too
    if event == "import" and arguments[0] == "sqlmodel":
        loading.set()
        assert may_load.wait(30)
sys.addaudithook(gate)
writer_loader.START_MS = 0 if {during} else 60_000

def write(notes):
    may_load.set()
    window.editor.apply("Write", lambda character: character.but(notes=notes))

def run(top):
    global window
    window = top.centralWidget()
    if {during} and not loading.is_set():
        return QTimer.singleShot(10, lambda: run(top))
    try:
        top.repaint()
        assert window.editor.sheet.character.name == "Odo" and "sqlmodel" not in sys.modules
        exec({steps!r}, globals())
    except BaseException:
        traceback.print_exc()
        os._exit(1)

def titled(top, title):
    if "Odo" in title:
        del frame.Frame.setWindowTitle
        QTimer.singleShot(0, lambda: run(top))
frame.Frame.setWindowTitle = titled
main.main()
"""
ELSEWHERE = """
from grimsheet.games import evaluate
from grimsheet.library.keys import key_of
from grimsheet.library.store import Library
with Library() as library:
    odo = library.load(library.setting("last opened")).but(notes="theirs")
    library.save({key_of(odo): evaluate(odo)})
"""
QUIT = "may_load.set(); window.frame.close()"

at_each_moment = pytest.mark.parametrize("during", [False, True], ids=["before loading", "while loading"])


@pytest.fixture(autouse=True)
def odo(library_path):
    with Library() as library:
        library.save(sheets("Odo"))
        library.remember(LAST_OPENED, library.listings()[0].id)


def start(during, *steps):
    script = SCRIPT.format(during=during, steps="\n".join(steps))
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    assert not log_path().exists(), log_path().read_text(encoding="utf-8")
    return done.stdout.strip()


def notes_by_name():
    with Library() as library:
        return {listing.name: library.load(listing.id).notes for listing in library.listings()}


@at_each_moment
def test_an_early_edit_is_on_disk_once_it_is_called_saved(during):
    said = start(during, "write('mine')", "print(window.saved.text(), flush=True)", "os._exit(0)")
    assert (said, notes_by_name()) == ("All changes saved", {"Odo": "mine"})


@at_each_moment
def test_quitting_early_keeps_what_was_being_typed(during):
    start(during, "window.editor.flushing.connect(lambda: write('half typed'))", "window.frame.close()")
    assert notes_by_name() == {"Odo": "half typed"}


@at_each_moment
def test_quitting_early_without_an_edit_leaves_the_file_as_it_was(during, library_path):
    before = library_path.read_bytes()
    start(during, QUIT)
    assert library_path.read_bytes() == before


@at_each_moment
def test_what_another_program_writes_meanwhile_is_kept_beside_the_edit(during):
    elsewhere = f"subprocess.run([sys.executable, '-c', {ELSEWHERE!r}], check=True)"
    start(during, elsewhere, "write('mine')", QUIT)
    assert notes_by_name() == {"Odo": "theirs", "Odo (my copy)": "mine"}


def test_garbage_is_collected_again_once_sqlmodel_is_loaded():
    look = "timer = QTimer(interval=10); timer.timeout.connect(lambda: gc.isenabled() and window.frame.close())"
    assert start(True, "print(gc.isenabled())", "may_load.set()", look, "timer.start()") == "False"
