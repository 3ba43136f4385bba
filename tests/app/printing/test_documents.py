"""Layouts, options and files, through the public functions and the command line."""

import base64
import io
import json
import os
import subprocess
import sys
from random import Random

import pypdf
import pytest
from pathvalidate import is_valid_filename
from PIL import Image

import grimsheet
from grimsheet.files.characters import examples
from grimsheet.files.records import from_record
from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.printing.options import Paper, usual_paper
from support.files import run, written
from support.pdf import outside_margins, overlaps, page_count, page_texts, pdf_text, word_boxes

YSOLDE = {
    "game": "demons-of-light",
    "name": "Ysolde",
    "level": 3,
    "attributes": {"might": 13, "agility": 14, "wisdom": 9, "cunning": 11, "will": 8},
    "inventory": [{"name": "Chain", "equipped": True}],
    "skills": ["Climbing"],
    "notes": "Sworn to the chapel.",
}
LAYOUTS = ["sheet", "cards", "roster", "spells"]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


@pytest.fixture
def file(tmp_path):
    return written(tmp_path / "ysolde.json", YSOLDE)


def named(*names):
    return [from_record(YSOLDE | {"name": name}) for name in names]


def with_portrait():
    picture = io.BytesIO()
    Image.new("RGB", (60, 90), "red").save(picture, "PNG")
    return YSOLDE | {"portrait": base64.b64encode(picture.getvalue()).decode()}


@pytest.mark.parametrize("layout", ["sheet", "cards"])
def test_the_numbers_are_the_rules(file, out, layout):
    assert run("pdf", file, "-o", out, "--layout", layout).exit_code == 0
    # Chain gives 4, and a quarter of Agility 14 rounds to 4.
    assert all(score in pdf_text(out) for score in ("Might 13", "Agility 14", "Defense 8"))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_paper(file, out, paper, size):
    run("pdf", file, "-o", out, "--paper", paper)
    (page,) = word_boxes(out)
    assert (round(page.width), round(page.height)) == size


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US", "letter"), ("fr_CA", "letter"), ("English_United States", "letter"), ("de_DE", "a4")],
)
def test_paper_by_locale(locale, paper):
    assert usual_paper(locale) is Paper(paper)


@pytest.mark.parametrize(("flags", "least"), [((), 8), (("--large",), 11)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_smallest_type(file, out, layout, flags, least):
    run("pdf", file, "-o", out, "--layout", layout, *flags)
    # Source Serif's ascent and descent add up to its size.
    assert min(word.bottom - word.top for page in word_boxes(out) for word in page.words) >= least - 0.01


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_batch_has_a_bookmark_on_each_characters_page(out, layout):
    names = [f"Жрица <{at}> (x" for at in range(30)]
    grimsheet.write_pdf(named(*names), out, layout=layout)
    reader, pages = pypdf.PdfReader(out), page_texts(out)
    assert [mark.title for mark in reader.outline] == names
    assert all(mark.title in pages[reader.get_destination_page_number(mark)] for mark in reader.outline)


def test_the_roster_gives_each_character_one_line(out):
    everyone = [one for game in GAMES.values() for one in examples(game)]
    grimsheet.write_pdf([*named("Vex"), *everyone], out, layout="roster")
    assert all(one.name in pdf_text(out) for one in everyone)
    words = word_boxes(out)[0].words
    vex, defense = (next(word for word in words if word.text == text) for text in ("Vex", "Defense"))
    assert [w.text for w in words if abs(w.top - vex.top) < 1 and defense.left < w.left < defense.right] == ["8"]


def test_what_a_card_cannot_hold_goes_on_another(out):
    grimsheet.write_pdf([from_record(YSOLDE | {"notes": "ash " * 600})], out, layout="cards")
    assert "Ysolde card 2 of 2" in pdf_text(out)


def test_spell_cards_hold_nine_to_a_page(out):
    spells = [{"name": f"Hex{at}", "text": f"Does{at}.", "range": "Touch"} for at in range(10)]
    grimsheet.write_pdf([from_record(YSOLDE | {"skills": [], "spells": spells})], out, layout="spells")
    first, second = page_texts(out)
    assert all(f"Hex{at} Touch Does{at}." in first for at in range(9))
    assert "Hex9 Touch Does9." in second


def test_no_spells_or_skills_make_no_file(tmp_path, out):
    result = run("pdf", written(tmp_path / "a.json", YSOLDE | {"skills": []}), "-o", out, "--layout", "spells")
    assert (result.exit_code, out.exists()) == (1, False)
    assert "no spells or skills" in result.stderr


@pytest.mark.parametrize("flags", [("--paper", "a4"), ("--paper", "letter"), ("--large",)])
@pytest.mark.parametrize("key", GAMES)
def test_each_game_has_a_blank_sheet(out, key, flags):
    assert run("pdf", "--blank", key, "-o", out, *flags).exit_code == 0
    assert GAMES[key].title in pdf_text(out)
    assert "Unnamed" not in pdf_text(out)
    assert (outside_margins(out), overlaps(out)) == ([], [])


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize(("key", "kinds"), [("demons-of-light", 1), ("demon-lord", 2), ("daemonia", 2)])
def test_a_blank_sheet_is_one_page_on_either_paper(out, key, kinds, paper):
    grimsheet.write_blank(key, out, paper=paper)
    assert page_count(out) == kinds


def test_a_blank_sheet_has_labels_and_no_values(out):
    run("pdf", "--blank", "Demons of Light", "-o", out)
    assert page_count(out) == 1
    assert "Max HP Defense Save Movement" in pdf_text(out)
    assert "Magic Dice" in pdf_text(out)


def test_sections_can_be_switched_off(file, out):
    run("pdf", file, "-o", out, "--without", "skills", "--without", "Notes", "--without", "spells")
    text = pdf_text(out)
    assert ("Climbing" in text, "chapel" in text, "Chain" in text) == (False, False, True)


@pytest.mark.parametrize("name", ["On a hit", "riders"])
def test_a_section_is_left_out_by_its_heading_or_its_key(out, name):
    bite = {"name": "Bite", "damage": "1d6", "riders": [{"name": "Venom", "text": "It festers."}]}
    adder = from_record({"game": "demon-lord", "name": "Adder", "quick": {"attacks": [bite]}})
    grimsheet.write_pdf([adder], out)
    assert "festers" in pdf_text(out)
    grimsheet.write_pdf([adder], out, without=[name])
    assert ("Bite" in pdf_text(out), "festers" in pdf_text(out)) == (True, False)


def test_a_misspelled_section_is_refused(file, out):
    result = run("pdf", file, "-o", out, "--without", "Inventroy")
    assert (result.exit_code, out.exists()) == (1, False)
    assert '"Inventory"' in result.stderr


@pytest.mark.parametrize(("without", "pictures"), [((), 1), (("portrait",), 0)])
@pytest.mark.parametrize("layout", ["sheet", "cards"])
def test_the_portrait(out, layout, without, pictures):
    grimsheet.write_pdf([from_record(with_portrait())], out, layout=layout, without=without)
    assert len(pypdf.PdfReader(out).pages[0].images) == pictures


def test_one_file_each_has_safe_distinct_names(tmp_path):
    names = ["A/B: C?", "CON", "con.x", "", "Imp", "imp", "Imp (2)", "../up", "..", "Zoë", "Zoe\u0308", "ж" * 900]
    folder = tmp_path / "party"
    printed = grimsheet.write_pdf(named(*names), folder, each=True)
    assert sorted(folder.iterdir()) == sorted(printed.paths)
    assert len({path.name.casefold() for path in printed.paths}) == len(names)
    assert all(is_valid_filename(path.name, "windows") and path.name[0] != "." for path in printed.paths)
    assert [grimsheet.load(path)[0].name for path in printed.paths] == names


def test_progress_counts_up_and_can_cancel(out):
    told = []
    grimsheet.write_pdf(named("A", "B", "C"), out, progress=lambda *step: told.append(step))
    assert list(dict.fromkeys(told)) == [(0, 3), (1, 3), (2, 3), (3, 3)]
    before = out.read_bytes()

    def cancel(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grimsheet.write_pdf(named("D", "E"), out, progress=cancel)
    assert out.read_bytes() == before
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress(tmp_path, out):
    file = written(tmp_path / "many.json", [YSOLDE] * 12)
    ours, theirs = os.openpty()
    subprocess.run([sys.executable, "-m", "grimsheet_ui", "pdf", file, "-o", out], stderr=theirs, check=True)
    shown = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"6/12" in shown


def test_the_same_input_gives_the_same_bytes_and_needs_no_qt_or_library(tmp_path, out):
    file = written(tmp_path / "in.json", [with_portrait() | {"name": "ظل الليل", "notes": "छाया 影"}, YSOLDE])
    # Here after other work, and there in a new process.
    grimsheet.write_pdf(named("البيت किताब"), out)
    grimsheet.write_pdf(grimsheet.load(file), out, paper="a4")
    script = (
        "import json, sys; from grimsheet_ui.cli import grimsheet;"
        "grimsheet(sys.argv[1:], standalone_mode=False); print(json.dumps(list(sys.modules)))"
    )
    command = [sys.executable, "-c", script, "pdf", file, "-o", tmp_path / "again.pdf", "--paper", "a4"]
    modules = json.loads(subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[-1])
    assert (tmp_path / "again.pdf").read_bytes() == out.read_bytes()
    assert not {"PySide6", "sqlmodel", "pypdf"} & set(modules)


def test_the_character_file_is_not_printed_over(file):
    assert run("pdf", file, "-o", file).exit_code == 1
    assert grimsheet.load(file)[0].name == "Ysolde"


@pytest.mark.parametrize("paper", Paper)
def test_a_roster_keeps_each_character_on_one_page(out, paper):
    names = [f"Front{at} {'and then ' * (4 + at % 7)}Back{at}" for at in range(30)]
    grimsheet.write_pdf(named(*names), out, layout="roster", large=True, paper=paper)
    pages = [page.split() for page in page_texts(out)]
    assert len(pages) > 2
    for at in range(30):
        assert any(f"Front{at}" in words and f"Back{at}" in words for words in pages)


def test_an_unknown_layout_is_refused(out):
    with pytest.raises(grimsheet.GrimsheetError, match='"cards"'):
        grimsheet.write_pdf(named("A"), out, layout="card")


@pytest.mark.parametrize("paper", Paper)
def test_a_large_print_roster_breaks_no_word_and_names_each_game_once(tmp_path, paper):
    everyone = [one for game in GAMES.values() for one in examples(game)]
    grimsheet.write_pdf(everyone, tmp_path / "a.pdf", layout="roster", large=True, paper=paper)
    words = pdf_text(tmp_path / "a.pdf").lower().split()
    assert all("Name" not in page.split()[0] for page in page_texts(tmp_path / "a.pdf"))
    assert {"underbridge", "health", "defense", "speed"} <= set(words)
    assert " ".join(words).replace("daemonia continued", "").count("daemonia") == 1


def test_the_story_takes_the_room_that_a_tree_leaves_and_begins_no_page_of_its_own(tmp_path):
    daemon = {"game": "daemonia", "level": 6, "corruptions": ["Hemomancy", "Accumbra"], "story": {"looks": "Drips up"}}
    grimsheet.write_pdf([from_record(daemon)], tmp_path / "out.pdf", paper="letter")
    first, *_, last = page_texts(tmp_path / "out.pdf")
    assert "Drips up" in first and "Accumbra tree" in last


@pytest.mark.parametrize("paper", Paper)
def test_a_daemons_story_does_not_get_a_page_to_itself(paper, tmp_path):
    game, out = GAMES["daemonia"], tmp_path / "out.pdf"
    for draft in generate(GeneratorOptions(game, range(4, 11), "Caster"), 8, Random(1)):
        grimsheet.write_pdf([draft.sheet.character], out, paper=paper, gm=True)
        pages = page_texts(out)
        assert "tree" in pages[-1].lower() and draft.sheet.character.gm_notes in " ".join(pages)
        assert (overlaps(out), outside_margins(out)) == ([], [])
