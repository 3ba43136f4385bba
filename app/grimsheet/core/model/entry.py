"""Content that a character picks. It is copied in whole, so that a file stands alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, field_validator

from grimsheet.core.actions.action import Action
from grimsheet.core.records.audience import Public, Secret
from grimsheet.core.records.gm_notes import without_gm_notes
from grimsheet.core.records.record import Count, Line, Name, Names, Prose, Word
from grimsheet.core.records.unread import PartlyRead
from grimsheet.core.stats.context import Context
from grimsheet.core.stats.effect import Bonus, Effect, When
from grimsheet.core.stats.stat import Basis, StatInfo
from grimsheet.text.validation_messages import UnknownName
from grimsheet.text.words import fold, listed, quoted, suggestion

OWN = "Your own"
STARTER = "Grimsheet starter content"


class Entry(PartlyRead):
    kind: ClassVar[str]
    # Fields that belong to the character's copy, such as a quantity. Changing any other makes it a house rule.
    personal: ClassVar[frozenset[str]] = frozenset()
    # For kinds that mean nothing as a bare name, such as a class: an unknown name alone is a misspelling.
    needs_more_than_a_name: ClassVar[bool] = False
    # Fields that name other entries, with their kind. Those of its own kind are prerequisites.
    refers: ClassVar[Mapping[str, str]] = {}
    # Fields that hold whole entries, which `linked` gathers from the catalog.
    carries: ClassVar[tuple[str, ...]] = ()
    # Fields that may be set when the entry is taken, so that a difference in them is no reason for an update.
    placed: ClassVar[frozenset[str]] = frozenset()
    # Fields that are no rule of the game, so that a copy with other values is still the book's.
    incidental: ClassVar[frozenset[str]] = frozenset()
    # Fields without which no picker could offer it.
    needed: ClassVar[tuple[str, ...]] = ()
    provenance: ClassVar[tuple[str, ...]] = ("origin", "changed", "basis")

    name: Public[Name]
    origin: Public[Line] = OWN
    # A changed entry no longer follows its pack.
    changed: Public[bool] = Field(default=False, title="Changed by you", exclude_if=lambda changed: not changed)
    basis: Public[Basis] = Basis.HOUSE
    text: Public[Prose] = Field(default="", title="What it does")
    effects: Public[tuple[Effect, ...]] = ()
    immune: Public[Names | None] = Field(default=None, title="Immune to")  # conditions
    gm_notes: Secret[Prose] = Field(default="", title="GM notes", exclude_if=lambda notes: not notes)

    @field_validator("immune")
    @classmethod
    def _none_for_empty(cls, names: tuple[str, ...]) -> tuple[str, ...] | None:
        return names or None

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        return {"name": word}

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        """Fills in a typed entry from the catalog. One that states its origin is complete already."""
        name = fields.get("name")
        if not isinstance(context, Context) or "origin" in fields or not isinstance(name, str):
            return fields
        offered = context.offered(cls)
        known: Entry | None = offered.get(fold(name))
        if known is not None:
            return known._fields_with(fields | {"name": known.name})
        if cls.needs_more_than_a_name and fields.keys() <= cls.personal | {"name"}:
            hint = suggestion(name, [entry.name for entry in offered.values()])
            raise UnknownName(name, f"there is no {cls.kind} called {quoted(name)}. {hint}")
        return fields

    def _fields_with(self, changes: Mapping[str, object]) -> dict[str, Any]:
        kept = self.personal | self.incidental | {"name", "gm_notes", "unread"}
        altered = any(key not in kept and _differs(value, self.__dict__.get(key)) for key, value in changes.items())
        marked = self.as_changed() if altered and self.is_users_own else self
        return marked.__dict__ | ({"basis": Basis.HOUSE} if altered else {}) | dict(changes)

    def as_changed(self) -> Self:
        return self if self.origin == OWN or self.changed else self.but(changed=True)

    def as_content(self) -> Self:
        """Returns the entry without what belongs to its owner's copy, such as a quantity or a note."""
        return self.but(**dict.fromkeys(self.personal))

    def mentions(self) -> Iterator[tuple[str, str, str]]:
        """Yields the field, kind and name of each entry that this one refers to."""
        for field, kind in self.refers.items():
            names = getattr(self, field)
            yield from ((field, kind, name) for name in ((names,) if isinstance(names, str) else names) if name)

    def doubts(self) -> Iterator[tuple[str, str]]:
        """Yields each field whose value is allowed but is likely a mistake, with the reason."""
        return iter(())

    def renaming(self, kind: str, names: Mapping[str, str]) -> Self:
        """Renames the entries of `kind` that this one refers to.

        `names` maps folded old names to new ones, or to "".
        """
        changes: dict[str, object] = {}
        for field in {field for field, other, name in self.mentions() if other == kind and fold(name) in names}:
            old = getattr(self, field)
            new = [names.get(fold(name), name) for name in ((old,) if isinstance(old, str) else old)]
            changes[field] = new[0] or old if isinstance(old, str) else list(filter(None, new))
        return self.but(**changes) if changes else self

    def following(self, old: "Entry", new: "Entry | None") -> Self:
        return self.renaming(old.kind, {fold(old.name): new.name if new else ""})

    def with_switch_of(self, old: "Entry") -> Self:
        """Returns this renamed entry with any switch that was named after `old` named after itself."""
        effects = [effect.but(switch=self.name) if effect.switch == old.name else effect for effect in self.effects]
        return self.but(effects=effects)

    def linked(self, members: Sequence[Any]) -> Self:
        """Returns the entry with its `carries` fields refreshed from `members`, the entries on offer that name it."""
        return self

    def edited(self, **changes: object) -> Self:
        """Returns a copy with the user's changes. If its figures or text differ, it becomes a house rule."""
        if isinstance(text := changes.get("text"), str) and text != self.text:
            changes = {"unread": self.unread_in(text)} | changes
        return self.model_validate(self._fields_with(changes))

    @property
    def is_users_own(self) -> bool:
        return self.basis is Basis.HOUSE

    @property
    def is_starter(self) -> bool:
        """Returns whether Grimsheet invented the entry, and the user has not rewritten it."""
        return self.origin == STARTER and not self.is_users_own

    @property
    def reason(self) -> str:
        """Returns the reason that a step from this entry gives for its basis, or ""."""
        return f"{STARTER}." if self.is_starter else ""

    def bonuses(self, ranks: int = 1) -> list[Bonus]:
        return [Bonus(effect, self.name, self.basis, self.reason, ranks) for effect in self.effects]

    @classmethod
    def in_the_rules(cls) -> list[Self]:
        """Returns the entries of this kind that the rules define without a catalog."""
        return []

    def describe(self, stats: Mapping[str, StatInfo]) -> str:
        """Returns the entry's text, followed by its effects and immunities in words."""
        immunity = f"Immune to {listed(self.immune)}." if self.immune else ""
        return f"{described(self.text, self.effects, stats)} {immunity}".strip()


def described(text: str, effects: Iterable[Effect], stats: Mapping[str, StatInfo]) -> str:
    """Returns the text and a sentence for each effect. A bonus and its growth share one."""
    sentences: list[str] = []
    last: Effect | None = None
    for effect in effects:
        if growth := last and effect.growth_of(last, stats):
            sentences[-1] += f", and {growth}"
        else:
            sentences.append(effect.text(stats))
        last = effect
    return " ".join([text, *(f"{sentence}." for sentence in sentences)]).strip()


def _differs(typed: object, known: object) -> bool:
    typed, known = without_gm_notes(typed), without_gm_notes(known)
    if known is None and not typed:  # a form gives "" or 0 for a field that was never set
        return False
    if type(known) is int:  # folding would drop a minus sign
        return typed != known and str(typed).strip().replace("−", "-") != str(known)
    return typed != known and fold(str(typed)) != fold(str(known))


class UsableEntry(Action, Entry):
    """An entry that may have an action."""

    def doubts(self) -> Iterator[tuple[str, str]]:
        return self.doubtful_amounts()


class Choice(UsableEntry):
    """An entry taken at a level. Above the character's level it is kept, but has no effect."""

    personal = frozenset({"level"})

    level: Public[Count] = 0  # 0 counts from the start

    def at_level(self, level: int) -> Self:
        """Returns a copy that is taken at this level, which its character checks. It is much quicker than `but`."""
        return self.model_copy(update={"level": level})


class Place(Word):
    CARRIED = "carried"
    MOUNT = "on a mount"
    CAMP = "at camp"


class Item(UsableEntry):
    """An inventory row. Each game extends it with its own armor and weapon figures."""

    kind = "item"
    personal = frozenset({"quantity", "equipped", "notes", "carried", "on_mount", "inside"})
    incidental = frozenset({"price", "container"})
    fills_slots_inside: ClassVar[bool] = True  # if False, a container's contents take no slots

    quantity: Public[Count] = 1
    slots: Public[Count] = 1
    per_slot: Public[Annotated[Count, Field(ge=1)]] = 1
    equipped: Public[bool] = False
    notes: Public[Prose] = ""
    price: Public[Line] = ""  # for a single item, such as "5 ss"
    container: Public[bool] = Field(default=False, title="Holds other items")
    mount: Public[bool] = Field(default=False, title="Is a mount")  # it holds items, and nobody carries it
    carried: Public[bool] = True
    on_mount: Public[bool] = False  # what is neither carried nor on a mount is at camp
    inside: Public[Line] = ""  # a container's name

    @property
    def slots_used(self) -> int:
        if self.place is not Place.CARRIED or (self.inside and not self.fills_slots_inside):
            return 0
        return self.slots * -(-self.quantity // self.per_slot)

    @property
    def place(self) -> Place:
        if self.on_mount or (self.mount and self.carried):
            return Place.MOUNT
        return Place.CARRIED if self.carried else Place.CAMP

    @property
    def whereabouts(self) -> str:
        return f"in {self.inside}" if self.inside else self.place.value

    def at(self, place: Place) -> Self:
        carried, on_mount = place is Place.CARRIED, place is Place.MOUNT
        if (carried, on_mount) == (self.carried, self.on_mount):
            return self
        return self.but(carried=carried, on_mount=on_mount)

    def with_equipped(self, equipped: bool) -> Self:
        return self if equipped is self.equipped else self.model_copy(update={"equipped": equipped})

    @property
    def at_hand(self) -> bool:
        """Returns whether the character carries at least one."""
        return self.carried and self.quantity > 0

    @property
    def in_use(self) -> bool:
        return self.equipped and self.at_hand

    @property
    def circumstances(self) -> frozenset[When]:
        """Returns the values of an effect's `when` that are true while the item is equipped."""
        return frozenset()

    @property
    def label(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} ×{self.quantity}"
