"""What the start and the quick commands must not import. Each of these would add to every wait."""

import json
import subprocess
import sys

import pytest

from grimsheet.files.characters import examples, write_json
from grimsheet.games import GAMES, evaluate
from grimsheet.library.keys import key_of
from grimsheet.library.store import Library
from grimsheet_ui.state.editor import LAST_OPENED

START = """
import json, os, sys
from PySide6.QtCore import QTimer
from grimsheet_ui import main
from grimsheet_ui.shell import frame
def report(top):
    print(json.dumps([top.centralWidget().character_view.isVisible(), *sys.modules]), flush=True)
    os._exit(0)
frame.Frame.setWindowTitle = lambda top, title: "—" in title and QTimer.singleShot(0, lambda: report(top))
main.main()
"""
COMMAND = """
import json, sys
from grimsheet_ui.cli import grimsheet
grimsheet(sys.argv[1:], standalone_mode=False)
print(json.dumps(list(sys.modules)))
"""
NEVER = (
    "sqlmodel",
    "pathvalidate",
    "grimsheet.content.npcs.chooser",
    "grimsheet.content.prose",
    "grimsheet.encounters.encounter",
    "grimsheet.generating",
)


def printed_by(script, *arguments):
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, check=True, timeout=60)
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.parametrize(
    ("game", "unneeded"),
    [
        (
            "demons-of-light",
            [
                "grimsheet.content.usual_types",
                "grimsheet_ui.fields.forms.inputs",
                "grimsheet_ui.fields.pickers.offers",
                "grimsheet_ui.state.pack_edits",
            ],
        ),
        ("demon-lord", ["grimsheet_ui.games.demon_lord.levels", "grimsheet_ui.games.demon_lord.spells"]),
        ("daemonia", ["grimsheet_ui.games.daemonia.tree"]),
    ],
)
def test_the_window_shows_a_character_without_what_its_first_page_does_not_need(game, unneeded, library_path):
    character = examples(GAMES[game])[0].but(id="first")
    with Library() as library:
        library.save({key_of(character): evaluate(character)})
        library.remember(LAST_OPENED, "first")
    is_shown, *modules = printed_by(START)
    assert is_shown
    assert {*NEVER, *unneeded, "reportlab", "grimsheet.sharing.outgoing"}.intersection(modules) == set()


@pytest.mark.parametrize(
    ("command", "unneeded"),
    [("calc", ["reportlab"]), ("pdf", ["grimsheet.content.npcs.wording", "grimsheet.statblock.creature_lines"])],
)
def test_a_command_reads_a_character_without_the_rest_of_the_program(command, unneeded, tmp_path):
    write_json(examples(GAMES["demons-of-light"])[:1], file := tmp_path / "one.json")
    modules = printed_by(COMMAND, command, file, *(["-o", tmp_path / "one.pdf"] if command == "pdf" else []))
    assert {*NEVER, *unneeded, "grimsheet.content.usual_types", "PySide6"}.intersection(modules) == set()
