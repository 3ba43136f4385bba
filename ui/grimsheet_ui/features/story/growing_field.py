"""A text field of the story, which is as tall as its text."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from grimsheet.core.model.character import Character
from grimsheet_ui.fields.controls import prose_field
from grimsheet_ui.state.binding import CharacterBinding

MOST_LINES = 12  # a longer text scrolls in its field


def growing_field(
    binding: CharacterBinding, name: str, get: Callable[[Character], str], put: Callable[[Character, str], Character]
) -> QPlainTextEdit:
    field = prose_field(binding, name, get, put)
    _GrowsWithText(field)
    return field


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
