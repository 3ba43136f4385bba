"""The page on which an encounter is prepared: its party, its foes, its loot and its notes."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from grimsheet.core.actions import amounts
from grimsheet.core.model.character import NpcType
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters import by_hand, preparing
from grimsheet.encounters.action_words import defences
from grimsheet.encounters.encounter import FOE_LIMIT, MISSING, Encounter
from grimsheet.encounters.lineup import fight_rules
from grimsheet.text.words import counted, dotted
from grimsheet_ui.features.encounters.adding import BESTIARY, PASTE, ROLLED, ROSTER, AddFoesDialog, AddPartyDialog
from grimsheet_ui.features.encounters.binding import EncounterBinding
from grimsheet_ui.features.encounters.creature_panel import CreatureDialog
from grimsheet_ui.features.encounters.loot_section import LootSection
from grimsheet_ui.fields.game_pages import Pages
from grimsheet_ui.widgets.controls import TextBox, button, tool
from grimsheet_ui.widgets.layout import STRETCH, Card, column, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import tip

CENTER = Qt.AlignmentFlag.AlignCenter
FEWER, COUNT, MORE = range(3)  # columns of the foes
SIGN_WIDTH, COUNT_WIDTH, NAME_WIDTH = 28, 48, 152


class PreparedRow(NamedTuple):
    """A row of the tables: one member of the party, or one group of foes."""

    id: str
    name: str
    sheet: Sheet | None  # None while it is missing from the library
    members: int
    is_foe: bool


class _Times(int):
    """A count, which the cell shows as "4 ×" and its editor as a number."""

    def __str__(self) -> str:
        return f"{int(self)} ×"


class PreparingPage(QWidget):
    generate_wanted = Signal()

    def __init__(self, binding: EncounterBinding, pages: Pages) -> None:
        super().__init__()
        self._binding = binding
        name = _name_column(COUNT_WIDTH + 2 * SIGN_WIDTH + NAME_WIDTH)  # so that both tables line up
        self.party = self._table("Party", [name], "Nobody is in the party yet.")
        counting: list[Column[PreparedRow]] = [
            _sign("−", "One fewer"),
            Column("", _count, COUNT_WIDTH, self._set_count, span=range(FOE_LIMIT + 1), align=CENTER, bold=True),
            _sign("+", "One more"),
        ]
        self.foes = self._table("Foes", [*counting, _name_column(NAME_WIDTH)], "No foes yet.")
        self.foes.clicked.connect(self._click_count)
        self.foes.chosen.connect(self._choose_foe)
        self.party.chosen.connect(lambda at: self._open(self.party.rows[at]))
        self.notes = TextBox(tabChangesFocus=True, undoRedoEnabled=False)
        self.notes.setPlaceholderText("The place, what the foes want, when they flee. This is printed too.")
        self.notes.setMinimumHeight(64)
        self.notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        binding.bind_text(self.notes, "notes", "Encounter notes")

        add = button("Add to the party…", lambda: AddPartyDialog(binding, self).open(), "plus", "quiet")
        self.rest = button("Rest", lambda: binding.play("Rest the party", by_hand.rest), role="quiet")
        self.rest.setToolTip(tip("The whole party takes its game’s long rest."))
        self._party_card = Card("Party", self.party, tools=(self.rest, add, *self._tools(self.party, is_foe=False)))
        sources = [
            button("Bestiary…", lambda: self._add_foes(BESTIARY), "plus"),
            button("Roster…", lambda: self._add_foes(ROSTER), "person"),
            button("Minions…", lambda: self._add_foes(ROLLED), "swords"),
            button("Generate…", self.generate_wanted.emit, "dice"),
            button("Paste…", lambda: self._add_foes(PASTE), "edit"),
        ]
        self._foes_card = Card(
            "Foes", self.foes, row(*sources, STRETCH, gap=4), tools=(*self._tools(self.foes, is_foe=True),)
        )
        self.loot = LootSection(binding, pages)
        self.setLayout(column(self._party_card, self._foes_card, (Card("Notes", (self.notes, 1)), 1), self.loot))

    def _table(self, name: str, first: list[Column[PreparedRow]], empty: str) -> TableView[PreparedRow]:
        about = Column[PreparedRow](
            "", _about, tooltip=_about, tone=lambda prepared: "muted" if prepared.sheet else "bad"
        )
        table = TableView[PreparedRow](name, [*first, about], empty)
        table.deleted.connect(lambda at: self._remove(table.rows[at]))
        self._binding.editor.flushing.connect(table.finish_editing)
        return table

    def _tools(self, table: TableView[PreparedRow], is_foe: bool) -> list[QToolButton]:
        """Returns the buttons that act on the table's selected row."""

        def on_selected(command: Callable[[PreparedRow], object]) -> Callable[[], object]:
            return lambda: None if table.selected is None else command(table.rows[table.selected])

        who, side = ("foe", "party") if is_foe else ("character", "foes")
        tools = [
            tool("edit", f"Open the {who}’s sheet", on_selected(self._open)),
            tool("swap", f"Move to the {side}", on_selected(self._change_side)),
            tool("remove", f"Remove the {who}", on_selected(self._remove)),
        ]

        def follow() -> None:
            for tool_button in tools:
                tool_button.setEnabled(table.selected is not None)

        table.selectionModel().selectionChanged.connect(follow)
        table.source.rowsRemoved.connect(follow)
        follow()
        return tools

    @property
    def selected(self) -> list[str]:
        table = self.foes if self.foes.hasFocus() else self.party
        return [table.rows[table.selected].id] if table.hasFocus() and table.selected is not None else []

    def show_encounter(self, encounter: Encounter) -> None:
        self.party.set_rows(self._prepared_row(id, MISSING, 1, is_foe=False) for id in encounter.party)
        self.foes.set_rows(
            self._prepared_row(group.creature, group.name, len(group.members), is_foe=True) for group in encounter.foes
        )
        self.loot.show_encounter(encounter)
        self.rest.setEnabled(bool(encounter.party) and encounter.fight is None)
        foes = sum(prepared.members for prepared in self.foes.rows)
        self._party_card.note.setText(counted(len(encounter.party), "character") if encounter.party else "")
        self._foes_card.note.setText(counted(foes, "creature") if foes else "")

    def _prepared_row(self, id: str, last_name: str, members: int, is_foe: bool) -> PreparedRow:
        sheet = self._binding.sheet_of(id)
        return PreparedRow(id, sheet.character.title if sheet else last_name, sheet, members, is_foe)

    def _add_foes(self, source: str) -> None:
        AddFoesDialog(self._binding, source, self).open()

    def _open(self, prepared: PreparedRow) -> None:
        if self._is_own(prepared):
            CreatureDialog(self._binding, prepared.id, self).open()
        elif prepared.sheet:
            self._binding.sheet_wanted.emit(prepared.id)

    def _is_own(self, prepared: PreparedRow) -> bool:
        return self._binding.encounter is not None and prepared.id in self._binding.encounter.own_creatures

    def _choose_foe(self, at: int) -> None:
        if self.foes.currentIndex().column() in (FEWER, MORE):
            self._click_count(self.foes.currentIndex())
        else:
            self._open(self.foes.rows[at])

    def _click_count(self, index: QModelIndex) -> None:
        if index.column() in (FEWER, MORE):
            step = 1 if index.column() == MORE else -1
            self._set_count(index.row(), max(self.foes.rows[index.row()].members + step, 1))

    def _set_count(self, at: int, count: int) -> None:
        prepared = self.foes.rows[at]
        if sheet := prepared.sheet:
            self._binding.edit(
                f"{count} × {prepared.name}", lambda encounter: encounter.with_count(sheet.character, int(count))
            )

    def _change_side(self, prepared: PreparedRow) -> None:
        step = f"Move {prepared.name} to the {'party' if prepared.is_foe else 'foes'}"
        with self._binding.editor.steps.as_one():
            id = (
                self._binding.keep(prepared.id) if self._is_own(prepared) else prepared.id
            )  # the party is of the roster
            if sheet := self._binding.sheet_of(id):
                character = sheet.character
                self._binding.edit(step, lambda now: preparing.on_other_side(now, character, prepared.is_foe))

    def _remove(self, prepared: PreparedRow) -> None:
        if prepared.is_foe:
            self._binding.edit(
                f"Remove {prepared.name}", lambda encounter: preparing.without_group(encounter, prepared.id)
            )
        else:
            self._binding.edit(f"Remove {prepared.name}", lambda encounter: encounter.without([prepared.id]))


def _count(prepared: PreparedRow) -> int:
    return _Times(prepared.members)


def _name_column(width: int) -> Column[PreparedRow]:
    return Column("", lambda prepared: prepared.name, width, bold=True, tooltip=lambda prepared: prepared.name)


def _sign(sign: str, meaning: str) -> Column[PreparedRow]:
    return Column("", lambda _: sign, SIGN_WIDTH, tooltip=lambda prepared: f"{meaning}: {prepared.name}", align=CENTER)


def _about(prepared: PreparedRow) -> str:
    if (sheet := prepared.sheet) is None:
        return "Deleted or damaged. File ▸ Trash may have it."
    rules = fight_rules(sheet.game)
    health = rules.gauges(sheet)[0]
    is_hurt = not prepared.is_foe and health.value != health.most
    stats = f"{health.label} {health.text if is_hurt else health.most}", defences(sheet)
    attack = next((f"{action.name} {amounts.in_short(action.damage)}" for action in sheet.actions if action.damage), "")
    standing = "Boss" if sheet.character.npc_type is NpcType.BOSS else ""
    if is_hurt and rules.body(sheet, False).is_down:
        standing = rules.state(sheet, False)
    return dotted(standing, " ".join(sheet.standing), *stats, attack)
