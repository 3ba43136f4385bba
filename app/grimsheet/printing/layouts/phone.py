"""The `phone` layout: one narrow column that reads without zooming, with links between its sections."""

from collections.abc import Sequence
from dataclasses import replace

from grimsheet.core.sheets.blocks import Abilities, Ability, Block, Boxes, Scores, Slots, Space, Table, Tree
from grimsheet.printing.blocks.header import RUNNING, SMALL, portrait
from grimsheet.printing.blocks.sections import section
from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.printing.options import LARGE_PRINT, MARGIN, PrintOptions
from grimsheet.printing.typeset.flow import take
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import CENTRE, RIGHT, Type, label, shortened, shrunk, width_of, wrap
from grimsheet.printing.typeset.marks import (
    RULE,
    SOFT,
    WASH,
    Anchor,
    Bookmark,
    Group,
    Link,
    Mark,
    Page,
    Shape,
    Strip,
    beside,
    height_of,
    line,
    stacked,
    together,
)
from grimsheet.printing.typeset.ornament import flourish, rounded
from grimsheet.printing.typeset.style import Style
from grimsheet.statblock.sections import is_empty, tracks_first
from grimsheet.text.words import dotted

SIZE = (320, 660)  # a phone's proportions, so that one page is one screen
SCALE = 1.25
STYLE = Style(9, 9, 3)
BAR = 22  # at the foot of each page
BUTTON = 17
INDEX = "index"
PORTRAIT = (38, 47)


def phone_pages(printable: PrintableSheet, options: PrintOptions) -> list[Page]:
    scale = LARGE_PRINT * 1.1 if options.large else SCALE
    width, height = ((side - 2 * MARGIN) / scale for side in SIZE)
    blocks = [_narrowed(block) for block in tracks_first(printable.blocks) if not isinstance(block, Space)]
    blocks = [block for block in blocks if not is_empty(block)]
    strips = _header(printable, width)
    strips += _index(blocks, width)
    for at, block in enumerate(blocks):
        own = section(block, width, STYLE)
        strips += [replace(own[0], marks=[*own[0].marks, Anchor(str(at))]), *own[1:]]
    strips[-1].keep = True  # or the credit could be alone on a page
    strips += together(wrap(printable.footnote, SMALL, width), gap=8)
    filled, start = [], 0
    while start < len(strips):
        taken, start = take(strips, start, height - BAR, fresh=True)
        filled.append(taken)
    pages = []
    for number, taken in enumerate(filled, 1):
        bar = _bar(printable.name, f"{number} of {len(filled)}", width)
        pages.append(Page(SIZE, scale, [stacked(taken), Group(0, height - BAR, bar)]))
    pages[0].marks.insert(0, Bookmark(printable.title))
    return pages


def _header(printable: PrintableSheet, width: float) -> list[Strip]:
    left = PORTRAIT[0] + 8 if printable.portrait else 0
    room = width - left
    lines = wrap(printable.game, Type(Face.SMALL_CAPS, 9, SOFT), room)
    lines += wrap(printable.name, shrunk(printable.name, Type(Face.BOLD, 19), room, 12), room)
    lines += wrap(dotted(printable.standing, printable.summary), Type(Face.ITALIC, 9.5), room)
    strips = beside([(left, lines + wrap(", ".join(printable.tags), SMALL, room))])
    if printable.portrait:
        strips[0].marks.append(Group(0.5, 0.5, portrait(printable.portrait, *PORTRAIT)))
        strips[-1].height += max(PORTRAIT[1] + 1 - height_of(strips), 0)
    return [*strips, Strip(10, flourish(0, 5, width))]


def _index(blocks: Sequence[Block], width: float) -> list[Strip]:
    """Draws a button for each section, as many to a line as fit."""
    rows = [Strip(BUTTON, [Anchor(INDEX)], gap=2)]
    x = 0.0
    for at, block in enumerate(blocks):
        marks, needed = _button(shortened(block.title, RUNNING, width - 12), str(at))
        if x + needed > width:
            rows.append(Strip(BUTTON, gap=2.5))
            x = 0
        rows[-1].marks.append(Group(x, 0, marks))
        x += needed + 2.5
    return rows


def _button(text: str, anchor: str) -> tuple[list[Mark], float]:
    width = width_of(text, RUNNING) + 10
    face = Shape(rounded(0, 0, width, BUTTON, 4), RULE, WASH)
    return [face, label(text, RUNNING, width / 2, BUTTON / 2 + 2.7, CENTRE), Link(width, BUTTON, anchor)], width


def _bar(name: str, number: str, width: float) -> list[Mark]:
    button, used = _button("Sections", INDEX)
    end, baseline = width - width_of(number, SMALL) - 6, BAR - BUTTON / 2 + 2.7
    return [
        line(0, 2.5, width, 2.5),
        Group(0, BAR - BUTTON, button),
        label(shortened(name, RUNNING, end - used - 6), RUNNING, end, baseline, RIGHT),
        label(number, SMALL, width, baseline, RIGHT),
    ]


def _narrowed(block: Block) -> Block:
    """Returns the block without its room to write by hand, and as a list if it is too wide for the page."""
    match block:
        case Scores():
            return replace(block, large=False)
        case Table() if len(block.headings) > 3:
            rows = tuple(_row_as_ability(block.headings, row) for row in block.rows)
            return Abilities(block.title, rows, key=block.key, aside=block.aside)
        case Table():
            return replace(block, spare=0)
        case Slots():
            last = max((at for at, slot in enumerate(block.slots) if slot.label), default=0)
            return replace(block, slots=block.slots[: last + 1])
        case Tree():
            return Abilities(block.title, _tree_as_list(block), key=block.key, aside=block.aside)
        case _:
            return block


def _row_as_ability(headings: Sequence[str], row: Sequence[str | Boxes]) -> Ability:
    cells = list(zip(headings, row, strict=True))[1:]
    text = dotted(*(_labelled(name, cell) for name, cell in cells if isinstance(cell, str) and cell))
    boxes = next((cell for cell in row if isinstance(cell, Boxes)), Boxes(0))
    return Ability(str(row[0]), text=text, boxes=boxes.count, crossed=boxes.crossed, fill=boxes.fill)


def _labelled(heading: str, cell: str) -> str:
    """Puts the column's heading before a cell that starts with a figure. Words need none."""
    return f"{heading}\xa0{cell}" if any(map(str.isdigit, cell.partition(" ")[0])) else cell


def _tree_as_list(tree: Tree) -> tuple[Ability, ...]:
    lists = []
    for state, title in (("taken", "Taken"), ("available", "Available"), ("locked", "Locked")):
        nodes = [node for node in tree.nodes if node.state == state]
        if nodes:
            names = (f"{node.label} ({node.note})" if node.note else node.label for node in nodes)
            lists.append(Ability(title, text=", ".join(names)))
    return (*lists, Ability("", text=tree.note)) if tree.note else tuple(lists)
