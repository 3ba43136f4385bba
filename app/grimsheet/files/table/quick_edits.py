"""Applies an edited cell of a stat block to a creature, and keeps what the cell does not show."""

from typing import Any

from grimsheet.core.model.character import Character
from grimsheet.core.records.record import Record
from grimsheet.spreadsheets.character_columns import CellEdit
from grimsheet.spreadsheets.creature_cells import QuickColumn
from grimsheet.spreadsheets.list_edits import paired

BUILT = "this character is built by the rules, and only a creature has this. Leave the cell empty."


def edit_quick(column: QuickColumn, change: CellEdit[Any]) -> Character:
    character: Character = change.character
    if character.quick is None:
        if column.field == "size" and "size" in type(character).model_fields:
            return character.but(size=change.cell)
        raise ValueError(BUILT)

    def parsed(cell: str) -> Any:
        return getattr(
            change.with_fields(quick={column.field: column.read(cell) if cell else None}).quick, column.field
        )

    held, typed = getattr(character.quick, column.field), parsed(change.cell)
    if held and typed and isinstance(held[0], Record):
        shown = parsed(column.write(character.quick, change.game.vitals))
        if len(shown) != len(held):
            raise ValueError("this cell does not show its entries one by one. Change them in Grimsheet.")
        rows = paired(enumerate(entry.name for entry in shown), [entry.name for entry in typed])
        typed = [
            entry if row is None else _with_changes(held[row], shown[row], entry)
            for entry, row in zip(typed, rows, strict=True)
        ]
    return character.but(quick=character.quick.but(**{column.field: typed}))


def _with_changes(held: Record, shown: Record, typed: Record) -> Record:
    """Changes the fields in which the edited line reads otherwise than the written one."""
    changes = {field: value for field, value in vars(typed).items() if value != getattr(shown, field)}
    return held.but(**changes) if changes else held
