"""The `sheet` layout: what is needed at the table first, and all the rest after it."""

from collections.abc import Sequence
from dataclasses import replace

from grimsheet.core.blocks import Abilities, Block, Columns, Slots, Space, Table, Text, Tracks
from grimsheet.printing.flow import take
from grimsheet.printing.header import header
from grimsheet.printing.lines import shortened
from grimsheet.printing.marks import Bookmark, Page, Strip, height_of
from grimsheet.printing.options import Options
from grimsheet.printing.ornament import ruled
from grimsheet.printing.pages import Pages
from grimsheet.printing.sections import heading, section
from grimsheet.printing.style import GUTTER, ROOMY, RULED, TIGHT, Style
from grimsheet.printing.subject import CONTINUED, NOTES, Subject, section_name

TWO_COLUMNS = 440  # the least width for them
LONG_TEXT = 700  # characters; more are set in two columns
LEAST_COLUMN = 150  # columns that do not fit begin on a new page, rather than in less room than this


def sheet_pages(subject: Subject, options: Options) -> list[Page]:
    pages = _filled(subject, options, ROOMY)
    if 1 < len(pages.filled) <= 4 and not options.large:
        # Smaller type is worth it only to save a page.
        pages = min(pages, _filled(subject, options, TIGHT), key=lambda one: len(one.filled))
    pages.filled[0].insert(0, Bookmark(subject.title))
    return pages.finished(subject.name)


def _filled(subject: Subject, options: Options, style: Style) -> Pages:
    pages = Pages(options, style, subject.credit, subject.free_space)
    pages.flow(header(subject, pages.width))
    carried: list[Block] = []
    for part in subject.front:
        if not isinstance(part, Columns):
            _add(pages, part)
        elif pages.width >= TWO_COLUMNS:
            carried += _add_columns(pages, part)
        else:
            for block in part.left + part.right:
                _add(pages, block)
    for block in (*carried, *subject.back):
        _add(pages, block)
    return pages


def _add(pages: Pages, block: Block) -> None:
    style, width = pages.style, pages.width
    if width >= TWO_COLUMNS and _reads_better_in_two(block):
        again = heading(shortened(section_name(block.title), style.heading, width / 2) + CONTINUED, width, style)
        pages.flow_in_two(heading(block.title, width, style), again, section(block, pages.half, style, titled=False))
    elif isinstance(block, Space):
        # Room to write gives way rather than begin a page of its own.
        strips, _ = take(section(block, width, style), 0, pages.room(style.gap), fresh=False)
        pages.flow(strips if len(strips) > 2 else section(block, width, style))
    else:
        pages.flow(section(block, width, style))
    pages.writable = isinstance(block, Space) or block.title == NOTES


def _reads_better_in_two(block: Block) -> bool:
    if isinstance(block, Abilities):
        return len(block.abilities) > 1
    return isinstance(block, Text) and not block.reminder and len(block.text) > LONG_TEXT


def _add_columns(pages: Pages, columns: Columns) -> list[Block]:
    """Columns end with their page. Returns what they could not hold, which follows later at full width."""
    style = pages.style
    left_width = (pages.width - GUTTER) * columns.share
    widths = (left_width, pages.width - GUTTER - left_width)
    room = pages.room(style.gap)
    sides = [
        _column(blocks, width, room, style) for blocks, width in zip((columns.left, columns.right), widths, strict=True)
    ]
    if room < LEAST_COLUMN and any(rest for _, rest in sides):
        pages.turn()
        return _add_columns(pages, columns)
    carried = [block for _, rest in sides for block in rest]
    tallest = max(height_of(strips) for strips, _ in sides)
    for (strips, rest), blocks, width in zip(sides, (columns.left, columns.right), widths, strict=True):
        spare = int((tallest - height_of(strips) + 1) / RULED)
        if not rest and any(isinstance(block, Space) for block in blocks):
            strips[:] = [strip for block in _stretched(blocks, spare) for strip in section(block, width, style)]
        elif pages.free_space:
            strips += ruled(spare, width, RULED)
    pages.put([(0, sides[0][0]), (left_width + GUTTER, sides[1][0])], style.gap)
    return carried


def _stretched(blocks: Sequence[Block], lines: int) -> list[Block]:
    """With so many more lines, shared among the places to write."""
    places = sum(isinstance(block, Space) for block in blocks)
    shares = (lines // places + (at < lines % places) for at in range(places))
    return [replace(one, lines=one.lines + next(shares)) if isinstance(one, Space) else one for one in blocks]


def _column(blocks: Sequence[Block], width: float, room: float, style: Style) -> tuple[list[Strip], list[Block]]:
    """The strips that fit, and the blocks or parts of blocks that do not."""
    strips: list[Strip] = []
    rest: list[Block] = []
    for block in blocks:
        own = section(block, width, style)
        _, end = take(own, 0, room - height_of(strips) - (style.gap if strips else 0), fresh=False)
        if end == len(own):
            strips += own
        elif end and (first_left := own[end].item) and (remainder := _from_item(block, first_left)):
            strips += [strip for strip in own[:end] if strip.item < first_left]
            rest += remainder if not isinstance(block, Space) else []
        else:
            rest.append(block)
    return strips, rest


def _from_item(block: Block, first: int) -> list[Block]:
    """The block from one of its items on, if it is of a kind that can be parted."""
    title = section_name(block.title) + CONTINUED
    match block:
        case Abilities():
            return [replace(block, title=title, abilities=block.abilities[first:])]
        case Table():
            return [replace(block, title=title, rows=block.rows[first:])]
        case Slots():
            return [replace(block, title=title, slots=block.slots[first:])]
        case Tracks():
            return [replace(block, title=title, tracks=block.tracks[first:])]
        case Space():
            return [block]
        case _:
            return []
