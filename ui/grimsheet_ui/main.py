"""Where the program starts. With no arguments it opens the window without loading the command line."""

import sys


def main() -> None:
    if sys.argv[1:]:
        from grimsheet_ui import cli

        cli.main()
    try:
        from grimsheet_ui.shell.launch import launch

        sys.exit(launch())
    except Exception as error:
        from grimsheet_ui.state.crash_log import report

        sys.exit(f"Error: {report(error)}")
