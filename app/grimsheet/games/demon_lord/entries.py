"""What a Demon Lord character picks: ancestries, paths, talents, professions, spells and gear."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field, field_validator

from grimsheet.core.effect import When
from grimsheet.core.entry import OWN, Choice, Entry, UsableEntry
from grimsheet.core.gear import Category as Category
from grimsheet.core.gear import Equipment
from grimsheet.core.record import Count, Line, Name, Names, Record, Whole, Word
from grimsheet.core.stat import Basis
from grimsheet.games.demon_lord.rule_tables import usual_spelling
from grimsheet.games.demon_lord.terms import Edition
from grimsheet.text.validation_messages import Refusal
from grimsheet.text.words import listed

LEVELS = range(11)
RANKS = range(11)
ANCESTRY_LEVEL = 4
# The groups of talents that no path names.
ANCESTRY, OTHER = "Ancestry", "Other"
ROGUERY = "Roguery"  # in the released edition, each of this group may be taken twice

Level = Annotated[Count, Field(le=LEVELS[-1])]


class Tier(Word):
    NOVICE = "novice"
    EXPERT = "expert"
    MASTER = "master"

    @property
    def levels(self) -> tuple[int, ...]:
        return {Tier.NOVICE: (1, 2, 5, 8), Tier.EXPERT: (3, 6, 9), Tier.MASTER: (7, 10)}[self]

    @property
    def field(self) -> str:
        """Where a character holds its path of this tier."""
        return f"{self}_path"

    @staticmethod
    @cache
    def at(level: int) -> "Tier | None":
        return next((tier for tier in Tier if level in tier.levels), None)


class OfEdition(Record):
    edition: Edition | None = Field(default=None, title="Only in the edition")

    def is_in(self, edition: Edition) -> bool:
        return self.edition in (None, edition)


class AnyTalent(OfEdition, UsableEntry):
    """What chosen and fixed talents can do, beyond any action."""

    needs_boon: bool = Field(default=False, title="Its damage needs a boon on the attack")
    regains: Count = Field(default=0, title="Castings regained")
    on_odd_d6: Line = Field(default="", title="Condition on an odd d6")
    on_zero: Line | None = Field(default=None, title="Condition at Health 0, or on a roll of 0 or less")
    halves: Line | None = Field(default=None, title="Halves damage from")
    shared: bool | None = Field(default=None, title="Its recovery also heals another")

    @classmethod
    def with_inferred(cls, fields: dict[str, Any], context: Any) -> dict[str, Any]:
        """Text that only describes an effect on rolls is no action, or its dice would count twice."""
        effects = fields.get("effects")
        typed = [one for one in effects if isinstance(one, dict)] if isinstance(effects, list | tuple) else []
        is_effect = any(one.get("stat") in ("weapon_dice", "weapon_dice_20", "round_boons") for one in typed)
        return super().with_inferred(fields, None if is_effect else context)

    @property
    def is_action(self) -> bool:
        return super().is_action or bool(self.regains or self.on_odd_d6)


class FixedTalent(AnyTalent):
    """A talent that comes with an ancestry or a level of a path."""

    kind = "talent"

    origin: Line = Field(default=OWN, exclude=True)
    basis: Basis | None = None  # type: ignore[assignment]  # where it comes from another source than its owner
    improves: bool = Field(default=False, title="Takes the place of the earlier talent of this name")

    @field_validator("origin")
    @classmethod
    def _none_of_its_own(cls, origin: str) -> str:
        """Its owner says where it comes from."""
        return OWN

    @classmethod
    def completed(cls, fields: dict[str, Any], context: Any) -> dict[str, Any]:
        """The catalog has no such entry by itself to fill it in from."""
        return fields

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        """Reads "Name: what it does", or just the name."""
        name, _, text = word.partition(":")
        return {"name": name, "text": text.strip()}


class WithTalents(Record):
    talents: tuple[FixedTalent, ...] = ()

    @field_validator("talents", mode="before")
    @classmethod
    def _one_to_a_line(cls, talents: object) -> object:
        return [line for line in talents.splitlines() if line.strip()] if isinstance(talents, str) else talents


class FromBook(Record):
    """A record that names the book and the page on which to look it up."""

    source: Line = Field(default="", title="Book")
    page: Line = ""

    @property
    def reference(self) -> str:
        return " ".join(filter(None, (self.source, f"p. {self.page}" if self.page else "")))


class Ancestry(WithTalents, Entry):
    kind = "ancestry"
    needs_more_than_a_name = True

    strength: Whole = 10
    agility: Whole = 10
    intellect: Whole = 10
    will: Whole = 10
    free_points: Count = 0
    perception: Whole = 0
    health: Whole = 0
    level_4_health: Whole = Field(default=0, title="Health at level 4")
    size: Line = "1"
    other_size: Line = Field(default="", title="or")
    speed: Whole = 10
    defense: Count = 0  # if it has a figure of its own in place of Agility
    corruption: Count = 0
    languages: Names = ()  # such as "Dwarfish (written)"
    extra_language: bool = Field(default=False, title="One more language or profession")

    @property
    def sizes(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.size, self.other_size))))


class PathLevel(WithTalents):
    bases = ("power_basis",)

    level: Level
    health: Whole = 0
    power: Whole = 0
    defense: Whole = 0
    perception: Whole = 0
    speed: Whole = 0
    spell_picks: Count = 0
    traditions: Names = Field(default=(), title="Picks are limited to")
    by_religion: bool = Field(default=False, title="Picks are limited to the religion’s traditions")
    talent_choice: Line = ""  # the group from which the player chooses a talent
    power_basis: Basis | None = None  # where Power comes from another source than the rest


class Path(FromBook, Entry):
    """A path holds all the levels of one tier, or none. Those levels say which tier it is of."""

    kind = "path"
    needed = ("levels",)
    needs_more_than_a_name = True

    levels: tuple[PathLevel, ...] = ()
    extra_spells: bool = False  # in the released edition, a further rank 0 spell for each tradition known
    extra_professions: Count = Field(default=0, title="Professions that it adds (released)")

    @field_validator("levels")
    @classmethod
    def _of_one_tier(cls, levels: tuple[PathLevel, ...]) -> tuple[PathLevel, ...]:
        if not levels:
            return levels
        tier, given = Tier.at(levels[0].level), {}
        if tier is None:
            raise Refusal(f"no path gives benefits at level {levels[0].level}.", 0, "level")
        for row, one in enumerate(levels):
            if one.level not in tier.levels:
                usual = listed([str(level) for level in tier.levels])
                raise Refusal(f"{tier} paths give their benefits at levels {usual}, not {one.level}.", row, "level")
            if one.level in given:
                raise Refusal(f"level {one.level} is given twice.", row, "level")
            given[one.level] = one
        return tuple(given.get(level) or PathLevel(level=level) for level in tier.levels)

    @property
    def tier(self) -> Tier | None:
        return Tier.at(self.levels[0].level) if self.levels else None


class Talent(AnyTalent, Choice):
    """A talent that the player chooses."""

    kind = "talent"
    placed = frozenset({"group"})

    level: Level = 0
    group: Line = ""
    ancestry: Line = Field(default="", title="Only for the ancestry")
    first_picks: Count = Field(default=0, title="Spell picks (released)")
    second_picks: Count = Field(default=0, title="and the second time")


class Profession(Entry):
    kind = "profession"


class SpellType(Word):
    ATTACK = "attack"
    UTILITY = "utility"


class Spell(OfEdition, FromBook, Choice):
    kind = "spell"
    personal = frozenset({"level", "own_name", "incantation", "granted", "replaces"})
    needs_more_than_a_name = True

    level: Level = Field(default=0, title="Learned at level")
    tradition: Name
    type: SpellType = SpellType.UTILITY
    rank: Annotated[Count, Field(le=RANKS[-1])] = 0
    own_name: Line = Field(default="", title="Your name for it")
    incantation: bool = Field(default=False, title="Written down as an incantation")
    granted: bool = Field(default=False, title="Granted: it costs no pick")
    replaces: Line = Field(default="", title="In exchange for")
    requirement: Line = ""
    target: Line = ""
    area: Line = ""
    duration: Line = ""

    @field_validator("tradition")
    @classmethod
    def _as_in_the_book(cls, tradition: str) -> str:
        return usual_spelling(tradition)

    @property
    def label(self) -> str:
        return f"{self.own_name} ({self.name})" if self.own_name else self.name

    @property
    def line(self) -> str:
        """The spell's tradition, type and rank: "Air attack 1"."""
        return f"{self.tradition} {self.type} {self.rank}"

    @property
    def parts(self) -> str:
        """Its labelled parts: "Target: one creature. Duration: 1 minute."."""
        given = ((key, getattr(self, key)) for key in ("requirement", "target", "area", "duration"))
        return " ".join(f"{key.capitalize()}: {words.removesuffix('.')}." for key, words in given if words)


LEAST_ARMOR = 10  # a Defense this high is a score of its own, and no bonus


class Gear(Equipment):
    fills_slots_inside = False

    plus_agility: bool = Field(default=False, title="Added to Agility")
    heavy: bool = Field(default=False, title="Heavy armor")
    strength: Count = Field(default=0, title="Strength needed")
    or_agility: bool = Field(default=False, title="Agility serves as well")
    finesse: bool = False
    two_hands: bool = False
    cumbersome: bool = False
    reach: bool = False
    reload: bool = False
    off_hand: bool = False
    thrown: bool = False
    misfire: bool = False
    range: Line = ""

    @property
    def strikes(self) -> bool:
        """Whether it has an attack line. A shield with damage is an off-hand weapon too."""
        return self.is_weapon or (self.category is Category.SHIELD and bool(self.damage))

    @property
    def is_one_handed(self) -> bool:
        """Whether it is a melee weapon for one hand, which deals more in two."""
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
