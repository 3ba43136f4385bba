"""The Story page: labelled fields, languages and companions."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QGridLayout, QLayout, QWidget

from grimsheet.content.story_tables import story_tables, tables_for
from grimsheet.core.model.story import LANGUAGE, PERSON_LINES, RELIGION, SECRET
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.story_edits import LANGUAGES, STORY, field_names, field_of, remove_field, write
from grimsheet.play.story_rolls import roll_field
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import capitalized, fold, match
from grimsheet_ui.features.story.companions import CompanionsCard
from grimsheet_ui.features.story.growing_field import growing_field
from grimsheet_ui.features.story.languages import LanguagesCard
from grimsheet_ui.features.story.npc_lines import NpcLinesCard
from grimsheet_ui.features.story.roll_dialog import RollDialog
from grimsheet_ui.fields.controls import WindowUndo, line_field
from grimsheet_ui.fields.game_pages import GamePages
from grimsheet_ui.state.binding import MAIN, CharacterBinding
from grimsheet_ui.widgets.controls import button, line_edit, tool
from grimsheet_ui.widgets.layout import GRID, STRETCH, Card, column, order_tabs, row
from grimsheet_ui.widgets.text import brief, label

MOST_FIELDS = 200


def story_page(binding: CharacterBinding, pages: GamePages) -> QLayout:
    languages = LanguagesCard(binding)
    binding.places[LANGUAGES] = languages.name
    below = row((languages, 1), (CompanionsCard(binding, pages), 1), gap=16)
    story = StoryCard(binding)
    return column(NpcLinesCard(binding), story, below, STRETCH, gap=16)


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
        above = _lines_above(sheet)
        names = [name for name in field_names(sheet) if not match(name, above)][:MOST_FIELDS]
        if names == self._names:
            self._inner.show(sheet)
        else:
            self._names = names
            self._make_fields(sheet)
        self._binding.places[MAIN] = self._binding.places[f"{STORY} {names[0]}"]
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
        self._holder.addWidget(self._fields)
        order_tabs(self)
        used = (*self._names, *(PERSON_LINES if sheet.character.is_npc else ()), LANGUAGE)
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
        return growing_field(self._inner, brief(name, 60).lower(), get, put)

    def _add(self) -> None:
        typed = capitalized(" ".join(self.name.text().split()))
        if not fold(typed):
            self.name.setFocus()
        elif fold(typed).removesuffix("s") == fold(LANGUAGE):
            self._binding.places[LANGUAGES].setFocus()
        elif len(self._names) >= MOST_FIELDS:
            self._binding.editor.refused.emit(f"A story has at most {MOST_FIELDS} fields.")
        else:
            shown = (*self._names, *(PERSON_LINES if self._binding.character.is_npc else ()))
            name = match(typed, shown) or typed
            if name not in shown:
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
        names = dict.fromkeys((*sheet.game.story.fields, *self._names))
        return [name for name in names if not field_of(sheet.character, name).text.strip() and tables_for(sheet, name)]

    def _roll_empty(self) -> None:
        editor, sheet = self._binding.editor, self._binding.sheet
        for name in self._rollable_empty():
            try:
                sheet = editor.records.evaluate(roll_field(sheet, name, tables_for(sheet, name)[0], editor.random))
            except GrimsheetError as error:
                editor.refused.emit(str(error))
        self._binding.places[MAIN].setFocus()
        self._binding.apply("Roll the story", lambda _: sheet.character)


def _lines_above(sheet: Sheet) -> tuple[str, ...]:
    """Returns the fields that `NpcLinesCard` shows. A story field that is called Secret is not the GM notes."""
    return tuple(line for line in PERSON_LINES if line != SECRET) if sheet.character.is_npc else ()


def _completer(names: list[str], parent: QWidget) -> QCompleter:
    completer = QCompleter(names, parent)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    return completer
