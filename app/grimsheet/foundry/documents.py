"""Reads Foundry's documents, whose fields may be missing, null, or numbers written as text."""

import re
from collections.abc import Iterator
from dataclasses import field
from typing import Any, Generic, TypeVar

from grimsheet.core.records.record import LINE_LIMIT, NUMBER_LIMIT
from grimsheet.foundry.html_text import plain, without_secrets
from grimsheet.frozen import frozen
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import quoted

T = TypeVar("T")
Json = dict[str, Any]

LIST_LIMIT = 2_000  # of an actor's items, and of any other list in a document
_WHOLE = re.compile(r"\+*(-?[0-9]{1,7})(?:\.0*)?")


@frozen
class Converted(Generic[T]):
    """Holds the result of converting one document. `left` says in sentences what could not be converted."""

    name: str
    made: T | None = None
    left: tuple[str, ...] = ()
    fault: str = ""


def whole_in(value: object) -> int | None:
    found = _WHOLE.fullmatch(str(value)[:40].replace("−", "-").replace(" ", ""))
    return int(found[1]) if found and abs(int(found[1])) <= NUMBER_LIMIT else None


@frozen(eq=False)
class Node:
    """A document, or an object in one. A path is keys with dots between. All nodes of a document share `left`."""

    fields: dict[str, Any]
    owner: str = ""  # the name of the item that it is part of
    left: list[str] = field(default_factory=list)

    def raw(self, path: str) -> Any:
        found: Any = self.fields
        for key in path.split("."):
            if not isinstance(found, dict):
                return None
            found = found.get(key)
        return found

    def at(self, path: str) -> "Node":
        found = self.raw(path)
        return Node(found if isinstance(found, dict) else {}, self.owner, self.left)

    def each(self, path: str) -> "list[Node]":
        found = self.raw(path)
        # Foundry's forms can save a list as an object with numbered keys.
        members = list(found.values()) if isinstance(found, dict) else found
        if not isinstance(members, list):
            return []
        if len(members) > LIST_LIMIT:
            raise GrimsheetError(f"{path}: this list is longer than the limit of {LIST_LIMIT:,}.")
        objects = [member for member in members if isinstance(member, dict)]
        return [Node(member, str(member.get("name") or self.owner)[:LINE_LIMIT], self.left) for member in objects]

    def text(self, path: str) -> str:
        """Returns a field as text. Its secret sections are left out: only `secrets` gives those."""
        found = self.raw(path)
        if isinstance(found, str):
            return (without_secrets(found)[0] if "secret" in found else found).strip()
        return str(found) if type(found) in (int, float) else ""

    def prose(self, path: str) -> str:
        return plain(self.text(path))

    def secrets(self, deep: bool = False) -> Iterator[tuple[str, str]]:
        """Yields the text of each secret section and GM's note, after the name of the inner document that has it.

        The name is "" for the document's own. Only with `deep` are the documents inside it searched.
        """
        waiting: list[tuple[str, str, object]] = [
            ("", key, value) for key, value in reversed(list(self.fields.items()))
        ]
        while waiting:
            owner, key, value = waiting.pop()
            if key == "flags" or key.startswith("enriched"):  # other modules' data, and copies of descriptions
                continue
            if isinstance(value, str):
                if key == "gmnote" or "secret" in value:
                    text = plain(value if key == "gmnote" else without_secrets(value)[1])
                    yield from [(owner, text)] if text else []
            elif isinstance(value, list):
                waiting += [(owner, key, member) for member in reversed(value)]
            elif isinstance(value, dict) and (deep or not value.get("name")):
                inner = str(value.get("name") or owner)[:LINE_LIMIT]
                waiting += [(inner, name, member) for name, member in reversed(value.items())]

    def line(self, path: str) -> str:
        text = " ".join(self.text(path).split())
        if len(text) > LINE_LIMIT:
            self.leave(f"its {path} is too long for its field", text)
        return text[:LINE_LIMIT]

    def whole(self, path: str, usual: int = 0) -> int:
        text = self.text(path)
        number = whole_in(text) if text else None
        if text and number is None:
            self.leave(f"its {path} is {quoted(text)}, which is no whole number up to {NUMBER_LIMIT:,}")
        return usual if number is None else number

    def flag(self, path: str, usual: bool = False) -> bool:
        found = self.raw(path)
        return usual if found is None else str(found).lower() not in ("", "0", "false")

    def leave(self, what: str, text: str = "") -> None:
        """Records something that has no place, with any text that would be lost."""
        sentence = f"{self.owner}: {what}." if self.owner else f"{what[0].upper()}{what[1:]}."
        self.left.append(f"{sentence}\n{text}".strip())

    @property
    def name(self) -> str:
        return self.line("name")

    @property
    def type(self) -> str:
        return self.text("type").lower()

    @property
    def id(self) -> str:
        return self.text("_id") or self.text("id")

    @property
    def system(self) -> "Node":
        """Returns the game system's fields. Foundry kept them under `data` until version 10."""
        return self.at("system" if isinstance(self.raw("system"), dict) else "data")
