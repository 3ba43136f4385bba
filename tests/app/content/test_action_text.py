import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grimsheet.content.catalog import action_reader, kinds_of, offered
from grimsheet.core.actions.amounts import worded
from grimsheet.core.model.quick import Detail
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.records.record import Record
from grimsheet.files.packs import read_pack, write_pack
from grimsheet.files.records import from_record, to_record
from grimsheet.games import GAMES
from grimsheet.play.story_rolls import coin_dice
from grimsheet.text.errors import GrimsheetError

DEMON_LORD = [
    (
        "Attack its Agility for 4d6 damage. Attack Roll 20+: 2d6 extra damage.",
        {"against": "agility", "damage": "4d6", "damage_20": "2d6"},
    ),
    (
        "Attack its Will with 1 boon for 1d6 damage, and the target falls prone.",
        {"against": "will", "boons": 1, "damage": "1d6", "inflicts": "Prone"},
    ),
    ("2d6 extra damage.", {"unread": ("2d6 extra damage",)}),
    ("For 4d6 damage.", {"unread": ("For 4d6 damage",)}),
    (
        "Duration: 1d3 rounds. Make a Will attack roll against the target’s Agility. On a success, it takes 4d6 + 1 "
        "damage. Attack Roll 20+: The target takes 2d6 extra damage.",
        {"roll": "will", "against": "agility", "damage": "4d6+1", "damage_20": "2d6"} | {"measures": ("1d3 rounds",)},
    ),
    (
        "Make a Strength attack roll with 2 banes against its Defense. It takes d6 fire damage and becomes dazed "
        "for 1 round.",
        {"roll": "strength", "against": "defense", "boons": -2, "damage": "1d6", "inflicts": "Dazed", "lasts": 1},
    ),
    (
        "All in the area take 3d6 damage, or half the damage with a success on an Agility challenge roll.",
        {"damage": "3d6", "save": "agility", "save_halves": True},
    ),
    ("Attack the Armor Rating of one creature. A hit deals 5 damage.", {"against": "defense", "damage": "5"}),
    ("Three times a rest, you may glare.", {"uses": 3, "uses_per": "rest"}),
    ("Once per round, shrug.", {"uses": 1, "uses_per": "round"}),
    ("Howl (2/day).", {"uses": 2, "uses_per": "day"}),
    ("You can do this a number of times equal to your Power.", {"uses": "power", "uses_per": "rest"}),
    (
        "Heal damage equal to your healing rate. You cannot use it again until after you complete a rest.",
        {"heals": "[healing_rate]", "uses": 1, "uses_per": "rest"},
    ),
    ("The target heals damage equal to half its healing rate.", {"heals": "[healing_rate]/2"}),
    ("The target heals 2d6 damage.", {"heals": "2d6"}),
    ("Your attacks with weapons deal 1d6 extra damage.", {"damage": "1d6", "adds_to": "weapon"}),
    ("Take 2 damage. Each creature near you takes 1d6 damage.", {"cost": 2, "cost_of": "Health", "damage": "1d6"}),
    ("The target takes 1d6 damage plus 1d3 damage from fire.", {"damage": "1d6 plus 1d3 from fire"}),
    ("The target takes damage equal to your Power.", {"damage": "[power]"}),
    ("Your attacks deal 1d6 extra damage per point of Corruption.", {"damage": "[corruption]d6", "adds_to": "attack"}),
    (
        "It must get a success on a Will challenge roll with 2 banes or become dazed for 1 minute.",
        {"save": "will", "save_boons": -2, "inflicts": "Dazed", "lasts": 6},
    ),
    (
        "Make a Will attack roll against its Will. On a success, it takes 2d6 damage and gains 1 Insanity.",
        {"roll": "will", "against": "will", "damage": "2d6", "maddens": "1"},
    ),
    (
        "Everything in the area takes 6d6 damage. A creature can make a Will challenge roll and takes half the damage "
        "on a success.",
        {"damage": "6d6", "save": "will", "save_halves": True},
    ),
    ("It lasts 2d6 hours and fills a 3-yard radius.", {"measures": ("2d6 hours", "3-yard radius")}),
    ("Each creature within 2 yards takes 1d6 damage.", {"damage": "1d6", "measures": ("2 yards",)}),
    (
        "Make a Will attack roll against its Will. On a success, it takes 1d6 damage and takes a -2 penalty to Speed "
        "for 1 round.",
        {"roll": "will", "against": "will", "damage": "1d6", "imposes": [{"stat": "speed", "amount": -2}], "lasts": 1},
    ),
    (
        "Make a Will attack roll against its Will. It takes 1d6 damage. Attack Roll 20+: The target also falls prone.",
        {"roll": "will", "against": "will", "damage": "1d6", "inflicts_20": "Prone"},
    ),
    ("When the wall appears, everything in the area takes 5d6 damage.", {"damage": "5d6"}),
    (  # the second sentence may replace the damage
        "The target takes 1d6 damage. The damage doubles at night.",
        {"unread": ("The target takes 1d6 damage", "The damage doubles at night")},
    ),
    ("The target takes damage equal to its Health.", {"damage": "[target_health]"}),
    ("The target takes damage equal to 1 + half your Will score.", {"damage": "1+[will]/2"}),
    ("The target takes 1d6 damage for each point of your Power.", {"damage": "[power]d6"}),
    ("You touch the target, which heals all damage.", {"heals": "[target_health]"}),
    ("You cause each target to become impaired for 1 minute.", {"inflicts": "Impaired", "lasts": 6}),
    (
        "The target is dazed for 1d3 rounds and gains 1d6 Insanity.",
        {"inflicts": "Dazed", "maddens": "1d6", "lasts": 1, "lasts_times": "1d3"},
    ),
    ("For 1 minute, you take half damage from cold and fire.", {"takes": "half damage from cold and fire", "lasts": 6}),
    ("The target is dazed until the end of the round.", {"inflicts": "Dazed", "lasts": 1}),
    ("You move at half your Speed.", {"measures": ("half your Speed",)}),
    (
        "Three darts fly at creatures of Size 2 or smaller.",
        {"measures": ("three darts", "creatures of Size 2 or smaller")},
    ),
    ("The gate has Defense 5 and Health 40.", {"measures": ("Defense 5", "Health 40")}),
    ("If its Health is 10 or less, it melts.", {"unread": ("If its Health is 10 or less, it melts",)}),
    # None of these is an action.
    ("A wight takes half damage from cold and weapons.", {}),
    ("The wight attacks twice with its claws. It makes each attack roll with 1 bane.", {}),
    ("When you become frightened, you may run.", {}),
]


@pytest.mark.parametrize(("text", "fields"), DEMON_LORD)
def test_what_a_text_says_is_read(text, fields):
    assert action_reader(GAMES["demon-lord"])(text) == fields


@pytest.mark.parametrize(
    "sentence",
    [
        "You regain 1 casting of a spell",
        "The target takes 1d6 damage for each point of Corruption",
        "The target takes 1d6 damage or drops its weapon",
        "The target takes 1d6 × 10 damage",
        "The target takes a penalty to Health that worsens by 1d6 each round",
        "The target takes a -1d6 penalty to Health",
        "The number on the die becomes your bonus to Speed",
        "It takes 1d6 extra damage from all attacks",
        "You regain the castings of all lesser spells",
        "You can roll an additional die and keep the best",
        "You have advantage on swimming",
        "You make the roll three times and use the best result",
        "You make attack rolls with a number of banes equal to the foes around you",
        "You make the roll with 3 boons instead",
        "You reduce the damage by 5",
        "Your Power increases by 1 when the moon rises",
        "You can use Catch Your Breath twice as often",
        "You grant the target courage and a +2 bonus to Speed",
    ],
)
def test_a_figure_that_is_not_understood_fills_nothing_and_is_named(sentence):
    assert action_reader(GAMES["demon-lord"])(f"{sentence}.", standing=True) == {"unread": (sentence,)}


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("You gain a +1 bonus to Defense.", {"stat": "defense"}),
        ("Increase your Speed by 2.", {"stat": "speed", "amount": 2}),
        (
            "While you wear no armor, you have a +2 bonus to Defense.",
            {"stat": "defense", "amount": 2, "when": "unarmored"},
        ),
        (
            "While you are mounted, you gain a +2 bonus to Speed.",
            {"stat": "speed", "amount": 2, "switch": "While you are mounted"},
        ),
        ("When attacking with a weapon, you make the attack roll with 1 boon.", {"stat": "weapon_boons"}),
        ("Your attacks with weapons deal 2d6 extra damage.", {"stat": "weapon_dice", "amount": 2}),
    ],
)
def test_a_plain_bonus_in_a_talent_is_an_effect(text, effect):
    read = talent(text=text)
    assert ([held.model_dump(exclude_defaults=True) for held in read.effects], read.unread) == ([effect], ())
    assert not read.is_action


def test_a_bonus_that_has_to_be_used_is_no_standing_effect():
    read = talent(text="You can use an action to gain a +2 bonus to Speed for 1 minute.")
    assert (read.effects, [effect.amount for effect in read.starts], read.lasts) == ((), [2], 6)


@pytest.mark.parametrize("version", [1, 2])
def test_a_talent_of_an_earlier_format_gains_no_effect(version):
    old = {"format": version, "game": "demon-lord", "talents": [{"name": "Own", "text": "You gain +1 Defense."}]}
    assert from_record(old).talents[0].effects == ()


def test_an_edit_forgets_a_phrase_that_it_takes_out():
    read = talent(text="If wet, lose 1d6 Will. If dry, lose 2d6 Will.")
    assert read.edited(text="If wet, lose 1d6 Will.").unread == ("If wet, lose 1d6 Will",)


def test_each_game_has_its_own_words():
    light, daemonia = (action_reader(GAMES[key]) for key in ("demons-of-light", "daemonia"))
    assert light("Deals [sum] damage, Save for half.") == {"damage": "[sum]", "save": "save", "save_halves": True}
    assert light("The target limps, and kicks for [sum] damage.") == {"damage": "[sum]"}
    assert light("You light [dice] candles within [sum] x 10'.") == {"measures": ("[dice] candles", "[sum]×10 feet")}
    assert light("It must make a save or take [sum] x 2 damage.") == {"save": "save", "damage": "[sum]×2"}
    assert daemonia("Spend 2 stamina to heal 1d4.") == {"cost": 2, "cost_of": "stamina", "heals": "1d4"}


WORDS = [
    "1d6",
    "d0",
    "999d999",
    "0",
    "+",
    "-",
    "[sum]",
    "[",
    "damage",
    "heals",
    "against",
    "Will",
    "attack roll",
    "20+",
]
WORDS += ["once", "0 times", "a", "rest", "becomes", "dazed", "for", "rounds", ".", "\n", "save", "half", "Straße", "İ"]


@given(st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join), st.sampled_from(list(GAMES)))
def test_no_text_makes_an_entry_fail_or_change_on_a_second_reading(text, game):
    character = from_record({"game": game, "inventory": [{"name": "Oddment", "text": text}]})
    assert from_record(to_record(character)) == character


def talent(**fields):
    return from_record({"game": "demon-lord", "talents": [{"name": "Own", **fields}]}).talents[0]


def test_an_entry_that_gives_an_action_field_is_not_read():
    assert talent(text="Twice a rest, deal 1d6 damage.", uses=5).damage == ""
    assert talent(text="Twice a rest, deal 1d6 damage.", damage="3").uses is None


def test_an_upgraded_entry_is_read_and_keeps_what_it_had():
    blade = {
        "name": "Blade",
        "origin": "Your own",
        "category": "melee",
        "damage": "1d8",
        "text": "Twice a day, 2 damage.",
    }
    (item,) = from_record({"format": 1, "game": "demon-lord", "inventory": [blade]}).inventory
    assert (item.damage, item.uses, item.uses_per) == ("1d8", 2, "day")


def test_a_pack_keeps_an_entry_that_has_no_action_whatever_its_text(tmp_path):
    text = 'game = "demon-lord"\n[[talent]]\nname = "Boast"\ntext = "It took 9d6 damage."\ndamage = ""\n'
    (tmp_path / "in.toml").write_text(text)
    write_pack(read_pack(tmp_path / "in.toml"), tmp_path / "out.toml")
    assert [one.is_action for one in read_pack(tmp_path / "out.toml").entries] == [False]


def records_in(record):
    yield record
    for value in vars(record).values():
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Record):
                yield from records_in(inner)


def loose_dice(game, entry):
    """The dice in an entry's texts that play would not roll."""
    loose = []
    for record in records_in(entry):
        if isinstance(record, Detail):  # such as the number met: for the GM to prepare with, and no action
            continue
        text = vars(record).get("text", "")
        held = record.model_dump_json(exclude={"text"}).replace("[ranks]", "1")  # as when taken once
        if isinstance(entry, RollTable):  # a row has only its text, from which a roll for wealth reads its coins
            held = " ".join(one.text for one in coin_dice(game.evaluate(game.new()), entry.name, text))
        # "1d6 more" may be an effect on a stat that counts dice.
        if not any("dice" in effect.stat for effect in vars(record).get("effects", ())):
            loose += [one for one in re.findall(r"\b[0-9]*d[0-9]+\b", text) if one not in held]
    return loose


@pytest.mark.parametrize("game", GAMES)
def test_no_built_in_text_has_dice_that_no_field_holds(game):
    entries = [entry for kind in GAMES[game].entry_types for entry in offered(GAMES[game], kind)]
    assert [(entry.name, one) for entry in entries for one in loose_dice(GAMES[game], entry)] == []


@pytest.mark.parametrize("kind", ["spell", "talent", "item", "creature", "table"])
def test_dice_that_are_only_words_are_found(kind):
    game = GAMES["demon-lord"]
    entry = offered(game, kinds_of(game)[kind])[0]
    changes = {"rows": ["1 Lose 7d13 teeth"]} if kind == "table" else {"text": "It deals 7d13 damage."}
    assert loose_dice(game, entry.but(**changes)) == ["7d13"]


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("[dealt]/2", "half the damage dealt"),
        ("[sum]+[dice]", "the Magic Dice’s sum + their number"),
        ("[dice]d6+1", "1d6 × the number of Magic Dice + 1"),
        ("[healing_rate]/4", "healing rate ÷ 4"),
        ("[ranks]×2 fire", "ranks × 2 fire"),
        ("2d6+1 cold", "2d6+1 cold"),
    ],
)
def test_an_amount_is_shown_without_brackets(amount, words):
    assert worded(amount) == words


@pytest.mark.parametrize("uses", [-1, 1.5, 2_000_000, "2000000"])
def test_uses_that_are_no_count_are_refused(uses):
    with pytest.raises(GrimsheetError, match=r"talents\[0\].uses: a stat, or a whole number"):
        from_record({"game": "demon-lord", "talents": [{"name": "Luck", "uses": uses}]})
