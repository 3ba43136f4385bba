"""Follows items that changed hands. A merge of one record cannot, so it might double one or lose its GM notes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grimsheet.content.packs import Pack
from grimsheet.core.belongings.trading import quantities
from grimsheet.core.model.character import Character
from grimsheet.core.model.containers import packed, unpacked
from grimsheet.core.model.entry import Item
from grimsheet.encounters.document import Document
from grimsheet.frozen import frozen
from grimsheet.sharing.merging import Disagreement, Side

Holder = Character | Document | Pack  # a document holds items in its stash, and a pack holds none


class HolderVersions(NamedTuple):
    """One holder's versions in a merge."""

    base: Holder
    mine: Holder
    theirs: Holder
    merged: Holder


@frozen
class DoubleGift:
    """Each counter is keyed by a holder's position among the `HolderVersions`."""

    name: str
    giver: int
    question: Disagreement | None  # None if both sides gave it to the same holders
    surplus: dict[Side, Counter[int]]  # how many each holder must give up, by the answer


def double_gifts(holders: Sequence[HolderVersions]) -> Iterator[DoubleGift]:
    """Yields each item of which both sides took as many from one holder, and of which the merge makes more.

    Where the sides took different numbers, the merge of the giver asks about that already.
    """
    changes = [[_changes(base, version) for version in versions] for base, *versions in holders]
    seen = set()
    for giver, (my_changes, their_changes, _) in enumerate(changes):
        for name, change in my_changes.items():
            if change >= 0 or change != their_changes[name] or name in seen:
                continue
            seen.add(name)
            mine, theirs, merged = (+Counter(dict(enumerate(own[at][name] for own in changes))) for at in range(3))
            extra = min(merged.total() - max(mine.total(), theirs.total()), -change)
            if extra > 0:
                question = Disagreement(("Given away", name), False, _told(holders, mine), _told(holders, theirs))
                surplus = {Side.MINE: _first(merged - mine, extra), Side.THEIRS: _first(merged - theirs, extra)}
                yield DoubleGift(name, giver, question if mine != theirs else None, surplus)


def with_fewer(holder: Holder, name: str, count: int) -> Holder:
    """Takes so many of an item from its last rows. The contents of a container that goes come loose."""
    held = unpacked(_items(holder))
    for belonging in reversed(held[:]):
        if belonging.item.name == name and (taken := min(count, belonging.item.quantity)):
            count -= taken
            belonging.item = belonging.item.but(quantity=belonging.item.quantity - taken)
            if not belonging.item.quantity:
                held.remove(belonging)
    return _with_items(holder, packed(held))


def lost_notes(before: Holder, after: Holder) -> dict[str, str]:
    """Returns the GM notes of the items that the holder no longer has, by the item's name."""
    kept = {item.gm_notes for item in _items(after)}
    return {item.name: item.gm_notes for item in _items(before) if item.gm_notes and item.gm_notes not in kept}


def with_notes(before: Holder, after: Holder, notes: Mapping[str, str]) -> Holder:
    """Gives each item that the holder has gained the GM notes for its name, unless it has some."""
    gained = Counter({name: count for name, count in _changes(before, after).items() if count > 0 and name in notes})
    items = list(_items(after))
    for row, item in reversed(list(enumerate(items))):
        if gained[item.name] > 0 and not item.gm_notes:
            gained[item.name] -= item.quantity
            items[row] = item.but(gm_notes=notes[item.name])
    return _with_items(after, items)


def _with_items(holder: Holder, items: Sequence[Item]) -> Holder:
    if tuple(items) == _items(holder):
        return holder
    if isinstance(holder, Document):
        return holder.but(stash=holder.stash.but(inventory=items))
    return holder.but(inventory=items) if isinstance(holder, Character) else holder


def _items(holder: Holder) -> tuple[Item, ...]:
    if isinstance(holder, Document):
        return holder.stash.inventory
    return holder.inventory if isinstance(holder, Character) else ()


def _changes(before: Holder, after: Holder) -> Counter[str]:
    """Returns how many of each item the holder has gained. A loss is negative."""
    changes = quantities(_items(after))
    changes.subtract(quantities(_items(before)))
    return changes


def _first(counts: Counter[int], most: int) -> Counter[int]:
    """Returns the counts, cut off where together they reach `most`."""
    first: Counter[int] = Counter()
    for position, count in counts.items():
        first[position] = min(count, most - first.total())
    return +first


def _told(holders: Sequence[HolderVersions], gains: Counter[int]) -> list[str]:
    def name(holder: Holder) -> str:
        return holder.title if isinstance(holder, Character) else "the stash"

    return [f"{count} to {name(holders[position].merged)}" for position, count in gains.items()]
