"""Dice as they are written, such as 2d6+1: reading them, and what they add up to."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from grimsheet.core.records.record import LINE_LIMIT, NUMBER_LIMIT
from grimsheet.frozen import frozen
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import number, quoted, signed

MOST_DICE = 100
MOST_SIDES = 100
BY_WEAPON = ("slashing", "piercing", "blunt", "bludgeoning")  # sources that only say what kind of weapon it is

_DIE = r"[0-9]{0,9}d[0-9]{1,9}"
_TERM = rf"(?:{_DIE}|[0-9]{{1,9}})"
_NOTATION = rf"[-+]?\s*{_TERM}(?:\s*[-+]\s*{_TERM})*"
_IN_TEXT = rf"(?<!\w)(?:^[0-9]{{1,9}}\s?\+\s?)?{_DIE}(?:\s?[-+]\s?{_TERM})*(?!\w)"
# Other languages' letters for a die: 1k6, 1W6, 1T6, 1д6. Without a count, only at the start, since "K9" may be a name.
_OTHER_LETTER = re.compile(r"(?:(?<!\w)([0-9]{1,3})|^)[kwtдк](?=[0-9]{1,3}(?!\w))", re.IGNORECASE)

Faces = tuple[int, ...]


class DiceError(GrimsheetError):
    """Typed dice cannot be read, or are past the limits."""


class Sourced(NamedTuple):
    """The dice of a sum, from `start` up to `end`, and the share of its `plus` that come from one source."""

    source: str
    start: int
    end: int
    plus: int


@frozen(slots=True)
class Dice:
    """A sum such as 2d6+1. `terms` has each die's sides, negative for one that is subtracted."""

    terms: tuple[int, ...] = ()
    plus: int = 0
    sourced: tuple[Sourced, ...] = ()  # of damage; the rest comes from the weapon or the spell itself

    def __post_init__(self) -> None:
        _within_limits(len(self.terms))

    def __add__(self, other: "Dice") -> "Dice":
        if not (self.terms or self.plus or self.sourced):
            return other
        shift = len(self.terms)
        moved = [part._replace(start=part.start + shift, end=part.end + shift) for part in other.sourced]
        return Dice(self.terms + other.terms, self.plus + other.plus, (*self.sourced, *moved))

    def coming_from(self, source: str) -> "Dice":
        return Dice(self.terms, self.plus, (Sourced(source, 0, len(self.terms), self.plus),) if source else ())

    def parts(self, faces: Faces = ()) -> "dict[str, tuple[Dice, Faces]]":
        """Returns the dice of each source, with their faces if any are given. What has no source is under ""."""
        owners, plus = [""] * len(self.terms), {"": self.plus}
        for part in self.sourced:
            owners[part.start : part.end] = [part.source] * (part.end - part.start)
            plus[part.source] = plus.get(part.source, 0) + part.plus
            plus[""] -= part.plus
        found = {}
        for source, amount in plus.items():
            rows = [at for at, owner in enumerate(owners) if owner == source]
            if rows or amount:
                dice = Dice(tuple(self.terms[at] for at in rows), amount)
                found[source] = dice, tuple(faces[at] for at in rows) if faces else ()
        return found

    @property
    def in_parts(self) -> str:
        """Writes the dice with their sources: "1d6+1 plus 2d6 from fire"."""
        parts = [f"{dice.text} from {source}" if source else dice.text for source, (dice, _) in self.parts().items()]
        return " plus ".join(parts) if self._has_named_part else self.text

    @property
    def _has_named_part(self) -> bool:
        return any(part.source not in BY_WEAPON for part in self.sourced)

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(map(abs, self.terms))

    @property
    def text(self) -> str:
        runs = (f"{'−' if term < 0 else '+'}{len(list(run))}d{abs(term)}" for term, run in groupby(self.terms))
        return ("".join(runs) + (signed(self.plus) if self.plus or not self.terms else "")).removeprefix("+")

    @property
    def span(self) -> tuple[int, int]:
        """Returns the lowest and the highest total."""
        least = self.plus + sum(1 if term > 0 else term for term in self.terms)
        return least, least + sum(sides - 1 for sides in self.sides)

    def total(self, faces: Faces) -> int:
        return self.plus + sum(face if term > 0 else -face for term, face in zip(self.terms, faces, strict=True))

    def worked(self, faces: Faces) -> str:
        """Writes out the roll: "2d6+1: 4 + 3 + 1 = 8"."""
        parts = [face if term > 0 else -face for term, face in zip(self.terms, faces, strict=True)]
        if self._has_named_part and len(by_source := self.parts(faces)) > 1:
            totals = [dice.total(own) for dice, own in by_source.values()]
            each = [
                f"{dice.text}{f' from {source}' if source else ''}" + (f" ({', '.join(map(str, own))})" if own else "")
                for source, (dice, own) in by_source.items()
            ]
            return f"{' plus '.join(each)}: {added(totals)}"
        return f"{self.in_parts}: {added([*parts, self.plus] if self.plus or not parts else parts)}"

    def ways(self) -> dict[int, int]:
        """Returns, for each total, how many sets of faces give it."""
        counts = [1]
        for sides in self.sides:
            running = [0, *accumulate(counts + [0] * (sides - 1))]
            counts = [running[at] - running[max(at - sides, 0)] for at in range(1, len(running))]
        return dict(enumerate(counts, self.span[0]))


def added(parts: Sequence[int]) -> str:
    """Writes out a sum: "4 + 3 − 1 = 6", or just "4"."""
    rest = "".join(f" {'−' if part < 0 else '+'} {abs(part)}" for part in parts[1:])
    return number(parts[0]) + (f"{rest} = {number(sum(parts))}" if rest else "")


def _within_limits(count: int) -> None:
    if count > MOST_DICE:
        raise DiceError(f"At most {MOST_DICE} dice can be rolled at once.")


def respelled(text: str) -> str:
    """Returns the text with dice such as "1k6" and "2W6" written with a d."""
    return _OTHER_LETTER.sub(r"\1d", text)


@lru_cache(maxsize=1_000)
def parse(typed: str) -> Dice:
    """Reads dice such as "2d6+1", "d20 − 1d4" or "5". Raises DiceError for anything else."""
    text = respelled(typed.lower().replace("−", "-").strip())
    if len(text) > LINE_LIMIT or not re.fullmatch(_NOTATION, text):
        raise DiceError(f"{quoted(typed)} is not dice. Write them like 2d6+1.")
    terms: list[int] = []
    plus = 0
    for sign, term in re.findall(rf"([-+]?)\s*({_TERM})", text):
        count, is_die, sides = term.partition("d")
        if not is_die:
            plus += int(sign + term)
            continue
        if not 1 <= int(sides) <= MOST_SIDES:
            raise DiceError(f"A die has 1 to {MOST_SIDES} sides, not {int(sides)}.")
        _within_limits(len(terms) + int(count or 1))
        terms += [int(sign + sides)] * int(count or 1)
    if abs(plus) > NUMBER_LIMIT:
        raise DiceError(f"At most {NUMBER_LIMIT:,} can be added to dice.")
    return Dice(tuple(terms), plus)


def find(text: str) -> Dice | None:
    """Returns the first dice in a text such as "1d4 slashing", or None if it has none that can be rolled."""
    found = re.search(_IN_TEXT, respelled(text[: 10 * LINE_LIMIT]).lower().replace("−", "-"))
    try:
        return parse(found[0]) if found else None
    except DiceError:
        return None


def damage_of(line: str) -> Dice | None:
    """Returns the dice in a weapon's damage line, or None. The line may start with a bare number: "3 fire"."""
    flat = re.match(r"\s*([0-9]{1,6})(?![\w+\-−])", line)
    return find(line) or (Dice(plus=int(flat[1])) if flat else None)
