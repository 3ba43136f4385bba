"""Makes one PDF of many printable sheets, in any layout."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator

from grimsheet.frozen import frozen
from grimsheet.printing.canvas import PdfWriter
from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.printing.forms.fillable import owner_name
from grimsheet.printing.layouts.ability_cards import item_cards, spell_cards
from grimsheet.printing.layouts.card_grid import CardGrid
from grimsheet.printing.layouts.cards import character_cards
from grimsheet.printing.layouts.encounter import Scene, encounter_pages
from grimsheet.printing.layouts.handout import handout_pages
from grimsheet.printing.layouts.phone import phone_pages
from grimsheet.printing.layouts.roster import roster_pages
from grimsheet.printing.layouts.sheet import sheet_pages
from grimsheet.printing.options import Layout, PrintOptions
from grimsheet.printing.typeset.marks import Page
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import listed

MOST_NAMED = 8
_OWN_PAGES = {Layout.SHEET: sheet_pages, Layout.PHONE: phone_pages}
_CARDS = {
    Layout.CARDS: (CardGrid.of_four, character_cards),
    Layout.SPELLS: (CardGrid.of_nine, spell_cards),
    Layout.ITEMS: (CardGrid.of_nine, item_cards),
}


class NothingToPrint(GrimsheetError):
    """The layout has no page for these characters."""


@frozen
class Pdf:
    data: bytes
    pages: int
    missing: str  # the characters that no font has
    has_gm_notes: bool = False
    remark: str = ""  # on who was left out
    unembedded: str = ""  # the characters whose glyphs are left to the reader

    @property
    def warnings(self) -> tuple[str, ...]:
        return font_warnings(self.missing, self.unembedded)


def render(
    printables: Iterable[PrintableSheet],
    options: PrintOptions,
    title: str,
    attachment: tuple[str, bytes] | None = None,
    on_page: Callable[[], None] = lambda: None,
    scene: Scene | None = None,
) -> Pdf:
    """Makes the PDF. It takes the sheets one at a time, so that a batch's pages are never all in memory."""
    return render_pages(_pages(printables, options, scene or Scene()), options, title, attachment, on_page)


def render_pages(
    pages: Iterable[tuple[str, Page]],
    options: PrintOptions,
    title: str,
    attachment: tuple[str, bytes] | None,
    on_page: Callable[[], None],
) -> Pdf:
    document = PdfWriter(options.flat)
    if attachment:
        document.attach(*attachment)
    for owner, page in pages:
        document.add(page, owner)
        on_page()
    if not document.pages:
        lacking = "items" if options.layout is Layout.ITEMS else "spells or skills"
        raise NothingToPrint(f"There are no {lacking} to put on cards.")
    data = document.finished(title)
    return Pdf(data, document.pages, "".join(document.missing), unembedded="".join(document.unembedded))


def _pages(printables: Iterable[PrintableSheet], options: PrintOptions, scene: Scene) -> Iterator[tuple[str, Page]]:
    """Yields each page with the prefix of its character's fields, or with "" if characters share the page."""
    if options.layout in _OWN_PAGES:
        for position, printable in enumerate(printables, 1):
            yield from ((owner_name(position), page) for page in _OWN_PAGES[options.layout](printable, options))
    elif options.layout is Layout.ENCOUNTER:
        yield from (("", page) for page in encounter_pages(printables, options, scene))
    else:
        yield from (("", page) for page in _shared_pages(printables, options))


def _shared_pages(printables: Iterable[PrintableSheet], options: PrintOptions) -> Iterator[Page]:
    if options.layout is Layout.ROSTER:
        yield from roster_pages(printables, options)
    elif options.layout is Layout.HANDOUT:
        yield from handout_pages(printables, options)
    else:
        grid_for, cards = _CARDS[options.layout]
        grid = grid_for(options)
        yield from grid.pages(cards(printables, grid))


def font_warnings(missing: str, unembedded: str) -> tuple[str, ...]:
    warnings = [missing_warning(missing)] if missing else []
    if unembedded:
        sample = "".join(dict.fromkeys(unembedded))[:MOST_NAMED]
        warnings.append(
            f"This computer has no Chinese, Japanese or Korean font for “{sample}” that can be embedded, so that text "
            "may be blank in some readers and printers. Install one, such as Noto Serif CJK, and restart Grimsheet."
        )
    return tuple(warnings)


def missing_warning(missing: str) -> str:
    """Names the characters that were printed as boxes."""
    characters = list(dict.fromkeys(missing))
    names = [
        f"{c if c.isprintable() else ''} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed').lower()})".strip()
        for c in characters[:MOST_NAMED]
    ]
    if len(characters) > MOST_NAMED:
        names.append(f"{len(characters) - MOST_NAMED} more")
    return f"No font has {listed(names)}. A box is printed instead."
