"""What a game tells a picker: its offers, what they filter by, and what a big choice leads to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from functools import cached_property, lru_cache
from typing import Any, Generic

from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import E
from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.frozen import frozen
from grimsheet.text.words import searchable
from grimsheet_ui.fields.forms.inputs import FormLines
from grimsheet_ui.state.binding import NamedEdit

# Offers are made anew after each pick, and most of their words stay the same.
_searchable = lru_cache(maxsize=50_000)(searchable)

Wording = str | Callable[[], str]  # a function is called once the words are needed, which suits a list of thousands


@frozen
class Offer(Generic[E]):
    entry: E
    line: Wording = ""  # under its name
    why_not: str = ""  # a warning only: the user may take it anyway
    name: str = ""  # shown in place of the entry's name, if given
    about: Wording = ""  # shown in place of the entry's description, if given

    @cached_property
    def facts(self) -> str:
        return self.line() if callable(self.line) else self.line

    @cached_property
    def text(self) -> str:
        return self.about() if callable(self.about) else self.about

    @property
    def title(self) -> str:
        return self.name or self.entry.name

    @cached_property
    def key(self) -> str:
        return _searchable(self.title)

    @cached_property
    def words(self) -> str:
        return " ".join(("", self.key, _searchable(self.facts), _searchable((self.text or self.entry.text)[:2000])))


@frozen
class Facet(Generic[E]):
    """Something that the game sorts entries by, such as their tradition. An entry may have several values, or ""."""

    name: str
    value: Callable[[E], str | tuple[str, ...]]

    def values(self, *entries: E) -> set[str]:
        found = set(map(self.value, entries))
        return {value for held in found for value in ((held,) if isinstance(held, str) else held)}


@frozen
class Milestone:
    """One level or template of a big choice."""

    mark: str  # "3" or "B"; two futures side by side are lined up by it
    title: str
    gains: str = ""
    abilities: Sequence[tuple[str, str]] = ()  # each with its name, and what it does
    reached: bool = False  # the character would have it at once


@frozen
class Future:
    """All that a big choice leads to."""

    about: str
    milestones: Sequence[Milestone] = ()
    gains: str = ""  # what it gives at every level
    drawing: Callable[[], QWidget] | None = None  # makes what follows the milestones, such as a skill tree


@frozen
class PickerSource(Generic[C, E]):
    """Tells a picker what is on offer, how an entry is taken, and which form makes the user's own."""

    noun: str
    entry_type: type[E]
    offers: Callable[[Sheet[C]], Iterable[Offer[E]]]
    take: Callable[[E], NamedEdit[C]]
    lines: FormLines
    many: bool = True  # the picker stays open for more
    start: Mapping[str, Any] = field(default_factory=dict)  # the first values of the user's own entry
    facets: Sequence[Facet[E]] = ()  # every picker also filters by book
    future: Callable[[Sheet[C], E], Future] | None = None  # with this, the offers are tiles
    sorts_by_damage: bool = True


def matching(offers: list[Offer[E]], typed: str) -> list[Offer[E]]:
    """Returns the matching offers. Matches by name come first even if they break a rule, or Enter would add another."""
    if not typed:
        return offers
    named = [offer for offer in offers if typed in offer.key]
    named.sort(key=lambda offer: (offer.key != typed, bool(offer.why_not), not offer.key.startswith(typed)))
    others = [offer for offer in offers if typed not in offer.key]
    for word in typed.split():
        start = f" {word}"
        others = [offer for offer in others if start in offer.words]
    return named + others
