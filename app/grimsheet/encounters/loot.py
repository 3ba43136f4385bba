"""Items and coins that belong to no character: an encounter's loot, or a party's stash."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Self

from pydantic import GetPydanticSchema, SerializeAsAny, TypeAdapter, ValidationInfo, field_validator
from pydantic_core import core_schema

from grimsheet.content.catalog import context as reading_context
from grimsheet.core.belongings.trading import empty_purse, item_type, with_items
from grimsheet.core.belongings.wording import gear_text
from grimsheet.core.model.containers import Held, settled, unpacked
from grimsheet.core.model.entry import Item, Place
from grimsheet.core.model.play_state import clamp_count
from grimsheet.core.model.purse import Purse
from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import LINE_LIMIT, ROW_LIMIT, Count, Line, Name, Record
from grimsheet.core.sheets.sheet import Game
from grimsheet.games import GAMES
from grimsheet.text.words import quoted

LOG_LIMIT = 200  # lines
# `Loot.read` reads an item as the game's own type. Building a validator for the base type would slow the start.
GamesItem = Annotated[Item, GetPydanticSchema(lambda *_: core_schema.is_instance_schema(Item))]


@cache
def _list_reader(row_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(tuple[row_type, ...])


class Loot(Record):
    """Its fields have a character's names, so that the same edits serve both."""

    inventory: Public[tuple[GamesItem, ...]] = ()
    coins: Public[SerializeAsAny[Purse]] = Purse.with_defaults()  # of the game's own type, unless there are none

    @classmethod
    def read(cls, loot: object, info: ValidationInfo) -> object:
        """Reads a document's field with the item and coin types of the document's game."""
        if not isinstance(loot, Mapping) or "game" not in info.data:
            return loot
        return cls.model_validate(loot, context=GAMES[info.data["game"]])

    @field_validator("inventory", mode="before")
    @classmethod
    def _the_games_items(cls, items: object, info: ValidationInfo) -> object:
        if not (items and isinstance(game := info.context, Game)):
            return items
        return _list_reader(item_type(game)).validate_python(items, context=reading_context(game))

    @field_validator("coins", mode="before")
    @classmethod
    def _the_games_coins(cls, coins: object, info: ValidationInfo) -> object:
        if isinstance(coins, Mapping) and isinstance(info.context, Game):
            return empty_purse(info.context).model_validate(coins)
        return coins

    @field_validator("inventory")
    @classmethod
    def _contents_with_their_containers(cls, items: tuple[Item, ...]) -> tuple[Item, ...]:
        return settled(items)

    @field_validator("coins")
    @classmethod
    def _one_form_for_none(cls, coins: Purse) -> Purse:
        return coins if coins.text else Purse()

    @property
    def is_empty(self) -> bool:
        return not (self.inventory or self.coins.text)

    @property
    def text(self) -> str:
        """Returns all of it in words, such as "Sword ×4, Sack [Rope], 2 gc", or "" if it is empty."""
        items = (gear_text(self.inventory, place) for place in Place)
        return ", ".join(filter(None, (*items, self.coins.text)))

    def purse(self, game: Game) -> Purse:
        """Returns the coins as the game's own type, also if there are none."""
        return self.coins if self.coins.text else empty_purse(game)

    def with_coins(self, amount: Purse) -> Self:
        """Adds coins."""
        return self.but(coins=self.coins.plus(amount) if self.coins.text else amount) if amount.text else self

    def with_items(self, items: Sequence[Held]) -> Self:
        """Adds items. One that is loose and holds nothing joins any that is just like it."""
        return self.but(inventory=with_items(self.inventory, items, stacks_any=True))


class Collected(Record):
    """How many of an item or a coin a stash has collected from an encounter."""

    encounter: Public[Name]  # its id
    creature: Public[Line] = ""  # the id of the foe that had it, if any did
    creature_name: Public[Line] = ""
    name: Public[Name]
    is_coin: Public[bool] = False
    count: Public[Count] = 1

    identity = ("encounter", "creature", "name", "is_coin")
    verbs = ("collected", "can again collect")


class StashLine(Record):
    date: Public[datetime.date]
    text: Public[Line]

    verbs = ("noted", "struck out")

    def called(self, label: Callable[[str], str]) -> str:
        return quoted(self.text)


class Stash(Loot):
    """What a party holds in common.

    It lists what it has collected itself, so that going back in the history of either record cannot double any loot.
    """

    collected: Public[tuple[Collected, ...]] = ()
    log: Public[tuple[StashLine, ...]] = ()  # of what came and went, newest last

    @property
    def is_unused(self) -> bool:
        return self.is_empty and not (self.collected or self.log)

    def noting(self, day: datetime.date, text: str) -> Self:
        return self.but(log=[*self.log, StashLine(date=day, text=text[:LINE_LIMIT])][-LOG_LIMIT:])

    def marking(self, marks: Iterable[Collected]) -> Self:
        """Adds to what it has collected."""
        counts: Counter[Collected] = Counter()
        for taken in (*self.collected, *marks):
            counts[taken.but(count=0)] += taken.count
        return self.but(collected=[taken.but(count=clamp_count(count)) for taken, count in counts.items()][-ROW_LIMIT:])

    def joined(self, other: "Stash") -> Self:
        both = self.with_items(unpacked(other.inventory)).with_coins(other.coins).marking(other.collected)
        return both.but(log=[*self.log, *other.log][-LOG_LIMIT:])

    def relinked(self, ids: Mapping[str, str]) -> Self:
        collected = [
            taken.but(
                encounter=ids.get(taken.encounter, taken.encounter), creature=ids.get(taken.creature, taken.creature)
            )
            for taken in self.collected
        ]
        return self.but(collected=collected)
