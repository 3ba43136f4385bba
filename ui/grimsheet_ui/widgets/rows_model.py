"""The one table model: immutable rows, and columns that say how to show and edit them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from grimsheet.core.model.entry import STARTER
from grimsheet.frozen import frozen
from grimsheet_ui.theme.colors import Tone, colors_of
from grimsheet_ui.theme.fonts import sans
from grimsheet_ui.theme.icons import icon
from grimsheet_ui.widgets.text import tip

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


@frozen
class Column(Generic[Row]):
    """`value` gives a cell's content: a bool is a check box, and anything else is shown as text.

    With `edit`, the cell can be changed: through a drop-down if there are `choices` (label by value),
    a spin box if there is a `span`, else a text field. `edit` gets the row's position and the new value.
    """

    heading: str
    value: Callable[[Row], object]
    width: int = 0  # 0 shares the width that the other columns leave
    edit: Callable[[int, Any], object] | None = None
    choices: Callable[[], dict[Any, str]] | None = None
    span: range | None = None
    tone: Callable[[Row], Tone | None] | None = None
    tooltip: Callable[[Row], str] | None = None
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    bold: bool = False
    starter: Callable[[Row], bool] | None = None  # whether the row gets the mark of starter content
    widest: int = 0  # the column grows from `width` to this, as its longest text needs

    def text(self, row: Row) -> str:
        value = self.value(row)
        if self.choices:
            return self.choices().get(value, str(value))
        return "" if value is None or isinstance(value, bool) else str(value)


class RowsModel(QAbstractTableModel, Generic[Row]):
    """A table model that never resets, since a reset would drop the current row and close the open editor."""

    def __init__(
        self, columns: Sequence[Column[Row]], parent: QObject | None = None, key: Callable[[Row], object] | None = None
    ) -> None:
        """Without `key`, a row that changes in place is taken to be the same row."""
        super().__init__(parent)
        self.columns = columns
        self.rows: list[Row] = []
        self._key = key

    def set_rows(self, rows: Iterable[Row]) -> bool:
        """Replaces the rows, and tells the views only what differs. Returns whether anything did."""
        old, new = self.rows, list(rows)
        if old == new:
            return False
        start = _common_prefix(old, new)
        tail = _common_prefix(old[start:][::-1], new[start:][::-1])
        old_end, new_end = len(old) - tail, len(new) - tail
        key = self._key or (lambda _: None)
        kept = start + _common_prefix(map(key, old[start:old_end]), map(key, new[start:new_end]))
        if kept > start:
            old[start:kept] = new[start:kept]
            self.refresh(start, kept - 1)
        if old_end > kept:
            self.beginRemoveRows(ROOT, kept, old_end - 1)
            del old[kept:old_end]
            self.endRemoveRows()
        if new_end > kept:
            self.beginInsertRows(ROOT, kept, new_end - 1)
            old[kept:kept] = new[kept:new_end]
            self.endInsertRows()
        return True

    def refresh(self, first: int = 0, last: int | None = None) -> None:
        """Repaints rows that are unchanged, but that the columns would now show differently."""
        if self.rows:
            last = len(self.rows) - 1 if last is None else last
            self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.columns) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Horizontal and 0 <= section < len(self.columns):
            if role == Role.DisplayRole:
                return self.columns[section].heading
            if role == Role.TextAlignmentRole:
                return self.columns[section].align | Qt.AlignmentFlag.AlignVCenter
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        column, flags = self.columns[index.column()], Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if column.edit is None:
            return flags
        is_box = isinstance(column.value(self.rows[index.row()]), bool)
        return flags | (Qt.ItemFlag.ItemIsUserCheckable if is_box else Qt.ItemFlag.ItemIsEditable)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        column, row = self.columns[index.column()], self.rows[index.row()]
        match role:
            case Role.DisplayRole:
                return column.text(row)
            case Role.EditRole:
                return column.value(row)
            case Role.CheckStateRole if isinstance(value := column.value(row), bool):
                return Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
            case Role.DecorationRole if column.starter and column.starter(row):
                return icon("starter", "muted")
            case Role.ToolTipRole | Role.AccessibleDescriptionRole if column.starter and column.starter(row):
                words = f"{STARTER}. {column.tooltip(row) if column.tooltip else ''}"
                return tip(words) if role == Role.ToolTipRole else words
            case Role.ToolTipRole if column.tooltip or not column.width:
                return tip(column.tooltip(row) if column.tooltip else column.text(row))
            case Role.ForegroundRole if column.tone and (tone := column.tone(row)):
                return colors_of(self).tone(tone)
            case Role.TextAlignmentRole:
                return column.align | Qt.AlignmentFlag.AlignVCenter
            case Role.FontRole if column.bold:
                return sans(bold=True)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        edit = self.columns[index.column()].edit if index.isValid() else None
        if edit is None or role not in (Role.EditRole, Role.CheckStateRole):
            return False
        edit(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked if role == Role.CheckStateRole else value)
        return True


def _common_prefix(first: Iterable[object], second: Iterable[object]) -> int:
    """Returns how many leading elements are equal."""
    count = 0
    for a, b in zip(first, second, strict=False):
        if a is not b and a != b:
            break
        count += 1
    return count
