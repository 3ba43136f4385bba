"""Characters that differ only by a number in their name are one kind, printed once with a track for each."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grimsheet.core.model.character import Character
from grimsheet.core.sheets.blocks import Abilities, Ability, Block, Columns, Tracks
from grimsheet.frozen import frozen
from grimsheet.printing.contents.printable import CardMember, PrintableSheet
from grimsheet.text.words import counted, dotted

_LAST_NUMBER = re.compile(r"\(?#?(?<!\d)(\d{1,6})(?!\d)\)?(?=\D*$)")


@frozen
class CreatureKind:
    name: str
    characters: tuple[Character, ...]
    is_party: bool = False

    @property
    def unhurt(self) -> Character:
        """What they all have in common."""
        first = self.characters[0]
        return first.but(name=self.name, play=type(first.play)(), switches=())


def split_name(name: str) -> tuple[str, str]:
    """The name without its last number, and that number: "Ghoul #2" gives ("Ghoul", "2")."""
    found = _LAST_NUMBER.search(name)
    rest = " ".join(f"{name[: found.start()]} {name[found.end() :]}".split()).rstrip(" -–_,.:") if found else ""
    return (rest, found[1]) if found and rest else (name, "")


def kinds_of(characters: Iterable[Character]) -> list[CreatureKind]:
    """In order of first appearance. Wounds, conditions and spent uses make no difference."""
    alike: dict[tuple[str, str], list[Character]] = {}
    for character in characters:
        record = character.model_dump_json(exclude={"id", "name", "play", "switches", "left_as"})
        alike.setdefault((split_name(character.title)[0], record), []).append(character)
    return [
        CreatureKind(name if len(found) > 1 else found[0].title, tuple(found)) for (name, _), found in alike.items()
    ]


def member_of(printable: PrintableSheet, character: Character, current: bool) -> CardMember:
    """One creature's own part of a shared printout."""
    blocks = printable.blocks
    tracks = tuple(
        replace(track, label=f"{block.title}: {track.label}") if block.headed else track
        for block in blocks
        if isinstance(block, Tracks)
        for track in block.tracks
        if not track.unknown
    )
    abilities = [ability for block in blocks if isinstance(block, Abilities) for ability in block.abilities]
    notes = [*(condition.label for condition in character.play.conditions), *character.switches] if current else []
    notes += [f"{ability.name}: {ability.crossed} spent" for ability in abilities if ability.crossed]
    return CardMember(split_name(character.title)[1], tracks, ", ".join(notes))


def shared_by(printable: PrintableSheet, members: Sequence[CardMember]) -> PrintableSheet:
    """Uses are given as numbers, since one row of boxes cannot serve several creatures."""
    blocks: list[Block | Columns] = [
        replace(block, abilities=tuple(map(_unboxed, block.abilities))) if isinstance(block, Abilities) else block
        for block in printable.blocks
    ]
    first, *others = members
    said = {(track.label, track.note) for track in first.tracks}
    for at, member in enumerate(others):  # a track's note is said once
        tracks = (replace(track, note="") if (track.label, track.note) in said else track for track in member.tracks)
        others[at] = replace(member, tracks=tuple(tracks))
    return replace(printable, front=tuple(blocks), back=(), members=(first, *others))


def _unboxed(ability: Ability) -> Ability:
    if not ability.boxes:
        return ability
    return replace(ability, boxes=0, facts=dotted(counted(ability.boxes, "use"), ability.facts))
