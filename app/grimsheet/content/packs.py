"""A pack: the user's own content for one game, and perhaps a set of house rules. It is data, and runs nothing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace
from typing import Self, TypeVar

from grimsheet.core.model.entry import Entry
from grimsheet.core.model.rule_set import RuleSet
from grimsheet.core.records.audience import Public
from grimsheet.core.records.lineage import Lineage
from grimsheet.core.records.record import ROW_LIMIT, Line, Prose, Record
from grimsheet.core.stats.stat import Basis
from grimsheet.frozen import frozen
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import counted, fold, listed

R = TypeVar("R", bound=Record)

MINE = "My content"  # where what was made on a character is kept
ENTRY_LIMIT = ROW_LIMIT  # of each kind


class PackHeading(Record):
    """The fields of a pack’s file that are neither entries nor rules."""

    name: Public[Line] = ""
    author: Public[Line] = ""
    about: Public[Prose] = ""
    left_as: Public[Lineage] = Lineage.with_defaults()
    # Built-in files have these. A pack's entries come from the pack, and count as the user's own.
    origin: Public[Line] = ""
    basis: Public[Line] = ""


@frozen
class Pack:
    game: str
    name: str
    author: str = ""
    about: str = ""
    kinds: Mapping[str, tuple[Entry, ...]] = field(default_factory=dict)  # none of them empty
    rules: RuleSet | None = None
    on: bool = True
    place: int = field(default=0, compare=False)  # among the library's packs: a later one's entries win
    left_as: Lineage = field(default=Lineage.with_defaults(), compare=False, repr=False)

    @property
    def title(self) -> str:
        return self.name

    @property
    def entries(self) -> Iterator[Entry]:
        return (entry for entries in self.kinds.values() for entry in entries)

    def named(self, kind: str) -> dict[str, Entry]:
        """Returns the pack's entries of one kind, by folded name."""
        return {fold(entry.name): entry for entry in self.kinds.get(kind, ())}

    @property
    def summary(self) -> str:
        parts = [counted(len(entries), kind, plural(kind)) for kind, entries in self.kinds.items()]
        if self.rules is not None:
            parts.append("house rules")
        return listed(parts) or "nothing yet"

    def holding(self, entries: Iterable[Entry]) -> Self:
        """Returns the pack with just these entries. A later one replaces an earlier one of the same kind and name."""
        kinds: dict[str, dict[str, Entry]] = {}
        for entry in entries:
            is_own = (entry.origin, entry.changed, entry.basis) == (self.name, False, Basis.HOUSE)
            own = entry if is_own else as_users_own(entry, self.name)
            kinds.setdefault(entry.kind, {})[fold(entry.name)] = own
        for kind, named in kinds.items():
            if len(named) > ENTRY_LIMIT:
                raise GrimsheetError(f"a pack holds at most {ENTRY_LIMIT:,} {plural(kind)}. Use several packs.")
        return replace(
            self,
            kinds={kind: tuple(_without_pack_copies(entry, kinds) for entry in kinds[kind].values()) for kind in kinds},
        )

    def adding(self, entries: Iterable[Entry]) -> Self:
        return self.holding((*self.entries, *entries))

    def replacing(self, old: Entry, new: Entry | None) -> Self:
        """Replaces an entry or, for None, removes it. References to it are renamed or dropped to match."""
        same = (old.kind, fold(old.name))
        entries = (
            new if (entry.kind, fold(entry.name)) == same else entry.following(old, new) for entry in self.entries
        )
        changed = self.holding(filter(None, entries))
        return changed if new is None or same[1] in self.named(old.kind) else changed.adding([new])

    def renamed(self, name: str) -> Self:
        return replace(self, name=name).holding(self.entries)


def as_users_own(record: R, origin: str) -> R:
    """Marks the record and all its parts as the user's own, so that none claims to be a game's text."""
    changes: dict[str, object] = {}
    for key, value in vars(record).items():
        if key in record.bases:
            changes[key] = None  # the default
        elif key == "origin":
            changes |= {"origin": origin, "changed": False}
        elif isinstance(value, tuple) and value and isinstance(value[0], Record):
            changes[key] = [as_users_own(part, origin) for part in value]
    return record.but(**changes) if changes else record


def _without_pack_copies(entry: Entry, kinds: Mapping[str, Mapping[str, Entry]]) -> Entry:
    """Drops the entry's copies of the pack's other entries, which would go stale. The catalog puts them back."""
    changes = {
        key: [
            carried for carried in getattr(entry, key) if kinds.get(carried.kind, {}).get(fold(carried.name)) != carried
        ]
        for key in entry.carries
    }
    return entry.but(**changes) if changes else entry


def plural(kind: str) -> str:
    if kind.endswith("is"):
        return f"{kind[:-2]}es"
    if kind.endswith("y"):
        return f"{kind[:-1]}ies"
    return f"{kind}es" if kind.endswith("s") else f"{kind}s"


def pack_changes(before: Pack | None, after: Pack) -> str:
    """Sums up how a pack changed: "3 added, 1 changed and 2 removed"."""
    old, new = (
        {(entry.kind, fold(entry.name)): entry for entry in pack.entries} if pack else {} for pack in (before, after)
    )
    counts = {
        "added": len(new.keys() - old.keys()),
        "changed": sum(old[key] != new[key] for key in new.keys() & old.keys()),
        "removed": len(old.keys() - new.keys()),
    }
    parts = [f"{count} {word}" for word, count in counts.items() if count]
    old_rules = before.rules if before else None
    if old_rules != after.rules:
        parts.append("other house rules")
    return listed(parts) or "no entry changed"
