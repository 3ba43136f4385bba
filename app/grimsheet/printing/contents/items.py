"""What the handout of an item says."""

from collections.abc import Iterable

from grimsheet.core.actions.action import Period
from grimsheet.core.actions.amounts import worded
from grimsheet.core.belongings.gear import Category, Equipment
from grimsheet.core.model.entry import Item
from grimsheet.core.sheets.blocks import Abilities, Ability
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.printing.contents.starter_marks import STARTER_MARK
from grimsheet.text.words import dotted, fold


def item_blocks(items: Iterable[Item], sheet: Sheet) -> tuple[Abilities, ...]:
    """Returns a section for each different item, so that each can be switched off by its name.

    The sheet gives only the words of its game and edition.
    """
    handouts = {_handout(item, sheet): item.name for item in items if item.quantity}
    return tuple(Abilities(name, (handout,), key=f"item {fold(name)}") for handout, name in handouts.items())


def _handout(item: Item, sheet: Sheet) -> Ability:
    is_arms = isinstance(item, Equipment) and item.category is not Category.GEAR
    kind = item.category.label if isinstance(item, Equipment) and is_arms else "Item"
    text = "\n\n".join(filter(None, (item.describe(sheet.infos), item.notes)))
    heals = f"heals {worded(item.heals)}" if item.heals and fold(worded(item.heals)) not in fold(text) else ""
    figures = dict.fromkeys([*sheet.game.card.item_facts(sheet, item).split(" · "), heals])
    uses = item.uses if isinstance(item.uses, int) else 0
    period = "" if not uses or item.uses_per is Period.NEVER else f"each {item.uses_per or Period.REST}"
    return Ability(item.label + STARTER_MARK * item.is_starter, kind, text, dotted(*figures, period), uses)
