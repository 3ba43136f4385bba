"""A fillable sheet that has lost fields is refused, and one that has them all remembers what it was printed from."""

from pathlib import Path

import pypdf
import pytest
from pypdf.generic import ArrayObject, NameObject

import grimsheet
from grimsheet.files.characters import examples
from grimsheet.files.records import from_record
from grimsheet.games import GAMES
from grimsheet.text.errors import GrimsheetError
from support.pdf import fill, form_fields

FORMAT_2 = Path(__file__).parents[3] / "formats" / "2" / "filled.pdf"
VEX = from_record({"game": "demon-lord", "id": "vex", "name": "Vex", "counters": [{"name": "Torches", "most": 3}]})


@pytest.fixture(params=["sheet", "phone", "format 2"])
def sheet(request, tmp_path):
    path = tmp_path / "sheet.pdf"
    if request.param == "format 2":
        path.write_bytes(FORMAT_2.read_bytes())
    else:
        grimsheet.write_pdf([VEX], path, layout=request.param, fillable=True)
    return path


def without_fields(path, is_lost):
    writer = pypdf.PdfWriter(clone_from=path)
    for page in writer.pages:
        kept = [link for link in page.annotations or () if not is_lost(link.get_object().get("/T", ""))]
        page[NameObject("/Annots")] = ArrayObject(kept)
    writer.write(path)


@pytest.mark.parametrize("keeps_keywords", [True, False])
def test_a_flattened_sheet_is_refused(sheet, keeps_keywords):
    writer = pypdf.PdfWriter(clone_from=sheet)
    writer.update_page_form_field_values(None, {"character1.damage": "7"}, flatten=True)
    writer.remove_annotations("/Widget")
    if not keeps_keywords:
        writer.metadata = None
    writer.write(sheet)
    with pytest.raises(GrimsheetError, match=r"sheet\.pdf: this fillable sheet was flattened"):
        grimsheet.load(sheet)


@pytest.mark.parametrize("ending", ["damage", "notes", "conditions", "coins-ss", "#2"])
def test_a_sheet_that_lost_one_field_is_refused(sheet, ending):
    without_fields(sheet, lambda name: name.endswith(ending))
    with pytest.raises(GrimsheetError, match="this fillable sheet has lost"):
        grimsheet.load(sheet)


def test_a_sheet_of_format_2_that_lost_the_page_with_its_notes_is_refused(tmp_path):
    writer = pypdf.PdfWriter(clone_from=FORMAT_2)
    writer.remove_page(1)
    writer.write(tmp_path / "page.pdf")
    with pytest.raises(GrimsheetError, match="fields for Notes"):
        grimsheet.load(tmp_path / "page.pdf")


def test_fields_are_read_from_the_pages_when_the_form_itself_is_gone(sheet):
    fill(sheet, {"character1.damage": "7"})
    writer = pypdf.PdfWriter(clone_from=sheet)
    del writer.root_object["/AcroForm"]
    writer.write(sheet)
    assert grimsheet.load(sheet)[0].play.damage == 7


@pytest.mark.parametrize("without", [(), ("notes",), ("spells", "gear")])
def test_a_whole_sheet_that_states_no_number_of_fields_is_read(tmp_path, without):
    everyone = [character for game in GAMES.values() for character in examples(game)]
    grimsheet.write_pdf(everyone, path := tmp_path / "all.pdf", fillable=True, without=without, attach=True)
    writer = pypdf.PdfWriter(clone_from=path)
    writer.metadata = None
    writer.write(path)
    assert [character.name for character in grimsheet.load(path)] == [character.name for character in everyone]


def test_an_ordinary_sheet_is_read_whatever_its_notes_say(tmp_path):
    vex = VEX.but(notes="Conditions separate with commas")
    grimsheet.write_pdf([vex], path := tmp_path / "vex.pdf")
    (back,) = grimsheet.load(path)
    assert (back, back.left_as.unedited) == (vex, None)


@pytest.mark.parametrize("damage", [0, 5])
def test_the_character_comes_with_the_record_that_was_printed(tmp_path, damage):
    vex = VEX.but(counters=(), left_as={"versions": ["0123456789abcdef"]})
    grimsheet.write_pdf([vex], path := tmp_path / "vex.pdf", fillable=True)
    assert "character1.damage" in form_fields(path)
    fill(path, {"character1.damage": str(damage)})
    (back,) = grimsheet.load(path)
    assert (back.id, back.play.damage, back.left_as.unedited) == ("vex", damage, vex)
    assert "0123456789abcdef" in back.left_as.versions
