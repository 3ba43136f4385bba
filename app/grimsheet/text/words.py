"""Matching names as people type them, and wording numbers."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from difflib import get_close_matches

MOST_LISTED = 12
_LONGEST_KEPT = 80
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_MOST_KEPT = 20_000


class _FoldedNames(dict[str, str]):
    """Keeps folded names, since the rules fold the same few thousands of times for one character."""

    def __missing__(self, name: str) -> str:
        letters = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
        folded = " ".join(letters.replace("_", " ").replace("-", " ").split())
        if len(self) >= _MOST_KEPT:
            self.clear()
        if len(name) <= _LONGEST_KEPT:
            self[name] = folded
        return folded


# Returns the form in which spellings of one name are equal: "High IQ", "high-iq", " HIGH_IQ ".
fold: Callable[[str], str] = _FoldedNames().__getitem__


def searchable(text: str) -> str:
    """Folds the text and drops its accents, so that "zoe" finds Zoë."""
    folded = fold(text)
    return folded if folded.isascii() else _NOT_ASCII.sub(_without_accents, unicodedata.normalize("NFD", folded))


def _without_accents(letters: re.Match[str]) -> str:
    return "".join(letter for letter in letters[0] if not unicodedata.combining(letter))


def match(typed: str, known: Iterable[str]) -> str | None:
    """Returns the known name that `typed` spells, or None."""
    folded = fold(typed)
    return next((name for name in known if fold(name) == folded), None)


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Returns a sentence that points to the nearest known name, or lists them when none is near."""
    names = {fold(name): name for name in known}
    if near := _nearest(typed, names):
        return f'Did you mean "{names[near]}"?'
    if len(names) > MOST_LISTED:
        (nearest,) = get_close_matches(fold(typed[:100]), names, n=1, cutoff=0)
        return f'None is close; the nearest is "{names[nearest]}".'
    return f"Use {listed(list(names.values()), 'or')}." if names else ""


def likely_meant(typed: str, known: Iterable[str]) -> str:
    """Returns a cautious suggestion: "" unless a near name begins with the same letter as `typed`."""
    names = {fold(name): name for name in known}
    near = _nearest(typed, names)
    return f'Did you mean "{names[near]}"?' if near and near[0] == fold(typed)[:1] else ""


def _nearest(typed: str, folded: Collection[str]) -> str:
    cutoff = 0.6 if len(folded) <= MOST_LISTED else 0.5
    return next(iter(get_close_matches(fold(typed[:100]), folded, n=1, cutoff=cutoff)), "")


def quoted(value: object) -> str:
    """Returns a user's value in quotes, shortened to fit an error message."""
    text = " ".join(str(value).split())
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def first_few(names: Sequence[str], most: int) -> str:
    """Lists the first names and counts the rest: "Odo, Ysolde and 3 others"."""
    if len(names) <= most:
        return listed(names)
    return listed([*names[:most], counted(len(names) - most, "other")])


def first_lines(lines: Sequence[str], most: int) -> str:
    """Joins the first lines for an error message, indented after the first, and says how many more there are."""
    shown = list(lines[:most])
    if len(lines) > most:
        shown.append(f"(and {len(lines) - most} more)")
    return "\n  ".join(shown)


def capitalized(text: str) -> str:
    """Capitalizes the first letter. Unlike `str.capitalize`, it leaves the others as they are."""
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def dotted(*parts: str) -> str:
    """Joins the parts that are not empty with dots: "Knight B · Level 2"."""
    return " · ".join(filter(None, parts))


def counted(count: int, singular: str, plural: str = "") -> str:
    """Words a count: "1 slot", "2 slots". Pass `plural` where an s does not make the plural."""
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def number(value: float) -> str:
    """Writes a number with a true minus sign."""
    return f"{value:.10g}".replace("-", "−")


def signed(value: float) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def tenths(amount: float) -> str:
    return f"{amount:,.1f}".replace("-", "−")
