"""Writes and reads named entries, such as "Grit (Warrior · each day · ×3): You heal.", and lists of names."""

import re
from collections.abc import Sequence
from typing import Any

from grimsheet.core.actions.action import Period
from grimsheet.core.sheets.blocks import Ability
from grimsheet.statblock.lines import LabelledText
from grimsheet.text.words import dotted

Fields = dict[str, Any]

NPC_TYPE = "NPC Type"  # the label of a creature's line, in the capitals that a book gives its traits
GEAR = "Gear"

_ITEM = re.compile(r"(?P<name>.+?)(?: ×(?P<quantity>[0-9]{1,6}))?(?P<equipped> \((?:equipped|worn|in use)\))?")
_SPELL = re.compile(r"(?P<name>.+?)(?: \((?P<uses>[0-9]{1,3})\))?(?: \[[0-9]+ left\])?")
_TRADITION = re.compile(r"((?:[A-Z]\S* )*)(.*)")
_USES = re.compile(
    r"×(?:[0-9]+ of )?(?P<boxes>[0-9]{1,4})|(?P<count>[0-9]{1,4}) (?:casting|use)s?"
    rf"|(?:(?P<limit>[0-9]{{1,4}}) uses? a|each) (?P<period>{'|'.join(Period)})"
)


def boxes_text(count: int, crossed: int) -> str:
    """Returns how many boxes there are or, once some are crossed, how many are left: "1 of 3"."""
    return f"{count - crossed} of {count}" if crossed else str(count or "")


def facts_text(ability: Ability) -> str:
    """Returns what stands in the brackets after an entry's name."""
    return dotted(
        ability.kind, ability.facts, f"×{boxes_text(ability.boxes, ability.crossed)}" if ability.boxes else ""
    )


def entry_run(name: str, facts: str, text: str) -> LabelledText:
    if facts:
        return LabelledText(name, named_text(f"({facts})", text))
    return LabelledText(name, text, ": ")


def read_entry(entry: str) -> tuple[str, list[str], str]:
    """Splits "Name (fact · fact): text" into name, facts and text. Each may have brackets of its own."""
    depth, opened, end = 0, 0, len(entry)
    for mark in re.finditer(r"[()]|: ", entry):
        if mark[0] == "(":
            opened = opened if depth else mark.start()
            depth += 1
        elif mark[0] == ")":
            depth = max(depth - 1, 0)
        elif not depth:
            end = mark.start()
            break
    head, text = entry[:end], entry[end + 2 :]
    if opened and head.endswith(")") and not depth:
        return head[:opened].strip(), head[opened + 1 : -1].split(" · "), text
    return head, [], text


def read_uses(facts: Sequence[str]) -> tuple[Fields, list[str]]:
    """Returns the fields of a limit such as "each day · ×2", and the other facts."""
    fields: Fields = {}
    others = []
    for fact in filter(None, facts):
        if said := _USES.fullmatch(fact):
            fields["uses"] = said["boxes"] or said["count"] or said["limit"] or fields.get("uses")
            fields["uses_per"] = said["period"] or fields.get("uses_per") or Period.NEVER
        else:
            others.append(fact)
    return fields, others


def named_text(name: str, text: str) -> str:
    return f"{name}: {text}" if text else name


def spell_text(name: str, castings: int | str | None) -> str:
    return name if castings is None else f"{name} ({castings})"


def read_spells(line: str) -> list[Fields]:
    """Reads a tradition and its spells: "Life cure (2), minor healing"."""
    tradition, names = _TRADITION.findall(line)[0]
    spells = filter(None, map(_SPELL.fullmatch, names.split(", ")))
    return [spell.groupdict() | {"tradition": tradition.strip(": ")} for spell in spells]


def read_gear(text: str) -> list[Fields]:
    """Reads a Gear line: "Sword, Torch ×3"."""
    items = filter(None, map(_ITEM.fullmatch, text.split(", ")))
    return [item.groupdict() | {"equipped": bool(item["equipped"])} for item in items]


def immune_text(names: Sequence[str]) -> str:
    """Lists kinds of damage first, each up to a semicolon. `Quick` reads the list back."""
    phrases = [name for name in names if name.lower().startswith("damage") or "," in name]
    plain = ", ".join(name for name in names if name not in phrases)
    text = "; ".join(filter(None, (*phrases, plain)))
    return f"{text};" if "," in text and len(names) == 1 else text
