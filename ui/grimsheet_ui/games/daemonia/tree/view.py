"""The skill tree as a graph, with zoom, pan, search and keyboard use. It makes no edits itself."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView, QLayout, QSizePolicy, QStyle

from grimsheet.core.sheets.tree_edges import Box, course
from grimsheet.games.daemonia.rules.tree import SkillTree
from grimsheet.games.daemonia.rules.tree_layout import laid_out
from grimsheet_ui.games.daemonia.tree import items
from grimsheet_ui.games.daemonia.tree.backdrop import Backdrop
from grimsheet_ui.games.daemonia.tree.grid import GAP, GUTTER, NODE, ROOMY_NODE, Grid
from grimsheet_ui.games.daemonia.tree.items import EdgeItem, NodeItem
from grimsheet_ui.theme.colors import colors_of
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import row

LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP = 0.3, 3.0, 1.25
LARGEST_FIT, SMALLEST_FIT = 1.35, 0.78  # a tree too big even at SMALLEST_FIT is scrolled instead
ROOMIER = 1.2  # the columns widen this much before the type grows
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class TreeView(QGraphicsView):
    pointed = Signal(str)  # the key under the pointer or the keyboard; empty for none
    selected = Signal(str)  # empty for none
    wanted = Signal(str)  # the key of a skill that was clicked again, or given Enter
    unwanted = Signal(str)  # the key of a skill that was right-clicked, or given Delete

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tree: SkillTree | None = None
        self.grid = Grid(laid_out({}))
        self.nodes: dict[str, NodeItem] = {}
        self.edges: dict[tuple[str, str], EdgeItem] = {}
        self.current = self._pointed = self._rippling = ""
        self.is_dragging = False
        self._found: set[str] | None = None
        self._fitted = True
        self._size = self.size()
        self._press: QPoint | None = None
        self._scene = QGraphicsScene(self)
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._drawn: list[items.TreeItem] = []
        self._ripple = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=450)
        self._ripple.valueChanged.connect(self._repaint)
        self.setScene(self._scene)
        self.setAccessibleName(name)
        self.viewport().setAccessibleName(name)
        self.setProperty("role", "card")
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(160)
        self.viewport().setMouseTracking(True)

    def show_tree(self, tree: SkillTree, fresh: bool) -> None:
        """Draws the tree. `fresh` means that it is a different tree, so it is fitted and the selection is cleared."""
        before, self.tree = self.tree, tree
        self.current, self._pointed = (
            key if key in tree.nodes and not fresh else "" for key in (self.current, self._pointed)
        )
        if before and not fresh:
            grown = [
                key for key, node in before.nodes.items() if key in tree.nodes and tree.nodes[key].ranks > node.ranks
            ]
            if grown:
                self._rippling = grown[-1]
                self._ripple.start()
        if fresh or self._fitted:
            self.fit()
        else:
            self._build(tree, Grid(tree.layout, self.grid.whole.width(), self.grid.node))
        if fresh:
            self.ensureVisible(0, 0, 1, 1)

    def _build(self, tree: SkillTree, grid: Grid) -> None:
        for item in self._drawn:
            self._scene.removeItem(item)
        self.grid = grid
        self.nodes = {
            key: NodeItem(self, tree, node, grid.box(node.column, node.row)) for key, node in tree.nodes.items()
        }
        rects = {key: item.box for key, item in self.nodes.items()}
        boxes = {key: Box(box.left(), box.top(), box.right(), box.bottom()) for key, box in rects.items()}
        self.edges = {}
        for need, key in tree.edges:
            line, end = course(boxes[need], boxes[key], boxes.values(), GUTTER, GAP), self.nodes[key]
            self.edges[need, key] = EdgeItem(self, line, end.branch, end.node.state)
        self._drawn = [Backdrop(self, tree, grid), *self.nodes.values(), *self.edges.values()]
        for item in self._drawn:
            self._scene.addItem(item)
        self.setSceneRect(grid.whole)
        self._highlight()

    def _highlight(self) -> None:
        """Lights the way to the skill in view, and fades what a search did not find."""
        path = {node.skill.key for node in self.tree.path_to(self.shown)} if self.tree and self.shown else set()
        for key, item in self.nodes.items():
            item.lit, item.current, item.found = key in path, key == self.current, key in (self._found or ())
            item.setOpacity(1 if self._found is None or item.found or item.lit else 0.25)
        for (start, end), edge in self.edges.items():
            edge.lit = start in path and end in path
            edge.setOpacity(1 if self._found is None or edge.lit else 0.3)
        self._repaint()

    def _repaint(self) -> None:
        self.viewport().update()

    def show_found(self, keys: set[str] | None) -> None:
        self._found = keys
        self._highlight()

    @property
    def shown(self) -> str:
        """Returns the key of the skill that is pointed at, or else of the selected one."""
        return self._pointed or self.current

    def select(self, key: str) -> None:
        """Selects a skill or, with no key, none."""
        self.current = key
        if key:
            self.ensureVisible(self.nodes[key], 8, 8)
        self._point(key, again=True)
        self.selected.emit(key)

    def _point(self, key: str, again: bool = False) -> None:
        if key != self._pointed or again:
            self._pointed = key
            self._highlight()
            self.pointed.emit(key)

    def announce(self, words: str) -> None:
        """Sets what a screen reader says of the skill in view."""
        self.setAccessibleDescription(words)
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.DescriptionChanged))

    def position_of(self, key: str) -> QPoint:
        return self.mapFromScene(self.nodes[key].pos())

    def key_at(self, position: QPointF) -> str:
        at = self.mapToScene(position.toPoint())
        return next((key for key, item in self.nodes.items() if item.box.contains(at)), "")

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def fit(self) -> None:
        """Zooms until the whole tree shows, and widens its columns to fill the view."""
        self._fitted = True
        if self.tree is None:
            return
        layout, room = self.tree.layout, self.maximumViewportSize()
        width, height = room.width() - 2, room.height() - 2
        least = Grid(layout).whole
        across = width / least.width()
        across = min(across, max(across / ROOMIER, 1))
        zoom = max(min(across, height / least.height(), LARGEST_FIT), SMALLEST_FIT)
        # Qt's scroll range goes by this, and not by the narrower bar that the style sheet draws.
        bar = self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent, None, self)
        if least.width() * zoom > width + 1:
            height -= bar
        if least.height() * zoom > height + 1:
            width -= bar
        node = next(
            (node for node in range(ROOMY_NODE, NODE, -1) if Grid(layout, 0, node).whole.height() * zoom <= height),
            NODE,
        )
        self._build(self.tree, Grid(layout, width / zoom, node))
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def zoom_by(self, factor: float, about: QPoint | None = None) -> None:
        """Zooms around the point `about`, or else around the selected skill."""
        if about is None:
            about = self.position_of(self.current) if self.current else self.viewport().rect().center()
        held = self.mapToScene(about)
        self.setTransform(QTransform.fromScale(*[min(max(self.zoom * factor, LEAST_ZOOM), MOST_ZOOM)] * 2))
        self._pan(about - self.mapFromScene(held))
        self._fitted = False

    def _pan(self, by: QPoint) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - by.y())

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        colors = colors_of(self)
        if self._ripple.state() == QVariantAnimation.State.Running and self._rippling in self.nodes:
            items.draw_ripple(painter, self.nodes[self._rippling], self._ripple.currentValue(), colors)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # A scroll bar that comes or goes resizes only the viewport, and must not fit the tree again.
        if self._fitted and self.size() != self._size:
            self._size = self.size()
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 240), event.position().toPoint())
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press, self.is_dragging = event.position().toPoint(), False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignores the second click, which must not spend another point."""
        self._press = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._press is not None and event.buttons():
            if self.is_dragging or (at - self._press).manhattanLength() >= QApplication.startDragDistance():
                self.drag(event)
                self._press, self.is_dragging = at, True
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            return
        key = self.key_at(event.position())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if key else Qt.CursorShape.ArrowCursor)
        self._point(key)

    def drag(self, event: QMouseEvent) -> None:
        if self._press is not None:
            self._pan(event.position().toPoint() - self._press)

    def end_press(self) -> bool:
        """Ends a press of a mouse button, and returns whether it was a click."""
        clicked = self._press is not None and not self.is_dragging
        self._press, self.is_dragging = None, False
        return clicked

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        key = self.key_at(event.position())
        if not self.end_press() or not key:
            return
        again = key == self.current
        self.select(key)
        if event.button() == Qt.MouseButton.RightButton:
            self.unwanted.emit(key)
        # A first click only shows the skill and the way to it, so that reading it spends no point.
        elif event.button() == Qt.MouseButton.LeftButton and again:
            self.wanted.emit(key)

    def leaveEvent(self, event: QEvent) -> None:
        self._point("")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.nodes and event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.select(self.current or self._first)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._point("", again=True)

    @property
    def _first(self) -> str:
        return min(self.nodes, key=lambda key: (self.nodes[key].y() < self.grid.tiers_top, self.grid.layout.cells[key]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROWS and self.nodes:
            self.select(self._neighbour(*ARROWS[Qt.Key(key)]) if self.current else self._first)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.current:
            self.wanted.emit(self.current)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.current:
            self.unwanted.emit(self.current)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        elif key == Qt.Key.Key_0:
            self.fit()
        else:
            event.ignore()

    def _neighbour(self, dx: int, dy: int) -> str:
        """Returns the next skill in that direction. Left and right keep to the branch if they can."""
        column, row = self.grid.layout.cells[self.current]
        branch = self.nodes[self.current].branch
        distances: dict[str, tuple[bool, float, int]] = {}
        for key, (other_column, other_row) in self.grid.layout.cells.items():
            x, y = other_column - column, other_row - row
            if x * dx > 0:
                distances[key] = (self.nodes[key].branch != branch, abs(x) + abs(y) * 0.9, abs(x))
            elif y * dy > 0:
                distances[key] = (False, abs(y) + abs(x) * 0.6, abs(x))
        return min(distances, key=distances.__getitem__, default=self.current)


def zoom_buttons(view: TreeView) -> QLayout:
    fit = button("Fit", view.fit, role="quiet")
    fit.setAccessibleName("Fit the tree")
    out = tool("minus", "Zoom out", lambda: view.zoom_by(1 / ZOOM_STEP))
    return row(out, fit, tool("plus", "Zoom in", lambda: view.zoom_by(ZOOM_STEP)), gap=0)
