"""Wording that the screen's panels share."""

from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics


def short_name(name: str, font: QFont, width: int) -> str:
    """Cuts it in the middle, since the number at its end tells one foe from another."""
    return QFontMetrics(font).elidedText(" ".join(name.split()), Qt.TextElideMode.ElideMiddle, width)


def rough_percent(share: Fraction) -> str:
    """In whole percent, which is all that some thousands of fights can tell."""
    if 0 < share < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < share < 1:
        return ">99%"
    return f"{float(share):.0%}"
