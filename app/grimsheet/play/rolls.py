"""What the window needs to know of any game's rolls.

A roll names its dice beforehand, and its result is a plain function of their faces. So real dice serve as well as
Grimsheet's own, and a test can try every face.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from fractions import Fraction
from functools import reduce
from typing import Any, Literal, NamedTuple

from grimsheet.core.actions import dice
from grimsheet.core.actions.dice import Dice, Faces
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.stats.stat import Op, Stat
from grimsheet.frozen import frozen
from grimsheet.play.gauges import Gauge
from grimsheet.text.words import number, signed

MODIFIERS = range(-99, 100)
AMOUNTS = range(100)
MOST_BARS = 7

Tone = Literal["good", "bad", "ink"]
Settings = Mapping[str, Any]  # the options' values, by key


@frozen(slots=True)
class Chance:
    label: str
    share: Fraction
    tone: Tone = "ink"


@frozen(slots=True)
class Odds:
    headline: str = ""
    chances: tuple[Chance, ...] = ()
    success: Fraction | None = None  # the one figure for a list, where the roll can succeed or fail


class ResultRow(NamedTuple):
    """One target or one die of a result."""

    name: str = ""
    outcome: str = ""
    working: str = ""
    tone: Tone = "ink"


@frozen
class Result:
    outcome: str  # "Fortunate Success"
    tone: Tone
    detail: str  # the dice, and what follows from them
    edit: Callable[[Any], Any] | None = None  # what it does to the character
    then: tuple["Roll", ...] = ()  # rolls that may follow: damage, Push your Luck
    rows: tuple[ResultRow, ...] = ()  # without any, each sentence of `detail` is a row
    next_action: ReadyAction | None = None  # in an encounter, the rider of a hit
    owed: str = ""  # in an encounter, what `FightRules.owed_roll` takes for the roll that follows

    @property
    def shown_rows(self) -> tuple[ResultRow, ...]:
        return self.rows or rows_of(self.detail)


def rows_of(text: str) -> tuple[ResultRow, ...]:
    """Returns a row for each sentence."""
    return tuple(ResultRow(working=part) for part in re.split(r"(?<=[.!?…]) (?![a-z])", text) if part)


@frozen
class Roll:
    title: str
    sides: tuple[int, ...]
    resolve: Callable[[Faces], Result]
    odds: Odds
    working: str = ""  # where its numbers come from
    verb: str = "Roll"
    warning: str = ""  # never blocks
    again: "Callable[[Settings], Roll] | None" = None  # a second try at the last roll, made with the options shown
    totals: tuple[str, ...] = ()  # names what may be typed as a total in place of dice, in order
    with_totals: "Callable[[Sequence[int]], Roll] | None" = None  # takes the first of those; the rest is still rolled
    is_settled: bool = False  # it has no dice and is no choice, so it is made as soon as it is offered


@frozen
class RollOption:
    """Something to set before a roll. By its value's type it is a number, a tick, text, or with `choices` a list."""

    key: str
    label: str
    value: object = 0
    span: range = MODIFIERS
    choices: Mapping[Any, str] | None = None
    is_situation: bool = False  # such a tick or count has a sentence for its label, and a roll may have many
    about: str = ""  # for its tooltip


MODIFIER = RollOption("modifier", "Modifier")


@frozen
class Rollable:
    """A stat, weapon, spell or skill. For a stat, `key` is the stat's."""

    key: str
    group: str
    name: str
    facts: str
    options: tuple[RollOption, ...]
    make: Callable[[Settings], Roll] = field(compare=False)  # may raise DiceError
    text: str = ""
    gauge: Gauge | None = None  # its own uses
    stat: str = ""  # another stat that it stands for
    action: ReadyAction | None = field(default=None, compare=False)  # what it uses; None for a plain check
    is_below: bool = False  # it is a situation of the action above it

    @property
    def about(self) -> str:
        """Its text or, for a situation, the sentences that it comes from."""
        return self.action.own_text if self.action and self.action.situation else self.text

    def is_of(self, stat: str) -> bool:
        return stat in (self.key, self.stat)

    def roll(self, **settings: object) -> Roll:
        return self.make({option.key: option.value for option in self.options} | settings)


def amended(roll: Roll, change: Callable[[Result], Result]) -> Roll:
    """Returns the roll with `change` made to each of its results."""
    typed = roll.with_totals
    with_totals = (lambda totals: amended(typed(totals), change)) if typed else None
    return replace(roll, resolve=lambda faces: change(roll.resolve(faces)), with_totals=with_totals)


def taking_total(roll: Roll, name: str, settle: Callable[[int], Result]) -> Roll:
    """Returns the roll with one total that can be typed in place of all its dice. `name` says what it is for."""

    def with_totals(totals: Sequence[int]) -> Roll:
        return replace(roll, sides=(), resolve=lambda _: settle(totals[0]))

    return replace(roll, totals=(name,), with_totals=with_totals) if roll.sides else roll


def with_flat_damage(result: Result) -> Result:
    """Returns the result with the flat damage that follows it taken in, unless there is a choice of damage."""
    flat = next((roll for roll in result.then if roll.is_settled), None)
    if flat is None or sum(roll.title == flat.title for roll in result.then) > 1:
        return result
    more = flat.resolve(())
    edits = [edit for edit in (result.edit, more.edit) if edit]
    return replace(
        result,
        outcome=f"{result.outcome}, {more.outcome}",
        edit=(lambda character: reduce(lambda now, edit: edit(now), edits, character)) if edits else None,
        then=(*more.then, *(roll for roll in result.then if roll is not flat)),
    )


def amount_each(amounts: Sequence[int], unit: str) -> str:
    """Words what several targets took, without adding it up: "5 damage each", or "3 to 7 damage"."""
    least, most = min(amounts), max(amounts)
    if least < most:
        return f"{least} to {most} {unit}"
    return f"{most} {unit}" + (" each" if len(amounts) > 1 else "")


def percent(share: Fraction) -> str:
    """Words a chance as a percentage. Only what is certain is 100%, and only what is impossible 0%."""
    part, whole = share.as_integer_ratio()  # comparing fractions is slow
    if 0 < part * 1000 < whole:
        return "<0.1%"
    if 0 < (whole - part) * 1000 < whole:
        return ">99.9%"
    return f"{part * 100 / whole:.1f}".removesuffix(".0") + "%"


def two_ways(good: str, bad: str, share: Fraction) -> Odds:
    return Odds(f"{good} {percent(share)}", (Chance(good, share, "good"), Chance(bad, 1 - share, "bad")), share)


def spread(ways: Mapping[int, int], unit: str = "") -> Odds:
    """Returns the odds of the totals, grouped in a few even bands."""
    every, least, most = sum(ways.values()), min(ways), max(ways)
    width = -(-(most - least + 1) // MOST_BARS)
    chances = []
    for low in range(least, most + 1, width):
        high = min(low + width - 1, most)
        dash = " to " if low < 0 else "–"
        label = number(low) if low == high else f"{number(low)}{dash}{number(high)}"
        chances.append(Chance(label, Fraction(sum(ways.get(total, 0) for total in range(low, high + 1)), every)))
    average = Fraction(sum(total * count for total, count in ways.items()), every)
    return Odds(f"Average {number(round(float(average), 1))} {unit}".strip(), tuple(chances))


def at_least_zero(ways: Mapping[int, int]) -> dict[int, int]:
    found: dict[int, int] = {}
    for total, count in ways.items():
        found[max(total, 0)] = found.get(max(total, 0), 0) + count
    return found


def sum_roll(title: str, rolled: Dice) -> Roll:
    def resolve(faces: Faces) -> Result:
        return Result(number(rolled.total(faces)), "ink", rolled.worked(faces))

    return Roll(title, rolled.sides, resolve, spread(rolled.ways()), verb=f"Roll {rolled.text}")


def damage_roll(name: str, rolled: Dice, way: str = "Damage") -> Roll:
    def resolve(faces: Faces) -> Result:
        return Result(f"{max(rolled.total(faces), 0)} damage", "ink", rolled.worked(faces))

    odds = spread(at_least_zero(rolled.ways()), "damage")
    return Roll(f"{name} damage", rolled.sides, resolve, odds, verb=f"{way} {rolled.text}", is_settled=not rolled.sides)


def any_dice() -> Rollable:
    option = RollOption("dice", "Dice", "1d6")
    return Rollable("dice", "Other", "Any dice", "", (option,), lambda set: sum_roll("Dice", dice.parse(set["dice"])))


def sources(stat: Stat, sign: int = 1) -> list[tuple[str, int]]:
    """Returns the labels and amounts of a stat: each step if they only add, or else the stat as a whole."""
    if all(step.op is Op.ADD for step in stat.steps):
        return [(step.label, sign * int(step.amount)) for step in stat.steps if step.amount]
    return [(stat.label, sign * stat.value)] if stat.value else []


def itemized(parts: Sequence[tuple[str, int]]) -> str:
    """Lists the amounts that are not 0: "Prone −1, Spin +2"."""
    return ", ".join(f"{label} {signed(amount)}" for label, amount in parts if amount)


def sentences(*parts: str) -> str:
    return " ".join(part if part.endswith((".", "…", "!", "?")) else f"{part}." for part in parts if part)
