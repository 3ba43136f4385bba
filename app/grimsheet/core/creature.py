"""A creature as content: a stat block in a pack, from which any number of quick NPCs are made."""

from typing import Any

from pydantic import Field, field_validator

from grimsheet.core.effect import Effect
from grimsheet.core.entry import Entry
from grimsheet.core.quick import Quick
from grimsheet.core.record import Count, Line, Name, Prose, Record


class Possession(Record):
    """An item by its name. Its figures come from the catalog when the creature joins the roster."""

    name: Name
    quantity: Count = 1
    equipped: bool = False

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        return {"name": word}


class Creature(Entry):
    kind = "creature"

    text: Prose = Field(default="", title="Description")
    level: Count | None = None  # in a game whose creatures have one
    variant: Line = ""  # as the game's `BlockLayout` has it: a daemon or a hunter, or an edition
    source: Line = Field(default="", title="Book and page")
    quick: Quick = Field(default_factory=Quick, title="Stat block")
    gear: tuple[Possession, ...] = ()

    @field_validator("effects", "immune")
    @classmethod
    def _in_its_stat_block(cls, given: tuple[Effect | str, ...] | None) -> tuple[Effect | str, ...] | None:
        if given:
            raise ValueError('a creature’s numbers and immunities belong in its "quick".')
        return given
