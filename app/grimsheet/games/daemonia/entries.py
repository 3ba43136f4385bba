"""What a Daemonia character picks: skills, metamorphoses, spells and gear."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from grimsheet.core.model.entry import Choice, Entry, Item
from grimsheet.core.model.play_state import clamp_count
from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Count, Line, Name, Record, Whole, Word
from grimsheet.core.stats.effect import Bonus, Effect, When
from grimsheet.games.daemonia.queue_fields import QueueFields
from grimsheet.games.daemonia.terms import HUNTER_TREE, TIER_LEVELS, Attribute, Protection, SkillType
from grimsheet.text.validation_messages import Refusal
from grimsheet.text.words import fold, listed, match, quoted, suggestion

STRENGTHS = range(1, 4)
_CARRIED = {
    "attacks": SkillType.BASIC_ATTACK,
    "masteries": SkillType.MASTERY,
    "skills": SkillType.SKILL,
    "powers": SkillType.POWER,
}
_CIRCUMSTANCES = {
    Protection.ARMOR: frozenset({When.ARMORED}),
    Protection.HEAVY_ARMOR: frozenset({When.ARMORED, When.HEAVY_ARMOR}),
    Protection.SHIELD: frozenset({When.SHIELD}),
}


class Requires(Record):
    """A skill's gate: the least level, corruption and attribute scores with which it can be taken."""

    level: Public[Count] = 0
    corruption: Public[Count] = 0
    wrath: Public[Count] = 0
    strength: Public[Count] = 0
    agility: Public[Count] = 0
    resilience: Public[Count] = 0
    constitution: Public[Count] = 0
    depravity: Public[Count] = 0
    intelligence: Public[Count] = 0
    malice: Public[Count] = 0
    charisma: Public[Count] = 0

    @property
    def scores(self) -> dict[Attribute, int]:
        return {key: score for key in Attribute if (score := getattr(self, key))}

    @property
    def words(self) -> list[str]:
        """Returns each part of the gate: "level 5", "corruption 2", "Wrath 6"."""
        growth = {"level": self.level if self.level > 1 else 0, "corruption": self.corruption}
        named = growth | {key.label: score for key, score in self.scores.items()}
        return [f"{name} {amount}" for name, amount in named.items() if amount]


class Skill(QueueFields, Choice):
    """A skill. `level` is that of its first rank, `rank_levels` those of its last. With 0 ranks it is not taken."""

    kind = "skill"
    personal = frozenset({"level", "ranks", "rank_levels", "ungated"})
    refers: ClassVar[Mapping[str, str]] = {"needs": "skill", "tree": "metamorphosis"}

    ranks: Public[Count] = 1
    rank_levels: Public[tuple[Count, ...]] = ()
    ungated: Public[bool | None] = Field(default=None, title="Taken before skills had gates")
    tree: Public[Line] = ""  # a metamorphosis, Hunter or Bond; with none, anyone may take it
    branch: Public[Attribute | None] = None
    type: Public[SkillType] = SkillType.SKILL
    needs: Public[tuple[Name, ...]] = ()
    requires: Public[Requires | None] = None
    hexis: Public[Count | None] = Field(default=None, title="Hexis tied up")  # by a Hexis power
    most_ranks: Public[Annotated[Count, Field(ge=1)]] = 2
    stamina: Public[Count] = Field(default=0, title="Stamina cost")
    health: Public[Count] = Field(default=0, title="Health cost")
    range: Public[Line] = ""
    turns: Public[Count] = Field(default=0, title="Turns")
    resisted: Public[bool] = Field(default=False, title="Its effect can be resisted")
    td_attribute: Public[Attribute | None] = None  # whose modifier is added to the TD
    each_rank: Public[bool] = Field(default=False, title="Effects count once for each rank")
    glyph: Public[Line] = Field(default="", title="Picture")
    bonds_familiar: Public[bool] = False
    shares_attributes: Public[bool] = False
    keeps_range: Public[bool | None] = Field(default=None, title="Special ammo loses no range")

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        if isinstance(fields.get("needs"), str):
            fields["needs"] = [fields["needs"]] if fields["needs"].strip() else []
        return super().completed(fields, context)

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def is_action(self) -> bool:
        return bool(self.stamina or self.health or self.turns or self.resisted) or super().is_action

    @property
    def limit(self) -> int:
        """Returns the most ranks that the skill can have."""
        return self.most_ranks if self.type is SkillType.SKILL else 1

    @property
    def tier(self) -> int:
        """Returns the tier, from 1 to 5, in which the level that the skill requires falls."""
        level = self.requires.level if self.requires else 0
        return max(sum(opens <= level for opens in TIER_LEVELS), 1)

    @property
    def price(self) -> int:
        """Returns what one rank takes from its pool."""
        return (self.hexis or 0) if self.type is SkillType.POWER else 1

    @property
    def is_hunters(self) -> bool:
        return fold(self.tree) == fold(HUNTER_TREE)

    @property
    def levels_named(self) -> tuple[int, ...]:
        return (self.level, *self.rank_levels)

    @property
    def untaken(self) -> Self:
        return self.model_copy(update={"ranks": 0, "level": 0, "rank_levels": (), "ungated": None})

    def with_ranks(self, ranks: int, level: int, rank_levels: Sequence[int]) -> Self:
        """Returns a copy with these ranks, whose levels its character checks. It is much quicker than `but`."""
        return self.model_copy(update={"ranks": clamp_count(ranks), "level": level, "rank_levels": tuple(rank_levels)})

    def bonuses(self, ranks: int = 1) -> list[Bonus]:
        """Returns the skill's bonuses. Those of a timed skill count only while it is switched on."""
        effects = _switched(self.effects, self.name) if self.turns else self.effects
        return [Bonus(effect, self.name, self.basis, self.reason, ranks) for effect in effects]

    def ranks_at(self, level: int) -> int:
        if self.level > level or not self.ranks:
            return 0
        return self.ranks - sum(at > level for at in self.rank_levels[: self.ranks - 1])


@lru_cache(maxsize=512)
def _switched(effects: tuple[Effect, ...], switch: str) -> tuple[Effect, ...]:
    return tuple(effect if effect.switch else effect.but(switch=switch) for effect in effects)


def once_each(skills: tuple[Skill, ...]) -> tuple[Skill, ...]:
    """Merges a skill that is listed more than once into one with all the ranks."""
    found: dict[str, Skill] = {}
    for row, skill in enumerate(skills):
        first = found.get(skill.key)
        if first is not None:
            if first.untaken != skill.untaken.but(name=first.name):
                raise Refusal(f"another skill is called {quoted(skill.name)} already.", row, "name")
            first, second = sorted((first, skill), key=lambda listing: (not listing.ranks, listing.level))
            later = [second.level] * min(second.ranks - len(second.rank_levels), 100) if second.level else []
            levels = sorted((*first.rank_levels, *later, *second.rank_levels))
            skill = first.but(ranks=first.ranks + second.ranks, rank_levels=levels)
        found[skill.key] = skill
    return tuple(found.values())


class Metamorphosis(Entry):
    """A metamorphosis carries the skills that cost no skill points, so that the rules need no catalog for them.

    One from a pack carries the rest of its tree too, which then shows and prints the same without the pack.
    """

    kind = "metamorphosis"
    carries = ("attacks", "masteries", "skills", "powers")
    needs_more_than_a_name = True

    health: Public[Whole] = Field(default=0, title="Health a level")
    stamina: Public[Whole] = Field(default=0, title="Stamina a level")
    dr: Public[Whole] = Field(default=0, title="DR a level")
    weak_to: Public[Line | None] = Field(default=None, title="Its DR is weak to the damage")  # such as "blunt"
    attacks: Public[tuple[Skill, ...]] = ()
    masteries: Public[tuple[Skill, ...]] = ()
    skills: Public[tuple[Skill, ...]] = ()
    powers: Public[tuple[Skill, ...]] = Field(default=(), title="Hexis powers")

    @property
    def members(self) -> tuple[Skill, ...]:
        """Returns all the skills that it carries."""
        return (*self.attacks, *self.masteries, *self.skills, *self.powers)

    def linked(self, members: Sequence[Skill]) -> Self:
        # Its own order comes first, or a mere reordering would call for an update.
        tree = {skill.key: skill for skill in (*self.members, *members)}
        carried = {field: [skill for skill in tree.values() if skill.type is type] for field, type in _CARRIED.items()}
        return self.but(**carried | ({} if self.is_users_own else {"skills": (), "powers": ()}))

    @field_validator(*carries)
    @classmethod
    def _its_own(cls, skills: tuple[Skill, ...], info: ValidationInfo) -> tuple[Skill, ...]:
        type = _CARRIED[str(info.field_name)]
        tree = info.data.get("name", "")
        return tuple(
            skill if (skill.tree, skill.type) == (tree, type) else skill.but(tree=tree, type=type) for skill in skills
        )


class Element(Word):
    FIRE = "fire"
    WATER = "water"
    WIND = "wind"
    STONE = "stone"
    LIGHT = "light"


class Use(Word):
    BURN = "burn"
    PUSH = "push"
    SNARE = "snare"
    SLASH = "slash"
    PIERCE = "pierce"
    RANGE = "range"
    AREA = "area"
    CRUSH = "crush"
    BARRIER = "barrier"
    WARD = "ward"
    HEAL = "heal"
    CLEANSE = "cleanse"
    DAZZLE = "dazzle"
    DAZE = "daze"

    @property
    def element(self) -> Element:
        return next(element for element, uses in USES.items() if self in uses)


USES = {
    Element.FIRE: (Use.BURN,),
    Element.WATER: (Use.PUSH, Use.SNARE),
    Element.WIND: (Use.SLASH, Use.PIERCE, Use.RANGE, Use.AREA),
    Element.STONE: (Use.CRUSH, Use.BARRIER, Use.WARD),
    Element.LIGHT: (Use.HEAL, Use.CLEANSE, Use.DAZZLE, Use.DAZE),
}


class Part(Record):
    """One element of a spell. Either of `element` and `use` implies the other."""

    element: Public[Element]
    use: Public[Use]
    strength: Public[Annotated[Count, Field(ge=STRENGTHS[0], le=STRENGTHS[-1])]] = 1

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        if not match(word, [*Element, *Use]):
            raise ValueError(f"{quoted(word)} is no element or use. {suggestion(word, [*Element, *Use])}")
        return {"element" if match(word, Element) else "use": word}

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        element, use = match(str(fields.get("element")), Element), match(str(fields.get("use")), Use)
        implied = {"element": Use(use or Use.BURN).element, "use": USES[Element(element or Element.FIRE)][0]}
        return implied | fields if fields.keys() & implied else fields

    @model_validator(mode="after")
    def _of_its_element(self) -> Self:
        if self.use not in USES[self.element]:
            raise Refusal(f"{self.element.label} can be used for {listed(USES[self.element], 'or')}.", "use")
        return self


class Spell(Choice):
    kind = "spell"
    needs_more_than_a_name = True

    parts: Public[tuple[Part, ...]] = Field(min_length=1, max_length=100)

    @property
    def strength(self) -> int:
        return sum(part.strength for part in self.parts)


class Gear(QueueFields, Item):
    """An item, which is a weapon if it deals damage."""

    range: Public[Line] = ""
    attribute: Public[Attribute | None] = Field(default=None, title="Rolls with")
    ammo: Public[bool] = Field(default=False, title="Counts as ammo")
    shoots: Public[Line | None] = None  # the ammo that it takes first
    counts_as: Public[Protection | None] = None

    @property
    def is_carried_ammo(self) -> bool:
        return self.ammo and self.carried

    @field_validator("shoots")
    @classmethod
    def _none_if_blank(cls, name: str) -> str | None:
        return name or None

    @property
    def is_weapon(self) -> bool:
        return bool(self.damage) and self.adds_to is None

    @property
    def circumstances(self) -> frozenset[When]:
        return _CIRCUMSTANCES[self.counts_as] if self.counts_as else frozenset()
