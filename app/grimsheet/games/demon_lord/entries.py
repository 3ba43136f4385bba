"""What a Demon Lord character is built from: ancestries, paths, talents and professions."""

import re
from functools import cache, cached_property
from operator import not_
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, field_validator

from grimsheet.core.actions.dice import DiceError, parse
from grimsheet.core.model.entry import OWN, Choice, Entry, UsableEntry
from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import NUMBER_LIMIT, Count, Line, Names, Record, Whole, Word, split_lines
from grimsheet.core.stats.effect import Effect
from grimsheet.core.stats.stat import Basis
from grimsheet.games.demon_lord.rule_tables import usual_spelling
from grimsheet.games.demon_lord.terms import Edition
from grimsheet.text.validation_messages import Refusal
from grimsheet.text.words import fold, listed, quoted

LEVELS = range(11)
RANKS = range(11)
ANCESTRY_LEVEL = 4
# The groups of talents that no path names.
ANCESTRY, OTHER = "Ancestry", "Other"
ROGUERY = "Roguery"  # in the released edition, each of this group may be taken twice

Level = Annotated[Count, Field(le=LEVELS[-1])]

_FRACTIONS = {"1/2": "½", "0.5": "½", "1/4": "¼", "0.25": "¼", "1/8": "⅛"}


def printed_size(size: str) -> str:
    return _FRACTIONS.get(size, size)


def number_or_dice(typed: object) -> int | str:
    """Returns a whole number, or dice in their usual spelling. Raises ValueError for anything else."""
    if type(typed) is int and abs(typed) <= NUMBER_LIMIT:
        return typed
    text = str(typed)
    if "d" not in text.lower() and not re.fullmatch(r"\s*[-+−]?[0-9]{1,9}(\.0+)?\s*", text):
        raise ValueError(f"a whole number, or dice such as 1d3+8, is needed, not {quoted(text)}.")
    try:
        dice = parse(re.sub(r"\.0+\s*$", "", text).replace("–", "-"))
    except DiceError as error:
        raise ValueError(str(error)) from None
    return dice.text if dice.terms else dice.plus


NumberOrDice = Annotated[int | str, BeforeValidator(number_or_dice)]


class Starting(Word):
    """The stats that an ancestry may give as dice."""

    STRENGTH = "strength"
    AGILITY = "agility"
    INTELLECT = "intellect"
    WILL = "will"
    INSANITY = "insanity"
    CORRUPTION = "corruption"


class Tier(Word):
    NOVICE = "novice"
    EXPERT = "expert"
    MASTER = "master"

    @cached_property
    def levels(self) -> tuple[int, ...]:
        return {Tier.NOVICE: (1, 2, 5, 8), Tier.EXPERT: (3, 6, 9), Tier.MASTER: (7, 10)}[self]

    @cached_property
    def field(self) -> str:
        """Returns the name of the field in which a character holds its path of this tier."""
        return f"{self}_path"

    @staticmethod
    @cache
    def at(level: int) -> "Tier | None":
        return next((tier for tier in Tier if level in tier.levels), None)


class OfEdition(Record):
    edition: Public[Edition | None] = Field(default=None, title="Only in the edition")

    def is_in(self, edition: Edition) -> bool:
        return self.edition in (None, edition)


class AnyTalent(OfEdition, UsableEntry):
    """What chosen and fixed talents can do, beyond any action."""

    reads_effects = True

    needs_boon: Public[bool] = Field(default=False, title="Its damage needs a boon on the attack")
    on_odd_d6: Public[Line] = Field(default="", title="Condition on an odd d6")
    on_zero: Public[Line | None] = Field(default=None, title="Condition at Health 0, or on a roll of 0 or less")
    halves: Public[Line | None] = Field(default=None, title="Halves damage from")
    shared: Public[bool | None] = Field(default=None, title="Its recovery also heals another")

    @classmethod
    def with_inferred(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        """Reads no action from the text if effects already add to rolls, or its dice would count twice."""
        effects = fields.get("effects")
        typed = [effect for effect in effects if isinstance(effect, dict)] if isinstance(effects, list | tuple) else []
        is_effect = any(effect.get("stat") in ("weapon_dice", "weapon_dice_20", "round_boons") for effect in typed)
        return super().with_inferred(fields, None if is_effect else context)

    @property
    def is_action(self) -> bool:
        return super().is_action or bool(self.on_odd_d6)


class FixedTalent(AnyTalent):
    """A talent that comes with an ancestry or a level of a path."""

    text_words_effects: ClassVar[bool] = True  # so that they are not worded again after it

    kind = "talent"

    origin: Public[Line] = Field(default=OWN, exclude=True)
    basis: Public[Basis | None] = None  # type: ignore[assignment]  # where it comes from another source than its owner
    improves: Public[bool] = Field(default=False, title="Takes the place of the earlier talent of this name")

    @field_validator("origin")
    @classmethod
    def _none_of_its_own(cls, origin: str) -> str:
        """Ignores a given origin, since the talent has that of its ancestry or path."""
        return OWN

    @field_validator("effects", mode="before")
    @classmethod
    def _in_words(cls, typed: object) -> object:
        """Reads effects that are written as in a spreadsheet: "Strength +2"."""
        some = [typed] if isinstance(typed, str) else typed
        if not isinstance(some, list) or not any(isinstance(given, str) for given in some):
            return typed
        from grimsheet.spreadsheets.content_columns import effects

        return [effect for given in some for effect in (effects(given) if isinstance(given, str) else [given])]

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        """Leaves the fields as they are, since the catalog has no fixed talents to fill them in from."""
        return fields

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        """Reads "Name: what it does", or just the name."""
        name, _, text = word.partition(":")
        return {"name": name, "text": text.strip()}


class WithTalents(Record):
    talents: Public[tuple[FixedTalent, ...]] = ()

    _one_to_a_line = field_validator("talents", "forms", mode="before", check_fields=False)(split_lines)


class FromBook(Record):
    """A record that names the book and the page on which to look it up."""

    source: Public[Line] = Field(default="", title="Book")
    page: Public[Line] = ""

    @property
    def reference(self) -> str:
        return " ".join(filter(None, (self.source, f"p. {self.page}" if self.page else "")))


class PathLevel(WithTalents):
    bases = ("power_basis",)

    level: Public[Level]
    health: Public[Whole] = 0
    power: Public[Whole] = 0
    defense: Public[Whole] = 0
    perception: Public[Whole] = 0
    speed: Public[Whole] = 0
    # Only for a path that raises more or fewer attributes than the rules do at its first level.
    increases: Public[Annotated[Count, Field(le=4)]] = Field(default=0, title="Attributes raised", exclude_if=not_)
    spell_picks: Public[Count] = 0
    traditions: Public[Names] = Field(default=(), title="Picks are limited to")
    by_religion: Public[bool] = Field(default=False, title="Picks are limited to the religion’s traditions")
    talent_choice: Public[Line] = ""  # the group from which the player chooses a talent
    power_basis: Public[Basis | None] = None  # where Power comes from another source than the rest

    identity = ("level",)


def whole_tier(levels: tuple[PathLevel, ...]) -> tuple[PathLevel, ...]:
    """Returns every level of the tier that these are of, in order."""
    if not levels:
        return levels
    tier, given = Tier.at(levels[0].level), {}
    if tier is None:
        raise Refusal(f"no path gives benefits at level {levels[0].level}.", 0, "level")
    for row, gives in enumerate(levels):
        if gives.level not in tier.levels:
            usual = listed([str(level) for level in tier.levels])
            raise Refusal(f"{tier} paths give their benefits at levels {usual}, not {gives.level}.", row, "level")
        if gives.level in given:
            raise Refusal(f"level {gives.level} is given twice.", row, "level")
        given[gives.level] = gives
    return tuple(given.get(level) or PathLevel(level=level) for level in tier.levels)


class Path(FromBook, Entry):
    """A path holds all the levels of one tier, or none. Those levels say which tier it is of."""

    kind = "path"
    needed = ("levels",)
    needs_more_than_a_name = True

    levels: Public[tuple[PathLevel, ...]] = ()
    extra_spells: Public[bool] = False  # in the released edition, a further rank 0 spell for each tradition known
    extra_professions: Public[Count] = Field(default=0, title="Professions that it adds (released)")
    languages: Public[Names] = Field(default=(), exclude_if=not_)  # such as "Dwarfish (written)"
    extra_languages: Public[Count] = Field(default=0, title="Languages to choose", exclude_if=not_)
    languages_or_professions: Public[Count] = Field(default=0, title="Languages or professions", exclude_if=not_)

    @field_validator("levels")
    @classmethod
    def _of_one_tier(cls, levels: tuple[PathLevel, ...]) -> tuple[PathLevel, ...]:
        return whole_tier(levels)

    @property
    def tier(self) -> Tier | None:
        return Tier.at(self.levels[0].level) if self.levels else None


class Ancestry(WithTalents, Entry):
    kind = "ancestry"
    needs_more_than_a_name = True

    strength: Public[NumberOrDice] = 10
    agility: Public[NumberOrDice] = 10
    intellect: Public[NumberOrDice] = 10
    will: Public[NumberOrDice] = 10
    free_points: Public[Count] = 0
    perception: Public[Whole] = 0
    health: Public[Whole] = 0
    level_4_health: Public[Whole] = Field(default=0, title="Health at level 4")
    level_4_defense: Public[Whole] = Field(default=0, title="Defense at level 4")
    level_4_effects: Public[tuple[Effect, ...]] = Field(default=(), title="Else at level 4", exclude_if=not_)
    # Of an ancestry that takes the place of a novice path.
    levels: Public[tuple[PathLevel, ...]] = Field(default=(), exclude_if=not_)
    half_path_health: Public[bool] = Field(default=False, title="Half of the paths’ Health")
    size: Public[Line] = "1"
    other_size: Public[Line] = Field(default="", title="or")
    speed: Public[Whole] = 10
    defense: Public[Count] = 0  # if it has a figure of its own in place of Agility
    power: Public[Count] = 0
    insanity: Public[NumberOrDice] = 0
    corruption: Public[NumberOrDice] = 0
    traditions: Public[Names] = Field(default=(), title="Starting tradition")  # of several, the player takes one
    unarmed_damage: Public[Line] = ""
    forms: Public[tuple[FixedTalent, ...]] = Field(default=(), title="Castes or forms")  # the player chooses one
    languages: Public[Names] = ()  # such as "Dwarfish (written)"
    extra_language: Public[bool] = Field(default=False, title="One more language or profession")

    @field_validator("size", "other_size")
    @classmethod
    def _as_printed(cls, size: str) -> str:
        return printed_size(size)

    @field_validator("insanity", "corruption")
    @classmethod
    def _not_negative(cls, amount: int | str) -> int | str:
        if isinstance(amount, int) and amount < 0:
            raise ValueError("this must be at least 0.")
        return amount

    @field_validator("unarmed_damage")
    @classmethod
    def _can_be_rolled(cls, damage: str) -> str:
        return str(number_or_dice(damage)) if damage else ""

    @field_validator("traditions")
    @classmethod
    def _as_in_the_book(cls, traditions: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(usual_spelling, traditions))

    @field_validator("forms")
    @classmethod
    def _told_apart(cls, forms: tuple[FixedTalent, ...]) -> tuple[FixedTalent, ...]:
        seen: set[str] = set()
        for row, form in enumerate(forms):
            if fold(form.name) in seen:
                raise Refusal(f"{quoted(form.name)} is given twice.", row, "name")
            seen.add(fold(form.name))
        return forms

    @field_validator("levels")
    @classmethod
    def _of_a_novice(cls, levels: tuple[PathLevel, ...]) -> tuple[PathLevel, ...]:
        if levels and Tier.at(levels[0].level) is not Tier.NOVICE:
            raise Refusal("an ancestry gives only the levels of a novice path: 1, 2, 5 and 8.", 0, "level")
        return whole_tier(levels)

    @property
    def novice_path(self) -> Path | None:
        """Returns the ancestry's own levels as a path, if it has any."""
        if not self.levels:
            return None
        return Path.model_construct(name=self.name, origin=self.origin, basis=self.basis, levels=self.levels)

    @property
    def sizes(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.size, self.other_size))))


class Talent(AnyTalent, Choice):
    """A talent that the player chooses."""

    kind = "talent"
    placed = frozenset({"group"})

    level: Public[Level] = 0
    group: Public[Line] = ""
    ancestry: Public[Line] = Field(default="", title="Only for the ancestry")
    first_picks: Public[Count] = Field(default=0, title="Spell picks (released)")
    second_picks: Public[Count] = Field(default=0, title="and the second time")


class Profession(Entry):
    kind = "profession"
