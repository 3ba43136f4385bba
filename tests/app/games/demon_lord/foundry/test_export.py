"""Exported actors: their numbers as the system is described to work them out, and as they come back."""

import json
from random import Random

import pytest

from grimsheet.content.bestiary import character_of
from grimsheet.content.catalog import offered
from grimsheet.core.model.creature import Creature
from grimsheet.files.characters import examples
from grimsheet.files.records import from_record
from grimsheet.games import GAMES
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.importing.foundry import write_actor
from grimsheet.importing.foundry.entries import each_actor
from support import foundry_numbers
from support.further import MEND, SMITE, priest, talent
from support.games.demon_lord import RELEASED, STARTS, hero, raised, random_edit, worn

BUILDS = [
    *examples(GAME),
    *map(
        from_record,
        [
            hero(ancestry="Clockwork", novice_path="Rogue", talents=["Magic"], inventory=worn("Soft Leather", "Bow")),
            hero(
                options=RELEASED,
                ancestry="Human",
                novice_path="Warrior",
                increases=[*raised(0, "intellect"), *raised(1, "strength", "will"), *raised(3, "agility")],
                inventory=worn("Full Plate", "Mail", "Large Shield", "Greatsword"),
                adjustments=[{"stat": "health", "add": 3}],
            ),
        ],
    ),
]


def exported(character):
    return json.loads(json.dumps(write_actor(GAME.evaluate(character)).made))


def imported(actor):
    [character] = each_actor(json.dumps(actor).encode(), GAMES, lambda _: None)
    return character


def values(character, keys=GAME.stats):
    sheet = GAME.evaluate(character)
    return {key: sheet.stats[key].value for key in keys}


def item(actor, name, kind=None):
    return next(one for one in actor["items"] if one["name"] == name and kind in (None, one["type"]))


@pytest.mark.parametrize("build", BUILDS, ids=lambda one: one.ancestry.name)
def test_foundry_gets_grimsheets_numbers_at_every_level(build):
    for level in range(11):
        character = build.but(level=level, name="Vex")
        actor = exported(character)
        numbers = foundry_numbers.numbers(actor)
        assert numbers == values(character, numbers), level
        assert imported(actor) == character.but(id=None, portrait=None)
        assert values(imported(actor)) == values(character)
        assert values(imported(actor | {"flags": {}}), numbers) == numbers, "from the system's own fields alone"


@pytest.mark.parametrize("build", BUILDS, ids=lambda build: build.ancestry.name)
def test_no_effect_relies_on_the_actors_id_which_import_data_replaces(build):
    """The system adds an effect for each figure below when its item is edited, beside the exported effects."""
    actor = exported(build.but(level=10))
    assert actor["_id"] not in json.dumps([actor["effects"], actor["items"]])
    for document in actor["items"]:
        assert not any(document["system"].get("bonuses", {}).values())
        for level in document["system"].get("levels", ()):
            assert not any(level["characteristics"][key] for key in ("health", "power", "defense", "perception"))
            assert not any(attribute["selected"] for attribute in level["attributes"].values())
        if document["type"] == "armor":
            changes = [change for effect in document["effects"] for change in effect["changes"]]
            assert {change["type"] for change in changes if ".armor." in change["key"]} == {"upgrade"}


def test_an_attribute_chosen_in_foundry_joins_those_that_were_exported():
    build = hero(level=1, ancestry="Orc", novice_path="Warrior", increases=raised(1, "strength", "will"))
    actor = exported(from_record(build))
    item(actor, "Warrior")["system"]["levels"][0]["attributes"]["agility"] |= {"value": 1, "selected": True}
    keys = ("strength", "agility", "will")
    before = values(from_record(build), keys)
    assert values(imported(actor), keys) == before | {"agility": before["agility"] + 1}


def test_the_fields_are_written_as_the_systems_forms_write_them():
    orc = from_record(hero(ancestry="Orc", inventory=[{"name": "Sword", "notes": "Grandmother’s"}, *worn("Mail")]))
    orc = orc.but(ancestry=orc.ancestry.but(unarmed_damage="1d6"))
    actor = exported(orc)
    sword = item(actor, "Sword")["system"]
    assert (sword["action"]["attack"], sword["action"]["against"], sword["hands"]) == ("Strength", "Defense", "One")
    assert item(actor, "Mail")["system"]["requirement"]["attribute"] == "Strength"
    assert "Grandmother’s" in sword["description"]
    assert item(actor, "Unarmed", "weapon")["system"]["action"]["damage"] == "1d6"
    assert {part["_stats"]["coreVersion"] for part in (actor, *actor["items"], *actor["effects"])} == {"14.0"}
    assert imported(actor) == orc


def test_a_plain_build_needs_no_effect_of_grimsheets():
    actor = exported(from_record(hero(level=2, ancestry="Dwarf", novice_path="Priest", inventory=worn("Soft Leather"))))
    assert {effect["name"].partition(" (")[0] for effect in actor["effects"]} == {"Dwarf", "Priest"}
    assert foundry_numbers.numbers(actor)["health"] == 10 + 4 + 4 + 4


@pytest.mark.parametrize("seed", range(8))
def test_a_round_trip_changes_nothing(seed):
    random, character = Random(seed), from_record(STARTS[seed % len(STARTS)] | {"name": "Vex"})
    for _ in range(4):
        for _ in range(12):
            character = random_edit(character, random)
        assert imported(exported(character)) == character


def test_creatures_come_back_whole_and_keep_their_attacks_without_grimsheets_flags():
    for creature in offered(GAME, Creature):
        character = character_of(GAME, creature)
        actor = exported(character)
        assert (actor["type"], imported(actor)) == ("creature", character)
        bare, keys = imported(actor | {"flags": {}}), (*GAME.vitals.attributes, *GAME.vitals.stats, "difficulty")
        assert values(bare, keys) == values(character, keys)
        attacks = [[(a.name, a.to_hit, a.boons) for a in one.quick.attacks] for one in (bare, character)]
        assert attacks[0][: len(attacks[1])] == attacks[1]


def test_a_score_above_what_foundry_stores_is_made_up_by_an_effect():
    actor = exported(from_record(hero(quick={"stats": {"strength": 26, "perception": 30, "health": 200}})))
    assert actor["system"]["attributes"]["strength"]["base"] == 20
    assert values(imported(actor | {"flags": {}}), ["strength"]) == {"strength": 26}
    assert values(imported(actor), ["perception"]) == {"perception": 30}


def test_what_is_edited_in_foundry_wins_and_the_rest_is_kept():
    character = from_record(
        hero(
            level=1,
            ancestry="Orc",
            novice_path="Priest",
            inventory=[*worn("Sword", "Mail"), {"name": "Anvil", "slots": 4}],
        )
    )
    actor = exported(character)
    actor["system"]["level"] = 2
    actor["system"]["characteristics"]["health"]["value"] = 5
    item(actor, "Sword")["system"]["action"]["damage"] = "3d6"
    actor["items"].remove(item(actor, "Mail"))
    back = imported(actor)
    assert (back.level, back.play.damage, back.adjustments) == (2, 5, ())
    assert [(one.name, one.damage, one.slots, one.origin) for one in back.inventory] == [
        ("Sword", "3d6", 1, "Foundry VTT"),
        ("Anvil", "", 4, "Your own"),
    ]
    assert values(back, ["health", "defense"]) == {"health": 11 + 4 + 4, "defense": 10}


def test_damaged_flags_lose_only_what_they_held():
    actor = exported(from_record(hero(ancestry="Goblin")))
    actor["flags"]["grimsheet"]["corrections"] = {"fields": 7}
    back = imported(actor)
    assert back.ancestry.agility == 12
    assert "no longer fits" in back.notes


def test_users_text_is_never_markup():
    text = '<img src=x onerror="go()"> & [[/r 1d6]] @UUID[Actor.1]{me}\n\nSecond'
    entries = {"inventory": [{"name": "Box", "text": text}], "talents": [{"name": "Knack", "text": text}]}
    character = from_record(hero(name="Vex", notes=text, story={"<img>": text}, **entries))
    actor = exported(character)
    assert "<img" not in json.dumps(actor)
    assert "[[" not in actor["system"]["description"]
    assert "@UUID" not in actor["system"]["description"]
    assert imported(actor | {"flags": {}}).notes == text
    assert imported(actor) == character


def test_a_shield_that_strikes_is_two_items():
    shield = {"name": "Large Shield", "damage": "1d3", "equipped": True}
    actor = exported(from_record(hero(ancestry="Orc", inventory=[shield])))
    assert item(actor, "Large Shield", "armor")["system"]["isShield"]
    assert item(actor, "Large Shield", "weapon")["system"]["action"]["damage"] == "1d3"
    assert [(one.defense, one.damage) for one in imported(actor | {"flags": {}}).inventory] == [(2, "1d3")]


def test_an_effects_name_has_no_tag_and_comes_back_as_it_was():
    charm = {"name": "<b>Charm", "equipped": True, "effects": [{"stat": "weapon_boons", "switch": "<i>Lit"}]}
    character = from_record({"game": "demon-lord", "inventory": [charm], "switches": ["<i>Lit"]})
    actor = write_actor(GAME.evaluate(character)).made
    assert "‹i›Lit" in [one["name"] for one in actor["effects"]]
    (back,) = each_actor(json.dumps(actor).encode(), GAMES, print)
    assert (back.switches, back.inventory) == (character.switches, character.inventory)


def test_the_parts_of_damage_go_out_as_damage_types_and_come_back():
    heron = from_record(hero(quick={"attacks": ["Beak (melee) +3 (1d6 + 1 plus 2d6 from fire)"]}))
    action = item(exported(heron), "Beak")["system"]["action"]
    assert (action["damage"], action["damagetypes"]) == ("1d6+1", [{"damage": "2d6", "damagetype": "fire"}])
    assert imported(exported(heron)).quick.attacks[0].damage == "1d6+1 plus 2d6 from fire"


def test_what_foundry_cannot_roll_is_told_in_the_description_and_comes_back():
    glare = talent("Glare", roll="intellect", or_roll="will", against="will", boons=1, boons_times="1d3", damage="2")
    character = priest(glare, SMITE, MEND, will=13)
    items = {item["name"]: item["system"] for item in exported(character)["items"]}
    assert (items["Glare"]["action"]["attack"], items["Glare"]["action"]["boonsbanes"]) == ("Will", "")
    assert "by 1d3." in items["Glare"]["description"]
    assert items["Smite"]["action"]["damage"] == ""
    assert items["Smite"]["description"] == "<p>Deals 1d6 + 1d6 × rank damage. Expends a casting.</p>"
    assert not items["Mend"]["healing"]["healing"] and "Heals 1d6 × rank damage." in items["Mend"]["description"]
    assert imported(exported(character)).talents == character.talents
