"""Situations whose words are long, and amounts that name something, stay readable."""

from itertools import zip_longest

import pytest

from grimsheet.core.actions.amounts import dice_and_words, with_unit
from grimsheet.games import evaluate
from grimsheet.play.ticks import situation_tick
from grimsheet.statblock.further_lines import further_sentences
from grimsheet.statblock.sections import sections_of
from support.further import priest, talent

OPENING = "When a creature within short range of you rings the bell that you carry"
EARLIER = "When you ring the bell, each creature that hears it and stands on the ground falls prone."


def situations(*words, text="", follows=()):
    given = [{"words": own, "follows": earlier, "damage": "1d6"} for own, earlier in zip_longest(words, follows)]
    return evaluate(priest(talent("Bell", text=text, situations=given))).situations


def test_rows_with_one_opening_show_where_they_differ():
    rows = situations(OPENING, f"{OPENING}, on a failure", f"{OPENING} twice", "When a crow calls")
    assert [row.name for row in rows[1:]] == ["Bell: …on a failure", "Bell: …twice", "Bell: When a crow calls"]
    assert rows[0].row_words == OPENING


def test_equal_words_after_different_sentences_are_counted_apart():
    rows = situations("If it is wet", "If it is wet", follows=["It rains.", "It snows."])
    assert [row.name for row in rows] == ["Bell: If it is wet", "Bell: If it is wet (2)"]


def test_an_earlier_sentence_is_short_on_a_tick_and_whole_beside_its_own():
    own = "If it is prone already, it takes 1d6 damage."
    text = f"If it is prone already, it may crawl. {EARLIER} It is loud. {own}"
    (row,) = situations("If it is prone already", text=text, follows=[EARLIER])
    tick = situation_tick(row, "1d6")
    assert tick.label == "Bell, “If it is prone already” (after “When you ring the bell, each creature…”): 1d6"
    assert tick.about == f"{own} (after “{EARLIER}”)"


@pytest.mark.parametrize(
    ("amount", "large", "rest"),
    [("[rank]d6", "1d6", "× rank"), ("[dice]", "1", "for each Magic Die"), ("[sum]", "", "the Magic Dice’s sum")],
)
def test_a_cards_large_figure_has_no_brackets(amount, large, rest):
    assert dice_and_words(amount) == (large, rest)


def test_an_amount_that_is_only_a_name_is_worded():
    assert with_unit("[rank]", "Insanity") == "Insanity equal to rank"


def test_a_second_stat_in_another_editions_word_is_not_printed_again():
    hero = priest(talent("Glare", roll="intellect", or_roll="will", against="will"), options={"edition": "preview"})
    sheet = evaluate(hero)
    assert further_sentences(sheet, hero.talents[0], "Make an Intellect or Will attack roll.") == []
    assert further_sentences(sheet, hero.talents[0], "Glare.") == ["It may roll with Willpower if that is better."]


def test_a_weapons_rank_is_worded_on_a_card():
    axe = {"name": "Rune axe", "category": "melee", "damage": "[rank]d6", "equipped": True}
    blocks = sections_of(evaluate(priest(inventory=[axe])), for_card=True).blocks
    (table,) = [block for block in blocks if block.key == "attacks"]
    assert table.rows[0][2:] == ("1d6", "× rank")
