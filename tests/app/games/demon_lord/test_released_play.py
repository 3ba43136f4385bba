"""The released edition at the table."""

import pytest

from grimsheet.content.catalog import with_pack
from grimsheet.content.lookup import everything
from grimsheet.content.packs import Pack
from grimsheet.core.model.roll_table import RollTable
from grimsheet.files.records import from_record
from grimsheet.games import evaluate
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.play.odds import Check
from grimsheet.games.demon_lord.play.rolls import rollables
from grimsheet.play.gauges import end_turn
from grimsheet.play.planning.checks import Verdict
from support.files import sheet_of
from support.games.demon_lord import RELEASED, hero, spell, worn
from support.play import rested, rollable, tracks, typed, under


def orc(**fields):
    """Strength and Health 11, Agility 10, Intellect and Will 9, Corruption 1."""
    return sheet_of(hero(**{"options": RELEASED, "ancestry": "Orc"} | fields))


def rolled(character, name, *faces, **settings):
    result = rollable(evaluate(character), name).roll(**settings).resolve(faces)
    return result, result.edit(character) if result.edit else character


def verbs(result):
    return [one.verb for one in result.then]


@pytest.mark.parametrize(
    ("die", "target", "landed"),
    [(18, 15, (True, True)), (18, 16, (True, False)), (17, 5, (True, False)), (18, 21, (False, False))],
)
def test_20_plus_is_20_and_5_over(die, target, landed):
    verdict = Check(target, 2).verdict((die,))
    assert (bool(verdict), verdict is Verdict.HIGH) == landed


def test_forceful_strike_and_two_hands():
    warrior = orc(level=2, novice_path="Warrior", inventory=worn("Sword")).character
    assert verbs(rolled(warrior, "Sword", 17, 1)[0]) == ["Damage 2d6+2"]
    assert verbs(rolled(warrior, "Sword", 18, 1, two_hands=True)[0]) == ["Damage 3d6+3"]
    shielded = orc(inventory=worn("Sword", "Small Shield"))
    assert "two_hands" not in [one.key for one in rollable(shielded, "Sword").options]


def test_a_spell_rolls_its_damage_and_not_its_duration():
    text = "Duration: 1d3 rounds. Attack its Agility for 4d6 damage. Attack Roll 20+: 2d6 extra damage."
    caster = orc(level=1, novice_path="Magician", spells=[spell("Fire", 0, "Slag", type="attack", text=text)]).character
    assert verbs(rolled(caster, "Slag", 20)[0]) == ["Damage 4d6"]
    assert verbs(rolled(caster, "Slag", 20, modifier=1)[0]) == ["Damage 6d6"]


def test_a_rogues_ticks():
    rogue = orc(level=5, novice_path="Rogue", talents=[{"name": "Backstab", "level": 2}], inventory=["Club"]).character
    assert verbs(rolled(rogue, "Club", 12, **{"add backstab": True})[0]) == ["Damage 1d6"]  # it has no boon
    result, after = rolled(rogue, "Club", 12, 1, **{"add backstab": True, "add trickery": True})
    assert verbs(result) == ["Damage 4d6"]  # with Dirty Tricks
    assert (after.play.times_used("Trickery"), end_turn(after).play.times_used("Trickery")) == (1, 0)
    assert [one.key for one in rollable(evaluate(rogue), "Will").options if "add" in one.key] == ["add trickery"]


def test_spell_recovery_heals_and_regains_a_casting():
    magician = orc(
        level=2, novice_path="Magician", spells=["Heretic's Pyre", "Spit Cinders"], play={"damage": 9}
    ).character
    _, after = rolled(rolled(magician, "Spit Cinders", 1)[1], "Spell Recovery")
    assert (after.play.damage, after.play.times_used("Spit Cinders")) == (6, 0)
    assert "no use left" in rollable(evaluate(after), "Spell Recovery").roll().warning
    assert rested(after).play.used == ()


def test_saves_drains_and_effects_that_start():
    caster = orc(play={"damage": 9}, spells=["Heretic's Pyre", "Marrow Tithe", "Coat of Clay"]).character
    assert "5 damage after a save" in rolled(caster, "Heretic's Pyre", 1, 2, 3, 5)[0].detail
    (healing,) = rolled(caster, "Marrow Tithe", 15)[0].then[0].resolve((3, 3, 3)).then
    assert healing.resolve(()).edit(caster).play.damage == 5
    assert evaluate(rolled(caster, "Coat of Clay")[1])["defense"] == 12


def test_level_4_talents():
    def having(ancestry, talent):
        return orc(level=4, ancestry=ancestry, talents=[{"name": talent, "level": 4}])

    dwarf = under(having("Dwarf", "Shake it Off"), "Fatigued", "Poisoned").character
    assert [one.name for one in rolled(dwarf, "Shake it Off", ends="Poisoned")[1].play.conditions] == ["Fatigued"]
    failed, _ = rolled(having("Human", "Determined").character, "Will", 5, 1, boons=1)
    assert (failed.outcome, failed.then[0].resolve((5,)).outcome) == ("Failure", "Success")
    (die,) = rolled(having("Clockwork", "Grind the Gears").character, "Grind the Gears")[0].then
    assert [die.resolve((face,)).outcome for face in (3, 4)] == ["Stopped", "No harm"]


def test_the_stunned_fail_challenge_rolls_and_damage_wakes_a_sleeper():
    assert rolled(under(orc(), "Stunned").character, "Will", 20)[0].outcome == "Failure"
    assert typed(under(orc(), "Asleep").character, "Health", "-1").play.conditions == ()


def test_fortune_turns_a_miss_into_a_hit():
    lucky = orc(fortune=True, inventory=["Club"]).character
    hit = rolled(lucky, "Club", 1)[0].then[0].resolve(())
    assert (hit.outcome, verbs(hit), hit.edit(lucky).fortune) == ("Hit", ["Damage 1d6"], False)
    assert rolled(orc().character, "Will", 1)[0].then == ()


def state(character):
    return tracks(character)["Health"].state


@pytest.mark.parametrize(
    ("corruption", "faces", "ending"),
    [
        (0, [], "Disabled"),
        (0, [1], "Dying"),
        (0, [1, 3, 1], "Dead"),
        (0, [1, 6], "Disabled"),
        (0, [2, 5], "Disabled"),
        (0, [2, 5, 3], "Unconscious"),
        (0, [6], "Injured"),
        (6, [2], "Dying"),
        (6, [6], "Disabled"),
        (8, [], "Dead"),
    ],
)
def test_the_fate_roll(corruption, faces, ending):
    character = typed(orc(corruption=corruption, play={"damage": 5}).character, "Health", "-10")
    for face in faces:
        _, character = rolled(character, "Fate roll", face)
    assert state(character) == ending
    if ending == "Injured":
        assert (character.play.damage, character.play.conditions[0].name) == (10, "Impaired")


def test_what_kills_at_once():
    assert state(rested(typed(orc(play={"damage": 1}).character, "Health", "-11"))) == "Dead"
    assert state(typed(orc(play={"damage": 11}).character, "Health", "-1")) == "Dead"
    assert state(orc(quick={}, play={"damage": 11}).character) == "Dead"


def test_insanity_frightens_and_madness_relieves():
    shaken = typed(orc(insanity=1).character, "Insanity", "+2")
    assert [(one.name, one.turns) for one in shaken.play.conditions] == [("Frightened", 3)]
    assert "Going mad" not in [one.name for one in rollables(evaluate(shaken))]
    mad = typed(shaken, "Insanity", "+6")
    result, _ = rolled(mad, "Going mad", 7)
    assert "add a table named Madness" in result.detail
    assert [result.then[0].resolve((face,)).edit(mad).insanity for face in (1, 6)] == [8, 4]
    pack = Pack(GAME.key, "Mine").adding([RollTable(name="Madness", rows="1-10 Weeps\n11-20 Laughs")])
    assert "Laughs" in rollable(with_pack(GAME, pack).evaluate(mad), "Going mad").roll().resolve((11,)).detail


def test_a_roll_below_the_number_of_dark_spells_corrupts():
    caster = orc(spells=[spell("Curse", rank) for rank in range(3)], dark_rolls=2).character
    assert [rolled(caster, "Learning a dark spell", face)[1].corruption for face in (2, 3)] == [1, 0]


def test_to_do_offers_a_d6_for_each_dark_spell_after_the_first():
    def offers(character):
        return [one.message for one in GAME.offers(evaluate(character))]

    caster = orc(spells=[spell("Curse", rank) for rank in range(3)]).character
    assert offers(caster) == ["Roll for Corruption: 2 new dark spells."]
    second = rolled(caster, "Learning a dark spell", 2)[1]  # not below the two that were known then
    third = rolled(second, "Learning a dark spell", 2)[1]
    assert (second.corruption, third.corruption, offers(third)) == (0, 1, [])
    settled = rollable(evaluate(caster), "Learning a dark spell").roll(settled=True).resolve(()).edit(caster)
    assert (settled.corruption, offers(settled)) == (0, [])


def test_fortune_helps_another_or_makes_a_d6_a_six():
    sheet = orc(fortune=True, inventory=worn("Sword"))
    given = rollable(sheet, "Spend Fortune").roll().resolve(())
    assert (given.outcome, given.edit(sheet.character).fortune) == ("2 boons for another’s roll", False)
    (damage,) = rollable(sheet, "Sword").roll().resolve((12,)).then
    six = damage.resolve((2,)).then[0].resolve(())
    assert (six.outcome, six.edit(sheet.character).fortune, damage.resolve((6,)).then) == ("8 damage", False, ())
    (bought,) = rollable(sheet, "Sword").roll().resolve((2,)).then[0].resolve(()).then
    assert bought.resolve((2,)).then == ()  # one Fortune buys the hit or the six
    down = orc(fortune=True, play={"damage": 11})
    up = rollable(down, "Fate roll").roll(fortune=True).resolve(()).edit(down.character)
    assert (up.play.damage, up.fortune) == (10, False)


def test_a_clockwork_stops_on_a_roll_of_0_or_at_health_0():
    clockwork = evaluate(from_record(hero(options=RELEASED, ancestry="Clockwork"))).character  # Agility 8, Health 9
    after = [rolled(clockwork, "Agility", face)[1] for face in (2, 3)]
    after += [typed(clockwork, "Health", hit) for hit in ("-9", "-8")]
    assert [[one.name for one in each.play.conditions] for each in after] == [["Stopped"], [], ["Stopped"], []]


def test_a_dwarf_takes_half_damage_from_poison():
    dwarf = evaluate(from_record(hero(options=RELEASED, ancestry="Dwarf")))
    assert rollable(dwarf, "Damage from poison").roll(amount=7).resolve(()).edit(dwarf.character).play.damage == 3


def test_combat_expertise_is_another_target_or_more_damage():
    sheet = orc(level=5, novice_path="Warrior", inventory=worn("Sword"))
    further = rollable(sheet, "Combat Expertise").roll()
    sword = rollable(evaluate(further.resolve(()).edit(sheet.character)), "Sword")
    assert (further.verb, sword.facts) == ("Attack another target", "+1 with 1 boon")
    assert "Combat Expertise: +1d6, in place of another target (0 left)" in [one.label for one in sword.options]


def test_look_it_up_keeps_to_the_edition():
    released, preview = ({one.name for one in everything(sheet)} for sheet in (orc(), evaluate(from_record(hero()))))
    names = {"Knack", "Trickery", "Direct Wind"}
    assert (names & released, names & preview) == ({"Trickery"}, {"Knack", "Direct Wind"})
