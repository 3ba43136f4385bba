"""Takes what a class starts with from its lines: gear, money and skills."""

import re
from dataclasses import dataclass, field
from itertools import count, takewhile

from grimsheet.content.book_text import TextLine
from grimsheet.content.prose.figures import rule_phrases
from grimsheet.content.text_lines import ends_sentence
from grimsheet.games.demons_of_light.classes import TableUse
from grimsheet.games.demons_of_light.importing.posts.lines import (
    GENERIC_TITLE,
    SENTENCE_END,
    STARTING,
    Lines,
    is_item,
    is_title,
    lead,
    opens_section,
)
from grimsheet.games.demons_of_light.importing.posts.outlines import letter_of
from grimsheet.games.demons_of_light.importing.posts.tables import TableText, rows_in_line
from grimsheet.games.demons_of_light.rules.starting_gear import gear_names, words_left
from grimsheet.text.words import capitalized, fold

MOST_ITEMS, LONGEST_ITEM = 50, 200

_LABEL = re.compile(
    r"(?:• )?(?P<label>(?:start(?:ing|s)? )?"
    r"(?P<kind>equipment|gear|items?|kit|inventory|skills?|money|gold|wealth|with))"
    r"(?P<note>:? ?[(\[][^()\[\]]{1,20}[)\]])?(?::| [-–—]|$) *(?P<rest>.*)",
    re.IGNORECASE,
)
_DIE = re.compile(r"[: (\[]*(?:roll )?1?d[0-9]+[)\]]?", re.IGNORECASE)
_POINTS_ELSEWHERE = re.compile(
    r"(?:see|roll|todo|tbd|none|nothing|n/a|as|derived|same|any|your|whatever|depends|varies)\b", re.I
)
_CHOICE = re.compile(
    r"(?:(?P<fixed>.+?),? and )?(?:(?:your |a )?choice of|(?:choose|pick) one(?: of)?|choose between|one of|either):? ",
    re.I,
)
_NEXT_SKILL = re.compile(r"(?:[,;] (?:and |or )?| (?:and|or) | ?/ ?)(?![^(]*\))")
_ALSO_SKILLS = re.compile(
    r"(?:you )?(?:also )?gain the (?P<names>[\w, \"“”-]+) skills?(?: when you take your first [\w ]+ template)?\.?",
    re.I,
)
_CHOOSES_SEVERAL = re.compile(
    r"(?:^|[,;\n])[^,;\n]*\b(?:(?:choose|pick|choice of|any) (?:two|three|four|[2-4])\b|among\b|the following)", re.I
)
_SEE_BELOW = re.compile(r"(?:also,? )?see (?:\w+ )?below\.?", re.IGNORECASE)
_ROLL_OR_CHOOSE = re.compile(
    r"(?:(?P<fixed>[^:]+?),? and )?(?:roll|choose|pick)[^:]{0,30}: (?P<rows>1.*)", re.IGNORECASE
)
_AND_SO_ON = re.compile(r"etc|et cetera|and so on|so on|…", re.IGNORECASE)
_OPENS_ITEM = re.compile(r"(?:An?|Your choice of|[0-9]*d?[0-9]+) ")
_HAS_VERB = re.compile(r"\b(?:is|are|has|have|can|may|must|will|does|deals|counts|costs|gives|takes|lasts|you)\b|:")
_FIRST_ADJECTIVE = re.compile(
    r"\b(an? (?:\w{3,}(?:[^e]ed|less|ful|ous|ish)|random|small|large|big|huge|tiny|long|short|old|new|heavy|fine|thick"
    r"|thin|sharp|cheap|worn|rusty|dirty|sturdy|fancy|single|simple|plain|strange|black|white|red))"
    r",(?= (?!an? |and |or ))",
    re.IGNORECASE,
)
_HAS_DAMAGE = re.compile(r"\bdamage\b|\([^()]*[0-9]")


@dataclass
class Start:
    gear: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    tables: list[TableText] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    strays: list[int] = field(default_factory=list)  # the lines that may go on with a list


def take_start(lines: Lines) -> Start:
    """Whatever follows a label and is not understood stays in the lines, with that label."""
    start = Start()
    labels = [at for at, line in reversed(lines.items()) if STARTING.match(line.text) or _is_bare_label(line)]
    while labels:
        at = labels.pop()
        found = _LABEL.fullmatch(lines[at].text) if at in lines else None
        if found is None:
            continue
        said, below = (found["rest"], []) if found["rest"] else _under(lines, at)
        if not said:
            continue
        if len(lines[at].text) > 60 and not ends_sentence(said) and _may_go_on(lines.get(at + 1)):
            start.strays.append(at + 1)
        left = _read_skills(start, said, at) if found["kind"].lower().startswith("skill") else _read_gear(start, said)
        note = "" if _DIE.fullmatch(found["note"] or "d6") else found["note"]
        for taken in below:
            del lines[taken]
        if STARTING.match(left) and len(left) < len(said) and not note:  # two labels share a line
            lines[at] = lines[at]._replace(text=left)
            labels.append(at)
        elif left or note:
            lines[at] = lines[at]._replace(text=f"{found['label']}{note}: {left or said}", is_heading=False)
        else:
            del lines[at]
    return start


def _may_go_on(line: TextLine | None) -> bool:
    """Returns whether a line may be the wrapped end of the list above it."""
    return line is not None and not (line.opens_paragraph or lead(line) or line.text.startswith(("You", "For", "+")))


def _is_bare_label(line: TextLine) -> bool:
    return fold(line.text) in ("skill", "skills", "equipment", "gear")


def _under(lines: Lines, at: int) -> tuple[str, list[int]]:
    """Returns what stands under a bare label, and its lines. A numbered list is left to the tables."""
    bullets = list(takewhile(lambda below: below in lines and lines[below].text[0] in "•-", count(at + 1)))
    if bullets:
        return "\n".join(lines[below].text.lstrip("•- ") for below in bullets), bullets
    plain = list(takewhile(lambda below: _is_plain_item(lines, below, is_first=below == at + 1), count(at + 1)))
    if len(plain) > 1:
        return "\n".join(lines[below].text for below in plain), plain
    line = lines.get(at + 1)
    if line is None or line.is_heading or STARTING.match(line.text) or lead(line):
        return "", []
    is_table = is_item(line) and not rows_in_line(line.text)
    heads_more = is_title(line) and line.opens_paragraph and "," not in line.text and not lines[at].is_heading
    return ("", []) if is_table or heads_more or line.cells else (line.text, [at + 1])


def _is_plain_item(lines: Lines, at: int, is_first: bool) -> bool:
    """Returns whether a line is an item of a list that lost its bullets as it was copied."""
    line = lines.get(at)
    if line is None or line.is_heading or line.cells or (line.opens_paragraph and not is_first):
        return False
    is_label = _LABEL.fullmatch(line.text) or opens_section(line) or GENERIC_TITLE.fullmatch(fold(line.text))
    return not (is_label or is_item(line) or letter_of(line) or len(line.text) > 50 or re.search("[.:,+]", line.text))


def has_other_figures(item: str) -> bool:
    """Returns whether an item's words hold a figure, such as its damage, that the kit does not give it."""
    left = words_left(item)
    return bool(rule_phrases(left) or _HAS_DAMAGE.search(left))


def _read_gear(start: Start, said: str) -> str:
    """Returns the words that list no gear, or that choose several items."""
    if len(said) > MOST_ITEMS * LONGEST_ITEM:
        return said
    if rows := rows_in_line(said):
        start.tables.append(TableText("Starting gear", TableUse.GEAR, rows))
        return ""
    listed, *rest = [said] if "\n" in said else SENTENCE_END.split(said)
    while rest and _is_more_gear(rest[0]):
        listed = f"{listed.rstrip('.')}; {rest.pop(0)}"
    if several := _CHOOSES_SEVERAL.search(listed):
        listed, rest = listed[: several.start()], [listed[several.start() :].lstrip(", \n"), *rest]
    names = gear_names(_FIRST_ADJECTIVE.sub(r"\1", listed.replace("\n", "; ")))
    is_sentence = _POINTS_ELSEWHERE.match(listed) and not listed.lower().startswith(("your", "any"))
    if is_sentence or len(start.gear) + len(names) > MOST_ITEMS or any(len(name) > LONGEST_ITEM for name in names):
        return said
    rest = [f"{name}." for name in names if _AND_SO_ON.fullmatch(name)] + rest
    names = [name for name in names if not _AND_SO_ON.fullmatch(name)]
    start.gear += names
    start.unread += filter(has_other_figures, names)
    return " ".join(rest)


def _is_more_gear(sentence: str) -> bool:
    """Returns whether a sentence only lists items, as in "A cloak. A quill, ink. Your choice of a net or a pole"."""
    names = gear_names(sentence)
    is_short = all(len(option.split()) < 9 for name in names for option in name.split(" or "))
    return bool(_OPENS_ITEM.match(sentence)) and is_short and not _HAS_VERB.search(sentence)


def _read_skills(start: Start, said: str, at: int) -> str:
    """Returns the words that name no skills."""
    said = said[die.end() :].lstrip(":.,- ") if (die := _DIE.match(said)) else said
    rolled = _ROLL_OR_CHOOSE.fullmatch(said)
    if rows := rows_in_line(rolled["rows"] if rolled else said):
        fixed = (rolled["fixed"] or "") if rolled else ""
        start.skills += _skill_names(fixed)
        start.tables.append(TableText("Starting skill", TableUse.SKILLS, rows, at=at))
        return "" if _skill_names(fixed) else fixed
    first, *rest = SENTENCE_END.split(said.replace("\n", ", "))
    left = [] if _read_skill_list(start, first.rstrip(".,; "), at, is_rolled=bool(die)) else [first]
    for sentence in rest:
        also = _ALSO_SKILLS.fullmatch(sentence)
        start.skills += _skill_names(also["names"]) if also else []
        left += [] if also else [sentence]
    return " ".join(sentence for sentence in left if not _SEE_BELOW.fullmatch(sentence))


def _read_skill_list(start: Start, listed: str, at: int, is_rolled: bool) -> bool:
    """Reads "Law and Riding", "Law or Riding" or "Law, and your choice of…". Returns whether all was understood."""
    choice = _CHOICE.match(listed)
    if choice or is_rolled or " or " in listed:
        fixed, options = (choice["fixed"] or "", listed[choice.end() :]) if choice else ("", listed)
        is_mixed = not choice and not is_rolled and " and " in listed
        names = [] if is_mixed else _skill_names(options)
        if len(names) < 2:
            return False
        rows = [(number, number, name) for number, name in enumerate(names, 1)]
        start.tables.append(TableText("Starting skill", TableUse.SKILLS, rows, at=at))
        start.skills += _skill_names(fixed)
        return not fixed or bool(_skill_names(fixed))
    names = [] if "/" in listed else _skill_names(listed)
    start.skills += names
    return bool(names)


def _skill_names(listed: str) -> list[str]:
    """Returns the names, or none if any of them is rather a sentence."""
    names = [name.strip(' "“”') for name in _NEXT_SKILL.split(listed)]
    is_quoted = listed[:1] in '"“'
    are_names = all(
        0 < len(name.split()) < 6
        and len(name) < 60
        and not re.search(r"[0-9]|\b(?:see|roll|below|skills?|random|etc)\b", name.lower())
        for name in names
    )
    is_list = are_names and len(names) <= MOST_ITEMS and (is_quoted or not _POINTS_ELSEWHERE.match(listed))
    return list(map(capitalized, names)) if is_list else []
