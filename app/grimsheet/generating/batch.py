"""Edits that a GM makes to many characters at once."""

import re
from collections.abc import Iterable, Iterator

from grimsheet.core.model.character import Character
from grimsheet.text.words import fold

NAME_ROOM = 200
_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


def _stem(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 0)


def copies(originals: Iterable[Character], count: int, names: Iterable[str]) -> Iterator[Character]:
    """Yields `count` unwounded copies of each, numbered on from the highest number among `names`."""
    highest: dict[str, int] = {}
    for stem, number in map(_stem, names):
        highest[fold(stem)] = max(highest.get(fold(stem), 0), number)
    originals = list(originals)
    owners = {original.companion.owner for original in originals if original.companion} & {
        original.id for original in originals if original.id
    }
    # Each copy of a companion goes with one copy of its owner. These ids last until the copies are stored.
    ids = [{id: f"copy {at} of {position}" for position, id in enumerate(owners)} for at in range(count)]
    for original in originals:
        stem = _stem(original.title[:NAME_ROOM])[0]
        for new in ids:
            highest[fold(stem)] = number = highest.get(fold(stem), 0) + 1
            yield original.but(id=new.get(original.id or ""), name=f"{stem} {number}", play=None).relinked(new)


def at_level(character: Character, level: int) -> Character:
    """Returns the character at this level, or at the nearest that its game has."""
    return character.but(level=min(max(level, character.levels[0]), character.levels[-1]))
