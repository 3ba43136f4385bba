"""The bestiary: finds a creature, shows its stat block, and adds it to the roster."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from grimsheet.content.bestiary import character_of
from grimsheet.core.model.creature import Creature
from grimsheet.core.sheets.sheet import Game
from grimsheet.games import GAMES
from grimsheet_ui.fields.stat_blocks.bestiary_list import BestiaryList
from grimsheet_ui.fields.stat_blocks.stat_block_view import StatBlockView
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, button
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import row
from grimsheet_ui.widgets.text import label

MOST_AT_ONCE = 50


class BestiaryDialog(Dialog):
    help_page = "gm.md#creatures"
    own_wanted = Signal(object)  # the game

    def __init__(self, editor: Editor, game: str, parent: QWidget) -> None:
        super().__init__("Bestiary", parent, "Add to the roster")
        self._editor = editor
        self.made: list[str] = []
        self.game = ComboBox("Game", {key: game.title for key, game in GAMES.items()})
        self.game.setMinimumWidth(240)
        self.game.choose(game)
        self.list, self.block = BestiaryList(), StatBlockView()
        self.count = SpinBox("How many", range(1, MOST_AT_ONCE + 1))
        self.arrange(
            (row((self.list, 5), (self.block, 6), gap=16), 1),
            about="Take a creature from the list, or type your own. Importing a book adds its creatures here.",
            tools=(self.game,),
            left=(button("Make my own", self._make_own, "plus"),),
            right=(label("How many", "muted"), self.count),
        )
        self.fit(1120, 680)
        self.game.currentIndexChanged.connect(self._list_game)
        self.list.current_changed.connect(self._show)
        self.list.chosen.connect(self.accept)
        editor.packs_changed.connect(self._list_game)
        self._list_game()
        self.list.search.setFocus()

    @property
    def _game(self) -> Game:
        return self._editor.library.packs.games[self.game.value]

    def _list_game(self) -> None:
        self.set_accent(self.game.value)
        self.list.show_game(self._game)

    def _show(self, creature: Creature | None) -> None:
        self.ok.setEnabled(creature is not None)
        self.block.show_creature(self._game, creature)

    def _make_own(self) -> None:
        self.reject()
        self.own_wanted.emit(GAMES[self.game.value])

    def carry_out(self) -> None:
        if (creature := self.list.current) is None:
            return
        made = [character_of(self._game, creature)]
        if (count := self.count.value()) > 1:
            made = [made[0].but(name=f"{creature.name[:900]} {at + 1}") for at in range(count)]
        self.made = self._editor.add(f"Add {creature.name}", made)
