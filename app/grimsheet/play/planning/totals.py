"""Totals that are typed in place of dice, as when a player calls out "17 to hit, 9 damage"."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import Enum
from itertools import combinations_with_replacement

from grimsheet.core.actions.dice import Dice, DiceError
from grimsheet.play.planning.casting import Amounts
from grimsheet.play.planning.checks import FightCheck, Verdict
from grimsheet.play.planning.plans import ActionPlan

MOST_TYPED_DICE = 20  # of a casting


class Total(Enum):
    """What a total can be for, in the order in which they are typed."""

    ATTACK = "to hit"
    DAMAGE = "of the damage"
    HEALING = "of the healing"
    SAVE = "of the save"
    GAIN = "of what is gained"
    SUM = "of the Magic Dice"
    SPENT = "of those that are spent"


def with_total(check: FightCheck, total: int) -> FightCheck:
    return check.by_total(total) if check.by_total else check


def totals_of(plan: ActionPlan) -> list[Total]:
    has: tuple[object, ...] = (plan.named.attack, plan.has_damage, plan.has_healing, plan.named.save, plan.named.gains)
    has += (plan.named.casting, plan.named.casting[1:])
    return [purpose for purpose, is_there in zip(Total, has, strict=True) if is_there]


def damage_parts(plan: ActionPlan) -> list[str]:
    """Returns the source of each part of the damage, a high roll's included."""
    return list(plan.amounts.damage_on(Verdict.HIGH).parts())


def takes_parts_differently(plan: ActionPlan) -> bool:
    """Says whether the target resists only some of the damage, so that one total cannot tell what it takes."""
    resisted = plan.resisted(plan.amounts.damage_on(Verdict.HIGH))
    return len({resisted.get(source) for source in damage_parts(plan)}) > 1


def with_typed(plan: ActionPlan, purpose: Total, total: int) -> ActionPlan:
    """Returns the plan with the total in place of those dice. A save and DR still come off typed damage."""
    if purpose is Total.ATTACK:
        return replace(plan, attack=plan.attack and with_total(plan.attack, total))
    if purpose is Total.SAVE:
        return replace(plan, save=plan.save and with_total(plan.save, total))
    if purpose is Total.GAIN:
        rolled = next((gain for gain in plan.gains if gain.dice.terms), None)
        typed = [gain._replace(dice=Dice(plus=total)) if gain is rolled else gain for gain in plan.gains]
        return replace(plan, gains=tuple(typed))
    if purpose is Total.HEALING:
        return _with_amounts(plan, lambda amounts: amounts._replace(heals=Dice(plus=max(total, 0))))
    return with_damage(plan, {next(iter(damage_parts(plan)), ""): total})


def with_sum(plan: ActionPlan, total: int, spent: int | None = None) -> ActionPlan:
    """Returns the plan with its casting's sum typed. Equal dice, as for a mishap, count only if nothing else fits."""
    casting = plan.casting
    assert casting is not None
    sides = casting.dice.sides
    if len(sides) > MOST_TYPED_DICE:
        raise DiceError(f"A sum can be typed for at most {MOST_TYPED_DICE} dice.")
    every = combinations_with_replacement(range(1, sides[0] + 1), len(sides))
    fitting = [faces for faces in every if casting.dice.total(faces) == total and spent in (None, casting.spent(faces))]
    if not fitting:
        raise DiceError(
            f"{casting.dice.text} cannot come to {total}" + ("." if spent is None else f" with {spent} spent.")
        )
    if len({casting.spent(faces) for faces in fitting}) > 1:
        raise DiceError(f"After the sum, type how many dice show more than {casting.returns}, and so are spent.")
    return replace(plan, casting=replace(casting, typed=min(fitting, key=lambda faces: max(Counter(faces).values()))))


def with_damage(plan: ActionPlan, totals: Mapping[str, int]) -> ActionPlan:
    """Returns the plan with these totals, by their sources, in place of all its damage."""
    damage = sum((Dice(plus=total).coming_from(source) for source, total in totals.items() if total > 0), Dice())
    # The healing of a plan without damage would go to its target.
    typed = _with_amounts(plan, lambda amounts: Amounts(damage, heals=Dice() if damage == Dice() else amounts.heals))
    return replace(typed, shots=1)


def _with_amounts(plan: ActionPlan, typed: Callable[[Amounts], Amounts]) -> ActionPlan:
    casting = plan.casting
    if casting:
        casting = replace(casting, amounts={cast: typed(amounts) for cast, amounts in casting.amounts.items()})
    return replace(plan, amounts=typed(plan.amounts), casting=casting)
