"""An attack roll or a save with its numbers settled, and what it does to whoever makes it."""

from collections.abc import Callable, Sequence
from dataclasses import field
from enum import IntEnum
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from grimsheet.core.actions.dice import Dice, Faces
from grimsheet.frozen import frozen
from grimsheet.play.rolls import sentences


class Verdict(IntEnum):
    FAILS = 0
    SUCCEEDS = 1
    HIGH = 2  # a 20+ or a critical


class Consequence(NamedTuple):
    """Something that happens to an action's user, with the words for the log."""

    words: str = ""
    edit: Callable[[Any], Any] = lambda character: character


def in_order(consequences: Sequence[Consequence]) -> Consequence:
    """Returns them all as one."""
    return Consequence(
        sentences(*(consequence.words for consequence in consequences)),
        lambda character: reduce(lambda now, consequence: consequence.edit(now), consequences, character),
    )


def no_consequence(_faces: Faces) -> Consequence:
    return Consequence()


@frozen(slots=True)
class FightCheck:
    """An attack roll or a save, with all its numbers settled."""

    sides: tuple[int, ...]
    read: Callable[[Faces], Verdict]
    words: Callable[[Faces], str]
    chance: Fraction  # of success, high or not
    high_chance: Fraction = Fraction()
    # What the roll does to whoever makes it, such as spending the talents that joined it.
    consequence: Callable[[Faces], Consequence] = field(default=no_consequence, compare=False)
    # Gives the check as a typed total settles it, without dice.
    by_total: "Callable[[int], FightCheck] | None" = field(default=None, compare=False)


def reaching(dice: Dice, target: int) -> FightCheck:
    """Returns a check that succeeds when the dice come to `target` or more."""
    ways = dice.ways()
    return FightCheck(
        dice.sides,
        lambda faces: Verdict.SUCCEEDS if dice.total(faces) >= target else Verdict.FAILS,
        dice.worked,
        Fraction(sum(count for total, count in ways.items() if total >= target), sum(ways.values())),
    )


def settled(verdict: Verdict, words: str) -> FightCheck:
    """Returns a check that needs no dice."""
    return FightCheck((), lambda _: verdict, lambda _: words, Fraction(1 if verdict else 0))
