"""The left of the content editor: the game's packs, its built-in content, and what was made on characters."""

from collections.abc import Sequence
from dataclasses import field
from enum import Enum, auto

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from grimsheet.content.catalog import built_in, offered
from grimsheet.content.packs import MINE, Pack
from grimsheet.content.updates import made_on
from grimsheet.core.model.entry import Entry
from grimsheet.core.sheets.sheet import Game
from grimsheet.frozen import frozen
from grimsheet.text.words import capitalized
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.widgets.lists import draw_two_lines

MOST_READ = 500


class SourceKind(Enum):
    PACK = auto()
    ON_CHARACTERS = auto()
    BUILT_IN = auto()


@frozen(eq=False)
class Source:
    kind: SourceKind
    name: str
    about: str
    pack: Pack | None = None
    stored: bool = False  # False for the default pack, which is shown before it exists
    owners: dict[Entry, list[str]] = field(default_factory=dict)  # the ids of the characters that have each entry

    @property
    def key(self) -> tuple[SourceKind, str]:
        return self.kind, self.pack.name if self.pack else ""

    def entries(self, editor: Editor, game: Game) -> Sequence[Entry]:
        if self.pack:
            return list(self.pack.entries)
        if self.kind is SourceKind.BUILT_IN:
            return [entry for entry_type in game.entry_types for entry in offered(built_in(game), entry_type)]
        self.owners.clear()
        listings = [listing for listing in editor.records.listings.values() if listing.game == game.key]
        for listing in listings:
            # `has_own` marks characters that made an entry, but not those that only changed one.
            if listing.has_own or listing.id == editor.current or len(listings) <= MOST_READ:
                character = editor.records.readable(listing.id)
                if character is None:
                    continue
                for entry in made_on(game, character):
                    self.owners.setdefault(entry, []).append(listing.id)
        return list(self.owners)


def sources(game: str, packs: Sequence[Pack]) -> list[Source]:
    own = [
        Source(SourceKind.PACK, pack.name, ("" if pack.on else "Off · ") + capitalized(pack.summary), pack, True)
        for pack in packs
    ]
    return [
        *(own or [Source(SourceKind.PACK, MINE, "Nothing yet", Pack(game, MINE))]),
        Source(SourceKind.ON_CHARACTERS, "Made on characters", "To keep for all"),
        Source(SourceKind.BUILT_IN, "Built in", "To start from"),
    ]


def draw_source(painter: QPainter, box: QRect, source: Source, colors: Colors) -> None:
    ink = colors.ink if source.pack is None or source.pack.on else colors.muted
    draw_two_lines(painter, box.adjusted(12, 0, -8, 0), source.name, source.about, (ink, colors.muted))
