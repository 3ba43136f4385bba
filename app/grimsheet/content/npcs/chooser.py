"""Makes an NPC's random choices from the content on offer, weighted by its role."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from grimsheet.content import catalog
from grimsheet.content.catalog import E
from grimsheet.content.npcs.roles import Promise, Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import Entry
from grimsheet.core.records.latest import for_latest
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.core.stats.figures import Figures, house_ruled
from grimsheet.frozen import frozen
from grimsheet.text.words import fold

T = TypeVar("T")

FAVORED = 12  # how many times likelier than the rest
COMMON = 0.55  # a choice is avoided once this share of a role has it, to stay well under two thirds


class Content(Protocol):
    """Returns all of a game's entries of one kind. The generator sees content only through this."""

    def __call__(self, game: Game, entry_type: type[E], /) -> Sequence[E]: ...


BUILT_IN: Content = catalog.offered


@for_latest
def _scores(sheet: Sheet) -> dict[str, int]:
    return {key: value for key in sheet.attributes if (value := sheet.stats[key].value) is not None}


def is_poor(sheet: Sheet, key: str) -> bool:
    """Returns whether `key` is an attribute below the character's own average."""
    scores = _scores(sheet)
    return key in scores and scores[key] * len(scores) < sum(scores.values())


def is_best(sheet: Sheet, key: str) -> bool:
    """Returns whether no attribute is higher than `key`. It is true of a stat that is no attribute."""
    scores = _scores(sheet)
    return key not in scores or scores[key] == max(scores.values())


def preferring(options: Iterable[T], *tests: Callable[[T], object]) -> list[T]:
    """Narrows the options by each test in turn. A test that none of them passes is left out."""
    left = list(options)
    for test in tests:
        left = list(filter(test, left)) or left
    return left


@dataclass
class RoleCounts:
    """How many NPCs of one role are made so far, and how many of them hold each entry."""

    made: int = 0
    holders: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, held: Iterable[Entry]) -> None:
        self.made += 1
        self.holders.update({(entry.kind, entry.name) for entry in held})

    def share(self, entry: Entry) -> float:
        """Returns the share of the role that would hold the entry if the next NPC took it, or 0 if none has yet."""
        holders = self.holders.get((entry.kind, entry.name))
        return (holders + 1) / (self.made + 1) if holders else 0


class _Index(Generic[E]):
    def __init__(self, entries: Sequence[E]) -> None:
        self.entries = entries
        self.by_name = {fold(entry.name): entry for entry in entries}
        self.own = [entry for entry in entries if entry.is_users_own]


@frozen
class NpcChooser:
    game: Game[Any]
    role: Role
    random: Random
    content: Content = BUILT_IN
    traits: Mapping[str, str] = field(default_factory=dict)  # what the user asked for, which beats the role
    theme: Theme | None = None
    counts: RoleCounts = field(default_factory=RoleCounts)
    party: set[tuple[str, str]] | None = None  # for a player's character, the kinds and names that the others hold
    found: dict[tuple[Content, Hashable], Any] = field(default_factory=dict)  # by `once`; a band's choosers share it

    def offered(self, entry_type: type[E]) -> Sequence[E]:
        return self._index(entry_type).entries

    def by_name(self, entry_type: type[E]) -> Mapping[str, E]:
        return self._index(entry_type).by_name

    def own(self, entry_type: type[E]) -> Sequence[E]:
        return self._index(entry_type).own

    def _index(self, entry_type: type[E]) -> "_Index[E]":
        return self.once(entry_type, lambda: _Index(self.content(self.game, entry_type)))

    def once(self, key: Hashable, find: Callable[[], T]) -> T:
        """Returns what `find` makes of the content. It is called once for each key, for the whole band."""
        if (self.content, key) not in self.found:
            self.found[self.content, key] = find()
        found: T = self.found[self.content, key]
        return found

    def figures(self, character: Character) -> Figures:
        return house_ruled(self.game.figures, character.house_rules)

    @cached_property
    def _favored(self) -> frozenset[str]:
        return frozenset(map(fold, (*self.role.favors, *self.role.always)))

    @cached_property
    def _of_theme(self) -> frozenset[str]:
        return frozenset(map(fold, self.theme.favors if self.theme else ()))

    def is_of_theme(self, name: str) -> bool:
        return fold(name) in self._of_theme

    def always_has(self, name: str) -> bool:
        return fold(name) in map(fold, self.role.always)

    def promises(self, promise: Promise) -> bool:
        return promise in self.role.promises

    def favors(self, name: str) -> bool:
        return fold(name) in self._favored

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def draw(self, options: Sequence[T], weight: Callable[[T], float]) -> T:
        return self.random.choices(options, [weight(option) for option in options])[0]

    def liking(self, entry: E) -> float:
        """Returns the entry's weight in a draw. The user's own entries count as half favored."""
        name = fold(entry.name)
        if name in self._of_theme:
            return FAVORED * 4
        if name in self._favored:
            return FAVORED
        return FAVORED / 2 if entry.is_users_own else 1

    def pick(self, entries: Iterable[E]) -> E | None:
        """Draws one entry, most likely one that the role favors. Returns None if there are none."""
        options = list(entries)
        return self.draw(options, self.liking) if options else None

    def varied(self, entries: Iterable[E]) -> list[E]:
        """Returns the entries that the role must have; else those that few of the role have; else the rarest."""
        options = list(entries)
        if self.role.always and (needed := [entry for entry in options if self.always_has(entry.name)]):
            return needed
        shares = [self.counts.share(entry) for entry in options]
        most = max(COMMON, min(shares, default=0))
        return [entry for entry, share in zip(options, shares, strict=True) if share <= most]

    def pick_skill(self, entries: Iterable[E], held: Iterable[Entry]) -> E | None:
        """Draws a skill or a profession that is not yet held. One of them is the theme's, if it names any."""
        known = {fold(entry.name) for entry in held}
        options = self.varied(entry for entry in entries if fold(entry.name) not in known)
        if self._of_theme and self._of_theme.isdisjoint(known):
            options = preferring(options, lambda entry: self.is_of_theme(entry.name))
        return self.pick(options)

    def pick_fitting(self, entries: Iterable[E], fits: Callable[[E], bool]) -> E | None:
        """Draws what defines an NPC, such as its class: if it can, a favored entry or a user's own that fits."""
        options = list(entries)
        liked = [entry for entry in options if self.favors(entry.name) or (entry.is_users_own and fits(entry))]
        fitting = list(filter(fits, options))
        return self.pick(self.not_in_party(liked) or self.not_in_party(fitting) or liked or fitting or options)

    def not_in_party(self, entries: Sequence[E]) -> Sequence[E]:
        """Returns the entries that no other player's character has. For an NPC, that is all of them."""
        party = self.party
        return [entry for entry in entries if (entry.kind, entry.name) not in party] if party else entries

    def asked(self, trait: str, entries: Iterable[E]) -> E | None:
        """Returns the entry that the user asked for by this trait, or None."""
        return next((entry for entry in entries if entry.name == self.traits.get(trait)), None)

    def rank(self, attribute: str) -> int:
        """Returns the attribute's place in the role's order, from 0. Those that it does not name come equal last."""
        return self._ranks.get(attribute, len(self._ranks) + 1)

    @cached_property
    def _ranks(self) -> Mapping[str, int]:
        return {name: place for place, name in enumerate(dict.fromkeys(map(fold, self.role.attributes)))}

    def want(self, attribute: str) -> float:
        return 0.5 ** self.rank(attribute)
