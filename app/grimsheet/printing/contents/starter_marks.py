"""Puts a mark after the name of all that Grimsheet invented, so that nobody looks for it in the game's book."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from grimsheet.content.catalog import built_in, offered
from grimsheet.content.own import held_entries, parts_of
from grimsheet.core.model.character import Character
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.entry import OWN, STARTER, Entry
from grimsheet.core.records.latest import for_recent
from grimsheet.core.sheets.blocks import Abilities, Ability, Block, Columns, Slot, Slots, Table, Text, Tree
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.statblock.sections import with_changes

STARTER_MARK = "*"
STARTER_NOTE = f"{STARTER_MARK} {STARTER}."
# The keys of the sections that list items in running text.
_ITEM_LISTS = ("gear", "takes-no-slot", "packed", "on-a-mount", "at-camp")
_LETTER, _NO_LETTER_BEFORE = re.compile(r"\w"), re.compile(r"(?<!\w)")


def footnote(credit: str, has_starters: bool) -> str:
    """Returns a page's credit with the meaning of the mark, which stays on one line."""
    return " ".join((credit, STARTER_NOTE.replace(" ", "\xa0"))) if has_starters else credit


@for_recent
def _names_in(entry: Entry) -> list[tuple[str, bool]]:
    """Returns the names of the entry and its parts, each with whether it is starter content."""
    names = []
    for record in (entry, *parts_of(entry)):
        # A part without an origin of its own, such as a path's talent, has that of its entry.
        source = record if isinstance(record, Entry) and record.origin not in ("", OWN) else entry
        names.append((record.name, source.is_starter))
    return names


def _name_at(text: str, start: int, names: Iterable[str]) -> str:
    """Returns the first of the names that stands there as whole words, or ""."""
    for name in names:
        if text.startswith(name, start) and not _LETTER.match(text, start + len(name)):
            return name
    return ""


PartT = TypeVar("PartT", bound=Block | Columns)


class StarterMarks:
    def __init__(self, character: Character) -> None:
        starters, others = set[str](), set[str]()
        for entry in held_entries(character):
            for name, is_starter in _names_in(entry):
                (starters if is_starter else others).add(name)
        self._names = starters - others
        # The other names are matched too, so that a Rope Ladder does not get the Rope's mark.
        self._longest_first = sorted(starters | others, key=len, reverse=True)
        self.used = False  # whether anything has been marked

    def name(self, name: str) -> str:
        in_brackets = name.removesuffix(")").rpartition(" (")[2]  # after the name that its caster gave a spell
        is_starter = name in self._names or in_brackets in self._names
        self.used |= is_starter
        return name + STARTER_MARK * is_starter

    def text(self, text: str) -> str:
        if not any(name in text for name in self._names):
            return text
        # A pattern of this character's own names would take longer to compile than all else here.
        names = [name for name in self._longest_first if name in text]
        pieces, done = [], 0
        for start in (edge.start() for edge in _NO_LETTER_BEFORE.finditer(text)):
            if start >= done and (name := _name_at(text, start, names)):
                pieces += [text[done:start], self.name(name)]
                done = start + len(name)
        return "".join(pieces) + text[done:]

    def summary(self, sheet: Sheet) -> str:
        """Marks the names in the sheet's summary, or all of it for an unchanged creature of the starter bestiary."""
        quick = sheet.character.quick
        creatures = offered(built_in(sheet.game), Creature) if quick else ()
        if any(creature.is_starter and creature.quick == quick for creature in creatures):
            self.used = True
            return sheet.summary + STARTER_MARK
        return self.text(sheet.summary)

    def part(self, part: PartT) -> PartT:
        if isinstance(part, Tree):  # its nodes say which they are, taken or not
            self.used |= any(node.starter for node in part.nodes)
        if not self._names:
            return part
        changes: dict[str, Any] = {}
        if isinstance(part, Columns):
            changes = {"left": tuple(map(self.part, part.left)), "right": tuple(map(self.part, part.right))}
        elif isinstance(part, Abilities) and not part.reminder and part.key not in ("story", "journal"):
            changes = {"abilities": tuple(map(self._ability, part.abilities))}
        elif isinstance(part, Table) and part.key in ("attacks", "castings"):
            changes = {"rows": tuple((self.name(str(row[0])), *row[1:]) for row in part.rows)}
        elif isinstance(part, Slots):
            changes = {"slots": tuple(map(self._slot, part.slots))}
        elif isinstance(part, Text) and part.key in _ITEM_LISTS:
            changes = {"text": self.text(part.text)}
        return with_changes(part, changes)

    def _ability(self, ability: Ability) -> Ability:
        name = self.name(ability.name)
        return ability if name == ability.name else replace(ability, name=name)

    def _slot(self, slot: Slot) -> Slot:
        label = self.text(slot.label)
        return slot if label == slot.label else replace(slot, label=label)
