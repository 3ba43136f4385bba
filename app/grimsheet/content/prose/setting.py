"""What the rest of a text says of one statement, for those who turn the statement into facts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from grimsheet.content.prose.amounts import formula, least_rank
from grimsheet.content.prose.clauses import Clause, NotUnderstood, Says, Span, Vocabulary
from grimsheet.content.prose.facts import Scope
from grimsheet.content.prose.figures import COUNT, count_of, lowered, tidy
from grimsheet.content.prose.narrative import Reading
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import Subject, Who
from grimsheet.core.actions.action import Whom
from grimsheet.core.actions.amounts import OF_TARGET
from grimsheet.frozen import frozen

_DURATION = re.compile(
    rf"(?:: )?(?:concentration, up to )?(?P<length>{COUNT}) (?P<unit>round|turn|minute|hour)s?"
    r"(?:[;,] see (?:the )?eff ?ect|,? or until .*)?\.?"
)
_ROLLED_DURATION = re.compile(r"(?P<rolled>[0-9]?d[1-9][0-9]?(?: ?\+ ?[0-9]{1,2})?) (?P<unit>round|turn|minute|hour)")
_UNTIL_OVER = re.compile(
    r"until (?:th(?:e|is) curse (?:ends|is (?:lif[t ]ed|removed))|(?:it is|you are) no longer (?P<state>\w+))"
)
_AS_LONG = re.compile(r"(?:for )?as long as (?:(?:it|the \w+) (?:is|remains) (?P<state>\w+ed)$)?")
_STAYS = re.compile(r"in the area|remains? (?:there|in it)")
_LONG = re.compile(r"\b(?:day|week|month|year|permanent)")
_SHORT = re.compile(
    r"\b(?:rest|round|turn|minute|hour|fight|combat|battle"
    r"|dawn|sunrise|morning|(?:spell|ect) ends)s?\b"
)

# "Per round" is a rate, unless it says which rounds. Each target has a roll of its own.
COUNTS = re.compile(
    r"(?:per (?!(?:round|turn|minute|hour|day)\b(?! you| it| spent))|for (?:each|every) )(?!(?:target|creature)s?$)"
)
_WHILE_SO = re.compile(
    r"(?:\bwh(?:ile|en) (?:(?:[\w-]+ ){1,4}has this |(?:[\w-]+ ){0,4}?)"
    r"|\ban? \w+ (?=\w+ (?:by this spell|(?:in )?this way)$))"
    r"(?P<state>\w+ed|asleep|prone|defenseless|unconscious|(?<=this )(?:bonus|penalty))\b"
)
_REFERS_BACK = re.compile(r"\bwh(?:ile|en) (?![^,]*(?:diseased|frightened from))[^,]*\b(?:this|these)\b")
_A_LENGTH = re.compile(r"(?:^|\b(?:for|lasts|up to) )(?:[0-9]\S*|a number of) (?:round|minute|hour)")
_NAMES_TURN = re.compile(r"\b(?:round|turn|minute|hour)s?\b")
_NEXT_ROLL = re.compile(r"\bnext (?:\w+ )?(?:attack|roll)\b(?!.*\bnext (?:round|turn))")
_COUNTED_ROUNDS = re.compile(r"for a number of (?:round|turn|minute|hour)s")
UNTIL_RESTED = re.compile(r"until (?:af[t ]er )?(?:it|you|they|the \w+) (?:completes?|finish(?:es)?) a rest(?:$| or )")
NEXT_REST = Clause(Says.PERIOD, "", (0, 0), (0, 0), {"rest": ""}, {})
SPELLS_DURATION = Clause(Says.PERIOD, "", (0, 0), (0, 0), {"duration": ""}, {})


@frozen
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

    def counts(self, statement: Statement, scope: Scope) -> list[Clause]:
        """Returns the circumstances by which it holds several times: "for every 2 yards that it fell".

        One that belongs to its roll is not among them, since the roll is then made several times.
        """
        of_roll = scope.roll.scope.words if scope.roll else ()
        counting = (clause for clause in statement.circumstances if COUNTS.match(self.reading.lower(clause.span)))
        return [clause for clause in counting if self.quote(clause.span) not in of_roll]

    def quote(self, span: Span) -> str:
        return self.reading.quote(span)

    def lasts(self, period: Clause | None) -> tuple[dict[str, int], tuple[Span, ...]]:
        """Returns `lasts` and where it was read, if the period can be counted in rounds, or else `outlasts_rest`."""
        if period is None:
            return {}, ()
        if period.has("round_ends"):
            return {"lasts": 2 if period.has("next") else 1}, (period.span,)
        until = _UNTIL_OVER.fullmatch(self.reading.lower(period.span))
        if until and (earlier := self.reading.told.period_of(until["state"] or "cursed")):
            return self.lasts(earlier)[0], ()
        if as_long := _AS_LONG.match(self.reading.lower(period.span)):  # it is no longer than its state, or its spell
            earlier = self.reading.told.period_of(as_long["state"]) if as_long["state"] else None
            is_within_spell = _DURATION.fullmatch(self.duration) and _STAYS.search(as_long.string)
            if earlier or is_within_spell:
                return self.lasts(earlier or SPELLS_DURATION)[0], ()
        if self._outlasts_rest(period):
            return {"outlasts_rest": True}, ()
        parts = {} if period.has("further") else period.parts
        if "duration" in parts and (duration := _DURATION.fullmatch(self.duration)):
            parts = duration.groupdict()
        elif "duration" in parts and not self.duration and (earlier := self.reading.told.period):
            return self.lasts(earlier)[0], ()
        elif "duration" in parts and self.duration.startswith("see ") and self.reading.told.period:
            raise NotUnderstood  # that length may be the spell's, or that of something else
        rounds = self._rounds_in(parts.get("unit", "")) * count_of(
            parts.get("length", "1" if "single" in parts else "0")
        )
        return ({"lasts": rounds}, (period.span,)) if rounds else ({}, ())

    def _rounds_in(self, unit: str) -> int:
        minute = self.words.minute
        return {"round": 1, "turn": 1, "minute": minute, "hour": minute * 60}.get(unit, 0)

    def rolled_length(self, period: Clause | None, scope: Scope) -> dict[str, Any]:
        """Returns the fields for a period such as "for 1d6 rounds", if its unit can be counted in rounds."""
        parts, earlier = period.parts if period else {}, self.reading.told.period
        if "duration" in parts and not self.duration and earlier and earlier.has("worded"):
            parts = earlier.parts
        if "worded" in parts:
            return self._worded_length(parts, scope)
        if period and _COUNTED_ROUNDS.match(self.reading.lower(period.span)):  # no field can name that number
            raise NotUnderstood
        if "duration" in parts and (duration := _ROLLED_DURATION.match(self.duration)):
            parts = duration.groupdict()
        elif "duration" in parts and not self.duration and earlier and earlier.has("rolled"):
            raise NotUnderstood  # a second roll would give another length
        if "rolled" not in parts or not (rounds := self._rounds_in(parts["unit"])):
            return {}
        times = tidy(parts["rolled"])
        is_mixed = "[" in times and re.search("d[0-9]", times)  # its dice would depend on a casting
        if is_mixed or "further" in parts or not self.words.rolled_lengths:
            raise NotUnderstood
        return {"lasts": rounds, "lasts_times": times}

    def _worded_length(self, parts: Mapping[str, str], scope: Scope) -> dict[str, Any]:
        """Returns the fields for "a number of rounds equal to its Insanity total"."""
        times = formula(parts["worded"], self.words.stats, is_for_user=scope.whom is Whom.USER)
        # In a creature's text, "its Power" may be the creature's own.
        is_doubtful = self.is_creature and OF_TARGET in times and not re.search("insanity|corruption", times)
        if is_doubtful or not self.words.has_castings or re.search("d[0-9]", times):
            raise NotUnderstood
        return {"lasts": self._rounds_in(parts["unit"]), "lasts_times": times, **least_rank(parts, times)}

    def period_while(self, scope: Scope) -> Clause | None:
        """Returns how long "while dazed in this way" is, if the text has said how long it is dazed."""
        told, state = self.reading.told, _WHILE_SO.search(lowered(" ".join(scope.words)))
        if not (self.is_state and state):
            return None
        # "While lit in this way" may name what the sentence before told in other words.
        before = lowered(told.previous)
        is_renamed = f"{state['state']} in this way" in state.string and state["state"] not in before
        timed = [period for words, period in told.timed if words in before] if is_renamed else []
        return told.period_of(state["state"]) or next(reversed(timed), None)

    def lasts_while(self, scope: Scope) -> dict[str, Any]:
        period = self.period_while(scope)
        if period and period.has("worded"):
            return self._worded_length(period.parts, scope)
        if self.rolled_length(period, scope):  # a second roll would give another length
            raise NotUnderstood
        return self.lasts(period)[0]

    def is_timed_otherwise(self, period: Clause | None, scope: Scope) -> bool:
        """Returns whether the text seems to end something sooner than a rest, although no `lasts` was read."""
        if not self.words.minute:  # a length in minutes can only be shown
            return False
        text = f"{self.duration}. {self.reading.entry.text}"
        if period is None:
            return bool(_REFERS_BACK.search(lowered(" ".join(scope.words))) and _A_LENGTH.search(text))
        if period.has("duration"):
            return not UNTIL_RESTED.match(self.duration) and bool(_A_LENGTH.search(self.duration or text))
        words = self.reading.lower(period.span)
        is_within_spell = "as long as" in words and _A_LENGTH.search(text)
        return bool(is_within_spell or _NAMES_TURN.search(words))

    def _outlasts_rest(self, period: Clause) -> bool:
        """Returns whether it is measured in days, or waits for something that a rest does not bring about."""
        if period.has("unit"):
            return bool(_LONG.match(period.parts["unit"]))
        is_long = bool(_LONG.search(self.duration))
        if period.has("duration"):
            return is_long or bool(self.duration.startswith("until") and not _SHORT.search(self.duration))
        words = self.reading.lower(period.span)
        return words.startswith("until") and not _SHORT.search(words) and (is_long or not self.duration)

    def offered_for(self, statement: Statement, scope: Scope, is_once: bool = False) -> dict[str, int]:
        """Returns the `lasts` of a tick box, which is how long it is on offer once its action is used."""
        if scope.spends_use:
            return {}
        is_own = not (self.duration or scope.roll or self.reading.outer) and self.is_state
        fields, _ = self.lasts(statement.period if is_own else SPELLS_DURATION if self.duration else None)
        fields = fields or self.lasts_while(scope)
        if "lasts_times" in fields or (statement.period and statement.period.has("worded")):  # a tick cannot count that
            raise NotUnderstood
        if (
            fields.get("lasts", 0) > 2 and not is_once and _NEXT_ROLL.search(self.reading.words)
        ):  # every roll would have it
            raise NotUnderstood
        return {key: turns for key, turns in fields.items() if key == "lasts"}


def held(clause: Clause) -> tuple[Span, ...]:
    """Returns the stretches of a predicate that its pattern understood."""
    edges = [clause.span[0], *(edge for span in sorted(clause.free.values()) for edge in span), clause.end]
    return tuple(zip(edges[::2], edges[1::2], strict=True))


def boons_of(clause: Clause) -> int:
    if clause.has("counted"):  # so many for each
        return 1 if clause.has("good") else -1
    prefix = "" if "count" in clause.parts else "later_"
    return count_of(clause.parts.get(f"{prefix}count", "0")) * (1 if f"{prefix}good" in clause.parts else -1)
