"""A quick NPC: a monster from a book or the GM's head, typed straight in rather than built."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from pydantic import field_validator

from grimsheet.core.action import Action
from grimsheet.core.effect import OnStat
from grimsheet.core.record import Line, Name, Names, Prose, Record, Whole
from grimsheet.text.words import number, signed

QUICK_NPC = "Quick NPC"


@dataclass(frozen=True, slots=True)
class Vitals:
    """The stats by which a game sums up a creature: what a quick NPC types, and what tables show."""

    attributes: tuple[str, ...] = ()
    stats: tuple[str, ...] = ()  # health first, then what an attack must beat
    to_hit: str = "Roll"  # what the number of an attack is called
    modifier: bool = True  # whether that number is added to a roll
    boons: str = ""  # the game's word for what helps a roll, if it has any
    saves: tuple[str, ...] = ()  # stats besides attributes with which a target may save
    has_20_plus: bool = False  # whether a high attack roll can do more

    @property
    def targets(self) -> tuple[str, ...]:
        """What an attack is usually rolled against."""
        return self.stats[1:2]

    def to_hit_text(self, to_hit: int) -> str:
        return signed(to_hit) if self.modifier else number(to_hit)


class TypedStat(OnStat):
    value: Whole | None = None  # None for a stat that it lacks, which is not 0

    verbs = ("typed in", "left to the rules")

    def called(self, label: Callable[[str], str]) -> str:
        return label(self.stat)


class QuickAttack(Action):
    name: Name
    to_hit: Whole = 0  # the number that the game's attack roll needs: a TN or a modifier
    text: Prose = ""

    @classmethod
    def newer_fields(cls) -> frozenset[str]:
        return super().newer_fields() - {"to_hit"}


class QuickAbility(Action):
    name: Name
    text: Prose = ""

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        """Reads "Name: what it does", or just the name."""
        name, _, text = word.partition(":")
        return {"name": name, "text": text.strip()}


class Quick(Record):
    """A typed stat stands in for the rules' own steps. Conditions still change it, and other stats follow it."""

    kind: Line = ""  # "Undead"
    stats: tuple[TypedStat, ...] = ()
    attacks: tuple[QuickAttack, ...] = ()
    abilities: tuple[QuickAbility, ...] = ()
    immune: Names = ()

    @field_validator("stats", mode="before")
    @classmethod
    def _by_stat(cls, stats: object) -> object:
        """Expands the short form, `{"max_hp": 9}`."""
        return [{"stat": key, "value": value} for key, value in stats.items()] if isinstance(stats, Mapping) else stats

    @property
    def typed(self) -> dict[str, int | None]:
        return {one.stat: one.value for one in self.stats}

    def with_stat(self, stat: str, value: int | None) -> Self:
        """Sets a typed stat or, for None, leaves it to the rules again."""
        stats = self.typed | {stat: value}
        if value is None:
            del stats[stat]
        return self.but(stats=stats)
