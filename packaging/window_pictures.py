"""Redraws the manual's pictures of the window, or those of the scenes that are named.

xvfb-run -a -s "-screen 0 1366x768x24" .venv/bin/python packaging/window_pictures.py [SCENE…]
"""

import sys
import tempfile
from pathlib import Path

from dev import ROOT
from PySide6.QtGui import QCursor, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

sys.path.append(str(ROOT / "tests"))
from window_scenes import SCENES

from grimsheet_ui.fields.stats import HIGHLIGHT_MS
from support.window import User


def save(user: User, name: str) -> None:
    QTest.qWait(HIGHLIGHT_MS + 200)
    picture = user.frame.grab()
    if user.front is not user.frame:
        with QPainter(picture) as painter:
            painter.drawPixmap(user.frame.mapFromGlobal(user.front.pos()), user.front.grab())
    picture.save(str(ROOT / "docs" / "images" / f"{name}.png"))


if __name__ == "__main__":
    QApplication([]).setStyle("Fusion")
    QCursor.setPos(0, 760)  # off the window, where it points at nothing
    for scene in sys.argv[1:] or SCENES:
        with tempfile.TemporaryDirectory() as folder:
            user = User(Path(folder, "library.sqlite"))
            user.menu("Light theme")
            for name in SCENES[scene](user):
                save(user, name)
            user.quit()
