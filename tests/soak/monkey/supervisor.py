"""Starts a run in a process of its own, so that a crash or a hang still ends in a report."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

FOCUSES = ("build", "play", "gm", "homebrew", "encounters")
JOURNAL = "steps.txt"
LINES_SHOWN = 15
TESTS = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Outcome:
    passed: bool
    report: str
    steps: list[str]


def supervise(seed, focus, steps, folder, plant=""):
    """`plant` is Python code to run first. It breaks the program on purpose, to show that a check can fail."""
    journal = folder / JOURNAL
    journal.touch()
    program = f"{plant}\nfrom soak.monkey.run import main\nmain({seed}, {focus!r}, {steps})"
    done = subprocess.run(
        [sys.executable, "-X", "faulthandler", "-c", program],
        cwd=folder,
        env=_confined_to(folder),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    taken = journal.read_text(encoding="utf-8").splitlines()
    if done.returncode == 0:
        return Outcome(True, f"Seed {seed}, {focus}: no fault in {steps} steps. {done.stdout.strip()}", taken)
    lines = [
        f"Seed {seed}, {focus}: {_kind_of_end(done)}",
        done.stderr.strip(),
        "The last steps:",
        *taken[-LINES_SHOWN:],
        f"The library and all the steps are in {folder}",
        f"To repeat it: python tests/soak/monkey {seed} --focus {focus} --steps {steps}",
    ]
    return Outcome(False, "\n".join(lines), taken)


def _kind_of_end(done):
    if "Timeout (" in done.stderr:  # how faulthandler heads its dump
        return "a hang"
    if done.returncode == 1:
        return "a fault"
    return f"a crash, with exit code {done.returncode}"


def _confined_to(folder):
    """An environment in which the user's library, home, display and printers are out of reach."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    for name in ("HOME", "TMPDIR", "XDG_RUNTIME_DIR"):
        env[name] = str(folder)
    env["GRIMSHEET_LIBRARY"] = str(folder / "library.sqlite")
    env["CUPS_SERVER"] = str(folder / "no-printers")
    env["QT_QPA_PLATFORM"] = "offscreen"
    env["PYTHONHASHSEED"] = "0"  # the order of a set must not differ between runs
    env["PYTHONIOENCODING"] = "utf-8"
    env["PYTHONPATH"] = os.pathsep.join([str(TESTS), *sys.path])
    return env
