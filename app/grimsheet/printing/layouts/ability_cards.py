"""The `spells` and `items` layouts: a small card for each spell, skill or item."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from grimsheet.core.sheets.blocks import Abilities, Ability
from grimsheet.printing.blocks.header import SMALL
from grimsheet.printing.blocks.prose import prose
from grimsheet.printing.blocks.tables import MOST_BOXES, boxes
from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.printing.contents.starter_marks import STARTER_MARK
from grimsheet.printing.layouts.card_grid import Card, CardGrid, split_into_cards
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import CENTRE, Type, label, shortened, shrunk, wrap
from grimsheet.printing.typeset.marks import RULE, Group, Mark, Strip, height_of, line, stacked
from grimsheet.printing.typeset.ornament import flourish, star, tick_width
from grimsheet.printing.typeset.style import ROOMY, TIGHT, Style


def spell_cards(printables: Iterable[PrintableSheet], grid: CardGrid) -> Iterator[Card]:
    for printable in printables:
        cards = [
            grid.framed(marks, printable.has_starters)
            for block in printable.blocks
            if isinstance(block, Abilities) and block.cards
            for ability in block.abilities
            for marks in _faces(_with_footnote(ability, block), ability.kind or block.title, printable.name, grid)
        ]
        if cards:
            cards[0].title = printable.title
        yield from cards


def item_cards(printables: Iterable[PrintableSheet], grid: CardGrid) -> Iterator[Card]:
    """Yields a handout for each item. None names its owner, whom the players may not have met."""
    for block in (block for printable in printables for block in printable.blocks):
        for item in block.abilities if isinstance(block, Abilities) else ():
            cards = [
                grid.framed(marks, item.name.endswith(STARTER_MARK)) for marks in _faces(item, item.kind, "", grid)
            ]
            cards[0].title = block.title
            yield from cards


def _with_footnote(ability: Ability, block: Abilities) -> Ability:
    """Adds the block's aside to the ability's text, if it explains a sign among the ability's figures."""
    sign = block.aside[:1]
    is_signed = sign and not sign.isalnum() and sign in ability.facts
    return replace(ability, text=f"{ability.text}\n\n{block.aside}") if is_signed else ability


def _faces(ability: Ability, kind: str, owner: str, grid: CardGrid) -> list[list[Mark]]:
    """Returns the marks of each card that the ability takes."""
    width, height = grid.inner[0] - 4, grid.inner[1] - 16
    for style in (Style(10.5, 0, 0), ROOMY, TIGHT):
        strips = [Strip(3), *wrap(kind, Type(Face.SMALL_CAPS, 9, 0.3), width, CENTRE)]
        strips += wrap(ability.name, shrunk(ability.name, Type(Face.BOLD, 15), width, 11), width, CENTRE)
        strips += [Strip(11, flourish(0, 5, width)), *wrap(ability.facts, style.aside, width, CENTRE)]
        for row in boxes(ability.boxes, width, style.body.sized(10), ability.crossed):
            indent = (width - tick_width(len(row.marks), 9)) / 2 if ability.boxes <= MOST_BOXES else 0
            strips.append(Strip(row.height, [Group(indent, 0, row.marks)], 2))
        strips += [Strip(5), *prose(ability.text, style.body, width)]
        if height_of(strips) <= height:
            break
    parts = split_into_cards(strips, ability.name, width, height)
    spare = height - height_of(parts[-1])
    if spare > 70:
        parts[-1].append(Strip(spare, star(width / 2, spare / 2 + 2, min(spare / 2 - 12, 34))))
    foot = [line(width * 0.3, height + 3, width * 0.7, height + 3, RULE)] if owner else []
    name = label(shortened(owner, SMALL, width - 10), SMALL, width / 2, height + 13, CENTRE)
    return [[Group(2, 0, [stacked(part), *foot, name])] for part in parts]
