"""What a combatant has spent, and the conditions that it has, as values that all its fights share.

Each remembers what it changes into, so that paying a cost or counting conditions down is one look-up.
"""

from functools import cached_property

from grimsheet.encounters.forecast.moves import HEALTH, Move, Timed
from grimsheet.encounters.forecast.profiles import Profile, SheetState
from grimsheet.play.landing import lasting

Costs = tuple[tuple[str, int], ...]


class Spending:
    """What is spent of each track but health. `known` holds every spending of this combatant so far."""

    __slots__ = ("_known", "_profile", "after", "choices", "spent")

    def __init__(self, profile: Profile, spent: dict[str, int], known: "dict[object, Spending]") -> None:
        self._profile, self.spent, self._known = profile, spent, known
        self.after: dict[object, Spending] = {}  # by what is paid for
        self.choices: dict[object, list[Move]] = {}

    def paying(self, cause: object, costs: Costs) -> "Spending":
        """Returns the spending after these costs."""
        if cause not in self.after:
            spent = dict(self.spent)
            for track, amount in costs:
                if track != HEALTH:
                    spent[track] = spent.get(track, 0) + amount
            key = frozenset(pair for pair in spent.items() if pair[1])
            if key not in self._known:
                self._known[key] = Spending(self._profile, spent, self._known)
            self.after[cause] = self._known[key]
        return self.after[cause]

    def affordable(self, key: object, moves: list[Move]) -> list[Move]:
        """Remembers the best of the moves that it can pay for, and the next best for as long as those cost health."""
        found = self.choices[key] = []
        for move in moves:
            if self._profile.affords(move, move.price_in_health + 1, self.spent):
                found.append(move)
                if not move.price_in_health:
                    break
        return found


class Conditions:
    """The conditions that a combatant has, each with its turns. `known` holds every such set of it so far."""

    def __init__(self, profile: Profile, held: dict[str, Timed], known: "dict[object, Conditions]") -> None:
        self._profile, self.held, self._known = profile, held, known
        self._after: dict[object, Conditions] = {}
        self.damage = sum(timed.condition.damage for name, timed in held.items() if name not in profile.immunities)
        self.pass_with_time = bool(self.damage) or any(timed.turns for timed in held.values())
        self.end_with_damage = any(name in held for name in profile.woken)

    @cached_property
    def state(self) -> SheetState:
        return self._profile.state(self.held, False)

    @cached_property
    def injured_state(self) -> SheetState:
        return self._profile.state(self.held, True)

    @cached_property
    def counted_down(self) -> "Conditions":
        left = [timed for timed in self.held.values() if timed.turns != 1]
        return self._with({timed.name: timed._replace(turns=max(timed.turns - 1, 0)) for timed in left})

    @cached_property
    def woken(self) -> "Conditions":
        return self._with({name: timed for name, timed in self.held.items() if name not in self._profile.woken})

    def gaining(self, cause: object, gained: list[Timed], is_late: bool = False, is_own: bool = False) -> "Conditions":
        """Returns them with more. One that is inflicted never shortens the one held, while one's own replaces it."""
        key = cause, is_late
        if key not in self._after:
            held = dict(self.held)
            for timed in gained:
                if timed.name not in self._profile.immunities:
                    before = None if is_own or timed.name not in held else held[timed.name].turns
                    held[timed.name] = timed._replace(turns=lasting(timed.turns, before, is_late))
            self._after[key] = self._with(held)
        return self._after[key]

    def _with(self, held: dict[str, Timed]) -> "Conditions":
        key = frozenset((timed.code, timed.turns) for timed in held.values())
        if key not in self._known:
            self._known[key] = Conditions(self._profile, held, self._known)
        return self._known[key]
