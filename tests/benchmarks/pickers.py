"""Pickers with 5,000 entries more, as ratios within one run: xvfb-run -a .venv/bin/python tests/benchmarks/pickers.py

The yardstick is the same picker with only the built-in content. The sides alternate, and their medians are compared.
Times are CPU times. The window finishes its idle work before each step, as it does while a user reaches for a key,
unless the row says “at once”.
"""

import statistics
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from grimsheet.content.catalog import kinds_of, offered
from grimsheet.content.packs import Pack
from grimsheet.games import GAMES
from grimsheet.library.keys import pack_key
from grimsheet.library.store import Library
from grimsheet_ui.widgets.slices import Slices

sys.path.append(str(Path(__file__).parent.parent))
from support.window import User, settle

ENTRIES, PATHS = 5000, 600
CASES = [
    ({"game": "demon-lord", "level": 3, "novice_path": "Magician"}, "spell", "Spells", "Learn spells…"),
    ({"game": "demon-lord", "level": 3}, "item", "Gear", "Add gear…"),
    ({"game": "demons-of-light"}, "item", "Gear", "Add gear…"),
]


def seconds(action, *arguments):
    started = time.process_time()
    action(*arguments)
    settle()
    return time.process_time() - started


def pause(user):
    while any(slices.is_busy for slices in user.frame.findChildren(Slices)):
        QTest.qWait(10)


def report(title, runs):
    many, few = (statistics.median(side) for side in zip(*runs, strict=True))
    print(f"  {title}: {many / few:.1f}× ({many * 1000:.0f} ms beside {few * 1000:.0f} ms)", flush=True)


def stocked(path, game, kind, count=ENTRIES):
    usual = cycle(offered(game, kinds_of(game)[kind]))
    entries = [one.but(name=f"{one.name} {number}") for number, one in zip(range(count), usual, strict=False)]
    with Library(path) as library:
        library.save({pack_key(game.key, "Many"): Pack(game.key, "Many").holding(entries)})
    return path


def compare(folder, record, kind, page, button):
    game = GAMES[record["game"]]
    print(f"{game.title}, {kind}s")
    paths = stocked(Path(folder, "many.sqlite"), game, kind), Path(folder, "few.sqlite")
    users = [User(path) for path in paths]
    for user in users:
        user.have(record)
        user.turn_to(page)
        user.click(button)  # or the side that goes first would pay for the imports of both
        user.quit()

    def start(user):
        took = seconds(user.launch)
        user.quit()
        return took

    def opening(user):
        took = seconds(user.find(button).click)
        user.click("Done")
        return took

    def first_key(user, key, is_at_once=False):
        user.click(button)
        if not is_at_once:
            pause(user)
        took = seconds(QTest.keyClick, user.find("Search"), key)
        user.click("Done")
        return took

    report("Building the window", [[start(user) for user in users] for _ in range(5)])
    for user in users:
        user.launch()
        user.turn_to(page)
        pause(user)
    report("Opening it first", [[opening(user) for user in users]])
    report("Opening it again", [[opening(user) for user in users] for _ in range(7)])
    for key, matches in (("z", "few"), ("a", "most")):
        report(f"The first keystroke, matching {matches}", [[first_key(user, key) for user in users] for _ in range(5)])
    report("The first keystroke, at once", [[first_key(user, "z", True) for user in users] for _ in range(5)])
    for user in users:
        user.click(button)
        pause(user)
    fields, keys = [user.find("Search") for user in users], [*"ar 1", *[Qt.Key.Key_Backspace] * 4] * 5
    report("A keystroke", [[seconds(QTest.keyClick, field, key) for field in fields] for key in keys])
    report("Taking one", [[seconds(QTest.keyClick, field, Qt.Key.Key_Return) for field in fields] for _ in range(5)])
    for user in users:
        user.quit()


def compare_tiles(folder):
    print(f"{PATHS} more paths, as tiles")
    game, places = GAMES["demon-lord"], (Path(folder, "many.sqlite"), Path(folder, "few.sqlite"))
    stocked(places[0], game, "path", PATHS)
    users = [User(path) for path in places]
    for user in users:
        user.have({"game": game.key, "level": 7})
        user.turn_to("Levels")

    def opening(user):
        took = seconds(user.find("Choose the master path").click)
        user.click("Cancel")
        return took

    report("Opening it", [[opening(user) for user in users] for _ in range(7)])
    for user in users:
        user.click("Choose the master path")
    fields, keys = [user.find("Search") for user in users], [Qt.Key.Key_Down, Qt.Key.Key_Up] * 8
    report("Turning to another", [[seconds(QTest.keyClick, field, key) for field in fields] for key in keys])
    for user in users:
        user.quit()


if __name__ == "__main__":
    QApplication([]).setStyle("Fusion")
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            compare(folder, *case)
    with tempfile.TemporaryDirectory() as folder:
        compare_tiles(folder)
