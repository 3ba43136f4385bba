"""Chinese, Japanese and Korean are embedded from the system's fonts. `packaging/dev.py` installs one."""

import subprocess

import pytest
from PIL import Image

import grimsheet
from grimsheet.files.records import from_record
from grimsheet.printing.typeset import lines, scripts, system_fonts
from support.pdf import pdf_text

TEXTS = ("龙之歌", "ドラゴンの歌", "용의노래", "𠮷")


@pytest.fixture
def printed(tmp_path):
    def forget():
        measured = (lines._ems, lines._lines, lines._unbroken, lines.width_of, lines.widest_word)
        for cached in (system_fonts._installed, system_fonts._ranked, scripts.runs, *measured):
            cached.cache_clear()

    def write(name):
        character = from_record({"game": "daemonia", "name": name})
        return grimsheet.write_pdf([character], tmp_path / "out.pdf", layout="handout")

    forget()
    yield write
    forget()


def test_the_glyphs_are_embedded_searchable_and_repeatable(printed):
    result = printed(" ".join(TEXTS))
    path = result.paths[0]
    fonts = subprocess.run(["pdffonts", path], check=True, capture_output=True, text=True).stdout.splitlines()[2:]
    assert ({font.split()[-5] for font in fonts}, result.warnings) == ({"yes"}, ())
    assert all(text in pdf_text(path) for text in TEXTS)
    first = path.read_bytes()
    assert len(first) < 100_000
    assert printed(" ".join(TEXTS)).paths[0].read_bytes() == first


def test_korean_leaves_ink(printed, tmp_path):
    def ink(name):
        subprocess.run(["pdftoppm", "-gray", "-r", "100", "-singlefile", printed(name).paths[0], tmp_path / "page"])
        return sum(Image.open(tmp_path / "page.pgm").histogram()[:128])

    assert ink("용의노래") > ink(".") + 100


def test_without_a_font_there_is_a_warning(printed, tmp_path, monkeypatch):
    (tmp_path / "broken.ttf").write_bytes(b"x" * 300_000)
    monkeypatch.setenv("GRIMSHEET_FONTS", str(tmp_path))
    (warning,) = printed("용의노래").warnings
    assert "용의노래" in warning


def test_other_scripts_search_for_no_font(printed):
    printed("Жрица ظل 🐉")
    assert system_fonts._installed.cache_info().misses == 0
