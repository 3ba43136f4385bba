"""What the Play page, encounters and the forecast ask of a game. Above all, it plans each action for all three."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from grimsheet.core.actions.action import Action, Period
from grimsheet.core.actions.dice import DiceError, Faces
from grimsheet.core.actions.parts import parts_told
from grimsheet.core.actions.resistances import (
    AREA,
    ATTACK_ROLL,
    CHALLENGE_ROLL,
    SINGLE,
    SPELL,
    WEAPON,
    Resistances,
    of_immunities,
    of_trait,
)
from grimsheet.core.model.entry import Entry, Item
from grimsheet.core.model.play_state import Condition
from grimsheet.core.model.quick import QuickAbility, QuickAttack
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import C, Game, Sheet, in_force
from grimsheet.core.sheets.sheet_actions import is_spell
from grimsheet.frozen import frozen
from grimsheet.play import actions, situations
from grimsheet.play.body import Body
from grimsheet.play.counted import is_asked, require_picks
from grimsheet.play.gauges import Gauge, change, end_turn
from grimsheet.play.planning.casting import Amounts
from grimsheet.play.planning.checks import Consequence, FightCheck, Verdict
from grimsheet.play.planning.means import Mean
from grimsheet.play.planning.plans import ActionPlan
from grimsheet.play.planning.turns import OwnSimulation, TurnPlan
from grimsheet.play.rolls import Roll, RollOption, Settings, sentences
from grimsheet.play.ticks import option_key, tick_warnings, ticked_additions
from grimsheet.text.words import listed

T = TypeVar("T")
DEAD, DOWN = "Dead", "Down"
_SOMEONE_ELSE = re.compile(r"\b(?:ally|allies|friend|target|creature|another|other|someone|touch)s?\b", re.IGNORECASE)

OnHit = Callable[[Settings, Verdict], tuple[Roll, ...]]  # gives the rolls that follow a hit on the Play page


@frozen(slots=True)
class Rating:
    """How hard a game's book says that an encounter is."""

    key: str
    label: str
    difficulty: int
    steps: tuple[str, ...]
    warnings: tuple[str, ...] = ()


class FightRules(ABC, Generic[C]):
    """A game gives its attack roll and its save, and overrides whatever else differs.

    `settings` holds a value for each of `options`. `target` is None on the Play page, which knows only the user.
    """

    has_sides = False  # sides take fast and slow turns, and the round has an end; otherwise initiative is rolled
    has_queues = False  # a turn's actions are declared and rolled together
    high_roll = "a critical hit"
    own_options: frozenset[str] = frozenset()  # the keys of options that each attack of an action sets for itself
    left_out = ""  # a sentence on the rules that the forecast does not play
    left_out_of_round = ""  # likewise for the means of a first round

    def __init__(
        self, gauges: Callable[[Sheet[C]], list[Gauge]], as_usual: Callable[[Game, Condition], Condition]
    ) -> None:
        """`as_usual` finds the game's condition for one that is only named."""
        self.gauges, self._as_usual = gauges, as_usual

    @abstractmethod
    def attack(self, sheet: Sheet[C], action: ReadyAction, settings: Settings, target: Sheet[C] | None) -> FightCheck:
        """Returns the roll of an action that has a `to_hit`."""

    @abstractmethod
    def save(self, target: Sheet[C], stat: str, boons: int = 0) -> FightCheck: ...

    def save_against(self, target: Sheet[C], stat: str, action: ReadyAction) -> FightCheck:
        """Returns the save with all that the action does to it."""
        return self.save(target, stat, action.save_boons)

    def with_better_save(self, action: ReadyAction, target: Sheet[C]) -> ReadyAction:
        """Returns the action with the one of its two saves that the target is likelier to pass."""
        if not (action.save and action.or_save):
            return action
        better = max((action.save, action.or_save), key=lambda stat: self.save_against(target, stat, action).chance)
        return action.but(save=better, or_save=None)

    def plain_use(self, sheet: Sheet[C], action: ReadyAction) -> Callable[[C], C] | None:
        """Returns the edit that uses the action, or None if that takes dice or cannot be afforded."""
        settings = {option.key: option.value for option in self.options(sheet, action, has_target=False)}
        try:
            plan = self.plan(sheet, action, settings, None)
        except DiceError:
            return None
        return None if plan.sides or plan.warning() else plan.pay(()).edit

    def check_stats(self, sheet: Sheet[C]) -> Sequence[str]:
        """Returns the keys of the stats that the GM can call for a roll of."""
        return sheet.attributes

    def check_options(self, sheet: Sheet[C]) -> tuple[RollOption, ...]:
        """Returns what the GM can set for such a roll, such as the number to beat."""
        return ()

    def check(self, sheet: Sheet[C], stat: str, settings: Settings) -> FightCheck:
        """Returns a roll that the GM calls for. `settings` holds a value for each of `check_options`."""
        return self.save(sheet, stat)

    def options(self, sheet: Sheet[C], action: ReadyAction, has_target: bool = True) -> tuple[RollOption, ...]:
        """Returns what can be set before the roll. Without a target, that includes the number to beat."""
        return ()

    def plan(self, sheet: Sheet[C], action: ReadyAction, settings: Settings, target: Sheet[C] | None) -> ActionPlan:
        """Works out the action's dice, costs and effects. Raises DiceError if its dice cannot be rolled."""
        require_picks(action, target is not None)
        action = self.with_better_save(action, target) if target else action
        healing, drain = actions.healing_of(action)

        def warning() -> str:
            ticks = tick_warnings(sheet, ticked_additions(sheet, settings), self.gauges, action)
            return sentences(actions.shortfall(sheet, action, self.gauges), ticks)

        return ActionPlan(
            attack=None if action.to_hit is None else self.attack(sheet, action, settings, target),
            amounts=Amounts(actions.dice_of(action.all_damage), actions.dice_of([action.damage_20]), healing),
            sources=self.all_sources(action),
            dr=target.remembered(self.gauges)[0].dr if target else 0,
            save=self.save_against(target, action.save, action) if target and action.save else None,
            save_halves=action.save_halves,
            save_is_for_condition=action.save_is_for_condition,
            inflicts=action.inflicts,
            high_inflicts=action.inflicts_20,
            gains=actions.gains_of(action),
            kills=action.is_lethal,
            drain=drain,
            costs=action.costs,
            pay=lambda _: self.payment(sheet, action),
            warning=warning,
        )

    def plan_on(self, sheet: Sheet[C], action: ReadyAction, settings: Settings, target: Sheet[C]) -> ActionPlan:
        """Returns the plan with the target's resistances, and the game's own conditions for those that it names."""
        plan = self.plan(sheet, action, settings, target)
        return replace(
            plan,
            inflicts=tuple(self._as_usual(sheet.game, condition) for condition in plan.inflicts),
            high_inflicts=tuple(self._as_usual(sheet.game, condition) for condition in plan.high_inflicts),
            sources=self.all_sources(action),
            resistances=target.remembered(self.resistances),
        )

    def all_sources(self, action: ReadyAction) -> tuple[str, ...]:
        """Returns its `sources`, whether it strikes an area or single creatures, and which rolls it takes."""
        rolls = {ATTACK_ROLL: action.to_hit is not None, CHALLENGE_ROLL: bool(action.save)}
        return (*self.sources(action), AREA if action.is_area else SINGLE, *filter(rolls.get, rolls))

    def sources(self, action: ReadyAction) -> tuple[str, ...]:
        """Returns what its damage comes from, where that names no source. Its text may name one."""
        source = action.source
        if isinstance(source, QuickAttack) or (isinstance(source, Item) and action.to_hit is not None):
            return (WEAPON,)
        told = (
            [part.source for part in parts_told(action.damage, action.text)[:1] if part.source] if action.damage else []
        )
        return (SPELL, *told) if is_spell(action.entry) else tuple(told)

    def resistances(self, sheet: Sheet[C]) -> Resistances:
        """Returns the damage that it ignores, halves or doubles, by what stands under Immune and in its traits."""
        character = sheet.character
        held = *sheet.remembered(in_force), *character.felt_conditions
        entries = [entry for entry in held if entry.kind != SPELL]
        found = of_immunities([*character.typed_in.immune, *(name for entry in entries for name in entry.immune or ())])
        traits: list[QuickAbility | Entry] = [*character.typed_in.abilities, *entries]
        for trait in traits:
            if not any(told := of_trait(trait.text)):
                continue
            if not isinstance(trait, Action) or not (trait.damage or trait.uses or trait.lasts or trait.cost_of):
                found |= told
        return found

    def attack_roll(self, sheet: Sheet[C], action: ReadyAction, settings: Settings, on_hit: OnHit) -> Roll:
        """Returns the attack as the Play page shows it. A game overrides this to offer second tries."""
        return actions.check_roll(action.name, self.attack(sheet, action, settings, None), partial(on_hit, settings))

    def uses_left(self, sheet: Sheet[C], action: ReadyAction) -> int | None:
        """Returns the uses that are left, or None for no limit. An item that is used up has as many as are carried."""
        if action.owner and action.spends_use and action.uses is None:
            return self.uses_left(sheet, action.owner)
        source = action.source
        if source.consumed and isinstance(source, Item):
            return source.quantity if action.uses_left is None else min(source.quantity, action.uses_left)
        return action.uses_left

    def own_simulation(self, party: Sequence[Sheet[C]], foes: Sequence[Sheet[C]], in_area: int) -> OwnSimulation | None:
        """Returns what plays the forecast's fights, in a game that does so itself."""
        return None

    def own_first_turn(self, sheet: Sheet[C], target: Sheet[C]) -> Mean | None:
        """Returns the mean damage of a first turn, in a game that plays the forecast's fights itself."""
        return None

    def as_target(self, target: Sheet[C], action: ReadyAction) -> Hashable | None:
        """Returns all of the target that the action's damage depends on, or None if a few values cannot hold that.

        A game whose `attack` or `plan` reads more of a target must add it here.
        """
        if action.save or action.heals:
            return None
        defence = target.stats.get(action.against or "")
        return target.remembered(self.resistances), target.remembered(self.gauges)[0].dr, defence and defence.value

    def turns(self, sheet: Sheet[C], target: Sheet[C]) -> list[TurnPlan]:
        """Returns the ways to attack the target for a turn. The forecast takes the best that the user can pay for."""
        harmful = [action for action in actions.on_a_turn(sheet) if action.is_harmful]
        return [turn for action in harmful if (turn := self.turn(sheet, action, target))]

    def turn(self, sheet: Sheet[C], action: ReadyAction, target: Sheet[C]) -> TurnPlan | None:
        """Returns the turn of one action with all its attacks, or None if plain numbers cannot hold it."""
        made = action.attacks or (action,) * self.attacks(sheet, action)
        if any(map(is_asked, (action, *action.attacks))):
            return None
        try:
            plans = [
                self.plan(sheet, attack, self.usual_settings(sheet, attack, not at), target)
                for at, attack in enumerate(made)
            ]
        except DiceError:
            return None
        if any(plan.own_roll for plan in plans):
            return None
        used = (action, *action.attacks)
        return TurnPlan(
            name=action.name,
            actions=used,
            plans=tuple(plans),
            areas=tuple(attack.is_area for attack in made),
            spreads=action.spreads if action.attacks else True,
            costs=(*action.costs, *(cost for plan in plans for cost in plan.costs))
            if action.attacks
            else plans[0].costs,
            starts=tuple(dict.fromkeys(own.starts for own in used if own.starts)),
        )

    def usual_settings(self, sheet: Sheet[C], action: ReadyAction, is_first: bool = True) -> Settings:
        """Returns the settings that the forecast plays with. What is added once a round goes to a first attack."""
        settings = {option.key: option.value for option in self.options(sheet, action)}
        added = [addition for addition in sheet.remembered(self.free_additions) if is_first or addition.uses is None]
        return settings | {key: True for key in map(option_key, added) if key in settings}

    def attack_settings(self, sheet: Sheet[C], attack: ReadyAction, chosen: Settings, has_target: bool) -> Settings:
        """Returns the settings for a later attack of an action, from those that were chosen for its first.

        What has limited uses joins only the first, and what the attack itself decides, such as its reach, stays so.
        """
        paid = [other for other in (*sheet.actions, *sheet.situations) if other.uses or other.costs or other.spends_use]
        paid += [other for other in (*sheet.actions, *sheet.situations) if other.expends]
        limited = set(map(option_key, paid))
        return {
            option.key: option.value
            if option.key in limited | self.own_options
            else chosen.get(option.key, option.value)
            for option in (*self.options(sheet, attack, has_target), *situations.options(sheet, attack, has_target))
        }

    def payment(self, sheet: Sheet[C], action: ReadyAction) -> Consequence:
        return Consequence(actions.on_user(action), partial(actions.use, sheet, action, self.gauges))

    def common_actions(self, sheet: Sheet[C]) -> list[ReadyAction]:
        """Returns what anyone can do in a fight, and so no sheet lists."""
        return []

    def aimed_at(self, action: ReadyAction, user: T, chosen: Sequence[T]) -> Sequence[T]:
        """Returns whom the action is used on, when these are chosen. A recovery of its own goes to its user."""
        if action.situation:
            return [user] if action.is_on_user else chosen
        is_healing = action.heals and not action.damage
        is_own = is_healing and not self.heals_another(action) and not _SOMEONE_ELSE.search(action.text)
        return [user] if is_own else chosen

    def gained(self, sheet: Sheet[C], track: str, amount: int, is_foe: bool) -> tuple[C, str]:
        """Returns the character with more on a track that counts up, and that in words. It may lack the track."""
        gauge = actions.paid_from(sheet, self.gauges, track)
        if gauge is None:
            return sheet.character, ""
        total = gauge.bounded(gauge.value + amount)
        return gauge.put(sheet.character, total), f"{gauge.label} {gauge.value} → {total}"

    def regains(self, sheet: Sheet[C]) -> tuple[tuple[str, int], ...]:
        """Returns what comes back at the end of each of its turns: a track's key, and how much."""
        return ()

    def regained(self, sheet: Sheet[C]) -> tuple[C, str]:
        """Returns the character with what comes back at the end of its turn, and that in words: "3 stamina"."""
        character, gains = sheet.character, []
        for name, amount in () if self.body(sheet, False).is_down else self.regains(sheet):
            gauge = actions.paid_from(sheet.game.evaluate(character), self.gauges, name)
            if gauge and (back := gauge.bounded(gauge.value + amount) - gauge.value) > 0:
                character = gauge.put(character, gauge.value + back)
                gains.append(f"{back} {gauge.label.lower()}")
        return character, listed(gains)

    def end_turn(self, sheet: Sheet[C]) -> C:
        """Returns the character after its turn: it regains what it does, and then its conditions count down."""
        return self.time_passed(sheet.game, self.regained(sheet)[0])[0]

    def time_passed(self, game: Game[C], before: C) -> tuple[C, int]:
        """Returns the character after a turn of its conditions, and their damage, which it takes like any other."""
        after = end_turn(before)
        if damage := after.play.damage - before.play.damage:
            health = self.gauges(game.evaluate(before))[0]
            after = health.put(change(after, damage=before.play.damage), health.bounded(health.value - damage))
        return after, damage

    def attacks(self, sheet: Sheet[C], action: ReadyAction) -> int:
        """Returns how many targets one use of the action may strike in the forecast."""
        return 1

    def free_additions(self, sheet: Sheet[C]) -> list[ReadyAction]:
        """Returns what the forecast adds to a roll: all that costs nothing and is there again in the next round."""
        free = [
            action
            for action in sheet.actions
            if action.adds_to and not action.costs and self.uses_left(sheet, action) == action.uses_left
            if not is_asked(action)
        ]
        return [action for action in free if action.uses is None or (action.uses and action.uses_per is Period.ROUND)]

    def heals_another(self, action: ReadyAction) -> bool:
        """Says whether the forecast may use its healing on a friend."""
        return True

    def body(self, sheet: Sheet[C], is_foe: bool) -> Body:
        health = sheet.remembered(self.gauges)[0]
        is_down = health.value <= 0 and bool(health.state or sheet.character.play.damage)
        return Body(health.value, health.most or 0, health.least, is_down)

    def state(self, sheet: Sheet[C], is_foe: bool) -> str:
        """Returns a word such as "Injured" or "Dead", which is empty while all is well."""
        body = self.body(sheet, is_foe)
        return DEAD if body.is_dead else self.gauges(sheet)[0].state or (DOWN if body.is_down else "")

    def familiar(self, sheet: Sheet[C]) -> C | None:
        """Returns, as a creature, whoever is part of this character's record but can be a target of its own."""
        return None

    def with_familiar(self, owner: C, before: C, after: C) -> C:
        """Returns the owner after that creature has changed."""
        return owner

    def why_not_act(self, sheet: Sheet[C]) -> str:
        """Names the condition that takes away its actions, if it has one."""
        return ""

    def why_not_fast(self, sheet: Sheet[C]) -> str:
        """Names the condition that forbids it a fast turn, if it has one."""
        return ""

    def woken_by_damage(self) -> tuple[str, ...]:
        """Names the conditions that damage ends."""
        return ()

    def fate_roll(self, sheet: Sheet[C]) -> Roll | None:
        """Returns what a fallen member of the party rolls at the end of each round."""
        return None

    def owed_for_casting(self, action: ReadyAction, faces: Faces) -> str:
        """Returns a key for the roll that these casting dice bring on their user, or ""."""
        return ""

    def owed_roll(self, sheet: Sheet[C], key: str) -> Roll | None:
        """Returns the roll for such a key, or for a result's `owed`. A fight keeps the key until it is rolled."""
        return None

    def is_fearsome(self, sheet: Sheet[C]) -> bool:
        return False

    def fear_roll(self, sheet: Sheet[C], new: Sequence[Sheet[C]], in_view: int) -> Roll | None:
        """Returns the roll at first sight of the foes in `new`. `in_view` counts all fearsome foes that stand."""
        return None

    def rating(self, party: Sequence[Sheet[C]], foes: Sequence[Sheet[C]]) -> Rating | None:
        return None
