"""A column chart of how many rounds the forecast's fights lasted."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from grimsheet.play.rolls import percent
from grimsheet_ui.theme.colors import colors_of
from grimsheet_ui.theme.fonts import sans
from grimsheet_ui.widgets.lists import CENTER, draw_text
from grimsheet_ui.widgets.text import tip

HEIGHT, CAPTION = 60, 16
FEWEST, MOST = 6, 10  # columns


def columns(rounds: Mapping[int, Fraction]) -> dict[str, Fraction]:
    """Returns the share of fights for each column's caption. Where fights are long, a column spans several rounds."""
    last = max([FEWEST, *rounds])
    width = -(-last // MOST)
    found = {}
    for low in range(1, last + 1, width):
        caption = str(low) if width == 1 else f"{low}–{low + width - 1}"
        found[caption] = sum((rounds.get(count, Fraction()) for count in range(low, low + width)), Fraction())
    return found


class RoundsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.columns: dict[str, Fraction] = {}
        self.setAccessibleName("Rounds")
        self.setFixedHeight(HEIGHT)

    def show_rounds(self, rounds: Mapping[int, Fraction]) -> None:
        self.columns = columns(rounds)
        words = ", ".join(f"round {caption}: {percent(share)}" for caption, share in self.columns.items() if share)
        self.setAccessibleDescription(words)
        self.setToolTip(tip(f"Fights that end in {words}"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not any(self.columns.values()):
            return
        colors, width, floor = colors_of(self), self.width() // len(self.columns), HEIGHT - CAPTION
        most = max(self.columns.values())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, (caption, share) in enumerate(self.columns.items()):
                draw_text(painter, QRect(at * width, floor, width, CAPTION), caption, sans(11), colors.muted, CENTER)
                height = max(float(share / most) * floor, 1)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colors.accent if share else colors.line))
                painter.drawRoundedRect(QRectF(at * width + 2, floor - height, width - 4, height), 2, 2)
