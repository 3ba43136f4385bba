"""How the parts of a stat block are written in cells, and read back. Characters and content share these."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grimsheet.core.actions.attack_text import attack_fields
from grimsheet.core.actions.dice import respelled
from grimsheet.core.actions.riders import riders_named
from grimsheet.core.model.quick import ATTACK_EXAMPLE, Quick, QuickAbility, QuickSpell, Vitals, immunities
from grimsheet.frozen import frozen
from grimsheet.spreadsheets.cells import size_text, whole
from grimsheet.statblock.grammar import scores as score_grammar
from grimsheet.statblock.grammar.attacks import attack_text
from grimsheet.statblock.grammar.entries import immune_text, named_text, spell_text
from grimsheet.text.lists import joined, split

ABSENT = "absent"
DASHES = ("-", "–", "—")
NO_TRADITION = "Spells"

_SEMICOLON = re.compile(r"(?<!;);(?!;)(?![^()]{0,200}\))")  # neither doubled nor in brackets
# Only after a roll and its damage: "Sword +1, flaming" is one name.
_END_OF_ATTACK = re.compile(
    r"((?:[0-9]|boons?|banes?|avor) ?\([^()]*[0-9][^()]*\)) ?[,/&]? ?(?:(?i:and|or|plus) )?(?=[^\s);.])"
)
_ROLL = re.compile(r"[ )][-+−–][0-9]|\([0-9]")
_SIGN_OR_DAMAGE = re.compile(r" [-+−–][0-9]|\(")
# In text that has lost its bold type, a name ends where a sentence opens: "Salt Dread A leech…".
_RUN_IN_NAME = re.compile(
    r"(?P<name>[A-Z][\w’'-]*(?: (?:[A-Z][\w’'-]*|of|the|by|to|and)){0,5}?)"
    r" (?=(?:An?|The|When|Whenever|If|Each|Any|One|Once|While|On|At|It|This|Creatures) [^:]*\.$)"
)
_SENTENCE = re.compile(r"(?:(?:[^\s:]+ ){8}.*|(?:[^\s:]+ ){4}[^:]*)\.")  # with no name before a colon


def _lines(cell: str) -> list[str]:
    """Splits a cell into its lines or, if there is only one line, at semicolons."""
    lines = cell.split("\n") if "\n" in cell else [part.replace(";;", ";") for part in _SEMICOLON.split(cell)]
    return [line.strip() for line in lines if line.strip()]


def _named_lines(cell: str) -> list[str]:
    """Returns a line for each "Name: text". A sentence that has no name goes on from the line before."""
    entries: list[list[str]] = []
    for line in _lines(cell):
        if run_in := _RUN_IN_NAME.match(line):
            entries.append([f"{run_in['name']}:", line[run_in.end() :]])
        elif entries and ":" in entries[-1][0] and _SENTENCE.fullmatch(line):
            if "\n" not in cell and line[0].islower():  # the semicolon was in a sentence
                entries[-1][-1] += ";"
            entries[-1].append(line)
        else:
            entries.append([line])
    return [" ".join(entry) for entry in entries]


def _joined(lines: Sequence[str]) -> str:
    """Joins the lines into one cell. A lone line's semicolons are doubled, so that they do not split it."""
    flat = [" ".join(line.split()) for line in lines]
    return _SEMICOLON.sub(";;", flat[0]) if len(flat) == 1 else "\n".join(flat)


def _is_prose(text: str) -> bool:
    return bool(_SENTENCE.fullmatch(text)) and not _ROLL.search(text)


def _each_attack(line: str) -> list[dict[str, Any] | None]:
    """Reads each attack in "Bite +1 (1d6), Claw +2 (1d3)". What follows a colon belongs to the last."""
    head, colon, text = line[:5000].partition(":")
    alone = None if colon else attack_fields(line)
    if alone and _is_prose(alone["text"]):
        return [alone]
    first, *rest = (_END_OF_ATTACK.sub("\\1\n", head.rstrip()) + colon + text).split("\n")
    # "Bow +2 (1d6), range 20" has no second attack.
    return [attack_fields(first), *(attack_fields(part) if _SIGN_OR_DAMAGE.search(part) else None for part in rest)]


def _read_attacks(cell: str) -> list[dict[str, Any]]:
    """Returns the cell's attacks. A line of "Name: text" after an attack is its rider, and a sentence continues the
    line before.
    """
    attacks: list[dict[str, Any]] = []
    for line in map(respelled, _lines(cell)):
        found = _each_attack(line)
        if not all(found) and (run_in := _RUN_IN_NAME.match(line)):
            line, found = f"{run_in['name']}: {line[run_in.end() :]}", [None]
        name, colon, _ = line.partition(":")
        if attacks and colon and (name in attacks[-1]["plus"] or found == [None]):
            attacks[-1].setdefault("riders", []).append(line)
        elif all(found):
            attacks += map(_with_run_in_rider, filter(None, found))
        elif attacks and _is_prose(line):
            if riders := attacks[-1].get("riders"):
                riders[-1] += f" {line}"
            else:
                attacks[-1]["text"] = f"{attacks[-1]['text']} {line}".strip()
        else:
            raise ValueError(ATTACK_EXAMPLE)
    return attacks


def _with_run_in_rider(attack: dict[str, Any]) -> dict[str, Any]:
    """Takes the rider out of "Fangs +2 (1d6 plus Poison). Poison The target…"."""
    named = re.match(r"(?P<name>[A-Z][\w’' -]{1,40}?)(?:: | (?=[A-Z][a-z]* [a-z]))", attack["text"])
    if named is None or not riders_named(attack["plus"], (named["name"],)):
        return attack
    return attack | {"text": "", "riders": [f"{named['name']}: {attack['text'][named.end() :]}"]}


def _attacks(quick: Quick, vitals: Vitals) -> str:
    lines = []
    for attack in quick.attacks:
        lines.append(named_text(f"{attack.name} {attack_text(attack, vitals)}", attack.text))
        lines += [f"{rider.name}: {rider.text}" for rider in attack.riders]
    return _joined(lines)


def _read_magic(cell: str) -> list[dict[str, Any]]:
    """Reads lines like "Water: bilge (2), undertow (1)", or one spell with its text: "Water: bilge (2): It floods."."""
    spells = []
    for line in _lines(cell):
        tradition, colon, rest = line.partition(":")
        if not colon or "(" in tradition:
            as_in_a_book = re.fullmatch(r"([A-Z]\w+) ([a-z].*)", line)
            tradition, rest = as_in_a_book.groups() if as_in_a_book else ("", line)
        given = {"tradition": "" if tradition == NO_TRADITION else tradition}
        spells += [QuickSpell.from_word(words) | given for words in ([rest] if ":" in rest else split(rest))]
    return spells


def _magic(quick: Quick, _: Vitals) -> str:
    lines = []
    for spell in quick.spells:
        name = spell_text(spell.name, spell.uses)
        name = name if spell.text else joined([name])  # a line without a text is read as a list
        lines.append(named_text(f"{spell.tradition or NO_TRADITION}: {name}", spell.text))
    return _joined(lines)


def _read_details(cell: str) -> list[dict[str, Any]]:
    return [QuickAbility.from_word(line) for line in _lines(cell)]


@frozen
class QuickColumn:
    heading: str
    field: str  # of `Quick`
    write: Callable[[Quick, Vitals], str]
    read: Callable[[str], object] = str
    also: tuple[str, ...] = ()


def _words(heading: str, field: str, *also: str) -> QuickColumn:
    return QuickColumn(heading, field, lambda quick, _: getattr(quick, field), also=also)


def _paragraphs(heading: str, field: str, *also: str) -> QuickColumn:
    def write(quick: Quick, _: Vitals) -> str:
        return _joined([named_text(entry.name, entry.text) for entry in getattr(quick, field)])

    return QuickColumn(heading, field, write, _named_lines, also)


QUICK_COLUMNS = (
    QuickColumn("Creature size", "size", lambda quick, _: quick.size, size_text, ("Size",)),
    _words("Senses", "senses"),
    _words("Armor name", "armor"),
    _words("Speed notes", "speed_notes", "Moves"),
    QuickColumn("Immune", "immune", lambda quick, _: immune_text(quick.immune), immunities, ("Immunities",)),
    QuickColumn("Attacks", "attacks", _attacks, _read_attacks, ("Attack options",)),
    _paragraphs("Abilities", "abilities", "Traits"),
    _paragraphs("Special attacks", "special_attacks"),
    _paragraphs("Special actions", "special_actions"),
    QuickColumn("Magic", "spells", _magic, _read_magic),
    _paragraphs("End of the round", "end_of_round", "End of round"),
    QuickColumn(
        "Details",
        "details",
        lambda quick, _: _joined([f"{detail.name}: {detail.text}" for detail in quick.details]),
        _read_details,
    ),
)


@frozen
class ScoreCell:
    """A score with the words that people put beside it: "14 (hide)", "12, sees in the dark"."""

    value: int | None
    note: str = ""
    words: str = ""


def read_score(cell: str) -> ScoreCell:
    """Raises ValueError unless the cell is a score, or a whole number as spreadsheets write one."""
    score = score_grammar.read_score(cell)
    if score is None or score.words[:1].isdigit():  # "12,5" has no words beside it
        return ScoreCell(whole(cell))
    return ScoreCell(score.value, "; ".join(score.notes), score.words)


def is_absent(cell: str, stat: str, vitals: Vitals) -> bool:
    """Returns whether the cell marks a score as absent, as the game's books do with a dash. Any other dash is an empty
    cell.
    """
    may_lack = (*vitals.attributes, *vitals.block.optional) if vitals.block.optional else ()
    return cell in DASHES and stat in may_lack


def score_cell(quick: Quick, stat: str, value: int | None) -> str | int:
    shown = ABSENT if value is None else value
    return score_grammar.score_text(str(shown), quick.note(stat)) if quick.note(stat) else shown


def with_scores(quick: Mapping[str, Any], scores: Mapping[str, ScoreCell], vitals: Vitals) -> dict[str, Any]:
    """Adds scores to the fields of a `Quick`. Their words go to its senses, armor or speed, or else to a note."""
    fields = dict(quick)
    stats: dict[str, object] = {typed.stat: typed for typed in fields.get("stats", ())}
    for stat, cell in scores.items():
        words, field = "; ".join(filter(None, (cell.note, cell.words))), vitals.block.notes.get(stat)
        if words and field:
            fields[field], words = words, ""
        stats[stat] = {"stat": stat, "value": cell.value, "note": words or None}
    return fields | {"stats": list(stats.values())}
