"""The pages of Demons of Light."""

from grimsheet.games.demons_of_light import GAME
from grimsheet_ui.features.pages.notes import NOTES
from grimsheet_ui.features.pages.numbers import numbers_page
from grimsheet_ui.fields.game_pages import GamePages, PageSpec, play_page
from grimsheet_ui.games.demons_of_light.gear import gear_page
from grimsheet_ui.games.demons_of_light.learning import magic_page, skills_page
from grimsheet_ui.games.demons_of_light.main import main_page, options_card

PAGES = GamePages(
    GAME,
    blurb="Roll low on 2d10, carry what your Might allows, and try not to die before the game begins.",
    pages=(
        PageSpec("Sheet", main_page),
        PageSpec("Gear", gear_page),
        PageSpec("Skills", skills_page),
        PageSpec("Magic", magic_page),
        play_page(shortcuts={"lunch": "Lunch…"}),
        numbers_page(options_card),
        NOTES,
    ),
)
