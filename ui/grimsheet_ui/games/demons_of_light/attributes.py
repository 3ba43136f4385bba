"""The five attributes: roll them, type real dice, or swap two."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QLayout, QMenu, QToolButton, QWidget

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demons_of_light.character import ATTRIBUTES, Adventurer
from grimsheet.games.demons_of_light.rules import edits
from grimsheet.games.demons_of_light.rules.problems import has_blank_attributes
from grimsheet_ui.fields.controls import WindowUndo
from grimsheet_ui.fields.stats import StatButton
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.theme.colors import colors_of
from grimsheet_ui.theme.fonts import sans
from grimsheet_ui.widgets.controls import button, line_edit, tool
from grimsheet_ui.widgets.layout import column, panel, row
from grimsheet_ui.widgets.lists import CENTER, draw_text
from grimsheet_ui.widgets.text import label

SIDE, GAP = 22, 5
# Each face's pips, as cells of a 3 × 3 grid.
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


class DiceRow(QWidget):
    """Four dice, with the dropped one faint."""

    def __init__(self) -> None:
        super().__init__()
        self.dice: tuple[int, ...] = ()
        self.setFixedHeight(SIDE + 4)

    def set_dice(self, dice: tuple[int, ...]) -> None:
        self.setAccessibleName(f"Rolled {' '.join(map(str, dice))}" if dice else "Not rolled")
        if dice != self.dice:
            self.dice = dice
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = colors_of(self)
        with QPainter(self) as painter:
            if not self.dice:
                draw_text(painter, self.rect(), "not rolled", sans(12), colors.muted, CENTER)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            left, dropped = (self.width() - 4 * SIDE - 3 * GAP) / 2, self.dice.index(min(self.dice))
            for position, face in enumerate(self.dice):
                box, kept = QRectF(left + position * (SIDE + GAP), 2, SIDE, SIDE), position != dropped
                painter.setPen(
                    QPen(
                        QColor(colors.accent if kept else colors.edge),
                        1,
                        Qt.PenStyle.SolidLine if kept else Qt.PenStyle.DashLine,
                    )
                )
                painter.setBrush(QColor(colors.accent if kept else colors.card))
                painter.drawRoundedRect(box, 4, 4)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colors.on_accent if kept else colors.edge))
                for cell in PIPS[face]:
                    painter.drawEllipse(box.center() + QPointF(cell % 3 - 1, cell // 3 - 1) * 5.5, 2, 2)


class AttributeTile(QFrame):
    def __init__(self, binding: CharacterBinding[Adventurer], key: str) -> None:
        super().__init__()
        self._binding, self._key, self._name = binding, key, key.title()
        self.setProperty("role", "card")
        self.dice = DiceRow()
        self.entry = line_edit(f"{self._name}: score or four dice")
        self.entry.setAlignment(Qt.AlignmentFlag.AlignCenter)
        spaced = sans()
        spaced.setWordSpacing(5)
        self.entry.setFont(spaced)
        self.entry.setToolTip("Type a score, or the four dice that you rolled")
        self.entry.textEdited.connect(lambda: binding.preview(self._typed()))
        self.entry.editingFinished.connect(self._commit)
        binding.editor.flushing.connect(self._commit)
        WindowUndo(self.entry)

        self.swap = tool("swap", f"Swap {self._name}")
        self.swap.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self.swap)
        for other in ATTRIBUTES:
            if other != key:
                menu.addAction(f"Swap with {other.title()}").setData(other)
        menu.hovered.connect(lambda action: binding.preview(self._swap(action)))
        menu.triggered.connect(lambda action: binding.apply(*self._swap(action)))
        menu.aboutToHide.connect(lambda: binding.preview(None))
        self.swap.setMenu(menu)

        parts = column(
            StatButton(binding, f"{key}_fortunate", prefix="Fortunate"),
            StatButton(binding, f"{key}_perfect", prefix="Perfect"),
            gap=0,
        )
        self.setLayout(
            column(StatButton(binding, key, 44), parts, self.dice, row(self.entry, self.swap, gap=4), gap=4, margin=8)
        )
        binding.watch(self._show)

    def _show(self, sheet: Sheet[Adventurer]) -> None:
        dice = sheet.character.rolled(self._key) or ()
        self.dice.set_dice(dice)
        self.entry.setText(" ".join(map(str, dice)) or str(sheet.character.score(self._key)))

    def _typed(self) -> NamedEdit[Adventurer] | None:
        typed = edits.read_attribute(self.entry.text())
        if isinstance(typed, tuple):
            return f"Enter dice for {self._name}", lambda character: edits.set_dice(character, self._key, typed)
        if typed is None:
            return None
        return f"Set {self._name} to {typed}", lambda character: edits.set_score(character, self._key, typed)

    def _commit(self) -> None:
        if not self.entry.isModified():
            return
        self.entry.setModified(False)
        if choice := self._typed():
            self._binding.apply(*choice)
        elif self.entry.text().strip():
            self._binding.editor.refused.emit(
                f"{self._name}: type a score, such as 13, or your four dice, such as 6 4 3 1."
            )
        self._binding.preview(None)
        self._show(self._binding.sheet)

    def _swap(self, action: QAction) -> NamedEdit[Adventurer]:
        other = action.data()
        return f"Swap {self._name} and {other.title()}", lambda character: edits.swap(character, self._key, other)


def attributes(binding: CharacterBinding[Adventurer]) -> QLayout:
    def roll() -> None:
        binding.apply("Roll attributes", lambda character: edits.roll_attributes(character, binding.editor.random))

    tiles = [AttributeTile(binding, key) for key in ATTRIBUTES]
    binding.places["attributes"] = tiles[0].entry
    hint, command = label(role="muted", wrap=True), button("Roll 4d6", roll, "dice", "primary")
    again = button("Roll again", roll, "dice", "quiet")
    again.setToolTip("Replaces all five attributes with new rolls of 4d6")
    top = panel(row(label("Attributes", "heading"), (hint, 1), command, again))
    blank = binding.sheet.game.new()

    def show(sheet: Sheet[Adventurer]) -> None:
        character = sheet.character
        is_untouched = has_blank_attributes(character)
        is_first_step = is_untouched and character.level == blank.level
        if command.hasFocus() and not is_first_step:
            again.show()
            again.setFocus()
        command.setVisible(is_first_step)
        again.setVisible(not is_first_step)
        again.setText("Roll 4d6" if is_untouched else "Roll again")
        first = "Roll, or type a score or your own four dice under each. " if is_untouched else ""
        hint.setText(f"{first}Click any number to see why.")

    binding.watch(show)
    return column(top, row(*((tile, 1) for tile in tiles)))
