"""All that stands between choosing a roll and making it, on the Play page and in an encounter."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from grimsheet.core.actions.dice import Faces
from grimsheet.play.rolls import Roll, sentences
from grimsheet.play.unread import question
from grimsheet_ui.fields.dice.dice_input import DiceInput
from grimsheet_ui.fields.dice.result_view import ResultView
from grimsheet_ui.fields.dice.roll_options import RollOptionFields
from grimsheet_ui.fields.dice.unread_fields import UnreadFields
from grimsheet_ui.widgets.layout import Part, column, row
from grimsheet_ui.widgets.text import brief, label, say, tip

WORKING_LIMIT = 150


class RollControls(QWidget):
    """The options, the last result, the working, and Roll. Roll is last, so that it stays put whatever is above it."""

    changed = Signal()  # an option or an unread figure
    made = Signal(object, object)  # the Roll and its faces

    def __init__(self, random: Random, above_result: Part, below_result: Part, *beside: QWidget) -> None:
        super().__init__()
        self.roll: Roll | None = None
        self.unread, self.options, self.outcome = UnreadFields(), RollOptionFields(), ResultView()
        self.working, self.chance = label(role="muted", wrap=True), label(role="accent")
        self.chance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        self.dice_input = DiceInput(random, *beside)
        about_roll = row((self.working, 1), self.chance)  # beside Roll, a long verb would leave the chance no room
        parts = self.unread, self.options, above_result, self.outcome, below_result, about_roll, self.dice_input
        self.setLayout(column(*parts, gap=4))
        self.options.changed.connect(self.changed)
        self.unread.changed.connect(self.changed)
        self.dice_input.thrown.connect(lambda faces: self.made.emit(self.roll, faces))
        self.dice_input.totalled.connect(self.made)

    def load(self, roll: Roll, hint: str = "", result: Callable[[Faces], object] | None = None) -> None:
        """Sets up the roll. `result` is as in `read_faces`."""
        self.roll = roll
        self._show_working(sentences(hint, roll.working))
        say(self.chance, roll.odds.headline)
        self.dice_input.load(roll.sides, roll.verb, sentences(question(self.unread.answers), roll.warning), result)
        self.dice_input.take_totals(roll)

    def unload(self, hint: str = "", warning: str = "") -> None:
        """Shows why there is nothing to roll."""
        self.roll = None
        self._show_working(hint)
        say(self.chance, "")
        self.dice_input.load(None, warning=warning)

    def _show_working(self, text: str) -> None:
        say(self.working, brief(text, WORKING_LIMIT))
        self.working.setToolTip(tip(text))
