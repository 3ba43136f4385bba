"""The Sheet page, and the choice of edition."""

from PySide6.QtWidgets import QLayout, QWidget

from grimsheet.core.model import edits
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import FixedTalent, Profession, Starting
from grimsheet.games.demon_lord.rules.edits import change_fixed_talent
from grimsheet.games.demon_lord.rules.gear import attacks, reasons, traits, twenty_plus
from grimsheet.games.demon_lord.rules.starting import starting
from grimsheet.games.demon_lord.rules.traits import KnownTalent, about, talents
from grimsheet.games.demon_lord.terms import Attribute, Edition, boons_text
from grimsheet.text.words import dotted, signed
from grimsheet_ui.fields.controls import number_field
from grimsheet_ui.fields.explain import explain
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.fields.pickers.choices import ChoiceCard
from grimsheet_ui.fields.pickers.entries import EntryList, PickedList
from grimsheet_ui.fields.pickers.picker import Picker
from grimsheet_ui.fields.stats import StatButton
from grimsheet_ui.games.demon_lord import forms, picker_sources
from grimsheet_ui.games.demon_lord.ancestry import ancestries_card, starting_card
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, Card, column, labelled, panel, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label

EDITIONS = {
    Edition.PREVIEW: "The designer’s preview: Willpower, assets, complications and Armor Rating. "
    "Rank 0 spells never run out.",
    Edition.RELEASED: "The published game: Will, boons, banes and Defense. Rank 0 castings are counted, dark "
    "traditions add Corruption, and the novice paths have their published talents.",
}


def main_page(binding: CharacterBinding[Hero]) -> QLayout:
    tiles = [
        panel(
            column(
                StatButton(binding, key.value, 40),
                StatButton(binding, f"{key}_modifier", prefix="Roll"),
                gap=0,
                margin=4,
            ),
            "card",
        )
        for key in Attribute
    ]
    top = row(*((tile, 2) for tile in tiles), (_insanity_and_corruption(binding), 3))
    ancestry = ancestries_card(binding), starting_card(binding)
    return column(top, *ancestry, _professions(binding), _attacks(binding), _talents(binding), STRETCH)


def _insanity_and_corruption(binding: CharacterBinding[Hero]) -> QWidget:
    insanity = number_field(
        binding,
        "Insanity",
        range(100),
        lambda character: max(starting(character, Starting.INSANITY) + character.insanity, 0),
        lambda character, n: character.but(insanity=n - starting(character, Starting.INSANITY)),
    )
    corruption = number_field(
        binding,
        "Corruption from play",
        range(-99, 100),
        lambda character: character.corruption,
        lambda character, n: character.but(corruption=n),
    )
    totals = StatButton(binding, "max_insanity", prefix="of"), StatButton(binding, "corruption", prefix="Total")
    # The field holds what play added. The total says something only when an ancestry or dark magic adds more.
    policy = totals[1].sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    totals[1].setSizePolicy(policy)
    for field in (insanity, corruption):
        field.setFixedWidth(88)
    sides = (labelled("Insanity", insanity), labelled("Corruption", corruption))
    card = panel(
        row(*(column(side, total, gap=2) for side, total in zip(sides, totals, strict=True)), margin=8), "card"
    )
    binding.watch(lambda sheet: totals[1].setVisible(sheet["corruption"] != sheet.character.corruption))
    return card


def _professions(binding: CharacterBinding[Hero]) -> QWidget:
    columns: list[Column[Profession]] = [
        Column("", lambda profession: brief(profession.name, 80), 184, bold=True),
        Column("", lambda profession: brief(about(binding.sheet, profession)), tone=lambda _: "muted"),
    ]
    return PickedList(
        binding,
        "Professions",
        "professions",
        picker_sources.professions(binding),
        columns,
        "You start with two. A released novice path adds one.",
    )


@frozen(slots=True)
class AttackRow:
    cells: tuple[str, ...]
    stats: tuple[str, ...]  # the key of the stat that explains each cell


def _attack_lines(sheet: Sheet[Hero]) -> list[AttackRow]:
    lines = []
    for attack in attacks(sheet):
        roll, hindered = f"{attack.attribute}_modifier", sheet["burden_banes"] and not sheet["weapon_boons"]
        boons = boons_text(attack.boons, sheet.character.edition)
        extra = twenty_plus(sheet, attack.weapon)
        why = dotted(
            reasons(sheet, attack), traits(attack.weapon.but(cumbersome=False)), f"20+: +{extra}" if extra else ""
        )
        cells = (brief(attack.weapon.name, 80), signed(attack.modifier), boons, brief(attack.damage, 40), brief(why))
        lines.append(
            AttackRow(cells, (roll, roll, "burden_banes" if hindered else "weapon_boons", "weapon_dice", roll))
        )
    return lines


def _attacks(binding: CharacterBinding[Hero]) -> Card:
    table = TableView[AttackRow](
        "Attacks",
        [
            Column("Weapon", lambda line: line.cells[0], 184, bold=True),
            Column("Roll", lambda line: line.cells[1], 48, bold=True),
            Column("With", lambda line: line.cells[2], 128),
            Column("Damage", lambda line: line.cells[3], 88),
            Column("Why", lambda line: line.cells[4], tone=lambda _: "muted"),
        ],
        empty="Weapons from the Gear page show here.",
        wrap=True,
    )

    def open_cell(at: int, cell: int) -> None:
        box = table.visualRect(table.source.index(at, cell))
        explain(binding.editor, table.rows[at].stats[cell], table.viewport(), box)

    table.clicked.connect(lambda index: open_cell(index.row(), index.column()))
    table.chosen.connect(lambda at: open_cell(at, table.currentIndex().column()))
    binding.watch(lambda sheet: table.set_rows(_attack_lines(sheet)))
    count = StatButton(binding, "attacks", prefix="Attacks with one action:")
    count.setFixedWidth(192)
    return Card("Attacks", table, tools=(count,))


class TalentList(EntryList[Hero, KnownTalent]):
    """The list of talents. One from a path or an ancestry can be edited here, but is removed in its owner's form."""

    def change(self, position: int | None) -> None:
        known = None if position is None else self.table.rows[position]
        if known is None or not isinstance(talent := known.entry, FixedTalent):
            super().change(position)
            return

        def choice(edited: FixedTalent) -> NamedEdit[Hero]:
            return f"Edit {talent.name}", lambda character: change_fixed_talent(character, known.level, talent, edited)

        owner, _ = self._binding.character.fixed_talents(known.level)[0]
        lines = forms.fixed_talent_lines(self._binding, owner)
        EntryDialog(self._binding, "Edit talent", FixedTalent, lines, talent, choice, self).open()

    def _enable(self) -> None:
        super()._enable()
        self.edit.setEnabled(self.table.selected is not None)


def _talents(binding: CharacterBinding[Hero]) -> Card:
    columns: list[Column[KnownTalent]] = [
        Column("", lambda talent: brief(talent.name, 80), 184, bold=True, starter=lambda talent: talent.is_starter),
        Column("", lambda talent: brief(talent.text)),
        Column("", lambda talent: brief(talent.source, 40), 136, tone=lambda _: "muted"),
    ]
    add = button("Add a talent…", lambda: Picker(binding, picker_sources.talents(binding, 0), card).open(), "plus")
    card = TalentList(
        binding, "talents", forms.talent_lines, columns, lambda talent: talent.row, (add,), "Your paths bring talents."
    )
    binding.watch(lambda sheet: card.fill("Talents", "talent", talents(sheet)))
    binding.places["talents"] = add
    return card


def options_card(binding: CharacterBinding[Hero]) -> Card:
    def card_for(edition: Edition) -> ChoiceCard[Hero]:
        return ChoiceCard(
            binding,
            edition.label,
            lambda _: EDITIONS[edition],
            lambda character: character.edition is edition,
            (f"Switch to the {edition} edition", lambda character: edits.set_option(character, edition=edition)),
        )

    kept = label("Switching keeps every spell, even of a tradition that the other edition lacks.", "muted", wrap=True)
    return Card("Edition", row(*((card_for(edition), 1) for edition in Edition)), kept)
