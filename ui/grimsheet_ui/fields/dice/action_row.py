"""The row of something that a character can do, as the Play page and an encounter draw it."""

from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from grimsheet.play.rolls import percent
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.theme.fonts import sans, serif
from grimsheet_ui.widgets.lists import RIGHT, draw_text

ACTION_HEIGHT, SITUATION_HEIGHT, CHANCE_WIDTH = 46, 40, 56


def chance_text(share: Fraction | None) -> str:
    if share is None:
        return ""
    return f"{round(share * 100)}%" if Fraction(1, 100) <= share <= Fraction(99, 100) else percent(share)


class ActionRow(NamedTuple):
    name: str
    facts: str
    uses: str
    chance: str
    is_spent: bool
    is_below: bool = False  # a situation of the action above it, which is drawn indented and small

    def draw(self, painter: QPainter, room: QRect, colors: Colors, ink: str) -> None:
        ink, uses_ink = (colors.muted, colors.bad) if self.is_spent else (ink, colors.accent)
        if self.is_below:
            painter.fillRect(room.left() + 2, room.top() + 4, 2, room.height() - 8, QColor(colors.edge))
            room = room.adjusted(14, 0, 0, 0)
        if self.chance:
            draw_text(painter, room, self.chance, serif(19), ink, RIGHT)
            room = room.adjusted(0, 0, -CHANCE_WIDTH, 0)
        first, second = room.adjusted(0, 2, 0, -20), room.adjusted(0, room.height() - 24, 0, -2)
        draw_text(painter, first, self.uses, sans(13, bold=True), uses_ink, RIGHT)
        first.setRight(first.right() - painter.fontMetrics().horizontalAdvance(self.uses) - 6)
        draw_text(painter, first, self.name, sans(13) if self.is_below else sans(15, bold=True), ink)
        draw_text(painter, second, self.facts, sans(13), colors.muted)
