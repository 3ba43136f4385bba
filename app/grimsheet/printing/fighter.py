"""Sorts what is printed about a character into the order of a fight. Cards and the encounter's page share it."""

from dataclasses import dataclass, replace

from grimsheet.core.blocks import Abilities, Block, Score, Scores, Slots, Table, Text, Tracks
from grimsheet.printing.printable import ATTACKS, CONDITIONS, Member, PrintableSheet, in_brief
from grimsheet.text.words import dotted


@dataclass(frozen=True)
class Fighter:
    defences: tuple[Score, ...]  # what an attack must beat, then health
    attributes: tuple[Score, ...]
    lesser: tuple[Score, ...]
    members: tuple[Member, ...]  # or the character's own tracks, by section
    attacks: Table | None
    lists: tuple[Block, ...]  # conditions first, then talents, skills and spells
    closing: tuple[Text, ...]  # gear, languages, notes and the like


def fighter_of(printable: PrintableSheet) -> Fighter:
    blocks = in_brief(printable)
    rows = [block for block in blocks if isinstance(block, Scores)]
    tracks = [block for block in blocks if isinstance(block, Tracks)]
    scores = [score for row in rows if not row.large for score in row.scores]
    defences = [score for key in reversed(printable.defences) for score in scores if score.key == key]
    counted = {track.label for block in tracks[:1] for track in block.tracks if not track.counts_up}
    lesser = [score for score in scores if score not in defences and score.label not in counted]
    lesser += [Score(f"{score.label}:", "", score.note) for score in defences if score.note]
    attacks = next((block for block in blocks if isinstance(block, Table) and block.key == ATTACKS), None)
    rest = [_as_text(block) for block in blocks if not isinstance(block, Scores | Tracks) and block is not attacks]
    lists = [block for block in rest if not isinstance(block, Text)]
    own = tuple(Member(block.title if block.headed else "", block.tracks) for block in tracks)
    return Fighter(
        defences=tuple(defences),
        attributes=tuple(score for row in rows if row.large for score in row.scores),
        lesser=tuple(lesser),
        members=printable.members if printable.members and tracks else own,
        attacks=attacks,
        lists=tuple(sorted(lists, key=lambda block: block.key != CONDITIONS)),
        closing=tuple(block for block in rest if isinstance(block, Text)),
    )


def _as_text(block: Block) -> Block:
    """A list of mere names, as a line of text. Any other block stays as it is."""
    if isinstance(block, Slots):
        return Text(block.title, ", ".join(block.carried) or "Nothing", key=block.key)
    if isinstance(block, Abilities) and all(one.minor for one in block.abilities):
        return Text(block.title, ", ".join(one.name for one in block.abilities), key=block.key)
    return replace(block, aside="") if isinstance(block, Text) else block


def attack_lines(attacks: Table) -> list[tuple[str, str, str, str]]:
    """Each attack's name, roll, damage, and all else that its row says."""
    rows = [[*map(str, row), "", ""] for row in attacks.rows]
    return [(name, roll, damage, dotted(*rest)) for name, roll, damage, *rest in rows]
