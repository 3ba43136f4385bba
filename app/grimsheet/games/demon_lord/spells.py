"""A Demon Lord character's spells."""

from typing import Annotated

from pydantic import Field, field_validator

from grimsheet.core.model.entry import Choice
from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Count, Line, Name, Word
from grimsheet.games.demon_lord.entries import RANKS, FromBook, Level, OfEdition
from grimsheet.games.demon_lord.rule_tables import usual_spelling


class SpellType(Word):
    ATTACK = "attack"
    UTILITY = "utility"


class Spell(OfEdition, FromBook, Choice):
    kind = "spell"
    personal = frozenset({"level", "own_name", "incantation", "granted", "replaces"})
    needs_more_than_a_name = True

    level: Public[Level] = Field(default=0, title="Learned at level")
    tradition: Public[Name]
    type: Public[SpellType] = SpellType.UTILITY
    rank: Public[Annotated[Count, Field(le=RANKS[-1])]] = 0
    own_name: Public[Line] = Field(default="", title="Your name for it")
    incantation: Public[bool] = Field(default=False, title="Written down as an incantation")
    granted: Public[bool] = Field(default=False, title="Granted: it costs no pick")
    replaces: Public[Line] = Field(default="", title="In exchange for")
    requirement: Public[Line] = ""
    target: Public[Line] = ""
    area: Public[Line] = ""
    duration: Public[Line] = ""

    @field_validator("tradition")
    @classmethod
    def _as_in_the_book(cls, tradition: str) -> str:
        return usual_spelling(tradition)

    @property
    def label(self) -> str:
        return f"{self.own_name} ({self.name})" if self.own_name else self.name

    @property
    def line(self) -> str:
        """Returns the spell's tradition, type and rank: "Air attack 1"."""
        return f"{self.tradition} {self.type} {self.rank}"

    @property
    def parts(self) -> str:
        """Returns the spell's labelled parts: "Target: one creature. Duration: 1 minute."."""
        given = ((key, getattr(self, key)) for key in ("requirement", "target", "area", "duration"))
        return " ".join(f"{key.capitalize()}: {words.removesuffix('.')}." for key, words in given if words)
