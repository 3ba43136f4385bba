"""Gathers the licences of everything that a frozen build carries."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

PREFACE = """Grimsheet carries the software and fonts below. Their licences follow.

Qt, PySide6, Shiboken and python-bidi are used under the GNU Lesser General Public License, version 3, whose text
stands under python-bidi. They are unmodified, and their libraries are separate files that you may replace.
Qt's source, and the notices of the components that Qt itself includes (ICU, PDFium, HarfBuzz and others), are at
https://download.qt.io/official_releases/ and https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""
_LICENCE_FILE = re.compile(r"licen[sc]e|copying|notice|ofl", re.IGNORECASE)


def _needed(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    for requirement in map(Requirement, distribution(name).requires or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            needed = distribution(requirement.name)
            if needed.name not in found:
                found[needed.name] = needed
                _needed(needed.name, found)
    return found


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _packages() -> Iterator[tuple[str, str]]:
    # PyInstaller's own launcher is part of the program.
    packages = [*_needed("grimsheet", {}).values(), distribution("pyinstaller")]
    for package in sorted(packages, key=lambda package: package.name.lower()):
        named = package.metadata.get("License-Expression") or package.metadata.get("License") or ""
        files = [file for file in package.files or () if _LICENCE_FILE.search(file.name) and ".py" not in file.suffix]
        yield f"{package.name} {package.version}", "\n\n".join([named, *(_read(Path(file.locate())) for file in files)])


def _python() -> Iterator[tuple[str, str]]:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    files = [file for place in places for file in sorted(place.glob("LICENSE*.txt"))]
    yield f"Python {sys.version.split()[0]}", _read(files[0]) if files else "Python Software Foundation License"


def _conda(binaries: list[str]) -> Iterator[tuple[str, str]]:
    """The libraries that came with conda-forge's Python."""
    carried = {Path(path).resolve() for path in binaries}
    for record in sorted(Path(sys.prefix, "conda-meta").glob("*.json")):
        package = json.loads(_read(record))
        if "python" not in package["name"] and any(
            Path(sys.prefix, file).resolve() in carried for file in package["files"]
        ):
            files = sorted(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
            texts = [_read(file) for file in files if file.is_file()]
            yield f"{package['name']} {package['version']}", "\n\n".join([package["license"], *texts])


def _system(binaries: list[str]) -> Iterator[tuple[str, str]]:
    """The libraries that came from Debian's or Ubuntu's packages."""
    patterns = [f"*/{Path(path).name}" for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    if patterns and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True, check=False).stdout
        for name in sorted({line.partition(":")[0] for line in owners.splitlines()}):
            if (file := Path("/usr/share/doc", name, "copyright")).exists():
                yield name, _read(file)


def notices(binaries: list[str]) -> str:
    parts = [*_python(), *_packages(), *_conda(binaries), *_system(binaries)]
    return PREFACE + "".join(f"\n\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in parts)
