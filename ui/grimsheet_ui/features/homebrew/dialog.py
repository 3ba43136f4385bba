"""The base class of the dialogs for content and house rules. It adds the editor, Undo, and a choice of game."""

from PySide6.QtWidgets import QWidget

from grimsheet.games import GAMES
from grimsheet_ui.fields.undo_keys import add_undo_keys
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.dialog import Dialog

LAST_GAME = "homebrew game"


class HomebrewDialog(Dialog):
    help_page = "homebrew.md"

    def __init__(self, editor: Editor, title: str, parent: QWidget, verb: str = "") -> None:
        super().__init__(title, parent, verb)
        self.editor = editor
        if editor.sheet and not isinstance(parent, HomebrewDialog):
            self.setProperty("accent", editor.sheet.game.key)
        editor.flushing.emit()

    def share_undo(self) -> None:
        """Makes the Undo and Redo keys work in this dialog, and shows what they did beside the buttons."""
        add_undo_keys(self, self.editor)
        self.editor.status_message.connect(self.say)

    def game_box(self, game: str = "") -> ComboBox:
        """Returns a drop-down of the games. The chosen game gives the dialog its accent."""
        box = ComboBox("Game", {key: offered.title for key, offered in GAMES.items()})
        box.setMinimumWidth(232)
        box.choose(game or self._usual_game())
        box.currentIndexChanged.connect(lambda: self._turn_to(box.value))
        self.setProperty("accent", box.value)
        return box

    def _usual_game(self) -> str:
        if self.editor.sheet:
            return self.editor.sheet.game.key
        last = str(self.editor.library.setting(LAST_GAME))
        return last if last in GAMES else next(iter(GAMES))

    def _turn_to(self, game: str) -> None:
        self.editor.saver.remember(LAST_GAME, game)
        self.set_accent(game)
