"""The `encounter` layout: the party's defences, a block for each kind of foe, and the notes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from grimsheet.core.model.character import NpcType
from grimsheet.core.sheets.blocks import Block, Section, Text
from grimsheet.frozen import frozen
from grimsheet.printing.blocks import fight_strips
from grimsheet.printing.blocks.header import title_strips
from grimsheet.printing.blocks.minions import minion_strips
from grimsheet.printing.blocks.sections import heading, heading_again, section
from grimsheet.printing.contents.card_contents import card_contents
from grimsheet.printing.contents.figure_tables import MINIONS, party_tables
from grimsheet.printing.contents.printable import FREE_SPACE, PrintableSheet, shared_credit
from grimsheet.printing.layouts.pages import Pages
from grimsheet.printing.options import PrintOptions
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import RIGHT, Type, label, width_of, wrap
from grimsheet.printing.typeset.marks import INK, Bookmark, Group, Page, Strip, beside, height_of, line, wash
from grimsheet.printing.typeset.style import TIGHT, Style
from grimsheet.statblock.sections import is_empty
from grimsheet.text.words import counted, dotted

BLOCK = Style(8.5, 4, 1, card=True, spacing=1.15)
FOE = Type(Face.BOLD, 13)
TWO_COLUMNS = 440  # the least width for them
KEPT_WHOLE = 0.5  # a block of up to this share of a page's height is never split


@frozen
class Scene:
    """What the page says besides its characters."""

    title: str = "Encounter"
    notes: str = ""
    missing: tuple[str, ...] = ()  # the names of those that the library no longer has
    opening: tuple[Block, ...] = ()  # after the notes: a forecast
    closing: tuple[Block, ...] = ()  # after the foes: the loot


def encounter_pages(
    printables: Iterable[PrintableSheet], options: PrintOptions, scene: Scene, first: int = 0
) -> list[Page]:
    """Returns the encounter's pages. `first` is as in `Pages.finished`."""
    everyone = list(printables)
    party, foes = (
        [printable for printable in everyone if printable.is_party],
        [printable for printable in everyone if not printable.is_party],
    )
    pages = Pages(options, TIGHT, shared_credit(everyone), FREE_SPACE not in options.without)
    pages.ruled_title = "What happened"
    pages.flow(_title(scene.title, party, foes, pages.width))
    _add(
        pages,
        replace(TIGHT, size=9),
        Text("Notes", scene.notes),
        Text("Missing from the library", ", ".join(scene.missing)),
        *scene.opening,
    )
    for table in party_tables(party, options.large):
        pages.flow(section(table, pages.width, TIGHT))
    if minions := [foe for foe in foes if foe.npc_type is NpcType.MINION]:
        pages.flow([Strip(0, [Bookmark(MINIONS)], 4, keep=True), *minion_strips(minions, pages.width)])
    foes = [foe for foe in foes if foe.npc_type is not NpcType.MINION]
    in_two = pages.width >= TWO_COLUMNS
    strips = [strip for foe in foes for strip in _foe(foe, pages.half if in_two else pages.width, pages.height)]
    head = heading(Section("Foes"), pages.width, TIGHT)
    if strips and in_two:
        again = heading_again(Section("Foes"), pages.width, 0.5, TIGHT)
        pages.flow_in_two(head, again, strips, repeats=True)
    elif strips:
        pages.flow([replace(head[0], gap=TIGHT.gap), replace(strips[0], gap=2), *strips[1:]])
    _add(pages, TIGHT, *scene.closing)
    return pages.finished(scene.title, first)


def _add(pages: Pages, style: Style, *blocks: Block) -> None:
    for block in blocks:
        if not is_empty(block):
            strips = section(block, pages.width, style)
            pages.flow(strips if block.title else [strips[0].with_gap(3), *strips[1:]])


def _title(title: str, party: Sequence[PrintableSheet], foes: Sequence[PrintableSheet], width: float) -> list[Strip]:
    games = dict.fromkeys(printable.game for printable in (*party, *foes))
    count = counted(sum(len(foe.members) or 1 for foe in foes), "foe")
    about = dotted(*games, (f"{len(party)} against {count}" if party else count) if foes else "")
    return title_strips(title, about, width)


def _foe(printable: PrintableSheet, width: float, page_height: float) -> list[Strip]:
    contents = card_contents(printable)
    plates, taken = fight_strips.plates(contents.defences)
    name = printable.counted_name
    room = width - taken - 5
    about = dotted(printable.summary, *printable.tags)
    standing, type = printable.standing, Type(Face.SMALL_CAPS, 9)
    title = wrap(name, FOE, width - width_of(standing, type) - 14)
    bar = beside([(4, title)])
    for strip in bar:
        strip.marks.insert(0, wash(0, -0.2, width, strip.height + 0.2))
    bar[0].marks += [label(standing, type, width - 4, 11.4, RIGHT), line(0, 0, width, 0, INK, 1.2)]
    bar[0].marks.append(Bookmark(printable.title))
    bar[0].gap = 12
    lines = wrap(about, BLOCK.aside, room) + fight_strips.score_line(contents.lesser, room, BLOCK, contents.legend)
    top = beside([(0, lines)]) or [Strip(0)]
    top[0].gap = 3
    top[0].marks.append(Group(width - taken - 0.6, 0, plates))
    top[-1].height += max(fight_strips.PLATE[1] + 1 - height_of(top), 0) if plates else 0
    for strip in (*bar[-6:], *top[:5]):
        strip.keep = True
    strips = [*bar, *top, *fight_strips.attribute_band(contents.attributes, width, BLOCK)]
    strips += fight_strips.member_tracks(contents, width, BLOCK, bool(printable.members))
    strips += fight_strips.attack_rows(contents.attacks, width, BLOCK) + fight_strips.lists(contents, width, BLOCK)
    strips += fight_strips.story_lines(contents.main_story, contents.secret, width, BLOCK)
    again = heading_again(Section(name), width, 0.6, BLOCK)
    is_short = height_of(strips) < page_height * KEPT_WHOLE
    for strip in strips:
        strip.repeat, strip.keep = again, strip.keep or is_short
    strips[0].repeat, strips[-1].keep = (), False
    return strips
