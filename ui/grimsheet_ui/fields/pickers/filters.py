"""The row of filters over a picker's list."""

import re
from collections.abc import Sequence
from typing import Generic

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from grimsheet.content.catalog import E
from grimsheet.core.model.entry import STARTER, Entry
from grimsheet.text.words import fold
from grimsheet_ui.fields.pickers.offers import Facet, Offer
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.layout import row
from grimsheet_ui.widgets.text import brief

MOST_WIDTH = 168


def book_of(entry: Entry) -> str:
    """Returns the book that the entry names, or else the pack or game that it comes from."""
    book: str = vars(entry).get("source", "")
    return book or ("Starter content" if entry.origin == STARTER else entry.origin)


def _in_order(value: str) -> str:
    """Returns a key that sorts "Rank 2" before "Rank 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), fold(value))


class Filters(QWidget, Generic[E]):
    """A drop-down for each facet by which the offers differ, and a box that leaves only what can be taken."""

    changed = Signal()

    def __init__(self, facets: Sequence[Facet[E]], offers: Sequence[Offer[E]]) -> None:
        super().__init__()
        self._boxes: list[tuple[Facet[E], ComboBox]] = []
        for facet in (*facets, Facet[E]("Book", book_of)):
            spellings = facet.values(*(offer.entry for offer in offers))
            values = {fold(value): value for value in sorted(spellings, reverse=True)}
            if len(values) > 1:
                named = {key: brief(values[key], 60) for key in sorted(values, key=_in_order) if key}
                self._add(facet, {"": f"Any {facet.name.lower()}"} | named)
        self.now = QCheckBox("Can be taken now")
        self.now.toggled.connect(self.changed)
        self.setLayout(row(*(box for _, box in self._boxes), self.now))
        self.follow(offers)

    def _add(self, facet: Facet[E], choices: dict[str, str]) -> None:
        box = ComboBox(facet.name, choices)
        box.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
        box.view().setMinimumWidth(box.sizeHint().width())
        box.setMinimumWidth(96)
        box.setMaximumWidth(MOST_WIDTH)
        box.currentIndexChanged.connect(self.changed)
        self._boxes.append((facet, box))

    def follow(self, offers: Sequence[Offer[E]]) -> None:
        """Shows the box only while it has something to do."""
        self.now.setVisible(self.now.isChecked() or any(offer.why_not for offer in offers))

    def passing(self, offers: list[Offer[E]]) -> list[Offer[E]]:
        if self.now.isChecked():
            offers = [offer for offer in offers if not offer.why_not]
        for facet, box in self._boxes:
            if wanted := box.value:
                offers = [offer for offer in offers if wanted in map(fold, facet.values(offer.entry))]
        return offers

    def clear(self) -> None:
        with QSignalBlocker(self):
            self.now.setChecked(False)
            for _, box in self._boxes:
                box.setCurrentIndex(0)
        self.changed.emit()
