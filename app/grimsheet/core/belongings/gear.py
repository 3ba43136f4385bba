"""Rules for carried gear that more than one game has."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from pydantic import Field

from grimsheet.core.model.edits import carry
from grimsheet.core.model.entry import OWN, Item
from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Whole, Word
from grimsheet.core.sheets.blocks import Ability
from grimsheet.core.sheets.sheet import C, Problem
from grimsheet.core.stats.effect import When
from grimsheet.text.words import counted, listed


class Category(Word):
    GEAR = "gear"
    ARMOR = "armor"
    SHIELD = "shield"
    MELEE = "melee"
    RANGED = "ranged"

    @property
    def label(self) -> str:
        return super().label + (" weapon" if self in WEAPONS else "")


GEAR_NOTES = "gear-notes"  # the section's key
PROTECTIVE = (Category.ARMOR, Category.SHIELD)
WEAPONS = (Category.MELEE, Category.RANGED)


class Equipment(Item):
    """An item of a game that tells armor, shields and weapons apart."""

    category: Public[Category] = Field(default=Category.GEAR, title="Kind")
    defense: Public[Whole] = 0

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        fields = super().completed(fields, context)
        # A typed item that deals damage is a weapon, or it would have no attack line.
        strikes = fields.get("damage") and not fields.keys() & {"save", "consumed", "adds_to", "uses"}
        return {"category": Category.MELEE} | fields if strikes else fields

    @property
    def likely_category(self) -> Category:
        """Returns the item's category, or melee for gear that deals damage as a weapon does."""
        strikes = self.damage and not (self.save or self.consumed or self.adds_to or self.uses)
        return Category.MELEE if self.category is Category.GEAR and strikes else self.category

    def doubts(self) -> Iterator[tuple[str, str]]:
        if self.category is Category.GEAR and self.defense:
            yield "category", "it is gear, so its Defense adds to any armor’s. If it is armor or a shield, say so."
        yield from super().doubts()

    @property
    def circumstances(self) -> frozenset[When]:
        return frozenset({Category.ARMOR: [When.ARMORED], Category.SHIELD: [When.SHIELD]}.get(self.category, ()))

    @property
    def is_weapon(self) -> bool:
        return self.category in WEAPONS


G = TypeVar("G", bound=Equipment)


def worn(items: Iterable[G], category: Category) -> list[G]:
    return [item for item in items if item.in_use and item.category is category]


def weapons(items: Iterable[G]) -> list[G]:
    """Returns the carried weapons, the equipped ones first."""
    return sorted((item for item in items if item.is_weapon and item.at_hand), key=lambda item: not item.equipped)


def pick_up(character: C, item: Equipment) -> C:
    """Adds an item. The first armor, shield or weapon of its kind is equipped at once, as is gear that has effects."""
    # The form for one's own item starts on Gear. A pack's item must stay as it is, or it would look out of date.
    if item.origin == OWN:
        item = item.but(category=item.likely_category)
    held: Sequence[Any] = character.inventory
    wanted = bool(item.effects or item.defense) if item.category is Category.GEAR else not worn(held, item.category)
    return carry(character, item.with_equipped(wanted))


def gear_notes(items: Iterable[G], about: Callable[[G], str], facts: Callable[[G], str]) -> tuple[Ability, ...]:
    """Returns each item's figures and the user's own notes. The catalog's descriptions would crowd the page."""
    notes = []
    for item in items:
        text = " ".join(filter(None, (about(item) if item.is_users_own else "", item.notes)))
        figures = "" if item.is_weapon else facts(item)
        if text or (figures and item.carried):
            notes.append(Ability(item.name, "equipped" if item.in_use else "", text, figures))
    return tuple(notes)


def doubled(kind: str, worn: Sequence[Item], counts: Item | None) -> Iterable[Problem]:
    """Yields the problem `two-armors` or `two-shields` when more than one of the kind is equipped."""
    if counts and len(worn) > 1:
        names = listed([item.name for item in worn])
        yield Problem(f"two-{kind}s", f"{names} are equipped, but only one {kind} counts: {counts.name}.", "inventory")


def overloaded(overload: int, cost: str) -> Iterable[Problem]:
    if overload > 0:
        yield Problem("overloaded", f"Overloaded by {counted(overload, 'slot')}: {cost}.", "inventory")
