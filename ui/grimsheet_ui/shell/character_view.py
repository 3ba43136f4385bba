"""Everything shown for an open character: the header, its game's tabs and the sidebar. There is one for each game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.story_edits import ROLL
from grimsheet_ui.features.pages.notes import NOTES
from grimsheet_ui.fields.game_pages import SHEET, GamePages, PageSpec
from grimsheet_ui.shell.header import Header
from grimsheet_ui.shell.stats_sidebar import StatsSidebar
from grimsheet_ui.shell.tabs import Page, Tab, show_only
from grimsheet_ui.state.binding import MAIN, PLAY, CharacterBinding
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import action_tool
from grimsheet_ui.widgets.layout import column, panel, row
from grimsheet_ui.widgets.overflow import Overflow
from grimsheet_ui.widgets.ring import Ring

STORY = "Story"


def _quick_page(binding: CharacterBinding) -> QLayout:
    from grimsheet_ui.features.gm.quick import quick_page

    return quick_page(binding)


def _numbers_page(pages: GamePages, binding: CharacterBinding) -> QLayout:
    from grimsheet_ui.features.pages.numbers import numbers_page

    return numbers_page(binding, pages.options)


def _story_page(pages: GamePages, binding: CharacterBinding) -> QLayout:
    from grimsheet_ui.features.story.page import story_page

    return story_page(binding, pages)


def _journal_page(binding: CharacterBinding) -> QLayout:
    from grimsheet_ui.fields.journal import journal_page

    return journal_page(binding)


def _page_specs(pages: GamePages) -> list[PageSpec]:
    return [
        PageSpec(
            "Stats",
            _quick_page,
            lambda sheet: sheet.character.quick is not None,
            for_creatures=True,
            help_page="gm.md#creatures",
            tab=SHEET,
        ),
        replace(pages.pages[0], tab=SHEET),
        *pages.pages[1:],
        PageSpec(
            "Numbers",
            partial(_numbers_page, pages),
            for_creatures=True,
            help_page="window.md#why-is-it-that-number",
            tab=SHEET,
        ),
        PageSpec("Play", pages.play, for_creatures=True, help_page="play.md"),
        PageSpec("Profile", partial(_story_page, pages), for_creatures=True, help_page="story.md", tab=STORY),
        PageSpec("Journal", _journal_page, for_creatures=True, help_page="story.md#journal", tab=STORY),
        replace(NOTES, tab=STORY),
    ]


class CharacterView(QWidget):
    def __init__(
        self, editor: Editor, pages: GamePages, sheet: Sheet, actions: Sequence[QAction], parent: QWidget
    ) -> None:
        super().__init__(parent)  # setting the parent later would style every widget again
        self.setProperty("accent", pages.game.key)
        self.help_page = f"{pages.game.key}.md"
        self._binding = CharacterBinding(editor, sheet)
        self.header = Header(self._binding)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Pages")
        self.tabs.tabBar().setAccessibleName("Pages")
        self.sidebar = StatsSidebar(self._binding)
        by_tab: dict[str, list[Page]] = {}
        for spec in _page_specs(pages):
            by_tab.setdefault(spec.tab or spec.title, []).append(Page(editor, spec, self.sidebar))
        self._tabs = [Tab(title, tab_pages) for title, tab_pages in by_tab.items()]
        self.pages = [page for tab in self._tabs for page in tab.pages]
        for tab in self._tabs:
            self.tabs.addTab(tab, tab.title)
            tab.turned.connect(self._page_changed)
            tab.clicked.connect(self._focus_page)
        tools = row(*map(action_tool, actions), gap=2)
        tools.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # or each new name of Undo would repaint the tabs
        self.tabs.setCornerWidget(panel(tools))
        middle = column(self.header, (self.tabs, 1), gap=4)
        middle.setContentsMargins(16, 8, 16, 0)
        side = Overflow(self.sidebar)  # it scrolls by itself when the window is zoomed
        side.setFixedWidth(self.sidebar.maximumWidth())
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(row((middle, 1), side, gap=0))
        self.tabs.currentChanged.connect(self._page_changed)
        self.tabs.tabBarClicked.connect(self._tab_clicked)
        self.header.name.returnPressed.connect(self._focus_page)
        self.sidebar.wanted.connect(self._point_out)

    @property
    def page(self) -> Page:
        """Returns the page in view."""
        return self._tabs[self.tabs.currentIndex()].page

    @property
    def shown_pages(self) -> list[Page]:
        """Returns the pages that the open character has."""
        return [page for page in self.pages if page.is_for(self._binding.sheet)]

    def follow(self, sheet: Sheet) -> None:
        is_another = sheet.character.id != self._binding.character.id
        self._binding.show(sheet)
        for tab in self._tabs:
            tab.offer_pages(sheet)
        show_only(self.tabs, [any(page.is_for(sheet) for page in tab.pages) for tab in self._tabs])
        self.page.follow(sheet, live=True)
        if is_another:
            self._scroll_to_top()

    def _scroll_to_top(self) -> None:
        for page in self.pages:
            page.verticalScrollBar().setValue(0)

    def start(self) -> None:
        """Shows a new character's first page, with the cursor in the name if it has none."""
        self._turn_to(self.shown_pages[0])
        if self._binding.character.name:  # an example comes with a name
            self._focus_page()
        else:
            self.header.name.setFocus()
        self._scroll_to_top()

    def turn(self, by: int) -> None:
        shown = self.shown_pages
        self._turn_to(shown[(shown.index(self.page) + by) % len(shown)])
        self.tabs.tabBar().setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _turn_to(self, page: Page) -> None:
        tab = next(tab for tab in self._tabs if page in tab.pages)
        tab.turn_to(page)
        self.tabs.setCurrentWidget(tab)

    def go_to(self, place: str) -> None:
        if place.startswith(f"{ROLL} "):
            self.show_roll(place.removeprefix(f"{ROLL} "))
            return
        sheet = self._binding.sheet
        for page in self.shown_pages:
            if widget := page.follow(sheet, live=False).places.get(place):
                self._turn_to(page)
                widget.setFocus(Qt.FocusReason.ShortcutFocusReason)
                page.ensureWidgetVisible(widget)
                return

    def _point_out(self, place: str) -> None:
        """Goes to a place and rings it, since the focus alone is easy to miss."""
        self.go_to(place)
        target = self.page.follow(self._binding.sheet, live=False).places.get(place)
        if target and target.isVisible() and not target.size().isEmpty():
            Ring(target, self.page)

    def show_roll(self, key: str) -> None:
        """Turns to the Play page, with this roll set up."""
        from grimsheet_ui.features.play.page import PlayPage

        self.go_to(PLAY)
        for page in self.findChildren(PlayPage):
            page.turn_to(key)

    def _tab_clicked(self, position: int) -> None:
        if position >= 0:
            self.tabs.setCurrentIndex(position)
            self._focus_page()

    def _focus_page(self) -> None:
        """Focuses the page in view: keys that follow a click on its tab are not meant for the roster or the name."""
        main = self.page.follow(self._binding.sheet, live=False).places.get(MAIN)
        (main if main and main.isVisible() else self.page).setFocus(Qt.FocusReason.MouseFocusReason)

    def _page_changed(self) -> None:
        self._binding.preview(None)
        self.page.follow(self._binding.sheet, live=False)
