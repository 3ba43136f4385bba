"""Nine in ten generated NPCs of level 5 or less fit one card."""

from random import Random

import pytest

from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.printing.contents.printable import printable_of
from grimsheet.printing.layouts.card_grid import CardGrid
from grimsheet.printing.layouts.cards import character_cards
from grimsheet.printing.options import Layout, Paper, PrintOptions

BANDS = {
    "demons-of-light": ("demons-of-light", "", {}),
    "released": ("demon-lord", "", {"edition": "released"}),
    "preview": ("demon-lord", "", {"edition": "preview"}),
    "daemons": ("daemonia", "", {}),
    "hunters": ("daemonia", "hunter", {}),
}


def card_counts(band, count, paper):
    key, role, traits = BANDS[band]
    levels = range(GAMES[key].character_type.levels[0], 6)
    drafts = generate(GeneratorOptions(GAMES[key], levels, role, traits), count, Random(19))
    options = PrintOptions(Layout.CARDS, paper)
    grid = CardGrid.of_four(options)
    return [len(list(character_cards([printable_of(draft.sheet, options)], grid))) for draft in drafts]


@pytest.mark.parametrize("band", BANDS)
def test_nine_in_ten_fit_one_card(band):
    assert card_counts(band, 30, Paper.LETTER).count(1) >= 27  # Letter's cards are the smaller
