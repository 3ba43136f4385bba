"""The window's fonts come with the program, so that it looks the same everywhere."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

SANS = "FiraGO"
SERIF = "Source Serif Pro"
BODY_PIXELS = 14


@cache
def unpack_sans() -> list[bytes]:
    import pymupdf_fonts

    return [pymupdf_fonts.myfont(name) for name in ("figo", "figbo")]


@cache
def load_fonts() -> None:
    import font_source_serif_pro

    for data in unpack_sans():
        QFontDatabase.addApplicationFontFromData(data)
    for name in ("SourceSerifPro", "SourceSerifProBold"):
        QFontDatabase.addApplicationFont(font_source_serif_pro.font_files_ttf[name])


def sans(pixels: int = BODY_PIXELS, bold: bool = False) -> QFont:
    return _font(SANS, pixels, bold)


def serif(pixels: int, bold: bool = True) -> QFont:
    return _font(SERIF, pixels, bold)


def _font(family: str, pixels: int, bold: bool) -> QFont:
    font = QFont(family)
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font
