"""One step of Undo. It may change any number of characters and packs."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand

from grimsheet.content.packs import Pack
from grimsheet.core.character import Character

LABEL_LIMIT = 60


class CharacterChange(NamedTuple):
    """A character before and after; None if absent. Not sheets, which would keep every step of every stat."""

    before: Character | None
    after: Character | None


class PackChange(NamedTuple):
    before: Pack | None
    after: Pack | None


class UndoStep(QUndoCommand):
    """A record of changes that are made already. The editor takes them back, since a QUndoCommand cannot fail.

    Steps in a row with the same `merge` become one.
    """

    def __init__(
        self,
        label: str,
        characters: Mapping[str, CharacterChange],
        packs: Sequence[PackChange] = (),
        merge: Hashable = None,
        checkpoint: str = "",
    ) -> None:
        label = " ".join(label.split())
        super().__init__(label if len(label) <= LABEL_LIMIT else label[: LABEL_LIMIT - 1] + "…")
        self.characters, self.packs = dict(characters), list(packs)
        self.merge, self.checkpoint = merge, checkpoint

    def id(self) -> int:
        return 1 if self.merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, UndoStep) or other.merge != self.merge:
            return False
        for id, later in other.characters.items():
            self.characters[id] = CharacterChange(self.characters.get(id, later).before, later.after)
        self.packs += other.packs
        self.setObsolete(not self.packs and all(before == after for before, after in self.characters.values()))
        return True
