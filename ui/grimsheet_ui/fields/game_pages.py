"""What a game hands to the window."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Generic

from PySide6.QtWidgets import QLayout

from grimsheet.core.sheet import C, Game, Sheet
from grimsheet_ui.state.binding import CharacterBinding


@dataclass(frozen=True)
class PageSpec(Generic[C]):
    """A tab. It is built when it is first shown, and serves every character of its game from then on."""

    title: str
    build: Callable[[CharacterBinding[C]], QLayout]
    shown: Callable[[Sheet[C]], bool] = lambda _: True


def play_page(module: str = "grimsheet_ui.features.play.page", kind: str = "PlayPage", **options: Any) -> PageSpec[Any]:
    """The Play tab. Its module is imported when it is first shown, so that start-up does not pay for it."""
    return PageSpec("Play", lambda binding: getattr(import_module(module), kind)(binding, **options).laid_out())


@dataclass(frozen=True)
class GamePages(Generic[C]):
    game: Game[C]
    blurb: str  # for the start page
    pages: tuple[PageSpec[C], ...]
    # The kinds of new character, if there is a choice: their fields, by label. The last one chosen is remembered.
    starts: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
