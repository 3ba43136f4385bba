"""Writes and reads an action's numbers as labelled cells: "Roll +3, 1 boon, Against Agility, Damage 2d6"."""

import re
from collections.abc import Iterable

from grimsheet.content.catalog import context
from grimsheet.core.actions.action import ACTION_FIELDS, FURTHER_FIELDS
from grimsheet.core.actions.attack_text import roll_fields
from grimsheet.core.sheets.sheet import Game
from grimsheet.statblock.grammar.attacks import boons_text
from grimsheet.statblock.grammar.entries import Fields
from grimsheet.text.words import fold, signed

BOONS = r"[0-9]{1,2} (?:boon|asset|Favor|bane|complication|Disfavor)s?"
NO_DAMAGE = "none"
FOR_HALF = " for half"
# The fields of an action that cells can state, with their labels.
_LABELS = {
    "roll": "With",
    "or_roll": "Or with",
    "boons": "Boons",
    "boons_times": "Times",
    "against": "Against",
    "damage": "Damage",
    "damage_20": "On 20+",
    "makes": "Makes",
    "targets": "Targets",
    "heals": "Heals",
    "save": "Resisted by",
    "or_save": "Or by",
    "save_boons": "Resisting boons",
    "save_bonus": "Resisting bonus",
    "inflicts": "Inflicts",
    "also_inflicts": "Also inflicts",
    "maddens": "Insanity",
    "without_fright": "Without fright",
    "corrupts": "Corruption",
    "kills": "Kills",
    "expends": "Expends",
    "least_rank": "Least rank",
    "adds_to": "Adds to",
    "only_tradition": "Only for",
    "cost_of": "Cost",
}
_STATS = ("roll", "or_roll", "against", "save", "or_save")  # these hold a stat's key, and are written as its label
_FLAGS = ("without_fright", "kills")
RESULT_FIELDS = ("against", "damage", "damage_20", "heals", "save", "save_halves", "save_boons", "save_bonus")
NUMBER_FIELDS = ("roll", "to_hit", "boons", *RESULT_FIELDS, *FURTHER_FIELDS)
STATED_FIELDS = (
    *NUMBER_FIELDS,
    "inflicts",
    "also_inflicts",
    "maddens",
    "corrupts",
    "adds_to",
    "only_tradition",
    "cost",
    "cost_of",
    "makes",
    "targets",
)

_ROLL = re.compile(rf"(?:Roll|TN) (?:d20)?(?P<roll>[-+−]?[0-9]{{1,6}}(?:, {BOONS})?)(?:, |$)")
_CELL = re.compile(rf"(?:^|, )({'|'.join(map(re.escape, _LABELS.values()))}|Properties) ")
# A spell's own fields, which a stat block writes before its text.
_SPELL_PARTS = re.compile(r"(?:(?:Requirement|Target|Area): [^.]*\. )*(?:Duration: (?P<duration>[^.]*)\. )?")
_LAST_BRACKETS = re.compile(r"(?:^| )\{(?P<cells>[^{}]{1,1000})\}$")
_COST = re.compile(r"(?P<cost>[0-9]{1,6}) (?P<cost_of>.+)")


def cells_text(cells: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{label} {text}" for label, text in cells if text)


def read_cells(text: str) -> tuple[Fields, dict[str, str]] | None:
    """Returns the fields of the roll and the other cells by their labels, or None unless all the text is cells."""
    roll = _ROLL.match(text)
    unread, *parts = _CELL.split(text[roll.end() if roll else 0 :])
    cells = dict(zip(parts[::2], parts[1::2], strict=True))
    if unread or len(cells) * 2 < len(parts) or not (roll or cells):
        return None
    return roll_fields(roll["roll"]) if roll else {}, cells


def read_boons(fact: str) -> int:
    """Returns 2 for "2 boons", −1 for "1 bane", and 0 for any other fact."""
    return int(roll_fields(f"0, {fact}")["boons"] or 0) if re.fullmatch(BOONS, fact) else 0


def implied_action(game: Game, name: str, text: str, is_spell: bool) -> Fields:
    """Returns the action of the catalog's spell if the text is that spell's, or else what the text says."""
    known = context(game).known_spell(name) if is_spell else {}
    action = {key: value for key, value in known.items() if key in ACTION_FIELDS and value}
    if action and known.get("text") and known["text"] in text:
        return action
    parts = _SPELL_PARTS.match(text) if is_spell else None
    if parts is None:
        return dict(context(game).read_action(text))
    return dict(context(game).read_action(text[parts.end() :], duration=parts["duration"] or ""))


def numbers_text(game: Game, fields: Fields) -> str:
    """States an action's numbers in full. A reader then takes none from the action's words."""
    vitals, shown = game.vitals, dict(fields)
    for key in _STATS:
        if stat := game.stats.get(shown.get(key) or ""):
            shown[key] = stat.label + (FOR_HALF if key == "save" and shown.get("save_halves") else "")
    if shown.get("cost_of"):
        shown["cost_of"] = f"{shown.get('cost') or 1} {shown['cost_of']}"
    for key in ("makes", "also_inflicts", "expends"):
        shown[key] = ", ".join(shown.get(key) or ())
    shown |= {key: "yes" for key in _FLAGS if shown.get(key)}
    roll, boons = "", shown.pop("boons", None) or 0
    if shown.get("to_hit") is not None:
        roll = ", ".join(filter(None, (vitals.to_hit_text(shown["to_hit"]), boons_text(boons, vitals))))
    elif boons:
        shown["boons"] = signed(boons)
    cells = [(vitals.to_hit, roll), *((label, str(shown.get(key) or "")) for key, label in _LABELS.items())]
    return cells_text(cells) or f"Damage {NO_DAMAGE}"


def read_numbers(fact: str) -> Fields | None:
    """Reads what `numbers_text` wrote, or returns None. Stats stay as their labels, which validation resolves."""
    found = read_cells(fact)
    if found is None or "Properties" in found[1]:
        return None
    roll, cells = found
    fields: Fields = {"damage": ""} | {key: cells[label] for key, label in _LABELS.items() if label in cells}
    if fields["damage"] == NO_DAMAGE:
        fields["damage"] = ""
    if fields.get("save", "").endswith(FOR_HALF):
        fields |= {"save": fields["save"].removesuffix(FOR_HALF), "save_halves": True}
    if cost := _COST.fullmatch(fields.get("cost_of", "")):
        fields |= cost.groupdict()
    return fields | {key: roll[key] for key in ("to_hit", "boons") if roll.get(key) is not None}


def with_cells(text: str, cells: str) -> str:
    """Puts an action's numbers after its text, where a book's stat block has no place for them."""
    return f"{text} {{{cells}}}".strip()


def without_cells(text: str) -> tuple[str, Fields | None]:
    """Returns what `with_cells` was given, with the cells read. Any other text stays whole."""
    found = _LAST_BRACKETS.search(text) if text.endswith("}") else None
    numbers = read_numbers(found["cells"]) if found else None
    return (text[: found.start()], numbers) if found and numbers else (text, None)


def save_name(label: str) -> str:
    """Returns "Agility save", or "Save" for the stat of that name."""
    return label if fold(label) == "save" else f"{label} save"
