"""What changes at the table. It holds what is lost and spent, not what is left, so that levelling wounds nobody."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, field_validator

from grimsheet.core.effect import Bonus
from grimsheet.core.entry import Entry
from grimsheet.core.record import NUMBER_LIMIT, Count, Record, Whole
from grimsheet.core.stat import StatInfo
from grimsheet.text.words import counted, fold


class Condition(Entry):
    """While it lasts, its effects count, and so do those of the switch that has its name."""

    kind = "condition"
    personal = frozenset({"turns"})

    turns: Count = Field(default=0, title="Turns left")  # 0 lasts until it is ended
    damage: Count = Field(default=0, title="Damage each turn")

    def describe(self, stats: Mapping[str, StatInfo]) -> str:
        return " ".join(
            filter(None, (super().describe(stats), f"{self.damage} damage each turn." if self.damage else ""))
        )

    @property
    def label(self) -> str:
        return f"{self.name} ({counted(self.turns, 'turn')})" if self.turns else self.name


class Play(Record):
    """Each game adds its own pools."""

    damage: Count = 0
    conditions: tuple[Condition, ...] = ()
    turn: Annotated[Count, Field(ge=1)] = 1
    initiative: Whole | None = None  # in a group, the highest acts first

    @field_validator("conditions")
    @classmethod
    def _none_stacks(cls, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        """A repeated condition replaces the earlier one."""
        return tuple({fold(one.name): one for one in conditions}.values())

    @property
    def bonuses(self) -> list[Bonus]:
        return [bonus for one in self.conditions for bonus in one.bonuses()]

    def with_condition(self, condition: Condition) -> Self:
        return self.but(conditions=(*self.conditions, condition))

    def without(self, name: str) -> Self:
        return self.but(conditions=[one for one in self.conditions if fold(one.name) != fold(name)])

    def after_turn(self) -> Self:
        """Conditions deal their damage, then count down."""
        left = [one.but(turns=one.turns - 1) if one.turns else one for one in self.conditions if one.turns != 1]
        damage = self.damage + sum(one.damage for one in self.conditions)
        return self.but(turn=clamp_count(self.turn + 1), damage=clamp_count(damage), conditions=left)

    def from_turn_one(self) -> Self:
        return self.but(turn=1)

    def after_rest(self) -> Self:
        """Returns the state after any long rest: the fight is over, and timed conditions have ended."""
        return self.from_turn_one().but(initiative=None, conditions=[one for one in self.conditions if not one.turns])


def clamp_number(value: int) -> int:
    """Limits a number to what a record can hold."""
    return max(min(value, NUMBER_LIMIT), -NUMBER_LIMIT)


def clamp_count(count: int) -> int:
    return max(clamp_number(count), 0)
