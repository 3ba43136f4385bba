"""Reads classes: starting gear, the templates A to D, and the abilities that those name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from grimsheet.content.book_text import Found, TextLine
from grimsheet.content.prose.figures import FIGURE, figure_phrases, lowered
from grimsheet.core.actions.action import MOST_SITUATIONS
from grimsheet.games.demons_of_light.character import LETTERS, Class
from grimsheet.games.demons_of_light.importing.posts.abilities import ReadAction, template_action
from grimsheet.games.demons_of_light.importing.posts.bonuses import EACH_TEMPLATE, Bonus, bonus, for_each_template
from grimsheet.games.demons_of_light.importing.posts.lines import (
    NAMED,
    is_name,
    is_title,
    name_in,
    opens_section,
    prose,
    without_number,
)
from grimsheet.text.words import fold, listed, quoted

_LETTERS = (
    re.compile(
        r"(?:• )?(?:(?:[A-Z][\w’'-]* ){0,3}?(?i:template) )?\(?(?P<letter>[A-D])(?:[:.)]| [-–—:]|$) *(?P<rest>.*)"
    ),
    re.compile(r"(?:• )?(?:[A-Z][\w’'-]* ){1,3}(?P<letter>[A-D])(?::|$) *(?P<rest>.*)"),
    re.compile(r"(?:• )?(?:Template )?(?P<letter>[A-D]) (?P<rest>[A-Z+][^.]{0,150})"),  # a table's row
    # Some posts number the levels instead.
    re.compile(
        r"(?:• )?(?:[A-Z][\w’'-]* ){0,3}?(?i:level|lvl\.?|template|tier) (?P<letter>[1-4]|I{1,3}|IV|(?i:one"
        r"|two|three|four))"
        r"(?:[:.)]| [-–—:]|$) *(?P<rest>.*)"
    ),
    re.compile(
        r"(?:• )?(?i:(?:at )?(?P<letter>1st|2nd|3rd|4th|first|second|third|fourth)[ -](?:level"
        r"|template))(?:[:.)]| [-–—:]|$) *(?P<rest>.*)"
    ),
)
_LEVELS = ("a 1 i one 1st first", "b 2 ii two 2nd second", "c 3 iii three 3rd third", "d 4 iv four 4th fourth")
_LEVEL_OF = {word: at for at, words in enumerate(_LEVELS) for word in words.split()}
_START = re.compile(
    r"(?:• )?(?:starting (?:equipment|gear|items?|skills?)|(?:equipment|items|skills?):)", re.IGNORECASE
)
_GEAR = re.compile(r"(?:• )?(?:starting )?(?:equipment|gear|items?)(?:: ?(?P<names>.*))?", re.IGNORECASE)
_NEXT_ITEM = re.compile(r"(?:[,;] (?:and )?| and (?=an? |[0-9]))(?![^(]*\))")
_CHOICE = re.compile(r"\b(?:choice of|either) (?:[^,;]{1,60}, ){1,8}?(?:[^,;]{1,60} )?or ")
_CALLED = re.compile(r"(?:\w+:? ){0,2}(?:class|school)(?::| [-–—]) (?P<name>.{1,60})", re.IGNORECASE)
_IN_SENTENCE = re.compile(r"(?:each|every|per) (?:two )?(?P<name>(?:[A-Z][\w’'-]* ){1,3})[Tt]emplate")
_GENERIC = re.compile(r"(?:class )?(?:templates?|abilities|features|level abilities|description|progression):?")
_ITEM = re.compile(r"(?:\((?:[^()]|\([^()]{0,80}\)){0,200}+\)|[^,;]|[,;](?! ))++")
_AROUND_NAME = re.compile(r"^(?:template )?[a-d](?:[:.)]| [-–—]) |^\+[0-9] | \(.*\)$")
_RANK = re.compile(r" (?:i{1,3}|iv|[1-4])$")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.) ")
_TWO_SENTENCES = re.compile(r"(?<!vs)\. ")
_BEFORE_BONUS = re.compile(r"(?<=[a-z]) (?=\+[0-9] [A-Z])(?![^(]{0,80}\))")  # a comma was left out
_ROW_NUMBER = re.compile(r"^[0-9]{1,3}[.)](?: |$)")
_LOOK_BACK = 60  # lines before template A in which a class's name may stand


@dataclass
class Outline:
    """Says where a class's parts are."""

    letters: list[int]  # the line of each template
    start: int = 0
    name: str = ""


def with_template_rows(lines: Sequence[TextLine]) -> list[TextLine]:
    """Rewrites a table's row for a template as "A: …". A row that begins with 1 to 4 is one under a heading "Level"."""
    rewritten = []
    has_levels = False
    for line in lines:
        first = line.cells[0].removeprefix("Template ") if len(line.cells) > 1 else ""
        has_levels = bool(first) and (has_levels or fold(first) in ("level", "lvl", "template", "tier"))
        if first in tuple(LETTERS) or (has_levels and first.lower() in _LEVEL_OF):
            line = line._replace(text=f"{LETTERS[_LEVEL_OF[first.lower()]]}: {', '.join(line.cells[1:])}")
        rewritten.append(line)
    return rewritten


def _letter(line: TextLine) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(line.text) for pattern in _LETTERS)), None)


def _level(found: re.Match[str]) -> int:
    return _LEVEL_OF[found["letter"].lower()]


def outlines(lines: Sequence[TextLine]) -> list[Outline]:
    """Finds each run of templates from A on that has starting gear or the word "template" near it."""
    runs: list[list[int]] = []
    for at, line in enumerate(lines):
        if found := _letter(line):
            if _level(found) == 0:
                # A post may give each of template A's abilities the letter.
                is_open = bool(runs) and len(runs[-1]) == 1 and at - runs[-1][0] < 8
                first = _letter(lines[runs[-1][0]]) if is_open else None
                if not (first and first.re is _LETTERS[0]):
                    runs.append([at])
            elif runs and _level(found) == len(runs[-1]):
                runs[-1].append(at)
    classes: list[Outline] = []
    for run in (run for run in runs if len(run) > 1):
        earliest = max(classes[-1].letters[-1] + 1 if classes else 0, run[0] - _LOOK_BACK)
        before = lines[earliest : run[0]]
        has_start = any(_START.match(line.text) for line in before)
        is_called = any(_CALLED.fullmatch(line.text) for line in before)
        if classes and not has_start and not is_called and _repeats(lines, classes[-1], run):
            continue
        near = lines[earliest : run[-1] + 9]
        is_whole = len(run) == len(LETTERS)
        if has_start or is_called or (is_whole and any("template" in line.text.lower() for line in near)):
            classes.append(_named(lines, run, earliest, is_first=not classes))
    return classes


def _items(line: TextLine) -> list[str]:
    found = _letter(line)
    items = _ITEM.findall(_BEFORE_BONUS.sub(", ", found["rest"])) if found else []
    return [item.strip(" .") for item in items if item.strip(" .")]


def _repeats(lines: Sequence[TextLine], earlier: Outline, run: list[int]) -> bool:
    """Returns whether a run only heads the abilities that the class before it has listed."""
    listed_items = {_key(item) for at in earlier.letters for item in _items(lines[at])}
    heads = [_key(item.partition(":")[0]) for at in run for item in _items(lines[at])[:1]]
    return not heads or any(head in listed_items for head in heads)


def _named(lines: Sequence[TextLine], run: list[int], earliest: int, is_first: bool) -> Outline:
    before = range(run[0] - 1, earliest - 1, -1)
    for at in before:
        if called := _CALLED.fullmatch(lines[at].text):
            return Outline(run, at, name_in(called["name"]))
    opening = min((at for at in before if _START.match(lines[at].text)), default=run[0])
    titles = [
        at
        for at in before
        if at < opening and is_title(lines[at]) and len(lines[at].text) < 60
        if not (opens_section(lines[at]) or _GENERIC.fullmatch(fold(lines[at].text)))
    ]
    said = next(filter(None, (_IN_SENTENCE.search(line.text) for line in lines[earliest : run[-1] + 4])), None)
    name = said["name"].strip() if said else ""
    fitting = [at for at in titles if name and fold(name) in fold(lines[at].text)]
    headings = [at for at in titles if lines[at].is_heading]
    top = [0] if is_first and 0 in headings and len(headings) < 3 else []
    start = next(iter([*fitting, *top, *headings, *titles]), None)
    if start is None:
        return Outline(run, opening, name)
    return Outline(run, start, name_in(lines[start].text))


def _key(name: str) -> str:
    return _AROUND_NAME.sub("", fold(without_number(name[:200])).strip(" :.")).replace("’", "'").removesuffix("s")


@dataclass
class _Template:
    items: list[str]
    own: list[TextLine] = field(default_factory=list)  # the lines under its letter
    effects: list[Bonus] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


class ClassReader:
    """Reads one class from its lines, which hold none of its spells. What fits no template is kept in its text."""

    def __init__(self, outline: Outline, lines: dict[int, TextLine], read_action: ReadAction) -> None:
        self._read_action = read_action
        self._outline, self._lines = outline, dict(lines)
        self._templates = [_Template([]) for _ in LETTERS]
        self._abilities: dict[str, list[TextLine]] = {}
        self._remarks: list[str] = []

    def found(self) -> Found:
        outline = self._outline
        line = self._lines[outline.start]
        if outline.name and fold(outline.name) in fold(line.text) and is_name(line.text.rpartition(": ")[2]):
            del self._lines[outline.start]
        if outline.letters[-1] - outline.letters[0] == len(outline.letters) - 1:
            self._read_list()
        else:
            self._read_sections()
        self._read_abilities()
        rest = list(self._lines.values())
        unread = self._read_bonuses(rest)
        is_caster = self._take_magic_dice()
        templates = [self._fields(template) for template in self._templates]
        if missing := LETTERS[len(outline.letters) :]:
            self._remarks.append(f"It has no template {listed(list(missing), 'or')}.")
        fields = {
            "name": outline.name or "Unnamed class",
            "caster": is_caster,
            "gear": starting_gear(with_labels_joined(rest)),
            "templates": templates,
            "unread": unread,
        }
        if not outline.name:
            self._remarks.append("Its name was not found. Copy a class with its title.")
        text = prose(with_labels_joined(rest))
        return Found(Class, line.number, fields, [text], self._remarks, unread=description_figures(text))

    def _read_list(self) -> None:
        """Reads templates that stand on one line each."""
        for template, at in zip(self._templates, self._outline.letters, strict=False):
            self._read_letter(template, self._lines.pop(at))

    def _read_letter(self, template: _Template, line: TextLine) -> None:
        found = _letter(line)
        rest = found["rest"] if found else ""
        items, named = _items(line), NAMED.fullmatch(rest)
        if named and is_name(named["name"]) and len(named["text"].split()) > 3:
            template.items.append(named["name"])
            template.own.append(line._replace(text=rest, is_heading=False))
        elif all(len(item.partition("(")[0].split()) < 9 and not _TWO_SENTENCES.search(item) for item in items):
            template.items += items
        else:
            template.own.append(line._replace(text=rest, is_heading=False))

    def _read_sections(self) -> None:
        """Reads templates whose text follows their letter."""
        letters, template = self._outline.letters, None
        is_headed = self._lines[letters[0]].is_heading
        has_titles = False  # whether the abilities within a template have titles of their own
        for at, line in list(self._lines.items()):
            found = _letter(line) if letters[0] <= at else None
            if at in letters or (template and found and found.re is _LETTERS[0] and _items(line)):
                assert found is not None
                template = self._templates[_level(found)]
                template.own += [line._replace(text=found["rest"], is_heading=True)] if template.own else []
                self._read_letter(template, self._lines.pop(at))
                continue
            has_titles |= bool(template) and at < letters[-1] and is_title(line)
            is_other_title = is_title(line) and not has_titles and (line.is_heading or not is_headed)
            if at > letters[-1] and (opens_section(line) or is_other_title or _START.match(line.text)):
                template = None
            elif template:
                template.own.append(self._lines.pop(at))
        for template in (template for template in self._templates if not template.items):
            names = (line.text if is_title(line) else _lead(line) for line in template.own)
            template.items = [name_in(name) for name in names if name and len(name) < 60]

    def _read_abilities(self) -> None:
        """Takes the paragraphs that explain the abilities which the templates list."""
        items = [item for template in self._templates if not template.own for item in template.items]
        wanted = {_key(item) for item in items if not item.startswith("+")}  # "+2 Spells" has no paragraph
        wanted = {*wanted, *(_RANK.sub("", key) for key in wanted)} - {""}
        later = [line for at, line in self._lines.items() if at > self._outline.letters[0]]
        is_headed = any(line.is_heading and _key(line.text) in wanted for line in later)
        body: list[TextLine] | None = None
        is_run_in = False  # the open ability's text began on the line of its name
        for at, line in list(self._lines.items()):
            if at < self._outline.letters[0]:
                continue
            letter = _letter(line)
            text = letter["rest"] if letter and letter.re is _LETTERS[0] and letter["rest"] else line.text
            named = None if is_headed and not line.is_heading else NAMED.fullmatch(text)
            key = _key(text) if _key(text) in wanted else _key(named["name"]) if named else ""
            if key in wanted and key not in self._abilities:
                body = self._abilities[key] = []
                is_run_in = key != _key(text)
                body += [line._replace(text=named["text"], is_heading=False)] if named and is_run_in else []
            elif body is not None and self._ends_ability(line, body, is_headed, is_run_in):
                body = None
            elif body is not None:
                body.append(line)
            if body is not None:
                del self._lines[at]

    @staticmethod
    def _ends_ability(line: TextLine, body: list[TextLine], is_headed: bool, is_run_in: bool) -> bool:
        if line.is_heading or _START.match(line.text):
            return True
        if is_headed or not body:
            return False
        return (
            opens_section(line) or is_title(line) or bool(is_run_in and _lead(line) and not line.text.startswith("•"))
        )

    def _read_bonuses(self, lines: Sequence[TextLine]) -> list[str]:
        """Gives the templates what "for each template" grants. Returns such sentences that were not understood."""
        unread = []
        for line in (line for line in lines if EACH_TEMPLATE.search(line.text)):
            for sentence in filter(EACH_TEMPLATE.search, _SENTENCE_END.split(line.text)):
                bonuses = for_each_template(sentence)
                unread += [] if bonuses else [sentence[:300].strip()]
                for effect, every in bonuses or ():
                    for template in self._templates[every - 1 :: every]:
                        template.effects.append(effect)
        for template in self._templates:
            # "+1 MD" may stand both in the list and in a sentence.
            template.effects += [read for read in map(bonus, template.items) if read and read not in template.effects]
        return unread[:50]

    def _take_magic_dice(self) -> bool:
        """Returns whether every template gives a Magic Die. The rules then give that, and a spell slot."""
        if not all({"stat": "magic_dice", "amount": 1} in template.effects for template in self._templates):
            return False
        for template in self._templates:
            by_rule = [{"stat": stat, "amount": 1} for stat in ("magic_dice", "spell_slots")]
            template.effects = [effect for effect in template.effects if effect not in by_rule]
        return True

    def _fields(self, template: _Template) -> dict[str, Any]:
        names = [item for item in template.items if not bonus(item)]
        texts = [prose(template.own)] if template.own else []
        bodies = [(names[0] if names else "Its ability", text) for text in texts]
        for name in names if not template.own else ():
            body = self._abilities.get(_key(name)) or self._abilities.get(_RANK.sub("", _key(name)))
            if body:
                bodies.append((name, prose(body)))
                texts.append(prose(body) if len(names) == 1 else f"{name}: {prose(body)}")
            elif any(map(str.isdigit, name)):
                template.unread.append(name)
                texts.append(f"{name}.")
            else:
                self._remarks.append(f"No text was found for {quoted(name)}.")
        abilities = [name for name in names if not name[0].isdigit() and name[0] != "+"]
        action = template_action(bodies, self._read_action)
        # A bonus in the list may be said again in its ability's text.
        effects = [effect for effect in template.effects if "stat" in effect]
        effects += [effect for effect in action["effects"] if effect not in effects]
        sometimes = [effect for effect in template.effects if "words" in effect]
        return action | {
            "name": ", ".join(abilities or template.items)[:200],
            "text": "\n".join(texts),
            "effects": effects,
            "situations": [*sometimes, *action["situations"]][:MOST_SITUATIONS],
            "unread": [*template.unread, *action["unread"]],
        }


def starting_gear(lines: Iterable[TextLine]) -> list[str]:
    """Returns what the line "Starting Equipment" lists, or else the bullets under it."""
    left = iter(lines)
    label = next(filter(None, (_GEAR.fullmatch(line.text) for line in left)), None)
    if label is None:
        return []
    bullets = [line.text.removeprefix("•") for line in takewhile(lambda line: line.text.startswith("•"), left)]
    listed = _SENTENCE_END.split(label["names"])[0] if label["names"] else ""
    listed = _CHOICE.sub(_as_one_item, listed)
    names = _NEXT_ITEM.split(listed) if listed else bullets
    return [name.strip(" .").replace(",", ";") for name in names if 0 < len(name.strip(" .")) < 200][:50]


def description_figures(text: str) -> list[str]:
    """Returns the phrases with a figure in a class's own text, apart from its gear and what each template gives."""
    phrases: list[str] = []
    for line in text.splitlines():
        said = _SENTENCE_END.split(_ROW_NUMBER.sub("", line))[bool(_GEAR.fullmatch(line)) :]
        phrases += figure_phrases(" ".join(sentence for sentence in said if not EACH_TEMPLATE.search(sentence)))
    # Only so many are kept, so rolls and amounts go before other numbers.
    return sorted(phrases, key=lambda phrase: not FIGURE.search(lowered(phrase)))


def _as_one_item(choice: re.Match[str]) -> str:
    """Writes "choice of an axe, a club, or " without commas, unless its "or" came before the first of them."""
    is_closed = " or " in choice[0].partition(",")[0]
    return choice[0] if is_closed else re.sub(", (?:or )?", " or ", choice[0])


def _lead(line: TextLine) -> str:
    """Returns the name with which a paragraph such as "Parry: You may…" opens, or ""."""
    named = NAMED.fullmatch(line.text)
    return named["name"] if named and is_name(named["name"]) else ""


def with_labels_joined(lines: Sequence[TextLine]) -> list[TextLine]:
    """Puts a bare label such as "Starting Equipment" on one line with what it heads."""
    joined: list[TextLine] = []
    for line in lines:
        last = joined[-1].text.removesuffix(":") if joined else ""
        if _START.match(last) and is_name(last) and not (is_title(line) or line.text.startswith("•")):
            joined[-1] = joined[-1]._replace(text=f"{last}: {line.text}", is_heading=False)
        else:
            joined.append(line)
    return joined
