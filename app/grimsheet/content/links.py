"""Entries that name one another, such as a skill and its prerequisites."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import count
from typing import Any

from grimsheet.content.catalog import built_in, by_name, kinds_of, members_of, offered
from grimsheet.core.entry import Entry
from grimsheet.core.sheet import Game
from grimsheet.core.words import fold, quoted, suggestion

MOST_HINTS = 10  # each searches the whole catalog
LONGEST_CIRCLE = 8  # that is spelled out


@dataclass(frozen=True, slots=True)
class Flaw:
    entry: Entry
    field: str
    cause: str
    refused: bool = True  # otherwise only worth a remark


def flaws(game: Game[Any], entries: Iterable[Entry]) -> list[Flaw]:
    """What is wrong with these entries among all that `game` offers, which includes them."""
    entries, hints = list(entries), count()
    found = [
        Flaw(entry, field, "this is required.")
        for entry in entries
        for field in entry.needed
        if not getattr(entry, field)
    ]
    # Such as the Hunter tree, which is no metamorphosis.
    usual = {
        (field, fold(name))
        for entry_type in {type(entry) for entry in entries if entry.refers}
        for one in offered(built_in(game), entry_type)
        for field, _, name in one.mentions()
    }
    kinds = kinds_of(game)
    for entry in entries:
        for field, kind, name in entry.mentions():
            known = by_name(game, kinds[kind])
            if fold(name) not in known and (field, fold(name)) not in usual:
                hint = suggestion(name, [one.name for one in known.values()]) if next(hints) < MOST_HINTS else ""
                cause = f"there is no {kind} called {quoted(name)}. {hint}".strip()
                found.append(Flaw(entry, field, cause, refused=kind == entry.kind))
    return found + list(_circles(game, entries))


def _circles(game: Game[Any], entries: list[Entry]) -> Iterator[Flaw]:
    for entry_type in {type(entry): None for entry in entries if entry.kind in entry.refers.values()}:
        known, mine = by_name(game, entry_type), {fold(one.name): one for one in entries if type(one) is entry_type}
        graph: dict[str, list[str]] = {}
        waiting = list(mine)
        while waiting:
            if (key := waiting.pop()) in known and key not in graph:
                graph[key] = [fold(name) for _, kind, name in known[key].mentions() if kind == entry_type.kind]
                waiting += graph[key]
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            members = error.args[1][:0:-1]
            order = {key: at for at, key in enumerate(mine)}
            start = members.index(min(members, key=lambda key: order.get(key, len(order))))
            circle = [*members[start:], *members[: start + 1]]
            names = [quoted(known[key].name) for key in circle]
            shown = names if len(names) <= LONGEST_CIRCLE else [*names[: LONGEST_CIRCLE - 2], "…", names[-1]]
            field = next(field for field, kind in entry_type.refers.items() if kind == entry_type.kind)
            if blamed := mine.get(circle[0]):
                yield Flaw(blamed, field, f"the prerequisites go in a circle: {' needs '.join(shown)}.")


def copied_along(game: Game[Any], old: Entry, new: Entry) -> list[Entry]:
    """`new`, which was started from `old`. Under another name it gets its own copy of what hangs from `old`."""
    members = members_of(game, old.kind).get(fold(old.name))
    if fold(old.name) == fold(new.name) or not members:
        return [new]
    names = {fold(one.name): f"{one.name[:400]} ({new.name[:400]})" for one in members}
    copies = [one.following(old, new).but(name=names[fold(one.name)]).renaming(one.kind, names) for one in members]
    return [new.but(**dict.fromkeys(new.carries)), *copies]


def with_what_they_need(game: Game[Any], entries: Iterable[Entry], among: Iterable[Entry]) -> list[Entry]:
    """These, and those of `among` that they lead to and `game` does not offer."""
    spare: Mapping[tuple[str, str], Entry] = {(one.kind, fold(one.name)): one for one in among}
    found = {(one.kind, fold(one.name)): one for one in entries}
    waiting = list(found.values())
    while waiting:
        for _, kind, name in waiting.pop().mentions():
            key = (kind, fold(name))
            if key in spare and key not in found and key[1] not in by_name(game, kinds_of(game)[kind]):
                found[key] = spare[key]
                waiting.append(spare[key])
    return list(found.values())
