"""What is there to click, found by Qt's types and by what a user can read, and waiting until it is at rest."""

import threading
from unittest.mock import patch

from PySide6.QtCore import QThread, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QProgressDialog, QWidget
from shiboken6 import isValid

from support.window import settle

PAUSE_MS = 10_000  # timers up to this long go off between steps


def is_usable(widget):
    """Any event may have deleted or hidden the widget that it went to."""
    return isValid(widget) and widget.isVisible() and widget.isEnabled()


def usable(parent, kind=QWidget):
    """Without those of the dialogs that `parent` has opened."""
    window = parent.window()
    return [widget for widget in parent.findChildren(kind) if is_usable(widget) and widget.window() is window]


def caption(button_or_action):
    return button_or_action.text().replace("&", "")


def name_of(widget):
    return widget.accessibleName() or (caption(widget) if isinstance(widget, QAbstractButton) else "")


def describe(widget):
    return f"{type(widget).__name__} {name_of(widget)[:40]!r} in {widget.window().windowTitle()[:40]!r}"


def commands(menu):
    """The enabled commands of a menu bar or a menu, with those of its submenus."""
    found = []
    for action in menu.actions():
        if not action.isEnabled() or not action.isVisible() or action.isSeparator():
            continue
        if submenu := action.menu():
            submenu.aboutToShow.emit()  # some fill themselves only then
            found += commands(submenu)
        elif caption(action) != "Quit":
            found.append(action)
    return found


def activate(window):
    """Shortcuts and focus work only in the active window."""
    if not window.isActiveWindow():
        window.activateWindow()
        settle()


def ignore_the_clock():
    """The same seed must meet the same screen, on a fast machine or a busy one."""
    QApplication.setKeyboardInputInterval(0)  # or quick keys on a list would add up to one search
    patch.object(QProgressDialog, "setValue").start()  # or slow work would bring it up, and move the focus


def come_to_rest(frame):
    """As if the user paused after each step, so that no step races a timer or a thread."""
    settle()
    for timer in frame.findChildren(QTimer):
        if isValid(timer) and timer.isActive() and timer.interval() <= PAUSE_MS:
            _set_off(timer)
    while _is_animating(frame):
        QTest.qWait(10)
    _wait_for_threads(frame)


def _set_off(timer):
    if timer.isSingleShot():
        timer.stop()
    timer.timeout.emit()


def _is_animating(frame):
    """A shortcut holds its button down for a moment before it clicks."""
    return any(button.isDown() and button.isVisible() for button in frame.findChildren(QAbstractButton))


def _wait_for_threads(frame):
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    while True:
        for job in frame.findChildren(QThread):
            job.wait()
        jobs = frame.findChildren(QThread)
        settle()
        if frame.findChildren(QThread) == jobs:  # the end of one job may start the next
            return
