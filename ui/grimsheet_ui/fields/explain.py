"""The pop-up behind every number: its steps, where each comes from, and a way to adjust it."""

from typing import Any

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QDialog, QWidget

from grimsheet.content.glossary import meaning_of
from grimsheet.core.model import edits
from grimsheet.core.stats.effect import Adjustment
from grimsheet.core.stats.stat import Basis, Step
from grimsheet.games import definition
from grimsheet_ui.fields.forms.edit_dialog import SIDEBAR_WIDTH
from grimsheet_ui.state.editor import Edit, Editor
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, button, line_edit
from grimsheet_ui.widgets.layout import Scroll, column, order_tabs, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import ROW_HEIGHT, TableView
from grimsheet_ui.widgets.text import label, literal

BASIS_WORDS = {
    Basis.TEXT: "Game text",
    Basis.PARENT: "Parent game",
    Basis.RULING: "Ruling",
    Basis.HOUSE: "House rule",
    Basis.PLAYER: "Your choice",
}
MARKED = (Basis.PARENT, Basis.RULING, Basis.HOUSE)
WIDTH = 460


class Explanation(QDialog):
    def __init__(self, editor: Editor, key: str, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._editor, self._key = editor, key
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        self.setFixedWidth(WIDTH)
        self.title, self.value = label(role="heading"), label(role="title")
        self.about, self.reasons = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.steps = TableView[Step]("Steps", _COLUMNS, empty="Nothing adds to it yet.")
        self._scroll = Scroll(self.steps)

        self.way = ComboBox("Kind of adjustment", {"add": "Add", "set": "Set to"})
        self.amount = SpinBox("Amount", range(-9999, 10000))
        self.amount.setValue(1)
        self.reason = line_edit("Reason", "Reason")
        self.adjust = button("Adjust", self._adjust, role="primary")
        self.adjust.setDefault(True)
        self.undo = button("Remove adjustments", self._remove, "remove", "quiet")
        self.roll = button("", self._roll, "dice")
        self._roll_key = ""  # the key of the stat's roll, if it has one
        self.setLayout(
            column(
                row((column(self.title, self.about, gap=0), 1), self.value),
                self._scroll,
                self.reasons,
                row(self.way, self.amount, (self.reason, 1), self.adjust),
                self.undo,
                self.roll,
                margin=16,
            )
        )
        order_tabs(self)
        self.amount.valueChanged.connect(self._preview)
        self.way.activated.connect(self._preview)
        self.finished.connect(lambda: editor.preview())
        editor.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        sheet = self._editor.sheet
        if sheet is None or self._key not in sheet.stats:
            self.close()
            return
        stat = sheet.stats[self._key]
        self.setAccessibleName(f"{stat.label} explained")
        self.title.setText(stat.label)
        self.value.setText(stat.text)
        self.about.setText(meaning_of(sheet.game, stat.info))
        steps = list(map(_as_own_text, stat.steps)) if sheet.character.plays_parent_game else stat.steps
        self.steps.set_rows(steps)
        self._scroll.setFixedHeight(min(self.steps.maximumHeight(), 8 * ROW_HEIGHT))
        reasons = dict.fromkeys(f"{BASIS_WORDS[step.basis]}: {step.reason}" for step in steps if step.reason)
        self.reasons.setText("\n".join(reasons))
        self.reasons.setVisible(bool(reasons))
        self.undo.setVisible(any(adjustment.stat == self._key for adjustment in sheet.character.adjustments))
        rollable = next(
            (candidate for candidate in definition(sheet.game).rolls().rollables(sheet) if candidate.is_of(self._key)),
            None,
        )
        self._roll_key = rollable.key if rollable else ""
        self.roll.setText(literal(f"{rollable.roll().title}…") if rollable else "")
        self.roll.setHidden(rollable is None)
        if layout := self.layout():
            layout.activate()
            self.setFixedHeight(layout.totalHeightForWidth(WIDTH))

    def _roll(self) -> None:
        self.close()
        self._editor.roll_requested.emit(self._roll_key)

    def _edit(self) -> tuple[str, Edit]:
        fields: dict[str, Any] = {"stat": self._key, self.way.value: self.amount.value(), "reason": self.reason.text()}
        return f"Adjust {self.title.text()}", lambda character: edits.append(
            character, "adjustments", Adjustment(**fields)
        )

    def _preview(self) -> None:
        self._editor.preview(*self._edit())

    def _adjust(self) -> None:
        self._editor.apply(*self._edit())
        self.reason.clear()

    def _remove(self) -> None:
        self._editor.apply(
            f"Remove adjustments of {self.title.text()}",
            lambda character: character.but(
                adjustments=[adjustment for adjustment in character.adjustments if adjustment.stat != self._key]
            ),
        )


def _as_own_text(step: Step) -> Step:
    """Returns a borrowed step as the game's own text, without the reason for borrowing it."""
    return step._replace(basis=Basis.TEXT, reason="") if step.basis is Basis.PARENT else step


_COLUMNS: list[Column[Step]] = [
    Column("", lambda step: step.label),
    Column(
        "",
        lambda step: BASIS_WORDS[step.basis],
        width=104,
        tone=lambda step: "accent" if step.basis in MARKED else "muted",
        tooltip=lambda step: step.reason,
    ),
    Column("", lambda step: step.text, width=92, align=Qt.AlignmentFlag.AlignRight, bold=True),
]


def explain(editor: Editor, key: str, widget: QWidget, box: QRect | None = None) -> Explanation:
    """Opens a stat's explanation beside `box`, by default all of `widget`, in the window and clear of the sidebar."""
    popup, box, window = Explanation(editor, key, widget), box or widget.rect(), widget.window()
    room = QRect(window.mapToGlobal(QPoint()), window.size()).adjusted(0, 8, -SIDEBAR_WIDTH, -8)
    box = QRect(widget.mapToGlobal(box.topLeft()), box.size())
    top = box.top() if box.left() > room.right() else box.bottom() + 4
    # Adjusting adds a step and a button, so leave it room to grow.
    lowest = room.bottom() - popup.height() - 2 * ROW_HEIGHT
    popup.move(min(box.left(), room.right() - WIDTH), max(min(top, lowest), room.top()))
    popup.show()
    popup.amount.setFocus()
    popup.amount.selectAll()
    return popup
