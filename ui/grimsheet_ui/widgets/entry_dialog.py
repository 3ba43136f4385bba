"""Makes or changes one entry: "Make my own", and Edit."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import context
from grimsheet.core.entry import OWN, Entry
from grimsheet.core.faults import faults
from grimsheet.core.record import Record
from grimsheet.core.sheet import C
from grimsheet_ui.form import Choice, Form
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.inputs import Lines, RecordFields
from grimsheet_ui.widgets.layout import Scroll, column, row
from grimsheet_ui.widgets.table import Table
from grimsheet_ui.widgets.text import label

R = TypeVar("R", bound=Record)

WIDTH = 780


class EntryDialog(Dialog[C], Generic[C, R]):
    def __init__(
        self,
        form: Form[C],
        title: str,
        record_type: type[R],
        lines: Lines,
        start: R | Mapping[str, Any],
        choice: Callable[[R], Choice[C]],
        parent: QWidget,
    ) -> None:
        """`start` is the record to change, or the first values of a new one. `choice` turns it into an edit."""
        super().__init__(form, title, parent)
        self._type, self._start, self._choice = record_type, start, choice
        self._values = dict(start if isinstance(start, Mapping) else vars(start))
        self.fields = RecordFields(record_type, lines, self._values, form.sheet.infos)
        self.fields.changed.connect(self._preview)
        self.error = label(role="bad", wrap=True)
        self.ok = button("Add" if isinstance(start, Mapping) else "Apply", self.accept, role="primary")
        self.ok.setDefault(True)
        self._scroll = Scroll(self.fields)
        self.fields.installEventFilter(self)
        buttons = row((self.error, 1), button("Cancel", self.reject), self.ok)
        self.setLayout(column(label(title, "heading", wrap=True), (self._scroll, 1), buttons, gap=16, margin=16))
        self.resize(WIDTH, 0)
        self._fit()
        next(iter(self.fields.inputs.values())).widget.setFocus()
        self._preview()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return False

    def _fit(self) -> None:
        """Grows with its effects as far as the screen allows, and scrolls beyond that."""
        self._scroll.setMinimumHeight(
            min(self.fields.sizeHint().height(), self.screen().availableSize().height() - 240)
        )

    def _record(self) -> R:
        typed = self.fields.values()
        # With its origin stated, the user's own entry is never filled in from a catalog entry of the same name.
        origin = {"origin": OWN} if issubclass(self._type, Entry) else {}
        made = self._type.model_validate(origin | self._values | typed, context=context(self.form.sheet.game))
        if isinstance(self._start, Entry):
            return self._start.edited(**{key: getattr(made, key) for key in typed})
        return made

    def _preview(self) -> None:
        self.error.clear()
        try:
            self.form.preview(self._choice(self._record()))
        except ValidationError:
            self.form.preview(None)

    def accept(self) -> None:
        for table in self.findChildren(Table):
            table.finish_editing()
        try:
            record = self._record()
        except ValidationError as error:
            fault = faults(error)[0]
            field = self.fields.inputs.get(str(fault.path[0])) if fault.path else None
            self.error.setText(f"{field.caption}: {fault.cause}" if field and field.caption else fault.cause)
            if field:
                field.widget.setFocus()
            return
        self.form.apply(*self._choice(record))
        super().accept()
