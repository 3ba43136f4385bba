"""The Sheet page, and the game's options."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from grimsheet.core.model import edits
from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.games.demons_of_light.character import Adventurer, QuarterTo
from grimsheet.games.demons_of_light.print.sheet import Attack, attacks, experience, next_level
from grimsheet_ui.fields.controls import choice_field, live_label, number_field
from grimsheet_ui.fields.explain import explain
from grimsheet_ui.games.demons_of_light.attributes import attributes
from grimsheet_ui.games.demons_of_light.death import death_card
from grimsheet_ui.games.demons_of_light.fate import fate
from grimsheet_ui.games.demons_of_light.templates import templates_card
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.layout import STRETCH, Card, column, labelled, panel, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import label


def main_page(binding: CharacterBinding[Adventurer]) -> QLayout:
    xp = number_field(
        binding,
        "XP",
        range(NUMBER_LIMIT + 1),
        lambda _: experience(binding.sheet),
        lambda character, xp: character.but(xp=xp),
    )
    caption = label("XP", "heading")
    caption.setFixedWidth(88)
    caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
    progress = row(caption, xp, (live_label(binding, lambda sheet: next_level(sheet).capitalize(), "muted"), 1))
    right = column((_attacks(binding), 1), panel(column(fate(binding), progress, gap=4, margin=8), "card"))
    return column(attributes(binding), death_card(binding), row((templates_card(binding), 3), (right, 2)), STRETCH)


def _attacks(binding: CharacterBinding[Adventurer]) -> Card:
    table = TableView[Attack](
        "Attacks",
        [
            Column("Weapon", lambda attack: attack.weapon.name, 104),
            Column("TN", lambda attack: attack.tn, 40, bold=True),
            Column("Damage", lambda attack: attack.damage),
        ],
        empty="Weapons from the Gear page show here.",
        wrap=True,
    )

    def open_cell(at: int, cell: int = 1) -> None:
        key = f"{table.rows[at].weapon.category}_{'damage' if cell == 2 else 'tn'}"
        explain(binding.editor, key, table.viewport(), table.visualRect(table.source.index(at, cell)))

    table.clicked.connect(lambda index: open_cell(index.row(), index.column()))
    table.chosen.connect(lambda at: open_cell(at, table.currentIndex().column()))
    binding.watch(lambda sheet: table.set_rows(attacks(sheet)))
    return Card("Attacks", table, STRETCH)


def options_card(binding: CharacterBinding[Adventurer]) -> Card:
    quarter = choice_field(
        binding,
        "Add ¼ Might or Agility",
        lambda _: {QuarterTo.ATTACK: "to the attack’s TN", QuarterTo.DAMAGE: "to weapon damage"},
        lambda character: character.options.quarter_to,
        lambda character, way: edits.set_option(character, quarter_to=way),
    )
    reason = label(binding.sheet.figures["quarter_to"].reason, "muted", wrap=True)
    return Card("Options", labelled("Add ¼ Might or Agility", quarter), reason)
