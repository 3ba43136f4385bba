"""The columns of a list of creatures. They are those of a table of quick NPCs, so one file serves as both."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from grimsheet.core.creature import Creature
from grimsheet.core.entry import Entry
from grimsheet.core.quick import QUICK_NPC, Quick
from grimsheet.core.sheet import Game
from grimsheet.games import definition
from grimsheet.spreadsheets.cells import NOTHING, counting, whole
from grimsheet.spreadsheets.content_columns import Cells, ContentColumn, ContentColumns
from grimsheet.spreadsheets.creature_cells import QUICK_COLUMNS, ScoreCell, is_absent, read_score, with_scores


def _kind(cell: str) -> str:
    return "" if cell.lower() == "yes" else cell


@dataclass(frozen=True, kw_only=True)
class CreatureColumns(ContentColumns):
    game: Game[Any]

    @cached_property
    def fields(self) -> dict[str, ContentColumn]:
        vitals = self.game.vitals
        block, others = vitals.block, definition(self.game).character_columns().STAT_HEADINGS
        stats = [block.rating, *vitals.attributes, *vitals.stats, *block.optional, *block.magic]
        columns = [
            ContentColumn("name", "Name", str, ("Monster", "NPC")),
            ContentColumn("text", "Description", str, ("Text", "Notes")),
            ContentColumn("source", "Source", str, ("Book",)),
            ContentColumn("level", "Level", whole, ("Lvl",)),
            ContentColumn("gear", "Gear", counting("quantity"), ("Equipment",)),
            ContentColumn("kind", "Descriptor", _kind, (QUICK_NPC, "Type", "Kind")),
            *(ContentColumn(one.field, one.heading, one.read, one.also) for one in QUICK_COLUMNS),
        ]
        if block.variant:
            columns.append(ContentColumn("variant", block.variant[-1].capitalize(), str.lower))
        for key in (key for key in stats if key in self.game.stats):
            also = (key, *(heading for heading, stat in others.items() if stat == key))
            label = block.labels.get(key, self.game.stats[key].label)
            columns.append(
                ContentColumn(
                    key, label, self._score_reader(key), (self.game.stats[key].label, *also), reads_dashes=True
                )
            )
        return {one.key: one for one in columns}

    def _score_reader(self, stat: str) -> Callable[[str], ScoreCell | None]:
        def read(cell: str) -> ScoreCell | None:
            if is_absent(cell, stat, self.game.vitals):
                return ScoreCell(None)
            return None if cell.lower() in NOTHING else read_score(cell)

        return read

    def lacking(self, fields: set[str]) -> set[str]:
        """A list that gives neither health, a rating nor attacks is hardly one of creatures."""
        vitals = self.game.vitals
        has_numbers = fields & {vitals.stats[0], vitals.block.rating, "attacks"}
        return super().lacking(fields) | (set() if has_numbers else {vitals.stats[0]})

    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        given = {key: value for key, value in rows[0].items() if value is not None}
        scores = {key: value for key, value in given.items() if isinstance(value, ScoreCell)}
        inner = {key: value for key, value in given.items() if key in Quick.model_fields}
        outer = {key: value for key, value in given.items() if key not in scores and key not in inner}
        quick = (vars(old.quick) if isinstance(old, Creature) else {}) | inner
        return (dict(vars(old)) if old else {}) | outer | {"quick": with_scores(quick, scores, self.game.vitals)}


@cache
def creature_columns(game: Game[Any]) -> ContentColumns:
    return CreatureColumns(Creature, called=("monster", "bestiary"), game=game)
