"""Draws the numbers: framed scores, and tracks to tick."""

import math
import re
from dataclasses import replace

from grimsheet.core.blocks import Score, Scores, Track, Tracks
from grimsheet.printing.fields import TICK_SIDE, number_field, tick_fields
from grimsheet.printing.fonts import Face
from grimsheet.printing.lines import CENTRE, Type, label, paragraph, shrunk, widest_word, width_of, wrap
from grimsheet.printing.marks import (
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
    rectangle,
    stacked,
    together,
    wash,
)
from grimsheet.printing.ornament import frame, rounded, scooped, tick_width, ticks
from grimsheet.printing.style import Style
from grimsheet.text.words import number

TALLEST = 110  # a box that would be taller is set as text
_MODIFIER = re.compile(r"[+−]\d+")
MOST_BOXES = 60
MOST_BOXES_ON_A_CARD = 20


def scores(block: Scores, width: float, style: Style) -> list[Strip]:
    if style.card and not block.large and (chips := _chips(block.scores, width, style)):
        return chips
    framed = block.large and not style.card
    pad = 7 if framed else 1.5
    needed = [_least_width(score, style) + 2 * pad + (7 if framed else 0) for score in block.scores]
    strips = []
    for row in _rows(needed, width):
        members = [block.scores[at] for at in row]
        # Labels stay on one line where the row has room for all of them.
        unwrapped = [max(needed[at], width_of(block.scores[at].label, style.caption) + 9) for at in row]
        needs = unwrapped if sum(unwrapped) <= width else [needed[at] for at in row]
        widths = spread(needs, width + (7 if framed else 0))
        strip = _framed(members, widths, style) if framed else _band(members, widths, style, block.large)
        found = [strip] if strip.height <= TALLEST else _as_text(members, width, style)
        strips += together(found, gap=style.gap / 2 + 1)
    return strips


def spread(needed: list[float], width: float) -> list[float]:
    """Widths that fill `width` and are as equal as the needs allow."""
    even = width / len(needed)
    for taken, need in enumerate(sorted(needed, reverse=True)[:-1], 1):
        if need > even:
            even -= (need - even) / (len(needed) - taken)
    widths = [max(even, need) for need in needed]
    return [one * width / sum(widths) for one in widths]


def _least_width(score: Score, style: Style) -> float:
    words = (widest_word(score.label, style.caption), widest_word(score.value, style.bold.sized(11)))
    return min(max(*words, widest_word(score.note, style.note), 20 if style.card else 42), 130)


def _rows(needed: list[float], width: float) -> list[range]:
    """The fewest rows of about equal length that fit."""
    across = min(len(needed), 10)
    while True:
        across = math.ceil(len(needed) / math.ceil(len(needed) / across))
        rows = [range(at, min(at + across, len(needed))) for at in range(0, len(needed), across)]
        if across == 1 or all(sum(needed[at] for at in row) <= width for row in rows):
            return rows
        across -= 1


def _parts(
    row: list[Score], widths: list[float], style: Style, caption: Type, size: float
) -> tuple[list[list[list[Strip]]], list[float]]:
    """Each score's label, value and note as lines, and the height that the row gives to each of the three."""
    caption = caption.sized(min(shrunk(one.label, caption, width).size for one, width in zip(row, widths, strict=True)))
    modifier = style.bold.sized(max(style.size, size * 0.45))  # it is rolled with, so it must be easy to see
    cells = [
        [
            wrap(score.label, caption, width, CENTRE),
            wrap(score.value, shrunk(score.value, Type(Face.BOLD, size), width, 9), width, CENTRE),
            wrap(score.note, modifier if _MODIFIER.fullmatch(score.note) else style.note, width, CENTRE),
        ]
        for score, width in zip(row, widths, strict=True)
    ]
    heights = [max(height_of(cell[part]) for cell in cells) for part in range(3)]
    heights[1] = max(heights[1], size * 1.22)
    return cells, heights


def _centred(strips: list[Strip], x: float, top: float, room: float) -> Group:
    return stacked(strips, x, top + (room - height_of(strips)) / 2)


def _framed(row: list[Score], widths: list[float], style: Style) -> Strip:
    cells, (head, body, foot) = _parts(row, [w - 21 for w in widths], style, style.heading, style.size * 3)
    head, foot = head + 7, foot + 7 if foot else 3
    height = head + body + foot + 1
    marks: list[Mark] = []
    x = 0.0
    for (name, value, note), pitch in zip(cells, widths, strict=True):
        width = pitch - 7
        cap = [*scooped(2.7, 2.7, width - 5.4, height - 5.4, 5)]
        box: list[Mark] = [Shape([*cap[:3], (width - 2.7, head), (2.7, head), *cap[-2:]], None, WASH)]
        box += [*frame(width, height, 5), line(2.7, head, width - 2.7, head)]
        box += [_centred(name, 7, 3, head - 3), _centred(value, 7, head + 2, body)]
        if note:
            box += [line(width * 0.2, head + body + 1, width * 0.8, head + body + 1, FAINT)]
            box += [stacked(note, 7, head + body + 3.5)]
        marks.append(Group(x, 0, box))
        x += pitch
    return Strip(height, marks)


def _band(row: list[Score], widths: list[float], style: Style, large: bool) -> Strip:
    size_on_card = 14 if large else 11
    size = size_on_card if style.card else style.size * 1.9
    cells, (head, body, foot) = _parts(row, [w - 3 for w in widths], style, style.caption, size)
    head += style.pad * 1.5
    height, width = head + body + foot + style.pad + 0.5, sum(widths)
    marks: list[Mark] = [wash(0.4, 0.4, width - 0.8, head - 0.4)]
    x = 0.0
    for (name, value, note), pitch in zip(cells, widths, strict=True):
        if x:
            marks.append(line(x, 0, x, height))
        marks += [_centred(name, x + 1.5, 0.3, head), _centred(value, x + 1.5, head + 1, body)]
        marks.append(stacked(note, x + 1.5, head + body - 0.5))
        x += pitch
    marks.append(Shape(rounded(0.3, 0, width - 0.6, height, 2), INK, weight=0.9 if large else 0.6))
    return Strip(height, marks)


def _chips(members: tuple[Score, ...], width: float, style: Style) -> list[Strip]:
    """A card's lesser scores, each on one line, in ruled rows. Empty if one is too long for that."""
    types = (style.caption, style.bold.sized(style.size + 1.5), style.note)
    texts = [
        [(text, type) for text, type in zip((s.label, s.value, s.note), types, strict=True) if text] for s in members
    ]
    needed = [sum(width_of(*span) + 2.5 for span in spans) + 3 for spans in texts]
    if max(needed) > width:
        return []
    fewest = len(_packed_rows(needed, width))
    rows = next(
        found
        for limit in range(int(width / 2), int(width) + 6, 5)
        if len(found := _packed_rows(needed, min(limit, width))) == fewest
    )
    height = style.size + 3.5 + style.pad
    strips = []
    for row in rows:
        marks: list[Mark] = [Shape(rectangle(0.3, 0, width - 0.6, height), RULE)]
        x = 0.0
        for at, pitch in zip(row, spread([needed[at] for at in row], width), strict=True):
            if x:
                marks.append(line(x, 0, x, height))
            start = x + (pitch - needed[at]) / 2 + 2.75
            for text, type in texts[at]:
                marks.append(label(text, type, start, height / 2 + style.size * 0.35))
                start += width_of(text, type) + 2.5
            x += pitch
        strips.append(Strip(height, marks))
    return together(strips)


def _packed_rows(needed: list[float], width: float) -> list[list[int]]:
    rows: list[list[int]] = []
    for at, need in enumerate(needed):
        if rows and sum(needed[one] for one in rows[-1]) + need <= width:
            rows[-1].append(at)
        else:
            rows.append([at])
    return rows


def _as_text(row: list[Score], width: float, style: Style) -> list[Strip]:
    spans = [[(score.label, style.bold), (score.value, style.body), (score.note, style.aside)] for score in row]
    return [strip for one in spans for strip in paragraph(one, width, hang=8)]


def _below_zero(track: Track) -> Track:
    """Puts a value below zero in the track's note, since boxes cannot show it."""
    below = track.now is not None and track.now < 0
    return replace(track, note=f"now {number(track.now or 0)}; {track.note}".rstrip("; ")) if below else track


def tracks(block: Tracks, width: float, style: Style) -> list[Strip]:
    block = replace(block, tracks=tuple(map(_below_zero, block.tracks)))
    if style.card and (strips := _run_on(block.tracks, width, style)):
        return strips
    left = min(max(width_of(track.label, style.bold) for track in block.tracks) + 7, width * 0.4)
    return [
        strip
        for at, track in enumerate(block.tracks)
        for strip in together(_track(track, left, width - left, style), style.pad, at)
    ]


def _box_side(style: Style) -> float:
    return 6.5 if style.card else style.size


def _counter(track: Track, width: float, style: Style) -> tuple[list[Strip], float]:
    """Boxes, or a field to write the number in, and how wide the last row is."""
    if track.fill and track.fill.value is not None:
        return number_field(track.fill, width, style)
    if track.fill:
        rows = tick_fields(track.fill, track.boxes, width, TICK_SIDE, TICK_SIDE + 3, track.crossed)
        return rows, tick_width(len(rows[-1].marks), TICK_SIDE)
    side = _box_side(style)
    if 0 < track.boxes <= (MOST_BOXES_ON_A_CARD if style.card else MOST_BOXES):
        rows = ticks(track.boxes, width, side, max(side + 3, style.body.leading), track.crossed)
        return rows, tick_width(len(rows[-1].marks), side)
    total = f"of {track.boxes}" if track.boxes > 0 else ""
    after = width_of(total, style.bold) + 4 if total else 0
    with_total, alone = (40, 28) if style.card else (170, 60)
    field = min(width - after, with_total if total else alone)
    height = 11 if style.card else 18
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


def _run_on(members: tuple[Track, ...], width: float, style: Style) -> list[Strip]:
    """A card's tracks, as many to a line as fit. Empty if one is too long for a line."""
    drawn: list[list[Mark]] = []
    needed = []
    for track in members:
        start = width_of(track.label, style.bold) + 4
        rows, used = _counter(track, width, style)
        needed.append(start + used + (width_of(track.note, style.note) + 4 if track.note else 0) + 7)
        if len(rows) > 1 or needed[-1] > width + 7:
            return []
        boxes = Group(start, (11 - rows[0].height) / 2, rows[0].marks)
        drawn.append(
            [label(track.label, style.bold, 0, 8.2), boxes, label(track.note, style.note, start + used + 4, 8.2)]
        )
    return [
        Strip(11, [Group(sum(needed[row[0] : at]), 0, drawn[at]) for at in row], style.pad)
        for row in _packed_rows(needed, width + 7)
    ]
