"""The starter lines for commoners: their trades, and what goes with a trade or an ancestry."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from grimsheet.core.model.story import PERSON_LINES
from grimsheet.core.sheets.sheet import Game
from grimsheet.frozen import frozen
from grimsheet.text.words import fold

Lines = Mapping[str, Sequence[str]]  # the texts for each of PERSON_LINES


@frozen
class Trade:
    name: str
    text: str  # what its profession or skill covers
    tool: str
    wealth: str  # a result for the Wealth field, in a game that has one
    weight: int  # how likely a town is to have one
    living: bool  # only for those of flesh and blood
    lines: Lines


@frozen
class Townsfolk:
    anyone: Lines
    ancestries: Mapping[str, Lines]  # by the name of a table in names.toml
    trades: Mapping[str, Trade]  # by folded name


@cache
def townsfolk(game: Game) -> Townsfolk:
    """Reads the shared townsfolk.toml, with what the game's own adds to it."""
    data: dict[str, Any] = {}
    for folder in (files("grimsheet_data"), game.data):
        if (file := folder / "townsfolk.toml").is_file():
            _add(data, tomllib.loads(file.read_text(encoding="utf-8")))
    trades = {
        fold(name): Trade(
            name,
            trade["text"],
            trade["tool"],
            data.get("wealth", {}).get(trade.get("means", "modest"), ""),
            trade.get("weight", 1),
            trade.get("living", False),
            {line: trade[line] for line in PERSON_LINES if line in trade},
        )
        for name, trade in data["trades"].items()
    }
    return Townsfolk(data["anyone"], data.get("ancestries", {}), trades)


def _add(data: dict[str, Any], more: Mapping[str, Any]) -> None:
    for key, value in more.items():
        if isinstance(value, dict):
            _add(data.setdefault(key, {}), value)
        elif isinstance(value, list):
            data.setdefault(key, []).extend(value)
        else:
            data[key] = value
