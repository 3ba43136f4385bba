"""The generator's choices: what kind of NPCs, and how many."""

from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from grimsheet.content.npcs.chooser import BUILT_IN
from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.core.sheets.sheet import Game
from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions
from grimsheet.generating.pregens import PARTY_SIZE
from grimsheet.text.words import match
from grimsheet_ui.features.gm.generator_content import content_of
from grimsheet_ui.fields.game_pages import Pages
from grimsheet_ui.fields.new_character import last_start
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox, SpinBox
from grimsheet_ui.widgets.layout import labelled, panel, row
from grimsheet_ui.widgets.text import brief, tip

TOWNSFOLK, BOSS, PREGENS = "Townsfolk", "Boss", "Pregens"
USUAL_COUNT = 12
MOST = 500
SEEDS = range(1_000_000)


class OptionValues(NamedTuple):
    """The values of the generator's fields at the time of one roll."""

    role: str
    theme: str
    traits: dict[str, str]
    numbers: tuple[int, ...]


class GeneratorOptionFields(QWidget):
    changed = Signal()
    game_changed = Signal()

    def __init__(self, editor: Editor, pages: Pages) -> None:
        super().__init__()
        self._editor, self._pages, self._content = editor, pages, BUILT_IN
        self.games = ComboBox("Game", {game: game.title for game in GAMES.values()})
        self.games.setFixedWidth(224)
        self.role = ComboBox("Role", {})
        self.role.setFixedWidth(176)
        self.theme = ComboBox("Theme", {})
        self.theme.setFixedWidth(152)
        self.count = _spin("How many", range(1, MOST + 1), 72)
        self.count.setValue(USUAL_COUNT)
        self.least, self.most = _spin("Level", range(2), 64), _spin("Up to level", range(2), 64)
        self.seed = _spin("Seed", SEEDS, 96)
        self.seed.setToolTip(tip("The same seed and choices give the same NPCs."))
        self.traits: dict[str, ComboBox] = {}
        self._trait_row = row()
        self.setLayout(
            row(
                labelled("Game", self.games),
                labelled("How many", self.count),
                labelled("Level", self.least),
                labelled("to", self.most),
                labelled("Role", self.role),
                labelled("Theme", self.theme),
                self._trait_row,
                None,
                labelled("Seed", self.seed),
            )
        )
        self._level = 1
        self._setting: object = None
        self.games.activated.connect(lambda: self.start(self.game))
        self.role.activated.connect(self._suit_count)
        for box in (self.role, self.theme):
            box.activated.connect(self._offer_traits)
            box.activated.connect(self.changed)
        self.least.valueChanged.connect(self._least_changed)
        self.most.valueChanged.connect(self._most_changed)
        self.count.valueChanged.connect(self.changed)
        self.seed.valueChanged.connect(self.changed)

    @property
    def game(self) -> Game:
        game: Game = self.games.value
        return game

    @property
    def options(self) -> GeneratorOptions:
        traits = {name: box.value for name, box in self.traits.items() if box.value}
        fields = self._editor.in_view.rules_for_new(self.game.key).fields({})
        levels = range(self.least.value(), self.most.value() + 1)
        return GeneratorOptions(
            self._editor.in_view.games[self.game.key],
            levels,
            self.role.value,
            traits,
            fields,
            self._content,
            self.theme.value,
        )

    @property
    def setting(self) -> object:
        """Returns what NPCs are rolled for. Those of one game or campaign, or of its earlier rules, serve no other."""
        campaign = self._editor.in_view.campaign
        if campaign is None or campaign.game != self.game.key:
            return self.game.key
        return campaign.id, campaign.packs, campaign.house_rules, tuple(campaign.rules.options.items())

    def choose_town(self) -> None:
        self._choose("", TOWNSFOLK, USUAL_COUNT)

    def choose_boss(self) -> None:
        self._choose(BOSS, "" if self.theme.value == TOWNSFOLK else self.theme.value, 1)

    def choose_pregens(self) -> None:
        self._choose(PREGENS, "", PARTY_SIZE)

    def _suit_count(self) -> None:
        if self.options.is_party and self.count.value() == USUAL_COUNT:
            with QSignalBlocker(self.count):
                self.count.setValue(PARTY_SIZE)

    def _choose(self, role: str, theme: str, count: int) -> None:
        self.role.choose(match(role, self.role.choices) or "")
        self.theme.choose(match(theme, self.theme.choices) or "")
        with QSignalBlocker(self.count):
            self.count.setValue(count)
        self._offer_traits()
        self.new_seed()
        self.changed.emit()

    def start(self, game: Game) -> None:
        """Offers this game's options, keeping the choices that it shares with the game before."""
        self.games.choose(game)
        if self._setting != self.setting:
            self._setting, self.traits = self.setting, {}  # an edition that was chosen before must not beat its own
        game = self._editor.in_view.games[game.key]
        self._content = content_of(self._editor, game)
        for box, entry_type, nothing in ((self.role, Role, "A mixed band"), (self.theme, Theme, "None")):
            choices = {"": nothing} | {entry.name: brief(entry.name, 40) for entry in self._content(game, entry_type)}
            chosen = box.value
            box.offer(choices)
            box.choose(chosen if chosen in choices else "")
        levels = game.character_type.levels
        for spin, level in ((self.least, self._level), (self.most, max(self.most.value(), self._level))):
            with QSignalBlocker(spin):
                spin.setRange(levels[0], levels[-1])
                spin.setValue(level)
        self._offer_traits()
        self.game_changed.emit()

    @property
    def values(self) -> OptionValues:
        spins = (self.count, self.least, self.most, self.seed)
        traits = {name: box.value for name, box in self.traits.items()}
        return OptionValues(self.role.value, self.theme.value, traits, tuple(spin.value() for spin in spins))

    def show_values(self, values: OptionValues) -> None:
        """Puts earlier values back in the fields, without causing a roll."""
        for spin, value in zip((self.count, self.least, self.most, self.seed), values.numbers, strict=True):
            with QSignalBlocker(spin):
                spin.setValue(value)
        self._level = self.least.value()
        for box, chosen in ((self.role, values.role), (self.theme, values.theme)):
            if chosen != box.value and chosen in box.choices:
                box.choose(chosen)
                self._offer_traits()
        for name, box in self.traits.items():
            if values.traits.get(name) in box.choices:
                box.choose(values.traits[name])

    def new_seed(self) -> None:
        """Picks a random seed. Also takes in a number that is still being typed, since a roll follows."""
        with QSignalBlocker(self):
            for spin in (self.count, self.least, self.most):
                spin.interpretText()
        with QSignalBlocker(self.seed):
            self.seed.setValue(self._editor.random.choice(SEEDS))

    def _least_changed(self, level: int) -> None:
        """Sets the highest level to the lowest if the two were equal, or if the lowest has passed it."""
        with QSignalBlocker(self.most):
            self.most.setValue(level if self.most.value() == self._level else max(self.most.value(), level))
        self._level = level
        self.changed.emit()

    def _most_changed(self, level: int) -> None:
        self._level = min(self.least.value(), level)
        with QSignalBlocker(self.least):
            self.least.setValue(self._level)
        self.changed.emit()

    def _offer_traits(self) -> None:
        before, self.traits = {name: box.value for name, box in self.traits.items()}, {}
        while (item := self._trait_row.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        start = last_start(self._editor, self._pages[self.game.key])
        rules = self._editor.in_view.rules_for_new(self.game.key)
        fixed = [word.label for word in rules.options.values()] if self.setting != self.game.key else []
        last: QWidget = self.theme
        for name, choices in self.options.offered_traits.items():
            # What the start page asks, such as the edition, holds for a whole table and is never left to chance.
            offered = ({} if start in choices else {"": "Any"}) | {choice: brief(choice, 40) for choice in choices}
            offered = {choice: choice for choice in choices if choice in fixed} or offered  # by the campaign
            self.traits[name] = box = ComboBox(name.capitalize(), offered)
            box.choose(next(value for value in (before.get(name), start, *offered) if value in offered))
            box.setFixedWidth(124)
            box.activated.connect(self.changed)
            self._trait_row.addWidget(panel(labelled(name.capitalize(), box)))
            QWidget.setTabOrder(last, box)
            last = box


def _spin(name: str, span: range, width: int) -> SpinBox:
    made = SpinBox(name, span)
    made.setKeyboardTracking(False)
    made.setFixedWidth(width)
    return made
