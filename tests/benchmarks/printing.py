"""How printing scales, as ratios within one run: .venv/bin/python tests/benchmarks/printing.py [SOURCE | night]

Each job is a whole process, and the best of a few runs counts. Linux and macOS. If `makesheets` (from the package
dungeonsheets, with pdftk-java) is on the PATH, it is the peer. It prints another game's sheet.

Given the folder of an earlier release's source, it compares batches with that instead: 300 generated NPCs of level 3
in each game, made by the earlier release so that both can read them.
"""

import io
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pypdf

from grimsheet.files.characters import examples
from grimsheet.files.records import to_record
from grimsheet.games import GAMES

IMPORTS = "import click, pydantic.main, reportlab.pdfgen.canvas"
FIGHTER = """
dungeonsheets_version = "0.19.0"
name, classes, levels, subclasses, race, background = "Odo", ["Fighter"], [3], [None], "Human", "Soldier"
strength, dexterity, constitution, intelligence, wisdom, charisma, hp_max = 15, 12, 14, 10, 11, 9, 28
weapons, armor, shield = ["longsword", "dagger"], "chain mail", "shield"
"""


def measure(*command, runs=3, cwd=None, env=None):
    """The least seconds of several runs, and that run's peak megabytes."""
    results = []
    for _ in range(runs):
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=cwd, env=env)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        results.append((time.perf_counter() - started, megabytes))
    return min(results)


def printing(records, runs=3):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "in.json")
        file.write_text(json.dumps(records))
        return measure(sys.executable, "-m", "grimsheet_ui", "pdf", file, "-o", Path(folder, "out.pdf"), runs=runs)


def batch(count):
    records = [to_record(one) for one in examples(GAMES["demons-of-light"])]
    return [records[at % len(records)] | {"name": f"Number {at}"} for at in range(count)]


def with_note(words):
    rng = random.Random(1)
    note = " ".join("".join(rng.choices("aeilmnorst", k=rng.randint(2, 9))) for _ in range(words))
    return [batch(1)[0] | {"notes": note}]


def peer():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "odo.py").write_text(FIGHTER)
        seconds, _ = measure("makesheets", "odo.py", runs=5, cwd=folder)
        assert list(Path(folder).glob("*.pdf"))
        return seconds


def beside_release(source):
    paths = os.pathsep.join(str(source / part) for part in ("app", "ui", "resources"))
    command = sys.executable, "-m", "grimsheet_ui"
    with tempfile.TemporaryDirectory() as folder:
        now = os.environ | {"GRIMSHEET_LIBRARY": str(Path(folder, "none.sqlite"))}
        then = now | {"PYTHONPATH": paths}
        for game in GAMES:
            generate = f"generate {game} --count 300 --level 3 --seed 1 -o in.json".split()
            measure(*command, *generate, runs=1, cwd=folder, env=then)
            pdf = *command, "pdf", "in.json", "-o", "out.pdf"
            runs = [[measure(*pdf, runs=1, cwd=folder, env=env)[0] for env in (now, then)] for _ in range(3)]
            ours, theirs = map(min, zip(*runs, strict=True))
            print(f"300 sheets of {game}: {theirs / ours:.2f}× as fast ({ours:.1f} s beside {theirs:.1f} s)")


def night():
    """Compares a night's packet with a batch of sheets, by CPU time for each page. Blank backs are no pages."""
    from grimsheet.files.night import Night, make_night_pdf
    from grimsheet.files.printouts import make_pdf
    from grimsheet.printing.options import Layout, PrintOptions

    sys.path.insert(0, str(Path(__file__).parents[1]))
    from support.night import Evening, generated

    def each_page(make, *arguments):
        started = time.process_time()
        pdf = make(*arguments)
        seconds, pages = time.process_time() - started, pypdf.PdfReader(io.BytesIO(pdf.data)).pages
        return seconds / sum("side is blank" not in page.extract_text() for page in pages) * 1000

    options = PrintOptions(Layout.NIGHT, gm=True)
    for game in GAMES.values():
        runs = []
        for seed in range(8):  # other characters each time, since what is set once is cached
            evening = Evening(game, seed=seed)
            packet = Night.of(evening.characters, [evening.ambush, evening.crypt], [evening.campaign])
            whole = each_page(make_night_pdf, packet, options)
            other = Evening(game, seed=seed + 100)
            packet = Night.of(other.characters, [other.ambush, other.crypt], [other.campaign])
            bare = each_page(make_night_pdf, packet, replace(options, without=frozenset({"forecast"})))
            sheets = each_page(make_pdf, generated(game, 20, 3, "sheet", seed=seed + 200), PrintOptions(gm=True))
            runs.append((whole, bare, sheets))
        whole, bare, sheets = map(statistics.median, zip(*runs[1:], strict=True))  # the first loads the game
        print(
            f"A page of a packet of {game.key}: {whole / sheets:.1f}× a page of sheets ({whole:.0f} ms beside "
            f"{sheets:.0f} ms), and {bare / sheets:.1f}× without its forecasts"
        )


def main():
    (bare, _), (one, _) = measure(sys.executable, "-c", IMPORTS, runs=5), printing(batch(1), runs=5)
    print(f"One sheet: {one:.2f} s, {one / bare:.1f}× importing click, pydantic and reportlab ({bare:.2f} s)")
    if shutil.which("makesheets"):
        theirs, each = peer(), printing(batch(300))[0] / 300
        print(f"One sheet: {theirs / one:.1f}× faster than makesheets ({theirs:.2f} s)")
        print(f"Each of 300 sheets: {theirs / each:.0f}× faster than makesheets ({each * 1000:.0f} ms)")
    (hundred, _), (thousand, megabytes) = printing(batch(100)), printing(batch(1000), runs=1)
    print(f"1,000 sheets: {thousand:.1f} s, {thousand / hundred:.1f}× 100 sheets, {megabytes:.0f} MB")
    (short, _), (long, _) = printing(with_note(40_000)), printing(with_note(400_000), runs=1)
    print(f"A note of 400,000 words: {long:.1f} s, {long / short:.1f}× one of 40,000 ({short:.2f} s)")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled already
    if sys.argv[1:] == ["night"]:
        night()
    elif sys.argv[1:]:
        beside_release(Path(sys.argv[1]).resolve())
    else:
        main()
