"""One preview of all that some files or pasted text would add. Nothing is stored until Import."""

from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from grimsheet.content.packs import pack_changes, plural
from grimsheet.core.model.character import Character
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.entry import Entry
from grimsheet.core.record_differences import record_differences
from grimsheet.games import GAMES, evaluate
from grimsheet.importing.detect import FileKind, sources_in
from grimsheet.importing.plan import Candidate, CreaturesTo, ImportPlan
from grimsheet.importing.results import IS_READ_AS
from grimsheet.importing.sources import ImportSource
from grimsheet.library.location import not_the_library
from grimsheet.library.storing.changes import ImportChanges
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import counted, dotted, first_few, fold, listed, quoted
from grimsheet_ui.features.gm.batch import GroupField
from grimsheet_ui.features.homebrew.draft import blank_binding
from grimsheet_ui.features.homebrew.kinds import kinds
from grimsheet_ui.games import PAGES
from grimsheet_ui.shell import incoming_files
from grimsheet_ui.shell.importing.candidate_words import (
    CHANGED,
    CORRECTED,
    LEFT_OUT,
    NEW,
    SAME,
    TONES,
    WRONG,
    concern_of,
    concern_tone_of,
    kind_of,
    remark_of,
    state_of,
)
from grimsheet_ui.shell.importing.correction import CorrectionDialog
from grimsheet_ui.shell.importing.records import own_records, settle
from grimsheet_ui.shell.importing.source_panel import SourcePanel
from grimsheet_ui.shell.importing.storing import store
from grimsheet_ui.shell.importing.unread_panel import UnreadPanel
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.theme.colors import Tone
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.controls import ComboBox, TextBox, search_field, tool
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import Card, column, panel, row
from grimsheet_ui.widgets.progress import watched
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import DENSE_ROW_HEIGHT, TableView
from grimsheet_ui.widgets.text import label

DESTINATIONS = {CreaturesTo.BESTIARY: "the bestiary", CreaturesTo.ROSTER: "the roster", CreaturesTo.BOTH: "both"}
MOST_NOTES = 500
FILES_IN_VIEW = 4
DETAIL_HEIGHT, SHORT_HEIGHT = 92, 54


class ImportDialog(Dialog):
    help_page = "importing.md"
    imported = Signal(list, list, str)  # the packs, the characters' ids, and what to tell the user

    def __init__(self, editor: Editor, parent: QWidget, game: str = "") -> None:
        """`game` is that of the lists, if it is known."""
        super().__init__("Import", parent, "Import")
        editor.flushing.emit()
        self._editor, self._others = editor, list[Path]()
        self._candidates: list[Candidate] = []  # all of them, whatever is searched for
        usual = game or (editor.sheet.game.key if editor.sheet else next(iter(GAMES)))
        self.plan = ImportPlan(
            editor.in_view.games, editor.library.packs.find, usual, self._watch, game, ask_password=self._ask_password
        )
        self._blank = cache(partial(blank_binding, editor))
        self._kinds = cache(lambda game: kinds(PAGES[game]))
        self.setAcceptDrops(True)
        self.source = SourcePanel(editor)
        self.creatures_to, self.group = ComboBox("Creatures go to", DESTINATIONS), GroupField(editor)
        self.group.setFixedWidth(180)
        self.creatures_to.setMinimumWidth(140)
        self._creature_choice = panel(row(label("Creatures go to"), self.creatures_to))
        self._group_choice = panel(row(label("Group"), self.group))
        files, self.preview = self._files_card(), self._preview_card()
        files.setFixedWidth(440)
        self.notes.setFixedWidth(440)
        about = "Drop or add any number of files. Nothing is stored until you import, and one Undo takes it all back."
        body = row(column((files, 1), self.notes), (self.preview, 1), gap=16)
        self.arrange((body, 1), about=about, left=(self._creature_choice, self._group_choice))
        self.fit(1280, 700)
        self.lines.setFocus()
        self.lines.takes_enter = self.files.takes_enter = False
        QShortcut(QKeySequence.StandardKey.Paste, self, lambda: self.attempt(self.paste))
        self.source.changed.connect(lambda source: self.attempt(lambda: self._read_again(source)))
        self.creatures_to.currentIndexChanged.connect(self._count)

    def _files_card(self) -> Card:
        self.files = TableView[ImportSource](
            "Files",
            [
                Column("File", lambda source: source.name, bold=True, tooltip=lambda source: str(source.path or "")),
                Column("Holds", self._holds, 200, tone=self._source_tone),
            ],
            scrolls=True,
        )
        self._fit_files()
        self.files.selectionModel().currentRowChanged.connect(self._show_source)
        self.files.deleted.connect(self._remove)
        adding = (
            self.command("Add files…", lambda: self.add_paths(ask.open_paths(self, "Import", incoming_files.IMPORTED))),
            self.command("Add a folder…", self._add_folder),
            self.command("Paste", self.paste),
        )
        tools = (tool("remove", "Leave this file out", self._remove),)
        return Card("Files", self.files, row(*adding), (self.source, 1), tools=tools)

    def _fit_files(self) -> None:
        """Leaves the room that the files do not need to the columns of a list."""
        rows = min(max(self.files.source.rowCount(), 1), FILES_IN_VIEW)
        self.files.setFixedHeight(self.files.horizontalHeader().sizeHint().height() + rows * DENSE_ROW_HEIGHT)

    def _preview_card(self) -> Card:
        self.lines = TableView[Candidate](
            "Preview",
            [
                Column("Take", lambda candidate: candidate.wanted and candidate.made is not None, 48, self._tick),
                Column("Name", lambda candidate: candidate.name, 170, bold=True),
                Column("Kind", kind_of, 88),
                Column("Is", state_of, 88, tone=lambda candidate: TONES.get(state_of(candidate))),
                Column("Read as", self._summary, tone=concern_tone_of),
            ],
            "Add files, or paste text from your book.",
            scrolls=True,
        )
        self.lines.selectionModel().currentRowChanged.connect(self._show_detail)
        self.lines.chosen.connect(lambda: self.attempt(self._correct))
        self.correct = self.command("Correct…", self._correct, "edit")
        ticks = (self.command(text, partial(self._tick_all, on)) for text, on in (("All", True), ("None", False)))
        self.detail, self.notes = (TextBox(readOnly=True, tabChangesFocus=True) for _ in range(2))
        for box, name in ((self.detail, "This entry"), (self.notes, "Notes on the files")):
            box.setAccessibleName(name)
            box.setFixedHeight(DETAIL_HEIGHT)
        self.search = search_field("Search the preview")
        self.search.setFixedWidth(132)
        self.search.textChanged.connect(self._show_found)
        self.unread = UnreadPanel()
        self.unread.filled.connect(self._take_filled)
        self.unread.finished.connect(self._next_unread)
        tools = (self.search, *ticks, self.correct)
        return Card("What you get", (self.lines, 1), self.detail, self.unread, tools=tools)

    def _watch(self, title: str, items: Iterable[Any]) -> Iterable[Any]:
        over = self if self.isVisible() else self.parentWidget() or self
        return watched(over, title, items, len(items) if isinstance(items, Sized) else 0)

    def _ask_password(self, source: ImportSource) -> str:
        question = "That password does not open {}. Try again:" if source.password else "{} needs a password:"
        over = self if self.isVisible() else self.parentWidget() or self
        return ask.password(over, "Import", question.format(quoted(source.name)))

    def add_paths(self, paths: Sequence[Path]) -> None:
        sources, others = sources_in(map(not_the_library, paths))
        known = {source.path for source in self.plan.contents}
        self._add([source for source in sources if source.path not in known])
        self._others += others
        self._show_notes()

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        if paths := incoming_files.local_paths(clipboard.mimeData()):
            self.add_paths(paths)
        else:
            self.add_text(clipboard.text())

    def add_text(self, text: str) -> None:
        if not text.strip():
            raise GrimsheetError("Copy text from your book first, or rows of a spreadsheet with their headings.")
        self._add([ImportSource(text)])

    def _add_folder(self) -> None:
        if folder := ask.folder(self, "Import a folder"):
            self.add_paths([folder])

    def _add(self, sources: Sequence[ImportSource]) -> None:
        try:
            self.plan.add(sources)
        finally:  # after Cancel, those that were read are listed
            self._show_all(next((source for source in sources if source in self.plan.contents), None))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasText() or event.mimeData().hasUrls():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths, text = incoming_files.local_paths(event.mimeData()), event.mimeData().text()
        self.attempt(lambda: self.add_paths(paths) if paths else self.add_text(text))

    def _remove(self) -> None:
        if source := self.files.current:
            self.files.source.set_rows([])
            self.lines.source.set_rows([])
            self.plan.remove(source)
            self._show_all()

    def _read_again(self, changed: ImportSource) -> None:
        if source := self.files.current:
            before = replace(source)
            vars(source).update(vars(changed))
            try:
                self.plan.read(source)
            except GrimsheetError:  # cancelled
                vars(source).update(vars(before))
                raise
            finally:
                self._show_all(source)

    def _show_all(self, current: ImportSource | None = None) -> None:
        sources = list(self.plan.contents)
        # Among thousands, those with a fault, an unread figure or a remark are what has to be seen.
        self._candidates = sorted(
            self.plan.candidates(),
            key=lambda candidate: (not candidate.result.fault, not candidate.unread, not candidate.result.remark),
        )
        self._show_found()
        self.files.source.set_rows(sources)
        self._fit_files()
        self.files.setCurrentIndex(self.files.source.index(sources.index(current) if current else 0, 0))
        self._show_source()
        self._count()

    def _show_found(self) -> None:
        typed = fold(self.search.text())
        self.lines.source.set_rows([candidate for candidate in self._candidates if typed in fold(candidate.name)])
        self.lines.setCurrentIndex(self.lines.source.index(0, 0))
        self._show_detail()

    def _holds(self, source: ImportSource) -> str:
        contents = self.plan.contents[source]
        if contents.error:
            return "Cannot be read yet" if contents.tables else "Cannot be read"
        return f"{contents.file_kind.label}: {counted(len(contents.reading.results), 'entry', 'entries')}"

    def _source_tone(self, source: ImportSource) -> Tone:
        contents = self.plan.contents[source]
        return "bad" if contents.error or contents.reading.faults else "muted"

    def _show_source(self) -> None:
        source = self.files.current
        self.source.setEnabled(source is not None)
        if source:
            self.source.show_source(source, self.plan.contents[source])

    def _show_notes(self) -> None:
        notes = [str(contents.error) for contents in self.plan.contents.values() if contents.error]
        packs = (
            {(pack.game, fold(pack.name)): pack for pack in self.plan.packs()}
            if self.plan.sources_of(FileKind.PACK)
            else {}
        )
        for source, contents in self.plan.contents.items():
            if contents.file_kind is FileKind.PACK and (start := contents.pack):
                before, after = (
                    self._editor.library.packs.find(start.game, start.name),
                    packs.get((start.game, fold(start.name))),
                )
                if before and after and before != after:
                    notes.append(
                        f"You have a pack called {quoted(before.name)}. Updating it means: "
                        f"{pack_changes(before, after)}. To keep both, give it another name under Into the pack."
                    )
            # The file's own panel shows its game, and what each of its columns is read as.
            told = [note for note in contents.reading.notes if IS_READ_AS not in note]
            told = [note for note in told if note != contents.game_note or len(contents.suits) > 1]
            notes += [f"{source.name}: {note}" for note in (*contents.reading.skipped, *told)]
        if self._others:
            notes.append(f"Of no kind that Grimsheet reads: {first_few([path.name for path in self._others], 20)}.")
        more = [f"And {len(notes) - MOST_NOTES} more."] if len(notes) > MOST_NOTES else []
        self.notes.setPlainText("\n".join([*notes[:MOST_NOTES], *more]))
        self.notes.setVisible(bool(notes))

    def _count(self) -> None:
        self.plan.creatures_to = self.creatures_to.value
        states = Counter(map(state_of, self._candidates))
        order = (NEW, CHANGED, CORRECTED, SAME, WRONG, LEFT_OUT)
        partly = sum(bool(candidate.unread) for candidate in self._candidates if candidate.wanted)
        counts = listed([f"{states[state]} {state}" for state in order if states[state]])
        doubtful = sum(candidate.is_doubtful for candidate in self._candidates if candidate.wanted)
        concerns = (
            f"{count} {words}" for count, words in ((partly, "not read whole"), (doubtful, "doubtful")) if count
        )
        self.preview.note.setText(dotted(counts, *concerns))
        taken = Counter(kind_of(candidate) for candidate in self._candidates if candidate.wanted and candidate.made)
        kind = next(iter(taken)) if len(taken) == 1 else "entry"
        self._label = f"Import {counted(taken.total(), kind, plural(kind))}" if taken else "Import"
        unread = sum(bool(contents.error) for contents in self.plan.contents.values())
        skipped = [str(states[WRONG])] if states[WRONG] else []
        if unread:
            skipped = [*(f"{count} wrong" for count in skipped), counted(unread, "file")]
        self.ok.setText(self._label + (f" and skip {listed(skipped)}" if taken and skipped else ""))
        self.ok.setEnabled(bool(taken or self.plan.sources_of(FileKind.CAMPAIGN) or self.plan.packs()))
        has_creatures = Creature.kind in taken
        to_roster = has_creatures and self.plan.creatures_to is not CreaturesTo.BESTIARY
        self._creature_choice.setVisible(has_creatures)
        self._group_choice.setVisible(to_roster or bool(self.plan.sources_of(FileKind.NPC_TABLE)))
        self.lines.viewport().update()
        self._show_detail()
        self._show_notes()

    def _facts(self, candidate: Candidate) -> str:
        made = candidate.made
        if made is None:
            return candidate.result.as_given[:5_000]
        if isinstance(made, Character):
            sheet = evaluate(made)
            stats = (f"{sheet.stats[key].label} {sheet.stats[key].text}" for key in sheet.vitals[:2])
            return dotted(sheet.subtitle, *stats)
        game = self.plan.contents[candidate.source].game
        sheet, kind = self._blank(game).sheet, self._kinds(game).get(made.kind)
        if candidate.result.old and candidate.result.old != made:
            return "; ".join(record_differences(candidate.result.old, made, sheet.infos))
        return dotted(kind.facts(sheet, made) if kind else "", made.describe(sheet.infos)[:5_000])

    def _summary(self, candidate: Candidate) -> str:
        return " ".join(dotted(concern_of(candidate), self._facts(candidate))[:300].split())

    def _show_detail(self) -> None:
        candidate = self.lines.current
        self.correct.setEnabled(
            candidate is not None and (candidate.made is not None or bool(self._kind_to_correct(candidate)))
        )
        lines: tuple[str, ...] = ()
        if candidate:
            is_placed = self.plan.contents[candidate.source].file_kind in (
                FileKind.BOOK_TEXT,
                FileKind.LIST,
                FileKind.NPC_TABLE,
            )
            place = f"{candidate.source.name}, {candidate.result.place}" if is_placed else candidate.source.name
            lines = (f"{place}. {remark_of(candidate)}", self._facts(candidate))
        self.detail.setPlainText("\n".join(lines))
        if candidate and isinstance(candidate.made, Entry):
            self.unread.show_entry(candidate.made, self._blank(self.plan.contents[candidate.source].game).sheet)
        else:
            self.unread.show_entry(None, None)
        self.detail.setFixedHeight(DETAIL_HEIGHT if self.unread.isHidden() else SHORT_HEIGHT)
        QTimer.singleShot(0, self, lambda: self.lines.scrollTo(self.lines.currentIndex()))  # the list may have shrunk

    def _take_filled(self, entry: Entry) -> None:
        if candidate := self.lines.current:
            candidate.corrected = entry
            self._count()

    def _next_unread(self) -> None:
        """Selects the next entry that is taken and has unread phrases."""
        rows = self.lines.rows
        later = range(self.lines.currentIndex().row() + 1, len(rows))
        at = next((at for at in later if rows[at].wanted and rows[at].unread), None)
        if at is None:
            self.say("That was the last phrase.")
            self.ok.setFocus()
        else:
            self.lines.setCurrentIndex(self.lines.source.index(at, 0))
            self.unread.focus_phrase()

    def _tick(self, position: int, wanted: bool) -> None:
        self.lines.rows[position].wanted = bool(wanted)
        self._count()

    def _tick_all(self, wanted: bool) -> None:
        for candidate in self.lines.rows:
            candidate.wanted = wanted
        self._count()

    def _kind_to_correct(self, candidate: Candidate) -> str:
        """A row that gave nothing is of its table's kind."""
        layouts = self.plan.contents[candidate.source].layouts
        of_table = (layout.entry_type.kind for table, layout in layouts if table.sheet == candidate.result.place.sheet)
        return kind_of(candidate) or candidate.result.kind or next(of_table, "")

    def _correct(self) -> None:
        candidate = self.lines.current
        if candidate is None or not self.correct.isEnabled():
            return

        def corrected(record: Entry | Character) -> None:
            others = (
                other for other in self.plan.candidates(candidate.source) if other is not candidate and other.wanted
            )
            is_renamed = isinstance(record, Entry) and fold(record.name) != fold(candidate.name)
            if is_renamed and any(
                type(it.made) is type(record) and fold(it.name) == fold(record.name) for it in others
            ):
                raise GrimsheetError(f"Name: this import has one called {quoted(record.name)} already.")
            candidate.corrected, candidate.wanted = record, True
            self._count()

        game = (
            candidate.made.game if isinstance(candidate.made, Character) else self.plan.contents[candidate.source].game
        )
        kind = None if isinstance(candidate.made, Character) else self._kinds(game)[self._kind_to_correct(candidate)]
        CorrectionDialog(self._blank(game), kind, candidate, corrected, self).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after a search goes to what was found."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.search.hasFocus():
            self.lines.setFocus()
        else:
            super().keyPressEvent(event)

    def accept(self) -> None:
        self.source.finish_editing()
        if self.ok.isEnabled():
            self.attempt(lambda: settle(self._editor, self, own_records(self.plan), self._import))

    def _import(self, files: ImportChanges) -> None:
        packs = self.plan.packs()
        is_one_pack = len(packs) == 1 and self.plan.sources_of(FileKind.PACK) == list(self.plan.contents)
        step = f"Import {packs[0].name}" if is_one_pack else self._label
        ids, report = store(self._editor, self.plan, files, self.group.name, step, self)
        self.imported.emit(packs, ids, report)
        self.done(Dialog.DialogCode.Accepted)
