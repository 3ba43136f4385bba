"""Chooses a fillable sheet's fields. They begin with the character's values as they are now. Needs no reportlab."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from urllib.parse import quote

from grimsheet.core.model.character import Character
from grimsheet.core.model.play_state import DAMAGE
from grimsheet.core.sheets.blocks import (
    Abilities,
    Ability,
    Block,
    Boxes,
    Columns,
    Fill,
    Slots,
    Table,
    Text,
    Track,
    Tracks,
)
from grimsheet.play.tallies import Tally
from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.statblock.sections import CONDITIONS, NOTES

COINS, GEAR = "coins", "gear"
MOST_BOXES = 20  # a larger count is quicker to type than to tick
CONDITIONS_HINT = "separate with commas"  # by these words a flattened sheet of format 2 is known


def form_keywords(fields: int) -> str:
    """Returns the PDF's keywords, which outlast flattening and so show that fields were lost."""
    return f"Grimsheet form fields: {fields}" if fields else ""


def stated_fields(keywords: str) -> int:
    """Returns the number that `form_keywords` wrote, or 0."""
    found = re.search(r"Grimsheet form fields: ([0-9]{1,9})", keywords)
    return int(found[1]) if found else 0


def owner_name(position: int) -> str:
    """Returns the prefix of the names of a character's fields. The first character's position is 1."""
    return f"character{position}"


def field_name(key: str) -> str:
    """Returns the key in ASCII, and without the dots that separate the parts of a field's name."""
    return quote(key, safe="").replace(".", "%2E")


def box_name(field: str, number: int) -> str:
    return f"{field}#{number}"


def addition_name(field: str) -> str:
    """Returns the name of the empty field after an overlong text. What is typed there is added to the text."""
    return f"more.{field}"


def conditions_text(character: Character) -> str:
    return ", ".join(condition.label for condition in character.play.conditions)


def made_fillable(
    printable: PrintableSheet, character: Character, tallies: Mapping[str, Tally], coins: Mapping[str, Tally]
) -> PrintableSheet:
    """Gives each tally a field where the sheet counts it, or else a track of its own."""
    placer = _FieldPlacer(tallies)
    printable = _with_each_block(printable, lambda block: [placer.block(block)])
    if not any(isinstance(block, Tracks) for block in printable.blocks):  # a creature may have no health
        printable = replace(printable, front=(*printable.front, Tracks("In play", (), key="in-play")))
    first = next(block for block in printable.blocks if isinstance(block, Tracks))
    others = tuple(
        _track(Track(tally.label, 0), tally) for tally in tallies.values() if tally.key not in placer.placed_keys
    )
    held = Fill(CONDITIONS, "Conditions, separated by commas", conditions_text(character), lines=1)
    conditions = Text("Conditions", "", key=CONDITIONS, aside=CONDITIONS_HINT, fills=(held,))
    notes = Text("Notes", "", key=NOTES, fills=(Fill(NOTES, "Notes", character.notes, lines=4),))
    purse = tuple(
        Fill(field_name(coin.key), f"Coins: {coin.label}", str(coin.count), coin.label) for coin in coins.values()
    )
    money = [Text("Coins", "", key=COINS, fills=purse)] if purse else []

    gear = next((block for block in printable.blocks if isinstance(block, Slots) or block.key == GEAR), first)

    def placed(block: Block) -> Sequence[Block]:
        after = money if block is gear else []
        if block is first:
            return [replace(first, tracks=first.tracks + others), conditions, *after]
        return [] if block.key in (COINS, NOTES) else [block, *after]

    printable = _with_each_block(printable, placed)
    return replace(printable, back=(*printable.back, notes))


class _FieldPlacer:
    def __init__(self, tallies: Mapping[str, Tally]) -> None:
        self._tallies = tallies
        self.placed_keys: set[str] = set()

    def block(self, block: Block) -> Block:
        match block:
            case Tracks():
                return replace(block, tracks=tuple(map(self._track, block.tracks)))
            case Abilities():
                return replace(block, abilities=tuple(map(self._ability, block.abilities)))
            case Table():
                return replace(block, rows=tuple(tuple(map(self._cell, row)) for row in block.rows))
            case _:
                return block

    def _track(self, track: Track) -> Track:
        if track.counts not in self._tallies or track.unknown:
            return track
        self.placed_keys.add(track.counts)
        return _track(track, self._tallies[track.counts])

    def _ability(self, ability: Ability) -> Ability:
        boxes = self._boxes(Boxes(ability.boxes, ability.crossed, ability.counts))
        return replace(ability, boxes=boxes.count, crossed=boxes.crossed, fill=boxes.fill)

    def _cell(self, cell: str | Boxes) -> str | Boxes:
        return self._boxes(cell) if isinstance(cell, Boxes) else cell

    def _boxes(self, boxes: Boxes) -> Boxes:
        tally = self._tallies.get(boxes.counts)
        if tally is None or not boxes.count:
            return boxes
        if not _fits_boxes(tally):
            return Boxes(0)  # it gets a track instead
        self.placed_keys.add(tally.key)
        return Boxes(tally.most or 0, tally.count, tally.key, _ticked(tally))


def _fits_boxes(tally: Tally) -> bool:
    return tally.most is not None and 0 < tally.most <= MOST_BOXES and 0 <= tally.count <= tally.most


def _ticked(tally: Tally) -> Fill:
    return Fill(field_name(tally.key), f"{tally.label} {tally.counted}".strip())


def _track(track: Track, tally: Tally) -> Track:
    if track.counts_up:  # its note would say where it stands, and go stale
        track = replace(track, note="")
    if tally.key != DAMAGE and (tally.counted or track.counts_up) and _fits_boxes(tally):
        return replace(track, boxes=tally.most or 0, crossed=tally.count, now=None, fill=_ticked(tally))
    after = "" if tally.most is None else f"{tally.counted} of {tally.most}".strip()
    if tally.key == DAMAGE and track.label != tally.label:
        track, after = replace(track, label=tally.label), f"{after} {track.label}"
    return replace(track, now=None, fill=replace(_ticked(tally), value=str(tally.count), after=after))


def _with_each_block(printable: PrintableSheet, change: Callable[[Block], Sequence[Block]]) -> PrintableSheet:
    def changed(blocks: Iterable[Block]) -> tuple[Block, ...]:
        return tuple(new for block in blocks for new in change(block))

    front: list[Block | Columns] = []
    for part in printable.front:
        if isinstance(part, Columns):
            front.append(replace(part, left=changed(part.left), right=changed(part.right)))
        else:
            front += change(part)
    return replace(printable, front=tuple(front), back=changed(printable.back))
