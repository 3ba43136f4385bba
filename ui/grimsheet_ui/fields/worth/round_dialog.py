"""A first round in full: the steps of its two figures, and how they grow with the levels."""

from PySide6.QtWidgets import QWidget

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters.lineup import fight_rules
from grimsheet_ui.fields.worth.foe_dialog import FoeDialog
from grimsheet_ui.fields.worth.levels_chart import LevelsChart
from grimsheet_ui.fields.worth.steps import RoundSteps
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.text import brief

MODEL = "Exact averages at full strength, after defences. Each side takes its best turn against the other alone."


class RoundDialog(Dialog):
    help_page = "worth.md"

    def __init__(self, editor: Editor, sheet: Sheet, parent: QWidget) -> None:
        super().__init__("A first round", parent)
        self._editor, self._sheet = editor, sheet
        self.steps, self.chart = RoundSteps(), LevelsChart(editor)
        other = button("Another foe…", lambda: FoeDialog(editor, sheet, self).open(), "swords")
        about = f"{MODEL} {fight_rules(sheet.game).left_out_of_round}"
        self.arrange((self.steps, 1), self.chart, about=about, tools=(other,))
        editor.yardsticks.changed.connect(self._show)
        self._show()
        self.fit(860)

    def _show(self) -> None:
        yardstick = self._editor.yardsticks.of(self._sheet)
        self.heading.setText(brief(f"A first round against {yardstick.name}", 80))
        self.steps.show_round(self._editor.yardsticks.first_round(self._sheet))
        self.chart.show_sheets([self._sheet])
