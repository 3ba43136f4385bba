"""What generated minions are called, and how a boss's features speak of it."""

import re
from dataclasses import replace
from random import Random

import pytest

from grimsheet.content.catalog import offered
from grimsheet.core.model.feature import Feature
from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions, generate


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_minions_are_named_by_their_weapon_and_have_no_secret(game):
    options = GeneratorOptions(game, range(2, 3), "minion")
    drafts = list(generate(options, 8, Random(1)))
    for sheet in (draft.sheet for draft in drafts):
        weapon = re.fullmatch("(.+) Minion( [B-H])?", sheet.name)[1]
        weapon = {"Slashing": "Slashing Attacks"}.get(weapon, weapon)
        assert weapon in [action.name for action in sheet.actions] and not sheet.character.gm_notes
    drafts[-1] = replace(drafts[-1], locked=True)
    assert len({draft.sheet.name for draft in generate(options, 8, Random(2), drafts)}) == 8


def test_a_minion_with_slashing_attacks_is_a_slashing_minion():
    drafts = generate(GeneratorOptions(GAMES["daemonia"], range(2, 3), "minion"), 20, Random(1))
    names = [draft.sheet.name for draft in drafts]
    assert "Slashing Minion" in names and not [name for name in names if "Attacks" in name]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_features_call_their_holder_they_as_its_talents_do(game):
    texts = [feature.text for feature in offered(game, Feature)]
    assert texts and not [text for text in texts if re.search(r"\b(It|[Ii]ts|itself|it is)\b", text)]
