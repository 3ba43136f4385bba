"""Each game's pages. Outside their folders, nothing in the window branches on the game."""

from typing import Any

from grimsheet_ui.games import daemonia, demon_lord, demons_of_light
from grimsheet_ui.pages.spec import GamePages

PAGES: dict[str, GamePages[Any]] = {
    pages.game.key: pages for pages in (demons_of_light.PAGES, demon_lord.PAGES, daemonia.PAGES)
}
