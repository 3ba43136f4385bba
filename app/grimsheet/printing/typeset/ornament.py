"""Frames, rules and tick boxes."""

import math
from collections.abc import Sequence
from functools import lru_cache

from grimsheet.printing.typeset.marks import FAINT, INK, RULE, WASH, WHITE, Mark, Segment, Shape, Strip, line, rectangle

ARC = 0.5523  # places a Bézier curve's control points for a quarter circle


def scooped(x: float, y: float, width: float, height: float, r: float) -> list[Segment]:
    """Returns the outline of a rectangle with a quarter circle cut out of each corner."""
    right, foot, k = x + width, y + height, r * ARC
    return [
        (x + r, y),
        (right - r, y),
        (right - r, y + k, right - k, y + r, right, y + r),
        (right, foot - r),
        (right - k, foot - r, right - r, foot - k, right - r, foot),
        (x + r, foot),
        (x + r, foot - k, x + k, foot - r, x, foot - r),
        (x, y + r),
        (x + k, y + r, x + r, y + k, x + r, y),
    ]


def rounded(x: float, y: float, width: float, height: float, r: float) -> list[Segment]:
    right, foot, k = x + width, y + height, r * (1 - ARC)
    return [
        (x + r, y),
        (right - r, y),
        (right - k, y, right, y + k, right, y + r),
        (right, foot - r),
        (right, foot - k, right - k, foot, right - r, foot),
        (x + r, foot),
        (x + k, foot, x, foot - k, x, foot - r),
        (x, y + r),
        (x, y + k, x + k, y, x + r, y),
    ]


def pointed(x: float, y: float, width: float, height: float, point: float) -> list[Segment]:
    """Returns the outline of a box with pointed ends."""
    right, middle, foot = x + width, y + height / 2, y + height
    return [(x, middle), (x + point, y), (right - point, y), (right, middle), (right - point, foot), (x + point, foot)]


def arch(x: float, y: float, width: float, height: float) -> list[Segment]:
    """Returns the outline of a window with a pointed arch."""
    right, middle, spring = x + width, x + width / 2, y + width * 0.42
    return [
        (x, y + height),
        (x, spring),
        (x, y + width * 0.17, x + width * 0.3, y + width * 0.1, middle, y),
        (right - width * 0.3, y + width * 0.1, right, y + width * 0.17, right, spring),
        (right, y + height),
    ]


def shield(x: float, y: float, width: float, height: float) -> list[Segment]:
    right, middle, waist, foot = x + width, x + width / 2, y + height * 0.52, y + height
    dip = height * 0.09
    return [
        (middle, y),
        (middle + width * 0.15, y + dip * 0.8, right - width * 0.2, y + dip, right, y + dip),
        (right, waist),
        (right, y + height * 0.78, middle + width * 0.22, y + height * 0.92, middle, foot),
        (middle - width * 0.22, y + height * 0.92, x, y + height * 0.78, x, waist),
        (x, y + dip),
        (x + width * 0.2, y + dip, middle - width * 0.15, y + dip * 0.8, middle, y),
    ]


@lru_cache(maxsize=256)
def diamond(x: float, y: float, r: float, fill: float = INK, stroke: float | None = None) -> Shape:
    return Shape([(x - r, y), (x, y - r), (x + r, y), (x, y + r)], stroke, fill)


def star(x: float, y: float, r: float, grey: float = FAINT) -> list[Mark]:
    """Draws an eight-pointed star in a ring."""
    reach = (r, r * 0.24, r * 0.58, r * 0.24)
    points: list[Segment] = [
        (x + reach[at % 4] * math.sin(at * math.pi / 8), y - reach[at % 4] * math.cos(at * math.pi / 8))
        for at in range(16)
    ]
    ring = r * 0.72
    return [Shape(rounded(x - ring, y - ring, 2 * ring, 2 * ring, ring), grey), Shape(points, grey, WHITE)]


def frame(width: float, height: float, r: float, weight: float = 1.1) -> list[Mark]:
    """Draws a frame of a thick line with a thin one inside it."""
    edge, inset = weight / 2, weight + 1.6
    return [
        Shape(scooped(edge, edge, width - weight, height - weight, r), weight=weight),
        Shape(scooped(inset, inset, width - 2 * inset, height - 2 * inset, r), RULE, weight=0.35),
    ]


@lru_cache(maxsize=16)
def border(width: float, height: float, r: float = 8) -> Sequence[Mark]:
    """Draws a page's or card's frame, with a stud in each corner."""
    stud = r * 0.3
    corners = [diamond(x, y, stud) for x in (stud, width - stud) for y in (stud, height - stud)]
    return [*frame(width, height, r, r / 8), *corners]


def flourish(x: float, y: float, width: float) -> list[Mark]:
    """Draws a rule with three diamonds in its middle."""
    middle = x + width / 2
    arms = [line(middle + side * 13, y, middle + side * width / 2, y, INK, 0.6) for side in (-1, 1)]
    return [*arms, diamond(middle, y, 3.2), diamond(middle - 8, y, 1.8), diamond(middle + 8, y, 1.8)]


def tick_width(count: int, side: float) -> float:
    return count * (side + 1.5) + (count - 1) // 5 * 3 - 1.5 if count else 0


def ticks(count: int, width: float, side: float, height: float, crossed: int = 0) -> list[Strip]:
    """Draws rows of boxes, in fives. The first `crossed` are crossed out."""
    fit = max(1, next(n for n in range(count, -1, -1) if tick_width(n, side) <= width))
    across = fit if fit == count or fit < 5 else fit - fit % 5

    return [
        Strip(height, [_tick_box(at, side, height, first + at < crossed) for at in range(min(across, count - first))])
        for first in range(0, count, across)
    ]


@lru_cache(maxsize=1024)
def _tick_box(at: int, side: float, height: float, is_crossed: bool) -> Shape:
    corners = rectangle(tick_width(at + 1, side) - side, (height - side) / 2, side, side)
    cross = [corners[corner] for corner in (0, 2, 1, 3)] if is_crossed else []
    return Shape(corners + cross, INK, WASH if is_crossed else WHITE, 0.55)


def ruled(count: int, width: float, pitch: float) -> list[Strip]:
    return [Strip(pitch, [line(0, pitch - 0.5, width, pitch - 0.5, FAINT)], item=at) for at in range(count)]
