"""The Numbers page: a chart over the levels, every stat, the user's adjustments, and the game's options."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from grimsheet.content.glossary import meaning_of
from grimsheet.core.model import edits
from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.core.stats.effect import Adjustment
from grimsheet.core.stats.stat import Stat
from grimsheet.text.words import listed
from grimsheet_ui.features.pages.npc_features import features_card
from grimsheet_ui.fields.controls import edit_button
from grimsheet_ui.fields.explain import explain
from grimsheet_ui.fields.worth.levels_chart import LevelsChart
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import STRETCH, Card, column, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label


def numbers_page(binding: CharacterBinding[C], options: Callable[[CharacterBinding[C]], QWidget]) -> QLayout:
    left, right = (
        column(_all_stats(binding), STRETCH),
        column(features_card(binding), options(binding), _house_rules(binding), _adjustments(binding), STRETCH, gap=16),
    )
    return column(_over_levels(binding), (row((left, 4), (right, 5), gap=16), 1), gap=12)


def _over_levels(binding: CharacterBinding[C]) -> LevelsChart:
    chart = LevelsChart(binding.editor)
    binding.watch(lambda sheet: chart.show_sheets([sheet]))
    return chart


def _all_stats(binding: CharacterBinding[C]) -> Card:
    table = TableView[tuple[str, Stat]](
        "Every number",
        [
            Column(
                "",
                lambda keyed_stat: keyed_stat[1].label,
                tooltip=lambda keyed_stat: meaning_of(binding.sheet.game, keyed_stat[1].info),
            ),
            Column("", lambda keyed_stat: keyed_stat[1].text, 84, align=Qt.AlignmentFlag.AlignRight, bold=True),
        ],
    )

    def open_row(at: int) -> None:
        explain(binding.editor, table.rows[at][0], table.viewport(), table.visualRect(table.source.index(at, 0)))

    table.clicked.connect(lambda index: open_row(index.row()))
    table.chosen.connect(open_row)
    binding.watch(lambda sheet: table.set_rows(sheet.stats.items()))
    return Card("Every number", table)


def _house_rules(binding: CharacterBinding[C]) -> Card:
    words = label(role="muted", wrap=True)
    card = Card("House rules", words, tools=(button("House rules…", binding.editor.house_rules_requested.emit),))

    def show(sheet: Sheet[C]) -> None:
        changed = listed([sheet.figures[rule.figure].label for rule in sheet.character.house_rules])
        words.setText(brief(f"Changed: {changed}.") if changed else "None. Any figure or table can be changed.")

    binding.watch(show)
    return card


def _adjustments(binding: CharacterBinding[C]) -> Card:
    def reword(at: int, reason: str) -> None:
        binding.apply(
            "Edit an adjustment",
            lambda character: edits.replace(character, "adjustments", at, character.adjustments[at].but(reason=reason)),
        )

    def why_no_effect(adjustment: Adjustment) -> str:
        stat = binding.sheet.stats.get(adjustment.stat)
        if stat is None:
            return "This character has no such number now."
        return "It has no value to add to. Set it instead." if stat.value is None else ""

    def change(adjustment: Adjustment) -> str:
        return f"{adjustment.text}, no effect" if why_no_effect(adjustment) else adjustment.text

    table = TableView[Adjustment](
        "Adjustments",
        [
            Column("Stat", lambda adjustment: binding.sheet.infos[adjustment.stat].label, 152),
            Column("Change", change, 120, bold=True, tooltip=why_no_effect),
            Column("Reason", lambda adjustment: adjustment.reason, edit=reword),
        ],
        empty="Click any number to see its steps and adjust it.",
    )

    def removal(at: int | None) -> NamedEdit[C] | None:
        return (
            None
            if at is None
            else ("Remove an adjustment", lambda character: edits.remove(character, "adjustments", at))
        )

    binding.watch(lambda sheet: table.set_rows(sheet.character.adjustments))
    binding.watch(lambda _: table.source.refresh())
    remove = edit_button(binding, tool("remove", "Remove the selected adjustment"), lambda: removal(table.selected))
    table.selectionModel().selectionChanged.connect(lambda: remove.setEnabled(table.selected is not None))
    table.deleted.connect(remove.click)
    binding.editor.flushing.connect(table.finish_editing)
    return Card("Adjustments", table, tools=(remove,))
