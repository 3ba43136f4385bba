"""Draws a skill tree, with its tiers across and its branches down. A very large one is parted into panels."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from grimsheet.core.sheets.blocks import Branch, Tree, TreeNode
from grimsheet.core.sheets.tree_edges import Box, course
from grimsheet.printing.contents.starter_marks import STARTER_MARK
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import CENTRE, Type, label, paragraph, shortened, widest_word, width_of, wrap
from grimsheet.printing.typeset.marks import (
    FAINT,
    INK,
    RULE,
    SOFT,
    WHITE,
    Group,
    Mark,
    Shape,
    Strip,
    height_of,
    line,
    stacked,
    together,
    wash,
)
from grimsheet.printing.typeset.ornament import diamond, pointed, rounded
from grimsheet.printing.typeset.style import Style

NAME, TAKEN, LOCKED = (
    Type(Face.REGULAR, 8, spacing=1.1),
    Type(Face.BOLD, 8, spacing=1.1),
    Type(Face.REGULAR, 8, SOFT, 1.1),
)
NOTE = Type(Face.ITALIC, 8, SOFT, 1.1)
BRANCH = Type(Face.BOLD, 8, spacing=1)
HEADING, OVERHANG = 46, 6  # the width of the branches' names, and how far one may reach into the first gutter
GUTTER = 11  # between columns, where the edges run
NARROWEST, WIDEST = 76, 124  # of a column
INSET = 3.5
MOST_LINES = 4
SHORT_NOTE = 8  # characters; such a note may share a line with the name
TALLEST = 500  # of a panel, so that it fits any page

Cell = tuple[int, int]


class _NodeText(NamedTuple):
    """A node's words as they are set. Sheets share it, so its marks must not be changed."""

    marks: Sequence[Mark]
    height: float
    footnote: tuple[str, str] | None = None  # the name and the note, if they did not fit


def tree(block: Tree, width: float, style: Style) -> list[Strip]:
    cells = _cells(block.nodes)
    count = max([*(column for column, _ in cells), *(tier.last for tier in block.tiers)]) + 1
    across = min(max(int((width - HEADING) / NARROWEST), 1), count)
    pitch = min((width - HEADING) / across, WIDEST)
    texts = [_text(node, pitch - GUTTER - 2 * INSET) for node in block.nodes]
    footnotes = [text.footnote for text in texts if text.footnote]
    strips: list[Strip] = []
    drawn: set[tuple[int, int]] = set()
    for first in range(0, count, across):
        columns = range(first, min(first + across, count))
        heights: dict[int, float] = {}
        for (column, row), at in cells.items():
            if column in columns:
                heights[row] = max(heights.get(row, 0), texts[at].height + style.node_padding)
        for rows in _panels(heights, style.node_gap):
            panel = _Panel(block, columns, pitch, width, style)
            panel.draw(rows, cells, texts)
            strips.append(Strip(panel.bottom, panel.marks, gap=style.gap if strips else 2))
            drawn |= panel.edges
    undrawn = (edge for edge in block.edges if edge not in drawn)
    footnotes += [(block.nodes[end].label, f"needs {block.nodes[start].label}") for start, end in undrawn]
    strips[-1].keep = True
    strips += together(_legend(block, width), 4)
    for name, text in footnotes:
        strips += together(paragraph([(name, TAKEN), (text, NAME)], width, hang=7))
    return strips


def _cells(nodes: tuple[TreeNode, ...]) -> dict[Cell, int]:
    """Returns each node's position by its cell. One whose cell is in use moves to the right."""
    cells: dict[Cell, int] = {}
    for at, node in enumerate(nodes):
        column = node.column
        while (column, node.row) in cells:
            column += 1
        cells[column, node.row] = at
    return cells


def _panels(heights: Mapping[int, float], gap: float) -> Iterator[dict[int, float]]:
    """Parts the rows, which are given with their heights, into runs that fit a page."""
    rows: dict[int, float] = {}
    for row in sorted(heights):
        if sum(rows.values()) + gap * 2 * len(rows) + heights[row] > TALLEST:
            yield rows
            rows = {}
        rows[row] = heights[row]
    if rows:
        yield rows


class _Panel:
    """Some of a tree's columns and rows, drawn from the top down."""

    def __init__(self, block: Tree, columns: range, pitch: float, width: float, style: Style) -> None:
        self._block, self._columns, self._pitch, self._width, self._style = block, columns, pitch, width, style
        self.marks: list[Mark] = []
        self.edges: set[tuple[int, int]] = set()
        self.bottom = 0.0

    def _left(self, column: int) -> float:
        return HEADING + GUTTER + (column - self._columns[0]) * self._pitch

    def draw(self, rows: Mapping[int, float], cells: Mapping[Cell, int], texts: list[_NodeText]) -> None:
        tops = self._draw_branches(rows)
        boxes: dict[int, Box] = {}
        for (column, row), at in cells.items():
            if column in self._columns and row in rows:
                middle, half = tops[row] + rows[row] / 2, (texts[at].height + self._style.node_padding) / 2
                boxes[at] = Box(self._left(column), middle - half, self._left(column + 1) - GUTTER, middle + half)
        nodes = self._block.nodes
        self.edges = {(start, end) for start, end in self._block.edges if start in boxes and end in boxes}
        for start, end in sorted(self.edges):
            is_taken = nodes[start].state == nodes[end].state == "taken"
            grey, x, y = INK if is_taken else SOFT, boxes[end].left, boxes[end].middle
            path = course(boxes[start], boxes[end], boxes.values(), GUTTER, self._style.node_gap)
            self.marks.append(Shape(path, grey, None, 1.2 if is_taken else 0.45, closed=False))
            self.marks.append(Shape([(x, y), (x - 3.4, y - 1.8), (x - 3.4, y + 1.8)], None, grey))
        for at, box in boxes.items():
            height = box.bottom - box.top
            self.marks.append(
                _outline(nodes[at].shape, nodes[at].state, box.left, box.top, box.right - box.left, height)
            )
            self.marks.append(Group(box.left + INSET, box.top + (height - texts[at].height) / 2 + 0.3, texts[at].marks))

    def _draw_branches(self, rows: Mapping[int, float]) -> dict[int, float]:
        """Draws the headings of the branches and the tiers, and returns the top of each row."""
        branches: dict[Branch | None, list[int]] = {}
        for row in rows:
            branch = next((branch for branch in self._block.branches if branch.first <= row <= branch.last), None)
            branches.setdefault(branch, []).append(row)
        tops: dict[int, float] = {}
        needs_tiers = bool(self._block.tiers)
        for branch, members in branches.items():
            if needs_tiers and (branch is None or branch.tiered):
                self._draw_tiers()
                needs_tiers = False
            name = _heading(branch.label if branch else "", BRANCH, HEADING + OVERHANG)
            top = self.bottom
            for row in members:
                tops[row] = self.bottom + self._style.node_gap
                self.bottom += self._style.node_gap + rows[row]
            self.bottom = max(self.bottom + self._style.node_gap, top + height_of(name) + 2)
            self.marks.append(stacked(name, 0, (top + self.bottom - height_of(name)) / 2))
            self.marks.append(line(0, self.bottom, self._width, self.bottom, FAINT))
        return tops

    def _draw_tiers(self) -> None:
        top, type = self.bottom + 3, self._style.caption
        height = type.leading + 1 + NOTE.leading * any(tier.gate for tier in self._block.tiers)
        for tier in self._block.tiers:
            first, last = max(tier.first, self._columns[0]), min(tier.last, self._columns[-1])
            if first <= last:
                left, width = self._left(first), (last - first + 1) * self._pitch - GUTTER
                lines = wrap(shortened(tier.label, type, width), type, width, CENTRE)
                lines += wrap(shortened(tier.gate, NOTE, width), NOTE, width, CENTRE)
                self.marks += [
                    wash(left, top, width, height),
                    stacked(lines, left, top + (height - height_of(lines)) / 2),
                ]
        self.bottom = top + height


def _heading(text: str, type: Type, width: float) -> list[Strip]:
    lines = wrap(text, type, width)
    if len(lines) > 2 or widest_word(text, type) > width:
        return wrap(shortened(text, type, width), type, width)
    return lines


@lru_cache(maxsize=4096)
def _text(node: TreeNode, width: float) -> _NodeText:
    type = {"taken": TAKEN, "available": NAME, "locked": LOCKED}[node.state]
    name, note = node.label + STARTER_MARK * node.starter, ", ".join(filter(None, (node.note, node.gate)))
    lines = wrap(name, type, width, CENTRE) + wrap(note, NOTE, width, CENTRE)
    if len(note) <= SHORT_NOTE:
        lines = min(lines, paragraph([(name, type), (note, NOTE)], width, CENTRE), key=len)
    if len(lines) <= MOST_LINES + 1 and widest_word(name, type) <= width:
        return _NodeText(stacked(lines).marks, height_of(lines))
    lines = wrap(shortened(node.label, type, width), type, width, CENTRE)
    return _NodeText(stacked(lines).marks, height_of(lines), (name, note))


@lru_cache(maxsize=8192)
def _outline(shape: str, state: str, x: float, y: float, width: float, height: float) -> Shape:
    if shape == "diamond":
        segments = pointed(x, y, width, height, 5)
    else:
        segments = rounded(x, y, width, height, min(height / 2, 7) if shape == "round" else 1.5)
    if state == "taken":
        return Shape(segments, INK, 0.88, 1.3)
    return Shape(segments, RULE if state == "locked" else INK, WHITE, 0.55, dashed=state == "locked")


def _legend(block: Tree, width: float) -> list[Strip]:
    marks: list[Mark] = []
    x = 1.0
    for state in ("taken", "available", "locked"):
        marks += [_outline("round", state, x, 1.5, 11, 6.5), label(state, LOCKED, x + 14, 7.2)]
        x += 22 + width_of(state, LOCKED)
    note = block.note
    if note and x + 8 + width_of(note, LOCKED) <= width:
        return [Strip(LOCKED.leading, [*marks, diamond(x, 4.7, 1.4, RULE), label(note, LOCKED, x + 8, 7.2)])]
    return [Strip(LOCKED.leading, marks), *wrap(note, LOCKED, width)]
