"""No field or situation is left without a condition, a length or a person that its text gives it.

The sentences are invented.
"""

import pytest

from grimsheet.content.catalog import action_reader
from grimsheet.core.actions.resistances import of_trait
from grimsheet.games import GAMES

read = action_reader(GAMES["demon-lord"])

HEX = "Make a Will attack roll against the target's Will. On a success, the target takes 1d6 damage. "
HEX_FIELDS = {"roll": "will", "against": "will", "damage": "1d6"}


@pytest.mark.parametrize(
    "sentence",
    [
        "If it is wet, it takes 1d6 extra damage and you extend the duration by a while",
        "Each creature nearby takes 1d6 damage, and moss and trees take 2d6 extra damage",
        "If you choose to gain 1 Corruption, the target becomes dazed for 1 round",
        "While it is slowed, instead of making attack rolls with 1 bane, it makes attack rolls with 1 boon",
        "On a 1 or 2, you cannot use this talent again until you complete a rest",
        "You can add your Will modifier to your Speed",
        "If it ducks, you lose this talent until you complete a rest",
        "If it is a mule, you deal the weapon's maximum damage",
        "If it is a toad, it takes 1d6 damage and goes to sleep for 1 hour",
        "If it is a crow, you and it each heal 1d6 damage",
        "Moths make the challenge roll with 1 bane and take 1d6 extra damage on a success or a failure",
        "Your attacks deal 1d6 extra damage for 1 minute, but only to moths",
        "You add your age to the damage",
        "You become slowed, swaying in place for 1 minute",
        "Your Speed increases by 1 for 1 minute, to a minimum of 8",
        "A pit opens that is 2 yards deep for each point of your Power",
        "If it is a fish, you do not roll a d6 to learn its name",
    ],
)
def test_a_sentence_that_is_listed_fills_no_field(sentence):
    assert read(f"{HEX}{sentence}.") == HEX_FIELDS | {"unread": (sentence,)}


def test_a_situation_quotes_the_sentence_on_which_it_hangs():
    before = "If anything ignites the tar, a fire spreads."
    fields = read(f"Tar covers the ground. {before} Furthermore, at the end of each round, the fire deals 1d6 damage.")
    assert fields == {"situations": [{"words": "At the end of each round", "follows": before, "damage": "1d6"}]}


def test_a_trait_s_trigger_stays_with_what_follows_it():
    before = "When you sneeze, soot hangs around you until the end of the round."
    fields = read(f"{before} Any creature that touches you takes 1d6 damage.", standing=True)
    assert [(own["words"], own["follows"]) for own in fields["situations"]] == [
        ("Any creature that touches you", before)
    ]


def test_a_creature_s_limit_is_that_of_its_trait():
    text = "If the mud hound would drown, it can use a triggered action to heal 5 damage. "
    fields = read(
        text + "Once it uses Gasp, the hound cannot use it again until it completes a rest.", owner="Mud Hound"
    )
    assert (fields["uses"], [situation.get("spends_use") for situation in fields["situations"]]) == (1, [True])


def test_another_s_extra_damage_says_on_whom_it_lands():
    (situation,) = read("For the duration, the target's attacks deal 1d6 extra damage.", duration="1 hour")[
        "situations"
    ]
    assert situation["words"].endswith("deal 1d6 extra damage, to whoever that attack hits")


def test_two_apostrophes_are_inches():
    assert read("It shrinks to 6’’ tall.") == {"measures": ("6 inches tall",)}


def test_already_stays_within_the_failure_before_it():
    before = "A creature that enters the tar must get a success on an Agility challenge roll or become slowed."
    fields = read(f"{before} If it is already slowed, it becomes immobilized.", duration="1 minute")
    assert (fields["situations"][1]["words"], fields["situations"][1]["follows"]) == ("If it is already slowed", before)


def test_a_second_number_of_banes_replaces_the_first():
    text = "A creature attacking a mud hound makes the attack roll with 1 bane, or 3 banes if the hound is in mud."
    assert [situation["boons"] for situation in read(text, owner="Mud Hound")["situations"]] == [-1, -2]


def test_a_tick_that_is_all_that_a_talent_does_starts_its_pause():
    text = "When you would take damage, you can use a triggered action to take half the damage instead. "
    fields = read(text + "Once you use this talent, you must wait 1 minute before you can use it again.", standing=True)
    assert (fields["pause"], fields["situations"][0]["spends_use"]) == (6, True)


def test_a_creature_s_spell_says_you_of_the_creature():
    assert read("A creature that you touch heals 1d6 damage.", owner="Mud Hound") == {"heals": "1d6"}


def test_what_hangs_on_an_earlier_condition_is_not_the_action_s_own():
    before = "When you die, sparks fly out to a number of yards equal to your age"
    blast = "Everything in the area takes 2d6 damage"
    fields = read(f"{before}. {blast}.", standing=True)
    assert fields == {"unread": (before, blast)}


def test_a_target_s_bane_is_on_the_spell_s_own_roll():
    text = "Make a Will attack roll against its Will. A target with Health 40 or more imposes 1 bane on your roll."
    assert read(text)["situations"] == [{"words": "A target with Health 40 or more", "applies": "added", "boons": -1}]


def test_a_list_stays_in_the_words():
    text = "The smoke imposes 1 bane on attack rolls against you made using darts, arrows, or thrown stones."
    (situation,) = read(text, duration="1 minute")["situations"]
    assert situation["words"] == "Attack rolls against you made using darts, arrows, or thrown stones"


@pytest.mark.parametrize(
    ("text", "duration", "length"),
    [
        ("Creatures in the area take a –2 penalty to Speed for as long as they remain there.", "1 minute", 6),
        ("The target takes a –2 penalty to Speed until the start of their next turn.", "", 1),
    ],
)
def test_an_effect_has_its_length(text, duration, length):
    assert read(text, duration=duration) == {"imposes": [{"stat": "speed", "amount": -2}], "lasts": length}


def test_an_effect_whose_length_cannot_be_counted_does_not_last_until_a_rest():
    sentence = "The target takes a –2 penalty to Speed until the third round after it has eaten"
    assert "imposes" not in read(f"{sentence}.")
    assert read(f"{sentence}.")["unread"] == (sentence,)


def test_a_rest_does_not_end_what_a_disease_does():
    text = "The target becomes diseased. While diseased this way, the target takes a –2 penalty to Speed."
    assert read(text)["situations"][0]["outlasts_rest"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The mud hound imposes 1 bane on attack rolls made against its keeper.", {"whom": "others"}),
        (
            "A creature attacking a mud hound makes the attack roll with 1 bane.",
            {"whom": "user", "applies": "defending"},
        ),
    ],
)
def test_a_creature_defends_only_itself(text, expected):
    (situation,) = read(text, owner="Mud Hound")["situations"]
    assert {key: situation[key] for key in ("whom", "applies") if key in situation} == expected


def test_they_may_be_the_creature_itself():
    text = "When the mud hound takes damage, they make attack rolls with 1 boon until the end of their next turn."
    (situation,) = read(text, owner="Mud Hound")["situations"]
    assert (situation["whom"], situation["lasts"]) == ("user", 2)


@pytest.mark.parametrize(
    ("owner", "text"),
    [("Old Gnawer", "While injured, the rat makes"), ("Rats of the Mill", "If it is dark, the rat makes")],
)
def test_a_creature_may_go_by_another_name(owner, text):
    (situation,) = read(f"{text} attack rolls with 1 boon.", owner=owner)["situations"]
    assert (situation["whom"], situation["adds_to"]) == ("user", "attack")


def test_the_outcome_of_an_unread_roll_is_not_the_action_s_own():
    text = "Any creature, other than a moth, in the area when the dust appears or that enters it must make a Will "
    fields = read(text + "challenge roll. On a failure, the creature takes 3d6 damage.")
    assert "damage" not in fields or "save" in fields


def test_you_are_not_the_creature():
    sentence = "If you are near a mud hound, you make attack rolls with 1 boon"
    assert read(f"{sentence}.", owner="Mud Hound") == {"unread": (sentence,)}


def test_what_a_creature_makes_does_not_lend_it_a_weakness():
    sentence = "The nest has Health 10 and takes double damage from fire"
    assert not any(of_trait(f"{sentence}."))
    assert read(f"{sentence}.", owner="Mud Hound") == {"unread": (sentence,)}
