"""Draws pages with reportlab."""

import io
import zlib
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from threading import Lock
from typing import Any

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from grimsheet.printing.forms.form import Form, Rectangle
from grimsheet.printing.options import MARGIN
from grimsheet.printing.typeset.font_subset import FontSubset
from grimsheet.printing.typeset.fonts import Face, serif
from grimsheet.printing.typeset.marks import (
    INK,
    Anchor,
    Bookmark,
    Group,
    Link,
    Mark,
    Page,
    Picture,
    Segment,
    Shape,
    TextField,
    TickField,
    Words,
    line,
    rectangle,
)
from grimsheet.printing.typeset.scripts import BOX_WIDTH, TICK_BOX, Run
from grimsheet.printing.typeset.system_fonts import SystemFont

COMPRESSION = 4  # half the time of the usual 6, for a twelfth more bytes
# Documents share the loaded fonts, and reportlab reads through a font's one file position to embed it.
_EMBEDDING = Lock()


class _EarlyCompression:
    """A reportlab filter for one stream, which it compresses on another core while later pages are set."""

    pdfname = "FlateDecode"

    def __init__(self, data: bytes, worker: ThreadPoolExecutor) -> None:
        self._compressed = worker.submit(zlib.compress, data, COMPRESSION)

    def encode(self, _data: bytes) -> bytes:
        return self._compressed.result()


class PdfWriter:
    def __init__(self, flat: bool = False) -> None:
        self._flat = flat
        # `invariant` leaves out the clock, so that the same input gives the same bytes.
        self._file = io.BytesIO()
        font = serif(Face.REGULAR).name  # or the PDF would ask for a Helvetica that it never uses
        self.canvas = Canvas(self._file, invariant=True, pageCompression=1, initialFontName=font)  # type: ignore[arg-type]
        self.missing: dict[str, None] = {}  # characters that no font has, in order of appearance
        self.unembedded: dict[str, None] = {}  # characters whose glyphs are left to the reader
        self.pages = 0
        self._inner: Any = self.canvas  # for fonts and widgets, which the canvas has no public way to add
        self._subsets: dict[SystemFont, FontSubset] = {}
        self._shown = lru_cache(maxsize=4096)(self._operators)  # codes are given out for each document anew
        self._worker = ThreadPoolExecutor(1)  # its thread also ends when an unfinished writer is dropped
        self._form = Form()
        self._appearances = 0
        self._owner = ""
        self._bookmarks = 0
        self._in_a_part = False
        self._top = 0.0
        self._scale = 1.0

    def add(self, page: Page, owner: str = "") -> None:
        """Adds a page. The names of its fields and anchors begin with `owner`."""
        self._owner = owner
        self.canvas.setPageSize(page.size)
        self._top, self._scale = page.size[1] - MARGIN, page.scale
        self.canvas.transform(page.scale, 0, 0, page.scale, MARGIN, self._top)
        self._draw(page.marks, 0, 0)
        self.canvas.showPage()
        drawn = self._inner._doc.Pages.pages[-1]
        filters = [_EarlyCompression(drawn.stream.encode(), self._worker)]
        drawn.Contents = pdfdoc.PDFStream(content=drawn.stream, filters=filters)
        self.pages += 1

    def attach(self, name: str, data: bytes) -> None:
        about = {"Type": pdfdoc.PDFName("EmbeddedFile"), "Params": pdfdoc.PDFDictionary({"Size": len(data)})}
        stream = pdfdoc.PDFStream(pdfdoc.PDFDictionary(about), data, [_EarlyCompression(data, self._worker)])
        text = pdfdoc.PDFString(name)
        file = {"Type": pdfdoc.PDFName("Filespec"), "F": text, "UF": text, "EF": pdfdoc.PDFDictionary({"F": stream})}
        files = pdfdoc.PDFDictionary({"Names": pdfdoc.PDFArray([text, pdfdoc.PDFDictionary(file)])})
        self.canvas.setCatalogEntry("Names", pdfdoc.PDFDictionary({"EmbeddedFiles": files}))

    def finished(self, title: str) -> bytes:
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("Grimsheet")
        if self._bookmarks > 1:
            self.canvas.showOutline()
        if form := self._form.dictionary():
            self.canvas.setCatalogEntry("AcroForm", form)
            self.canvas.setKeywords(self._form.keywords)
        fonts = self._inner._doc.idToObject[pdfdoc.BasicFonts]
        for subset in self._subsets.values():
            fonts[subset.resource] = subset.dictionary()
        self._worker.shutdown()
        with _EMBEDDING:
            self.canvas.save()
        return self._file.getvalue()

    def _draw(self, marks: Iterable[Mark], x: float, y: float) -> None:
        for mark in marks:  # nearly all are of these three kinds, and `match` is slow
            if type(mark) is Group:
                self._draw(mark.marks, x + mark.x, y + mark.y)
            elif type(mark) is Words:
                self._words(mark, x + mark.x, y + mark.y)
            elif type(mark) is Shape:
                self.canvas.addLiteral(_painted(mark, x, y))
            else:
                self._draw_other(mark, x, y)

    def _draw_other(self, mark: Mark, x: float, y: float) -> None:
        match mark:
            case Picture():
                self._picture(mark, x, y)
            case Bookmark():
                self._bookmarks += 1
                key = f"character{self._bookmarks}"
                self.canvas.bookmarkPage(key, fit="XYZ", top=self._top - y * self._scale + 24)
                self.canvas.addOutlineEntry(mark.title, key, int(self._in_a_part and not mark.is_part))
                self._in_a_part |= mark.is_part
            case Anchor():
                top = self._top - y * self._scale + 12
                self.canvas.bookmarkPage(f"{self._owner}.{mark.key}", fit="XYZ", top=top)
            case Link():
                place = self._place(x, y, mark.width, mark.height)
                self.canvas.linkAbsolute("", f"{self._owner}.{mark.anchor}", place)
            case TextField() if self._flat:
                self._draw(mark.shown, x, y)
            case TickField() if self._flat:
                near, far = mark.side * 0.2, mark.side * 0.8
                cross = [line(near, start, far, end, INK, mark.side / 8) for start, end in ((near, far), (far, near))]
                self._draw(cross if mark.crossed else (), x, y)
            case TextField():
                self._text_field(mark, x, y)
            case TickField():
                place = self._place(x, y, mark.side, mark.side)
                self._add_widget(self._form.tick(f"{self._owner}.{mark.key}", mark, place))

    def _place(self, x: float, y: float, width: float, height: float) -> Rectangle:
        left, top = MARGIN + x * self._scale, self._top - y * self._scale
        return left, top - height * self._scale, left + width * self._scale, top

    def _text_field(self, field: TextField, x: float, y: float) -> None:
        self._appearances += 1
        name, scale = f"field{self._appearances}", self._scale
        self.canvas.beginForm(name, 0, 0, field.width * scale, field.height * scale)
        self.canvas.addLiteral(f"/Tx BMC q {scale} 0 0 {scale} 0 {field.height * scale:.2f} cm")
        self._draw(field.shown, 0, 0)
        self.canvas.addLiteral("Q EMC")
        self.canvas.endForm()
        appearance = pdfdoc.PDFObjectReference(pdfdoc.xObjectName(name))
        place = self._place(x, y, field.width, field.height)
        self._add_widget(self._form.text(f"{self._owner}.{field.key}", field, place, field.size * scale, appearance))

    def _add_widget(self, widget: pdfdoc.PDFDictionary) -> None:
        widget["P"] = self._inner._doc.thisPageRef()
        self._inner._addAnnotation(widget)

    def _words(self, words: Words, x: float, y: float) -> None:
        for run in words.runs:
            if run.font is None:
                self._boxes(run, x, y, words.size)
            elif run.text:
                self.canvas.addLiteral(_grey(words.grey))
                if not run.embedded:
                    self.unembedded |= dict.fromkeys(run.text)
                if run.system:
                    self._system_text(run.text, run.system, x, y, words.size)
                elif run.clusters:
                    self._shaped(run, run.font, x, y, words.size)
                else:
                    self._text(run.text, run.font, x, y, words.size)
            x += run.width * words.size

    def _text(self, text: str, font: str, x: float, y: float, size: float) -> None:
        if shown := self._shown(text, font, size):  # written directly: several times quicker than a text object
            self.canvas.addLiteral(f"BT {_point(x, y)} Td {shown} ET")
            return
        pen = self.canvas.beginText(x, -y)
        pen.setFont(font, size)
        pen.textLine(text)  # textOut would measure it again
        self.canvas.drawText(pen)

    def _operators(self, text: str, font: str, size: float) -> str:
        """Returns the PDF operators that show the text in an embedded font, or "" for any other font."""
        face, document = pdfmetrics.getFont(font), self._inner._doc
        if not isinstance(face, TTFont):
            return ""
        return " ".join(
            f"{face.getSubsetInternalName(subset, document)} {size:.2f} Tf <{codes.hex()}> Tj"
            for subset, codes in face.splitString(text, document)
        )

    def _system_text(self, text: str, font: SystemFont, x: float, y: float, size: float) -> None:
        subset = self._subsets.setdefault(font, FontSubset(font, f"System{len(self._subsets)}"))
        self.canvas.addLiteral(f"BT /{subset.resource} {size:.2f} Tf {x:.2f} {-y:.2f} Td {subset.encoded(text)} Tj ET")

    def _shaped(self, run: Run, font: str, x: float, y: float, size: float) -> None:
        for cluster in run.clusters:
            # Joined and reordered glyphs say what they stand for, so that the text can be searched and copied.
            self.canvas.addLiteral(f"/Span <</ActualText <feff{cluster.source.encode('utf-16-be').hex()}>>> BDC")
            for character, right, up in cluster.glyphs:
                self._text(character, font, x + right * size, y - up * size, size)
            self.canvas.addLiteral("EMC")

    def _boxes(self, run: Run, x: float, y: float, size: float) -> None:
        self.missing |= dict.fromkeys(run.text.replace(TICK_BOX, ""))
        for at, character in enumerate(run.text):
            left, side = x + (at * BOX_WIDTH + 0.08) * size, size * 0.7
            outline = rectangle(left, y - side, side, side)
            crossed = [*outline, outline[0], outline[2], outline[1], outline[3]]
            box = Shape(outline if character == TICK_BOX else crossed, weight=size / 17, closed=character == TICK_BOX)
            self.canvas.addLiteral(f"q 1 j {_painted(box, 0, 0)} Q")

    def _picture(self, picture: Picture, x: float, y: float) -> None:
        image = ImageReader(io.BytesIO(picture.data))
        across, down = image.getSize()
        zoom = max(picture.width / across, picture.height / down)
        width, height = across * zoom, down * zoom
        # A tall picture loses more at the foot than at the head, where the face is.
        left, top = x - (width - picture.width) / 2, y - (height - picture.height) / 5
        self.canvas.addLiteral(f"q {_path(picture.outline, x, y)} h W n")
        self.canvas.drawImage(image, left, -top - height, width, height)
        self.canvas.addLiteral("Q")


@lru_cache(maxsize=64, typed=True)
def _grey(grey: float) -> str:
    return f"{grey} g"


def _path(segments: Sequence[Segment], x: float, y: float) -> str:
    steps: list[str] = []
    for segment in segments:
        if len(segment) == 2:
            steps.append(f"{x + segment[0]:.2f} {-y - segment[1]:.2f} {'l' if steps else 'm'}")  # line to, or move to
        else:
            a, b, c, d, e, f = segment
            steps.append(f"{x + a:.2f} {-y - b:.2f} {x + c:.2f} {-y - d:.2f} {x + e:.2f} {-y - f:.2f} c")  # curve to
    return " ".join(steps)


def _painted(shape: Shape, x: float, y: float) -> str:
    """Returns the PDF operators that draw the shape. This is several times quicker than reportlab's paths."""
    if not shape.operators:
        shape.operators = _drawn(
            tuple(shape.segments), shape.closed, shape.stroke, shape.fill, shape.weight, shape.dashed
        )
    return f"q 1 0 0 1 {_point(x, y)} cm {shape.operators} Q"


@lru_cache(maxsize=4096)
def _point(x: float, y: float) -> str:
    return f"{x:z.2f} {-y:z.2f}"  # no "-0.00", since the cache cannot tell that from 0


@lru_cache(maxsize=16_000)
def _drawn(
    segments: tuple[Segment, ...], closed: bool, stroke: float | None, fill: float | None, weight: float, dashed: bool
) -> str:
    """Returns the operators for a shape at the origin. They are cached, since every sheet has the same frames."""
    path = _path(segments, 0, 0) + (" h" if closed else "")
    if stroke is None:
        return f"{fill:.2f} g {path} f"
    pen = f"{stroke:.2f} G {weight:.2f} w [{'1.6 1.4' if dashed else ''}] 0 d"
    return f"{pen} {path} S" if fill is None else f"{pen} {fill:.2f} g {path} B"
