"""The pages of Shadow of the Demon Lord."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout

from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.rules.traits import about
from grimsheet.games.demon_lord.terms import Edition
from grimsheet_ui.fields.game_pages import GamePages, PageSpec
from grimsheet_ui.games.demon_lord.main import main_page, options_card
from grimsheet_ui.state.binding import CharacterBinding

if TYPE_CHECKING:
    from grimsheet_ui.fields.forms.content_kind import ContentKind


def _levels(binding: CharacterBinding[Hero]) -> QLayout:
    from grimsheet_ui.games.demon_lord.levels import levels_page

    return levels_page(binding)


def _spells(binding: CharacterBinding[Hero]) -> QLayout:
    from grimsheet_ui.games.demon_lord.spells import spells_page

    return spells_page(binding)


def _gear(binding: CharacterBinding[Hero]) -> QLayout:
    from grimsheet_ui.games.demon_lord.gear import gear_page

    return gear_page(binding)


def _play(binding: CharacterBinding[Hero]) -> QLayout:
    from grimsheet_ui.features.play.page import PlayPage

    return PlayPage(binding).laid_out()


def _content_kinds() -> "Sequence[ContentKind]":
    from grimsheet_ui.games.demon_lord.content import KINDS

    return KINDS


PAGES = GamePages(
    game=GAME,
    blurb="Begin as nobody at level 0, follow three paths, and learn what magic you can before the world ends.",
    pages=(
        PageSpec("Character", main_page),
        PageSpec("Levels", _levels),
        PageSpec("Spells", _spells),
        PageSpec("Gear", _gear, help_page="belongings.md"),
    ),
    play=_play,
    content_kinds=_content_kinds,
    options=options_card,
    describe=about,
    starts={edition.label: {"options": {"edition": edition}} for edition in (Edition.RELEASED, Edition.PREVIEW)},
    about_starts="The published rules, or their earlier draft.",
)
