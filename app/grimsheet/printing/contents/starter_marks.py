"""Puts a mark after the name of all that Grimsheet invented, so that nobody looks for it in the game's book."""

import re
from dataclasses import replace
from typing import Any, TypeVar

from grimsheet.content.catalog import built_in, offered
from grimsheet.content.own import held_entries, parts_of
from grimsheet.core.model.character import Character
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.entry import OWN, STARTER, Entry
from grimsheet.core.sheets.blocks import Abilities, Ability, Block, Columns, Slot, Slots, Table, Text, Tree
from grimsheet.core.sheets.sheet import Sheet

STARTER_MARK = "*"
STARTER_NOTE = f"{STARTER_MARK} {STARTER}."
# The keys of the sections that list items in running text.
_ITEM_LISTS = ("gear", "takes-no-slot", "packed", "on-a-mount", "at-camp")


def footnote(credit: str, has_starters: bool) -> str:
    """Returns a page's credit with the meaning of the mark, which stays on one line."""
    return " ".join((credit, STARTER_NOTE.replace(" ", "\xa0"))) if has_starters else credit


PartT = TypeVar("PartT", bound=Block | Columns)


class StarterMarks:
    def __init__(self, character: Character) -> None:
        starters, others = set[str](), set[str]()
        for entry in held_entries(character):
            for record in (entry, *parts_of(entry)):
                # A part without an origin of its own, such as a path's talent, has that of its entry.
                source = record if isinstance(record, Entry) and record.origin not in ("", OWN) else entry
                (starters if source.is_starter else others).add(record.name)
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
        # Only the names that are there, since compiling takes longer than all else here.
        names = "|".join(re.escape(name) for name in self._longest_first if name in text)
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: self.name(found[0]), text)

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
        return replace(part, **changes) if changes else part

    def _ability(self, ability: Ability) -> Ability:
        name = self.name(ability.name)
        return ability if name == ability.name else replace(ability, name=name)

    def _slot(self, slot: Slot) -> Slot:
        label = self.text(slot.label)
        return slot if label == slot.label else replace(slot, label=label)
