"""Keeps the GM's secrets when a file comes back without them, or with a player's words in their place."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import eq
from typing import TypeVar

from grimsheet.content.packs import Pack
from grimsheet.core.records.audience import Audience
from grimsheet.core.records.lineage import Lineage
from grimsheet.core.records.record import Record
from grimsheet.sharing.rows import identity_of, paired
from grimsheet.sharing.view import audiences, hidden_from, is_hidden
from grimsheet.sharing.wording import field_label, value_text
from grimsheet.text.words import quoted

R = TypeVar("R", bound=Record | Pack)
T = TypeVar("T")


class SecretKeeper:
    """Puts the secrets of a held record into one that came in a file made for `audience`.

    What that audience may not see stays as it is held. The GM's own file may change GM notes, but not blank them.
    `is_unchanged` says whether a secret's text, as it is held and as it arrives, is the same.
    """

    def __init__(self, audience: Audience, is_unchanged: Callable[[str, str], bool] = eq) -> None:
        self._audience, self._is_unchanged = audience, is_unchanged
        self.not_taken: list[str] = []  # what the file had in a secret's place

    def restored(self, arriving: R, held: R) -> R:
        if isinstance(arriving, Pack) and isinstance(held, Pack):
            kinds = {
                kind: self._rows(arriving.kinds.get(kind, ()), held.kinds.get(kind, ()))
                for kind in {**arriving.kinds, **held.kinds}
            }
            return replace(arriving, kinds={kind: entries for kind, entries in kinds.items() if entries})
        return self._value(arriving, held)

    def _value(self, arriving: T, held: object) -> T:
        if not isinstance(arriving, Record) or not isinstance(held, type(arriving)) or arriving == held:
            return arriving
        changes = {name: kept for name, kept in self._fields(arriving, held) if kept != getattr(arriving, name)}
        return arriving.but(**changes) if changes else arriving

    def _fields(self, arriving: Record, held: Record) -> Iterator[tuple[str, object]]:
        for name, needed in audiences(type(arriving)).items():
            new, old = getattr(arriving, name), getattr(held, name)
            if new == old:
                continue
            if needed > self._audience:
                blank = type(arriving).model_fields[name].get_default(call_default_factory=True)
                if old != blank and new != blank:
                    self.not_taken.append(f"{field_label(type(arriving), name)} {quoted(value_text(new))}")
                yield name, new if old == blank else old
            elif needed is Audience.GM and isinstance(new, str):
                yield name, new if new.strip() and not self._is_unchanged(old, new) else old
            elif needed is Audience.GM and isinstance(new, tuple) and all(isinstance(tag, str) for tag in (*new, *old)):
                yield name, old if self._is_unchanged(", ".join(old), ", ".join(new)) else new
            elif isinstance(new, tuple) and isinstance(old, tuple):
                yield name, self._rows(new, old, held)
            elif isinstance(new, Record) and ("name" not in vars(new) or identity_of(new) == identity_of(old)):
                yield name, self._value(new, old)

    def _rows(self, arriving: Sequence[T], held: Sequence[T], holder: Record | None = None) -> tuple[T, ...]:
        hidden = [row for row in held if is_hidden(row, self._audience, holder)]
        taken = set(map(identity_of, hidden))
        rows = [row for row in arriving if identity_of(row) not in taken] if hidden else arriving
        pairs = paired(held, rows, is_eager=True)
        restored = [self._value(row, held[pairs[at]]) if at in pairs else row for at, row in enumerate(rows)]
        for row in hidden:  # a record's row goes back to its place, or the record would count as changed
            restored.insert(len(restored) if holder is None else held.index(row), row)
        return tuple(restored)


def with_secrets_of(held: R, arriving: R) -> R:
    """Returns a character, document or pack from a file, with the held one's secrets.

    One that was exported and has no secret at all counts as made for players, since nobody was asked.
    """
    lineage: Lineage = vars(arriving)["left_as"]
    audience = lineage.made_for
    if lineage.versions and not hidden_from(arriving, Audience.OWNER):
        audience = min(audience, Audience.OWNER)
    return SecretKeeper(audience).restored(arriving, held)
