"""Finds in an entry's text the words that were quoted from it, such as a situation's."""

import re
from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

_BETWEEN = re.compile(r"(?:(?<=[.!?])(?<!\bvs\.)(?<![0-9]\.(?= [a-z]))|(?<=[.!?][)”\"]))\s+|\n\s*(?=[•*>A-Z0-9-])")
_REFERS_BACK = re.compile(r"(?:(?:when|if|each time) \w+ do(?:es)?(?: not| so|n['’]t)?|if (?:so|not)|otherwise),", re.I)
_LEADS_ON = re.compile(r"(?:\broll an? [0-9]*d[0-9]+\.|:|^[0-9]+\.)$", re.IGNORECASE)
_GOES_ON = re.compile(r"On an? ")
_OPENS_ITEM = re.compile(r"\W{0,2}(?:\S+ ){0,3}\S+:")
_MOST_FOLLOWING = 3  # sentences
_ALIKE = 24  # letters: words that share so long an opening look the same in a row


def after(earlier: str) -> str:
    """Words the earlier sentences that a situation follows, to stand behind its own words."""
    return f" (after “{earlier}”)" if earlier else ""


def told_apart(words: str, others: Sequence[str]) -> str:
    """Returns a situation's words, without a long opening that they share with one of the others."""
    openings = (commonprefix([words, other]) for other in others)  # noqa: RUF071
    shared = max(openings, key=len, default="")
    start = len(shared) if words[len(shared) :].startswith((",", " ")) else shared.rfind(" ") + 1
    return f"…{words[start:].lstrip(', ')}" if start >= _ALIKE and shared != words else words


def quotations(words: str) -> list[str]:
    """Splits a situation's words, which may be several quotations with marks between."""
    return [part for part in re.split(r"[,:.] ", words) if part.strip()]


def find_quoted(quotation: str, text: str) -> re.Match[str] | None:
    """Finds whole words, whatever their case and the spaces between them."""
    words = r"\s+".join(map(re.escape, quotation.split()))
    return re.search(rf"(?<!\w){words}(?!\w)", text, re.IGNORECASE)


@lru_cache(maxsize=1024)  # each edit lists the rows again
def quoted_sentences(words: str, text: str, hints: tuple[str, ...] = (), earlier: str = "") -> str:
    """Returns the sentences that the words come from, or nothing.

    `hints` are figures that those should give, and `earlier` quotes sentences that they come after.
    """
    sentences = [" ".join(sentence.split()) for sentence in _BETWEEN.split(text)]
    first = next((at for at, sentence in enumerate(sentences) if sentence and earlier.startswith(sentence)), -1) + 1
    chosen: list[int] = []
    for quotation in quotations(words):
        places = [at for at in range(max(chosen, default=first), len(sentences)) if _says(sentences[at], quotation)]
        if places:
            chosen.append(max(places, key=lambda at: sum(_says(sentences[at], hint) for hint in (words, *hints))))
    if not chosen:
        return ""
    before = [chosen[0] - 1] if chosen[0] and _REFERS_BACK.match(sentences[chosen[0]]) else []
    following = range(chosen[-1], _last_needed(sentences, chosen[-1], hints) + 1)
    found = " ".join(sentences[at] for at in sorted({*before, *chosen, *following}))
    return found if earlier in found else found + after(earlier)


def _says(sentence: str, words: str) -> bool:
    return " ".join(words.lower().split()) in sentence.lower() and find_quoted(words, sentence) is not None


def _last_needed(sentences: Sequence[str], first: int, hints: Sequence[str]) -> int:
    """Follows a sentence to its outcomes, and to the figures that it lacks."""
    last = first
    for at in range(first + 1, min(first + 1 + _MOST_FOLLOWING, len(sentences))):
        lacking = [hint for hint in hints if not _says(" ".join(sentences[first : last + 1]), hint)]
        if at == last + 1 and (_LEADS_ON.search(sentences[last]) or _GOES_ON.match(sentences[at])):
            last = at
        elif _OPENS_ITEM.match(sentences[at]):
            break
        elif any(_says(sentences[at], hint) for hint in lacking):
            last = at
    return last
