"""Sorts what is printed about a character into the order of a fight. Cards and the encounter's page share it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeGuard

from grimsheet.core.belongings.gear import GEAR_NOTES
from grimsheet.core.model.story import LOOKS, TRADE, VOICE, WANT, WEALTH
from grimsheet.core.sheets.blocks import Abilities, Ability, Block, Score, Scores, Slots, Table, Text, Tracks
from grimsheet.frozen import frozen
from grimsheet.printing.contents.printable import CardMember, PrintableSheet
from grimsheet.statblock.sections import ATTACKS, CONDITIONS, GM_NOTES, in_brief
from grimsheet.statblock.story import LANGUAGES, LANGUAGES_LINE, STORY
from grimsheet.text.words import dotted, match

SPOKEN_LINES = (TRADE, LOOKS, VOICE, WANT)  # the fields of a story with which a GM plays someone


@frozen
class CardContents:
    defences: tuple[Score, ...]  # what an attack must beat, then health
    attributes: tuple[Score, ...]
    lesser: tuple[Score, ...]
    legend: str  # what the letters beside the attributes stand for
    members: tuple[CardMember, ...]  # or the character's own tracks, by section
    attacks: Table | None
    lists: tuple[Block, ...]  # conditions first, then talents, skills and spells
    closing: tuple[Text, ...]  # gear, languages, notes and the like
    story: tuple[Ability, ...]  # the spoken lines first; those that a table filled are otherwise incidental
    secret: str  # the GM notes

    @property
    def main_story(self) -> tuple[Ability, ...]:
        return tuple(field for field in self.story if not field.incidental)


def card_contents(printable: PrintableSheet) -> CardContents:
    blocks: list[Block] = []
    story: list[Ability] = []
    secret = ""
    for block in in_brief(printable.blocks):
        if isinstance(block, Abilities) and block.key == STORY:
            story += [field for field in block.abilities if field.name != LANGUAGES_LINE]
            blocks += [Text(field.name, field.text, key=LANGUAGES) for field in block.abilities if field not in story]
        elif isinstance(block, Text) and block.key == GM_NOTES:
            secret = block.text
        else:
            blocks.append(block)
    rows = [block for block in blocks if isinstance(block, Scores)]
    tracks = [block for block in blocks if isinstance(block, Tracks)]
    scores = [score for row in rows if not row.large for score in row.scores]
    defences = [score for vital in reversed(printable.vitals[:2]) for score in scores if score.key == vital.key]
    counted = {track.label for block in tracks[:1] for track in block.tracks if not track.counts_up}
    lesser = [score for score in scores if score not in defences and score.label not in counted]
    lesser += [
        Score(ability.name, "", ability.text) for block in blocks if _is_nature(block) for ability in block.abilities
    ]
    lesser += [Score(f"{score.label}:", "", score.note) for score in defences if score.note]
    blocks = [block for block in blocks if not _is_nature(block)]
    attacks = next((block for block in blocks if isinstance(block, Table) and block.key == ATTACKS), None)
    named = {block.key for block in blocks if isinstance(block, Abilities)}
    rest = [_as_text(block) for block in blocks if not isinstance(block, Scores | Tracks) and block is not attacks]
    rest.sort(key=lambda block: block.key not in named)  # skills before gear, whichever column the sheet has them in
    lists = [block for block in rest if not isinstance(block, Text)]
    own = tuple(CardMember(block.title if block.headed else "", block.tracks) for block in tracks)
    return CardContents(
        defences=tuple(defences),
        attributes=tuple(score for row in rows if row.large for score in row.scores),
        lesser=tuple(lesser),
        legend=dotted(*(row.aside for row in rows if row.large)),
        members=printable.members if printable.members and tracks else own,
        attacks=attacks,
        lists=tuple(sorted(lists, key=lambda block: (block.key != CONDITIONS, block.key == GEAR_NOTES))),
        closing=tuple(block for block in rest if isinstance(block, Text)),
        story=_in_spoken_order(story),
        secret=secret,
    )


def _in_spoken_order(story: list[Ability]) -> tuple[Ability, ...]:
    """Puts the spoken lines first, under their usual names. A card always has them, even if they were rolled."""
    named = [(match(field.name, SPOKEN_LINES), field) for field in story]
    spoken = [
        replace(field, name=line, incidental=False) for line in SPOKEN_LINES for name, field in named if name == line
    ]
    return (*spoken, *(field for name, field in named if name is None and not _is_rolled_wealth(field)))


def _is_rolled_wealth(field: Ability) -> bool:
    return field.incidental and field.name == WEALTH  # it only says where the card's coins came from


def _is_nature(block: Block) -> TypeGuard[Abilities]:
    """Tells whether it holds a creature's size, senses and immunities, which belong with its lesser scores."""
    return isinstance(block, Abilities) and block.key == "nature"


def _as_text(block: Block) -> Block:
    """Turns a list of mere names into a line of text. Any other block stays as it is."""
    if isinstance(block, Slots):
        return Text(block.title, dotted(", ".join(block.carried) or "Nothing", block.note), key=block.key)
    if isinstance(block, Abilities) and all(ability.minor for ability in block.abilities):
        return Text(block.title, ", ".join(ability.name for ability in block.abilities), key=block.key)
    return block


def shortened_forms(contents: CardContents) -> Iterator[CardContents]:
    """Yields the contents with incidental talents and spells only named, in one more list each time, from the last.

    The last form also has no headings over its lists.
    """
    lists = list(contents.lists)
    for at, block in reversed(list(enumerate(lists))):
        if isinstance(block, Abilities) and any(ability.incidental for ability in block.abilities):
            named = tuple(replace(ability, minor=ability.minor or ability.incidental) for ability in block.abilities)
            lists[at] = replace(block, abilities=named)
            yield replace(contents, lists=tuple(lists))
    yield replace(contents, lists=tuple(map(_without_heading, lists)))


def _without_heading(block: Block) -> Block:
    """A heading stays if it has an aside, or over conditions. Over mere names, it runs into their line."""
    if not isinstance(block, Abilities) or block.aside or block.key == CONDITIONS:
        return block
    text = _as_text(block) if not any(ability.boxes for ability in block.abilities) else block
    return replace(block, title="") if text is block else text


def attack_lines(attacks: Table) -> list[tuple[str, str, str, str]]:
    """Returns each attack's name, roll, damage, and all else that its row says."""
    rows = [[*map(str, row), "", ""] for row in attacks.rows]
    return [(name, roll, damage, dotted(*rest)) for name, roll, damage, *rest in rows]


def attacks_text(contents: CardContents) -> str:
    """Returns each attack's name, roll and damage, on one line."""
    lines = attack_lines(contents.attacks) if contents.attacks else []
    return "; ".join(f"{name} {roll_and_damage(roll, damage)}".strip() for name, roll, damage, _ in lines)


def roll_and_damage(roll: str, damage: str) -> str:
    """Words both on one line. Damage without dice is named, since "+2 1" reads as one number."""
    return f"{roll}, damage {damage}" if roll and damage.isdigit() else f"{roll} {damage}".strip()
