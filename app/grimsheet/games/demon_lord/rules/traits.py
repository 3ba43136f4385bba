"""A character's Size and the talents that it knows, with their words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grimsheet.core.model.entry import Entry
from grimsheet.core.records.latest import for_latest
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import AnyTalent, FixedTalent
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import describe_in
from grimsheet.text.words import fold, listed, signed

SMALL_SIZES = ("⅛", "¼", "½")  # the steps below Size 1


def about(sheet: Sheet[Hero], entry: Entry) -> str:
    """Returns the entry's text and effects, in the edition's words."""
    words = describe_in(entry, entry.text, entry.effects, sheet.character.edition, sheet.infos)
    return " ".join(filter(None, (entry.parts if isinstance(entry, Spell) else "", words, _immunity(entry))))


def _immunity(entry: Entry) -> str:
    return f"Immune to {listed([name.lower() for name in entry.immune])}." if entry.immune else ""


def size_of(sheet: Sheet[Hero]) -> str:
    """Returns the ancestry's Size, after effects."""
    own, steps = sheet.character.actual_size, sheet["size_change"]
    if not steps:
        return own
    if own in SMALL_SIZES:
        now = SMALL_SIZES.index(own) - len(SMALL_SIZES) + 1 + steps
    elif (own or "1").isdecimal():
        now = int(own or "1") + steps
    else:
        return f"{own} {signed(steps)}"
    return str(now) if now >= 1 else SMALL_SIZES[max(now + len(SMALL_SIZES) - 1, 0)]


@frozen(slots=True)
class KnownTalent:
    """A talent that the character has. `row` is its place in `talents`, if it was chosen."""

    entry: AnyTalent
    level: int
    source: str
    text: str
    row: int | None = None
    takings: int = 1
    is_starter: bool = False

    @property
    def name(self) -> str:
        return self.entry.name


def fixed_talent_text(sheet: Sheet[Hero], owner: Entry, talent: FixedTalent) -> str:
    """Returns what a talent of this ancestry or path does. Its effects are worded only if it has no text."""
    words = describe_in(owner, talent.text, () if talent.text else talent.effects, sheet.character.edition, sheet.infos)
    return f"{words} {_immunity(talent)}".strip()


def given_talents(sheet: Sheet[Hero], level: int) -> list[KnownTalent]:
    """Returns the talents that come with a level."""
    return [
        KnownTalent(talent, level, owner.name, fixed_talent_text(sheet, owner, talent), is_starter=owner.is_starter)
        for owner, talent in sheet.character.fixed_talents(level)
    ]


def talents(sheet: Sheet[Hero]) -> list[KnownTalent]:
    """Returns the talents known by now. One that a later level improves is listed only as it is now."""
    character = sheet.character
    found: list[KnownTalent] = []
    for level in range(character.level + 1):
        for given in given_talents(sheet, level):
            if isinstance(given.entry, FixedTalent) and given.entry.improves:
                found = [
                    known for known in found if (fold(known.name), known.source) != (fold(given.name), given.source)
                ]
            found.append(given)
        chosen = [(row, talent) for row, talent in enumerate(character.talents) if talent.level == level]
        found += [
            KnownTalent(talent, level, talent.group, about(sheet, talent), row, is_starter=talent.is_starter)
            for row, talent in chosen
        ]
    return found


@for_latest
def distinct_talents(sheet: Sheet[Hero]) -> Sequence[KnownTalent]:
    """Returns the talents known by now, with one that was chosen twice listed once."""
    every = talents(sheet)
    takings = Counter(fold(talent.name) for talent in every if talent.row is not None)
    found = []
    for talent in every:
        if talent.row is None:
            found.append(talent)
        elif times := takings.pop(fold(talent.name), 0):
            found.append(replace(talent, takings=times))
    return found
