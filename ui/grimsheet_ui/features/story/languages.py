"""The card of languages."""

from grimsheet.core.model import edits
from grimsheet.core.model.story import LANGUAGE, Language
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.story_edits import KnownLanguage, known_languages, learn
from grimsheet.text.lists import split
from grimsheet.text.words import fold
from grimsheet_ui.features.story.roll_dialog import RollDialog
from grimsheet_ui.fields.controls import WindowUndo
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import line_edit, tool
from grimsheet_ui.widgets.layout import STRETCH, Card, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief


class LanguagesCard(Card):
    def __init__(self, binding: CharacterBinding) -> None:
        columns = [
            Column[KnownLanguage]("Speaks", _named),
            Column[KnownLanguage]("Writes", lambda known: known.language.written, 64, self._set_written),
        ]
        if traded_for := binding.sheet.game.story.traded_for_language:
            about = f"Taken in the place of a {traded_for}"
            traded = Column[KnownLanguage](
                f"As {traded_for}", lambda known: known.language.traded, 104, self._set_traded, tooltip=lambda _: about
            )
            columns.append(traded)
        self.table = TableView("Languages", columns, "None yet.")
        self.name = line_edit("A new language", "Add a language")
        WindowUndo(self.name)
        self.remove = tool("remove", "Remove the language", lambda: self._remove(self.table.selected))
        roll = tool("dice", "Roll a language", lambda: RollDialog(binding, LANGUAGE, self).open())
        foot = row((self.name, 1), tool("plus", "Add the language", self._add), roll, self.remove, gap=4)
        super().__init__("Languages", self.table, STRETCH, foot)
        self._binding = binding
        self.name.returnPressed.connect(self._add)
        self.table.deleted.connect(self._remove)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        binding.watch(self._show)

    def _show(self, sheet: Sheet) -> None:
        self.table.set_rows(known_languages(sheet))
        self._enable()

    def _enable(self) -> None:
        at = self.table.selected
        self.remove.setEnabled(at is not None and self.table.rows[at].row is not None)

    def _add(self) -> None:
        for typed in filter(fold, split(self.name.text())):
            language = Language.model_validate(typed)
            known = {fold(listed.language.name): listed.language for listed in self.table.rows}.get(fold(language.name))
            if known is None:
                self._learn(f"Learn {language.name}", language)
            elif language.written:
                self._learn(f"Write {known.name}", known.but(written=True))
        self.name.clear()
        self.name.setFocus()

    def _learn(self, step: str, language: Language) -> None:
        self._binding.apply(step, lambda character: learn(character, language))

    def _set_written(self, at: int, on: bool) -> None:
        language = self.table.rows[at].language
        self._change(at, f"Write {language.name}" if on else f"Only speak {language.name}", language.but(written=on))

    def _set_traded(self, at: int, on: bool) -> None:
        language = self.table.rows[at].language
        self._change(at, f"{'Trade' if on else 'Do not trade'} for {language.name}", language.but(traded=on))

    def _change(self, at: int, step: str, language: Language) -> None:
        known = self.table.rows[at]
        given = [
            given_language
            for given_language, _ in self._binding.sheet.game.story.given_languages(self._binding.character)
        ]
        if language in given and known.row is not None:
            self._binding.apply(step, lambda character: edits.remove(character, "languages", known.row or 0))
        elif any(granted.name == language.name and granted.written and not language.written for granted in given):
            self._say_given(known)
        else:
            self._learn(step, language)

    def _remove(self, at: int | None) -> None:
        if at is None:
            return
        known = self.table.rows[at]
        if (row := known.row) is None:
            self._say_given(known)
        else:
            self._binding.apply(
                f"Forget {known.language.name}", lambda character: edits.remove(character, "languages", row)
            )

    def _say_given(self, known: KnownLanguage) -> None:
        self._binding.editor.status_message.emit(f"{known.language.label} comes with {known.source}.")


def _named(known: KnownLanguage) -> str:
    return brief(f"{known.language.name} ({known.source})" if known.source else known.language.name, 80)
