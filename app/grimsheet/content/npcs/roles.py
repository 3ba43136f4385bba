"""A role says what kind of NPC to generate. One form serves every game: it only names the game's own things."""

from typing import Annotated

from pydantic import Field, field_validator

from grimsheet.core.model.character import NpcType
from grimsheet.core.model.entry import Entry
from grimsheet.core.records.audience import Audience, Public
from grimsheet.core.records.record import Count, Names, Record, Word
from grimsheet.text.lists import split


class Kit(Record):
    """One thing that an NPC may have. What it could not carry within the rules is passed over."""

    one_of: Public[Names]
    quantity: Public[Count] = 0  # 0 leaves the item's own
    chance: Public[Annotated[Count, Field(le=100)]] = 100
    level: Public[Count] = Field(default=0, title="From level")
    beside: Public[Names] = Field(default=(), title="Only with one of")

    @classmethod
    def from_word(cls, word: str) -> dict[str, object]:
        return {"one_of": word}


class Promise(Word):
    """What every NPC of a role can do."""

    ATTACKS = "attacks"  # with a good attribute
    CASTS = "casts"  # with its best attribute
    HEALS = "heals"  # others
    HARMLESS = "harmless"  # it has no weapon and no spell
    SIMPLE = "simple"  # it attacks, and has little else to choose from
    TRICKS = "tricks"  # a feature gives it something to do that deals no damage


class Role(Entry):
    kind = "role"
    needs_more_than_a_name = True

    attributes: Public[Names] = Field(default=(), title="Attributes, the most wanted first")
    # Anything that the game lets one choose: classes, paths, skills, traditions, sizes.
    favors: Public[Names] = ()
    promises: Public[tuple[Promise, ...]] = ()
    always: Public[Names] = Field(default=(), title="Skills that all of them have")
    casts: Public[bool] = Field(default=False, title="Leans on spells")
    gear: Public[tuple[Kit, ...]] = ()
    mixed: Public[bool] = Field(default=True, title="Part of a mixed band")
    npc_type: Public[NpcType | None] = Field(default=None, title="NPC type")
    based_on: Public[Names] = Field(default=(), title="Fights as one of the roles")
    features: Public[tuple[Kit, ...]] = ()
    party: Public[bool] = Field(default=False, title="Makes players’ characters")  # of the roles it is based on

    @property
    def audience(self) -> Audience:
        return Audience.GM

    @field_validator("promises", mode="before")
    @classmethod
    def _between_commas(cls, typed: object) -> object:
        return split(typed) if isinstance(typed, str) else typed

    def on_top_of(self, base: "Role") -> "Role":
        """Returns this role with the attributes, gear and promises of `base`, where it gives none of its own."""
        own = {field: getattr(self, field) or getattr(base, field) for field in ("attributes", "gear", "promises")}
        both = {field: getattr(base, field) + getattr(self, field) for field in ("favors", "always", "features")}
        return self.but(**own, **both, casts=self.casts or base.casts, based_on=())

    @property
    def wants_spells(self) -> bool:
        return self.casts or Promise.CASTS in self.promises or Promise.HEALS in self.promises
