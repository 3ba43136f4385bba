"""Changes a sheet's blocks for those of its card."""

from dataclasses import replace

from grimsheet.core.actions.amounts import dice_and_words
from grimsheet.core.sheets.blocks import Arrangement, Block, Scores, Table, Tracks, flattened
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.statblock.grammar.attacks import roll_text
from grimsheet.text.words import dotted


def for_a_card(sheet: Sheet, arrangement: Arrangement) -> Arrangement:
    own = {block.key: block for block in sheet.game.card.blocks(sheet)}
    blocks = list(flattened((*arrangement.front, *arrangement.back)))
    if sheet.character.quick:
        front = tuple(_creatures_block(sheet, block, own.get(block.key, block)) for block in blocks)
    else:
        blocks = [_without_zeros(sheet, _in_place_of(block, own.get(block.key, block))) for block in blocks]
        front = _in_order(blocks, list(own))
    return replace(arrangement, front=front, back=())


def _creatures_block(sheet: Sheet, block: Block, games: Block) -> Block:
    """Returns a block of a creature's card. Only its attributes and tracks take the form of its game's card."""
    if isinstance(block, Table):
        return _creatures_attacks(sheet, block)
    if isinstance(block, Tracks):
        return _creatures_tracks(sheet, _in_place_of(block, games))
    return _without_zeros(sheet, games if block.key == "attributes" else block)


def _in_order(blocks: list[Block], keys: list[str]) -> tuple[Block, ...]:
    """Sorts blocks as the card's own sections are sorted. Any other block follows what it followed."""
    places, place = [], 0
    for block in blocks:
        place = keys.index(block.key) if block.key in keys else place
        places.append((place, block))
    return tuple(block for _, block in sorted(places, key=lambda pair: pair[0]))


def _in_place_of(old: Block, new: Block) -> Block:
    """The sheet says which tracks there are, since printing adds the player's counters."""
    if isinstance(old, Tracks) and isinstance(new, Tracks):
        by_key = {track.counts: track for track in new.tracks}
        return replace(old, tracks=tuple(by_key.get(track.counts, track) for track in old.tracks))
    return new


def _without_zeros(sheet: Sheet, block: Block) -> Block:
    if not isinstance(block, Scores):
        return block
    optional = sheet.game.card.unless_zero
    return replace(
        block, scores=tuple(score for score in block.scores if score.key not in optional or sheet[score.key])
    )


def _creatures_tracks(sheet: Sheet, block: Block) -> Block:
    """Leaves out the empty track of a stat that its stat block does not have, such as Insanity."""
    assert isinstance(block, Tracks)
    absent = {key for key in sheet.game.vitals.block.optional if not sheet[key]}
    return replace(block, tracks=tuple(track for track in block.tracks if track.counts not in absent or track.crossed))


def _creatures_attacks(sheet: Sheet, table: Table) -> Table:
    """Only the name, the number and the dice stand in the first three columns, which a card sets large."""
    vitals, rows = sheet.game.vitals, []
    for attack, row in zip(sheet.character.typed_in.attacks, table.rows, strict=True):
        number = vitals.to_hit_text(attack.to_hit)
        helped = roll_text(attack, vitals).removeprefix(number).strip(" ,;")
        dice, kind = dice_and_words(attack.damage)
        on_20 = f"20+: +{attack.damage_20}" if attack.damage_20 else ""
        rest = dotted(kind, helped, on_20, attack.plus.strip(" ,;"), attack.reach, *map(str, row[3:]))
        rows.append((attack.name, number if vitals.modifier else f"{vitals.to_hit} {number}", dice, rest))
    return replace(table, headings=(*table.headings[:3], ""), shares=(3, 1, 2, 4), rows=tuple(rows))
