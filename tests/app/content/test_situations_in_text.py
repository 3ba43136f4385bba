"""What a text says beyond an action's own fields is read as situations. The sentences are invented."""

import pytest

from grimsheet.content.catalog import action_reader
from grimsheet.encounters.acting import plan_on
from grimsheet.encounters.lineup import fight_rules
from grimsheet.files.records import from_record
from grimsheet.games import GAMES, evaluate
from grimsheet.play.actions import use

ATTACK = "Make a Will attack roll against its Agility. "
HIT = {"roll": "will", "against": "agility", "damage": "2d6"}
STRIKE = ATTACK + "On a success, it takes 2d6 damage. "
WILL_ROLL = "The target must make a Will challenge roll with 1 bane. "
BLAST = "Everything in the area takes 3d6 damage. "


def told(words, **fields):
    return {"words": words, **fields}


SPELLS = [
    (
        STRIKE + "If it is already prone, it takes 1d6 extra damage.",
        HIT,
        [told("If it is already prone", applies="added", damage="1d6")],
    ),
    (
        ATTACK + "You make the roll with 1 boon if it is wet, or with 2 banes if it has Health 50 or more. "
        "On a success, it takes 2d6 damage.",
        HIT,
        [
            told("If it is wet", applies="added", boons=1),
            told("If it has Health 50 or more", applies="added", boons=-2),
        ],
    ),
    (  # 3 banes in all
        WILL_ROLL + "A flying target makes the roll with 3 banes. On a failure, it falls prone.",
        {"save": "will", "save_boons": -1, "inflicts": "Prone"},
        [told("A flying target", applies="added", save_boons=-2)],
    ),
    (
        "The target takes 1d6 damage. A demon takes 3d6 damage instead.",
        {"damage": "1d6"},
        [told("A demon", whom="others", applies="instead", damage="3d6")],
    ),
    (
        STRIKE + "On a failure, you gain 1d3 Insanity.",
        HIT,
        [told("On a failure", whom="user", maddens="1d3")],
    ),
    (  # the save must not avoid the damage
        "The target takes 1d6 damage. If it has legs, it must make an Agility challenge roll. On a failure, "
        "it falls prone.",
        {"damage": "1d6"},
        [told("If it has legs", save="agility", inflicts="Prone")],
    ),
    (
        WILL_ROLL + "On a failure, it becomes slowed for 1 minute and dazed for 1 round.",
        {"save": "will", "save_boons": -1, "inflicts": "Slowed", "lasts": 6},
        [told("On a failure", inflicts="Dazed", lasts=1)],
    ),
    (
        BLAST + "A creature in the area must make a Will challenge roll. It becomes soaked on a failure, or just takes "
        "half the damage on a success. Each object in the area takes 15 damage.",
        {"damage": "3d6", "save": "will", "save_halves": True},
        [told("Each object in the area", whom="others", damage="15")],
    ),
    (
        STRIKE + "Attack Roll 20+: The target gains 1 Insanity. Aftereffect: Make a Will challenge roll with 2 banes. "
        "On a failure, you take damage equal to your Health. Sacrifice: You can use an action and expend a casting of "
        "this spell to heal 1d6 damage.",
        HIT,
        [
            told("Attack Roll 20+", maddens="1"),
            told("Aftereffect", whom="user", save="will", save_boons=-2, damage="[health]"),
            told("Sacrifice", whom="user", spends_use=True, heals="1d6"),
        ],
    ),
    (
        "When the spell ends, the ring bursts. Each creature in it takes 2d6 damage.",
        {},
        [told("When the spell ends", whom="others", damage="2d6")],
    ),
    (
        "When the spell ends, the ring fades. Any creature that touches the ring takes 1d6 damage.",
        {},
        [told("Any creature that touches the ring", whom="others", damage="1d6")],
    ),
    (  # the boon is for the later roll, and not for the casting
        "At the end of each hour, make a Will attack roll against its Agility. You make the roll with 1 boon if it "
        "sleeps. On a success, it takes 2d6 damage.",
        {},
        [told("At the end of each hour", **HIT), told("At the end of each hour, if it sleeps", **HIT, boons=1)],
    ),
    (
        "Choose one of the following effects:\n• Scald: The target takes 1d6 damage.\n• The target heals 2 damage.",
        {},
        [told("Scald", damage="1d6"), told("The target heals 2 damage", heals="2")],
    ),
    (  # the casting throws the first, and the situation each of the others
        "Two burrs fly. For each burr, make a Will attack roll against its Agility. On a success, it takes 2d6 damage.",
        HIT | {"measures": ("two burrs",)},
        [told("For each burr", **HIT)],
    ),
    (
        "Anyone drinking the broth takes 1d6 damage.",
        {},
        [told("Anyone drinking the broth", whom="others", damage="1d6")],
    ),
    (
        WILL_ROLL + "Flying creatures make the roll with 3 banes.",
        {"save": "will", "save_boons": -1},
        [told("Flying creatures", applies="added", save_boons=-2)],
    ),
    (
        "A bell rings. Sacrifice: You can expend a casting of this spell to heal 2 damage. If it rains, you "
        "heal 1 damage.",
        {},
        [
            told("Sacrifice", whom="user", spends_use=True, heals="2"),
            told("Sacrifice: If it rains", whom="user", heals="1"),
        ],
    ),
    ("If it is wet, it spreads 2 yards.", {}, [told("If it is wet", measures=("2 yards",))]),
    ("You make a blade that deals 3d6 damage.", {}, [told("You make a blade that deals 3d6 damage", damage="3d6")]),
    (
        "For 1 minute, creatures that fear you make attack rolls against you with 1 bane.",
        {},
        [
            told(
                "For 1 minute, creatures that fear you, attack rolls against you",
                whom="user",
                applies="defending",
                boons=-1,
                lasts=6,
            )
        ],
    ),
    (
        WILL_ROLL + "A drowsy target gets an automatic failure. Golems are unaffected. On a failure, it falls prone.",
        {"save": "will", "save_boons": -1, "inflicts": "Prone"},
        [
            told("A drowsy target gets an automatic failure", applies="added", settles="failed-save"),
            told("Golems are unaffected", applies="added", settles="no-effect"),
        ],
    ),
    (
        STRIKE + "Attack Roll 20+: You regain the casting of this spell.",
        HIT,
        [told("Attack Roll 20+", whom="user", regains_use=True)],
    ),
    (
        STRIKE + "If it can hear, it also becomes dazed for 1 round.",
        HIT,
        [told("On a success, if it can hear", inflicts="Dazed", lasts=1)],
    ),
    (
        STRIKE + "For every 10 yards between you, you make the roll with 1 bane.",
        HIT,
        [told("For every 10 yards between you", applies="added", boons=-1, multiplies="boons")],
    ),
    (
        "The target takes 1d6 damage for each candle.",
        {},
        [told("For each candle", damage="1d6", multiplies="damage")],
    ),
    (
        "The target becomes dazed for 2 rounds. While dazed in this way, it is also slowed.",
        {"inflicts": "Dazed", "lasts": 2},
        [told("While dazed in this way", inflicts="Slowed", lasts=2)],
    ),
    (
        ATTACK + "You make the roll with 2 banes against a target in a boat. On a success, it takes 2d6 damage.",
        HIT,
        [told("Against a target in a boat", applies="added", boons=-2)],
    ),
    (
        "All creatures in the area must make Will challenge rolls. On a failure, a creature takes 2d6 damage. "
        "For as long as it stays in the mud, it is slowed.",
        {"save": "will", "damage": "2d6"},
        [told("For as long as it stays in the mud", whom="others", inflicts="Slowed")],
    ),
    (  # the save is for all the damage
        BLAST + "It takes 1d6 extra damage for each torch it holds. Each creature in the area can make an Agility "
        "challenge roll and takes half the damage on a success.",
        {"damage": "3d6", "save": "agility", "save_halves": True},
        [told("For each torch it holds", whom="others", applies="added", damage="1d6", multiplies="damage")],
    ),
    (  # each failure belongs to the roll of whoever it befalls
        WILL_ROLL + "You must make a Strength challenge roll. On a failure, the target takes 2d6 damage.",
        {"save": "will", "save_boons": -1, "damage": "2d6"},
        [told("You must make a Strength challenge roll", whom="user", save="strength")],
    ),
    (  # these are the target's rolls, so they are no tick on the caster's
        "The target makes Perception rolls with 2 banes for 1 round.",
        {},
        [told("Perception rolls, for 1 round", save_boons=-2)],
    ),
]
TALENTS = [
    (
        "Your songs deal extra damage equal to your Power.",
        [told("Your songs", whom="user", damage="[power]", adds_to="attack")],
    ),
    (  # the banes end with the flicker, and so are no effect that stays until a rest
        "When you sneeze, you flicker until the end of the round. You impose 1 bane on attack rolls made against you.",
        [told("When you sneeze, attack rolls made against you", whom="user", applies="defending", boons=-1)],
    ),
    ("You have 1 boon on Will challenge rolls.", [told("Will challenge rolls", whom="user", boons=1, adds_to="check")]),
    (
        "Your attacks with daggers deal 1d6 extra damage.",
        [told("Your attacks with daggers", whom="user", damage="1d6", adds_to="attack")],
    ),
    (
        "You have a +2 bonus to Defense against arrows.",
        [told("Against arrows", whom="user", applies="defending", starts=[{"stat": "defense", "amount": 2}])],
    ),
    (
        "When a creature bites you, you impose 1 bane on the attack roll.",
        [told("When a creature bites you", whom="user", applies="defending", boons=-1)],
    ),
]
TRAITS = [
    ("The bog wight takes 2d6 damage if it is in sunlight.", [told("If it is in sunlight", whom="user", damage="2d6")]),
    (
        "A wight makes challenge rolls to resist hymns with 1 bane. A creature attacking the wight with a spoon makes "
        "the attack roll with 1 boon.",
        [
            told("Challenge rolls to resist hymns", whom="user", applies="defending", save_boons=-1),
            told("A creature attacking the wight with a spoon", whom="user", applies="defending", boons=1),
        ],
    ),
    (
        "When a jackal attacks a sleeper, the jackal makes the attack roll with 1 boon.",
        [told("When a jackal attacks a sleeper", whom="user", boons=1, adds_to="attack")],
    ),
    ("The troll charges. It takes 1d6 damage.", [told("It takes 1d6 damage", whom="user", damage="1d6")]),
]


@pytest.mark.parametrize(("text", "own", "situations"), SPELLS)
def test_what_the_action_cannot_hold_is_a_situation(text, own, situations):
    assert action_reader(GAMES["demon-lord"])(text) == own | {"situations": situations}


@pytest.mark.parametrize(("text", "situations"), TALENTS + TRAITS)
def test_a_passive_entry_has_situations(text, situations):
    assert action_reader(GAMES["demon-lord"])(text, standing=text in dict(TALENTS)) == {"situations": situations}


def test_a_list_of_benefits_holds_for_the_duration():
    text = (
        "You gain the following benefits for the duration: > You gain a +2 bonus to Speed. > Your Size increases by 1."
    )
    effects = [{"stat": "speed", "amount": 2}, {"stat": "size_change", "amount": 1}]
    assert action_reader(GAMES["demon-lord"])(text, duration="1 minute") == {"starts": effects, "lasts": 6}


def test_a_glog_spell_names_what_more_dice_do():
    text = "The target takes [sum] damage, Save vs. cold for half. If you invest 3 dice or more, it is stunned."
    assert action_reader(GAMES["demons-of-light"])(text) == {
        "damage": "[sum]",
        "save": "save",
        "save_halves": True,
        "situations": [told("If you invest 3 dice or more", inflicts="Stunned", needs="[dice] 3+")],
    }


def test_an_effect_ends_when_its_text_has_said():
    text = "You can use an action to glow for 2 rounds. Until this effect ends, you gain a +1 bonus to Speed."
    assert action_reader(GAMES["demon-lord"])(text, standing=True)["lasts"] == 2


def test_a_save_for_half_belongs_to_the_action_and_not_to_what_may_replace_its_damage():
    text = "The target takes [sum] damage. If it is glass, it takes [sum] x 2 damage instead. Save for half."
    read = action_reader(GAMES["demons-of-light"])(text)
    assert (read["save_halves"], read["situations"]) == (
        True,
        [told("If it is glass", applies="instead", damage="[sum]×2")],
    )


def test_a_check_that_no_field_holds_is_named():
    assert action_reader(GAMES["demons-of-light"])("It must pass a poise check.") == {
        "unread": ("It must pass a poise check",)
    }


def test_the_rows_of_a_table_are_situations():
    text = "Roll a d6 on this table:\n9. The target takes 1 damage.\n10. The target heals 2 damage."
    words = [situation["words"] for situation in action_reader(GAMES["demon-lord"])(text)["situations"]]
    assert words == ["9: The target takes 1 damage", "10: The target heals 2 damage"]


def with_talent(text):
    return evaluate(from_record({"game": "demon-lord", "talents": [{"name": "Own", "text": text}]}))


def own_action(sheet):
    return next(action for action in sheet.actions if action.name == "Own")


def test_an_encounter_fills_in_the_targets_health():
    user = with_talent("You can use an action to point. The target takes damage equal to half its Health.")
    target = evaluate(from_record({"game": "demon-lord", "adjustments": [{"stat": "health", "set": 37}]}))
    assert plan_on(user, own_action(user), {}, target).amounts.damage.plus == 18


def test_what_its_user_takes_counts_once_it_is_used():
    sheet = with_talent("You can use an action to glow. For 1 minute, you take half damage from cold.")
    rules = fight_rules(sheet.game)
    glowing = evaluate(use(sheet, own_action(sheet), rules.gauges, sheet.character))
    assert (rules.resistances(sheet).halved, rules.resistances(glowing).halved) == (set(), {"cold"})


def test_a_failure_that_may_be_of_either_of_two_saves_is_named():
    text = WILL_ROLL + "If it flies, it must also make an Agility challenge roll. On a failure, it falls prone."
    read = action_reader(GAMES["demon-lord"])(text)
    assert read["unread"] == ("On a failure, it falls prone",)
    assert "Prone" not in str(read)


def test_damage_that_goes_on_each_round_is_named():
    text = "The target takes 1d6 damage. It goes on taking this damage each round."
    assert action_reader(GAMES["demon-lord"])(text)["unread"] == ("It goes on taking this damage each round",)


def test_a_20_plus_makes_a_condition_last_longer():
    text = ATTACK + "On a success, it becomes dazed for 1 round. Attack Roll 20+: The effect lasts for 1 minute."
    read = action_reader(GAMES["demon-lord"])(text)
    assert (read["lasts"], read["inflicts_20"], read["lasts_20"]) == (1, "Dazed", 6)


@pytest.mark.parametrize(
    ("period", "outlasts"),
    [("until you lift the hex", True), ("for 3 days", True), ("until it completes a rest", False)],
)
def test_an_effect_outlasts_a_rest_only_if_its_text_says_so(period, outlasts):
    read = action_reader(GAMES["demon-lord"])(f"The target takes a -2 penalty to Speed {period}.")
    assert (read["imposes"], "outlasts_rest" in read) == ([{"stat": "speed", "amount": -2}], outlasts)


def test_a_failure_after_a_second_save_is_not_given_to_that():
    text = WILL_ROLL + "On a success, it falls prone. While prone, it must get a success on an Agility challenge roll "
    read = action_reader(GAMES["demon-lord"])(text + "or take 1d6 damage. On a failure, it takes 4d6 damage.")
    assert read["unread"] == ("On a failure, it takes 4d6 damage",)


def test_the_spell_ends_with_its_own_effect_and_not_with_a_passing_one():
    text = ATTACK + "On a success, it becomes dazed for 1 minute. Whenever it moves, it becomes slowed for 1 round. "
    read = action_reader(GAMES["demon-lord"])(
        text + "In addition, it takes a -2 penalty to Speed until the spell ends."
    )
    assert [part["lasts"] for part in (read, *read["situations"]) if "imposes" in part] == [6]


def test_a_save_for_anyone_who_is_there_is_the_actions_own():
    text = "The mud deals 3d6 damage to everything in it. A creature in the mud can make a Will challenge roll and "
    read = action_reader(GAMES["demon-lord"])(text + "takes half the damage on a success.")
    assert read == {"damage": "3d6", "save": "will", "save_halves": True}


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("You must wait 1 hour before you hum anew.", "You must wait 1 hour before you hum anew"),
        ("You can bestow one of the following gifts on the hound: > +5 Health > Wings", "+5 Health"),
    ],
)
def test_a_limit_or_a_bonus_that_has_no_field_is_named(text, phrase):
    read = action_reader(GAMES["demon-lord"])(text, duration="1 minute")
    assert (read["unread"], "situations" in read) == ((phrase,), False)


def test_a_20_plus_makes_a_curse_outlast_a_rest():
    text = ATTACK + "On a success, it becomes cursed for 1 minute. While cursed, it takes a -2 penalty to Speed. "
    read = action_reader(GAMES["demon-lord"])(text + "Attack Roll 20+: The curse lasts until you lift it.")
    slowed = [{"stat": "speed", "amount": -2}]
    assert read["situations"] == [
        told("While cursed", imposes=slowed, lasts=6),
        told("Attack Roll 20+: While cursed", imposes=slowed, outlasts_rest=True),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "When a creature rings the bell, it takes 1d6 damage. If the bell is cracked, it shatters. "
            "The shards deal 2d6 damage to everything in the area.",
            "If the bell is cracked",
        ),
        (
            "When you blow the horn, it glows. The horn bursts when it is dropped. Shards deal 1d6 damage to each rat.",
            "Shards deal 1d6 damage to each rat",
        ),
        (
            "When the jar lands on a roof, it bursts. A creature that catches fire takes 1d6 damage at the end of each "
            "round.",
            "A creature that catches fire, at the end of each round",
        ),
        (
            "Roll a d6 on the following table. 1–3: a rat, 4–6: a crow. Each beast makes Will rolls with 1 boon.",
            "Each beast, Will rolls",
        ),
        (
            "For each moth, choose a lamp. The light grants 1 boon on attack rolls made to hit it.",
            "Attack rolls made to hit it",
        ),
    ],
)
def test_words_of_an_earlier_sentence_do_not_outstay_it(text, words):
    read = action_reader(GAMES["demon-lord"])(text, duration="1 minute")
    assert [situation["words"] for situation in read["situations"] if "needs" not in situation][-1] == words


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("demon-lord", "If the target has Health 15 or less, it crumbles"),
        ("demon-lord", "If it is Size 1 or smaller, it dies"),
        ("demon-lord", "The target takes a -2 penalty to Speed for 1d6 rounds"),
        ("demon-lord", "The target becomes dazed and slowed for 1d6 rounds"),
        ("demons-of-light", "The target is blinded for [dice]d6 rounds"),
        ("demon-lord", "The target is dazed for a number of rounds equal to its age"),
        ("demon-lord", "A target with a Health score of 25 or lower vanishes"),
        ("demon-lord", "The target gains 1 Insanity per candle"),
        ("demon-lord", "Your Ember Veil now lasts for 1 minute"),
        ("demon-lord", "For each feather spent, the target makes Will rolls with 2 boons"),
        ("demon-lord", "You expend an additional casting of this spell"),
        ("demon-lord", "Each scream extends the duration by 1d6 hours"),
        ("demon-lord", "The duration becomes 1 minute"),
        ("demon-lord", "Each success deals 1d6 damage to the door"),
        ("demon-lord", "After three failures, it dies"),
        ("demons-of-light", "Your next attack deals [sum]+[dice] extra damage"),
        ("demons-of-light", "The target takes [highest] damage"),
    ],
)
def test_what_play_would_not_act_on_is_unread(game, text):
    read = action_reader(GAMES[game])(f"{text}.")
    assert (read["unread"], read.keys() - {"measures"}) == ((text,), {"unread"})


def test_a_repeated_roll_is_the_one_that_it_names():
    text = (
        WILL_ROLL + "On a failure, it falls prone. At the end of each round, it can repeat the Agility challenge roll."
    )
    assert action_reader(GAMES["demon-lord"])(text)["situations"] == [told("At the end of each round", save="agility")]


def test_a_second_condition_of_a_situations_save_says_that_it_follows_a_failure():
    text = "When it wakes, the target must get a success on a Will challenge roll or become slowed for 1 minute"
    second = action_reader(GAMES["demon-lord"])(f"{STRIKE}{text} and dazed for 1 round.")["situations"][-1]
    assert (second["inflicts"], second["words"].endswith("on a failure")) == ("Dazed", True)


def test_a_spells_rolled_duration_times_its_condition_and_no_effect():
    read = action_reader(GAMES["demon-lord"])
    dazed = read("The target becomes dazed for the duration.", duration="1d3 + 1 rounds")
    assert dazed == {"inflicts": "Dazed", "lasts": 1, "lasts_times": "1d3+1"}
    assert read("You have a +2 bonus to Speed.", duration="1d6 rounds") == {"unread": ("You have a +2 bonus to Speed",)}


def test_a_spell_that_spares_damage_says_that_this_is_unread():
    text = "You take no damage from falling"
    assert action_reader(GAMES["demon-lord"])(f"{text}.", duration="1 hour") == {"unread": (text,)}


def test_a_subject_that_waits_ends_an_earlier_circumstance():
    text = "When you whistle, the fog drifts. A creature that enters the fog takes 1 damage. Each rat takes 2 damage."
    read = action_reader(GAMES["demon-lord"])(text, duration="1 hour")
    assert [situation["words"] for situation in read["situations"]] == [
        "A creature that enters the fog",
        "Each rat takes 2 damage",
    ]


@pytest.mark.parametrize("end", ["and lands prone", "before falling prone"])
def test_landing_prone_is_a_condition(end):
    read = action_reader(GAMES["demon-lord"])(f"{WILL_ROLL}On a failure, it flies 1d6 yards {end}.")
    assert read["inflicts"] == "Prone"


def test_what_holds_until_a_curse_is_lifted_ends_with_the_curse():
    text = ATTACK + "On a success, it becomes cursed for 1 minute. Until the curse is lifted, it is slowed."
    read = action_reader(GAMES["demon-lord"])(text)
    assert (read["inflicts"], read["lasts"]) == ("Slowed", 6)


def test_effects_that_would_cancel_are_not_joined():
    text = "Each target gains the following benefits.\n> A +4 bonus to Health\n> Foes get\n> A –4 penalty to Health"
    read = action_reader(GAMES["demon-lord"])(text, duration="1 minute")
    assert (read["imposes"], read["unread"]) == ([{"stat": "health", "amount": 4}], ("A –4 penalty to Health",))


def test_a_rest_may_be_the_second_end_of_a_condition():
    text = "The target becomes charmed until you insult it or until you complete a rest."
    assert action_reader(GAMES["demon-lord"])(text) == {"inflicts": "Charmed", "ends_with_rest": True}


def test_a_situations_condition_lasts_as_long_as_its_casting():
    read = action_reader(GAMES["demons-of-light"])
    situations = read("If the target is wet, it is blinded for the duration.", duration="[dice] rounds")["situations"]
    assert situations == [told("If the target is wet", inflicts="Blinded", lasts=1, lasts_times="[dice]")]


def test_a_cap_on_a_bonus_is_an_effect():
    read = action_reader(GAMES["demon-lord"])("The target gains a +3 bonus to Speed (maximum 14) for 1 minute.")
    effects = [{"stat": "speed", "amount": 3}, {"stat": "speed", "op": "at_most", "amount": 14}]
    assert read == {"imposes": effects, "lasts": 6}


@pytest.mark.parametrize("text", ["Ash flies, blinding it", "The smell causes guards to be dazed"])
def test_a_condition_in_other_words_is_unread(text):
    assert action_reader(GAMES["demon-lord"])(f"{STRIKE}{text}.") == HIT | {"unread": (text,)}


def test_until_it_ends_means_the_length_that_was_told():
    read = action_reader(GAMES["demon-lord"])(
        "The song lasts for 1 minute. Until it ends, you have a +2 bonus to Speed."
    )
    assert (read["lasts"], "outlasts_rest" in read) == (6, False)


def test_a_condition_that_hangs_on_another_ends_with_the_same_rest():
    text = "The target becomes dazed until it completes a rest. While dazed in this way, it is also slowed."
    situations = action_reader(GAMES["demon-lord"])(text)["situations"]
    assert situations == [told("While dazed in this way", inflicts="Slowed", ends_with_rest=True)]


def test_banes_on_a_20_plus_that_may_replace_those_of_a_later_save_are_unread():
    later = "At the end of each round, it must make a Will challenge roll with 1 bane. "
    high = "The target makes the challenge roll with 3 banes"
    assert action_reader(GAMES["demon-lord"])(f"{STRIKE}{later}Attack Roll 20+: {high}.")["unread"] == (high,)


def test_a_condition_of_those_who_have_another_lasts_as_long():
    text = "The target becomes blinded for 1 minute. A creature blinded by this spell is also slowed."
    (situation,) = action_reader(GAMES["demon-lord"])(text)["situations"]
    assert (situation["inflicts"], situation["lasts"]) == ("Slowed", 6)


def test_an_effect_for_as_long_as_an_earlier_roll_says_is_unread():
    later = "Until the spell ends, it has a -2 penalty to Speed"
    read = action_reader(GAMES["demon-lord"])(f"The target thinks itself a snail for 1d3 hours. {later}.")
    assert read == {"measures": ("1d3 hours",), "unread": (later,)}


@pytest.mark.parametrize(
    ("text", "measure"),
    [
        ("It fills a [dice x 10'] square.", "[dice]×10 feet"),
        ("You find [sum] old, rusty, bent nails.", "[sum] old rusty bent nails"),
        ("You wake [sum] of nearby beetles.", "[sum] of nearby beetles"),
        ("You whisper a [dice] word riddle.", "[dice] word riddle"),
    ],
)
def test_a_casting_sizes_and_counts_things(text, measure):
    assert action_reader(GAMES["demons-of-light"])(text) == {"measures": (measure,)}
