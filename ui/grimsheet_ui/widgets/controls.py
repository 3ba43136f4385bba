"""Buttons and inputs that know nothing of characters."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from grimsheet.core.records.record import LINE_LIMIT
from grimsheet_ui.theme.icons import icon
from grimsheet_ui.widgets.text import brief, tip

_CONTROL = Qt.KeyboardModifier.ControlModifier
WIDEST_LIST = 640


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Makes Enter press the button that has the focus. Qt would do nothing, or press a dialog's default button."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.modifiers() & _CONTROL:
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, clicked: Callable[[], object] | None = None, picture: str = "", role: str = "") -> QPushButton:
    """Returns a push button. `role` is primary or quiet. Pass a user's text through `literal` first."""
    made = _Button(text, autoDefault=False)
    made.setProperty("role", role)
    if picture:
        made.setIcon(icon(picture, "on_accent" if role == "primary" else "ink"))
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def tool(picture: str, name: str, clicked: Callable[[], object] | None = None) -> QToolButton:
    """Returns a button that shows only an icon, with `name` as its tooltip."""
    made = QToolButton()
    made.setIcon(icon(picture))
    made.setAccessibleName(name)
    made.setToolTip(tip(name))
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def action_tool(action: QAction) -> QToolButton:
    """Returns a button that runs a menu's command."""
    made = QToolButton()
    made.setDefaultAction(action)
    made.setAccessibleName(action.iconText())
    if action.priority() == QAction.Priority.HighPriority:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def line_edit(name: str, placeholder: str = "") -> QLineEdit:
    made = QLineEdit(placeholderText=placeholder, maxLength=LINE_LIMIT)
    made.setAccessibleName(name)
    return made


def search_field(name: str) -> QLineEdit:
    made = line_edit(name, "Search")
    made.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
    return made


class TextBox(QPlainTextEdit):
    def toPlainText(self) -> str:
        """Returns the text as it was typed. Qt's own method turns no-break spaces into spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


class SpinBox(QSpinBox):
    def __init__(self, name: str, span: range, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setRange(span[0], span[-1])
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class ComboBox(QComboBox):
    """A drop-down of Python values. `choices` maps each value to its label."""

    def __init__(self, name: str, choices: Mapping[Any, str], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.choices: dict[Any, str] = {}
        self.offer(choices)

    def offer(self, choices: Mapping[Any, str]) -> None:
        if list(choices.items()) != list(self.choices.items()):
            self.choices = dict(choices)
            with QSignalBlocker(self):
                self.clear()
                self.addItems(list(choices.values()))

    def value_at(self, position: int) -> Any:
        return list(self.choices)[position] if position >= 0 else None

    @property
    def value(self) -> Any:
        return self.value_at(self.currentIndex())

    def choose(self, value: object) -> None:
        values = list(self.choices)
        self.setCurrentIndex(values.index(value) if value in values else -1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.currentIndex() < 0 and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.showPopup()  # with nothing chosen it serves as a menu, and an arrow must not take its first line
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class NameBox(ComboBox):
    """A narrow drop-down of users' names. A long one ends in "…", and is whole in the tooltip and the open list."""

    def __init__(self, name: str) -> None:
        super().__init__(name, {})

    def choose(self, value: object) -> None:
        super().choose(value)
        self.setToolTip(tip(self.currentText()))

    def showPopup(self) -> None:
        view = self.view()
        view.setMinimumWidth(min(view.sizeHintForColumn(0) + view.verticalScrollBar().sizeHint().width(), WIDEST_LIST))
        super().showPopup()

    def paintEvent(self, _event: QPaintEvent) -> None:
        option: Any = QStyleOptionComboBox()  # PySide's stubs lack its fields
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(brief(self.currentText()), Qt.TextElideMode.ElideRight, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
