"""The commands that work in every window, dialogs included: the manual, the zoom and the tips on game words."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QWindow
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox, QProgressDialog, QWidget

from grimsheet_ui.shell.word_tips import WordTips
from grimsheet_ui.shell.workspace import Workspace
from grimsheet_ui.shell.zoom_banner import ZoomBanner
from grimsheet_ui.theme.zoom import USUAL
from grimsheet_ui.widgets.overflow import ScreenFitter

Key = QKeySequence.StandardKey


def help_page_of(widget: QWidget | None, until: QWidget | None = None) -> str:
    """Returns the `help_page` of the widget or of its nearest ancestor that has one, stopping before `until`."""
    while widget is not None and widget is not until:
        if page := getattr(widget, "help_page", ""):
            return page
        widget = widget.parentWidget()
    return ""


class SharedCommands(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.zoom = ZoomBanner(workspace)
        self.manual = self._action("&Manual", self._show_help, "F1", Key.HelpContents)
        self.keys = self._action("&Keys", lambda: self.show_page("keys"))
        self.zooms = [
            self._action("Zoom &in", lambda: self.zoom.step(1), "Ctrl++", "Ctrl+=", Key.ZoomIn),
            self._action("Zoom &out", lambda: self.zoom.step(-1), "Ctrl+-", Key.ZoomOut),
            self._action("&Actual size", lambda: self.zoom.choose(USUAL), "Ctrl+0"),
        ]
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusWindowChanged.connect(self._prepare_dialog)
        ScreenFitter(workspace.frame)
        WordTips(workspace.frame)

    def _action(self, text: str, run: Callable[[], object], *keys: str | Key) -> QAction:
        action = QAction(text, self._workspace.frame.menuBar())
        sequences: list[QKeySequence] = []
        for key in keys:
            found = QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)]
            # Qt treats a shortcut that is given twice as ambiguous.
            sequences += [sequence for sequence in found if sequence not in sequences]
        action.setShortcuts(sequences)
        action.triggered.connect(lambda: self._workspace.attempt(run))
        return action

    def _prepare_dialog(self, _window: QWindow | None) -> None:
        """Adds the manual and zoom keys to a new dialog, which would block them, and fits it to the screen."""
        dialog = QApplication.activeWindow()
        qts_own = isinstance(dialog, QMessageBox | QFileDialog | QProgressDialog)
        if isinstance(dialog, QDialog) and not qts_own and self.manual not in dialog.actions():
            dialog.addActions([self.manual, *self.zooms])
            ScreenFitter(dialog)
            WordTips(dialog)

    def _show_help(self) -> None:
        window = QApplication.activeWindow()
        if isinstance(window, QDialog):
            page = help_page_of(window.focusWidget() or window, until=self._workspace.character_view)
        else:
            page = ""
        self.show_page(page or help_page_of(self._workspace.in_view) or "README.md")

    def show_page(self, address: str) -> None:
        from grimsheet_ui.features.help.dialog import ManualDialog

        if isinstance(active := QApplication.activeWindow(), ManualDialog):
            active.search.setFocus()
            return
        # A modal dialog blocks every window but its own children.
        parent = QApplication.activeModalWidget() or self._workspace
        manual = parent.findChild(ManualDialog, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if manual is None or not manual.isVisible():
            manual = ManualDialog(self._workspace.frame.menuBar(), parent)
        manual.show()
        manual.go_to(address)
        manual.raise_()
        manual.activateWindow()
        manual.view.setFocus()
