"""Makes an NPC's random choices from the content on offer, weighted by its role."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Protocol, TypeVar

from grimsheet.content import catalog
from grimsheet.content.catalog import E
from grimsheet.content.roles import Kit, Role
from grimsheet.core.entry import Item
from grimsheet.core.sheet import C, Game, Sheet
from grimsheet.core.stat_changes import newly_broken
from grimsheet.text.words import fold

T = TypeVar("T")
ItemT = TypeVar("ItemT", bound=Item)

FAVORED = 12  # how many times likelier than the rest
WORN_SINGLY = ("armor", "shield")


class Content(Protocol):
    """Returns all of a game's entries of one kind. The generator sees content only through this."""

    def __call__(self, game: Game[Any], entry_type: type[E], /) -> Sequence[E]: ...


BUILT_IN: Content = catalog.offered


@dataclass(frozen=True)
class NpcChooser:
    game: Game[Any]
    role: Role
    random: Random
    content: Content = BUILT_IN
    traits: Mapping[str, str] = field(default_factory=dict)  # what the user asked for, which beats the role

    def offered(self, entry_type: type[E]) -> Sequence[E]:
        return self.content(self.game, entry_type)

    @cached_property
    def _favored(self) -> frozenset[str]:
        return frozenset(map(fold, self.role.favors))

    def favors(self, name: str) -> bool:
        return fold(name) in self._favored

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def draw(self, options: Sequence[T], weight: Callable[[T], float]) -> T:
        return self.random.choices(options, [weight(option) for option in options])[0]

    def liking(self, entry: E) -> float:
        """The entry's weight in a draw. No role can name what the user made, so that counts as half favored."""
        if self.favors(entry.name):
            return FAVORED
        return FAVORED / 2 if entry.is_users_own else 1

    def pick(self, entries: Iterable[E]) -> E | None:
        """Draws one entry, most likely one that the role favors. None if there are none."""
        options = list(entries)
        return self.draw(options, self.liking) if options else None

    def pick_fitting(self, entries: Iterable[E], fits: Callable[[E], bool]) -> E | None:
        """Draws what defines an NPC, such as its class: if it can, a favored entry or a user's own that fits."""
        options = list(entries)
        liked = [one for one in options if self.favors(one.name) or (one.is_users_own and fits(one))]
        return self.pick(liked or list(filter(fits, options)) or options)

    def asked(self, trait: str, entries: Iterable[E]) -> E | None:
        """The entry that the user asked for by this trait, if they did."""
        return next((one for one in entries if one.name == self.traits.get(trait)), None)

    def rank(self, attribute: str) -> int:
        """0 for the attribute that the role wants most. Those that it does not name come equal last."""
        wanted = [fold(name) for name in self.role.attributes]
        return wanted.index(attribute) if attribute in wanted else len(wanted) + 1

    def want(self, attribute: str) -> float:
        return 0.5 ** self.rank(attribute)

    def equip(
        self, sheet: Sheet[C], item_type: type[ItemT], kind: Callable[[ItemT], str], pick_up: Callable[[C, ItemT], C]
    ) -> Sheet[C]:
        """Gives the character the role's gear. The user's own items may stand in for those of the same `kind`."""
        items = {fold(item.name): item for item in self.offered(item_type)}
        own = [item for item in items.values() if item.is_users_own]
        for kit in self.role.gear:
            held: Sequence[Any] = sheet.character.inventory
            if not self._gets_kit(kit, sheet.character.level, held):
                continue
            named = [items[name] for name in map(fold, kit.one_of) if name in items]
            kinds = set(map(kind, named))
            alike = [item for item in own if kind(item) in kinds and not kit.quantity]
            options = named + self.random.sample(alike, min(len(alike), 1))
            worn = {kind(item) for item in held}.intersection(WORN_SINGLY)
            for item in self.random.sample(options, len(options)):
                if kind(item) in worn or any(one.name == item.name for one in held):
                    continue
                after = sheet.game.evaluate(pick_up(sheet.character, item.but(quantity=kit.quantity or item.quantity)))
                if not newly_broken(sheet, after):
                    sheet = after
                    break
        return sheet

    def _gets_kit(self, kit: Kit, level: int, held: Sequence[Item]) -> bool:
        beside = not kit.beside or any(fold(item.name) in map(fold, kit.beside) for item in held)
        return beside and level >= kit.level and self.chance(kit.chance)
