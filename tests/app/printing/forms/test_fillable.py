"""What a player types into a fillable sheet comes back, and what cannot be read is kept and named."""

import pypdf
import pytest

import grimsheet
from grimsheet.files.characters import examples
from grimsheet.files.records import from_record
from grimsheet.games import GAMES
from support.files import run, written
from support.pdf import fill, form_fields, pdf_text

VEX = {
    "game": "demons-of-light",
    "id": "vex",
    "name": "Vex",
    "notes": "Owes Bran",
    "counters": [{"name": "Факелы 2.0", "most": 3}, {"name": "Arrows", "most": 40}],
    "play": {
        "damage": 2,
        "conditions": [{"name": "Hot, cold", "damage": 1}, {"name": "Acid", "turns": 2, "damage": 3}],
    },
}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


@pytest.fixture
def filled(out):
    def filled_in(values, record=VEX):
        grimsheet.write_pdf([from_record(record)], out, fillable=True)
        fill(out, {f"character1.{name}": value for name, value in values.items()})
        return grimsheet.load(out)[0]

    return filled_in


@pytest.mark.parametrize("layout", ["sheet", "phone"])
def test_untouched_fields_change_nothing_and_the_bytes_repeat(out, layout):
    everyone = [from_record(VEX), *(one for game in GAMES.values() for one in examples(game))]
    grimsheet.write_pdf(everyone, out, layout=layout, fillable=True)
    first = out.read_bytes()
    assert grimsheet.load(out) == [character.but(tags=()) for character in everyone]
    for ending in (".damage", ".notes", ".conditions"):
        assert len([name for name in form_fields(out) if name.endswith(ending)]) == len(everyone)
    assert b"JavaScript" not in first
    grimsheet.write_pdf(everyone, out, layout=layout, fillable=True)
    assert out.read_bytes() == first


def test_each_character_gets_its_own_values(out):
    grimsheet.write_pdf([examples(game)[0].but(name="Twin") for game in GAMES.values()], out, fillable=True)
    fill(out, {"character1.damage": "1", "character2.damage": "2", "character3.damage": "3"})
    assert [one.play.damage for one in grimsheet.load(out)] == [1, 2, 3]


@pytest.mark.parametrize(("typed", "damage"), [(" 5 ", 5), ("", 0), ("2 + 4 − 1", 5), ("７", 7), ("٣", 3), ("99", 99)])
def test_damage_is_read_as_people_type_it(filled, typed, damage):
    assert filled({"damage": typed}).play.damage == damage


def test_notes_survive_in_any_script(filled):
    text = "Жрица (ظل) \\ 龍 용 छाया 🐉"
    assert filled({"notes": f"{text}\r\nDay 2\rDay 3"}).notes == f"{text}\nDay 2\nDay 3"


def test_notes_too_long_for_a_field_are_printed_and_added_to(filled, out):
    notes = "word " * 3000 + "end"
    assert filled({"more.notes": "Day 2"}, VEX | {"notes": notes}).notes == f"{notes}\n\nDay 2"
    assert "word end" in pdf_text(out)


def test_uses_and_coins_come_back(filled, out):
    filled({})
    boxes = [name.removeprefix("character1.") for name in form_fields(out) if "2%2E0#" in name]
    character = filled({boxes[0]: "/Yes", boxes[2]: "/Yes", "uses-arrows": "12", "coins-gp": "1,200"})
    assert (character.play.times_used("Факелы 2.0"), character.play.times_used("Arrows")) == (2, 12)
    assert character.coins.gp == 1200


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_ticking_every_box_spends_every_use(out, game):
    grimsheet.write_pdf(examples(game), out, fillable=True)
    fill(out, {name: "/Yes" for name in form_fields(out) if "#" in name})
    actions = [action for one in grimsheet.load(out) for action in grimsheet.evaluate(one).actions]
    assert [one.name for one in actions if one.uses and one.uses_per != "round" and one.used != one.uses] == []


def test_castings_are_ticked_beside_their_spell_and_a_total_of_damage_is_no_killing_blow(filled, out):
    spell = {"name": "Spark", "tradition": "Fire", "rank": 0}
    record = {"game": "demon-lord", "options": {"edition": "released"}, "spells": [spell]}
    character = filled({"uses-spark#1": "/Yes", "damage": "10"}, record)
    assert (character.play.times_used("Spark"), character.play.damage, character.play.fate) == (1, 10, None)
    assert pdf_text(out).count("Spark") == 1


def test_conditions_keep_or_gain_their_effects(filled):
    held = filled({"conditions": "Hot, cold, acid (1 turn)"}).play.conditions
    assert [(one.name, one.turns, one.damage) for one in held] == [("Hot, cold", 0, 1), ("Acid", 1, 3)]
    assert filled({"conditions": ""}).play.conditions == ()
    (prone,) = filled({"conditions": "prone"}, {"game": "demon-lord"}).play.conditions
    assert (prone.name, bool(prone.effects)) == ("Prone", True)


def test_what_cannot_be_read_is_kept_and_named(filled, out):
    character = filled({"damage": "lots", "uses-arrows": "41", "conditions": "Проклят", "coins-gp": "-3"})
    assert (character.play.damage, character.play.used, character.coins.gp) == (2, (), 0)
    assert [one.name for one in character.play.conditions] == ["Проклят"]
    assert all(kept in character.notes for kept in ("Owes Bran", "Damage: lots", "Arrows: 41", "gp: -3"))
    result = run("import", out)
    assert result.exit_code == 0
    assert all(named in result.stderr for named in ('"lots"', "from 0 to 40", "Проклят", '"-3"'))


def test_the_import_shows_what_changes(filled, out, tmp_path):
    run("import", written(tmp_path / "vex.json", VEX))
    filled({"damage": "6"})
    result = run("import", out)
    assert (result.exit_code, "Damage 2 → 6" in result.stderr) == (1, True)
    assert "Replaced 1" in run("import", out, "--replace").stdout


def test_a_field_shown_twice_has_one_value(out):
    abilities = [{"name": "Howl", "uses": 2}] * 2
    grimsheet.write_pdf([from_record({"game": "demon-lord", "quick": {"abilities": abilities}})], out, fillable=True)
    assert len(pypdf.PdfReader(out).get_fields()["character1.uses-howl#1"]["/Kids"]) == 2
    fill(out, {"character1.uses-howl#1": "/Yes"})
    assert grimsheet.load(out)[0].play.times_used("Howl") == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_creature_without_health_takes_damage_too(filled, game):
    assert filled({"damage": "2"}, {"game": game, "quick": {}}).play.damage == 2


def test_other_layouts_are_refused(out):
    with pytest.raises(grimsheet.GrimsheetError, match="sheet and phone"):
        grimsheet.write_pdf([from_record(VEX)], out, layout="cards", fillable=True)


def test_the_cash_book_accounts_for_typed_coins_however_often_the_sheet_is_imported(tmp_path, out):
    assert run("import", written(tmp_path / "vex.json", VEX | {"coins": {"gp": 10}})).exit_code == 0
    run("export", "-o", exported := tmp_path / "exported.json")
    run("pdf", exported, "-o", out, "--fillable")
    for typed, line in [("7", "3 gp paid"), ("7", "3 gp paid"), ("12", "2 gp received")]:
        fill(out, {"character1.coins-gp": typed})
        assert run("import", out, "--merge").exit_code == 0
        run("export", "-o", exported)
        (vex,) = grimsheet.load(exported)
        assert vex.coins.gp == int(typed)
        assert [payment.text for payment in vex.payments] == [f"{line} (Typed on the sheet)"]
