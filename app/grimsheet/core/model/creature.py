"""A creature as content: a stat block in a pack, from which any number of characters are made."""

from typing import Any

from pydantic import Field, field_validator

from grimsheet.core.model.character import NpcType
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.quick import Quick
from grimsheet.core.records.audience import Audience, Public
from grimsheet.core.records.record import Count, Line, Name, Prose, Record
from grimsheet.core.stats.effect import Effect


class Possession(Record):
    """An item by its name. Its figures come from the catalog when the creature joins the roster."""

    name: Public[Name]
    quantity: Public[Count] = 1
    equipped: Public[bool] = False

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        return {"name": word}


class Creature(Entry):
    kind = "creature"

    text: Public[Prose] = Field(default="", title="Description")
    level: Public[Count | None] = None  # in a game whose creatures have one
    variant: Public[Line] = ""  # as the game's `BlockLayout` has it: a daemon or a hunter, or an edition
    npc_type: Public[NpcType | None] = Field(default=None, title="NPC type", exclude_if=lambda found: found is None)
    source: Public[Line] = Field(default="", title="Book and page")
    quick: Public[Quick] = Field(default_factory=Quick, title="Stat block")
    gear: Public[tuple[Possession, ...]] = ()

    @property
    def audience(self) -> Audience:
        return Audience.GM

    @field_validator("effects", "immune")
    @classmethod
    def _in_its_stat_block(cls, given: tuple[Effect | str, ...] | None) -> tuple[Effect | str, ...] | None:
        if given:
            raise ValueError('a creature’s numbers and immunities belong in its "quick".')
        return given
