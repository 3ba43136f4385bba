"""Previews with and without a first round, and sorting by it: xvfb-run -a .venv/bin/python tests/benchmarks/worth.py

A preview is an edit that is evaluated and painted in the sidebar. Each of the examples tries other defences, attributes
and levels, new gear, and new spells or skills. No edit is weighed twice. The sides take turns to go first, and a kind's
figure is the ratio of their total CPU times. For sorting and shading, the figure is the longest that the window went
without answering.
"""

import gc
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from itertools import cycle
from operator import itemgetter, methodcaller
from pathlib import Path
from random import Random
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import grimsheet
from grimsheet.content.catalog import kinds_of, offered
from grimsheet.content.packs import Pack
from grimsheet.core.model import edits
from grimsheet.games import GAMES
from grimsheet.games.daemonia.rules.edits import learn
from grimsheet.library.keys import pack_key
from grimsheet_ui.fields.worth.common import AFTER_PAINT_MS

sys.path.append(str(Path(__file__).parent.parent))
from support.window import User, settle

OFFERS, SPELLS = 16, 500


def choices(sheet):
    """Returns the edits to try, by their kind."""
    game, character = sheet.game, sheet.character

    def adjusted(stat, amount):
        return lambda old: edits.append(old, "adjustments", {"stat": stat, "add": amount, "reason": "A try"})

    def some(kind):
        every = offered(game, kinds_of(game)[kind])
        return Random(character.name).sample(every, min(len(every), OFFERS))

    if game.key == "daemonia":
        learned = [lambda _, skill=skill: learn(sheet, skill) for skill in some("skill")]
    else:
        learned = [partial(edits.append, field="spells", entry=spell) for spell in some("spell")]
    return {
        "defence": [adjusted(game.vitals.stats[1], amount) for amount in range(-4, 5) if amount],
        "attribute": [adjusted(stat, amount) for stat in sheet.attributes for amount in (-2, 2)],
        "level": [methodcaller("but", level=level) for level in character.levels[:12] if level != character.level],
        "gear": [partial(edits.carry, item=item) for item in some("item")],
        "spell or skill": learned,
    }


def previews(user, game):
    panel, times, changing = None, defaultdict(list), 0

    def with_figures(edit):
        user.editor.preview()
        settle()
        started = time.process_time()
        user.editor.preview("Try", edit)
        settle()
        return time.process_time() - started

    def without(edit):
        """The panel neither leaves room for a first round, nor works one out."""
        panel.fight.hide()
        panel.remarks.hide()
        with patch.object(panel, "_show_worth", lambda *_: None):
            return with_figures(edit)

    for example in sorted((game.data / "examples").iterdir()):
        user.editor.add("Add", grimsheet.load(example))
        QTest.qWait(2 * AFTER_PAINT_MS)  # the sidebar works out the open character's own figures
        gc.freeze()  # or one pass over all that is loaded would fall to either side by chance
        panel = user.window.character_view.sidebar.what_if
        for kind, tries in choices(user.editor.sheet).items():
            for at, edit in enumerate(tries):
                first = without(edit) if at % 2 else None
                whole = with_figures(edit)
                changing += bool(panel.fight.text())
                times[kind].append((whole, first or without(edit)))
    times["all"] = every = [pair for pairs in times.values() for pair in pairs]
    ratios = [
        f"{kind} {sum(map(itemgetter(0), own)) / sum(map(itemgetter(1), own)):.2f}×" for kind, own in times.items()
    ]
    whole, plain = (statistics.mean(side) * 1000 for side in zip(*every, strict=True))
    print(f"{game.title}, {len(every)} previews of which {changing} change a figure: {', '.join(ratios)}", end=" ")
    print(f"({whole:.1f} ms beside {plain:.1f} ms)", flush=True)


def pauses(title, ranking):
    found = []
    while ranking.is_busy:
        started = time.process_time()
        QApplication.processEvents()
        found.append(time.process_time() - started)
    print(f"{title}, {ranking.done} choices: longest pause {max(found) * 1000:.0f} ms, {sum(found):.1f} s in all")


def sorting(user):
    game = GAMES["demon-lord"]
    usual = cycle(offered(game, kinds_of(game)["spell"]))
    spells = [spell.but(name=f"{spell.name} {number}") for number, spell in zip(range(SPELLS), usual, strict=False)]
    user.editor.apply_changes("Add", {pack_key(game.key, "Many"): Pack(game.key, "Many").holding(spells)})
    user.have({"game": game.key, "level": 3, "novice_path": "Magician"})
    user.turn_to("Spells")
    user.click("Learn spells…")
    user.choose("Sort by", "Most damage dealt")
    pauses("Sorting spells", user.front.order.ranking)
    user.front.reject()


def shading(user):
    user.editor.add("Add", grimsheet.load(GAMES["daemonia"].data / "examples" / "1-gorehound.json"))
    user.turn_to("Skills")
    button = user.find("Shade by worth")
    button.menu().actions()[1].trigger()
    pauses("Shading a tree", button.ranking)


if __name__ == "__main__":
    QApplication([]).setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder, "library.sqlite"))
        for game in GAMES.values():
            previews(user, game)
        sorting(user)
        shading(user)
        user.quit()
