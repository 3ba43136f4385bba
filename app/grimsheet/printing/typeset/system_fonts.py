"""Finds the system's fonts for Chinese, Japanese and Korean. Nothing is searched until such text is set."""

import os
import re
import sys
from functools import cache
from pathlib import Path

import uharfbuzz

from grimsheet.frozen import frozen

FOLDERS_VARIABLE = "GRIMSHEET_FONTS"
SUFFIXES = (".ttf", ".ttc", ".otf", ".otc")
LEAST_BYTES = 200_000  # a smaller file cannot hold one of these scripts, and is not opened
REGULAR, BOLD = 400, 700
# The OS/2 table's fsType: the licence forbids embedding, or subsetting, or allows only bitmaps.
RESTRICTED, USAGE_BITS, WHOLE_OR_BITMAPS = 0x2, 0xF, 0x300

# How the best families' names begin: those with serifs first, to match the page. Any other font comes after them.
FAMILIES = {
    "ja": "Noto Serif CJK JP, Noto Serif JP, Yu Mincho, Hiragino Mincho, IPAexMincho, MS Mincho, Noto Sans CJK JP, "
    "Noto Sans JP, Yu Gothic, Hiragino Sans, Meiryo, IPA, MS Gothic",
    "ko": "Noto Serif CJK KR, Noto Serif KR, NanumMyeongjo, Batang, AppleMyungjo, Noto Sans CJK KR, Noto Sans KR, "
    "Malgun Gothic, Apple SD Gothic, NanumGothic",
    "zh-Hans": "Noto Serif CJK SC, Noto Serif SC, Songti SC, SimSun, Noto Sans CJK SC, Noto Sans SC, Microsoft YaHei, "
    "Hiragino Sans GB, Heiti SC, WenQuanYi",
    "zh-Hant": "Noto Serif CJK TC, Noto Serif TC, Songti TC, PMingLiU, Noto Sans CJK TC, Noto Sans TC, "
    "Microsoft JhengHei, Heiti TC, WenQuanYi",
}
_HANGUL = "[\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]"
_KANA = "[\u3040-\u30ff\uff66-\uff9f]"
_PROBES = "一あ가"


@frozen(eq=False)
class SystemFont:
    name: str
    family: str
    weight: int
    shaper: uharfbuzz.Font

    def has(self, text: str) -> bool:
        return all(map(self.glyph, text))

    def glyph(self, character: str) -> int:
        return self.shaper.get_nominal_glyph(ord(character)) or 0

    def advance(self, character: str) -> int:
        """Returns the character's width in thousandths of an em."""
        ems: float = self.shaper.get_glyph_h_advance(self.glyph(character)) / self.shaper.face.upem
        return round(ems * 1000)


def system_font(text: str, bold: bool) -> SystemFont | None:
    """Returns the best installed font that has all of `text`, or None."""
    return next((font for font in _ranked(_language(text), bold) if font.has(text)), None)


def _language(text: str) -> str:
    """Returns the language whose letter forms to prefer. Han alone goes by the first national set that has it."""
    if re.search(_HANGUL, text):
        return "ko"
    if re.search(_KANA, text):
        return "ja"
    for language, encoding in (("zh-Hans", "gb2312"), ("ja", "shift_jis"), ("zh-Hant", "big5")):
        if text.encode(encoding, "ignore").decode(encoding) == text:
            return language
    return "zh-Hans"


@cache
def _ranked(language: str, bold: bool) -> list[SystemFont]:
    best = FAMILIES[language].split(", ")

    def rank(font: SystemFont) -> tuple[int, int, str]:
        place = next((at for at, family in enumerate(best) if font.family.startswith(family)), len(best))
        return place, abs(font.weight - (BOLD if bold else REGULAR)), font.name

    return sorted(_installed(), key=rank)


def font_folders() -> list[Path]:
    if FOLDERS_VARIABLE in os.environ:
        return [Path(folder) for folder in os.environ[FOLDERS_VARIABLE].split(os.pathsep) if folder]
    home, platform = Path.home(), sys.platform
    if platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA", home / "AppData/Local"))
        return [Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts", local / "Microsoft/Windows/Fonts"]
    if platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    shared = [os.environ.get("XDG_DATA_HOME") or home / ".local/share", "/usr/local/share", "/usr/share"]
    shared += filter(None, os.environ.get("XDG_DATA_DIRS", "").split(":"))
    return list(dict.fromkeys([*(Path(folder) / "fonts" for folder in shared), home / ".fonts"]))


@cache
def _installed() -> list[SystemFont]:
    found = (Path(parent) / name for folder in font_folders() for parent, _, names in os.walk(folder) for name in names)
    return [font for path in sorted(found) if path.suffix.lower() in SUFFIXES for font in _fonts_in(path)]


def _fonts_in(path: Path) -> list[SystemFont]:
    try:
        if path.stat().st_size < LEAST_BYTES:
            return []
        blob = uharfbuzz.Blob.from_file_path(path)  # mapped, not read
    except (OSError, uharfbuzz.HarfBuzzError):
        return []
    faces = [uharfbuzz.Face(blob, index) for index in range(uharfbuzz.Face(blob).count)]
    return [font for face in faces if _can_be_embedded(face) for font in _weights(face) if any(map(font.has, _PROBES))]


def _can_be_embedded(face: uharfbuzz.Face) -> bool:
    rights = int.from_bytes(face.reference_table("OS/2").data[8:10])
    has_outlines = bool({"glyf", "CFF ", "CFF2"} & set(face.table_tags))
    # A last-resort font draws one placeholder for a whole script.
    is_real = face.glyph_count > 500 and "LastResort" not in _name(face, uharfbuzz.OTNameIdPredefined.POSTSCRIPT_NAME)
    return has_outlines and is_real and rights & USAGE_BITS != RESTRICTED and not rights & WHOLE_OR_BITMAPS


def _weights(face: uharfbuzz.Face) -> list[SystemFont]:
    """Returns the face as a font, or as a regular and a bold one if its weight can vary."""
    names = uharfbuzz.OTNameIdPredefined
    name = re.sub(r"[^A-Za-z0-9-]", "", _name(face, names.POSTSCRIPT_NAME)) or "CJK"
    family = _name(face, names.FONT_FAMILY)
    if not any(axis.tag == "wght" for axis in face.axis_infos):
        shaper = uharfbuzz.Font(face)
        return [SystemFont(name, family, round(shaper.get_style_value(uharfbuzz.StyleTag.WEIGHT)), shaper)]
    fonts = [SystemFont(f"{name}-{weight}", family, weight, uharfbuzz.Font(face)) for weight in (REGULAR, BOLD)]
    for font in fonts:
        font.shaper.set_variations({"wght": font.weight})
    return fonts


def _name(face: uharfbuzz.Face, which: uharfbuzz.OTNameIdPredefined) -> str:
    return face.get_name(which, "en") or ""
