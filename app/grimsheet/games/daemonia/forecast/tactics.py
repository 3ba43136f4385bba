"""Chooses a queue: the best action for each step of the penalty, and the stamina to declare for the dice.

Everything is weighed in points of damage. Stamina has a price, which is what a point of it would do on the dice.
"""

from dataclasses import dataclass
from heapq import heappop, heapreplace
from math import inf
from typing import NamedTuple

from grimsheet.core.actions.resistances import Resistances
from grimsheet.games.daemonia.forecast.moves import Move
from grimsheet.games.daemonia.forecast.profiles import Profile, Repertoire
from grimsheet.games.daemonia.play import odds
from grimsheet.games.daemonia.play.odds import DIE
from grimsheet.games.daemonia.terms import DAZED

STEPS = 5  # of the penalty that a queue takes. At the next, only a natural 20 hits.
_HEALTH_WORTH = 0.5  # of a point that is paid or healed
_DICE_WORTH = 0.03  # of a point on the dice, as a share of what all of a queue's plain hits deal
_MOST_HELP = 5  # that an attack can expect from the stamina on the dice


class QueueInputs(NamedTuple):
    """All that the choice of a queue depends on, apart from who makes it."""

    ac: int  # the target's, less what conditions add to the roll
    blur: int
    dr: int
    delay: int  # of the penalty
    stamina: int  # that it may spend
    health: int  # likewise
    ammo: int
    foes: int  # that a spread can reach
    prey: tuple[str, ...]  # the conditions of `Repertoire.prey` that the target has
    spent: frozenset[str]  # the actions that have no use left
    resistances: Resistances | None = None  # the target's


@dataclass(slots=True, eq=False)
class ChosenQueue:
    moves: list[tuple[Move, int]]  # each with what it adds to the d20 after its penalty
    dice: int  # the stamina declared for them
    stamina: int  # in all
    health: int
    ammo: int
    limited: list[str]  # the actions that spend a use
    starts: list[tuple[int, int]]


class Tactician:
    """Chooses the queues of one repertoire, and remembers them."""

    health_price, ammo_price = _HEALTH_WORTH, 0.6  # what is spent now is missed in later rounds
    weighs_every_join = False  # if not, it adds skills only to the strike that is best alone, which is quicker

    def __init__(self, profile: Profile, repertoire: Repertoire, in_area: int) -> None:
        self._profile, self._repertoire, self._in_area = profile, repertoire, in_area
        self._condition_worth = 3 + profile.sheet.character.level / 2
        self._worths: dict[object, tuple[float, dict[Move, tuple[float, float]]]] = {}  # with the best free move's
        self._unranked = [  # the strikes that take no step of the penalty, and those that do
            [(-inf, rank) for rank, (_, move, _) in enumerate(repertoire.strikes) if move.takes_step is takes_step]
            for takes_step in (False, True)
        ]
        self._penalties: dict[int, list[int]] = {}  # by delay
        self.chosen: dict[tuple[object, ...], ChosenQueue] = {}

    def choose(self, now: QueueInputs) -> ChosenQueue:
        key = now.foes, now.prey, now.dr, now.resistances
        penalties = self._penalties.get(now.delay) or self._steps(now.delay)
        if key not in self._worths:
            known: dict[Move, tuple[float, float]] = {}
            free = (self._worth(move, now, known)[0] for _, move, _ in self._repertoire.strikes if not move.stamina)
            self._worths[key] = max(free, default=1), known
        best_free, worths = self._worths[key]
        price = _DICE_WORTH * len(penalties) * best_free
        queue = self._fill(now, penalties, price, worths)
        if queue.stamina < now.stamina:  # the dice cannot use it all, so it is cheaper than that
            queue = self._fill(now, penalties, price / 4, worths)
        self.chosen[now] = queue
        return queue

    def _steps(self, delay: int) -> list[int]:
        steps, figures = range(max(STEPS + min(delay, STEPS), 1)), self._profile.sheet.figures
        self._penalties[delay] = [odds.penalty(max(step - delay, 0), figures) for step in steps]
        return self._penalties[delay]

    def _worth(self, move: Move, now: QueueInputs, known: dict[Move, tuple[float, float]]) -> tuple[float, float]:
        """Returns what a hit is worth each time, and what its conditions are worth the first time."""
        if move not in known:
            found = tuple(name for name in move.prey if name in now.prey)
            damage = move.damage_of(now.resistances, found).mean
            if move.critical:
                damage += (move.damage_of(now.resistances, found, is_critical=True).mean - damage) / 10
            healed = (move.drain(round(damage)) if move.drain else 0) + (move.heals.mean if move.heals else 0)
            once = sum(self._inflicting(bit, turns, now.dr) for bit, turns in move.inflicts)
            once = once * (0.9 if move.damage else 0.6) + (min(move.ignores_dr, now.dr) if damage else 0)
            crowd = min(move.targets, now.foes, self._in_area if move.is_area else now.foes)
            known[move] = crowd * (damage + _HEALTH_WORTH * healed + 1.5 * move.saps), crowd * once
        return known[move]

    def _inflicting(self, bit: int, turns: int, dr: int) -> float:
        bits = self._profile.bits
        condition, turns = bits.conditions[bit], min(turns, 3)
        worth = condition.damage * turns + (self._condition_worth if bits.rivals[bit] in self._repertoire.prey else 0)
        if condition.name == DAZED:
            return worth + 5 * self._condition_worth
        if any(effect.stat == "dr" for effect in condition.effects):
            return worth + min(turns, 2) * 1.5 * dr
        return worth + (min(turns, 2) * self._condition_worth if condition.effects else 0)

    def _fill(
        self, now: QueueInputs, penalties: list[int], price: float, worths: dict[Move, tuple[float, float]]
    ) -> ChosenQueue:
        repertoire, once_only = self._repertoire, self._profile.once_a_queue
        stamina, health, ammo = now.stamina, now.health, now.ammo
        moves: list[tuple[Move, int]] = []
        used: set[str] = set()
        barred = set(now.spent)
        assisted = min(now.stamina // len(penalties), _MOST_HELP)
        to_reach, least = now.ac - assisted, now.blur + 1
        health_price, ammo_price = self.health_price, self.ammo_price

        def gain(move: Move, penalty: int) -> float:
            cost = move.cost_after(used) if used and move.savings else move.first_cost
            if cost > stamina or move.health > health or move.ammo > ammo:
                return 0
            if barred and not barred.isdisjoint(move.names):
                return 0
            is_first = move.names[-1] not in used
            need = to_reach - move.to_hit + penalty
            need = need if need > least else least
            chance = (DIE + 1 - need if need < DIE else 1) / DIE if move.rolls else 1
            each, once = worths.get(move) or self._worth(move, now, worths)
            return (
                chance * (each + once * is_first) - price * cost - health_price * move.health - ammo_price * move.ammo
            )

        def best(penalty: int, ranked: list[tuple[float, int]]) -> Move | None:
            """`ranked` is a heap of the strikes' last gains, negated. A gain only falls as the queue fills."""
            while ranked:
                rank = ranked[0][1]
                most = gain(repertoire.strikes[rank][1], penalty)
                if most <= 0:
                    heappop(ranked)
                    continue
                heapreplace(ranked, (-most, rank))
                if ranked[0][1] == rank:
                    break
            if not ranked:
                return None
            most, move = with_joins(rank, most, penalty)
            for _, rival in ranked[1:] if self.weighs_every_join else ():
                _, strike, joining = repertoire.strikes[rival]
                if joining and (alone := gain(strike, penalty)) > 0:
                    worth, joined = with_joins(rival, alone, penalty)
                    if worth > most:
                        most, move = worth, joined
            return move

        def with_joins(rank: int, most: float, penalty: int) -> tuple[float, Move]:
            """Adds to a strike each skill that raises its gain, which is `most` without any."""
            at, move, joining = repertoire.strikes[rank]
            places: tuple[int, ...] = (at,)
            for other in joining:
                name, is_first_only = repertoire.joining[other]
                if name in barred or (is_first_only and moves and moves[-1][0].takes_step):
                    continue
                kept, joined = repertoire.joined(places, other)
                if joined and (worth := gain(joined, penalty)) > most:
                    most, move, places = worth, joined, kept
            return most, move

        def take(move: Move, penalty: int) -> None:
            nonlocal stamina, health, ammo
            stamina -= move.cost_after(used) if move.savings else move.stamina
            health, ammo = health - move.health, ammo - move.ammo
            moves.append((move, move.to_hit - penalty))
            used.update(move.names)
            if once_only or move.unrolled:
                barred.update(once_only.intersection(move.names), move.unrolled)

        free, stepping = map(list.copy, self._unranked)
        while move := best(0, free):
            take(move, 0)
            barred.add(move.name)
        for penalty in penalties:
            if (move := best(penalty, stepping)) is None:
                break
            take(move, penalty)
        dice = min(stamina, _useful_dice(moves, now))
        return ChosenQueue(
            moves,
            dice,
            now.stamina - stamina + dice,
            now.health - health,
            now.ammo - ammo,
            sorted(used.intersection(self._profile.uses)),
            [timed for move, _ in moves for timed in move.starts],
        )


def _useful_dice(moves: list[tuple[Move, int]], now: QueueInputs) -> int:
    """Returns the stamina that it takes, on average, to turn each miss into a hit."""
    # A die that needs n has one face that is short by each of 1 to n − 1. Those within the blur cannot be helped.
    gaps = 0
    for move, modifier in moves:
        need = now.ac - modifier
        gap = (need if need < DIE else DIE) - now.blur
        if gap > 0 and move.takes_step:
            gaps += gap * (gap - 1)
    return gaps // (2 * DIE)
