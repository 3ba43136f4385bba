"""Dialogs that move, sell and give. Each says what it would do, or why it cannot, before the click."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from pydantic import ValidationError
from PySide6.QtWidgets import QWidget

from grimsheet.content.prices import as_listed
from grimsheet.core.belongings import trading
from grimsheet.core.belongings.trading import Destination
from grimsheet.core.model.character import UNNAMED, Character
from grimsheet.core.model.containers import by_place, container_rows
from grimsheet.core.model.entry import Item, Place
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.stat_changes import newly_broken
from grimsheet.games import GAMES
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import fault_of
from grimsheet.text.words import counted, dotted
from grimsheet_ui.fields.forms.edit_dialog import EditDialog
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, button, line_edit
from grimsheet_ui.widgets.layout import Part, labelled, row
from grimsheet_ui.widgets.text import brief, label


def destinations(sheet: Sheet) -> dict[Destination, str]:
    """Returns the label of each place that an item can go, with each place followed by its containers."""
    items: Sequence[Item] = sheet.character.inventory
    filled, rows = set(container_rows(items)), [at for at, _ in by_place(items)]
    holders = [at for at in rows if at in filled or items[at].mount or as_listed(sheet.game, items[at]).container]
    found: dict[Destination, str] = {}
    for place in Place:
        found[place] = place.label
        for at in holders:
            if items[at].place is place and items[at].quantity:
                found[at] = f"{'On' if items[at].mount else 'In'} {brief(items[at].name, 40)}"
    return found


class TradeDialog(EditDialog[Any]):
    """The base class of these dialogs. A subclass makes its fields, then calls `lay_out`."""

    help_page = "belongings.md"

    def lay_out(self, *fields: Part) -> None:
        self.outcome_text = label(wrap=True)
        self.arrange(row(*fields, gap=12), self.outcome_text)
        self.fit(520)
        self.refresh()

    def outcome(self) -> tuple[str, Sequence[Character], str]:
        """Returns the undo step's name, the changed characters (the open one first), and a text for the user.

        Raises GrimsheetError if the trade cannot be made.
        """
        raise NotImplementedError

    def _checked_outcome(self) -> tuple[str, Sequence[Character], str]:
        try:
            return self.outcome()
        except ValidationError as error:
            raise GrimsheetError(fault_of(error)) from None

    def refresh(self) -> None:
        self.outcome_text.clear()
        self.binding.preview(None)
        self.ok.setEnabled(self.attempt(self._preview))

    def _preview(self) -> None:
        name, after, text = self._checked_outcome()
        self.outcome_text.setText(brief(text))
        self.binding.preview((name, lambda _: after[0]))

    def carry_out(self) -> None:
        name, after, _ = self._checked_outcome()
        self.binding.editor.apply_all(name, {str(character.id): character for character in after})

    def count_field(self, item: Item) -> SpinBox:
        field = SpinBox("How many", range(min(item.quantity, 1), item.quantity + 1))
        field.setValue(item.quantity)
        field.setEnabled(item.quantity > 1)
        field.valueChanged.connect(self.refresh)
        return field


class MoveDialog(TradeDialog):
    def __init__(self, binding: CharacterBinding, at: int, parent: QWidget) -> None:
        self._row, self._item = at, binding.character.inventory[at]
        super().__init__(binding, f"Move {self._item.name}", parent, "Move")
        choices = {to: text for to, text in destinations(binding.sheet).items() if to != at}
        self._where, self._count = ComboBox("Where to", choices), self.count_field(self._item)
        self._where.choose(Place.CAMP if self._item.carried and not self._item.inside else Place.CARRIED)
        self._where.currentIndexChanged.connect(self.refresh)
        self.lay_out((labelled("Where to", self._where), 1), labelled("How many", self._count))

    def outcome(self) -> tuple[str, Sequence[Character], str]:
        after = trading.stow(self.binding.character, self._row, self._where.value, self._count.value())
        text = "It is there already." if after == self.binding.character else ""
        return f"Move {self._item.name}", [after], text


class SellDialog(TradeDialog):
    def __init__(self, binding: CharacterBinding, at: int, parent: QWidget) -> None:
        self._row, self._item = at, as_listed(binding.sheet.game, binding.character.inventory[at])
        super().__init__(binding, f"Sell {self._item.name}", parent, "Sell")
        self._count, self._amount = self.count_field(self._item), line_edit("For", binding.character.coins.example())
        half = button("Half price", lambda: self._suggest(2))
        half.setEnabled(binding.character.coins.read(self._item.price) is not None)
        self._suggest(1)
        self._count.valueChanged.connect(lambda: self._suggest(self._share))
        self._amount.textChanged.connect(self.refresh)
        self.lay_out(labelled("How many", self._count), (labelled("For", self._amount), 1), labelled("", half))

    def _suggest(self, share: int) -> None:
        """Fills in the listed price, divided by `share` and rounded down."""
        self._share = share
        purse, figures = self.binding.character.coins, self.binding.sheet.figures
        try:
            price = trading.cost(purse, self._item.but(quantity=self._count.value()), figures)
            self._amount.setText(purse.fewest(price.worth(figures) // share, figures).text)
        except GrimsheetError:
            return  # it has no usable price, so the user types one

    def outcome(self) -> tuple[str, Sequence[Character], str]:
        before, count = self.binding.character, self._count.value()
        if not self._amount.text().strip():
            raise GrimsheetError("Type what the buyer pays.")
        after = trading.sell(before, self._row, count, before.coins.amount(self._amount.text()), date.today())
        text = f"The purse will hold {after.coins.text or 'nothing'}."
        if count == self._item.quantity and (inside := trading.contents(before.inventory, self._row)):
            text += f" You keep what it holds: {counted(len(inside), 'item')}."
        return f"Sell {self._item.name}", [after], text


class GiftDialog(TradeDialog):
    def __init__(self, binding: CharacterBinding, title: str, parent: QWidget) -> None:
        super().__init__(binding, title, parent, "Give")
        giver = binding.character
        others = [listing for listing in binding.editor.records.listings.values() if listing.id != giver.id]
        others.sort(key=lambda listing: (listing.game != giver.game, listing.group != giver.group, listing.order))
        choices = {}
        for listing in others:
            game = GAMES[listing.game].title if listing.game != giver.game and listing.game in GAMES else ""
            choices[listing.id] = dotted(brief(listing.name, 40) or UNNAMED, brief(listing.group, 20), game)
        self.to = ComboBox("To", choices)
        self.to.currentIndexChanged.connect(self.refresh)

    def taker(self) -> Sheet:
        character = self.binding.editor.records.character(self.to.value) if self.to.value else None
        if character is None:
            raise GrimsheetError("There is no other character to give it to.")
        return self.binding.editor.records.evaluate(character)


class GiveItemDialog(GiftDialog):
    def __init__(self, binding: CharacterBinding, at: int, parent: QWidget) -> None:
        self._row, self._item = at, binding.character.inventory[at]
        super().__init__(binding, f"Give {self._item.name}", parent)
        self._count = self.count_field(self._item)
        self.lay_out((labelled("To", self.to), 1), labelled("How many", self._count))

    def outcome(self) -> tuple[str, Sequence[Character], str]:
        giver, taker, count = self.binding.sheet, self.taker(), self._count.value()
        after = trading.give_item(giver, taker, self._row, count)
        name, gift = taker.character.title, self._item.but(quantity=count).label
        inside = trading.contents(giver.character.inventory, self._row) if count == self._item.quantity else []
        lines = [
            f"{name} gets {gift}" + (f", with the {counted(len(inside), 'item')} that it holds." if inside else ".")
        ]
        if taker.game.key != giver.game.key:
            lines.append(f"Its figures and price mean nothing in {taker.game.title}, so they arrive as a note.")
        broken = newly_broken(taker, self.binding.editor.records.evaluate(after[1]))
        lines += [f"For {name}: {problem.message}" for problem in broken[:2]]
        return f"Give {gift} to {name}", after, " ".join(lines)


class GiveCoinsDialog(GiftDialog):
    def __init__(self, binding: CharacterBinding, typed: str, parent: QWidget) -> None:
        super().__init__(binding, "Give coins", parent)
        self._amount = line_edit("Amount", binding.character.coins.example())
        self._amount.setText(typed)
        self._amount.textChanged.connect(self.refresh)
        self.lay_out((labelled("To", self.to), 2), (labelled("Amount", self._amount), 1))

    def outcome(self) -> tuple[str, Sequence[Character], str]:
        giver, taker = self.binding.sheet, self.taker()
        if not self._amount.text().strip():
            raise GrimsheetError(f"Type an amount. You have {giver.character.coins.text or 'nothing'}.")
        amount = giver.character.coins.amount(self._amount.text())
        after = trading.give_coins(giver, taker, amount, date.today())
        text = " ".join(f"{character.title} will have {character.coins.text or 'nothing'}." for character in after)
        return f"Give {amount.text} to {taker.character.title}", after, text
