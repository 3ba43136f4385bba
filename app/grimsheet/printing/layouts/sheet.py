"""The `sheet` layout: what is needed at the table first, and all the rest after it."""

from dataclasses import replace
from typing import NamedTuple

from grimsheet.core.sheets.blocks import Abilities, Block, Columns, Space, Text, Tree
from grimsheet.printing.blocks.fight_strips import with_full_stop
from grimsheet.printing.blocks.header import header
from grimsheet.printing.blocks.sections import heading, heading_again, section, shared_section
from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.printing.layouts.columns import add_columns
from grimsheet.printing.layouts.pages import Pages
from grimsheet.printing.options import PrintOptions
from grimsheet.printing.typeset.direction import starts_right_to_left
from grimsheet.printing.typeset.flow import take
from grimsheet.printing.typeset.marks import Bookmark, Page, Strip, height_of
from grimsheet.printing.typeset.style import ROOMY, TIGHT, TIGHTEST, Style
from grimsheet.statblock.sections import GM_NOTES, NOTES, tracks_first
from grimsheet.statblock.story import STORY

TWO_COLUMNS = 440  # the least width for them
LONG_TEXT = 700  # characters; more are set in two columns
NEARLY_EMPTY = 0.2  # the share of a last page that is not worth its paper


class SheetAttempt(NamedTuple):
    pages: Pages
    front: tuple[int, float]  # the page and the height at which what is needed at the table ends

    @property
    def cost(self) -> tuple[int, int]:
        return len(self.pages.filled), self.front[0]

    def might_be_saved(self, share: float) -> bool:
        """Returns whether the last page, or the front's last, holds no more than this share of those before it."""
        used = 0 if self.pages.options.fillable else self.pages.y  # the field for notes grows to fill its page
        ends = ((len(self.pages.filled), used), self.front)
        return any(1 < page <= 4 and y <= (page - 1) * self.pages.height * share for page, y in ends)


def sheet_pages(printable: PrintableSheet, options: PrintOptions) -> list[Page]:
    best = _filled(printable, options, ROOMY, even=False)
    # Evening out the columns, and then smaller type, are worth it only to save a page or keep the front on one.
    for style, even, share in ((ROOMY, True, 0.15), (TIGHT, False, 0.35), (TIGHT, True, 0.45), (TIGHTEST, True, 0.5)):
        if not options.large and best.might_be_saved(share):
            best = min(best, _filled(printable, options, style, even), key=lambda filled: filled.cost)
    for style in (TIGHT, TIGHTEST):
        if not options.large and len(best.pages.filled) > 1 and best.pages.y < best.pages.height * NEARLY_EMPTY:
            shorter = replace(printable, back=tuple(map(_run_together, printable.back)))
            best = min(best, _filled(shorter, options, style, even=True), key=lambda filled: filled.cost[0])
    best.pages.filled[0].insert(0, Bookmark(printable.title))
    return best.pages.finished(printable.name)


def _run_together(block: Block) -> Block:
    """Sets a story or GM notes as a reminder is set, in one paragraph that the heading runs into."""
    if block.key == STORY and isinstance(block, Abilities):
        if not any("\n" in field.text or starts_right_to_left(field.text) for field in block.abilities):
            fields = (replace(field, text=with_full_stop(field.text)) for field in block.abilities)
            return replace(block, abilities=tuple(fields), reminder=True)
    elif block.key == GM_NOTES and isinstance(block, Text):
        return replace(block, reminder=True)
    return block


def _filled(printable: PrintableSheet, options: PrintOptions, style: Style, even: bool) -> SheetAttempt:
    pages = Pages(options, style, printable.footnote, printable.free_space)
    pages.flow(header(printable, pages.width))
    carried: list[Block] = []
    reminders = [part for part in printable.front if isinstance(part, Text | Abilities) and part.reminder]
    reserved = sum(height_of(shared_section(reminder, pages.width, style)) + style.gap for reminder in reminders)
    for part in (part for part in printable.front if part not in reminders):
        if not isinstance(part, Columns):
            _add(pages, part)
        elif pages.width >= TWO_COLUMNS:
            carried += add_columns(pages, part, reserved, even)
        else:
            for block in tracks_first(part.left + part.right):
                _add(pages, block)
    for block in (*carried, *reminders):  # what is the character's own comes first
        _add(pages, block)
    front = len(pages.filled), pages.y
    waiting = list(printable.back)
    while waiting:
        block = waiting.pop(0)
        if isinstance(block, Tree) and height_of(shared_section(block, pages.width, style)) > pages.room(style.gap):
            waiting = _fill_page(pages, waiting)
        _add(pages, block)
    return SheetAttempt(pages, front)


def _fill_page(pages: Pages, blocks: list[Block]) -> list[Block]:
    """Sets the first texts that fit whole in the room that a tree could not use. Returns the other blocks."""
    rest = list(blocks)
    for block in (block for block in blocks if not isinstance(block, Tree)):
        trial = pages.copy()
        _add(trial, block)
        if len(trial.filled) > len(pages.filled) or (isinstance(block, Text) and block.fills):
            break
        _add(pages, block)
        rest.remove(block)
    return rest


def _add(pages: Pages, block: Block) -> None:
    style, width = pages.style, pages.width
    if width >= TWO_COLUMNS and _reads_better_in_two(block):
        again = heading_again(block, width, 0.5, style)
        pages.flow_in_two(heading(block, width, style), again, section(block, pages.half, style, titled=False))
    elif isinstance(block, Space):
        # Room to write gives way rather than begin a page of its own.
        strips, _ = take(section(block, width, style), 0, pages.room(style.gap), fresh=False)
        pages.flow(strips if len(strips) > 2 else section(block, width, style))
    elif isinstance(block, Text) and block.fills and block.key == NOTES:
        pages.flow(_to_the_foot(block, pages))
    else:
        pages.flow(shared_section(block, width, style))
    pages.writable = isinstance(block, Space) or block.key == NOTES


def _to_the_foot(notes: Text, pages: Pages) -> list[Strip]:
    """Draws the notes, with their field grown to the foot of the page."""
    strips = section(notes, pages.width, pages.style)
    spare = pages.room(pages.style.gap) - height_of(strips)
    if spare < 0:
        spare = pages.height - height_of(strips)
    if spare < 0 or not pages.free_space:
        return strips
    taller = replace(notes.fills[0], height=strips[-1].height + spare)
    return section(replace(notes, fills=(taller,)), pages.width, pages.style)


def _reads_better_in_two(block: Block) -> bool:
    if isinstance(block, Abilities):
        return len(block.abilities) > 1 and not block.reminder
    return isinstance(block, Text) and not block.reminder and len(block.text) > LONG_TEXT
