from grimsheet.games.demon_lord import GAME
from grimsheet_ui.pages.notes import NOTES
from grimsheet_ui.pages.spec import GamePages

PAGES = GamePages(GAME, "crimson", "", (NOTES,))
