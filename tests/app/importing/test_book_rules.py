import json

import pytest

from grimsheet.content.catalog import with_pack
from grimsheet.content.packs import Pack
from grimsheet.files.records import from_record
from grimsheet.games import GAMES, definition, evaluate
from grimsheet.games.demon_lord.importing.book.magic import read_magic
from grimsheet.importing.book.text import BookText, read_book
from support.files import run
from support.packs import stored_packs

GAME = GAMES["demon-lord"]
SCORES = "Attribute Scores Strength 12, Agility 9, Intellect 9, Will 11\nSize 2, Speed 8, Power 0\n"
STATS = "SILT HOUND DIFFICULTY 25\nSize 1 undead\nPerception 10 (+0)\nDefense 12; Health 30"


def read(text):
    return read_book(BookText(text), GAME, Pack(GAME.key, "Book"))


def sheet(text, **fields):
    game = with_pack(GAME, Pack(GAME.key, "Book").adding(read(text).made))
    return evaluate(from_record({"game": GAME.key, **fields}, {GAME.key: game}))


@pytest.mark.parametrize(
    ("text", "picks"),
    [
        ("You discover a tradition or learn one spell.", 1),
        ("You discover the Life, Nature, or Primal tradition, or you learn one spell from those traditions.", 1),
        ("You discover the Air and Fire traditions.", 2),
        ("You discover a tradition and learn two spells.", 3),
        ("You make two choices, discovering one tradition or learning one spell for each.", 2),
        (
            "Discover one tradition. Then, make three choices. For each choice, discover another tradition or"
            " learn a spell.",
            4,
        ),
        ("You discover the Time tradition. If you have already discovered it, you instead learn one Time spell.", 1),
        (
            "You discover a tradition. Then choose one of the following options:\n• You discover two more traditions.\n"
            "• You discover one more tradition and learn one spell.\n• You learn two spells.",
            3,
        ),
    ],
)
def test_picks_are_counted(text, picks):
    fields, magic = read_magic(text)
    assert (fields["spell_picks"], magic.unread) == (picks, [])


@pytest.mark.parametrize(
    "sentence", ["You discover a tradition or learn two spells", "You learn one spell for each point of Power"]
)
def test_picks_that_are_no_one_number_are_named(sentence):
    (path,) = read(f"Level 7 Reeve\nMagic {sentence}.\nLevel 10 Reeve\nCharacteristics Health +1").made
    assert (path.levels[0].spell_picks, path.unread) == (0, (sentence,))


def test_magic_that_the_fields_hold_leaves_no_words():
    (path,) = read("Level 7 Reeve\nMagic: You discover the Air tradition or learn one Air spell.").made
    assert (path.text, path.levels[0].talents, path.levels[0].traditions) == ("", (), ("Air",))


def test_a_json_path_gets_its_picks_from_the_same_words(tmp_path):
    levels = {
        "7": {
            "characteristics": {"health": 2},
            "magic": {"raw": "You discover the Air tradition and learn two Air spells."},
        },
        "10": {"characteristics": {"health": 2}, "magic": {"raw": "You learn one spell per rank."}},
    }
    (tmp_path / "paths.json").write_text(json.dumps([{"name": "Reeve", "type": "master", "levels": levels}]))
    assert "Read whole: 0 of 1 entry" in run("pack", "import", tmp_path / "paths.json", "--game", GAME.key).stdout
    (path,) = stored_packs(GAME.key)["paths"].entries
    assert ([level.spell_picks for level in path.levels], path.unread) == ([3, 0], ("You learn one spell per rank",))


@pytest.mark.parametrize("edition", ["released", "preview"])
def test_the_books_words_go_over_the_built_in_rules(edition):
    text = (
        "Level 1 Warrior\nCharacteristics Health +9\nWeapon Training Your arm is sure, and has 1 boon.\n"
        "Level 8 Master Warrior\nMettle Your attacks with weapons deal 1d6 extra damage."
    )
    warrior = {"level": 8, "options": {"edition": edition}, "ancestry": "Human", "novice_path": "Warrior"}
    warrior["inventory"] = [{"name": "Club", "equipped": True}]
    with_book, without = sheet(text, **warrior), evaluate(from_record({"game": GAME.key, **warrior}))
    assert [with_book[key] for key in with_book.stats] == [without[key] for key in without.stats]
    assert with_book.as_json()["actions"] == without.as_json()["actions"]
    assert "Your arm is sure, and has 1 boon." in [
        talent.text for talent in with_book.character.novice_path.levels[0].talents
    ]
    assert all(words in read(text).results[0].remark for words in ("Health 9 at level 1", "Mettle"))


def test_an_ancestry_gives_the_novice_levels():
    text = f"Creating a Stot\n{SCORES}Languages and Professions You speak Lowing and choose Carter or Miller.\n"
    for level, tier in ((1, "Novice"), (2, "Novice"), (4, "Expert"), (5, "Expert"), (8, "Master")):
        text += f"Level {level} Stot {tier}\nCharacteristics Health +6{', Speed +2' if level == 4 else ''}\n"
        text += "Gain one of the following benefits:\nStamp You gain +1 Defense.\nLow You are loud.\n" * (level == 2)
    stot, *options = read(text).made
    assert (stot.languages, [option.name for option in options]) == (("Lowing",), ["Stamp", "Low"])
    sheets = [sheet(text, ancestry="Stot", level=level) for level in (0, 1, 3, 4, 8)]
    assert [(made["health"], made["speed"]) for made in sheets] == [(12, 8), (18, 8), (24, 8), (30, 10), (42, 10)]
    assert (sheets[2]["defense"], sheet(text, ancestry="Stot", level=2, talents=["Stamp"])["defense"]) == (9, 10)


def test_a_variant_is_an_ancestry_of_its_own_and_one_without_scores_is_named():
    reading = read(
        f"Creating a Stot\n{SCORES}Creating a Delver (Variant)\nPick a set\nStandard {SCORES}Shy You blink.\n"
        "Creating a Shade\nUse another ancestry.\nThin You gain +2 Speed."
    )
    assert {made.name: [talent.name for talent in made.talents] for made in reading.made} == {
        "Stot": [],
        "Delver": ["Shy"],
    }
    assert "Creating a Shade" in reading.skipped[0]


def test_a_talent_for_one_tradition_joins_only_its_spells():
    text = "".join(
        f"{name} ATTACK 0\nMake a Will attack roll against its Agility. On a success, it takes 1d6 damage.\n"
        for name in ("SPARK FIRE", "PUFF AIR")
    )
    text += "Level 3 Stoker\nStoked Your attacks with Fire spells deal 1d6 extra damage."
    made = sheet(
        text, level=3, expert_path="Stoker", spells=["Spark", "Puff"], inventory=[{"name": "Club", "equipped": True}]
    )
    labels = {
        action.name: str(definition(GAME).fight().options(made, action))
        for action in made.actions
        if not action.adds_to
    }
    assert [name for name in labels if "Stoked" in labels[name]] == ["Spark"]


def test_banes_on_a_save_are_rolled():
    text = "DAZE AIR ATTACK 0\nThe target must get a success on a Will challenge roll with 1 bane or take 1d6 damage."
    made = sheet(text, spells=["Daze"], ancestry="Human")
    (daze,) = (action for action in made.actions if action.name == "Daze")
    # Will 10 needs a 10 on the d20. A d6 is taken off, so 11 - 3.5 faces succeed.
    assert float(definition(GAME).fight().plan(made, daze, {}, made).save.chance) == pytest.approx(7.5 / 20)


@pytest.mark.parametrize("hyphen", ["-\n", "\u00ad\n", "\u2010\r\n", "-\n212\n", "\u00ad\n212\n"])
def test_a_word_broken_at_a_lines_end_is_whole(hyphen):
    text = f"{STATS}; In~sanity 3\nSpeed 8\nImmune fright~ened, immobi~lized\nCaked It is half-\nburied in mud."
    (hound,) = read(text.replace("~", hyphen)).made
    assert (hound.quick.typed["insanity"], hound.quick.immune) == (3, ("frightened", "immobilized"))
    assert hound.quick.abilities[0].text == "It is half-buried in mud."


def test_a_second_attack_line_is_not_lost():
    attacks = (
        "Bite (melee) +1 (1d6)\nSling (medium) +2 plus 1 boon (1d3)\nNet (melee) +1, or 2 boons against the prone (1)"
    )
    (hound,) = read(f"{STATS}\nATTACK OPTIONS\n{attacks}").made
    assert [(attack.name, attack.boons, attack.damage, attack.unread) for attack in hound.quick.attacks] == [
        ("Bite", None, "1d6", ()),
        ("Sling", 1, "1d3", ()),
        ("Net", None, "1", ()),
    ]
    assert [(told.words, told.boons) for told in hound.quick.attacks[2].situations] == [("Against the prone", 2)]


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (
            "+1 (1d6, or 1d3 if it is wet)",
            {"situations": [{"words": "If it is wet", "applies": "instead", "damage": "1d3"}]},
        ),
        (
            "+1 (1d6 plus 2d6 against elves)",
            {"situations": [{"words": "Against elves", "applies": "added", "damage": "2d6"}]},
        ),
        (
            "+1 with 1 boon, or 3 boons if it dives (1d6)",
            {"situations": [{"words": "If it dives", "applies": "added", "boons": 2}]},
        ),
        ("+1 (1d6 plus the target is grabbed on attack roll 20+)", {"inflicts_20": "Grabbed"}),
        ("+1 (1d6 plus Latch on attack roll 20+)", {"unread": ["plus Latch on attack roll 20+"]}),
        ("+1 (1d6 plus Latch on a 20+ against a living target)\nLatch The hound holds on.", {}),
        ("+1 (1d6 + 1, or 2d6 + 4 on attack roll 20+)", {"damage_20": "1d6+3"}),
        ("+1 (2d6, or 1d6 + 9 on attack roll 20+)", {"unread": ["or 1d6 + 9 on attack roll 20+"]}),
        ("+1 (1d6 and the target becomes slowed for 1 minute)", {"inflicts": "Slowed", "lasts": 6}),
        ("+1 (1d6, and the target is dazed for 1 round on a 20+)", {"inflicts_20": "Dazed", "lasts_20": 1}),
        ("+1 (1d6 plus the target gains 1 Insanity)", {"maddens": "1"}),
        (
            "+1 (1d6 plus the target falls prone if it is Size 1 or smaller)",
            {"situations": [{"words": "On a hit if it is Size 1 or smaller", "inflicts": "Prone"}]},
        ),
        (
            "+1 (1d6 plus 2d6 on attack roll 20+ against elves)",
            {"situations": [{"words": "On attack roll 20+ against elves", "damage": "2d6"}]},
        ),
        ("+1 against Agility (1d6)", {"against": "agility"}),
        ("+1 (1d6 plus 1d6 for each head)", {"unread": ["1d6 for each head"]}),
    ],
)
def test_the_notes_of_an_attack_line_are_read(line, fields):
    (hound,) = read(f"{STATS}\nATTACK OPTIONS\nBite (melee) {line}").made
    keys = {"situations", "inflicts_20", "measures", "unread", "damage_20", "inflicts", "lasts", "lasts_20"}
    keys |= {"maddens", "against"}
    assert hound.quick.attacks[0].model_dump(mode="json", include=keys, exclude_defaults=True) == fields


def test_talents_listed_below_a_choice_count_only_when_chosen():
    text = (
        "Level 7 Clerk\nLore Choose one from the ones listed below.\n"
        "Level 10 Clerk\nLore Choose one from the ones listed below.\nVigor Increase your Health by 5."
    )
    clerk = {"ancestry": "Human", "level": 10, "master_path": "Clerk"}
    assert sheet(text, **clerk, talents=["Vigor"])["health"] - sheet(text, **clerk)["health"] == 5


def test_a_built_in_path_with_the_books_words_is_no_house_rule():
    fields = {"ancestry": "Human", "level": 5, "novice_path": "Warrior", "options": {"edition": "released"}}
    worded, plain = sheet("Level 1 Warrior\nWeapon Training You drill at dawn.", **fields), sheet(STATS, **fields)
    assert worded.character.novice_path.origin == "Book"
    assert {key: stat.steps for key, stat in worded.stats.items()} == {
        key: stat.steps for key, stat in plain.stats.items()
    }


@pytest.mark.parametrize(
    "opening",
    [
        f"Stot\nStarting {SCORES}",
        f"Playing a Stot\nIt lows.\n{SCORES}",
        "You can create a stot character using these rules.\nAttributes\nStrength 12\nAgility d3 + 7 (9)\n"
        "Intellect 9\nWill 11\nCharacteristics\nSize 2, Speed 8, Power 0\n",
    ],
)
def test_an_ancestry_may_open_in_other_words(opening):
    (stot,) = read(f"{opening}Shy You blink.").made
    assert (stot.name, stot.strength, stot.will, stot.speed, stot.talents[0].name) == ("Stot", 12, 11, 8, "Shy")


def test_spells_take_their_labels_and_the_headings_above_them():
    text = (
        "## Fire\n### Rank 1\n#### WICK\n- **Type:** Attack\n- **Page:** 3\n\nTarget One candle\nIt takes 1 damage.\n"
        "#### Soot\n- **Type:** Utility\nIt is black.\n"
        "## Brine\n### Rank 0\n#### Salt\n- **Type:** Utility\nIt stings.\n"
        "Squall\nTradition: Air\nRank: 2\nType: attack\nIt blows."
    )
    reading = read(text)
    assert [(spell.name, spell.tradition, spell.rank, spell.type, spell.text) for spell in reading.made] == [
        ("Wick", "Fire", 1, "attack", "It takes 1 damage."),
        ("Soot", "Fire", 1, "utility", "It is black."),
        ("Salt", "Brine", 0, "utility", "It stings."),
        ("Squall", "Air", 2, "attack", "It blows."),
    ]
    assert (reading.made[0].page, reading.skipped) == ("3", [])


CLERK = "Level 7 Clerk\nCharacteristics Health +2\n"


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("You can speak another language or add a rustic profession.", {"languages_or_professions": 1}),
        ("Add two languages, and add one academic profession.", {"extra_languages": 2, "extra_professions": 1}),
        ("You add one common, martial, or wilderness profession.", {"extra_professions": 1}),
        ("Add clerk or scribe to your list of professions.", {"extra_professions": 1}),
        ("You read and write Trollish.", {"languages": ["Trollish (written)"]}),
        ("You can speak Trollish or add a profession.", {"languages_or_professions": 1}),
        (
            "You read all your languages or add a profession.",
            {"unread": ["You read all your languages or add a profession"]},
        ),
        ("Add a language for each tradition.", {"unread": ["Add a language for each tradition"]}),
    ],
)
def test_a_paths_languages_and_professions_are_counted(text, fields):
    (clerk,) = read(f"{CLERK}Languages and Professions {text}").made
    keys = {"languages", "extra_languages", "extra_professions", "languages_or_professions", "unread"}
    assert clerk.model_dump(mode="json", include=keys, exclude_defaults=True) == fields


def test_a_paths_languages_are_known_or_offered_from_its_first_level():
    text = f"{CLERK}Languages and Professions You speak Trollish. Add two languages."

    def offered(level, *languages):
        clerk = sheet(
            text, ancestry="Orc", level=level, master_path="Clerk", professions=["A", "B"], languages=languages
        )
        known = [language.name for language, _ in GAME.story.given_languages(clerk.character)]
        return "Trollish" in known, GAME.story.language_offer(clerk)

    assert [offered(6), offered(7, "Elvish"), offered(7, "Elvish", "Dwarfish")] == [
        (False, ""),
        (True, "Clerk: add 2 languages."),
        (True, ""),
    ]


def test_a_later_talent_gives_an_earlier_one_more_uses():
    text = (
        f"{CLERK}Tea Break You heal 3 damage. Once you use this talent, "
        "you cannot use it again until you complete a rest.\n"
        "Level 10 Clerk\nLong Lunch You can use Tea Break twice between each rest."
    )
    sheets = [sheet(text, ancestry="Human", level=level, master_path="Clerk") for level in (7, 10)]
    breaks = [[(own.heals, own.uses) for own in clerk.actions if own.name == "Tea Break"] for clerk in sheets]
    assert breaks == [[("3", 1)], [("3", 2)]]


def test_a_path_has_its_citations_sentences_of_gains_and_talents_after_a_creature():
    text = (
        "### Clerk\n- **Source:** Ledgers\n- **Page:** 4\n\nClerk\nClerks count.\nLevel 7 Clerk\n"
        "Characteristics Increase your Health by 2 and Power by 1. Gain 1 Corruption.\n"
        "Magic You discover Fire† or learn one Fire spell.\nInk Blot You gain a bonus equal to 1\n+ your Power.\n"
        f"{STATS}\nATTACK OPTIONS\nBite (melee) +1 (1d6)\nSpare Quill You can write with either hand.\n"
        "### Otterkin — Rivers\n- **Source:** Rivers\n\nCreating an Otterkin\n" + SCORES
    )
    clerk, hound, otterkin = read(text).made
    level = clerk.levels[0]
    assert (clerk.source, clerk.page, clerk.text) == ("Ledgers", "4", "Clerks count.")
    assert (level.health, level.power, level.spell_picks) == (2, 1, 1)
    assert [talent.name for talent in level.talents] == ["Corruption", "Ink Blot", "Spare Quill"]
    assert level.talents[1].text == "You gain a bonus equal to 1 + your Power."
    assert (hound.quick.attacks[0].riders, otterkin.text) == ((), "Source: Rivers")


def test_a_story_table_comes_in_if_it_has_every_row():
    table = "Otterkin Age\n3d6 Age\n3 You are a pup, of\n2 years or less.\n4–17 You are grown.\n18 You are gray.\n"
    text = f"Creating an Otterkin\n{SCORES}{table}Level 4 Otterkin Expert\nCharacteristics Health +4"
    otterkin, age = read(text).made
    assert (age.name, age.dice, age.story, otterkin.level_4_health, otterkin.text) == (
        "Otterkin Age",
        "3d6",
        True,
        4,
        "",
    )
    assert [row.line for row in age.rows] == [
        "3 You are a pup, of 2 years or less.",
        "4–17 You are grown.",
        "18 You are gray.",
    ]
    (otterkin,) = read(text.replace("4–17", "5–17")).made
    assert "You are grown." in otterkin.text


def test_the_named_effects_of_a_talent_are_no_talents_of_their_own():
    text = f"{CLERK}Red Ink You apply one of the following effects:\n• Blot: It is dazed.\n"
    text += "• Cut: It takes 2d6 damage.\nTidy You file."
    (clerk,) = read(text).made
    assert [talent.name for talent in clerk.levels[0].talents] == ["Red Ink", "Tidy"]
    (clerk,) = read(text.replace("• ", "")).made
    assert [talent.name for talent in clerk.levels[0].talents] == ["Red Ink", "Tidy"]
    (clerk,) = read(text.replace("• Blot:", "Blot").replace("• Cut:", "Cut")).made
    assert clerk.unread == ("You apply one of the following effects:",)
    assert clerk.levels[0].talents[0].text.splitlines()[1:3] == ["Blot: It is dazed.", "Cut: It takes 2d6 damage."]
