"""Text whose shape is not certain is named, and fills no field."""

import pytest

from grimsheet.content.packs import Pack
from grimsheet.core.actions.several import Attack, several_attacks
from grimsheet.core.model.quick import immunities
from grimsheet.games import GAMES, evaluate
from grimsheet.games.demon_lord.importing.book.paths import language_fields
from grimsheet.importing.book.text import BookText, read_book
from grimsheet.importing.detect import sources_in
from grimsheet.importing.plan import ImportPlan
from support.fights import LIGHT, LORD, built

HERON = """BOG HERON DIFFICULTY 25
Size 1 monster
Perception 10 (+0)
Defense 12; Health 30
Strength 10 (+0), Agility 10 (+0), Intellect 10 (+0), Will 10 (+0)
Speed 10
"""
ATTACKS = "ATTACK OPTIONS\nBeak (melee) +2 (1d6)\nSpur (melee) +2 (2d6)\n"
WADER = "Starting Equipment: a pole.\nA: Grip\nB: +2 HP\nC: +1 Stealth\nD: Tide\nGrip: You hold on.\nTide: It turns.\n"


def read(text, game=LORD):
    return read_book(BookText(text), GAMES[game], Pack(game, "Book"))


def heron(text):
    (result,) = read(HERON + text).results
    return result.made.quick, result.remark


@pytest.mark.parametrize(
    "words",
    [
        "attacks two different targets with its beak and its spur",
        "attacks twice with its beak and spur",
        "attacks with its beak and its spur twice",
        "attacks two targets twice with its beak",
        "attacks twice with its beak against each foe",
        "attacks with its two spurs",
        "attacks twice with its beak and once more",
        "makes four attacks: one with its beak and two with its spur",
        "attacks 12 times with its beak",
        "attacks three times with its beak, less one time for each fish that it holds",
    ],
)
def test_an_uncertain_count_rolls_nothing_and_is_named(words):
    quick, remark = heron(f"{ATTACKS}SPECIAL ATTACKS\nFlurry The heron {words}. Each attack deals 1d3 damage.")
    (flurry,) = (action for action in evaluate(built(LORD, "Heron", quick=quick)).actions if action.name == "Flurry")
    assert (flurry.attacks, flurry.damage, flurry.unread[0]) == ((), "", f"The heron {words}")
    assert "Flurry: its attacks are not certain" in remark


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("attacks with its beak twice", ["Beak", "Beak"]),
        ("attacks with its beak and twice with its spur", ["Beak", "Spur", "Spur"]),
        ("makes three attacks: one with its beak and two with its spur", ["Beak", "Spur", "Spur"]),
        ("attacks twice with its hook and line", ["Hook and Line"] * 2),
    ],
)
def test_a_certain_count_is_made(words, names):
    assert list(several_attacks(f"It {words}.", tuple(map(Attack, ("Beak", "Spur", "Hook and Line")))).names) == names


@pytest.mark.parametrize(
    "sentence",
    [
        "You add cook and one of the following professions to your list of professions: baker or brewer",
        "You add cook and the law academic profession to your list of professions",
        "Add cook, baker to your list of professions",
        "You gain one rustic and one martial profession",
        "You become a cook",
    ],
)
def test_professions_are_counted_only_from_a_whole_sentence(sentence):
    assert language_fields(f"Add a language. {sentence}.", True) == {"extra_languages": 1, "unread": [sentence]}


@pytest.mark.parametrize("note", ["*Rare spell from another volume", "*Needs a wand", "*see the last page"])
def test_a_footnote_is_no_spell(note):
    quick, remark = heron(f"MAGIC\nPower 1\nWater slosh (2)\nAir puff* (2), gust (1)\n{note}")
    assert [spell.name for spell in quick.spells] == ["slosh", "puff", "gust"]
    assert note[1:] in remark


def test_a_spell_without_castings_does_not_run_into_the_next_tradition():
    quick, _ = heron("MAGIC\nPower 1\nWater slosh\nAir puff (2)")
    assert [(spell.tradition, spell.name) for spell in quick.spells] == [("Water", "slosh"), ("Air", "puff")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("damage from cold; dazed, slowed afflictions", ["damage from cold", "dazed", "slowed"]),
        ("the dazed and prone afflictions", ["dazed", "prone"]),
        ("afflictions", ["all afflictions"]),
    ],
)
def test_immunities_get_the_names_that_play_matches(text, names):
    assert immunities(text) == names
    quick, remark = heron(f"Immune {text}")
    assert "dazed" in built(LORD, "Heron", quick=quick).immunities and not remark


def test_an_immunity_that_play_cannot_use_is_named():
    assert heron("Immune dazed, being turned to stone")[1].startswith('Immune: "being turned to stone" is no known')


def test_an_attack_with_two_brackets_is_its_own_and_shares_a_rider():
    quick, _ = heron(
        "ATTACK OPTIONS\nBeak (melee) +2 (1d6 plus itch)\nSpur (on land only) (melee) +4 (2d6 plus itch)\n"
        "Itch The target becomes impaired for 1 round."
    )
    found = [(attack.name, attack.to_hit, [rider.name for rider in attack.riders]) for attack in quick.attacks]
    assert found == [("Beak", 2, ["Itch"]), ("Spur (on land only)", 4, ["Itch"])]


def test_an_ancestry_in_a_narrow_column_comes_in():
    text = "Creating an\nOtterkin\nStarting Attribute\nScores Strength\n9, Agility 12,\nIntellect 10, Will 9\nSpeed 8"
    (otterkin,) = read(text).made
    assert (otterkin.name, otterkin.strength, otterkin.agility) == ("Otterkin", 9, 12)


def test_a_figure_in_a_kept_column_is_listed(tmp_path):
    (path := tmp_path / "spells.csv").write_text("Name,Range,Description,Glow\nWick,Near,It shines.,4 hours\n")
    plan = ImportPlan(GAMES, usual_game=LIGHT, list_game=LIGHT)
    plan.add(sources_in([path])[0])
    (content,) = plan.contents.values()
    assert content.reading.made[0].unread == ("4 hours",)


def test_an_item_that_opens_with_a_number_stays_apart():
    items = ["a dry place to sleep for you and all of your friends", "3 loaves of bread", "a song"]
    text = "# Boon\nR: self\n\nYou get [dice] of these:\n\n" + "\n".join(f"- {item}" for item in items)
    assert read(text, LIGHT).made[0].text.splitlines()[-3:] == [f"• {item}" for item in items]


def test_a_class_lists_the_saves_of_its_description_and_takes_its_title():
    reading = read(f"---\ntitle: Wader\n---\n\n# Wader\n\n{WADER}\n## Currents\n\nSwimmers may Save to stay up.", LIGHT)
    assert reading.made[0].unread == ("Swimmers may Save to stay up",)
    assert not reading.skipped


def test_a_spell_with_its_name_in_brackets_needs_only_one_label():
    post = "[ Reed Whip ]   D: [dice] rounds   R: 30'\nIt deals [sum] damage.\n\n[ Fen Light ]   R: self\nYou glow.\n"
    spells = [result.made for result in read(post, LIGHT).results]
    assert [(spell.name, spell.range, spell.duration, spell.text) for spell in spells] == [
        ("Reed Whip", "30'", "[dice] rounds", "It deals [sum] damage."),
        ("Fen Light", "self", "", "You glow."),
    ]


def test_gear_goes_on_over_sentences_that_only_list_items():
    gear = "A pole. A quill, but no ink. Your choice of a net or a creel. A wader is never dry."
    (result,) = read("# Wader\n" + WADER.replace("a pole.", gear), LIGHT).results
    assert result.made.gear == ("A pole", "A quill (but no ink)", "Your choice of a net or a creel")
    assert "A wader is never dry." in result.made.text
