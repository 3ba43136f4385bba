"""Offers the generator the entries that users made on their characters."""

from collections.abc import Iterable, Sequence
from typing import Any

from grimsheet.content.catalog import E
from grimsheet.content.npcs.chooser import BUILT_IN, Content
from grimsheet.content.own import own_entries
from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import Entry
from grimsheet.core.sheets.sheet import Game
from grimsheet.text.words import fold


class WithOwn:
    """`Content` that adds what was made on these characters. A name that is on offer already stays as it is."""

    def __init__(self, characters: Iterable[Character], content: Content = BUILT_IN) -> None:
        self._content = content
        self._own: dict[type[Entry], dict[str, Any]] = {}  # each game has entry types of its own
        self._offered: dict[tuple[str, type[Entry]], Sequence[Any]] = {}
        for character in characters:
            for entry in own_entries(character):
                self._own.setdefault(type(entry), {}).setdefault(fold(entry.name), entry)

    def __call__(self, game: Game, entry_type: type[E], /) -> Sequence[E]:
        if (game.key, entry_type) not in self._offered:
            usual = self._content(game, entry_type)
            taken = {fold(entry.name) for entry in usual}
            own = [
                entry.as_content() for name, entry in sorted(self._own.get(entry_type, {}).items()) if name not in taken
            ]
            self._offered[game.key, entry_type] = [*usual, *own]
        return self._offered[game.key, entry_type]
