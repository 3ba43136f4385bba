"""Keeps the user's answers to unread phrases when an entry is read again or updated."""

from typing import Any, TypeVar

from grimsheet.core.model.entry import Entry
from grimsheet.core.model.quick import QuickAttack
from grimsheet.core.records.unread import Location, PartlyRead, partly_read, with_part

E = TypeVar("E", bound=Entry)

# The fields that an answer may add to.
_AMOUNTS = ("damage", "heals", "maddens", "corrupts", "lasts_times", "measures")
_ANSWERED = (*_AMOUNTS, "to_hit", "boons", "save_boons", "save_bonus", "lasts", "situations", "answered")


def with_answers_of(old: Entry | None, new: E) -> E:
    """Returns the new entry with the old one's answers, in each part whose words and figures are still the same."""
    for location, part in list(partly_read(new)) if old else ():
        held = _part_at(old, location)
        if type(held) is not type(part) or _words(held) != _words(part) or not set(held.unread) < set(part.unread):
            continue
        fields = {key: vars(held)[key] for key in _ANSWERED if key in vars(held)}
        if all(_only_adds_to(vars(part)[key], value) for key, value in fields.items()):
            fields |= {key: vars(held)[key] for key in ("unread", "basis") if key in vars(held)}
            new = with_part(new, location, _part_at(new, location).but(**fields))
    return new


def _part_at(whole: Any, location: Location) -> Any:
    for step in location:
        if isinstance(step, int):
            whole = whole[step] if whole and step < len(whole) else None
        else:
            whole = getattr(whole, step, None)
    return whole


def _words(part: PartlyRead) -> list[object]:
    """Returns all that the part's action is read from."""
    line = ("to_hit", "boons", "damage", "roll_note", "plus") if isinstance(part, QuickAttack) else ()
    return [vars(part).get(key) for key in ("name", "text", "duration", *line)]


def _only_adds_to(fresh: Any, answered: Any) -> bool:
    """Returns whether the answered value still holds the fresh one, so that keeping it hides no correction."""
    if not fresh or fresh == answered:
        return True
    if isinstance(answered, str):
        return answered.startswith(f"{fresh} plus ") or answered.endswith(f"+{fresh}")
    return isinstance(answered, tuple) and answered[: len(fresh)] == fresh
