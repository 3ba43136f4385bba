"""Reads half and double damage where no save decides it: "Fragile objects take double damage"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grimsheet.content.prose.clauses import Clause, NotUnderstood, Says
from grimsheet.content.prose.effects import SOME, lasting_fact, resistance_fact, share_slot
from grimsheet.content.prose.facts import Fact, Outcome, Scope
from grimsheet.content.prose.figures import lowered
from grimsheet.content.prose.setting import Setting, held
from grimsheet.content.prose.statements import Statement
from grimsheet.core.actions.action import AddsTo, Applies, Share, Whom

_OF_A_SAVE = re.compile(r"succe|fail|\bsav|\broll|\bmiss|\bpass|resist|avoid|\bcheck|\btest")
_HALF = re.compile(
    r"(?:\w+ )*?(?:tak(?:es?|ing) (?:only )?half (?P<known>the )?damage|(?P<none>reduces? the damage .*0))"
)
_OF_THIS_ACTION = re.compile(r"from (?:th(?:e|is) (?:spell|eff ?ect)|it)")
_OF_ONE_HIT = re.compile(r"from (?:the (?:triggering )?(?:attack|source)|landing|the fall)")
_HIT_ON_USER = re.compile(
    r"\b(?:when|whenever|if) (?:you (?:would |are )?(?:take|fall|land|hit|\w+ing\b)|.* (?:attacks|hits) you)"
)
_ITSELF = re.compile(r"|it|th(?:e|is) spell")
_THEIR_ATTACKS = re.compile(r"(?:its|their|the target's) (?:\w+ ){0,2}attacks")


def without_idle_halves(clauses: Sequence[Clause], sentence: str) -> list[Clause]:
    """Returns the clauses with "takes half damage" as a resistance, if the sentence tells of no roll."""
    if not ("half" in sentence or " to 0" in sentence) or _OF_A_SAVE.search(sentence):
        return list(clauses)
    found = []
    for clause in clauses:
        half = _HALF.fullmatch(sentence, *clause.span) if clause.says is Says.HALF else None
        parts = {"adverbs": "", "share": "none" if half and half["none"] else "half"}
        parts |= {"known": ""} if half and (half["known"] or half["none"]) else {}
        found.append(clause._replace(says=Says.RESISTS, parts=parts) if half else clause)
    return found


def taken_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    """Returns the fact for someone who takes half or double damage."""
    clause = statement.clause
    if clause.has("resisted"):
        return resistance_fact(statement, scope, setting)
    is_by_roll = clause.parts["share"] == "half" and _OF_A_SAVE.search(setting.reading.words)
    if not setting.words.save_boons or is_by_roll:  # a game with queues cannot play a share
        raise NotUnderstood
    sources = [setting.reading.lower(tail.span) for tail in statement.tails if not tail.has("instead")]
    fact = Fact("share", clause.span, scope, {"share": Share(clause.parts["share"])}, holds=held(clause))
    if scope.whom is Whom.USER and _HIT_ON_USER.search(lowered(", ".join(scope.words))):
        if not all(map(_OF_ONE_HIT.fullmatch, sources)):
            raise NotUnderstood
        fields = {**fact.fields, **setting.offered_for(statement, scope)}
        return replace(fact, scope=setting.with_period(scope, statement), fields=fields, applies=Applies.DEFENDING)
    if clause.has("foe"):
        if scope.whom is not Whom.USER or not (setting.is_creature or setting.is_standing) or statement.period:
            raise NotUnderstood
        words = (*scope.words, f"against {setting.quote(clause.free['foe'])}")
        return replace(fact, scope=replace(scope, words=words), applies=Applies.DEFENDING)
    if statement.is_instead or clause.parts["share"] == "none":
        raise NotUnderstood
    subject = setting.quote(clause.subject)
    some = replace(scope, words=(subject,)) if not scope.words and SOME.search(lowered(subject)) else scope
    if _is_of_own_damage(statement, some, setting) and all(map(_OF_THIS_ACTION.fullmatch, sources)):
        return replace(fact, scope=replace(some, roll=None), applies=Applies.ADDED)
    is_plain = not (sources or clause.has("known")) and scope.whom is not Whom.OTHERS and not setting.is_thing
    is_timed = statement.period or not setting.reading.told.has_acted or "while" in lowered(" ".join(scope.words))
    slot, share = share_slot(scope), clause.parts["share"]
    lasting = lasting_fact(slot, f"{share} damage from all sources", statement, scope, setting)
    if not (is_plain and is_timed and lasting):
        raise NotUnderstood
    return lasting


def dealt_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    """Returns the fact for attacks that deal half or double damage."""
    clause, purpose = statement.clause, statement.tail("purpose")
    if not setting.words.save_boons or statement.is_instead or setting.counts(statement, scope):
        raise NotUnderstood
    subject, limit = setting.reading.lower(clause.subject), setting.quote(purpose.span) if purpose else ""
    fact = Fact("share", clause.span, scope, {"share": Share(clause.parts["share"])}, holds=held(clause))
    if _ITSELF.fullmatch(subject) and limit.startswith(("to ", "against ")) and not statement.period:
        limited = replace(scope, words=(*scope.words, setting.quote((clause.span[0], purpose.end if purpose else 0))))
        if not _is_of_own_damage(statement, limited, setting):
            raise NotUnderstood
        return replace(fact, scope=replace(limited, roll=None).concerning(Whom.TARGET), applies=Applies.ADDED)
    is_means = subject.endswith(("attacks", "the attack"))
    scope = setting.without_giver(scope, statement) if is_means else scope
    named = " ".join(filter(None, (setting.quote(clause.subject) * is_means, limit)))
    is_users = subject == "the attack" and "you attack" in lowered(" ".join(scope.words))
    if is_users or (is_means and subject.startswith("your ")) or (scope.whom is Whom.USER and not setting.is_thing):
        kind = AddsTo.WEAPON if "weapon" in lowered(named) else AddsTo.ATTACK
        fields = {**fact.fields, "adds_to": kind, **setting.offered_for(statement, scope)}
        scope = setting.with_period(scope, statement, named).concerning(Whom.USER)
        return replace(
            fact, scope=replace(scope, words=scope.words or scope.apart), fields=fields, applies=Applies.ADDED
        )
    if _THEIR_ATTACKS.fullmatch(subject) or (scope.whom is Whom.TARGET and not setting.is_thing):
        said = setting.quote((clause.start, purpose.end if purpose else clause.end))
        words = (*setting.with_period(scope, statement).words, said if subject else f"the target {said}")
        return replace(fact, scope=replace(scope, words=words).concerning(Whom.TARGET))
    raise NotUnderstood


def _is_of_own_damage(statement: Statement, scope: Scope, setting: Setting) -> bool:
    """Returns whether it may say how much some of its targets take of the damage that the text has told of."""
    is_some = bool(scope.words) and scope.whom is not Whom.USER and setting.is_state and not statement.period
    is_lasting = any(lowered(words).startswith(("while", "when")) for words in scope.words)
    is_plain = scope.outcome is not Outcome.SAVED and not (setting.reading.outer or setting.reading.told.is_aside)
    return is_some and is_plain and not is_lasting and setting.reading.told.has_acted
