"""How fast NPCs are generated beside an earlier release: .venv/bin/python tests/benchmarks/generating.py SOURCE

SOURCE is the folder of that release's source. Each side makes mixed bands in a process of its own, after a few NPCs
that load the content. The least CPU time of three runs counts.
"""

import os
import subprocess
import sys
from pathlib import Path

COUNT = 60
JOB = """
import sys, time
from random import Random
from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions, generate

game, count = GAMES[sys.argv[1]], int(sys.argv[2])
every = game.character_type.levels
list(generate(GeneratorOptions(game, every), 10, Random(0)))
for levels in (range(1, 2), range(3, 4), every):
    started = time.process_time()
    list(generate(GeneratorOptions(game, levels), count, Random(1)))
    print((time.process_time() - started) / count * 1000)
"""
BANDS = ("level 1", "level 3", "all levels")


def milliseconds(source, game):
    """The CPU time for one NPC of each band."""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(str(source / part) for part in ("app", "resources"))}
    output = subprocess.check_output([sys.executable, "-c", JOB, game, str(COUNT)], env=env, text=True)
    return list(map(float, output.split()))


def main(earlier, games):
    sources = Path(__file__).resolve().parents[2], earlier
    for game in games or ("demons-of-light", "demon-lord", "daemonia"):
        runs = [[milliseconds(source, game) for source in sources] for _ in range(3)]
        for at, band in enumerate(BANDS):
            ours, theirs = (min(run[side][at] for run in runs) for side in range(2))
            print(f"{game}, {band}: {theirs / ours:.1f}× as fast ({ours:.1f} ms beside {theirs:.1f} ms)")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
