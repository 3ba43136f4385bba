# Freezes the program. build.py runs this, and says in GRIMSHEET_WORK where it has drawn the icon.
import os
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from grimsheet import __version__
from grimsheet.files.formats import SUFFIXES
from grimsheet_ui.features.help.manual import read_manual
from grimsheet_ui.main import MACOS_BUNDLE

HERE = Path(SPECPATH)
WORK = Path(os.environ["GRIMSHEET_WORK"])
ICON = str(WORK / "icon-512.png") if sys.platform != "linux" else None

DOCS = HERE.parent / "docs"
MANUAL = [*((str(DOCS / name), "grimsheet_data/manual") for name in read_manual()), (str(DOCS / "images"), "grimsheet_data/manual/images")]
# Their modules are imported by name, which PyInstaller cannot see.
BY_NAME = ("grimsheet", "grimsheet_ui", "chardet")
# readline is GPL, and nothing here uses the network. The rest only come in through optional imports.
UNUSED_MODULES = """readline ssl _ssl _hashlib tkinter mypy hypothesis pytest rich pygments setuptools numpy
    PIL._avif PIL.AvifImagePlugin PySide6.QtNetwork pydoc_data
    sqlalchemy.dialects.mssql sqlalchemy.dialects.mysql sqlalchemy.dialects.oracle sqlalchemy.dialects.postgresql""".split()
UNUSED_FONTS = [name for name in collect_submodules("pymupdf_fonts") if not re.search(r"fonts$|FiraGO_(Regular|Bold)$", name)]
UNUSED_QT = re.compile(
    r"/translations/|/plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations)/"
    r"|q(eglfs|linuxfb|minimalegl|vkkhrdisplay|vnc|tiff|webp)\.|Qt6EglF|opengl32sw"
)
# Of the libraries outside the wheels, only Python's and the X helpers that desktops often lack come along. A bundled
# fontconfig, glib, libgcc or libstdc++ would clash with a newer system's configuration and drivers.
CARRIED = re.compile(r"lib(python|sqlite|lzma|bz2|ffi|expat|uuid|xcb-(?!glx)|xkbcommon)")


def wanted(entry):
    name, source, kind = entry
    # Qt uses Windows' own ICU. One that PyInstaller finds on PATH, such as conda's, lacks the names that Qt imports.
    if sys.platform == "win32" and re.fullmatch(r"icu\w*\.dll", Path(name).name, re.IGNORECASE):
        return False
    from_system = sys.platform == "linux" and "site-packages" not in source and re.match(r"lib[^/]*$", name) and kind != "SYMLINK"
    return not UNUSED_QT.search(name.replace("\\", "/")) and (not from_system or CARRIED.match(name))


def preferring_pythons(entry):
    """Qt reaches the system's expat, ffi and lzma too, but Python's modules need the newer ones that came with them."""
    name, _, kind = entry
    own = Path(sys.prefix, "lib", name)
    return (name, str(own), kind) if sys.platform == "linux" and kind == "BINARY" and own.is_file() else entry


analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(HERE.parent / folder) for folder in ("app", "ui", "resources")],
    datas=MANUAL + collect_data_files("grimsheet_data", excludes=["manual"]) + collect_data_files("font_source_serif_pro", includes=["**/*.ttf"]),
    hiddenimports=["grimsheet_data", *(name for package in BY_NAME for name in collect_submodules(package))],
    excludes=UNUSED_MODULES + UNUSED_FONTS,
    # The archive compresses each module by itself. As plain files they take far less room in a .deb.
    noarchive=sys.platform == "linux",
)
binaries = [preferring_pythons(entry) for entry in analysis.binaries if wanted(entry)]
datas = list(filter(wanted, analysis.datas))
(WORK / "binaries.txt").write_text("\n".join(source for _, source, _ in binaries), encoding="utf-8")
code = PYZ(analysis.pure)


def program(name, console):
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)


# Windows decides for each file whether it has a console, so the window gets a program of its own there.
programs = [program("grimsheet", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("grimsheetw", console=False))
folder = COLLECT(*programs, binaries, datas, name="grimsheet")
if sys.platform == "darwin":
    importable = {
        "CFBundleTypeName": "File that Grimsheet can import",
        "CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in SUFFIXES],
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",  # offered under Open With, behind the type's own programs
    }
    plist = {"NSHighResolutionCapable": True, "LSMinimumSystemVersion": "14.0", "CFBundleDocumentTypes": [importable]}
    BUNDLE(folder, name="Grimsheet.app", icon=ICON, bundle_identifier=MACOS_BUNDLE, version=__version__, info_plist=plist)
