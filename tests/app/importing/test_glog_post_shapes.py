"""Posts whose shape could mislead the reader of classes. They are invented."""

import re
from random import Random

import pytest

from grimsheet.content.book_text import TextLine
from grimsheet.core.records.unread import partly_read
from grimsheet.games import GAMES
from grimsheet.games.demons_of_light.importing.posts.unplaced_lines import unplaced
from grimsheet.games.demons_of_light.rules.starting_gear import gear_from
from grimsheet.importing.plan import ImportPlan
from grimsheet.importing.sources import ImportSource

TOP = "# Wader\n\n**Starting Equipment:** a pole, a hat\n\n"
LISTED = "+ **A:** Grip, Nose\n+ **B:** Dive,\n+ **C:** Net\n+ **D:** Tide\n\n"
TOLD = [
    {"Grip": "You hold on.", "Nose": "You smell rain."},
    {"Dive": "You sink."},
    {"Net": "It tangles."},
    {"Tide": "It turns."},
]
SECTIONS = "".join(
    f"### {letter}: {name}\n{text}\n\n" for letter, own in zip("ABCD", TOLD, strict=True) for name, text in own.items()
)
POST = TOP + LISTED + SECTIONS
DEEDS = "A: Cross a ford\nB: Catch an eel, or a pike\nC: Outlast a flood.\nD: Tide\n\n"
SPELL = "R: touch T: object D: [dice] days\nIt dries.\n"


def read(text):
    plan, source = ImportPlan(GAMES, usual_game="demons-of-light"), ImportSource(text)
    plan.read(source)
    return plan.contents[source].reading


def only_class(text):
    (result,) = read(text).results
    return result.made, result.remark


def abilities(of):
    return [{part.name: part.text for part in template.parts if part.name} for template in of.templates]


@pytest.mark.parametrize(
    "post",
    [
        f"{TOP}{LISTED}Level Goals:\n{DEEDS}{SECTIONS}",
        f"{TOP}{LISTED}## Deeds\n{DEEDS}{SECTIONS}",
        f"{TOP}Template Goals:\n{DEEDS}{LISTED}{SECTIONS}",
        f"{TOP}{LISTED}{SECTIONS}## Deeds for each template\n{DEEDS}",
        f"{TOP}{SECTIONS}Level Goals:\n{DEEDS}",
        f"{TOP}Deeds:\n{DEEDS}{LISTED}{SECTIONS}",
        f"# Wader\n{LISTED}Starting Equipment: a hat\n\nDeeds\n{DEEDS}{SECTIONS}",
    ],
)
def test_a_second_lettered_list_is_text_of_the_one_class(post):
    wader, _ = only_class(post)
    assert abilities(wader) == TOLD
    assert DEEDS.strip() in wader.text
    assert re.search("Goals|Deeds", wader.text)


def test_lettered_options_stay_in_their_ability():
    options = "You smell rain. Pick:\nA. Far\nB. Near\nC. Deep"
    wader, _ = only_class(TOP + SECTIONS.replace("You smell rain.", options))
    assert abilities(wader) == [TOLD[0] | {"Nose": options}, *TOLD[1:]]


def test_two_classes_with_their_own_gear_stay_two():
    made = read(POST + POST.replace("Wader", "Diver")).made
    assert [(of.name, abilities(of)) for of in made] == [("Wader", TOLD), ("Diver", TOLD)]


@pytest.mark.parametrize(
    ("post", "named"),
    [
        (POST.replace("### C: Net\nIt tangles.", ""), "Net"),
        (POST.replace("### C: Net", "### B: Net"), "Net"),
        (TOP + SECTIONS + "### B: Splash\nIt wets.", "B: Splash"),
        (POST.replace("### C: Net", "### Lore\nEels are old.\n### C: Net"), "Lore"),
        (TOP + SECTIONS + "### E: Flood\nIt drowns.", "E: Flood"),
        (POST + "### Grip\nYou hold fast.", "Grip"),
        (POST + "## Catches (d6)\n1. Boot\n2. Pike", "Catches (d6)"),
        (POST + "## Catches (d4)\n1. Boot\n2. Pike\n3. Eel\n1. Hat\n2. Cod", "Catches (d4)"),
        (POST + "## Catches\n| 1 | Boot | 3 | Eel |\n| 2 | Pike | 4 | Cod |", "Catches"),
    ],
)
def test_a_doubt_is_named_and_the_class_is_not_read_whole(post, named):
    wader, remark = only_class(post)
    assert f'"{named}"' in remark
    assert (wader.unread[0], wader.tables) == (named, ())


def test_a_plain_post_is_read_whole():
    wader, remark = only_class(POST)
    assert (remark, list(partly_read(wader))) == ("", [])


@pytest.mark.parametrize("mark", ["##### ", ""])
def test_an_ability_keeps_its_subheadings(mark):
    told = "It turns.\n• Ebb\n• Flow\nEbb\nIt goes.\nFlow\nIt comes."
    given = f"It turns.\n- Ebb\n- Flow\n\n{mark}Ebb\nIt goes.\n\n{mark}Flow\nIt comes."
    post = POST.replace("It turns.", given)
    wader, _ = only_class(post if mark else post.replace("### ", ""))
    assert (abilities(wader)[3], wader.text) == ({"Tide": told}, "")


def test_a_list_without_bullets_keeps_its_lines():
    told = "Pick a gift:\nyour boots stay dry in any water that is still\nherons take you for kin\nyou float"
    assert abilities(only_class(POST.replace("It turns.", told))[0])[3] == {"Tide": told}


def test_wrapped_gear_is_whole_and_has_no_empty_words():
    start = "a pole, a hat, a creel, a lantern,\nWading Boots, etc.\n\nStarting Skill: fishing, \n"
    wader, _ = only_class(POST.replace("a pole, a hat\n", start))
    assert (wader.gear, wader.skills) == (("a pole", "a hat", "a creel", "a lantern", "Wading Boots"), ("Fishing",))


def test_a_caption_belongs_to_no_ability():
    reading = read(POST + "![A heron](heron.png)\n*a heron at dusk*")
    assert abilities(reading.made[0]) == TOLD
    assert "a heron at dusk" in reading.skipped[0]


def test_a_letter_d_is_no_spell_and_a_spell_without_text_keeps_its_row():
    spells = f"## Spells\n#### 1. Cake\n{SPELL}#### 2. Silt\n#### 3. Bake\n{SPELL}"
    wader, *others = read(f"{TOP}{LISTED}Level Goals:\nA:\nB:\nC:\nD:\n\nKeep at it.\n{SECTIONS}{spells}").made
    assert [spell.name for spell in others] == ["Cake", "Bake"]
    assert [(row.low, row.text) for row in wader.tables[0].rows] == [(1, "Cake"), (2, "Silt"), (3, "Bake")]


@pytest.mark.parametrize("listed", [LISTED, ""])
def test_an_ability_with_a_range_is_no_spell(listed):
    told = "Range: 30 feet\nIt tangles [dice] eels."
    assert abilities(only_class(TOP + listed + SECTIONS.replace("It tangles.", told))[0])[2] == {"Net": told}


def test_a_drawback_ends_at_a_template():
    wader, _ = only_class(f"{TOP}Drawback: You drip.\nA: Grip\nYou hold on.\nB: Dive\nYou sink.")
    assert abilities(wader)[:2] == [{"Grip": "You hold on.", "Drawback": "You drip."}, {"Dive": "You sink."}]


def test_a_table_of_two_dice_gives_every_row_the_same_odds():
    rows = "1 | Marsh\n| 1 | Reeds\n| 2 | Peat\n| 3 | Fog\n2 | Coast\n| 1 | Salt\n| 2 | Kelp\n| 3 | Sand"
    (table,) = only_class(f"{POST}## Backgrounds\n1d2 | 1d3 | Home\n{rows}")[0].tables
    assert table.rolled_with.text == "1d6"
    assert [row.text for row in table.rows] == [
        *("Marsh: Reeds", "Marsh: Peat", "Marsh: Fog"),
        *("Coast: Salt", "Coast: Kelp", "Coast: Sand"),
    ]


def test_a_row_lists_the_figures_that_its_roll_does_not_settle():
    rows = ["It swims at double pace", "When it bites, it can daze for 1d4 rounds", "It sulks for 1d4 rounds"]
    (table,) = only_class(POST + "## Eels\n" + "".join(f"{at}. {row}.\n" for at, row in enumerate(rows, 1)))[0].tables
    assert table.unread == tuple(rows[:2])


@pytest.mark.parametrize(("said", "is_caster"), [("You do not prepare spells.", False), ("You chant.", True)])
def test_a_class_that_prepares_no_spells_gets_only_its_dice(said, is_caster):
    wader, remark = only_class(re.sub(r"(?<=[A-D]:\*\* )", "+1 MD, ", POST).replace("It turns.", said))
    gains = [[effect.stat for effect in template.effects] for template in wader.templates]
    assert (wader.caster, "without spell slots" in remark) == (is_caster, not is_caster)
    assert gains == [[] if is_caster else ["magic_dice"]] * 4


def test_a_text_that_is_held_once_accounts_for_one_line():
    lines = dict(enumerate([TextLine(1, "It sinks."), TextLine(2, "B: Dive"), TextLine(3, "It sinks.")]))
    assert unplaced(lines, {"text": "It sinks."}, ["Dive"]) == [lines[2]]


def texts_of(record):
    parts = [*getattr(record, "templates", ()), *getattr(record, "abilities", ()), *getattr(record, "tables", ())]
    own = [getattr(record, "name", ""), record.text, *getattr(record, "gear", ()), *getattr(record, "skills", ())]
    return " ".join([*own, *map(texts_of, [*parts, *getattr(record, "rows", ())])])


def test_each_sentence_of_a_damaged_post_has_one_place():
    table = "## Catches (d3)\n1. It leaks.\n2. It bites.\n3. It slips.\n## Notes\nI like it.\n"
    whole = f"{TOP}{LISTED}Level Goals:\n{DEEDS}Drawback: You drip.\n\n{SECTIONS}{table}".splitlines()
    checked = 0
    for seed in range(200):
        random, lines = Random(seed), list(whole)
        for _ in range(4):  # a line is lost, repeated or moved
            at = random.randrange(1, len(lines))
            line = lines.pop(at) if random.random() < 0.6 else lines[at]
            if random.random() < 0.7:
                lines.insert(random.randrange(1, len(lines)), line)
        post = "\n".join(re.sub(r"\.$", f" mark{at}x.", line) for at, line in enumerate(lines))
        reading = read(post)
        if reading and reading.made and not reading.skipped:
            held = " ".join(map(texts_of, reading.made))
            assert sorted(re.findall("mark[0-9]+x", held)) == sorted(re.findall("mark[0-9]+x", post)), seed
            checked += 1
    assert checked > 150


def test_a_cell_has_plain_spaces():
    (table,) = only_class(f"{POST}## Catches\n| 1 | An\u00a0old  boot |\n| 2 | A pike |")[0].tables
    assert [row.text for row in table.rows] == ["An old boot", "A pike"]


def test_a_box_on_how_magic_works_is_no_part_of_the_ability_before_it():
    box = "<details>\n<summary>How spells work</summary>\nDoubles deal 1d6 damage to you.\n</details>\n"
    wader, _ = only_class(POST.replace("You hold on.\n", f"You hold on.\n\n{box}"))
    assert abilities(wader) == TOLD
    assert "Doubles deal 1d6 damage to you" in wader.unread


def test_italics_under_a_title_are_no_name():
    (spell,) = read(f"# Dry Out\n\n*Hydromancy*\n\n{SPELL}").made
    assert (spell.name, spell.text) == ("Dry Out", "Hydromancy\nIt dries.")
    spells = read(f"# Marsh Magic\n\n*Dry Out*\n{SPELL}\n*Parch*\n{SPELL}").made
    assert [spell.name for spell in spells] == ["Dry Out", "Parch"]


def test_a_name_in_brackets_needs_no_labels_among_others_like_it():
    spells = read("[ Parch ] R: touch\nIt dries for [dice] days.\n\n[ Soak ]\nIt drips.").made
    assert [(spell.name, spell.text) for spell in spells] == [
        ("Parch", "It dries for [dice] days."),
        ("Soak", "It drips."),
    ]


def test_numbered_options_are_no_spells():
    (spell,) = read(
        "# Spells\n\n* **Tides:** Choose one:\n  1) *Ebb*: It sinks [dice] feet\n  2) *Flow*: It rises"
    ).made
    assert spell.text.splitlines() == ["Choose one:", "1) Ebb: It sinks [dice] feet", "2) Flow: It rises"]


def test_a_purse_gives_its_money():
    wader, _ = only_class(POST.replace("a hat", "Purse (contains 7x10 gold)"))
    items, coins = gear_from(GAMES["demons-of-light"], wader.gear, Random(1))
    assert (wader.unread, items[-1].name, coins.gp) == ((), "Purse", 70)
