"""What is offered for a phrase that was not read, and what an answer does."""

from dataclasses import replace

import pytest

from grimsheet.content.kept_answers import with_answers_of
from grimsheet.content.offered_answers import offered_answers
from grimsheet.core.actions.amounts import with_unit
from grimsheet.core.actions.dice import DiceError
from grimsheet.core.sheets.ready_action import Offered
from grimsheet.files.records import from_record
from grimsheet.games import evaluate
from grimsheet.play.action_facts import action_facts, tick_facts
from grimsheet.play.situations import joined
from grimsheet.play.unread import for_one_roll, meanings, remembered
from grimsheet.statblock.text import stat_blocks
from grimsheet.text.quotations import quoted_sentences

STRIKES = {"against": "agility", "damage": "2d6"}


def offer(phrase, before="", game="demon-lord", **fields):
    spell = {"name": "Hex", "text": f"It hisses. {before}{phrase}.", "unread": [phrase], **fields}
    spell |= {"tradition": "Curse"} if game == "demon-lord" else {}
    sheet = evaluate(from_record({"game": game, "spells": [spell]}))
    (action,) = [action for action in sheet.actions if action.name == "Hex"]
    return sheet, offered_answers(sheet, action.source)[0]


def kept(sheet, answer, typed, **changes):
    return remembered(sheet, sheet.character, replace(answer, typed=typed, **changes)).spells[0]


@pytest.mark.parametrize(
    ("before", "phrase", "meaning", "is_asked", "is_sometimes"),
    [
        ("", "The target takes 1d6 damage per rank", "damage", True, False),
        ("", "The target heals 1d6 damage per rank", "heals", True, False),
        ("", "It gains 1 Insanity per candle", "maddens", True, False),
        ("", "It removes 1 Corruption per candle", "less_corrupts", True, False),
        ("", "You make the roll with 1 bane per candle", "banes", True, False),
        ("", "If it is already poisoned, it takes 1d6 extra damage and howls", "damage", True, True),
        ("", "On a failure, it takes 1 damage per rank", "damage", True, True),
        ("Attack Roll 20+: ", "It takes 1d6 extra damage per rank", "damage", True, True),
        ("Sacrifice: ", "You heal 1d6 damage per rank", "heals", False, True),
        ("", "You take 2 damage per rank", "damage", False, True),
        ("", "Attack rolls against you have 1 bane per rank", "banes", False, True),
        ("", "The smoke has a radius of twice your height", "measures", False, False),
        ("", "A purse of 4d6x10 gold appears", "text", False, False),
        ("", "It reduces the damage of a fall by 1d6", "text", False, False),
        ("", "It takes half damage from cold", "text", False, False),
    ],
)
def test_the_words_choose_what_is_offered(before, phrase, meaning, is_asked, is_sometimes):
    _, answer = offer(phrase, before, **STRIKES)
    assert (answer.meaning, answer.is_asked, answer.is_sometimes, answer.typed) == (meaning, is_asked, is_sometimes, "")


def test_a_game_offers_only_the_meanings_that_it_has():
    lord, light, daemonia = (
        meanings(evaluate(from_record({"game": game}))) for game in ("demon-lord", "demons-of-light", "daemonia")
    )
    assert "maddens" in lord and "save_bonus" not in lord
    assert light["save_banes"] == "Disfavor, save" and "maddens" not in light
    assert list(daemonia) == ["damage", "heals", "to_hit", "lasts", "measures", "text"]


@pytest.mark.parametrize(
    ("meaning", "typed", "field", "value"),
    [
        ("damage", "[power]d6", "damage", "2d6 plus [power]d6"),
        ("banes", "2", "boons", -2),
        ("save_boons", "1", "save_boons", 1),
        ("maddens", "d3", "maddens", "1d3"),
        ("less_corrupts", "1", "corrupts", "-1"),
        ("lasts", "1d6", "lasts_times", "1d6"),
        ("measures", "[level]d6 yards", "measures", ("[level]d6 yards",)),
    ],
)
def test_an_answer_goes_into_its_field(meaning, typed, field, value):
    sheet, answer = offer("It grows by the knot", save="will", inflicts="Dazed", **STRIKES)
    spell = kept(sheet, answer, typed, meaning=meaning)
    assert (getattr(spell, field), spell.unread, spell.situations) == (value, (), None)


@pytest.mark.parametrize(
    ("meaning", "typed", "cause"),
    [
        ("damage", "[sum]", 'no stat called "sum"'),
        ("damage", "lots", "is not dice"),
        ("boons", "1d3", "plain number"),
        ("measures", "1d6", "a unit"),
        ("text", "3", "Choose what"),
    ],
)
def test_a_bad_answer_says_why(meaning, typed, cause):
    with pytest.raises(DiceError, match=cause):
        kept(*offer("It grows by the knot", **STRIKES), typed, meaning=meaning)


def test_what_holds_sometimes_becomes_a_situation_and_leaves_the_action_alone():
    spell = kept(*offer("You heal 1d6 damage per rank", "Sacrifice: ", **STRIKES), "3d6")
    (own,) = spell.situations
    assert (spell.heals, spell.damage, spell.unread) == (None, "2d6", ())
    assert (own.words, own.heals, own.whom, own.spends_use) == (
        "Sacrifice: You heal 1d6 damage per rank",
        "3d6",
        "user",
        True,
    )


def test_boons_for_a_roll_that_it_does_not_make_are_never_its_own():
    spell = kept(*offer("You make attack rolls with 1 boon per candle", damage="1"), "2", is_sometimes=False)
    assert (spell.boons, spell.situations[0].boons, spell.situations[0].adds_to) == (None, 2, "attack")


@pytest.mark.parametrize(
    ("before", "phrase", "amounts"),
    [
        ("", "If it is wet, it takes 1d6 more damage per rank", ("2d6 plus 3d6", None)),
        ("", "If it is wet, it instead takes 1d6 damage per rank", ("3d6", None)),
        ("Attack Roll 20+: ", "It takes 1d6 extra damage per rank", ("2d6", "3d6")),
        ("", "You take 1d6 damage per rank", ("2d6", None)),
    ],
)
def test_a_typed_figure_counts_in_one_roll_as_its_words_say(before, phrase, amounts):
    sheet, answer = offer(phrase, before, **STRIKES)
    spell = for_one_roll(sheet, [replace(answer, typed="3d6")]).spells[0]
    assert (spell.damage, spell.damage_20) == amounts


def test_a_spell_that_is_cast_before_it_adds_to_a_roll_takes_an_answer():
    sheet, answer = offer("It heals [sum] HP per knot", game="demons-of-light", adds_to="weapon", damage="1")
    spell = kept(sheet, answer, "[sum]+[dice]")
    assert (spell.heals, spell.adds_to, spell.damage, spell.unread) == ("[sum]+[dice]", "weapon", "1", ())


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("[dice]", "1 damage for each Magic Die"),
        ("[dice]d6", "1d6 damage for each Magic Die"),
        ("[dice]×2 acid", "2 acid damage for each Magic Die"),
        ("[dice] from acid", "1 damage from acid for each Magic Die"),
        ("[sum]", "damage equal to the Magic Dice’s sum"),
        ("1d6+[level]", "1d6 + level damage"),
    ],
)
def test_damage_by_the_casting_is_worded(amount, words):
    sheet, _ = offer("It fumes", game="demons-of-light", situations=[{"words": "Per round", "damage": amount}])
    assert with_unit(amount, "damage") == words
    assert "level" in amount or action_facts(sheet, sheet.situations[0]) == words


@pytest.mark.parametrize(
    ("words", "hints", "sentences"),
    [
        ("Per round", ("1d4",), "Those inside take 1d4 damage per round."),
        ("Per round", (), "It drifts a yard per round."),
        ("When you do", (), "You can snuff it. When you do, it bursts."),
        ("Roll a D6", (), "At dawn, roll a d6. On a 1, it is gone."),
        ("Aftereffect", ("2d6",), "Aftereffect: Make a roll. You take 2d6 damage on a failure."),
        ("In the rain", (), ""),
    ],
)
def test_a_situation_is_traced_to_its_sentences(words, hints, sentences):
    text = (
        "It drifts a yard per round. Those inside take 1d4 damage per\nround. You can snuff it. When you do, it bursts."
        " At dawn, roll a d6. On a 1, it is gone.\nAftereffect: Make a roll. You take 2d6 damage on a failure."
    )
    assert quoted_sentences(words, text, hints) == sentences


@pytest.mark.parametrize(("damage", "expected"), [("2d6", "2d6 plus 1d4"), ("3d6", "3d6")])
def test_a_kept_answer_hides_no_correction(damage, expected):
    sheet, answer = offer("It takes 1d4 damage per knot", **STRIKES)
    newer = with_answers_of(kept(sheet, answer, "1d4"), answer.source.but(damage=damage))
    assert (newer.damage, bool(newer.unread)) == (expected, damage == expected)


def test_a_stat_block_words_damage_by_the_casting():
    spit = {"name": "Spit", "damage": "[dice]"}
    for record in ({"features": [spit]}, {"quick": {"special_attacks": [spit]}}):
        sheet = evaluate(from_record({"game": "demons-of-light"} | record))
        assert "1 damage for each Magic Die." in stat_blocks([sheet])


@pytest.mark.parametrize(("typed", "turns", "rolled"), [("3", 3, []), ("1d6", 1, ["1d6"])])
def test_turns_that_hold_sometimes_replace_those_of_the_condition(typed, turns, rolled):
    sheet, answer = offer("If it is wet, this lasts for three rounds", inflicts="Dazed", lasts=2, **STRIKES)
    sheet = evaluate(remembered(sheet, sheet.character, replace(answer, typed=typed)))
    (action,), (tick,) = [action for action in sheet.actions if action.name == "Hex"], sheet.situations
    ticked = joined(sheet, action, tick)
    assert [(condition.name, condition.turns) for condition in ticked.inflicts] == [("Dazed", turns)]
    assert (list(ticked.rolled_lengths.values()), action.inflicts[0].turns) == (rolled, 2)
    assert tick_facts(sheet, tick) == f"Inflicts Dazed, {typed} turns instead"


def test_turns_of_nothing_are_a_row_that_counts_them():
    sheet, answer = offer("If it is wet, it steams for three rounds", **STRIKES)
    (row,) = evaluate(remembered(sheet, sheet.character, replace(answer, typed="3"))).situations
    assert (row.offered, row.starts.turns) == (Offered.ROW, 3)


def test_only_a_game_with_ranks_takes_one_in_an_answer():
    assert kept(*offer("It takes 1d6 damage per rank", **STRIKES), "[rank]d6").damage == "2d6 plus [rank]d6"
    with pytest.raises(DiceError, match='no stat called "rank"'):
        kept(*offer("It takes 1d6 damage per rank", game="demons-of-light", damage="1"), "[rank]d6")


def test_a_figure_for_one_rank_is_not_offered_for_every_roll():
    spell = kept(*offer("A rank 0 spell heals 1d3 damage", heals="[rank]d6"), "1d3")
    assert (spell.heals, spell.situations[0].heals) == ("[rank]d6", "1d3")
