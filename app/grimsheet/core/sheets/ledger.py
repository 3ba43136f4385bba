"""Works out a character's stats one after another, folding in effects and adjustments."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from grimsheet.core.model.character import Character
from grimsheet.core.stats.effect import Bonus
from grimsheet.core.stats.figures import Figure
from grimsheet.core.stats.stat import Basis, Op, Stat, StatInfo, Step, add, replay, set_to

Steps = tuple[Step, ...]

_EFFECT_ORDER = (Op.MULTIPLY, Op.SET, Op.AT_LEAST, Op.AT_MOST)


def switched_on(character: Character) -> set[str]:
    """Returns the names of the switches that are ticked, or that a condition turns on."""
    return {*character.switches, *(condition.name for condition in character.felt_conditions)}


class Ledger:
    def __init__(
        self,
        character: Character,
        infos: Mapping[str, StatInfo],
        bonuses: Iterable[Bonus],
        conditions: Iterable[Bonus] | None = None,
    ) -> None:
        """`conditions`, if given, replaces the bonuses of the character's conditions. Pass () for lasting stats."""
        self.stats: dict[str, Stat] = {}
        self._infos = infos
        self._level = character.level
        self._typed = character.typed_in.typed
        self._lacking: set[str] = set()  # stats typed as absent, and those that start from one
        self._bonuses: defaultdict[str, list[Bonus]] = defaultdict(list)
        self._adjustments: defaultdict[str, list[Bonus]] = defaultdict(list)
        switches: dict[str, bool] = {}
        on = switched_on(character)
        circumstances = character.circumstances
        if conditions is None:
            conditions = [bonus for condition in character.felt_conditions for bonus in condition.bonuses()]
        self._conditions = tuple(conditions)
        self._with_features: set[str] = set()
        for bonus in (*bonuses, *self._conditions):
            if bonus.is_of_feature:
                self._with_features.add(bonus.effect.stat)
            switch, when = bonus.effect.switch, bonus.effect.when
            is_on = not switch or switches.setdefault(switch, switch in on)
            if is_on and (when is None or when in circumstances):
                self._bonuses[bonus.effect.stat].append(bonus)
        self.switches = tuple(switches)
        for adjustment in character.adjustments:
            bonus = Bonus(adjustment.effect, adjustment.reason or "Adjustment", Basis.PLAYER)
            self._adjustments[adjustment.stat].append(bonus)

    def __getitem__(self, key: str) -> int:
        """Returns the value of a stat that is already worked out, or 0 if it has no value."""
        return self.stats[key].value or 0

    def stat(
        self,
        key: str,
        *own: Step | None,
        limits: Iterable[Step | None] = (),
        start: Step | None = None,
        played: Step | None = None,
    ) -> int:
        """Records a stat and returns its value.

        The order is: its own steps, all that adds, the other effects, its limits, then adjustments that set it.
        An effect may replace the step that it starts from, which is the first of its own unless `start` is another.
        A limit is listed only when it changes the value. An NPC's features count in their written order, after all
        else that lasts and before conditions and adjustments, and lift the stat's upper limit.
        `played` is its last own step, which adds to a typed value too.
        """
        if key in self._typed:  # a creature's typed value replaces the rules' steps and limits
            own, limits, start = (_typed_in(self._typed[key]),), (), None
            played = None if self._typed[key] is None else played
        steps: Steps = tuple(filter(None, (*own, played) if played else own))
        last: Steps = ()
        if key in self._bonuses or key in self._adjustments:  # most stats have neither
            steps, last = self._changed(key, steps, start)
            if key in self._with_features:
                limits = [limit for limit in limits if limit and limit.op is not Op.AT_MOST]
        info = self._infos[key]
        if steps and steps[0].amount is None and steps[0].basis is Basis.PLAYER:
            self._lacking.add(key)
            info = replace(info, absent="—")
        stat = Stat(info, steps)
        for limit in limits:
            if limit and limit.after(stat.value) != stat.value:
                stat = Stat(info, (*stat.steps, limit))
        stat = self.stats[key] = Stat(info, stat.steps + last) if last else stat
        return stat.value or 0

    def _changed(self, key: str, own: Steps, start: Step | None) -> tuple[Steps, Steps]:
        """Returns the steps before a stat's limits, with its effects and adjustments, and those after the limits."""
        bonuses = self._bonuses.get(key, [])
        if key in self._with_features:
            passing = [bonus for bonus in bonuses if not bonus.effect.is_lasting or bonus in self._conditions]
            built = [self._step(bonus) for bonus in bonuses if bonus not in passing and not _is_late(bonus)]
            own = (*_in_order(own, built, start), *map(self._step, filter(_is_late, bonuses)))
            bonuses = passing
        adjustments = [self._step(bonus) for bonus in self._adjustments.get(key, ())]
        adding = [*map(self._step, bonuses), *(step for step in adjustments if step.op is Op.ADD)]
        return _in_order(own, adding, start), tuple(step for step in adjustments if step.op is Op.SET)

    def part(self, key: str, rule: Figure | None = None) -> Step:
        """Returns a worked-out stat as a step of another. `rule` gives the basis, where the game's text does not."""
        stat = self.stats[key]
        value, label = stat.value or 0, stat.info.label
        if key in self._lacking:
            return set_to(None, f"It has no {label}", Basis.PLAYER)
        return rule.step(value, label) if rule else add(value, label)

    def _step(self, bonus: Bonus) -> Step:
        per = bonus.effect.per
        if per is None:
            quantity = 1
        elif per in ("level", "ranks"):
            quantity = self._level if per == "level" else bonus.ranks
        elif per in self.stats:
            quantity = self[per]
        elif per in self._infos and self._infos[per].known_early:
            quantity = self._ahead(per)
        else:
            quantity = 0  # the character lacks this stat
        return Step(bonus.source, bonus.effect.op, bonus.effect.size(quantity), bonus.basis, bonus.reason)

    def _ahead(self, key: str) -> int:
        """Returns a stat that is not worked out yet, from its plain effects alone. Power is such a stat."""
        bonuses = [*self._bonuses.get(key, ()), *self._adjustments.get(key, ())]
        steps = [self._step(bonus) for bonus in bonuses if bonus.effect.per in (None, "level", "ranks")]
        typed = [_typed_in(self._typed[key])] if key in self._typed else []
        starts = sorted((step for step in steps if step.op is Op.START), key=lambda step: step.amount or 0)
        others = sorted((step for step in steps if step.op is not Op.START), key=lambda step: step.op is not Op.ADD)
        return replay([*(starts[-1:] or typed), *others]) or 0


def _is_late(bonus: Bonus) -> bool:
    return bonus.is_of_feature and bonus.effect.op is not Op.START


def _in_order(own: Steps, effects: Sequence[Step], start: Step | None) -> Steps:
    adding = [step for step in effects if step.op is Op.ADD]
    if len(adding) == len(effects):
        return (*own, *adding)
    if starts := [step for step in effects if step.op is Op.START]:
        best = max(starts, key=lambda step: step.amount or 0)._replace(op=Op.ADD)
        replaced = start or next(iter(own), None)
        own = (best, *(step for step in own if step is not replaced))
    return (*own, *adding, *(step for op in _EFFECT_ORDER for step in effects if step.op is op))


def _typed_in(value: int | None) -> Step:
    return set_to(None, "It has none", Basis.PLAYER) if value is None else add(value, "Typed in", Basis.PLAYER)
