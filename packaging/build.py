"""Builds this system's packages into dist/. Run it with: python3 packaging/dev.py package"""

import argparse
import lzma
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

from dev import QT_LIBRARIES, ROOT
from licences import notices
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from grimsheet import __version__
from grimsheet.files.formats import SUFFIXES

HERE = ROOT / "packaging"
ICON = ROOT / "resources" / "grimsheet_data" / "icons" / "grimsheet.svg"
NOTICES = "THIRD-PARTY-LICENCES.txt"
DEB_LIMIT_MB = 53
OLDEST_SQLITE = (3, 51, 3)  # the first without the WAL-reset bug, by which two programs can corrupt a library
SQLITE_VERSION_BYTES = slice(96, 100)  # of a database's header: the version that wrote it last


def run(*command: object, **options) -> None:
    subprocess.run([str(part) for part in command], check=True, **options)


def draw_icon(work: Path, side: int) -> Path:
    image, path = QImage(side, side, QImage.Format.Format_ARGB32), work / f"icon-{side}.png"
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(path))
    return path


def strip(folder: Path) -> None:
    """Drops the debugging symbols of Python and its extension modules.

    Qt's files stay as their makers built them. So do Pillow's, which were patched in a way that strip can break.
    """
    files = [*folder.glob("libpython*"), *folder.rglob("*.so")]
    kept = {"PySide6", "shiboken6", "PIL", "pillow.libs"}
    own = [file for file in files if not file.is_symlink() and kept.isdisjoint(file.relative_to(folder).parts)]
    run("strip", "--strip-unneeded", *own)


def check_sqlite(folder: Path, work: Path) -> None:
    """Has the frozen program write a library, and ends the build if the SQLite that it used is too old."""
    library, character = work / "library.sqlite", work / "character.json"
    character.write_text('{"game": "demon-lord"}')
    env = os.environ | {"GRIMSHEET_LIBRARY": str(library), "PATH": os.defpath}  # Windows seeks libraries on PATH
    run(folder / "grimsheet", "import", character, env=env, stdout=subprocess.DEVNULL)
    number = int.from_bytes(library.read_bytes()[SQLITE_VERSION_BYTES])
    version = (number // 10**6, number // 1000 % 1000, number % 1000)
    found, oldest = (".".join(map(str, parts)) for parts in (version, OLDEST_SQLITE))
    if version < OLDEST_SQLITE:
        sys.exit(f"The build uses SQLite {found}, which can corrupt a library. It needs {oldest} or newer.")
    print(f"The build uses SQLite {found}.")


def needed_glibc(folder: Path) -> str:
    """Returns the newest version of glibc that any of the build's programs and libraries asks for."""
    headers = subprocess.check_output(["objdump", "-p", folder / "grimsheet", *folder.rglob("*.so*")], text=True)
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"


def freeze(dist: Path, work: Path) -> Path:
    draw_icon(work, 512)
    options = ("--noconfirm", "--log-level", "ERROR", "--distpath", dist, "--workpath", work)
    run(
        sys.executable,
        "-m",
        "PyInstaller",
        *options,
        HERE / "grimsheet.spec",
        env=os.environ | {"GRIMSHEET_WORK": str(work)},
    )
    if sys.platform == "linux":
        strip(dist / "grimsheet" / "_internal")
    check_sqlite(dist / "grimsheet", work)
    binaries = (work / "binaries.txt").read_text(encoding="utf-8").splitlines()
    (dist / "grimsheet" / NOTICES).write_text(notices(binaries), encoding="utf-8")
    return dist / "grimsheet"


def put(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def compress_deb(package: Path, work: Path) -> None:
    """Compresses the package's files with xz's filter for machine code, which dpkg can read but not write."""
    filters = [{"id": lzma.FILTER_X86}, {"id": lzma.FILTER_LZMA2, "preset": 9}]
    files, compressed = subprocess.check_output(["ar", "p", package, "data.tar"]), work / "data.tar.xz"
    compressed.write_bytes(lzma.compress(files, filters=filters))
    run("ar", "d", package, "data.tar")
    run("ar", "r", package, compressed)


def deb(folder: Path, work: Path) -> Path:
    root = fresh(work / "deb")
    shutil.copytree(folder, root / "opt/grimsheet", symlinks=True)
    (root / "usr/bin").mkdir(parents=True)
    (root / "usr/bin/grimsheet").symlink_to("/opt/grimsheet/grimsheet")
    put(HERE / "grimsheet.desktop", root / "usr/share/applications/grimsheet.desktop")
    put(HERE / "grimsheet-mime.xml", root / "usr/share/mime/packages/grimsheet.xml")
    put(ICON, root / "usr/share/icons/hicolor/scalable/apps/grimsheet.svg")
    put(draw_icon(work, 256), root / "usr/share/icons/hicolor/256x256/apps/grimsheet.png")
    put(folder / NOTICES, root / "usr/share/doc/grimsheet/copyright")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = {
        "Package": "grimsheet",
        "Version": __version__,
        "Architecture": architecture,
        "Maintainer": "The Grimsheet developers",
        "Installed-Size": sum(file.lstat().st_size for file in root.rglob("*")) // 1024,
        "Depends": ", ".join([f"libc6 (>= {needed_glibc(folder)})", "libstdc++6", *QT_LIBRARIES.split()]),
        "Section": "games",
        "Priority": "optional",
        "Description": "character builder for dark-fantasy tabletop games\n"
        " Builds, keeps and prints characters for Demons of Light, Shadow of the\n"
        " Demon Lord and Daemonia. It works offline.",
    }
    (root / "DEBIAN").mkdir(mode=0o755)
    (root / "DEBIAN/control").write_text("".join(f"{key}: {value}\n" for key, value in control.items()))
    package = folder.parent / f"grimsheet_{__version__}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Znone", "--build", root, package, stdout=subprocess.DEVNULL)
    compress_deb(package, work)
    if package.stat().st_size > DEB_LIMIT_MB * 10**6:
        sys.exit(f"{package} is {package.stat().st_size / 10**6:.1f} MB, over the limit of {DEB_LIMIT_MB}.")
    return package


def archive(folder: Path, system: str, kind: str) -> Path:
    name = folder.parent / f"grimsheet-{__version__}-{system}-{platform.machine().lower()}"
    return Path(shutil.make_archive(str(name), kind, folder.parent, folder.name))


def for_linux(folder: Path, work: Path) -> list[Path]:
    packages = [deb(folder, work)] if shutil.which("dpkg-deb") else []
    for extra in (ICON, HERE / "grimsheet.desktop", HERE / "grimsheet-mime.xml", HERE / "add-to-menu.sh"):
        shutil.copy(extra, folder)
    return [*packages, archive(folder, "linux", "gztar")]


def for_windows(folder: Path, work: Path) -> list[Path]:
    packages = [archive(folder, "windows", "zip")]
    definitions = work / "definitions.nsh"
    each_suffix = "".join(f"  !insertmacro ${{ACTION}} {suffix}\n" for suffix in SUFFIXES)
    definitions.write_text(f"!define VERSION {__version__}\n!macro ForEachSuffix ACTION\n{each_suffix}!macroend\n")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if makensis is None:
        print("NSIS is not installed, so there is no installer.", file=sys.stderr)
        return packages
    installer = folder.parent / f"grimsheet-{__version__}-setup.exe"
    run(
        makensis,
        "-V2",
        f"-DDEFINITIONS={definitions}",
        f"-DSOURCE={folder}",
        f"-DOUTPUT={installer}",
        HERE / "grimsheet.nsi",
    )
    return [*packages, installer]


def for_macos(folder: Path, work: Path) -> list[Path]:
    volume, image = fresh(work / "dmg"), folder.parent / f"grimsheet-{__version__}-macos-{platform.machine()}.dmg"
    run("ditto", folder.parent / "Grimsheet.app", volume / "Grimsheet.app")  # keeps its signature
    shutil.copy(folder / NOTICES, volume)
    (volume / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-volname", "Grimsheet", "-format", "UDZO", "-srcfolder", volume, image)
    return [image]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT, help="where dist/ and build/ go")
    parser.add_argument("--folder-only", action="store_true", help="stop once dist/grimsheet is built")
    arguments = parser.parse_args()
    os.umask(0o022)
    work = fresh(arguments.into.resolve() / "build")
    folder = freeze(work.parent / "dist", work)
    wrap = {"win32": for_windows, "darwin": for_macos}.get(sys.platform, for_linux)
    for package in () if arguments.folder_only else wrap(folder, work):
        print(f"{package}: {package.stat().st_size / 10**6:.1f} MB")


if __name__ == "__main__":
    main()
