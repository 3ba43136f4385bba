"""A queue whose d20s are rolled: place its stamina, then roll its damage and healing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import prod
from typing import NamedTuple

from grimsheet.content.catalog import as_usual
from grimsheet.core.actions.dice import Dice, Faces, added
from grimsheet.core.model.play_state import Condition
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.play import odds, tracks
from grimsheet.games.daemonia.play.guard import FurtherHit
from grimsheet.games.daemonia.play.planned import PlannedAction
from grimsheet.games.daemonia.rules.wording import resisted_at
from grimsheet.games.daemonia.terms import Pace
from grimsheet.play.actions import on_target
from grimsheet.play.gauges import after_dr
from grimsheet.play.planning.checks import Verdict
from grimsheet.play.planning.plans import ActionPlan
from grimsheet.play.rolls import Odds, Result, Roll, Tone, amount_each, at_least_zero, sentences, spread
from grimsheet.text.words import counted, listed, number, signed


@frozen(slots=True)
class Throw:
    """A planned action with its die, and the stamina placed on it."""

    line: PlannedAction
    face: int
    placed: int = 0
    extra_die: bool = False  # of damage
    is_typed: bool = False  # its face is worked back from a typed total, and so is never a critical

    def with_total(self, total: int) -> "Throw":
        """Returns the throw that comes to this total before any stamina is placed."""
        return replace(self, face=total - self.line.modifier + self.line.penalty, is_typed=True)

    @property
    def total(self) -> int:
        return self.face + self.line.modifier - self.line.penalty + self.placed

    @property
    def reading(self) -> Verdict:
        if self.is_typed:
            return Verdict.SUCCEEDS if self.total >= self.line.target else Verdict.FAILS
        return odds.verdict(self.face, self.total - self.face, self.line.target, self.line.blur)

    @property
    def can_be_helped(self) -> bool:
        return self.line.takes_stamina and (self.is_typed or self.face > self.line.blur)

    @property
    def hits(self) -> bool:
        return bool(self.reading)

    @property
    def verdict(self) -> str:
        if self.reading is Verdict.HIGH:
            return "Critical"
        if self.face <= self.line.blur and not self.is_typed:
            return "Blurred"
        good, bad = ("Success", "Failure") if self.line.pace is Pace.EXTRA else ("Hit", "Miss")
        return good if self.hits else bad

    @property
    def text(self) -> str:
        line = self.line
        parts = [self.face, *filter(None, (line.modifier, -line.penalty))]
        rolled = number(sum(parts)) if self.is_typed else added(parts)
        worked = rolled + (f", {signed(self.placed)} stamina = {number(self.total)}" if self.placed else "")
        return f"{line.name}: {worked} against {number(line.target)}, {self.verdict.lower()}"


class _Hit(NamedTuple):
    line: PlannedAction
    plan: ActionPlan
    dice: Dice
    shot: int  # of a spread, in which each after the first has a target of its own

    @property
    def target(self) -> str:
        """Names whom it hits. Lines that are rolled against the same number hit the same target."""
        return (
            f"The target of shot {self.shot + 1} of {self.line.name}"
            if self.shot
            else f"The target at {self.line.target}"
        )


def _condition_text(sheet: Sheet[Being], condition: Condition) -> str:
    facts = [effect.text(sheet.infos) for effect in condition.effects]
    if condition.damage:
        facts.append(f"{condition.damage} damage a turn")
    if condition.turns:
        facts.append(counted(condition.turns, "turn"))
    return f"{condition.name} ({', '.join(facts)})" if facts else condition.name


@frozen
class Rolled:
    sheet: Sheet[Being]
    lines: tuple[PlannedAction, ...]
    throws: tuple[Throw, ...]
    stamina: int  # declared for the dice
    cost: str
    familiar: bool

    @property
    def hits(self) -> int:
        return sum(throw.hits for throw in self.throws if throw.line.takes_stamina)

    @property
    def unplaced(self) -> int:
        return self.stamina - sum(throw.placed for throw in self.throws)

    def suggested(self) -> "Rolled":
        """Returns the roll with the stamina placed for the most hits."""
        eligible = [throw for throw in self.throws if throw.can_be_helped]
        # A typed face of 20 does not hit by itself, so it counts as 0 with as much less to reach.
        faces = [0 if throw.is_typed else throw.face for throw in eligible]
        needs = [throw.line.need - throw.face + face for throw, face in zip(eligible, faces, strict=True)]
        best = iter(odds.best_placing(needs, faces, self.stamina))
        return self._placed([next(best) if throw.can_be_helped else 0 for throw in self.throws])

    def place(self, at: int, stamina: int) -> "Rolled":
        """Puts stamina on one die: what is unplaced first, then what the other dice have, the last one first."""
        if not self.throws[at].line.takes_stamina:
            return self
        placed = [throw.placed for throw in self.throws]
        placed[at] = max(min(stamina, self.stamina), 0)
        for other in reversed(range(len(placed))):
            if other != at:
                placed[other] = max(min(placed[other], placed[other] + self.stamina - sum(placed)), 0)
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
        details = []
        for line, throw in self.with_throws():
            words = throw.text if throw else line.name
            if line.is_running:
                words += " is still running"
            elif (throw is None or throw.hits) and not line.plan().has_damage:
                words += self._effect(line, 0)
            details.append(words)
        return Result(outcome, tone, sentences(*details, f"It cost {self.cost}"))

    def with_throws(self) -> Iterator[tuple[PlannedAction, Throw | None]]:
        throws = iter(self.throws)
        return ((line, next(throws) if line.rolls else None) for line in self.lines)

    def _effect(self, line: PlannedAction, dealt: int) -> str:
        """Says what the target suffers besides damage, as the end of a sentence."""
        conditions = listed([_condition_text(self.sheet, as_usual(self.sheet.game, named)) for named in line.inflicts])
        words = f", inflicts {conditions}" if conditions else ""
        if line.td is not None:
            words += f", TD {line.td + dealt} to resist{resisted_at(line.hold)}"
        ready = line.action.ready
        if ready.save:
            words += f". {on_target(self.sheet, replace(ready, source=ready.source.but(inflicts=None, imposes=None)))}"
        return words

    @property
    def heals(self) -> bool:
        """Whether it has healing that could go to someone else."""
        return any(line.plan().amounts.heals != Dice() for line in self.lines)

    def damage(self, dr: int = 0, heals_self: bool = True, typed: Sequence[int] = ()) -> Roll | None:
        """Rolls all damage and healing, with the target's DR off their total. Raises DiceError for too many dice.

        `typed` holds totals in place of the dice of the first hits.
        """
        hits: list[_Hit] = []
        heals: list[tuple[PlannedAction, Dice]] = []
        effects: list[str] = []  # of the hits that deal no damage
        sapped = 0
        for line, throw in self.with_throws():
            if throw and not throw.hits:
                continue
            plan = line.plan(bool(throw and throw.extra_die))
            damage = plan.amounts.damage_on(throw.reading if throw else Verdict.SUCCEEDS)
            sapped += line.saps
            if damage != Dice():
                # The first shot of a spread goes to the queue's target.
                hits += [_Hit(line, plan, damage, shot) for shot in range(line.shots if line.spreads else 1)]
            elif plan.inflicts:
                effects.append(line.name + self._effect(line, 0))
            if plan.amounts.heals != Dice():
                heals.append((line, plan.amounts.heals))
        if not hits and not heals:
            return None
        hits[: len(typed)] = [hit._replace(dice=Dice(plus=total)) for hit, total in zip(hits, typed, strict=False)]
        rolls = [dice for hit in hits for dice in (hit.dice, *(more for _, more in hit.line.prey))]
        sides = sum(rolls + [dice for _, dice in heals], Dice()).sides
        share = self.sheet.figures["dr_share"].number
        met = max(dr - max((hit.line.ignores_dr for hit in hits), default=0), 0)

        def resolve(faces: Faces) -> Result:
            left, details = iter(faces), []

            def thrown(dice: Dice) -> tuple[int, str]:
                own = tuple(next(left) for _ in dice.sides)
                return max(dice.total(own), 0), dice.worked(own)

            healed = given = 0
            totals: Counter[str] = Counter()  # by target
            prey: Counter[str] = Counter()
            for hit in hits:
                rolled, words = thrown(hit.dice)
                dealt = FurtherHit(totals[hit.target], met, met, share)(rolled)
                totals[hit.target] += rolled
                healed += hit.plan.drain(dealt) if hit.plan.drain else 0
                for condition, dice in hit.line.prey:
                    more, worked = thrown(dice)
                    prey[condition] += more
                    words += f", and if the target is {condition} {worked}"
                if hit.shot:
                    words += ", at a target of its own"
                details.append(f"{hit.line.name} {words}{self._effect(hit.line, dealt)}")
            taken = {target: after_dr(total, met, share) for target, total in totals.items()}
            for target, total in totals.items():
                if len(totals) > 1:
                    details.append(f"{target} takes {taken[target]} damage" + (f" after DR {met}" if met else ""))
                elif met:
                    details.append(f"DR {met} stops {total - taken[target]} of {total}")
            for line, dice in heals:
                amount, words = thrown(dice)
                given += amount
                details.append(f"{line.name} heals {words}")
            healed += given if heals_self else 0
            outcome = [amount_each(list(taken.values()), "damage")] if hits else []
            if len(totals) == 1:
                outcome += [f"{after_dr(totals.total() + more, met, share)} if {name}" for name, more in prey.items()]
            outcome += [f"heals {healed}"] if healed else []
            if heals and not heals_self:
                details.append("The healing is for someone else")
            if sapped:
                details.append(f"It steals {sapped} stamina")
            edit = partial(self._recovered, healed, sapped) if healed or sapped else None
            return Result(", ".join(outcome) if hits else f"Heals {given}", "ink", sentences(*details, *effects), edit)

        ways: Counter[int] = Counter()
        for rolled, count in _ways_of_sum([hit.dice for hit in hits] or [dice for _, dice in heals]).items():
            ways[after_dr(rolled, met if hits else 0, share)] += count
        title = "damage" if hits else "healing"
        chances = spread(ways, title) if len({hit.target for hit in hits}) <= 1 else Odds()
        roll = Roll(f"Queue’s {title}", sides, resolve, chances, verb=f"Roll {title}")
        return replace(
            roll,
            totals=tuple(f"of {hit.line.name}’s damage" for hit in hits),
            with_totals=lambda totals: self.damage(dr, heals_self, totals) or roll,
        )

    def _recovered(self, health: int, stamina: int, character: Being) -> Being:
        evaluate = self.sheet.game.evaluate
        return tracks.with_stamina(
            evaluate(tracks.healed(evaluate(character), health, self.familiar)), stamina, self.familiar
        )


def _ways_of_sum(each: Sequence[Dice]) -> dict[int, int]:
    """Counts the ways to each total, where none of these can come to less than 0.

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
