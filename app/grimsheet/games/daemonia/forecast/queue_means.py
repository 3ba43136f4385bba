"""The exact means of one queue against one target. They are kept by the plain numbers that they depend on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from grimsheet.core.actions.dice import Dice
from grimsheet.core.actions.resistances import Resistances
from grimsheet.games.daemonia.forecast.hits import Die, Hits, hit_sets
from grimsheet.games.daemonia.forecast.moves import Move
from grimsheet.games.daemonia.play.guard import Guard
from grimsheet.games.daemonia.play.odds import DIE
from grimsheet.play.gauges import after_dr
from grimsheet.play.planning.checks import FightCheck, Verdict
from grimsheet.play.planning.means import MeanStep, times, working

Running = tuple[int, int]  # a queue's damage so far, and the DR that it meets


class Attack:
    """One kind of attack in a queue, with its damage to the target before DR."""

    def __init__(self, move: Move, more: int, resistances: Resistances, save: FightCheck | None, dr: int) -> None:
        plan = move.line.plan(False, (), more)
        amounts = plan.amounts._replace(heals=Dice())
        self.move, self.dr = move, dr
        self.plan = plan = replace(plan, amounts=amounts, sources=move.sources, resistances=resistances, save=save)
        self.has_high = move.rolls and amounts.high_damage != Dice()
        self.outcomes = {  # each is its damage, whether the target saved, and the chance of both
            verdict: [
                (dealt.damage, saved, share * chance)
                for saved, share in ((False, 1 - plan.save_chance), (True, plan.save_chance))
                for dealt, chance in (plan.yields(verdict, saved).items() if share else ())
            ]
            for verdict in (Verdict.SUCCEEDS, Verdict.HIGH)[: 1 + self.has_high]
        }
        self.means = {
            verdict: sum(damage * chance for damage, _, chance in outcomes)
            for verdict, outcomes in self.outcomes.items()
        }


attack_of = lru_cache(maxsize=1024)(Attack)


class Throws(NamedTuple):
    """A queue's attacks in their order, each with the face that it needs, and what they meet."""

    attacks: tuple[tuple[Attack, int | None], ...]
    stamina: int  # on the dice
    blur: int
    guard: Guard

    def chances(self, kinds: list[int]) -> Mapping[Hits, float]:
        """Returns the chance of each set of hits. Attacks that are given the same kind are not told apart."""
        dice = [
            Die(kind, need, attack.move.takes_step, attack.has_high)
            for kind, (attack, need) in zip(kinds, self.attacks, strict=True)
        ]
        return hit_sets(tuple(dice), self.blur, self.stamina)

    @property
    def enough(self) -> int:
        """The total from which DR stops no more, so that higher ones need not be told apart."""
        return -(-self.guard.dr * 100 // self.guard.share) if self.guard.share > 0 else 0

    def loss(self, total: int, dr: int) -> int:
        return after_dr(total, dr, self.guard.share)


class QueueMean(NamedTuple):
    steps: tuple[MeanStep, ...]
    hurts: float  # the chance that any damage is dealt, before DR


@lru_cache(maxsize=1024)
def queue_mean(throws: Throws) -> QueueMean:
    counts = Counter(attack for attack, _ in throws.attacks)
    attacks = list(counts)
    chances = throws.chances([attacks.index(attack) for attack, _ in throws.attacks])
    expected, harmless = defaultdict[tuple[int, Verdict], float](float), 0.0
    nothing = {
        (kind, verdict): sum(chance for damage, _, chance in outcomes if not damage)
        for kind, attack in enumerate(attacks)
        for verdict, outcomes in attack.outcomes.items()
    }
    for hits, chance in chances.items():
        for hit in hits:
            expected[hit] += chance
        for hit in hits:
            chance *= nothing[hit]
        harmless += chance
    steps = []
    for kind, attack in enumerate(attacks):
        count = sum(expected[kind, verdict] for verdict in attack.means)
        amount = sum(expected[kind, verdict] * mean for verdict, mean in attack.means.items())
        is_helped = throws.stamina and attack.move.takes_step
        words = f"{count:.2f} hits" + (f" with the queue’s {throws.stamina} stamina on the dice" if is_helped else "")
        steps.append(MeanStep(times(attack.move.line.name, counts[attack]), working(attack.plan, words), amount))
    if stopped := _stopped(attacks, chances, throws):
        guard = throws.guard
        most = f", and at most {guard.share}% of it" if guard.share < 100 else ""
        steps.append(MeanStep(f"DR {guard.dr}", f"Once, off the queue’s total{most}", -stopped))
    return QueueMean(tuple(steps), 1 - harmless)


def _stopped(attacks: list[Attack], chances: Mapping[Hits, float], throws: Throws) -> float:
    """Returns the damage that DR stops on average."""
    if not (enough := throws.enough):
        return 0
    totals: dict[Hits, Mapping[Running, float]] = {(): {(0, throws.guard.dr): 1}}

    def total_of(hits: Hits) -> Mapping[Running, float]:
        if hits not in totals:
            (kind, verdict), found = hits[-1], defaultdict[Running, float](float)
            attack = attacks[kind]
            for (total, dr), share in total_of(hits[:-1]).items():
                if total == enough and dr <= attack.dr:
                    found[total, dr] += share
                    continue
                for damage, _, chance in attack.outcomes[verdict]:
                    found[min(total + damage, enough), min(dr, attack.dr) if damage else dr] += share * chance
            totals[hits] = found
        return totals[hits]

    return sum(
        chance * share * (total - throws.loss(total, dr))
        for hits, chance in chances.items()
        for (total, dr), share in total_of(hits).items()
    )


@lru_cache(maxsize=1024)
def left_on_target(throws: Throws, damages: tuple[int | None, ...], resist: int) -> tuple[float, float]:
    """Returns the chance that the queue inflicts a condition, and the mean damage that it then deals in a turn.

    `damages` has the condition's damage for each attack that inflicts it, and the last to do so counts. `resist` is
    what the target adds to its roll. That roll's TD grows with what a hit deals after DR, so the hits go in order.
    """
    kinds = list(_runs(throws))
    chances, enough = throws.chances(kinds), throws.enough
    states: dict[Hits, Mapping[tuple[int, int, int | None], float]] = {(): {(0, throws.guard.dr, None): 1}}

    @cache
    def after_hit(at: int, verdict: Verdict, total: int, dr: int) -> Mapping[tuple[int, int, bool], float]:
        """Gives the running total and its DR, with whether this hit inflicts the condition."""
        attack, found = throws.attacks[at][0], defaultdict[tuple[int, int, bool], float](float)
        move, lost = attack.move, throws.loss(total, dr)
        for damage, saved, chance in attack.outcomes[verdict]:
            met = min(dr, attack.dr) if damage else dr
            takes = float(damages[at] is not None and not saved)
            if takes and move.td is not None and not move.save:
                need = move.td + throws.loss(total + damage, met) - lost - resist
                takes = (min(max(need, 1), DIE) - 1) / DIE
            for is_inflicted, share in ((True, takes), (False, 1 - takes)):
                if share:
                    found[min(total + damage, enough), met, is_inflicted] += chance * share
        return found

    def state_of(hits: Hits) -> Mapping[tuple[int, int, int | None], float]:
        if hits not in states:
            (at, verdict), found = hits[-1], defaultdict[tuple[int, int, int | None], float](float)
            for (total, dr, held), share in state_of(hits[:-1]).items():
                for (later, met, is_inflicted), chance in after_hit(at, verdict, total, dr).items():
                    found[later, met, damages[at] if is_inflicted else held] += share * chance
            states[hits] = found
        return states[hits]

    ends = [
        (chance * share, held)
        for hits, chance in chances.items()
        for (_, _, held), share in state_of(hits).items()
        if held is not None
    ]
    return sum(chance for chance, _ in ends), sum(chance * held for chance, held in ends)


def _runs(throws: Throws) -> Iterator[int]:
    """Yields, for each attack, the place where its run of equal attacks begins. High rolls make a run of one."""
    start = 0
    for at, (attack, _) in enumerate(throws.attacks):
        if attack.has_high or attack is not throws.attacks[start][0]:
            start = at
        yield start
