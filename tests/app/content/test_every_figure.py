"""No figure of a text is lost: each is in a field or in an unread phrase."""

import re
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from grimsheet.content.catalog import action_reader
from grimsheet.games import GAMES

# Each # becomes a number of its own, so that it can be looked for in the result.
CLAUSES = [
    "the target takes #d6 damage",
    "the target takes 1d6 + # damage plus # damage from fire",
    "each creature within # yards takes # damage",
    "up to # creatures take # damage",
    "each creature of Size # in the area must make a Will challenge roll with # banes",
    "make a Will attack roll with # boons against the Will of a creature within # yards",
    "it must get a success on a Will challenge roll or become dazed for # rounds",
    "it becomes dazed until # bells ring",
    "it heals # damage",
    "take # damage",
    "it gains # Insanity",
    "it is moved #d6 yards away from you",
    "you gain a +# bonus to Speed",
    "you gain a +# bonus to Defense for # rounds",
    "the target takes a -# penalty to Speed for # rounds",
    "you make attack rolls against creatures of # heads with # boons",
    "your attacks against foes with Health # deal #d6 extra damage",
    "you can use this talent # times per day",
    "# candles appear",
    "a wall # feet long appears",
    "it takes # damage instead",
    "Attack Roll 20+: The target takes #d6 extra damage",
    "on a success",
    "on a failure",
    "for # rounds",
    "while you have # arrows",
    "if it has # legs",
    "when # wolves howl",
    "choose an option below:\n• it takes # damage",
    " and ".join(["the long road runs on past # stones"] * 9),
]
JOINS = [". ", ". ", ", ", " and ", "; ", " or ", ".\n"]
PARTS = st.lists(st.tuples(st.sampled_from(CLAUSES), st.sampled_from(JOINS)), min_size=1, max_size=5)


@settings(max_examples=600, derandomize=True, deadline=None)
@given(PARTS, st.sampled_from(list(GAMES)), st.sampled_from(["", "until dawn"]), st.booleans())
def test_every_number_is_in_a_field_or_unread(parts, game, duration, standing):
    numbers = count(21)
    text = re.sub("#", lambda _: str(next(numbers)), "".join(clause + join for clause, join in parts))
    read = action_reader(GAMES[game])(text, duration=duration, standing=standing)
    assert set(range(21, next(numbers))) <= set(map(int, re.findall("[0-9]+", str(read))))


@given(
    st.sampled_from(["half", "double", "twice", "seven", "a dozen", "a boon", "banes", "[dice]", "[sum]", "d8", "½"]),
    st.sampled_from(["It has {} of it.", "The target takes 1d6 damage and drops {} of it.", "Sing if {} of it."]),
    st.sampled_from(list(GAMES)),
)
def test_a_figure_in_words_is_unread(figure, sentence, game):
    assert figure in " ".join(action_reader(GAMES[game])(sentence.format(figure))["unread"])
