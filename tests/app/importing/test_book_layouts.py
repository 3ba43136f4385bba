"""Layouts of Demon Lord's books: tables, footers, options, other stat blocks, and names that look like prose."""

import pytest

from grimsheet.content.packs import Pack
from grimsheet.games import GAMES
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.rules.levels import increases_granted
from grimsheet.importing.book.text import BookText, read_book
from support.files import run

GAME = GAMES["demon-lord"]
FERRYMAN = "Level 7 Ferryman\nAttributes Increase three by 1\nCharacteristics Health +4\n"
HOUND = """SILT HOUND DIFFICULTY 25
Size 1 undead
Perception 10 (+0)
Defense 12; Health 30
Strength 12 (+2), Agility 11 (+1), Intellect 6 (–4), Will 10 (+0)
Speed 8
ATTACK OPTIONS
"""
SPELL = "MUD TWIN EARTH UTILITY 2\nDuration 1 hour\nThe doll walks.\n"


def read(text):
    return read_book(BookText(text), GAME, Pack(GAME.key, "Book"))


def talents(text):
    return {talent.name: talent for talent in read(FERRYMAN + text).made[0].levels[0].talents}


def attack(line):
    return read(HOUND + line).made[0].quick.attacks[0]


@pytest.mark.parametrize(
    ("words", "count"),
    [("Increase two by 1", 2), ("Choose two and increase the score of each by one", 2), ("Increase three by 1", 3)],
)
def test_a_master_path_raises_as_many_attributes_as_it_says(words, count):
    (path,) = read(FERRYMAN.replace("Increase three by 1", words)).made
    hero = Hero(game=GAME.key, name="Odo", level=7, master_path=path)
    assert (path.unread, increases_granted(hero, GAME.evaluate(hero).figures, 7)) == ((), count)


def test_size_and_rolled_insanity_are_characteristics():
    (path,) = read(FERRYMAN.replace("Health +4", "Size +1, Insanity +1d3, Health +4")).made
    insanity, size = path.levels[0].talents
    assert (path.unread, path.levels[0].health) == ((), 4)
    assert [(effect.stat, effect.amount) for effect in size.effects] == [("size_change", 1)]
    assert [(situation.maddens, situation.whom) for situation in insanity.situations] == [("1d3", "user")]


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("You speak Eelish, the tongue of the eels.", {"languages": ("Eelish",)}),
        ("Add the rivers area of scholarship to your list of professions.", {"extra_professions": 1}),
        (
            "You speak another language, add an area of study, or add a common profession.",
            {"languages_or_professions": 1},
        ),
        ("You speak Eelish, add a profession, or add a language.", {"languages_or_professions": 1}),
        (
            "Add one language to your languages you can read",
            {"unread": ("Add one language to your languages you can read",)},
        ),
        ("Either add tides as an area of study or gain one common profession.", {"extra_professions": 1}),
    ],
)
def test_languages_and_professions(words, fields):
    (path,) = read(f"{FERRYMAN}Language and Professions {words}").made
    none = {"languages": (), "extra_professions": 0, "extra_languages": 0, "languages_or_professions": 0, "unread": ()}
    assert {key: getattr(path, key) for key in none} == none | fields


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Wade through Mud", "You never sink."),
        ("Keep your head", "When you fall, you float."),
        ("Thick Arms", "Your Strength score never drops."),
        ("Will of Iron", "Rivers part for you."),
        ("Row Again (Attack)", "When you row, you sing."),
        ("Immune", "damage from cold; asleep"),
    ],
)
def test_a_talent_does_not_run_into_the_one_before(name, text):
    found = talents(f"Pole You push off.\n{name} {text}")
    assert {name: talent.text for name, talent in found.items()} == {"Pole": "You push off.", name: text}


@pytest.mark.parametrize(
    "sentence", ["Long Pole replaces your oar.", "Changing Size takes a while.", "Immune creatures laugh."]
)
def test_a_sentence_with_capitals_is_no_talent(sentence):
    assert list(talents(f"Long Pole You push off.\n{sentence}")) == ["Long Pole"]


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        (
            "Total Effect\n1–2 You sink\nat once.\n3+ You float.",
            ["Total Effect:", "1–2: You sink at once.", "3+: You float."],
        ),
        ("Round 1 You sink.\nRound 2+ You float.", ["Round 1: You sink.", "Round 2+: You float."]),
    ],
)
def test_a_table_in_a_talent_has_a_line_for_each_row(table, lines):
    found = talents(f"Dive Roll a d6.\n{table}\nPole You push off.")
    assert (list(found), found["Dive"].text.splitlines()) == (["Dive", "Pole"], ["Roll a d6.", *lines])


def test_numbers_that_only_open_lines_are_no_table():
    assert (
        "\n" not in talents("Dread You gain\n1 Insanity, and it gains\n2 Insanity, or else\n3 Insanity.")["Dread"].text
    )


def test_a_story_table_that_has_lost_its_numbers():
    table = "Pole You push off.\nFerryman Story Development\nd3 Story Development\nYou fell\nin.\nYou were pushed.\n"
    _, story = read(f"{FERRYMAN}{table}You jumped.").made
    assert [(row.low, row.text) for row in story.rows] == [
        (1, "You fell in."),
        (2, "You were pushed."),
        (3, "You jumped."),
    ]
    assert len(read(FERRYMAN + table).made) == 1


def test_talents_to_choose_under_their_own_heading():
    text = "Knack Gain one River Lore talent.\nRiver Lore Talents\nEddy You spin.\nShoal You wade."
    path, *options = read(FERRYMAN + text).made
    assert path.levels[0].talent_choice == "River Lore"
    assert [(option.name, option.group) for option in options] == [("Eddy", "River Lore"), ("Shoal", "River Lore")]
    assert read(f"{FERRYMAN}Knack Gain two River Lore talents.").made[0].unread == ("Gain two River Lore talents",)
    assert not read(f"{FERRYMAN}Nets Choose a net described below.").made[0].levels[0].talent_choice


@pytest.mark.parametrize(
    "mark", ["\nPaths", "\nRiver Tales 17\n", "River Tales 17", "The Ferry\nIt is old and\nleaks."]
)
def test_a_level_goes_on_after_a_footer_or_a_sidebar(mark):
    reading = read(f"{FERRYMAN}Pole You push off.\n{mark}\nMagic You learn one spell.\nOar You row.")
    level = reading.made[0].levels[0]
    assert (level.spell_picks, [talent.text for talent in level.talents]) == (1, ["You push off.", "You row."])
    assert mark.split()[0] in " ".join([*reading.skipped, reading.made[0].text])


def test_a_footer_that_repeats_is_taken_from_the_middle_of_a_sentence():
    text = "Pole You push\nRiver Tales 17\noff, and\n18 River Tales\nyou row\nRiver Tales 19\non.\nRiver Tales 21"
    assert talents(text)["Pole"].text == "You push off, and you row on."


def test_an_ancestry_with_dice_and_formulas():
    text = """Creating a Bogling
Strength 12 + 1d3, Agility 9, Intellect 8, Will 7 +
1d3
Defense equals Agility score + 2
Health equals twice Strength score
Warped Begin with 1d3 +
1 Corruption.
Descriptor Bogling, Size 2, Speed 8
Magic You discover one tradition.
Level 4 Bogling Expert
Health Increase by 12."""
    (bogling,) = read(text).made
    assert (bogling.strength, bogling.will, bogling.size, bogling.level_4_health) == ("1d3+12", "1d3+7", "2", 12)
    assert (bogling.corruption, bogling.unread) == (0, ("Warped Begin with 1d3 + 1 Corruption",))
    effects = [(effect.stat, effect.amount, effect.per) for effect in (*bogling.effects, *bogling.talents[0].effects)]
    assert effects == [("defense", 2, None), ("health", 1, "strength"), ("spells_allowed", 1, None)]


def test_a_stat_block_with_a_descriptor_and_dashed_attacks():
    text = """REED CUTTER DIFFICULTY 5
Perception 9 (–1)
Defense 12 (hides), Health 11
Strength 11 (+1), Agility 10 (+0), Intellect 9 (–1), Will 11 (+1)
Descriptor Human, Size 1, Speed 12
Languages Marsh Cant
Wiry The cutter bends.
Melee Attack—Long Sickle Strength (+1) with 1 boon (1d6 + 1)
Ranged Attack—Sling (medium range) Agility (+0) (1d3)"""
    quick = read(text).made[0].quick
    assert (quick.kind, quick.size, quick.details[0].text) == ("Human", "1", "Marsh Cant")
    assert ([ability.name for ability in quick.abilities], quick.stats[-1].value) == (["Wiry"], 12)
    attacks = [(attack.name, attack.to_hit, attack.boons, attack.damage) for attack in quick.attacks]
    assert attacks == [("Long Sickle", 1, 1, "1d6+1"), ("Sling", 0, None, "1d3")]


def test_another_hit_of_several_parts():
    teeth = attack("Teeth (melee) +1 (3d6 plus 1d6 from cold, or 1d6 plus 1d3 from cold if it is injured)")
    assert (teeth.damage, teeth.unread) == ("3d6 plus 1d6 from cold", ())
    assert [(other.damage, other.applies) for other in teeth.situations] == [("1d6 plus 1d3 from cold", "instead")]


def test_a_rider_after_damage_with_a_source():
    teeth = attack("Teeth (melee) +1 (1d6 from cold plus Mire on attack roll 20+)\nMire The target falls prone.")
    assert (teeth.damage, teeth.plus) == ("1d6 from cold", "plus Mire on attack roll 20+")


@pytest.mark.parametrize(
    "line",
    [
        "Teeth (melee) +1 with 2 boons against a prone target (1d6)",
        "Teeth (melee) +1 (1d6); the hound makes the attack roll with 2 boons against a prone target.",
    ],
)
def test_boons_that_hold_only_sometimes(line):
    teeth = attack(line)
    assert (teeth.boons, teeth.unread) == (None, ())
    assert [(other.words, other.boons) for other in teeth.situations] == [("Against a prone target", 2)]


def test_an_uncertain_number_of_attacks_is_stored_as_unread():
    sentence = "The hound attacks two different targets with its teeth and its tail"
    text = f"{HOUND}Teeth (melee) +1 (1d6)\nTail (melee) +1 (1d3)\nSPECIAL ATTACKS\nThrash {sentence}."
    assert read(text).made[0].quick.special_attacks[0].unread == (sentence,)


def test_the_stats_that_a_spell_changes_are_no_action_of_its_own():
    changes = (
        "Apply the following changes to it.\nSpeed +2\nHeavy When it attacks, it makes the attack roll with 1 boon."
    )
    (spell,) = read(SPELL + changes).made
    assert (spell.situations, spell.text.splitlines()[-1][:5]) == (None, "Speed")
    assert any("1 boon" in phrase for phrase in spell.unread)


def test_scraps_of_another_column_are_named_and_hold_nothing_up(tmp_path):
    text = f"{SPELL}arget takes 2d6 damage.\nin\nPRIEST UTILITY 3\nument to"
    reading = read(text)
    assert (reading.made[0].damage, len(reading.doubts), len(reading.faults)) == ("", 1, 1)
    (tmp_path / "book.txt").write_text(text)
    assert "has no name" in run("pack", "import", tmp_path / "book.txt").stderr


def test_a_footnote_between_spells_joins_no_name():
    magic = "MAGIC\nPower 1\nEarth mud twin* (2)\n*new in\nthese pages\nWater drip (3)"
    (hound,) = read(f"{HOUND}Teeth (melee) +1 (1d6)\n{magic}").made
    assert [(spell.name, spell.tradition) for spell in hound.quick.spells] == [("mud twin", "Earth"), ("drip", "Water")]
    assert hound.text == "new in these pages"


def test_signs_that_a_pdfs_font_has_lost_are_named():
    reading = read(FERRYMAN + "Pole You can\x02t sink.")
    assert [note[:36] for note in reading.notes] == ["line 4 has a control character where"]
