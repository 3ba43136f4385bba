"""The pages of Daemonia."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia import GAME
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.terms import Kind
from grimsheet_ui.fields.game_pages import SHEET, GamePages, PageSpec
from grimsheet_ui.games.daemonia.main import main_page, options_card
from grimsheet_ui.state.binding import CharacterBinding

if TYPE_CHECKING:
    from grimsheet_ui.fields.forms.content_kind import ContentKind


def _skills(binding: CharacterBinding[Being]) -> QLayout:
    from grimsheet_ui.games.daemonia.skills import skills_page

    return skills_page(binding)


def _has_familiar_page(sheet: Sheet[Being]) -> bool:
    character = sheet.character
    return bool(character.bonded) or any(skill.bonds_familiar for skill, _ in character.taken().values())


def _familiar(binding: CharacterBinding[Being]) -> QLayout:
    from grimsheet_ui.games.daemonia.familiar import familiar_page

    return familiar_page(binding)


def _spells(binding: CharacterBinding[Being]) -> QLayout:
    from grimsheet_ui.games.daemonia.spells import spells_page

    return spells_page(binding)


def _gear(binding: CharacterBinding[Being]) -> QLayout:
    from grimsheet_ui.games.daemonia.gear import gear_page

    return gear_page(binding)


def _play(binding: CharacterBinding[Being]) -> QLayout:
    from grimsheet_ui.games.daemonia.play import QueuePage

    return QueuePage(binding).laid_out()


def _content_kinds() -> "Sequence[ContentKind]":
    from grimsheet_ui.games.daemonia.content import KINDS

    return KINDS


PAGES = GamePages(
    game=GAME,
    blurb="Grow a daemon along its corruption path, or arm the hunter who goes after it.",
    pages=(
        PageSpec("Character", main_page),
        PageSpec("Skills", _skills),
        PageSpec("Familiar", _familiar, _has_familiar_page, tab=SHEET),
        PageSpec("Spells", _spells),
        PageSpec("Gear", _gear, help_page="belongings.md"),
    ),
    play=_play,
    content_kinds=_content_kinds,
    options=options_card,
    starts={kind.label: {"kind": kind} for kind in Kind},
)
