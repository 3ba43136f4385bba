"""The `cards` layout: a card for each fighter and commoner, and a line for each minion."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from grimsheet.core.model.character import NpcType
from grimsheet.core.sheets.blocks import Ability
from grimsheet.printing.blocks import fight_strips
from grimsheet.printing.blocks.header import SMALL, portrait
from grimsheet.printing.blocks.minions import minion_strips
from grimsheet.printing.contents.card_contents import CardContents, card_contents, shortened_forms
from grimsheet.printing.contents.figure_tables import MINIONS
from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.printing.layouts.card_grid import Card, CardGrid, split_into_cards
from grimsheet.printing.layouts.talking_card import CAPTION, talking_card
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import Type, shrunk, wrap
from grimsheet.printing.typeset.marks import Group, Strip, beside, height_of, stacked
from grimsheet.printing.typeset.ornament import ruled
from grimsheet.printing.typeset.style import CARD_RULED, CARDS, Style
from grimsheet.text.words import dotted

CARD_NAME = Type(Face.BOLD, 11.5)


def character_cards(printables: Iterable[PrintableSheet], grid: CardGrid) -> Iterator[Card]:
    """Yields everyone's cards. The minions share a wide card, which comes last."""
    minions = []
    for printable in printables:
        if printable.npc_type is NpcType.MINION:
            minions.append(printable)
            continue
        set_card = talking_card if printable.npc_type is NpcType.COMMONER else _fighters_card
        cards = [grid.framed([stacked(part)], printable.has_starters) for part in set_card(printable, *grid.inner)]
        cards[0].title = printable.title
        yield from cards
    if minions:
        yield from _minion_cards(minions, grid)


def _minion_cards(minions: Sequence[PrintableSheet], grid: CardGrid) -> list[Card]:
    width, height = grid.wide_inner
    parts = split_into_cards(minion_strips(minions, width), MINIONS, width, height)
    if minions[0].free_space:
        parts[-1] += _ruled_rest(parts[-1], width, height)
    has_starters = any(minion.has_starters for minion in minions)
    cards = [grid.framed([stacked(part)], has_starters, is_wide=True) for part in parts]
    cards[0].title = MINIONS
    return cards


def _fighters_card(printable: PrintableSheet, width: float, height: float) -> list[list[Strip]]:
    whole = card_contents(printable)
    told = replace(whole, story=whole.main_story)

    def set_in(style: Style, contents: CardContents) -> list[list[Strip]]:
        strips = _card_header(printable, contents, width)
        strips += fight_strips.attribute_band(contents.attributes, width, style)
        strips += fight_strips.score_line(contents.lesser, width, style, contents.legend)
        strips += fight_strips.member_tracks(contents, width, style, bool(printable.members))
        strips += fight_strips.attack_rows(contents.attacks, width, style) + fight_strips.lists(contents, width, style)
        room = height - height_of(strips + fight_strips.story_lines(told.story, told.secret, width, style))
        story = _with_rolled(whole.story, width, style, room - style.gap) if style is CARDS[0] else told.story
        strips += fight_strips.story_lines(story, told.secret, width, style)
        return split_into_cards(strips, printable.name, width, height)

    parts = set_in(CARDS[0], told)
    for style in CARDS[1:]:
        if 1 < len(parts) <= 12:  # denser type is worth it only to save a card
            parts = min(parts, set_in(style, told), key=len)
    for shorter in shortened_forms(told):  # text is left out only if that makes one card of two
        if len(parts) == 2:
            parts = min(parts, set_in(CARDS[-1], shorter), key=len)
    if printable.free_space:
        parts[-1] += _ruled_rest(parts[-1], width, height)
    return parts


def _with_rolled(story: Sequence[Ability], width: float, style: Style, room: float) -> list[Ability]:
    """Returns the story with as many of its rolled lines as fit in `room`. They are not worth another card."""
    kept = []
    for field in story:
        needed = height_of(fight_strips.story_line(field, width, style)) if field.incidental and room > 0 else 0
        if not field.incidental or 0 < needed <= room:
            kept.append(field)
            room -= needed
    return kept


def _ruled_rest(strips: Sequence[Strip], width: float, height: float) -> list[Strip]:
    return ruled(int((height - height_of(strips) - 2) / CARD_RULED), width, CARD_RULED)


def _card_header(printable: PrintableSheet, contents: CardContents, width: float) -> list[Strip]:
    """Draws the character's name and summary, beside Defense and health."""
    plates, taken = fight_strips.plates(contents.defences)
    left = 31 if printable.portrait else 0
    room = width - left - taken - 4
    name = wrap(printable.counted_name, shrunk(printable.counted_name, CARD_NAME, room, 10), room)
    about = dotted(printable.standing, printable.summary, *printable.tags)
    lines, game = name + wrap(about, CAPTION, room), wrap(printable.game, SMALL, room)
    has_room = height_of(lines + game) <= fight_strips.PLATE[1]  # the game is named only if there is room to spare
    strips = beside([(left, lines + game if has_room else lines)])
    strips[0].marks.append(Group(width - taken - 0.6, 0.6, plates))
    if printable.portrait:
        strips[0].marks.append(Group(0.5, 0, portrait(printable.portrait, 27, 34)))
    if plates or printable.portrait:
        strips[-1].height += max(fight_strips.PLATE[1] + 1 - height_of(strips), 0)
    return strips
