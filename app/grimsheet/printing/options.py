"""What can be chosen about a printout. Light to import."""

import locale
import re
from collections.abc import Callable
from dataclasses import field
from enum import StrEnum
from typing import TYPE_CHECKING

from grimsheet.frozen import frozen

if TYPE_CHECKING:
    from grimsheet.core.model.character import Character
    from grimsheet.core.sheets.sheet import Game

MM = 72 / 25.4
MARGIN = 12 * MM
LARGE_PRINT = 1.4
# The keys of the parts of an encounter's page and of the night's packet that can be left out.
FORECAST, LOOT, HANDOUTS, ITEM_HANDOUTS = "forecast", "loot", "handouts", "item-handouts"

# Windows spells its regions out.
LETTER_REGIONS = frozenset(
    {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI", "BZ"}
    | {"United States", "Canada", "Mexico", "Philippines", "Chile", "Colombia", "Venezuela"}
)


class Layout(StrEnum):
    SHEET = "sheet"
    CARDS = "cards"
    ROSTER = "roster"
    SPELLS = "spells"  # a card for each spell and skill
    PHONE = "phone"
    HANDOUT = "handout"  # what players may see of an NPC
    ITEMS = "items"  # a handout for each item
    ENCOUNTER = "encounter"
    NIGHT = "night"  # a campaign's fights, cards and handouts in one packet

    @property
    def is_for_players(self) -> bool:
        """Returns whether the layout never holds a secret or an attachment, whatever the options."""
        return self in (Layout.HANDOUT, Layout.ITEMS)

    @property
    def is_brief(self) -> bool:
        """Returns whether the layout has only what a fight needs."""
        return self in (Layout.CARDS, Layout.ENCOUNTER, Layout.NIGHT)

    @property
    def can_be_filled(self) -> bool:
        return self in (Layout.SHEET, Layout.PHONE)


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        return (210 * MM, 297 * MM) if self is Paper.A4 else (612, 792)


def usual_paper(locale_name: str | None = None) -> Paper:
    """Returns the paper size of a locale such as "en_US.UTF-8" or "nb-NO". The default is this process's locale."""
    name = locale_name or locale.setlocale(locale.LC_CTYPE)  # only asks; getlocale() raises on Windows' "nb-NO"
    _language, *rest = re.split(r"[-_.@]", name)
    return Paper.A4 if LETTER_REGIONS.isdisjoint(rest) else Paper.LETTER


@frozen(slots=True)
class PrintOptions:
    layout: Layout = Layout.SHEET
    paper: Paper = Paper.A4
    gm: bool = False  # the printout is made of the whole records, and not of the players' view
    large: bool = False
    without: frozenset[str] = frozenset()  # keys of sections, in any spelling
    attach: bool = True
    current: bool = False  # damage, spent uses and conditions, rather than empty boxes
    journal: bool = False
    fillable: bool = False
    share: bool = False  # those that differ only by a number in their name share a card
    flat: bool = False  # the fields' values are drawn on the page instead, for Qt, which shows no form
    # Gives a character's game with its packs on offer, whose untaken skills belong in a printed tree.
    game_of: "Callable[[Character], Game] | None" = field(default=None, compare=False)

    @property
    def scale(self) -> float:
        return LARGE_PRINT if self.large else 1
