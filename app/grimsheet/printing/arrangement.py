"""A sheet as blocks. Each game arranges its own characters; a quick NPC's page is the same for all."""

from dataclasses import replace
from typing import Any

from grimsheet.core.belongings_blocks import coins_block, gear_text, stored_blocks
from grimsheet.core.blocks import (
    Abilities,
    Ability,
    Arrangement,
    Block,
    Columns,
    Scores,
    Table,
    Text,
    Tracks,
    flattened,
)
from grimsheet.core.quick import Quick
from grimsheet.core.sheet import Sheet
from grimsheet.core.sheet_actions import with_uses
from grimsheet.play import gauges


def arrange(sheet: Sheet[Any]) -> Arrangement:
    arrangement = _arrange_quick(sheet) if sheet.character.quick else sheet.game.arrange(sheet)
    counters = tuple(gauge.track() for gauge in gauges.counters(sheet))
    if not counters:
        return arrangement
    first = next(block for block in flattened(arrangement.front) if isinstance(block, Tracks))
    longer = replace(first, tracks=first.tracks + counters)
    return replace(arrangement, front=tuple(_swapped(part, first, longer) for part in arrangement.front))


def _swapped(part: Block | Columns, old: Block, new: Block) -> Block | Columns:
    if not isinstance(part, Columns):
        return new if part is old else part
    left, right = (tuple(new if block is old else block for block in side) for side in (part.left, part.right))
    return replace(part, left=left, right=right)


def _arrange_quick(sheet: Sheet[Any]) -> Arrangement:
    """Arranges a quick NPC's page. The attributes and the boxes to tick come from its game's arrangement."""
    quick: Quick = sheet.character.quick
    vitals, blocks = sheet.game.vitals, list(flattened(sheet.game.arrange(sheet).front))
    attributes = next(block for block in blocks if isinstance(block, Scores))
    tracks = next(block for block in blocks if isinstance(block, Tracks))
    shown = dict.fromkeys([*sheet.vitals, *(key for key in quick.typed if key in sheet.stats)])
    attacks = tuple((one.name, vitals.to_hit_text(one.to_hit), one.damage, one.text) for one in quick.attacks)
    columns = 4 if any(one.text for one in quick.attacks) else 3
    return Arrangement(
        front=(
            attributes,
            Scores(
                "Defences", tuple(sheet.score(key) for key in shown if key not in vitals.attributes), key="defences"
            ),
            Tracks(tracks.title, tuple(track for track in tracks.tracks if track.boxes), key=tracks.key),
            Table(
                "Attacks",
                ("Attack", vitals.to_hit, "Damage", "Effect")[:columns],
                (3, 1.3, 3, 5)[:columns],
                tuple(row[:columns] for row in attacks),
                spare=1,
                key="attacks",
            ),
            Abilities(
                "Abilities",
                tuple(with_uses(Ability(one.name, text=one.text), sheet) for one in quick.abilities),
                cards=True,
                key="abilities",
            ),
            Text("Gear", gear_text(sheet.character.inventory), key="gear"),
            *stored_blocks(sheet.character),
            coins_block(sheet.character),
        )
    )
