"""All that the window asks of a game. A game that leaves something out fails mypy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import TYPE_CHECKING, Any, Generic

from PySide6.QtWidgets import QLayout, QWidget

from grimsheet.core.model.entry import Entry
from grimsheet.core.sheets.sheet import C_co, Game, Sheet
from grimsheet.frozen import frozen
from grimsheet_ui.state.binding import CharacterBinding

if TYPE_CHECKING:  # start-up does not need it
    from grimsheet_ui.fields.forms.content_kind import ContentKind

SHEET = "Sheet"  # the first tab, which a game's main page shares with Numbers


@frozen
class PageSpec(Generic[C_co]):
    """A page of a character. It is built when it is first shown, and then serves every character of its game."""

    title: str
    build: Callable[[CharacterBinding[C_co]], QLayout]
    shown: Callable[[Sheet[C_co]], bool] = lambda _: True
    for_creatures: bool = False  # creatures skip the pages that are only for building
    help_page: str = ""  # what F1 opens, such as "play.md#rolling"; by default the page named after its game
    tab: str = ""  # the tab that it shares with other pages; by default it has one of its own, with its title


@frozen(kw_only=True)
class GamePages(Generic[C_co]):
    game: Game[C_co]
    blurb: str  # for the start page
    pages: tuple[PageSpec[C_co], ...]  # those for building a character; the first goes on the Sheet tab
    # These two import their modules when they are called, so that start-up does not pay for them.
    play: Callable[[CharacterBinding[C_co]], QLayout]
    content_kinds: "Callable[[], Sequence[ContentKind]]"
    options: Callable[[CharacterBinding[C_co]], QWidget]  # its card on the Numbers page
    # Returns an entry's text and effects. A game that has its own words for them replaces it.
    describe: Callable[[Sheet[C_co], Entry], str] = field(default=lambda sheet, entry: entry.describe(sheet.infos))
    # The kinds of new character, if there is a choice: their fields, by label. The last one chosen is remembered.
    starts: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    about_starts: str = ""  # tells a newcomer how they differ


Pages = Mapping[str, GamePages]  # by game
