"""An action on the Play page: its plan has no target, and is rolled a step at a time."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from grimsheet.core.actions.action import AddsTo
from grimsheet.core.actions.dice import Dice, DiceError, Faces
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play import gauges, situations
from grimsheet.play.action_facts import action_facts
from grimsheet.play.actions import AT_SELF, ON_SELF, healing_roll, on_target, shortfall, uses_gauge
from grimsheet.play.fight_rules import FightRules
from grimsheet.play.landing import Struck
from grimsheet.play.measure_rolls import measure_roll
from grimsheet.play.planning.checks import Consequence, Verdict, in_order
from grimsheet.play.planning.plans import ActionPlan
from grimsheet.play.planning.total_slots import filled, slots_of
from grimsheet.play.planning.totals import Total, with_typed
from grimsheet.play.riders import Rider, after_hit
from grimsheet.play.rolls import (
    Odds,
    Result,
    Roll,
    Rollable,
    Settings,
    amended,
    damage_roll,
    sentences,
    spread,
    two_ways,
)

_JOINED = {AddsTo.ROLL: "a roll", AddsTo.CHECK: "a check", AddsTo.ATTACK: "an attack", AddsTo.WEAPON: "a weapon attack"}


class SoloAction:
    """One character's action. The results of its rolls change that character alone."""

    def __init__(self, rules: FightRules[Any], sheet: Sheet, action: ReadyAction) -> None:
        self._rules, self._sheet, self._action = rules, sheet, action

    def rollable(self, facts: str = "") -> Rollable:
        """Returns the action's line in the list of rolls."""
        action = self._action
        options = self._rules.options(self._sheet, action.first_attack, has_target=False)
        options = (*situations.options(self._sheet, action, has_target=action.is_on_user), *options)
        if action.situation:
            facts = action_facts(self._sheet, action)
        if action.heals and action.to_hit is None and not action.is_on_user:
            options = (replace(ON_SELF, value=action.situation is None), *options)
        if (
            (action.imposed or action.rolled_effects or any(amount.startswith("-") for _, amount in action.gains))
            and action.to_hit is None
            and not action.save
            and not action.is_on_user
        ):
            options = (AT_SELF, *options)
        key, gauge = f"{action.group} {action.name}", uses_gauge(action)
        return Rollable(key, action.group, action.name, facts, options, self.roll, action.text, gauge, action=action)

    def plan(self, settings: Settings) -> ActionPlan:
        plan = self._rules.plan(self._sheet, self._action, settings, None)
        plan = situations.with_share(plan, self._sheet, self._action, settings)
        if self._action.adds_to and not plan.casting:  # its damage belongs to the attack that it joins
            return replace(plan, amounts=plan.amounts._replace(damage=Dice()))
        return plan

    def roll(self, settings: Settings) -> Roll:
        """Returns the first roll, which pays for the action and leads to the others."""
        is_own = self._action.is_on_user or settings.get(AT_SELF.key)
        ticked = situations.as_ticked(self._sheet, self._action, settings, self._sheet if is_own else None)
        if settings.get(ON_SELF.key) and not ticked.damage:
            ticked = ticked.with_target(self._sheet.stats, self._sheet.character.level)
        return SoloAction(self._rules, self._sheet, ticked)._first_roll(settings)

    def _first_roll(self, settings: Settings) -> Roll:
        if self._action.attacks:
            return self._several_attacks(settings)
        has_dice = self._action.gains or self._action.rolled_lengths
        if self._action.is_on_user or (settings.get(AT_SELF.key) and has_dice):
            return self._on_user(self._rules.plan_on(self._sheet, self._action, settings, self._sheet))
        plan, action = self.plan(settings), self._action
        payment, words, later = plan.pay(()), "", plan.own_roll
        for imposed in action.all_imposed if settings.get(AT_SELF.key) else ():
            begins = Consequence(f"Now {imposed.label}", partial(gauges.begin, condition=imposed))
            payment = in_order([payment, begins])
        if plan.attack:
            first = self.attack_roll(settings)
        else:
            words = sentences(on_target(self._sheet, action), payment.words)
            is_sure = plan.kills and not action.save
            used = Roll(
                action.name, (), lambda _: Result("Kills" if is_sure else "Used", "good", ""), Odds(), verb="Use"
            )
            effect = self.effect_roll(plan, settings)
            if effect is None and not plan.own_roll_is_last:
                effect, later = later, None
            first = replace(effect or used, title=action.name, working=words)

        def paid(result: Result) -> Result:
            edit = result.edit or (lambda character: character)
            return replace(
                result,
                detail=sentences(result.detail, words),
                edit=lambda character: edit(payment.edit(character)),
                then=(*result.then, later) if later else result.then,
            )

        hint = f"To get what it gives, tick it on {_JOINED[action.adds_to]} instead." if action.adds_to else ""
        first = replace(amended(first, paid), warning=first.warning or plan.warning() or hint)
        measured = measure_roll(action)
        return _followed_by(first, measured) if measured else first

    def _on_user(self, plan: ActionPlan) -> Roll:
        """Returns one roll for all of a situation that befalls its own user, who saves and takes what comes of it."""
        sheet, slots = self._sheet, slots_of([self._sheet.name], [plan])

        def resolve(faces: Faces) -> Result:
            payment, impact = plan.pay(plan.split(faces).casting), plan.resolve(faces)
            if plan.own_roll:
                own = plan.own_roll.resolve(plan.split(faces).own)
                payment = in_order([payment, Consequence(own.detail, own.edit or Consequence().edit)])

            def landed(character: Any) -> tuple[Any, list[str]]:
                user = Struck(self._rules, sheet.game, payment.edit(character))
                words = user.land(plan, faces, impact)
                words += [user.move_health(impact.drains)] if impact.drains else []
                return user.character, words

            parts = ["Success" if impact.saved else "Failure"] if plan.save else []
            parts += [f"{impact.damage} damage"] if impact.damage else [f"Heals {impact.heals}"] if impact.heals else []
            parts += ["Killed"] if plan.is_fatal(impact) else []
            is_bad = impact.damage or plan.is_fatal(impact) or (plan.save and not impact.saved)
            detail = sentences(*landed(sheet.character)[1], payment.words)
            return Result(", ".join(parts) or "Used", "bad" if is_bad else "good", detail, lambda now: landed(now)[0])

        roll = Roll(
            self._action.name,
            plan.sides,
            resolve,
            two_ways("Success", "Failure", plan.save.chance) if plan.save else Odds(),
            sentences("On yourself", action_facts(sheet, self._action)),
            "Roll" if plan.sides else "Use",
            plan.warning(),
            totals=tuple(slot.words for slot in slots),
            with_totals=lambda totals: self._on_user(filled([plan], slots, totals)[0]),
        )
        measured = measure_roll(self._action)
        return _followed_by(roll, measured) if measured else roll

    def _several_attacks(self, settings: Settings) -> Roll:
        """Returns the first attack. The next is offered after it, and again after each roll that follows from it."""
        rules, sheet, action = self._rules, self._sheet, self._action
        following: Roll | None = None
        for at, attack in reversed(list(enumerate(action.attacks))):
            own = rules.attack_settings(sheet, attack, settings, False) if at else settings
            roll = SoloAction(rules, sheet, attack).roll(own)
            place = f", {at + 1} of {len(action.attacks)}" if len(action.attacks) > 1 else ""
            roll = replace(roll, title=f"{action.name}: {attack.name}{place}")
            roll = replace(roll, verb=f"Next attack: {attack.name}") if at else roll
            following = _followed_by(roll, following) if following else roll
        assert following
        payment = rules.payment(sheet, action)

        def paid(result: Result) -> Result:
            both = in_order([Consequence(result.detail, result.edit or Consequence().edit), payment])
            return replace(result, detail=both.words, edit=both.edit)

        return replace(amended(following, paid), warning=following.warning or shortfall(sheet, action, rules.gauges))

    def attack_roll(self, settings: Settings, cast: Faces = ()) -> Roll:
        """Returns the roll to hit, which leads to the damage and healing. `cast` holds the casting's faces."""

        def on_hit(chosen: Settings, verdict: Verdict) -> tuple[Roll, ...]:
            roll = self.effect_roll(self.plan(chosen), chosen, verdict, cast)
            for rider in after_hit(self._sheet, self._action, verdict, chosen):
                later = self._rider_roll(rider)
                roll = _followed_by(roll, later) if roll else later
            return (roll,) if roll else ()

        return self._rules.attack_roll(self._sheet, self._action, settings, on_hit)

    def _rider_roll(self, rider: Rider) -> Roll:
        """Returns the rider's own roll or, if it has none that can be made, one that shows its text."""
        roll = Roll(rider.name, (), lambda _: Result(rider.name, "good", rider.text), Odds())
        if rider.action:
            offer = SoloAction(self._rules, self._sheet, rider.action).rollable()
            with suppress(DiceError):
                roll = offer.make({option.key: option.value for option in offer.options})
        return replace(roll, verb=rider.label)

    def effect_roll(
        self, plan: ActionPlan, settings: Settings, verdict: Verdict = Verdict.SUCCEEDS, cast: Faces = ()
    ) -> Roll | None:
        """Returns the damage roll, which leads to any healing, or else the healing. None if there is neither."""
        amounts = plan.amounts_for(cast)
        damage, heal = amounts.damage_on(verdict), self._healer(plan, settings, cast)
        if damage == Dice():
            return None if amounts.heals == Dice() else heal(amounts.heals)
        roll = damage_roll(self._action.name, damage)
        if plan.share:
            ways = Counter[int]()
            for total, count in damage.ways().items():
                ways[plan.taken(max(total, 0), saved=False)] += count
            roll = replace(roll, odds=spread(ways, "damage"), verb=f"{roll.verb}, {plan.share}")

        def resolve(faces: Faces) -> Result:
            result, total = roll.resolve(faces), damage.total(faces)
            if plan.share:
                detail = sentences(damage.worked(faces), plan.share.capitalize())
                result = replace(result, outcome=f"{plan.taken(max(total, 0), saved=False)} damage", detail=detail)
            if plan.save_halves:
                halved = f"{plan.taken(total, saved=True)} damage after a save"
                result = replace(result, detail=sentences(result.detail if faces else "", halved))
            healing = amounts.heals + Dice(plus=plan.drain(plan.taken(total, saved=False)) if plan.drain else 0)
            return result if healing == Dice() else replace(result, then=(heal(healing),))

        def with_totals(totals: Sequence[int]) -> Roll:
            typed = self.effect_roll(with_typed(plan, Total.DAMAGE, totals[0]), settings, verdict, cast)
            return typed or damage_roll(self._action.name, Dice())

        return replace(roll, resolve=resolve, totals=(Total.DAMAGE.value,), with_totals=with_totals)

    def _healer(self, plan: ActionPlan, settings: Settings, cast: Faces) -> Callable[[Dice], Roll]:
        def heal(dice: Dice) -> Roll:
            sheet = self._sheet
            if plan.costs:  # a price in health is paid before the healing
                sheet = sheet.game.evaluate(plan.pay(cast).edit(sheet.character))
            patient = self._rules.gauges(sheet)[0] if settings.get(ON_SELF.key, True) else None
            return healing_roll(self._action.name, dice, patient)

        return heal


def _followed_by(roll: Roll, later: Roll) -> Roll:
    """Offers `later` after the roll and after all that it leads to. Damage is always rolled before it."""

    def offer(result: Result) -> Result:
        then = tuple(_followed_by(other, later) for other in result.then)
        return replace(result, then=then if then and result.tone == "good" else (*then, later))

    return amended(roll, offer)
