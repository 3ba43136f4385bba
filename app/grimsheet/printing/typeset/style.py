"""The sizes of type and space."""

from functools import cached_property

from grimsheet.frozen import frozen
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import LEADING, SMALLEST, Type
from grimsheet.printing.typeset.marks import SOFT

GUTTER = 14
RULED = 17  # between lines to write on: 6 mm
CARD_RULED = 14


@frozen
class Style:
    size: float
    gap: float  # between blocks
    pad: float  # above and below a row's text
    card: bool = False  # only what is there: no room to write, and inventory as a list
    spacing: float = LEADING
    dense: bool = False  # a spell's figures may share the line of its name
    inset: float = 3  # on each side of a table's cell
    spare_rows: bool = True  # whether a table that has rows gets empty ones to write in
    node_padding: float = 4  # above and below the words of a tree's node, together
    node_gap: float = 2.5  # between a tree's rows

    @cached_property
    def body(self) -> Type:
        return Type(Face.REGULAR, self.size, spacing=self.spacing)

    @cached_property
    def bold(self) -> Type:
        return Type(Face.BOLD, self.size, spacing=self.spacing)

    @cached_property
    def aside(self) -> Type:
        return Type(Face.ITALIC, self.size, SOFT, self.spacing)

    @cached_property
    def note(self) -> Type:
        return Type(Face.REGULAR, max(self.size - 1, SMALLEST), SOFT)

    @cached_property
    def caption(self) -> Type:
        return Type(Face.SMALL_CAPS, self.size, spacing=self.spacing)

    @cached_property
    def heading(self) -> Type:
        return Type(Face.SMALL_CAPS, self.size + (0.5 if self.card else 2.5))


ROOMY = Style(9, 9, 2.4)
TIGHT = Style(8, 6, 1.7, dense=True)
TIGHTEST = Style(8, 4.5, 1.1, spacing=1.12, dense=True, spare_rows=False, node_padding=2.8, node_gap=1.8)
# From the easiest to read to the one that holds most.
CARDS = (
    Style(8.5, 4.5, 1.3, card=True),
    Style(8, 3, 0.8, card=True, spacing=1.12),
    Style(8, 1.2, 0, card=True, spacing=1.06),
)
