"""The card that lists an encounter's loot or a stash, and adds to it with the game's own picker and form."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import offered
from grimsheet.core.belongings import trading
from grimsheet.core.belongings.gear import Equipment
from grimsheet.core.model import edits
from grimsheet.core.model.character import Character
from grimsheet.core.model.containers import Held, by_place, container_rows
from grimsheet.core.model.entry import OWN, Item, Place
from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters.document import Document
from grimsheet.games import GAMES
from grimsheet.text.words import dotted
from grimsheet_ui.fields.controls import number_field
from grimsheet_ui.fields.forms.content_kind import ContentKind
from grimsheet_ui.fields.game_pages import Pages
from grimsheet_ui.fields.gear.item_list import ItemLine
from grimsheet_ui.fields.gear.trade_dialogs import destinations
from grimsheet_ui.fields.pickers.entries import EntryList
from grimsheet_ui.fields.pickers.offers import Facet, Offer, PickerSource
from grimsheet_ui.fields.pickers.picker import Picker
from grimsheet_ui.state.binding import NamedEdit
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.state.stand_in import StandInBinding
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, Part, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.text import label

CENTER = Qt.AlignmentFlag.AlignHCenter
Line = ItemLine[Item]


class LootPicker(Picker[Any, Item]):
    def _after(self, offer: Offer[Item]) -> Sheet | None:
        return None  # nobody takes it yet, so no stat would change


def _binding(editor: Editor, document: Document, field: str) -> StandInBinding:
    def read(held: Document) -> dict[str, object]:
        loot = getattr(held, field)
        return {"inventory": loot.inventory, "coins": loot.purse(GAMES[held.game])}

    def write(held: Document, stand_in: Character) -> Document:
        return held.but(**{field: getattr(held, field).but(inventory=stand_in.inventory, coins=stand_in.coins)})

    return StandInBinding(editor, document, read, write)


class LootCard(EntryList[Any, Line]):
    """Edits the document's `field`. It serves documents of one game; `binding.show_document` turns to another."""

    def __init__(
        self,
        editor: Editor,
        pages: Pages,
        document: Document,
        field: str,
        empty: str,
        more: Sequence[Column[Line]] = (),
        tools: tuple[Part, ...] = (),
    ) -> None:
        self.binding = binding = _binding(editor, document, field)
        self._noun, item_type = field, trading.item_type(binding.sheet.game)
        kinds = (kind for kind in pages[document.game].content_kinds() if kind.entry_type is item_type)
        self._kind = next(kinds, ContentKind(item_type, lambda *_: [["name", "quantity"], "text"]))
        add = button("Add an item…", lambda: self._pick(self), "plus", "quiet")
        self._where: Column[Line] = Column("Where", self._container, 112, self._stow, choices=self._containers)
        self._columns = [
            Column[Line](
                "Item",
                lambda line: line.indented,
                176,
                tooltip=_tooltip,
                starter=lambda line: line.item.is_starter,
                widest=256,
            ),
            Column[Line](
                "Quantity",
                lambda line: line.item.quantity,
                72,
                self._count,
                span=range(1, NUMBER_LIMIT + 1),
                align=CENTER,
            ),
            Column[Line]("What it is", self._about, tone=lambda _: "muted"),
        ]
        self._more = more
        super().__init__(
            binding,
            "inventory",
            self._kind.lines,
            self._columns,
            lambda line: line.row,
            (add, *tools),
            empty,
            wrap=False,
        )
        coins = [self._coin(coin) for coin in binding.character.coins.counts]
        self.coins = row(*coins, STRETCH)
        self.body.addLayout(self.coins)
        binding.watch(self._show)

    def _coin(self, coin: str) -> Part:
        field = number_field(
            self.binding,
            f"{coin} of the {self._noun}",
            range(NUMBER_LIMIT + 1),
            lambda stand_in: stand_in.coins.counts[coin],
            lambda stand_in, count: stand_in.but(coins=stand_in.coins.but(**{coin: count})),
        )
        field.setFixedWidth(72)
        return row(field, label(coin, "muted"), gap=4)

    def _show(self, sheet: Sheet) -> None:
        items = sheet.character.inventory
        containers = container_rows(items)
        where = [self._where] if len(self._containers()) > 1 else []
        self.table.set_columns([*self._columns, *where, *self._more])
        lines = [
            ItemLine(at, items[at], depth, Place.CARRIED if (inside := containers[at]) is None else inside)
            for at, depth in by_place(items)
        ]
        self.fill(self._noun.capitalize(), f"item of the {self._noun}", lines)

    def _about(self, line: Line) -> str:
        sheet = self.binding.sheet
        return dotted(line.item.price, self._kind.facts(sheet, line.item) or line.item.describe(sheet.infos))

    def _container(self, line: Line) -> object:
        return line.where

    def _containers(self) -> dict[Any, str]:
        holders = {to: text for to, text in destinations(self.binding.sheet).items() if not isinstance(to, Place)}
        return {Place.CARRIED: "Loose", **holders}

    def _stow(self, position: int, to: trading.Destination) -> None:
        line = self.table.rows[position]
        if to != line.where:
            self.binding.apply(f"Move {line.item.name}", lambda stand_in: trading.stow(stand_in, line.row, to))

    def _count(self, position: int, count: int) -> None:
        line = self.table.rows[position]
        self.binding.apply(
            f"Change the quantity of {line.item.name}",
            lambda stand_in: edits.change(stand_in, "inventory", line.row, quantity=count),
        )

    def _pick(self, parent: QWidget) -> None:
        kind: Any = self._kind

        def offers(sheet: Sheet) -> list[Offer[Item]]:
            return [
                Offer(item, dotted(item.price, kind.facts(sheet, item)))
                for item in offered(sheet.game, kind.entry_type)
            ]

        def take(item: Item) -> NamedEdit[Any]:
            if isinstance(item, Equipment) and item.origin == OWN:  # the form starts on Gear
                item = item.but(category=item.likely_category)
            return f"Add {item.name} to the {self._noun}", lambda stand_in: stand_in.but(
                inventory=trading.with_items(stand_in.inventory, [Held(item)], stacks_any=True)
            )

        facets = (
            [Facet[Any]("Type", lambda item: item.category.label)] if issubclass(kind.entry_type, Equipment) else []
        )
        lines = kind.lines(self.binding, None)
        source = PickerSource("gear", kind.entry_type, offers, take, lines, facets=facets, sorts_by_damage=False)
        LootPicker(self.binding, source, parent, f"Add to the {self._noun}").open()


def _tooltip(line: Line) -> str:
    item = line.item
    return " ".join(filter(None, (f"{item.name}.", item.text, f"GM notes: {item.gm_notes}" if item.gm_notes else "")))
