"""What the monkey types, pastes and opens, and its answers to the program's questions."""

import io
import json
from contextlib import redirect_stdout
from unittest.mock import patch

from PIL import Image
from PySide6.QtGui import QDesktopServices

from grimsheet.games import GAMES
from grimsheet_ui.cli import grimsheet
from grimsheet_ui.features.printing import printer
from grimsheet_ui.widgets import ask
from support.night import Evening

SMALL_NUMBERS = ["1", "2", "3", "4"]
NUMBERS = [*SMALL_NUMBERS, "0", "7", "15", "20", "-2", "+4", "-5!", "100", "5000000", "-5000000", "9" * 22, "2.5"]
DICE = ["1d20", "3d6+2", "99d99", "0d0", "d", "4 1 6", "6 6 6", "10 10"]
WORDS = ["Wight", "Chain", "Bow", "Fire", "Rope", "o", "n/a", "-", "", " "]
OTHER_SCRIPTS = ["Åsa", "Ольга", "鬼火", "سلام", "🕯", "¾", "³", "٧"]
MARKUP = ["<i>a</i> &lt;", "Salt & Iron", "a, b; c", "=2*3", "%d {} {name}", "[sum] [dice]", "a: b", *"'\"\\("]
AWKWARD_SHAPES = ["m" * 300, "On and on " * 120, "left\tright", "upper\nlower"]
TEXTS = NUMBERS + DICE + WORDS + OTHER_SCRIPTS + MARKUP + AWKWARD_SHAPES
BROAD_SEARCHES = ["", "", "a", "r"]

NPC_ROWS = """\
Game,Name,Level,Gear,Attacks
Demons of Light,Brannoc,3,"Bow, Chain",
Daemonia,Gnawer,2,,Bite +3 (1d8)
Demon Lord,Unreadable,many,,
"""
SPELL_ROWS = """\
Name,Tradition,Type,Rank,Description
Ember,Fire,Utility,0,A small light.
Cinders,Fire,Attack,1,1d6 damage
"""
PASTES = [NPC_ROWS, SPELL_ROWS, "Name\tLevel\nTabbed\t4\n", "Name\nAlone\n", ""]

CONTENT_PACK = """\
name = "Saltmarsh"
game = "daemonia"

[[metamorphosis]]
name = "Brine"

[[skill]]
name = "Undertow"
tree = "Brine"
branch = "malice"
stamina = 1
"""
RULES_PACK = """\
name = "Fridays"
game = "demons-of-light"

[house_rules]
movement = 12

[[item]]
name = "Chain"
slots = 3
"""
TEXT_FILES = {
    "npcs.csv": NPC_ROWS,
    "spells.csv": SPELL_ROWS,
    "content.toml": CONTENT_PACK,
    "rules.toml": RULES_PACK,
    "broken.png": "This is not a picture.",
    "broken.json": '{"game": "daemonia", "nmae": "Slip"}',
}

CAMPAIGN, PLAYER = "c", "Player"  # the id of the evening's campaign, and how its players' names begin
GRUDGE = {
    "name": "Grudge",
    "to_hit": 2,
    "damage": "1d6",
    "uses": 2,
    "situations": [
        {"words": "If the target is hurt", "applies": "added", "damage": "2d6"},
        {"words": "If the target flees", "applies": "instead", "damage": "1d3"},
        {"words": "When the moon is up", "applies": "added", "boons": 1},
        {"words": "When the user is last", "applies": "added", "heals": "1d3", "whom": "user"},
        {"words": "Sacrifice", "whom": "user", "spends_use": True, "heals": "1d6"},
    ],
}


class Files:
    """The only folder that the monkey opens from and saves to. What it exports, it may later import."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        for name, text in TEXT_FILES.items():
            (folder / name).write_text(text, encoding="utf-8")
        Image.new("RGB", (800, 600), "darkslateblue").save(folder / "portrait.png")

    def every(self):
        return sorted(path for path in self.folder.iterdir() if path.is_file())

    def write_evening(self, random):
        """Returns a campaign's file, in which everyone who fights has an action with situations."""
        evening = Evening(random.choice(list(GAMES.values())), town=3, seed=random.randrange(1000))
        evening.party = [_with_grudge(member.but(name=f"{PLAYER} {member.name}")) for member in evening.party]
        evening.minions = list(map(_with_grudge, evening.minions))
        evening.boss, evening.guard = _with_grudge(evening.boss), _with_grudge(evening.guard)
        return evening.write(self.folder / "evening.json")

    def write_characters(self, seed):
        """Returns files with built characters and a creature of each game."""
        paths = []
        creatures = []
        for game in GAMES:
            path = self.folder / f"{game}.json"
            command = ["generate", game, "--count", "2", "--level", "1-8", "--seed", str(seed), "-o", str(path)]
            with redirect_stdout(io.StringIO()):
                grimsheet(command, standalone_mode=False)
            paths.append(path)
            bite = {"name": "Bite", "to_hit": 3, "damage": "1d8"}
            creatures.append({"game": game, "name": "Wight", "group": "Barrow", "quick": {"attacks": [bite]}})
        quick_path = self.folder / "quick.json"
        quick_path.write_text(json.dumps(creatures), encoding="utf-8")
        return [*paths, quick_path]


def _with_grudge(character):
    return character.but(features=[*character.features, GRUDGE])


class Answers:
    """Stands in for the dialogs that lead out of the program or block until they are answered."""

    def __init__(self, files, random, journal):
        self._files = files
        self._random = random
        self._journal = journal

    def install(self):
        # patch.object refuses a name that is gone, so a renaming cannot let the real dialog through.
        for question in (self.open_paths, self.save_path, self.folder, self.choose, self.tell):
            patch.object(ask, question.__name__, question).start()
        patch.object(printer, "choose_printer", return_value=None).start()
        patch.object(QDesktopServices, "openUrl", return_value=False).start()

    def open_paths(self, _parent, _title, kinds, many=True):
        offered = self._files.every()
        if self._random.random() < 0.9:  # otherwise as with "All files"
            offered = [path for path in offered if f"*{path.suffix}" in kinds]
        count = self._random.choices([0, 1, 2], [1, 6, 1])[0]
        if not many:
            count = min(count, 1)
        paths = self._random.sample(offered, min(count, len(offered)))
        self._journal.note(f"  open {[path.name for path in paths]}")
        return paths

    def save_path(self, _parent, _title, name, _kinds):
        suffix = name.rpartition(".")[2]
        file_name = f"saved-{self._journal.step}.{suffix}"
        answer = self._random.choices([file_name, f"missing/{file_name}", None], [10, 1, 1])[0]
        self._journal.note(f"  save as {answer}")
        if answer is None:
            return None
        return self._files.folder / answer

    def folder(self, _parent, _title):
        return self._files.folder / "one-each"

    def choose(self, _parent, title, _text, answers):
        answer = None
        if self._random.random() < 0.8:
            answer = self._random.choice(list(answers))
        self._journal.note(f"  answer {title!r} with {answer!r}")
        return answer

    def tell(self, _parent, title, _text):
        self._journal.note(f"  dismiss {title!r}")
