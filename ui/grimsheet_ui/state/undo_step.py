"""One step of Undo. It may change any number of characters, packs, encounters and campaigns."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand

from grimsheet.content.packs import Pack
from grimsheet.core.character import Character
from grimsheet.encounters.document import Document

LABEL_LIMIT = 60


class CharacterChange(NamedTuple):
    """A character before and after; None if absent. Not sheets, which would keep every step of every stat."""

    before: Character | None
    after: Character | None


class PackChange(NamedTuple):
    before: Pack | None
    after: Pack | None


class DocumentChange(NamedTuple):
    before: Document | None
    after: Document | None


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
        documents: Mapping[str, DocumentChange] | None = None,
    ) -> None:
        label = " ".join(label.split())
        super().__init__(label if len(label) <= LABEL_LIMIT else label[: LABEL_LIMIT - 1] + "…")
        self.characters, self.packs = dict(characters), list(packs)
        self.documents = dict(documents or {})
        self.merge, self.checkpoint = merge, checkpoint

    def id(self) -> int:
        return 1 if self.merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, UndoStep) or other.merge != self.merge:
            return False
        for id, later in other.characters.items():
            self.characters[id] = CharacterChange(self.characters.get(id, later).before, later.after)
        for id, next_change in other.documents.items():
            self.documents[id] = DocumentChange(self.documents.get(id, next_change).before, next_change.after)
        self.packs += other.packs
        changes = [*self.characters.values(), *self.documents.values()]
        self.setObsolete(not self.packs and all(one[0] == one[1] for one in changes))
        return True
