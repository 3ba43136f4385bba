"""A PDF brings its characters back, and keeps the GM's secrets."""

import pypdf
import pytest

import grimsheet
from grimsheet.files.characters import ATTACHMENT, examples
from grimsheet.files.printouts import printable_for
from grimsheet.games import GAMES
from grimsheet.library.store import Library
from grimsheet.printing.document import render
from grimsheet.printing.options import PrintOptions
from support.files import run, written
from support.pdf import pdf_text

VEX = {"game": "demons-of-light", "id": "vex", "name": "Vex", "skills": ["Climbing"], "gm_notes": "SECRETLY a lamp"}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


@pytest.fixture
def file(tmp_path):
    return written(tmp_path / "vex.json", VEX)


def stored():
    with Library() as library:
        return [library.load(listing.id) for listing in library.listings()]


def everything_in(path):
    """The file, and each of its streams unpacked."""
    reader = pypdf.PdfReader(path)
    objects = [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]
    return path.read_bytes() + b"".join(one.get_data() for one in objects if hasattr(one, "get_data"))


@pytest.mark.parametrize("layout", ["sheet", "cards", "roster", "spells"])
def test_gm_notes_are_nowhere_unless_asked_for(file, out, layout):
    run("pdf", file, "-o", out, "--layout", layout)
    assert "SECRETLY" not in pdf_text(out)
    assert b"SECRETLY" not in everything_in(out)
    run("pdf", file, "-o", out, "--layout", layout, "--gm")
    assert b"SECRETLY" in everything_in(out)
    assert ("SECRETLY a lamp" in pdf_text(out)) == (layout != "spells")


def test_an_attachment_over_75_mb_is_read(file, out):
    attachment = (ATTACHMENT, file.read_bytes() + b" " * 76_000_000)
    printable = printable_for(grimsheet.load(file)[0], PrintOptions())
    out.write_bytes(render([printable], PrintOptions(), "Vex", attachment).data)
    assert [one.name for one in grimsheet.load(out)] == ["Vex"]


def test_every_example_comes_back_whole(out):
    everyone = [one.but(gm_notes="Hidden") for game in GAMES.values() for one in examples(game)]
    grimsheet.write_pdf(everyone, out, gm=True)
    assert grimsheet.load(out) == everyone
    grimsheet.write_pdf(everyone, out)
    assert grimsheet.load(out) == [one.but(gm_notes="", tags=()) for one in everyone]


@pytest.mark.parametrize("flags", [(), ("--replace",), ("--keep-both",)])
def test_a_players_pdf_equals_the_stored_character(file, out, flags):
    run("import", file)
    run("pdf", file, "-o", out)
    assert "1 was there already" in run("import", out, *flags).stdout
    assert [one.gm_notes for one in stored()] == ["SECRETLY a lamp"]


def test_replacing_from_a_players_pdf_keeps_the_gm_notes(tmp_path, file, out):
    run("import", file)
    run("pdf", written(tmp_path / "later.json", VEX | {"level": 2}), "-o", out)
    assert run("import", out).exit_code == 1
    run("import", out, "--replace")
    assert [(one.level, one.gm_notes) for one in stored()] == [(2, "SECRETLY a lamp")]


def test_a_file_with_empty_gm_notes_does_not_blank_them(tmp_path, file):
    run("import", file)
    emptied = written(tmp_path / "emptied.json", VEX | {"gm_notes": ""})
    assert "1 was there already" in run("import", emptied, "--replace").stdout
    assert [one.gm_notes for one in stored()] == ["SECRETLY a lamp"]


@pytest.mark.parametrize(
    ("flags", "is_attached"),
    [
        ([], False),
        (["--attachment"], True),
        (["--fillable", "--attachment"], True),
        (["--fillable", "--no-attachment"], False),
    ],
)
def test_a_section_that_is_left_out_is_attached_only_on_request(file, out, flags, is_attached):
    assert run("pdf", file, "-o", out, "--without", "Notes", *flags).exit_code == 0
    assert bool(pypdf.PdfReader(out).attachments) == is_attached


@pytest.mark.parametrize(
    ("options", "is_attached"),
    [({}, True), ({"without": ["Notes"]}, False), ({"without": ["Notes"], "attach": True}, True)],
)
def test_the_function_too_attaches_a_section_that_is_left_out_only_on_request(file, out, options, is_attached):
    grimsheet.write_pdf(grimsheet.load(file), out, **options)
    assert bool(pypdf.PdfReader(out).attachments) == is_attached


def test_the_function_refuses_where_the_attachment_is_in_doubt(file, out):
    with pytest.raises(grimsheet.GrimsheetError, match="attach=True or attach=False"):
        grimsheet.write_pdf(grimsheet.load(file), out, fillable=True, without=["Notes"])
    assert not out.exists()


@pytest.mark.parametrize("flags", [["--fillable"], ["--attachment", "--no-attachment"]])
def test_it_asks_where_the_attachment_is_in_doubt(file, out, flags):
    result = run("pdf", file, "-o", out, "--without", "Notes", *flags)
    assert (result.exit_code, out.exists()) == (2, False)
    assert "--attachment or --no-attachment" in result.stderr


def test_a_pdf_without_characters_says_so(file, out):
    run("pdf", file, "-o", out, "--no-attachment")
    result = run("import", out)
    assert result.exit_code == 1
    assert "out.pdf: this PDF carries no characters" in result.stderr


@pytest.mark.parametrize("kept", [8, 500, -200])
def test_a_pdf_that_was_cut_short_says_so(file, out, kept):
    run("pdf", file, "-o", out)
    out.write_bytes(out.read_bytes()[:kept])
    result = run("import", out)
    assert (result.exit_code, stored()) == (1, [])
    assert "out.pdf: this PDF is damaged" in result.stderr


def test_a_locked_pdf_says_so(file, out):
    run("pdf", file, "-o", out)
    writer = pypdf.PdfWriter(clone_from=out)
    writer.encrypt("swordfish")
    writer.write(out)
    assert "locked" in run("import", out).stderr


def test_a_gms_print_of_a_players_pdf_erases_no_notes_either(tmp_path, file, out):
    run("import", file)
    run("pdf", written(tmp_path / "later.json", VEX | {"level": 2}), "-o", out)
    run("pdf", out, "-o", tmp_path / "gm.pdf", "--gm")
    run("import", tmp_path / "gm.pdf", "--replace")
    assert [(one.level, one.gm_notes) for one in stored()] == [(2, "SECRETLY a lamp")]
