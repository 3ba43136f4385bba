"""The manual's window: contents or search results on the left, and the page on the right."""

from pathlib import PurePosixPath

from PySide6.QtCore import QRect, QSignalBlocker, Qt, QTimer, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QMenuBar, QWidget

from grimsheet.text.words import counted, dotted
from grimsheet_ui.features.help.keys import KEYS, keys_page
from grimsheet_ui.features.help.manual import ManualSection, excerpt, read_manual, search
from grimsheet_ui.features.help.page_view import PageView
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.theme.fonts import sans
from grimsheet_ui.widgets.controls import button, search_field, tool
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import column, panel, row
from grimsheet_ui.widgets.lists import DrawnList, draw_text, draw_two_lines
from grimsheet_ui.widgets.rows_model import Column, RowsModel
from grimsheet_ui.widgets.slices import Slices

SIZE = (1100, 780)
LIST_WIDTH = 264
LINE_HEIGHT, RESULT_HEIGHT = 28, 48


class ManualDialog(Dialog):
    """The manual's window. It is not modal, so that it can stay open beside what it explains."""

    def __init__(self, bar: QMenuBar, parent: QWidget) -> None:
        pages = read_manual()
        super().__init__("Manual", parent)
        self._pages = {**pages, KEYS: keys_page(bar)}
        self._trail: list[tuple[str, int]] = []  # the pages that were left, and how far down
        self._filling = False
        self.search = search_field("Search the manual")
        spoken = Column[ManualSection]("", lambda section: section.title, tooltip=lambda _: "")
        self.contents = DrawnList(
            "Contents", RowsModel([spoken], key=lambda section: section), self._draw, self._height
        )
        self.view = PageView()
        self.back = tool("undo", "Back", self._go_back)
        self.back.setShortcut(QKeySequence(QKeySequence.StandardKey.Back))
        side = panel(column(self.search, (self.contents, 1)))
        side.setFixedWidth(LIST_WIDTH)
        page = panel(column(self.view, margin=4), "card")
        self.arrange((row(side, (page, 1), gap=12), 1), tools=(self.back, button("Keys", lambda: self.go_to(KEYS))))
        self.fit(*SIZE)

        QShortcut(QKeySequence.StandardKey.Find, self, self._start_search)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.view.setFocus)
        self.contents.selectionModel().currentChanged.connect(self._show_current)
        self.contents.chosen.connect(lambda: self.view.setFocus())
        self.view.anchorClicked.connect(self._follow)
        Slices(self).start(page.sections for page in self._pages.values())  # ready for the first search

    @property
    def _typed(self) -> str:
        return self.search.text().strip()

    def go_to(self, address: str) -> None:
        """Shows a page, such as "play.md" or "play.md#rolling"."""
        name, _, anchor = address.partition("#")
        if name not in self._pages:
            self.say(f"The manual has no page {name}.")
            return
        with QSignalBlocker(self.search):
            self.search.clear()
        self._show(name, anchor)
        self._list_contents(anchor)
        self.say("")

    def _show(self, name: str, anchor: str) -> None:
        if self.view.page and not self._typed:
            self._trail.append((self.view.page.name, self.view.verticalScrollBar().value()))
        self.view.show_page(self._pages[name], anchor, self._typed)
        self.setWindowTitle(f"{self._pages[name].title} — Manual")
        self.back.setEnabled(bool(self._trail))

    def _go_back(self) -> None:
        *earlier, (name, position) = self._trail
        self.go_to(name)
        self.view.verticalScrollBar().setValue(position)
        self._trail = earlier
        self.back.setEnabled(bool(earlier))

    def _follow(self, link: QUrl) -> None:
        name = PurePosixPath(link.path()).name or (self.view.page.name if self.view.page else "")
        if link.isRelative() and name in self._pages:
            self.go_to(f"{name}#{link.fragment()}")
        else:
            self.say(f"That link leads out of the manual, to {link.toString()}")

    def _list_contents(self, anchor: str = "") -> None:
        """Lists every page, and the headings of the one that is open."""
        rows: list[ManualSection] = []
        for page in self._pages.values():
            rows += page.sections if page is self.view.page else [page.heading]
        own = self.view.page.sections if self.view.page else rows
        self._fill(rows, rows.index(next((section for section in own if section.anchor == anchor), own[0])))

    def _fill(self, rows: list[ManualSection], current: int) -> None:
        self._filling = True
        self.contents.source.set_rows(rows)
        self.contents.doItemsLayout()
        self.contents.setCurrentIndex(self.contents.source.index(current, 0))
        self._filling = False

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _search(self) -> None:
        if not self._typed:
            self._list_contents()
            self.view.setExtraSelections([])
            self.say("")
            return
        found = search(self._pages, self._typed)
        self._fill(found, 0)
        self._show_current()
        self.say(f"Found in {counted(len(found), 'section')}." if found else "The manual has nothing with those words.")

    def _show_current(self) -> None:
        if not self._filling and (section := self.contents.current):
            self._show(section.page, section.anchor)
            if not self._typed:
                # Later, since the rows must not move in the middle of a click.
                QTimer.singleShot(0, self, lambda: self._list_contents(section.anchor))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Lets Up and Down in the search field move through the results."""
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.contents.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _height(self, _section: ManualSection, _width: int) -> int:
        return RESULT_HEIGHT if self._typed else LINE_HEIGHT

    def _draw(self, painter: QPainter, box: QRect, section: ManualSection, colors: Colors) -> None:
        if self._typed:
            title = dotted(*dict.fromkeys((section.title, self._pages[section.page].title)))
            words = excerpt(section, self._typed)
            draw_two_lines(painter, box.adjusted(8, 0, -4, 0), title, words, (colors.ink, colors.muted))
        else:
            indented = box.adjusted(8 + 14 * (section.level - 1), 0, -4, 0)
            draw_text(painter, indented, section.title, sans(bold=section.level == 1), colors.ink)
