"""The encounter screen, which fills the window: the list and an encounter's preparation, or its fight."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from grimsheet.core.model.character import Character
from grimsheet.encounters import preparing
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.ending import with_one_stash
from grimsheet.games import GAMES, definition
from grimsheet.text.words import first_few, quoted
from grimsheet_ui.features.encounters.binding import EncounterBinding
from grimsheet_ui.features.encounters.forecast.forecast_panel import ForecastPanel
from grimsheet_ui.features.encounters.listing import EncounterList
from grimsheet_ui.features.encounters.preparing import PreparingPage
from grimsheet_ui.features.encounters.running import RunningPage
from grimsheet_ui.fields.game_pages import Pages
from grimsheet_ui.state.campaign_names import campaign_names
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.theme.style import set_accent
from grimsheet_ui.widgets.controls import ComboBox, NameBox, action_tool, button, line_edit
from grimsheet_ui.widgets.layout import STRETCH, Scroll, column, order_tabs, panel, row
from grimsheet_ui.widgets.text import label, tip

INTRODUCTION = (
    "An encounter is a fight that you prepare: the party, the foes and your notes. "
    "Grimsheet says how deadly it is, prints it, and runs it round by round."
)


class EncounterScreen(QWidget):
    help_page = "encounters.md"

    closed = Signal()
    foundry_wanted = Signal()

    def __init__(self, editor: Editor, pages: Pages, actions: Sequence[QAction], parent: QWidget) -> None:
        super().__init__(parent)
        self._editor = editor
        self.binding = binding = EncounterBinding(editor, self)
        self._shown: tuple[str, bool] | None = None  # the encounter's id, and whether it had a fight
        self._is_preparing = True
        self.listing, self.preparing = EncounterList(binding), PreparingPage(binding, pages)
        self.forecast, self.running = ForecastPanel(binding), RunningPage(binding)

        self.name = line_edit("", "Name the encounter")
        self.name.setProperty("role", "name")
        binding.bind_text(self.name, "name", "Encounter name")
        self.game = ComboBox("Game", {key: game.title for key, game in GAMES.items()})
        self.game.setMinimumWidth(224)
        self.campaign = NameBox("The encounter’s campaign")
        self.campaign.setFixedWidth(176)
        self.foundry = button("Foundry…", self.foundry_wanted.emit, role="quiet")
        self.foundry.setToolTip(tip("Exports everyone in it as actors for Foundry VTT."))
        self.fight = button("Start the fight", self._fight, "swords", "primary")
        self.prepare = button("Prepare", lambda: self._turn(is_preparing=True), "edit")
        self.prepare.setToolTip(tip("The party, the foes, the notes and the forecast. The fight goes on."))
        self.end = button("End the fight", self.preparing.loot.finish)
        self.end.setToolTip(tip("Shows what happened, and what there is to take."))
        back = button("Characters", self.closed.emit, "left", "quiet")
        back.setAccessibleName("Back to the characters")
        tools = row(*map(action_tool, actions), self.foundry, gap=2)
        self._gap = QWidget()
        for control in (self.game, self.campaign, self.foundry, self.prepare, self.end):
            control.hide()  # all at once they would widen the window
        choices, turns = (self.game, self.campaign), (self.prepare, self.end, self.fight)
        header = row(back, (self.name, 1), (self._gap, 1), *choices, tools, *turns)

        self._prepared = panel(row((Scroll(self.preparing), 1), self.forecast))
        words = label(INTRODUCTION, "muted", wrap=True)
        words.setFixedWidth(440)
        first = row(button("Make an encounter", self.listing.make, "plus", "primary"), STRETCH)
        welcome = column(STRETCH, label("No encounters yet", "title"), words, first, STRETCH, gap=12)
        self._empty = panel(row(STRETCH, welcome, STRETCH))
        self._pages = QStackedWidget()
        for page in (self._empty, self._prepared, self.running):
            self._pages.addWidget(page)
        middle = column(header, (self._pages, 1))
        middle.setContentsMargins(12, 8, 12, 8)
        self.setLayout(row(self.listing, (middle, 1), gap=0))
        self._give_room(is_running=False)
        order_tabs(self)

        self.game.activated.connect(self._change_game)
        self.campaign.activated.connect(self._change_campaign)
        self.listing.made.connect(self._name_it)
        binding.changed.connect(self._show)

    @property
    def selected(self) -> list[str]:
        """Returns the ids of the selected library characters, which commands act on."""
        ids = self.preparing.selected if self._is_preparing else self.running.selected_sources
        return [id for id in ids if id in self._editor.records.listings] if self.binding.encounter else []

    def start(self, id: str = "") -> None:
        self.binding.is_in_view = True
        self.binding.open(id)
        if self.binding.encounter is None:
            self.listing.new.setFocus()
        elif self._is_preparing:
            self.listing.list.setFocus()

    def stop(self) -> None:
        self.binding.is_in_view = False
        self.forecast.stop()

    def gather(self, characters: Sequence[Character]) -> None:
        """Turns to the fight that these characters are in, or the encounter of just them, or else makes one."""
        made = preparing.of_characters(
            characters, preparing.unused_name({encounter.title for encounter in self.binding.in_view})
        )
        ids = set(made.character_ids)
        fighting = (known for known in self.binding.in_view if known.fight and ids <= set(known.character_ids))
        prepared = (known for known in self.binding.in_view if ids == set(known.character_ids))
        if known := next(fighting, None) or next(prepared, None):
            self.binding.open(known.id)
            self.turn_to_fight()
        else:
            self.binding.add("New encounter", made)
        if others := [quoted(character.title) for character in characters if character.id not in ids]:
            game = GAMES[made.game].title
            self._editor.refused.emit(f"An encounter has one game. Left out, as not of {game}: {first_few(others, 5)}.")

    def turn_to_fight(self) -> None:
        if self.binding.encounter and self.binding.encounter.fight:
            self._turn(is_preparing=False)

    def _name_it(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _change_game(self) -> None:
        self.binding.edit("Change the encounter’s game", lambda encounter: encounter.but(game=self.game.value))

    def _change_campaign(self) -> None:
        """Moves the encounter to the chosen campaign. The view follows, so that the encounter stays in the list."""
        encounter, chosen = self.binding.encounter, self.campaign.value
        if encounter:
            campaign = self._editor.records.documents(Campaign).get(chosen)
            moved = filter(None, with_one_stash(preparing.in_campaign(encounter, campaign), campaign))
            self._editor.apply_documents(f"Move {encounter.title} to a campaign", {held.id: held for held in moved})
            if self._editor.in_view.campaign:
                self._editor.turn_to_campaign(chosen)
                self.binding.open(encounter.id)

    def _show_campaign(self, encounter: Encounter | None) -> None:
        names = campaign_names(self._editor, encounter.game) if encounter and self._is_preparing else {}
        self.campaign.setVisible(bool(names))
        if encounter and names:
            self.campaign.offer({"": "No campaign"} | names)
            self.campaign.choose(encounter.campaign if encounter.campaign in names else "")

    def _fight(self) -> None:
        if self.binding.encounter and self.binding.encounter.fight is None:
            self.running.begin()
        else:
            self._turn(is_preparing=False)

    def _turn(self, is_preparing: bool) -> None:
        self._is_preparing = is_preparing
        self._show()
        (self.fight if is_preparing else self.running).setFocus()

    def _give_room(self, is_running: bool) -> None:
        """Hides the list during a fight, and otherwise ignores the fight page's width.

        A stack is as wide as its widest page, which would leave the list no room.
        """
        if is_running:
            self.listing.hide()
        policy = QSizePolicy.Policy.Preferred if is_running else QSizePolicy.Policy.Ignored
        if policy != self.running.sizePolicy().horizontalPolicy():
            self.running.setSizePolicy(policy, policy)
            self._pages.updateGeometry()
        self.listing.setVisible(not is_running)

    def _show(self) -> None:
        encounter = self.binding.encounter
        has_fight = encounter is not None and encounter.fight is not None
        last, self._shown = self._shown, (encounter.id, has_fight) if encounter else None
        if last != self._shown:
            # Going down the list must not take the list away.
            self._is_preparing = not has_fight or (self.listing.list.hasFocus() and self.listing.isVisible())
        is_running = not self._is_preparing
        self._give_room(is_running)
        self._gap.setVisible(encounter is None)
        self.name.setVisible(encounter is not None)
        self.game.setVisible(encounter is not None and encounter.can_change_game)
        self._show_campaign(encounter)
        can_export = encounter is not None and definition(GAMES[encounter.game]).foundry is not None
        self.foundry.setVisible(can_export and not has_fight)
        self.fight.setVisible(encounter is not None and not is_running)
        self.prepare.setVisible(is_running)
        self.end.setVisible(has_fight)
        if not is_running:
            self.listing.refresh()
        if encounter is None:
            if campaign := self.binding.editor.in_view.campaign:
                set_accent(self, campaign.game)
            self._pages.setCurrentWidget(self._empty)
            self.forecast.pause()
            return
        if self.property("accent") != encounter.game:
            set_accent(self, encounter.game)
        self.game.choose(encounter.game)
        self.fight.setText("Back to the fight" if has_fight else "Start the fight")
        for control in (self.fight, self.foundry):
            control.setEnabled(not encounter.is_empty)
        self._pages.setCurrentWidget(self.running if is_running else self._prepared)
        if is_running:
            self.forecast.pause()
            self.running.show_encounter(encounter)
            if last != self._shown:
                self.running.setFocus()
        else:
            self.preparing.show_encounter(encounter)
            self.forecast.show_encounter(encounter)
