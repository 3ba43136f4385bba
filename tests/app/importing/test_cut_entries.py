"""Layouts in which a part of an entry could end up in the wrong place. They are invented."""

import io

import pytest
from reportlab.pdfgen.canvas import Canvas

from grimsheet.core.actions.several import Attack, several_attacks
from grimsheet.games import GAMES
from grimsheet.importing.plan import ImportPlan
from grimsheet.importing.sources import ImportSource

TOLD = {"Grip": "You hold on.", "Dive": "You sink.", "Net": "It tangles.", "Tide": "It turns."}
WADER = "# Wader\n\nStarting Equipment: a pole.\n\n" + "".join(
    f"### {letter}: {name}\n\n{text}\n\n" for letter, (name, text) in zip("ABCD", TOLD.items(), strict=True)
)
LEVEL = "Level 3 Reed Cutter\nAttributes Increase two by 1\nCharacteristics Health +3\n"
HERON = """BOG HERON DIFFICULTY 25
Size 1 monster
Perception 10 (+0)
Defense 12; Health 30
Strength 10 (+0), Agility 10 (+0), Intellect 10 (+0), Will 10 (+0)
Speed 10
ATTACK OPTIONS
Beak (melee) +2 (1d6)
"""


def read(given):
    plan, source = ImportPlan(GAMES, usual_game="demons-of-light"), ImportSource(given)
    plan.read(source)
    return plan.contents[source]


def only(given):
    (result,) = read(given).reading.results
    return result


def abilities(of):
    return [{part.name: part.text for part in template.parts if part.name} for template in of.templates]


@pytest.mark.parametrize(
    "mark",
    [
        *("#### Level {}: {}", "**Level {}: {}**", "## LEVEL {} - {}", "###### Template {}. {}", "**{} – {}**"),
        *("### {}—{}", "### Wader {}: {}", "### ({}) {}", "**[{}] {}**", "### {1} ({0})", "### {} Template: {}"),
        *("Rank {}: {}", "### ({}) – {}", "**{1} (Template {0})**"),
    ],
)
def test_templates_are_found_however_they_are_marked(mark):
    sections = (f"{mark.format(letter, name)}\n\n{TOLD[name]}\n\n" for letter, name in zip("ABCD", TOLD, strict=True))
    result = only(f"# Wader\n\n{''.join(sections)}### Starting Equipment\n\n- a pole\n")
    assert (result.name, result.remark, len(result.made.gear)) == ("Wader", "", 1)
    assert abilities(result.made) == [{name: text} for name, text in TOLD.items()]


def test_lettered_sections_of_another_text_are_no_class():
    assert read("# Inn\n\n" + "".join(f"## Room {letter}: Bare\n\nIt is empty.\n\n" for letter in "ABCD")).error


@pytest.mark.parametrize("mark", ["### Δ: Eel Friend", "### Level Δ: Eel Friend", "### Delta Template"])
def test_a_delta_template_stays_in_the_class_text(mark):
    made = only(f"{WADER}{mark}\n\nEels give you 2 pearls.\n").made
    assert abilities(made)[3] == {"Tide": "It turns."}
    assert "Eels give you 2 pearls" in made.unread


def test_a_heading_may_only_announce_its_abilities():
    post = WADER.replace(
        "C: Net\n\nIt tangles.", "C: A Wider Net & Hook\n\n**Net**: It tangles.\n\n**Hook**: It snags."
    )
    assert abilities(only(post).made)[2] == {"Net": "It tangles.", "Hook": "It snags."}


def test_a_table_stays_in_its_ability():
    post = WADER.replace("You sink.", "You sink.\n\n| Depth | Air Left |\n|---|---|\n| Shallow | Plenty |")
    assert abilities(only(post).made)[1] == {"Dive": "You sink.\nDepth Air Left\nShallow Plenty"}


def test_closing_remarks_are_no_part_of_the_last_ability():
    result = only(f"{WADER}That is all for today.\nI think it needs more eels.\n")
    assert abilities(result.made)[3] == {"Tide": "It turns."}
    assert "I think it needs more eels." in result.made.text
    assert "That is all for today." in result.remark
    spoken = "The sea answers “I hear and obey”."
    assert abilities(only(f"{WADER}{spoken}\n").made)[3] == {"Tide": f"It turns.\n{spoken}"}


def test_a_later_table_of_levels_has_no_templates_and_lists_its_saves():
    rows = "| 1 | Damp socks. |\n| 2 | Wet knees. |\n| 3 | Make a wisdom save or go home. |\n| 4 | Soaked through. |\n"
    result = only(f"{WADER}## Wetness\n\n| Level | Effect |\n|---|---|\n{rows}")
    assert "letter" not in result.remark
    assert result.made.tables[0].unread == ("Make a wisdom save or go home",)


@pytest.mark.parametrize("name", ["eel.md", "eel.txt"])
@pytest.mark.parametrize("headings", ["Roll | Result", "Cost | Inventory Slots"])
def test_a_post_without_entries_is_not_blamed_for_its_columns(tmp_path, name, headings):
    prose = "# Eels\n\nThey live in the weir.\n\nNobody likes them, as a rule.\n\n"
    (tmp_path / name).write_text(f"{prose}| {headings} |\n|---|---|\n| 1 | 2 |\n\nThat is all.\n")
    error = str(read(tmp_path / name).error)
    assert "no spell, creature, class" in error
    assert "column" not in error


def test_talents_go_on_after_a_footnote():
    result = only(f"{LEVEL}Sickle You cut reeds*.\n*See River Tales\nThatch You mend roofs.\n")
    assert [talent.name for talent in result.made.levels[0].talents] == ["Sickle", "Thatch"]
    assert "See River Tales" in result.made.text


def test_a_description_that_holds_a_talent_is_doubtful():
    result = only(f"{LEVEL}Sickle You cut reeds.\nOf Marshes\nThey are wet.\nThatch You mend roofs.\n")
    assert result.is_doubtful
    assert 'Its description has "Thatch"' in result.remark


def test_a_level_with_a_title_of_its_own_stays_in_its_path():
    result = only(f"{LEVEL}Level 6 Reed Cutter\nCharacteristics Health +2\nLevel 9 Elder\nCharacteristics Health +4\n")
    assert [level.health for level in result.made.levels] == [3, 2, 4]
    assert 'level 9 calls it "Elder"' in result.remark


def test_every_name_in_a_list_of_traditions_is_held():
    made = only(
        f"{LEVEL}Magic You discover one of the following traditions or learn one spell from them: Air, Mud, or Water.\n"
    ).made
    assert made.levels[0].traditions == ("Air", "Mud", "Water")
    assert made.unread == ("Mud",)
    made = only(f"{LEVEL}Magic You discover the Mud or Silt tradition.\n").made
    assert made.levels[0].traditions == made.unread == ("Mud", "Silt")


def test_a_name_may_end_in_a_word_that_opens_sentences():
    (talent,) = only(f"{LEVEL}The Marsh Knows You The reeds part.\n").made.levels[0].talents
    assert (talent.name, talent.text) == ("The Marsh Knows You", "The reeds part.")


@pytest.mark.parametrize("line", ["Feet like Oars Allies gain a ride.", "50/50 Chance You toss a coin."])
def test_a_line_that_opens_like_a_name_is_doubtful(line):
    result = only(f"{LEVEL}Sickle You cut reeds.\n{line}\n")
    assert result.is_doubtful
    assert f'a new name begins at "{line[:12]}' in result.remark


def test_marks_behind_spells_do_not_end_their_list():
    made = only(f"{HERON}MAGIC\nPower 1\nWater drip (2) RT\n, splash (2), wave (1) RT\nRT\nRiver Tales\n").made
    assert [(spell.name, spell.uses) for spell in made.quick.spells] == [("drip", 2), ("splash", 2), ("wave", 1)]
    assert made.text == "River Tales: drip, wave."


def test_an_attack_may_wrap_before_what_it_is_rolled_against():
    attack = only(f"{HERON}Stare (melee) +3 with 1 boon against the target’s\nWill (2d6)\n").made.quick.attacks[1]
    assert (attack.boons, attack.against, attack.damage) == (1, "will", "2d6")


@pytest.mark.parametrize("words", ["makes one attack with each limb it has left", "makes a beak attack and uses Flap"])
def test_a_special_attack_that_makes_none_is_listed(words):
    (special,) = only(f"{HERON}SPECIAL ATTACKS\nFlurry The heron {words}.\n").made.quick.special_attacks
    assert special.unread == (f"The heron {words}",)


@pytest.mark.parametrize("words", ["uses its beak to attack a creature it can reach", "makes a beak attack"])
def test_other_words_for_one_attack(words):
    assert several_attacks(f"The heron {words}.", (Attack("Spur"), Attack("Beak"))).names == ("Beak",)


def test_a_pdf_is_read_from_its_header_on(tmp_path):
    canvas = Canvas(pdf := io.BytesIO())
    text = canvas.beginText(50, 700)
    text.textLines(HERON)
    canvas.drawText(text)
    canvas.save()
    (tmp_path / "book.pdf").write_bytes(b"\xff\xfe\x00Content-Type: application/pdf\r\n" * 50 + pdf.getvalue())
    assert only(tmp_path / "book.pdf").name == "Bog Heron"
    (tmp_path / "cut.pdf").write_bytes(pdf.getvalue()[9:])
    assert "it is no PDF, or its start is damaged" in str(read(tmp_path / "cut.pdf").error)
