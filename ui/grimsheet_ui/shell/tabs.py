"""A character's tabs, each of which holds one page or a few."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QTabWidget, QWidget

from grimsheet.core.sheets.sheet import Sheet
from grimsheet_ui.fields.game_pages import PageSpec
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.layout import GRID, Scroll, column, order_tabs, panel


def show_only(tabs: QTabWidget | QTabBar, shown: Sequence[bool]) -> None:
    """Hides the tabs that are not `shown`, without a signal. If the current one goes, the first takes over."""
    with QSignalBlocker(tabs):
        current = tabs.currentIndex()
        for position, visible in enumerate(shown):
            if tabs.isTabVisible(position) != visible:
                tabs.setTabVisible(position, visible)
        tabs.setCurrentIndex(current if shown[current] else shown.index(True))


class Page(Scroll):
    """One page of a character. Only the page in view follows edits; the others catch up when they are shown."""

    def __init__(self, editor: Editor, spec: PageSpec, sidebar: QWidget) -> None:
        super().__init__()
        self._editor, self.spec, self._sidebar = editor, spec, sidebar
        self._binding: CharacterBinding | None = None
        self.help_page = spec.help_page
        self.setAccessibleName(spec.title)

    def is_for(self, sheet: Sheet) -> bool:
        return self.spec.shown(sheet) and (sheet.character.quick is None or self.spec.for_creatures)

    def follow(self, sheet: Sheet, live: bool) -> CharacterBinding:
        if self._binding is None:
            self._binding = CharacterBinding(self._editor, sheet)
            layout = self.spec.build(self._binding)
            layout.setContentsMargins(0, 0 if self.spec.tab else 2 * GRID, 0, GRID)
            body = panel(layout)
            self.setWidget(body)
            order_tabs(body, self._sidebar)
        elif live or sheet is not self._binding.sheet:
            self._binding.show(sheet, live)
        return self._binding


class Tab(QWidget):
    """A tab with several pages names them in a row of its own."""

    turned = Signal()
    clicked = Signal()  # on a page's name, after turning to it

    def __init__(self, title: str, pages: Sequence[Page]) -> None:
        super().__init__()
        self.title, self.pages = title, pages
        self.bar = QTabBar(expanding=False)
        self.bar.setProperty("role", "pages")
        self.bar.setAccessibleName(f"Pages of {title}")
        self._stack = QStackedWidget()
        for page in pages:
            self.bar.addTab(page.spec.title)
            self._stack.addWidget(page)
        self.setLayout(column(self.bar, (self._stack, 1), gap=0))
        self.bar.setVisible(len(pages) > 1)
        self.bar.currentChanged.connect(self._stack.setCurrentIndex)
        self.bar.currentChanged.connect(self.turned)
        self.bar.tabBarClicked.connect(self._click)

    @property
    def page(self) -> Page:
        return self.pages[self.bar.currentIndex()]

    def turn_to(self, page: Page) -> None:
        self.bar.setCurrentIndex(self.pages.index(page))

    def offer_pages(self, sheet: Sheet) -> None:
        shown = [page.is_for(sheet) for page in self.pages]
        if any(shown):
            show_only(self.bar, shown)
            self._stack.setCurrentWidget(self.page)

    def _click(self, position: int) -> None:
        if position >= 0:
            self.bar.setCurrentIndex(position)
            self.clicked.emit()
