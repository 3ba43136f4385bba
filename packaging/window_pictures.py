"""Redraws the manual's pictures of the window: xvfb-run -a .venv/bin/python packaging/window_pictures.py"""

import sys
import tempfile
import time
from pathlib import Path

from dev import ROOT
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from grimsheet.files.characters import examples
from grimsheet.games import GAMES

sys.path.append(str(ROOT / "tests"))
from support.encounter_screen import play_some_turns, prepare_example
from support.window import User, settle

TRAVELLER = {
    "game": "demon-lord",
    "name": "Vex",
    "ancestry": "Goblin",
    "coins": {"ss": 2, "cp": 4},
    "inventory": [
        {"name": "Dagger", "equipped": True},
        "Backpack",
        {"name": "Rope", "inside": "Backpack"},
        {"name": "Healing Potion", "quantity": 2, "inside": "Backpack"},
        "Mule",
        {"name": "Tent", "inside": "Mule"},
        {"name": "Rations", "quantity": 7, "inside": "Mule"},
        {"name": "Chest", "carried": False},
    ],
}


def save(user: User, name: str) -> None:
    QTest.qWait(200)
    picture = user.frame.grab()
    if user.front is not user.frame:
        with QPainter(picture) as painter:
            painter.drawPixmap(user.frame.mapFromGlobal(user.front.pos()), user.front.grab())
    picture.save(str(ROOT / "docs" / "images" / f"{name}.png"))


if __name__ == "__main__":
    QApplication([]).setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder, "library.sqlite"))
        user.editor.add("Add", [character for game in GAMES.values() for character in examples(game)])
        user.find("Characters").setFocus()
        user.point("Level up")
        save(user, "window")
        user.editor.preview()
        user.menu("Dark theme")
        user.click_cell("Key numbers", 2)
        save(user, "window-explain")
        user.menu("Light theme")
        user.have(TRAVELLER)
        user.turn_to("Gear")
        save(user, "belongings")
        prepare_example(user, "demon-lord")
        while user.window.encounters.forecast.background.is_busy:
            time.sleep(0.1)  # unlike qWait, it lets the forecast's thread run
            settle()
        save(user, "encounter-prepare")
        user.click("Start the fight")
        play_some_turns(user, 3)
        save(user, "encounter-fight")
        user.quit()
