"""Shows one page of the manual, in the theme's colors and with its pictures fitted to the width."""

import re
from functools import lru_cache

from PySide6.QtCore import QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QColor, QImage, QImageReader, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from grimsheet_ui.features.help.manual import ManualPage
from grimsheet_ui.theme.colors import Colors, colors_of
from grimsheet_ui.theme.fonts import SERIF

MARGIN = 16
MOST_MARKED = 300


def _style(c: Colors) -> str:
    return f"""
    h1, h2, h3 {{ font-family: "{SERIF}"; margin-top: 18px; margin-bottom: 4px; }}
    h1 {{ margin-top: 0; }}
    p, li {{ line-height: 115%; }}
    a {{ color: {c.accent}; }}
    code, pre {{ font-family: "Consolas", "Menlo", "DejaVu Sans Mono", monospace; font-size: 13px; }}
    pre {{ background-color: {c.window}; white-space: pre-wrap; }}
    table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
    th, td {{ padding: 5px 8px; border-bottom: 1px solid {c.line}; }}
    th {{ color: {c.muted}; text-align: left; border-bottom: 1px solid {c.edge}; }}
    p.picture {{ line-height: 100%; }}
    """


@lru_cache(maxsize=12)  # a search shows the same page again at each key
def _scaled(path: str, width: int) -> QImage:
    return QImage(path).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)


class PageView(QTextBrowser):
    """A view of one page. It follows no link and loads nothing by itself: `anchorClicked` says what was asked for."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page of the manual")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(MARGIN)
        self.page: ManualPage | None = None
        self._marked = ""
        self._pictures: dict[str, QImage] = {}
        self._refit = QTimer(self, singleShot=True, interval=0)
        self._refit.timeout.connect(self._fit)
        self._set_for = 0  # the width

    def show_page(self, page: ManualPage, anchor: str = "", marked: str = "") -> None:
        """Shows a page, scrolls to the heading with this anchor, and marks the words of `marked`."""
        self.page, self._marked = page, marked
        self._set()
        if anchor and anchor != page.sections[0].anchor:
            self.scrollToAnchor(anchor)
            self.setTextCursor(self.cursorForPosition(QPoint(MARGIN, MARGIN)))

    def _set(self) -> None:
        assert self.page
        self._set_for = self.width()
        self.document().setDefaultStyleSheet(_style(colors_of(self)))
        html = re.sub(r"<p>(?=\s*<img)", '<p class="picture">', self.page.html).replace("\n</code>", "</code>")
        html = re.sub(r'(<h\d) id="([^"]*)">(.*?)(</h\d>)', r'\1><a name="\2"></a>\3\4', html)
        self._pictures = {}
        self.setHtml(re.sub(r"<img [^>]*>", self._picture, html).replace("<table>", '<table width="100%">'))
        self._mark()

    def _picture(self, tag: re.Match[str]) -> str:
        """Scales a picture beforehand, since Qt would neither fit nor smooth it."""
        assert self.page
        fields: dict[str, str] = dict(re.findall(r'(\w+)="([^"]*)"', tag[0]))
        path = str(self.page.folder / fields["src"])
        size = QImageReader(path).size()
        if size.isEmpty():
            return fields.get("alt", "")
        share = int(fields["width"][:-1]) / 100 if fields.get("width", "").endswith("%") else 1
        width = max(min(size.width(), int((self.width() - 4 * MARGIN) * share)), 1)
        name = f"{width}-{fields['src']}"
        pixels = round(width * self.devicePixelRatioF())
        self._pictures[name] = _scaled(path, pixels)
        height = round(size.height() * width / size.width())
        return f'<img src="{name}" alt="{fields.get("alt", "")}" width="{width}" height="{height}">'

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        return self._pictures.get(QUrl(name).toString(), QImage())

    def _mark(self) -> None:
        colors, marks = colors_of(self), list[QTextEdit.ExtraSelection]()
        for word in self._marked.split():
            found = QTextCursor(self.document())
            while len(marks) < MOST_MARKED and not (found := self.document().find(word, found)).isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(QColor(colors.accent))
                mark.format.setForeground(QColor(colors.on_accent))
                marks.append(mark)
        self.setExtraSelections(marks)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit.start()

    def _fit(self) -> None:
        """Sets the page for a new width, and keeps the reader's place."""
        if self.page and self._set_for != self.width():
            place = self.cursorForPosition(QPoint(MARGIN, MARGIN)).position()
            self._set()
            cursor = self.textCursor()
            cursor.setPosition(place)
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect(cursor).top() - MARGIN // 2)
