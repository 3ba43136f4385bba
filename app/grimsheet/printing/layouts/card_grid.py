"""A page of framed cards with cut marks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from grimsheet.frozen import frozen
from grimsheet.printing.blocks.header import RUNNING, SMALL
from grimsheet.printing.contents.starter_marks import STARTER_NOTE
from grimsheet.printing.options import MARGIN, PrintOptions
from grimsheet.printing.typeset.flow import frames
from grimsheet.printing.typeset.lines import RIGHT, label, shortened, width_of
from grimsheet.printing.typeset.marks import RULE, Bookmark, Group, Mark, Page, Strip, line
from grimsheet.printing.typeset.ornament import border

BLEED = 3  # between the cut and the card's frame
PADDING = 9.5  # between the cut and what the card holds
FOOT = 10  # for the page's number


@dataclass
class Card:
    marks: list[Mark]
    has_starters: bool = False  # it marks some starter content
    is_wide: bool = False  # it takes a whole row
    title: str = ""  # for its bookmark, which a continuation card lacks

    @property
    def with_bookmark(self) -> list[Mark]:
        return [Bookmark(self.title), *self.marks] if self.title else self.marks


@frozen
class CardGrid:
    scale: float
    size: tuple[float, float]
    across: int
    down: int

    @classmethod
    def of_four(cls, options: PrintOptions) -> "CardGrid":
        """Returns the grid for characters. Large print holds two, and turns the paper."""
        width, height = options.paper.size
        return cls(options.scale, (height, width), 2, 1) if options.large else cls(1, (width, height), 2, 2)

    @classmethod
    def of_nine(cls, options: PrintOptions) -> "CardGrid":
        """Returns the grid for spells and items. Large print holds four."""
        side = 2 if options.large else 3
        return cls(options.scale, options.paper.size, side, side)

    @property
    def cell(self) -> tuple[float, float]:
        width, height = ((side - 2 * MARGIN) / self.scale for side in self.size)
        return width / self.across, (height - FOOT) / self.down

    @property
    def inner(self) -> tuple[float, float]:
        return self.cell[0] - 2 * PADDING, self.cell[1] - 2 * PADDING

    @property
    def wide_inner(self) -> tuple[float, float]:
        return self.across * self.cell[0] - 2 * PADDING, self.inner[1]

    def framed(self, marks: list[Mark], has_starters: bool = False, is_wide: bool = False) -> Card:
        width = self.cell[0] * (self.across if is_wide else 1)
        frame = border(width - 2 * BLEED, self.cell[1] - 2 * BLEED, 5)
        return Card([Group(BLEED, BLEED, frame), Group(PADDING, PADDING, marks)], has_starters, is_wide)

    def pages(self, cards: Iterable[Card], first: int = 1, step: int = 1) -> Iterator[Page]:
        """Lays out the cards on pages whose numbers begin at `first`, and go up by `step`."""
        width, height = self.cell
        baseline = self.down * height + FOOT - 2.6
        for count, placed in enumerate(self.batches(cards)):
            marks: list[Mark] = [
                Group(at % self.across * width, at // self.across * height, card.with_bookmark)
                for at, card in placed.items()
            ]
            marks.append(label(f"Page {first + count * step}", SMALL, self.across * width - BLEED, baseline, RIGHT))
            if any(card.has_starters for card in placed.values()):
                marks.append(label(STARTER_NOTE, SMALL, BLEED, baseline))
            yield Page(self.size, self.scale, [*marks, *self._cut_marks(placed)])

    def batches(self, cards: Iterable[Card]) -> Iterator[dict[int, Card]]:
        """Yields each page's cards, by the cell in which they begin."""
        placed: dict[int, Card] = {}
        at = 0
        for card in cards:
            at += -at % self.across if card.is_wide else 0
            if at >= self.across * self.down:
                yield placed
                placed, at = {}, 0
            placed[at] = card
            at += self.across if card.is_wide else 1
        if placed:
            yield placed

    def _cut_marks(self, placed: dict[int, Card]) -> list[Mark]:
        """Draws the marks around and between the cells. None leads into the middle of a wide card."""
        wide_rows = {at // self.across for at, card in placed.items() if card.is_wide}
        xs = [at * self.cell[0] for at in range(self.across + 1)]
        ys = [at * self.cell[1] for at in range(self.down + 1)]
        marks: list[Mark] = [line(x, y, x + way, y, RULE) for y in ys for x, way in ((-2, -9), (xs[-1] + 2, 9))]
        for row, y, way in ((0, -2, -9), (self.down - 1, ys[-1] + 2, 9)):
            marks += [line(x, y, x, y + way, RULE) for x in ((xs[0], xs[-1]) if row in wide_rows else xs)]
        return marks + [line(x - a, y - b, x + a, y + b, RULE) for x in xs for y in ys for a, b in ((2, 0), (0, 2))]


def split_into_cards(strips: list[Strip], name: str, width: float, height: float) -> list[list[Strip]]:
    """Splits the strips among cards. Each card after the first begins with the name and its number."""
    running = 15
    parts = list(frames(strips, height, height - running))
    for number, part in enumerate(parts[1:], 2):
        count = f"card {number} of {len(parts)}"
        short = shortened(name, RUNNING.sized(10), width - width_of(count, SMALL) - 8)
        marks: list[Mark] = [label(short, RUNNING.sized(10), 0, 9), label(count, SMALL, width, 9, RIGHT)]
        part.insert(0, Strip(running - part[0].gap, [*marks, line(0, 12, width, 12, 0, 0.7)]))
    return parts
