"""How printing scales, as ratios within one run: .venv/bin/python tests/benchmarks/printing.py

Each job is a whole `grimsheet pdf` process, timed by the processor time that it used. Linux and macOS.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from grimsheet.files.characters import examples
from grimsheet.files.records import to_record
from grimsheet.games import GAMES

IMPORTS = "import click, pydantic.main, reportlab.pdfgen.canvas"


def measure(*arguments, runs=3):
    """The least seconds of several runs, and that run's peak megabytes."""
    results = []
    for _ in range(runs):
        process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        results.append((usage.ru_utime + usage.ru_stime, megabytes))
    return min(results)


def printing(records, runs=3):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "in.json")
        file.write_text(json.dumps(records))
        return measure("-m", "grimsheet_ui", "pdf", file, "-o", Path(folder, "out.pdf"), runs=runs)


def batch(count):
    records = [to_record(one) for one in examples(GAMES["demons-of-light"])]
    return [records[at % len(records)] | {"name": f"Number {at}"} for at in range(count)]


def with_note(words):
    rng = random.Random(1)
    note = " ".join("".join(rng.choices("aeilmnorst", k=rng.randint(2, 9))) for _ in range(words))
    return [batch(1)[0] | {"notes": note}]


def main():
    (bare, _), (one, _) = measure("-c", IMPORTS, runs=5), printing(batch(1), runs=5)
    print(f"One sheet: {one:.2f} s, {one / bare:.1f}× importing click, pydantic and reportlab ({bare:.2f} s)")
    (hundred, _), (thousand, megabytes) = printing(batch(100)), printing(batch(1000), runs=1)
    print(f"1,000 sheets: {thousand:.1f} s, {thousand / hundred:.1f}× 100 sheets, {megabytes:.0f} MB")
    (short, _), (long, _) = printing(with_note(40_000)), printing(with_note(400_000), runs=1)
    print(f"A note of 400,000 words: {long:.1f} s, {long / short:.1f}× one of 40,000 ({short:.2f} s)")


if __name__ == "__main__":
    main()
