"""A situation is offered with its words, and counts only when the table says so."""

from fractions import Fraction

import pytest

from grimsheet.encounters import acting
from grimsheet.encounters.forecast.summary import forecast
from grimsheet.encounters.worth.first_round import Yardstick
from grimsheet.games import definition, evaluate
from grimsheet.play.listing import listing
from support.fights import DAEMONIA, LIGHT, LORD, after, attack, built, creature, lineup, roll_of
from support.situations import ENTERS, POISONED, WARY, troll, witch


def lines(character):
    sheet, game = evaluate(character), definition(evaluate(character).game)
    return {line.name: line for line in listing(sheet, game.rolls().rollables(sheet), game.fight(), ())}


def tick(options, words):
    (key,) = [option.key for option in options if words.lower() in option.label.lower()]
    return {key: True}


def played(character, name, *faces, **settings):
    result = lines(character)[name].roll(**settings).resolve(faces)
    return result.edit(character), result


def keys(now):
    return [fighter.key for fighter in now.fighters]


def ticked_roll(now, key, name, targets, *words):
    action = next(action for action in now[key].actions if action.name == name)
    options = acting.options(now, key, action, targets)
    return roll_of(now, key, name, targets, **{key: True for phrase in words for key in tick(options, phrase)})


def test_extra_damage_is_a_tick_on_its_own_action_alone():
    venom = lines(witch())["Venom"]
    assert [option.label for option in venom.options if option.is_situation] == [f"{POISONED}: +3d6 damage"]
    assert not any(option.is_situation for option in lines(witch())["Dagger"].options)
    assert venom.roll().resolve((15,)).then[0].sides == (6,)
    assert venom.roll(**tick(venom.options, POISONED)).resolve((15,)).then[0].sides == (6, 6, 6, 6)


def test_rows_stand_under_their_action():
    names = list(lines(witch()))
    assert names[names.index("Venom") :][:3] == ["Venom", "Venom: Sacrifice", "Venom: Aftereffect"]


def test_what_follows_a_20_plus_is_a_row_and_a_distance_alone_is_none():
    situations = [
        {"words": "Attack Roll 20+", "applies": "added", "inflicts": "Prone"},
        {"words": "If it flees", "measures": ["3 yards"]},
    ]
    offered = lines(troll(attacks=[attack(0, "1d6", situations=situations)]))
    assert [name for name in offered if name.startswith("Strike")] == ["Strike", "Strike: Attack Roll 20+"]
    assert not any(option.is_situation for option in offered["Strike"].options)


def test_a_sacrifice_spends_a_casting_and_an_aftereffect_none():
    healed, _ = played(witch(play={"damage": 5}), "Venom: Sacrifice", 4)
    assert (healed.play.damage, healed.play.times_used("Venom")) == (1, 1)
    mad, result = played(witch(), "Venom: Aftereffect", 9, 2)
    assert (evaluate(mad)["insanity"], mad.play.used, result.outcome) == (2, (), "Failure")
    assert [(condition.name, condition.turns) for condition in mad.play.conditions] == [("Frightened", 2)]
    assert played(witch(), "Venom: Aftereffect", 10, 2)[0] == witch()


def test_typed_totals_settle_what_befalls_its_user():
    roll = lines(witch())["Venom: Aftereffect"].roll().with_totals([7, 3])
    assert roll.sides == () and evaluate(roll.resolve(()).edit(witch()))["insanity"] == 3


def test_a_sacrifice_uses_up_an_incantation():
    scroll = witch().spells[0].but(incantation=True)
    assert played(witch().but(spells=[scroll]), "Venom: Sacrifice", 4)[0].spells == ()


def test_a_spells_boon_is_offered_only_while_the_spell_runs():
    assert not any(option.is_situation for option in lines(witch())["Dagger"].options)
    cast, _ = played(witch(), "Dread")
    assert [(condition.name, condition.turns) for condition in cast.play.conditions] == [("Dread", 6)]
    dagger = lines(cast)["Dagger"]
    assert dagger.roll().sides == (20,)
    assert dagger.roll(**tick(dagger.options, "frightened")).sides == (20, 6)
    assert not any(option.is_situation for option in lines(cast)["Will"].options)


def test_a_row_lands_on_the_chosen_and_pays_nothing_for_its_spell():
    now = lineup([witch()], troll(), troll("Ogre"))
    ada, first, second = keys(now)
    then = after(now, roll_of(now, ada, f"Brambles: {ENTERS}", [first, second]), 3, 4, 9, 10)
    assert [then[key].health.value for key in (first, second)] == [43, 50]
    assert then[ada].character.play.used == ()


def test_what_befalls_its_user_spares_whoever_is_selected():
    now = lineup([witch()], troll())
    ada, foe = keys(now)
    then = after(now, roll_of(now, ada, "Venom: Aftereffect", [foe]), 2, 3)
    assert (then[ada].sheet["insanity"], then[foe].character) == (3, now[foe].character)


def test_a_tick_joins_the_one_roll_of_an_encounter():
    now = lineup([witch()], troll())
    ada, foe = keys(now)
    roll = ticked_roll(now, ada, "Venom", [foe], POISONED)
    then = after(now, roll, 15, 1, 2, 3, 4)
    assert (then[foe].health.value, then[ada].character.play.times_used("Venom")) == (40, 1)
    assert POISONED in roll.resolve((15, 1, 2, 3, 4)).detail


def test_other_dice_take_the_place_of_the_usual_and_pay_their_own_uses():
    weak = {"words": "if it is injured", "applies": "instead", "damage": "1d3", "inflicts": "Prone", "uses": 1}
    now = lineup([witch()], troll(attacks=[attack(0, "2d6", inflicts="Dazed", situations=[weak])]))
    ada, foe = keys(now)
    roll = ticked_roll(now, foe, "Strike", [ada], "injured")
    assert roll.sides == (20, 3)
    then = after(now, roll, 15, 2)
    assert then[ada].health.value == 8 and [held.name for held in then[ada].character.play.conditions] == ["Prone"]
    assert "no use left" in ticked_roll(then, foe, "Strike", [ada], "injured").warning


def test_a_targets_own_situations_are_ticks_on_what_is_used_against_it():
    now = lineup([witch()], troll(abilities=[WARY]))
    ada, foe = keys(now)
    assert roll_of(now, ada, "Dagger", [foe]).odds.success == Fraction(11, 20)
    assert ticked_roll(now, ada, "Dagger", [foe], "ranged").odds.success == Fraction(9, 20)
    resisted = ticked_roll(now, ada, f"Brambles: {ENTERS}", [foe], "resists")
    assert resisted.sides == (6, 6, 20, 6)
    assert after(now, resisted, 3, 4, 9, 1)[foe].character == now[foe].character
    assert "Defense 12" in lines(now[foe].character)["Wary: against ranged attacks"].roll().working


def test_a_passive_trait_adds_to_each_of_several_attacks():
    pack = {"name": "Pack", "situations": [{"words": "beside a friend", "adds_to": "weapon", "boons": 1}]}
    twice = {"name": "Twice", "makes": ["Strike", "Strike"]}
    now = lineup([witch()], troll(attacks=[attack(0, "1")], abilities=[pack], special_attacks=[twice]))
    ada, foe = keys(now)
    assert roll_of(now, foe, "Twice", [ada]).sides == (20, 20)
    assert ticked_roll(now, foe, "Twice", [ada], "friend").sides == (20, 6, 20, 6)


def test_a_weapon_offers_its_situations_once_and_other_dice_keep_the_rules_bonus():
    situations = [
        {"words": "under the moon", "applies": "instead", "damage": "1d3"},
        {"words": "against the fey", "adds_to": "weapon", "maddens": "2"},
    ]
    blade = {"name": "Dagger", "damage": "1d6", "equipped": True, "situations": situations}
    adjustments = [{"stat": "weapon_dice", "add": 1}]
    ada = built(
        LORD, "Ada", ancestry="Human", inventory=[blade, {"name": "Club", "equipped": True}], adjustments=adjustments
    )
    now = lineup([ada], built(LORD, "Bo", ancestry="Human"))
    user, foe = keys(now)
    roll = ticked_roll(now, user, "Dagger", [foe], "moon", "fey")
    assert roll.sides == (20, 3, 6) and after(now, roll, 15, 1, 1)[foe].sheet["insanity"] == 2


def test_a_flat_bonus_stays_with_other_dice():
    club = {"name": "Club", "category": "melee", "damage": "1d6", "equipped": True}
    club["situations"] = [{"words": "thrown", "applies": "instead", "damage": "1d4"}]
    for bonus in (2, -1):
        ada = built(LIGHT, "Ada", inventory=[club], adjustments=[{"stat": "melee_damage", "set": bonus}])
        line = lines(ada)["Club"]
        damage = line.roll(**tick(line.options, "thrown")).resolve((3, 4)).then[0]
        assert (damage.sides, damage.resolve((3,)).outcome) == ((4,), f"{3 + bonus} damage")


def test_corruption_is_gained_with_a_failed_save():
    curse = {"name": "Curse", "save": "will", "corrupts": "1d3"}
    now = lineup([witch()], troll(special_actions=[curse]))
    ada, foe = keys(now)
    gained = [after(now, roll_of(now, foe, "Curse", [ada]), d20, 2)[ada].sheet["corruption"] for d20 in (9, 10)]
    assert gained == [2, 0]


def test_each_foe_keeps_the_insanity_that_it_gains():
    bandit = built(LORD, "Bo", ancestry="Human")
    now = lineup([troll("Ada", special_actions=[{"name": "Whisper", "maddens": "2"}])], bandit, bandit)
    for _ in range(2):
        now = after(now, roll_of(now, "Ada", "Whisper", ["Bo#1"]))
    assert [foe.sheet["insanity"] for foe in now.foes] == [4, 0]
    assert [held.turns for held in now["Bo#1"].character.play.conditions] == [4]


def test_magic_dice_fill_a_tick_and_a_later_row_asks_for_them():
    situations = [
        {"words": "If [dice] is 3 or more", "applies": "added", "damage": "[sum]"},
        {"words": "When it bursts", "damage": "[sum]+[dice]"},
    ]
    mage = built(LIGHT, "Ada", spells=[{"name": "Boil", "damage": "[dice]", "situations": situations}])
    now = lineup([mage], creature(LIGHT, "Troll", {"max_hp": 50}))
    ada, foe = keys(now)
    settings = tick(lines(mage)["Boil"].options, "3 or more") | {"dice": 3}
    assert after(now, roll_of(now, ada, "Boil", [foe], **settings), 1, 2, 4)[foe].health.value == 50 - 3 - 7
    assert played(mage, "Boil", 1, 2, 4, **settings)[1].outcome == "Sum 7: 10 damage"
    then = after(now, roll_of(now, ada, "Boil: When it bursts", [foe], dice=2, sum=9))
    assert (then[foe].health.value, then[ada].character) == (39, mage)


def test_a_queue_pays_for_a_tick_and_a_row():
    situations = [
        {"words": "If it bleeds", "applies": "added", "damage": "2d4", "cost": 2, "cost_of": "stamina"},
        {"words": "When it falls", "damage": "3", "cost": 1, "cost_of": "stamina"},
    ]
    stats = {"health": 50, "ac": 5, "dr": 0, "stamina": 10}
    biter = creature(DAEMONIA, "Biter", stats, attack(0, "1d6", situations=situations))
    now = lineup([biter], creature(DAEMONIA, "Troll", stats))
    user, foe = keys(now)
    then = after(now, ticked_roll(now, user, "Strike", [foe], "bleeds"), 15, 1, 2, 3)
    then = after(then, roll_of(then, user, "Strike: When it falls", [foe]))
    assert then[foe].health.value == 41
    assert {gauge.label: gauge.value for gauge in then.rules.gauges(then[user].sheet)}["Stamina"] == 7


def test_figures_leave_situations_out_and_name_them():
    ada = witch()
    plain = ada.but(spells=[spell.but(situations=None) for spell in ada.spells])
    foe = troll(attacks=[attack(0, "1d6")])
    rounds = [Yardstick(evaluate(foe)).measure(evaluate(character)) for character in (ada, plain)]
    assert rounds[0].dealt.value == rounds[1].dealt.value
    assert any(POISONED in phrase for phrase in rounds[0].unread_dealt)
    figures = [forecast(lineup([character], foe), 50) for character in (ada, plain)]
    assert figures[0].rounds == figures[1].rounds
    assert f"Brambles: {ENTERS}" in figures[0].unused["Ada"] and POISONED in " ".join(figures[0].main_unused["Ada"])


def test_the_forecast_plays_a_condition_on_a_20_plus_and_names_insanity():
    def wins(**more):
        foe = creature(LORD, "Ghoul", {"health": 12, "defense": 5}, attack(30, "1", **more))
        return forecast(lineup([troll("Ada", attacks=[attack(30, "3")])], foe), 20)

    assert wins().win == 1
    assert wins(inflicts_20="Stunned").win == 0  # each of its rolls is a 20+, and the stunned cannot act
    assert wins(maddens="1d3", repeats=True).main_unused["Ghoul"] == ("Insanity of Strike", "later rounds of Strike")


@pytest.mark.parametrize("character, count", [(witch(), 5), (troll(), 0)])
def test_calc_lists_them_only_if_there_are_any(character, count):
    listed = evaluate(character).as_json().get("situations", [])
    assert len(listed) == count
    if count:
        assert next(row for row in listed if row["words"] == "Aftereffect") == {
            "name": "Venom: Aftereffect",
            "of": "Venom",
            "words": "Aftereffect",
            "whom": "user",
            "applies": "alone",
            "save": "will",
            "maddens": "1d3",
        }
