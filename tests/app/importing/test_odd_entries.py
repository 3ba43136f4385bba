"""Notes, posts and books with an oddity that must neither refuse nor hide an entry. They are invented."""

import pytest

from grimsheet.content.bestiary import character_of
from grimsheet.games import GAMES
from grimsheet.importing.plan import ImportPlan
from grimsheet.importing.sources import ImportSource
from support.files import run

TOLD = {"Grip": "You hold on.", "Dive": "You sink.", "Net": "You tangle them.", "Tide": "You turn it."}
LETTERED = list(zip("ABCD", TOLD, TOLD.values(), strict=True))
NOTE = (
    "---\ntags: [marsh]\n---\n[[Classes]] | [[Marsh|The Marsh]]\n___\n*You live in the reeds.*\n"
    "<!-- A draft:\n\nStarting Gear: a boat -->\n"
    "**Starting Equipment:** [[Staff|Long pole]], [[Hat]].<br><br>"
    + "<br>".join(f"**{letter}:** {name}" for letter, name, _ in LETTERED)
    + "\n___\n"
    + "".join(f"### [[Rank {letter}|{letter}.]] {name}\n{text}\n\n" for letter, name, text in LETTERED)
)
DASHED = "#### Wader\n\nWaders are wet.\n\n" + "".join(f"{row[0]} -- {row[1]}\n\n{row[2]}\n\n" for row in LETTERED)
OTTERKIN = """Creating an Otterkin
Starting Attribute Scores Strength 9, Agility 11, Intellect 10, Will 10
Size 1/2, Speed 10, Power 0
Level 1 Otterkin Novice
Characteristics Health +3
Sleek You slip through nets.
Level 4 Otterkin Expert
Characteristics Health +4
Gain one of the following benefits:
Magic You discover a tradition or learn one spell.
"""
HERON = """BOG HERON DIFFICULTY 25
Perception 10 (+0)
Defense 12, Health 30
Strength 10 (+0), Agility 10 (+0), Intellect 10 (+0), Will 10 (+0)
Descriptor Bird, Size 1, Speed 10 (Flier)
Languages Common Tongue, Elvish
Patient A heron never tires of waiting.
Melee Attack—Beak Strength (+2) (1d6)
"""
SLING = "Ranged Attack—Sling (medium range) Agility (+1) (1d3)\n"


def planned(given):
    plan = ImportPlan(GAMES, usual_game="demons-of-light")
    plan.read(ImportSource(given))
    return plan


def results(given):
    return {candidate.name: candidate.result for candidate in planned(given).candidates()}


def abilities(of):
    return {part.name: part.text for template in of.templates for part in template.parts if part.name}


def action(text, name):
    game = GAMES["demon-lord"]
    sheet = game.evaluate(character_of(game, results(text)["Bog Heron"].made))
    return next(action for action in sheet.actions if action.name == name)


def test_a_note_is_read_as_it_shows_and_is_named_after_its_file(tmp_path):
    (tmp_path / "Wader.md").write_text(NOTE)
    wader = results(tmp_path / "Wader.md")["Wader"].made
    assert (abilities(wader), wader.gear, wader.text) == (TOLD, ("Long pole", "Hat"), "You live in the reeds.")
    assert "name was not found" in results(NOTE)["Unnamed class"].remark


def test_letters_with_two_hyphens_and_later_paragraphs():
    assert abilities(results(DASHED)["Wader"].made) == TOLD


def test_a_range_line_is_part_of_its_ability():
    text = "R: [dice] yards T: foe D: 0\nDeal 1d6 damage."
    dive = results(DASHED.replace("You sink.", text))["Wader"].made.templates[1]
    assert (dive.name, dive.text, dive.damage) == ("Dive", text, "1d6")
    assert dive.unread == ("R: [dice] yards T: foe D: 0",)


def test_an_ability_after_one_that_is_only_recalled():
    recalled = "B -- Grip\n\n**Grip** *(as before)*.\n\n**Dive**: You sink."
    wader = results(DASHED.replace("B -- Dive\n\nYou sink.", recalled))["Wader"].made
    assert [part.name for part in wader.templates[1].abilities] == ["Grip", "Dive"]


def test_a_comma_between_adjectives_parts_no_items():
    post = DASHED.replace("Waders are wet.", "Starting Gear: a battered, half-rotten hat, a key, rope")
    assert results(post)["Wader"].made.gear == ("a battered half-rotten hat", "a key", "rope")


@pytest.mark.parametrize("sign", ["Starting Gear: a pole", "You gain these in order, from A to D.", "See template B."])
def test_a_class_without_templates_comes_in_as_doubtful(sign):
    told = "At first you hold on.\nLater you sink."
    plan = planned(f"# Wader\n\n{sign}\n\n{told}\n")
    (candidate,) = plan.candidates()
    assert (candidate.name, candidate.made.kind, candidate.is_doubtful) == ("Wader", "class", True)
    assert told in candidate.made.text
    assert plan.read_whole().startswith("Read whole: 0 of 1 entry.")


def test_a_spell_or_a_creature_that_speaks_of_templates_is_no_class():
    spell = "# Silt\n\nYou deal [sum] damage, and 1 more for each Wader template.\n"
    assert results(spell)["Silt"].made.kind == "spell"
    assert not results("# Eel\n\nHD: 2\n\nIf it bites you, your first template is lost.\n")


def test_a_label_that_lost_its_colon():
    silt = results("**Silt**\nRange: 30ft; Target one pool; Duration: [dice] days\nIt clouds.\n")["Silt"].made
    assert (silt.range, silt.target, silt.duration) == ("30ft", "one pool", "[dice] days")


@pytest.mark.parametrize("head", ["Level 1 Otterkin Novice\n", ""])
def test_a_running_head_is_no_second_level(head):
    found = results(f"{OTTERKIN}{head}Whiskers You feel the current.\n{head}")
    assert [level.health for level in found["Otterkin"].made.levels] == [3, 0, 0, 0]
    assert not found["Otterkin"].is_doubtful
    assert found["Whiskers"].made.ancestry == "Otterkin"


def test_a_level_that_is_given_twice_is_kept_as_text():
    otterkin = results(f"{OTTERKIN}Level 1 Otterkin Novice\nCharacteristics Health +9\n")["Otterkin"]
    assert [level.health for level in otterkin.made.levels] == [3, 0, 0, 0]
    assert otterkin.is_doubtful
    assert "Health +9" in otterkin.made.text


def test_a_bad_ancestry_is_left_out_with_its_talents_and_refuses_nothing_else(tmp_path):
    (tmp_path / "marsh.txt").write_text(OTTERKIN.replace("Strength 9", "Strength 9d0") + HERON)
    ran = run("pack", "import", tmp_path / "marsh.txt")
    assert 'Added the pack "marsh", with 1 creature.' in ran.stdout
    assert '"Magic (Otterkin 4)" is left out with "Otterkin"' in ran.stderr


def test_a_shared_name_replaces_no_built_in_entry():
    found = results(f"{OTTERKIN}Backstab You bite from behind.\nLevel 7 Warrior\nCharacteristics Health +5\n")
    assert list(found) == ["Otterkin", "Magic (Otterkin 4)", "Backstab (Otterkin)", "Warrior (level 7)"]
    assert [(gain.stat, gain.amount) for gain in found["Magic (Otterkin 4)"].made.effects] == [("spells_allowed", 1)]


def test_languages_after_a_bracket_open_no_sidebar():
    quick = results(HERON)["Bog Heron"].made.quick
    assert [entry.name for entry in (*quick.abilities, *quick.attacks)] == ["Patient", "Beak"]
    assert quick.detail("Languages") == "Common Tongue, Elvish"


@pytest.mark.parametrize("filler", [1, 30])
def test_attacks_in_the_text_after_a_creature_make_it_doubtful(filler):
    plan = planned(HERON + "Marsh Lore\n" + "The reeds are tall.\n" * filler + SLING)
    assert plan.read_whole().startswith("Read whole: 0 of 1 entry.")
    assert plan.read_whole().endswith("Doubtful, and to be checked: Bog Heron.")


def test_a_high_roll_belongs_to_the_attack_above_it():
    quick = results(f"{HERON}Attack Roll 20+ The target becomes dazed for 1 round.\n{SLING}")["Bog Heron"].made.quick
    assert [(attack.inflicts_20, attack.riders) for attack in quick.attacks] == [("Dazed", ()), (None, ())]
    assert [ability.name for ability in quick.abilities] == ["Patient"]


@pytest.mark.parametrize(("way", "name"), [("ranged", "Sling"), ("melee", "Beak")])
def test_several_attacks_take_a_weapon_of_their_kind(way, name):
    volley = action(f"{HERON}{SLING}Volley The heron attacks twice with a {way} weapon.\n", "Volley")
    assert [attack.name for attack in volley.attacks] == [name, name]


@pytest.mark.parametrize(
    "words",
    ["attacks twice with a ranged weapon", "uses Croak and then attacks with its beak"],
)
def test_attacks_that_cannot_be_made_as_told_are_unread(words):
    volley = action(f"{HERON}Volley The heron {words}.\n", "Volley")
    assert (volley.attacks, volley.not_read) == ((), [f"The heron {words}"])


def test_dice_that_the_sheet_does_not_roll_are_not_read_whole():
    text = f"{HERON}Volley The heron attacks twice with its beak. If both hit, the target takes 1d6 extra damage.\n"
    (candidate,) = planned(text).candidates()
    assert candidate.unread == action(text, "Volley").not_read == ["If both hit, the target takes 1d6 extra damage"]


def test_the_next_title_is_no_part_of_a_sidebar():
    spell = "WICK FIRE UTILITY 0\nYou light a candle.\nOn Candles\nThey are of wax.\nWater Spells\n"
    assert results(spell)["Wick"].made.text == "You light a candle.\nOn Candles\nThey are of wax."
