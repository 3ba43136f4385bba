"""Offers characters the entries that have changed in their packs, with the differences."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from grimsheet.content.updates import Update, updated, updates
from grimsheet.core.model.character import Character
from grimsheet.frozen import frozen
from grimsheet.text.words import capitalized, counted
from grimsheet_ui.features.homebrew.dialog import HomebrewDialog
from grimsheet_ui.fields.pickers.what_if import WhatIfPanel
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.layout import STRETCH, Scroll, column, panel, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label

BEFORE_UPDATES = "Before updating content"
MOST_ROWS = 200  # the rest show once these are dealt with
MOST_LINES = 12


@frozen
class UpdateOffer:
    """One changed entry, with the updates that it means for each character, by id."""

    held: dict[str, list[Update]]
    taken: bool

    @property
    def first(self) -> Update:
        return next(iter(self.held.values()))[0]


class UpdatesDialog(HomebrewDialog):
    help_page = "homebrew.md#updates"

    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__(editor, "Updates", parent)
        own = {True: brief(editor.sheet.character.title, 40)} if editor.sheet else {}
        self.whom = ComboBox("For", own | {False: "Every character"})
        self.whom.setMinimumWidth(200)
        self.table = TableView[UpdateOffer](
            "Updates",
            [
                Column("", lambda offer: offer.taken, 32, self._tick),
                Column("Entry", lambda offer: brief(offer.first.held.name, 60), 152, bold=True),
                Column("For", self._owners, 128),
                Column("What changes", self._words),
            ],
            empty="Everything is up to date.",
            wrap=True,
        )
        self.table.chosen.connect(lambda at: self._tick(at, not self.table.rows[at].taken))
        self.what_if, self.take = WhatIfPanel(editor), self.command("Update", self._update, role="primary")
        self.decline = self.command("Keep mine", self._decline)
        self.decline.setToolTip("Keep the ticked copies as they are, and stop telling me of these changes")
        body = column((Scroll(panel(column(self.table, STRETCH))), 1), self.what_if)
        about = "A character’s copies change only when you say so. Quantities, ranks and notes stay."
        tools = (row(label("For", "muted"), self.whom),)
        self.arrange((body, 1), about=about, tools=tools, right=(self.decline, self.take))
        self.fit(860, 540)
        self.whom.currentIndexChanged.connect(lambda: self.attempt(self._gather))
        self.attempt(self._gather)

    def _character(self, id: str) -> Character:
        character = self.editor.records.readable(id)
        assert character, "only those that were read are offered anything"
        return character

    def _gather(self) -> None:
        editor = self.editor
        found: dict[tuple[Any, ...], dict[str, list[Update]]] = {}
        for id in [editor.current or ""] if self.whom.value else list(editor.records.listings):
            if character := editor.records.readable(id):
                for update in updates(editor.library.packs.games[character.game], character):
                    key = (character.game, update.chosen, update.held.but(**dict.fromkeys(update.held.personal)))
                    found.setdefault(key, {}).setdefault(id, []).append(update)
        offers = [UpdateOffer(held, not chosen) for (_, chosen, _), held in found.items()]
        self.table.set_rows(sorted(offers, key=lambda offer: not offer.taken)[:MOST_ROWS])
        self._show()

    def _owners(self, offer: UpdateOffer) -> str:
        ids = list(offer.held)
        return brief(self._character(ids[0]).title, 40) if len(ids) == 1 else counted(len(ids), "character")

    def _words(self, offer: UpdateOffer) -> str:
        update, game = offer.first, self.editor.library.packs.games[self._character(next(iter(offer.held))).game]
        lines = [brief(capitalized(line), 400) for line in update.differences(game)]
        if len(lines) > MOST_LINES:
            lines[MOST_LINES:] = [f"and {len(lines) - MOST_LINES} more"]
        source = f"Your copy differs from the one in {update.fresh.origin}:" if update.chosen else ""
        return "\n".join(filter(None, (source, *lines)))

    def _tick(self, position: int, taken: bool) -> None:
        self.table.set_rows(
            replace(offer, taken=taken) if at == position else offer for at, offer in enumerate(self.table.rows)
        )
        self._show()

    @property
    def _ticked(self) -> dict[str, list[Update]]:
        found: dict[str, list[Update]] = {}
        for offer in self.table.rows:
            if offer.taken:
                for id, held in offer.held.items():
                    found.setdefault(id, []).extend(held)
        return found

    def _show(self) -> None:
        ticked, sheet = self._ticked, self.editor.sheet
        for command in (self.take, self.decline):
            command.setEnabled(bool(ticked))
        mine = ticked.get(self.editor.current or "")
        after = self.editor.what_if(lambda character: updated(character, mine)) if mine else None
        self.what_if.setVisible(after is not None)
        if sheet and after:
            self.what_if.compare(f"For {sheet.character.title}", sheet, after)

    def _finish(self, label: str, changes: dict[str, Character]) -> None:
        current = self.editor.current
        self.editor.apply_all(label, changes, checkpoint=BEFORE_UPDATES)
        self.editor.open(current)
        self.accept()

    def _update(self) -> None:
        self._finish("Update content", {id: updated(self._character(id), held) for id, held in self._ticked.items()})

    def _decline(self) -> None:
        self._finish(
            "Keep my versions", {id: updated(self._character(id), (), held) for id, held in self._ticked.items()}
        )
