"""What the ancestries of other books need. Those here are invented."""

import json
from random import Random

import pytest

from grimsheet.content.catalog import find, with_pack
from grimsheet.content.packs import Pack
from grimsheet.core.stats.stat import Basis
from grimsheet.files.records import from_record, to_record
from grimsheet.games import GAMES, evaluate
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.entries import Ancestry
from grimsheet.games.demon_lord.importing.foundry import write_actor
from grimsheet.games.demon_lord.play import tracks
from grimsheet.games.demon_lord.rules import edits
from grimsheet.games.demon_lord.rules.gear import attacks
from grimsheet.games.demon_lord.rules.magic import Learning
from grimsheet.games.demon_lord.rules.starting import next_sides, with_rolls
from grimsheet.games.demon_lord.rules.traits import size_of
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.generating.finishing import finish, fitting_roles
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.importing.book.text import BookText, read_book
from grimsheet.importing.foundry.entries import each_actor
from grimsheet.importing.rows.content_lists import content_tables, read_tables
from grimsheet.importing.sources import ImportSource
from grimsheet.text.errors import GrimsheetError
from support import foundry_numbers
from support.files import run
from support.games.ancestries import ANTFOLK, ROLLS, WISP
from support.games.demon_lord import RELEASED, hero, spell
from support.packs import saved, stored_packs


def sheet_for(ancestry, **fields):
    return evaluate(from_record(hero(ancestry=ancestry, **fields)))


def steps(sheet, key):
    return [(step.amount, step.basis) for step in sheet.stats[key].steps]


def open_at(sheet, *places):
    return [one.message for one in sheet.problems if one.place in places]


def test_dice_count_as_their_average_until_they_are_rolled():
    sheet = sheet_for(ANTFOLK)
    assert steps(sheet, "strength") == [(10, Basis.RULING)]
    assert open_at(sheet, "starting-rolls", "form") == [
        "Roll your starting Strength (1d3+8), Willpower (2d3+6) and Insanity (1d3).",
        "Choose your caste or form.",
    ]
    assert next_sides(sheet.character) == [3, 3, 3, 3]
    after = evaluate(with_rolls(sheet.character, (3, 1, 2, 1)))
    assert steps(after, "strength") == [(8, Basis.HOUSE), (3, Basis.PLAYER)]
    assert [after[key] for key in ("strength", "health", "will", "insanity")] == [11, 11, 9, 1]
    assert open_at(after, "starting-rolls") == []
    assert from_record(to_record(after.character)) == after.character


def test_only_the_dice_that_changed_are_rolled_again():
    character = sheet_for(ANTFOLK | {"strength": "1d6+8"}, starting_rolls=ROLLS).character
    assert next_sides(character) == [6]
    sheet = evaluate(with_rolls(character, (6,)))
    assert [sheet[key] for key in ("strength", "will", "insanity")] == [14, 11, 3]


def test_a_form_counts_and_is_named():
    soldier, forager = (sheet_for(ANTFOLK, starting_rolls=ROLLS, form=name) for name in ("soldier", "Forager"))
    assert (soldier["strength"], soldier["health"], soldier["speed"], size_of(soldier)) == (12, 15, 10, "1")
    assert (forager["strength"], forager["health"], forager["speed"], size_of(forager)) == (10, 10, 12, "½")
    assert soldier.summary == "Antfolk (Soldier)"
    assert open_at(sheet_for(ANTFOLK, form="Queen"), "form") == [
        'Choose your caste or form. Your ancestry has no "Queen".'
    ]


def test_a_renamed_form_stays_chosen():
    character = sheet_for(ANTFOLK, form="Soldier").character
    old = character.chosen_form
    assert edits.change_fixed_talent(character, 0, old, old.but(name="Guard")).chosen_form.name == "Guard"


@pytest.mark.parametrize(("level", "defense"), [(3, 10), (4, 11)])
def test_defense_comes_at_level_4(level, defense):
    assert sheet_for(ANTFOLK, level=level)["defense"] == defense


@pytest.mark.parametrize("edition", ["preview", "released"])
def test_unarmed_damage_is_the_ancestrys(edition):
    sheet = sheet_for(ANTFOLK, options={"edition": edition}, level=2, novice_path="Warrior")
    assert [(one.weapon.name, one.damage) for one in attacks(sheet)] == [("Unarmed", "1d3+1d6")]


# Strength 6; a Warrior's 5 at levels 1, 2 and 5, halved; the ancestry's own 2 at level 4, whole.
@pytest.mark.parametrize(("level", "health"), [(0, 6), (1, 8), (2, 11), (4, 13), (5, 15)])
def test_half_of_the_paths_health(level, health):
    assert sheet_for(WISP, level=level, novice_path="Warrior")["health"] == health


def test_an_effect_changes_size():
    assert [size_of(sheet_for(WISP, switches=on)) for on in ([], ["Swollen"])] == ["¼", "1"]


def test_a_starting_tradition_is_one_pick_that_nothing_else_can_take():
    sheet = sheet_for(WISP, options=RELEASED)
    assert (sheet["power"], sheet["castings_0"], sheet["castings_1"], sheet["spells_allowed"]) == (1, 2, 1, 1)
    assert open_at(sheet, "spells") == ["Learn a rank 0 Shadow spell, for your ancestry’s tradition."]
    assert Learning.of(sheet).why_not(Spell(**spell("Fire", 0))) == "The picks of level 0 are for Shadow."
    assert open_at(evaluate(edits.learn_spell(sheet, Spell(**spell("Shadow", 0)))), "spells") == []
    # A Magician adds 4 picks, and Power 1.
    fire = [spell("Fire", 0, f"Spark {at}", level=1) for at in range(4)]
    later = sheet_for(WISP, level=1, novice_path="Magician", spells=fire)
    assert (later["power"], later["spells_allowed"]) == (2, 5)
    assert Learning.of(later).why_not(Spell(**spell("Air", 0))) == "The pick that is left is for Shadow."
    assert Learning.of(later).why_not(Spell(**spell("Shadow", 0))) == ""


def test_starting_insanity_can_be_lost_and_another_ancestry_keeps_nothing_of_it():
    sheet = sheet_for(ANTFOLK, starting_rolls=ROLLS, form="Soldier")
    calmer = tracks.insanity(sheet).put(sheet.character, 1)
    assert evaluate(calmer)["insanity"] == 1
    orc = find(GAME, Ancestry, "Orc")
    assert edits.take_ancestry(calmer, orc) == from_record(hero(ancestry="Orc"))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"ancestry": ANTFOLK | {"strength": "lots"}}, "dice such as 1d3+8"),
        ({"ancestry": ANTFOLK | {"will": "1d1000"}}, "1 to 100 sides"),
        ({"ancestry": ANTFOLK | {"insanity": -1}}, "at least 0"),
        ({"ancestry": ANTFOLK | {"unarmed_damage": "claws"}}, "dice such as"),
        ({"ancestry": ANTFOLK | {"forms": ["Drone", "drone"]}}, "given twice"),
        ({"ancestry": ANTFOLK | {"forms": [{"name": "Drone", "effects": "big"}]}}, "is not an effect"),
        ({"starting_rolls": [{"stat": "will", "dice": "1d3+8", "total": 12}]}, "gives 9 to 11, not 12"),
    ],
)
def test_what_cannot_be_is_refused(fields, words):
    with pytest.raises(GrimsheetError) as caught:
        from_record(hero(**fields))
    assert words in str(caught.value)


@pytest.mark.parametrize("ancestry", [ANTFOLK, WISP], ids=lambda one: one["name"])
@pytest.mark.parametrize("level", [0, 1, 5])
def test_finishing_settles_all(ancestry, level):
    for seed in range(3):
        start = sheet_for(ancestry, level=level, options=RELEASED)
        done = evaluate(finish(start, Random(seed), role=fitting_roles(start)[seed], story=False))
        assert [one.message for one in done.problems] == []


@pytest.mark.parametrize(
    "fields",
    [
        {"ancestry": ANTFOLK},
        {"ancestry": ANTFOLK, "starting_rolls": ROLLS, "form": "Soldier", "insanity": -2},
        {"ancestry": WISP, "spells": [spell("Shadow", 0)], "insanity": 1},
    ],
)
def test_foundry_shows_the_numbers_and_gives_them_back(fields):
    character = from_record(hero(options=RELEASED, level=5, novice_path="Warrior", **fields))
    sheet = evaluate(character)
    actor = json.loads(json.dumps(write_actor(sheet).made))
    for key, shown in foundry_numbers.numbers(actor).items():
        assert shown == sheet[key], key
    [back] = each_actor(json.dumps(actor).encode(), GAMES, lambda _: None)
    assert back == character
    [bare] = each_actor(json.dumps(actor | {"flags": {}}).encode(), GAMES, lambda _: None)
    assert [evaluate(bare)[key] for key in sheet.key_stats] == [sheet[key] for key in sheet.key_stats]


def test_a_list_fills_each_field():
    text = (
        "Name,Str,Agi,Int,Will,Power,Insanity,Tradition,Castes,Defense at level 4,Unarmed damage,Half Health\n"
        'Antfolk,1d3 + 8,10,9,10,1,1d3,Fey or Shadow,"Soldier: Strength +2, Size +1. Bred for war.\nDrone",+1,1d6,yes'
    )
    reading = read_tables(content_tables(ImportSource(text)), ImportSource(text), GAME, Pack(GAME.key, "List"))
    [one] = reading.made
    assert (one.strength, one.intellect, one.power, one.insanity) == ("1d3+8", 9, 1, "1d3")
    assert (one.traditions, one.level_4_defense) == (("Fey", "Shadow"), 1)
    assert (one.unarmed_damage, one.half_path_health) == ("1d6", True)
    soldier, drone = one.forms
    assert (soldier.name, soldier.text, drone.name) == ("Soldier", "Bred for war.", "Drone")
    assert [(effect.stat, effect.amount) for effect in soldier.effects] == [("strength", 2), ("size_change", 1)]


BOOK = """Creating an Antfolk
Starting Attribute Scores Strength 1d3 + 8, Agility 11, Intellect
10, Will 10
Perception equals your Intellect score
Size 1/2, Speed 10, Power 1
0 Damage, 1d3 Insanity, 0 Corruption
Languages and Professions You speak the Common Tongue.
Mandibles Your unarmed strikes deal 1d6 damage.
Hollow Shell You gain only half the Health from your paths.
Hive Lore You discover the Earth tradition.
Caste Choose one of these castes.
• Soldier: Strength +2. You guard the gate.
• Forager: You find the way home.
Level 4 Expert Antfolk
Characteristics Health +4, Defense +1
"""


def test_the_books_text_fills_each_field():
    [one] = read_book(BookText(BOOK), GAME, Pack(GAME.key, "Book")).made
    assert (one.strength, one.agility, one.size, one.power, one.insanity) == ("1d3+8", 11, "½", 1, "1d3")
    assert (one.level_4_health, one.level_4_defense) == (4, 1)
    assert (one.unarmed_damage, one.half_path_health, one.traditions) == ("1d6", True, ("Earth",))
    assert [(form.name, form.text) for form in one.forms] == [
        ("Soldier", "You guard the gate."),
        ("Forager", "You find the way home."),
    ]
    assert one.text == "Languages and Professions: You speak the Common Tongue."


HIVE = """game = "demon-lord"
[[ancestry]]
name = "Antfolk"
strength = "1d3+8"
forms = [{ name = "Soldier", effects = "Strength +2; Size change +1" }, "Drone: Idles."]
"""


def test_the_generator_settles_a_packs_ancestry(tmp_path):
    assert run("pack", "import", saved(tmp_path / "Hive.toml", HIVE)).exit_code == 0
    game = with_pack(GAME, stored_packs("demon-lord")["Hive"])
    made = [
        one.sheet for one in generate(GeneratorOptions(game, range(1), traits={"ancestry": "Antfolk"}), 12, Random(1))
    ]
    assert [one.problems for one in made] == [()] * 12
    assert {(one.character.form, size_of(one)) for one in made} == {("Soldier", "2"), ("Drone", "1")}
    assert {one.character.starting_rolls[0].total for one in made} == {9, 10, 11}


def test_a_foundry_items_formulas_are_dice_in_a_pack(tmp_path):
    figures = {"power": 1, "insanity": {"value": 0, "formula": "1d3"}}
    first = {"level": "0", "attributes": {"will": {"value": 10, "formula": "1d3 + 8"}}, "characteristics": figures}
    levels = [first, {"level": "4", "characteristics": {"defense": 1}}]
    item = {"name": "Antfolk", "type": "ancestry", "system": {"levels": levels}}
    done = run("pack", "import", saved(tmp_path / "Hive.json", json.dumps(item)), "--game", "demon-lord")
    assert done.exit_code == 0, done.output
    one = find(with_pack(GAME, *stored_packs("demon-lord").values()), Ancestry, "Antfolk")
    assert (one.will, one.insanity, one.power, one.level_4_defense) == ("1d3+8", "1d3", 1, 1)
