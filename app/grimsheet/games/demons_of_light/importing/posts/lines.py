"""What the lines of a blog's post look like, with or without Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grimsheet.content.book_text import TextLine
from grimsheet.content.text_lines import SMALL_WORDS, ends_sentence, titled
from grimsheet.text.words import fold

Lines = dict[int, TextLine]  # those of a class that no part has taken yet, by their position in the post

MAGIC_DICE = re.compile(r"[\[{](?:dice|sum|highest|lowest)\b|\((?:dice|sum)\)", re.IGNORECASE)
NAMED = re.compile(r"(?:• )?(?P<name>[^:.!?]{1,60}?)(?::| [-–—]| --) +(?P<text>\S.*)")
SPELL_SECTION = re.compile(
    r"(?:(?:\w+ ){0,2}spells|(?:\w+ ){0,4}(?:spell list|list of spells))(?: \([^()]*\))?:?", re.IGNORECASE
)
GOALS = re.compile(
    r"(?:(?:level|template|class) (?:goal|quest|milestone|requirement)s?|goals|milestones)(?::.*)?", re.IGNORECASE
)
_OTHER_SECTION = re.compile(
    r"(?:(?:\w+ )?(?:mishaps?|dooms?|cantrips?)|dooms? of [\w ’'-]+|perks?|drawbacks?|(?:design|mechanical|[dg]m) notes"
    r"|how (?:\w+ ){0,2}(?:spells|magic|casting|dice)(?: and \w+)? works?"
    r"|[0-9]+ comments?|no comments|comments|share this)(?: \([^()]*\))?(?::.*)?|posted by .*|labels: .*"
    r"|(?:template |level )?\(?(?:[Δ∆]|delta(?: template)?:|delta templates?$).*",
    re.IGNORECASE,
)
STARTING = re.compile(
    r"(?:• )?(?:start(?:ing)? (?:equipment|gear|items?|kit|inventory|skills?|money|gold|wealth)\b"
    r"|(?:equipment|gear|items|skills?|starts? with)(?: ?[(\[][^:]{1,12})?:)",
    re.IGNORECASE,
)
GENERIC_TITLE = re.compile(
    r"(?:class |the )?(?:templates?|abilities|features|benefits|rules|level abilities|description|progression"
    r"|(?:template|level)(?: \w+){1,4}|(?:spell|ability) descriptions):?"
)
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[Vv]s\.)(?<!\be\.g\.) |(?<=\.\)) ")
_AROUND_NAME = re.compile(r"^(?:template )?[a-d](?:[:.)]| [-–—]) |^\+[0-9] |^the | [(\[].*[)\]]$")
_LOOSE_TITLE = re.compile(r"(?:[A-Z]|1?d[0-9]+ |1D[0-9]+ )[^,+]*[\w?)]")
_LISTED = re.compile(r"• |[0-9]{1,3}(?:[.):]| [-–—])|[a-z]\) |[-+][0-9]|[-*] [0-9]")
_BREAKS_OFF = re.compile(r"(?:,|\b(?:an?|and|or|the|of|to|for|with|your|their|same|than))$")
ENCLOSED = re.compile(r"\[(?P<name> ?[A-Z][^\[\]]*)\]")
_NUMBERED = re.compile(r"(?:• |[0-9]{1,3}(?:[.):]| [-–—]) ?)+")


def without_number(text: str) -> str:
    numbered = _NUMBERED.match(text)
    return text[numbered.end() :] if numbered else text


def number_of(line: TextLine) -> int:
    """Returns the number with which a line begins, or 0."""
    digits = re.match(r"[0-9]{1,3}", line.text)
    return int(digits[0]) if digits else 0


def name_in(text: str) -> str:
    bare = without_number(text).strip(" :.-–—")
    enclosed = ENCLOSED.fullmatch(bare)
    return titled(enclosed["name"].strip() if enclosed else bare)


def is_name(text: str) -> bool:
    """Returns whether a text is short, and is capitalized as a title is."""
    words = name_in(text).partition(" (")[0].split()
    if not 0 < len(words) < 9 or len(text) > 80 or text.endswith((".", ",", ";")) or ": " in text:
        return False
    return words[0][0].isupper() and all(word in SMALL_WORDS or not word[0].islower() for word in words)


def is_title(line: TextLine) -> bool:
    return line.is_heading or (is_name(line.text) and not _NUMBERED.match(line.text))


def may_be_title(line: TextLine) -> bool:
    """Returns whether a line is a title, or a short one in any case that stands apart and is no sentence."""
    text = line.text
    is_short = line.opens_paragraph and len(text) < 50 and len(text.split()) < 8 and ": " not in text
    return is_title(line) or (is_short and bool(_LOOSE_TITLE.fullmatch(text)))


def lead(line: TextLine) -> str:
    """Returns the name with which a paragraph such as "Parry: You may…" opens, or ""."""
    named = NAMED.fullmatch(line.text)
    return named["name"] if named and is_name(named["name"]) else ""


def ability_key(name: str) -> str:
    """Returns what is the same in an ability's name wherever a post writes it."""
    bare = _AROUND_NAME.sub("", fold(without_number(name[:200])).strip(" :.!"))
    return bare.replace("’", "'").replace("-", " ").removesuffix("s")


def is_item(line: TextLine) -> bool:
    """Returns whether a line has a list's bullet or number."""
    return bool(_NUMBERED.match(line.text))


def opens_section(line: TextLine) -> bool:
    """Returns whether a line begins one of a post's usual parts, such as its Mishaps or its comments."""
    text = line.text[:200]
    return not text[0].islower() and any(usual.fullmatch(text) for usual in (SPELL_SECTION, GOALS, _OTHER_SECTION))


def breaks_off(text: str) -> bool:
    """Returns whether a line ends in a comma, or in a word that ends no sentence."""
    return bool(_BREAKS_OFF.search(text[-9:]))


def wrapped_lines(lines: Sequence[TextLine]) -> Iterator[int]:
    """Yields the position of each line that may go on with the sentence of the line before it.

    Three or more lines without a full stop are a list, if a colon announces them or each has a capital.
    """
    starts = [at for at, line in enumerate(lines) if not at or line.opens_paragraph or lines[at - 1].text[-1:] == ":"]
    for start, end in pairwise([*starts, len(lines)]):
        has_stops = any(ends_sentence(line.text) or ". " in line.text or is_item(line) for line in lines[start:end])
        is_announced = start > 0 and lines[start - 1].text.endswith(":")
        are_apart = is_announced or not any(line.text[0].islower() for line in lines[start:end])
        is_list = end - start > 2 and are_apart and not has_stops
        for at in range(start + 1, end):
            last, line = lines[at - 1], lines[at]
            is_open = len(last.text) > 40 and not (last.is_heading or ends_sentence(last.text))
            if is_open and not _LISTED.match(line.text) and (breaks_off(last.text) or not (is_list or lead(line))):
                yield at


def prose(lines: Sequence[TextLine]) -> str:
    """Joins the lines, with a break between them unless a sentence was wrapped."""
    wrapped = set(wrapped_lines(lines))
    return "".join((" " if at in wrapped else "\n") + line.text for at, line in enumerate(lines))[1:]
