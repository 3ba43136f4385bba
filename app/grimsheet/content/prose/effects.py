"""Turns a statement that changes someone's stats, or the damage that they take, into effects."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grimsheet.content.prose.clauses import Clause, NotUnderstood, Says
from grimsheet.content.prose.facts import Fact, Outcome, Scope
from grimsheet.content.prose.figures import count_of, lowered, tidy
from grimsheet.content.prose.part import Fields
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
_OTHER_NAMES = {"size": "size_change", "ac": "defense"} | dict.fromkeys(
    ("attack", "attack stat", "hit"), "attack_bonus"
)
_ANY_HIT = re.compile(r"(?:when|whenever|each time) (?:you|it|the target) takes? damage(?: from any source)?")
_SOME_HIT = re.compile(r"(?:when|whenever|each time) (?:you|it|the (?!target)[\w -]+?) (?:would )?takes? damage\b")
_EACH_TIME = re.compile(r"when|each time")
# A subject with one of these means only some creatures.
SOME = re.compile(
    r"\w (?:with|without|made|wearing|carrying"
    r"|(?:that|who) (?:have|has|are|is|can(?:not)?(?! see| hear)|wears?|knows?)) "
)
_AVERAGE = 10  # an attribute's modifier is its score less this
_AT_ONCE = re.compile(r"0$|instant|immediate")
_CAST_ROUNDS = re.compile(r"(\[(?:sum|dice)\]) (?:round|turn)s?")
_TIMES = re.compile(r"\blasts (?!until th(?:e|is) \w+ affl ?iction is removed)|\bfor (?:[0-9]|a number)|\bduration\b")
_WHILE_ILL = re.compile(r"\b(?:diseased|cursed)\b")
_WHILE = re.compile(r"while |when (?:(?:[\w-]+ ){1,2}(?:is|are) )?(?:\w+ed\b|in )")


def bonus_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    clause = statement.clause
    if clause.has("resized"):
        return _resizing(statement, scope, setting)
    if clause.has("reduces"):
        return _reduction(statement, scope, setting)
    scope = _for_gainer(statement, scope, setting)
    keys = [_key(name, setting) for name in re.split(r",? and |, ", clause.parts["stats"])]
    effects = [{"stat": key, **size} for key in keys for size in _sizes(clause, key, scope, setting)]
    if clause.has("cap"):
        op = Op.AT_MOST if clause.parts["cap"] == "maximum" else Op.AT_LEAST
        if "size_change" in keys or (op is Op.AT_MOST) != (effects[0].get("amount", 1) > 0):
            raise NotUnderstood
        effects += [{"stat": key, "op": op, "amount": int(clause.parts["limit"])} for key in keys]
    if any(other.parts.get("word") in ("against", "vs") for other in statement.circumstances):
        return _defending(effects, statement, scope, setting)
    fact = effects_fact(effects, statement, scope, setting)
    if fact is None:
        raise NotUnderstood
    return fact


def _key(name: str, setting: Setting) -> str:
    return "temporary_hp" if name.startswith("temp") else setting.words.stats.get(name) or _OTHER_NAMES[name]


def _defending(effects: Effects, statement: Statement, scope: Scope, setting: Setting, kind: str = "") -> Fact:
    """Returns effects that count only against some attacks on their user. `kind` may name those."""
    clause = statement.clause
    is_offence = any(effect["stat"] == "attack_bonus" for effect in effects)
    if scope.whom is not Whom.USER or clause.has("rolled", "cast", "stacks") or is_offence:
        raise NotUnderstood
    fields = {"starts": effects, **setting.offered_for(statement, scope)}
    scope = setting.with_period(scope, statement, kind)
    return Fact("starts", clause.span, scope, fields, Applies.DEFENDING, held(clause))


def _reduction(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    clause = statement.clause
    if not setting.words.save_boons or setting.counts(statement, scope):  # a game with queues has a DR of its own kind
        raise NotUnderstood
    if scope.whom is Whom.USER and clause.has("amount") and not clause.has("kind", "taker"):
        is_hit = any(_SOME_HIT.match(lowered(quote)) for quote in scope.words)
        if is_hit and (setting.is_creature or not all(_ANY_HIT.fullmatch(lowered(quote)) for quote in scope.words)):
            return _defending([{"stat": "dr", "amount": int(clause.parts["amount"])}], statement, scope, setting)
    words = tuple(quote for quote in scope.words if not _ANY_HIT.fullmatch(lowered(quote)))
    is_taken = clause.has("incoming", "taker", "taken") or words != scope.words or clause.parts.get("kind") == "fall "
    taker = clause.parts.get("taker", "")
    is_unnamed = not taker and words == scope.words and (setting.subject is None or setting.is_thing)
    if not is_taken or (is_unnamed and not setting.is_standing):  # a spell may mean its caster or its target
        raise NotUnderstood
    is_users = taker == "you" or is_unnamed or (scope.whom is Whom.USER and (not taker or setting.is_creature))
    scope = replace(scope, words=words).concerning(Whom.USER if is_users else Whom.TARGET)
    if clause.has("rolled"):  # play rolls it, and the table takes it off
        measures = {"measures": [f"{tidy(clause.parts['rolled'])} less damage"]}
        return Fact("measures", clause.span, replace(scope, words=scope.apart), measures, holds=held(clause))
    effects = [{"stat": "dr", "amount": int(clause.parts.get("amount", 1))}]
    if clause.has("kind"):
        return _defending(effects, statement, scope, setting, f"against {clause.parts['kind']}damage")
    if any(not _WHILE.match(lowered(quote)) for quote in words):
        return _defending(effects, statement, scope, setting)
    fact = effects_fact(effects, statement, scope, replace(setting, is_state=True))
    if fact is None:
        raise NotUnderstood
    return fact


def _resizing(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    """Returns the fact of "the bonus increases to +8", which holds on a 20+ or under a circumstance."""
    clause, passage = statement.clause, setting.reading.passage
    words = (passage.label, *scope.words) if scope.outcome is Outcome.HIGH else scope.words
    if not words or not setting.is_state or statement.period or setting.reading.told.is_aside:
        raise NotUnderstood
    stat = {"stat": _key(clause.parts["stats"], setting)} if clause.has("stats") else {}
    fields = {"amount": int(clause.parts["resized"]), **stat}
    return Fact("resized", clause.span, replace(scope, words=words), fields, holds=held(clause))


def resized(own: Mapping[str, Any], fact: Fact) -> dict[str, Any] | None:
    """Returns the action's lasting fields with the effect that the fact resizes, or None unless just one fits."""
    amount = fact.fields["amount"]
    fitting = [
        (slot, effect)
        for slot in ("starts", "imposes")
        for effect in own.get(slot, ())
        if fact.fields.get("stat", effect["stat"]) == effect["stat"] and effect.keys() == {"stat", "amount"}
        if effect["amount"] * amount > 0
    ]
    if len(fitting) != 1 or own.keys() & {"imposes_times", "stacks"}:
        return None
    ((slot, old),) = fitting
    kept = ("lasts", "outlasts_rest", "takes" if slot == "starts" else "target_takes")
    effects = [effect | {"amount": amount} if effect is old else effect for effect in own[slot]]
    return {slot: effects} | {key: own[key] for key in kept if key in own}


def effects_fact(effects: Effects, statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns the fact that holds the effects, or None if the game lacks their stats or nothing says when they end."""
    clause = statement.clause
    if not effects or any(effect["stat"] not in setting.words.stats.values() for effect in effects):
        return None
    if factor := _casting_factor(clause):
        fact = lasting_fact(_slot(scope), effects, statement, scope, setting) if not setting.is_standing else None
        return fact and replace(fact, fields={**fact.fields, "imposes_times": factor})
    if clause.has("rolled"):
        if "insanity" not in setting.words.stats:  # only Demon Lord plays what a target gains by dice
            return None
        fact = lasting_fact("imposes", effects, statement, scope, setting)
        times = {"imposes_times": tidy(clause.parts["rolled"])}
        return replace(fact, slot="rolled", fields={**fact.fields, **times}) if fact and fact.slot else fact
    is_passing = clause.has("stacks") or effects[0]["stat"] == "temporary_hp"
    limit = _limit(scope.words) if scope.whom is Whom.USER and not scope.roll else None
    if limit is not None and setting.is_standing and not (statement.period or is_passing):
        fields = {"effects": [effect | limit for effect in effects]}
        return Fact("effects", clause.span, replace(scope, words=()), fields, holds=held(clause))
    if limit and "when" in limit and (statement.period or setting.duration):
        effects, scope = [effect | limit for effect in effects], replace(scope, words=())
    return lasting_fact(_slot(scope), effects, statement, scope, setting)


def _casting_factor(clause: Clause) -> str:
    found = re.search(r"\[\w+\](?: ?[x×*] ?[0-9])?", clause.parts.get("cast") or clause.parts.get("by_casting", ""))
    return tidy(found[0]) if found else ""


def _slot(scope: Scope) -> str:
    """What its user's own roll decides is imposed on its user, since `starts` would begin whatever the result."""
    is_decided = scope.roll is not None and scope.roll.slot == "save" and scope.roll.scope.whom is Whom.USER
    return "starts" if scope.whom is Whom.USER and not is_decided else "imposes"


def share_slot(scope: Scope) -> str:
    return "takes" if _slot(scope) == "starts" else "target_takes"


def resistance_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    clause, share = statement.clause, statement.clause.parts["resisted"]
    is_always = not (statement.period or setting.duration or scope.words)
    if scope.whom is Whom.USER and is_always and (setting.is_standing or setting.is_creature):
        if not any(of_trait(setting.reading.words)):
            raise NotUnderstood
        return Fact("in_text", clause.span, holds=held(clause))  # play reads a trait's own text
    if scope.whom is Whom.OTHERS and not scope.words:  # it may be a wall that the spell makes
        scope = replace(scope, words=scope.apart)
    fact = lasting_fact(share_slot(scope), share, statement, scope, setting)
    if fact is None or not any(of_trait(f"takes {share}")):
        raise NotUnderstood
    return fact


def lasting_fact(slot: str, value: object, statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns a fact that holds for its own period, for its spell's duration, or while something is so."""
    passage, period = setting.reading.passage, statement.period
    is_again = statement.clause.has("more") and any(_EACH_TIME.match(lowered(words)) for words in scope.words)
    fields: Fields = {slot: value} | ({"stacks": True} if statement.clause.has("stacks") or is_again else {})
    if scope.whom is Whom.OTHERS and not (scope.words or scope.roll):
        scope = _for_some(scope, setting)
    if setting.is_standing and setting.is_thing and not scope.words:
        raise NotUnderstood  # nothing says what starts it
    is_while = setting.is_state and any(_WHILE.match(lowered(words)) for words in scope.words)
    is_labelled = bool(passage.label) and not passage.is_item
    is_of_spell = bool(setting.duration) and not _AT_ONCE.match(setting.duration)
    is_of_spell = is_of_spell and setting.is_state and not (scope.roll or is_labelled)
    if statement.clause.has("permanent"):
        return Fact(slot, statement.clause.span, scope, {**fields, "outlasts_rest": True}, holds=held(statement.clause))
    if statement.clause.parts.get("stats", "").startswith("temp") and not (period or is_of_spell):
        return Fact(slot, statement.clause.span, scope, fields, holds=held(statement.clause))  # until they are lost
    if not (period or is_while or is_of_spell):
        return _until_healed(slot, fields, statement, scope, setting)
    # What holds "while poisoned in this way" may outlast its spell.
    is_open = is_while and (is_labelled or not setting.duration or "this way" in " ".join(scope.words))
    length = period or (None if is_open else SPELLS_DURATION)
    rolled = setting.rolled_length(length, scope)
    if length and length.has("duration") and (cast := _CAST_ROUNDS.fullmatch(setting.duration)):
        rolled = {"lasts": 1, "lasts_times": cast[1]}
    if length and rolled:
        if "[" not in rolled["lasts_times"]:  # dice can time only a named condition
            return Fact("", statement.clause.span)
        return Fact(slot, statement.clause.span, scope, fields | rolled, holds=(*held(statement.clause), length.span))
    if period and "as long as" in period.parts.get("word", "") and scope.words:
        scope = replace(scope, words=(*scope.words, setting.quote(period.span)))
    lasts, spans = setting.lasts(length)
    lasts = lasts if period else setting.lasts_while(scope) or lasts
    if not lasts and setting.is_timed_otherwise(length, scope):
        return Fact("", statement.clause.span)
    if not (lasts or length) and _WHILE_ILL.search(lowered(" ".join(scope.words))):
        lasts = {"outlasts_rest": True}
    return Fact(slot, statement.clause.span, scope, fields | lasts, holds=(*held(statement.clause), *spans))


def _until_healed(slot: str, fields: Fields, statement: Statement, scope: Scope, setting: Setting) -> Fact | None:
    """Returns the fact of a penalty to Health that nothing times. Diseases leave those, and the table ends them."""
    clause, text = statement.clause, setting.reading.entry.text
    is_drain = clause.has("penalty") and clause.has("rolled", "stacks") and clause.parts["stats"] == "health"
    if not (is_drain and (scope.roll or scope.words)) or setting.reading.passage.is_twenty or _TIMES.search(text):
        return None
    return Fact(slot, clause.span, scope, fields | {"outlasts_rest": True}, holds=held(clause))


def _for_some(scope: Scope, setting: Setting) -> Scope:
    """Returns the scope with its subject as a circumstance, if that is not all whom the action is used on."""
    subject = lowered(setting.subject_words)
    if subject.startswith(("such ", "these ", "those ")):
        raise NotUnderstood
    return replace(scope, words=(setting.subject_words,)) if SOME.search(subject) else scope


def _for_gainer(statement: Statement, scope: Scope, setting: Setting) -> Scope:
    """Returns the scope for whoever gets the bonus, who need not be its subject: "the ring grants you…"."""
    clause = statement.clause
    with_verb = (other.clause for other in reversed((*setting.before, statement)) if other.says is Says.BONUS)
    told = next((other for other in with_verb if other.has("verb")), clause)
    is_after = bool(setting.before) and setting.before[-1].says not in (Says.BONUS, Says.TAKES, Says.USES)
    is_after = is_after and not (setting.before[-1].clause.has("plus", "by_casting") and not setting.is_thing)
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


def _sizes(clause: Clause, key: str, scope: Scope, setting: Setting) -> Effects:
    """Returns the fields of each effect by which the clause changes a stat."""
    if not clause.has("per"):
        return [_size(clause, key)]
    per, order = _key(clause.parts["per"], setting), list(setting.words.stats.values())
    flat, divide = int(clause.parts.get("flat", 0)), {"divide": 2} if clause.has("half") else {}
    if (clause.parts["owner"] == "your") != (scope.whom is Whom.USER and not setting.is_creature):
        raise NotUnderstood  # it is another's stat
    if per == key and not flat:
        return [{"op": Op.MULTIPLY, "amount": 3 if divide else 2, **divide}]
    if per.endswith("_modifier") and not divide:  # the score is worked out early enough, and its modifier is not
        per, flat = per.removesuffix("_modifier"), flat - _AVERAGE
    is_known = per in order and key in order and (order.index(per) < order.index(key) or per == "power" != key)
    if not is_known:
        raise NotUnderstood
    return [{"per": per, **divide}, *([{"amount": flat}] if flat else [])]


def _size(clause: Clause, key: str) -> dict[str, Any]:
    if clause.has("rolled", "cast"):
        return {"amount": -1 if clause.parts["sign"] == "-" or clause.has("penalty") else 1}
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
    is_switch |= word == "when" and rest.startswith(("you are wearing", "you are not wearing"))
    return {"switch": capitalized(words[0])} if is_switch and len(words[0]) <= LONGEST_SWITCH else None
