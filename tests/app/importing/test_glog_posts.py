"""Classes and spells as GLOG blogs write them. The posts are invented."""

from random import Random

import pytest

from grimsheet.content.text_lines import text_lines
from grimsheet.files.records import from_record
from grimsheet.games import GAMES, evaluate
from grimsheet.importing.plan import ImportPlan
from grimsheet.importing.sources import ImportSource
from support.files import run
from support.packs import saved, stored_packs

ABILITIES = {
    "Grip": "You hold on.",
    "Nose": "You smell rain.",
    "Dive": "You sink.",
    "Net": "It tangles.",
    "Tide": "It turns.",
}
LISTED = "A: Grip, Nose\nB: Dive\nC: Net\nD: Tide\n"
START = "Starting Equipment: a pole, a hat.\nYou gain +1 Stealth for every Wader template you possess.\n"
CLASSES = {
    "markdown": "---\nlayout: page\ntitle: Wader\n---\n<ins>Starting Equipment</ins><br>\na pole, a hat.\n\n"
    "For every Wader template you have, you gain +1 **Stealth**.\n\n"
    "**A:** Grip, Nose<br>\n**B:** [Dive](#dive)<br>\n**C**: Net\n- **D:** Tide\n"
    + "".join(f"\n## {name}\n{text}\n" for name, text in ABILITIES.items()),
    "table": f"# Wader\n{START}| Template | Benefit |\n|---|---|\n| A | Grip | Nose |\n"
    "| B | Dive |\n| C | Net |\n| D | Tide |\n"
    + "".join(f"- **{name}**:\n  {text}\n" for name, text in ABILITIES.items()),
    "titles": f"GLOG Class: Wader\n{START}{LISTED}" + "".join(f"{name}\n{text}\n" for name, text in ABILITIES.items()),
    "run in": f"Wader\n{START}{LISTED}" + "".join(f"{name}: {text}\n" for name, text in ABILITIES.items()),
    "letters again": f"Wader\n{START}{LISTED}"
    + "".join(f"{letter}: {name}\n{text}\n" for letter, (name, text) in zip("AABCD", ABILITIES.items(), strict=True)),
    "sections": f"# Wader\n{START}## Template A\n"
    "Grip: You hold on.\nNose: You smell rain.\n## Template B: Dive\nYou sink.\n"
    "## Template C: Net\nIt tangles.\n## Template D: Tide\nIt turns.\n## Design notes\nI like it.",
}
SCHOOL = """Class: Mud Wizard
Starting Equipment: a trowel.
A: +1 MD, Daub
B: +1 MD, +2 HP
C: +1 MD, +1 Attack
D: +1 MD, Kiln
Daub: You patch a wall.
Spell List
1. Slip
R: 30’ T: [dice] creatures D: [sum] rounds
They slide.
2. Cake R: touch T: object D: permanent
It dries.
Mishaps
1. You take 1d6 damage.
"""


def read(text):
    plan, source = ImportPlan(GAMES), ImportSource(text)
    plan.read(source)
    assert plan.contents[source].error is None
    return plan.contents[source].reading


@pytest.mark.parametrize("layout", CLASSES)
def test_a_class_has_its_templates_in_each_layout(layout):
    reading = read(CLASSES[layout])
    (wader,) = reading.made
    assert (wader.name, wader.unread, reading.remarks, list(reading.skipped)) == ("Wader", (), [], [])
    assert wader.text.startswith("Starting Equipment: a pole, a hat.")
    assert [(template.name, template.text) for template in wader.templates] == [
        ("Grip, Nose", "Grip: You hold on.\nNose: You smell rain."),
        ("Dive", "You sink."),
        ("Net", "It tangles."),
        ("Tide", "It turns."),
    ]
    plain = {"game": "demons-of-light", "level": 3}
    taken = from_record(plain | {"classes": [wader.model_dump(mode="json")] * 3})
    assert evaluate(taken)["stealth"] == evaluate(from_record(plain))["stealth"] + 3


def test_a_school_gives_its_class_and_its_spells_and_names_what_it_lacks():
    reading = read(SCHOOL)
    wizard, slip, cake = reading.made
    assert wizard.caster and wizard.text.endswith("Mishaps\n1. You take 1d6 damage.") and not wizard.damage
    assert [(effect.stat, effect.amount) for template in wizard.templates for effect in template.effects] == [
        ("max_hp", 2)
    ]
    assert wizard.templates[2].unread == ("+1 Attack",)
    assert 'No text was found for "Kiln".' in reading.remarks[0]
    assert [(spell.name, spell.range, spell.target, spell.duration, spell.text) for spell in (slip, cake)] == [
        ("Slip", "30’", "[dice] creatures", "[sum] rounds", "They slide."),
        ("Cake", "touch", "object", "permanent", "It dries."),
    ]


@pytest.mark.parametrize(
    ("sentence", "by_template"),
    [
        ("You gain +1 HP for every two Wader templates you possess.", [0, 1, 0, 1]),
        ("For every Wader template you have, increase your HP by 2.", [2, 2, 2, 2]),
        ("You gain +1 HP in water for every Wader template.", None),
        ("You gain +1 HP for every three Wader templates.", None),
    ],
)
def test_a_bonus_for_each_template_is_right_or_unread(sentence, by_template):
    (wader,) = read(f"Wader\nStarting Equipment: a hat.\n{sentence}\n{LISTED}").made
    assert [sum(effect.amount for effect in template.effects) for template in wader.templates] == (
        by_template or [0] * 4
    )
    assert wader.unread == (() if by_template else (sentence,))


@pytest.mark.parametrize(
    "head",
    [
        "---\ntags: spell\ntitle: Silt\n---\n**R**: [dice]*10’\t**D**: [dice]*10 minutes\n",
        "### Silt\n*R:* [dice]*10’, *D:* [dice]*10 minutes\n",
        "1. **Silt**\n   * R: [dice]*10’ D: [dice]*10 minutes",
        "Silt\nR; [dice]*10’ T: creature D: [dice]*10 minutes",
        "SILT\nRange: [dice]*10’\nDuration: [dice]*10 minutes",
    ],
)
def test_a_spell_keeps_its_multiplications(head):
    (silt,) = read(f"{head}\nThe target takes [sum] damage.").made
    assert (silt.name, silt.range, silt.duration, silt.damage) == ("Silt", "[dice]*10’", "[dice]*10 minutes", "[sum]")


def test_two_abilities_of_one_template_never_mix_their_figures():
    abilities = "Grip: Once per day, you hold on.\nNose: The target takes 1d6 damage."
    first = read(f"Wader\n{START}{LISTED}{abilities}").made[0].templates[0]
    assert (first.uses, first.damage, first.unread) == (1, "", ())
    assert [(told.words, told.damage, told.uses) for told in first.situations] == [("Nose", "1d6", None)]


@pytest.mark.parametrize(
    "levels",
    [
        "Level 1: Grip, Nose\nLevel 2: Dive\nLevel 3: Net\nLevel 4: Tide\n",
        "1st level - Grip, Nose\n2nd level - Dive\n3rd level - Net\n4th level - Tide\n",
        "Wader Template I: Grip, Nose\nWader Template II: Dive\nWader Template III: Net\nWader Template IV: Tide\n",
        "| Level | Gains |\n|---|---|\n| 1 | Grip, Nose |\n| 2 | Dive |\n| 3 | Net |\n| 4 | Tide |\n\n",
    ],
)
def test_levels_may_have_numbers_for_letters(levels):
    texts = "".join(f"{name}: {text}\n" for name, text in ABILITIES.items())
    (wader,) = read(f"# Wader\n{START}{levels}{texts}").made
    assert [template.name for template in wader.templates] == ["Grip, Nose", "Dive", "Net", "Tide"]
    assert wader.templates[3].text == "It turns."


def test_a_school_without_templates_is_a_caster():
    post = (
        "# Silt Wizard\n\nStarting Equipment: a sieve.\n\nPerk: You gain +1 Stealth.\n\nDrawback: You "
        "drip.\n\nI like it."
    )
    (wizard,) = read(post).made
    first = wizard.templates[0]
    assert (wizard.name, wizard.caster, wizard.gear) == ("Silt Wizard", True, ("a sieve",))
    assert (first.text, [effect.stat for effect in first.effects]) == (
        "Perk: You gain +1 Stealth.\nDrawback: You drip.",
        ["stealth"],
    )
    assert "I like it." in wizard.text


def test_a_bonus_against_something_is_a_situation():
    (wader,) = read(f"Wader\n{START}You gain +1 Save vs. fear for each Wader template you have.\n{LISTED}").made
    for template in wader.templates:
        (told,) = template.situations
        assert (told.words, told.applies, told.starts[0].stat) == ("Against fear", "defending", "save")
        assert [effect.stat for effect in template.effects] == ["stealth"]


def test_an_ability_may_begin_with_the_word_a():
    (wader,) = read(f"Wader\n{START}{LISTED.replace('Net', 'A Net')}## Dive\nYou sink.\n## A Net\nIt tangles.").made
    assert [template.text for template in wader.templates[1:3]] == ["You sink.", "It tangles."]


def test_a_folder_of_posts_is_one_pack_and_loses_no_namesake(tmp_path):
    (folder := tmp_path / "blog").mkdir()
    for file, name, reach in (("a", "Silt", "touch"), ("b", "Slip", "30’"), ("c", "Silt", "sight")):
        saved(folder / f"{file}.md", f"# {name}\nR: {reach} D: [dice] hours\nIt muddies.")
    run("pack", "import", folder)
    spells = stored_packs("demons-of-light")["blog"].entries
    assert {spell.name: spell.range for spell in spells} == {"Silt": "touch", "Slip": "30’", "Silt (c)": "sight"}


def test_a_line_of_little_but_marks_is_left_as_it_is():
    assert [line.text for line in text_lines("![" * 500)] == ["![" * 500]


def test_shuffled_posts_give_entries_or_a_message():
    lines = "\n".join([*CLASSES.values(), SCHOOL]).splitlines()
    for seed in range(150):
        random = Random(seed)
        kept = [line for line in lines if random.random() < 0.7] if seed % 2 else random.sample(lines, 40)
        plan, source = ImportPlan(GAMES), ImportSource("\n".join(kept))
        plan.read(source)
        assert all(bool(result.made) != bool(result.fault) for result in plan.contents[source].reading.results)


@pytest.mark.parametrize("layout", CLASSES)
def test_a_class_keeps_its_starting_gear(layout, tmp_path):
    (tmp_path / "wader.md").write_text(CLASSES[layout])
    plan, source = ImportPlan(GAMES), ImportSource(tmp_path / "wader.md")
    plan.read(source)
    assert [result.made.gear for result in plan.contents[source].reading.results] == [("a pole", "a hat")]
