"""Gives an NPC the gear of its role and theme, and only what it can use."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from grimsheet.content.npcs.chooser import NpcChooser, is_poor
from grimsheet.content.npcs.roles import Kit
from grimsheet.core.model.entry import Item
from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.core.sheets.stat_changes import newly_broken
from grimsheet.frozen import frozen
from grimsheet.text.words import fold

ItemT = TypeVar("ItemT", bound=Item)

WORN_SINGLY = ("armor", "shield")
WEAPONS = ("melee", "ranged")
USUAL_AMMO = 20


@frozen
class GearRules(Generic[C, ItemT]):
    """What a game says about its gear."""

    item_type: type[ItemT]
    kind: Callable[[ItemT], str]  # the user's own items may stand in for others of the same kind
    pick_up: Callable[[C, ItemT], C]
    rolls_with: Callable[[Sheet[C], ItemT], str] = lambda _sheet, item: item.roll or ""  # a weapon's attribute
    # It is given a whole inventory, whose last item is new.
    can_carry: Callable[[Sheet[C], Sequence[Any]], bool] = lambda _sheet, _items: True
    weapon_attributes: tuple[str, ...] = ()  # those that its weapons roll with
    spare_weapons: tuple[str, ...] = ()  # for an NPC that can use none of its role's
    ammo: Callable[[ItemT], str | None] = lambda item: item.cost_of


def has_slots_for(sheet: Sheet, items: Sequence[Item]) -> bool:
    used = sheet["slots_used"] - sum(item.slots_used for item in sheet.character.inventory)
    return used + sum(item.slots_used for item in items) <= sheet["inventory_slots"]


def equip(sheet: Sheet[C], chooser: NpcChooser, rules: GearRules[C, ItemT]) -> Sheet[C]:
    """Gives gear to a character who has none, and returns its sheet. Of `sheet`, only the scores need be up to date.

    All the gear is chosen by those scores. If it breaks a rule after all, the last choices are taken back.
    """
    stages = [] if sheet.character.inventory else _Outfitter(sheet, chooser, rules).stages()
    for character in reversed(stages):
        after = sheet.game.evaluate(character)
        if not newly_broken(sheet, after):
            return after
    return sheet.game.evaluate(sheet.character)


class _Outfitter(Generic[C, ItemT]):
    def __init__(self, sheet: Sheet[C], chooser: NpcChooser, rules: GearRules[C, ItemT]) -> None:
        self._sheet, self._chooser, self._rules = sheet, chooser, rules
        self._items = chooser.by_name(rules.item_type)
        self._own = chooser.own(rules.item_type)
        self._kits = (*chooser.role.gear, *(chooser.theme.gear if chooser.theme else ()))
        self._stages = [sheet.character]

    def stages(self) -> list[C]:
        """Returns the character as it is after each choice of gear. A weapon and its ammunition are one choice."""
        for kit in self._kits:
            if self._gets(kit):
                self._take_one_of(self._options(kit), kit.quantity)
        named = [item for kit in self._kits for item in self._named(kit.one_of)]
        if self._has_weapon(named) and not self._has_weapon(self._stages[-1].inventory):
            self._take_one_of(self._named(self._rules.spare_weapons), 0)
        return self._stages[1:]

    def _has_weapon(self, items: Sequence[Any]) -> bool:
        return any(self._rules.kind(item) in WEAPONS for item in items)

    def _named(self, names: Sequence[str]) -> list[ItemT]:
        return [self._items[name] for name in map(fold, names) if name in self._items]

    def _gets(self, kit: Kit) -> bool:
        character = self._stages[-1]
        if kit.beside and {fold(item.name) for item in character.inventory}.isdisjoint(map(fold, kit.beside)):
            return False
        return character.level >= kit.level and self._chooser.chance(kit.chance)

    def _options(self, kit: Kit) -> list[ItemT]:
        """Returns the kit's items in the order in which to try them: at random, but the theme's first."""
        random, options = self._chooser.random, self._named(kit.one_of)
        if self._own and not kit.quantity:
            kinds = set(map(self._rules.kind, options))
            alike = [item for item in self._own if self._rules.kind(item) in kinds]
            options += random.sample(alike, min(len(alike), 1))
        random.shuffle(options)
        return sorted(options, key=lambda item: not self._chooser.is_of_theme(item.name))

    def _take_one_of(self, options: Sequence[ItemT], quantity: int) -> None:
        character = self._stages[-1]
        held: Sequence[Any] = character.inventory
        worn = {self._rules.kind(item) for item in held}.intersection(WORN_SINGLY)
        for item in options:
            kind = self._rules.kind(item)
            if kind in worn or any(other.name == item.name for other in held):
                continue
            if kind in WEAPONS and self._rolls_poorly(item):
                continue
            after = self._with(character, item, quantity or item.quantity)
            if after and kind in WEAPONS:
                after = self._with_ammo(after, item)
            if after:
                self._stages.append(after)
                return

    def _with(self, character: C, item: ItemT, quantity: int) -> C | None:
        item = item.but(quantity=quantity)
        if not self._rules.can_carry(self._sheet, (*character.inventory, item)):
            return None
        return self._rules.pick_up(character, item)

    def _rolls_poorly(self, weapon: ItemT) -> bool:
        """Returns whether the weapon rolls with a poor attribute, while other weapons roll with a better one."""
        sheet, roll = self._sheet, self._rules.rolls_with(self._sheet, weapon)
        if not is_poor(sheet, roll):
            return False
        return any(sheet[key] > sheet[roll] for key in self._rules.weapon_attributes if key in sheet.stats)

    def _with_ammo(self, character: C, weapon: ItemT) -> C | None:
        """Adds the weapon's ammunition, or as much as there is room for. Returns None if there is room for none."""
        ammo, quantity = self._ammo_for(weapon)
        if ammo is None or any(item.name == ammo.name for item in character.inventory):
            return character
        while quantity:
            if after := self._with(character, ammo, quantity):
                return after
            quantity //= 2
        return None

    def _ammo_for(self, weapon: ItemT) -> tuple[ItemT | None, int]:
        """Returns the ammunition and its quantity: what the weapon names, or else what a kit gives beside it."""
        own = self._items.get(fold(self._rules.ammo(weapon) or ""))
        for kit in self._kits:
            named = self._named(kit.one_of)
            if own and own in named:
                return own, kit.quantity or USUAL_AMMO
            if named and not own and kit.quantity and fold(weapon.name) in map(fold, kit.beside):
                return named[0], kit.quantity
        return own, USUAL_AMMO
