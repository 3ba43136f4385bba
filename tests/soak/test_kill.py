import subprocess
import sys
from pathlib import Path


def test_a_short_soak():
    done = subprocess.run([sys.executable, Path(__file__).with_name("kill.py"), "4"], capture_output=True, text=True)
    assert (done.returncode, "nothing lost" in done.stdout) == (0, True), done.stderr
