"""Reads classes and spells as GLOG blogs write them, and Grimsheet's own stat blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from grimsheet.content.book_text import Found, Passage, TextLine
from grimsheet.content.catalog import action_reader
from grimsheet.core.sheets.sheet import Game
from grimsheet.games.demons_of_light.importing.posts.abilities import ReadAction
from grimsheet.games.demons_of_light.importing.posts.classes import ClassReader, outlines, with_template_rows
from grimsheet.games.demons_of_light.importing.posts.schools import school
from grimsheet.games.demons_of_light.importing.posts.spells import labelled_spells, unlabelled_spells, whole_post
from grimsheet.statblock.reading.creatures import StatBlockReader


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
    lines = with_template_rows(lines)
    classes = outlines(lines)
    fixed = {at for outline in classes for at in (outline.start, *outline.letters)}
    spells = labelled_spells(lines, fixed)
    taken = {at for spell in spells for at in range(spell.start, spell.end)}
    spells += unlabelled_spells(lines, taken | fixed)
    if not classes and not spells and (spell := whole_post(lines)):
        spells = [spell]
    taken = {at for spell in spells for at in range(spell.start, spell.end)} - fixed
    found = [spell.found(lines) for spell in spells]
    if not classes and len(spells) == 1 and spells[0].start == 0:  # the post is about it, down to its credits
        found[0].kept = [line.text for line in lines[spells[0].end :]]
        taken = set(range(len(lines)))
    yield from found
    if not classes and (wizard := school([line for at, line in enumerate(lines) if at not in taken], read_action)):
        yield wizard
        return
    bounds = [*(outline.start for outline in classes), len(lines)]
    for outline, (start, end) in zip(classes, pairwise(bounds), strict=True):
        own = {at: lines[at] for at in range(start, end) if at not in taken}
        yield ClassReader(outline, own, read_action).found()
    for is_taken, stretch in groupby(range(bounds[0]), taken.__contains__):
        if not is_taken:
            yield [lines[at] for at in stretch]
