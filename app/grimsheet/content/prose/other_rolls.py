"""Turns boons and extra damage for rolls outside the text into effects or, where no stat says it, a tick box."""

import re
from dataclasses import replace

from grimsheet.content.prose.amounts import for_each_point, formula
from grimsheet.content.prose.clauses import NotUnderstood, Says, any_of
from grimsheet.content.prose.effects import Effects, effects_fact
from grimsheet.content.prose.facts import Fact, Scope
from grimsheet.content.prose.figures import lowered
from grimsheet.content.prose.setting import Setting, boons_of, held
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import USER
from grimsheet.core.actions.action import AddsTo, Applies, Whom

_WITH_ANY_WEAPON = re.compile(r"when(?:ever)? (?:you attack|attacking|you make an attack) with a weapon")
_ANY_WEAPON = re.compile(
    r"(?:(?:your|its) )?(?:(?:attacks? )?(?:with|using) (?:an? )?weapon(?:s| attacks)?|weapon attack(?: roll)?s?"
    r"|weapons|(?:every|any|each) weapon(?: attack)? (?:of yours|you \w+))"
)
_ALL_ATTACKS = re.compile(r"(?:(?:an?|the|your|its|any|all|that) )?attack(?: roll)?s?")
_ALL_CHECKS = re.compile(r"(?:(?:an?|your|its|any|all) )?challenge rolls?")
_ALL_ROLLS = re.compile(r"(?:(?:your|its|all) )?attack rolls and challenge rolls")
_ALL_INCOMING = re.compile(r"(?:all |any )?attack rolls (?:made )?(?:by creatures )?against (?:you|it|the target)")
_UNNAMED = re.compile(r"it|them|(?:the|that|this|its) (?:attack |challenge )?roll")
_AGAINST = re.compile(
    r"\b(?:against|attack(?:s|ing)?|to grab|targets?|creature \w+s(?= you)) (?P<whom>you|your|it|its|the [\w-]+)\b"
)
_AFTER_KIND = re.compile(r"\b(?:to|against|made|that|with|using|for|of|involving)\b")
_KIND_OF_ROLL = re.compile(
    r"\b(?!(?:an?|the|this|that|th[eo]se|its|your|their|all|any|each|every|next|other|such|attack|challenge) )"
    r"(?<!')(?P<kind>\w+) rolls?\b"
)
_CHECK = re.compile("challenge|save|perception")
_ATTACKER_STATS = ("near_attacker_boons", "far_attacker_boons")


def boons_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    if statement.clause.has("counted") or setting.counts(statement, scope):  # a tick box on other rolls cannot count
        raise NotUnderstood
    clause, boons, source = statement.clause, boons_of(statement.clause), _naming_rolls(statement, setting)
    purpose = source.tail("purpose")
    named = " ".join(map(setting.quote, [source.clause.free["rolls"], *([purpose.span] if purpose else [])]))
    rolls, is_given = lowered(named), source.clause.has("given", "passive")
    scope = setting.without_giver(scope, source) if is_given else scope
    roller, defender = _sides(source, scope, setting, rolls)
    is_theirs = not is_given and (defender or roller is Whom.OTHERS) and lowered(setting.subject_words) != "creatures"
    rollers = (setting.subject_words,) if is_theirs and not defender else ()
    if is_theirs and defender:  # only these attackers
        scope = replace(scope, words=(*scope.words, setting.subject_words))
    plain, with_weapon = _without_any_weapon(scope)
    if defender:
        is_everyone = _ALL_INCOMING.fullmatch(rolls) and (is_given or not scope.words)
        effects = [{"stat": stat, "amount": boons} for stat in _ATTACKER_STATS if is_everyone]
    else:
        effects = _on_all(rolls, boons, with_weapon, is_timed=bool(statement.period or setting.duration))
    if fact := effects_fact(effects, statement, plain.concerning(defender or roller), setting):
        return fact
    kind = _kind(rolls, lowered(" ".join(scope.words)), with_weapon)
    if kind is AddsTo.ROLL and _is_of_unknown_kind(rolls, setting):
        raise NotUnderstood
    is_any = any(pattern.fullmatch(rolls) for pattern in (_ALL_ATTACKS, _ALL_CHECKS, _ALL_ROLLS, _ANY_WEAPON))
    fact = Fact("boons", clause.span, plain, {"boons": boons, "adds_to": kind}, holds=held(clause))
    if (
        is_any
        and not rolls.startswith(("the", "that"))
        and _is_whole_action(plain.concerning(roller), statement, setting)
    ):
        return fact
    if _UNNAMED.fullmatch(rolls):
        if setting.duration and not (scope.words or statement.period):  # it is one roll, made as the spell is cast
            raise NotUnderstood
        named = "" if scope.words else setting.reading.whole
    fact = replace(
        fact,
        scope=setting.with_period(replace(scope, words=(*scope.words, *rollers)), statement, named).concerning(roller),
    )
    lasts = setting.offered_for(statement, scope)
    if defender is Whom.USER and kind is not AddsTo.CHECK:
        scope = fact.scope.concerning(Whom.USER)
        return replace(fact, scope=scope, fields={"boons": boons, **lasts}, applies=Applies.DEFENDING)
    if roller is not Whom.USER:  # a tick box would be offered on its user's own rolls
        save = setting.reading.told.save
        if setting.reading.passage.is_twenty and rolls.startswith("the") and save and "save_boons" in save.fields:
            raise NotUnderstood  # they may replace that roll's own
        keys = {AddsTo.CHECK: ["save_boons"], AddsTo.ROLL: ["boons", "save_boons"]}.get(kind, ["boons"])
        if "save_boons" in keys and not setting.words.save_boons:
            raise NotUnderstood
        return replace(fact, fields=dict.fromkeys(keys, boons))
    if setting.is_creature and kind is AddsTo.CHECK and re.search(r"resist|avoid", rolls):
        return replace(fact, fields={"save_boons": boons, **lasts}, applies=Applies.DEFENDING)
    return replace(fact, fields={**fact.fields, **lasts}, applies=Applies.ADDED)


def extra_damage_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    clause, purpose = statement.clause, statement.tail("purpose")
    amount = formula(clause.parts["amount"], setting.words.stats, is_for_user=setting.is_creature).removeprefix("+")
    amount = for_each_point(amount, setting.words.stats[clause.parts["per"]]) if clause.has("per") else amount
    # Its subject may be what deals the damage, and not who: "your attacks", "every weapon of yours".
    subject = setting.quote(clause.subject)
    is_means = setting.is_thing or bool(re.match(r"(?:every|each|any) (?!.*creature)", lowered(subject)))
    if is_means and not (subject or clause.has("extra")):  # "the ring grants … and a +2 bonus to damage"
        raise NotUnderstood
    scope = setting.without_giver(scope, statement) if is_means else scope
    names = [
        subject * is_means,
        "weapon attacks" * clause.has("weapon"),
        setting.quote(purpose.span) if purpose else "",
    ]
    named = " ".join(filter(None, names))
    means = lowered(named)
    damage = Fact("damage", clause.span, scope, {"damage": amount}, holds=held(clause))
    if scope.roll and not statement.period and not means.startswith(("your", "its")):  # it is this text's own attack
        struck = replace(scope, whom=scope.roll.scope.whom, sufferer=scope.roll.scope.sufferer)
        return replace(damage, scope=struck, applies=Applies.ADDED)
    scope = scope.concerning(_owner(means, scope, setting)) if is_means else scope
    plain, with_weapon = _without_any_weapon(scope)
    is_weapon = bool(_ANY_WEAPON.fullmatch(means) or (with_weapon and (not means or _ALL_ATTACKS.fullmatch(means))))
    dice = re.fullmatch(r"([0-9]+)d6", amount) if is_weapon else None
    if dice and (fact := effects_fact([{"stat": "weapon_dice", "amount": int(dice[1])}], statement, plain, setting)):
        return fact
    traditions = setting.words.traditions
    tradition = re.fullmatch(rf"your (?:attacks with )?({any_of(traditions)}) (?:attack )?spells", means)
    fields = {"damage": amount, "adds_to": AddsTo.WEAPON if with_weapon or "weapon" in means else AddsTo.ATTACK}
    tick = replace(
        damage, slot="extra", fields=fields | ({"only_tradition": traditions[tradition[1]]} if tradition else {})
    )
    if scope.whom is Whom.USER and re.search(r"\[(?:sum|dice)\]", amount):  # another roll knows nothing of the casting
        raise NotUnderstood
    if (is_weapon or tradition or means == "your attacks") and _is_whole_action(plain, statement, setting):
        return replace(tick, scope=plain)
    scope = setting.with_period(scope, statement, named)
    if scope.whom is Whom.USER:
        tick = replace(tick, fields={**tick.fields, **setting.offered_for(statement, scope)})
        return replace(tick, scope=replace(scope, words=scope.words or scope.apart), applies=Applies.ADDED)
    # Another's extra damage is rolled by itself, for whomever that attack hits.
    dealer = "" if is_means or setting.subject_words.lower() in ("it", "they") else setting.subject_words
    words = tuple(filter(None, (dealer, *scope.words, setting.quote(clause.span)))) if scope.words else scope.apart
    return replace(damage, scope=replace(scope, words=words).concerning(Whom.OTHERS))


def _naming_rolls(statement: Statement, setting: Setting) -> Statement:
    """Returns the statement that says which rolls are meant. For "or with 1 bane if…", that is an earlier one."""
    if statement.is_instead:  # it replaces other boons, which a tick box cannot
        raise NotUnderstood
    if not statement.clause.has("elliptic"):
        return statement
    earlier = [other for other in setting.before if other.says is Says.BOONS and not other.clause.has("elliptic")]
    if not earlier or not statement.has_own_circumstance:
        raise NotUnderstood
    return earlier[-1]


def _is_whole_action(scope: Scope, statement: Statement, setting: Setting) -> bool:
    """Returns whether the entry itself can be the tick box."""
    is_limited = scope.words or scope.roll or statement.period or setting.duration
    return scope.whom is Whom.USER and not (is_limited or setting.is_creature)


def _without_any_weapon(scope: Scope) -> tuple[Scope, bool]:
    words = tuple(quote for quote in scope.words if not _WITH_ANY_WEAPON.fullmatch(lowered(quote)))
    return replace(scope, words=words), words != scope.words


def _owner(means: str, scope: Scope, setting: Setting) -> Whom:
    """Returns whose attacks these are."""
    if means.startswith(("its ", "their ", "the target's")) and not setting.is_creature:
        return Whom.TARGET
    if not setting.is_creature and any(lowered(words).startswith("the target can ") for words in scope.words):
        return Whom.TARGET
    is_users = setting.is_creature or re.search(r"^(?:the|that|each) attack$|\byours?\b|\byou\b", means)
    return Whom.USER if is_users else Whom.OTHERS


def _sides(statement: Statement, scope: Scope, setting: Setting, rolls: str) -> tuple[Whom, Whom | None]:
    """Returns who makes the rolls and, if they are attacks on the user or the target, which of those."""
    clause, is_given = statement.clause, statement.clause.has("given", "passive")
    is_users = clause.parts.get("to") == "you" or re.match(r"(?:\w+ of )?your |.* you make", rolls)
    if is_users or (not is_given and scope.whom is Whom.USER):
        return Whom.USER, None
    context = f"{rolls} {lowered(', '.join(scope.words))}"
    if re.search(r"\bwhen(?:ever)? you (?:are|would be) (?:the target|attacked)", context):
        return Whom.OTHERS, Whom.USER
    if against := _AGAINST.search(context):
        whom = against["whom"]
        is_itself = whom in ("it", "its") and setting.subject == USER
        if whom in ("you", "your") or is_itself or (setting.is_creature and "target" not in whom):
            return Whom.OTHERS, Whom.USER
        if whom in ("it", "its") or (whom == "the target" and (is_given or scope.whom is not Whom.TARGET)):
            return Whom.OTHERS, Whom.TARGET
    if not is_given:
        return scope.whom, None
    if clause.has("to") or re.match(r"its |the (?:\w+ )?target's|.*\bto resist\b", rolls):
        return Whom.TARGET, None
    return (Whom.USER if re.search(r"\bwhen(?:ever)? you (?:cast|attack|make)", context) else Whom.OTHERS), None


def _on_all(rolls: str, boons: int, with_weapon: bool, is_timed: bool) -> Effects:
    """Returns the effects for boons on all rolls of a kind, or none if no stat stands for those."""
    if _ANY_WEAPON.fullmatch(rolls) or (with_weapon and (_ALL_ATTACKS.fullmatch(rolls) or rolls == "the roll")):
        return [{"stat": "weapon_boons", "amount": boons}]
    if _ALL_ROLLS.fullmatch(rolls):
        return [{"stat": "roll_banes", "amount": -boons}]
    if rolls == "strength and agility attack rolls and challenge rolls":
        return [{"stat": "body_banes", "amount": -boons}]
    if is_timed and _ALL_ATTACKS.fullmatch(rolls) and rolls.endswith("s") and not rolls.startswith("the"):
        return [{"stat": stat, "amount": boons} for stat in ("weapon_boons", "spell_boons")]
    return []


def _is_of_unknown_kind(rolls: str, setting: Setting) -> bool:
    """Returns whether they are "spellcasting rolls" or the like, which may be neither attacks nor saves."""
    found = _KIND_OF_ROLL.search(rolls)
    return found is not None and found["kind"] not in setting.words.stats


def _kind(rolls: str, circumstances: str, with_weapon: bool) -> AddsTo:
    """Returns the kind of roll. For "the roll", the circumstances say: "when you make a challenge roll"."""
    is_unnamed = re.match(r"(?:it|them|(?:the|that|its|this) roll)\b", rolls)
    named = _AFTER_KIND.split(circumstances if is_unnamed else rolls)[0]
    is_attack = "attack" in named or bool(re.match(r"rolls (?:made )?to attack\b", rolls))
    is_check = bool(_CHECK.search(named))
    if is_attack == is_check:
        return AddsTo.CHECK if "resist" in rolls and not is_attack else AddsTo.ROLL
    return AddsTo.CHECK if is_check else AddsTo.WEAPON if with_weapon or "weapon" in named else AddsTo.ATTACK
