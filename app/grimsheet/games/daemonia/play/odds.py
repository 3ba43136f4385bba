"""How the dice of a queue are read, where its stamina does most good, and the exact chances of that.

A die's *need* is the face at which it hits unaided. Its *cost* is the stamina that would make it hit.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from grimsheet.core.stats.figures import Figures
from grimsheet.play.planning.checks import Verdict

DIE = 20

# Which dice are still to show a cost (a bit each), the stamina placed, and the hits.
State = tuple[int, int, int]


def penalty(earlier: int, figures: Figures) -> int:
    """Returns the penalty on a standard action that follows `earlier` others: 0, 2, 4, 8 and so on."""
    return max(figures["queue_penalty"].number, 0) << (earlier - 1) if earlier else 0


def verdict(face: int, modifier: int, target: int, blur: int = 0) -> Verdict:
    """Reads a d20. `modifier` is all that is added to it, with the queue's penalty and the stamina placed."""
    if face == DIE:
        return Verdict.HIGH
    return Verdict.SUCCEEDS if face + modifier >= target and face > blur else Verdict.FAILS


def cost(need: int, face: int) -> int:
    return 0 if face == DIE else max(need - face, 0)


def best_placing(needs: Sequence[int], faces: Sequence[int], stamina: int) -> list[int]:
    """Returns the stamina for each die that gives the most hits: the cheapest first."""
    costs = [cost(need, face) for need, face in zip(needs, faces, strict=True)]
    placed = [0] * len(costs)
    for at in sorted(range(len(costs)), key=costs.__getitem__):
        if costs[at] <= stamina:
            placed[at], stamina = costs[at], stamina - costs[at]
    return placed


def hit_chances(needs: Sequence[int], stamina: int) -> list[Fraction]:
    """Returns the chances of 0, 1, 2… hits, with the stamina placed at its best.

    Eight dice have 20⁸ sets of faces. But the best placing buys hits from the cheapest up, so this goes through the
    costs in that order, asking of each die in turn: is this your cost? Since penalties double, few dice can have
    any one cost, and the states stay few.
    """
    costs = [Counter(cost(need, face) for face in range(1, DIE + 1)) for need in needs]
    states: dict[State, int] = {(0, 0, 0): 1}
    questions = sorted((price, at) for at, ways in enumerate(costs) for price in ways if 0 < price <= stamina)
    asked: set[int] = set()
    for price, at in questions:
        if at not in asked:
            asked.add(at)
            states = _add_die(states, costs[at][0], 1 << at, 1)
        dearer = sum(ways for other, ways in costs[at].items() if other > price)
        last = price == stamina or price + 1 not in costs[at]
        states = _try_cost(states, 1 << at, price, stamina, dearer if last else None)
    for at in set(range(len(needs))) - asked:  # beyond all help: these hit unaided, or not at all
        states = _add_die(_by_hits_only(states), costs[at][0], 0, DIE - costs[at][0])
    ways = Counter({hits: count for (_, _, hits), count in _by_hits_only(states).items()})
    return [Fraction(ways[hits], DIE ** len(needs)) for hits in range(len(needs) + 1)]


def _add_die(states: dict[State, int], free: int, bit: int, otherwise: int) -> dict[State, int]:
    """Adds a die to the states. `free` of its faces hit at no cost."""
    after: Counter[State] = Counter()
    for (waiting, placed, hits), ways in states.items():
        after[waiting, placed, hits + 1] += ways * free
        after[waiting | bit, placed, hits] += ways * otherwise
    return after


def _try_cost(states: dict[State, int], bit: int, price: int, stamina: int, dearer: int | None) -> dict[State, int]:
    """Branches on the one face of the die that has this price. After its last question, its `dearer` faces all miss."""
    after: Counter[State] = Counter()
    for (waiting, placed, hits), ways in states.items():
        if waiting & bit:
            bought = placed + price <= stamina
            # Nothing cheaper is to come, so stamina that cannot buy this is as good as gone.
            now = placed + price if placed + 2 * price <= stamina else stamina
            after[waiting ^ bit, now, hits + bought] += ways
        if dearer is None or not waiting & bit:
            after[waiting, placed, hits] += ways
        elif dearer:
            after[waiting ^ bit, placed, hits] += ways * dearer
    return after


def _by_hits_only(states: dict[State, int]) -> dict[State, int]:
    after: Counter[State] = Counter()
    for (_, _, hits), ways in states.items():
        after[0, 0, hits] += ways
    return after


def queue_chances(attacks: int, target: int, modifier: int, stamina: int, figures: Figures) -> list[Fraction]:
    """Returns the chances of 0, 1, 2… hits, for attacks that are all alike."""
    return hit_chances([target - modifier + penalty(earlier, figures) for earlier in range(attacks)], stamina)
