"""The `night` layout: an overview, each fight, the cards, and last the players' handouts on sheets of their own."""

from collections.abc import Iterator, Sequence
from itertools import chain
from textwrap import shorten

from grimsheet.core.model.character import NpcType
from grimsheet.core.model.story import LOOKS, TRADE, WANT
from grimsheet.core.sheets.blocks import Block, Table, Text
from grimsheet.frozen import frozen
from grimsheet.printing.blocks.header import SMALL, title_strips
from grimsheet.printing.blocks.sections import section
from grimsheet.printing.contents.card_contents import card_contents
from grimsheet.printing.contents.figure_tables import MINIONS, party_overview
from grimsheet.printing.contents.printable import FREE_SPACE, PrintableSheet, shared_credit
from grimsheet.printing.layouts.card_grid import Card, CardGrid
from grimsheet.printing.layouts.cards import character_cards
from grimsheet.printing.layouts.encounter import Scene, encounter_pages
from grimsheet.printing.layouts.handout import handout_pages
from grimsheet.printing.layouts.pages import Pages
from grimsheet.printing.layouts.sheet import sheet_pages
from grimsheet.printing.options import MARGIN, PrintOptions
from grimsheet.printing.typeset.lines import CENTRE, label
from grimsheet.printing.typeset.marks import Bookmark, Page, Strip
from grimsheet.printing.typeset.style import Style
from grimsheet.text.words import counted, dotted

OVERVIEW, CARDS, HANDOUTS, SHEETS = "Overview", "Cards", "Handouts for the players", "Players’ sheets"
BLANK = "This side is blank, so that nothing is on the back of a handout."
LONGEST = 100  # letters of a story's line in the overview; the card has them all
STYLE = Style(9, 8, 2)


@frozen
class PrintedFight:
    scene: Scene
    combatants: Sequence[PrintableSheet]
    odds: tuple[str, ...]  # under `Packet.odds`

    @property
    def foes(self) -> str:
        return ", ".join(combatant.counted_name for combatant in self.combatants if not combatant.is_party)


@frozen
class Packet:
    title: str
    notes: Sequence[Text]
    party: Sequence[PrintableSheet]
    odds: tuple[str, ...]  # the headings of the forecasts' figures in the overview
    fights: Sequence[PrintedFight]
    people: Sequence[PrintableSheet]  # those who get a card
    handouts: Sequence[PrintableSheet]
    items: Sequence[PrintableSheet]
    sheets: Sequence[PrintableSheet]  # for players to keep


def night_pages(packet: Packet, options: PrintOptions) -> Iterator[Page]:
    """Yields the packet's pages, which are numbered right through."""
    grid = CardGrid.of_four(options)
    cards = list(character_cards(packet.people, grid))
    # The overview names the later pages, so a draft of it is set first, to know its length.
    draft = _overview(packet, options, [0] * len(packet.fights), _card_pages(cards, grid, 0), 0)
    number = len(draft.filled) + 1
    own: list[Page] = []
    fight_pages = []
    for fight in packet.fights:
        fight_pages.append(number + len(own))
        own += _part(fight.scene.title, encounter_pages(fight.combatants, options, fight.scene, fight_pages[-1]))
    card_pages = _card_pages(cards, grid, number + len(own))
    own += _part(CARDS, list(grid.pages(cards, number + len(own))))
    # A sheet of paper begins with an odd page.
    first_handout = (number + len(own)) | 1
    handouts = _part(HANDOUTS, list(handout_pages(packet.handouts, options, packet.items, first_handout, step=2)))
    sheets = [sheet_pages(sheet, options) for sheet in packet.sheets]
    _part(SHEETS, sheets[0] if sheets else [])
    overview = _overview(packet, options, fight_pages, card_pages, first_handout if handouts or sheets else 0)
    yield from _part(OVERVIEW, overview.finished(packet.title, first=1))
    yield from own
    printed = number + len(own) - 1
    for given in (*([page] for page in handouts), *sheets):  # each on paper of its own
        pages = [_blank(options), *given] if printed % 2 else given
        printed += len(pages)
        yield from pages


def _part(title: str, pages: list[Page]) -> list[Page]:
    if pages:
        pages[0].marks.insert(0, Bookmark(title, is_part=True))
    return pages


def _blank(options: PrintOptions) -> Page:
    size = options.paper.size
    return Page(size, options.scale, [label(BLANK, SMALL, 3, (size[1] - 2 * MARGIN) / options.scale - 2.6)])


def _card_pages(cards: Sequence[Card], grid: CardGrid, first: int) -> list[int]:
    """Returns the page on which each card begins that is not a continuation."""
    batches = enumerate(grid.batches(cards), first)
    return [number for number, placed in batches for card in placed.values() if card.title]


def _overview(
    packet: Packet, options: PrintOptions, fight_pages: Sequence[int], card_pages: Sequence[int], first_handout: int
) -> Pages:
    everyone = [*packet.party, *packet.people, *chain.from_iterable(fight.combatants for fight in packet.fights)]
    pages = Pages(options, STYLE, shared_credit(everyone), FREE_SPACE not in options.without)
    pages.ruled_title = "What happened"
    people = sum(len(person.members) or 1 for person in packet.people)
    about = dotted(
        *dict.fromkeys(printable.game for printable in everyone),
        counted(len(packet.fights), "fight") if packet.fights else "",
        counted(people, "NPC") if people else "",
    )
    pages.flow(title_strips(packet.title, about, pages.width))
    if first_handout:  # it takes no room, or the draft would be shorter
        where = f"These pages are the GM’s. The players’ begin on page {first_handout}."
        pages.filled[0].append(label(where, SMALL, pages.width / 2, pages.y + 7, CENTRE))
    pages.flow([Strip(7)])
    blocks: list[Block] = [*party_overview(packet.party, options.large)]
    if packet.fights:
        rows = zip(packet.fights, fight_pages, strict=True)
        blocks.append(
            Table(
                "Fights",
                ("Name", "Foes", *packet.odds, "Page"),
                (3, 6, *[1] * len(packet.odds), 0.8),
                tuple((fight.scene.title, fight.foes, *fight.odds, str(page)) for fight, page in rows),
            )
        )
    if packet.people:
        line = WANT if options.gm else LOOKS  # a want is the GM's secret
        rows_of_people = zip(_people_rows(packet.people, line), card_pages, strict=True)
        cells = tuple((*row, str(page)) for row, page in rows_of_people)
        blocks.append(Table("NPCs", ("Name", "Is", line, "Page"), (3, 3, 6, 0.8), cells))
    for block in (*blocks, *packet.notes):
        pages.flow(section(block, pages.width, STYLE))
    return pages


def _people_rows(people: Sequence[PrintableSheet], line: str) -> Iterator[tuple[str, str, str]]:
    """Yields a row for each card that is not a continuation, in their order."""
    minions = [person.counted_name for person in people if person.npc_type is NpcType.MINION]
    for person in people:
        if person.npc_type is not NpcType.MINION:
            story = {field.name: field.text for field in card_contents(person).story}
            trade, told = (shorten(story.get(name, ""), LONGEST, placeholder="…") for name in (TRADE, line))
            yield person.counted_name, trade or person.summary, told
    if minions:
        yield MINIONS, ", ".join(minions), ""
