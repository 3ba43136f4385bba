"""Rows, columns and cards on the 8 px grid."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from grimsheet_ui.widgets.text import label

GRID = 8
STRETCH = None
# A part, a part with its share of the spare room, or STRETCH.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def fill(box: QBoxLayout, *parts: Part) -> None:
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, share)
        else:
            box.addWidget(item, share)


def _box(box: QBoxLayout, parts: tuple[Part, ...], gap: int, margin: int) -> QBoxLayout:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    fill(box, *parts)
    return box


def row(*parts: Part, gap: int = GRID, margin: int = 0) -> QBoxLayout:
    return _box(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = GRID, margin: int = 0) -> QBoxLayout:
    return _box(QVBoxLayout(), parts, gap, margin)


def panel(layout: QLayout, role: str = "") -> QFrame:
    """Returns a frame that holds the layout. `role` is panel, card, glow or alert."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def labelled(caption: str, field: QWidget) -> QBoxLayout:
    return column(label(caption, "muted"), field, gap=2)


class Scroll(QScrollArea):
    def __init__(self, inner: QWidget | None = None) -> None:
        super().__init__(widgetResizable=True)
        self.setViewport(QWidget())  # to wrap Qt's own viewport, PySide would first load every widget class
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if inner is not None:
            self.setWidget(inner)
            inner.setAutoFillBackground(False)  # setWidget turns it on, which would paint over a card
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._reveal)

    def _reveal(self, _old: QWidget | None, new: QWidget | None) -> None:
        """Scrolls to the focused widget. Qt does so itself only when Tab was pressed inside this area."""
        by_keyboard = QApplication.mouseButtons() == Qt.MouseButton.NoButton
        if new and by_keyboard and self.isAncestorOf(new) and new.height() < self.viewport().height():
            self.ensureWidgetVisible(new, 0, GRID)


class Card(QFrame):
    """A titled part of a page. `note` is the remark beside the title, and `tools` stand opposite it."""

    def __init__(self, title: str, *parts: Part, tools: tuple[Part, ...] = (), role: str = "card") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setAccessibleName(title)
        self.title = label(title, "heading")
        self.note = label(role="muted", wrap=True)
        self.body = column(row(self.title, (self.note, 1), *tools), *parts)
        self.body.setContentsMargins(2 * GRID, GRID + 4, 2 * GRID, GRID + 4)
        self.setLayout(self.body)


def order_tabs(*roots: QWidget) -> None:
    """Makes Tab follow the layouts, whatever the order in which the widgets were made."""

    def leaves(layout: QLayout | None) -> list[QWidget]:
        if not layout:
            return []
        found: list[QWidget] = []
        for item in map(layout.itemAt, range(layout.count())):
            widget = item.widget() if item else None
            if widget is not None:
                found += [widget] if widget.focusPolicy().value else leaves(widget.layout())
            elif item:
                found += leaves(item.layout())
        return found

    widgets = [widget for root in roots for widget in leaves(root.layout())]
    for first, second in pairwise(widgets):
        QWidget.setTabOrder(first, second)


def show_once_placed(widget: QWidget, is_shown: bool) -> None:
    """Shows or hides a widget that may have no parent yet. Showing such a one would open it as a window."""
    if widget.parent() or not is_shown:
        widget.setVisible(is_shown)
