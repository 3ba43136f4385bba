"""The `roster` layout: one line of key stats for each character."""

from collections.abc import Iterable
from itertools import pairwise

from grimsheet.core.sheets.blocks import Abilities, Ability, Table, Text
from grimsheet.printing.blocks.header import GAME, NAME
from grimsheet.printing.blocks.sections import section
from grimsheet.printing.contents.card_contents import attacks_text, card_contents
from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.printing.contents.starter_marks import footnote
from grimsheet.printing.layouts.pages import Pages
from grimsheet.printing.options import PrintOptions
from grimsheet.printing.typeset.flow import take
from grimsheet.printing.typeset.lines import CENTRE, label
from grimsheet.printing.typeset.marks import Bookmark, Page, Strip
from grimsheet.printing.typeset.ornament import flourish
from grimsheet.printing.typeset.style import Style
from grimsheet.statblock.sections import GM_NOTES
from grimsheet.text.words import counted, dotted

STYLE = Style(9, 12, 3.6)


def roster_pages(printables: Iterable[PrintableSheet], options: PrintOptions) -> list[Page]:
    # Characters of one group share a table when they share its columns.
    tables: dict[tuple[str, ...], list[PrintableSheet]] = {}
    for printable in printables:
        key = (
            dotted(printable.group, printable.game),
            printable.level_label,
            *(score.label for score in printable.key_stats),
        )
        tables.setdefault(key, []).append(printable)
    everyone = [printable for members in tables.values() for printable in members]
    credit = "Grimsheet is unofficial. Each game belongs to its makers."
    credit = footnote(credit, any(printable.has_starters for printable in everyone))
    pages = Pages(options, STYLE, credit, everyone[0].free_space)
    middle = pages.width / 2
    title = [
        label("Roster", NAME, middle, 24, CENTRE),
        label(counted(len(everyone), "character"), GAME, middle, 41, CENTRE),
    ]
    pages.flow([Strip(54, [*title, *flourish(0, 51, pages.width)])])
    for group in dict.fromkeys(key[0] for key in tables):
        for at, key in enumerate(key for key in tables if key[0] == group):
            labels = [_short(label) if options.large else label for label in key[1:]]
            # A group's further tables go without its name, unless one would open a page.
            table = _table(group, labels, tables[key], continued=at > 0)
            bare = _strips(table, tables[key], pages.width, titled=False) if at else []
            follows = bare and take(bare, 0, pages.room(bare[0].gap), fresh=False)[0]
            pages.flow(bare if follows else _strips(table, tables[key], pages.width, titled=True))
    gm_notes = tuple(
        Ability(printable.name, text=block.text)
        for printable in everyone
        for block in printable.back
        if isinstance(block, Text) and block.key == GM_NOTES
    )
    pages.flow(section(Abilities("GM notes", gm_notes), pages.width, STYLE))
    return pages.finished("Roster")


def _short(label: str) -> str:
    """Abbreviates a heading, since large print has no room for a name beside every heading in full."""
    if label == "Level":
        return "Lvl"
    return f"{label[:4]}." if len(label) > 7 and " " not in label else label


def _table(title: str, labels: list[str], members: list[PrintableSheet], continued: bool) -> Table:
    rows = tuple(
        (
            member.name,
            member.summary,
            member.level,
            *(score.value for score in member.key_stats),
            attacks_text(card_contents(member)),
        )
        for member in members
    )
    widths = (2.6, 2.7, 0.7, *[0.9] * (len(labels) - 1), 4)
    return Table(title, ("Name", "", *labels, "Attacks"), widths, rows, continued=continued)


def _strips(table: Table, members: list[PrintableSheet], width: float, titled: bool) -> list[Strip]:
    strips = section(table, width, STYLE, titled)
    for strip, following in pairwise(strips):
        strip.keep = strip.keep or strip.item == following.item  # the end of a row means nothing without its name
    # The headings count as the first row's, so a row's last strip is the one that is surely on its page.
    for item, strip in {strip.item: strip for strip in strips}.items():
        strip.marks.append(Bookmark(members[item].title))
    return strips
