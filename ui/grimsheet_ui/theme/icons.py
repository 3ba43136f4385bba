"""SVG icons that take their color from the theme each time they are drawn."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from grimsheet_ui.theme.colors import is_dark, palette


@cache
def icon_path(name: str) -> Path:
    return Path(str(files("grimsheet_data") / "icons" / f"{name}.svg"))


@cache
def _renderer(name: str, color: str) -> QSvgRenderer:
    return QSvgRenderer(icon_path(name).read_bytes().replace(b"currentColor", color.encode()))


def draw_icon(painter: QPainter, name: str, box: QRect | QRectF, color: str) -> None:
    _renderer(name, color).render(painter, QRectF(box))


class _ThemedIconEngine(QIconEngine):
    def __init__(self, name: str, color: str) -> None:
        super().__init__()
        self._name, self._color = name, color

    def clone(self) -> QIconEngine:
        return _ThemedIconEngine(self._name, self._color)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        color = "edge" if mode == QIcon.Mode.Disabled else self._color
        draw_icon(painter, self._name, rect, getattr(palette(is_dark()), color))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        if pixmap.isNull():
            return pixmap
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap


@cache
def icon(name: str, color: str = "ink") -> QIcon:
    """Returns an icon that follows the theme. `color` names a field of `Colors`."""
    return QIcon(_ThemedIconEngine(name, color))
