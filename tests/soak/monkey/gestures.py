"""What the monkey does to each kind of widget. Each gesture is noted before it is made, in case it crashes."""

import re
from collections import Counter

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDropEvent, QEnterEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLineEdit,
    QMenuBar,
    QPlainTextEdit,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTextEdit,
)
from shiboken6 import isValid

from soak.monkey import inputs
from soak.monkey.places import places_of
from soak.monkey.screen import caption, describe, is_usable, usable
from support.window import LEFT, settle

Modifier = Qt.KeyboardModifier
PLAIN = Modifier.NoModifier

FIELDS = (QLineEdit, QPlainTextEdit, QTextEdit, QAbstractSpinBox)
KEYS = ["Tab", "Up", "Down", "Left", "Right", "End", "Return", "Space", "Del"]
SHORTCUTS = ["Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+R", "Ctrl+Up", "Ctrl+Down", "Ctrl+Right"]
TYPED_BY_KEY = 14  # longer text arrives at once, which is quicker
TIME_OF_DAY = re.compile(r"\d:\d\d")


def press(widget, keys):
    """`keys` is as in a menu, such as "Ctrl+Z"."""
    if is_usable(widget):
        combination = QKeySequence(keys)[0]
        QTest.keyClick(widget, combination.key(), combination.keyboardModifiers())
        settle()


def type_text(widget, text):
    """With events of its own, since QTest aborts on anything but Latin."""
    pieces = list(text)
    if len(text) > TYPED_BY_KEY:
        pieces = [text]
    for piece in pieces:
        if piece == "\n":
            press(widget, "Return")
        elif is_usable(widget):
            QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, _key_of(piece), PLAIN, piece))


def _key_of(piece):
    if len(piece) == 1 and " " <= piece <= "~":
        return Qt.Key(ord(piece.upper()))
    return Qt.Key.Key_unknown


def drag(widget, start, end):
    QTest.mousePress(widget, LEFT, PLAIN, start)
    local, no_button = QPointF(end), Qt.MouseButton.NoButton
    move = QMouseEvent(QEvent.Type.MouseMove, local, widget.mapToGlobal(local), no_button, LEFT, PLAIN)
    QApplication.sendEvent(widget, move)
    QTest.mouseRelease(widget, LEFT, PLAIN, end)
    settle()


def click(widget, point, modifier=PLAIN, twice=False):
    """The pointer arrives first and leaves afterwards, which starts and ends previews."""
    local = QPointF(point)
    on_screen = widget.mapToGlobal(local)
    no_button = Qt.MouseButton.NoButton
    QApplication.sendEvent(widget, QEnterEvent(local, local, on_screen))
    QApplication.sendEvent(widget, QMouseEvent(QEvent.Type.MouseMove, local, on_screen, no_button, no_button, PLAIN))
    if is_usable(widget):
        QTest.mouseClick(widget, LEFT, modifier, point)
    if twice and _is_within_reach(widget):
        QTest.mouseDClick(widget, LEFT, modifier, point)
        if is_usable(widget):
            QTest.mouseRelease(widget, LEFT, modifier, point)
    if isValid(widget):
        QApplication.sendEvent(widget, QEvent(QEvent.Type.Leave))
    settle()


def _is_within_reach(widget):
    """QTest would click right through a dialog."""
    return is_usable(widget) and QApplication.activeModalWidget() in (None, widget.window())


def drop(widget, paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    widget.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def turn_to(window, title):
    """Returns whether there is a tab of that title."""
    for bar in usable(window, QTabBar):
        for position in _shown_tabs(bar):
            if bar.tabText(position) == title:
                click(bar, bar.tabRect(position).center())
                return True
    return False


def _shown_tabs(bar):
    return [position for position in range(bar.count()) if bar.isTabVisible(position)]


def appeal(widget):
    """How often to pick it. One widget with many things in it counts for more than a button."""
    if isinstance(widget, (QScrollBar, QScrollArea, QMenuBar)):
        return 0
    if isinstance(widget.parent(), (QAbstractSpinBox, QComboBox)):
        return 0  # it is reached through its parent
    if isinstance(widget, QAbstractButton):
        return _button_appeal(widget)
    if isinstance(widget, QHeaderView):
        return 0.5
    if isinstance(widget, QGraphicsView):
        return 12
    if isinstance(widget, (QAbstractItemView, QTabBar)):
        return 3
    if isinstance(widget, (*FIELDS, QComboBox)):
        return 1.5
    takes_clicks = {"mousePressEvent", "mouseReleaseEvent"} & vars(type(widget)).keys()
    if takes_clicks or widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
        return 0.5
    return 0


def _button_appeal(button):
    """A dialog should more often end in an edit than in nothing."""
    if caption(button) in ("Cancel", "Close", "Done"):
        return 0.25
    if button.property("role") == "primary":
        return 4
    return 1


class Gestures:
    def __init__(self, random, journal):
        self._random = random
        self._note = journal.note
        self.used = Counter()  # by place

    def use_something_in(self, parent):
        widgets = [widget for widget in usable(parent) if appeal(widget)]
        if widgets:
            weights = [appeal(widget) for widget in widgets]
            self.use(self._random.choices(widgets, weights)[0])

    def press_a_key(self, widget):
        keys = self._random.choice(KEYS + SHORTCUTS)
        self._note(f"press {keys} on {describe(widget)}")
        press(widget, keys)

    def choose_from_popup(self, menu):
        actions = [action for action in menu.actions() if action.isEnabled() and action.isVisible() and action.text()]
        if not actions or self._chance(0.1):
            self._note("close the popup menu")
            menu.close()
            return
        action = self._random.choice(actions)
        self._note(f"choose {caption(action)!r} from the popup menu")
        menu.setActiveAction(action)
        QTest.keyClick(menu, Qt.Key.Key_Return)

    def fill_in(self, field):
        text = self._random.choice(self._texts_for(field))
        replacing = self._chance(0.85)
        ending = self._random.choice(["", "", "Return", "Tab"])
        self._note(f"type {text[:30]!r} into {describe(field)}, replacing={replacing} {ending}")
        field.setFocus()
        if replacing:
            press(field, "Ctrl+A")
        if replacing and not text:
            press(field, "Backspace")
        type_text(field, text)
        if ending:
            press(field, ending)

    def _texts_for(self, field):
        if isinstance(field, QAbstractSpinBox):
            if field.accessibleName().startswith("How many"):  # thousands of NPCs would look like a hang
                return inputs.SMALL_NUMBERS
            return inputs.NUMBERS
        if field.accessibleName().startswith(("Search", "Find")) and self._chance(0.75):
            return inputs.BROAD_SEARCHES  # most texts would leave nothing to click
        return inputs.TEXTS

    def use(self, widget):
        self.used.update(places_of(widget))
        if isinstance(widget, QAbstractButton):
            self._click_button(widget)
        elif isinstance(widget, QComboBox):
            self._use_drop_down(widget)
        elif isinstance(widget, FIELDS):
            self.fill_in(widget)
        elif isinstance(widget, QTabBar):
            self._click_tab(widget)
        elif isinstance(widget, QHeaderView):
            self._click_anywhere(widget, widget.viewport())
        elif isinstance(widget, QAbstractItemView):
            self._use_rows(widget)
        elif isinstance(widget, QGraphicsView):
            self._click_in_scene(widget)
        else:
            self._click_anywhere(widget, widget)

    def _click_button(self, button):
        self._note(f"click {describe(button)}")
        # Near the left edge, since a stretched check box takes no click in its middle.
        click(button, QPoint(min(8, button.width() // 2), button.height() // 2))

    def _use_drop_down(self, box):
        if box.isEditable() and self._chance(0.5):
            self.fill_in(box)
            return
        box.setFocus()  # first, since leaving a field may change what is on offer
        if not is_usable(box):
            return
        model = box.model()
        lines = [line for line in range(box.count()) if model.index(line, 0).flags() & Qt.ItemFlag.ItemIsEnabled]
        if lines:
            self.choose(box, self._random.choice(lines))

    def choose(self, box, line):
        self._note(f"choose {box.itemText(line)[:40]!r} in {describe(box)}")
        box.setCurrentIndex(line)
        if is_usable(box) and line < box.count():
            box.activated.emit(line)

    def _click_tab(self, bar):
        position = self._random.choice(_shown_tabs(bar))
        self._note(f"turn to {bar.tabText(position)!r}")
        click(bar, bar.tabRect(position).center())

    def _use_rows(self, view):
        model = view.model()
        if model is None or model.rowCount() == 0:
            self._click_anywhere(view, view.viewport())
            return
        columns = 1
        if hasattr(view, "horizontalHeader"):
            columns = max(view.horizontalHeader().count(), 1)
        index = model.index(self._random.randrange(model.rowCount()), self._random.randrange(columns))
        view.scrollTo(index)
        cell = view.visualRect(index)
        # Check boxes and small buttons are drawn at a cell's ends.
        x = self._random.choice([cell.left() + 12, cell.center().x(), cell.right() - 12])
        point = QPoint(x, cell.center().y())
        modifier = self._random.choices([PLAIN, Modifier.ControlModifier, Modifier.ShiftModifier], [5, 1, 1])[0]
        twice = self._chance(0.3)
        self._note(f"click {_describe_cell(index)} of {describe(view)}, twice={twice} {modifier.name}")
        click(view.viewport(), point, modifier, twice)
        if is_usable(view) and view.hasFocus():
            self._act_on_row(view, point)

    def click_cell(self, view, index):
        self._note(f"click {_describe_cell(index)} of {describe(view)}")
        self.used.update(places_of(view, str(index.data())))
        view.scrollTo(index)
        click(view.viewport(), view.visualRect(index).center())

    def _act_on_row(self, view, point):
        if self._chance(0.4):
            keys = self._random.choice(["Return", "Return", "Space", "Del", "F2"])
            self._note(f"  press {keys}")
            press(view, keys)
        elif self._chance(0.1):
            self._note("  ask for the context menu")
            event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.viewport().mapToGlobal(point))
            QApplication.sendEvent(view.viewport(), event)

    def _click_in_scene(self, view):
        if view.scene() is None or not view.scene().items():
            self._click_anywhere(view, view.viewport())
            return
        item = self._random.choice(view.scene().items())
        point = view.mapFromScene(item.sceneBoundingRect().center())
        if self._chance(0.25):
            end = QPoint(self._random.randrange(view.width()), self._random.randrange(view.height()))
            self._note(f"drag from {point.toTuple()} to {end.toTuple()} of {describe(view)}")
            drag(view.viewport(), point, end)
            return
        twice = self._chance(0.5)
        self._note(f"click {point.toTuple()} of {describe(view)}, twice={twice}")
        click(view.viewport(), point, twice=twice)

    def _click_anywhere(self, widget, surface):
        across, down = self._random.random(), self._random.random()
        twice = self._chance(0.2)
        self._note(f"click {across:.0%} across and {down:.0%} down {describe(widget)}, twice={twice}")
        click(surface, QPoint(int(across * surface.width()), int(down * surface.height())), twice=twice)

    def _chance(self, probability):
        return self._random.random() < probability


def _describe_cell(index):
    place = f"row {index.row()}, column {index.column()}"
    text = str(index.data())
    if TIME_OF_DAY.search(text):
        return place  # so that the journals of two runs can be compared
    return f"{place} ({text[:30]!r})"
