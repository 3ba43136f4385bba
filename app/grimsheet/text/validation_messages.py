"""Words pydantic's findings for people: the place, then the cause."""

import re
from collections.abc import Iterable

from pydantic import (
    ValidationError,
)
from pydantic_core import ErrorDetails

from grimsheet.frozen import frozen
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import quoted, suggestion

_NEEDED = {
    "int": "a whole number",
    "finite": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list in square brackets",
}


class Refusal(ValueError):
    """Raised by a validator to blame a place below the one that it validates."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place


class UnknownName(Refusal):
    """A name that the catalog lacks. `cause` is the message without its advice, which suits only a character file."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{cause} Or write it out in full.")
        self.name, self.cause = name, cause


class NeedsObject(ValueError):
    """A bare word stands where a record with no short form belongs."""


@frozen(slots=True)
class ValidationMessage:
    path: tuple[str | int, ...]
    cause: str
    error: Exception | None = None  # what a validator raised

    def __str__(self) -> str:
        return f"{_place(self.path)}: {self.cause}" if self.path else self.cause


def validation_messages(error: ValidationError, an_object: str = "an object") -> list[ValidationMessage]:
    """Returns a message for each finding. `an_object` is the file format's word for fields in curly brackets."""
    found = []
    details = error.errors(include_url=False)
    holders = {detail["loc"][:depth] for detail in details for depth in range(len(detail["loc"]))}
    for detail in details:
        if detail["type"] == "too_short" and detail["loc"] in holders:
            continue  # it only seems short because its wrong members were not counted
        raised = detail.get("ctx", {}).get("error")
        below = raised.place if isinstance(raised, Refusal) else ()
        # A union adds the names of its members to the path.
        path = tuple(part for part in detail["loc"] if "[" not in str(part))
        cause = _cause(detail, an_object) if raised is None or isinstance(raised, NeedsObject) else str(raised)
        found.append(ValidationMessage(path + below, cause, raised))
    return found


def fault_of(error: GrimsheetError | ValidationError) -> str:
    """Returns the error's message or, of several faults, the first with its place."""
    return str(validation_messages(error)[0] if isinstance(error, ValidationError) else error)


def _place(path: Iterable[str | int]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{quoted(part)[1:-1]}" for part in path).lstrip(".")


def _shown(given: object) -> str:
    if isinstance(given, list):
        return "a list"
    return "an object" if isinstance(given, dict) else quoted(given)


def _cause(detail: ErrorDetails, an_object: str) -> str:
    kind, given, limits = detail["type"], detail["input"], detail.get("ctx", {})
    shown = _shown(given)
    if kind.startswith("model") or isinstance(limits.get("error"), NeedsObject):
        return f"{an_object} in curly brackets is needed, not {shown}."
    match kind:
        case "missing":
            return "this is required."
        case "greater_than_equal":
            return f"the least allowed is {limits['ge']}, not {shown}."
        case "less_than_equal":
            return f"the most allowed is {limits['le']}, not {shown}."
        case "string_too_short":
            return "this cannot be empty."
        case "string_too_long":
            return f"this is longer than the limit of {limits['max_length']:,} characters."
        case "string_unicode":
            return "this text holds half of a Unicode character."
        case "too_long":
            return f"this list can hold at most {limits['max_length']}."
        case "too_short":
            return f"this list needs at least {limits['min_length']}."
        case "enum" | "literal_error":
            choices = re.findall(r"'(.*?)'", limits["expected"])
            return f"{shown} is not a choice here. {suggestion(str(given), choices)}"
    needed = _NEEDED.get(kind.partition("_")[0])
    return f"{needed} is needed, not {shown}." if needed else f"{detail['msg']}."
