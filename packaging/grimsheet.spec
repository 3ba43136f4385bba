# Builds dist/grimsheet. Run it with: python3 packaging/dev.py package
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

HERE = Path(SPECPATH)
ROOT = HERE.parent

analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT / folder) for folder in ("app", "ui", "resources")],
    datas=collect_data_files("grimsheet_data")
    + collect_data_files("font_source_serif_pro", includes=["**/*.ttf", "**/LICENSE.txt"]),
    hiddenimports=["grimsheet_data", *collect_submodules("grimsheet.games")],
    # readline is GPL and not needed. The rest are development tools that optional imports would pull in.
    excludes=["readline", "tkinter", "mypy", "hypothesis", "pytest", "rich", "pygments", "setuptools"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="grimsheet")
COLLECT(program, analysis.binaries, analysis.datas, name="grimsheet")
