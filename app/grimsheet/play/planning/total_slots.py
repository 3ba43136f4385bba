"""Which totals can be typed for an action on its targets, and in what order."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grimsheet.core.actions.dice import DiceError
from grimsheet.play.planning.plans import ActionPlan
from grimsheet.play.planning.totals import (
    Total,
    damage_parts,
    takes_parts_differently,
    totals_of,
    with_damage,
    with_sum,
    with_typed,
)
from grimsheet.text.words import listed

_OF_THE_CASTING = (Total.SUM, Total.SPENT)


class Slot(NamedTuple):
    words: str
    purpose: Total
    places: Sequence[int]  # of the plans that it goes into
    part: str | None = None  # its source, where each part of the damage has a total of its own


def slots_of(targets: Sequence[str], plans: Sequence[ActionPlan]) -> list[Slot]:
    """Lists the totals that can be typed. `targets` names the target of each plan."""
    slots = []
    for at, (target, plan) in enumerate(zip(targets, plans, strict=True)):
        for purpose in totals_of(plan):
            if purpose in _OF_THE_CASTING:
                continue
            is_shared = plan.shares_attack if purpose is Total.ATTACK else plan.attack is None
            is_shared = is_shared and purpose not in (Total.SAVE, Total.GAIN)
            if is_shared and at:
                continue
            places = range(len(plans)) if is_shared else [at]
            whose = f" ({target})" if len(plans) > 1 and not is_shared else ""
            if purpose is Total.DAMAGE and any(takes_parts_differently(plans[place]) for place in places):
                for part in damage_parts(plan):
                    words = f"of the damage from {part}" if part else "of the plain damage"
                    slots.append(Slot(words + whose, purpose, places, part))
            else:
                slots.append(Slot(purpose.value + whose, purpose, places))
    # These come last, so that the first totals mean the same for a spell as for any other action.
    casting = [purpose for purpose in totals_of(plans[0]) if purpose in _OF_THE_CASTING]
    return [*slots, *(Slot(purpose.value, purpose, range(len(plans))) for purpose in casting)]


def filled(plans: Sequence[ActionPlan], slots: Sequence[Slot], totals: Sequence[int]) -> list[ActionPlan]:
    """Returns the plans with the totals in the first slots. Raises DiceError if they could be meant otherwise."""
    typed, parts, left = list(plans), defaultdict[int, dict[str, int]](dict), slots[len(totals) :]
    for index, (slot, total) in enumerate(zip(slots, totals, strict=False)):
        for at in slot.places:
            if slot.purpose is Total.SUM:
                typed[at] = with_sum(typed[at], *totals[index : index + 2])
            elif slot.purpose is Total.SPENT:
                continue
            elif slot.part is None:
                typed[at] = with_typed(typed[at], slot.purpose, total)
            else:
                parts[at][slot.part] = total
        is_missed = all(_is_missed(typed[at]) for at in slot.places)
        if slot.purpose is Total.DAMAGE and is_missed:
            if total and left and any(later.purpose is Total.ATTACK for later in slots[index:]):
                raise DiceError(f"{total} would be the damage of a miss. Type 0 for that damage, or all the totals.")
        elif slot.part is not None and left and (left[0].places, left[0].purpose) == (slot.places, slot.purpose):
            each = [other.words for other in slots if (other.places, other.purpose) == (slot.places, slot.purpose)]
            raise DiceError(f"Only some of this damage is resisted, so type the total {listed(each)}.")
    for at, by_source in parts.items():
        typed[at] = with_damage(typed[at], by_source)
    return typed


def _is_missed(plan: ActionPlan) -> bool:
    return plan.attack is not None and not plan.attack.sides and not plan.attack.read(())
