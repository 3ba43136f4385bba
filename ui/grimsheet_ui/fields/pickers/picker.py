"""Picks from a catalog: searches as you type, puts what can be taken first, and says why the rest cannot."""

from typing import Generic

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import E
from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.text.words import counted, dotted, fold, searchable
from grimsheet_ui.fields.forms.edit_dialog import SIDEBAR_WIDTH, EditDialog
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.fields.pickers.details import FutureView, OfferDetails, Prospect
from grimsheet_ui.fields.pickers.filters import Filters
from grimsheet_ui.fields.pickers.offer_list import OfferList
from grimsheet_ui.fields.pickers.offers import Offer, PickerSource, matching
from grimsheet_ui.fields.pickers.worth_order import WorthOrder
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button, search_field
from grimsheet_ui.widgets.layout import GRID, Part, row
from grimsheet_ui.widgets.slices import Slices
from grimsheet_ui.widgets.text import brief, label, literal, tip

HOLD, HOLD_KEYS = "Pin to compare", "Ctrl+K"
ANYWAY = "anyway"
TITLE_BAR = 48  # room for the one that the system adds


class Picker(EditDialog[C], Generic[C, E]):
    """The one picker. Where its source has futures, the offers are tiles, and one can be held beside the others."""

    help_page = "window.md#pickers"

    def __init__(
        self, binding: CharacterBinding[C], source: PickerSource[C, E], parent: QWidget, title: str = "", at: str = ""
    ) -> None:
        """`at` names the entry to show first."""
        super().__init__(binding, title or f"Choose {source.noun}", parent)
        self._source = source
        self._offers = self._offered()
        self._passing = self._offers  # those that the filters let through
        self._indexing = Slices(self)
        self._is_listing = False
        self.search, self.filters = search_field("Search"), Filters(source.facets, self._offers)
        self.list = OfferList[E](self.search, tiles=source.future is not None)
        self.details = FutureView(binding.editor) if source.future else OfferDetails(binding.editor)
        self.order = WorthOrder(binding.editor, lambda offer: self.choice(offer)[1])
        self.order.follow(self._offers)
        self.list.mark = self.order.mark
        self.found = label(role="muted")
        self.show_all = button("Clear filters", self._clear_filters, role="quiet")
        self.take = button("Add", lambda: self._take(self.list.current), role="primary")
        self.own = button("Make my own…", self._make_own, "edit")
        self.hold = button(HOLD, self._hold, "swap")
        self.take_held = button("", lambda: self._take(self.list.held), role="primary")
        self._lay_out()

        self.search.textChanged.connect(lambda: self._list())
        self.order.changed.connect(self._list)
        self.order.progressed.connect(self.found.setText)
        self.filters.changed.connect(self._filter)
        self.list.selectionModel().currentChanged.connect(self._follow_list)
        self.list.entered.connect(lambda index: self._preview(self.list.rows[index.row()]))
        self.list.doubleClicked.connect(self.list.choose)
        self.list.chosen.connect(self._take_if_allowed)
        self.search.returnPressed.connect(self._take_if_allowed)
        names = (fold(offer.entry.name) for offer in self._offers) if at else ()
        self._filter(keep=next((position for position, name in enumerate(names) if name == fold(at)), 0))
        self.search.setFocus()

    def _lay_out(self) -> None:
        self.cancel.setText("Done" if self._source.many else "Cancel")
        # If it grew to say "anyway", it would take the click that was meant for the button beside it.
        self.take.setText(f"{self._verb(None)} {ANYWAY}")
        self.take.setMinimumWidth(self.take.sizeHint().width())
        self.search.setMinimumWidth(160)
        top, tools = row((self.search, 1), self.filters), (self.show_all, self.found, self.order)
        if self._source.future:
            self.hold.setToolTip(tip(f"Keeps this one in view while you look at others ({HOLD_KEYS})"))
            self.addAction(HOLD, QKeySequence(HOLD_KEYS)).triggered.connect(self.hold.click)
            body = row(self.list, (self.details, 1))
            self.arrange(top, (body, 1), tools=tools, left=(self.own, self.hold), right=(self.take_held, self.take))
            self._make_room()
        else:
            body = row((self.list, 1), self.details, gap=16)
            self.arrange(top, (body, 1), tools=tools, left=(self.own,), right=(*self.other_ways(), self.take))
            self.fit(900, 620)
        self.order.setVisible(self._source.sorts_by_damage)
        self.heading.setMinimumHeight(self.show_all.sizeHint().height())

    def _make_room(self) -> None:
        """Gives two futures the whole window, and one all but the sidebar."""
        is_comparing = self.list.held is not None
        self.list.show_across(1 if is_comparing else 2)
        self.take_held.setVisible(is_comparing)
        room = self.main_window.size()
        width = 1600 if is_comparing else min(max(room.width() - SIDEBAR_WIDTH - GRID, 900), 1280)
        self.fit(width, min(room.height() - TITLE_BAR, 900))
        self.place()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            # The widget that opened the picker ends its own preview as it loses the focus.
            QTimer.singleShot(0, self, lambda: self._preview(self.list.current) if self.isVisible() else None)

    def other_ways(self) -> tuple[Part, ...]:
        """Returns the controls to put beside Add. A subclass may have some."""
        return ()

    def choice(self, offer: Offer[E]) -> NamedEdit[C]:
        return self._source.take(offer.entry)

    def _offered(self) -> list[Offer[E]]:
        return sorted(self._source.offers(self.binding.sheet), key=lambda offer: bool(offer.why_not))

    def _filter(self, keep: int = 0) -> None:
        self._passing = self.filters.passing(self._offers)
        self._indexing.start(offer.words for offer in self._passing)  # the first search then finds them ready
        self._list(keep)

    def _clear_filters(self) -> None:
        self.search.setFocus()
        self.filters.clear()

    def _list(self, keep: int = 0) -> None:
        found = matching(self.order.sorted(self._passing), searchable(self.search.text()))
        self._is_listing = True  # the current row moves several times, and only the last is worth describing
        self.list.fill(found, keep)
        self._is_listing = False
        total = len(self._offers)
        count = f"{total:,} on offer" if len(found) == total else f"{len(found):,} of {total:,}"
        self.found.setText(dotted(count, self.order.remark))
        self.show_all.setVisible(len(self._passing) < total)
        self._describe(self.list.current)

    def _follow_list(self) -> None:
        if not self._is_listing:
            self._describe(self.list.current)

    def _after(self, offer: Offer[E]) -> Sheet | None:
        return self.binding.editor.what_if(self.choice(offer)[1])

    def _describe(self, offer: Offer[E] | None) -> None:
        sheet, held, future = self.binding.sheet, self.list.held, self._source.future
        shown = [side for side in (held, None if offer is held else offer) if side]
        if not shown:
            self.details.show_nothing(self._advice())
        elif isinstance(self.details, OfferDetails):
            self.details.show_offer(shown[0], sheet, self._after(shown[0]))
        elif future:
            prospects = [Prospect(side, future(sheet, side.entry), self._after(side)) for side in shown]
            self.details.show_prospects(prospects, sheet)
        self.take.setEnabled(offer is not None)
        self.take.setText(self._verb(offer))
        self.hold.setEnabled(bool(shown))
        if held:
            self.take_held.setText(self._verb(held))
            self.take_held.setVisible(offer is not held)
        self._preview(offer)

    def _advice(self) -> str:
        hidden = len(matching(self._offers, searchable(self.search.text())))
        if hidden:
            return f"The filters hide {counted(hidden, 'match', 'matches')}."
        return "Try other words, or make your own. File ▸ Import… brings in a book or a list that you have."

    def _verb(self, offer: Offer[E] | None) -> str:
        words = ["Add" if self._source.many else "Choose"]
        if offer and self.list.held:
            words.append(literal(brief(offer.title, 24)))
        if offer and offer.why_not:
            words.append(ANYWAY)
        return " ".join(words)

    def _hold(self) -> None:
        self.list.held = held = None if self.list.held else self.list.current
        self.hold.setText("Stop comparing" if held else HOLD)
        self._make_room()
        self.search.setFocus()
        self.search.selectAll()
        following = self.list.currentIndex().row() + 1
        self._list(following % len(self.list.rows) if held else max(following - 1, 0))

    def _preview(self, offer: Offer[E] | None) -> None:
        is_listed = offer is self.list.current or offer is self.list.held
        self.binding.preview(self.choice(offer) if offer else None, is_listed)

    def _take_if_allowed(self) -> None:
        """Takes the offer unless it breaks a rule. That needs the button, so Enter never does it by mistake."""
        if (offer := self.list.current) and offer.why_not:
            self.say(f"To take it all the same, press {self.take.text()}.")
        else:
            self._take(offer)

    def _take(self, offer: Offer[E] | None) -> None:
        if offer:
            self.binding.apply(*self.choice(offer))
            self._taken(offer.title)

    def _taken(self, name: str) -> None:
        if self._source.many:
            self.say(f"Added {brief(name, 40)}.")
            self._offers = self._offered()
            self.filters.follow(self._offers)
            self.order.follow(self._offers)
            self._filter(keep=max(self.list.currentIndex().row(), 0))
            self.search.selectAll()
        else:
            self.accept()

    def _make_own(self) -> None:
        source = self._source
        start = {"name": self.search.text().strip(), **source.start}
        title = f"Your own {source.entry_type.kind}"
        dialog = EntryDialog(self.binding, title, source.entry_type, source.lines, start, source.take, self)
        dialog.accepted.connect(lambda: QTimer.singleShot(0, self, self.accept))  # once that dialog has closed
        dialog.open()
