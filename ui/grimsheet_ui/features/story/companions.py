"""The card of companions, and its dialogs to make or link one."""

from operator import attrgetter

from PySide6.QtWidgets import QCheckBox, QWidget

from grimsheet.core.model.character import UNNAMED
from grimsheet.core.model.companion import COMPANION, ROLES, Companion
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.library.listing import Listing, level_text, matching
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import dotted
from grimsheet_ui.fields.game_pages import GamePages
from grimsheet_ui.fields.new_character import new_character
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox, button, line_edit, search_field, tool
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import STRETCH, Card, labelled, panel, row
from grimsheet_ui.widgets.lists import TwoLineList
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label

ABSENT_OWNER = "Its owner is not in this library. The link holds again once the owner is restored or imported."


class CompanionsCard(Card):
    def __init__(self, binding: CharacterBinding, pages: GamePages) -> None:
        columns = [
            Column[Listing]("", lambda listing: brief(listing.name, 80) or UNNAMED, bold=True),
            Column[Listing]("", attrgetter("role"), 150, self._set_role),
        ]
        self.table = TableView("Companions", columns, "No mount, hireling or summoned creature.")
        self.owner = label(wrap=True)
        self.open_owner = tool("right", "Open the owner", self._open_owner)
        leave = tool("close", "Unlink from the owner", lambda: self._unlink(binding.sheet.id))
        self._owner_line = panel(row((self.owner, 1), self.open_owner, leave, gap=4))
        new = button("New…", lambda: NewCompanionDialog(binding, pages, self).open(), "plus")
        link = button("Link…", lambda: LinkDialog(binding, self).open())
        new.setAccessibleName("New companion")
        link.setAccessibleName("Link a companion")
        self.open = tool("right", "Open the companion", lambda: self._open(self.table.selected))
        self.unlink = tool("close", "Unlink the companion", lambda: self._unlink_row(self.table.selected))
        foot = row(new, link, STRETCH, self.open, self.unlink, gap=4)
        super().__init__("Companions", self._owner_line, self.table, STRETCH, foot)
        self._binding, self._editor = binding, binding.editor
        self._shown: str | None = None
        self.table.chosen.connect(self._open)
        self.table.deleted.connect(self._unlink_row)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self._editor.records.listings_changed.connect(self._list)
        binding.watch(lambda sheet: self._list() if sheet.id != self._shown else None)

    def _list(self) -> None:
        self._shown = id = self._binding.sheet.id
        links, listings = self._editor.records.links, self._editor.records.listings
        self.table.set_rows(
            sorted((listings[companion_id] for companion_id in links.companions_of(id)), key=attrgetter("order"))
        )
        owner = links.owner_of(id)
        self._owner_line.setVisible(id in listings and bool(listings[id].owner))
        self.owner.setText(
            brief(f"{listings[id].role} of {self._editor.records.called([owner])}") if owner else ABSENT_OWNER
        )
        self.open_owner.setVisible(owner is not None)
        self._enable()

    def _enable(self) -> None:
        for command in (self.open, self.unlink):
            command.setEnabled(self.table.selected is not None)

    def _open(self, at: int | None) -> None:
        if at is not None:
            self._editor.open(self.table.rows[at].id)

    def _open_owner(self) -> None:
        self._editor.open(self._editor.records.links.owner_of(self._binding.sheet.id))

    def _set_role(self, at: int, role: str) -> None:
        listing = self.table.rows[at]
        link = Companion(owner=listing.owner, role=role.strip()[:LINE_LIMIT] or COMPANION)
        _set_link(self._editor, "Change the role of", listing.id, link)

    def _unlink_row(self, at: int | None) -> None:
        if at is not None:
            self._unlink(self.table.rows[at].id)

    def _unlink(self, id: str) -> None:
        _set_link(self._editor, "Unlink", id, None)


def _set_link(editor: Editor, verb: str, id: str, link: Companion | None) -> None:
    try:
        found = editor.records.characters([id])
    except GrimsheetError as error:
        editor.refused.emit(str(error))
    else:
        if found:
            editor.apply_all(f"{verb} {found[0].title}", {id: found[0].but(companion=link)}, follow=False)


class _RoleField(ComboBox):
    def __init__(self) -> None:
        super().__init__("Role", {role: role for role in ROLES})
        self.setEditable(True)
        self.setInsertPolicy(ComboBox.InsertPolicy.NoInsert)

    def link_to(self, owner: str) -> Companion:
        return Companion(owner=owner, role=self.currentText().strip()[:LINE_LIMIT] or COMPANION)


class NewCompanionDialog(Dialog):
    def __init__(self, binding: CharacterBinding, pages: GamePages, parent: QWidget) -> None:
        super().__init__(f"A companion for {binding.character.title}", parent, "Make")
        self._binding, self._pages = binding, pages
        self.name, self.role = line_edit("Companion’s name"), _RoleField()
        self.in_full = QCheckBox("Build it by the rules, like a player’s character")
        about = "You type its stats, as for a creature. It is listed, printed and exported with its owner."
        self.arrange(row((labelled("Name", self.name), 3), (labelled("Role", self.role), 2)), self.in_full, about=about)
        self.fit(480)
        self.name.setFocus()

    def carry_out(self) -> None:
        editor, owner = self._binding.editor, self._binding.character
        link = self.role.link_to(owner.id or "")
        made = new_character(editor, self._pages, quick=None if self.in_full.isChecked() else {})
        made = made.but(name=self.name.text().strip() or link.role, companion=link, group=owner.group)
        # A companion uses its owner's edition and house rules.
        editor.add(f"Add {made.title}", [made.but(options=owner.options, house_rules=owner.house_rules)])
        editor.first_page_requested.emit()


class LinkDialog(Dialog):
    def __init__(self, binding: CharacterBinding, parent: QWidget) -> None:
        super().__init__(f"Link a companion to {binding.character.title}", parent, "Link")
        self._editor, self._owner = binding.editor, binding.sheet.id
        self._links = links = self._editor.records.links
        ordered = sorted(self._editor.records.listings.values(), key=attrgetter("order"))
        self._free = [
            listing for listing in ordered if listing.owner != self._owner and links.may_own(self._owner, listing.id)
        ]
        self.search, self.role = search_field("Search"), _RoleField()
        self.list = TwoLineList[Listing]("Characters to link", self._lines)
        self.arrange(self.search, (self.list, 1), labelled("Role", self.role))
        self.fit(480, 520)
        self.search.textChanged.connect(self._filter)
        self.list.chosen.connect(self.accept)
        self.list.doubleClicked.connect(self.list.choose)
        self._filter()
        self.search.setFocus()

    def _lines(self, listing: Listing) -> tuple[str, str]:
        owner = self._links.owner_of(listing.id)
        now = f"now with {self._editor.records.called([owner])}" if owner else ""
        return listing.name or UNNAMED, dotted(level_text(listing.level).capitalize(), listing.summary, now)

    def _filter(self) -> None:
        self.list.fill(matching(self._free, self.search.text()))
        self.ok.setEnabled(bool(self.list.rows))
        self.say("" if self.list.rows else "There is nobody to link.")

    def carry_out(self) -> None:
        if listing := self.list.current:
            _set_link(self._editor, "Link", listing.id, self.role.link_to(self._owner))
