"""Everything that a user waits for: xvfb-run -a .venv/bin/python tests/benchmarks/waits.py [SCENE[:ROW]…]

Each row is timed once, in CPU time, on a small and a large library. Each scene has a new process, so a row includes
the imports that a user would wait for. The floor of a command is a bare Python process. The floor of the window is a
repaint and a bare SQLite commit. "Freeze" is the longest stretch in which the window could not answer. Linux and macOS.
"""

import argparse
import builtins
import cProfile
import gc
import json
import os
import pstats
import resource
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, nullcontext
from pathlib import Path

from PySide6.QtCore import QThread, QTimer
from PySide6.QtWidgets import QApplication

from grimsheet.library.database import load_writer

sys.path.append(str(Path(__file__).parent.parent))
from waits_commands import COMMANDS
from waits_sizes import SIZES
from waits_window import SCENES

from support.window import User, settle

SOON_MS = 300  # a timer that is due within this time still belongs to the action


def process_seconds(arguments, folder):
    env = os.environ | {"GRIMSHEET_LIBRARY": str(folder / "library.sqlite")}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=env, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.returncode == 0, f"{arguments}: {done.stderr}"
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_commands(scene, folder, size):
    floor = statistics.median(process_seconds(["-c", "pass"], folder) for _ in range(5))
    for title, command in COMMANDS[scene](size):
        yield title, process_seconds(["-m", "grimsheet_ui", *command.split()], folder), floor, None


def until_idle(user, action):
    """Returns the CPU seconds of all threads, and the longest that the window's own thread went without an event."""
    pauses, looking = [], 0
    started, last = time.process_time(), time.thread_time()

    def beat():
        nonlocal last
        pauses.append(time.thread_time() - last)
        last = time.thread_time()

    heart = QTimer(interval=0)  # it also beats while a progress dialog lets events through
    heart.timeout.connect(beat)
    heart.start()
    action()
    while True:
        settle()
        beat()
        threads, timers = user.frame.findChildren(QThread), user.frame.findChildren(QTimer)
        is_due = any(timer.isActive() and timer.interval() <= SOON_MS for timer in timers)
        is_running = any(thread.isRunning() for thread in threads)
        if is_running or (is_due and pauses[-1] < 0.001):
            time.sleep(0.02)
        looking += time.thread_time() - last
        last = time.thread_time()
        if not is_due and not is_running:
            break
    settle()
    beat()
    heart.stop()
    return time.process_time() - started - looking, max(pauses)


def window_floor(user, folder):
    with closing(sqlite3.connect(folder / "bare.sqlite", isolation_level=None)) as bare:
        bare.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (id PRIMARY KEY, r)")

        def floor():
            bare.execute("REPLACE INTO t VALUES (1, ?)", (os.urandom(4000).hex(),))
            user.frame.repaint()

        return statistics.median(until_idle(user, floor)[0] for _ in range(9))


def time_window(scene, wanted, folder, size, is_profiled):
    builtins.__import__ = builtins.__orig_import__  # as the program does, to be rid of PySide's hook
    QApplication([]).setStyle("Fusion")
    user = User(folder / "library.sqlite")
    load_writer()
    gc.freeze()  # as the program does once it has started
    user.window.backups.stop()
    floor = window_floor(user, folder)  # which also lets the idle work of starting finish
    os.chdir(folder)
    for title, action in SCENES[scene](user, size):
        with (
            cProfile.Profile(time.thread_time) if is_profiled and wanted in title.lower() else nullcontext() as profile
        ):
            seconds, freeze = until_idle(user, action)
        assert not user.window.notice.isVisible(), f"{title}: {user.words}"
        if profile:
            pstats.Stats(profile, stream=sys.stderr).strip_dirs().sort_stats("cumulative").print_stats(45)
        yield title, seconds, floor, freeze
        if title.lower() == wanted:
            break


def measure(name, size, inputs, is_profiled):
    """Runs a scene on a copy of the inputs, and returns its rows by title."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(inputs / size, Path(scratch, size)))
        scene = name.partition(":")[0]
        if scene in COMMANDS:
            rows = time_commands(scene, folder, SIZES[size])
        else:
            command = [sys.executable, __file__, name, "--size", size, "--within", folder]
            lines = subprocess.run(command + ["--profile"] * is_profiled, stdout=subprocess.PIPE, check=True).stdout
            rows = map(json.loads, lines.splitlines())
        return {title: figures for title, *figures in rows}


def cells(seconds, floor, freeze):
    return f"{seconds / floor:.0f}×", f"{seconds * 1000:.0f}", "" if freeze is None else f"{freeze * 1000:.0f}"


def report(names, sizes, inputs, is_profiled):
    for size in sizes:
        subprocess.run([sys.executable, Path(__file__).with_name("waits_inputs.py"), inputs, size], check=True)
    line = "{:<52}" + "{:>10}{:>8}{:>8}" * len(sizes)
    print(line.format("", *(heading for size in sizes for heading in (size.title(), "ms", "Freeze"))))
    for name in names:
        scene, _, wanted = name.partition(":")
        sides = [measure(name, size, inputs, is_profiled) for size in sizes]
        for title in sides[0]:
            if wanted.lower() in title.lower():
                print(line.format(f"{scene}: {title}", *(cell for side in sides for cell in cells(*side[title]))))
        sys.stdout.flush()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SCENE[:ROW]", help=", ".join([*COMMANDS, *SCENES]))
    parser.add_argument("--size", choices=SIZES, help="only this one")
    parser.add_argument("--inputs", type=Path, help="a folder in which the inputs are kept between runs")
    parser.add_argument("--profile", action="store_true", help="also print a profile of the window's rows")
    parser.add_argument("--within", type=Path, help=argparse.SUPPRESS)  # this process runs one scene there
    given = parser.parse_args()
    if given.within:
        scene, _, wanted = given.names[0].partition(":")
        for row in time_window(scene, wanted.lower(), given.within, SIZES[given.size], given.profile):
            print(json.dumps(row), flush=True)
        os._exit(0)  # the scene may leave dialogs and threads open
    with tempfile.TemporaryDirectory() as folder:
        sizes = [given.size] if given.size else list(SIZES)
        report(given.names or [*COMMANDS, *SCENES], sizes, given.inputs or Path(folder), given.profile)
