"""Finds where a post's classes are: their names and the lines of their templates."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from grimsheet.content.book_text import TextLine
from grimsheet.content.text_lines import ends_sentence
from grimsheet.games.demons_of_light.classes import LETTERS
from grimsheet.games.demons_of_light.importing.posts.bonuses import EACH_TEMPLATE
from grimsheet.games.demons_of_light.importing.posts.lines import (
    GENERIC_TITLE,
    GOALS,
    MAGIC_DICE,
    STARTING,
    ability_key,
    is_name,
    is_title,
    lead,
    name_in,
    opens_section,
    without_number,
)
from grimsheet.text.words import fold

_LABEL = r"(?i:template|level|lvl\.?|tier|rank)"
_LETTERS = (
    re.compile(
        rf"(?:• )?(?:(?:[A-Z][\w’'-]* ){{0,3}}?{_LABEL} )?[(\[]?(?P<letter>[A-D])(?: (?i:template))?"
        r"(?:[)\]](?: ?[-–—:])?|[:.]| --| [-–—:]|[–—](?=\w\w| )|$) *(?P<rest>.*)"
    ),
    re.compile(r"(?:• )?(?:[A-Z][\w’'-]* ){1,3}(?P<letter>[A-D])(?::| --| [-–—]|$) *(?P<rest>.*)"),
    re.compile(r"(?:• )?(?:Template )?(?P<letter>[A-D]) (?P<rest>[A-Z+0-9][^.]{0,150})"),  # a table's row
    # Some posts number the levels instead.
    re.compile(
        r"(?:• )?(?:[A-Z][\w’'-]* ){0,3}?(?i:level|lvl\.?|template|tier) (?P<letter>[1-4]|I{1,3}|IV|(?i:one"
        r"|two|three|four))"
        r"(?:[:.)]| --| [-–—:]|$) *(?P<rest>.*)"
    ),
    re.compile(
        r"(?:• )?(?i:(?:at )?(?P<letter>1st|2nd|3rd|4th|first|second|third|fourth)[ -](?:level"
        r"|template))(?:[:.)]| --| [-–—:]|$) *(?P<rest>.*)"
    ),
)
_LETTER_BEHIND = re.compile(rf"(?P<name>[^:.(]{{1,60}}) \((?:{_LABEL} )?(?P<letter>[A-D])\)(?P<text>:.*)?")
_LEVELS = ("a 1 i one 1st first", "b 2 ii two 2nd second", "c 3 iii three 3rd third", "d 4 iv four 4th fourth")
_LEVEL_OF = {word: at for at, words in enumerate(_LEVELS) for word in words.split()}
_CALLED = re.compile(r"(?:\w+:? ){0,2}(?:class|school)(?::| [-–—]) (?P<name>.{1,60})", re.IGNORECASE)
_IN_SENTENCE = re.compile(r"(?:each|every|per) (?:two )?(?P<name>(?:[A-Z][\w’'-]* ){1,3})[Tt]emplate")
_ITEM = re.compile(r"(?:\((?:[^()]|\([^()]{0,80}\)){0,200}+\)|[^,;]|[,;](?! ))++")
_BEFORE_BONUS = re.compile(r"(?<=[a-z]) (?=\+[0-9] [A-Z])(?![^(]{0,80}\))")  # a comma was left out
_SCHOOL_PART = re.compile(r"(?:• )?(?P<part>perk|boon|drawback|restriction|mishap|doom)s?(?: of [^:]+)?(?::.*)?", re.I)
_CREDIT = re.compile(r"\bby\b|^(?:adapted|adjusted|based|inspired|source|credits?)\b|day, \w+ [0-9]", re.IGNORECASE)
_OF_TEMPLATES = re.compile(
    r"\b[Tt]emplates? \(?[A-D]\b|\b[B-D] [Tt]emplate|\bA(?: to | through |[-–])D\b(?!&)"
    r"|\b(?i:(?:first|second|third|fourth|four) templates?)\b"
)
_SPEAKS_TO_PLAYER = re.compile(r"\b[Yy]our?\b")
_LOOK_BACK = 60  # lines before template A in which a class's name may stand


@dataclass
class Outline:
    """Says where a class's parts are."""

    letters: list[int]  # the line of each template, if the post lists any
    start: int = 0
    name: str = ""
    is_school: bool = False  # it leaves its templates to the usual wizard's
    remarks: list[str] = field(default_factory=list)


def with_template_rows(lines: Sequence[TextLine]) -> list[TextLine]:
    """Rewrites a table's row for a template as "A: …", and so "Grip (A)" in a post that has no other letters.

    A row that begins with 1 to 4 is one under a heading "Level", unless its class has had its letters.
    """
    rewritten = []
    has_levels = has_letters = False
    are_behind = not any((found := letter_of(line)) and is_plain_letter(found) for line in lines)
    for line in lines:
        first = line.cells[0].removeprefix("Template ") if len(line.cells) > 1 else ""
        has_levels = bool(first) and (has_levels or (not has_letters and bool(re.fullmatch(_LABEL, first))))
        if found := letter_of(line):
            has_letters = has_letters or (is_plain_letter(found) and found["letter"] == LETTERS[-1])
        elif STARTING.match(line.text) or _CALLED.fullmatch(line.text):
            has_letters = False
        if are_behind and (behind := _LETTER_BEHIND.fullmatch(line.text)) and is_name(behind["name"]):
            line = line._replace(text=f"{behind['letter']}: {behind['name']}{behind['text'] or ''}")
        if first in tuple(LETTERS) or (has_levels and first.lower() in _LEVEL_OF):
            line = line._replace(text=f"{LETTERS[_LEVEL_OF[first.lower()]]}: {', '.join(line.cells[1:])}")
        rewritten.append(line)
    return rewritten


def letter_of(line: TextLine) -> re.Match[str] | None:
    """Returns the `letter` and the `rest` of a line that may open a template."""
    return next(filter(None, (pattern.fullmatch(line.text) for pattern in _LETTERS)), None)


def is_plain_letter(found: re.Match[str]) -> bool:
    """Returns whether the line has a letter and a mark, as in "B: Dive", and so cannot be a sentence."""
    return found.re is _LETTERS[0] or (found.re is _LETTERS[1] and bool(found["rest"]))


def level_of(found: re.Match[str]) -> int:
    return _LEVEL_OF[found["letter"].lower()]


def items_in(listed: str) -> list[str]:
    items = _ITEM.findall(_BEFORE_BONUS.sub(", ", listed))
    return [item.strip(" .,•").removeprefix("and ") for item in items if item.strip(" .,•")]


def _items(line: TextLine) -> list[str]:
    return items_in(found["rest"]) if (found := letter_of(line)) else []


def lettered_lists(lines: Mapping[int, TextLine]) -> list[list[int]]:
    """Returns the lines of each list from A on that has nothing between its items."""
    lists: list[list[int]] = []
    last = end = -1  # the level of the last item, and where the next would stand
    for at, line in lines.items():
        if (found := letter_of(line)) and is_plain_letter(found) and not line.is_heading:
            if level_of(found) == 0:
                lists.append([])
            elif level_of(found) != last + 1 or not lists or not lists[-1][-1] < at <= end:
                continue
            lists[-1].append(at)
            last, end = level_of(found), at + (1 if found["rest"] else 2)
    return [own for own in lists if len(own) > 1]


def _other_letters(lines: Sequence[TextLine]) -> set[int]:
    """Returns the lettered lines that are goals, or options between two of a class's templates."""
    levels = {at: level_of(found) for at, line in enumerate(lines) if (found := letter_of(line))}
    before, after = {at: last for last, at in pairwise(levels)}, dict(pairwise(levels))
    others = set()
    for own in lettered_lists(dict(enumerate(lines))):
        last, following = before.get(own[0]), after.get(own[-1])
        is_within = last is not None and following is not None and levels[following] - levels[last] in (0, 1)
        is_within = is_within and not any(STARTING.match(line.text) for line in lines[last : own[0]])
        if is_within or any(GOALS.fullmatch(line.text) for line in lines[max(own[0] - 2, 0) : own[0]]):
            others.update(own)
    return others


def outlines(lines: Sequence[TextLine]) -> list[Outline]:
    """Finds each run of templates from A on that has starting gear, a class's words or its abilities near it."""
    runs: list[list[int]] = []
    others = _other_letters(lines)
    for at, line in enumerate(lines):
        if at not in others and (found := letter_of(line)):
            if level_of(found) == 0:
                # A post may give each of template A's abilities the letter.
                is_open = bool(runs) and len(runs[-1]) == 1 and at - runs[-1][0] < 8
                first = letter_of(lines[runs[-1][0]]) if is_open else None
                if not (first and is_plain_letter(first)):
                    runs.append([at])
            elif runs and level_of(found) == len(runs[-1]):
                runs[-1].append(at)
    classes: list[Outline] = []
    for run in (run for run in runs if len(run) > 1):
        earliest = max(classes[-1].letters[-1] + 1 if classes else 0, run[0] - _LOOK_BACK)
        before = lines[earliest : run[0]]
        has_start = any(STARTING.match(line.text) for line in before)
        is_called = any(_CALLED.fullmatch(line.text) for line in before)
        if not (has_start or is_called or _are_templates(lines, run, earliest) or _explains_abilities(lines, run)):
            continue
        outline = _named(lines, run, earliest, is_first=not classes)
        if not classes or is_called or _is_another(lines, classes[-1], outline, has_start):
            classes.append(outline)
        elif _explains_abilities(lines, run) and not _explains_abilities(lines, classes[-1].letters):
            classes[-1].letters = run  # the earlier list was of something else
    return classes


def _are_templates(lines: Sequence[TextLine], run: list[int], earliest: int) -> bool:
    """Returns whether four letters are called templates or levels, bear a title's name, or have gear below them.

    They are templates too if each has a name and a text under it, and those texts speak to the player.
    """
    if len(run) < len(LETTERS):
        return False
    first = letter_of(lines[run[0]])
    label = ability_key(first.string[: first.start("letter")].strip("([")) if first else ""
    titles = {ability_key(line.text) for line in lines[earliest : run[0]] if is_title(line)}
    return (
        any("template" in line.text.lower() for line in lines[earliest : run[-1] + 9])
        or bool(first and first["letter"] == LETTERS[0] and re.search(rf"\b{_LABEL}$", label))
        or bool(label and label in titles)
        or _head_abilities(lines, run)
        or any(STARTING.match(line.text) for line in lines[run[-1] : run[-1] + _LOOK_BACK])
    )


def _head_abilities(lines: Sequence[TextLine], run: list[int]) -> bool:
    are_named = all((found := letter_of(lines[at])) and is_plain_letter(found) and is_name(found["rest"]) for at in run)
    texts = [" ".join(line.text for line in lines[at + 1 : end]) for at, end in pairwise([*run, run[-1] + 3])]
    return are_named and all(texts) and sum(bool(_SPEAKS_TO_PLAYER.search(text)) for text in texts) > 1


def _is_another(lines: Sequence[TextLine], earlier: Outline, later: Outline, has_start: bool) -> bool:
    """Returns whether a later run shows that it is a class of its own. Any other belongs to the class before it."""
    if has_start and any(STARTING.match(line.text) for line in lines[earlier.start : earlier.letters[0]]):
        return bool(later.name) or not _repeats(lines, earlier, later.letters)
    if not later.name or fold(later.name) in fold(earlier.name) or _repeats(lines, earlier, later.letters):
        return False
    counted = (_IN_SENTENCE.search(line.text) for line in lines[later.start : later.letters[-1] + 4])
    is_counted = any(said and fold(said["name"]) in fold(later.name) for said in counted)
    return is_counted or _explains_abilities(lines, later.letters)


def _explains_abilities(lines: Sequence[TextLine], run: list[int]) -> bool:
    """Returns whether three or more short templates list abilities that have titles further down."""
    if len(run) < 3 or run[-1] - run[0] > 4 * len(run):
        return False
    own = lines[run[0] : run[-1] + (1 if _items(lines[run[-1]]) else 3)]
    listed = {ability_key(item) for line in own for item in _items(line) or items_in(line.text)}
    later = lines[run[0] + len(own) : run[-1] + _LOOK_BACK]
    told = {ability_key(name) for line in later for name in (lead(line), line.text)}
    return len(listed & told - {""}) >= 3


def _repeats(lines: Sequence[TextLine], earlier: Outline, run: list[int]) -> bool:
    """Returns whether a run only explains what the class before it has listed."""
    listed_items = {ability_key(item) for at in earlier.letters for item in _items(lines[at])}
    heads = [ability_key(item.partition(":")[0]) for at in run for item in _items(lines[at])[:1]]
    are_sentences = all(ends_sentence(lines[at].text) for at in run) and not any(
        ends_sentence(lines[at].text) for at in earlier.letters
    )
    return not heads or are_sentences or any(head in listed_items for head in heads)


def _named(lines: Sequence[TextLine], run: list[int], earliest: int, is_first: bool) -> Outline:
    before = range(run[0] - 1, earliest - 1, -1)
    for at in before:
        if called := _CALLED.fullmatch(lines[at].text):
            name = name_in(called["name"])
            is_titled = is_first and earliest == 0 and is_title(lines[0]) and fold(name) in fold(lines[0].text)
            return Outline(run, 0 if is_titled else at, name)
    opening = min((at for at in before if STARTING.match(lines[at].text)), default=run[0])
    titles = [
        at
        for at in before
        if at < opening and is_title(lines[at]) and len(lines[at].text) < 60 and not lines[at].text.endswith(".")
        if not (_CREDIT.search(lines[at].text) or letter_of(lines[at]))
        if not (opens_section(lines[at]) or GENERIC_TITLE.fullmatch(fold(lines[at].text)))
    ]
    said = next(filter(None, (_IN_SENTENCE.search(line.text) for line in lines[earliest : run[-1] + 4])), None)
    name = said["name"].strip() if said else ""
    fitting = [at for at in titles if name and fold(name) in fold(lines[at].text)]
    headings = [at for at in titles if lines[at].is_heading]
    top = [0] if is_first and 0 in headings else []
    start = next(iter([*fitting, *top, *headings, *titles]), None)
    if start is None:
        return Outline(run, opening if earliest or not is_first else 0, name)
    return Outline(run, start, name_in(lines[start].text))


def with_letters_added(lines: Sequence[TextLine]) -> tuple[list[TextLine], Outline] | None:
    """Gives letters to four lines that list abilities which are explained further down, and returns that class."""
    last_told = {
        ability_key(lead(line) or line.text): at for at, line in enumerate(lines) if lead(line) or is_title(line)
    }

    def lists_abilities(at: int) -> bool:
        is_short = 0 < at < len(lines) and len(lines[at].text) < 100 and not lines[at].is_heading
        names = [item for item in items_in(without_number(lines[at].text)) if item[0] != "+"] if is_short else []
        return bool(names) and all(last_told.get(ability_key(name), 0) > at + 1 for name in names)

    start = next(filter(lists_abilities, range(min(len(lines), _LOOK_BACK))), 0)
    run = list(range(start, start + len(LETTERS)))
    if not all(map(lists_abilities, run)) or lists_abilities(run[-1] + 1):
        return None
    # A table of contents has one name to a line.
    if "," not in lines[start].text and not any(STARTING.match(line.text) for line in lines[:_LOOK_BACK]):
        return None
    lettered = list(lines)
    for letter, at in zip(LETTERS, run, strict=True):
        lettered[at] = lines[at]._replace(text=f"{letter}: {without_number(lines[at].text)}")
    outline = _named(lettered, run, 0, is_first=True)
    outline.remarks.append("Its four lines of abilities have no letters, and are read as templates A to D.")
    return lettered, outline


def _is_plainly_class(lines: Sequence[TextLine]) -> bool:
    """Returns whether a post has starting gear, or tells its player of templates or of A to D."""
    if any((label := STARTING.match(line.text)) and "start" in label[0].lower() for line in lines):
        return True
    text = "\n".join(line.text for line in lines)
    letters = {found["letter"] for line in lines if (found := letter_of(line)) and is_plain_letter(found)}
    has_gear = any(STARTING.match(line.text) for line in lines)
    # A spell may grow with each template too, and a creature's post may offer one.
    has_each = EACH_TEMPLATE.search(text) and (has_gear or not MAGIC_DICE.search(text))
    has_templates = has_each or _OF_TEMPLATES.search(text) or letters == set(LETTERS)
    return bool(has_templates and (has_gear or _SPEAKS_TO_PLAYER.search(text))) and "\nHD:" not in text


def outlines_without_templates(lines: Sequence[TextLine], in_spells: Collection[int]) -> list[Outline]:
    """Finds wizards' schools or, as a last resort, takes a post that is plainly a class for one without templates."""
    parts = {at: found["part"].lower() for at, line in enumerate(lines) if (found := _SCHOOL_PART.fullmatch(line.text))}
    kinds = set(parts.values())
    perks = [at for at, part in parts.items() if part == "perk"] if "drawback" in kinds else []
    if len(perks) > 1:
        named = [_named(lines, [at], after + 1, False) for after, at in zip([-1, *perks], perks, strict=False)]
        return [Outline([], school.start, school.name, is_school=True) for school in named]
    is_school = bool(perks) or (bool(in_spells) and (kinds >= {"boon", "restriction"} or kinds >= {"mishap", "doom"}))
    if not (is_school or _is_plainly_class([line for at, line in enumerate(lines) if at not in in_spells])):
        return []
    called = next(filter(None, (_CALLED.fullmatch(line.text) for line in lines[:_LOOK_BACK])), None)
    titles = (line.text for line in lines[:2] if is_title(line) and not opens_section(line) and line.text[-1] != ".")
    return [Outline([], 0, name_in(called["name"] if called else next(titles, "")), is_school)]
