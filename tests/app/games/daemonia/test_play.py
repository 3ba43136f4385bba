from grimsheet.core.model.play_state import Condition
from grimsheet.games import evaluate
from grimsheet.games.daemonia.play.queue import Declared, Queue, QueuePlan
from grimsheet.games.daemonia.rules.actions import other_actions, standard_actions
from grimsheet.play import gauges
from support.files import sheet_of
from support.play import charted, every_set, rested, rollable, shares, tracks, typed, under

# A Medium Beast: Wrath 3, DR 2, 75 health and 30 stamina.
HOUND = {
    "game": "daemonia",
    "corruptions": ["Hemomancy"],
    "skills": [{"name": "Crimson Cleaver", "ranks": 2}, "Crimson Juggernaut"],
}
BULBA = {"game": "daemonia", "kind": "hunter", "name": "Bulba", "inventory": ["Sword"]}  # every modifier is 0


def planned(sheet, *names, familiar=False, **settings):
    known = {one.name: one for one in (*standard_actions(sheet, familiar), *other_actions(sheet, familiar))}
    return QueuePlan(sheet, Queue(tuple(Declared(known[name]) for name in names), familiar=familiar, **settings))


def left(character, *labels):
    return [tracks(character)[label].value for label in labels]


def test_bulbas_queue():
    """The text's example. Its second attack's 10 is read as after the penalty, since the final result is 10 too."""
    sheet = sheet_of(BULBA)
    plan = planned(sheet, "Charisma check", "Move", "Sword", "Sword", target=21, stamina=2)
    assert [line.penalty for line in plan.lines] == [0, 0, 0, 2]
    rolled = plan.roll((1, 18, 12))
    assert rolled.place(0, 2) == rolled  # no stamina on the battle cry
    cry, first, second = rolled.place(1, 2).throws
    assert [(one.total, one.verdict) for one in (cry, first, second)] == [(1, "Failure"), (20, "Miss"), (10, "Miss")]
    assert left(plan.pay(sheet.character), "Stamina") == [13]


def test_penalties_double_and_a_third_move_is_a_standard_action():
    plan = planned(sheet_of(BULBA), "Move", "Sword", "Climb", "Speak", "Sword", "Equip", "Sword", "Sword", "Sword")
    assert [line.penalty for line in plan.lines] == [0, 0, 0, 0, 2, 4, 8, 16, 32]


def test_only_a_natural_20_is_a_critical_and_it_always_hits():
    rolled = planned(sheet_of(BULBA), "Sword", "Sword", target=20, stamina=1).roll((19, 20))
    assert [(one.total, one.verdict) for one in rolled.throws] == [(20, "Hit"), (18, "Critical")]


def test_placing_more_than_is_left_takes_it_from_other_dice():
    rolled = planned(sheet_of(BULBA), "Sword", "Sword", target=10, stamina=5).roll((8, 9))
    assert [one.placed for one in rolled.throws] == [2, 3]
    assert [[one.placed for one in rolled.place(0, more).throws] for more in (0, 4, 99)] == [[0, 3], [4, 1], [5, 0]]


def test_skills_take_stamina_and_health_and_an_upgraded_ones_first_use_is_free():
    sheet = sheet_of(HOUND)
    plan = planned(sheet, "Crimson Cleaver", "Crimson Cleaver", stamina=3)
    assert left(plan.pay(sheet.character), "Health", "Stamina") == [75 - 4, 30 - 2 - 3]
    assert planned(sheet_of(HOUND | {"skills": ["Crimson Cleaver"]}), "Crimson Cleaver").costs["stamina"] == 2
    assert "Only 30 stamina" in planned(sheet, "Bloodshot", stamina=31).warning


def test_the_td_is_10_and_the_damage_and_the_stamina_spent_on_it():
    cleaver = planned(sheet_of(HOUND), "Crimson Cleaver")
    plan = QueuePlan(cleaver.sheet, Queue((Declared(cleaver.lines[0].action, td_stamina=3),)))
    assert plan.costs["stamina"] == 3
    assert "TD 18 to resist at −1" in plan.roll((15,)).damage().resolve((4,)).detail


def test_the_targets_dr_comes_off_the_total_once_and_stops_at_most_half():
    damage = planned(sheet_of(HOUND), "Bloodshot", "Bloodshot", "Bloodshot").roll((18, 1, 18)).damage(dr=2)
    assert damage.resolve((4, 1)).outcome == "5 damage"  # Agility's +1 on each hit
    assert planned(sheet_of(HOUND), "Bloodshot").roll((18,)).damage(dr=18).resolve((4,)).outcome == "3 damage"
    assert shares(damage.resolve(faces).outcome.split()[0] for faces in every_set(damage.sides)) == charted(damage.odds)


def test_dr_reduces_damage_taken():
    hound = sheet_of(HOUND).character
    assert [left(typed(hound, "Health", text), "Health")[0] for text in ("-7", "-1", "-7!", "-999")] == [70, 74, 68, 0]


def test_crimson_juggernaut_lasts_three_turns_and_helps_the_rest_of_its_queue():
    sheet = sheet_of(HOUND)
    plan = planned(sheet, "Slashing Attacks", "Crimson Juggernaut", "Slashing Attacks")
    assert [(line.modifier, line.penalty) for line in plan.lines if line.action.rolls] == [(1, 0), (2, 2)]
    character, seen = plan.pay(sheet.character), []
    assert left(character, "Health", "Stamina") == [69, 26]
    assert evaluate(plan.pay(character))["dr"] == 7  # it does not stack
    for _ in range(4):
        seen.append((evaluate(character)["wrath"], evaluate(character)["dr"]))
        character = gauges.end_turn(character)
    assert seen == [(5, 7), (5, 7), (5, 7), (3, 2)]


def test_spells_cost_their_strength_and_a_ward_lasts():
    sheet = sheet_of(BULBA | {"spells": ["Stoneskin", "Hailstone", "Mend"]})
    plan = planned(sheet, "Stoneskin", "Hailstone", "Mend")
    assert (plan.costs["stamina"], plan.sides, evaluate(plan.pay(sheet.character))["dr"]) == (7, (20,), 2)
    assert "Mend heals 1d4: 2" in plan.roll((20,)).damage().resolve((3, 2)).detail


def test_a_familiar_pays_for_its_own_queue():
    sheet = sheet_of(
        BULBA | {"skills": ["Familiar Bond"], "familiar": {"name": "Ash", "skills": ["Clot", "Scab Plate"]}}
    )
    after = planned(sheet, "Scab Plate", familiar=True).pay(sheet.character)
    assert (after.play.familiar_damage, after.play.familiar_stamina_spent, after.play.stamina_spent) == (2, 2, 0)
    assert (evaluate(after)["familiar_dr"], evaluate(after)["dr"]) == (3, 0)
    assert rested(after) == sheet.character


def test_ammo_is_the_gears():
    archer = sheet_of(BULBA | {"inventory": ["Arrows", "Fire Arrows"]}).character
    assert [item.quantity for item in typed(archer, "Ammo", "-12").inventory] == [0, 3]


def test_a_condition_changes_rolls_but_buys_no_skills():
    sheet = under(sheet_of(BULBA), "Concussed")
    assert planned(sheet, "Sword").lines[0].modifier == -2
    roll = rollable(sheet, "Agility").roll(target=12)
    assert shares(roll.resolve(faces).tone for faces in every_set(roll.sides))["good"] == charted(roll.odds)["Success"]
    assert [roll.resolve((die,)).outcome for die in (13, 14, 20)] == ["Failure", "Success", "Critical"]
    bonded = sheet_of(BULBA | {"skills": ["Familiar Bond"], "familiar": "Ash"}).character
    charmed = evaluate(gauges.begin(bonded, Condition(name="Glamour", effects=[{"stat": "charisma", "amount": 4}])))
    assert (charmed["charisma"], charmed["familiar_skill_points"]) == (5, 1)


def test_a_creatures_attack():
    sheet = sheet_of({"game": "daemonia", "quick": {"attacks": [{"name": "Gore", "to_hit": 5, "damage": "2d8"}]}})
    rolled = planned(sheet, "Gore", "Gore", target=15).roll((10, 11))
    assert ([one.verdict for one in rolled.throws], rolled.damage().sides) == (["Hit", "Miss"], (8, 8))
