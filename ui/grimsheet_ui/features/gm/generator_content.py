"""The content that the generator chooses from when it is run in the window."""

from grimsheet.content.npcs.chooser import Content
from grimsheet.content.npcs.with_own import WithOwn
from grimsheet.core.sheets.sheet import Game
from grimsheet_ui.state.editor import Editor

MOST_READ = 500  # of the newest characters that have such entries


def content_of(editor: Editor, game: Game) -> Content:
    """Returns what the game offers, together with the entries that the user made on their characters."""
    ids = [listing.id for listing in editor.records.listings.values() if listing.has_own and listing.game == game.key]
    return WithOwn(filter(None, map(editor.records.readable, reversed(ids[-MOST_READ:]))))
