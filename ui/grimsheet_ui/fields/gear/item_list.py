"""The list of a character's items, by place and container, with all that can be done to one."""

from collections.abc import Callable
from typing import Any, Generic

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from grimsheet.content.prices import as_listed
from grimsheet.core.belongings import trading
from grimsheet.core.belongings.trading import Destination
from grimsheet.core.model import edits
from grimsheet.core.model.containers import ItemT, by_place, container_rows
from grimsheet.core.model.entry import Place
from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.frozen import frozen
from grimsheet_ui.fields.gear.gear_picker import GearPicker
from grimsheet_ui.fields.gear.item_drags import ItemDrags, ItemDrops
from grimsheet_ui.fields.gear.trade_dialogs import GiveItemDialog, MoveDialog, SellDialog, destinations
from grimsheet_ui.fields.pickers.entries import EntryList
from grimsheet_ui.fields.pickers.offers import PickerSource
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.text import label, tip

DEEPEST_INDENT = 4
PLACE_KEYS = {Place.CARRIED: "Alt+1", Place.MOUNT: "Alt+2", Place.CAMP: "Alt+3"}
_CENTER = Qt.AlignmentFlag.AlignHCenter


@frozen
class ItemLine(Generic[ItemT]):
    row: int  # the item's position in the inventory
    item: ItemT
    depth: int
    where: Destination

    @property
    def indented(self) -> str:
        return f"{'    ' * (min(self.depth, DEEPEST_INDENT) - 1)}  ↳ {self.item.name}" if self.depth else self.item.name


class ItemList(EntryList[C, ItemLine[ItemT]], Generic[C, ItemT]):
    """The card of items. Some cells are edited in place, and pointing at an item previews equipping it."""

    def __init__(
        self, binding: CharacterBinding[C], source: PickerSource[C, ItemT], facts: Callable[[ItemT], str], slots: bool
    ) -> None:
        add = button(f"Add {source.noun}…", picture="plus", role="primary")
        self._binding, self._source, self._destinations = binding, source, destinations(binding.sheet)
        columns = self._columns(facts, slots)
        empty = "Nothing carried yet."
        super().__init__(binding, "inventory", lambda *_: source.lines, columns, lambda line: line.row, (add,), empty)
        self.add = binding.places["inventory"] = add
        add.clicked.connect(self.pick)
        self._places = {place: self._place_button(place) for place in Place}
        self._dialog_buttons = [
            button("Move…", lambda: self._open(MoveDialog)),
            button("Sell…", lambda: self._open(SellDialog)),
            button("Give to…", lambda: self._open(GiveItemDialog)),
        ]
        self.body.insertLayout(
            1, row(label("Move to", "muted"), *self._places.values(), STRETCH, *self._dialog_buttons)
        )
        viewport = self.table.viewport()
        ItemDrags(viewport, lambda point: self._row_at(point.y()))
        ItemDrops(viewport, lambda dragged, point: self._drop_on(dragged, self._row_at(point.y())))
        self.previews(self._equipping)
        binding.watch(self._show)

    def _columns(self, facts: Callable[[ItemT], str], slots: bool) -> list[Column[ItemLine[ItemT]]]:
        def change(position: int, verb: str, **changes: object) -> None:
            line = self.table.rows[position]
            self._binding.apply(
                f"{verb} {line.item.name}", lambda character: edits.change(character, "inventory", line.row, **changes)
            )

        def about(line: ItemLine[ItemT]) -> str:
            return facts(line.item) or line.item.describe(self._binding.sheet.infos)

        return [
            Column(
                "Equipped", lambda line: line.item.equipped, 72, lambda at, _: self._binding.apply(*self._equipping(at))
            ),
            Column(
                "Item",
                lambda line: line.indented,
                160,
                tone=lambda line: None if line.item.carried else "muted",
                tooltip=lambda line: f"{line.item.name}. {line.item.text}",
                starter=lambda line: line.item.is_starter,
            ),
            Column(
                "Quantity",
                lambda line: line.item.quantity,
                68,
                lambda at, count: change(at, "Change the quantity of", quantity=count),
                span=range(NUMBER_LIMIT + 1),
                align=_CENTER,
            ),
            *(
                [Column[ItemLine[ItemT]]("Slots", lambda line: line.item.slots_used, 48, align=_CENTER)]
                if slots
                else []
            ),
            Column("What it does", about, tone=lambda _: "muted"),
            Column(
                "Notes",
                lambda line: line.item.notes,
                88,
                lambda at, notes: change(at, "Edit the notes on", notes=notes),
                tooltip=lambda line: line.item.notes,
            ),
            Column(
                "Price",
                lambda line: as_listed(self._binding.sheet.game, line.item).price,
                60,
                lambda at, price: change(at, "Change the price of", price=price),
            ),
            Column(
                "Where",
                lambda line: line.where,
                112,
                lambda at, to: self.stow(self.table.rows[at].row, to),
                choices=lambda: self._destinations,
            ),
        ]

    def _place_button(self, place: Place) -> QPushButton:
        def move_selected() -> None:
            if (at := self._row(self.table.selected)) is not None:
                self.stow(at, place)
            else:
                self._binding.editor.status_message.emit("Select the item to move first, or drag it onto the place.")

        made = button(place.label, move_selected)
        made.setAccessibleName(place.label)
        keys = QKeySequence(PLACE_KEYS[place])
        QShortcut(keys, self, move_selected).setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shown = keys.toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(tip(f"Moves the selected item here ({shown}). You can also drag an item onto it."))
        ItemDrops(made, lambda dragged, _: self.stow(dragged, place))
        self._binding.previews(made, lambda: self._moving(self._row(self.table.selected), place))
        return made

    def _show(self, sheet: Sheet[C]) -> None:
        items: Any = sheet.character.inventory
        containers, self._destinations = container_rows(items), destinations(sheet)
        lines = []
        for at, depth in by_place(items):
            container = containers[at]
            lines.append(ItemLine(at, items[at], depth, items[at].place if container is None else container))
        self.fill("Items", "item", lines)
        coins = sheet.character.coins.text
        hint = "Drag an item onto a container or a place." if items else ""
        self.note.setText(f"You have {coins}. {hint}" if coins else hint)
        for place, place_button in self._places.items():
            place_button.setText(f"{place.label} · {sum(item.place is place for item in items)}")

    def _enable(self) -> None:
        super()._enable()
        for dialog_button in self._dialog_buttons:
            dialog_button.setEnabled(self.table.selected is not None)

    def pick(self) -> None:
        GearPicker(self._binding, self._source, self).open()

    def position(self, at: int | None) -> int | None:
        """Returns the position in the list of an inventory row, or None if it is not listed."""
        return next((position for position, line in enumerate(self.table.rows) if line.row == at), None)

    def _row_at(self, y: int) -> int | None:
        position = self.table.rowAt(y)
        return self.table.rows[position].row if position >= 0 else None

    def _equipping(self, position: int) -> NamedEdit[C]:
        line = self.table.rows[position]
        on = not line.item.equipped
        return f"{'Equip' if on else 'Unequip'} {line.item.name}", lambda character: trading.equip(
            character, line.row, on
        )

    def _moving(self, at: int | None, to: Destination) -> NamedEdit[C] | None:
        items = self._binding.character.inventory
        if at is None or at >= len(items):  # it may have been dragged from another window
            return None
        return f"Move {items[at].name}", lambda character: trading.stow(character, at, to)

    def stow(self, at: int, to: Destination) -> None:
        if choice := self._moving(at, to):
            count = len(self._binding.character.inventory)
            self._binding.apply(*choice)
            position = self.position(at)
            if position is None or count != len(self.table.rows):  # it joined a stack
                self.table.clearSelection()
            else:
                self.table.setCurrentIndex(
                    self.table.source.index(position, max(self.table.currentIndex().column(), 1))
                )

    def _drop_on(self, dragged: int, onto: int | None) -> None:
        """Moves the dragged item into `onto` if that is a container, and otherwise to the same place as `onto`."""
        position = self.position(onto)
        if onto is not None and position is not None and onto != dragged:
            self.stow(dragged, onto if onto in self._destinations else self.table.rows[position].where)

    def _open(self, dialog: Callable[[CharacterBinding[C], int, QWidget], Any]) -> None:
        self.table.finish_editing()
        if (at := self._row(self.table.selected)) is not None:
            dialog(self._binding, at, self).open()
