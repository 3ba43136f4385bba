"""A commoner's card, for talking to them: who they are in large lines, and their figures small at the foot."""

from collections.abc import Sequence
from dataclasses import replace

from grimsheet.core.sheets.blocks import Ability, Score
from grimsheet.printing.blocks import fight_strips
from grimsheet.printing.blocks.header import portrait
from grimsheet.printing.blocks.prose import prose
from grimsheet.printing.blocks.sections import panel
from grimsheet.printing.contents.card_contents import (
    SPOKEN_LINES,
    CardContents,
    attack_lines,
    card_contents,
    roll_and_damage,
    shortened_forms,
)
from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.printing.layouts.card_grid import split_into_cards
from grimsheet.printing.typeset.fonts import Face
from grimsheet.printing.typeset.lines import Type, label, shrunk, wrap
from grimsheet.printing.typeset.marks import INK, SOFT, Group, Strip, beside, height_of, line, together
from grimsheet.printing.typeset.ornament import flourish, ruled
from grimsheet.printing.typeset.style import CARD_RULED, CARDS, Style
from grimsheet.statblock.sections import NOTES
from grimsheet.text.words import dotted

NAME = Type(Face.BOLD, 18)
CAPTION = Type(Face.ITALIC, 8, spacing=1.1)
LABEL = Type(Face.SMALL_CAPS, 9, SOFT)
INDENT = 44  # of the text beside a label
PICTURE = (34, 42)
# From the easiest to read to the one that holds most.
SPOKEN = (Style(11, 5, 0, card=True), Style(10, 3.5, 0, card=True), Style(9, 2, 0, card=True, spacing=1.1))
FIGURES = CARDS[1]


def talking_card(printable: PrintableSheet, width: float, height: float) -> list[list[Strip]]:
    """Returns the strips of each card that the commoner takes."""
    contents = card_contents(printable)
    header, written = _header(printable, width), _written(contents, width)
    *_, shortest = shortened_forms(contents)
    figures = _figures(printable, shortest, width)
    for style in SPOKEN:
        top = header + _spoken(contents, width, style) + written
        if height_of(top + figures) <= height:
            break
    for field in (field for field in contents.story if field.incidental):  # rolled lines take the room that is left
        added = fight_strips.story_line(field, width, FIGURES)
        if height_of(top + added + figures) <= height:
            top += added
    room = height - height_of(top + figures)
    if room > 0:
        lines = ruled(int((room - 4) / CARD_RULED), width, CARD_RULED) if printable.free_space else []
        top += [*lines, Strip(room - height_of(lines))]
    return split_into_cards(top + figures, printable.name, width, height)


def _header(printable: PrintableSheet, width: float) -> list[Strip]:
    left = PICTURE[0] + 6 if printable.portrait else 0
    name, room = printable.counted_name, width - left
    about = dotted(printable.standing, printable.summary, *printable.tags)
    strips = beside([(left, wrap(name, shrunk(name, NAME, room, 12), room) + wrap(about, CAPTION, room))])
    if printable.portrait:
        strips[0].marks.append(Group(0.5, 0, portrait(printable.portrait, *PICTURE)))
        strips[-1].height += max(PICTURE[1] - height_of(strips), 0)
    return [*strips, Strip(7, flourish(0, 5, width))]


def _spoken(contents: CardContents, width: float, style: Style) -> list[Strip]:
    """Draws the trade, looks, voice and want, and then the secret on a grey panel."""
    strips = [
        strip
        for field in contents.story
        if field.name in SPOKEN_LINES
        for strip in together(_labelled(field.name, field.text, INDENT, width, style), style.gap)
    ]
    if contents.secret:
        strips += together(panel(_labelled("Secret", contents.secret, INDENT - 8, width - 11, style), width), style.gap)
    return strips


def _labelled(name: str, text: str, indent: float, width: float, style: Style) -> list[Strip]:
    strips = prose(text, style.body, width, hang=indent)
    if strips:
        strips[0].marks.insert(0, label(name, LABEL, 0, style.size * 0.88))
    return strips


def _written(contents: CardContents, width: float) -> list[Strip]:
    """Draws the notes, and the other fields of the story that no table filled."""
    fields = [field for field in contents.main_story if field.name not in SPOKEN_LINES]
    fields += [Ability(block.title, text=block.text) for block in contents.closing if block.key == NOTES]
    return [Strip(4), *(strip for field in fields for strip in fight_strips.story_line(field, width, CARDS[0]))]


def _figures(printable: PrintableSheet, contents: CardContents, width: float) -> list[Strip]:
    strips = [Strip(0.5, [line(0, 0, width, 0, INK, 0.6)], 4, keep=True)]
    scores = [*map(_without_note, contents.defences), *contents.lesser, *_short(contents.attributes)]
    strips += fight_strips.score_line(scores, width, FIGURES, contents.legend)
    if printable.members or any(track.crossed for member in contents.members for track in member.tracks):
        strips += fight_strips.member_tracks(contents, width, FIGURES, bool(printable.members))
    attacks = [
        Score(name, roll_and_damage(roll, damage), rest)
        for name, roll, damage, rest in (attack_lines(contents.attacks) if contents.attacks else ())
    ]
    strips += fight_strips.score_line(attacks, width, FIGURES)
    closing = tuple(block for block in contents.closing if block.key != NOTES)
    return strips + fight_strips.lists(replace(contents, closing=closing), width, FIGURES)


def _without_note(defence: Score) -> Score:
    return replace(defence, note="")  # it is among the lesser scores


def _short(attributes: Sequence[Score]) -> list[Score]:
    return [replace(score, label=score.label[:3]) for score in attributes]
