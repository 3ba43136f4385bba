"""Amounts and lengths that name a stat or a spell's rank, castings that are expended, and the like.

The sentences are invented.
"""

import pytest

from grimsheet.content.catalog import action_reader
from grimsheet.games import GAMES

read = action_reader(GAMES["demon-lord"])

HEX = "Make a Will attack roll against the target's Will. "
ROLL = {"roll": "will", "against": "will"}


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "Make a Strength or Will attack roll against the target's Agility. On a success, it takes 1d6 damage.",
            {"roll": "strength", "or_roll": "will", "against": "agility", "damage": "1d6"},
        ),
        (
            "The target must get a success on a Will or Agility challenge roll or fall prone.",
            {"save": "will", "or_save": "agility", "inflicts": "Prone"},
        ),
        (
            HEX + "On a success, it gains 1 Insanity and becomes dazed for a number of rounds equal to its Insanity.",
            ROLL | {"maddens": "1", "inflicts": "Dazed", "lasts": 1, "lasts_times": "[target_insanity]"},
        ),
        (
            HEX + "On a success, it becomes slowed for a number of minutes equal to 1 + your Power score.",
            ROLL | {"inflicts": "Slowed", "lasts": 6, "lasts_times": "1+[power]"},
        ),
        (
            HEX + "On a success, it takes 1d6 damage per point of Corruption it has.",
            ROLL | {"damage": "[target_corruption]d6"},
        ),
        (
            "The target gains 1d3 Insanity. It does not become frightened from gaining this Insanity.",
            {"maddens": "1d3", "without_fright": True},
        ),
        (
            "Everything in the area takes 2d6 damage. A success on an Agility challenge roll halves the damage.",
            {"damage": "2d6", "save": "agility", "save_halves": True},
        ),
        (
            "If the target has Health 8 or less, it dies. Otherwise, make a Will attack roll against its Will.",
            ROLL | {"situations": [{"words": "If the target has Health 8 or less, it dies", "kills": True}]},
        ),
        ("Your attack ignores banes imposed by cover.", {}),
    ],
)
def test_a_spell_is_read(text, fields):
    assert read(text) == fields


def test_damage_that_grows_by_a_count_keeps_its_first_part():
    assert read("The target takes 2d6 damage plus 1d6 damage for each round that it waited.") == {
        "damage": "2d6",
        "situations": [
            {"words": "For each round that it waited", "applies": "added", "damage": "1d6", "multiplies": "damage"}
        ],
    }


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "You can use an action and expend the casting of a Tide or Moss spell to heal 1d6 damage per rank of the "
            "spell (minimum 1d6).",
            {"heals": "[rank]d6", "least_rank": 1, "expends": ("Tide", "Moss")},
        ),
        (
            "You can use an action and expend the casting of a spell to spit. "
            + HEX
            + "On a success, the target takes 1d6 damage plus 1d6 damage per rank of the spell you expended.",
            ROLL | {"damage": "1d6+[rank]d6", "expends": ("any",)},
        ),
        (
            "You can use an action to heal 1d6 damage. You can use this talent three times and regain expended uses "
            "when you complete a rest.",
            {"heals": "1d6", "uses": 3, "uses_per": "rest"},
        ),
        (
            "You can use an action to heal 1d6 damage. Once you use it, you lose it until you complete a rest.",
            {"heals": "1d6", "uses": 1, "uses_per": "rest"},
        ),
    ],
)
def test_a_talent_is_read(text, fields):
    assert read(text, standing=True) == fields


@pytest.mark.parametrize(
    ("text", "situation"),
    [
        (
            "When you attack with a weapon, you can expend the casting of a Tide spell. The attack deals 1d6 extra "
            "damage per rank of the spell.",
            {"words": "When you attack with a weapon", "adds_to": "weapon", "damage": "[rank]d6", "expends": ("Tide",)},
        ),
        (
            "When you attack on a mule, you make the attack roll with 1 boon and the attack deals 1d6 extra damage.",
            {"words": "When you attack on a mule", "adds_to": "attack", "boons": 1, "damage": "1d6"},
        ),
        (
            "Soaked creatures take 1d6 extra damage from your attacks.",
            {"words": "Against soaked creatures", "adds_to": "attack", "damage": "1d6"},
        ),
        (
            "When you would take damage from a trap, you can use a triggered action to take half the damage instead.",
            {"words": "When you would take damage from a trap", "applies": "defending", "share": "half"},
        ),
        (
            "When you would take damage from a fall, you can use a triggered action to reduce the damage to 0.",
            {"words": "When you would take damage from a fall", "applies": "defending", "share": "none"},
        ),
        (
            "You make challenge rolls to mend nets, patch sails, or splice ropes and cables with 1 boon.",
            {"words": "Challenge rolls to mend nets, patch sails, or splice ropes and cables", "adds_to": "check"}
            | {"boons": 1},
        ),
    ],
)
def test_a_talent_s_situation_is_read(text, situation):
    assert read(text, standing=True) == {"situations": [{"whom": "user", **situation}]}


@pytest.mark.parametrize(
    "text",
    [
        "You can use this talent three times",  # it does not say when they come back
        "You can use an action and expend the casting of a dark spell to vanish",
        "You can use an action to heal 2 damage per rank of the spell (minimum 1d6)",
    ],
)
def test_what_is_only_like_these_is_unread(text):
    assert read(f"{text}.", standing=True) == {"unread": (text,)}


@pytest.mark.parametrize(
    ("count", "times"),
    [
        ("1d3 boons", "1d3"),
        ("a number of boons equal to the target's Insanity score", "[target_insanity]"),
        ("a number of boons equal to the spell's rank (minimum 1 boon)", "[rank] (minimum 1)"),
    ],
)
def test_boons_are_counted_by_what_play_knows(count, times):
    assert read(f"{HEX}You make the attack roll with {count}.") == ROLL | {"boons": 1, "boons_times": times}
