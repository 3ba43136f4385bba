# Freezes the program. build.py runs this, and says in GRIMSHEET_WORK where it has drawn the icon.
import os
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from grimsheet import __version__
from grimsheet_ui.main import MACOS_BUNDLE

HERE = Path(SPECPATH)
WORK = Path(os.environ["GRIMSHEET_WORK"])
ICON = str(WORK / "icon-512.png") if sys.platform != "linux" else None

MANUAL = [(str(HERE.parent / "README.md"), "grimsheet_data/manual"), (str(HERE.parent / "docs"), "grimsheet_data/manual/docs")]
# Their modules are imported by name, which PyInstaller cannot see.
BY_NAME = ("grimsheet", "grimsheet_ui", "chardet")
# readline is GPL, and nothing here uses the network. The rest only come in through optional imports.
UNUSED_MODULES = """readline ssl _ssl _hashlib tkinter mypy hypothesis pytest rich pygments setuptools numpy
    PIL._avif PIL.AvifImagePlugin PySide6.QtNetwork""".split()
UNUSED_FONTS = [name for name in collect_submodules("pymupdf_fonts") if not re.search(r"fonts$|FiraGO_(Regular|Bold)$", name)]
UNUSED_QT = re.compile(
    r"/translations/|/plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations)/"
    r"|q(eglfs|linuxfb|minimalegl|vkkhrdisplay|vnc|tiff|webp)\.|Qt6EglF|opengl32sw"
)
# Of the system's libraries, only Python's and the X helpers that desktops often lack come along. A bundled
# fontconfig, glib or libstdc++ would clash with a newer system's configuration and drivers.
CARRIED = re.compile(r"lib(python|sqlite|lzma|bz2|ffi|expat|uuid|xcb-(?!glx)|xkbcommon)")


def wanted(entry):
    name, source, _ = entry
    # Qt uses Windows' own ICU. One that PyInstaller finds on PATH, such as conda's, lacks the names that Qt imports.
    if sys.platform == "win32" and re.fullmatch(r"icu\w*\.dll", Path(name).name, re.IGNORECASE):
        return False
    from_system = sys.platform == "linux" and source.startswith(("/lib", "/usr/lib")) and name.startswith("lib")
    return not UNUSED_QT.search(name.replace("\\", "/")) and (not from_system or CARRIED.match(name))


analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(HERE.parent / folder) for folder in ("app", "ui", "resources")],
    datas=MANUAL + collect_data_files("grimsheet_data", excludes=["manual"]) + collect_data_files("font_source_serif_pro", includes=["**/*.ttf"]),
    hiddenimports=["grimsheet_data", *(name for package in BY_NAME for name in collect_submodules(package))],
    excludes=UNUSED_MODULES + UNUSED_FONTS,
    # The archive compresses each module by itself. As plain files they take far less room in a .deb.
    noarchive=sys.platform == "linux",
)
binaries, datas = list(filter(wanted, analysis.binaries)), list(filter(wanted, analysis.datas))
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
    plist = {"NSHighResolutionCapable": True, "LSMinimumSystemVersion": "14.0"}
    BUNDLE(folder, name="Grimsheet.app", icon=ICON, bundle_identifier=MACOS_BUNDLE, version=__version__, info_plist=plist)
