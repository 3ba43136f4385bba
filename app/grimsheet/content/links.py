"""Entries that name one another, such as a skill and its prerequisites."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from itertools import count, islice

from grimsheet.content.catalog import built_in, by_name, kinds_of, members_of, offered
from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.core.model.entry import Entry, Item
from grimsheet.core.model.feature import Feature
from grimsheet.core.sheets.sheet import Game
from grimsheet.frozen import frozen
from grimsheet.text.words import fold, quoted, suggestion

MOST_HINTS = 10  # each searches the whole catalog
LONGEST_CIRCLE = 8  # a longer circle of prerequisites is shortened in the message


@frozen(slots=True)
class Flaw:
    entry: Entry
    field: str
    cause: str
    refused: bool = True  # otherwise only worth a remark


def flaws(game: Game, entries: Iterable[Entry]) -> list[Flaw]:
    """Returns what is wrong with these entries. `game` must offer them."""
    entries, hints = list(entries), count()
    found = [
        Flaw(entry, field, "this is required.")
        for entry in entries
        for field in entry.needed
        if not getattr(entry, field)
    ]
    # Names that built-in entries use are allowed without an entry, such as the Hunter tree, which is no metamorphosis.
    usual = {
        (field, fold(name))
        for entry_type in {type(entry) for entry in entries if entry.refers}
        for entry in offered(built_in(game), entry_type)
        for field, _, name in entry.mentions()
    }
    kinds = kinds_of(game)
    for entry in entries:
        for field, kind, name in entry.mentions():
            known = by_name(game, kinds[kind])
            if fold(name) not in known and (field, fold(name)) not in usual:
                hint = suggestion(name, [other.name for other in known.values()]) if next(hints) < MOST_HINTS else ""
                cause = f"there is no {kind} called {quoted(name)}. {hint}".strip()
                found.append(Flaw(entry, field, cause, refused=kind == entry.kind))
    found += _prerequisite_circles(game, entries)
    found += [Flaw(entry, *doubt, refused=False) for entry in entries for doubt in entry.doubts()]
    return found + list(
        islice(_role_flaws(game, [entry for entry in entries if isinstance(entry, Role | Theme)]), MOST_HINTS)
    )


def _role_flaws(game: Game, roles: list[Role | Theme]) -> Iterator[Flaw]:
    """Finds the names in these roles and themes that the game does not know, and that the generator would pass over."""
    if not roles:
        return
    attributes = {fold(name): name for key in game.vitals.attributes for name in (key, game.stats[key].label)}
    items = {key: item.name for key, item in by_name(game, kinds_of(game)[Item.kind]).items()}
    role_names = {key: role.name for key, role in by_name(game, Role).items()}
    features = {key: feature.name for key, feature in by_name(game, Feature).items()}
    names = [entry.name for entry_type in game.entry_types for entry in offered(game, entry_type)]
    favored = {
        fold(name): name
        for name in (*names, *(name for usual in offered(built_in(game), Role) for name in usual.favors))
    }
    for role in roles:
        gear = [name for kit in role.gear for name in (*kit.one_of, *kit.beside)]
        if isinstance(role, Role):
            own = [
                ("attributes", "attribute", role.attributes, attributes),
                ("based_on", "role", role.based_on, role_names),
                ("features", "feature", tuple(name for kit in role.features for name in kit.one_of), features),
            ]
        else:
            own = [("roles", "role", role.roles, role_names)]
        for field, noun, typed, known in (*own, ("gear", "item", gear, items)):
            for name in (name for name in typed if fold(name) not in known):
                yield Flaw(
                    role, field, f"there is no {noun} called {quoted(name)}. {suggestion(name, known.values())}", False
                )
        # A size or a tradition can be favored too, so only a near miss is worth a word.
        for name in (name for name in role.favors[:MOST_HINTS] if fold(name) not in favored):
            for near in get_close_matches(fold(name[:100]), favored, n=1, cutoff=0.8):
                yield Flaw(role, "favors", f"{quoted(name)} may be a slip for {quoted(favored[near])}.", False)


def _prerequisite_circles(game: Game, entries: list[Entry]) -> Iterator[Flaw]:
    for entry_type in {type(entry): None for entry in entries if entry.kind in entry.refers.values()}:
        known, checked = (
            by_name(game, entry_type),
            {fold(entry.name): entry for entry in entries if type(entry) is entry_type},
        )
        graph: dict[str, list[str]] = {}
        waiting = list(checked)
        while waiting:
            if (key := waiting.pop()) in known and key not in graph:
                graph[key] = [fold(name) for _, kind, name in known[key].mentions() if kind == entry_type.kind]
                waiting += graph[key]
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            members = error.args[1][:0:-1]
            order = {key: at for at, key in enumerate(checked)}
            start = members.index(min(members, key=lambda key: order.get(key, len(order))))
            circle = [*members[start:], *members[: start + 1]]
            names = [quoted(known[key].name) for key in circle]
            shown = names if len(names) <= LONGEST_CIRCLE else [*names[: LONGEST_CIRCLE - 2], "…", names[-1]]
            field = next(field for field, kind in entry_type.refers.items() if kind == entry_type.kind)
            if blamed := checked.get(circle[0]):
                yield Flaw(blamed, field, f"the prerequisites go in a circle: {' needs '.join(shown)}.")


def copied_along(game: Game, old: Entry, new: Entry) -> list[Entry]:
    """Returns `new`, which was started from `old`. If its name differs, copies of `old`'s members follow it."""
    members = members_of(game, old.kind).get(fold(old.name))
    if fold(old.name) == fold(new.name) or not members:
        return [new]
    names = {fold(member.name): f"{member.name[:400]} ({new.name[:400]})" for member in members}
    copies = [
        member.following(old, new)
        .but(name=names[fold(member.name)])
        .renaming(member.kind, names)
        .with_switch_of(member)
        for member in members
    ]
    return [new.but(**dict.fromkeys(new.carries)), *copies]


def with_what_they_need(game: Game, entries: Iterable[Entry], among: Iterable[Entry]) -> list[Entry]:
    """Returns `entries`, and those of `among` that they refer to, at any remove, and `game` lacks.

    An entry that gathers others brings those along too, so that a metamorphosis keeps its skills.
    """
    spare: Mapping[tuple[str, str], Entry] = {(entry.kind, fold(entry.name)): entry for entry in among}
    members: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for key, entry in spare.items():
        for _, kind, name in entry.mentions():
            members.setdefault((kind, fold(name)), []).append(key)
    found = {(entry.kind, fold(entry.name)): entry for entry in entries}
    waiting = list(found.values())
    while waiting:
        entry = waiting.pop()
        named = [(kind, fold(name)) for _, kind, name in entry.mentions()]
        wanted = [(kind, name) for kind, name in named if name not in by_name(game, kinds_of(game)[kind])]
        if entry.carries:
            wanted += members.get((entry.kind, fold(entry.name)), ())
        for key in wanted:
            if key in spare and key not in found:
                found[key] = spare[key]
                waiting.append(spare[key])
    return list(found.values())
