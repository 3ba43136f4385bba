"""Decides what an import adds. The window and the command line both follow this plan."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from grimsheet.core.character import Character
from grimsheet.core.companion import Links
from grimsheet.core.record_differences import differences
from grimsheet.games import evaluate
from grimsheet.library.store import new_id
from grimsheet.text.words import counted


class OnClash(Enum):
    """What to do when the library has the same id with other contents."""

    ASK = auto()
    KEEP_BOTH = auto()
    REPLACE = auto()


class Incoming(NamedTuple):
    character: Character
    saved: datetime | None = None  # when its file was last saved


def from_file(path: Path, characters: Iterable[Character]) -> Iterator[Incoming]:
    saved = None
    with suppress(OSError):  # whoever reads the file says what is wrong with it
        saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return (Incoming(character, saved) for character in characters)


@dataclass(frozen=True, eq=False)
class Clash:
    stored: Character
    incoming: Incoming

    @property
    def differences(self) -> list[str]:
        """What replacing would change."""
        return differences(evaluate(self.stored), evaluate(self.incoming.character))


@dataclass
class ImportPlan:
    changes: dict[str, Character] = field(default_factory=dict)
    ids: list[str] = field(default_factory=list)  # of every character, in input order
    clashes: list[Clash] = field(default_factory=list)  # while there are any, nothing may be stored
    replaced: int = 0
    unchanged: int = 0
    revived: int = 0  # of those added, how many were in the trash

    @property
    def report(self) -> str:
        report = f"Added {counted(len(self.changes) - self.replaced, 'character')}."
        if self.replaced:
            report += f" Replaced {self.replaced}."
        if self.revived:
            report += f" {counted(self.revived, 'was', 'were')} in the trash; History keeps what was deleted."
        if self.unchanged:
            report += f" {counted(self.unchanged, 'was', 'were')} there already."
        return report


def plan_import(
    incoming: Iterable[Incoming],
    stored: Callable[[str], Character | None],
    on_clash: OnClash,
    trashed: Container[str] = (),
) -> ImportPlan:
    plan = ImportPlan()
    seen: set[str] = set()
    if on_clash is OnClash.KEEP_BOTH:
        incoming = _with_owners_copied(list(incoming), stored)
    for character, saved in incoming:
        id = character.id or new_id()
        held = plan.changes.get(id) or (stored(id) if character.id else None)
        updated = _with_gm_notes(character, held)
        if held == updated:
            plan.unchanged += 1
        elif held and on_clash is OnClash.ASK:
            plan.clashes.append(Clash(held, Incoming(updated, saved)))
        else:
            # Of two that come in with one id, neither may push the other out.
            if held and (on_clash is OnClash.KEEP_BOTH or id in seen):
                id = new_id()
            elif held:
                plan.replaced += 1
                character = updated
            if id in trashed:
                plan.revived += 1
            plan.changes[id] = character if character.id == id else character.but(id=id)
        plan.ids.append(id)
        seen.add(id)
    return plan


def _with_owners_copied(incoming: list[Incoming], stored: Callable[[str], Character | None]) -> list[Incoming]:
    """An owner that comes in as a copy brings its own companions. The stored ones stay with the stored owner."""
    by_id = {one.id: one for one, _ in incoming if one.id}
    links = Links({id: one.companion.owner if one.companion else "" for id, one in by_id.items()})
    owners = {one.companion.owner for one, _ in incoming if one.companion}
    clashing = [id for id in by_id if id in owners and (held := stored(id)) and held != _with_gm_notes(by_id[id], held)]
    ids = {id: new_id() for id in links.with_companions(clashing) if stored(id)}
    return [
        Incoming((one.but(id=ids[one.id]) if one.id in ids else one).relinked(ids), saved) for one, saved in incoming
    ]


def _with_gm_notes(character: Character, held: Character | None) -> Character:
    """Keeps the stored GM notes if the incoming character has none: its file may have come by way of a player."""
    if held and held.gm_notes and not character.gm_notes.strip():
        return character.but(gm_notes=held.gm_notes)
    return character
