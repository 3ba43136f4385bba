"""Reads a spell from its block."""

import re

from grimsheet.content.book_text import Found
from grimsheet.content.text_lines import body, one_line, titled, unwrapped
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.games.demon_lord.importing.book.blocks import Block
from grimsheet.games.demon_lord.importing.book.names import LINKS, OPENERS, TERMS
from grimsheet.games.demon_lord.importing.book.rows import with_rows
from grimsheet.games.demon_lord.importing.book.scraps import first_scrap
from grimsheet.games.demon_lord.rule_tables import of_any_edition
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.text.words import quoted

_LABEL = re.compile(r"(?:• )?(?P<key>Requirement|Target|Area|Duration)s?:?\s+")
_LABELLED_LINE = re.compile(r"\n(?=(?:• )?(?P<key>Requirement|Target|Area|Duration)s?:?\s+[A-Z0-9])")
_CAPITAL = re.compile(r"(?P<last>\S+)(?P<gap>\s+)(?=(?P<word>[A-Z•“][\w’]*))")
_ORDER = ("requirement", "target", "area", "duration")  # in which books give them
_LATER = r"Attack\sRoll\s20\s?\+|Triggered|Sacrifice|Permanence|Aftereffect"
_LATER_PART = re.compile(rf"(?:(?<=[.)”])\s+|\n)(?=(?:{_LATER}):?\s[A-Z])")
_STAT = (
    r"(?:(?:Size|Perception|Defense|Health|Strength|Agility|Intellect|Will|Speed) [-+–−0-9—]|Immune |ATTACK OPTIONS)"
)
_OPENS_STAT = re.compile(rf"\n+(?={_STAT})|(?<=OPTIONS)\n|(?<=[.)])\n+(?=[A-Z])")
_CHANGED_STATS = re.compile(
    r"\bfollowing\s(?:modifications|changes|adjustments)\b[^.:]{0,80}[.:]\n+"
    rf"(?P<stats>(?:[^\n.]{{1,80}}\n)?{_STAT}.*?)(?=\n(?:{_LATER})|\Z)",
    re.DOTALL,
)


def read_spell(block: Block) -> Found:
    fields = {"name": titled(block.name), **block.facts, "tradition": titled(block.facts["tradition"])}
    found = Found(Spell, block.line, fields)
    if "type" not in fields:
        found.remarks.append("It gives no Type, so it is utility.")
    if "rank" not in fields:
        found.remarks.append("It gives no Rank, so it is 0.")
    if of_any_edition(fields["tradition"]) is None:
        found.remarks.append(f"{fields['tradition']} is no built-in tradition. It may be a path’s own spell.")
    scrap = first_scrap(block.lines) or len(block.lines)
    values, effect, guessed = opening_values(body(block.lines[:scrap]))
    if changes := _CHANGED_STATS.search(effect):  # they are a creature's, and no action of the spell
        found.keep("\n".join(map(one_line, _OPENS_STAT.split(changes["stats"]))))
        effect = effect[: changes.start("stats")] + effect[changes.end() :]
    if rest := unwrapped(body(block.lines[scrap:])):
        found.keep(rest)
        found.doubts.append(f"Check whether {quoted(rest)} is part of its text.")
    found.doubts += [f"Check where its {label} ends." for label in guessed]
    if left := _LABELLED_LINE.search(effect):
        found.doubts.append(f"Check the {left['key']} that stands inside its text.")
    fields |= values | {"text": unwrapped(_LATER_PART.sub("\n\n", with_rows(effect)))}
    if not fields["text"]:
        found.remarks.append("It has no effect.")
    return found


def opening_values(text: str) -> tuple[dict[str, str], str, list[str]]:
    """Returns the Target, Duration and so on that open a spell, the text after them, and the labels whose end is a
    guess.
    """
    values, guessed, at = dict[str, str](), [], 0
    while (label := _LABEL.match(text, at)) and (key := label["key"].lower()) not in values:
        at, is_guess = _end_of_value(text, label.end())
        # A value may have several sentences. It then runs to the next label.
        later = None if _LABEL.match(text, at) else _LABELLED_LINE.search(text, at, label.end() + LINE_LIMIT)
        if later and _ORDER.index(later["key"].lower()) > _ORDER.index(key):
            at, is_guess = later.end(), key != "requirement"
        values[key] = one_line(text[label.end() : at])
        if is_guess:
            guessed.append(label["key"])
    return values, text[at:], guessed


def _end_of_value(text: str, start: int) -> tuple[int, bool]:
    """Returns where a value ends. It has no full stop, so it ends at the next label or at a capital that opens a
    sentence.
    """
    guess = None
    for found in _CAPITAL.finditer(text, start, start + LINE_LIMIT):
        at, last, word = found.end(), found["last"], found["word"]
        if _LABEL.match(text, at) and last not in LINKS:
            return at, False
        if last.endswith("."):
            return (guess, True) if guess else (at, False)
        if last in LINKS or last.endswith((",", ";")):
            continue
        opens_line = "\n" in found["gap"]
        if word in OPENERS or word == "Triggered" or (opens_line and word not in TERMS):
            return at, False
        if guess is None and word not in TERMS:
            guess = at
    if guess:
        return guess, True
    line_end = text.find("\n", start)
    if text.endswith(".") and line_end > 0:
        return line_end, True
    return min(len(text), start + LINE_LIMIT), text.endswith(".") and not text.startswith("Requirement")
