"""Arranges a sheet as blocks. Each game arranges its own characters; a creature's page is the same for all."""

from dataclasses import replace
from itertools import takewhile

from grimsheet.core.sheets.blocks import (
    Arrangement,
    Block,
    Columns,
    Scores,
    Tracks,
    flattened,
)
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play import gauges
from grimsheet.statblock.feature_lines import features_block


def arrange(sheet: Sheet) -> Arrangement:
    if sheet.character.quick:
        from grimsheet.statblock.creature_arrangement import arrange_creature

        arrangement = arrange_creature(sheet)
    else:
        arrangement = sheet.game.arrange(sheet)
    arrangement = _with_features(sheet, arrangement)
    counters = tuple(gauge.track() for gauge in gauges.counters(sheet))
    if not counters:
        return arrangement
    first = next(block for block in flattened(arrangement.front) if isinstance(block, Tracks))
    longer = replace(first, tracks=first.tracks + counters)
    return replace(arrangement, front=tuple(_swapped(part, first, longer) for part in arrangement.front))


def _with_features(sheet: Sheet, arrangement: Arrangement) -> Arrangement:
    """Puts an NPC's features straight after its scores, since they are what its GM must not forget."""
    if not sheet.character.features:
        return arrangement
    front = arrangement.front
    scores = len(list(takewhile(lambda part: isinstance(part, Scores), front)))
    return replace(arrangement, front=(*front[:scores], features_block(sheet), *front[scores:]))


def _swapped(part: Block | Columns, old: Block, new: Block) -> Block | Columns:
    if not isinstance(part, Columns):
        return new if part is old else part
    left, right = (tuple(new if block is old else block for block in side) for side in (part.left, part.right))
    return replace(part, left=left, right=right)
