"""The colors. Text on any background here has a contrast of at least 4.5:1."""

from functools import cache
from typing import Literal

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QGuiApplication

from grimsheet.frozen import frozen

Tone = Literal["ink", "muted", "accent", "good", "bad"]

# For the light theme, then the dark.
ACCENT_HUES = {"amber": ("#85500a", "#e8ab45"), "crimson": ("#a31d2e", "#f5909a"), "violet": ("#62399f", "#c0a4f7")}
_HUE_OF = {"demons-of-light": "amber", "demon-lord": "crimson", "daemonia": "violet"}
ACCENTS = {game: ACCENT_HUES[hue] for game, hue in _HUE_OF.items()}
DEFAULT_ACCENT = "demons-of-light"


@frozen(slots=True)
class Colors:
    window: str
    panel: str
    card: str
    line: str
    edge: str  # of controls; stronger than a line
    ink: str
    muted: str
    good: str
    bad: str
    on_accent: str
    accent: str
    soft: str  # behind what is selected

    @property
    def good_soft(self) -> str:
        return blend(self.card, self.good, 0.12)

    @property
    def bad_soft(self) -> str:
        return blend(self.card, self.bad, 0.12)

    def tone(self, tone: Tone) -> QColor:
        return QColor(getattr(self, tone))


@cache
def blend(under: str, over: str, share: float) -> str:
    channels = [(int(under[at : at + 2], 16), int(over[at : at + 2], 16)) for at in (1, 3, 5)]
    return "#" + "".join(f"{round(low + (high - low) * share):02x}" for low, high in channels)


@cache
def palette(dark: bool, accent: str = DEFAULT_ACCENT) -> Colors:
    deep, bright = ACCENTS[accent]
    if dark:
        surfaces = ("#1b191a", "#131213", "#262325", "#3b3638", "#6b6366")
        soft = blend("#262325", bright, 0.14)
        return Colors(*surfaces, "#eee8de", "#b3aa9f", "#86d19a", "#ff9585", "#1a1410", bright, soft)
    surfaces = ("#f4efe6", "#ebe4d6", "#fffdf8", "#dbd2c0", "#a79c88")
    soft = blend("#fffdf8", bright, 0.25)
    return Colors(*surfaces, "#26211b", "#5f564a", "#1d6334", "#a8251a", "#ffffff", deep, soft)


def system_is_dark() -> bool:
    return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


def is_dark() -> bool:
    """Returns whether the theme in use is dark. The user's choice may differ from the system's."""
    return QGuiApplication.palette().window().color().lightness() < 128


def colors_of(widget: QObject | None) -> Colors:
    """Returns the theme's colors, with the accent of the nearest ancestor that has an `accent` property."""
    while widget is not None and not widget.property("accent"):
        widget = widget.parent()
    return palette(is_dark(), widget.property("accent") if widget else DEFAULT_ACCENT)
