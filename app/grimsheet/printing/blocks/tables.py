"""Draws rows: tables and inventory slots."""

from collections.abc import Sequence

from grimsheet.core.sheets.blocks import Boxes, Fill, Slot, Slots, Table
from grimsheet.printing.forms.fields import tick_fields
from grimsheet.printing.typeset.lines import CENTRE, LEFT, Type, label, widest_word, width_of, wrap
from grimsheet.printing.typeset.marks import (
    FAINT,
    INK,
    RULE,
    WHITE,
    Group,
    Shape,
    Strip,
    beside,
    line,
    rectangle,
    together,
    wash,
)
from grimsheet.printing.typeset.ornament import diamond, rounded, tick_width, ticks
from grimsheet.printing.typeset.style import RULED, Style

MOST_BOXES = 30


def table(block: Table, width: float, style: Style) -> tuple[list[Strip], list[Strip]]:
    """Draws a table. Returns the strips of its headings, and those of its rows."""
    widths = _widths(block, width, style)
    aligns = [CENTRE if at and all(_is_figure(row[at]) for row in block.rows) else LEFT for at in range(len(widths))]
    head = _row(block.headings, widths, aligns, style.caption, style.caption, style.pad * 0.6, style.inset)
    for strip in head:
        strip.marks.insert(0, wash(0, 0, width, strip.height))
        strip.keep = True
    strips = []
    for at, row in enumerate(block.rows):
        strips += together(_row(row, widths, aligns, style.bold, style.body, style.pad, style.inset), item=at)
        strips[-1].marks.append(line(0, strips[-1].height, width, strips[-1].height, FAINT))
    if not style.card and (style.spare_rows or not block.rows):
        for at in range(block.spare):
            strips.append(Strip(RULED, [line(0, RULED, width, RULED, FAINT)], item=len(block.rows) + at))
    return head, strips


def _is_figure(cell: str | Boxes) -> bool:
    """Returns whether a cell is a short number. "1d6" is not, or dice would be centred on only some cards."""
    return isinstance(cell, str) and len(cell) <= 4 and not any(map(str.isalpha, cell))


def _widths(block: Table, width: float, style: Style) -> list[float]:
    """Returns column widths by the game's shares, adjusted so that no cell wraps while another has room."""
    widths = [width * share / sum(block.shares) for share in block.shares]
    for whole in (False, True):
        needed = [_needed_width(block, at, style, whole) + 2 * style.inset for at in range(len(widths))]
        short = sum(max(need - has, 0) for need, has in zip(needed, widths, strict=True))
        spare = sum(max(has - need, 0) for need, has in zip(needed, widths, strict=True))
        if 0 < short <= spare:
            widths = [max(need, has - (has - need) * short / spare) for need, has in zip(needed, widths, strict=True)]
        elif short and not whole:
            return [need * width / sum(needed) for need in needed]
    return widths


def _needed_width(block: Table, column: int, style: Style, whole: bool) -> float:
    measure = width_of if whole else widest_word
    type = style.body if column else style.bold
    most_boxes = 10 if whole else 3
    cells = [
        measure(cell, type) if isinstance(cell, str) else tick_width(min(cell.count, most_boxes), type.size - 1)
        for cell in (row[column] for row in block.rows)
    ]
    return min(max([measure(block.headings[column], style.caption), *cells, 10]), 1000 if whole else 110)


def _row(
    cells: Sequence[str | Boxes],
    widths: list[float],
    aligns: list[float],
    first: Type,
    rest: Type,
    pad: float,
    inset: float,
) -> list[Strip]:
    columns: list[tuple[float, list[Strip]]] = []
    x = 0.0
    for cell, width, align in zip(cells, widths, aligns, strict=True):
        type, room = rest if columns else first, width - 2 * inset
        if isinstance(cell, str):
            lines = wrap(cell, type, room, align)
        else:
            lines = boxes(cell.count, room, type, cell.crossed, cell.fill)
        columns.append((x + inset, lines))
        x += width
    return padded(beside(columns) or [Strip(rest.leading)], pad)


def boxes(count: int, width: float, type: Type, crossed: int = 0, fill: Fill | None = None) -> list[Strip]:
    if fill:
        return tick_fields(fill, count, width, type.size - 1, type.leading, crossed)
    if count > MOST_BOXES:
        return wrap(left_of(count, crossed), type, width)
    return ticks(max(count, 0), width, type.size - 1, type.leading, crossed)


def left_of(count: int, crossed: int) -> str:
    return f"{count - crossed if crossed else '___'} of {count}"


def padded(strips: list[Strip], pad: float) -> list[Strip]:
    strips[0].marks = [Group(0, pad + 0.3, strips[0].marks)]
    strips[0].height += pad
    strips[-1].height += pad
    return strips


def slots(block: Slots, width: float, style: Style) -> list[Strip]:
    if width < 330:
        strips = [strip for at, slot in enumerate(block.slots) for strip in _slot(slot, at, block, width, style)]
    else:
        strips = _two_abreast(block, width, style)
    key = _legend(block, width, style)
    if key and strips:
        strips[-1].keep = True
    return strips + together(key, 2.5, strips[-1].item if strips else 0)


def _two_abreast(block: Slots, width: float, style: Style) -> list[Strip]:
    half, rows = (width - 14) / 2, (len(block.slots) + 1) // 2
    strips = []
    for at in range(rows):
        pair = [
            (x, _slot(slot, 0, block, half, style))
            for x, slot in zip((0, half + 14), block.slots[at::rows], strict=False)
        ]
        strips += together(beside(pair))  # all item 0: the numbers run down, so it cannot be carried over in part
    return strips


def _slot(slot: Slot, at: int, block: Slots, width: float, style: Style) -> list[Strip]:
    figures = style.note.sized(8)
    badge = max(15, width_of(slot.number, figures) + 5, width_of(block.slots[-1].number, figures) + 5)
    lines = wrap("" if slot.continued else slot.label, style.body, width - badge - 14) or [Strip(style.body.leading)]
    strips = padded(beside([(badge + 5, lines)]), style.pad)
    first, last = strips[0], strips[-1]
    outline = rounded(0.4, first.height / 2 - 5, badge, 10, 2)
    first.marks.append(Shape(outline, INK if slot.over else RULE, None, 0.5, dashed=slot.over))
    first.marks.append(label(slot.number, figures, 0.4 + badge / 2, first.height / 2 + 2.6, CENTRE))
    if slot.continued:
        hook = [(badge + 9, 2.5), (badge + 9, first.height / 2 + 1), (badge + 22, first.height / 2 + 1)]
        first.marks += [Shape(hook, RULE, weight=0.7, closed=False), diamond(*hook[-1], 1.5, RULE)]
    if slot.marked:
        first.marks.append(diamond(width - 4, first.height / 2, 2.4, WHITE, INK))
    last.marks.append(line(badge + 5, last.height, width, last.height, FAINT))
    return together(strips, item=at)


def _legend(block: Slots, width: float, style: Style) -> list[Strip]:
    strips = wrap(block.note, style.note, width)
    if block.legend:
        legend = beside([(9, wrap(block.legend, style.note, width - 9))])
        legend[0].marks.append(diamond(3, 4.6, 2.4, WHITE, INK))
        needed = width_of(block.legend, style.note) + 9
        if len(strips) == 1 and width_of(block.note, style.note) + needed + 8 < width:
            strips[0].marks.append(Group(width - needed, 0, legend[0].marks))
        else:
            strips += legend
    if any(slot.over for slot in block.slots):
        over = beside([(14, wrap("more than can be carried", style.note, width - 14))])
        over[0].marks.append(Shape(rectangle(0.4, 1.5, 10, 6.5), INK, dashed=True))
        strips += over
    return strips
