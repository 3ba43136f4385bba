"""The Gear page."""

from PySide6.QtWidgets import QLayout

from grimsheet.core.record import NUMBER_LIMIT
from grimsheet.core.sheet import Sheet
from grimsheet.games.demon_lord import edits
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.gear import COINS, coins_text, gear_facts, in_coins, read_coins, worth
from grimsheet.games.demon_lord.sheet import slots
from grimsheet_ui.fields.controls import number_field
from grimsheet_ui.fields.inventory import SlotsView, item_list, load_buttons
from grimsheet_ui.games.demon_lord import picker_sources
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button, line_edit
from grimsheet_ui.widgets.layout import STRETCH, Card, column, row
from grimsheet_ui.widgets.text import label


def _coin(binding: CharacterBinding[Hero], coin: str) -> QLayout:
    field = number_field(
        binding,
        coin,
        range(NUMBER_LIMIT + 1),
        lambda character: int(getattr(character.coins, coin)),
        lambda character, count: character.but(coins=character.coins.but(**{coin: count})),
    )
    field.setFixedWidth(80)
    return row(field, label(coin, "muted"), gap=4)


class Purse(Card):
    def __init__(self, binding: CharacterBinding[Hero]) -> None:
        amount, pay, receive = line_edit("Amount of money", "2 ss 5 cp"), button("Pay"), button("Receive")
        coins = row(*(_coin(binding, coin) for coin in COINS), gap=12)
        super().__init__("Coins", row(coins, STRETCH, amount, pay, receive))
        self._binding, self._amount, self._buttons = binding, amount, {True: pay, False: receive}
        amount.setFixedWidth(112)
        amount.textChanged.connect(lambda: self._show(binding.sheet))
        pay.clicked.connect(lambda: self._pay_or_receive(True))
        receive.clicked.connect(lambda: self._pay_or_receive(False))
        binding.watch(self._show)

    def _choice(self, paying: bool) -> NamedEdit[Hero] | None:
        coins, figures = read_coins(self._amount.text()), self._binding.sheet.figures
        if coins is None or (paying and not edits.can_pay(self._binding.character, coins, figures)):
            return None
        if paying:
            return f"Pay {coins_text(vars(coins))}", lambda character: edits.pay(character, coins, figures)
        return f"Receive {coins_text(vars(coins))}", lambda character: edits.receive(character, coins)

    def _pay_or_receive(self, paying: bool) -> None:
        if choice := self._choice(paying):
            self._binding.apply(*choice)
            self._amount.clear()
            self._amount.setFocus()

    def _show(self, sheet: Sheet[Hero]) -> None:
        for paying, one in self._buttons.items():
            one.setEnabled(self._choice(paying) is not None)
        self.note.setText(self._note_text(sheet))

    def _note_text(self, sheet: Sheet[Hero]) -> str:
        """What paying would leave, or else what the purse is worth."""
        if payment := self._choice(True):
            after = self._binding.editor.what_if(payment[1]) or sheet
            return f"Paying leaves {coins_text(vars(after.character.coins)) or 'nothing'}."
        if self._amount.text().strip():
            return "That is more than you have." if self._choice(False) else "Type an amount, such as 2 ss 5 cp."
        total = coins_text(in_coins(worth(sheet.character.coins, sheet.figures), sheet.figures))
        return f"Worth {total}. Paying makes change." if total else "The purse is empty."


def gear_page(binding: CharacterBinding[Hero]) -> QLayout:
    items = item_list(binding, picker_sources.gear(binding), lambda item: gear_facts(binding.sheet, item))
    load = load_buttons(binding)
    card = Card("Slots", SlotsView(binding, slots, items, ""), tools=load)
    card.note.setText("You carry as many items as your Strength.")
    return column(items, Purse(binding), card, STRETCH)
