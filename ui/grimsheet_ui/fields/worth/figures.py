"""The sidebar's figures of a first round. They are worked out after the paint, so that no edit waits for them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QColor, QPainter

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.text.words import tenths
from grimsheet_ui.fields.worth.common import AFTER_PAINT_MS, DEALT, TAKEN
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.theme.colors import Colors, Tone
from grimsheet_ui.theme.fonts import sans, serif
from grimsheet_ui.theme.icons import draw_icon
from grimsheet_ui.widgets.lists import RIGHT, DrawnList, draw_text
from grimsheet_ui.widgets.rows_model import Column, RowsModel

if TYPE_CHECKING:
    from grimsheet.encounters.worth.choice import Worth

FOE_HEIGHT, FIGURE_HEIGHT = 26, 28
_FOE_TIP = "The mean damage of a first round is measured against {}. Click to choose another foe."
_FIGURE_TIP = "The mean of a first round at full strength, after defences. Click to see its steps."


@frozen(slots=True)
class FigureRow:
    label: str
    text: str = ""  # empty in the row that names the foe
    would: str = ""
    tone: Tone = "ink"  # of `would`

    @property
    def spoken(self) -> str:
        return f"{self.label} {self.text}" if self.text else f"Against {self.label}"


def tone_of(amount: float, is_taken: bool) -> Tone:
    return "muted" if not amount else "good" if (amount < 0) == is_taken else "bad"


class FightFigures(DrawnList[FigureRow]):
    def __init__(self, binding: CharacterBinding) -> None:
        said = Column[FigureRow](
            "", lambda row: row.spoken, tooltip=lambda row: _FIGURE_TIP if row.text else _FOE_TIP.format(row.label)
        )
        super().__init__("In a fight", RowsModel([said]), _draw, _height)
        self._binding = binding
        self._timer = QTimer(self, singleShot=True, interval=AFTER_PAINT_MS)
        self._timer.timeout.connect(self._work_out)
        self.setFixedHeight(FOE_HEIGHT + 2 * FIGURE_HEIGHT)
        self.setSelectionMode(DrawnList.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self.choose)
        self.chosen.connect(self._open)
        editor = binding.editor
        editor.yardsticks.changed.connect(self._work_out)
        editor.records.listings_changed.connect(self._timer.start)  # the foe may be gone
        binding.watch(self._follow)

    def end_preview(self) -> None:
        self.source.set_rows([FigureRow(row.label, row.text) for row in self.rows])

    def _follow(self, _sheet: Sheet) -> None:
        if self._binding.before is None:  # the figures in view are another character's
            self.source.set_rows([FigureRow("…"), FigureRow(DEALT, "…"), FigureRow(TAKEN, "…")])
        self._timer.start()

    def _work_out(self) -> None:
        sheet = self._binding.sheet
        if self._binding.editor.current == sheet.id:
            self.show_worth(self._binding.editor.yardsticks.worth(sheet, sheet))

    def show_worth(self, worth: "Worth") -> None:
        from grimsheet.encounters.worth.choice import difference

        self._timer.stop()
        now = worth.before
        rows = [
            FigureRow(name, tenths(mean.value), difference(amount) if amount else "", tone_of(amount, name == TAKEN))
            for name, mean, amount in ((DEALT, now.dealt, worth.dealt), (TAKEN, now.taken, worth.taken))
        ]
        self.source.set_rows([FigureRow(now.foe), *rows])

    def _open(self, row: int) -> None:
        from grimsheet_ui.fields.worth.foe_dialog import FoeDialog
        from grimsheet_ui.fields.worth.round_dialog import RoundDialog

        (RoundDialog if row else FoeDialog)(self._binding.editor, self._binding.sheet, self).open()


def _height(row: FigureRow, _width: int) -> int:
    return FIGURE_HEIGHT if row.text else FOE_HEIGHT


def _draw(painter: QPainter, box: QRect, row: FigureRow, colors: Colors) -> None:
    if not row.text:
        painter.fillRect(QRect(box.left() + 8, box.top(), box.width() - 16, 1), QColor(colors.line))
        draw_icon(painter, "swords", QRect(box.left() + 8, box.top() + 7, 14, 14), colors.accent)
        draw_text(painter, box.adjusted(27, 4, -2, 0), row.label, sans(12), colors.accent)
        return
    draw_text(painter, box.adjusted(8, 0, -92, 0), row.label, sans(), colors.ink)
    draw_text(painter, box.adjusted(0, 0, -52, 0), row.text, serif(19), colors.ink, RIGHT)
    draw_text(painter, box.adjusted(box.width() - 46, 0, 0, 0), row.would, sans(bold=True), getattr(colors, row.tone))
