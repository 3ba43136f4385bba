"""The GM notes on the entries that a record holds, however deep they lie."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from grimsheet.core.records.latest import for_recent
from grimsheet.core.records.record import Record, fields_with_parts, has_parts


def noted(value: Any) -> Iterator[tuple[str, str]]:
    """Yields the name and the GM notes of each record in `value` that has any, the outer ones first."""
    if isinstance(value, tuple):
        parts: Iterable[Any] = value
    elif has_parts(value.__class__):
        fields = vars(value)
        if fields.get("gm_notes", "").strip():
            yield fields["name"], fields["gm_notes"]
        parts = fields_with_parts(value).values()
    else:
        return
    for part in parts:
        if has_parts(part.__class__):
            yield from noted(part) if isinstance(part, tuple) else _notes_in(part)


@for_recent
def _notes_in(record: Record) -> tuple[tuple[str, str], ...]:
    return tuple(noted(record))


def all_gm_notes(record: Record) -> str:
    """Returns the record's own GM notes, followed by those of its entries under their names."""
    inner = dict.fromkeys(noted(tuple(fields_with_parts(record).values())))
    paragraphs = [vars(record).get("gm_notes", ""), *(f"{name}: {notes}" for name, notes in inner)]
    return "\n\n".join(filter(None, paragraphs))


def with_gm_notes(value: Any, notes_for: Callable[[Any], str]) -> Any:
    """Returns `value` with the GM notes of each entry in it replaced by what `notes_for` gives for that entry."""
    if isinstance(value, tuple):
        return tuple(with_gm_notes(part, notes_for) for part in value)
    if not isinstance(value, Record):
        return value
    old = vars(value)
    fields = {key: with_gm_notes(part, notes_for) for key, part in fields_with_parts(value).items()}
    if "gm_notes" in old:
        fields["gm_notes"] = notes_for(value)
    return value if all(fields[key] == old[key] for key in fields) else value.but(**fields)


def without_gm_notes(value: Any) -> Any:
    """Clears the notes for comparing entries, since a note is no rule of the game."""
    return with_gm_notes(value, lambda _entry: "")
