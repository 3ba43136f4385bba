"""The dialog for the night's packet, in which the GM ticks a campaign's encounters and NPCs."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from grimsheet.content.catalog import packs_of
from grimsheet.core.model.story import TRADE
from grimsheet.core.story_edits import field_of
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.files.file_names import file_stem
from grimsheet.files.night import Night, make_night_pdf
from grimsheet.files.printouts import Progress
from grimsheet.printing.document import Pdf
from grimsheet.printing.options import FORECAST, HANDOUTS, ITEM_HANDOUTS, LOOT, Layout, PrintOptions
from grimsheet.text.words import dotted, listed
from grimsheet_ui.features.printing.choices import PageChoices
from grimsheet_ui.features.printing.printout_dialog import PREVIEWED, PrintoutDialog
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.text import brief, label, say, tip

TITLE = "Print the night’s packet"
FIGHTS_PREVIEWED = 4  # each needs a forecast
PARTS = {FORECAST: "Forecasts", LOOT: "Loot", HANDOUTS: "Handouts of NPCs", ITEM_HANDOUTS: "Handouts of items"}


class NightChoices(PageChoices):
    def __init__(self, editor: Editor, night: Night) -> None:
        super().__init__(editor)
        self._night = night
        self.gm.setChecked(True)  # a packet is the GM's own, and its players' pages never have them
        self.gm.setToolTip(tip("With wants and secrets, on the GM’s pages. The players’ pages never have them."))
        self.contents = QTreeWidget()
        self.contents.setAccessibleName("What to print")
        self.contents.setHeaderHidden(True)
        self.contents.setStyleSheet("::item { height: 22px; }")
        ahead = {fight.id: fight.title for fight in night.encounters if not fight.was_fought}
        fought = {fight.id: fight.title for fight in night.encounters if fight.was_fought}
        self._encounters = self._group("Encounters", ahead)
        self._encounters |= self._group("Already fought", fought, Qt.CheckState.Unchecked)
        self._parts = self._group("Extras", PARTS)
        party = {member.id or "": member.title for member in night.party}
        self._sheets = self._group("Players’ sheets", party, Qt.CheckState.Unchecked)
        groups: dict[str, dict[str, str]] = {}
        for npc in night.npcs:
            what = field_of(npc, TRADE).text or (npc.npc_type.label if npc.npc_type else "")
            groups.setdefault(npc.group or "NPCs", {})[npc.id or ""] = dotted(npc.title, what)
        self._npcs = {id: item for title, npcs in groups.items() for id, item in self._group(title, npcs).items()}
        self.contents.expandAll()
        self.setLayout(
            column(
                (self.contents, 1),
                column(self.gm, self.current, self.large, gap=4),
                row(label("Paper", "muted"), (self.papers, 1)),
                gap=12,
            )
        )
        # A heading's box changes each of its rows, which is one change.
        self._ticking = QTimer(self, singleShot=True, interval=0)
        self._ticking.timeout.connect(self.changed)
        self.contents.itemChanged.connect(lambda: self._ticking.start())
        self.current.toggled.connect(self.changed)

    def _group(
        self, title: str, names: Mapping[str, str], state: Qt.CheckState = Qt.CheckState.Checked
    ) -> dict[str, QTreeWidgetItem]:
        """Adds a row for each name, under a heading whose box ticks them all. Returns the rows by key."""
        if not names:
            return {}
        heading = QTreeWidgetItem(self.contents, [brief(title, 60)])
        heading.setFlags(heading.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        font = heading.font(0)
        font.setBold(True)
        heading.setFont(0, font)
        items = {key: QTreeWidgetItem(heading, [brief(name, 60)]) for key, name in names.items()}
        for key, item in items.items():
            item.setToolTip(0, tip(brief(names[key])))
            item.setCheckState(0, state)
        return items

    @property
    def night(self) -> Night:
        encounters = [fight for fight in self._night.encounters if _is_ticked(self._encounters[fight.id])]
        npcs = [npc for npc in self._night.npcs if _is_ticked(self._npcs[npc.id or ""])]
        sheets = [member for member in self._night.party if _is_ticked(self._sheets[member.id or ""])]
        return replace(self._night, encounters=encounters, npcs=npcs, sheets=sheets)

    @property
    def options(self) -> PrintOptions:
        without = frozenset(key for key, item in self._parts.items() if not _is_ticked(item))
        return replace(super().options, layout=Layout.NIGHT, without=without)


def _is_ticked(item: QTreeWidgetItem) -> bool:
    return item.checkState(0) == Qt.CheckState.Checked


class NightDialog(PrintoutDialog[NightChoices]):
    help_page = "printing.md#the-nights-packet"

    def __init__(self, editor: Editor, campaign: Campaign, parent: QWidget) -> None:
        records = editor.records
        encounters = [fight for fight in records.documents(Encounter).values() if fight.campaign == campaign.id]
        listings = sorted(records.listings.values(), key=lambda listing: listing.order)
        members = [listing.id for listing in listings if listing.campaign == campaign.id]
        guests = [id for fight in encounters for id in fight.character_ids if id in records.listings]
        own = set(members)
        ids = list(dict.fromkeys([*members, *guests]))
        characters = records.characters(ids, parent)  # before the dialog exists, since it may raise
        night = Night.of([found for found in characters if found.id in own], encounters, [campaign])
        self._games = {
            key: records.game(key, campaign.id) for key in {campaign.game, *(found.game for found in characters)}
        }
        for game in self._games.values():
            packs_of(game)  # they are read now, since a thread must not use the library
        self._title = campaign.title
        super().__init__(
            editor, TITLE, campaign.title, NightChoices(editor, replace(night, characters=characters)), parent
        )
        self.set_accent(campaign.game)
        say(self.message, records.left_out(ids))

    def _pdf_task(self, for_file: bool, is_preview: bool = False) -> Callable[[Progress], Pdf]:
        games, night = self._games, self.choices.night
        options = replace(self.choices.options, game_of=lambda character: games[character.game])
        if is_preview:
            night = replace(night, npcs=night.npcs[:PREVIEWED], encounters=night.encounters[:FIGHTS_PREVIEWED])
        return lambda progress: make_night_pdf(night, options, progress)

    def _shortfall(self) -> str:
        night = self.choices.night
        limits = (FIGHTS_PREVIEWED, len(night.encounters), "encounters"), (PREVIEWED, len(night.npcs), "NPCs")
        shown = [f"{limit} of {count} {noun}" for limit, count, noun in limits if count > limit]
        return f"The first {listed(shown)} are shown" if shown else ""

    def _progress_text(self, done: int, total: int) -> str:
        return f"{done / total:.0%}"

    def _file_name(self) -> str:
        return f"{file_stem(self._title)} packet.pdf"
