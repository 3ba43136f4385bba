"""The one gate for changes to packs from a dialog. Each is saved at once, and can be undone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from grimsheet.content.links import with_what_they_need
from grimsheet.content.packs import MINE, Pack
from grimsheet.content.updates import linked_to, made_on
from grimsheet.core.entry import Entry
from grimsheet.core.errors import GrimsheetError
from grimsheet.core.figures import Value
from grimsheet.core.record import Word
from grimsheet.core.rule_set import RuleSet
from grimsheet.core.sheet import Sheet
from grimsheet.core.words import fold, quoted
from grimsheet_ui.editor import Editor

FIRST_SET = "Our table"


@dataclass(frozen=True)
class _Step:
    label: str
    before: Pack | None
    after: Pack | None


class _ChangedElsewhere(GrimsheetError):
    pass


class PackStore(QObject):
    changed = Signal()

    def __init__(self, editor: Editor, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.editor, self.packs = editor, editor.library.packs
        self._done: list[_Step] = []
        self._undone: list[_Step] = []

    def change(
        self, label: str, game: str, name: str, edit: Callable[[Pack], Pack | None], reason: str = ""
    ) -> Pack | None:
        """Starts the pack if there is none. The version before one with a `reason` is kept for good."""
        before, after = self.packs.change(
            game, name, lambda now: edit(now or Pack(game, name)), reason or f"Before: {label}", lasting=bool(reason)
        )
        if before != after:
            self._done.append(_Step(label, before, after))
            self._undone.clear()
            self._tell()
        return after

    @property
    def undo_text(self) -> str:
        return self._done[-1].label if self._done else ""

    def undo(self) -> str:
        return self._step_back(self._done, self._undone)

    def redo(self) -> str:
        return self._step_back(self._undone, self._done)

    def _step_back(self, source: list[_Step], target: list[_Step]) -> str:
        step = source[-1] if source else None
        if step is None or (now := step.after or step.before) is None:
            return ""

        def back(stored: Pack | None) -> Pack | None:
            if stored != step.after:
                raise _ChangedElsewhere(
                    f"Another window or command has changed {quoted(now.name)} since, so it stays as it is. "
                    "Earlier versions has what it held before."
                )
            return step.before

        try:
            self.packs.change(now.game, now.name, back, f"Before undoing: {step.label}")
        except _ChangedElsewhere:
            source.clear()
            self.packs.catch_up()
            self._tell()
            raise
        target.append(_Step(source.pop().label, step.after, step.before))
        self._tell()
        return step.label

    def _tell(self) -> None:
        self.editor.restock()
        self.changed.emit()

    def keep(self, game: str, entries: Iterable[Entry], owners: Iterable[str], name: str = MINE) -> None:
        """Puts what was made on these characters in a pack. Their copies then follow it."""
        entries = list(entries)
        label = f"Keep {entries[0].name} for all"
        pack = self.change(label, game, name, lambda now: replace(now, on=True).adding(entries))
        kept = [pack.named(one.kind)[fold(one.name)] for one in entries] if pack else []
        open_before = self.editor.current
        characters = {id: linked_to(one, kept) for id in owners if (one := self.editor.readable(id))}
        self.editor.apply_all(label, characters)
        self.editor.open(open_before)

    def set_rule(self, game: str, name: str, key: str, value: Value | Word | None, is_option: bool = False) -> None:
        def edit(pack: Pack) -> Pack:
            return replace(pack, rules=(pack.rules or RuleSet()).having(key, value, is_option))

        self.change(f"Change a house rule of {name}", game, name, edit)

    def free_name(self, game: str, name: str) -> str:
        taken = {fold(pack.name) for pack in self.packs.of(game)}
        names = (name if count == 1 else f"{name[:900]} {count}" for count in range(1, len(taken) + 2))
        return next(one for one in names if fold(one) not in taken)


def keep_for_all(editor: Editor, before: Sheet[Any], entry: Entry) -> None:
    """Keeps the entry that the open character has just gained or changed, with any of its own that it needs."""
    sheet = editor.sheet
    if sheet is None or editor.current is None:
        return
    own, earlier = made_on(sheet.game, sheet.character), made_on(sheet.game, before.character)
    # The edit may have given it another name, to keep it apart from one that the character had.
    made = [one for one in own if one.kind == entry.kind and (one.name == entry.name or one not in earlier)]
    if not made:
        editor.told.emit(f"{entry.name} is on offer as it is already.")
        return
    try:
        PackStore(editor).keep(sheet.game.key, with_what_they_need(sheet.game, made, own), [editor.current])
    except GrimsheetError as error:
        editor.refused.emit(f"{entry.name} is on this character, but could not be kept for all. {error}")
    else:
        editor.told.emit(f"Kept {entry.name} in {MINE}.")
