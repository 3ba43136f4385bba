"""A Demon Lord character's gear: weapons, armor and all else that it carries."""

from pydantic import Field

from grimsheet.core.belongings.gear import Category, Equipment
from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Count, Line
from grimsheet.core.stats.effect import When

LEAST_ARMOR = 10  # a Defense this high is a score of its own, and no bonus


class Gear(Equipment):
    fills_slots_inside = False

    plus_agility: Public[bool] = Field(default=False, title="Added to Agility")
    heavy: Public[bool] = Field(default=False, title="Heavy armor")
    strength: Public[Count] = Field(default=0, title="Strength needed")
    or_agility: Public[bool] = Field(default=False, title="Agility serves as well")
    finesse: Public[bool] = False
    two_hands: Public[bool] = False
    cumbersome: Public[bool] = False
    reach: Public[bool] = False
    reload: Public[bool] = False
    off_hand: Public[bool] = False
    thrown: Public[bool] = False
    misfire: Public[bool] = False
    range: Public[Line] = ""

    @property
    def strikes(self) -> bool:
        """Returns whether the item has an attack line. A shield with damage is an off-hand weapon too."""
        return self.is_weapon or (self.category is Category.SHIELD and bool(self.damage))

    @property
    def is_one_handed(self) -> bool:
        """Returns whether the item is a melee weapon for one hand, which deals more in two."""
        return self.category is Category.MELEE and not self.two_hands and not self.off_hand

    @property
    def circumstances(self) -> frozenset[When]:
        is_heavy_armor = self.heavy and self.category is Category.ARMOR
        return super().circumstances | {When.HEAVY_ARMOR} if is_heavy_armor else super().circumstances

    @property
    def requirement(self) -> str:
        if not self.strength:
            return ""
        attributes = "Strength or Agility" if self.or_agility else "Strength"
        return f"{attributes} {self.strength}"

    @property
    def likely_category(self) -> Category:
        armor = self.category is Category.GEAR and (self.defense >= LEAST_ARMOR or self.plus_agility or self.heavy)
        return Category.ARMOR if armor else super().likely_category

    def protection(self, agility: int) -> int:
        return self.defense + (agility if self.plus_agility and self.category is Category.ARMOR else 0)

    def too_much_for(self, strength: int, agility: int) -> bool:
        return bool(self.strength) and self.strength > (max(strength, agility) if self.or_agility else strength)
