import pytest

from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from support.window import settle

SHORT, LONG = "Rope", "A coil of rope that is far too long for one line. " * 6


@pytest.mark.parametrize("scrolls", [False, True])
def test_a_rows_height_follows_its_text_and_the_tables_width(qtbot, scrolls):
    table = TableView("Items", [Column("Item", lambda text: text)], wrap=True, scrolls=scrolls)
    qtbot.addWidget(table)

    def heights(*rows):
        table.set_rows(rows)
        settle()
        return [table.rowHeight(at) for at in range(len(rows))]

    table.set_rows([SHORT, LONG])
    table.setFixedSize(300, 600)
    table.show()
    low, high = heights(SHORT, LONG)
    assert high > 2 * low
    assert heights(LONG, SHORT, LONG) == [high, low, high]
    table.setFixedWidth(600)
    assert low < heights(LONG, SHORT, LONG)[0] < high
