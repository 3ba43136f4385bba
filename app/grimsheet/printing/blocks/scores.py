"""Draws the numbers: framed scores, and tracks to tick."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from grimsheet.core.sheets.blocks import Score, Scores, Track, Tracks
from grimsheet.printing.forms.fields import TICK_SIDE, number_field, tick_fields
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import CENTRE, Type, label, paragraph, shrunk, widest_word, width_of, wrap
from grimsheet.printing.typeset.marks import (
    FAINT,
    INK,
    RULE,
    WASH,
    Group,
    Mark,
    Shape,
    Strip,
    beside,
    height_of,
    line,
    stacked,
    together,
    wash,
)
from grimsheet.printing.typeset.ornament import frame, rounded, scooped, tick_width, ticks
from grimsheet.printing.typeset.style import Style
from grimsheet.text.words import number

TALLEST = 110  # a box that would be taller is set as text
_MODIFIER = re.compile(r"[+−]\d+")
MOST_BOXES = 60


def scores(block: Scores, width: float, style: Style) -> list[Strip]:
    framed = block.large
    pad = 7 if framed else 1.5
    needed = [_least_width(score, style) + 2 * pad + (7 if framed else 0) for score in block.scores]
    strips = []
    for row in _rows(needed, width):
        members = [block.scores[at] for at in row]
        # Labels stay on one line where the row has room for all of them.
        unwrapped = [max(needed[at], width_of(block.scores[at].label, style.caption) + 9) for at in row]
        needs = unwrapped if sum(unwrapped) <= width else [needed[at] for at in row]
        widths = spread(needs, width + (7 if framed else 0))
        strip = _framed(members, widths, style) if framed else _band(members, widths, style)
        found = [strip] if strip.height <= TALLEST else as_text(members, width, style)
        strips += together(found, gap=style.gap / 2 + 1)
    return strips


def spread(needed: list[float], width: float) -> list[float]:
    """Returns widths that fill `width` and are as equal as the needs allow."""
    even = width / len(needed)
    for taken, need in enumerate(sorted(needed, reverse=True)[:-1], 1):
        if need > even:
            even -= (need - even) / (len(needed) - taken)
    widths = [max(even, need) for need in needed]
    return [column * width / sum(widths) for column in widths]


@lru_cache(maxsize=1024)
def _least_width(score: Score, style: Style) -> float:
    words = (widest_word(score.label, style.caption), widest_word(score.value, style.bold.sized(11)))
    return min(max(*words, widest_word(score.note, style.note), 42), 130)


def _rows(needed: list[float], width: float) -> list[range]:
    """Splits the scores into the fewest rows of about equal length that fit."""
    across = min(len(needed), 10)
    while True:
        across = math.ceil(len(needed) / math.ceil(len(needed) / across))
        rows = [range(at, min(at + across, len(needed))) for at in range(0, len(needed), across)]
        if across == 1 or all(sum(needed[at] for at in row) <= width for row in rows):
            return rows
        across -= 1


class _Lines(NamedTuple):
    marks: Sequence[Mark]
    height: float

    def centred(self, x: float, top: float, room: float) -> Group:
        return Group(x, top + (room - self.height) / 2, self.marks)


def _parts(
    row: list[Score], widths: list[float], style: Style, caption: Type, size: float
) -> tuple[list[list[_Lines]], list[float]]:
    """Returns each score's label, value and note as lines, and the height that the row gives each of the three."""
    caption = caption.sized(
        min(shrunk(score.label, caption, width).size for score, width in zip(row, widths, strict=True))
    )
    cells = [_cell(score, width, style, caption, size) for score, width in zip(row, widths, strict=True)]
    heights = [max(lines.height for lines in part) for part in zip(*cells, strict=True)]
    heights[1] = max(heights[1], size * 1.22)
    return cells, heights


@lru_cache(maxsize=1024)
def _cell(score: Score, width: float, style: Style, caption: Type, size: float) -> list[_Lines]:
    modifier = style.bold.sized(max(style.size, size * 0.45))  # it is rolled with, so it must be easy to see
    parts = (
        wrap(score.label, caption, width, CENTRE),
        wrap(score.value, shrunk(score.value, Type(Face.BOLD, size), width, 9), width, CENTRE),
        wrap(score.note, modifier if _MODIFIER.fullmatch(score.note) else style.note, width, CENTRE),
    )
    return [_Lines(stacked(strips).marks, height_of(strips)) for strips in parts]


def _framed(row: list[Score], widths: list[float], style: Style) -> Strip:
    cells, (head, body, foot) = _parts(row, [w - 21 for w in widths], style, style.heading, style.size * 3)
    head, foot = head + 7, foot + 7 if foot else 3
    height = head + body + foot + 1
    marks: list[Mark] = []
    x = 0.0
    for (name, value, note), pitch in zip(cells, widths, strict=True):
        width = pitch - 7
        box = [*_empty_box(width, height, head), name.centred(7, 3, head - 3), value.centred(7, head + 2, body)]
        if note.marks:
            box += [line(width * 0.2, head + body + 1, width * 0.8, head + body + 1, FAINT)]
            box += [Group(7, head + body + 3.5, note.marks)]
        marks.append(Group(x, 0, box))
        x += pitch
    return Strip(height, marks)


@lru_cache(maxsize=64)
def _empty_box(width: float, height: float, head: float) -> tuple[Mark, ...]:
    cap = scooped(2.7, 2.7, width - 5.4, height - 5.4, 5)
    washed = Shape([*cap[:3], (width - 2.7, head), (2.7, head), *cap[-2:]], None, WASH)
    return washed, *frame(width, height, 5), line(2.7, head, width - 2.7, head)


def _band(row: list[Score], widths: list[float], style: Style) -> Strip:
    size = style.size * 1.9
    cells, (head, body, foot) = _parts(row, [w - 3 for w in widths], style, style.caption, size)
    head += style.pad * 1.5
    height, width = head + body + foot + style.pad + 0.5, sum(widths)
    marks: list[Mark] = [wash(0.4, 0.4, width - 0.8, head - 0.4)]
    x = 0.0
    for (name, value, note), pitch in zip(cells, widths, strict=True):
        if x:
            marks.append(line(x, 0, x, height))
        marks += [name.centred(x + 1.5, 0.3, head), value.centred(x + 1.5, head + 1, body)]
        marks.append(Group(x + 1.5, head + body - 0.5, note.marks))
        x += pitch
    marks.append(Shape(rounded(0.3, 0, width - 0.6, height, 2), INK, weight=0.6))
    return Strip(height, marks)


def as_text(row: list[Score], width: float, style: Style) -> list[Strip]:
    spans = [[(score.label, style.bold), (score.value, style.body), (score.note, style.aside)] for score in row]
    return [strip for score_spans in spans for strip in paragraph(score_spans, width, hang=8)]


def _below_zero(track: Track) -> Track:
    """Puts a value below zero in the track's note, since boxes cannot show it."""
    below = track.now is not None and track.now < 0
    return replace(track, note=f"now {number(track.now or 0)}; {track.note}".rstrip("; ")) if below else track


def tracks(block: Tracks, width: float, style: Style) -> list[Strip]:
    block = replace(block, tracks=tuple(map(_below_zero, block.tracks)))
    left = min(max(width_of(track.label, style.bold) for track in block.tracks) + 7, width * 0.4)
    return [
        strip
        for at, track in enumerate(block.tracks)
        for strip in together(_track(track, left, width - left, style), style.pad, at)
    ]


def _counter(track: Track, width: float, style: Style) -> tuple[list[Strip], float]:
    """Draws boxes, or a field to write the number in. Returns the rows and the width of the last."""
    if track.fill and track.fill.value is not None:
        return number_field(track.fill, width, style)
    if track.fill:
        rows = tick_fields(track.fill, track.boxes, width, TICK_SIDE, TICK_SIDE + 3, track.crossed)
        return rows, tick_width(len(rows[-1].marks), TICK_SIDE)
    side = style.size
    if 0 < track.boxes <= MOST_BOXES:
        rows = ticks(track.boxes, width, side, max(side + 3, style.body.leading), track.crossed)
        return rows, tick_width(len(rows[-1].marks), side)
    total = f"of {track.boxes}" if track.boxes > 0 else ""
    after = width_of(total, style.bold) + 4 if total else 0
    field = min(width - after, 170 if total else 60)
    height = 18
    box = Shape(rounded(0, 0.5, field, height - 1, 2), RULE, weight=0.55)
    baseline = height / 2 + style.size * 0.33
    marks: list[Mark] = [box, label(total, style.bold, field + 4, baseline)]
    if total and track.now is not None:
        marks.append(label(number(track.now), style.bold, field / 2, baseline, CENTRE))
    return [Strip(height, marks)], field + after


def _track(track: Track, left: float, width: float, style: Style) -> list[Strip]:
    rows, used = _counter(track, width, style)
    if width_of(track.note, style.note) <= width - used - 6:
        rows[-1].marks.append(label(track.note, style.note, used + 6, rows[-1].height / 2 + style.note.size * 0.3))
    else:
        rows += wrap(track.note, style.note, width)
    name = wrap(track.label, style.bold, left - 5)
    if name:
        name[0].marks = [Group(0, (rows[0].height - name[0].height) / 2 + 0.4, name[0].marks)]
    return beside([(0, name), (left, rows)])
