"""Accounts for every figure of a sentence: a field holds it, a situation's words do, or its phrase is unread."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from grimsheet.content.prose.clauses import Clause, Says, Span
from grimsheet.content.prose.facts import Fact
from grimsheet.content.prose.figures import FIGURE, figure_positions, lowered, number_positions, phrases_around
from grimsheet.content.prose.passages import Passage

_OUTCOME = re.compile(r"\bon an? (?:success|failure)\b")
_NAMES_ROLL = re.compile(r"sav|check|advantage|re-?roll")
_ROLL = re.compile(r"\b(?:rolls?(?! (?:away|off|along|around|in from|through)\b)|checks?|saves?|saving throws?)\b")
_DENIES = re.compile(
    r"\b(?:never|no|none|without|not (?:need|get|allowed|roll)|don't (?:need|have)|regardless of the result)\b"
)
# A figure after these is a price, or is replaced, and so says more than when something holds.
_NO_CIRCUMSTANCE = re.compile(r"\bchoose to (?:gain|take) $|\binstead of \w+ing\b")
_DICE = re.compile(r"(?<![a-z])[0-9]*d[0-9]|\bsuccess on an? ")


@dataclass
class Sentence:
    number: int
    passage: Passage
    clauses: Sequence[Clause] = ()
    facts: list[Fact] | None = None  # None unless it is understood whole

    @property
    def words(self) -> str:
        return lowered(self.passage.text)


def is_whole(sentence: str, clauses: Sequence[Clause], facts: Sequence[Fact]) -> bool:
    """Returns whether each figure is in a fact, or stands where a situation's words can keep it."""
    held = [span for fact in facts for span in (fact.holds if fact.slot else [fact.span])] + _understood(clauses)
    quotable = list(_quotable(clauses))
    for at in _loose(sentence, held):
        clause = next((clause for clause, span in quotable if _is_in(at, span)), None)
        if clause is None or _DICE.match(sentence, at) or _NO_CIRCUMSTANCE.search(sentence, clause.start, at):
            return False
        # A circumstance that no comma ends may have run on into what it governs.
        if (
            clause.says is not Says.BOONS
            and not clause.has("leads")
            and not clause.has_subject
            and FIGURE.match(sentence, at)
        ):
            return False
    return True


def unread(
    sentence: Sentence, left_out: Collection[Fact], quotes: Callable[[str], bool], calls: Sequence[re.Pattern[str]]
) -> list[str]:
    """Returns the phrases with a figure that nothing holds. `calls` find what else needs a field."""
    text, words, facts = sentence.passage.text, sentence.words, sentence.facts
    hints = [found.start() for pattern in calls for found in pattern.finditer(words)]
    is_labelled = sentence.passage.opens and any(map(str.isdecimal, sentence.passage.label))
    is_labelled &= not sentence.passage.is_numbered
    if facts is None:
        hints += [found.start() for found in _OUTCOME.finditer(words)] + _described_rolls(words, [(0, len(words))])
        return phrases_around(text, figure_positions(words) + hints or [0] * is_labelled)
    held = [span for fact in facts if fact not in left_out for span in fact.holds]
    held += _understood(sentence.clauses) if any(fact.slot not in ("", "measures", "limit") for fact in facts) else []
    held += [span for _, span in _quotable(sentence.clauses) if quotes(text[slice(*span)].strip(" ,"))]
    described = [clause.span for clause in sentence.clauses if clause.says is Says.DESCRIPTION]
    described += [
        clause.span
        for clause in sentence.clauses
        if clause.says in (Says.CIRCUMSTANCE, Says.ASIDE) and _NAMES_ROLL.search(words, *clause.span)
    ]
    hints += _described_rolls(words, [clause.span for clause in sentence.clauses if clause.says is Says.DESCRIPTION])
    held += [fact.span for fact in facts if fact.slot in ("settles", "longer") and fact not in left_out]
    hints = [at for at in hints if not any(_is_in(at, span) for span in held)]
    loose = _loose(words, held) + [at for at in hints if any(_is_in(at, span) for span in described)]
    loose += [fact.span[0] for fact in facts if fact in left_out]
    return phrases_around(text, loose)


def _described_rolls(sentence: str, spans: Iterable[Span]) -> list[int]:
    """Returns where a description speaks of a roll in any words, unless it says that there is none."""
    affirmed = (span for span in spans if not _DENIES.search(sentence, *span))
    return [found.start() for span in affirmed for found in _ROLL.finditer(sentence, *span)]


def _understood(clauses: Sequence[Clause]) -> list[Span]:
    """Returns where the figures stand that only say which result is meant: a 20+, or what "instead of" replaces."""
    return [clause.span for clause in clauses if clause.has("high", "replaced")]


def _loose(sentence: str, held: Sequence[Span]) -> list[int]:
    """Returns where the figures stand that are in none of the spans."""
    figures = _figures(sentence)
    return [at for at, end in figures if not any(start < end and at < stop for start, stop in held)]


@lru_cache(maxsize=256)  # each sentence is looked at twice
def _figures(sentence: str) -> list[Span]:
    numbers = [(at, at + 1) for at in number_positions(sentence)]
    return numbers + [found.span() for found in FIGURE.finditer(sentence)]


def _quotable(clauses: Sequence[Clause]) -> Iterable[tuple[Clause, Span]]:
    for clause in clauses:
        if clause.says in (Says.CIRCUMSTANCE, Says.PERIOD) or clause.has("purpose"):
            yield clause, clause.span
        elif clause.has("to") and clause.says is Says.ASIDE:
            yield clause, (clause.start + 3, clause.end)
        if clause.has_subject:
            yield clause, clause.subject
        if "rolls" in clause.free:
            yield clause, clause.free["rolls"]


def _is_in(at: int, span: Span) -> bool:
    return span[0] <= at < span[1]
