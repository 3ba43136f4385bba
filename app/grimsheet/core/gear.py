"""Rules for carried gear that more than one game has."""

from collections.abc import Iterable, Sequence

from grimsheet.core.entry import Item
from grimsheet.core.sheet import Problem
from grimsheet.core.words import counted, listed


def doubled(kind: str, worn: Sequence[Item], counts: Item | None) -> Iterable[Problem]:
    """`two-armors` or `two-shields`, when more than one of the kind is equipped."""
    if counts and len(worn) > 1:
        names = listed([item.name for item in worn])
        yield Problem(f"two-{kind}s", f"{names} are equipped, but only one {kind} counts: {counts.name}.", "inventory")


def overloaded(overload: int, cost: str) -> Iterable[Problem]:
    if overload > 0:
        yield Problem("overloaded", f"Overloaded by {counted(overload, 'slot')}: {cost}.", "inventory")
