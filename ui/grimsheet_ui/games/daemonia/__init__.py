"""The pages of Daemonia."""

from grimsheet.games.daemonia import GAME
from grimsheet.games.daemonia.terms import Kind
from grimsheet_ui.features.pages.notes import NOTES
from grimsheet_ui.features.pages.numbers import numbers_page
from grimsheet_ui.fields.game_pages import GamePages, PageSpec, play_page
from grimsheet_ui.games.daemonia.familiar import familiar_page, has_familiar_page
from grimsheet_ui.games.daemonia.main import gear_page, main_page, options_card
from grimsheet_ui.games.daemonia.skills import skills_page
from grimsheet_ui.games.daemonia.spells import has_spells_page, spells_page

PAGES = GamePages(
    GAME,
    blurb="Grow a daemon along its corruption path, or arm the hunter who goes after it.",
    pages=(
        PageSpec("Sheet", main_page),
        PageSpec("Skills", skills_page),
        PageSpec("Familiar", familiar_page, has_familiar_page),
        PageSpec("Spells", spells_page, has_spells_page),
        PageSpec("Gear", gear_page),
        play_page(f"{__name__}.play", "QueuePage"),
        numbers_page(options_card),
        NOTES,
    ),
    starts={kind.label: {"kind": kind} for kind in Kind},
)
