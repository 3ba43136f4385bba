"""Turns boons and extra damage for rolls outside the text into effects or, where no stat says it, a tick box."""

import re
from dataclasses import replace
from typing import Any

from grimsheet.content.prose.amounts import formula, least_rank, multiplied
from grimsheet.content.prose.clauses import ADDITIONS, NotUnderstood, Says, any_of
from grimsheet.content.prose.effects import Effects, effects_fact
from grimsheet.content.prose.facts import Fact, Scope
from grimsheet.content.prose.figures import lowered
from grimsheet.content.prose.roll_changes import ON_SAVE, change_of
from grimsheet.content.prose.setting import Setting, held
from grimsheet.content.prose.shares import dealt_fact
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import USER
from grimsheet.core.actions.action import AddsTo, Applies, Multiplies, Whom

_WITH_ANY_WEAPON = re.compile(r"when(?:ever)? (?:you attack|attacking|you make an attack) with a weapon")
_ANY_WEAPON = re.compile(
    r"(?:(?:your|its) )?(?:(?:attacks? )?(?:with|using) (?:an? )?weapon(?:s| attacks)?|weapon attack(?: roll)?s?"
    r"|weapons|(?:every|any|each) weapon(?: attack)? (?:of yours|you \w+))"
)
_ALL_ATTACKS = re.compile(r"(?:(?:an?|the|your|its|any|all|that) )?attack(?: roll)?s?")
_ALL_CHECKS = re.compile(r"(?:(?:an?|your|its|any|all) )?challenge rolls?")
_ALL_ROLLS = re.compile(r"(?:(?:your|its|all) )?attack rolls and challenge rolls")
_ALL_INCOMING = re.compile(r"(?:all |any )?attack rolls (?:made )?(?:by creatures )?against (?:you|it|the target)")
_UNNAMED = re.compile(r"it|them|so|(?:the|that|this|its) (?:attack |challenge )?roll|rolls?")
_EACH_OF_SEVERAL = re.compile(r"(?:each|every) ")
_YOU_HIT = re.compile(r"(?:if|when|whenever) you hit with an? (?:\w+ )?attack")
_YOU_STRIKE = re.compile(r"when(?:ever)? you [\w ]*(?:attack (?:you make )?with an? (?:\w+ )?weapon|weapon attack)$")
_MEANS = re.compile(r"(?:every|each|any) (?!.*creature)|your (?:\w+ ){0,2}attacks\b|\w+ spells you cast\b")
_ON_20 = re.compile(
    r"(?:when|whenever|if) the total of your attack roll(?: with an? \w+)? is 20 or higher"
    r" and \w+ the target number by (?:at least )?5(?: or more)?"
)
_GIVES_BOONS = re.compile(r"\brolls? [^.]*with \w+ (?:boon|bane)")
_THE_ROLL = re.compile(r"(?:the|its|their) rolls?")
_ONE_ATTACK = re.compile(r"(?:the|that|this) attack(?: roll)?")
_RECURS = re.compile(r"\b(?:when|whenever|each|every|while|against|if|can)\b")
_EACH_TIME = re.compile(r"\b(?:whenever|each time|every time)\b|\bfor the duration,? when\b")
_FOR_TRIGGER = re.compile(r"triggered:? when [^.]*to cast this spell")
_FOR_WHOM_IT_HITS = "to whoever that attack hits"
_NEXT = re.compile(r"\bnext (?:\w+ )?(?:attack|roll|save|check|challenge|time you)\b")
_AT_EACH_ROLL = re.compile(r"against |vs\b|(?:if|when|whenever) (?:you|it) (?:attacks?|makes? an? \w+ roll)")
_ANOTHER_ATTACKS = re.compile(r"\b(?:an? creature|an ally|the target|the wielder) (?:attacks|makes an attack|gets a)")
_ANOTHER_CAN = re.compile(r"(?:the|that|an?) (?:\w+ )?(?:creature|target|ally) can ")
_SAVES = re.compile(r"(?:(?:an?|the|all|any|your|its|their) )*(?:saves?|saving throws?)")
# In Demons of Light, the stats that stand for a change to all rolls of a kind.
_GLOG_STATS = {
    "to_hit": (
        (re.compile(r"(?:(?:all|of|your|its|their) )*(?:attack rolls|attacks)|attack|hit"), "attack_bonus"),
        (re.compile(r"(?:(?:all|of|your|its|their) )*(?:saves?|saving throws)"), "save"),
    ),
    "boons": ((re.compile(r"all (?:of )?(?:your |its |their )?rolls"), "favor"),),
}
_AGAINST = re.compile(
    r"\b(?:against|attack(?:s|ing)?|to grab|targets?|creature \w+s(?= you)) (?P<whom>you|your|it|its|the [\w-]+)\b"
)
_NAMES_ANOTHER = re.compile(r"\ban? creature that \w+ed\b")
_OWN_STAT = re.compile(r" (?:defense|strength|agility|intellect|will|perception)\b")
_NOT_ATTACKED = re.compile(r"(?<=\ba target) you\b|(?<=\bthe target) you\b| other than (?:you|it)\b")
_AFTER_KIND = re.compile(r"\b(?:to|against|made|that|with|using|for|of|involving)\b")
_KIND_OF_ROLL = re.compile(
    r"\b(?!(?:an?|the|this|that|th[eo]se|its|your|their|all|any|each|every|next|other|such|triggering"
    r"|attack|challenge) )"
    r"(?<!')(?P<kind>\w+) rolls?\b"
)
_CHECK = re.compile(r"challenge|\bsav|(?<!and )(?<!or )perception|\bcheck|\btest")
_ATTACKER_STATS = ("near_attacker_boons", "far_attacker_boons")


def boons_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    clause, source = statement.clause, _naming_rolls(statement, setting)
    key, boons = change_of(clause, setting)
    if setting.counts(statement, scope):  # it may count for all time, as "for each template" does
        raise NotUnderstood
    is_adrift = clause.has("verbless") and bool(setting.before) and setting.before[-1].says not in ADDITIONS
    is_for_each = key == "to_hit" and _EACH_OF_SEVERAL.match(setting.reading.words)
    if is_adrift or (clause.has("given") and (is_for_each or _EACH_OF_SEVERAL.match(lowered(setting.subject_words)))):
        raise NotUnderstood
    if source is not statement and key == "boons" and not source.has_own_circumstance:  # "1 bane, or 2 banes if…"
        boons -= change_of(source.clause, setting)[1]
    is_counted = clause.has("counted", "by_casting")
    purpose = source.tail("purpose")
    named = " ".join(map(setting.quote, [source.clause.free["rolls"], *([purpose.span] if purpose else [])]))
    rolls, is_given = lowered(named), source.clause.has("given", "passive")
    scope = setting.without_giver(scope, source) if is_given else scope
    roller, defender = _sides(source, scope, setting, rolls)
    is_theirs = not is_given and (defender or roller is Whom.OTHERS) and lowered(setting.subject_words) != "creatures"
    is_named = is_theirs and not (scope.words and lowered(setting.subject_words) in ("it", "they"))
    rollers = (setting.subject_words,) if is_named and not defender else ()
    if is_named and defender:  # only these attackers
        scope = replace(scope, words=(*scope.words, setting.subject_words))
    plain, with_weapon = _without_any_weapon(scope)
    if key == "keeps" or clause.has("counted") or _is_for_each_roll(plain):
        effects = []
    elif setting.words.has_magic_dice:
        stat = next((stat for pattern, stat in _GLOG_STATS[key] if pattern.fullmatch(rolls)), None)
        is_single = rolls in ("its save", "their save") and not statement.period
        effects = [{"stat": stat, "amount": boons}] if stat and not (defender or is_single) else []
    elif defender:
        is_everyone = _ALL_INCOMING.fullmatch(rolls) and (is_given or not scope.words)
        effects = [{"stat": stat, "amount": boons} for stat in _ATTACKER_STATS if is_everyone]
    else:
        effects = _on_all(rolls, boons, with_weapon, is_timed=bool(statement.period or setting.duration))
    if fact := effects_fact(effects, statement, plain.concerning(defender or roller), setting):
        return fact
    kind = _kind(rolls, lowered(" ".join(scope.words)), with_weapon)
    if kind is AddsTo.ROLL and not (defender or roller is Whom.USER) and _THE_ROLL.fullmatch(rolls):
        told_roll = setting.reading.told.roll
        if "roll" not in lowered(" ".join(scope.words)) and not (told_roll and told_roll.slot == "save"):
            raise NotUnderstood  # it is of one kind, and nothing says of which
        kind = AddsTo.CHECK if told_roll and told_roll.slot == "save" else kind
    is_second = _GIVES_BOONS.search(lowered(setting.reading.told.previous))
    if is_second and _THE_ROLL.fullmatch(rolls) and abs(boons if key == "boons" else 0) > 1 and not clause.has("more"):
        raise NotUnderstood  # they may replace the boons of the sentence before
    is_lost = setting.reading.told.lost_roll and "roll" not in lowered(" ".join(scope.words))
    if kind is AddsTo.ROLL and is_lost and _THE_ROLL.fullmatch(rolls):  # it is the roll of a sentence that is unread
        raise NotUnderstood
    change = {key: boons} | ({"multiplies": Multiplies.BOONS} if is_counted else {})
    only = {"roll": "save"} if setting.words.has_magic_dice and _SAVES.fullmatch(source.clause.parts["rolls"]) else {}
    if kind is AddsTo.ROLL and _is_of_unknown_kind(rolls, setting, roller):
        raise NotUnderstood
    is_any = any(pattern.fullmatch(rolls) for pattern in (_ALL_ATTACKS, _ALL_CHECKS, _ALL_ROLLS, _ANY_WEAPON))
    fact = Fact("boons", clause.span, plain, {**change, "adds_to": kind, **only}, holds=held(clause))
    if (
        is_any
        and key != "keeps"
        and not is_counted
        and not rolls.startswith(("the", "that"))
        and _is_whole_action(plain.concerning(roller), statement, setting)
    ):
        return fact
    if rolls in ("attack", "hit") and setting.duration and not (scope.words or statement.period):
        raise NotUnderstood  # it is one attack, made as the spell is cast
    if _UNNAMED.fullmatch(rolls):
        if setting.duration and not (scope.words or statement.period):  # it is one roll, made as the spell is cast
            raise NotUnderstood
        named = "" if scope.words else setting.reading.whole
    if clause.has("by_casting"):  # its words say what to count
        named = setting.quote((clause.span[0], purpose.end if purpose else clause.end))
    named = f"to {named}" if rolls.split()[0] == "hit" else named
    scope_of_tick = setting.with_period(replace(scope, words=(*scope.words, *rollers)), statement, named)
    if clause.has("counted"):  # its words end with what is counted
        count = setting.quote((clause.free["rolls"][1], clause.end) if source is statement else clause.span)
        scope_of_tick = replace(scope_of_tick, words=(*scope_of_tick.words, count))
    fact = replace(fact, scope=_after_20(scope_of_tick, setting).concerning(roller))
    if defender is Whom.USER and kind is not AddsTo.CHECK:
        if key == "to_hit":
            raise NotUnderstood
        fields = {**change, **setting.offered_for(statement, scope)}
        return replace(fact, scope=fact.scope.concerning(Whom.USER), fields=fields, applies=Applies.DEFENDING)
    if roller is not Whom.USER:  # a tick box would be offered on its user's own rolls
        save = setting.reading.told.save
        if setting.reading.passage.is_twenty and rolls.startswith("the") and save and "save_boons" in save.fields:
            raise NotUnderstood  # they may replace that roll's own
        on_save = ON_SAVE.get(key, "")
        keys = {AddsTo.CHECK: [on_save], AddsTo.ROLL: [key, on_save]}.get(kind, [key])
        if "" in keys or "to_hit" in keys or (on_save in keys and not setting.words.save_boons):
            raise NotUnderstood  # a `to_hit` would be a roll of its own
        return replace(
            fact, fields=dict.fromkeys(keys, boons) | ({"multiplies": Multiplies.BOONS} if is_counted else {})
        )
    lasts = _offered_for(statement, scope, setting, rolls)
    if (
        setting.is_creature
        and key == "boons"
        and not is_counted
        and kind is AddsTo.CHECK
        and re.search(r"resist|avoid", rolls)
    ):
        return replace(fact, fields={"save_boons": boons, **lasts}, applies=Applies.DEFENDING)
    return replace(fact, fields={**fact.fields, **lasts}, applies=Applies.ADDED)


def extra_damage_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    clause, purpose = statement.clause, statement.tail("purpose")
    if clause.has("share"):
        return dealt_fact(statement, scope, setting)
    stats, per = setting.words.stats, clause.parts.get("per", "")
    amount = formula(clause.parts["amount"], stats, is_for_user=setting.is_creature).removeprefix("+")
    amount = multiplied(amount, per, stats, is_for_user=not per.endswith("it has")) if per else amount
    least = least_rank(clause.parts, amount)
    # Its subject may be what deals the damage, and not who: "your attacks", "every weapon of yours".
    subject = setting.quote(clause.subject)
    is_means = setting.is_thing or bool(_MEANS.match(lowered(subject)))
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
    damage = Fact("damage", clause.span, scope, {"damage": amount, **least}, holds=held(clause))
    is_of_others = means.startswith(("your", "its")) or "attacks" in means
    if scope.roll and not statement.period and not is_of_others:  # it is this text's own attack
        struck = replace(scope, whom=scope.roll.scope.whom, sufferer=scope.roll.scope.sufferer)
        return replace(damage, scope=struck, applies=Applies.ADDED)
    scope = scope.concerning(_owner(means, scope, setting)) if is_means else scope
    if lowered(subject) == "it" and any(_YOU_HIT.match(lowered(words)) for words in scope.words):  # "it" is the attack
        scope = scope.concerning(Whom.USER)
    plain, with_weapon = _without_any_weapon(scope)
    is_weapon = bool(_ANY_WEAPON.fullmatch(means) or (with_weapon and (not means or _ALL_ATTACKS.fullmatch(means))))
    dice = re.fullmatch(r"([0-9]+)d6", amount) if is_weapon and not _is_for_each_roll(plain) else None
    if dice and (fact := effects_fact([{"stat": "weapon_dice", "amount": int(dice[1])}], statement, plain, setting)):
        return fact
    traditions = setting.words.traditions
    spells = rf"({any_of(traditions)}) (?:attack )?spells"
    tradition = re.fullmatch(
        rf"(?:your (?:attacks with )?|(?=.* you cast)){spells}(?: you cast(?: that deal damage)?)?", means
    )
    is_on_20 = any(_ON_20.fullmatch(lowered(words)) for words in scope.words)  # it is ticked before that is known
    fields = {
        "damage_20" if is_on_20 else "damage": amount,
        "adds_to": AddsTo.WEAPON if with_weapon or _names_weapon(means, scope) else AddsTo.ATTACK,
        **least,
    }
    tick = replace(
        damage, slot="extra", fields=fields | ({"only_tradition": traditions[tradition[1]]} if tradition else {})
    )
    if statement.is_instead and scope.whom is Whom.USER:  # a tick cannot take the place of another
        raise NotUnderstood
    if scope.whom is Whom.USER and "[sum]" in amount and "[dice]" in amount:  # a tick asks for only one of them
        raise NotUnderstood
    is_any = (is_weapon or tradition or means == "your attacks") and not re.search(r"\[(?:sum|dice)\]", amount)
    if is_any and _is_whole_action(plain, statement, setting):
        return replace(tick, scope=plain)
    is_plain = scope.whom is Whom.USER and scope.words and _ONE_ATTACK.fullmatch(means)  # its words say which
    scope = _after_20(setting.with_period(scope, statement, "" if is_plain else named), setting)
    if scope.whom is Whom.USER:
        tick = replace(tick, fields={**tick.fields, **_offered_for(statement, scope, setting, means)})
        return replace(tick, scope=replace(scope, words=scope.words or scope.apart), applies=Applies.ADDED)
    if not scope.words and setting.before and setting.before[-1].says is Says.DESCRIPTION and not subject:
        raise NotUnderstood  # "it is like a wolf and deals +2 damage" describes a creature
    # Another's extra damage is rolled by itself, so its words must say on whom it lands.
    words = (*dict.fromkeys((*setting.reading.outer, *setting.reading.told.carried)), setting.reading.whole)
    return replace(damage, scope=replace(scope, words=(*words, _FOR_WHOM_IT_HITS)).concerning(Whom.OTHERS))


def _names_weapon(rolls: str, scope: Scope) -> bool:
    """Returns whether they are attacks with a weapon. For "the attack", its circumstances say."""
    is_told = _ONE_ATTACK.fullmatch(rolls) and any(_YOU_STRIKE.match(lowered(words)) for words in scope.words)
    return "weapon" in rolls or bool(is_told)


def _offered_for(statement: Statement, scope: Scope, setting: Setting, rolls: str) -> dict[str, Any]:
    """Returns how long a tick on its user's rolls is on offer, and whether one roll uses it up."""
    if statement.period and any(
        use.has("casting", "only_casting") for use in statement.circumstances
    ):  # each tick would spend a casting
        raise NotUnderstood
    circumstances = lowered(" ".join(scope.words))
    is_next = _NEXT.search(f"{rolls} {circumstances}")
    if setting.duration:
        is_single = bool(_ONE_ATTACK.fullmatch(rolls)) and not _RECURS.search(circumstances)
    else:
        is_single = not statement.period and bool(_FOR_TRIGGER.match(setting.reading.entry.text))
    if is_next and setting.duration and _EACH_TIME.search(circumstances):  # there is a next roll after each event
        return setting.offered_for(statement, scope, is_once=True)
    once = {"once": True} if (is_next or is_single) and not (scope.spends_use or setting.is_standing) else {}
    return setting.offered_for(statement, scope, is_once=bool(once)) | once


def _after_20(scope: Scope, setting: Setting) -> Scope:
    """Puts the label of a 20+ before the words of a tick that follows from one."""
    passage = setting.reading.passage
    return replace(scope, words=(passage.label, *scope.words)) if passage.is_twenty and scope.words else scope


def _is_for_each_roll(scope: Scope) -> bool:
    """Returns whether its circumstances are judged at each roll, so that it cannot be a lasting effect."""
    return any(_AT_EACH_ROLL.match(lowered(quote)) for quote in scope.words)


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
    told = setting.reading.told
    is_limited = scope.words or scope.roll or statement.period or setting.duration
    may_be_limited = told.doubted or told.is_aside  # an earlier sentence may say when
    return scope.whom is Whom.USER and not (is_limited or may_be_limited or setting.is_creature)


def _without_any_weapon(scope: Scope) -> tuple[Scope, bool]:
    words = tuple(quote for quote in scope.words if not _WITH_ANY_WEAPON.fullmatch(lowered(quote)))
    return replace(scope, words=words), words != scope.words


def _owner(means: str, scope: Scope, setting: Setting) -> Whom:
    """Returns whose attacks these are."""
    if means.startswith("the target's") or (means.startswith(("its ", "their ")) and not setting.is_creature):
        return Whom.TARGET
    if not setting.is_creature and any(lowered(words).startswith("the target can ") for words in scope.words):
        return Whom.TARGET
    circumstances = lowered(" ".join(scope.words))
    names_another = _ANOTHER_ATTACKS.search(circumstances) or re.search(r"\b(?:it|they) attacks?\b", circumstances)
    if means == "that attack":
        names_another = names_another or _ANOTHER_CAN.search(lowered(setting.reading.told.previous))
    is_anothers = names_another and not re.search(r"\byou (?:attack|make|get|hit)", circumstances)
    is_yours = circumstances.startswith(("when you ", "whenever you ")) and means.startswith("attacks that")
    is_the_attack = (is_yours or re.fullmatch(r"(?:the|that|each) attack", means)) and not is_anothers
    is_creatures = setting.is_creature and not _is_about_others(means, setting)
    is_users = is_the_attack or is_creatures or re.search(r"\byours?\b|\byou\b", means)
    return Whom.USER if is_users else Whom.OTHERS


def _is_about_others(means: str, setting: Setting) -> bool:
    """Returns whether a creature's text means others' attacks: "demons near it", "a crazed rat…, and its attacks"."""
    noun = setting.reading.entry.own_name.rpartition(" ")[2]
    subjects = (setting.reading.lower(other.clause.subject) for other in setting.before)
    is_after_other = any(words.startswith(("a ", "an ", "each ")) and noun not in words for words in subjects)
    return is_after_other or bool(re.search(r"\bwithin\b|\bnear\b", means))


def _sides(statement: Statement, scope: Scope, setting: Setting, rolls: str) -> tuple[Whom, Whom | None]:
    """Returns who makes the rolls and, if they are attacks on the user or the target, which of those."""
    clause, is_given = statement.clause, statement.clause.has("given", "passive")
    is_users = clause.parts.get("to") == "you" or re.match(r"(?:\w+ of )?your |.* you make", rolls)
    is_creatures = setting.is_creature and clause.has("passive") and rolls.startswith("its ")
    noun = setting.reading.entry.own_name.rpartition(" ")[2]
    is_creatures |= bool(noun) and f"rolls the {noun} makes" in rolls
    if is_users or is_creatures or (not is_given and scope.whom is Whom.USER):
        return Whom.USER, None
    context = f"{rolls} {lowered(', '.join(scope.words))}"
    if noun:
        context = re.sub(rf"\b(?:an?|the) (?:(?!creature|target)[\w-]+ )?(?={re.escape(noun)}\b)", "the ", context)
    if re.search(r"\bwhen(?:ever)? you (?:are|would be) (?:the target|attacked)", context):
        return Whom.OTHERS, Whom.USER
    context = _NOT_ATTACKED.sub("", context)
    if against := _AGAINST.search(context):
        whom = against["whom"]
        is_itself = whom in ("it", "its") and setting.subject == USER
        is_named = (
            whom == "it" and not _NAMES_ANOTHER.search(setting.reading.words, 0, clause.start)
        ) or whom.removeprefix("the ") in re.split("[ /]", setting.reading.entry.own_name)
        is_named |= whom == "its" and bool(_OWN_STAT.match(context, against.end()))
        if whom in ("you", "your") or (is_itself and not setting.is_creature) or (setting.is_creature and is_named):
            return Whom.OTHERS, Whom.USER
        if setting.is_creature and "target" not in whom:
            return Whom.OTHERS if is_given else scope.whom, None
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


def _is_of_unknown_kind(rolls: str, setting: Setting, roller: Whom) -> bool:
    """Returns whether they are "spellcasting rolls" or the like, which may be neither attacks nor saves."""
    found = _KIND_OF_ROLL.search(rolls)
    if found and setting.words.has_magic_dice:  # the words of a tick say which, but others' rolls need their kind
        return roller is not Whom.USER or found["kind"] in ("reaction", "morale", "encounter", "damage", "death")
    return found is not None and found["kind"] not in setting.words.stats


def _kind(rolls: str, circumstances: str, with_weapon: bool) -> AddsTo:
    """Returns the kind of roll. For "the roll", the circumstances say: "when you make a challenge roll"."""
    is_unnamed = re.match(r"(?:it|them|so|(?:the|that|its|this|the triggering) roll)\b|rolls?$", rolls)
    named = _AFTER_KIND.split(circumstances if is_unnamed else rolls)[0]
    if is_unnamed and not ("attack" in named or _CHECK.search(named)):
        named = " ".join(re.findall(r"\b(?:attack|challenge) roll", circumstances))
    is_attack = "attack" in named or named.strip() == "hit" or bool(re.match(r"rolls (?:made )?to attack\b", rolls))
    is_check = bool(_CHECK.search(named))
    if is_attack == is_check:
        return AddsTo.CHECK if "resist" in rolls and not is_attack else AddsTo.ROLL
    return AddsTo.CHECK if is_check else AddsTo.WEAPON if with_weapon or "weapon" in named else AddsTo.ATTACK
