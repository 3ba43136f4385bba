"""Draws the parts of `CardContents`, for a card or a block of an encounter."""

from collections.abc import Sequence
from dataclasses import replace

from grimsheet.core.model.story import WANT
from grimsheet.core.sheets.blocks import Ability, Score, Table, Text, Track
from grimsheet.printing.blocks.prose import HANG, prose
from grimsheet.printing.blocks.scores import as_text, spread
from grimsheet.printing.blocks.sections import section
from grimsheet.printing.contents.card_contents import CardContents, attack_lines
from grimsheet.printing.typeset.direction import starts_right_to_left
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import CENTRE, RIGHT, Span, Type, label, paragraph, shrunk, width_of, wrap
from grimsheet.printing.typeset.marks import FAINT, INK, RULE, WASH, Group, Mark, Shape, Strip, beside, line, together
from grimsheet.printing.typeset.ornament import rounded, tick_width, ticks
from grimsheet.printing.typeset.style import Style
from grimsheet.text.words import dotted, number

PLATE = (41, 34)
NUMERAL = Type(Face.BOLD, 22)
ATTACK = Type(Face.BOLD, 11.5, spacing=1.08)
BOX, TRACK_ROW = 5.8, 10.5
ABSENT = "—"
MOST_BOXES = 12  # of a track besides health's


def plates(defences: Sequence[Score]) -> tuple[list[Mark], float]:
    """Draws Defense and health in the largest type. Returns the marks and their width."""
    marks: list[Mark] = []
    caption, x, height = Type(Face.SMALL_CAPS, 8), 0.0, PLATE[1]
    for at, score in enumerate(defences):
        numeral = shrunk(score.value, NUMERAL, PLATE[0] - 8, 12)
        width = max(PLATE[0], width_of(score.label, caption) + 5, width_of(score.value, numeral) + 8)
        marks.append(Shape(rounded(x, 0, width, height, 3), INK, None if at else WASH, 1.1))
        marks.append(label(score.label, caption, x + width / 2, 9, CENTRE))
        marks.append(label(score.value, numeral, x + width / 2, 29, CENTRE))
        x += width + 3
    return marks, max(x - 3, 0)


def attribute_band(scores: Sequence[Score], width: float, style: Style) -> list[Strip]:
    """Draws the attributes in a row, each name over its score and note."""
    if not scores:
        return []
    scores = [replace(score, note="") if score.note == score.value == ABSENT else score for score in scores]
    caption, value = Type(Face.SMALL_CAPS, 8), Type(Face.BOLD, 10)
    note = style.body.sized(8)
    below = [width_of(score.value, value) + (width_of(score.note, note) + 3 if score.note else 0) for score in scores]
    needed = [max(width_of(score.label, caption), used) + 2.5 for score, used in zip(scores, below, strict=True)]
    if sum(needed) > width:
        return as_text(list(scores), width, style)
    marks: list[Mark] = [line(0, 0, width, 0, INK, 0.6), line(0, 21, width, 21, INK, 0.6)]
    x = 0.0
    for score, used, pitch in zip(scores, below, spread(needed, width), strict=True):
        start = x + (pitch - used) / 2
        marks += [label(score.label, caption, x + pitch / 2, 8, CENTRE), label(score.value, value, start, 18.3)]
        marks.append(label(score.note, note, start + used, 18.3, RIGHT))
        if x:
            marks.append(line(x, 2, x, 19, FAINT))
        x += pitch
    return [Strip(21.5, marks, 2.5)]


def score_line(scores: Sequence[Score], width: float, style: Style, legend: str = "") -> list[Strip]:
    """Sets the lesser scores as running text. A line never ends inside a short one."""
    lines: list[list[Span]] = []
    room = 0.0
    for score in [*scores, Score("", "", legend)] if legend else scores:
        spans = [(score.label, style.body), (score.value, style.bold), (score.note, style.aside)]
        if score.label and not score.value:
            spans = [(score.label, style.bold), (score.note, style.body)]
        needed = sum(width_of(*span) + style.size * 0.33 for span in spans if span[0]) + style.size * 0.6
        if needed > room:
            lines.append([])
            room = width + style.size * 0.9
        lines[-1] += [("·", style.note), *spans] if lines[-1] else spans
        room -= needed
    return together([strip for spans in lines for strip in paragraph(spans, width, hang=HANG)], 2)


def member_tracks(contents: CardContents, width: float, style: Style, shared: bool) -> list[Strip]:
    """Draws each creature's tracks after its number, health first."""
    members = contents.members
    names = [member.name or (str(at) if shared else "") for at, member in enumerate(members, 1)]
    if shared and len(set(names)) < len(names):
        names = [str(at) for at in range(1, len(names) + 1)]
    badge = max((width_of(name, style.bold) + 6 for name in names), default=0) if shared else 0
    strips = []
    for name, member in zip(names, members, strict=True):
        left = badge + 4 if shared else 0
        pieces = [] if shared or not name else [_words(name, style.caption, width)]
        shows_health = bool(contents.defences) and (shared or not name)
        for at, track in enumerate(member.tracks):
            pieces.append(_track(track, width - left, style, is_health=not at and shows_health))
        rows = _packed(pieces, width - left) + wrap(member.note, style.aside, width - left)
        rows = beside([(left, rows)])
        if shared and rows:
            rows[0].marks.append(Shape(rounded(0.3, 0.7, badge, TRACK_ROW - 1.4, 2), INK, WASH))
            rows[0].marks.append(label(name, style.bold, 0.3 + badge / 2, 8, CENTRE))
        strips += together(rows, 2 if shared else 1)
    return strips


Piece = tuple[list[Strip], float]  # rows, and the width of the last


def _words(text: str, type: Type, width: float) -> Piece:
    if width_of(text, type) > width:
        return wrap(text, type, width), width
    return [Strip(TRACK_ROW, [label(text, type, 0, 8)])], width_of(text, type)


def _track(track: Track, width: float, style: Style, is_health: bool) -> Piece:
    """Draws boxes if one row holds them, or else a field to write in. Health's total is not repeated."""
    name, start = _words(track.label, style.body, width - 75)
    start += 3
    is_below_zero = track.now is not None and track.now < 0
    fits = 0 < track.boxes <= (60 if is_health else MOST_BOXES) and start + tick_width(track.boxes, BOX) <= width
    if fits and not is_below_zero:
        marks, used = ticks(track.boxes, width, BOX, TRACK_ROW, track.crossed)[0].marks, tick_width(track.boxes, BOX)
    else:
        used = min(54 if is_health else 26, width - start)
        marks = [Shape(rounded(0, 0.7, used, TRACK_ROW - 1.4, 2), RULE, weight=0.55)]
        if track.now is not None:
            marks.append(label(number(track.now), shrunk(number(track.now), style.bold, used, 6), used / 2, 8, CENTRE))
        if track.boxes and not is_health:
            marks.append(label(f"of {track.boxes}", style.bold, used + 3, 8))
            used += width_of(f"of {track.boxes}", style.bold) + 3
    rows, used = beside([(0, name), (start, [Strip(TRACK_ROW, marks)])]), start + used
    if not track.note:
        return rows, used
    if used + 3 + width_of(track.note, style.note) > width:
        return rows + wrap(track.note, style.note, width), width
    rows[0].marks.append(label(track.note, style.note, used + 3, 8))
    return rows, used + 3 + width_of(track.note, style.note)


def _packed(pieces: Sequence[Piece], width: float) -> list[Strip]:
    rows: list[Strip] = []
    x = width
    for own, used in pieces:
        if len(own) == 1 and x + used <= width:
            rows[-1].marks.append(Group(x, 0, own[0].marks))
            x += used + 6
        else:
            rows += own
            x = used + 6 if len(own) == 1 else width
    return rows


def attack_rows(attacks: Table | None, width: float, style: Style) -> list[Strip]:
    """Draws each attack's name, roll and damage in large columns, with the rest beside or below them."""
    if attacks is None:
        return []
    lines = attack_lines(attacks)
    inner = width - 6
    shares = (0.42, 0.3, 0.28)
    columns = [max(width_of(cells[at], ATTACK) for cells in lines) + 8 for at in range(3)]
    if sum(columns) > inner + 8:
        least = [min(need, inner * share) for need, share in zip(columns, shares, strict=True)]
        stretch = (inner + 8 - sum(least)) / (sum(columns) - sum(least))
        columns = [low + (need - low) * stretch for low, need in zip(least, columns, strict=True)]
    xs = [3 + sum(columns[:at]) for at in range(4)]
    strips = [Strip(0.5, [line(0, 0, width, 0, INK, 0.6)], 2.5, keep=True)]
    for at, (*large, rest) in enumerate(lines):
        rows = beside([(xs[n], wrap(text, ATTACK, columns[n] - 7.9)) for n, text in enumerate(large)]) or [Strip(12)]
        rest = dotted(rest, "" if at else attacks.aside)
        after = xs[3] if large[2] else xs[2]
        near, below = _parted(rest, width - after if len(rows) == 1 else 0, style.body)
        rows[0].marks.append(label(near, style.body, after, ATTACK.size * 0.88))
        rows += beside([(3 + HANG, prose(below, style.body, inner - HANG) if below else [])])
        rows[-1].height += 0.6
        is_last = at == len(lines) - 1
        rows[-1].marks.append(line(0, rows[-1].height, width, rows[-1].height, INK if is_last else FAINT, 0.5))
        strips += together(rows)
    return strips


def _parted(facts: str, room: float, type: Type) -> tuple[str, str]:
    """Splits the facts into the first ones, which fit in `room`, and the others."""
    parts = facts.split(" · ")
    count = 0
    while count < len(parts) and width_of(dotted(*parts[: count + 1]), type) <= room:
        count += 1
    return dotted(*parts[:count]), dotted(*parts[count:])


def lists(contents: CardContents, width: float, style: Style) -> list[Strip]:
    """Draws what the creature can do besides attacking, and then all the rest in a closing paragraph."""
    strips: list[Strip] = []
    for block in contents.lists:
        own = section(block, width, style)
        if strips and own and not block.title:  # or it would seem to belong under the last heading
            own[0] = Strip(own[0].height, [line(0, -0.3, width, -0.3, FAINT), *own[0].marks], own[0].gap, own[0].keep)
        strips += own
    closing: list[Strip] = []
    spans: list[Span] = []
    for block in contents.closing:
        if _runs_on(block):
            spans += [(block.heading, style.caption), (with_full_stop(block.text.strip()), style.body)]
        else:
            closing += together(paragraph(spans, width)) + section(block, width, replace(style, gap=0))
            spans = []
    closing += together(paragraph(spans, width))
    if closing and strips:
        strips.append(Strip(1.5, [line(0, 0.3, width, 0.3, RULE)], style.gap * 0.7, keep=True))
    elif closing:
        closing[0].gap = style.gap
    return strips + closing


def story_lines(story: Sequence[Ability], secret: str, width: float, style: Style) -> list[Strip]:
    """Draws each field of a story on a line of its own, and then the GM notes, under a rule."""
    called = "Secret" if any(field.name == WANT for field in story) else "GM notes"
    fields = [*story, Ability(called, text=secret)] if secret else story
    strips = [strip for field in fields for strip in story_line(field, width, style)]
    return [Strip(1.5, [line(0, 0.3, width, 0.3, RULE)], style.gap * 0.5, keep=True), *strips] if strips else []


def story_line(field: Ability, width: float, style: Style) -> list[Strip]:
    return prose(field.text, style.body, width, [(field.name, style.caption)], HANG)


def _runs_on(block: Text) -> bool:
    return len(block.text.strip().splitlines()) == 1 and not starts_right_to_left(block.text)


def with_full_stop(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() or text.endswith((")", "]")) else text
