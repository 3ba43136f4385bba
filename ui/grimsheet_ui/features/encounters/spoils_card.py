"""The card on which the GM says what of an encounter's loot was taken."""

from collections.abc import Container
from itertools import takewhile
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from grimsheet.core.model.character import Character, PlayedBy
from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.encounters.collecting import OWN_LOOT, Lot, Spoils
from grimsheet.play.rolls import sentences
from grimsheet.text.words import first_few
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import Card
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label, literal, say, tip

CENTER = Qt.AlignmentFlag.AlignHCenter


class LotRow(NamedTuple):
    lot: Lot
    quantity: int  # that is taken


class SpoilsCard(Card):
    def __init__(self, spoils: Spoils, treasure: list[str], is_fought: bool, grouped: Container[str]) -> None:
        """`grouped` has the ids of the creatures that stand for several foes in any encounter."""
        self._spoils, self._is_fought, self._grouped = spoils, is_fought, grouped
        self.counts = dict(spoils.suggested)
        columns: list[Column[LotRow]] = [
            Column("", lambda row: row.quantity > 0, 32, self._tick),
            Column("Item", _name, 144, tooltip=_name, tone=lambda row: None if row.quantity else "muted", widest=240),
            Column("Take", lambda row: row.quantity, 56, self._set, span=range(NUMBER_LIMIT + 1), align=CENTER),
            Column("Of", lambda row: spoils.there[row.lot], 48, align=CENTER, tone=lambda _: "muted"),
            Column("From", self._source, tone=lambda _: "muted"),
        ]
        self.table = TableView("Loot to take", columns, "There is nothing to take.", wrap=True, scrolls=True)
        self.table.clicked.connect(lambda index: self.table.edit(index) if index.column() == 2 else None)
        every = button("All", lambda: self._set_all(True), role="quiet")
        none = button("None", lambda: self._set_all(False), role="quiet")
        every.setAccessibleName("Take all")
        none.setAccessibleName("Take none")
        self.rob, self.remarks = QCheckBox(), label(role="muted", wrap=True)
        self.rob.setAccessibleName("Remove it from their sheets")
        self._treasure = treasure_text(treasure)
        super().__init__("Loot", (self.table, 1), self.rob, self.remarks, tools=(every, none))
        # A player's character may be on the other side for one fight, and is not stripped unasked.
        self.rob.setChecked(all(creature.played_by is not PlayedBy.PLAYER for creature in spoils.roster_foes))
        self.rob.toggled.connect(self._show)
        for command in (every, none):
            command.setVisible(bool(spoils.there))
        self._show()

    def _looted(self, alone: bool) -> list[Character]:
        sources = {lot.source for lot, count in self.counts.items() if count}
        return [foe for foe in self._spoils.roster_foes if foe.id in sources and (foe.id not in self._grouped) == alone]

    @property
    def robbed(self) -> list[str]:
        return [creature.id or "" for creature in self._looted(alone=True)] if self.rob.isChecked() else []

    def _source(self, row: LotRow) -> str:
        spoils, lot = self._spoils, row.lot
        name, foes = brief(spoils.name_of(lot.source), 28) or "The encounter", spoils.groups.get(lot.source, [])
        standing = sum(not foe.is_out for foe in foes) if self._is_fought else 0
        if taken := spoils.taken[lot]:
            return f"{name}; {'' if taken == spoils.there[lot] else f'{taken} '}collected before"
        if lot.source == OWN_LOOT or not standing:
            return name
        return f"{name}; {'' if len(foes) == 1 else f'{standing} '}still standing"

    def _left(self, lot: Lot) -> int:
        return self._spoils.there[lot] - self._spoils.taken[lot]

    def _tick(self, position: int, is_taken: bool) -> None:
        """Ticks or unticks a row, and with a container all that is in it."""
        first, *below = (row.lot for row in self.table.rows[position:])
        inside = takewhile(lambda lot: lot.depth > first.depth, below)
        for lot in (first, *inside):
            usual = self._spoils.suggested[lot] or self._left(lot) or self._spoils.there[lot]
            self.counts[lot] = usual if is_taken else 0
        self._show()

    def _set(self, position: int, count: int) -> None:
        lot = self.table.rows[position].lot
        self.counts[lot] = min(count, self._spoils.there[lot])
        self._show()

    def _set_all(self, is_taken: bool) -> None:
        """Leaves out what was collected before, which takes a tick of its own."""
        self.table.finish_editing()
        self.counts = {lot: self._left(lot) if is_taken else 0 for lot in self.counts}
        self._show()

    def _show(self) -> None:
        self.table.set_rows(LotRow(lot, count) for lot, count in self.counts.items())
        self.note.setText("Untick what was not taken." if self.counts else "")
        alone = [brief(foe.title, 28) for foe in self._looted(alone=True)]
        several = first_few([brief(foe.title, 28) for foe in self._looted(alone=False)], 3)
        whose = f"sheet of {alone[0]}" if len(alone) == 1 else f"sheets of {len(alone)} NPCs in the roster"
        self.rob.setText(literal(f"Remove it from the {whose}"))
        self.rob.setToolTip(tip(first_few(alone, 20)))
        self.rob.setVisible(bool(alone))
        is_copied = alone and not self.rob.isChecked()
        remarks = (
            "The stash gets copies, and the roster keeps its own" if is_copied else "",
            f"A sheet that stands for several foes keeps its gear: {several}" if several else "",
            self._treasure,
        )
        say(self.remarks, sentences(*remarks))


def _name(row: LotRow) -> str:
    lot = row.lot
    return f"Coins: {lot.name}" if lot.is_coin else f"{'    ' * (lot.depth - 1)}{'  ↳ ' if lot.depth else ''}{lot.name}"


def treasure_text(notes: list[str]) -> str:
    return brief(f"Treasure to add by hand. {sentences(*notes)}", 300) if notes else ""
