"""Where the PyInstaller build starts."""

from grimsheet_ui.cli import main

main()
