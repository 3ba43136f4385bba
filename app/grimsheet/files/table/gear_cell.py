"""A character's gear in one cell: "Sword, Arrows ×20, Mail (at camp)"."""

import re
from collections.abc import Iterable
from typing import Any

from grimsheet.core.belongings import trading
from grimsheet.core.model import edits
from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import Item, Place
from grimsheet.core.sheets.sheet import Game
from grimsheet.games import definition
from grimsheet.spreadsheets.cells import counted_entry
from grimsheet.spreadsheets.character_columns import CellEdit
from grimsheet.spreadsheets.list_edits import paired
from grimsheet.text.lists import joined, split

_PLACED = re.compile(rf"(.*\S) ?\(({Place.CAMP}|{Place.MOUNT})\)", re.IGNORECASE | re.DOTALL)


def write_gear(character: Character) -> str:
    """Lists the gear, equipped items first, since a row without a record has the first of each kind equipped."""
    return joined(map(_text, sorted(character.inventory, key=lambda item: not item.equipped)))


def read_gear(cell: str) -> list[dict[str, Any]]:
    return [_fields(text) for text in split(cell)]


def with_gear(game: Game, character: Character, items: Iterable[Item]) -> Character:
    """Adds items. One that is carried is equipped if a player would equip it."""
    pick_up = definition(game).character_columns().pick_up
    for item in items:
        character = pick_up(character, item) if item.carried else edits.append(character, "inventory", item)
    return character


def edit_gear(change: CellEdit[Any]) -> Character:
    """Applies an edited gear cell. Items still named keep their figures, notes, containers and equipped state."""
    character: Character = change.character
    typed = split(change.cell)
    rows = _rows(character.inventory, typed)
    # Moving an item may split or stack rows, so that comes last, when nothing else counts on their order.
    moves: list[tuple[int, Place]] = []
    gone = sorted(set(range(len(character.inventory))) - set(rows))
    for text, row in zip(typed, rows, strict=True):
        if row is None or text == _text(item := character.inventory[row]):
            continue
        label, place = _label_and_place(text)
        if label.casefold() != item.label.casefold():
            character = edits.change(character, "inventory", row, quantity=_quantity(label, item))
        if place is not _shown_place(item):
            moves.append((row - sum(other < row for other in gone), place))
    for row in reversed(gone):
        character = edits.remove(character, "inventory", row)
    for item, place in [(character.inventory[row], place) for row, place in moves]:
        if item in character.inventory and place is not _shown_place(item):  # or it has moved with its container
            to = Place.MOUNT if item.mount and place is Place.CARRIED else place
            character = trading.stow(character, character.inventory.index(item), to)
    new = [_fields(text) for text, row in zip(typed, rows, strict=True) if row is None]
    return with_gear(change.game, character, change.with_fields(inventory=new).inventory)


def _rows(items: tuple[Item, ...], typed: list[str]) -> list[int | None]:
    """Finds the item that each text stands for: by the whole text, else by its label, else by its name."""
    rows: list[int | None] = [None] * len(typed)
    labels = [_label_and_place(text)[0] for text in typed]
    for of_item, texts in (
        (_text, typed),
        (lambda item: item.label, labels),
        (lambda item: item.name, labels),
        (lambda item: item.name, [counted_entry(label, "quantity")["name"] for label in labels]),
    ):
        free = [(row, of_item(item)) for row, item in enumerate(items) if row not in rows]
        waiting = [at for at, row in enumerate(rows) if row is None]
        for at, row in zip(waiting, paired(free, [texts[at] for at in waiting]), strict=True):
            rows[at] = row
    return rows


def _quantity(label: str, item: Item) -> object:
    """Returns the label's quantity. A number that is part of the item's name, as in "Potion (2)", is not a count."""
    return 1 if label.casefold() == item.name.casefold() else counted_entry(label, "quantity").get("quantity", 1)


def _shown_place(item: Item) -> Place:
    return Place.CARRIED if item.mount and item.place is Place.MOUNT else item.place


def _text(item: Item) -> str:
    place = _shown_place(item)
    return item.label if place is Place.CARRIED else f"{item.label} ({place})"


def _label_and_place(text: str) -> tuple[str, Place]:
    found = _PLACED.fullmatch(text[:2000])
    return (found[1], Place(found[2])) if found else (text, Place.CARRIED)


def _fields(text: str) -> dict[str, Any]:
    label, place = _label_and_place(text)
    away = {} if place is Place.CARRIED else {"carried": False, "on_mount": place is Place.MOUNT}
    return counted_entry(label, "quantity") | away
