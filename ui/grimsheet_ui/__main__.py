from grimsheet_ui.main import main

main()
