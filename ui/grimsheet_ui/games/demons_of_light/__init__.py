"""The pages of Demons of Light."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout

from grimsheet.games.demons_of_light import GAME
from grimsheet.games.demons_of_light.character import Adventurer
from grimsheet_ui.fields.game_pages import GamePages, PageSpec
from grimsheet_ui.games.demons_of_light.main import main_page, options_card
from grimsheet_ui.state.binding import CharacterBinding

if TYPE_CHECKING:
    from grimsheet_ui.fields.forms.content_kind import ContentKind


def _skills(binding: CharacterBinding[Adventurer]) -> QLayout:
    from grimsheet_ui.games.demons_of_light.learning import skills_page

    return skills_page(binding)


def _magic(binding: CharacterBinding[Adventurer]) -> QLayout:
    from grimsheet_ui.games.demons_of_light.learning import magic_page

    return magic_page(binding)


def _gear(binding: CharacterBinding[Adventurer]) -> QLayout:
    from grimsheet_ui.games.demons_of_light.gear import gear_page

    return gear_page(binding)


def _play(binding: CharacterBinding[Adventurer]) -> QLayout:
    from grimsheet_ui.features.play.page import PlayPage

    return PlayPage(binding, shortcuts={"lunch": "Lunch…"}).laid_out()


def _content_kinds() -> "Sequence[ContentKind]":
    from grimsheet_ui.games.demons_of_light.content import KINDS

    return KINDS


PAGES = GamePages(
    game=GAME,
    blurb="Roll low on 2d10, carry what your Might allows, and try not to die before the game begins.",
    pages=(
        PageSpec("Character", main_page),
        PageSpec("Skills", _skills),
        PageSpec("Magic", _magic),
        PageSpec("Gear", _gear, help_page="belongings.md"),
    ),
    play=_play,
    content_kinds=_content_kinds,
    options=options_card,
)
