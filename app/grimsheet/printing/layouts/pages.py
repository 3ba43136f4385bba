"""Framed pages that are filled from the top."""

from collections.abc import Sequence
from copy import copy

from grimsheet.core.sheets.blocks import Section
from grimsheet.printing.blocks.header import footer
from grimsheet.printing.blocks.sections import heading
from grimsheet.printing.options import MARGIN, Layout, PrintOptions
from grimsheet.printing.typeset.flow import take, take_two, without_repeats
from grimsheet.printing.typeset.marks import Group, Mark, Page, Strip, height_of, stacked
from grimsheet.printing.typeset.ornament import border, ruled
from grimsheet.printing.typeset.style import GUTTER, RULED, Style

PADDING = 13  # between the frame and what it holds


class Pages:
    def __init__(self, options: PrintOptions, style: Style, credit: str, free_space: bool = False) -> None:
        self.options, self.style, self.credit, self.free_space = options, style, credit, free_space
        short, long = options.paper.size
        self.size = (long, short) if options.layout is Layout.ROSTER else (short, long)
        self.outer_width, full_height = ((side - 2 * MARGIN) / options.scale for side in self.size)
        self.outer_height = full_height - footer(credit, "", "", self.outer_width).height
        self.width, self.height = self.outer_width - 2 * PADDING, self.outer_height - 2 * PADDING
        self.filled: list[list[Mark]] = [[]]
        self.y = 0.0
        self.ruled_title = "Notes"
        self.writable = False  # whether ruled lines may follow what came last without a heading of their own

    @property
    def half(self) -> float:
        return (self.width - GUTTER) / 2

    def copy(self) -> "Pages":
        """Returns pages on which to try something, without changing these."""
        trial = copy(self)
        trial.filled = [*self.filled[:-1], list(self.filled[-1])]
        return trial

    def room(self, gap: float) -> float:
        return self.height - self.y - (gap if self.y else 0)

    def put(self, columns: Sequence[tuple[float, Sequence[Strip]]], gap: float) -> None:
        """Places columns, each at its x, that the caller knows to fit."""
        self.y += gap if self.y else 0
        self.filled[-1] += [stacked(strips, x, self.y) for x, strips in columns]
        self.y += max(height_of(strips) for _, strips in columns)
        self.writable = False

    def flow(self, strips: Sequence[Strip]) -> None:
        start = 0
        while start < len(strips):
            gap = strips[start].gap
            taken, start = take(strips, start, self.room(gap), fresh=not self.y)
            if taken:
                self.put([(0, taken)], gap)
            if start < len(strips):
                self.turn()

    def flow_in_two(
        self, head: list[Strip], again: list[Strip], strips: Sequence[Strip], repeats: bool = False
    ) -> None:
        """Flows the strips in two columns under `head`, and under `again` on later pages.

        With `repeats`, a column also begins with its first strip's own headings.
        """
        if height_of(head) > 60:
            self.flow(head)
            head = []
        strips, start = strips if repeats else without_repeats(strips), 0
        while start < len(strips):
            above = again if start else head
            left, right, start = take_two(strips, start, self.room(self.style.gap) - height_of(above) - 2, not self.y)
            if left:
                self.put([(0, above)], self.style.gap)
                self.put([(0, left), (self.half + GUTTER, right)], 2)
            if start < len(strips):
                self.turn()

    def turn(self) -> None:
        self.rule_the_rest()
        self.filled.append([])
        self.y = 0

    def rule_the_rest(self) -> None:
        head = [] if self.writable else heading(Section(self.ruled_title), self.width, self.style)
        gap = self.style.gap if head else 0
        count = int((self.room(gap) - height_of(head)) / RULED)
        # Nobody can type on ruled lines.
        if self.free_space and count > 0 and not self.options.fillable:
            self.put([(0, head + ruled(count, self.width, RULED))], gap)

    def finished(self, name: str, first: int = 0) -> list[Page]:
        """Returns the pages. With `first`, they are part of a longer document, and are numbered from there."""
        self.rule_the_rest()
        frame = border(self.outer_width, self.outer_height)
        pages = []
        for number, marks in enumerate(self.filled, first or 1):
            count = f"Page {number}" if first else f"Page {number} of {len(self.filled)}"
            foot = footer(self.credit, name, count, self.outer_width)
            whole = [*frame, Group(PADDING, PADDING, marks), Group(0, self.outer_height, foot.marks)]
            pages.append(Page(self.size, self.options.scale, whole))
        return pages
