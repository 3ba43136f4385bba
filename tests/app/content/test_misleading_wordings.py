"""Wordings that could pass for something else are read rightly, or listed. The sentences are invented."""

import pytest

from grimsheet.content.catalog import action_reader
from grimsheet.content.text_lines import text_lines
from grimsheet.core.model.quick import immunities
from grimsheet.games import GAMES
from grimsheet.games.demons_of_light.importing.posts.classes import starting_gear
from grimsheet.importing.plan import ImportPlan
from grimsheet.importing.sources import ImportSource

read = action_reader(GAMES["demon-lord"])
read_glog = action_reader(GAMES["demons-of-light"])


@pytest.mark.parametrize(
    ("reader", "before", "sentence"),
    [
        (read, "The target takes 1d6 damage and gains 1 Insanity.", "It does not become frightened as a result"),
        (read, "The target heals 2 damage.", "A creature can drink from it only once per hour"),
        (read, "The target takes 1d6 damage.", "It cannot do so again until after the end of the round"),
        (read, "You hum.", "For example, you roll 2d6 when you hum a dirge"),
        (read_glog, "You knock.", "If you fail, you take the ghost's [HD] in damage"),
        (read_glog, "You knock.", "The lamp shines within 5' + ([dice] × 20')"),
        (read_glog, "You knock.", "Rats will be scattered, or (if they save) will hide"),
    ],
)
def test_a_figure_that_no_field_holds_is_listed(reader, before, sentence):
    fields = reader(f"{before} {sentence}.")
    assert fields["unread"] == (sentence,)
    assert not {"measures", "situations"} & fields.keys()


def test_rolls_made_to_attack_are_no_saves():
    text = "The target becomes dazed. When dazed in this way, the target grants 2 boons on rolls made to attack it."
    (situation,) = read(text)["situations"]
    assert situation["boons"] == 2
    assert "save_boons" not in situation


def test_until_the_start_of_your_next_turn_is_one_round():
    text = "When you use an action to hide, you gain +1 to your Defense until the start of your next turn."
    (situation,) = read(text, standing=True)["situations"]
    assert situation["lasts"] == 1


def test_it_means_the_target_after_a_sentence_about_the_target_that_was_not_understood():
    text = "The eel stares at its prey. The target must make a will chalenge roll. On a failure, it becomes dazed."
    (situation,) = read(text)["situations"]
    assert (situation["inflicts"], situation.get("whom", "target")) == ("Dazed", "target")


def test_an_outcome_opens_a_sentence_after_a_lost_full_stop():
    text = "Aftereffect: You must make a Will challenge roll with 2 banes{} On a success, you become dazed."
    assert read(text.format("")) == read(text.format("."))
    assert "success" in read(text.format(""))["situations"][-1]["words"]


def test_either_side_is_no_choice_that_limits_the_failure():
    text = (
        "Any creature in the area must make an Agility challenge roll. A creature moves 2 yards to either side of the "
        "hedge on a success, or takes 2d6 damage and becomes slowed on a failure."
    )
    fields = read(text, duration="1 hour")
    assert (fields["save"], fields["damage"], fields["inflicts"]) == ("agility", "2d6", "Slowed")


def test_a_circumstance_keeps_its_list_in_brackets():
    (situation,) = read_glog("Target makes another Save against a sickness (pox, ague, gout).")["situations"]
    assert situation["words"] == "Against a sickness (pox, ague, gout)"


def test_a_move_before_an_attack_keeps_its_length():
    assert read("The gnat flies up to half its Speed and attacks with its sting.") == {"measures": ("half its Speed",)}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Immune damage from fire; dazed, slowed", ["damage from fire", "dazed", "slowed"]),
        ("damage from fire, cold, or acid, dazed, slowed", ["damage from fire, cold, or acid", "dazed", "slowed"]),
        ("damage from fire, dazed, slowed", ["damage from fire", "dazed", "slowed"]),
    ],
)
def test_immunities_lose_their_label_and_keep_their_sources_together(text, names):
    assert immunities(text) == names


@pytest.mark.parametrize(
    ("listed", "gear"),
    [
        ("a hat, and your choice of a pole, a net, or an oar", ["a hat", "your choice of a pole or a net or an oar"]),
        (
            "your choice of a pole or a net, a hat, a pot or a pan",
            ["your choice of a pole or a net", "a hat", "a pot or a pan"],
        ),
    ],
)
def test_a_choice_of_starting_gear_is_one_item(listed, gear):
    assert starting_gear(text_lines(f"Starting Equipment: {listed}.")) == gear


def test_a_semicolon_in_a_creatures_only_trait_stays(tmp_path):
    trait = "The slug swallows whatever lies within its reach; a living thing is spat out again."
    (tmp_path / "creatures.csv").write_text(f"Name,Health,Defense,Traits\nSlug,9,8,Gulp: {trait}\n")
    plan, source = (
        ImportPlan(GAMES, usual_game="demon-lord", list_game="demon-lord"),
        ImportSource(tmp_path / "creatures.csv"),
    )
    plan.read(source)
    (result,) = plan.contents[source].reading.results
    assert [ability.text for ability in result.made.quick.abilities] == [trait]
