"""Where the PyInstaller build starts."""

from grimsheet_ui.main import main

main()
