"""Reads a sentence that overrules what an action does: "A sleeping target gets an automatic failure"."""

import re
from dataclasses import replace

from grimsheet.content.prose.facts import Fact, Outcome, Scope
from grimsheet.content.prose.figures import phrase_around
from grimsheet.content.prose.setting import Setting
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import USER
from grimsheet.core.actions.action import AddsTo, Applies, Settles, Whom

_AUTOMATIC = re.compile(
    r"\b(?:automatically (?:gets?|results? in) a|(?:gets?|results? in) an automatic|automatically)"
    r" (?:(?P<good>success|succeeds?)|failure|fails?)(?: (?:on )?(?:the|this|its) (?:\w+ )?(?:roll|save))?$"
)
_UNAFFECTED = re.compile(
    r"\b(?:is|are) (?:(?:unaff ?ected|not aff ?ected)(?: by (?:it|th(?:e|is) (?:spell|eff ?ect)))?"
    r"|immune to th(?:e|is) (?:spell|eff ?ect|attack))$|\b(?:the|this) spell (?:fails|has no eff ?ect(?: on [\w ]+)?)$"
)
_LASTS = re.compile(r"(?:the|this) (?:\w+ )?(?:eff ?ect|affl ?iction|condition|curse) (?:instead )?lasts\b")
_SUBSTITUTES = re.compile(
    r"(?:you )?(?:can )?(?:use|substitute) (?P<stat>\w+) (?:for|instead of|in place of) the .*attribute.*"
)
_FOR_A_WEAPON = re.compile(r"\battack\w* with (?:it|(?:th(?:e|is)|either the|melee) \w+)\b")
_WEAKEST = re.compile(r"\bhealth (?:score )?(?:of |is )?[0-9]+ or (?:less|lower)\b")
_DIES = re.compile(
    r"(?:it|the (?:target|creature)|(?:each|an?|any) [\w ]{0,40}health [\w ]{1,24}?) "
    r"(?:dies|is (?:killed|slain|destroyed))\b"
)
_UNFRIGHTENED = re.compile(
    r"(?:you|it|the (?:target|creature)) (?:do(?:es)? not become|is not|are not) frightened "
    r"(?:from|as a result of) gaining (?:this insanity|insanity (?:in )?this way)"
)
_IF_LIVING = re.compile(r"if (?:it is )?living,")
_NAMES_ATTACKER = re.compile(r"you |(?:the|your) (?:attack )?roll ")


def settled_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns the fact of such a description. It has no slot, and so is unread, if its roll is not known."""
    reading, clause = setting.reading, statement.clause
    words, roll = reading.lower(clause.span), reading.told.roll
    end = max(other.end for other in (clause, *statement.circumstances))
    said = Scope((*reading.outer, phrase_around(reading.quote((0, end)), 0)))
    if _UNAFFECTED.search(words):
        # After "on a success" it only says what a save does anyway.
        is_plain = scope.outcome is Outcome.ALWAYS and not any(other.clause.has("avoids") for other in setting.before)
        is_about_target = is_plain and not (statement.outcome or words.startswith("you ") or reading.outer)
        return Fact("settles", clause.span, said, {"settles": Settles.NO_EFFECT}) if is_about_target else None
    found = _AUTOMATIC.search(words)
    if found is None:
        return None
    if roll is None or roll.scope.whom is Whom.USER or bool(_NAMES_ATTACKER.match(words)) != (roll.slot == "attack"):
        return Fact("", clause.span)
    if roll.slot == "attack":
        settles = Settles.HIT if found["good"] else Settles.NO_EFFECT
    else:
        settles = Settles.NO_EFFECT if found["good"] else Settles.FAILED_SAVE
    return Fact("settles", clause.span, replace(said, roll=roll), {"settles": settles})


def substitute_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns the fact of "You can use Will instead of the attack's normal attribute", after a weapon's attack."""
    found = _SUBSTITUTES.fullmatch(setting.reading.lower(statement.clause.span))
    roll, stats = setting.reading.told.roll, setting.words.stats
    if found is None or found["stat"] not in stats:
        return None
    fields, span = {"roll": stats[found["stat"]]}, statement.clause.span
    if roll and "adds_to" in roll.fields and all(use.has("may") for use in statement.circumstances):
        return Fact("modifier", span, replace(scope, words=(), roll=roll), fields, holds=(span,))
    reading = setting.reading
    is_for_later = bool(setting.duration or reading.entry.standing) and _FOR_A_WEAPON.search(reading.words)
    if roll or not is_for_later or setting.is_creature or "challenge" in reading.words:
        return Fact("", span)
    tick = {**fields, "adds_to": AddsTo.WEAPON, **setting.offered_for(statement, scope)}
    said = Scope((*reading.outer, *reading.told.carried, reading.whole), whom=Whom.USER, sufferer="user")
    return Fact("boons", span, said, tick, Applies.ADDED, (span,))


def killing_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns the fact of "If the target has Health 10 or less, it dies"."""
    reading, told = setting.reading, setting.reading.told
    dies = _DIES.match(reading.words, statement.clause.start)
    if dies is None or not _WEAKEST.search(reading.words, 0, dies.end()) or not setting.words.has_castings:
        return None
    may_hang_on_more = (told.roll and not (statement.outcome or reading.outer)) or told.doubted or told.lost_roll
    if may_hang_on_more or statement.has_own_circumstance or setting.before or setting.subject == USER:
        return None
    label = (reading.passage.label,) if reading.passage.is_twenty else ()
    said = Scope((*label, *reading.outer, *told.carried, reading.quote((0, dies.end()))), spends_use=scope.spends_use)
    return Fact("kills", statement.clause.span, said, {"kills": True})


def unfrightened_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns the fact of "It does not become frightened from gaining Insanity in this way"."""
    span = statement.clause.span
    if not _UNFRIGHTENED.fullmatch(setting.reading.lower(span)) or statement.has_own_circumstance:
        return None
    is_always = not statement.circumstances or bool(setting.before)
    return Fact("unfrightened" * is_always, span, scope, {"without_fright": True}, holds=(span,))


def living_facts(sentence: str) -> list[Fact]:
    """Returns the tick that spares a target which is not living, for a sentence that opens with "If living"."""
    found = _IF_LIVING.match(sentence)
    spared = Scope(("If the target is not living",))
    return [Fact("settles", found.span(), spared, {"settles": Settles.NO_EFFECT})] if found else []


def longer_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns the fact of "The effect lasts for 1 hour", where that follows a 20+."""
    clause = statement.clause
    if scope.outcome is not Outcome.HIGH or not _LASTS.match(setting.reading.lower(clause.span)):
        return None
    lasts, _ = setting.lasts(statement.period)
    if not lasts or scope.words:
        return Fact("", clause.span)
    return Fact("longer", clause.span, scope, lasts)
