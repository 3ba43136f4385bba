"""What the reader makes of a text is what play then does. The texts are invented."""

import pytest

from grimsheet.encounters import acting
from grimsheet.games import definition, evaluate
from grimsheet.play import gauges
from grimsheet.play.listing import listing
from support.fights import LORD, after, built, creature, lineup, roll_of
from support.situations import troll

STRIKE = "Make a Will attack roll against its Agility. On a success, it takes 1d6 damage. "
SAVE = "The target must get a success on a Will challenge roll or "


def caster(text, **fields):
    spell = {"name": "Hex", "tradition": "Nature", "rank": 0, "text": text} | fields
    return built(LORD, "Ada", ancestry="Human", level=0, spells=[spell])


def lines(character):
    sheet = evaluate(character)
    game = definition(sheet.game)
    return {line.name: line for line in listing(sheet, game.rolls().rollables(sheet), game.fight(), ())}


def played(character, name, *faces, **settings):
    return lines(character)[name].roll(**settings).resolve(faces).edit(character)


def struck(text, *faces, words="", value=True):
    """Returns a troll with Health 50 after the spell, with the option that has these words set."""
    now = lineup([caster(text)], troll())
    ada, foe = (fighter.key for fighter in now.fighters)
    action = next(action for action in now[ada].actions if action.name == "Hex")
    options = acting.options(now, ada, action, [foe])
    settings = {option.key: value for option in options if words and words in option.label}
    assert len(settings) == bool(words)
    roll = roll_of(now, ada, "Hex", [foe], **settings)
    assert len(roll.sides) == len(faces)
    return after(now, roll, *faces)[foe]


def test_a_rolled_penalty_lands_with_its_total():
    text = SAVE + "take a -2d6 penalty to Health for 1 minute."
    assert struck(text, 9, 3, 4).sheet["health"] == 43
    assert struck(text, 10, 3, 4).sheet["health"] == 50


def test_a_rolled_bonus_can_be_taken_on_the_play_page():
    ada = caster("The target gains a +1d6 bonus to Health for 1 minute.")
    assert evaluate(played(ada, "Hex", 4, at_self=True))["health"] == evaluate(ada)["health"] + 4


def test_an_effect_that_waits_to_be_lifted_outlasts_a_rest():
    hexed = struck(SAVE + "take a -5 penalty to Health until you lift the hex.", 1).character
    assert evaluate(gauges.rested(hexed))["health"] == 45


def test_a_tick_settles_the_roll():
    text = STRIKE + "If it is bound, you get an automatic success. Golems are unaffected."
    assert struck(text, 1, 4).health.value == 50
    assert struck(text, 4, words="bound").health.value == 46
    text = SAVE + "take 1d6 damage and fall prone. A drowsy target automatically fails. Golems are unaffected."
    assert struck(text, 4, words="drowsy").health.value == 46
    golem = struck(text, words="Golems")
    assert (golem.health.value, golem.character.play.conditions) == (50, ())


def test_play_asks_how_many_times_boons_or_damage_count():
    text = STRIKE + "You make the roll with a number of boons equal to its Corruption."
    line = lines(caster(text))["Hex"]
    (key,) = [option.key for option in line.options if "Corruption" in option.label]
    assert (line.roll().sides, line.roll(**{key: 3}).sides) == ((20,), (20, 6, 6, 6))
    text = "The target takes 2 damage. It takes 1d6 extra damage for each torch it holds."
    assert struck(text, 3, 4, words="torch", value=2).health.value == 41


def test_a_row_counts_the_banes_on_its_own_save():
    ada = caster("Aftereffect: Make a Will challenge roll with a number of banes equal to your Size.")
    (line,) = [line for name, line in lines(ada).items() if name.startswith("Hex: ")]
    (key,) = [option.key for option in line.options if "Size" in option.label]
    assert line.roll(**{key: 2}).sides == (20, 6, 6)


def test_a_20_plus_gives_the_casting_back():
    cast = played(caster(STRIKE + "Attack Roll 20+: You regain the casting of this spell."), "Hex", 20)
    assert cast.play.times_used("Hex") == 1
    assert played(cast, "Hex: Attack Roll 20+").play.times_used("Hex") == 0


def test_a_spells_tick_ends_with_its_duration():
    ada = caster("For the duration, you make attack rolls with 1 boon against owls.", duration="1 minute")
    assert [(held.name, held.turns) for held in played(ada, "Hex").play.conditions] == [("Hex", 6)]


def test_uses_add_a_number_to_a_stat():
    text = "You can use an action to hum. You can use this talent a number of times equal to 1 + your Power score."
    ada = built(LORD, "Ada", talents=[{"name": "Hum", "text": text}], adjustments=[{"stat": "power", "set": 2}])
    assert [action.uses for action in evaluate(ada).actions if action.name == "Hum"] == [3]


def test_an_action_warns_until_its_pause_is_over():
    text = "The troll spits. The target takes 1 damage. Once the troll uses Spit, it cannot do so again for 1 round."
    used = played(troll(special_attacks=[{"name": "Spit", "text": text}]), "Spit")
    next_round = gauges.end_turn(used)
    assert lines(next_round)["Spit"].roll().warning == "Spit recharges for another 1 turn."
    assert not lines(gauges.end_turn(next_round))["Spit"].roll().warning


@pytest.mark.parametrize(("length", "turns"), [("1d6 rounds", 4), ("1d6 + 1 minutes", 30)])
def test_a_condition_with_a_rolled_length_counts_down(length, turns):
    text = f"{SAVE}become dazed for {length}."
    dazed = struck(text, 1, 4).character
    assert [(held.name, held.turns) for held in dazed.play.conditions] == [("Dazed", turns)]
    assert gauges.end_turn(dazed).play.conditions[0].turns == turns - 1
    assert struck(text, 20, 4).character.play.conditions == ()


def test_the_play_page_rolls_a_length():
    ada = caster(SAVE + "become dazed for 1d6 rounds. Aftereffect: You become fatigued for 1d3 minutes.")
    result = lines(ada)["Hex"].roll().resolve(())
    assert "Dazed for 1d6 turns" in result.detail
    assert result.then[0].resolve((5,)).outcome == "5 turns Dazed"
    assert [held.label for held in played(ada, "Hex: Aftereffect", 2).play.conditions] == ["Fatigued (12 turns)"]


@pytest.mark.parametrize(("length", "faces", "turns"), [("[sum]", (), 5), ("[dice]", (), 2), ("1d6", (6,), 6)])
def test_a_casting_sets_the_length_of_its_condition(length, faces, turns):
    spell = {"name": "Squint", "text": f"The target is blinded for {length} rounds."}
    now = lineup([built("demons-of-light", "Ada", spells=[spell])], creature("demons-of-light", "Rat", {"max_hp": 9}))
    ada, rat = (fighter.key for fighter in now.fighters)
    blinded = after(now, roll_of(now, ada, "Squint", [rat], dice=2), 2, 3, *faces)[rat].character
    assert [(held.name, held.turns) for held in blinded.play.conditions] == [("Blinded", turns)]


def test_boons_on_anothers_rolls_are_a_tick_once_the_spell_is_cast():
    ada = caster("For the duration, the target makes Strength attack rolls with 2 boons.", duration="1 minute")
    (row,) = [line for name, line in lines(ada).items() if name.startswith("Hex: ")]
    assert row.facts == "2 boons to hit"

    def sides(character):
        now = lineup([character], troll(attacks=[{"name": "Club", "to_hit": 0, "damage": "1"}]))
        hero, foe = (fighter.key for fighter in now.fighters)
        ticks = [option for option in acting.options(now, foe, now[foe].actions[0], [hero]) if "Hex" in option.label]
        assert roll_of(now, foe, "Club", [hero]).sides == (20,)
        return roll_of(now, foe, "Club", [hero], **{tick.key: True for tick in ticks}).sides

    assert (sides(ada), sides(played(ada, "Hex"))) == ((20,), (20, 6, 6))


def test_banes_on_anothers_challenge_rolls_count_on_its_save():
    text = SAVE + "fall prone. While it is cursed, the target makes challenge rolls to resist spells with 1 bane."
    assert [held.name for held in struck(text, 12, 3, words="resist").character.play.conditions] == ["Prone"]


def test_a_count_of_ones_own_stat_comes_from_the_sheet():
    counted = "with a number of banes equal to your Corruption score."
    ada = caster(f"Aftereffect: Make a Will challenge roll {counted}").but(corruption=2)
    (row,) = [line for name, line in lines(ada).items() if name.startswith("Hex: ")]
    assert row.roll().sides == (20, 6, 6)
    assert lines(caster(f"{STRIKE}You make the roll {counted}").but(corruption=3))["Hex"].roll().sides == (20, 6, 6, 6)
    line = lines(caster(f"{STRIKE}If it is a saint, you make the roll {counted}").but(corruption=3))["Hex"]
    (key,) = [option.key for option in line.options if "saint" in option.label]
    assert (line.roll().sides, line.roll(**{key: True}).sides) == ((20,), (20, 6, 6, 6))


def test_a_rest_ends_a_condition_that_lasts_until_one():
    slowed = struck(SAVE + "become slowed until it completes a rest.", 1).character
    assert [held.name for held in slowed.play.conditions] == ["Slowed"]
    assert gauges.rested(slowed).play.conditions == ()
    assert gauges.rested(struck(SAVE + "become slowed.", 1).character).play.conditions != ()
