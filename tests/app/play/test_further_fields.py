"""Expended castings, ranks, counted boons, second stats, killing and factors, on the Play page and in an encounter."""

from fractions import Fraction
from itertools import product

import pytest

from grimsheet.core.actions.dice import Dice, DiceError
from grimsheet.encounters import acting
from grimsheet.encounters.forecast.summary import forecast
from grimsheet.encounters.worth.first_round import Yardstick
from grimsheet.games import evaluate
from grimsheet.games.demon_lord.play.odds import Check
from grimsheet.games.demon_lord.print.sheet import talent_abilities
from grimsheet.play.action_facts import action_facts
from support.casters import fighter, goblin, in_fight, key_of, lines, played
from support.fights import DAEMONIA, LIGHT, LORD, after, attack, built, creature, lineup, roll_of
from support.further import MEND, SMITE, priest, talent
from support.situations import troll

WARD = [{"stat": "defense", "amount": 1}]


def picking(options, field, choice):
    """Returns the setting that picks the choice whose words start so."""
    (option,) = [option for option in options if field in option.label]
    (value,) = [value for value, words in option.choices.items() if words.startswith(choice)]
    return {option.key: value}


def picked(character, name, field, choice):
    line = lines(character)[name]
    return line.roll(**picking(line.options, field, choice))


def picked_in_fight(now, user, name, target, field, choice):
    key, aimed = fighter(now, user).key, [fighter(now, target).key]
    action = next(action for action in now[key].actions if action.name == name)
    return roll_of(now, key, name, aimed, **picking(acting.options(now, key, action, aimed), field, choice))


def held(character):
    return {condition.name: condition.turns for condition in character.play.conditions}


def foe(**stats):
    usual = {"health": 50, "defense": 10, "strength": 10, "agility": 10, "will": 10, "insanity": 0, "corruption": 0}
    return creature(LORD, "Ogre", usual | stats, attack(0, "7"))


def test_only_spells_of_its_traditions_with_castings_left_are_offered():
    ada = played(priest(MEND), "Raise")  # Power 3 gives one casting of rank 3, two of rank 1 and four of rank 0
    (option,) = [option for option in lines(ada)["Mend"].options if option.choices]
    assert list(option.choices.values()) == ["Pick one…", "Salve, rank 0 (4 left)", "Knit, rank 1 (2 left)"]


@pytest.mark.parametrize(("spell", "dice"), [("Raise", 3), ("Knit", 1), ("Salve", 1)])
def test_an_action_spends_the_picked_casting_and_heals_by_its_rank(spell, dice):
    ada = priest(MEND, play={"damage": 9})
    roll = picked(ada, "Mend", "Spell to expend", spell)
    assert roll.sides == (6,) * dice
    healed = roll.resolve((2,) * dice).edit(ada)
    assert (healed.play.damage, [(used.name, used.times) for used in healed.play.used]) == (9 - 2 * dice, [(spell, 1)])


def test_no_spell_is_picked_for_the_player():
    with pytest.raises(DiceError, match="Pick the spell that Mend expends"):
        lines(priest(MEND))["Mend"].roll()
    flat = talent("Jolt", expends=["any"], damage="3")
    assert "none is picked" in lines(priest(flat))["Jolt"].roll().warning


def test_a_tick_expends_on_a_miss_too_and_adds_its_dice_to_a_hit():
    ada = priest(SMITE)
    assert lines(ada)["Dagger"].roll().sides == (20,)
    roll = picked(ada, "Dagger", "Smite", "Flare")
    assert roll.resolve((1, 1)).edit(ada).play.times_used("Flare") == 1
    assert roll.resolve((15, 1)).then[0].sides == (3, 6, 6, 6)
    now = lineup([ada], troll())
    now = after(now, picked_in_fight(now, "Ada", "Dagger", "Troll", "Smite", "Flare"), 15, 1, 1, 2, 3, 4)
    assert (fighter(now, "Troll").health.value, fighter(now, "Ada").character.play.times_used("Flare")) == (40, 1)


def test_a_last_casting_cannot_be_both_cast_and_expended_unremarked():
    ada = priest(SMITE | {"adds_to": "attack"})
    assert "Flare has too few castings" in picked(ada, "Flare", "Smite", "Flare").warning
    assert not picked(ada, "Flare", "Smite", "Knit").warning


def test_a_row_and_an_own_tick_take_the_rank():
    more = {"words": "If it is undead", "applies": "added", "damage": "[rank]"}
    row = {"words": "When you are struck", "expends": ["Fire"], "damage": "[rank]d6"}
    now = lineup([priest(talent("Bolt", expends=["any"], damage="1", situations=[more, row]))], troll())
    key, aimed = fighter(now, "Ada").key, [fighter(now, "Troll").key]
    options = acting.options(now, key, next(own for own in now[key].actions if own.name == "Bolt"), aimed)
    roll = roll_of(
        now, key, "Bolt", aimed, **picking(options, "Spell to", "Raise"), **{key_of(options, "undead"): True}
    )
    spent = fighter(now := after(now, roll), "Ada").character.play
    assert (fighter(now, "Troll").health.value, spent.times_used("Raise")) == (46, 1)
    now = after(now, picked_in_fight(now, "Ada", "Bolt: When you are struck", "Troll", "Spell to", "Flare"), 1, 2)
    assert (fighter(now, "Troll").health.value, fighter(now, "Ada").character.play.times_used("Flare")) == (43, 1)


def test_without_expends_the_rank_is_asked_and_ranks_stays_apart():
    ada = priest(talent("Echo", damage="[rank]d6+[ranks]"))
    roll = picked(ada, "Echo", "Rank", "Rank 4")
    result = roll.resolve((1, 1, 1, 1))
    assert (result.outcome, result.edit(ada).play.used) == ("5 damage", ())


def test_a_defence_expends_its_users_casting():
    ward = {"words": "When attacked", "applies": "defending", "expends": ["Life"], "boons": -1, "boons_times": "[rank]"}
    ada = priest(talent("Ward", situations=[ward]))
    now = lineup([ada], foe())
    roll = picked_in_fight(now, "Ogre", "Strike", "Ada", "Ward", "Raise")
    assert roll.sides == (20, 6, 6, 6)
    assert fighter(after(now, roll, 2, 1, 1, 1), "Ada").character.play.times_used("Raise") == 1
    assert picked(ada, "Ward: When attacked", "Spell to", "Knit").resolve(()).edit(ada).play.times_used("Knit") == 1


def test_a_creature_expends_a_spell_at_the_rank_that_is_picked():
    spells = [{"name": "Spark", "tradition": "Fire", "uses": 2, "text": "It glows."}]
    blast = {"name": "Blast", "expends": ["Fire"], "damage": "[rank]d6"}
    now = lineup([priest()], creature(LORD, "Hag", {"health": 9, "power": 2}, spells=spells, special_actions=[blast]))
    now = after(now, picked_in_fight(now, "Hag", "Blast", "Ada", "Spell to", "Spark, rank 2"), 1, 2)
    assert (fighter(now, "Ada").health.value, fighter(now, "Hag").character.play.times_used("Spark")) == (7, 1)


@pytest.mark.parametrize(("boons", "keeps"), [(1, 0), (-1, 0), (0, 0), (0, 1)])
def test_the_chance_with_rolled_boons_is_that_of_all_faces(boons, keeps):
    check = Check(13, 1, boons, keeps, ((1, Dice((2,))),))
    every = list(product(*(range(1, sides + 1) for sides in check.sides)))
    assert check.chance() == Fraction(sum(bool(check.verdict(faces)) for faces in every), len(every))


def test_dice_say_how_many_boons_count():
    aim = talent("Aim", roll="will", against="agility", boons=1, boons_times="1d3")
    roll = lines(priest(aim))["Aim"].roll()
    assert roll.sides == (3, 20, 6, 6, 6)
    assert [roll.resolve((count, 5, 1, 2, 6)).outcome for count in (1, 2, 3)] == ["Miss", "Miss", "Hit"]
    tick = talent("Luck", adds_to="roll", boons=1, boons_times="1d3")
    line = lines(priest(tick))["Dagger"]
    assert line.roll(**{key_of(line.options, "Luck: 1 boon × 1d3"): True}).sides == (3, 20, 6, 6, 6)


def test_dice_and_stats_count_the_banes_on_a_save():
    for times, faces in (("1d3", (2, 14, 1, 5, 1)), ("[power]", (14, 1, 5, 1)), ("[target_corruption]", (14, 1, 5))):
        curse = talent("Curse", save="will", save_boons=-1, boons_times=times, damage="4")
        now = lineup([priest(curse)], foe(corruption=2))
        assert fighter(after(now, in_fight(now, "Ada", "Curse", "Ogre"), *faces), "Ogre").health.value == 46


def test_a_targets_stat_is_asked_for_on_the_play_page_and_known_in_an_encounter():
    judge = talent("Judge", roll="will", against="will", boons=1, boons_times="[target_corruption]")
    ada = priest(judge, talent("Zeal", adds_to="weapon", boons=1, boons_times="[target_corruption]"))
    with pytest.raises(DiceError, match="the target’s corruption"):
        lines(ada)["Judge"].roll()
    assert picked(ada, "Judge", "The target’s", "The target’s corruption: 0").sides == (20,)
    assert picked(ada, "Dagger", "Zeal", "The target’s corruption: 99").sides[:3] == (20, 6, 6)
    now = lineup([ada], foe(corruption=2))
    assert in_fight(now, "Ada", "Judge", "Ogre").sides == (20, 6, 6)
    assert in_fight(now, "Ada", "Dagger", "Ogre", "Zeal").sides == (20, 6, 6, 3)


def test_a_weapons_boons_are_counted_without_its_users_banes():
    blade = {"name": "Blade", "category": "melee", "damage": "1d6", "boons": 1, "boons_times": "[power]"}
    ada = priest(inventory=[blade], play={"conditions": ["Impaired"]})
    assert lines(ada)["Blade"].roll().sides == (20, 6, 6)


def test_what_it_starts_is_rolled():
    vigor = talent("Vigor", starts=[{"stat": "health", "amount": 1}], imposes_times="1d6", lasts_times="1d3", lasts=6)
    ada = played(priest(vigor), "Vigor", 4, 2)
    assert (evaluate(ada)["health"], held(ada)) == (14, {"Vigor": 12})
    now = lineup([priest(vigor)], troll())
    assert fighter(after(now, roll_of(now, fighter(now, "Ada").key, "Vigor", []), 5, 1), "Ada").sheet["health"] == 15


def test_what_it_starts_follows_the_rank_and_a_stat():
    ada = priest(talent("Shell", expends=["any"], starts=WARD, imposes_times="1+[rank]", lasts_times="[power]"))
    shelled = picked(ada, "Shell", "Spell to", "Flare").resolve(()).edit(ada)
    assert (evaluate(shelled)["defense"], held(shelled)) == (13, {"Shell": 3})


def test_a_tick_asks_for_the_dice_of_what_it_starts():
    parry = {"words": "With a shield", "applies": "defending", "starts": WARD, "imposes_times": "1d6"}
    now = lineup([priest(talent("Parry", situations=[parry]))], foe())
    assert picked_in_fight(now, "Ogre", "Strike", "Ada", "Parry", "1d6: 4").odds.success == Fraction(7, 20)


@pytest.mark.parametrize(("calm", "conditions"), [(False, {"Frightened": 5}), (True, {})])
def test_a_length_takes_the_insanity_total_after_the_gain(calm, conditions):
    rave = talent("Rave", maddens="1d3", without_fright=calm, inflicts="Impaired", lasts_times="[target_insanity]")
    now = lineup([priest(rave)], foe(insanity=2))
    ogre = fighter(after(now, in_fight(now, "Ada", "Rave", "Ogre"), 3), "Ogre")
    assert (ogre.sheet["insanity"], held(ogre.character)) == (5, {"Impaired": 5} | conditions)
    assert "turns equal to the target’s insanity" in lines(priest(rave))["Rave"].roll().working


def test_a_user_gains_insanity_without_fright():
    toll = {"words": "Aftereffect", "whom": "user", "maddens": "2", "without_fright": True}
    ada = played(priest(talent("Toll", situations=[toll])), "Toll: Aftereffect")
    assert (ada.insanity, held(ada)) == (2, {})


def test_a_length_of_0_inflicts_nothing():
    now = lineup([priest(talent("Shame", inflicts="Dazed", lasts_times="[target_corruption]"))], foe())
    assert held(fighter(after(now, in_fight(now, "Ada", "Shame", "Ogre")), "Ogre").character) == {}


def test_effects_on_a_target_take_dice_and_its_stats():
    slow = [{"stat": "defense", "amount": -1}]
    sap = talent("Sap", imposes=slow, imposes_times="1d3+[target_corruption]", lasts_times="1d6")
    now = lineup([priest(sap)], foe(corruption=2))
    ogre = fighter(after(now, in_fight(now, "Ada", "Sap", "Ogre"), 1, 4), "Ogre")
    assert (ogre.sheet["defense"], held(ogre.character)) == (7, {"Sap": 4})


@pytest.mark.parametrize(("will", "better", "to_hit"), [(13, "Will", 3), (8, "Intellect", 0)])
def test_the_better_of_two_stats_is_rolled_and_named(will, better, to_hit):
    ada = priest(talent("Bleed", roll="intellect", or_roll="will", against="strength", damage="1"), will=will)
    said = f"Rolls with {better}, the better of Intellect and Will"
    roll = lines(ada)["Bleed"].roll()
    assert roll.odds.success == Fraction(11 + to_hit, 20) and said in roll.working
    assert said in in_fight(lineup([ada], foe()), "Ada", "Bleed", "Ogre").resolve((10,)).detail


def test_a_weapon_may_have_a_second_stat():
    ada = priest(inventory=[{"name": "Rod", "category": "melee", "damage": "1d6", "or_roll": "will"}], will=14)
    assert lines(ada)["Rod"].roll().odds.success == Fraction(15, 20)


def test_a_target_saves_with_its_better_stat():
    ada = priest(talent("Gust", save="strength", or_save="agility", damage="4"))
    result = in_fight(lineup([ada], foe(agility=14)), "Ada", "Gust", "Ogre").resolve((6,))
    assert "Agility: 6 + 4 = 10 against 10, saved" in result.detail
    assert "Strength or Agility roll" in lines(ada)["Gust"].roll().working


def test_killing_passes_health_and_immunities_but_not_a_save():
    doom = talent("Doom", save="will", kills=True, situations=[{"words": "If it has Health 20 or less", "kills": True}])
    now = lineup([priest(doom)], troll(immune=["damage"]))
    fates = [fighter(after(now, in_fight(now, "Ada", "Doom", "Troll"), face), "Troll").state for face in (9, 10)]
    assert fates == ["Dead", ""]
    row = "Doom: If it has Health 20 or less"
    assert fighter(after(now, in_fight(now, "Ada", row, "Troll")), "Troll").state == "Dead"
    with pytest.raises(DiceError, match="Choose a target"):
        roll_of(now, fighter(now, "Ada").key, row, [])
    result = lines(priest(doom))[row].roll().resolve(())
    assert (result.outcome, result.edit(priest(doom)).play.damage) == ("Kills", 0)


def test_a_tick_kills_on_a_hit_and_a_players_character_dies_outright():
    now = lineup(
        [priest()], troll(attacks=[attack(0, "1")], abilities=[{"name": "Doom", "adds_to": "attack", "kills": True}])
    )
    roll = in_fight(now, "Troll", "Strike", "Ada", "Doom: Kills")
    assert [fighter(after(now, roll, face), "Ada").state for face in (10, 9)] == ["Dead", ""]


def test_demons_of_light_has_second_saves_and_killing():
    gaze = {"name": "Gaze", "save": "might", "or_save": "save", "kills": True}
    bo = built(LIGHT, "Bo", adjustments=[{"stat": "max_hp", "set": 10}, {"stat": "save", "set": 19}])
    now = lineup([bo], goblin(special_actions=[gaze]))
    roll = in_fight(now, "Goblin", "Gaze", "Bo")
    assert [fighter(after(now, roll, *faces), "Bo").state for faces in ((10, 10), (9, 9))] == ["Dead", ""]


def test_a_game_names_the_fields_that_it_does_not_play():
    sheet = evaluate(creature(DAEMONIA, "Biter", {"health": 20}, attack(0, "1d6", kills=True, expends=["any"])))
    facts = action_facts(sheet, sheet.actions[0])
    assert "Expends a casting of (left to the table); The target dies (left to the table)" in facts


def test_a_share_of_none_takes_all_the_damage_away():
    dodge = {"words": "When you dodge", "applies": "defending", "share": "none"}
    now = lineup([priest(talent("Dodge", situations=[dodge]))], foe())
    assert fighter(after(now, in_fight(now, "Ogre", "Strike", "Ada", "no damage"), 15), "Ada").health.value == 10
    spare = {"words": "To spare it", "adds_to": "weapon", "share": "none"}
    line = lines(priest(talent("Mercy", situations=[spare])))["Dagger"]
    assert line.roll(**{key_of(line.options, "spare"): True}).resolve((15,)).then[0].resolve((3,)).outcome == "0 damage"


def test_the_forecast_and_a_first_round_name_what_they_leave_out():
    blade = {"name": "Blade", "category": "melee", "damage": "1d6", "kills": True}
    ada = priest(SMITE, talent("Bolt", expends=["any"], damage="9d6"), spells=[], inventory=[blade])
    first = Yardstick(evaluate(foe())).measure(evaluate(ada))
    assert first.dealt.value == pytest.approx(3.5 * 11 / 20)
    assert first.unread_dealt == ("the killing by Blade", "Smite")
    said = str(forecast(lineup([ada], foe()), fights=20).as_json())
    assert all(name in said for name in ("the killing by Blade", "Smite", "Bolt"))


def test_a_first_round_counts_rolled_boons_and_the_better_save():
    aim = talent("Aim", roll="will", against="defense", boons=1, boons_times="1d2", damage="20")
    gust = talent("Gust", save="strength", or_save="agility", damage="20")
    # One boon adds 7/2 on average, and the higher of two 161/36. Agility 14 fails on a 5 or less.
    for own, mean in ((aim, 11 + (7 / 2 + 161 / 36) / 2), (gust, 5)):
        dealt = Yardstick(evaluate(foe(agility=14))).measure(evaluate(priest(own, spells=[]))).dealt
        assert dealt.value == pytest.approx(mean)


def test_a_tick_stays_on_offer_for_as_long_as_its_factor_says():
    tick = {"words": "While it lasts", "adds_to": "attack", "boons": 1, "lasts_times": "1+[rank]"}
    ada = priest(talent("Fury", expends=["any"], situations=[tick]))
    furious = picked(ada, "Fury", "Spell to", "Flare").resolve(()).edit(ada)
    line = lines(furious)["Dagger"]
    assert (held(furious), line.roll(**{key_of(line.options, "Fury"): True}).sides) == ({"Fury": 3}, (20, 6))


def test_the_printed_entry_gets_a_sentence_unless_its_text_has_one():
    told = talent("Told", text="Expend a casting, and the target dies.", expends=["any"], kills=True)
    texts = {ability.name: ability.text for ability in talent_abilities(evaluate(priest(MEND, told)))}
    assert texts["Mend"] == "Expends a casting of Life or Theurgy. A lower rank counts as 1."
    assert texts["Told"] == told["text"]


def test_what_it_starts_may_go_by_a_targets_stat():
    ada = priest(talent("Feed", damage="1", starts=WARD, imposes_times="[target_corruption]"))
    now = lineup([ada], foe(corruption=2))
    assert fighter(after(now, in_fight(now, "Ada", "Feed", "Ogre")), "Ada").sheet["defense"] == 12
    assert (
        evaluate(picked(ada, "Feed", "The target’s", "The target’s corruption: 0").resolve(()).edit(ada))["defense"]
        == 10
    )


def test_a_row_that_spends_its_talents_use_waits_for_its_pause():
    text = "When a creature hits you, it takes 1d6 damage. "
    ada = priest(talent("Kick", text=text + "Once you use it, you must wait 1 minute before you can use it again."))
    roll = lines(ada)["Kick: When a creature hits you"].roll()
    assert not roll.warning
    assert "Kick recharges" in lines(roll.resolve((3,)).edit(ada))["Kick: When a creature hits you"].roll().warning
