"""Reads classes and spells as GLOG blogs write them, and Grimsheet's own stat blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from grimsheet.content.book_text import Found, Passage, TextLine
from grimsheet.content.catalog import action_reader
from grimsheet.core.sheets.sheet import Game
from grimsheet.games.demons_of_light.importing.posts.abilities import ReadAction
from grimsheet.games.demons_of_light.importing.posts.classes import read_class
from grimsheet.games.demons_of_light.importing.posts.lines import SPELL_SECTION, is_name, name_in, number_of
from grimsheet.games.demons_of_light.importing.posts.outlines import (
    is_plain_letter,
    letter_of,
    outlines,
    outlines_without_templates,
    with_letters_added,
    with_template_rows,
)
from grimsheet.games.demons_of_light.importing.posts.spells import (
    SPELL_LABEL,
    SpellText,
    labelled_spells,
    unlabelled_spells,
    whole_post,
)
from grimsheet.games.demons_of_light.importing.posts.wrapping import with_whole_lines
from grimsheet.statblock.reading.creatures import StatBlockReader
from grimsheet.text.words import fold

_AFTER_NAME = re.compile(r" \(|[:.]")


class PostReader:
    RUNNING_HEADS: Sequence[str] = ()
    AWAITS_NUMBER = re.compile("")  # posts have no page numbers

    def __init__(self, game: Game) -> None:
        self._game, self._stat_blocks = game, StatBlockReader(game)

    def _read_action(self, text: str) -> dict[str, Any]:
        return action_reader(self._game)(text, standing=True)

    def read(self, lines: Sequence[TextLine]) -> Iterator[Found | Passage]:
        for part in self._stat_blocks.read(lines):
            yield from (
                [part] if isinstance(part, Found) else sorted(_read_post(part, self._read_action), key=_first_line)
            )


def _first_line(part: Found | Passage) -> int:
    return part.line if isinstance(part, Found) else part[0].number


def _read_post(lines: Sequence[TextLine], read_action: ReadAction) -> Iterator[Found | Passage]:
    yield from ([line] for line in lines if line.is_caption)
    lines = with_whole_lines(with_template_rows([line for line in lines if not line.is_caption]))
    classes = outlines(lines)
    if not classes and (lettered := with_letters_added(lines)):
        lines, classes = lettered[0], [lettered[1]]
    fixed = {at for outline in classes for at in (outline.start, *outline.letters)}
    spells = labelled_spells(lines, fixed | _letters_d(lines) if classes else fixed)
    if classes:  # "B: Dive" is an ability, even if it has a range
        spells = [spell for spell in spells if not (spell.start in fixed or _is_lettered(lines[spell.start]))]
    taken = {at for spell in spells for at in range(spell.start, spell.end)}
    spells += unlabelled_spells(lines, taken | fixed)
    taken = {at for spell in spells for at in range(spell.start, spell.end)} - fixed
    classes = classes or outlines_without_templates(lines, taken)
    if not classes and not spells and (spell := whole_post(lines)):
        spells, taken = [spell], set(range(spell.end))
    found = [spell.found(lines) for spell in spells]
    if not classes and len(spells) == 1 and spells[0].start == 0:  # the post is about it, down to its credits
        found[0].kept = [line.text for line in lines[spells[0].end :]]
        taken = set(range(len(lines)))
    yield from found
    names = _spell_names(lines, spells)
    bounds = [*(outline.start for outline in classes), len(lines)]
    for outline, (start, end) in zip(classes, pairwise(bounds), strict=True):
        own = {at: lines[at] for at in range(start, end) if at not in taken}
        own_spells = {at: names[at] for at in range(start, end) if at in names}
        numbers = [number_of(lines[at]) for at in own_spells]
        if gaps := [at + 1 for at, (number, later) in enumerate(pairwise(numbers), 1) if at == number < later - 1]:
            outline.remarks.append(f"Its spells lack number {gaps[0]}, so the later ones move up in its list.")
        yield read_class(outline, lines[start].number, own, own_spells, read_action)
    titles = {fold(outline.name) for outline in classes} | {fold(spell.name) for spell in spells}
    taken |= {at for at in range(bounds[0]) if lines[at].is_heading and fold(lines[at].text) in titles}
    for is_taken, stretch in groupby(range(bounds[0]), taken.__contains__):
        if not is_taken:
            yield [lines[at] for at in stretch]


def _is_lettered(line: TextLine) -> bool:
    found = letter_of(line)
    return found is not None and is_plain_letter(found)


def _letters_d(lines: Sequence[TextLine]) -> set[int]:
    """Returns the lines before a class's spells whose "D:" is a letter. A duration has other labels beside it."""
    end = next((at for at, line in enumerate(lines) if SPELL_SECTION.fullmatch(line.text[:200])), len(lines))
    return {
        at
        for at in range(1, end)
        if letter_of(lines[at])
        and {label[0] for line in lines[at - 1 : at + 2] for label in SPELL_LABEL.finditer(line.text)} == {"D:"}
    }


def _spell_names(lines: Sequence[TextLine], spells: Sequence[SpellText]) -> dict[int, str]:
    """Returns the names that make a school's list, by their lines.

    Where spells have numbers, one without is a variant of another, and a numbered name counts even if it is no spell.
    """
    numbered = {spell.start: spell.name for spell in spells if spell.name and lines[spell.start].text[0].isdigit()}
    if 2 * len(numbered) <= len(spells):
        return {spell.start: spell.name for spell in spells if spell.name}
    variants = [spell.start for spell in spells if spell.start not in numbered]
    others = {at for start in variants for at in range(max(start - 3, min(numbered)), start)}
    for spell, following in pairwise(spell for spell in spells if spell.start in numbered):
        missing = range(number_of(lines[spell.start]) + 1, number_of(lines[following.start]))
        others |= {at for at in range(spell.end, following.start) if number_of(lines[at]) in missing}
    heads = {at: _AFTER_NAME.split(name_in(lines[at].text))[0] for at in others if lines[at].text[0].isdigit()}
    names = {at: name for at, name in heads.items() if is_name(name)}
    return dict(sorted((names | numbered).items()))
