import pytest

from grimsheet.encounters.lineup import Lineup
from grimsheet.games import GAMES
from support.night import Evening


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_foe_of_a_group_has_the_sheet_that_it_would_have_alone(game):
    evening = Evening(game, town=0)
    find = {character.id: character for character in evening.characters}.get
    fresh = Lineup(evening.ambush.adding(evening.boss, 3), find)
    wounded = [foe.character.but(play=foe.character.play.but(damage=999)) for foe in fresh.foes[1::3]]
    for foe in fresh.after(fresh.changed(wounded)).foes:
        alone = game.evaluate(foe.character)
        assert foe.sheet.character is foe.character and foe.sheet.as_json() == alone.as_json()
        assert foe.is_out == (foe.character in wounded)
