"""Start-up beside a bare PySide6 window. Needs a display: xvfb-run -a .venv/bin/python tests/benchmarks/start.py

Each figure is the time from starting a process until it reports. Runs alternate, and the medians are compared.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 15

BARE = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Bare(QMainWindow):
    def paintEvent(self, event):
        print(flush=True)
        os._exit(0)
app = QApplication([])
window = Bare()
window.resize(1366, 768)
window.show()
app.exec()
"""
FIRST_PAINT = """
import os
from grimsheet_ui import cli, frame
paint = frame.Frame.paintEvent
def report(self, event):
    paint(self, event)
    print(flush=True)
    os._exit(0)
frame.Frame.paintEvent = report
cli.main()
"""
EDITABLE = """
import os
from grimsheet_ui import cli, frame
from PySide6.QtCore import QTimer
def done():
    print(flush=True)
    os._exit(0)
def titled(self, title):
    if title.endswith(" — Grimsheet"):
        QTimer.singleShot(0, lambda: (self.repaint(), done()))
frame.Frame.setWindowTitle = titled
cli.main()
"""
PAIRS = {
    "First paint, beside a bare window": (FIRST_PAINT, BARE),
    "An editable character, beside a bare window that imports sqlmodel": (EDITABLE, "import sqlmodel" + BARE),
}


def seconds(script):
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline(), "the program ended without reporting"
        return time.perf_counter() - started


def stock_library():
    from grimsheet.files.characters import examples
    from grimsheet.games.demons_of_light import GAME
    from grimsheet.library.store import Library
    from grimsheet_ui.editor import LAST_OPENED

    with Library() as library:
        library.save({"a": GAME.evaluate(examples(GAME)[0].but(id="a"))})
        library.remember(LAST_OPENED, "a")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GRIMSHEET_LIBRARY"] = str(Path(folder, "library.sqlite"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled already
        stock_library()
        for title, scripts in PAIRS.items():
            ours, bare = map(statistics.median, zip(*([seconds(s) for s in scripts] for _ in range(RUNS)), strict=True))
            print(f"{title}: {ours / bare:.2f}× ({ours * 1000:.0f} ms and {bare * 1000:.0f} ms)")
