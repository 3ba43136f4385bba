"""Skills that require a level, a corruption or an attribute, and Hexis powers."""

import pytest

from grimsheet.games.daemonia.entries import Skill
from grimsheet.games.daemonia.rules.gates import standing
from grimsheet.games.daemonia.rules.skills import why_not
from support.games.daemonia import daemon, hunter


def own(**fields):
    return {"name": "Own", "tree": "Hemomancy", "branch": "wrath", **fields}


def broken(sheet):
    return [(problem.code, problem.message) for problem in sheet.problems if problem.code != "unspent"]


@pytest.mark.parametrize(
    ("requires", "lacks", "when"),
    [
        ({"level": 5}, "level 5", ""),
        ({"level": 3, "corruption": 3}, "level 3 and corruption 3", "It could first be taken at level 9."),
        # A Medium has Wrath 3. Two of its five points are spent, and two more come at each of levels 3, 7 and 11.
        ({"wrath": 6}, "Wrath 6", "The attribute points that are left would open it now."),
        ({"wrath": 9}, "Wrath 9", "It could first be taken at level 7."),
        ({"strength": 12}, "Wrath 12", "It could first be taken at level 11."),
        ({"wrath": 13}, "Wrath 13", "No level brings enough for that."),
    ],
)
def test_a_locked_skill_says_what_it_lacks_and_when_it_could_be_taken(requires, lacks, when):
    sheet = daemon(level=2, points={"agility": 2}, skills=[own(requires=requires)])
    assert broken(sheet) == [("skill-locked", f"Own: It requires {lacks}. {when}".strip())]


def test_consumed_hunters_count_as_corruption():
    corruptions = ["Hemomancy", {"level": 2, "consumed": True}]
    assert broken(daemon(level=2, corruptions=corruptions, skills=[own(requires={"corruption": 2})])) == []


def test_a_timed_buff_opens_no_gate():
    sheet = daemon(skills=["Crimson Juggernaut"], switches=["Crimson Juggernaut"])
    assert sheet["wrath"] == 5
    assert standing(sheet).lacks(Skill(**own(requires={"wrath": 5}))) == ["Wrath 5"]


def test_a_familiar_s_tree_counts_the_hunter_s_charisma():
    sheet = hunter(points={"charisma": 3}, skills=["Familiar Bond"], familiar="Ash")
    assert standing(sheet).lacks(Skill(**own(requires={"wrath": 4})), familiar=True) == []
    assert standing(sheet).lacks(Skill(**own(requires={"wrath": 5})), familiar=True) == ["Charisma 5"]


def test_a_hexis_power_ties_up_hexis_and_is_open_to_any_beast():
    sheet = daemon(size="humongous", skills=[own(type="power", hexis=3, branch="malice")])
    assert (sheet["hexis_left"], sheet["skill_points_left"], broken(sheet)) == (2, 2, [])
    another = Skill(**own(name="Another", type="power", hexis=3))
    assert why_not(sheet, another) == "It ties up 3 Hexis, and you have 2 left."
    assert [code for code, _ in broken(daemon(skills=[own(type="power", hexis=6)]))] == ["too-many-spells"]
