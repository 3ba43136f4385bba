"""Tells whom each statement of a sentence is about, also where it says "it" or has no subject."""

import re

from grimsheet.content.prose.clauses import NotUnderstood, Says, Span
from grimsheet.content.prose.narrative import NAMES_TARGET, Reading
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import TARGET, USER, Subject, Who, as_subject, opening_subject

OF_OUTCOME = re.compile(
    r"(?:(?:an?|any|each) (?:\w+ ){1,3}|those |creatures )(?:that|who) "
    r"(?:g[eo]ts? a (?:(?P<good>success)|failure)(?: on the [\w ]*roll)?|fails?(?: (?:the|its|their) save)?)"
)
_UNKNOWN = Subject(Who.THING, "")
_LONG_NAME = re.compile(r"(?:an?|the) [\w-]+ (?P<noun>[\w-]+) (?:is|has|\w+s) ")
_PRONOUNS = ("it", "they", "them", "he", "she", "each")


class Referents:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._told = reading, reading.told
        self.subject = reading.listing.subject  # None in an order, such as "Make a Will roll"
        self.span: Span = (0, 0)  # where it was named
        self.is_pronoun = False  # "it" or "the creature", with nobody else named before it in the sentence
        self.limits = False  # whether the words for it are a circumstance
        self.group = ""  # its words, if it means all creatures of one kind

    def follow(self, statement: Statement) -> None:
        """Moves on to the statement's subject. One that names none keeps that of the statement before."""
        reading, clause = self._reading, statement.clause
        for circumstance in statement.circumstances:  # "If the troll is injured, it…"
            if (
                circumstance.has("leads")
                and circumstance.parts["word"].startswith(("if", "wh", "once", "after"))
                and circumstance.start >= self.span[1]
            ):
                told_of = reading.lower(circumstance.span).partition(" ")[2]
                named = USER if self._opens_with_own_name(told_of) else opening_subject(told_of)
                if named and named.key and not reading.lower(circumstance.span).startswith("if its "):
                    self._remember(self.resolved(named, ""))
        is_described = statement.says is Says.DESCRIPTION
        span = clause.span if is_described else clause.subject
        if statement.says is Says.DEALS and (to := statement.tail("to")) and reading.lower(to.span) != "to itself":
            span = (to.start + len("to "), to.end)
        words = reading.lower(span)
        if is_described:
            named = opening_subject(words) or (_UNKNOWN if not clause.start and not self.subject else None)
        else:
            named = (
                (as_subject(words) or opening_subject(words) or Subject(Who.CREATURES, words, True)) if words else None
            )
        if named is None:
            return
        if words.startswith("such creatures") and not is_described:
            raise NotUnderstood  # a situation could not say which those are
        if named.who is Who.SAME and self.subject and self.subject.who in (Who.TARGET, Who.CREATURES) and self.limits:
            return
        self.is_pronoun = named.who is Who.SAME and (self.subject is None or self.is_pronoun)
        self.subject, self.span = self.resolved(named, words), span
        self.group = reading.quote(span) if named.is_group else ""
        self.limits = (named.is_limited or named.is_later) and not OF_OUTCOME.fullmatch(words)
        self._remember(self.subject)

    def _opens_with_own_name(self, words: str) -> bool:
        """Returns whether they open with a creature's whole name, of which its text may know only the noun."""
        found, own_name = _LONG_NAME.match(words), self._reading.entry.own_name
        return found is not None and found["noun"] == own_name.rpartition(" ")[2]

    @property
    def is_user(self) -> bool:
        return self.subject == USER

    @property
    def is_thing(self) -> bool:
        return self.subject is not None and self.subject.who is Who.THING

    @property
    def is_unknown(self) -> bool:
        return self.subject == _UNKNOWN and self._reading.lower(self.span).partition(" ")[0] in _PRONOUNS

    def resolved(self, subject: Subject, words: str) -> Subject:
        """Returns whom a pronoun or a name means."""
        told, own_name = self._told, self._reading.entry.own_name
        if subject.who is Who.THING:
            if not {*own_name.split()}.isdisjoint(subject.key.replace("'s", "").split()):
                return USER
            is_attacked = (
                told.attack and subject.key and subject.key in told.attack.scope.apart[-1].partition("against")[2]
            )
            return TARGET if is_attacked or subject.key == "target's" else subject
        if subject.who is not Who.SAME:
            return subject
        if words.partition(" ")[0] not in _PRONOUNS:
            return told.creatures
        is_named_so = words == "they" and not told.has_target and not NAMES_TARGET.search(self._reading.words)
        if told.last == USER and words in ("each", "they", "them") and not is_named_so:  # its user is only one
            return told.creatures
        if told.last and told.last.who is not Who.THING:
            return told.last
        is_named = NAMES_TARGET.search(self._reading.words) or (told.has_target and told.roll)
        if is_named or (not told.last and (told.is_first or told.has_target)):
            return told.creatures
        return _UNKNOWN

    def _remember(self, subject: Subject) -> None:
        plain = subject._replace(is_limited=False, is_group=False, is_later=False)
        if subject.who in (Who.TARGET, Who.CREATURES):
            self._told.creatures = plain
        if subject.who is not Who.USER or self._reading.entry.own_name:
            self._told.last = plain
