"""The games. Outside their folders, nothing branches on the game."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from grimsheet.core.character import Character
from grimsheet.core.sheet import Game, Sheet
from grimsheet.core.words import match, quoted, suggestion
from grimsheet.games import daemonia, demon_lord, demons_of_light

Games = Mapping[str, Game[Any]]  # by key; they may carry packs

GAMES: dict[str, Game[Any]] = {game.key: game for game in (demons_of_light.GAME, demon_lord.GAME, daemonia.GAME)}


def find_game(name: str) -> Game[Any]:
    """By key or title, in any letter case."""
    if name in GAMES:
        return GAMES[name]
    names = GAMES | {game.title: game for game in GAMES.values()}
    known = match(name, names)
    if known is None:
        raise ValueError(f"{quoted(name)} is not a game that Grimsheet knows. {suggestion(name, GAMES)}")
    return names[known]


def part(game: Game[Any], name: str) -> Any:
    """The module of that name in the game's folder. What start-up does not need is imported only through here."""
    return import_module(f"{__name__}.{game.folder}.{name}")


def evaluate(character: Character) -> Sheet[Any]:
    return GAMES[character.game].evaluate(character)
