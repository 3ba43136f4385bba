import io

import pytest
from PIL import Image

from grimsheet import GrimsheetError
from grimsheet.files.characters import format_characters, parse_characters
from grimsheet.files.portraits import read_portrait
from grimsheet.games.demons_of_light import GAME


def fitted(tmp_path, image, name, **options):
    image.save(tmp_path / name, **options)
    return Image.open(io.BytesIO(read_portrait(tmp_path / name).data))


def near(pixel, color):
    return all(abs(a - b) < 12 for a, b in zip(pixel, color, strict=True))


def test_a_photo_taken_sideways_is_upright(tmp_path):
    photo, exif = Image.new("RGB", (200, 100), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 100, 100))
    exif[0x0112] = 6  # shown turned clockwise, so its left is on top
    shown = fitted(tmp_path, photo, "a.jpg", exif=exif)
    assert shown.size == (100, 200)
    assert near(shown.getpixel((50, 20)), (255, 0, 0))


@pytest.mark.parametrize(
    ("mode", "color", "name", "seen"),
    [
        ("CMYK", (0, 255, 255, 0), "a.jpg", (255, 0, 0)),
        ("RGBA", (0, 0, 0, 0), "a.png", (255, 255, 255)),
        ("I;16", 32768, "a.png", (128, 128, 128)),
        ("I;16", 32768, "a.tif", (128, 128, 128)),
        ("I;16B", 0x4040, "a.tif", (64, 64, 64)),
        ("I", 32768, "a.tif", (128, 128, 128)),
        ("F", 0.5, "a.tif", (128, 128, 128)),
    ],
)
def test_colors_survive(tmp_path, mode, color, name, seen):
    assert near(fitted(tmp_path, Image.new(mode, (40, 40), color), name).getpixel((20, 20)), seen)


def test_a_huge_photo_is_scaled_down_and_one_past_the_limit_refused(tmp_path):
    assert fitted(tmp_path, Image.new("L", (12000, 9000)), "a.jpg").size == (640, 480)
    with pytest.raises(GrimsheetError, match="120 million pixels"):
        fitted(tmp_path, Image.new("1", (12000, 12000)), "a.png")


@pytest.mark.parametrize("data", [b"", b"not a picture", b"\x89PNG\r\n\x1a\n\0\0"])
def test_what_is_no_picture_is_refused_by_name(tmp_path, data):
    (tmp_path / "face.png").write_bytes(data)
    with pytest.raises(GrimsheetError, match=r"face\.png: this is not a picture"):
        read_portrait(tmp_path / "face.png")


def test_a_portrait_travels_in_the_file_unchanged(tmp_path):
    Image.effect_noise((900, 700), 60).save(tmp_path / "a.png")
    character = GAME.new(portrait=read_portrait(tmp_path / "a.png"))
    assert parse_characters(format_characters([character])) == [character]
