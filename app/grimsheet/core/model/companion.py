"""A companion is a character with a link to its owner. Only the companion holds the link."""

from collections.abc import Iterable, Mapping
from typing import Any

from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Name, Record

COMPANION = "Companion"
ROLES = ("Mount", "Hireling", "Summoned creature", "Pet", COMPANION)


class Companion(Record):
    owner: Public[Name]  # a character's id
    role: Public[Name] = COMPANION

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        return {"owner": word}


class Links:
    """The links between some characters and their companions.

    A link to an owner who is not among them is ignored, and counts again once that owner is restored or imported. Links
    that form a circle are ignored too.
    """

    def __init__(self, owners: Mapping[str, str]) -> None:
        """`owners` maps every character's id to its owner's id, or to ""."""
        self._owners = {id: owner for id, owner in owners.items() if owner and owner in owners}
        for id in _in_circles(self._owners):
            del self._owners[id]
        self._companions: dict[str, list[str]] = {}
        for id, owner in self._owners.items():
            self._companions.setdefault(owner, []).append(id)

    @classmethod
    def of(cls, companions: Mapping[str, Companion | None]) -> "Links":
        """`companions` maps every character's id to its `companion` field."""
        return cls({id: companion.owner if companion else "" for id, companion in companions.items()})

    def __bool__(self) -> bool:
        return bool(self._owners)

    def owner_of(self, id: str) -> str | None:
        return self._owners.get(id)

    def companions_of(self, id: str) -> list[str]:
        return self._companions.get(id, [])

    def above(self, id: str) -> list[str]:
        """Returns the ids of the character's owner, that owner's owner, and so on."""
        found = []
        while owner := self._owners.get(id):
            found.append(id := owner)
        return found

    def may_own(self, owner: str, id: str) -> bool:
        return id != owner and id not in self.above(owner)

    def with_companions(self, ids: Iterable[str]) -> list[str]:
        """Returns the ids without repeats, each followed by those of its companions and of theirs."""
        wanted = dict.fromkeys(ids)
        waiting = [id for id in reversed(wanted) if not any(owner in wanted for owner in self.above(id))]
        found = []
        while waiting:
            found.append(id := waiting.pop())
            waiting += reversed(self.companions_of(id))
        return found


def _in_circles(owners: Mapping[str, str]) -> list[str]:
    found: list[str] = []
    seen: set[str] = set()
    for start in owners:
        path, id = [], start
        while id in owners and id not in seen:
            seen.add(id)
            path.append(id)
            id = owners[id]
        if id in path:
            found += path[path.index(id) :]
    return found
