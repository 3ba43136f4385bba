"""The Story page: labelled fields, languages and companions."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QCompleter, QGridLayout, QLayout, QPlainTextEdit, QSizePolicy, QWidget

from grimsheet.content.story_tables import story_tables, tables_for
from grimsheet.core.model.story import LANGUAGE, RELIGION
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.story_edits import LANGUAGES, STORY, field_names, field_of, remove_field, write
from grimsheet.play.story_rolls import roll_field
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import capitalized, fold, match
from grimsheet_ui.features.story.companions import CompanionsCard
from grimsheet_ui.features.story.languages import LanguagesCard
from grimsheet_ui.features.story.roll_dialog import RollDialog
from grimsheet_ui.fields.controls import WindowUndo, line_field, prose_field
from grimsheet_ui.fields.game_pages import GamePages
from grimsheet_ui.state.binding import MAIN, CharacterBinding
from grimsheet_ui.widgets.controls import button, line_edit, tool
from grimsheet_ui.widgets.layout import GRID, STRETCH, Card, column, order_tabs, row
from grimsheet_ui.widgets.text import brief, label

MOST_LINES = 12  # a longer text scrolls in its field
MOST_FIELDS = 200


def story_page(binding: CharacterBinding, pages: GamePages) -> QLayout:
    languages = LanguagesCard(binding)
    binding.places[LANGUAGES] = languages.name
    below = row((languages, 1), (CompanionsCard(binding, pages), 1), gap=16)
    return column(StoryCard(binding), below, STRETCH, gap=16)


class StoryCard(Card):
    def __init__(self, binding: CharacterBinding) -> None:
        self.fill = button("Roll the empty ones", self._roll_empty, "dice", "quiet")
        self.name = line_edit("Name of a new field", "Another field, such as Debts")
        self.name.setFixedWidth(240)
        WindowUndo(self.name)
        self._holder = column()
        foot = row(self.name, button("Add field", self._add, "plus", "quiet"), STRETCH)
        super().__init__("Story", self._holder, foot, tools=(self.fill,))
        self._binding = binding
        self._names: list[str] = []
        self._fields: QWidget | None = None
        self._inner = binding  # the fields' binding, which is replaced whenever they are rebuilt
        self.name.returnPressed.connect(self._add)
        binding.watch(self._show)

    def _show(self, sheet: Sheet) -> None:
        names = field_names(sheet)[:MOST_FIELDS]
        if names == self._names:
            self._inner.show(sheet)
        else:
            self._names = names
            self._make_fields(sheet)
        self.fill.setEnabled(bool(self._rollable_empty()))

    def _make_fields(self, sheet: Sheet) -> None:
        if self._fields:
            if self._fields.isAncestorOf(self.window().focusWidget() or self):
                self.name.setFocus()
            self._holder.removeWidget(self._fields)
            self._fields.hide()
            self._fields.deleteLater()
        self._inner = CharacterBinding(self._binding.editor, sheet)
        self._fields = QWidget()
        grid = QGridLayout(self._fields)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(GRID)
        grid.setColumnStretch(1, 1)
        top = Qt.AlignmentFlag.AlignTop
        for at, name in enumerate(self._names):
            caption = label(brief(name, 60), "muted", wrap=True)
            caption.setFixedWidth(112)
            caption.setContentsMargins(0, 6, 0, 0)
            field = self._binding.places[f"{STORY} {name}"] = self._field(name)
            grid.addWidget(caption, at, 0, top)
            grid.addWidget(field, at, 1)
            grid.addWidget(tool("dice", f"Roll {brief(name, 60)}", partial(self._roll, name)), at, 2, top)
            if name not in sheet.game.story.fields:
                remove = tool("remove", f"Remove {brief(name, 60)}", partial(self._remove, name))
                grid.addWidget(remove, at, 3, top)
        self._binding.places[MAIN] = self._binding.places[f"{STORY} {self._names[0]}"]
        self._holder.addWidget(self._fields)
        order_tabs(self)
        used = (*self._names, LANGUAGE)
        unused = [table.name for table in story_tables(sheet.game) if not any(table.is_for(name) for name in used)]
        self.name.setCompleter(_completer(unused, self.name))

    def _field(self, name: str) -> QWidget:
        def get(character: Any) -> str:
            return field_of(character, name).text

        def put(character: Any, text: str) -> Any:
            return write(character, name, text)

        if name == RELIGION:
            line = line_field(self._inner, name.lower(), get, put)
            completer = _completer(list(self._inner.sheet.game.story.religions()), line)
            line.setCompleter(completer)
            completer.activated.connect(line.textEdited)
            return line
        field = prose_field(self._inner, brief(name, 60).lower(), get, put)
        _GrowsWithText(field)
        return field

    def _add(self) -> None:
        typed = capitalized(" ".join(self.name.text().split()))
        if not fold(typed):
            self.name.setFocus()
        elif fold(typed).removesuffix("s") == fold(LANGUAGE):
            self._binding.places[LANGUAGES].setFocus()
        elif len(self._names) >= MOST_FIELDS:
            self._binding.editor.refused.emit(f"A story has at most {MOST_FIELDS} fields.")
        else:
            name = match(typed, self._names) or typed
            if name not in self._names:
                self._binding.apply(f"Add the field {name}", lambda character: write(character, name, ""))
            self._binding.places.get(f"{STORY} {name}", self.name).setFocus()
        self.name.clear()

    def _remove(self, name: str) -> None:
        self._binding.apply(f"Remove the field {name}", lambda character: remove_field(character, name))
        self._binding.places.pop(f"{STORY} {name}", None)

    def _roll(self, name: str) -> None:
        RollDialog(self._binding, name, self).open()

    def _rollable_empty(self) -> list[str]:
        sheet = self._binding.sheet
        return [
            name for name in self._names if not field_of(sheet.character, name).text.strip() and tables_for(sheet, name)
        ]

    def _roll_empty(self) -> None:
        editor, sheet = self._binding.editor, self._binding.sheet
        for name in self._rollable_empty():
            try:
                sheet = editor.records.evaluate(roll_field(sheet, name, tables_for(sheet, name)[0], editor.random))
            except GrimsheetError as error:
                editor.refused.emit(str(error))
        self._binding.places[MAIN].setFocus()
        self._binding.apply("Roll the story", lambda _: sheet.character)


def _completer(names: list[str], parent: QWidget) -> QCompleter:
    completer = QCompleter(names, parent)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    return completer


class _GrowsWithText(QObject):
    """Keeps a text field as tall as its wrapped text, up to MOST_LINES."""

    def __init__(self, field: QPlainTextEdit) -> None:
        super().__init__(field)
        self._field = field
        self._timer = QTimer(self, singleShot=True, interval=0)  # the text is wrapped anew only after a resize
        self._timer.timeout.connect(self._fit)
        field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        field.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        field.document().contentsChanged.connect(self._timer.start)
        field.installEventFilter(self)
        field.ensurePolished()
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._timer.start()
        return False

    def _fit(self) -> None:
        field, document = self._field, self._field.document()
        blocks = map(document.findBlockByNumber, range(min(document.blockCount(), MOST_LINES)))
        text = sum(document.documentLayout().blockBoundingRect(block).height() for block in blocks)
        margins = field.contentsMargins().top() + field.contentsMargins().bottom() + document.documentMargin()
        field.setFixedHeight(int(min(text, MOST_LINES * field.fontMetrics().lineSpacing()) + margins) + 2)
