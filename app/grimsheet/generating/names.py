"""Names, and the lines of NPCs who are not commoners."""

import re
import tomllib
from collections.abc import Callable, Container, Sequence
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from random import Random

from grimsheet.core.sheets.sheet import Game
from grimsheet.frozen import frozen

PEOPLE = "people"
TRIES = 40  # for a name not yet taken; among thousands, one may come twice


@frozen
class NameTable:
    given: Sequence[str]
    second: Sequence[str]
    looks: Sequence[str]
    motives: Sequence[str]
    voices: Sequence[str]
    wants: Sequence[str]
    lacks: Sequence[str] = ()  # words for what such a body does not have or do, which none of its lines may hold
    keepsakes: Sequence[str] = ()  # for those who carry nothing else

    def can_have(self, text: str) -> bool:
        return self._find_lacked(text) is None

    @cached_property
    def _find_lacked(self) -> Callable[[str], re.Match[str] | None]:
        lacked = re.compile(rf"\b(?:{'|'.join(self.lacks)})(?:s|e?d|ing)?\b", re.IGNORECASE)
        return lru_cache(maxsize=4096)(lacked.search)  # each NPC draws from the same texts

    def name(self, random: Random, taken: Container[str] = ()) -> str:
        """Draws a name. `taken` holds the `pieces` of other names, so that in a small band no two share even a half."""
        for attempt in range(TRIES):
            name = f"{random.choice(self.given)} {random.choice(self.second)}"
            if not any(piece in taken for piece in (pieces(name) if attempt < TRIES // 2 else [name])):
                break
        return name


def pieces(name: str) -> list[str]:
    return [name, *name.split(" ", 1)]


@cache
def name_table(game: Game, name: str) -> NameTable:
    """Reads one of the game's name tables.

    What it leaves out comes from the table that it is `like`, then from the game's `people`, then from the shared one.
    """
    shared, own = (
        tomllib.loads((folder / "names.toml").read_text(encoding="utf-8"))
        for folder in (files("grimsheet_data"), game.data)
    )
    table = own.get(name, {})
    like = own.get(table.pop("like", ""), {})
    return NameTable(**shared[PEOPLE] | own.get(PEOPLE, {}) | like | table)
