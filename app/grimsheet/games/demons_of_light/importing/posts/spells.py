"""Reads spells: a name, then R:, T: and D: for its range, target and duration, then what it does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grimsheet.content.book_text import Found, TextLine
from grimsheet.games.demons_of_light.character import Spell
from grimsheet.games.demons_of_light.importing.posts.lines import (
    ENCLOSED,
    MAGIC_DICE,
    NAMED,
    SPELL_SECTION,
    is_name,
    is_title,
    name_in,
    opens_section,
    prose,
    without_number,
)
from grimsheet.text.words import quoted

SPELL_LABEL = re.compile(r"(?<![^\s(,;|])(?P<label>[RTD]|Range|Targets?|Duration) ?:")
_MISTYPED = re.compile(r"^((?:• )?R)[.;](?= .{0,60}\bT:)")
_LACKS_COLON = re.compile(r"^([^.]{1,240}?[;|] (?:Range|Targets?|Duration)) (?!:)")
_NUMBER = re.compile(r"[0-9]{1,3}(?=[.)] )")
_FIELDS = {"R": "range", "T": "target", "D": "duration"}
_LONGEST_VALUE = 120
_LONGEST_SPELL = 40  # lines
_SENTENCE_START = re.compile(r"(?<=[^\s,/]) (?=[A-Z][a-z]*,? (?:\S+ ){2})|(?<=[a-z)\]]\.) (?=\S)")
NO_LABELS = "It has no R:, T: or D:. Check that it is a spell."


@dataclass
class SpellText:
    """Holds a spell whose lines run from `start` to `end`."""

    start: int
    end: int
    name: str
    values: dict[str, str] = field(default_factory=dict)
    body: list[TextLine] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def found(self, lines: Sequence[TextLine]) -> Found:
        fields = {"name": self.name, **self.values, "text": prose(_without_outline(self.body))}
        remarks = self.remarks if self.body else [*self.remarks, "It has no text."]
        return Found(Spell, lines[self.start].number, fields, remarks=remarks)


def _without_outline(body: Sequence[TextLine]) -> list[TextLine]:
    """A text that opens with a bullet has its paragraphs as bullets. Only a list that it announces keeps them."""
    plain = list(body)
    for at, line in enumerate(body):
        if not line.text.startswith("• "):
            break
        plain[at] = line._replace(text=line.text.removeprefix("• "), opens_paragraph=True)
        if line.text.endswith(":"):
            break
    return plain


def labelled_spells(lines: Sequence[TextLine], templates: set[int]) -> list[SpellText]:
    """Returns the spells that have labels. `templates` are the lines that open a class's template, such as its D."""
    lines = [line._replace(text=_with_colons(line.text)) if ":" in line.text else line for line in lines]
    has_dice = any(MAGIC_DICE.search(line.text) for line in lines)
    spells: list[SpellText] = []
    at = 0
    while at < len(lines):
        spell = None if at in templates else _head(lines, at, spells[-1].end if spells else 0, has_dice)
        spells += [spell] if spell else []
        at = spell.end if spell else at + 1
    bare: list[SpellText] = []  # without labels, in a numbered list of spells that have them
    for position, spell in enumerate(spells):
        limit = spells[position + 1].start if position + 1 < len(spells) else len(lines)
        _take_body(spell, lines, limit, templates)
        end, title = spell.end, lines[spell.start]
        while end + 1 < limit and end not in templates and _is_next_spell(title, lines[end], lines[end + 1].text):
            bare.append(SpellText(end, end + 1, name_in(lines[end].text), remarks=[NO_LABELS]))
            _take_body(bare[-1], lines, limit, templates)
            end, title = bare[-1].end, lines[end]
    return sorted([*spells, *bare], key=lambda spell: spell.start)


def _with_colons(text: str) -> str:
    """Gives a label its colon where the other labels of its line show that it is one."""
    text = _MISTYPED.sub(r"\1:", text)
    return _LACKS_COLON.sub(r"\1: ", text) if SPELL_LABEL.match(text) else text


def _head(lines: Sequence[TextLine], at: int, free_from: int, has_dice: bool) -> SpellText | None:
    """Reads a spell's name and labels, if its first label is on this line."""
    line = lines[at]
    first = SPELL_LABEL.search(line.text, 0, 100) if ":" in line.text else None
    if first is None:
        return None
    before = name_in(line.text[: first.start()].rstrip("(,;| •"))
    is_set_apart = line.text[: first.start()].rstrip().endswith("]")  # or one label alone may be part of a sentence
    if before and not (is_name(before) and (is_set_apart or SPELL_LABEL.search(line.text, first.end()))):
        return None
    spell = SpellText(at, at, before)
    if not before and at > free_from:
        above = lines[at - 1]
        if len(above.text) <= 80 and (above.is_heading or is_name(above.text) or not above.text.endswith(".")):
            spell.start, spell.name = at - 1, name_in(above.text)
        has_title = at - 1 > free_from and (
            lines[at - 2].is_heading or (not spell.name and is_name(lines[at - 2].text))
        )
        # Italics under a heading are a subtitle, unless the post sets the names of further spells like that.
        is_subtitle = (
            has_title and above.is_italic and not opens_section(lines[at - 2]) and not _has_italic_name(lines, at)
        )
        if has_title and not above.is_heading and (is_subtitle or not is_name(above.text)):
            spell.start, spell.name, spell.body = at - 2, name_in(lines[at - 2].text), [above]
    text, is_short = line.text[first.start() :], len(first["label"]) == 1
    while text and _read_labels(spell, text, lines[spell.end]):
        spell.end += 1
        text = without_number(lines[spell.end].text) if spell.end < len(lines) else ""
    if (
        (late := SPELL_LABEL.search(text, 0, 60))
        and _FIELDS[late["label"][0]] not in spell.values
        and len(late[0]) == 2
    ):
        spell.remarks.append(f"Its {late[0]} stands among other words, and is kept in the text.")
    if not spell.values or spell.values.get("duration", "").startswith("Duration"):  # the latter explains the labels
        return None
    is_sure = is_short and len(spell.values) > 1
    is_posts_title = is_short and spell.start == 0 and lines[0].is_heading
    return spell if is_sure or (spell.name and (has_dice or is_posts_title or first["label"] == "R")) else None


def _has_italic_name(lines: Sequence[TextLine], at: int) -> bool:
    """Returns whether the next spell has a line in italics above its labels, and no heading above that."""
    later = range(at + 2, min(at + _LONGEST_SPELL, len(lines)))
    top = next((line - 1 for line in later if lines[line - 1].is_italic and SPELL_LABEL.match(lines[line].text)), 0)
    return bool(top) and not lines[top - 1].is_heading


def _read_labels(spell: SpellText, text: str, line: TextLine) -> bool:
    """Reads a line that begins with a label which the spell still lacks. Returns whether it is such a line."""
    labels: dict[str, re.Match[str]] = {}
    for label in SPELL_LABEL.finditer(text, 0, 3 * _LONGEST_VALUE):
        key = _FIELDS[label["label"][0]]
        if key in labels or key in spell.values:
            break
        labels[key] = label
    starts = [label.start() for label in labels.values()]
    if starts[:1] != [0]:
        return False
    for (key, label), end in zip(labels.items(), [*starts[1:], len(text)], strict=True):
        value, rest = text[label.end() : end].strip(" ,;|"), ""
        if end == len(text) and value.endswith((".", "!", ":")) and (sentence := _SENTENCE_START.search(value)):
            value, rest = value[: sentence.start()], value[sentence.end() :]
            spell.remarks.append(f"Its text runs on from its {key}, which is read as {quoted(value)}.")
        if len(value) > _LONGEST_VALUE:
            value, rest = "", f"{label[0]} {value} {rest}".strip()
            spell.remarks.append(f"The end of its {key} was not found, so that is kept in the text.")
        value = value.removesuffix(".")
        spell.values[key] = value.removesuffix(")") if value.count(")") > value.count("(") else value
        spell.body += [line._replace(text=rest)] if rest else []
    return True


def _take_body(spell: SpellText, lines: Sequence[TextLine], limit: int, templates: set[int]) -> None:
    while spell.end < limit and spell.end not in templates:
        line = lines[spell.end]
        follows = lines[spell.end + 1].text if spell.end + 1 < limit else ""
        is_plain_title = bool(spell.body) and line.opens_paragraph and is_title(line) and len(follows) > 60
        if (
            line.is_heading
            or opens_section(line)
            or is_plain_title
            or _is_next_spell(lines[spell.start], line, follows)
        ):
            return
        spell.body.append(line)
        spell.end += 1


def _is_next_spell(title: TextLine, line: TextLine, follows: str) -> bool:
    """Returns whether a line is a name above a text, and has the title's brackets or the number after its own."""
    if ENCLOSED.match(title.text) and ENCLOSED.fullmatch(line.text):
        return bool(follows)
    own, other = _NUMBER.match(title.text), _NUMBER.match(line.text)
    is_next = own and other and int(other[0]) == int(own[0]) + 1
    return bool(is_next and is_name(line.text) and follows and not _NUMBER.match(follows))


def unlabelled_spells(lines: Sequence[TextLine], taken: set[int]) -> Iterator[SpellText]:
    """Yields the named paragraphs under a title such as Spells, if a third of them speak of [dice] or [sum]."""
    section: list[SpellText] | None = None
    for at, line in enumerate([*lines, TextLine(0, "Comments")]):
        if opens_section(line):
            written = [spell for spell in section or () if spell.body]
            with_dice = [spell for spell in written if any(MAGIC_DICE.search(part.text) for part in spell.body)]
            for spell in with_dice:
                spell.remarks = []
            yield from written if with_dice and len(with_dice) * 3 >= len(written) else ()
            section = [] if SPELL_SECTION.fullmatch(line.text[:200]) else None
        elif section is not None and at not in taken:
            named = NAMED.fullmatch(without_number(line.text))
            is_open = bool(section) and section[-1].end == at
            is_under_heading = is_open and lines[section[-1].start].is_heading
            is_option = is_open and line.text[0].isdigit() and _announces_list(section[-1], lines)
            if row := _spell_in_row(line, at):
                section.append(row)
            elif is_option:
                section[-1].body.append(line)
                section[-1].end += 1
            elif line.is_heading or (is_name(line.text) and not is_under_heading):
                section.append(SpellText(at, at + 1, name_in(line.text), remarks=[NO_LABELS]))
            elif named and is_name(named["name"]) and not (is_under_heading and section[-1].body):
                body = [line._replace(text=named["text"])]
                section.append(SpellText(at, at + 1, name_in(named["name"]), body=body, remarks=[NO_LABELS]))
            elif is_open:
                section[-1].body.append(line)
                section[-1].end += 1


def _announces_list(spell: SpellText, lines: Sequence[TextLine]) -> bool:
    """Returns whether numbered lines under a spell are its options: it has no number, and its text ends in a colon."""
    return not lines[spell.start].text[0].isdigit() and any(line.text.endswith(":") for line in spell.body[:1])


def _spell_in_row(line: TextLine, at: int) -> SpellText | None:
    """Reads a table's row of a name and a text, which may follow a number."""
    cells = line.cells[1:] if line.cells and line.cells[0].isdecimal() else line.cells
    if len(cells) != 2 or not is_name(name_in(cells[0])) or " " not in cells[1]:
        return None
    return SpellText(at, at + 1, name_in(cells[0]), body=[line._replace(text=cells[1])], remarks=[NO_LABELS])


def whole_post(lines: Sequence[TextLine]) -> SpellText | None:
    """Returns a short post as one spell, if it has a title and the paragraphs under that speak of [dice] or [sum]."""
    if not 1 < len(lines) < 40 or not is_title(lines[0]) or opens_section(lines[0]):
        return None
    spell = SpellText(0, 1, name_in(lines[0].text), remarks=[NO_LABELS])
    _take_body(spell, lines, len(lines), set())
    return spell if any(MAGIC_DICE.search(line.text) for line in spell.body) else None
