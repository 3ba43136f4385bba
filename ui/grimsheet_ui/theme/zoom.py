"""Scales everything that the program draws, as a screen of a higher density would.

Fonts, fixed sizes and drawn rows all grow together, so no widget needs to know of it. Qt reads its scale factor only
when it starts, so a new zoom takes a new start.
"""

import os
from contextlib import suppress

from PySide6.QtWidgets import QApplication

ZOOM = "zoom"  # the name of the library's setting, and of the application's property
STEPS = (80, 90, 100, 110, 125, 150, 175, 200)  # percent
USUAL = 100

_FACTOR = "QT_SCALE_FACTOR"


def checked_zoom(stored: object) -> int:
    """Returns the stored zoom, or the usual one if it is none of the steps."""
    return next((percent for percent in STEPS if percent == stored), USUAL)


def stepped(percent: int, by: int) -> int:
    return STEPS[min(max(STEPS.index(percent) + by, 0), len(STEPS) - 1)]


def zoomed_application(percent: int, kind: type[QApplication] = QApplication) -> QApplication:
    """Starts Qt at this zoom, on top of any factor that the user's desktop has set."""
    outer, factor = os.environ.get(_FACTOR), percent / USUAL
    with suppress(ValueError):
        factor *= float(outer or "1")
    if percent != USUAL:
        os.environ[_FACTOR] = str(factor)
    app = kind(["grimsheet"])
    app.setProperty(ZOOM, percent)
    # A program that this one starts, its own next start included, must not inherit the zoom.
    if outer is None:
        os.environ.pop(_FACTOR, None)
    else:
        os.environ[_FACTOR] = outer
    return app


def zoom_in_force() -> int:
    app = QApplication.instance()
    return checked_zoom(app and app.property(ZOOM))
