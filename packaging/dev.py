#!/usr/bin/env python3
"""Sets Grimsheet up in .venv, then runs, tests, checks or packages it. Needs only the standard library.

python3 packaging/dev.py run [ARGUMENTS]    start grimsheet with these arguments
python3 packaging/dev.py test [ARGUMENTS]   run pytest with these arguments
python3 packaging/dev.py check              run ruff, mypy and import-linter
python3 packaging/dev.py package            build this system's packages into dist/; needs micromamba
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
PACKAGE_ENVIRONMENT = ROOT / ".venv-package"
PACKAGE_PYTHON = ROOT / "packaging" / "environment.yml"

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


def fingerprint(*files: Path) -> str:
    """Returns a text that changes with the checkout's folder, its dependencies or one of these files."""
    contents = (file.read_bytes() for file in (PINS, ROOT / "pyproject.toml", *files))
    return hashlib.sha256(b"".join([bytes(ROOT), *contents])).hexdigest()


def pip_install(python: list[str], *wanted: str) -> None:
    pip = [*python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", str(PINS), *wanted], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")


def install_project(with_tools: bool) -> None:
    """Installs into .venv, unless it already holds these very pins for this folder."""
    wanted = fingerprint()
    stamp = VENV / "grimsheet-installed"
    installed = stamp.read_text() if stamp.exists() else ""
    if installed == wanted + "[dev]" or (installed == wanted and not with_tools):
        return
    say("Installing Grimsheet into .venv. This takes a minute or two, once.")
    if not shutil.which("pip", path=str(BIN)):
        venv.create(VENV, with_pip=True)
    extra = "[dev]" if with_tools else ""
    pip_install([str(BIN / "python")], "-e", "." + extra)
    stamp.write_text(wanted + extra)


def package(*arguments: str) -> int:
    """Builds with a Python of its own, so that the packages do not depend on the one that runs this script."""
    if not shutil.which("micromamba"):
        sys.exit("Building the packages needs micromamba. See docs/releasing.md.")
    python = ["micromamba", "run", "--prefix", str(PACKAGE_ENVIRONMENT), "python"]
    wanted, stamp = fingerprint(PACKAGE_PYTHON), PACKAGE_ENVIRONMENT / "grimsheet-installed"
    if not stamp.exists() or stamp.read_text() != wanted:
        say(f"Installing Python and Grimsheet into {PACKAGE_ENVIRONMENT.name}. This takes a minute, once.")
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(PACKAGE_ENVIRONMENT)]
        if subprocess.call([*create, "--file", str(PACKAGE_PYTHON)], stdout=sys.stderr):
            sys.exit("The installation failed; micromamba's message is above.")
        pip_install(python, "--no-compile", "-e", ".", "pyinstaller")
        stamp.write_text(wanted)
    return subprocess.call([*python, "packaging/build.py", *arguments], cwd=ROOT)


def system_packages(command: str) -> list[str]:
    packages = QT_LIBRARIES.split()
    if command == "test":
        packages += TEST_TOOLS.split()
    if command == "package":
        packages.append("binutils")
    elif sys.base_prefix == "/usr":
        packages.append("python3-venv")  # Debian ships its own Python without it.
    return packages


def tool(name: str, *arguments: str) -> int:
    return subprocess.call([str(BIN / name), *arguments], cwd=ROOT)


def main(command: str = "", *arguments: str) -> int:
    if command not in ("run", "test", "check", "package"):
        say(__doc__)
        return 0 if command in ("-h", "--help") else 2
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is the first thing that an old Python meets
        sys.exit(f"Grimsheet needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    install_system_packages(system_packages(command))
    if command == "package":
        return package(*arguments)
    install_project(with_tools=command != "run")
    if command == "run":
        return subprocess.call([str(BIN / "grimsheet"), *arguments])
    if command == "test":
        return tool("pytest", *(arguments or ("-n", "auto", "--maxprocesses", "4")))
    return max(tool("ruff", "check"), tool("ruff", "format", "--check"), tool("mypy"), tool("lint-imports"))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
