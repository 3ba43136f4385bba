"""A game's figures and tables, read through the character so that its house rules apply."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from importlib.resources.abc import Traversable

from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Name, Record, Whole
from grimsheet.core.stats.stat import Basis, Op, Step
from grimsheet.frozen import frozen

FIGURE = "figure "  # before a key, to tell it from a stat’s
Value = int | tuple[int | None, ...]


class HouseRule(Record):
    """A replacement for one figure or table. A null in a table is a cell left blank."""

    figure: Public[Name]
    value: Public[Whole | tuple[Whole | None, ...]]

    identity = ("figure",)
    verbs = ("took on", "dropped")

    def called(self, label: Callable[[str], str]) -> str:
        return f"the house rule for {label(FIGURE + self.figure)}"


@frozen(slots=True)
class Figure:
    """A number, a table whose first cell is for `first`, or, with no value, a rule that only has a reason."""

    label: str
    basis: Basis
    reason: str = ""
    value: Value = 0
    first: int = 0
    fixed: bool = False  # it has no value to change
    least: int | None = None  # the lowest value for a house rule, where `span` cannot infer it
    by: str = ""  # what a table's rows are: "Level"
    rows: tuple[str, ...] = ()  # their names, where they are not numbers
    starter: tuple[int, ...] = ()  # a table of Grimsheet's own, on offer as a house rule where the text has none

    @property
    def is_starter(self) -> bool:
        """Returns whether the table in use is Grimsheet's own."""
        return self.value == self.starter

    def house_ruled(self, value: Value) -> "Figure":
        reason = "Grimsheet starter content, taken as a house rule." if value == self.starter else ""
        return replace(self, value=value, basis=Basis.HOUSE, reason=reason)

    @property
    def span(self) -> range:
        """Returns the values that a house rule may give the figure, or each of its cells."""
        usual = [cell or 0 for cell in (self.value if isinstance(self.value, tuple) else (self.value,))]
        least = self.least
        if least is None:
            least = -99 if min(usual) < 0 else 0
        return range(least, max(99, 10 * max(usual)) + 1)

    @property
    def has_blanks(self) -> bool:
        return isinstance(self.value, tuple) and None in self.value

    def row_name(self, position: int) -> str:
        return self.rows[position] if self.rows else str(self.first + position)

    @property
    def number(self) -> int:
        assert isinstance(self.value, int), f"{self.label} is a table"
        return self.value

    @property
    def cells(self) -> tuple[int | None, ...]:
        assert isinstance(self.value, tuple), f"{self.label} is not a table"
        return self.value

    def lookup(self, row: int) -> int | None:
        """Returns the cell for `row`. A blank repeats the cell before it, and a row past either end gets that end."""
        for cell in self.cells[max(row - self.first, 0) :: -1]:
            if cell is not None:
                return cell
        return None

    def at(self, row: int) -> int:
        return self.lookup(row) or 0

    def step(self, amount: float | None = None, label: str = "", op: Op = Op.ADD) -> Step:
        """Returns a step with this figure's basis and reason. The amount and label default to the figure's own."""
        return Step(label or self.label, op, self.number if amount is None else amount, self.basis, self.reason)


Figures = Mapping[str, Figure]


def read_figures(file: Traversable) -> Figures:
    """Reads a game's figures.toml, in which a table of blanks is written as its length: `blank = 20`."""
    figures = {}
    for key, fields in tomllib.loads(file.read_text(encoding="utf-8")).items():
        fields |= {"fixed": not fields.keys() & {"value", "blank"}, "rows": tuple(fields.get("rows", ()))}
        fields["starter"] = tuple(fields.get("starter", ()))
        value = [None] * fields.pop("blank") if "blank" in fields else fields.get("value", 0)
        fields |= {"value": tuple(value) if isinstance(value, list) else value, "basis": Basis(fields["basis"])}
        figures[key] = Figure(**fields)
    return figures


def house_ruled(figures: Figures, rules: Iterable[HouseRule]) -> Figures:
    changed = {rule.figure: figures[rule.figure].house_ruled(rule.value) for rule in rules}
    return {**figures, **changed} if changed else figures
