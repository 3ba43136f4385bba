"""Tracks that take -7 or +3, and the rest that refills them."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from grimsheet.core.sheet import Sheet
from grimsheet.play.gauges import Gauge
from grimsheet.text.words import signed
from grimsheet_ui.features.play.bar import Bar, gauges_of
from grimsheet_ui.fields.controls import WindowUndo
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import line_edit, tool
from grimsheet_ui.widgets.layout import STRETCH, column, order_tabs, row
from grimsheet_ui.widgets.text import label, tip

HOW = "Type -7 or +3, or the new value, then Enter."


def setting(gauge: Gauge, value: int | None) -> NamedEdit[Any] | None:
    if value is None or value == gauge.value:
        return None
    return f"{gauge.label} {signed(value - gauge.value)}", lambda character: gauge.put(character, value)


class Track(QWidget):
    hinted = Signal(str)

    def __init__(self, binding: CharacterBinding[Any]) -> None:
        super().__init__()
        self._binding = binding
        self.bar = Bar()
        self.field = line_edit("", "±")
        WindowUndo(self.field)
        self.field.setFixedWidth(52)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.textChanged.connect(self._typed)
        self.field.returnPressed.connect(self._enter)
        self.less = tool("minus", "", lambda: self._apply(self._by(-1)))
        self.more = tool("plus", "", lambda: self._apply(self._by(1)))
        binding.previews(self.less, lambda: self._by(-1))
        binding.previews(self.more, lambda: self._by(1))
        self.setLayout(row((self.bar, 1), row(self.less, self.field, self.more, gap=2)))

    @property
    def gauge(self) -> Gauge:
        assert self.bar.gauge is not None
        return self.bar.gauge

    def show_gauge(self, gauge: Gauge) -> None:
        if self._binding.before is None:
            self.field.clear()  # it was meant for another character
        self.bar.show_gauge(gauge, gauge.read(self.field.text()))
        self.field.setAccessibleName(f"Change {gauge.label}")
        self.field.setToolTip(tip(f"{HOW} {gauge.about}"))
        for button, way in ((self.less, "less"), (self.more, "more")):
            button.setAccessibleName(f"{gauge.label}: 1 {way}")
            button.setToolTip(tip(button.accessibleName()))

    def _by(self, amount: int) -> NamedEdit[Any] | None:
        return setting(self.gauge, self.gauge.bounded(self.gauge.value + amount))

    def _apply(self, choice: NamedEdit[Any] | None) -> None:
        if choice:
            self._binding.apply(*choice)

    def _typed(self, text: str) -> None:
        gauge = self.gauge
        value = gauge.read(text)
        self.bar.show_gauge(gauge, value)
        self._binding.preview(setting(gauge, value))
        if value is None:
            self.hinted.emit(HOW if text else "")
        else:
            self.hinted.emit(f"{gauge.label} {gauge.change_text(text)}.")

    def _enter(self) -> None:
        value = self.gauge.read(self.field.text())
        if value is not None:
            self.field.clear()
            self._apply(setting(self.gauge, value))


class TracksPanel(QFrame):
    def __init__(self, binding: CharacterBinding[Any], *rests: QWidget) -> None:
        super().__init__()
        self._binding, self._about = binding, ""
        self.setProperty("role", "card")
        self.setAccessibleName("Tracks")
        self.tracks: list[Track] = []
        self.hint = label(role="muted", wrap=True)
        self._rows = column(gap=2)
        body = column(self._rows, STRETCH, row((self.hint, 1), *rests), gap=4)
        body.setContentsMargins(16, 10, 12, 10)
        self.setLayout(body)
        binding.watch(self._show)

    def _show(self, sheet: Sheet[Any]) -> None:
        gauges = gauges_of(sheet)
        if len(self.tracks) < len(gauges):
            for _ in gauges[len(self.tracks) :]:
                self.tracks.append(track := Track(self._binding))
                self._rows.addWidget(track)
                track.hinted.connect(self._hint)
            order_tabs(self)
        for at, track in enumerate(self.tracks):
            track.setVisible(at < len(gauges))
            if at < len(gauges):
                track.show_gauge(gauges[at])
        self._about = gauges[0].about or HOW
        self._hint("")

    def _hint(self, text: str) -> None:
        self.hint.setText(text or self._about)
