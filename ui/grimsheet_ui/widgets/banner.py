"""A message across the top of the window that does not stop the work."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from grimsheet_ui.widgets.layout import row
from grimsheet_ui.widgets.text import label


class Banner(QFrame):
    def __init__(self, name: str, *buttons: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "alert")
        self.setAccessibleName(name)
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(row((self.message, 1), *buttons, margin=8))
        self.hide()

    def say(self, text: str = "") -> None:
        """Shows the message, or hides the banner if there is none."""
        self.message.setText(text[:1000])
        self.setVisible(bool(text))
