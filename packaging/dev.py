#!/usr/bin/env python3
"""Sets Grimsheet up in .venv, then runs, tests, checks or packages it. Needs only the standard library.

python3 packaging/dev.py run [ARGUMENTS]    start grimsheet with these arguments
python3 packaging/dev.py test [ARGUMENTS]   run pytest with these arguments
python3 packaging/dev.py check              run ruff, mypy and import-linter
python3 packaging/dev.py package            build this system's packages into dist/
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PINS = ROOT / "packaging" / "constraints.txt"

QT_LIBRARIES = """libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libx11-xcb1 libxcb-cursor0
    libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libcups2
    libwayland-client0 libwayland-cursor0"""
TEST_TOOLS = "xvfb xauth xdotool poppler-utils poppler-data fonts-noto-cjk"


def say(message: str) -> None:
    # Standard output belongs to the command that follows, which may be printing JSON.
    print(message, file=sys.stderr, flush=True)


def missing_packages(wanted: list[str]) -> list[str]:
    listing = subprocess.run(
        ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}\n"], capture_output=True, text=True, check=False
    ).stdout
    installed = {line.split()[1] for line in listing.splitlines() if line.startswith("installed ")}
    # Newer releases add t64 to some libraries' names.
    return [name for name in wanted if not installed & {name, name + "t64"}]


def install_system_packages(wanted: list[str]) -> None:
    """On Debian and Ubuntu, installs what is missing, or prints the line that would."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    missing = missing_packages(wanted)
    if not missing:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if not sudo or (shutil.which("sudo") and subprocess.call([*sudo, "true"], stderr=subprocess.DEVNULL) == 0):
        say(f"Installing system packages: {' '.join(missing)}")
        subprocess.call([*apt, "update"], stdout=sys.stderr)
        if subprocess.call([*apt, "install", "-y", "--no-install-recommends", *missing], stdout=sys.stderr) == 0:
            return
    say("Some system packages are missing. This line installs them:")
    say(f"  sudo apt-get update && sudo apt-get install -y {' '.join(missing)}")


def install_project(with_tools: bool) -> None:
    """Installs into .venv, unless it already holds these very pins for this folder."""
    wanted = hashlib.sha256(bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / "grimsheet-installed"
    installed = stamp.read_text() if stamp.exists() else ""
    if installed == wanted + "[dev]" or (installed == wanted and not with_tools):
        return
    say("Installing Grimsheet into .venv. This takes a minute or two, once.")
    if not shutil.which("pip", path=str(BIN)):
        venv.create(VENV, with_pip=True)
    extra = "[dev]" if with_tools else ""
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", str(PINS), "-e", "." + extra], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_text(wanted + extra)


def set_up(command: str) -> None:
    packages = QT_LIBRARIES.split()
    if command == "test":
        packages += TEST_TOOLS.split()
    if command == "package":
        packages.append("binutils")
    if sys.base_prefix == "/usr":
        packages.append("python3-venv")  # Debian ships its own Python without it.
    install_system_packages(packages)
    install_project(with_tools=command != "run")


def tool(name: str, *arguments: str) -> int:
    return subprocess.call([str(BIN / name), *arguments], cwd=ROOT)


def main(command: str = "", *arguments: str) -> int:
    if command not in ("run", "test", "check", "package"):
        say(__doc__)
        return 0 if command in ("-h", "--help") else 2
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is the first thing that an old Python meets
        sys.exit(f"Grimsheet needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    set_up(command)
    if command == "run":
        return subprocess.call([str(BIN / "grimsheet"), *arguments])
    if command == "test":
        return tool("pytest", *(arguments or ("-n", "auto", "--maxprocesses", "4")))
    if command == "check":
        return max(tool("ruff", "check"), tool("ruff", "format", "--check"), tool("mypy"), tool("lint-imports"))
    return tool("python", "packaging/build.py", *arguments)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
