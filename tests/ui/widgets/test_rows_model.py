from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPersistentModelIndex
from PySide6.QtTest import QAbstractItemModelTester

from grimsheet_ui.widgets.rows_model import Column, RowsModel


@given(st.lists(st.lists(st.integers(0, 6), max_size=7), max_size=6), st.booleans())
def test_the_model_shows_any_sequence_of_lists_without_a_reset(qapp, lists, keyed):
    columns = [Column("Number", lambda row: row, edit=print), Column("Even", lambda row: row % 2 == 0, edit=print)]
    model = RowsModel(columns, key=(lambda row: row // 2) if keyed else None)
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Fatal, model)
    resets = []
    model.modelReset.connect(lambda: resets.append(1))
    for rows in lists:
        model.set_rows(rows)
        assert [model.index(at, 0).data() for at in range(model.rowCount())] == list(map(str, rows))
    assert resets == []


def test_the_current_row_follows_its_entry(qapp):
    model = RowsModel([Column("", str)])
    model.set_rows("abc")
    current = QPersistentModelIndex(model.index(2, 0))
    for rows in ("bc", "xybc", "xybC"):
        model.set_rows(rows)
    assert (current.row(), current.data()) == (3, "C")
