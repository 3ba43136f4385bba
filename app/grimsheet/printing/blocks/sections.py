"""Sets any block as strips under its heading."""

from dataclasses import replace
from functools import lru_cache

from grimsheet.core.sheets.blocks import Abilities, Block, Scores, Section, Slots, Space, Table, Text, Tracks, Tree
from grimsheet.printing.blocks.prose import HANG, abilities, prose
from grimsheet.printing.blocks.scores import scores, tracks
from grimsheet.printing.blocks.tables import slots, table
from grimsheet.printing.blocks.tree import tree
from grimsheet.printing.forms.fields import INSET, number_fields, text_field
from grimsheet.printing.typeset.lines import label, paragraph, shortened, width_of
from grimsheet.printing.typeset.marks import INK, RULE, Group, Mark, Strip, line, together, wash
from grimsheet.printing.typeset.ornament import diamond, ruled
from grimsheet.printing.typeset.style import RULED, Style


def heading(block: Section, width: float, style: Style) -> list[Strip]:
    """Draws the title, then a rule to the edge, with the aside at its end."""
    name, aside, title = block.title, block.aside, block.heading
    if block.continued:
        aside, title = "continued", f"{name}, continued"
    indent = 0 if style.card else 9
    start, end = indent + width_of(name, style.heading) + 5, width - width_of(aside, style.aside) - (5 if aside else 0)
    if start + 8 > end:
        strips = paragraph([(name, style.heading), (aside, style.aside)], width, hang=HANG)
    else:
        baseline = style.heading.size * 0.85
        y = baseline - style.heading.size * 0.26
        rule = line(start, y, end, y, RULE if style.card else INK, 0.5)
        marks: list[Mark] = [rule, label(name, style.heading, indent, baseline)]
        marks.append(label(aside, style.aside, end + 5, baseline))
        if indent:
            marks.append(diamond(2.8, y, 2.8))
        strips = [Strip(style.heading.size * 1.15 + style.pad / 2, marks)]
    for strip in strips:
        strip.keep = True
    return strips if title else []


def heading_again(block: Section, width: float, share: float, style: Style) -> list[Strip]:
    """Draws the heading of a block that continues on a new page. A long title is cut to `share` of the width."""
    return list(_continued(block.title, width, share, style))


@lru_cache(maxsize=256)
def _continued(title: str, width: float, share: float, style: Style) -> list[Strip]:
    return heading(Section(shortened(title, style.heading, width * share), continued=True), width, style)


def section(block: Block, width: float, style: Style, titled: bool = True) -> list[Strip]:
    """Sets a block as strips. Each knows the headings to repeat above it, should it come first on a page."""
    columns, body = _body(block, width, style)
    if not columns + body:
        return []
    head = heading(block, width, style) if titled and _is_headed(block, style) else []
    again = heading_again(block, width, 0.6, style)
    repeat: list[Strip] = []
    if block.title and not (columns and style.card):
        repeat += again
    if len(columns) <= 3:
        repeat += columns
    for strip in body[1:]:
        strip.repeat = repeat
    if head and body and not columns:
        body[0].gap = min(body[0].gap, 2)
    strips = head + columns + body
    if columns:
        strips[len(head)] = columns[0].with_gap(1)
    strips[0] = strips[0].with_gap(style.gap * (0.7 if isinstance(block, Scores) and not head else 1))
    return strips


def shared_section(block: Block, width: float, style: Style) -> tuple[Strip, ...]:
    """Returns a cached `section`, since a sheet tries a block in several places. Do not change the strips."""
    return _same_section(_SameBlock(block), width, style)


class _SameBlock:
    """Finds a block by its address, so that all its rows are not hashed again for each place that it is tried in."""

    def __init__(self, block: Block) -> None:
        self.block = block

    def __hash__(self) -> int:
        return id(self.block)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameBlock) and other.block is self.block


@lru_cache(maxsize=64)
def _same_section(same: _SameBlock, width: float, style: Style) -> tuple[Strip, ...]:
    return _equal_section(same.block, width, style)


@lru_cache(maxsize=256)
def _equal_section(block: Block, width: float, style: Style) -> tuple[Strip, ...]:
    return tuple(section(block, width, style))


def _is_headed(block: Block, style: Style) -> bool:
    """Returns whether the block gets a heading.

    On a card a list's title runs into its first line, and boxes and tables need none.
    """
    match block:
        case Scores() | Tracks():
            return block.headed or (isinstance(block, Tracks) and not style.card)
        case Text():
            return not (style.card or block.reminder)
        case Slots() | Table():
            return not style.card
        case Abilities():
            return not block.reminder
        case _:
            return True


def _body(block: Block, width: float, style: Style) -> tuple[list[Strip], list[Strip]]:
    match block:
        case Scores():
            return [], scores(block, width, style)
        case Tracks():
            return [], tracks(block, width, style)
        case Slots():
            return [], slots(block, width, style)
        case Table() if style.card:
            return table(
                replace(block, headings=(block.heading or block.headings[0], *block.headings[1:])), width, style
            )
        case Table():
            return table(block, width, style)
        case Tree():
            return [], tree(block, width, style)
        case Abilities(reminder=True):
            return [], panel(_reminders(block, width - 14, style), width)
        case Abilities():
            return [], abilities(block, width, style)
        case Space():
            return [], ruled(block.lines, width, RULED)
        case Text(fills=(fill,)) if fill.lines:
            return [], text_field(fill, prose(fill.value or "", style.body, width - 2 * INSET), width, style)
        case Text() if block.fills:
            return [], number_fields(block.fills, width, style)
        case Text() if style.card:
            return [], prose(block.text, style.body, width, [(block.heading, style.heading)], HANG)
        case Text() if block.reminder:
            lead = [(block.heading, style.caption)]
            return [], panel(prose(block.text, style.body.sized(style.note.size), width - 14, lead), width)
        case Text():
            return [], prose(block.text, style.body, width)


def _reminders(block: Abilities, width: float, style: Style) -> list[Strip]:
    bold, body = style.bold.sized(style.note.size), style.body.sized(style.note.size)
    spans = [span for ability in block.abilities for span in ((ability.name, bold), (ability.text, body))]
    return together(paragraph([(block.heading, style.caption), *spans], width))


def panel(lines: list[Strip], width: float) -> list[Strip]:
    """Puts the lines on a grey panel, for rules in brief or a secret."""
    strips = [Strip(3.5, keep=True), *lines, Strip(3)]
    strips[-2].keep = True
    for strip in strips:
        text = Group(8, strip.gap, strip.marks)
        strip.height, strip.gap = strip.height + strip.gap, 0
        # Each wash begins a little early, or viewers show hairlines between them.
        strip.marks = [wash(0, -0.2, width, strip.height + 0.2), line(0.7, -0.2, 0.7, strip.height, INK, 1.4), text]
    return strips
