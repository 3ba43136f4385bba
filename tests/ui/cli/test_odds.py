import json
import subprocess
import sys

import pytest

from support.files import run


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("demons-of-light --attribute 13 --modifier -2 --favor 1", {"crit": "7/250", "impediment": "3/1000"}),
        ("demons-of-light --attribute 9 --push", {"failure": "0", "fumble": "8/125"}),
        ("demon-lord --target 15 --boons -3", {"success": "5/96", "failure": "91/96"}),
        ("Daemonia --attacks 2 --target 15 --stamina 2", {"0": "21/50", "1": "187/400", "2": "9/80"}),
    ],
)
def test_exact_fractions(words, expected):
    assert expected.items() <= json.loads(run("odds", *words.split(), "--json").stdout).items()


def test_for_people():
    assert run("odds", "demon-lord", "--target", "11").stdout.split()[:4] == ["success", "50%", "#" * 20, "1/2"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("daemonia --attacks 1000000000 --target 10", "1<=x<=100"),
        ("daemonia --attacks 8 --target 10 --stamina -1", "0<=x<=1000"),
        ("demon-lord --target 10 --boons 1000000000", "-100<=x<=100"),
        ("demons-of-light --attribute 20", "0<=x<=19"),
        ("demons-of-light --attribute many", "not a valid integer"),
        ("demonia", 'Did you mean "daemonia"?'),
    ],
)
def test_refusals_state_the_limit(words, message):
    done = run("odds", *words.split())
    assert done.exit_code != 0 and message in done.stderr


def test_it_loads_neither_qt_nor_sqlmodel_and_makes_no_library(library_path):
    script = """
import sys
from grimsheet_ui.cli import grimsheet
grimsheet("odds daemonia --attacks 8 --target 12 --stamina 30".split(), standalone_mode=False)
print("loaded:", *{"PySide6", "sqlmodel", "reportlab"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("loaded:\n") and not library_path.exists()
