"""Each game's built-in content."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from grimsheet.core.context import Context
from grimsheet.core.entry import Entry
from grimsheet.core.sheet import QUANTITIES, Game
from grimsheet.core.words import fold

E = TypeVar("E", bound=Entry)


def context(game: Game[Any]) -> Context:
    """What validation needs to fill in short forms and to check the names of stats."""
    return Context(game.stats, QUANTITIES, game.figures, lambda entry_type: _entries(game, entry_type))


def offered(game: Game[Any], entry_type: type[E]) -> list[E]:
    """All that the catalog has of one kind, in the order of its files."""
    return list(_entries(game, entry_type).values())


def find(game: Game[Any], entry_type: type[E], name: str) -> E:
    entry: E = _entries(game, entry_type)[fold(name)]
    return entry


@cache
def _files(game: Game[Any]) -> list[dict[str, Any]]:
    files = sorted((game.data / "content").iterdir(), key=lambda file: file.name)
    return [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]


@cache
def _entries(game: Game[Any], entry_type: type[Entry]) -> Mapping[str, Any]:
    """A file's `origin` and `basis` hold for each of its entries that states none."""
    entries = [
        entry_type.model_validate({"origin": file["origin"], "basis": file["basis"]} | fields, context=context(game))
        for file in _files(game)
        for fields in file.get(entry_type.kind, ())
    ]
    return {fold(entry.name): entry for entry in entries}
