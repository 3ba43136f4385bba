"""Reads what comes back or goes away: a casting of another spell, Insanity and Corruption."""

import re
from dataclasses import replace

from grimsheet.content.prose.clauses import NotUnderstood
from grimsheet.content.prose.facts import Fact, Scope
from grimsheet.content.prose.figures import count_of, tidy
from grimsheet.content.prose.setting import Setting, held
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import USER
from grimsheet.core.actions.action import Whom


def removal_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    clause = statement.clause
    whose = clause.parts.get("whose", "")
    is_unnamed = not whose and (setting.is_thing or not clause.has_subject) and scope.whom is not Whom.TARGET
    if setting.counts(statement, scope) or statement.is_instead or is_unnamed:
        raise NotUnderstood
    if whose in ("you", "yourself", "your"):
        scope = scope.concerning(Whom.USER)
    elif whose.startswith("the ") or (whose in ("it", "its") and scope.whom is Whom.USER and not setting.is_creature):
        scope = scope.concerning(Whom.TARGET)
    slot = "maddens" if clause.parts["track"] == "insanity" else "corrupts"
    return Fact(slot, clause.span, scope, {slot: f"-{tidy(clause.parts['removed'])}"}, holds=held(clause))


def castings_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    """Its words say which spells may be picked, so one with a limit is always a situation."""
    clause = statement.clause
    if scope.whom is not Whom.USER or setting.counts(statement, scope):
        raise NotUnderstood
    if clause.has("limit"):
        said = scope.apart if scope.roll and not scope.words else scope.words
        instead = [setting.quote(tail.span) for tail in statement.tails if tail.has("instead")]
        scope = replace(scope, words=(*said, setting.quote(clause.span), *instead))
    fields = {"regains": count_of(clause.parts["count"].replace("the", "1"))}
    return Fact("castings", clause.span, scope, fields, holds=held(clause))


def expended_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    """Returns the fact of "You can expend the casting of a Life or Storm spell"."""
    clause = statement.clause
    is_users = setting.subject in (None, USER) or setting.reading.words.startswith("you ", clause.start)
    if not is_users or statement.period or setting.duration:
        raise NotUnderstood
    start = setting.reading.words.index(clause.parts["expended"], clause.span[0])
    named = setting.quote((start, start + len(clause.parts["expended"])))
    traditions = tuple(name for name in re.findall(r"\w+", named) if name != "or")
    if not all(map(str.istitle, traditions)):  # "a dark magic spell" names no tradition
        raise NotUnderstood
    return Fact("expends", clause.span, scope, {"expends": traditions or ("any",)}, holds=held(clause))


def raised_talent(statement: Statement, scope: Scope, setting: Setting) -> str:
    """Returns the name of the talent in "You can use Second Wind twice between each rest"."""
    clause = statement.clause
    start = setting.reading.words.index(clause.parts["talent"], clause.span[0])
    name = setting.quote((start, start + len(clause.parts["talent"])))
    if scope.words or scope.whom is not Whom.USER or not (setting.is_standing and name[0].isupper()):
        raise NotUnderstood
    return name
