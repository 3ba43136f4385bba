"""Makes or changes one entry: "Make my own", and Edit."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QCheckBox, QWidget

from grimsheet.content.catalog import context
from grimsheet.core.model.entry import OWN, Entry
from grimsheet.core.records.record import Record
from grimsheet.core.sheets.sheet import C
from grimsheet.play.unread import without_placed
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import validation_messages
from grimsheet_ui.fields.forms.edit_dialog import EditDialog
from grimsheet_ui.fields.forms.inputs import FormLines, RecordFields
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.state.pack_edits import keep_for_all
from grimsheet_ui.widgets.layout import STRETCH, Scroll, column, panel, row
from grimsheet_ui.widgets.table import TableView

R = TypeVar("R", bound=Record)

WIDTH = 860


class RecordDialog(EditDialog[C], Generic[C, R]):
    """A form for one record. It stays open, with all that was typed, until `commit` has taken it."""

    def __init__(
        self,
        binding: CharacterBinding[C],
        title: str,
        record_type: type[R],
        lines: FormLines,
        values: Mapping[str, Any],
        parent: QWidget,
    ) -> None:
        super().__init__(binding, title, parent, "Apply")
        self._type, self._values = record_type, dict(values)
        if issubclass(record_type, Entry):
            lines = [*lines, "gm_notes"]
        self.fields = RecordFields(record_type, lines, self._values, binding.sheet)
        self.fields.changed.connect(self.changed)
        self._scroll = Scroll(panel(column(self.fields, STRETCH, gap=0)))
        self.fields.installEventFilter(self)
        self.body = row((self._scroll, 1), gap=16)
        self.extras = row()  # left of the buttons
        self.arrange((self.body, 1), left=(self.extras,))
        self.resize(WIDTH, 0)
        self._fit()
        next(iter(self.fields.inputs.values())).widget.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return False

    def _fit(self) -> None:
        """Grows with the form as far as the screen allows. Beyond that, the form scrolls."""
        self._scroll.setMinimumHeight(
            min(self.fields.sizeHint().height(), self.screen().availableSize().height() - 240)
        )

    def record(self, **instead: object) -> R:
        # With its origin stated, the user's own entry is never filled in from a catalog entry of the same name.
        origin = {"origin": OWN} if issubclass(self._type, Entry) else {}
        typed = origin | self._values | self.fields.values() | instead
        made = self._type.model_validate(typed, context=context(self.binding.sheet.game))
        return without_placed(made, self._values.get("situations") or ())

    def changed(self) -> None:
        self.say("")

    def commit(self, record: R) -> None:
        """Stores the record. Raises GrimsheetError to keep the dialog open."""
        raise NotImplementedError

    def carry_out(self) -> None:
        for table in self.findChildren(TableView):
            table.finish_editing()
        try:
            self.commit(self.record())
        except ValidationError as error:
            fault = validation_messages(error)[0]
            field = self.fields.inputs.get(str(fault.path[0])) if fault.path else None
            if field:
                field.widget.setFocus()
            caption = f"{field.caption}: " if field and field.caption else ""
            raise GrimsheetError(caption + fault.cause) from None


class EntryDialog(RecordDialog[C, R]):
    def __init__(
        self,
        binding: CharacterBinding[C],
        title: str,
        record_type: type[R],
        lines: FormLines,
        start: R | Mapping[str, Any],
        choice: Callable[[R], NamedEdit[C]],
        parent: QWidget,
    ) -> None:
        """`start` is the record to change, or the first values of a new one. `choice` turns it into an edit."""
        self._start, self._choice = start, choice
        super().__init__(
            binding, title, record_type, lines, start if isinstance(start, Mapping) else vars(start), parent
        )
        self.ok.setText("Add" if isinstance(start, Mapping) else "Apply")
        self.keep = QCheckBox("Keep for all characters")
        self.keep.setToolTip("Also puts it in your content, so that every picker offers it")
        self.extras.addWidget(self.keep)
        self.keep.setVisible(record_type in binding.sheet.game.entry_types and not binding.is_stand_in)
        self.changed()

    def record(self, **instead: object) -> R:
        made = super().record(**instead)
        if isinstance(self._start, Entry):
            edited = self._start.edited(**{key: getattr(made, key) for key in self.fields.keys})
            return without_placed(edited, self._values.get("situations") or ())
        return made

    def changed(self) -> None:
        super().changed()
        try:
            self.binding.preview(self._choice(self.record()))
        except ValidationError:
            self.binding.preview(None)

    def commit(self, record: R) -> None:
        before = self.binding.editor.sheet
        self._choice(record)[1](self.binding.character)  # try it first: if it raises, the dialog stays open
        with self.binding.editor.steps.as_one():
            self.binding.apply(*self._choice(record))
            if self.keep.isChecked() and before and isinstance(record, Entry):
                keep_for_all(self.binding.editor, before, record)
