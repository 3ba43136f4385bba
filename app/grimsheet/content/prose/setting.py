"""What the rest of a text says of one statement, for those who turn the statement into facts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grimsheet.content.prose.clauses import Clause, Span, Vocabulary
from grimsheet.content.prose.facts import Scope
from grimsheet.content.prose.figures import COUNT, count_of
from grimsheet.content.prose.narrative import Reading
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import Subject, Who

_DURATION = re.compile(
    rf"(?:concentration, up to )?(?P<length>{COUNT}) (?P<unit>round|turn|minute|hour)s?(?:; see (?:the )?eff ?ect)?\.?"
)


@dataclass(frozen=True)
class Setting:
    reading: Reading
    subject: Subject | None
    before: Sequence[Statement]  # in its sentence
    subject_words: str  # as written
    is_standing: bool  # it holds without anything being used
    is_state: bool  # its circumstances say how things stand, and wait for nothing to happen

    @property
    def words(self) -> Vocabulary:
        return self.reading.entry.words

    @property
    def duration(self) -> str:
        return self.reading.entry.duration

    @property
    def is_creature(self) -> bool:
        return bool(self.reading.entry.own_name)

    @property
    def is_thing(self) -> bool:
        return self.subject is not None and self.subject.who is Who.THING

    def without_giver(self, scope: Scope, statement: Statement) -> Scope:
        """Takes out of the circumstances a subject that only gives a bonus, or that the caller tells of itself."""
        givers = {self.quote(statement.clause.subject)}
        if self.is_thing:
            givers |= {self.subject_words, self.reading.whole} - {*self.reading.outer}
        words = tuple(quote for quote in scope.words if quote not in givers)
        return replace(scope, words=() if scope.roll and words == scope.apart[:1] else words)

    def with_period(self, scope: Scope, statement: Statement, rolls: str = "") -> Scope:
        """Returns the scope of a tick box, whose words must also say for which rolls it is, and for how long."""
        period = statement.period if statement.period is not self.reading.listing.period else None
        lasting = self.quote(period.span) if period else ""
        outer = (() if scope.words else scope.apart) if scope.roll else self.reading.outer
        leads = period is not None and period.start < statement.clause.start
        words = (*outer, lasting * leads, *scope.words, rolls, lasting)
        return replace(scope, words=tuple(dict.fromkeys(filter(None, words))))

    def quote(self, span: Span) -> str:
        return self.reading.quote(span)

    def lasts(self, period: Clause | None) -> tuple[dict[str, int], tuple[Span, ...]]:
        """Returns the field `lasts` and where it was read, if the period can be counted in rounds."""
        if period is None:
            return {}, ()
        if period.has("round_ends"):
            return {"lasts": 2 if period.has("next") else 1}, (period.span,)
        parts = {} if period.has("further") else period.parts
        if "duration" in parts and (duration := _DURATION.fullmatch(self.duration)):
            parts = duration.groupdict()
        elif "duration" in parts and not self.duration and (earlier := self.reading.told.period):
            return self.lasts(earlier)[0], ()
        minute = self.words.minute
        rounds = {"round": 1, "turn": 1, "minute": minute, "hour": minute * 60}.get(parts.get("unit", ""), 0)
        rounds *= count_of(parts.get("length", "0"))
        return ({"lasts": rounds}, (period.span,)) if rounds else ({}, ())


def held(clause: Clause) -> tuple[Span, ...]:
    """Returns the stretches of a predicate that its pattern understood."""
    edges = [clause.span[0], *(edge for span in sorted(clause.free.values()) for edge in span), clause.end]
    return tuple(zip(edges[::2], edges[1::2], strict=True))


def boons_of(clause: Clause) -> int:
    prefix = "" if "count" in clause.parts else "later_"
    return count_of(clause.parts.get(f"{prefix}count", "0")) * (1 if f"{prefix}good" in clause.parts else -1)
