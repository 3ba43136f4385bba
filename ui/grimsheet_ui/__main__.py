from grimsheet_ui.cli import main

main()
