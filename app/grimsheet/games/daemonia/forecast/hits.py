"""The exact chance of each set of hits in a queue, when its stamina goes to the cheapest misses."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from grimsheet.games.daemonia.play import odds
from grimsheet.games.daemonia.play.odds import DIE
from grimsheet.play.planning.checks import Verdict

Hits = tuple[tuple[int, Verdict], ...]  # sorted; each is an attack's kind, and how it hit


class Die(NamedTuple):
    kind: int  # attacks of one kind deal the same damage
    need: int | None  # None for an action that hits without a roll
    takes_stamina: bool
    has_high: bool  # a natural 20 deals more


@lru_cache(maxsize=1024)
def hit_sets(dice: tuple[Die, ...], blur: int, stamina: int) -> Mapping[Hits, float]:
    """Goes through each miss that could be the first one for which the stamina does not suffice.

    All cheaper misses are then bought and all dearer ones are not, so the dice are independent but for the sum of
    their prices. The ways to reach each sum are the digits of one large number, which a product adds up quickly.
    """
    width = (DIE ** len(dice)).bit_length() + 1  # of a digit
    digit, affordable = (1 << width) - 1, (1 << width * (stamina + 1)) - 1
    free, prices = zip(*(_faces(die, blur, stamina) for die in dice), strict=True) if dice else ((), ())
    # While they are added up, a set of hits is a number too, with a byte for the count of each of these.
    outcomes = sorted({(die.kind, verdict) for die in dice for verdict in (Verdict.SUCCEEDS, Verdict.HIGH)})
    units = [1 << 8 * outcomes.index((die.kind, Verdict.SUCCEEDS)) for die in dice]
    ways = Counter[int]()
    refusals = [(price, at) for at, own in enumerate(prices) for price in own]
    for refused in (*refusals, (stamina + 1, len(dice))):  # with the last, none is refused
        sums = {0: 1}
        for at, die in enumerate(dice):
            if at != refused[1]:
                bought = [price for price in prices[at] if (price, at) < refused]
                hit = free[at] - die.has_high + sum([1 << width * price for price in bought])
                sums = _with_die(sums, units[at], die.has_high, hit, DIE - free[at] - len(bought), affordable)
        too_dear = width * (stamina + 1 - refused[0])
        for hits, digits in sums.items():
            ways[hits] += (digits >> too_dear) % digit  # adds up the digits
    return {_listed(hits, outcomes): count / DIE ** len(dice) for hits, count in ways.items() if count}


def _listed(hits: int, outcomes: list[tuple[int, Verdict]]) -> Hits:
    counts = hits.to_bytes(len(outcomes), "little")
    return tuple([outcome for outcome, count in zip(outcomes, counts, strict=True) for _ in range(count)])


def _faces(die: Die, blur: int, stamina: int) -> tuple[int, list[int]]:
    """Returns how many faces hit unaided, and the price of each other face that the stamina could turn."""
    if die.need is None:
        return DIE, []
    missing = [face for face in range(1, DIE + 1) if not odds.verdict(face, 0, die.need, blur)]
    prices = [odds.cost(die.need, face) for face in missing if face > blur and die.takes_stamina]
    return DIE - len(missing), [price for price in prices if price <= stamina]


def _with_die(
    sums: dict[int, int], unit: int, has_high: bool, hit: int, misses: int, affordable: int
) -> dict[int, int]:
    after = {hits: digits * misses for hits, digits in sums.items()} if misses else {}
    for hits, digits in sums.items():
        after[hits + unit] = after.get(hits + unit, 0) + (digits * hit & affordable)
        if has_high:
            high = hits + (unit << 8)
            after[high] = after.get(high, 0) + digits
    return after
