"""The `handout` layout: what players may see of a character. It takes nothing from the game's rules."""

from collections.abc import Iterable, Iterator
from itertools import chain

from grimsheet.printing.blocks.header import portrait
from grimsheet.printing.blocks.prose import prose
from grimsheet.printing.contents.printable import LOOKS, TRADE, VOICE, PrintableSheet
from grimsheet.printing.layouts.ability_cards import item_cards
from grimsheet.printing.layouts.card_grid import Card, CardGrid, split_into_cards
from grimsheet.printing.options import PrintOptions
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import CENTRE, Type, shrunk, wrap
from grimsheet.printing.typeset.marks import SOFT, Group, Page, Strip, height_of, stacked
from grimsheet.printing.typeset.ornament import flourish, star

NAME = Type(Face.BOLD, 22)
# From the easiest to read to the one that holds most.
DESCRIPTIONS = (Type(Face.ITALIC, 13, spacing=1.3), Type(Face.ITALIC, 11), Type(Face.REGULAR, 9))
SHAPE = 62 / 76  # of the portrait
INSET = 4
CENTRED_LINES = 8  # a longer paragraph is hard to read centred


def handout_pages(
    people: Iterable[PrintableSheet],
    options: PrintOptions,
    items: Iterable[PrintableSheet] = (),
    first: int = 1,
    step: int = 1,
) -> Iterator[Page]:
    """Yields those with a portrait four to a page, and then the others and the items nine to a page.

    `first` and `step` number the pages.
    """
    people, large, small = list(people), CardGrid.of_four(options), CardGrid.of_nine(options)
    for page in large.pages(_cards((person for person in people if person.portrait), large), first, step):
        yield page
        first += step
    others = _cards((person for person in people if not person.portrait), small)
    yield from small.pages(chain(others, item_cards(items, small)), first, step)


def _cards(printables: Iterable[PrintableSheet], grid: CardGrid) -> Iterator[Card]:
    for printable in printables:
        parts = _handout(printable, grid.inner[0] - 2 * INSET, grid.inner[1] - 2 * INSET)
        cards = [grid.framed([stacked(part, INSET, INSET)]) for part in parts]
        cards[0].title = printable.title
        yield from cards


def _handout(printable: PrintableSheet, width: float, height: float) -> list[list[Strip]]:
    texts = {block.key: getattr(block, "text", "") for block in printable.blocks}
    told = "\n\n".join(texts[key].strip() for key in (LOOKS, VOICE) if key in texts)
    size = NAME if printable.portrait else NAME.sized(16)
    name = [Strip(10), *wrap(printable.name, shrunk(printable.name, size, width, 13), width, CENTRE)]
    name += wrap(texts.get(TRADE, ""), Type(Face.SMALL_CAPS, size.size * 0.6, SOFT), width, CENTRE)
    name.append(Strip(18, flourish(0, 9, width)))
    # The picture gives way to the words down to a third of the card, and then the type shrinks.
    largest, least = (height * 0.68, height / 3) if printable.portrait else (height * 0.2, height * 0.1)
    for type in DESCRIPTIONS if printable.portrait else DESCRIPTIONS[1:]:
        words = name + _paragraphs(told, type, width)
        if height_of(words) + least <= height:
            break
    side = min(largest, max(height - height_of(words), least))
    if printable.portrait:
        picture = Strip(side, [Group((width - side * SHAPE) / 2, 0, portrait(printable.portrait, side * SHAPE, side))])
    else:
        picture = Strip(side, star(width / 2, side / 2, side * 0.45))
    above = Strip(max((height - side - height_of(words)) * 0.4, 0))
    return split_into_cards([above, picture, *words], printable.name, width, height)


def _paragraphs(text: str, type: Type, width: float) -> list[Strip]:
    strips = prose(text, type, width)
    if len(strips) <= CENTRED_LINES:
        lines = (wrap(typed, type, width, CENTRE) or [Strip(type.leading / 2)] for typed in text.splitlines())
        return list(chain.from_iterable(lines))
    return strips
