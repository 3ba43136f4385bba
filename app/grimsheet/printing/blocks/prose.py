"""Draws running text: notes and named abilities."""

from functools import lru_cache

from grimsheet.core.sheets.blocks import Abilities, Ability
from grimsheet.printing.blocks.tables import boxes, left_of
from grimsheet.printing.typeset.direction import starts_right_to_left
from grimsheet.printing.typeset.lines import LEFT, RIGHT, Span, Type, label, paragraph, width_of, wrap
from grimsheet.printing.typeset.marks import Group, Strip, beside, together
from grimsheet.printing.typeset.ornament import tick_width
from grimsheet.printing.typeset.scripts import TICK_BOX
from grimsheet.printing.typeset.style import Style
from grimsheet.text.words import dotted

HANG = 7
BOXES_IN_LINE = 6


def prose(text: str, type: Type, width: float, lead: list[Span] | None = None, hang: float = 0) -> list[Strip]:
    """Sets text with the writer's line breaks, and a gap for an empty line. `lead` begins the first line."""
    strips: list[Strip] = []
    gap = 0.0
    for typed in text.strip().splitlines() or [""]:
        if lead and not strips and starts_right_to_left(typed):  # it cannot run on from the left
            strips, lead = together(paragraph(lead, width, hang=hang)), None
        if lead and not strips:
            lines = paragraph([*lead, (typed, type)], width, hang=hang)
        else:
            lines = wrap(typed, type, width - hang, RIGHT if starts_right_to_left(typed) else LEFT)
            if hang:
                for strip in lines:
                    strip.marks = [Group(hang, 0, strip.marks)]
        strips += together(lines, gap)
        gap = 0 if lines else type.leading / 2
    return strips


def abilities(block: Abilities, width: float, style: Style) -> list[Strip]:
    full = [ability for ability in block.abilities if not (style.card and ability.minor)]
    strips = []
    for at, ability in enumerate(full):
        lines = _lines_of(ability, block.title, block.cards, width, style)
        strips += [Strip(line.height, line.marks.copy(), line.gap, line.keep, at) for line in lines]
    if len(full) < len(block.abilities):
        strips += _named([ability for ability in block.abilities if ability.minor], width, style, bool(full))
    return strips


@lru_cache(maxsize=1024)
def _lines_of(ability: Ability, title: str, has_card: bool, width: float, style: Style) -> list[Strip]:
    """Sets one ability. It is cached, since the characters of a batch have many in common."""
    is_block = has_card and not style.card and bool(_about(ability, title))
    lines = (_small_block if is_block else _ability)(ability, title, width, style)
    if lines:
        lines[0].gap = style.pad * (1.5 if is_block else 1)
    return lines


def _named(members: list[Ability], width: float, style: Style, follows: bool) -> list[Strip]:
    """Lists abilities by name and uses alone. A name's boxes stay on its line."""
    names = ", ".join(f"{ability.name}\xa0{_uses(ability)}" if ability.boxes else ability.name for ability in members)
    return together(paragraph([("Also" if follows else "", style.aside), (names, style.body)], width, hang=HANG))


def _about(ability: Ability, title: str) -> str:
    kind = "" if f"{ability.kind}s" == title else ability.kind  # "Spell" under "Spells"
    return dotted(kind, ability.facts)


def _uses(ability: Ability) -> str:
    in_boxes = ability.boxes <= 2 * BOXES_IN_LINE and not ability.crossed
    return TICK_BOX * ability.boxes if in_boxes else left_of(ability.boxes, ability.crossed)


def _small_block(ability: Ability, title: str, width: float, style: Style) -> list[Strip]:
    """Draws an ability's name and boxes, a line of figures, then its text.

    In dense type, short figures stand beside the name.
    """
    about = _about(ability, title)
    in_line = ability.boxes <= BOXES_IN_LINE
    needed = tick_width(ability.boxes, style.size - 1) + 1 if in_line else 0
    room = width - needed - 4
    if style.dense and width_of(ability.name, style.bold) + width_of(about, style.aside) + 8 <= room:
        head = wrap(ability.name, style.bold, room) or [Strip(style.body.leading)]
        head[0].marks.append(label(about, style.aside, room, style.size * 0.88, RIGHT))
    else:
        head = wrap(ability.name, style.bold, room) + beside([(HANG, wrap(about, style.aside, width - HANG))])
    uses = boxes(ability.boxes, needed if in_line else width - HANG, style.body, ability.crossed, ability.fill)
    if in_line and uses:
        head[0].marks.append(Group(width - needed, 0, uses[0].marks))
    else:
        head += beside([(HANG, uses)])
    text = prose(ability.text, style.body, width, hang=HANG)
    together(head)[-1].keep = bool(text)
    return head + text


def _ability(ability: Ability, title: str, width: float, style: Style) -> list[Strip]:
    """Sets an ability as one paragraph: its name, its uses if on a card, its kind and facts, and its text."""
    lead = [
        (ability.name, style.bold),
        (_uses(ability) if style.card else "", style.body),
        (_about(ability, title), style.aside),
    ]
    if style.card:
        return prose(ability.text, style.body, width, lead, HANG)
    if not 0 < ability.boxes <= BOXES_IN_LINE:
        strips = prose(ability.text, style.body, width, lead, HANG)
        uses = boxes(ability.boxes, width - HANG, style.body, ability.crossed, ability.fill)
        return strips + [Strip(row.height, [Group(HANG, 0, row.marks)]) for row in uses]
    needed = tick_width(ability.boxes, style.size - 1) + 1
    strips = prose(ability.text, style.body, width - needed - 4, lead, HANG) or [Strip(style.body.leading)]
    row = boxes(ability.boxes, needed, style.body, ability.crossed, ability.fill)[0]
    strips[0].marks.append(Group(width - needed, 0, row.marks))
    return strips
