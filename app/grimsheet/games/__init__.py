"""The games. Outside their folders, nothing branches on the game."""

from typing import Any

from grimsheet.core.character import Character
from grimsheet.core.sheet import Game, Sheet
from grimsheet.core.words import match, quoted, suggestion
from grimsheet.games import daemonia, demon_lord, demons_of_light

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


def evaluate(character: Character) -> Sheet[Any]:
    return GAMES[character.game].evaluate(character)
