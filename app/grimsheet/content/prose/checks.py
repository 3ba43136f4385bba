"""Checks that a statement says no more than the reader took from it."""

import re
from collections.abc import Sequence

from grimsheet.content.prose.clauses import ADDITIONS, RESULTS, ROLLS, NotUnderstood, Says
from grimsheet.content.prose.facts import Fact
from grimsheet.content.prose.narrative import Reading
from grimsheet.content.prose.statements import Statement
from grimsheet.core.actions.amounts import OF_TARGET, names_in

_LIMITS_IT = re.compile(r"only |except |which (?:remains|lasts|ends)$|(?:up )?to a m(?:in|ax)imum")
_YOU = re.compile(r"\byou\b")
_KNOWN_IN_PLAY = {"sum", "dice", "level", "ranks", "templates", "dealt", "rank"}


def check_statement(statement: Statement, said: Sequence[Statement], reading: Reading) -> None:
    """Raises NotUnderstood if the rest of its sentence changes what the statement means."""
    before = said[: said.index(statement)]
    _check_alternative(statement, before)
    _check_joint_subject(statement, before, reading)
    _check_descriptions(statement, said, reading)
    if reading.entry.own_name and statement.says is not Says.DESCRIPTION and _YOU.search(reading.words):
        raise NotUnderstood  # in a text that names its creature, "you" is that creature's master


def check_names(facts: Sequence[Fact], reading: Reading) -> None:
    """Raises NotUnderstood for an amount that names what play cannot fill in, such as "[highest] damage"."""
    amounts = (value for fact in facts for value in fact.fields.values() if isinstance(value, str))
    names = {name.removeprefix(OF_TARGET) for amount in amounts for name in names_in(amount)} - _KNOWN_IN_PLAY
    if names and not names <= {*reading.entry.words.stats, *reading.entry.words.stats.values()}:
        raise NotUnderstood


def _check_joint_subject(statement: Statement, before: Sequence[Statement], reading: Reading) -> None:
    """Raises NotUnderstood after "You and your allies…", where only the allies were taken for the subject."""
    if statement.says is Says.DESCRIPTION or statement.clause.has_subject:
        is_joint = statement.says is Says.HEALS and reading.lower(statement.clause.subject).startswith("you and ")
        if is_joint or (statement.says in ADDITIONS and "you each " in reading.words):
            raise NotUnderstood
    elif before[1:] and reading.lower(before[0].clause.span).isalpha() and before[1].clause.is_linked_by("and"):
        raise NotUnderstood


def _check_descriptions(statement: Statement, said: Sequence[Statement], reading: Reading) -> None:
    """Raises NotUnderstood where words that were only taken for a description limit a statement, or lend it a limit."""
    if statement.says not in (*ROLLS, *RESULTS, *ADDITIONS):
        return
    for other in (other for other in said if other.says is Says.DESCRIPTION):
        is_next = other.clause.start > statement.clause.start and other is said[said.index(statement) + 1]
        if is_next and _LIMITS_IT.match(reading.lower(other.clause.span)):
            raise NotUnderstood
        is_timed_later = other.period and not statement.period and other.clause.link == ","
        if is_next and is_timed_later and statement.says is Says.INFLICTS:  # "dazed, staring for 1 minute"
            raise NotUnderstood
        is_blast = not statement.circumstances and reading.lower(other.clause.span).startswith("explodes in")
        is_struck = statement.says is Says.TAKES and "target" not in reading.lower(statement.clause.subject)
        if is_next and is_blast and is_struck:  # the action's targets are those in the blast
            raise NotUnderstood
        if "either " in reading.lower(other.clause.span) and statement.says in ROLLS:
            raise NotUnderstood
        # In "its Speed drops to 2, if it is higher, and creatures gain…", the "if" is the Speed's alone.
        lent = [clause for clause in other.circumstances if other.clause.end < clause.start < statement.clause.start]
        if statement.clause.has_subject and any(" and " in reading.lower(clause.span) for clause in lent):
            raise NotUnderstood


def _check_alternative(statement: Statement, before: Sequence[Statement]) -> None:
    """Raises NotUnderstood for an "or" of which the text does not say when each side applies."""
    if not statement.clause.is_linked_by("or") or not before or before[-1].clause.has("or_else"):
        return
    other = before[-1]
    if statement.says is other.says is Says.DESCRIPTION:
        return
    is_told = statement.outcome is not other.outcome or statement.clause.has("half")
    is_told |= bool(statement.circumstances) and statement.circumstances != other.circumstances
    is_told |= statement.says is Says.BOONS and other.says is Says.BOONS and not statement.clause.has("elliptic")
    if not is_told and any(earlier.says in (*RESULTS, *ADDITIONS) for earlier in (*before, statement)):
        raise NotUnderstood
