"""A stat is its steps: the value is computed from them, so the explanation cannot drift from the number."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from grimsheet.core.records.record import Word
from grimsheet.frozen import frozen
from grimsheet.text.words import number, signed


class Basis(Word):
    """Where a rule or figure comes from."""

    TEXT = "text"
    PARENT = "parent"
    RULING = "ruling"
    HOUSE = "house"
    PLAYER = "player"


class Op(Word):
    SET = "set"
    ADD = "add"
    MULTIPLY = "multiply"
    AT_MOST = "at_most"
    AT_LEAST = "at_least"
    START = "start"  # only an effect has it: it takes the place of the stat's first step, as one that adds


_ADD = Op.ADD  # looking a member up is slow


class Step(NamedTuple):
    """One line of an explanation. Only `set` may have no amount: the stat is then unknown or unlimited."""

    label: str
    op: Op
    amount: float | None
    basis: Basis
    reason: str = ""

    def after(self, value: int | None) -> int | None:
        if self.amount is None:
            return None
        if self.op is Op.SET:
            return int(self.amount)
        if value is None:
            return None
        match self.op:
            case Op.ADD | Op.START:
                return value + int(self.amount)
            case Op.MULTIPLY:
                return math.floor(round(value * self.amount, 9))  # in floats, 90 × 0.7 falls just short of 63
            case Op.AT_MOST:
                return min(value, int(self.amount))
            case Op.AT_LEAST:
                return max(value, int(self.amount))

    def replayable_on(self, value: int | None) -> "Step":
        """Returns the step with an amount that gives the same result in another program, in floats or decimals.

        In floats 90 × 0.7 falls just short of 63, and in decimals 3 × 0.333… of 1. So the last digit may be raised.
        """
        if self.op is not Op.MULTIPLY or not value or not isinstance(self.amount, float):
            return self
        result = self.after(value) or 0
        if value * self.amount >= result and value * Decimal(repr(self.amount)) >= result:
            return self
        return self._replace(amount=math.nextafter(self.amount, math.copysign(math.inf, value)))

    @property
    def text(self) -> str:
        """Returns the step as it is shown: "+4", "× ½", "at most 20"."""
        if self.amount is None:
            return "—"
        if self.op in (Op.ADD, Op.START):
            return signed(self.amount)
        sign = {Op.SET: "=", Op.MULTIPLY: "×", Op.AT_MOST: "at most", Op.AT_LEAST: "at least"}[self.op]
        return f"{sign} { {0.5: '½', 0.25: '¼'}.get(self.amount) or number(self.amount) }"


def add(amount: int, label: str, basis: Basis = Basis.TEXT, reason: str = "") -> Step:
    return Step(label, _ADD, amount, basis, reason)


def add_any(amount: int, label: str, basis: Basis = Basis.TEXT, reason: str = "") -> Step | None:
    """Returns a step that adds `amount`, or None for 0, so that the explanation leaves it out."""
    return Step(label, _ADD, amount, basis, reason) if amount else None


def set_to(amount: int | None, label: str, basis: Basis = Basis.TEXT, reason: str = "") -> Step:
    return Step(label, Op.SET, amount, basis, reason)


def multiply(amount: float, label: str, basis: Basis = Basis.TEXT, reason: str = "") -> Step:
    return Step(label, Op.MULTIPLY, amount, basis, reason)


def at_least(amount: int, label: str, basis: Basis = Basis.TEXT, reason: str = "") -> Step:
    return Step(label, Op.AT_LEAST, amount, basis, reason)


def replay(steps: Iterable[Step]) -> int | None:
    value: int | None = 0
    for step in steps:
        value = step.after(value)
    return value


@frozen(slots=True)
class StatInfo:
    """What a stat is called and is for, whatever its value."""

    label: str
    about: str = ""
    bonus: bool = False  # shown with its sign
    absent: str = "?"  # shown when it has no value
    lower_is_better: bool = False
    group: str = ""  # the heading that a list of stats puts it under
    known_early: bool = False  # only effects make it up, so a stat that is worked out before it may still grow with it
    # Where the game counts rather than adds, a gain and a loss in words: "{n} boon{s} on weapon attacks".
    gain: str = ""
    loss: str = ""


@dataclass(slots=True, init=False, unsafe_hash=True)  # never changed; a frozen one is twice as slow to make
class Stat:
    info: StatInfo
    steps: tuple[Step, ...]
    value: int | None

    def __init__(self, info: StatInfo, steps: tuple[Step, ...]) -> None:
        value: int | None = 0
        for at, step in enumerate(steps):
            if step.op is _ADD and value is not None and step.amount is not None:  # as nearly all steps are
                value += int(step.amount)
                continue
            if step.op is Op.MULTIPLY:
                steps = (*steps[:at], step.replayable_on(value), *steps[at + 1 :])
            value = step.after(value)
        self.info, self.steps, self.value = info, steps, value

    @property
    def label(self) -> str:
        return self.info.label

    @property
    def text(self) -> str:
        """Returns the value as the window and the page both show it."""
        if self.value is None:
            return self.info.absent
        return signed(self.value) if self.info.bonus else number(self.value)
