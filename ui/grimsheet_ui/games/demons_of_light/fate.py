"""Fate Dice. The text leaves out its Table of Fate, so the user enters the dice, or a table, or takes ours."""

from PySide6.QtWidgets import QLayout, QWidget

from grimsheet.core.model import edits
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.figures import Figure, Value
from grimsheet.encounters.campaign import Campaign
from grimsheet.games.demons_of_light.character import Adventurer
from grimsheet_ui.fields.controls import live_label, number_field
from grimsheet_ui.fields.forms.edit_dialog import EditDialog
from grimsheet_ui.fields.stats import StatButton
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, Scroll, column, panel, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import tip

BY_TABLE = -1


def _set_table(binding: CharacterBinding[Adventurer], label: str, table: Value | None) -> None:
    from grimsheet_ui.state.pack_edits import share_rule

    with binding.editor.steps.as_one():
        binding.apply(label, lambda character: edits.house_rule(character, "fate", table))
        share_rule(binding.editor, binding.character, "fate", table)


class FateTable(EditDialog[Adventurer]):
    def __init__(self, binding: CharacterBinding[Adventurer], parent: QWidget) -> None:
        super().__init__(binding, "Table of Fate", parent, "Apply")
        self._cells = list(binding.sheet.figures["fate"].cells)
        self.table = TableView[tuple[int, int | None, int | None]](
            "Table of Fate",
            [
                Column("Average", lambda cells: cells[0]),
                Column(
                    "Your figure", lambda cells: "" if cells[1] is None else str(cells[1]), edit=self._enter, bold=True
                ),
                Column("Fate Dice", lambda cells: "?" if cells[2] is None else cells[2], tone=lambda _: "muted"),
            ],
        )
        self.table.setEditTriggers(TableView.EditTrigger.AllEditTriggers)
        scroll = Scroll(self.table)
        if binding.character.campaign in binding.editor.records.documents(Campaign):
            whose = "this character’s campaign, and of everyone in it"
        else:
            whose = "this character, and joins the set for new ones"
        about = (
            "The game’s text leaves this table out. Type a figure wherever the number of dice changes; it holds "
            f"until the next. The table becomes a house rule of {whose}."
        )
        self.ok.setDefault(False)  # Enter ends a cell
        self.arrange((scroll, 1), about=about, left=(button("Starter table", self._fill),))
        self.resize(440, 600)
        self._show()

    def _show(self) -> None:
        draft = Figure("", self.binding.sheet.figures["fate"].basis, value=tuple(self._cells))
        self.table.set_rows((average, cell, draft.lookup(average)) for average, cell in enumerate(self._cells))

    def _fill(self) -> None:
        self.table.finish_editing()
        self._cells = list(self.binding.sheet.figures["fate"].starter)
        self._show()
        self.say("These figures are Grimsheet’s own, and not the game’s.")

    def _enter(self, average: int, typed: str) -> None:
        if not typed.strip() or (typed.strip().isdecimal() and len(typed.strip()) <= 2):
            self._cells[average] = int(typed) if typed.strip() else None
            self._show()

    def carry_out(self) -> None:
        self.table.finish_editing()
        table = tuple(self._cells) if any(cell is not None for cell in self._cells) else None
        _set_table(self.binding, "Fill in the Table of Fate", table)


def _starter_button(binding: CharacterBinding[Adventurer]) -> QWidget:
    """Returns the button that takes Grimsheet's own table. It shows while the number of dice is unknown."""
    label, table = "Take the starter Table of Fate", binding.sheet.figures["fate"].starter
    made = button("Use Grimsheet’s starter table", lambda: _set_table(binding, label, table))
    made.setToolTip(tip("The game’s text leaves out its Table of Fate. This takes ours, as a house rule."))
    binding.previews(made, lambda: (label, lambda character: edits.house_rule(character, "fate", table)))

    def show(sheet: Sheet[Adventurer]) -> None:
        is_blank = all(cell is None for cell in sheet.figures["fate"].cells)
        made.setVisible(is_blank and sheet.character.fate_dice is None)

    holder = panel(column(made))  # showing a widget that has no parent yet would make it a window
    binding.watch(show)
    return holder


def _basis(sheet: Sheet[Adventurer]) -> str:
    by_starter = sheet.character.fate_dice is None and sheet.figures["fate"].is_starter
    return f"Attributes average {sheet.character.average:g}" + (", by Grimsheet’s starter table" if by_starter else "")


def fate(binding: CharacterBinding[Adventurer]) -> QLayout:
    dice = number_field(
        binding,
        "Fate Dice",
        range(BY_TABLE, 100),
        lambda character: BY_TABLE if character.fate_dice is None else character.fate_dice,
        lambda character, count: character.but(fate_dice=None if count == BY_TABLE else count),
    )
    dice.setSpecialValueText("By table")
    table = button("Table…", lambda: FateTable(binding, dice).open())
    table.setAccessibleName("Table of Fate")
    average = live_label(binding, _basis, "muted")
    shown = StatButton(binding, "fate_dice")
    shown.setFixedWidth(88)
    binding.places["fate"] = table
    return column(row(shown, (column(average, row(dice, table, STRETCH), gap=2), 1)), _starter_button(binding), gap=4)
