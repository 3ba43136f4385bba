from PySide6.QtCore import Qt

from grimsheet.files.characters import examples
from grimsheet.games import GAMES
from support.games.demons_of_light import YSOLDE
from support.play import click_line, play_tab, read_tab, roll_log

ARCHER = YSOLDE | {
    "classes": ["Knight", "Cutpurse", "Hexer"],
    "spells": ["Cauterize"],
    "inventory": ["Bow", {"name": "Arrows", "quantity": 5}],
}


def play(user, record):
    user.have(record)
    user.turn_to("Play")


def line(user, name):
    return next(one for one in user.find("What to roll").rows if one.key and one.name == name)


def tick(user, name):
    user.press(Qt.Key.Key_Space, on=user.find(name))


def health(user):
    return user.window.character_view.sidebar.stats.rows[0].gauge.value


def last_roll(user):
    return roll_log(user)[0]


def test_a_demons_of_light_fight_from_the_first_roll_to_sleep(user):
    play(user, ARCHER)
    bow = user.find("What to roll").rows[1]
    assert (bow.name, bow.facts[:5], bow.amount, bow.chance) == ("Bow", "TN 19", "1d6 damage", "99%")
    user.type("Target’s Defense", "6")
    tick(user, "Soft Step: 1 Favor")
    user.type("Your own dice", "3 9 4", enter=True)
    assert "Fortunate Success" in last_roll(user) and "Arrows 4" in user.cells("Tracks and counters")
    user.type("Your own dice", "5")
    user.click("Damage 1d6")
    assert "5 damage" in last_roll(user)

    click_line(user, "Interpose")
    user.click("Use")
    assert line(user, "Interpose").uses == "0 / 1" and user.find("Use anyway")
    user.type("Change HP", "8", enter=True)
    assert health(user) == 13
    user.click("Damage")
    user.click("End turn")
    assert (health(user), line(user, "Interpose").uses) == (5, "1 / 1")

    click_line(user, "Bow")
    user.type("Target’s Defense", "6")
    tick(user, "Use Spin: 1 Favor")
    user.type("Your own dice", "9 9 9", enter=True)
    assert user.find("Use Spin: 1 Favor").isChecked()  # for the push, though it is spent
    user.type("Modifier", "1")
    user.click("Push your Luck")
    user.type("Your own dice", "7 7 9", enter=True)
    assert "pushed: Success" in last_roll(user) and "against TN 14" in last_roll(user)
    assert "Arrows 3" in user.cells("Tracks and counters")

    click_line(user, "Cauterize")
    user.type("Your own dice", "5", enter=True)
    assert health(user) == 10 and "Magic Dice 0 / 1" in user.cells("Tracks and counters")
    user.click("End the fight")
    user.click("Sleep")
    assert (health(user), user.cells("Tracks and counters")) == (13, ["Magic Dice 1 / 1", "Arrows 3"])


def test_an_impediment_is_not_shown_ticked_until_the_failure_stands(user):
    play(user, YSOLDE)
    click_line(user, "Will")
    user.type("Your own dice", "9 9", enter=True)
    assert "spin" not in user.find("Let it stand").parent().parent().options.fields
    user.click("Let it stand")
    assert user.find("Impediment: 1 Disfavor").isChecked() and len(roll_log(user)) == 1


def test_a_use_is_put_back_by_hand(user):
    play(user, ARCHER)
    click_line(user, "Interpose")
    user.click("Use")
    user.click("Uses: 1 more")
    assert line(user, "Interpose").uses == "1 / 1"


def test_damage_takes_dice_and_dr(user):
    play(user, {"game": "daemonia", "adjustments": [{"stat": "dr", "set": 2}]})
    full = health(user)
    user.type("Change Health", "7")
    user.click("Damage")
    assert full - health(user) == 5
    user.type("Change Health", "3d1")
    user.click("Ignore DR 2")
    user.click("Damage")
    assert full - health(user) == 8 and "1 + 1 + 1 = 3" in last_roll(user)
    user.type("Change Health", "2d1+1")
    user.click("Heal")
    assert full - health(user) == 5 and "Heals 3" in last_roll(user)


def test_a_counter_is_added_spent_renamed_refilled_and_removed(user):
    play(user, YSOLDE)
    assert not user.find("End turn").parent().new_day.isVisible()
    user.click("Counter…")
    user.type("Name", "Prayers")
    user.choose("Refills", "Day")
    user.click("Add")
    user.click("Prayers: 1 less")
    user.click("Edit Prayers")
    user.type("Name", "Hymns")
    user.click("Apply")
    assert user.cells("Tracks and counters") == ["Hymns 2 / 3"]
    user.click("New day")
    assert user.cells("Tracks and counters") == ["Hymns 3 / 3"]
    user.click("Remove Hymns")
    assert user.character.counters == ()


def test_a_condition_says_when_the_character_is_immune(user):
    skills = [{"name": "Blindsight", "immune": ["Blinded"]}]
    play(user, YSOLDE | {"skills": skills, "play": {"conditions": ["Blinded", "Burning"]}})
    assert read_tab(user, "Tracks", "Conditions", 1) == ["Immune: it has no effect.", "2 damage each turn."]


def test_a_templates_pencil_gives_it_an_action(user):
    user.have(YSOLDE | {"classes": ["Hexer"]})
    user.click("Edit the template of level 1")
    user.type("What it does", "Twice a fight, heal 1d4 HP.")
    user.click("Apply")
    user.turn_to("Play")
    assert "Witch Sight heals 1d4 2 / 2" in user.cells("What to roll")


def test_a_queued_actions_line_has_its_chance_against_the_target(user):
    play(user, {"game": "daemonia"})
    first = user.find("What to roll").rows[1]
    user.type("Target’s AC", str(int(first.facts.replace("−", "-")) + 16))
    assert line(user, first.name).chance == "25%"


def test_a_damage_of_1_is_listed_beside_1_bane(user):
    play(user, {"game": "demon-lord", "options": {"edition": "released"}, "play": {"conditions": ["Frightened"]}})
    assert line(user, "Unarmed").spoken.startswith("Unarmed +0 with 1 bane 1 damage")


def test_the_sidebar_shows_insanity_once_until_it_is_madness(user):
    play(user, {"game": "demon-lord", "options": {"edition": "released"}, "insanity": 9})
    assert (user.sidebar["Insanity"], user.cells("Tracks and counters")) == ("9", ["Fortune 0 / 1"])
    play_tab(user, "Tracks")
    user.click("Insanity: 1 more")
    assert user.cells("Tracks and counters")[0] == "Insanity 10 / 10 Mad"


def test_a_hunters_tracks_and_a_condition_are_in_view_beside_a_queue(user):
    user.editor.add("Add", [one for one in examples(GAMES["daemonia"]) if one.bonded][:1])
    user.turn_to("Play")
    user.click("Condition…")
    user.pick("Burning")
    for _ in range(3):
        click_line(user, "Longbow")
    user.click("Roll")
    play_tab(user, "Tracks")
    conditions = user.find("Conditions")
    assert conditions.visibleRegion().boundingRect() == conditions.rect()


def test_ending_a_fight_that_changed_nothing_still_answers(user):
    user.have({"game": "demon-lord"})
    user.turn_to("Play")
    user.click("End the fight")
    assert user.frame.statusBar().currentMessage() == "End the fight: done."
