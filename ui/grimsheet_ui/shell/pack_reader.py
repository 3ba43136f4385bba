"""Reads the entries of the open character's packs while the window is idle, so that no picker waits for them."""

from collections.abc import Iterator
from contextlib import suppress

from pydantic import ValidationError

from grimsheet.content.catalog import packs_of
from grimsheet.core.sheets.sheet import Game
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.slices import Slices

START_MS = 150  # after the character is on screen


class PackReader(Slices):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._game: Game | None = None
        editor.changed.connect(self._follow)

    def _follow(self) -> None:
        sheet = self._editor.sheet
        if sheet and sheet.game is not self._game:
            self._game = sheet.game
            self.start(_steps(sheet.game), START_MS)


def _steps(game: Game) -> Iterator[None]:
    with suppress(GrimsheetError, ValidationError):  # whatever needs the pack reports its fault
        for pack in packs_of(game):
            from grimsheet.files.packs import read_ahead

            yield from read_ahead(pack)
