"""A creature: a monster from a book or the GM's head, typed straight in rather than built."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from typing import Any, Self

from pydantic import Field, field_validator

from grimsheet.core.actions.action import Action
from grimsheet.core.actions.attack_text import attack_fields, roll_fields, unrolled, with_parts_gathered
from grimsheet.core.actions.parts import phrases_with_dice
from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Line, Name, Names, Prose, Record, Whole, split_lines
from grimsheet.core.records.unread import Phrases
from grimsheet.core.stats.context import Context
from grimsheet.core.stats.effect import OnStat
from grimsheet.frozen import frozen
from grimsheet.text.words import fold, number, signed

CREATURE = "Creature"  # what one is called that names no kind
ATTACK_EXAMPLE = 'write each attack as its name, its number and its damage: "Bite +2 (1d6): what else it does".'
# The lists of a `Quick`, in a stat block's order, with their usual titles.
SECTIONS = {
    "abilities": "Abilities",
    "attacks": "Attacks",
    "special_attacks": "Special attacks",
    "special_actions": "Special actions",
    "spells": "Spells",
    "end_of_round": "End of the round",
}
NAMED_BY_ATTACKS = ("abilities", "special_attacks", "special_actions")  # besides riders


@frozen(slots=True)
class BlockLayout:
    """How a game's books set out a creature."""

    lines: tuple[tuple[str, ...], ...] = ()  # the stats of each line; an empty one stands for the attributes
    optional: tuple[str, ...] = ()  # stats of those lines that are left out unless they are typed
    rating: str = ""  # the stat that says how dangerous it is, in a game whose creatures have no level
    magic: tuple[str, ...] = ()  # the stats that head its spells
    notes: Mapping[str, str] = field(default_factory=dict)  # the field of `Quick` that follows a stat
    titles: Mapping[str, str] = field(default_factory=dict)  # of the sections, where they are not the usual ones
    labels: Mapping[str, str] = field(default_factory=dict)  # of stats, likewise
    modifiers: tuple[str, ...] = ()  # stats that are followed by their modifier
    average: int = 10  # the score whose modifier is 0, for a stat that has no modifier among the stats
    help: tuple[str, str] = ("", "")  # one of what helps a roll, and one of what hinders it
    help_is_counted: bool = True  # whether those words have a plural
    details: tuple[str, ...] = ()
    descriptor_words: tuple[str, ...] = ()  # that the rules look for, and that a list may give a column each
    variant: tuple[str, ...] = ()  # the path to a character's field that a creature keeps, such as its edition
    usual_variant: str = ""

    def title(self, section: str) -> str:
        return self.titles.get(section, SECTIONS[section])


@frozen(slots=True)
class Vitals:
    """The stats by which a game sums up a creature: what a creature types, and what tables show."""

    attributes: tuple[str, ...] = ()
    stats: tuple[str, ...] = ()  # health first, then what an attack must beat
    to_hit: str = "Roll"  # what the number of an attack is called
    modifier: bool = True  # whether that number is added to a roll
    boons: str = ""  # the game's word for what helps a roll, if it has any
    saves: tuple[str, ...] = ()  # stats besides attributes with which a target may save
    has_20_plus: bool = False  # whether a high attack roll can do more
    has_repeats: bool = False  # whether an action can happen again each round, at no cost
    has_save_boons: bool = False  # whether an action can make its target's save easier or harder
    has_rolled_lengths: bool = False  # whether dice can say how long an inflicted condition lasts
    further_fields: tuple[str, ...] = ()  # those of an action's `FURTHER_FIELDS` that it plays
    minute: int = 0  # in rounds, where the rules say
    traditions: Callable[[], Iterable[str]] = tuple  # of its spells
    block: BlockLayout = field(default_factory=BlockLayout)

    @property
    def targets(self) -> tuple[str, ...]:
        """Returns what an attack is usually rolled against."""
        return self.stats[1:2]

    def to_hit_text(self, to_hit: int) -> str:
        return signed(to_hit) if self.modifier else number(to_hit)


class TypedStat(OnStat):
    value: Public[Whole | None] = None  # None for a stat that it lacks, which is not 0
    note: Public[Line | None] = None  # "Regeneration", or the dice of a score that is rolled

    identity = ("stat",)
    verbs = ("typed in", "left to the rules")

    def called(self, label: Callable[[str], str]) -> str:
        return label(self.stat)


class QuickAbility(Action):
    name: Public[Name]
    text: Public[Prose] = Field(default="", title="What it does")

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        """Reads "Name: what it does", or just the name."""
        name, _, text = word.partition(":")
        return {"name": name, "text": text.strip()}


class QuickAttack(Action):
    """In a book: name (reach) to_hit with boons roll_note (damage plus) text. Each rider follows on its own line."""

    name: Public[Name]
    reach: Public[Line] = ""  # "melee; reach +1"
    to_hit: Public[Whole] = 0  # the number that the game's attack roll needs: a TN or a modifier
    roll_note: Public[Line] = Field(default="", title="After the roll")  # ", or 2 boons against the prone"
    plus: Public[Line] = Field(default="", title="After the damage")  # "plus Latch on attack roll 20+"
    text: Public[Prose] = Field(default="", title="What else it does")
    riders: Public[tuple[QuickAbility, ...]] = ()  # what `plus` names
    # Phrases of its words whose dice the table has placed, so that they are no longer unread.
    answered: Public[Phrases] = Field(default=(), exclude_if=lambda phrases: not phrases)

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        fields = attack_fields(word)
        if fields is None:
            raise ValueError(ATTACK_EXAMPLE)
        return fields

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        if fields.get("plus") or "20" in str(fields.get("damage")):
            fields |= {key: value for key, value in with_parts_gathered(fields).items() if value is not None}
        typed = fields.get("to_hit")
        if isinstance(typed, str) and any(map(str.isalpha, typed)):
            return fields | {key: value for key, value in roll_fields(typed).items() if value or key == "to_hit"}
        return fields

    @classmethod
    def with_inferred(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        """Names the dice in its words that no field rolls, so that the list follows each edit."""
        fields = super().with_inferred(fields, context)
        held = split_lines(fields.get("unread", ()))
        if not isinstance(held, list | tuple):
            return fields
        others = [phrase for phrase in held if not any(phrases_with_dice(str(phrase)))]
        answered = fields.get("answered")
        left = [
            phrase for phrase in unrolled(fields) if not (isinstance(answered, list | tuple) and phrase in answered)
        ]
        return fields | {"unread": [*left, *others]}

    @classmethod
    def stating_fields(cls) -> frozenset[str]:
        return super().stating_fields() - {"to_hit"}


class QuickSpell(QuickAbility):
    """Its castings are its `uses`. One that gives no text has the catalog's spell of that name copied in."""

    tradition: Public[Line] = ""

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        """Reads "cure (2)", and "cure (2): what it does"."""
        fields = super().from_word(word)
        name, bracket, count = fields["name"].strip().removesuffix(")").rpartition("(")
        return fields | {"name": name, "uses": count} if bracket and count.strip().isdecimal() else fields

    @classmethod
    def with_inferred(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        castings = {key: fields[key] for key in ("uses", "uses_per") if fields.get(key)}
        rest = {key: value for key, value in fields.items() if key not in castings}
        if isinstance(context, Context) and not rest.get("text") and isinstance(rest.get("name"), str):
            rest = {**context.known_spell(rest["name"]), **{key: value for key, value in rest.items() if value != ""}}
        return super().with_inferred(rest, context) | castings


class Detail(Record):
    """A labelled line, such as what it wants. Each game has its usual ones."""

    name: Public[Name]
    text: Public[Line] = ""


class Quick(Record):
    """A typed stat stands in for the rules' own steps. Conditions still change it, and other stats follow it."""

    kind: Public[Line] = ""  # its descriptor: "frightening undead"
    size: Public[Line] = ""  # "1/2 or 1"
    senses: Public[Line] = ""
    armor: Public[Line] = ""  # only its name: the typed stat is the whole number
    speed_notes: Public[Line] = ""  # "flier (swoop)"
    stats: Public[tuple[TypedStat, ...]] = ()
    immune: Public[Names] = ()  # conditions, and words such as "damage from cold"
    abilities: Public[tuple[QuickAbility, ...]] = ()  # its traits
    attacks: Public[tuple[QuickAttack, ...]] = ()
    special_attacks: Public[tuple[QuickAbility, ...]] = ()
    special_actions: Public[tuple[QuickAbility, ...]] = ()
    spells: Public[tuple[QuickSpell, ...]] = ()
    end_of_round: Public[tuple[QuickAbility, ...]] = ()
    details: Public[tuple[Detail, ...]] = ()

    @field_validator("stats", mode="before")
    @classmethod
    def _by_stat(cls, stats: object) -> object:
        """Expands the short form, `{"max_hp": 9}`."""
        return [{"stat": key, "value": value} for key, value in stats.items()] if isinstance(stats, Mapping) else stats

    @field_validator("details", mode="before")
    @classmethod
    def _by_name(cls, given: object) -> object:
        return [{"name": key, "text": text} for key, text in given.items()] if isinstance(given, Mapping) else given

    @field_validator("immune", mode="before")
    @classmethod
    def _as_in_a_book(cls, immune: object) -> object:
        return immunities(immune) if isinstance(immune, str) else immune

    @property
    def typed(self) -> dict[str, int | None]:
        return {typed.stat: typed.value for typed in self.stats}

    @property
    def named_by_attacks(self) -> list[QuickAbility]:
        """The abilities that an attack may name. Of two with one name, the later is meant."""
        others = [ability for section in NAMED_BY_ATTACKS for ability in getattr(self, section)]
        return [*others, *(rider for attack in self.attacks for rider in attack.riders)]

    def note(self, stat: str) -> str:
        return next((typed.note or "" for typed in self.stats if typed.stat == stat), "")

    def detail(self, name: str) -> str:
        return next((detail.text for detail in self.details if fold(detail.name) == fold(name)), "")

    def with_stat(self, stat: str, value: int | None) -> Self:
        """Sets a typed stat or, for None, leaves it to the rules again."""
        if value is None:
            return self.but(stats=[typed for typed in self.stats if typed.stat != stat])
        return self.with_typed(TypedStat(stat=stat, value=value, note=self.note(stat) or None))

    def with_typed(self, typed: TypedStat) -> Self:
        return self.but(stats=list(({held.stat: held for held in self.stats} | {typed.stat: typed}).values()))

    def with_detail(self, name: str, text: str) -> Self:
        details = {fold(detail.name): detail for detail in (*self.details, Detail(name=name, text=text))}
        return self.but(details=[detail for detail in details.values() if detail.text])


_SOURCES = re.compile(r"^([Dd]amage from \w+(?:, \w+){1,3},? (?:or|and) \w+),")

_ALL_AFFLICTIONS = re.compile(r"(?:(?:all|any|every) )?afflictions?", re.IGNORECASE)
_CONDITION = r"(\w+ed|prone|asleep|unconscious|defenseless)"
_CONDITIONS = re.compile(
    rf"(?:the |being |becoming )?{_CONDITION}(?: (?:and|or) {_CONDITION})?(?: (?:affliction|condition)s?)?",
    re.IGNORECASE,
)


def immunities(text: str) -> list[str]:
    """Splits "damage from cold, fire; blinded, prone". What follows "damage" stays together, up to a semicolon."""
    found: list[str] = []
    text = text.strip().removeprefix("Immune ")
    if ";" not in text:  # "or" or "and" then closes the list of sources
        text = _SOURCES.sub(r"\1;", text)
    for part in text.split(";"):
        is_phrase = part.strip().lower().startswith("damage") and ";" in text
        found += [part] if is_phrase else part.split(",")
    names = (re.sub(r"^(?:and|or) |\.$", "", name.strip()) for name in found)
    return [plain for name in names if name for plain in _as_play_names(name)]


def _as_play_names(name: str) -> list[str]:
    """Turns "the dazed and stunned afflictions" into the names of those conditions."""
    if _ALL_AFFLICTIONS.fullmatch(name):
        return ["all afflictions"]
    if conditions := _CONDITIONS.fullmatch(name):
        return [condition for condition in conditions.groups() if condition]
    return ["asleep" if name.lower() == "sleep" else name]
