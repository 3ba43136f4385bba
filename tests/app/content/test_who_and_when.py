"""What an earlier sentence says of who, when and which roll holds for a later one, or the later one is unread.

The sentences are invented.
"""

import pytest

from grimsheet.content.catalog import action_reader
from grimsheet.core.actions.parts import parts_told
from grimsheet.games import GAMES

read = action_reader(GAMES["demon-lord"])
read_glog = action_reader(GAMES["demons-of-light"])

HEX = "Make a Will attack roll against the target's Will. On a success, the target takes 1d6 damage. "
HEX_FIELDS = {"roll": "will", "against": "will", "damage": "1d6"}


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("If that would kill it, it lives.", "Instead, the target becomes stunned"),
        ("If its shadow lies to the north, the shadow stands up.", "The target gains 1 Corruption"),
        ("Against a drowned target, the eel slips inside.", "Each hour, the target takes 1d6 damage"),
        ("While you stand in the smoke, nobody sees you.", "In addition, you take half damage from fire for 1 minute"),
        ("Ghosts in the area can fly.", "Such creatures make attack rolls with 3 boons for 1 minute"),
        ("", "It gains 1 Insanity and becomes charmed instead of becoming frightened"),
        ("", "Anyone who follows becomes slowed as described above"),
        ("The target glows for 1 minute.", "While it can see you, the target is impaired"),
        ("", "It gains 1 Insanity and becomes impaired unless it kneels"),
        ("", "The mule becomes compelled by anyone who feeds it"),
        ("", "You make your attack roll against the target's Agility"),
    ],
)
def test_what_may_hang_on_something_else_is_unread(before, sentence):
    assert read(f"{HEX}{before} {sentence}.") in (
        HEX_FIELDS | {"unread": (sentence,)},
        HEX_FIELDS | {"unread": (sentence,), "measures": ("1 minute",)},
    )


def test_a_blast_keeps_what_sets_it_off():
    blast = "If the target dies, it bursts. Everything in the area takes 2d6 damage. "
    save = "A creature in the area can make an Agility challenge roll and takes half the damage on a success."
    assert read(HEX + blast + save)["situations"] == [
        {"words": "If the target dies", "whom": "others", "damage": "2d6", "save": "agility", "save_halves": True}
    ]


def test_an_ending_limits_nothing_after_it():
    fields = read("If you drop the lamp, the spell ends. Each creature in the area takes 2d6 damage.")
    assert fields == {"damage": "2d6"}


def test_a_save_halves_the_blast_and_not_the_burning():
    fields = read(
        "Everything in the area takes 4d6 damage. A creature that catches fire takes 1d6 damage at the end of each "
        "round. A creature in the area can make an Agility challenge roll and takes half the damage on a success."
    )
    assert (fields["damage"], fields["save"], fields["save_halves"]) == ("4d6", "agility", True)
    assert "save" not in fields["situations"][0]


def test_a_save_against_unread_damage_is_unread_too():
    fields = read(
        "The target takes 1d6 damage. The pit deals 2d6 damage times its depth. "
        "A creature can make an Agility challenge roll and takes half the damage on a success."
    )
    assert "save" not in fields
    assert len(fields["unread"]) == 2


def test_one_kind_of_creature_is_aimed_at_unless_others_fare_differently():
    undead = "Each undead creature in the area takes 3d6 damage."
    assert read(undead) == {"damage": "3d6"}
    fields = read(f"{undead} Each living creature in the area heals 1d6 damage.")
    assert fields == {
        "situations": [
            {"words": "Each undead creature in the area", "whom": "others", "damage": "3d6"},
            {"words": "Each living creature in the area", "whom": "others", "heals": "1d6"},
        ]
    }


def test_each_of_two_saves_has_the_outcome_that_names_it():
    fields = read(
        "The target must make a Strength challenge roll and a Will challenge roll. A failure on the Will roll means "
        "the target gains 1 Insanity. A failure on the Strength roll means the target takes 2d6 damage."
    )
    (will,) = fields.pop("situations")
    assert fields == {"save": "strength", "damage": "2d6"}
    assert (will["save"], will["maddens"], "damage" in will) == ("will", "1", False)


def test_a_high_total_belongs_to_the_attack_before_it():
    fields = read(
        HEX + "You can use an action to spit at a creature. Make an Intellect attack roll against its Agility. On a "
        "success, it takes 2 damage. If the total of your attack roll is 20 or higher and beats the target number by "
        "at least 5, the target takes 1d3 extra damage."
    )
    assert "damage_20" not in fields
    assert fields["situations"][0]["damage_20"] == "1d3"


def test_an_attack_with_a_weapon_makes_a_tick():
    text = "As part of casting this spell, make an attack with a weapon. You make the attack roll with 2 boons. "
    fields = read(text + "On a success, the target takes 1d6 extra damage and falls prone.")
    assert fields == {
        "adds_to": "weapon",
        "boons": 2,
        "damage": "1d6",
        "situations": [{"words": "On a success", "inflicts": "Prone"}],
    }
    assert "damage" not in read(text + "On a success, the target takes 5d6 damage.")
    assert read("Make an attack with a weapon.") == {}


def test_a_penalty_that_its_user_saves_against_waits_for_the_save():
    text = "Aftereffect: You must get a success on a Will challenge roll or take a -5 penalty to Health for 1 minute."
    (situation,) = read(text)["situations"]
    assert situation["imposes"] == [{"stat": "health", "amount": -5}]
    assert "starts" not in situation


@pytest.mark.parametrize(
    ("text", "duration", "length"),
    [
        ("It becomes slowed until the round ends.", "", {"lasts": 1}),
        ("It becomes slowed for the next minute.", "", {"lasts": 6}),
        ("It becomes slowed until the spell ends.", "Until you complete a rest", {"ends_with_rest": True}),
    ],
)
def test_lengths(text, duration, length):
    assert read(text, duration=duration) == {"inflicts": "Slowed"} | length


def test_a_condition_lasts_as_long_as_the_one_that_it_names():
    text = "The target becomes dazed for 2 rounds. It becomes blinded for 1 minute. "
    fields = read(text + "It becomes slowed until it is no longer dazed.")
    assert (fields["inflicts"], fields["also_inflicts"], fields["lasts"]) == ("Dazed", ("Slowed",), 2)


def test_two_triggers_keep_their_and():
    words = "When a creature steps on the rune, and at the end of each round"
    assert read(f"{words}, the rune deals 1d6 damage to everything in the area.")["situations"][0]["words"] == words


@pytest.mark.parametrize("source", ["the bitter cold", "the cold", "winter's cold"])
def test_the_source_of_damage_is_its_kind(source):
    assert parts_told("2d6", f"It takes 2d6 damage from {source}.")[0].source == "cold"


@pytest.mark.parametrize(
    "sentence", ["The target takes [sum] Charisma damage", "Save or your teeth fall out for [dice] days or so"]
)
def test_what_may_be_another_harm_or_another_s_save_is_unread(sentence):
    assert read_glog(f"{sentence}.") == {"unread": (sentence,)}


def test_a_place_that_opens_a_sentence_is_its_circumstance():
    (situation,) = read("In taverns, you make Will attack rolls with 1 boon.", standing=True)["situations"]
    assert situation["words"].startswith("In taverns")


def test_an_outcome_after_but_is_its_own():
    fields = read(
        "The target must make a Will challenge roll. On a failure, it takes 2d6 damage, but takes only 1 damage on a "
        "success."
    )
    assert fields == {"save": "will", "damage": "2d6", "situations": [{"words": "On a success", "damage": "1"}]}


def test_a_limit_that_follows_only_a_failure_limits_no_use():
    text = "Make a Will challenge roll. On a failure, you cannot use this talent again until you complete a rest."
    assert "uses" not in read(text, standing=True)


def test_what_a_talent_gives_once_used_is_no_standing_tick():
    text = "You can use an action to bristle. Your hair stands up for as long as you like, twice over. "
    assert "adds_to" not in read(text + "Finally, your weapon attacks deal 1d6 extra damage.", standing=True)


def test_what_you_and_others_suffer_is_a_row_for_each():
    others, user = read("If the flask breaks, you and each creature beside you take 1d6 damage.")["situations"]
    assert [(row["whom"], row["damage"]) for row in (others, user)] == [("others", "1d6"), ("user", "1d6")]


def test_neither_of_two_rings_of_healing_is_the_spell_s_own():
    fields = read("Each creature within 1 yard heals 3d6 damage. Each creature within short range heals 1d6 damage.")
    assert "heals" not in fields
    assert [row["heals"] for row in fields["situations"]] == ["3d6", "1d6"]


def test_a_talent_s_uses_are_its_own_whatever_comes_before():
    text = "You can use an action to whirl. When you stop, each creature beside you takes 1d6 damage. "
    fields = read(text + "You can use this talent a number of times equal to your Power score.", standing=True)
    assert fields["uses"] == "power"
    assert "spends_use" not in fields["situations"][0]  # whirling has spent it


def test_losing_access_is_a_pause():
    assert read(HEX + "Once you use this talent, you lose access to it for 1 minute.") == HEX_FIELDS | {"pause": 6}


def test_a_price_stays_in_the_words():
    text = "When you hit with a kick, you can expend your calm to deal 1d6 extra damage."
    assert "expend your calm" in read(text, standing=True)["situations"][0]["words"]


def test_a_comma_in_brackets_ends_no_circumstance():
    text = "It can break the bar (Defense 5, Health 10) or bend it, which requires a success on a Will challenge roll."
    assert read(HEX + text)["situations"][0]["words"].endswith("or bend it")


@pytest.mark.parametrize(
    "sentence",
    [
        "Blows from it deal full damage to wisps and other creatures that normally take half damage from weapons",
        "When you swing, you either deal 1d6 extra damage or swing again",
        "If they fail a Strength check their shield splits",
    ],
)
def test_a_clause_within_another_fills_nothing(sentence):
    assert read(f"{sentence}.", duration="1 minute") == {"unread": (sentence,)}


def test_while_between_two_results_parts_them():
    fields = read(
        "Each creature must make an Agility challenge roll and a Will challenge roll. A creature that gets a failure "
        "on the Agility roll becomes slowed for 1 round, while a creature that gets a failure on the Will roll becomes "
        "dazed for 1 minute."
    )
    (will,) = fields["situations"]
    assert [(part["save"], part["inflicts"], part["lasts"]) for part in (fields, will)] == [
        ("agility", "Slowed", 1),
        ("will", "Dazed", 6),
    ]


def test_your_in_a_name_leaves_a_creature_s_text_its_own():
    text = "The ox can use an action to heal 5 damage. Once it uses Find Your Feet, the ox cannot do so again until it "
    assert read(text + "completes a rest.", owner="Ox") == {"heals": "5", "uses": 1, "uses_per": "rest"}


def test_damage_by_a_healing_rate_takes_the_target_s():
    assert read("The target takes damage equal to its healing rate.") == {"damage": "[target_healing_rate]"}


def test_attacks_on_others_are_no_attacks_on_its_user():
    text = "When a target you have mocked attacks a creature other than you, it makes the attack roll with 1 bane."
    assert "applies" not in read(text, standing=True)["situations"][0]


def test_boons_within_what_a_talent_made_spend_no_use():
    text = "You can use an action to raise a mist. Whenever you attack from it, you make the attack roll with 1 boon. "
    fields = read(text + "Once you use this talent, you lose access to it until after you rest.", standing=True)
    assert (fields["uses"], fields["situations"][0].get("spends_use")) == (1, None)


def test_a_high_total_that_a_field_holds_is_not_listed():
    high = "If the total of your attack roll is 20 or higher and beats the target number by at least 5, it falls prone."
    assert read(HEX + high) == HEX_FIELDS | {"inflicts_20": "Prone"}


def test_a_standing_bonus_spends_none_of_the_uses_of_something_else():
    fields = read_glog("While holding it, you gain a +2 bonus to Defense. Once per day you can hum.", standing=False)
    assert (fields["uses"], fields["situations"][0].get("spends_use")) == (1, None)


@pytest.mark.parametrize(
    "sentence",
    ["You can make an Attack roll to swat it", "You can test Lore to learn more", "You can make an extra attack"],
)
def test_a_roll_or_an_attack_that_is_only_described_is_listed(sentence):
    assert read_glog(f"{sentence}.") == {"unread": (sentence,)}


def test_a_target_that_is_not_living_can_be_spared():
    fields = read("If living, the target must get a success on a Strength challenge roll or take 2d6 damage.")
    (tick,) = fields.pop("situations")
    assert (fields, tick["settles"]) == ({"save": "strength", "damage": "2d6"}, "no-effect")


@pytest.mark.parametrize(
    "sentence", ["Roll under your Wits to hear it", "It calls 1d6 rats if it is dark, or 2d6 rats if it is not"]
)
def test_a_roll_that_play_could_not_make_is_listed(sentence):
    assert read_glog(f"{sentence}.") == {"unread": (sentence,)}


def test_a_roll_that_is_not_needed_is_no_figure():
    assert read_glog("You never need to make checks to climb.") == {}


def test_a_save_of_another_games_attribute_uses_its_counterpart():
    assert read_glog("The target must make a Constitution save or take 1d6 damage.") == {
        "save": "might",
        "damage": "1d6",
    }


def test_a_next_attack_after_each_event_is_not_used_up():
    text = "For the duration, whenever you kneel, the next attack you make deals 1d6 extra damage."
    (tick,) = read(text, duration="1 minute")["situations"]
    assert (tick["damage"], tick["lasts"], tick.get("once")) == ("1d6", 6, None)


def test_a_state_under_another_name_lasts_as_the_sentence_before_said():
    text = "Soot falls on the target for 1 round. While it is blackened in this way, it takes a -2 penalty to Speed."
    (row,) = read(text, duration="1 minute")["situations"]
    assert row["lasts"] == 1


def test_a_save_of_those_who_took_the_damage_does_not_deal_it_again():
    text = (
        "Hail deals 2d6 damage to everything in the area. Each creature that takes damage this way must make a "
        "Strength challenge roll. It falls prone on a failure, or just takes half the damage on a success."
    )
    assert read(text) == {"damage": "2d6", "save": "strength", "save_halves": True, "inflicts": "Prone"}


def test_two_attack_rolls_in_one_sentence_are_unread():
    sentence = "Make a Will attack roll against the target's Agility and another against its Will"
    assert read(f"{sentence}.") == {"unread": (sentence,)}


@pytest.mark.parametrize(("giver", "verb"), [("A ghost or ghoul", "grants"), ("Ghosts", "grant")])
def test_a_boon_that_some_targets_grant_is_a_tick(giver, verb):
    fields = read(f"Make a Will attack roll against the target's Will. {giver} {verb} 1 boon on the roll.")
    (tick,) = fields["situations"]
    assert (fields.get("boons"), tick["boons"], tick["words"]) == (None, 1, giver)


def test_a_creature_defends_itself_after_a_sentence_that_play_reads():
    text = (
        "A heron takes half damage from spells. It makes challenge rolls to resist a spell with 1 boon. "
        "A creature attacking a heron with a spell makes the attack roll with 1 bane."
    )
    resists, hinders = read(text, owner="Heron")["situations"]
    assert (resists["save_boons"], hinders["boons"]) == (1, -1)
    assert {(tick["whom"], tick["applies"]) for tick in (resists, hinders)} == {("user", "defending")}


def test_a_creature_is_known_by_its_whole_name():
    text = "Each bog heron has a nest. When a bog heron is in its nest, it heals 1 damage at the end of each round."
    (row,) = read(text, owner="Bog Heron")["situations"]
    assert (row["heals"], row["whom"]) == ("1", "user")


def test_the_targets_failure_of_a_roll_that_both_make_spares_the_user():
    text = "You and the target must each make a Will challenge roll. If the target gets a failure, it takes 1d6 damage."
    assert [row.get("whom") for row in read(text)["situations"] if "damage" in row] == [None]


def test_dice_that_are_rolled_once_for_the_character_are_not_rolled_at_each_use():
    sentence = "You gain a Mud score (roll 3d6 at character creation)"
    assert read_glog(f"{sentence}.", standing=True) == {"unread": (sentence,)}


def test_a_count_that_grows_with_each_die_is_listed():
    sentence = "One additional person can be included per die"
    assert read_glog(f"{sentence}.")["unread"] == (sentence,)
