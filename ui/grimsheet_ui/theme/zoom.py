"""Scales everything that the program draws, as a screen of a higher density would.

Fonts, fixed sizes and drawn rows all grow together, so no widget needs to know of it.
"""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from PySide6 import QtGui
from PySide6.QtCore import QObject, QRect, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from grimsheet.text.errors import GrimsheetError

STEPS = (80, 90, 100, 110, 125, 150, 175, 200)  # percent
USUAL = 100


def _factor_setter() -> Callable[[float], None]:
    """QHighDpiScaling::setGlobalFactor, which is behind QT_SCALE_FACTOR.

    Qt reads that variable only when it starts, and PySide does not wrap the function.
    """
    if sys.platform == "win32":
        library, name = "Qt6Gui.dll", "?setGlobalFactor@QHighDpiScaling@@SAXN@Z"
    else:
        library, name = QtGui.__file__, "_ZN15QHighDpiScaling15setGlobalFactorEd"
    try:
        setter = ctypes.PyDLL(library)[name]
    except (OSError, AttributeError) as error:
        message = "This version of Qt cannot zoom while it runs. Start Grimsheet with QT_SCALE_FACTOR=1.5 instead."
        raise GrimsheetError(message) from error
    setter.argtypes, setter.restype = [ctypes.c_double], None
    return setter


class Zoom(QObject):
    changed = Signal(int)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.percent = USUAL
        self._outer_factor = 1.0
        with suppress(ValueError):
            self._outer_factor = float(os.environ.get("QT_SCALE_FACTOR", ""))

    def step(self, by: int) -> None:
        self.choose(STEPS[min(max(STEPS.index(self.percent) + by, 0), len(STEPS) - 1)])

    def choose(self, percent: int) -> None:
        if percent == self.percent or percent not in STEPS:
            return
        set_factor = _factor_setter()
        with _windows_made_anew(self.percent / percent):
            set_factor(self._outer_factor * percent / USUAL)
        self.percent = percent
        self.changed.emit(percent)


@contextmanager
def _windows_made_anew(ratio: float) -> Iterator[None]:
    """A window learns its scale when the system makes it. Each comes back with the same size on the screen."""
    active = QApplication.activeWindow()
    windows = sorted((one for one in QApplication.topLevelWidgets() if one.windowHandle()), key=_depth)
    lasting = (Qt.WindowType.Window, Qt.WindowType.Dialog)
    shown = [
        (one, one.normalGeometry(), one.windowState())
        for one in windows
        if one.isVisible() and one.windowType() in lasting
    ]
    for window in reversed(windows):
        window.hide()
        window.destroy()
    yield
    for window, place, state in shown:
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setGeometry(QRect(place.topLeft() * ratio, place.size() * ratio))
        window.setWindowState(state)
        window.show()
    if active:
        active.activateWindow()


def _depth(widget: QWidget) -> int:
    parent = widget.parentWidget()
    return _depth(parent) + 1 if parent else 0
