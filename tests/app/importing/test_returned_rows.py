"""An exported row comes back as the same character, and an edited cell changes only what it shows."""

import base64
import csv
import io
from pathlib import Path
from random import Random

import openpyxl
import pytest
from PIL import Image

import grimsheet
from grimsheet.core.records.audience import Audience
from grimsheet.files.characters import examples
from grimsheet.files.records import from_record, to_record
from grimsheet.games import GAMES, evaluate
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.importing.rows.npc_rows import npc_tables, read_npcs
from grimsheet.importing.sources import ImportSource
from grimsheet.sharing.view import seen_by
from grimsheet.text.errors import GrimsheetError

RECORD = "Grimsheet record"
FROZEN = Path(__file__).parents[2] / "formats"
AWKWARD = [
    "=1+1",
    "-",
    "none",
    " two  spaces \r\n\r\nend ",
    'say "a" , b',
    "007",
    "1/2",
    "#N/A",
    "龍 🐉",
    "'",
    "a\x0bb\tc",
]

ODO = from_record(
    {
        "game": "demons-of-light",
        "id": "odo",
        "name": "Odo",
        "level": 2,
        "attributes": {"might": 13, "agility": 12},
        "classes": ["Knight", "Knight", "Hexer"],
        "coins": {"gp": 3},
        "notes": "Owes Jörg\nand Жора",
        "story": {"Background": "A miller", "Oath": "Never again"},
        "play": {"damage": 2},
        "inventory": [
            {"name": "Chain", "carried": False},
            {"name": "Sack", "container": True},
            {"name": "Idol (2)", "slots": 2, "notes": "Warm", "inside": "Sack"},
            {"name": "Arrows", "quantity": 20},
        ],
        "left_as": {"versions": ["0123456789abcdef"]},
    }
)
VEX = from_record(
    {
        "game": "demon-lord",
        "id": "vex",
        "name": "Vex",
        "level": 1,
        "ancestry": "Goblin",
        "novice_path": "Magician",
        "spells": [
            {"name": "Gust", "tradition": "Air", "rank": 0, "text": "Blows."},
            {"name": "Gale", "tradition": "Air", "rank": 1, "level": 3},
        ],
    }
)
HOUND = from_record(
    {
        "game": "daemonia",
        "id": "hound",
        "name": "Hound",
        "level": 3,
        "points": {"wrath": 1},
        "corruptions": ["Hemomancy"],
        "skills": [{"name": "Crimson Cleaver", "ranks": 1}],
    }
)
TROLL = from_record(
    {
        "game": "demon-lord",
        "id": "troll",
        "name": "Troll",
        "quick": {
            "size": "1/2",
            "stats": {"health": 70, "strength": 15},
            "attacks": [{"name": "Claw", "to_hit": 2, "damage": "1d6", "uses": 3}],
            "abilities": [{"name": "Howl", "text": "Loud.\n\nVery.", "uses": 2}],
        },
    }
)
PARTY = [ODO, VEX, HOUND, TROLL]


def portrait(random):
    out = io.BytesIO()
    Image.frombytes("RGB", (300, 300), random.randbytes(270_000)).save(out, "JPEG")
    return base64.b64encode(out.getvalue()).decode()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "npcs.csv"


@pytest.fixture
def rows(path):
    grimsheet.save(PARTY, path)
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


@pytest.fixture
def load(path):
    def saved_and_loaded(rows, encoding="utf-8", delimiter=","):
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list({key: None for row in rows for key in row}), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)
        return grimsheet.load(path)

    return saved_and_loaded


@pytest.fixture
def edited(rows, load):
    def with_cells(character, cells):
        return load([rows[PARTY.index(character)] | cells])[0]

    return with_cells


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_character_comes_back_the_same(game, suffix, tmp_path):
    random = Random(f"{game.key} {suffix}")
    made = [npc.sheet.character for npc in generate(GeneratorOptions(game, range(1, 9)), 10, random)]
    frozen = [character for number in "12" for character in grimsheet.load(FROZEN / number / f"{game.key}.json")]
    everyone = [
        character.but(
            id=f"id-{number}",
            name=random.choice([character.name, *AWKWARD]),
            notes=random.choice(AWKWARD),
            group=random.choice(AWKWARD),
            left_as={"versions": [f"{number:016x}"]},
        )
        for number, character in enumerate([*PARTY, *examples(game), *made, *frozen])
    ]
    everyone[0] = everyone[0].but(portrait=portrait(random), notes="long 🐉 " * 9000)
    grimsheet.save(everyone, path := tmp_path / f"all.{suffix}")
    back = grimsheet.load(path)
    assert [to_record(character) for character in back] == [to_record(character) for character in everyone]
    assert [character.left_as.unedited for character in back] == [seen_by(held, Audience.OWNER) for held in everyone]


def test_a_workbook_shows_the_record_and_keeps_to_excels_limit(tmp_path):
    grimsheet.save([ODO.but(portrait=portrait(Random(1)))], tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert not any(column.hidden for column in sheet.column_dimensions.values())
    assert [cell.value for cell in sheet[1][-3:]] == [RECORD, f"{RECORD} 2", f"{RECORD} 3"]
    assert max(len(str(cell.value)) for cell in sheet[2]) <= 32_767
    assert not {"GM notes", "Tags"} & {cell.value for cell in sheet[1]}


@pytest.mark.parametrize(
    ("character", "cells", "fields"),
    [
        (ODO, {"Level": "3"}, {"level": 3}),
        (ODO, {"Level": "3", "Class": "Knight B, Hexer A"}, {"level": 3}),
        (ODO, {"Name": "Oda", "Notes": ""}, {"name": "Oda", "notes": ""}),
        (ODO, {"Coins": "1 gp 20 sp"}, {"coins": {"gp": 1, "sp": 20}}),
        (ODO, {"Coins": ""}, {"coins": {}}),
        (ODO, {"Might": "15"}, {"attributes": ODO.attributes.but(might=15)}),
        (ODO, {"Damage taken": "4"}, {"play": ODO.play.but(damage=4)}),
        (ODO, {"Background": "A smith"}, {"story": {"Background": "A smith", "Oath": "Never again"}}),
        (ODO, {"Tags": "foe, tall", "Languages": "Elvish"}, {"tags": ["foe", "tall"], "languages": ["Elvish"]}),
        (ODO, {"Class": "Knight A"}, {"classes": [ODO.classes[0], ODO.classes[2]]}),
        (VEX, {"Level": "3"}, {"level": 3}),
        (VEX, {"Spells": ""}, {"spells": VEX.spells[1:]}),
        (VEX, {"Edition": "released"}, {"options": {"edition": "released"}}),
        (VEX, {"Novice path": ""}, {"novice_path": None}),
        (HOUND, {"Level": "6", "Size": "Medium "}, {"level": 6}),
        (HOUND, {"Skills": ""}, {"skills": []}),
        (HOUND, {"Metamorphoses": ""}, {"corruptions": []}),
        (TROLL, {"Health": "50"}, {"quick": TROLL.quick.with_stat("health", 50)}),
        (TROLL, {"Creature size": "1/4"}, {"quick": TROLL.quick.but(size="1/4")}),
    ],
)
def test_an_edit_changes_just_that(edited, character, cells, fields):
    back = edited(character, cells)
    assert (back, back.left_as.unedited) == (character.but(**fields), character)


def test_edited_gear_keeps_what_the_cell_does_not_show(rows, edited):
    assert rows[0]["Gear"] == "Chain (at camp), Sack, Idol (2), Arrows ×20"
    gear = edited(ODO, {"Gear": "chain; Sack (at camp); Idol (2) x3; Small Shield"}).inventory
    assert [(item.label, item.whereabouts, item.carried, item.equipped) for item in gear] == [
        ("Chain", "carried", True, False),
        ("Sack", "at camp", False, False),
        ("Idol (2) ×3", "in Sack", False, False),
        ("Small Shield", "carried", True, True),
    ]
    assert gear[2].notes == "Warm"


def test_lists_keep_their_entries_and_gain_new_ones(edited):
    spells = edited(VEX, {"Spells": "Gilded Penny, gust"}).spells
    assert (spells[:2], spells[2].name) == (VEX.spells, "Gilded Penny")
    (cleaver,) = edited(HOUND, {"Skills": "Crimson Cleaver x2"}).skills
    assert (cleaver.ranks_at(3), cleaver.text) == (2, HOUND.skills[0].text)
    quick = edited(TROLL, {"Attacks": "Claw +4 (1d6)\nBite +1 (2d6)", "Abilities": "Huge\nHowl: Loud. Very."}).quick
    assert [(attack.name, attack.to_hit, attack.uses) for attack in quick.attacks] == [
        ("Claw", 4, 3),
        ("Bite", 1, None),
    ]
    assert quick.abilities[1] == TROLL.quick.abilities[0]


@pytest.mark.parametrize(("character", "key", "by"), [(VEX, "strength", 1), (HOUND, "wrath", 1), (HOUND, "wrath", -1)])
def test_an_attribute_is_changed_by_the_games_own_choices(edited, character, key, by):
    score = evaluate(character)[key] + by
    back = edited(character, {key.title(): str(score)})
    assert (evaluate(back)[key], back.adjustments) == (score, ())


def test_a_score_beyond_the_rules_is_an_adjustment_that_is_named(edited, path):
    back = edited(ODO, {"Defense": "9"})
    assert (evaluate(back)["defense"], back.but(adjustments=())) == (9, ODO)
    assert "another Defense" in read_npcs(npc_tables(ImportSource(path))).remarks[0]


@pytest.mark.parametrize(
    ("character", "cells", "message"),
    [
        (ODO, {"Level": "99"}, r"\(Level\): this game has levels"),
        (ODO, {"Level": ""}, "a level is needed"),
        (ODO, {"Coins": "lots"}, "not an amount"),
        (ODO, {"Game": "Daemonia"}, "cannot move to another game"),
        (ODO, {"Attacks": "Bite +1 (1d6)"}, "only a creature"),
        (ODO, {"Class": "Nite"}, 'no class called "Nite"'),
        (ODO, {"Notes": "Owes Jörg\nand ????, and Bo"}, "Save as CSV UTF-8"),
        (ODO, {"Colour": "red"}, "unknown column"),
        (TROLL, {"Quick NPC": "no"}, "cannot become a built character"),
    ],
)
def test_an_edit_that_cannot_be_applied_is_refused(edited, character, cells, message):
    with pytest.raises(GrimsheetError, match=message):
        edited(character, cells)


@pytest.mark.parametrize("date", ["02-Jan", "2027-01-02", "01/02/27", "01.02.2027"])
def test_saving_with_another_program_is_no_edit(rows, load, date):
    rows[0] |= {"Level": "2,00", "Notes": "Owes Jörg \r\nand Жора"}
    rows[3] |= {"Creature size": date}
    assert load(rows, "cp1252", ";") == PARTY


def test_rows_and_columns_may_be_moved_deleted_and_renamed(rows, load):
    gone = ("Game", "Gear", "Level")
    rows = [{key: row[key] for key in reversed(row) if key not in gone} for row in reversed(rows)]
    rows = [{"HP" if key == "Max HP" else key: row[key] for key in row} for row in rows]
    assert load(rows) == PARTY[::-1]


def test_a_copied_row_is_a_new_character(rows, load):
    copy, original, twin = load([rows[0] | {"Name": "Oda"}, rows[0] | {"Level": "3"}, rows[0] | {"Level": "3"}])
    assert (copy, original, twin) == (ODO.but(id=None, name="Oda"), ODO.but(level=3), ODO.but(id=None, level=3))
    assert (copy.left_as.versions, copy.left_as.unedited) == ((), None)


def test_cells_that_were_sorted_without_their_records_are_refused(rows, load):
    assert [character.name for character in load([rows[1] | {"Name": "Troll"}, rows[3] | {"Name": "Ogre"}])] == [
        "Troll",
        "Ogre",
    ]
    rows[1][RECORD], rows[3][RECORD] = rows[3][RECORD], rows[1][RECORD]
    with pytest.raises(GrimsheetError, match="sort whole rows"):
        load(rows)


@pytest.mark.parametrize("length", [3, 255, 256, -4])
def test_a_record_that_is_cut_short_is_refused(rows, edited, length):
    with pytest.raises(GrimsheetError, match="record is cut short"):
        edited(ODO, {RECORD: rows[0][RECORD][:length]})


def test_a_row_whose_record_was_deleted_is_a_new_character_and_says_so(edited, path):
    back = edited(ODO, {RECORD: ""})
    assert (back.id, back.coins.gp, back.play.damage, back.inventory[0].carried) == (None, 3, 2, False)
    assert "It has no record" in read_npcs(npc_tables(ImportSource(path))).remarks[0]


@pytest.mark.parametrize(("written", "saved"), [("007", "7"), ("50%", "0.5"), ("$5", "$5.00"), ("March 3", "03-Mar")])
def test_a_name_that_a_spreadsheet_takes_for_a_number_stays(path, written, saved):
    grimsheet.save([ODO.but(name=written)], path)
    path.write_bytes(path.read_bytes().replace(f'"{written}"'.encode(), saved.encode()))
    assert grimsheet.load(path) == [ODO.but(name=written)]


def test_notes_that_excel_cut_short_stay_whole_and_cannot_be_edited(path, load):
    long = ODO.but(notes="word " * 8000)
    grimsheet.save([long], path)
    csv.field_size_limit(10**6)
    (row,) = csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))
    assert load([row | {"Notes": long.notes[:32_767]}]) == [long]
    with pytest.raises(GrimsheetError, match="only the start of a long text"):
        load([row | {"Notes": "New " + long.notes[:32_760]}])
