"""The picker for gear, which can also buy it."""

from dataclasses import replace
from datetime import date
from typing import Generic

from PySide6.QtWidgets import QWidget

from grimsheet.core.belongings import trading
from grimsheet.core.model.containers import ItemT
from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.core.sheets.sheet import C
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import dotted
from grimsheet_ui.fields.pickers.details import OfferDetails
from grimsheet_ui.fields.pickers.offers import Offer, PickerSource
from grimsheet_ui.fields.pickers.picker import Picker
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import SpinBox, button
from grimsheet_ui.widgets.layout import Part
from grimsheet_ui.widgets.text import brief, label


class GearPicker(Picker[C, ItemT], Generic[C, ItemT]):
    def __init__(self, binding: CharacterBinding[C], source: PickerSource[C, ItemT], parent: QWidget) -> None:
        def priced(offer: Offer[ItemT]) -> Offer[ItemT]:
            return replace(offer, line=lambda: dotted(offer.entry.price, offer.facts))

        self._described: ItemT | None = None
        self.count, self.buy = SpinBox("How many", range(1, NUMBER_LIMIT + 1)), button("Buy")
        self.bill = label(wrap=True)
        super().__init__(binding, replace(source, offers=lambda sheet: map(priced, source.offers(sheet))), parent)
        assert isinstance(self.details, OfferDetails)
        self.details.body.insertWidget(self.details.body.indexOf(self.details.what_if), self.bill)
        self.count.setFixedWidth(72)
        self.count.valueChanged.connect(lambda: self._describe(self.list.current))
        self.buy.clicked.connect(lambda: self.attempt(self._buy))

    def other_ways(self) -> tuple[Part, ...]:
        return label("How many", "muted"), self.count, self.buy

    def choice(self, offer: Offer[ItemT]) -> NamedEdit[C]:
        return self._source.take(self._wanted(offer))

    def _wanted(self, offer: Offer[ItemT]) -> ItemT:
        return offer.entry.but(quantity=self.count.value()) if offer.entry == self._described else offer.entry

    def _purchase(self, item: ItemT) -> C:
        def pick_up(character: C, bought: ItemT) -> C:
            return self._source.take(bought)[1](character)

        return trading.buy(self.binding.character, item, self.binding.sheet.figures, pick_up, date.today())

    def _describe(self, offer: Offer[ItemT] | None) -> None:
        if offer and offer.entry != self._described:
            self._described = offer.entry
            self.count.setValue(offer.entry.quantity)
        super()._describe(offer)
        self.buy.setEnabled(False)
        try:
            self.bill.setText(self._bill(self._wanted(offer)) if offer else "")
        except GrimsheetError as error:
            self.bill.setText(brief(str(error), 160))
        else:
            self.buy.setEnabled(offer is not None)

    def _bill(self, item: ItemT) -> str:
        price = trading.cost(self.binding.character.coins, item, self.binding.sheet.figures)
        return f"Buying costs {price.text or 'nothing'}, and leaves {self._purchase(item).coins.text or 'nothing'}."

    def _buy(self) -> None:
        if offer := self.list.current:
            item = self._wanted(offer)
            after = self._purchase(item)
            self.binding.apply(f"Buy {item.label}", lambda _: after)
            self._taken(offer.title)
            self.say(f"Bought {brief(item.label, 40)}. In the purse: {after.coins.text or 'nothing'}.")
            self.search.setFocus()
