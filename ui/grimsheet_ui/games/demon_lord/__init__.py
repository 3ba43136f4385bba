"""The pages of Shadow of the Demon Lord."""

from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.terms import Edition
from grimsheet_ui.features.pages.notes import NOTES
from grimsheet_ui.features.pages.numbers import numbers_page
from grimsheet_ui.fields.game_pages import GamePages, PageSpec, play_page
from grimsheet_ui.games.demon_lord.gear import gear_page
from grimsheet_ui.games.demon_lord.levels import levels_page
from grimsheet_ui.games.demon_lord.main import main_page, options_card
from grimsheet_ui.games.demon_lord.spells import spells_page

PAGES = GamePages(
    GAME,
    blurb="Begin as nobody at level 0, follow three paths, and learn what magic you can before the world ends.",
    pages=(
        PageSpec("Sheet", main_page),
        PageSpec("Levels", levels_page),
        PageSpec("Spells", spells_page),
        PageSpec("Gear", gear_page),
        play_page(),
        numbers_page(options_card),
        NOTES,
    ),
    starts={one.label: {"options": {"edition": one}} for one in (Edition.RELEASED, Edition.PREVIEW)},
)
