"""The purse, with Pay, Receive and Give, and the cash book."""

from datetime import date
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from grimsheet.core.belongings import trading
from grimsheet.core.model import edits
from grimsheet.core.model.purse import Payment, Purse
from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.fields.controls import number_field
from grimsheet_ui.fields.forms.edit_dialog import EditDialog
from grimsheet_ui.fields.gear.trade_dialogs import GiveCoinsDialog
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button, line_edit
from grimsheet_ui.widgets.layout import Card, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import label


def _coin(binding: CharacterBinding, coin: str) -> QLayout:
    field = number_field(
        binding,
        coin,
        range(NUMBER_LIMIT + 1),
        lambda character: character.coins.counts[coin],
        lambda character, count: trading.recount(character, coin, count, binding.sheet.figures, date.today()),
    )
    field.setFixedWidth(72)
    return row(field, label(coin, "muted"), gap=4)


class PurseCard(Card):
    def __init__(self, binding: CharacterBinding) -> None:
        purse: Purse = binding.character.coins
        amount, what = line_edit("Amount of money", f"Amount, as {purse.example()}"), line_edit("What for", "What for")
        pay, receive = button("Pay"), button("Receive")
        give = button("Give coins to…", lambda: GiveCoinsDialog(binding, amount.text(), self).open())
        book = button("Cash book…", lambda: CashBook(binding, self).open())
        coins = row(*(_coin(binding, coin) for coin in purse.counts), gap=8)
        super().__init__("Coins", row(coins, amount, (what, 1), pay, receive), tools=(give, book))
        self._binding, self._amount, self._what = binding, amount, what
        self._buttons = {True: pay, False: receive}
        amount.setFixedWidth(160)
        amount.textChanged.connect(lambda: self._show(binding.sheet))
        pay.clicked.connect(lambda: self._pay_or_receive(True))
        receive.clicked.connect(lambda: self._pay_or_receive(False))
        binding.watch(self._show)

    def _choice(self, paying: bool) -> NamedEdit[Any] | None:
        sheet, what = self._binding.sheet, self._what.text()
        amount = sheet.character.coins.read(self._amount.text())
        if amount is None or not amount.text:
            return None
        if not paying:
            return f"Receive {amount.text}", lambda character: trading.receive(character, amount, what, date.today())
        if amount.worth(sheet.figures) > sheet.character.coins.worth(sheet.figures):
            return None
        return f"Pay {amount.text}", lambda character: trading.pay(character, amount, sheet.figures, what, date.today())

    def _pay_or_receive(self, paying: bool) -> None:
        if choice := self._choice(paying):
            self._binding.apply(*choice)
            self._amount.clear()
            self._what.clear()
            self._amount.setFocus()

    def _show(self, sheet: Sheet) -> None:
        for paying, command in self._buttons.items():
            command.setEnabled(self._choice(paying) is not None)
        try:
            self.note.setText(self._note_text(sheet))
        except GrimsheetError as error:
            self.note.setText(str(error))

    def _note_text(self, sheet: Sheet) -> str:
        """Returns a note of what paying would leave, or else of what the purse is worth."""
        purse: Purse = sheet.character.coins
        if payment := self._choice(True):
            return f"Paying leaves {payment[1](sheet.character).coins.text or 'nothing'}."
        if self._choice(False):
            return "That is more than you have."
        if self._amount.text().strip():
            return f"Type an amount, such as {purse.example()}."
        total = purse.fewest(purse.worth(sheet.figures), sheet.figures).text
        return f"Worth {total}. Paying makes change." if total else "The purse is empty."


class CashBook(EditDialog[Any]):
    """The dialog that lists the payments, the latest first."""

    help_page = "belongings.md"

    def __init__(self, binding: CharacterBinding, parent: QWidget) -> None:
        super().__init__(binding, "Cash book", parent)
        columns: list[Column[Payment]] = [
            Column("Date", lambda payment: payment.date, 104, tone=lambda _: "muted"),
            Column("What for", lambda payment: payment.what, edit=self._reword),
            Column("Received", lambda payment: payment.amount if payment.received else "", 128),
            Column("Paid", lambda payment: "" if payment.received else payment.amount, 128),
        ]
        self.table = TableView("Payments", columns, "Nothing has been paid or received yet.", scrolls=True)
        self.table.deleted.connect(self._strike_out)
        about = "Every payment, purchase, sale and gift. Delete strikes a line out, and leaves the coins as they are."
        self.arrange((self.table, 1), about=about)
        self.fit(720, 480)
        self._show()

    def _row(self, position: int) -> int:
        return len(self.table.rows) - 1 - position

    def _reword(self, position: int, what: str) -> None:
        at, payment = self._row(position), self.table.rows[position]
        self.binding.apply(
            "Edit a payment", lambda character: edits.replace(character, "payments", at, payment.but(what=what))
        )
        self._show()

    def _strike_out(self, position: int) -> None:
        at = self._row(position)
        self.binding.apply("Strike out a payment", lambda character: edits.remove(character, "payments", at))
        self._show()

    def _show(self) -> None:
        character = self.binding.character
        self.table.set_rows(reversed(character.payments))
        self.say(f"In the purse: {character.coins.text or 'nothing'}.")
