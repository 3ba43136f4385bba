import pytest

from grimsheet.files.records import from_record
from grimsheet.games import evaluate
from grimsheet.games.demon_lord.play.rolls import rollables
from grimsheet.games.demon_lord.rules.gear import attacks, roll_text
from grimsheet.play.gauges import end_turn
from support.files import sheet_of
from support.play import rested, rollable, tracks, typed, under

ORC = {"game": "demon-lord", "ancestry": "Orc", "level": 1}  # Strength 11, Agility 10, Intellect 9, Will 9
WARRIOR = ORC | {"novice_path": "Warrior", "inventory": ["Sword", "Warhammer"]}  # Health 16
MAGICIAN = ORC | {"novice_path": "Magician", "spells": ["Direct Wind", "Door-Slam Gust"]}


def test_action_and_reaction_rolls_meet_10():
    strength = rollable(sheet_of(ORC), "Strength")
    assert [strength.roll().resolve((die,)).outcome for die in (8, 9)] == ["Failure", "Success"]
    assert strength.roll(kind="reaction").title == "Strength reaction roll"
    released = rollable(sheet_of(ORC | {"options": {"edition": "released"}}), "Will")
    assert (released.roll().title, released.options[0].label) == ("Will challenge roll", "Boons")


def test_only_the_highest_d6_counts():
    strength = rollable(sheet_of(ORC), "Strength")
    assert "4 + 1 + 5 = 10" in strength.roll(boons=3).resolve((4, 2, 5, 5)).detail
    assert "14 + 1 − 6 = 9" in strength.roll(banes=2).resolve((14, 6, 1)).detail


def test_assets_and_complications_are_gathered_from_path_gear_and_afflictions():
    sheet = under(
        sheet_of(WARRIOR | {"inventory": ["Warhammer", {"name": "Mail", "equipped": True}]}), "Prone", "Poisoned"
    )
    attack = rollable(sheet, "Warhammer").roll()
    assert attack.sides == (20, 6, 6, 6)
    assert roll_text(sheet, attacks(sheet)[0]) == "+1, 3 complications"  # on the sheet too
    for part in ("3 complications", "Drilled", "Cumbersome −1", "Armor or load −1", "Poisoned −1", "Prone −1"):
        assert part in attack.working
    assert [len(rollable(sheet, name).roll().sides) - 1 for name in ("Agility", "Intellect")] == [3, 1]


@pytest.mark.parametrize("maneuver", ["Charge", "Guard", "Lunge", "Pin", "Smite", "Unbalance"])
def test_a_maneuver_costs_a_warrior_the_asset(maneuver):
    roll = rollable(sheet_of(WARRIOR), "Sword").roll(maneuver=maneuver, target=13)
    hit = roll.resolve((12,))
    assert (roll.sides, hit.outcome, roll.resolve((11,)).then) == ((20,), "Hit", ())
    assert f"{maneuver}: " in hit.detail
    assert hit.then[0].verb == ("Damage 2d6+2" if maneuver == "Smite" else "Damage 1d6+2")


def test_a_rogues_asset_is_offered_once_a_round():
    def offer(character):
        return next(
            option.label for option in rollable(evaluate(character), "Agility").options if "Knack" in option.label
        )

    rogue = sheet_of(ORC | {"novice_path": "Rogue"})
    roll = rollable(rogue, "Agility").roll(**{"add knack (rogue)": True})
    used = roll.resolve((5, 5)).edit(rogue.character)
    assert roll.sides == (20, 6)
    assert "0 left" in offer(used) and "0 left" not in offer(end_turn(used)) + offer(rested(used))


@pytest.mark.parametrize(
    ("afflictions", "stat", "value"),
    [
        (["Slowed"], "speed", 6),
        (["Slowed", "Blinded"], "speed", 2),
        (["Blinded", "Immobilized"], "speed", 0),
        (["Defenseless"], "defense", 5),
        (["Unconscious"], "defense", 5),
        (["Diseased", "Fatigued", "Frightened", "Impaired", "Poisoned", "Poisoned", "Dazed"], "roll_banes", 5),
    ],
)
def test_afflictions(afflictions, stat, value):
    assert under(sheet_of(ORC), *afflictions)[stat] == value


def cast(character, name, faces=()):
    return rollable(evaluate(character), name).roll().resolve(faces).edit(character)


def test_a_casting_is_spent_even_on_a_miss_and_a_rest_restores_it():
    spent = cast(sheet_of(MAGICIAN).character, "Door-Slam Gust", (1,))
    gust = rollable(evaluate(spent), "Door-Slam Gust")
    assert gust.gauge.text == "0 / 1" and "no use left" in gust.roll().warning
    assert "Willpower −1" in gust.roll().working
    assert gust.roll().resolve((11,)).then[0].verb == "Damage 1d6+2"
    assert rollable(evaluate(rested(spent)), "Door-Slam Gust").gauge.text == "1 / 1"


@pytest.mark.parametrize(("edition", "left"), [("preview", "at will"), ("released", "1 / 2")])
def test_rank_0_runs_out_only_in_the_released_edition(edition, left):
    spent = cast(sheet_of(MAGICIAN | {"options": {"edition": edition}}).character, "Direct Wind")
    assert rollable(evaluate(spent), "Direct Wind").facts == left


def test_an_incantation_is_used_up_one_copy_at_a_time():
    scroll = {"name": "Unspeakable Choice", "incantation": True}
    sheet = sheet_of(ORC | {"spells": [scroll, scroll]})
    result = rollable(sheet, "Unspeakable Choice").roll().resolve((3, 4))
    assert (len(result.edit(sheet.character).spells), result.outcome) == (1, "7 damage")


@pytest.mark.parametrize(("damage", "state", "after"), [(7, "", 13), (8, "Injured", 12), (99, "Incapacitated", 4)])
def test_damage_and_the_healing_rate(damage, state, after):
    hurt = typed(sheet_of(WARRIOR).character, "Health", f"-{damage}")
    assert (tracks(hurt)["Health"].state, tracks(rested(hurt))["Health"].value) == (state, after)
    assert tracks(cast(hurt, "Healing"))["Health"].value == after


def test_insanity_stops_at_will_and_corruption_adds_to_an_orcs_own():
    after = evaluate(typed(typed(sheet_of(ORC).character, "Insanity", "+30"), "Corruption", "+2"))
    assert (after["insanity"], after["corruption"], after.character.corruption) == (9, 3, 2)


def test_a_creatures_attack():
    sheet = sheet_of({"game": "demon-lord", "quick": {"attacks": [{"name": "Claws", "to_hit": 3, "damage": "2d6"}]}})
    roll = rollable(under(sheet, "Frightened"), "Claws").roll(target=12)
    assert [roll.resolve((10, die)).outcome for die in (1, 2)] == ["Hit", "Miss"]


@pytest.mark.parametrize(("damage", "rolled"), [("1d6+1", "2d6+1"), ("1d3 fire", "1d3+1d6"), ("2", "1d6+2")])
def test_a_warriors_extra_die_joins_any_weapons_damage(damage, rolled):
    brand = {"name": "Brand", "damage": damage}
    warrior = from_record({"game": "demon-lord", "level": 2, "novice_path": "Warrior", "inventory": [brand]})
    roll = next(one for one in rollables(evaluate(warrior)) if one.name == "Brand").roll()
    assert [one.verb for one in roll.resolve((20, 6)).then] == [f"Damage {rolled}"]
