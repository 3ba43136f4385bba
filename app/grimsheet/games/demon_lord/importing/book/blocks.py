"""Cuts the lines of a book at each top line: of a spell, a creature, a level or an ancestry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise, takewhile

from grimsheet.content.book_text import TextLine
from grimsheet.content.text_lines import SMALL_WORDS
from grimsheet.games.demon_lord.importing.book.labelled_spells import labelled_spells
from grimsheet.games.demon_lord.importing.book.names import is_heading, is_title, squeezed
from grimsheet.games.demon_lord.rule_tables import of_any_edition
from grimsheet.text.words import capitalized, quoted

SECTIONS = "ATTACK ?OPTIONS|SPECIAL ?ATTACKS|SPECIAL ?ACTIONS|END ?OF ?(?:THE ?)?ROUND|MAGIC"
LONGEST_TOP = 160  # letters
LONGEST_PREAMBLE = 10  # lines between an ancestry's top line and its scores

_CAPITALS = r"(?:ST\.|[A-ZÀ-Þ][A-ZÀ-Þ0-9’'&/,!()-]{0,60})"
_RATING = r"DIFFICULTY ?(?:[0-9][0-9,]{0,8}|STEP)"
_NAMED = r"[A-Z][\w’'-]{1,30}(?: [\w’'-]{1,30}){0,6}?"
# In a paste that has lost its breaks, each of these gets a line of its own again.
_RUN_ON = re.compile(
    rf"(?<![^\s.)])(?:(?:{_CAPITALS} ){{1,10}}(?:(?:ATTACK|UTILITY) ?[0-9]{{1,2}}(?![0-9+])|{_RATING})"
    rf"|(?:{SECTIONS})(?= [A-Z][a-z]|$)(?<!\w MAGIC)|MAGIC(?= Power [0-9])"
    rf"|Level [0-9]{{1,2}} {_NAMED}(?= (?:Attributes|Characteristics)\b)"
    rf"|Creating [Aa]n? {_NAMED}(?= (?:Starting )?Attribute Scores))"
)
_MAY_RUN_ON = re.compile(r"ATTACK|UTILITY|DIFFICULTY|SPECIAL|ROUND|MAGIC|Level [0-9]|Creating [Aa]")
_SECTION_FIRST = re.compile(rf"(?:{SECTIONS})$")
_SPELL = re.compile(
    r"(?P<before>.+?)[ ,]*(?P<type>attack|utility)(?: spell)?(?:,? ?(?:rank )?(?P<rank>[0-9]{1,2}))?\)?", re.IGNORECASE
)
_UNTYPED_SPELL = re.compile(r"(?P<before>[^a-z]+) (?P<rank>[0-9]{1,2})")
_CREATURE = re.compile(r"(?P<name>.*?)[ (,·:—–-]*difficulty:? ?(?P<rating>[0-9][0-9,]{0,8}|step|—)\)?", re.IGNORECASE)
_OPENS_STATS = re.compile(r"(?:• )?(?:Size|Perception|Defense):? ?[0-9½¼—]")
_LEVEL = re.compile(r"level ?(?P<level>[0-9]{1,2}):? ?(?P<name>[^\W\d][^.,;:]*)", re.IGNORECASE)
_OPENS_LEVEL = re.compile(r"(?:• )?(?:Attributes|Characteristics)\b")
_END_OF_NAME = re.compile(r"(?!Attributes|Characteristics|Magic$|.*Traits?$)[^\W\d][\w’' -]{0,40}(?<![0-9])")
_ANCESTRY = re.compile(r"creating an? (?P<name>[^.,;:]+)", re.IGNORECASE)
_BEFORE_ANCESTRY = re.compile(r"Creating(?: [Aa]n?)?|CREATING(?: AN?)?")
_OTHER_OPENING = re.compile(r"(?:Playing an?|You can create an?) (?P<name>[^.,;:]{1,40}?)(?: character\b.*|$)")
_CITATION = re.compile(r"(?:• )?(?P<label>(?:\w+ )?(?:Source|Book|Page|Tier)|(?:Path|Entry) Type): (?P<text>.{1,120})")
_FIRST_SCORE = re.compile(r"\bStrength:? d?[0-9]")
_SCORES = re.compile(r"(?:• )?(?:(?:[A-Z][a-z]+ ){0,2}Attribute(?: Scores|s)?\b|Strength:? [0-9]|Perception:? equals)")


class Top(Enum):
    NONE = auto()  # what comes before the first
    SPELL = auto()
    CREATURE = auto()
    LEVEL = auto()
    ANCESTRY = auto()


@dataclass
class Block:
    top: Top
    line: int
    name: str = ""
    facts: dict[str, str] = field(default_factory=dict)  # the rest of its top line
    lines: list[TextLine] = field(default_factory=list)
    cited: dict[str, str] = field(default_factory=dict)  # what stands under its heading, such as its Source, by label
    title: str = ""  # the heading that has those under it
    doubts: list[str] = field(default_factory=list)


def blocks(lines: Sequence[TextLine]) -> list[Block]:
    lines = _with_whole_levels(_with_whole_ancestries([part for line in lines for part in _parted(line)]))
    found = [Block(Top.NONE, 1)]
    labelled, end = {spell.start: spell for spell in labelled_spells(lines)}, 0
    for at, line in enumerate(lines):
        if spell := labelled.get(at):
            found.append(Block(Top.SPELL, spell.name.number, spell.name.text, spell.facts))
            end = spell.end
        elif at >= end and line.is_heading and (cited := _citations(lines[at + 1 : at + 7])):
            # The heading begins another entry, whose own top line comes later.
            title = line._replace(text=line.text.partition(" — ")[0])
            found.append(Block(Top.NONE, line.number, lines=[title], cited=cited, title=title.text))
            end = at + 1 + len(cited)
        if at < end:
            continue
        before, after = found[-1].lines, lines[at + 1 : at + 5]
        block = None
        if len(line.text) <= LONGEST_TOP:
            block = _spell(line, before) or _creature(line, before, after) or _level(line) or _ancestry(line, lines, at)
            block = block or _other_ancestry(lines, at, found[-1])
        if block is None:
            before.append(line)
            continue
        last = found[-1]
        if last.top is Top.NONE:
            block.cited, block.title = last.cited, last.title
        if block.top is last.top is Top.SPELL and not before and squeezed(last.name).endswith(squeezed(block.name)):
            last.facts |= block.facts  # the top line repeats the heading, or the end of it
            continue
        if block.top in (Top.SPELL, Top.CREATURE) and before and block.line == line.number:
            _take_start_of_name(block, before)
        found.append(block)
    return found


def _take_start_of_name(block: Block, before: list[TextLine]) -> None:
    """Gives the block the line above its top line, if its name wrapped there."""
    above, name = before[-1], block.name
    if not (name and above.text.isupper() and len(above.text) < 50 and above.text[-1].isalpha()):
        return
    if _SECTION_FIRST.match(above.text) or squeezed(above.text) in (squeezed(name), squeezed(name) + "s"):
        return
    words, first = above.text.lower().split(), name.lower().split()[0]
    if above.is_heading:
        if above.text == block.title and squeezed(above.text).endswith(squeezed(name)):
            block.name, block.line = above.text, before.pop().number
    elif words[-1] in SMALL_WORDS or words[-1].endswith(("’s", "'s")) or first in ("of", "and", "to", "from", "with"):
        block.name, block.line = f"{above.text} {name}", before.pop().number
    elif words[-1] != "spells" and not of_any_edition(above.text):
        block.doubts.append(f"Check whether its name begins with {quoted(above.text)}, on the line above.")


def _with_whole_ancestries(lines: Sequence[TextLine]) -> list[TextLine]:
    """Joins "Creating a" to the name that a narrow column has put on the next line."""
    whole: list[TextLine] = []
    for line in lines:
        if whole and _BEFORE_ANCESTRY.fullmatch(whole[-1].text):
            whole[-1] = whole[-1]._replace(text=f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole


def _with_whole_levels(lines: Sequence[TextLine]) -> list[TextLine]:
    """Joins a level's top line to the next, if its name wrapped there above the level's first label."""
    whole, names = list(lines), set[str]()
    for at, line in enumerate(lines[:-2]):
        level = _LEVEL.fullmatch(line.text) if _OPENS_LEVEL.match(lines[at + 2].text) else None
        rest = lines[at + 1].text
        if level is None or not _END_OF_NAME.fullmatch(rest):
            continue
        names = names or _short_lines(lines)
        is_joined = level["name"].split()[-1] in SMALL_WORDS or rest.split()[0] in SMALL_WORDS
        if is_joined or squeezed(level["name"] + rest) in names:
            whole[at] = line._replace(text=f"{line.text} {rest if ' ' in rest else capitalized(rest)}")
            whole[at + 1] = line._replace(text="")
    return [line for line in whole if line.text]


def _short_lines(lines: Sequence[TextLine]) -> set[str]:
    """Returns a key for all that may be a path's name: a short line, two of them, and a level's name."""
    short = [line.text if len(line.text) < 60 else "." for line in lines]
    levels = (level["name"] for text in short if (level := _LEVEL.fullmatch(text)))
    return set(map(squeezed, (*short, *map("".join, pairwise(short)), *levels)))


def _citations(lines: Sequence[TextLine]) -> dict[str, str]:
    found = takewhile(bool, (_CITATION.fullmatch(line.text) for line in lines))
    return {citation["label"]: citation["text"] for citation in found if citation}


def _parted(line: TextLine) -> Iterator[TextLine]:
    text = line.text
    if not _MAY_RUN_ON.search(text) or text.isupper():
        yield line
        return
    cuts = [0, *(at for found in _RUN_ON.finditer(text) for at in found.span()), len(text)]
    for start, end in pairwise(cuts):
        if part := text[start:end].strip():
            yield line._replace(text=part, opens_paragraph=line.opens_paragraph and not start)


def _name_above(before: list[TextLine]) -> TextLine | None:
    """Takes the line before, if it is a name."""
    if not before or _SECTION_FIRST.match(before[-1].text):
        return None
    last = before[-1]
    is_name = last.text.isupper() and last.text[-1] != "." and len(last.text) < LONGEST_TOP
    return before.pop() if is_name or is_heading(last) else None


def _spell(line: TextLine, before: list[TextLine]) -> Block | None:
    text = line.text
    if not (text[-1].isdigit() or text[-1] in ")KYky"):
        return None
    found = _SPELL.fullmatch(text) or _UNTYPED_SPELL.fullmatch(text)
    if found is None:
        return None
    facts = {key: value for key, value in found.groupdict().items() if value}
    name, _, tradition = facts.pop("before").replace("(", " ").strip().rpartition(" ")
    name = name.strip(" ,:—–-")
    is_whole = facts.keys() == {"type", "rank"} and (text.isupper() or (not name and is_title(tradition)))
    if not is_whole and not (of_any_edition(tradition) and (not name or is_title(name))):
        return None
    if "rank" not in facts and not text.isupper() and name:  # such as the talent "Greater Fire Attack"
        return None
    # After a tab, the name had the line above to itself.
    if not name or (before and before[-1].ends_in_tab and before[-1].text.isupper()):
        above = _name_above(before)
        if above is None and not is_whole:
            return None
        facts["tradition"] = f"{name} {tradition}".strip()
        return Block(Top.SPELL, (above or line).number, above.text if above else "", facts)
    return Block(Top.SPELL, line.number, name, facts | {"tradition": tradition})


def _creature(line: TextLine, before: list[TextLine], after: Sequence[TextLine]) -> Block | None:
    found = _CREATURE.fullmatch(line.text) if "difficulty" in line.text.lower() else None
    if found is None:
        return _unrated(line, before, after)
    if "DIFFICULTY" not in line.text and not any(_OPENS_STATS.match(following.text) for following in after[:2]):
        return None
    name = found["name"].removeprefix("•").strip()
    above = None if name else _name_above(before)
    return Block(Top.CREATURE, (above or line).number, above.text if above else name, {"rating": found["rating"]})


def _unrated(line: TextLine, before: list[TextLine], after: Sequence[TextLine]) -> Block | None:
    """Returns the block of a creature without a Difficulty, such as a spell or a path brings, if one starts here."""
    if len(after) < 3 or not after[0].text.startswith("Size") or not after[1].text.startswith("Perception"):
        return None
    is_name = (line.text.isupper() or is_heading(line)) and _OPENS_STATS.match(after[1].text)
    return Block(Top.CREATURE, line.number, line.text) if is_name else None


def _level(line: TextLine) -> Block | None:
    found = _LEVEL.fullmatch(line.text)
    if found is None or not line.text.startswith("L") or not is_title(found["name"]):
        return None
    return Block(Top.LEVEL, line.number, found["name"], {"level": found["level"]})


def _ancestry(line: TextLine, lines: Sequence[TextLine], at: int) -> Block | None:
    """An ancestry without scores of its own changes another. It is no entry, but it still ends the one before."""
    found = _ANCESTRY.fullmatch(line.text)
    if found is None:
        return None
    after = takewhile(
        lambda following: not _ANCESTRY.fullmatch(following.text), lines[at + 1 : at + 1 + LONGEST_PREAMBLE]
    )
    if any(_SCORES.match(following.text) for following in after):
        return Block(Top.ANCESTRY, line.number, found["name"])
    return Block(Top.NONE, line.number, lines=[line]) if line.text[0] == "C" and is_title(found["name"]) else None


def _other_ancestry(lines: Sequence[TextLine], at: int, before: Block) -> Block | None:
    """Returns an ancestry that opens with "Playing a Lutin", or with only its name above its starting scores."""
    line, after = lines[at], lines[at + 1 : at + 1 + LONGEST_PREAMBLE]
    if before.top is Top.ANCESTRY and not any("Speed" in earlier.text for earlier in before.lines[:60]):
        return None  # the scores that follow are still that ancestry's
    if found := _OTHER_OPENING.fullmatch(line.text):
        after = list(takewhile(lambda following: not _ANCESTRY.fullmatch(following.text), after))
        has_scores = any(_FIRST_SCORE.search(following.text) for following in after)
        return Block(Top.ANCESTRY, line.number, capitalized(found["name"])) if has_scores else None
    is_named = after and after[0].text.startswith("Starting Attribute Scores") and is_heading(line)
    return Block(Top.ANCESTRY, line.number, line.text) if is_named else None
