"""The input for a roll's faces: the player's real dice if they are typed in, or else Grimsheet's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from grimsheet.core.actions.dice import DiceError, Faces
from grimsheet.play.faces import name_dice, read_faces, read_totals, throw
from grimsheet.play.rolls import Roll
from grimsheet.text.words import first_few
from grimsheet_ui.fields.controls import WindowUndo
from grimsheet_ui.widgets.controls import button, line_edit
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.text import brief, label, literal, say, tip

REAL, TYPED = "Real dice", "Typed total"
HOW = "To use real dice, type what they show, in order and with spaces between."


class DiceInput(QWidget):
    thrown = Signal(object)  # the faces
    totalled = Signal(object, object)  # the Roll with the typed totals in it, and the faces of its other dice
    thrown_with_totals = Signal(object, object)  # where there is no Roll: faces for all the dice, and the totals

    def __init__(self, random: Random, *beside: QWidget) -> None:
        super().__init__()
        self._random = random
        self._sides: Sequence[int] = ()
        self._warning = ""
        self._result: Callable[[Faces], object] | None = None
        self._totalling: Roll | None = None
        self._total_names: Sequence[str] = ()
        self.remark = ""  # for the log, if the last dice were not Grimsheet's
        self.field = line_edit("Your own dice")
        WindowUndo(self.field)
        self.field.setFixedWidth(168)
        self.field.textEdited.connect(lambda: self.warn(self._warning))
        self.button = button("Roll", self.throw, "dice", "primary")
        self.trouble = label(role="bad", wrap=True)
        self.trouble.hide()
        self.setLayout(column(self.trouble, row(self.field, self.button, *beside, None), gap=4))

    @property
    def real(self) -> bool:
        """Whether the last dice were the player's."""
        return bool(self.remark)

    def load(
        self,
        sides: Sequence[int] | None,
        verb: str = "Roll",
        warning: str = "",
        result: Callable[[Faces], object] | None = None,
    ) -> None:
        """Sets the dice of the next roll. With None, there is nothing to roll. `result` is as in `read_faces`."""
        self._sides, self._warning, self._result = sides or (), warning, result
        self.button.setEnabled(sides is not None)
        self.button.setText(literal(verb + (" anyway" if warning and sides is not None else "")))
        self.field.setEnabled(bool(sides))
        self.field.setPlaceholderText(f"Your own {name_dice(self._sides)}" if sides else "No dice")
        self.field.setToolTip(tip(HOW))
        self._totalling, self._total_names = None, ()
        self.warn(warning)

    def take_totals(self, roll: Roll) -> None:
        """Lets "=17 9" stand for the totals of the roll that was just loaded, if it takes any."""
        self._totalling = roll
        self.name_totals(roll.totals)

    def name_totals(self, names: Sequence[str]) -> None:
        """Says what each total that can be typed is for."""
        self._total_names = names
        if names:
            named = name_dice(self._sides)
            named = named if named.count(",") < 2 else f"{len(self._sides)} dice"  # or the rest would be cut off
            self.field.setPlaceholderText(f"{named}, or =total" if named else "No dice")
            self.field.setToolTip(tip(f"{HOW} Or type = and the total {first_few(names, 4)}."))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Makes Enter press the button in focus, or else roll the dice."""
        focused = self.focusWidget()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or event.isAutoRepeat():
            super().keyPressEvent(event)
        elif isinstance(focused, QPushButton):
            focused.click()
        else:
            self.throw()

    def warn(self, text: str) -> None:
        say(self.trouble, brief(text))

    def throw(self) -> None:
        if not self.button.isEnabled():
            return
        typed = self.field.text().strip() if self._sides else ""
        roll, totalled = self._totalling, None
        try:
            totals = read_totals(typed, self._total_names) if typed.startswith("=") else []
            if totals and roll and roll.with_totals:
                totalled = replace(roll.with_totals(totals), title=roll.title)
            if typed and not totals:
                faces = read_faces(typed, self._sides, self._result)
            else:
                faces = throw(totalled.sides if totalled else self._sides, self._random)
        except DiceError as error:
            self.warn(str(error))
            self.field.setFocus()
            return
        self.remark = TYPED if totals else REAL if typed else ""
        self.field.clear()
        if totalled:
            self.totalled.emit(totalled, faces)
        elif totals:
            self.thrown_with_totals.emit(faces, totals)
        else:
            self.thrown.emit(faces)
