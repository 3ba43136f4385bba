"""Turns a line of any script into runs that one font each can draw, from left to right. Widths are in ems."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import uharfbuzz
from reportlab.pdfbase.pdfmetrics import stringWidth

from grimsheet.frozen import frozen
from grimsheet.printing.typeset.direction import in_visual_order, starts_right_to_left
from grimsheet.printing.typeset.fonts import Face, Font, cid_font, fira, serif
from grimsheet.printing.typeset.system_fonts import SystemFont, system_font

BOX_WIDTH = 0.86
TICK_BOX = "☐"  # no font has it, but an empty box is just what it means
JOINERS = "\u200c\u200d"
DIRECTION_MARKS = "\u200e\u200f"
CJK = "\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
MOST_MARKS = 4  # on one letter; a higher stack would run into the line above
SUNKEN = -450  # thousandths of an em

_INVISIBLE = re.compile("[\xad\u061c\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
# These are slow to compile, and few sheets need them.
_CJK = f"[{CJK}]"
_SHAPED = {
    "Hebr": "[\u0590-\u05ff\ufb1d-\ufb4f]",
    "Arab": "[\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc]",
    "Deva": "[\u0900-\u097f]",
    "Thai": "[\u0e00-\u0e7f]",
}


@frozen(slots=True)
class Cluster:
    """Glyphs, each with its place in the run, that together stand for `source`."""

    source: str
    glyphs: tuple[tuple[str, float, float], ...]


@frozen(slots=True)
class Run:
    text: str
    width: float
    font: str | None  # None: no font has it, and each character is a box
    clusters: tuple[Cluster, ...] = ()  # only where it is shaped
    system: SystemFont | None = None  # the font, if it is one of the system's
    embedded: bool = True  # otherwise the reader must supply the glyphs


def tidy(text: str) -> str:
    """Composes the text (NFC), and removes the control characters that have no shape."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def is_mark(character: str) -> bool:
    return character in JOINERS or unicodedata.category(character).startswith("M")


@lru_cache(maxsize=20_000)
def runs(text: str, face: Face, right_to_left: bool = False) -> tuple[Run, ...]:
    font = serif(face)
    if not right_to_left and font.covers.issuperset(text) and (text.isascii() or not any(map(is_mark, text))):
        return (_plain(text, font.name),)
    bold = face in (Face.BOLD, Face.SMALL_CAPS)
    other = fira(bold)
    letters = in_visual_order(_letters(text), right_to_left)
    found: list[Run] = []
    for kind, group in groupby(letters, lambda letter: _kind(letter, font, other)):
        found += _runs_of(kind, list(group), font, other, bold)
    return tuple(found)


def _letters(text: str) -> list[str]:
    """Splits the text into characters, each with its combining marks."""
    letters: list[str] = []
    for character in text:
        if letters and is_mark(character) and len(letters[-1]) <= MOST_MARKS:
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _kind(letter: str, font: Font, other: Font) -> str:
    drawn = [c for c in letter if c not in JOINERS + DIRECTION_MARKS]
    if not drawn:
        return "nothing"
    if is_mark(letter[0]):
        return "missing"
    if len(letter) == 1 and letter in font.covers:
        return "serif"
    if other.covers.issuperset(drawn):
        script = next((script for script, pattern in _SHAPED.items() if re.match(pattern, letter)), "Latn")
        return script + ("<" if starts_right_to_left(letter[0]) else ">")
    if len(letter) > 1:
        return "apart"
    return "cjk" if re.match(_CJK, letter) else "missing"


def _runs_of(kind: str, letters: list[str], font: Font, other: Font, bold: bool) -> Iterator[Run]:
    text = "".join(letters)
    match kind:
        case "nothing":
            pass
        case "serif":
            yield _plain(text, font.name)
        case "missing":
            yield Run(text, BOX_WIDTH * len(text), None)
        case "apart":  # a letter with a mark that no font has, or the reverse
            for character in text:
                yield from _runs_of(_kind(character, font, other), [character], font, other, bold)
        case "cjk":
            yield from _cjk(text, bold)
        case _:
            backwards = kind.endswith("<")
            yield _shaped("".join(reversed(letters)) if backwards else text, other, kind[:-1], backwards)


def _cjk(text: str, bold: bool) -> Iterator[Run]:
    """Sets text in one of the system's fonts, or in several, or else in a font that is left to the reader."""
    if font := system_font(text, bold):
        yield Run(text, sum(map(font.advance, text)) / 1000, font.name, system=font)
    elif not any(system_font(character, bold) for character in text) and (name := cid_font(text)):
        yield Run(text, stringWidth(text, name, 1), name, embedded=False)
    elif len(text) == 1:
        yield Run(text, BOX_WIDTH, None)
    else:
        for character in text:
            yield from _cjk(character, bold)


def _plain(text: str, font: str) -> Run:
    return Run(text, stringWidth(text, font, 1), font)


def _shaped(text: str, font: Font, script: str, backwards: bool) -> Run:
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.script, buffer.direction = script, "rtl" if backwards else "ltr"
    uharfbuzz.shape(font.shaper, buffer)
    starts = sorted({info.cluster for info in buffer.glyph_infos})
    sources = {start: text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)}
    clusters, x = [], 0
    placed = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    for start, members in groupby(placed, lambda pair: pair[0].cluster):
        glyphs = []
        right = up = 0
        for info, at in members:
            if script == "Thai" and at.y_offset < SUNKEN and not up:
                # FiraGO's anchor for marks over ญ lies at the letter's foot. Unmoved, they sit where they should.
                right, up = -at.x_offset, -at.y_offset
            character = font.character_for(info.codepoint, sources[start])
            dx, dy = (at.x_offset + right, at.y_offset + up) if not at.x_advance else (at.x_offset, at.y_offset)
            glyphs.append((character, (x + dx) / 1000, dy / 1000))
            x += at.x_advance
        clusters.append(Cluster(sources[start], tuple(glyphs)))
    return Run(text, x / 1000, font.name, tuple(clusters))
