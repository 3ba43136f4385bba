"""The head and foot of a sheet's pages."""

from collections.abc import Sequence
from functools import lru_cache

from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import CENTRE, RIGHT, Type, label, paragraph, shortened, shrunk, width_of, wrap
from grimsheet.printing.typeset.marks import (
    FAINT,
    INK,
    RULE,
    SOFT,
    WASH,
    Group,
    Mark,
    Picture,
    Shape,
    Strip,
    beside,
    height_of,
    line,
    stacked,
)
from grimsheet.printing.typeset.ornament import arch, flourish, shield, star

GAME = Type(Face.SMALL_CAPS, 11, SOFT)
NAME = Type(Face.BOLD, 28)
SUMMARY = Type(Face.ITALIC, 11.5)
SMALL = Type(Face.REGULAR, 8, SOFT)
RUNNING = Type(Face.BOLD, 8)
WINDOW = (62, 76)
SHIELD = (46, 56)


def header(printable: PrintableSheet, width: float) -> list[Strip]:
    left = WINDOW[0] + 13 if printable.framed else 0
    room = width - left - SHIELD[0] - 14
    lines = wrap(printable.game, GAME, room) + _named(printable, room) if printable.name else _unnamed(printable, room)
    height: float = WINDOW[1] if printable.framed else SHIELD[1] + 10
    beside_text: list[Mark] = [
        Group(width - SHIELD[0] - 2, (height - SHIELD[1]) / 2 - 3, level_shield(printable.level, printable.level_label))
    ]
    if printable.framed:
        beside_text.append(Group(1, 0, portrait(printable.portrait, *WINDOW)))
    # The lines that reach below the portrait are strips of their own, so that any name can cross pages.
    fitting = next(count for count in range(len(lines), -1, -1) if height_of(lines[:count]) <= height + 30)
    height = max(height, height_of(lines[:fitting]) + 7)
    top = (
        (height - 7 - height_of(lines[:fitting])) / 2 if fitting == len(lines) else height - height_of(lines[:fitting])
    )
    first = Strip(height, [*beside_text, stacked(lines[:fitting], left, top)])
    strips = [first, *beside([(left, lines[fitting:])])]
    if len(strips) > 1:
        strips.append(Strip(8))
    strips[-1].marks += flourish(left, strips[-1].height - 2, width - left)
    strips[-1].height += 4
    return strips


def title_strips(title: str, about: str, width: float) -> list[Strip]:
    """Draws the centred head of one of the GM's pages."""
    name = wrap(title, shrunk(title, NAME.sized(22), width, 12), width, CENTRE)
    return [*name, *wrap(about, GAME, width, CENTRE), Strip(9, flourish(0, 5, width))]


def _named(printable: PrintableSheet, width: float) -> list[Strip]:
    name = wrap(printable.name, shrunk(printable.name, NAME, width, 15 if len(printable.name) < 150 else 11), width)
    tags = ("· " if printable.summary and printable.tags else "") + ", ".join(printable.tags)
    # Arabic, Devanagari and Thai stand taller than Latin.
    return [Strip(1.5), *name, *paragraph([(printable.summary, SUMMARY), (tags, SMALL.sized(9))], width)]


def _unnamed(printable: PrintableSheet, width: float) -> list[Strip]:
    def field(name: str, height: float) -> Strip:
        start = width_of(name, SMALL) + 4
        return Strip(height, [label(name, SMALL, 0, height - 2), line(start, height - 1, width, height - 1, FAINT)])

    return [*wrap(printable.title, GAME.sized(14), width), field("Name", 26), field("Player", 20)]


@lru_cache(maxsize=4)
def portrait(picture: bytes | None, width: float, height: float) -> Sequence[Mark]:
    """Draws the picture in an arched frame or, without a picture, a faint star to sketch over."""
    inset = width / 22
    inner = arch(inset, inset * 1.2, width - 2 * inset, height - inset * 2.2)
    within = [Picture(picture, width, height, inner)] if picture else star(width / 2, height * 0.56, width * 0.33)
    return [*within, Shape(inner, RULE, weight=0.35), Shape(arch(0, 0, width, height), weight=width / 56)]


@lru_cache(maxsize=64)
def level_shield(level: str, word: str = "Level") -> Sequence[Mark]:
    width, height = SHIELD
    return [
        Shape(shield(0, 0, width, height), INK, WASH if level else None, 1.1),
        Shape(shield(2.6, 3, width - 5.2, height - 6), RULE, weight=0.35),
        label(word, shrunk(word, Type(Face.SMALL_CAPS, 9), width - 9, 5), width / 2, 18.5, CENTRE),
        label(level, shrunk(level, Type(Face.BOLD, 24), width - 14, 6), width / 2, 40, CENTRE),
    ]


@lru_cache(maxsize=16)
def footer(credit: str, name: str, number: str, width: float) -> Strip:
    """Draws the foot of a page. Its height does not depend on the name or the number."""
    lines = wrap(credit, SMALL, width * 0.68 if width > 450 else width - 130) or [Strip(SMALL.leading)]
    end = width - width_of(number, SMALL) - 7
    room = end - (width * 0.68 if width > 450 else width - 130) - 6
    name_mark = label(shortened(name, RUNNING, room), RUNNING, end, 10, RIGHT)
    return Strip(height_of(lines) + 3, [stacked(lines, 0, 3), name_mark, label(number, SMALL, width, 10, RIGHT)])
