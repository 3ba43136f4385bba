"""The action queue: declare it, pay for it, roll it, place its stamina, and roll its damage."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

from grimsheet.core.dice import Dice, Faces, added
from grimsheet.core.sheet import Sheet
from grimsheet.games.daemonia import odds, play
from grimsheet.games.daemonia.actions import Action, Pace, modifier
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.odds import DIE
from grimsheet.play.gauges import begin
from grimsheet.play.rolls import Chance, Odds, Result, Roll, Tone, at_least_zero, percent, sentences, spread
from grimsheet.text.words import counted, number, signed

MOST_ACTIONS = 20


@dataclass(frozen=True, slots=True)
class Declared:
    action: Action
    target: int | None = None  # where it differs from the queue's
    td_stamina: int = 0  # spent on its TD alone


@dataclass(frozen=True, slots=True)
class Queue:
    declared: tuple[Declared, ...] = ()
    target: int = 12
    modifier: int = 0
    stamina: int = 0  # for the dice
    familiar: bool = False


@dataclass(frozen=True, slots=True)
class PlannedAction:
    """An action in its place in the queue."""

    action: Action
    pace: Pace
    penalty: int
    modifier: int
    target: int
    stamina: int  # that it costs here, without `td_stamina`
    td_stamina: int

    @property
    def need(self) -> int:
        return self.target - self.modifier + self.penalty

    @property
    def td(self) -> int | None:
        """The TD to resist the action, before its damage is added."""
        return None if self.action.td is None else self.action.td + self.td_stamina

    @property
    def takes_stamina(self) -> bool:
        return self.action.rolls and self.pace is Pace.STANDARD

    @property
    def cost(self) -> str:
        free = ["first use free"] if self.stamina < self.action.stamina else []
        return ", ".join(free + _prices(self.stamina + self.td_stamina, self.action.health))


def _prices(stamina: int, health: int) -> list[str]:
    return [f"{amount} {name}" for name, amount in (("stamina", stamina), ("health", health)) if amount]


@dataclass(frozen=True, slots=True)
class Throw:
    """A planned action with its die, and the stamina placed on it."""

    line: PlannedAction
    face: int
    placed: int = 0

    @property
    def total(self) -> int:
        return self.face + self.line.modifier - self.line.penalty + self.placed

    @property
    def hits(self) -> bool:
        return self.face == DIE or self.total >= self.line.target

    @property
    def verdict(self) -> str:
        if self.face == DIE:
            return "Critical"
        good, bad = ("Success", "Failure") if self.line.pace is Pace.EXTRA else ("Hit", "Miss")
        return good if self.hits else bad

    @property
    def text(self) -> str:
        line = self.line
        parts = [self.face, *filter(None, (line.modifier, -line.penalty))]
        worked = added(parts) + (f", {signed(self.placed)} stamina = {number(self.total)}" if self.placed else "")
        return f"{line.action.name}: {worked} against {number(line.target)}, {self.verdict.lower()}"


@dataclass(frozen=True)
class QueuePlan:
    """A queue as this character would carry it out."""

    sheet: Sheet[Being]
    queue: Queue

    @cached_property
    def lines(self) -> list[PlannedAction]:
        sheet, queue, lines = self.sheet, self.queue, []
        paces: Counter[Pace] = Counter()
        used: set[str] = set()
        for one in queue.declared:
            action, pace = one.action, one.action.pace
            if pace is Pace.MOVEMENT and paces[pace] >= sheet.figures["free_movement"].number:
                pace = Pace.STANDARD
            lines.append(
                PlannedAction(
                    action,
                    pace,
                    odds.penalty(paces[pace], sheet.figures) if pace is Pace.STANDARD else 0,
                    modifier(sheet, action, queue.familiar) + queue.modifier,
                    queue.target if one.target is None else one.target,
                    0 if action.first_is_free and action.name not in used else action.stamina,
                    0 if action.td is None else one.td_stamina,
                )
            )
            paces[pace] += 1
            used.add(action.name)
            if action.begins:  # it helps the actions after it
                sheet = sheet.game.evaluate(begin(sheet.character, action.begins))
        return lines

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(DIE for line in self.lines if line.action.rolls)

    @property
    def stamina(self) -> int:
        return self.queue.stamina + sum(line.stamina + line.td_stamina for line in self.lines)

    @property
    def health(self) -> int:
        return sum(line.action.health for line in self.lines)

    @property
    def cost(self) -> str:
        return " and ".join(_prices(self.stamina, self.health)) or "nothing"

    @property
    def warning(self) -> str:
        health, stamina = play.health(self.sheet, self.queue.familiar), play.stamina(self.sheet, self.queue.familiar)
        return sentences(
            f"Only {stamina.value} stamina is left" if self.stamina > stamina.value else "",
            f"Only {health.value} health is left" if self.health >= health.value else "",
        )

    def odds(self) -> Odds:
        needs = [line.need for line in self.lines if line.takes_stamina]
        if not needs:
            return Odds()
        chances = odds.hit_chances(needs, self.queue.stamina)
        average = sum(hits * share for hits, share in enumerate(chances))
        bars = (Chance(counted(hits, "hit"), share, "good" if hits else "bad") for hits, share in enumerate(chances))
        headline = f"Hits {percent(chances[1])}" if len(needs) == 1 else f"Average {float(average):.1f} hits"
        return Odds(headline, tuple(bars))

    def pay(self, character: Being) -> Being:
        """Pays the queue's costs.

        Declared stamina is spent, placed or not, and DR does not reduce a price in health.
        """
        for gauge, price in ((play.health, self.health), (play.stamina, self.stamina)):
            now = gauge(self.sheet, self.queue.familiar)
            if price:
                character = now.put(character, now.bounded(now.value - price))
        for line in self.lines:
            if line.action.begins:
                character = begin(character, line.action.begins)
        return character

    def roll(self, faces: Faces) -> "Rolled":
        lines = [line for line in self.lines if line.action.rolls]
        return Rolled(self, tuple(Throw(line, face) for line, face in zip(lines, faces, strict=True))).suggested()


@dataclass(frozen=True)
class Rolled:
    plan: QueuePlan
    throws: tuple[Throw, ...]

    @property
    def hits(self) -> int:
        return sum(throw.hits for throw in self.throws if throw.line.takes_stamina)

    @property
    def unplaced(self) -> int:
        return self.plan.queue.stamina - sum(throw.placed for throw in self.throws)

    def suggested(self) -> "Rolled":
        """Returns the roll with the stamina placed for the most hits."""
        eligible = [throw for throw in self.throws if throw.line.takes_stamina]
        best = iter(
            odds.best_placing([t.line.need for t in eligible], [t.face for t in eligible], self.plan.queue.stamina)
        )
        return self._placed([next(best) if throw.line.takes_stamina else 0 for throw in self.throws])

    def place(self, at: int, stamina: int) -> "Rolled":
        """Puts stamina on one die: what is unplaced first, then what the other dice have, the last one first."""
        if not self.throws[at].line.takes_stamina:
            return self
        placed = [throw.placed for throw in self.throws]
        placed[at] = max(min(stamina, self.plan.queue.stamina), 0)
        for other in reversed(range(len(placed))):
            if other != at:
                placed[other] = max(min(placed[other], placed[other] + self.plan.queue.stamina - sum(placed)), 0)
        return self._placed(placed)

    def _placed(self, placed: Sequence[int]) -> "Rolled":
        throws = (replace(throw, placed=amount) for throw, amount in zip(self.throws, placed, strict=True))
        return replace(self, throws=tuple(throws))

    def result(self) -> Result:
        attacks = sum(throw.line.takes_stamina for throw in self.throws)
        tone: Tone
        if attacks:
            outcome = f"{self.hits} of {attacks} hit"
            tone = "good" if self.hits else "bad"
        else:
            outcome, tone = "Done", "ink"
        throws = iter(self.throws)
        details = (next(throws).text if line.action.rolls else line.action.name for line in self.plan.lines)
        return Result(outcome, tone, sentences(*details, f"It cost {self.plan.cost}"))

    def damage(self, dr: int = 0) -> Roll | None:
        """The damage roll of all hits at once, with the target's DR off each. Raises DiceError for too many dice."""
        lines = [throw.line for throw in self.throws if throw.hits and throw.line.action.damage]
        hits = [(line, line.action.damage or Dice()) for line in lines]
        heals = [(line, line.action.healing) for line in self.plan.lines if line.action.healing]
        if not hits and not heals:
            return None
        sides = sum((rolled for _, rolled in hits + heals), Dice()).sides

        def resolve(faces: Faces) -> Result:
            left, total, details = iter(faces), 0, []
            for line, rolled in hits:
                own = tuple(next(left) for _ in rolled.sides)
                total += (dealt := max(rolled.total(own) - dr, 0))
                after = f", {dealt} after DR" if dr else ""
                resist = "" if line.td is None else f", TD {line.td + dealt} to resist"
                details.append(f"{line.action.name} {rolled.worked(own)}{after}{resist}")
            for line, rolled in heals:
                details.append(f"{line.action.name} heals {rolled.worked(tuple(next(left) for _ in rolled.sides))}")
            return Result(f"{total} damage" if hits else "Healing", "ink", sentences(*details))

        ways = _ways_of_sum([rolled + Dice(plus=-dr) for _, rolled in hits] or [rolled for _, rolled in heals])
        title = "damage" if hits else "healing"
        return Roll(f"Queue’s {title}", sides, resolve, spread(ways, title), verb=f"Roll {title}")


def _ways_of_sum(each: Sequence[Dice]) -> dict[int, int]:
    """The ways to each total, where none of these can come to less than 0.

    Each is a polynomial whose coefficients lie side by side in one integer, so that Python multiplies them at speed.
    """
    width = prod(prod(rolled.sides) for rolled in each).bit_length() // 8 + 1  # bytes
    packed, least, span = 1, 0, 1
    for rolled in each:
        ways = at_least_zero(rolled.ways())
        least, span = least + min(ways), span + len(ways) - 1
        packed *= int.from_bytes(b"".join(count.to_bytes(width, "little") for count in ways.values()), "little")
    counts = packed.to_bytes(span * width, "little")
    return {least + at: int.from_bytes(counts[at * width : (at + 1) * width], "little") for at in range(span)}
