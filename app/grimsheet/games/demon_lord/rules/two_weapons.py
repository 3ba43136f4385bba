"""Attacking with a weapon in each hand."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from grimsheet.core.actions.amounts import filled, in_short
from grimsheet.core.belongings.gear import Category
from grimsheet.core.model.play_state import Condition
from grimsheet.core.sheets.lookups import stat_lookup
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.effect import Effect
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rules import gear

TWO_WEAPONS = "Two weapons"
LOWERED = "Shield used as a weapon"
MOST_PAIRS = 3


def pairs(sheet: Sheet[Hero]) -> list[tuple[Gear, Gear]]:
    """Returns the main weapon with each off-hand one. Both are equipped, and neither is cumbersome."""
    held = [item for item in sheet.character.inventory if item.in_use and item.strikes]
    held = [item for item in held if not (item.two_hands or item.cumbersome)]
    main = min(held, key=lambda item: (item.category is Category.SHIELD, item.off_hand), default=None)
    if main is None or main.category is Category.SHIELD:
        return []
    others = [item for item in held if item is not main or item.quantity > 1]
    return [(main, item) for item in others if item.off_hand or item.category is Category.SHIELD][:MOST_PAIRS]


def two_weapon_actions(sheet: Sheet[Hero], ready: Callable[[Gear], ReadyAction]) -> Iterator[ReadyAction]:
    """Yields each pair against one target, and against two. `ready` gives a weapon's own attack."""
    for main, other in pairs(sheet):
        first, name = ready(main), f"{main.name} and {other.name}"
        added = filled(other.damage, stat_lookup(sheet.stats, sheet.character.level, 1))
        starts = _lowered(sheet, other) or first.starts
        yield replace(
            first.with_boons(TWO_WEAPONS, -sheet.figures["two_weapons"].number),
            name=name,
            group=TWO_WEAPONS,
            text="Two weapons against one target. A hit deals the damage of both.",
            damage=gear.summed(first.damage, in_short(added)),
            starts=starts,
        )
        banes = -sheet.figures["two_targets"].number
        yield ReadyAction(
            name=f"{name}, two targets",
            group=TWO_WEAPONS,
            source=main,
            text="Two weapons, each against its own target.",
            attacks=tuple(attack.with_boons(TWO_WEAPONS, banes) for attack in (first, ready(other))),
            spreads=True,
            starts=_lowered(sheet, other),
        )


def both_at_once(sheet: Sheet[Hero]) -> list[ReadyAction]:
    """Returns the sheet's attacks with two weapons against one target, which print lists beside the single ones."""
    if not pairs(sheet):  # which spares most printed sheets all their actions
        return []
    return [action for action in sheet.actions if TWO_WEAPONS in dict(action.borrowed_boons)]


def _lowered(sheet: Sheet[Hero], item: Gear) -> Condition | None:
    """A shield that strikes gives no Defense until the round ends."""
    if not item.defense or item is not sheet.character.best(Category.SHIELD, sheet["agility"]):
        return None
    return Condition(name=LOWERED, turns=1, effects=(Effect(stat="defense", amount=-item.defense),), basis=item.basis)
