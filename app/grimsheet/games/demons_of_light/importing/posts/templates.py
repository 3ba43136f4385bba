"""Takes a class's templates from its lines: what each lists, and the text of each ability."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import count, takewhile

from grimsheet.content.book_text import TextLine
from grimsheet.content.text_lines import ends_sentence
from grimsheet.games.demons_of_light.classes import LETTERS
from grimsheet.games.demons_of_light.importing.posts.abilities import AbilityText
from grimsheet.games.demons_of_light.importing.posts.bonuses import EACH_TEMPLATE, bonuses, for_each_template
from grimsheet.games.demons_of_light.importing.posts.doubts import Doubt, Doubts
from grimsheet.games.demons_of_light.importing.posts.lines import (
    GENERIC_TITLE,
    NAMED,
    STARTING,
    Lines,
    ability_key,
    is_item,
    is_name,
    is_title,
    lead,
    may_be_title,
    name_in,
    opens_section,
)
from grimsheet.games.demons_of_light.importing.posts.outlines import (
    is_plain_letter,
    items_in,
    letter_of,
    lettered_lists,
    level_of,
)
from grimsheet.text.words import fold, quoted

MOST_COMPARED = 200  # titles among which a misspelled name is looked for
OTHER_LISTS = "A further lettered list is read as no templates, and is kept as text."

_RANK = re.compile(r" (?:i{1,3}|iv|[1-4a-d])$")
_PAST_D = re.compile(r"[E-H]: .")
_TWO_SENTENCES = re.compile(r"(?<![Vv]s)\. ")
_NAME_AND_STOP = re.compile(r"(?:• )?(?P<name>[^:.!?]{1,60}[.!?]) (?P<text>[A-Z+].*)")  # bold type, copied as text
_JOINED = re.compile(r" (?:and|&|\+|/) ")
_INNER_LIST = re.compile(r"(?P<outer>[^()]+) \((?P<inner>.+,.+)\)")
_SUBTITLE = re.compile(r"(?:bonus(?:es)?|penalt(?:y|ies)|(?:for )?examples?\b.*|notes?|options|effects?|[rt]|.*:)")
_SAYS = re.compile(r"\b(?:you|your|can|may)\b")
_AUTHOR = re.compile(r"\bI(?:['’](?:ll|m|ve|d))? [a-z]|\b(?i:thanks for reading|let me know|playtest)")
_QUOTED = re.compile(r'["“][^"“”]{0,300}["”]')


@dataclass
class TemplateText:
    gains: list[str] = field(default_factory=list)  # listed items that are no abilities, such as "+2 HP"
    abilities: list[AbilityText] = field(default_factory=list)


class TemplateReader:
    """Takes the lines that it reads out of `lines`. `letters` are the positions of the lines that open templates."""

    def __init__(self, lines: Lines, letters: list[int], doubts: Doubts) -> None:
        self._lines, self._letters, self._doubts = lines, letters, doubts
        self._depth = lines[letters[-1]].depth if letters else 0  # of the last template's heading
        self.templates = [TemplateText() for _ in LETTERS]
        self.remarks: list[str] = []
        self.other_names: list[str] = []  # the titles that spell a listed ability's name otherwise
        self.strays: list[int] = []  # the lines that begin a text between two abilities, which neither has taken
        later = (line for at, line in lines.items() if at > min(letters, default=at) and at not in letters)
        self._titles = {
            ability_key(name): name_in(name)
            for line in map(_without_letter, later)
            for name in (lead(line), line.text if len(line.text) < 60 else "")
            if name
        }
        self._lettered = {
            ability_key(lead(own) or own.text)
            for at, line in lines.items()
            if at not in letters and (own := _without_letter(line)) is not line and (line.is_heading or is_title(own))
        }
        self._wanted: dict[str, AbilityText] = {}  # listed abilities, by the key of their text's title
        self._repeated: list[AbilityText] = []  # those that an earlier template lists too

    def read(self) -> None:
        if not self._letters:
            return
        between = (self._lines.get(at) for at in range(self._letters[0], self._letters[-1]) if at not in self._letters)
        is_list = all(line and _is_list(line.text) for line in between)
        if is_list:
            self._read_list()
        self._read_texts(is_list)
        for template in () if is_list else self.templates:
            told = [ability.name for ability in template.abilities if ability.body][:MOST_COMPARED]
            template.abilities = [
                own for own in template.abilities if own.body or not any(_is_caption(own.name, name) for name in told)
            ]

    def without_text(self) -> list[str]:
        """Returns the name of each ability that has no text, unless an earlier template lists it too."""
        empty = (ability for template in self.templates for ability in template.abilities if not ability.body)
        repeated = set(map(id, self._repeated))
        return [ability.name for ability in empty if id(ability) not in repeated]

    def _read_list(self) -> None:
        """Reads templates that list their abilities, on the letter's line or on short lines under it."""
        listed = []
        for at, end in zip(self._letters, [*self._letters[1:], None], strict=True):
            line = self._lines.pop(at)
            found = letter_of(line)
            under = range(at + 1, end) if end else self._under_last(at, bool(found and found["rest"]))
            parts = [found["rest"] if found else "", *(self._lines.pop(below).text for below in list(under))]
            listed.append(line._replace(text=", ".join(filter(None, parts))))
        later = (_without_letter(line) for at, line in self._lines.items() if at > self._letters[0])
        told = {ability_key(name) for line in later for name in (lead(line), line.text)}
        self._titles = {key: name for key, name in self._titles.items() if key in told}
        for template, line in zip(self.templates, listed, strict=False):
            self._read_letter(template, line)
        self._match_misspelled()

    def _under_last(self, at: int, has_items: bool) -> Iterator[int]:
        """Yields the lines under the last letter that still list, up to a title that has its text under it."""
        while not has_items and (line := self._lines.get(at + 1)) and _is_list(line.text):
            if line.is_heading or (line.opens_paragraph and at not in self._letters):
                return
            follows = self._lines.get(at + 2)
            if at not in self._letters and follows and not _is_list(follows.text):
                return
            yield (at := at + 1)

    def _read_letter(self, template: TemplateText, line: TextLine) -> AbilityText | None:
        """Reads what follows a template's letter. Returns the ability to which a text under it would belong."""
        named = NAMED.fullmatch(line.text)
        if named and is_name(named["name"]) and (len(named["text"].split()) > 3 or ends_sentence(line.text)):
            *earlier, last = self._items(named["name"]) or [named["name"]]
            self._list(template, earlier)
            return self._begin(template, last, line._replace(text=named["text"]))
        are_known = all(ability_key(item) in self._titles or item[0] == "+" for item in items_in(line.text))
        if not are_known and not _is_list(line.text.removesuffix("."), longest=300):
            return self._begin(template, "", line)
        listed = self._list(template, self._items(line.text))
        return listed[0] if len(listed) == 1 else None

    def _items(self, listed: str) -> list[str]:
        items: list[str] = []
        for item in items_in(listed):
            inner = _INNER_LIST.fullmatch(item)
            parts = [inner["outer"], *items_in(inner["inner"])] if inner else _JOINED.split(item)
            are_known = all(ability_key(part) in self._titles or part[:1] == "+" for part in parts)
            if items and ability_key(f"{items[-1]}, {item}") in self._titles:
                items[-1] += f", {item}"  # one name has a comma
            elif (
                len(parts) > 1 and are_known and not bonuses(item) and (inner or ability_key(item) not in self._titles)
            ):
                items += parts
            elif item[0] == "+" and not bonuses(item):
                items += self._without_title_at_end(item)
            else:
                items.append(item)
        return items

    def _without_title_at_end(self, item: str) -> list[str]:
        """Splits "+1 MD Dive", which is two cells of a table that was copied as text."""
        words = item.split()
        tails = (at for at in range(2, min(len(words), 9)) if ability_key(" ".join(words[at:])) in self._titles)
        at = next((at for at in tails if words[at][0].isupper()), 0)
        return [" ".join(words[:at]), " ".join(words[at:])] if at else [item]

    def _list(self, template: TemplateText, items: list[str]) -> list[AbilityText]:
        listed = []
        for item in items:
            key = ability_key(item)
            if bonuses(item) or item[0] in "+-0123456789":
                template.gains.append(item)
                continue
            listed.append(AbilityText(item))
            key = key if key in self._titles else _RANK.sub("", key).removesuffix("s")
            if self._wanted.setdefault(key, listed[-1]) is not listed[-1]:
                self._repeated.append(listed[-1])
        template.abilities += listed
        return listed

    def _match_misspelled(self) -> None:
        free = [key for key, name in self._titles.items() if is_name(name) or key in self._lettered]
        free = [key for key in free if key not in self._wanted][:MOST_COMPARED]
        for key in [key for key in self._wanted if key not in self._titles][:MOST_COMPARED]:
            longer = [title for title in free if title in self._lettered and f" {key} " in f" {title} "]
            alike = get_close_matches(key, free, 1, 0.75) or (longer if len(longer) == 1 else [])
            for close in () if " or " in key else alike:  # both texts of a choice stay in the class's
                free.remove(close)
                self.other_names.append(self._titles[close])
                ability = self._wanted[close] = self._wanted.pop(key)
                self.remarks.append(f"{quoted(ability.name)} has the text of {quoted(self._titles[close])}.")

    @staticmethod
    def _begin(template: TemplateText, name: str, text: TextLine | None) -> AbilityText:
        body = [text._replace(is_heading=False)] if text else []
        template.abilities.append(AbilityText(name and name_in(name), body, is_run_in=bool(text)))
        return template.abilities[-1]

    def _read_texts(self, is_list: bool) -> None:
        """Takes the text of each ability. Within a template's own section, it need not have been listed."""
        later = {at: line for at, line in self._lines.items() if at >= self._letters[0]}
        headed = {ability_key(_without_letter(line).text) for line in later.values() if line.is_heading}
        section: TemplateText | None = None
        ability: AbilityText | None = None
        title = TextLine(0, "")  # of the open ability
        others = self._other_lists(later)
        is_ordered = True  # until a letter goes back
        ends: list[int] = []  # the lines that have ended an ability since the last one began
        for at, given in later.items():
            found = None if at in others else letter_of(given)
            if found and (at in self._letters or is_plain_letter(found)):
                line, template = given._replace(text=found["rest"]), self.templates[level_of(found)]
                listed = None if at in self._letters else self._opened(line, set(), peek=True)
                is_in_order = (
                    self._is_new_ability(line)
                    if is_list
                    else is_ordered and template is (section or self.templates[-1])
                )
                if listed:
                    given = line
                    if not any(listed is own for own in template.abilities):
                        self._doubts.append((Doubt.TWO_LETTERS, listed.name))
                elif at in self._letters or is_in_order:
                    section, ability = None if is_list else template, self._read_letter(template, line)
                    title = given if ability else TextLine(0, "")
                    self.strays, ends = self.strays + ends, []
                    del self._lines[at]
                    continue
                else:
                    self._doubts.append((Doubt.LETTER, given.text))
                    if given.is_heading or is_title(line):  # so what stands under it is not the open ability's
                        section, ability, is_ordered = None, None, False
            elif _PAST_D.match(given.text) and (
                given.is_heading or not ability or is_title(given._replace(text=given.text[3:]))
            ):
                self._doubts.append((Doubt.LETTER, given.text))
                section = ability = None
            elif (
                is_title(given)
                and (told := self._wanted.get(ability_key(given.text)))
                and told.body
                and told is not ability
            ):
                self.strays.append(at)
            if at not in others and (opened := self._opened(given, set() if found else headed)):
                ability, title = opened, given
                self.strays, ends = self.strays + ends, []
            elif ability and (at in others or self._is_subheading(at, ability, title)):
                ability.body.append(given)
            elif ability and ability.body and self._opens_closing_remarks(at, section):
                self.strays.append(at)
                section = ability = None
            elif self._ends_all(at, given, ability, section):
                ends += [at] if ability and not opens_section(given) else []
                section, ability = (section if at < self._letters[-1] else None), None
                continue
            elif section and (name := _new_name(given, ability, title.is_heading and not letter_of(title))):
                named = NAMED.fullmatch(given.text) if name != given.text else None
                ability = self._begin(section, name, given._replace(text=named["text"]) if named else None)
                title = given
            elif ability and not section and ability.body and _new_name(given, ability, title.is_heading):
                ability = None
                ends.append(at)
            elif ability:
                is_named_again = not ability.body and ability_key(given.text) == ability_key(ability.name)
                ability.is_run_in = ability.is_run_in or is_named_again  # "Grip (as before)."
                ability.body.append(given)
            elif section and _is_list(given.text) and given.text[0] == "+":
                self._list(section, self._items(given.text))
            elif section:
                ability = self._begin(section, "", given)
            if ability or section:
                del self._lines[at]

    def _other_lists(self, later: Lines) -> set[int]:
        """Returns the lines of the lettered lists that do not explain the listed abilities, such as goals."""
        others = set()
        for own in lettered_lists(later):
            told = [at for at in own if self._opened(_without_letter(later[at]), set(), peek=True)]
            if own[-1] not in self._letters and 2 * len(told) < len(own):
                others.update(own)
                self.remarks.append(OTHER_LISTS)
        return others - set(self._letters)

    def _is_subheading(self, at: int, ability: AbilityText, title: TextLine) -> bool:
        """Returns whether a title is lower than the ability's, or is an option that the ability has listed."""
        line, follows = self._lines[at], self._lines.get(at + 1)
        if not is_title(line) or opens_section(line) or STARTING.match(line.text) or letter_of(line):
            return False
        if follows is None or follows.text[0].isdigit() or follows.cells:  # it is a table's
            return False
        is_lower = 0 < title.depth < line.depth and bool(ability.body)
        return is_lower or any(own.text.removeprefix("• ") == line.text for own in ability.body[:MOST_COMPARED])

    def _opens_closing_remarks(self, at: int, section: TemplateText | None) -> bool:
        """Returns whether a paragraph under the last ability has the author speak, and gives the player nothing."""
        line = self._lines[at]
        if at < self._letters[-1] or not line.opens_paragraph or is_title(line) or lead(line) or is_item(line):
            return False
        below = map(self._lines.get, count(at + 1))
        paragraph = [line, *takewhile(lambda own: own and not own.opens_paragraph, below)]
        words = _QUOTED.sub("", " ".join(own.text for own in paragraph if own))
        if not _AUTHOR.search(words) or _SAYS.search(words.lower()):
            return False
        return section is not None or all(own.body for own in self._wanted.values())

    def _is_new_ability(self, line: TextLine) -> bool:
        """Returns whether a letter's second line names an ability that its first did not list."""
        name = lead(line) or line.text
        is_named = line.is_heading or (is_name(name) and "," not in name)
        return not name or (is_named and ability_key(name) not in self._wanted)

    def _opened(self, line: TextLine, headed: set[str], peek: bool = False) -> AbilityText | None:
        """Returns the listed ability whose text begins here. One that has a heading begins only there."""
        run_in = filter(None, (NAMED.fullmatch(line.text), _NAME_AND_STOP.fullmatch(line.text)))
        for name, text in ((line.text, ""), *((named["name"], named["text"]) for named in run_in)):
            key = ability_key(name)
            ability = self._wanted.get(key) if line.is_heading or key not in headed else None
            if ability and not ability.body:
                if text and not peek:
                    ability.body, ability.is_run_in = [line._replace(text=text, is_heading=False)], True
                return ability
        return None

    def _ends_all(self, at: int, line: TextLine, ability: AbilityText | None, section: TemplateText | None) -> bool:
        """Returns whether a line belongs to the class as a whole, and to no template."""
        if STARTING.match(line.text) or opens_section(line):
            return True
        has_text = bool(ability and ability.body)
        if has_text and EACH_TEMPLATE.search(line.text) and for_each_template(line.text)[0] and not is_item(line):
            last = self.templates[-1]
            return section is last or any(ability is other for other in last.abilities[-1:])
        if not may_be_title(line) or _SUBTITLE.fullmatch(fold(line.text)):
            return line.is_heading and not section
        if not section or at < self._letters[-1]:
            return line.is_heading and not section
        if 0 < line.depth < self._depth:
            return True
        # The last template has no letter to end it, so it is taken to be written as the others are.
        others = [template.abilities for template in self.templates if template is not section]
        has_titles = any(not other.is_run_in and len(listed) > 1 for listed in others for other in listed)
        heads_list = (follows := self._lines.get(at + 1)) is not None and follows.text[0].isdigit()
        is_full = len(section.abilities) >= max(map(len, others))
        is_generic = GENERIC_TITLE.fullmatch(fold(line.text)) or line.text.endswith("?")
        return bool(is_generic or heads_list or (has_text and (is_full or not has_titles)))


def _without_letter(line: TextLine) -> TextLine:
    found = letter_of(line)
    return line._replace(text=found["rest"]) if found and is_plain_letter(found) and found["rest"] else line


def _is_list(text: str, longest: int = 100) -> bool:
    """Returns whether a text lists names and bonuses, and is no sentence."""
    if len(text) > longest or ends_sentence(text.removesuffix("!")) or _TWO_SENTENCES.search(text):
        return False
    names = [item.partition("(")[0] for item in items_in(text)]
    return all(
        len(name.split()) < 9 and (len(name.split()) < 5 or not _SAYS.search(name.lower()) or is_name(name))
        for name in names
    )


def _is_told(ability: AbilityText) -> bool:
    return bool(ability.body) and ends_sentence(ability.body[-1].text)


def _is_caption(listed: str, name: str) -> bool:
    """Returns whether a template's heading, such as "More Grip & Tide", only announces the ability of this name."""
    return bool(name) and f" {fold(name)} " in f" {fold(listed)} "


def _new_name(line: TextLine, ability: AbilityText | None, is_headed: bool) -> str:
    """Returns the name of the ability that a line would open, or "" if the line goes on with the open one."""
    if ability and ability.body and line.cells:  # a table in its text
        return ""
    if ability and not ability.body and _is_caption(ability.name, lead(line)):
        return lead(line)
    if is_title(line) or (may_be_title(line) and (not ability or _is_told(ability))):
        is_part = (
            ability and ability.body and _SUBTITLE.fullmatch(fold(line.text).removesuffix(":" * ability.is_run_in))
        )
        return "" if is_part or (is_headed and not line.is_heading) else line.text
    name = "" if ability and (is_item(line) or not ability.is_run_in) else lead(line)
    return "" if _SUBTITLE.fullmatch(fold(name)) else name
