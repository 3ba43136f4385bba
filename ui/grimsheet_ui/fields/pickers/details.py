"""What a picker shows beside its list: one offer's text, or the whole futures of one or two big choices."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.text.words import dotted
from grimsheet_ui.fields.pickers.offers import Future, Milestone, Offer
from grimsheet_ui.fields.pickers.what_if import WhatIfPanel
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.emblem import Emblem
from grimsheet_ui.widgets.layout import GRID, STRETCH, Scroll, column, panel, row
from grimsheet_ui.widgets.lists import RIGHT
from grimsheet_ui.widgets.text import brief, label
from grimsheet_ui.widgets.timeline import Stop

TEXT_LIMIT, MOST_ABILITIES = 4000, 60


def _source_of(offer: Offer[Any]) -> str:
    return dotted(offer.entry.origin, getattr(offer.entry, "reference", ""))


class OfferDetails(QFrame):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setFixedWidth(320)
        self.name, self.origin = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.text, self.why_not = label(wrap=True), label(role="bad", wrap=True)
        self.what_if = WhatIfPanel(editor)
        text = Scroll(panel(column(self.text, STRETCH)))
        text.setAccessibleName("The entry")
        text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.body = column(self.name, self.origin, (text, 1), self.why_not, self.what_if, margin=16)
        self.setLayout(self.body)

    def show_offer(self, offer: Offer[Any], sheet: Sheet, after: Sheet | None) -> None:
        text = offer.text or offer.entry.describe(sheet.infos)
        self.name.setText(brief(offer.title, 80))
        self.origin.setText(_source_of(offer))
        facts = dotted(*(fact for fact in offer.facts.split(" · ") if not (text and _is_said(fact, text))))
        self.text.setText("\n\n".join(brief(part, TEXT_LIMIT) for part in (facts, text) if part))
        self.why_not.setText(offer.why_not)
        self.what_if.setVisible(after is not None)
        if after:
            self.what_if.compare("If you take it", sheet, after)

    def show_nothing(self, advice: str) -> None:
        self.name.setText("Nothing found")
        self.text.setText(advice)
        self.origin.clear()
        self.why_not.clear()
        self.what_if.hide()


@frozen
class Prospect:
    """An offer with its future, and the sheet that taking it would give."""

    offer: Offer[Any]
    future: Future
    after: Sheet | None


class FutureView(QFrame):
    """Shows futures in columns that scroll together, with equal levels side by side.

    What taking each would change stays in sight below them.
    """

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._scroll = Scroll()
        self._scroll.setAccessibleName("What it leads to")
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._what_ifs = WhatIfPanel(editor, is_wide=True), WhatIfPanel(editor, is_wide=True)
        foot = row(*((what_if, 1) for what_if in self._what_ifs), margin=4)
        self.setLayout(column((self._scroll, 1), foot, gap=0, margin=4))

    def show_prospects(self, prospects: Sequence[Prospect], sheet: Sheet) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(12, 12, 12, 12)
        grid.setHorizontalSpacing(3 * GRID)
        grid.setVerticalSpacing(0)
        marks = {milestone.mark for prospect in prospects for milestone in prospect.future.milestones}
        lines = {mark: line for line, mark in enumerate(sorted(marks, key=lambda mark: (len(mark), mark)), 1)}
        end, drawings = len(lines) + 1, []
        for side, prospect in enumerate(prospects):
            future = prospect.future
            grid.setColumnStretch(side, 1)
            grid.addWidget(_head(prospect), 0, side)
            for milestone in future.milestones:
                grid.addWidget(_stop(milestone, milestone is future.milestones[-1]), lines[milestone.mark], side)
            if future.drawing:
                drawings.append(future.drawing())
                grid.addWidget(drawings[-1], end, side)
        grid.setRowStretch(end + 1, 1)
        self._show(panel(grid))
        for what_if, prospect in zip(self._what_ifs, prospects, strict=False):
            if prospect.after:
                what_if.compare("If you take it", sheet, prospect.after)
                what_if.show()
        for drawing in reversed(drawings):
            QWidget.setTabOrder(self._scroll, drawing.focusProxy() or drawing)

    def show_nothing(self, advice: str) -> None:
        self._show(panel(column(label("Nothing found", "heading"), label(advice, wrap=True), STRETCH, margin=12)))

    def _show(self, page: QWidget) -> None:
        self._scroll.setWidget(page)
        page.setAutoFillBackground(False)
        for what_if in self._what_ifs:
            what_if.hide()


def _head(prospect: Prospect) -> QWidget:
    offer = prospect.offer
    names = column(label(brief(offer.entry.name, 80), "title", wrap=True), gap=0)
    names.addWidget(label(brief(_source_of(offer), 120), "muted", wrap=True))
    top = row(Emblem(offer.entry.name, 56), (names, 1), gap=12)
    if prospect.future.gains:
        gains = label(brief(prospect.future.gains), "accent", wrap=True)
        gains.setAlignment(RIGHT)
        top.addWidget(gains, 1)
    head = column(top, gap=4)
    for text, role in ((prospect.future.about, ""), (offer.why_not, "bad")):
        if text:
            head.addWidget(label(brief(text, TEXT_LIMIT), role, wrap=True))
    head.addStretch(1)
    head.setContentsMargins(0, 0, 0, 12 if prospect.future.milestones else 4)
    return panel(head)


def _stop(milestone: Milestone, last: bool) -> Stop:
    title = label(brief(milestone.title, 80), "heading", wrap=True)
    title.setMinimumHeight(32)
    stop = Stop(title)
    stop.body.setSpacing(2)
    if milestone.gains:
        stop.body.addWidget(label(brief(milestone.gains), "accent", wrap=True))
    for name, text in milestone.abilities[:MOST_ABILITIES]:
        if name:
            stop.body.addSpacing(4)
            stop.body.addWidget(label(brief(name, 120), "strong", wrap=True))
        if text:
            stop.body.addWidget(label(brief(text, TEXT_LIMIT), wrap=True))
    if len(milestone.abilities) > MOST_ABILITIES:
        stop.body.addWidget(label(f"and {len(milestone.abilities) - MOST_ABILITIES} more", "muted"))
    stop.body.addStretch(1)
    stop.set_mark(milestone.mark, milestone.reached, last)
    return stop


def _is_said(fact: str, text: str) -> bool:
    """Returns whether a list's line only quotes sentences of the text, as it does for an entry without figures."""
    return fact.endswith((".", "…")) and fact.rstrip("…") in text
