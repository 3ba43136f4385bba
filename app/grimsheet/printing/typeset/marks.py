"""What a page is made of. Lengths are in points, y runs down the page, and greys run from 0 (black) to 1 (white)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from grimsheet.core.sheets.tree_edges import Segment as Segment
from grimsheet.frozen import frozen
from grimsheet.printing.typeset.scripts import Run

INK, SOFT, RULE, FAINT, WASH, WHITE = 0.0, 0.3, 0.55, 0.76, 0.925, 1.0


@dataclass(slots=True)
class Words:
    x: float
    y: float  # the baseline
    runs: tuple[Run, ...]
    size: float
    grey: float


@dataclass(slots=True)
class Shape:
    segments: Sequence[Segment]
    stroke: float | None = INK
    fill: float | None = None
    weight: float = 0.5
    closed: bool = True
    dashed: bool = False
    operators: str = field(default="", init=False, compare=False)  # kept by the canvas, as many pages share a shape


@frozen(slots=True)
class Picture:
    """A JPEG that covers the box, cut to `outline`."""

    data: bytes
    width: float
    height: float
    outline: Sequence[Segment]


@frozen(slots=True)
class Bookmark:
    title: str
    is_part: bool = False  # the bookmarks up to the next part are listed under it


@frozen(slots=True)
class Anchor:
    """A place that a link can go to, among one character's pages."""

    key: str


@frozen(slots=True)
class Link:
    width: float
    height: float
    anchor: str


@frozen(slots=True)
class TextField:
    """A form field. `shown` is its value as drawn until a reader changes it."""

    key: str
    about: str  # for a tooltip or a screen reader
    value: str
    width: float
    height: float
    size: float
    shown: "Sequence[Mark]"
    multiline: bool = False


@frozen(slots=True)
class TickField:
    key: str
    about: str
    side: float
    crossed: bool


@frozen(slots=True)
class Group:
    x: float
    y: float
    marks: "Sequence[Mark]"


Mark = Words | Shape | Picture | Bookmark | Anchor | Link | TextField | TickField | Group


@dataclass(slots=True)
class Strip:
    """A band across a column that is never split."""

    height: float
    marks: list[Mark] = field(default_factory=list)
    gap: float = 0  # above it, unless it is first in its column
    keep: bool = False  # with the next strip, where that is possible
    item: int = 0  # which of its block's rows or abilities it belongs to
    repeat: "Sequence[Strip]" = ()  # headings to repeat if it comes first in a column

    def with_gap(self, gap: float) -> "Strip":
        return Strip(self.height, self.marks, gap, self.keep, self.item, self.repeat)


@dataclass(slots=True)
class Page:
    """A page of marks. Their origin is the corner of the margins, and they are enlarged by `scale`."""

    size: tuple[float, float]
    scale: float
    marks: list[Mark]


@lru_cache(maxsize=1024, typed=True)
def line(x1: float, y1: float, x2: float, y2: float, grey: float = RULE, weight: float = 0.4) -> Shape:
    return Shape(((x1, y1), (x2, y2)), grey, None, weight, closed=False)


def rectangle(x: float, y: float, width: float, height: float) -> list[Segment]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def wash(x: float, y: float, width: float, height: float) -> Shape:
    return Shape(rectangle(x, y, width, height), None, WASH)


def height_of(strips: Sequence[Strip]) -> float:
    return sum([strip.gap + strip.height for strip in strips]) - strips[0].gap if strips else 0


def stacked(strips: Iterable[Strip], x: float = 0, y: float = 0) -> Group:
    marks: list[Mark] = []
    top = 0.0
    for strip in strips:
        top += strip.gap if marks else 0
        marks.append(Group(0, top, strip.marks))
        top += strip.height
    return Group(x, y, marks)


def beside(columns: Sequence[tuple[float, Sequence[Strip]]]) -> list[Strip]:
    """Joins columns of lines, each at its x, line by line, so that a page may end between any two lines."""
    if len(columns) == 1:
        return [Strip(strip.height, [Group(columns[0][0], 0, strip.marks)]) for strip in columns[0][1]]
    joined = []
    for row in range(max(len(strips) for _, strips in columns)):
        cells = [(x, strips[row]) for x, strips in columns if row < len(strips)]
        joined.append(Strip(max(cell.height for _, cell in cells), [Group(x, 0, cell.marks) for x, cell in cells]))
    return joined


def together(strips: list[Strip], gap: float = 0, item: int = 0) -> list[Strip]:
    """Keeps a short paragraph whole, and a long one from leaving a single line behind."""
    for at, strip in enumerate(strips):
        strip.item = item
        strip.keep = at < len(strips) - 1 and (len(strips) <= 5 or at in (0, len(strips) - 2))
    if strips:
        strips[0].gap = gap
    return strips
