"""The print dialog, opened from the real window."""

import io
import subprocess
import sys

import pytest
from PIL import Image, ImageOps
from PySide6.QtCore import QLocale, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QPageRanges
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QLabel
from reportlab.pdfgen.canvas import Canvas

import grimsheet
from grimsheet.encounters.encounter import Encounter
from grimsheet.files.records import from_record
from grimsheet_ui.features.printing import printer
from grimsheet_ui.features.printing.copy import copy_stat_blocks
from grimsheet_ui.features.printing.dialog import PrintDialog
from grimsheet_ui.theme.choice import ThemeChoice
from grimsheet_ui.widgets import ask
from support.pdf import fill, form_fields, page_count, pdf_text, word_boxes
from support.window import settle

VEX = {
    "game": "demons-of-light",
    "name": "Vex",
    "attributes": {"agility": 14},
    "inventory": [{"name": "Chain", "equipped": True}],
    "gm_notes": "SECRET",
}


@pytest.fixture
def out(tmp_path, monkeypatch):
    path = tmp_path / "out.pdf"
    monkeypatch.setattr(ask, "save_path", lambda *_: path)
    return path


@pytest.fixture
def printing(user, qtbot):
    class Printing:
        def open(self, *records):
            user.editor.add("Add", [from_record(record) for record in records])
            self.dialog = PrintDialog(user.editor, list(user.editor.records.listings), user.window)
            self.dialog.open()
            return self.dialog

        @property
        def previewed(self):
            qtbot.waitUntil(lambda: not self.dialog.preview.busy)
            document = self.dialog.preview.view.document()
            return " ".join(document.getAllText(page).text() for page in range(document.pageCount()))

        def finish(self, button="Export PDF…"):
            user.click(button)
            qtbot.waitUntil(lambda: user.front is user.frame, timeout=20_000)

    return Printing()


def test_the_preview_follows_the_choices(user, printing):
    dialog = printing.open(VEX)
    assert "Chain" in printing.previewed
    assert "SECRET" not in printing.previewed
    assert dialog.status.text() == "1 page"
    user.click("Include GM notes")
    assert "SECRET" in printing.previewed
    user.click_cell("Sections", user.cells("Sections").index("Attacks"))
    assert "Weapon" not in printing.previewed
    for layout in ("Cards, four to a page", "Blank sheet", "Roster, one line each"):
        user.click(layout)
    assert "Roster" in printing.previewed


def test_the_dialog_opens_on_an_encounter(user, printing, out):
    user.editor.add("Add", [from_record(VEX | {"name": "Ghoul"})])
    (ghoul,) = user.editor.records.characters(user.editor.records.listings)
    encounter = Encounter(game=ghoul.game, name="Crypt", notes="They wait.", party=["gone"]).adding(ghoul, 4)
    printing.dialog = PrintDialog.for_encounter(user.editor, encounter, user.window)
    printing.dialog.open()
    assert "4 × Ghoul" in printing.previewed
    printing.finish()
    assert "They wait." in pdf_text(out) and "SECRET" not in pdf_text(out)


def test_identical_npcs_can_share_a_card(user, printing):
    printing.open(VEX | {"name": "Guard 1"}, VEX | {"name": "Guard 2"})
    user.click("Cards, four to a page")
    assert "Guard 2" in printing.previewed
    user.click("Identical NPCs share a card")
    assert "2 × Guard" in printing.previewed


def test_export_writes_what_was_chosen(user, printing, out):
    printing.open(VEX)
    user.click("Cards, four to a page")
    user.choose("Paper", "Letter")
    printing.finish()
    assert "Defense 8" in pdf_text(out)
    assert word_boxes(out)[0].width == 612
    assert [(one.name, one.gm_notes) for one in grimsheet.load(out)] == [("Vex", "")]
    assert "Wrote 1 page" in user.frame.statusBar().currentMessage()


def test_both_themes_print_the_same(user, printing, out):
    printed = []
    for theme, records in (("light", [VEX]), ("dark", [])):
        user.window.findChild(ThemeChoice).choose(theme)
        printing.open(*records)
        printing.finish()
        printed.append(out.read_bytes())
    assert printed[0] == printed[1]


def test_paper_follows_the_locale_and_then_the_last_choice(user, printing):
    usual = QLocale()
    try:
        for locale, paper in (("de_DE", "A4"), ("en_US", "Letter")):
            QLocale.setDefault(QLocale(locale))
            printing.open()
            assert user.find("Paper").currentText() == paper
            user.click("Close")
        printing.open(VEX)
        user.choose("Paper", "A4")
        user.click("Include GM notes")
        user.restart()
        printing.open()
        assert user.find("Paper").currentText() == "A4"
        assert not user.find("Include GM notes").isChecked()
    finally:
        QLocale.setDefault(usual)


def test_without_characters_it_offers_blank_sheets(user, printing, out):
    dialog = printing.open()
    assert [radio.text() for radio in dialog.choices.layouts.values()] == ["Blank sheet"]
    user.choose("Game", "Demons of Light")
    printing.finish()
    assert "Max HP Defense" in pdf_text(out)


def test_one_file_each_replaces_nothing(user, printing, tmp_path, monkeypatch):
    folder = tmp_path / "party"
    folder.mkdir()
    (folder / "vex.pdf").write_text("mine")
    monkeypatch.setattr(ask, "folder", lambda *_: folder)
    printing.open(VEX, VEX)
    user.click("One file for each")
    printing.finish()
    assert sorted(path.name for path in folder.iterdir()) == ["Vex (2).pdf", "Vex (3).pdf", "vex.pdf"]
    assert (folder / "vex.pdf").read_text(encoding="utf-8") == "mine"


def test_cancel_leaves_the_old_file_and_the_dialog(user, printing, out, qtbot):
    out.write_text("old")
    dialog = printing.open(*[VEX] * 200)
    user.click("Export PDF…")
    qtbot.waitUntil(lambda: dialog.progress.value() > 0)
    assert (dialog.progress.isVisible(), dialog.progress.maximum()) == (True, 200)
    user.click("Cancel")
    qtbot.waitUntil(dialog.export.isEnabled)
    assert user.front is dialog
    assert out.read_text(encoding="utf-8") == "old"


def test_closing_in_the_middle_of_a_preview(user, printing):
    assert printing.open(*[VEX] * 24).preview.busy
    user.press(Qt.Key.Key_Escape)
    assert user.frame.findChildren(PrintDialog) == []


def test_a_file_that_cannot_be_written_is_told(user, printing, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(ask, "save_path", lambda *_: tmp_path / "gone" / "out.pdf")
    printing.open(VEX)
    user.click("Export PDF…")
    qtbot.waitUntil(lambda: "cannot be written" in user.words)
    assert "Vex" in printing.previewed
    assert "cannot be written" in user.words


def test_a_missing_glyph_is_named_before_printing(user, printing):
    printing.open(VEX | {"name": "<b>Imp</b> 🐉"})
    assert "<b>Imp</b>" in printing.previewed
    assert "U+1F409" in user.words


def test_a_layout_with_nothing_in_it_cannot_be_exported(user, printing, qtbot):
    dialog = printing.open(VEX)
    user.click("Spell and skill cards")
    qtbot.waitUntil(lambda: "no spells or skills" in user.words)
    assert not dialog.export.isEnabled()
    user.click("Character sheet")
    qtbot.waitUntil(dialog.export.isEnabled)


@pytest.mark.skipif(sys.platform == "win32", reason="There, making a QPrinter asks the real ones")
def test_print_sends_the_chosen_pages(printing, out, monkeypatch):
    monkeypatch.setenv("CUPS_SERVER", str(out.parent / "no-printers.sock"))  # keeps Qt from asking the real ones
    device = QPrinter(QPrinter.PrinterMode.HighResolution)
    device.setOutputFileName(str(out))
    device.setPageRanges(QPageRanges.fromString("2-3"))
    monkeypatch.setattr(printer, "choose_printer", lambda *_: device)
    printing.open(VEX, VEX, VEX)
    printing.finish("Print…")
    assert page_count(out) == 2
    grey = subprocess.run(["pdftoppm", "-gray", "-r", "40", "-l", "1", out], check=True, capture_output=True).stdout
    assert 200 < sum(grey) / len(grey) < 250  # ink on white paper


def test_dropping_a_pdf_on_the_window_brings_its_characters(user, out):
    grimsheet.write_pdf([from_record(VEX)], out)
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(out)])
    held = (Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(QPointF(9, 9), *held), QDropEvent(QPointF(9, 9), *held)):
        QGuiApplication.sendEvent(user.window, event)
    settle()
    assert (user.character.name, user.character.gm_notes, user.sidebar["Defense"]) == ("Vex", "", "8")


@pytest.mark.parametrize(("markdown", "expected"), [(False, "Defense 8"), (True, "**Defense** 8")])
def test_copying_a_stat_block(user, markdown, expected):
    user.have(VEX)
    copy_stat_blocks(user.editor, [user.character.id], markdown)
    settle()
    assert expected in QGuiApplication.clipboard().text()


def test_switching_a_section_off_unticks_the_attachment(user, printing, out):
    printing.open(VEX | {"notes": "PRIVATE"})
    notes = user.cells("Sections").index("Notes")
    attach = user.find("Attach for import")
    for ticked in (False, True, False):
        user.click_cell("Sections", notes)
        assert attach.isChecked() == ticked
    printing.finish()
    with pytest.raises(grimsheet.GrimsheetError, match="carries no characters"):
        grimsheet.load(out)


def test_the_attachment_can_be_ticked_again_knowingly(user, printing, out):
    printing.open(VEX | {"notes": "PRIVATE"})
    user.click_cell("Sections", user.cells("Sections").index("Notes"))
    user.find("Attach for import").click()
    assert "holds the sections that are off too" in user.words
    printing.finish()
    assert grimsheet.load(out)[0].notes == "PRIVATE"


def test_the_layout_is_remembered_but_a_blank_sheet_is_not(user, printing):
    printing.open(VEX)
    for choice in ("Phone", "Fillable", "Blank sheet", "Close"):
        user.click(choice)
    options = printing.open().choices.options
    assert (options.layout, options.fillable) == ("phone", True)


def test_sections_are_named_as_the_page_names_them(user, printing):
    printing.open(VEX)
    assert user.cells("Sections")[1] == "Might, Agility, Wisdom, Cunning, Will"
    assert "Defences" not in user.cells("Sections")


def test_a_fillable_sheet_previews_its_values_and_exports_its_fields(user, printing, out):
    printing.open(VEX | {"notes": "Owes Bran"})
    user.click("Fillable")
    assert "Owes Bran" in printing.previewed
    printing.finish()
    assert form_fields(out)["character1.notes"] == "Owes Bran"


def test_a_handout_offers_no_secrets(user, printing, out):
    dialog = printing.open(VEX)
    user.click("Include GM notes")
    user.click("Handouts of characters")
    assert not any(box.isEnabled() for box in (dialog.choices.gm, dialog.choices.attach, dialog.choices.fillable))
    printing.finish()
    assert pdf_text(out) == "Vex Page 1"


def test_importing_a_filled_sheet_shows_what_changes_and_what_was_not_read(user, printing, out):
    printing.open(VEX)
    user.click("Fillable")
    printing.finish()
    fill(out, {"character1.damage": "4", "character1.coins-gp": "a few"})
    user.window.menus.import_files([out])
    settle()
    assert user.character.play.damage == 4 and "Damage 0 → 4" in user.frame.statusBar().currentMessage()
    assert any('"a few"' in one.text() for one in user.window.findChildren(QLabel))


@pytest.mark.skipif(sys.platform == "win32", reason="There, making a QPrinter asks the real ones")
def test_a_sideways_page_among_upright_ones_is_turned_and_not_squeezed(user, out, monkeypatch):
    monkeypatch.setenv("CUPS_SERVER", str(out.parent / "no-printers.sock"))
    mixed = out.with_name("mixed.pdf")
    canvas = Canvas(str(mixed), (595, 842))
    canvas.showPage()
    canvas.setPageSize((842, 595))
    canvas.rect(300, 200, 200, 200, fill=1)
    canvas.save()
    device = QPrinter(QPrinter.PrinterMode.HighResolution)
    device.setOutputFileName(str(out))
    printer.print_pdf(mixed.read_bytes(), device, lambda *_: None)
    grey = subprocess.run(["pdftoppm", "-gray", "-r", "72", "-f", "2", out], check=True, capture_output=True).stdout
    left, top, right, bottom = ImageOps.invert(Image.open(io.BytesIO(grey))).getbbox()
    assert right - left == pytest.approx(bottom - top, abs=3)
