"""A role says what kind of NPC to generate. One form serves every game: it only names the game's own things."""

from typing import Annotated

from pydantic import Field

from grimsheet.core.entry import Entry
from grimsheet.core.record import Count, Names, Record


class Kit(Record):
    """One thing that an NPC may carry. What it could not carry within the rules is passed over."""

    one_of: Names
    quantity: Count = 0  # 0 leaves the item's own
    chance: Annotated[Count, Field(le=100)] = 100
    level: Count = Field(default=0, title="From level")
    beside: Names = Field(default=(), title="Only with one of")

    @classmethod
    def from_word(cls, word: str) -> dict[str, object]:
        return {"one_of": word}


class Role(Entry):
    kind = "role"
    needs_more_than_a_name = True

    attributes: Names = Field(default=(), title="Attributes, the most wanted first")
    # Anything that the game lets one choose: classes, paths, skills, traditions, sizes.
    favors: Names = ()
    casts: bool = Field(default=False, title="Leans on spells")
    gear: tuple[Kit, ...] = ()
    mixed: bool = Field(default=True, title="Part of a mixed band")
