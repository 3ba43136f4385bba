"""macOS gives "Open with" files as events. Qt handles them alike on every system, so they are sent here by hand."""

import json
import subprocess
import sys

import pytest

from support.files import written
from support.games.demons_of_light import YSOLDE

SCRIPT = """
import json, os, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog
from grimsheet_ui import main
from grimsheet_ui.shell import launch

app = launch.application()

def send(*files):
    for file in files:
        app.postEvent(app, QFileOpenEvent(file))

def titles():
    return sorted(widget.windowTitle() for widget in app.topLevelWidgets() if widget.isVisible())

def wait_for(title):
    while title not in titles():
        QTest.qWait(20)

def steps():
    wait_for("Ysolde — Grimsheet")
    dialog = QDialog(windowTitle="Asking")
    dialog.setModal(True)
    dialog.show()
    send("abel.json")
    QTest.qWait(400)
    seen = [titles()]
    dialog.close()
    wait_for("Abel — Grimsheet")
    send("ysolde.json", "abel.json")
    while not app.activeModalWidget():
        QTest.qWait(20)
    QTest.qWait(400)
    print(json.dumps([*seen, titles()]), flush=True)
    os._exit(0)

send(*sys.argv[1:] or ["ysolde.json"])
run = app.exec
app.exec = lambda: (QTimer.singleShot(0, steps), run())
main.main()
"""


@pytest.mark.parametrize("arguments", [[], ["open", "ysolde.json"]], ids=["from the Finder", "from a terminal"])
def test_files_open_at_the_start_and_later_but_never_under_a_dialog(tmp_path, arguments):
    written(tmp_path / "ysolde.json", YSOLDE)
    written(tmp_path / "abel.json", YSOLDE | {"name": "Abel"})
    command = [sys.executable, "-c", SCRIPT, *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, check=True)
    assert json.loads(done.stdout) == [["Asking", "Ysolde — Grimsheet"], ["Abel — Grimsheet", "Import"]]
