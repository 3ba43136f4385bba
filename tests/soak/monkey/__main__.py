"""The long run. It stops a seed at its first fault, and keeps that seed's folder.

.venv/bin/python tests/soak/monkey [SEED ...] [--steps STEPS] [--focus FOCUS]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path


def main():
    from soak.monkey.supervisor import FOCUSES, supervise

    parser = argparse.ArgumentParser(description="Drives the real window with seeded random clicks and keys.")
    parser.add_argument("seeds", nargs="*", type=int, default=range(8), metavar="SEED", help="0 to 7 by default")
    parser.add_argument("--steps", type=int, default=2000, help="for each seed; 2000 by default")
    parser.add_argument("--focus", choices=FOCUSES, help="by default the seeds take them in turn")
    asked = parser.parse_args()

    status = 0
    for seed in asked.seeds:
        focus = asked.focus or FOCUSES[seed % len(FOCUSES)]
        folder = Path(tempfile.mkdtemp(prefix=f"monkey-{seed}-"))
        outcome = supervise(seed, focus, asked.steps, folder)
        print(outcome.report, flush=True)
        if outcome.passed:
            shutil.rmtree(folder)
        else:
            status = 1
    return status


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])  # the tests folder, as under pytest
    sys.exit(main())
