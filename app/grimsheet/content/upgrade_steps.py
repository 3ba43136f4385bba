"""What a step of an upgrade is made of. `files/upgrades` runs the shared steps and those of each game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from grimsheet.core.records.record import Record
from grimsheet.core.sheets.sheet import Game
from grimsheet.frozen import frozen

Fields = dict[str, Any]


class Upgrading(Protocol):
    """The upgrade that a step is part of."""

    @property
    def game(self) -> Game: ...

    def upgraded(self, record_type: type[Record], fields: Fields, /) -> Fields:
        """Returns the fields in today's format."""


@frozen
class UpgradeStep:
    """One change between two formats, made to the data of every record of the type `on`, however deep it lies.

    `change` returns new fields and leaves the given ones alone. Their keys are in lower case with underscores. Their
    values may be short forms or junk, and what it cannot read it leaves for validation to report. The records inside
    them are upgraded afterwards.
    """

    on: type[Record]
    change: Callable[[Fields, Upgrading], Fields]
    typed_too: bool = True  # whether it also applies to a file that states no format


Steps = Mapping[int, Sequence[UpgradeStep]]  # by the format that they lead to


def without(fields: Fields, *keys: str) -> Fields:
    return {key: value for key, value in fields.items() if key not in keys}


def whole_number(value: object) -> int | None:
    """Reads a number as a record would, and returns None for anything else."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        number = float(value.replace("−", "-") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return None
    return int(number) if number.is_integer() else None
