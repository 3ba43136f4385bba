"""Each game's pages. Outside their folders, nothing in the window branches on the game."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from grimsheet.core.lazy import Lazy
from grimsheet.games import GAMES
from grimsheet_ui.fields.game_pages import GamePages

PAGES: Mapping[str, GamePages[Any]] = Lazy(GAMES, lambda key: import_module(f"{__name__}.{GAMES[key].folder}").PAGES)
