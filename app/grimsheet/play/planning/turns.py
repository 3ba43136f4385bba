"""A whole turn in plain numbers: the plans that it makes, whom they strike and what it costs. The forecast plays it."""

from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, Protocol

from grimsheet.core.actions.resistances import Resistances
from grimsheet.core.model.play_state import Condition
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.play.planning.plans import ActionPlan


@frozen(kw_only=True)
class TurnPlan:
    """One way to spend a turn, planned against one target.

    Its plans strike one target in order, and move on to the next when that one falls. The forecast then takes the rest
    of them from the turn with the same `key` against the new target, so that turn must have as many plans.
    """

    name: str
    key: object = None  # tells it from other turns of the same name
    actions: tuple[ReadyAction, ...]  # each spends a use, and counts as used
    plans: tuple[ActionPlan, ...]
    areas: tuple[bool, ...] = ()  # for each plan, whether it strikes all who stand in an area
    spreads: bool = False  # each plan goes to another target, while there is one
    costs: tuple[tuple[str, int], ...] = ()  # of the whole turn; those of its plans are not read
    starts: tuple[Condition, ...] = ()  # on its user

    def mean_damage(self, in_area: int) -> float:
        """Returns the damage to expect when an area holds `in_area` foes."""
        areas = self.areas or (False,) * len(self.plans)
        return sum(
            plan.mean_damage * (in_area if is_area else 1) for plan, is_area in zip(self.plans, areas, strict=True)
        )

    def against(self, resistances: Resistances) -> "TurnPlan":
        """Returns the turn against a target that has these resistances."""
        if not any(resistances):
            return self
        return replace(self, plans=tuple(replace(plan, resistances=resistances) for plan in self.plans))


class Ending(NamedTuple):
    is_won: bool
    rounds: int
    went_down: tuple[bool, ...]  # for each of the party
    died: tuple[bool, ...]


class OwnSimulation(Protocol):
    """Plays the fights of a game whose turns have too many forms to list as `TurnPlan`s for each pair of states."""

    def fight(self, random: Random, most_rounds: int) -> Ending: ...

    def usable(self, sheet: Sheet[Any]) -> set[str]:
        """Returns the names of the combatant's actions that it can play."""
