"""Finds names in text that has lost its bold type: "Salt Dread A leech is impaired by salt."."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from grimsheet.content.book_text import TextLine
from grimsheet.content.text_lines import SMALL_WORDS, one_line, unwrapped
from grimsheet.games.demon_lord.importing.book.rows import ROW_LABEL, with_rows
from grimsheet.games.demon_lord.rule_tables import of_any_edition
from grimsheet.text.words import quoted

# With a capital, each of these opens a sentence more often than it is part of a name.
OPENERS = frozenset(
    """A After All An Any As At Attack Because Before By Choose Creatures During Each Every Everything For From If In
    Increase It Its Make On Once Roll The These They This Unless Until Upon Whenever When While With Within You Your
    """.split()  # noqa: SIM905
)
_ALSO_IN_NAMES = frozenset({"All", "Attack", "Roll", "Creatures", "It", "Your", "Within", "Everything", "On", "In"})
# These have a capital wherever they stand.
TERMS = frozenset(
    """Agility Corruption Defense Demon Difficulty GM Game Health Insanity Intellect Lord Master Perception Power Size
    Speed Strength Void Will""".split()  # noqa: SIM905
)
# No phrase ends with one of these.
LINKS = (SMALL_WORDS - {"within", "over"}) | {
    "your",
    "its",
    "their",
    "than",
    "one",
    "each",
    "any",
    "whose",
    "has",
    "is",
}
LONGEST_NAME = 10  # words

_WORD = r"[^\W\d_][\w’'/-]{0,40}"
_RUN = re.compile(rf"(?:(?:{_WORD}[!,]?|&)(?:\s+|$)){{1,{LONGEST_NAME + 1}}}")
_WITH_COLON = re.compile(rf"(?:• )?(?P<name>{_WORD}(?: (?:[\w’'/!&,-]{{1,40}}|\([^()\n]{{1,60}}\))){{0,7}}): +(?=\S)")
_WITH_TAG = re.compile(rf"(?P<name>{_WORD}(?: {_WORD}){{0,5}} \([A-Z][\w ]{{1,30}}\))\s(?=(?P<opener>\w+))")
_ANY_WORDS = re.compile(
    rf"(?P<name>{_WORD}(?: {_WORD}){{1,6}}?) "
    r"(?=(?:You|Your|When|Whenever|While|If|Once|Each|Any|Creatures|The|An?|At|On|Choose|Increase)\s[a-z])"
)
_MEETING = re.compile(
    r"(?=[“\"]?[A-Z0-9])(?![0-9–-]+ [A-Z][a-z]*\s[a-z])"  # a table's row is no title
    r"(?:[^\s.,:;(]{1,40} ){0,5}?(?P<last>[“\"]?[A-Z0-9][^\s.,:;]{0,40}) (?P<next>[A-Z][a-z]*)\s[a-z]+"
)
_ANNOUNCES = re.compile(r"\b(?:following\s(?:effects|ways)\b[^.:•]{0,100}|as\sfollows)[:.]\s+(?:•|$)")
_ONE_OF = re.compile(r"\bone\sof\sthe\sfollowing\s(?!benefits|talents|options|traits)")
_HIGH_ROLL = re.compile(r"Attack\sRoll\s20")  # which is part of the attack above it
_SHORTEST_STEM = 5  # letters
_LONGEST_LIST = 3_000  # letters
_START = re.compile(r"(?:[.!?][)”\"’]?|\))(?P<gap>\s+)|(?P<line>\n+)")


class NamedText(NamedTuple):
    name: str  # empty for text before the first name
    text: str
    is_guess: bool = False  # nothing but capitals showed where the name ends
    title_like: Sequence[str] = ()  # lines of its text that may open with another name

    @property
    def doubt(self) -> list[str]:
        ends = [f"Check where the name {quoted(self.name)} ends."] if self.is_guess else []
        return ends + [f"Check whether a new name begins at {quoted(line)}." for line in self.title_like]


def named_parts(text: str, labels: re.Pattern[str] | None = None) -> list[NamedText]:
    """Splits a `body` at each name. `labels` are names that may be followed by anything."""
    text = with_rows(text)
    parts, name, is_guess, start = [], "", False, 0
    has_colon, items, passed = False, list[int](), list[int]()
    for at, after_sentence, opens_line in _starts(text):
        if at < start or (name and at == start) or _HIGH_ROLL.match(text, at):
            continue
        # The effects that a text announces may each have a name, and are still part of it.
        if text.startswith("•", at) and name and _ANNOUNCES.search(text, start, min(at, start + _LONGEST_LIST)):
            continue
        label = labels.match(text, at) if labels and (opens_line or after_sentence) else None
        found = (one_line(label[0]).rstrip(":"), label.end(), False) if label else _name_at(text, at, opens_line)
        if opens_line and after_sentence and (found is None or found[2]):
            found = _name_of_any_words(text, at) or found
        if found is None or (found[2] and not (opens_line and after_sentence)):
            passed += [at] if opens_line and after_sentence else []
            continue
        # A line that goes on from the one before may well open with capitals.
        if not label and not after_sentence and (_goes_on(text, at) or of_any_edition(found[0])):
            continue
        if found[2] and one_line(text[at : at + 2 * len(name)]).startswith(f"{name} "):
            continue  # its own name opens a sentence
        # So may its options, which have a colon where its own name has none.
        is_item = name and not label and not has_colon and text[at : found[1]].rstrip().endswith(":")
        if is_item and _ONE_OF.search(text, start, min(at, start + _LONGEST_LIST)):
            items.append(at)
            continue
        parts.append(NamedText(name, _paragraphs(text, [start, *items, at]), is_guess, _title_like(text, passed)))
        name, start, is_guess = found
        has_colon, items, passed = text[at:start].rstrip().endswith(":"), [], []
        # A name opens its line, so words on a line above it may be the end of something else.
        is_guess = is_guess or (not label and "\n" in text[at:start].rstrip())
    parts.append(NamedText(name, _paragraphs(text, [start, *items, len(text)]), is_guess, _title_like(text, passed)))
    return [part for part in parts if part.name or part.text]


def _title_like(text: str, starts: Sequence[int]) -> list[str]:
    """Returns the opening words of the lines in which a title seems to meet a sentence."""
    meetings = filter(None, (_MEETING.match(text, at) for at in starts))
    return [
        one_line(found[0])
        for found in meetings
        if found["next"] in OPENERS - _ALSO_IN_NAMES
        or not (found[0].split()[0] in OPENERS or _is_term(found["last"]) or _is_term(found["next"]))
    ]


def _paragraphs(text: str, cuts: Sequence[int]) -> str:
    return "\n".join(unwrapped(text[start:end]) for start, end in pairwise(cuts))


def _goes_on(text: str, at: int) -> bool:
    before = text[max(at - 30, 0) : at].split()
    return bool(before) and (before[-1] in LINKS or before[-1].endswith(","))


def _starts(text: str) -> Iterator[tuple[int, bool, bool]]:
    """Yields where a name could begin, whether a sentence ends there, and whether a line does."""
    yield 0, True, True
    for found in _START.finditer(text):
        yield found.end(), bool(found["gap"]), "\n" in found[0]


def _name_at(text: str, at: int, opens_line: bool) -> tuple[str, int, bool] | None:
    """Returns the name, where its text begins, and whether that is a guess; or None if no name is there."""
    if ROW_LABEL.match(text, at):
        return None
    if (
        (tagged := _WITH_TAG.match(text, at))
        and opens_line
        and is_title(tagged["name"])
        and tagged["opener"] in OPENERS
    ):
        return tagged["name"], tagged.end(), False
    colon = _WITH_COLON.match(text, at)
    if colon and (is_title(colon["name"]) or (opens_line and _is_own_name(colon["name"]))):
        # An item of a list belongs to the text that announces it.
        is_item = text[at] == "•" and not is_title(colon["name"]) and at > 0
        return None if is_item else (colon["name"], colon.end(), False)
    run = _RUN.match(text, at) if text[at : at + 1].isupper() else None
    words: list[re.Match[str]] = []
    for word in re.finditer(r"\S+", run[0] if run else ""):
        if not word[0][0].isupper() and word[0] not in SMALL_WORDS:
            break
        words.append(word)
    # A name and its sentence meet at two capitals in a row.
    meetings = [n for n in range(1, len(words)) if words[n][0][0].isupper() and words[n - 1][0][0].isupper()]
    meetings = [n for n in meetings if not words[n - 1][0].endswith(",")]
    openers = [n for n in meetings if words[n][0].partition("’")[0] in OPENERS]
    sure = [n for n in openers if words[n][0] not in _ALSO_IN_NAMES or n == meetings[-1]]
    sure = sure or [n for n in openers if words[n][0] == "Your" and _is_term(words[n + 1][0])]
    if not sure and (not meetings or words[0][0] in OPENERS):
        return None
    # "Demon Lord" and "Changing Size" open sentences.
    if (
        not sure
        and meetings == [1]
        and (words[0][0] in TERMS or (words[0][0].endswith("ing") and words[1][0] in TERMS))
    ):
        return None
    # In "Death Finds You The wind…", the earlier opener is part of the name.
    surest = [n for n in sure if words[n][0] not in _ALSO_IN_NAMES]
    end = surest[-1] if surest else sure[0] if sure else meetings[-1]
    return " ".join(word[0] for word in words[:end]), at + words[end].start(), not sure


def _name_of_any_words(text: str, at: int) -> tuple[str, int, bool] | None:
    """Returns a name with words in lower case, if a sentence surely begins after it: "Land on your Feet You…"."""
    found = _ANY_WORDS.match(text, at)
    return (found["name"], found.end(), False) if found and found["name"][0].isupper() else None


def _is_term(word: str) -> bool:
    return word in TERMS or of_any_edition(word) is not None


def _is_own_name(words: str) -> bool:
    first = words.split()[0]
    return first[0].isupper() and first not in OPENERS and len(words.split()) < 5


def is_title(text: str) -> bool:
    words = re.sub(r" ?\([^()]*\)$", "", text).split()
    has_capitals = all(word[0].isupper() or word in SMALL_WORDS for word in words)
    return 0 < len(words) <= LONGEST_NAME and has_capitals and words[0][0].isupper() and words[-1][0].isupper()


def is_heading(line: TextLine) -> bool:
    text = line.text
    if line.is_heading:
        return True
    return len(text) < 50 and text[-1].isalpha() and is_title(text) and text.split()[-1] not in OPENERS


def are_alike(name: str, other: str) -> bool:
    """Says whether two names differ only in their ends, as "Charmer" and "Charming" do."""
    shorter, longer = sorted((squeezed(name), squeezed(other)), key=len)
    return len(shorter) >= _SHORTEST_STEM and longer.startswith(shorter[: max(_SHORTEST_STEM, len(shorter) - 2)])


def squeezed(name: str) -> str:
    """Returns a key for comparing names that ignores their spaces."""
    return "".join(filter(str.isalnum, name.casefold()))
