"""What the GM rules in a fight that no action offers, and the creatures that an encounter holds itself."""

import pytest
from PySide6.QtCore import Qt

from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.games import GAMES
from grimsheet_ui.state.pack_edits import share_rule
from support.encounter_screen import acting, damage, health, prepare, rows, screen, select, stored, use
from support.pdf import pdf_text

RELEASED = {"options": {"edition": "released"}}
# Each creature has 20 health, and is hit by the first total and missed by the second.
GAME_FIGURES = {
    "demon-lord": ({"health": 20, "defense": 12}, "Claws +2 (1d6+1)", 12, 11),
    "demons-of-light": ({"max_hp": 20, "defense": 2}, "Claws 12 (1d6)", 10, 11),
    "daemonia": ({"health": 20, "ac": 12, "dr": 0}, "Claws +3 (1d10)", 12, 11),
}


def creature(game, name, **more):
    stats, attack, *_ = GAME_FIGURES[game]
    quick = {"stats": stats, "attacks": [attack]} | more
    return {"game": game, "name": name, "quick": quick} | (RELEASED if game == "demon-lord" else {})


def log(user):
    return "\n".join(stored(user).log)


def result(user):
    view = user.find("Result")
    return view.outcome.text(), [(row.name, row.outcome) for row in view.rows]


def let_act(user, name):
    select(user, name)
    user.click("Act now")


def next_round(user):
    round = stored(user).fight.round
    while stored(user).fight.round == round:
        screen(user).running.next.click()


def names(user):
    return sorted(listing.name for listing in user.editor.records.listings.values())


@pytest.mark.parametrize("game", GAMES)
def test_three_rounds_with_a_ruling_in_each_across_a_restart(user, game):
    *_, hits, misses = GAME_FIGURES[game]
    prepare(user, [creature(game, "Vex"), creature(game, "Odo")], (1, creature(game, "Ghoul")))
    user.click("Start the fight")

    user.click("Call for a roll")
    user.type({"demon-lord": "Against", "demons-of-light": "TN (0: their own)", "daemonia": "TD"}[game], "14")
    user.type("Your own dice", "=14 15" if game == "demons-of-light" else "=14 13", enter=True)
    assert result(user) == ("1 of 2 succeed", [("Vex", "Success"), ("Odo", "Failure")])
    assert "called for by the GM" in log(user) and "Typed total" in log(user)
    user.undo()
    assert "called for" not in log(user)
    next_round(user)

    let_act(user, "Vex")
    use(user, "Claws", ["Ghoul"], f"={misses} 30")
    assert (result(user)[0], health(user)["Ghoul"]) == ("Miss", 20)
    use(user, "Claws", ["Ghoul"], f"={hits} 13")  # more than its dice can show
    assert (result(user), health(user)["Ghoul"]) == (("Hit, 13 damage", [("Ghoul", "13 damage")]), 7)
    user.find("Condition").setEditText("Tangled in <b>nets")
    user.type("Turns", "3")
    user.click("Add condition")
    assert "Tangled in <b>nets (3 turns)" in rows(user)["Ghoul"].remarks
    next_round(user)
    user.restart()

    assert "Round 3" in user.words and "Now Tangled in <b>nets (3 turns)" in log(user)
    assert "Tangled in <b>nets" in rows(user)["Ghoul"].remarks
    damage(user, "4", "Vex", "Odo")
    assert result(user)[0] == "4 damage each" and health(user) == {"Vex": 16, "Odo": 16, "Ghoul": 7}
    user.undo()
    assert health(user) == {"Vex": 20, "Odo": 20, "Ghoul": 7}
    next_round(user)
    next_round(user)
    assert "Tangled" not in rows(user)["Ghoul"].remarks


def test_a_headline_counts_dr_and_never_adds_up_targets(user):
    armored = creature("daemonia", "Husk", stats={"health": 20, "ac": 12, "dr": 3})
    prepare(user, [creature("daemonia", "Vex")], (1, armored), (1, creature("daemonia", "Imp")))
    user.click("Start the fight")
    damage(user, "8", "Husk")
    assert result(user) == ("5 damage", [("Husk", "5 damage")])
    let_act(user, "Vex")
    use(user, "Claws", ["Husk", "Imp"], "15 7 7")
    assert result(user) == ("2 of 2 hit, 4 to 7 damage", [("Husk", "4 damage"), ("Imp", "7 damage")])
    user.undo()
    use(user, "Claws", ["Husk", "Imp"], "=12 8 2")  # one total to hit serves both, as one die does
    assert result(user)[1] == [("Husk", "5 damage"), ("Imp", "2 damage")]


@pytest.mark.parametrize("typed", ["=", "=lots", "=1 2 3", "=9999999"])
def test_totals_that_cannot_be_read_change_nothing(user, typed):
    prepare(user, [creature("demon-lord", "Vex")], (1, creature("demon-lord", "Ghoul")))
    user.click("Start the fight")
    use(user, "Claws", ["Ghoul"], typed)
    assert "type the total to hit and of the damage" in user.words and "Claws" not in log(user)


def test_fear_and_a_conditions_damage_can_be_waived(user):
    party = [{"game": "demon-lord", "name": name} | RELEASED for name in ("Vex", "Odo", "Pim", "Ulm")]
    party[0]["play"] = {"conditions": [{"name": "Acid", "turns": 1, "damage": 2}]}
    prepare(user, party, (1, creature("demon-lord", "Ghoul", kind="frightening undead")))
    user.click("Start the fight")
    user.click("Waive")
    use(user, "Odo: Fear", [], "=9")
    assert "Frightened" in rows(user)["Odo"].remarks
    user.click("Waive for all")
    assert not any(row.is_due for row in user.find("Actions").rows)
    assert all(f"{name}: Fear is waived." in log(user) for name in ("Vex", "Pim", "Ulm"))
    user.undo()
    assert [row.name for row in user.find("Actions").rows if row.is_due] == ["Pim: Fear", "Ulm: Fear"]
    user.click_cell("Actions", 0)
    user.click("Waive for all")
    while acting(user):
        user.click("End turn")
    user.click_cell("Actions", [row.name for row in user.find("Actions").rows].index("Vex: Acid"))
    user.click("Waive")
    user.click("Next round")
    assert (health(user)["Vex"], rows(user)["Vex"].remarks) == (10, "Acid (1 turn)")
    next_round(user)
    assert (health(user)["Vex"], rows(user)["Vex"].remarks) == (8, "")


def test_an_action_that_rolls_nothing_names_its_targets_in_the_log(user):
    mage = {
        "game": "demon-lord",
        "name": "Vex",
        "spells": [{"name": "Doze", "tradition": "Dream", "text": "They nod off."}],
    }
    prepare(user, [mage], (2, creature("demon-lord", "Ghoul")))
    user.click("Start the fight")
    user.click_cell("Actions", [row.name for row in user.find("Actions").rows].index("Doze"))
    select(user, "Ghoul 1", "Ghoul 2")
    user.find("Acting").dice_input.button.click()
    assert "Vex uses Doze on Ghoul 1 and Ghoul 2." in log(user)


def test_an_unread_figure_is_asked_for_and_can_be_remembered(user):
    ghoul = creature("demon-lord", "Ghoul", attacks=["Claws +2 (1d6 plus 1d4 if it is dark)"])
    prepare(user, [creature("demon-lord", "Vex")], (1, ghoul))
    user.click("Start the fight")
    let_act(user, "Ghoul")
    select(user, "Vex")
    assert "Not read" in user.words and user.find("Roll anyway")
    user.type("Its number", "1d4")
    user.type("Your own dice", "15 2 3", enter=True)
    source = stored(user).foes[0].creature
    assert health(user)["Vex"] == 15 and user.editor.records.character(source).quick.attacks[0].unread
    user.click("Remember")
    user.restart()
    use(user, "Claws", ["Vex"], "15 1")
    assert health(user)["Vex"] == 14 and "Not read" not in user.words
    assert "1d4 if it is dark: +1d4 damage" in user.words  # a tick, since it holds only sometimes


def test_ctrl_t_in_a_fight_leads_to_that_fight(user):
    prepare(user, [creature("demon-lord", "Vex")], (2, creature("demon-lord", "Ghoul")))
    user.click("Start the fight")
    select(user, "Ghoul 1")
    user.press(Qt.Key.Key_T, Qt.KeyboardModifier.ControlModifier)
    party = stored(user).party
    user.click("Back to the characters")
    user.window.select(party)
    user.press(Qt.Key.Key_T, Qt.KeyboardModifier.ControlModifier)
    assert len(user.editor.records.documents(Encounter)) == 1 and acting(user) == "Vex"


def add_from_bestiary(user):
    prepare(user, [{"game": "demon-lord", "name": "Vex"}])
    user.click("Bestiary…")
    user.click("Add")
    return stored(user).foes[0].name


def test_a_foe_from_the_bestiary_is_edited_beside_the_fight_and_joins_the_roster_only_when_kept(user):
    foe = add_from_bestiary(user)
    user.click("Start the fight")
    damage(user, "1", foe)
    user.click("Edit it")
    user.type("Health", "40", enter=True)
    assert health(user)[foe] == 39 and names(user) == ["Vex"] and user.frame.width() == 1366
    before = stored(user)
    user.restart()
    assert stored(user) == before and health(user)[foe] == 39
    select(user, foe)
    user.click("Edit it")
    user.click("Keep in the roster")
    assert names(user) == sorted([foe, "Vex"]) and health(user)[foe] == 39 and not stored(user).own_creatures
    user.undo()
    assert names(user) == ["Vex"] and stored(user) == before


def test_a_built_character_is_adjusted_beside_the_fight(user):
    prepare(user, [{"game": "demon-lord", "name": "Vex"} | RELEASED], (1, creature("demon-lord", "Ghoul")))
    user.click("Start the fight")
    select(user, "Vex")
    user.click("Edit it")
    user.type("Health", "14", enter=True)
    assert health(user)["Vex"] == 14
    user.click("Done")
    assert user.find("Actions").rows


def test_an_encounters_own_foe_is_printed_copied_and_can_change_sides(user, tmp_path):
    foe = add_from_bestiary(user)
    user.click("Copy the encounter")
    user.click_cell("Foes", 0, 3)
    user.click("Open the foe’s sheet")
    user.type("Health", "77", enter=True)
    user.click("Close")
    user.click("Move to the party")
    assert user.cells("Party") == ["Vex", foe] and "77" in user.cells("Party", 1)[1]
    user.click("Undo")
    assert names(user) == ["Vex"]
    encounters = user.editor.records.documents(Encounter).values()
    assert len({encounter.foes[0].own.quick for encounter in encounters}) == 2
    printed = pdf_text(user.export_pdf(tmp_path / "fight.pdf")).lower()
    assert foe.lower() in printed and "77" in printed


def test_an_encounters_own_foe_follows_its_campaigns_house_rules(user):
    add_from_bestiary(user)
    campaign = Campaign(game="demon-lord", name="North", house_rules=[{"figure": "challenge", "value": 12}])
    user.editor.apply_documents("Add", {campaign.id: campaign})
    user.choose("The encounter’s campaign", "North")
    assert [rule.value for rule in stored(user).foes[0].own.house_rules] == [12]
    user.have({"game": "demon-lord", "campaign": campaign.id})
    share_rule(user.editor, user.character, "challenge", 15)
    (encounter,) = user.editor.records.documents(Encounter).values()
    assert [rule.value for rule in encounter.foes[0].own.house_rules] == [15]


def test_a_typed_fate_roll_says_whose_it_is_beside_their_stat_block(user):
    ann = {"game": "demon-lord", "name": "Ann", "options": {"edition": "released"}, "play": {"damage": 10}}
    rat = {"game": "demon-lord", "name": "Rat", "quick": {"stats": {"health": 5}}}
    prepare(user, [ann], (1, rat))
    user.click("Start the fight")
    while acting(user):
        user.click("End turn")
    running = screen(user).running
    assert "Ann" in running.reading.acting.toPlainText()
    user.type("Your own dice", "=1", enter=True)
    assert stored(user).log[-1] == "Ann, fate roll: Dying. Rolled 1. Typed total."
