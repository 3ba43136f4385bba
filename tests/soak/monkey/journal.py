"""The list of steps, and the end of a run at its first fault."""

import os
import sys
import threading
import traceback

from PySide6.QtCore import QtMsgType, qInstallMessageHandler

from grimsheet.text.errors import GrimsheetError

# These are about the offscreen display and the machine's fonts, not about the program.
HARMLESS_WARNINGS = ("This plugin does not support", "QStandardPaths", "OpenType support missing")


class Journal:
    def __init__(self, path):
        self.step = 0
        # Line by line, so that the step that crashes is on disk.
        self._file = path.open("w", buffering=1, encoding="utf-8", errors="backslashreplace")

    def note(self, text):
        self._file.write(f"{self.step:5} {text}\n")


def fail(text):
    """Ends the process, since Qt would swallow an exception raised in a slot or a message handler."""
    print(text, file=sys.stderr, flush=True)
    os._exit(1)


def fail_on_exceptions_and_warnings(journal):
    def on_exception(_kind, error, _traceback):
        if isinstance(error, GrimsheetError):
            journal.note("  refused")  # the program shows these to the user as a plain message
        else:
            fail_with(error)

    def on_qt_message(kind, _context, text):
        if kind in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg):
            return
        if not any(harmless in text for harmless in HARMLESS_WARNINGS):
            fail(f"A Qt warning: {text}\n{''.join(traceback.format_stack())}")

    sys.excepthook = on_exception
    sys.unraisablehook = lambda caught: fail_with(caught.exc_value)
    threading.excepthook = lambda caught: fail_with(caught.exc_value)
    qInstallMessageHandler(on_qt_message)


def fail_with(error):
    fail(f"An uncaught exception:\n{''.join(traceback.format_exception(error))}")
