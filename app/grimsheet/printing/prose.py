"""Draws running text: notes and named abilities."""

from grimsheet.core.blocks import Abilities, Ability
from grimsheet.printing.direction import starts_right_to_left
from grimsheet.printing.lines import LEFT, RIGHT, Span, Type, paragraph, wrap
from grimsheet.printing.marks import Group, Strip, together
from grimsheet.printing.ornament import tick_width
from grimsheet.printing.scripts import TICK_BOX
from grimsheet.printing.style import Style
from grimsheet.printing.tables import boxes, left_of
from grimsheet.text.words import dotted

HANG = 7
BOXES_IN_LINE = 6


def prose(text: str, type: Type, width: float, lead: list[Span] | None = None, hang: float = 0) -> list[Strip]:
    """Keeps the writer's line breaks; an empty line becomes a gap. `lead` runs into the first line."""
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
        lines = _ability(ability, block.title, width, style)
        for strip in lines:
            strip.item = at
        if lines:
            lines[0].gap = style.pad
        strips += lines
    if len(full) < len(block.abilities):
        strips += _named(tuple(ability for ability in block.abilities if ability.minor), width, style)
    return strips


def _named(members: tuple[Ability, ...], width: float, style: Style) -> list[Strip]:
    names = ", ".join(ability.name for ability in members)
    return together(paragraph([(names, style.bold)], width, hang=HANG))


def _spans(ability: Ability, title: str, style: Style) -> list[Span]:
    """The ability's name, its uses if it is on a card, its kind and facts, and its text."""
    kind = "" if f"{ability.kind}s" == title else ability.kind  # "Spell" under "Spells"
    about = dotted(kind, ability.facts)
    text = "" if style.card and ability.minor else ability.text
    in_boxes = ability.boxes <= 2 * BOXES_IN_LINE and not ability.crossed
    uses = TICK_BOX * ability.boxes if in_boxes else left_of(ability.boxes, ability.crossed)
    return [
        (ability.name, style.bold),
        (uses if style.card else "", style.body),
        (about, style.aside),
        (text, style.body),
    ]


def _ability(ability: Ability, title: str, width: float, style: Style) -> list[Strip]:
    lead = _spans(ability, title, style)[:-1]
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
