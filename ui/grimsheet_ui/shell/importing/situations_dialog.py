"""Corrects the situations of one part of an entry that is being imported."""

from collections.abc import Callable

from pydantic import ValidationError
from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import context
from grimsheet.core.actions.action import Action, Situation
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play.unread import without_phrase
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import validation_messages
from grimsheet_ui.fields.forms.situations_editor import SituationsEditor
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import STRETCH, Scroll, column, panel
from grimsheet_ui.widgets.text import brief


class SituationsDialog(Dialog):
    help_page = "actions.md#situations"

    def __init__(
        self, sheet: Sheet, part: Action, phrase: str, done: Callable[[Action], None], parent: QWidget
    ) -> None:
        """An unread `phrase` begins a new situation, and counts as read if that is kept."""
        super().__init__(f"Situations of {vars(part).get('name', 'this entry')}", parent, "Apply")
        self._sheet, self._part, self._phrase, self._done = sheet, part, phrase, done
        self.editor = SituationsEditor(sheet)
        self.editor.set_situations(part.situations or ())
        if phrase:
            self.editor.add(phrase)
        self._for_phrase = self.editor.rows[-1] if phrase else None
        self.arrange((Scroll(panel(column(self.editor, STRETCH))), 1), about=brief(vars(part).get("text", "")))
        self.fit(760, 600)

    def carry_out(self) -> None:
        try:
            known = context(self._sheet.game)
            situations = [Situation.model_validate(values, context=known) for values in self.editor.values()]
            part = self._part.but(situations=situations)
            self._done(without_phrase(part, self._phrase) if self._for_phrase in self.editor.rows else part)
        except ValidationError as error:
            raise GrimsheetError(validation_messages(error)[0].cause) from None
