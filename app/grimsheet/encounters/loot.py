"""Items and coins that belong to no character: an encounter's loot, or a party's stash."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import SerializeAsAny, ValidationInfo, field_validator

from grimsheet.content.catalog import context as reading_context
from grimsheet.core.belongings.trading import item_type, with_items
from grimsheet.core.belongings.wording import gear_text
from grimsheet.core.model.containers import Held, settled
from grimsheet.core.model.entry import Item, Place
from grimsheet.core.model.purse import Purse
from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Record
from grimsheet.core.sheets.sheet import Game
from grimsheet.games import GAMES


class Loot(Record):
    """Its fields have a character's names, so that the same edits serve both."""

    inventory: Public[tuple[SerializeAsAny[Item], ...]] = ()  # of the game's own type
    coins: Public[SerializeAsAny[Purse]] = Purse()  # likewise, unless there are none

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        if not isinstance(context, Game):
            return fields
        items, coins = fields.get("inventory"), fields.get("coins")
        if isinstance(items, list | tuple):
            reading = reading_context(context)
            fields["inventory"] = [item_type(context).model_validate(item, context=reading) for item in items]
        if isinstance(coins, Mapping):
            fields["coins"] = empty_purse(context).model_validate(coins)
        return fields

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


def empty_purse(game: Game) -> Purse:
    purse: Purse = game.character_type.model_fields["coins"].default
    return purse


def read_loot(loot: object, info: ValidationInfo) -> object:
    """Reads a document's field with the item and coin types of the document's game."""
    if not isinstance(loot, Mapping) or "game" not in info.data:
        return loot
    return Loot.model_validate(loot, context=GAMES[info.data["game"]])
