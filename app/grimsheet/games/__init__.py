"""The games. Outside their folders, nothing branches on the game."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from grimsheet.core.character import Character
from grimsheet.core.lazy import Lazy
from grimsheet.core.sheet import Game, Sheet
from grimsheet.text.words import match, quoted, suggestion

Games = Mapping[str, Game[Any]]  # by key; they may carry packs

_KEYS = ("demons-of-light", "demon-lord", "daemonia")

GAMES: Games = Lazy(_KEYS, lambda key: import_module(f"{__name__}.{key.replace('-', '_')}").GAME)


def find_game(name: str) -> Game[Any]:
    """By key or title, in any letter case."""
    if name in GAMES:
        return GAMES[name]
    names = {**GAMES, **{game.title: game for game in GAMES.values()}}
    known = match(name, names)
    if known is None:
        raise ValueError(f"{quoted(name)} is not a game that Grimsheet knows. {suggestion(name, GAMES)}")
    return names[known]


def part(game: Game[Any], name: str) -> Any:
    """The module of that name in the game's folder. What start-up does not need is imported only through here."""
    return import_module(f"{__name__}.{game.folder}.{name}")


def evaluate(character: Character) -> Sheet[Any]:
    return GAMES[character.game].evaluate(character)
