"""Turns a statement that changes someone's stats, or the damage that they take, into effects."""

import re
from dataclasses import replace
from typing import Any

from grimsheet.content.prose.clauses import Clause, NotUnderstood, Says
from grimsheet.content.prose.facts import Fact, Scope
from grimsheet.content.prose.figures import count_of, lowered, tidy
from grimsheet.content.prose.setting import SPELLS_DURATION, Setting, held
from grimsheet.content.prose.statements import Statement
from grimsheet.core.actions.action import Applies, Whom
from grimsheet.core.actions.resistances import of_trait
from grimsheet.core.stats.effect import When
from grimsheet.core.stats.stat import Op
from grimsheet.text.words import capitalized

LONGEST_SWITCH = 80  # letters

Effects = list[dict[str, Any]]

_WHEN = {
    r"injured": When.INJURED,
    r"unarmored|(?:wearing|wear) no armor|(?:not wearing|do not wear) (?:any )?armor": When.UNARMORED,
    r"(?:wearing|wear|in) heavy armor": When.HEAVY_ARMOR,
    r"armored|(?:wearing|wear) armor": When.ARMORED,
    r"(?:wield|hold|carry|us|equipp)\w* (?:with )?a shield": When.SHIELD,
}
_WHILE = re.compile(r"while |when (?:(?:[\w-]+ ){1,2}(?:is|are) )?(?:\w+ed\b|in )")


def bonus_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    clause = statement.clause
    scope = _for_gainer(statement, scope, setting)
    keys = [setting.words.stats.get(name, "size_change") for name in re.split(r",? and |, ", clause.parts["stats"])]
    effects = [{"stat": key, **_size(clause, key, scope, setting)} for key in keys]
    if any(other.parts.get("word") in ("against", "vs") for other in statement.circumstances):
        if scope.whom is not Whom.USER or clause.has("rolled"):
            raise NotUnderstood
        fields = {"starts": effects, **setting.offered_for(statement, scope)}
        return Fact(
            "starts", clause.span, setting.with_period(scope, statement), fields, Applies.DEFENDING, held(clause)
        )
    fact = effects_fact(effects, statement, scope, setting)
    if fact is None:
        raise NotUnderstood
    return fact


def effects_fact(effects: Effects, statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns the fact that holds the effects, or None if the game lacks their stats or nothing says when they end."""
    clause = statement.clause
    if not effects or any(effect["stat"] not in setting.words.stats.values() for effect in effects):
        return None
    if clause.has("rolled"):
        if "insanity" not in setting.words.stats:  # only Demon Lord plays what a target gains by dice
            return None
        fact = _lasting("imposes", effects, statement, scope, setting)
        times = {"imposes_times": tidy(clause.parts["rolled"])}
        return replace(fact, slot="rolled", fields={**fact.fields, **times}) if fact and fact.slot else fact
    limit = _limit(scope.words) if scope.whom is Whom.USER and not scope.roll else None
    if limit is not None and setting.is_standing and not statement.period:
        fields = {"effects": [effect | limit for effect in effects]}
        return Fact("effects", clause.span, replace(scope, words=()), fields, holds=held(clause))
    if limit and "when" in limit and (statement.period or setting.duration):
        effects, scope = [effect | limit for effect in effects], replace(scope, words=())
    return _lasting("starts" if scope.whom is Whom.USER else "imposes", effects, statement, scope, setting)


def resistance_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    clause, share = statement.clause, statement.clause.parts["resisted"]
    is_always = not (statement.period or setting.duration or scope.words)
    if scope.whom is Whom.USER and is_always and (setting.is_standing or setting.is_creature):
        return Fact("in_text", clause.span, holds=held(clause))  # play reads a trait's own text
    if scope.whom is Whom.OTHERS and not scope.words:  # it may be a wall that the spell makes
        scope = replace(scope, words=scope.apart)
    fact = _lasting("takes" if scope.whom is Whom.USER else "target_takes", share, statement, scope, setting)
    if fact is None or not any(of_trait(f"takes {share}")):
        raise NotUnderstood
    return fact


def _lasting(slot: str, value: object, statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns a fact that holds for its own period, for its spell's duration, or while something is so."""
    passage, period = setting.reading.passage, statement.period
    is_while = setting.is_state and any(_WHILE.match(lowered(words)) for words in scope.words)
    is_labelled = bool(passage.label) and not passage.is_item
    is_of_spell = bool(setting.duration) and setting.is_state and not (scope.roll or is_labelled)
    if statement.clause.has("permanent"):
        return Fact(
            slot, statement.clause.span, scope, {slot: value, "outlasts_rest": True}, holds=held(statement.clause)
        )
    if not (period or is_while or is_of_spell):
        return None
    # What holds "while poisoned in this way" may outlast its spell.
    is_open = is_while and (is_labelled or not setting.duration or "this way" in " ".join(scope.words))
    length = period or (None if is_open else SPELLS_DURATION)
    if setting.rolled_length(length):  # dice can time only a named condition
        return Fact("", statement.clause.span)
    lasts, spans = setting.lasts(length)
    lasts = lasts if period else setting.lasts_while(scope) or lasts
    return Fact(slot, statement.clause.span, scope, {slot: value, **lasts}, holds=(*held(statement.clause), *spans))


def _for_gainer(statement: Statement, scope: Scope, setting: Setting) -> Scope:
    """Returns the scope for whoever gets the bonus, who need not be its subject: "the ring grants you…"."""
    clause = statement.clause
    with_verb = (other.clause for other in reversed((*setting.before, statement)) if other.says is Says.BONUS)
    told = next((other for other in with_verb if other.has("verb")), clause)
    is_after = bool(setting.before) and setting.before[-1].says not in (Says.BONUS, Says.TAKES, Says.USES)
    # An option such as "+5 Health" does not say whose it is.
    if (is_after and not clause.has("verb")) or (setting.reading.passage.option and not told.has("verb")):
        raise NotUnderstood
    if clause.has("your") or told.has("granted"):
        return setting.without_giver(scope, statement).concerning(Whom.USER)
    if told.has("given"):
        is_own = setting.is_creature and told.parts["given"] == "its" and not scope.roll
        return setting.without_giver(scope, statement).concerning(Whom.USER if is_own else Whom.TARGET)
    if told.parts.get("verb", "").startswith(("grant", "giv")):  # it does not say to whom
        raise NotUnderstood
    return scope


def _size(clause: Clause, key: str, scope: Scope, setting: Setting) -> dict[str, Any]:
    """Returns the fields by which an effect changes its stat."""
    stats = setting.words.stats
    if clause.has("per"):
        per, order = stats[clause.parts["per"]], list(stats.values())
        if scope.whom is not Whom.USER or key not in order or order.index(per) >= order.index(key):
            raise NotUnderstood
        return {"per": per} | ({"divide": 2} if clause.has("half") else {})
    if clause.has("rolled"):
        return {"amount": int(clause.parts["sign"] + "1")}
    if not clause.has("set"):
        return {"amount": count_of(clause.parts["amount"]) * (-1 if clause.has("less") else 1)}
    if key == "size_change":
        raise NotUnderstood
    return {"op": Op.SET, "amount": int(clause.parts["amount"])}


def _limit(words: tuple[str, ...]) -> dict[str, Any] | None:
    """Returns an effect's `when` or `switch` for its circumstances, or None if neither fits."""
    if len(words) != 1:
        return None if words else {}
    word, _, rest = lowered(words[0]).partition(" ")
    for pattern, when in _WHEN.items():
        if re.fullmatch(rf"(?:you )?(?:are )?(?:{pattern})", rest):
            return {"when": when}
    is_switch = word == "while" or (word == "if" and rest.startswith(("you are", "you have", "you wear")))
    return {"switch": capitalized(words[0])} if is_switch and len(words[0]) <= LONGEST_SWITCH else None
