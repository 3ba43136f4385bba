import pytest

import grimsheet
from grimsheet.files.characters import examples
from grimsheet.games.daemonia import GAME
from grimsheet.games.daemonia.rules import wording
from support.files import sheet_of
from support.games.daemonia import TANGLED, daemon, hunter, skill
from support.pdf import outside_margins, overlaps, page_texts, pdf_text


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("character", examples(GAME), ids=lambda one: one.name)
def test_page_one_has_all_that_play_needs_and_the_trees_follow(character, paper, tmp_path):
    grimsheet.write_pdf([character], path := tmp_path / "sheet.pdf", paper=paper)
    first, *rest = page_texts(path)
    held = [*character.skills, *character.spells, *character.inventory, *character.listed_skills(familiar=True)]
    assert [one.name for one in held if one.name not in first] == []
    assert "Basic attacks".casefold() in " ".join(rest).casefold()
    assert (overlaps(path), outside_margins(path)) == ([], [])


def test_a_hunters_sheet_has_the_familiar_and_both_trees(tmp_path):
    sheet = hunter(level=2, skills=["Familiar Bond"], familiar={"name": "Ash", "size": "humongous", "skills": ["Clot"]})
    grimsheet.write_pdf([sheet.character], path := tmp_path / "sheet.pdf")
    text = pdf_text(path)
    assert all(words in text for words in ("Ash", "of 70", "DR 5", "Bound by heart", "Scab Plate", "Lead the Hunt"))


@pytest.mark.parametrize("layout", ["sheet", "cards", "roster", "spells"])
def test_a_tangled_character_prints(layout, tmp_path):
    grimsheet.write_pdf([sheet_of(TANGLED).character], path := tmp_path / "sheet.pdf", layout=layout)
    assert ("<b>A & B</b>" if layout == "roster" else "Ouroboros") in pdf_text(path)


def test_there_is_a_blank_sheet_for_each_kind(tmp_path):
    grimsheet.write_blank("daemonia", path := tmp_path / "blank.pdf")
    for_daemon, for_hunter = (page.casefold() for page in page_texts(path))
    assert all(word in for_daemon and word not in for_hunter for word in ("depravity", "masteries", "corruption"))
    assert all(word in for_hunter and word not in for_daemon for word in ("charisma", "familiar", "ammo"))


def test_attacks_roll_with_their_attribute():
    sheet = daemon(points={"wrath": 3}, skills=["Crimson Cleaver"])
    assert [(one.name, one.roll, one.cost) for one in wording.attacks(sheet)] == [
        ("Slashing Attacks", "d20+3", ""),
        ("Bloodshot", "d20+1", ""),
        ("Crimson Cleaver", "d20+3", "2 stamina, 2 health"),
    ]


def test_the_second_rank_frees_the_first_use():
    cleaver, juggernaut = skill("Crimson Cleaver"), skill("Crimson Juggernaut")
    assert [wording.first_use_is_free(cleaver, ranks) for ranks in (1, 2)] == [False, True]
    assert not wording.first_use_is_free(juggernaut, 2)


def test_a_td_says_whose_roll_malice_lowers():
    sheet = daemon(adjustments=[{"stat": "resist_penalty", "set": 2}])
    assert wording.td_note(sheet) == "+ damage, foes resist at −2"
    assert wording.td_text(sheet, 10, grows=False) == "TD 10, foes resist at −2"


def test_anatomic_piercing_adds_the_intelligence_modifier_to_its_td():
    assert wording.skill_facts(hunter(points={"intelligence": 4}), skill("Anatomic Piercing")) == "TD 12 + damage"
