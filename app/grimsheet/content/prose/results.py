"""Turns a statement of a roll, or of what it does, into facts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grimsheet.content.prose.amounts import formula, least_rank, multiplied
from grimsheet.content.prose.clauses import RESULTS, Clause, NotUnderstood, Says
from grimsheet.content.prose.facts import Fact, Outcome, Scope
from grimsheet.content.prose.figures import AMOUNT, SAVE_BY_ATTRIBUTE, lowered, tidy
from grimsheet.content.prose.recoveries import removal_fact
from grimsheet.content.prose.roll_changes import for_some_rollers, own_roll_fact
from grimsheet.content.prose.setting import SPELLS_DURATION, UNTIL_RESTED, Setting, boons_of, held
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import USER
from grimsheet.core.actions.action import AddsTo, Applies, Multiplies, Whom
from grimsheet.core.actions.amounts import OF_TARGET
from grimsheet.core.actions.parts import joined, parts_told

_THEIR_SAVE = re.compile(r"(?:if|unless) (?:it|they) ")
_FROM_OTHER_HITS = re.compile(r"from (?:all|any|each|every|your \w+s|(?:\w+ )?(?:attacks|spells|weapons|sources))\b")
_CAST_ROUNDS = re.compile(r"(\[(?:sum|dice)\]) (?:round|turn)s?")
_OUTCOME_AS_SUBJECT = re.compile(r"(?:an?|each|every) (?:success|failure)")
_STATE_OF_ANYONE = re.compile(r"(?:any|each|every|all|an?|creatures)\b[^,;]* (?:is|are) [^,;]*\b(?:as long as|while)\b")
# Posts name the attributes of other games. Charisma has no counterpart in Demons of Light.
_ATTRIBUTES = {"str": "might", "con": "might", "dex": "agility", "int": "cunning", "wis": "wisdom"}
_BESIDE_WEAPON = re.compile(r".*in addition to [\w' ]+ normal damage")  # it is not all that a hit deals
_AS_ANOTHER = re.compile(r"\binstead of becoming frightened|\bas described above")
_SECOND_ROLL = re.compile(r"\b(?:and|then) (?:another|a second|one|again) against\b")
_ANY_OUTCOME = re.compile(r"on a success or (?:a )?failure|regardless of (?:the|its) (?:roll|result)")
_WHILE = re.compile(r"(?:while|for as long as) ")
_TRACKS = {"insanity": "maddens", "corruption": "corrupts"}


def roll_facts(statement: Statement, scope: Scope, setting: Setting) -> Iterator[Fact]:
    clause, stats = statement.clause, setting.words.stats
    parts, boons, told = clause.parts, boons_of(clause), setting.reading.told
    if clause.has("strike"):
        yield Fact("attack", clause.span, scope, {"adds_to": AddsTo.WEAPON}, holds=held(clause))
        return
    if statement.says is Says.ATTACK:
        if _SECOND_ROLL.search(setting.reading.words, clause.start):
            raise NotUnderstood
        is_named = clause.has_subject or bool(setting.duration and not setting.is_thing and setting.before)
        is_others = setting.subject not in (USER, None) and is_named and not setting.reading.told.is_first
        is_described = any(other.says is Says.DESCRIPTION for other in setting.before) and clause.has("or_miss")
        if is_described and scope.words == told.carried:  # its own sentence says when it is needed
            scope = replace(scope, words=scope.apart)
        if (is_others or (clause.has("can") and setting.duration)) and not scope.words:
            scope = replace(scope, words=scope.apart)
        fields: dict[str, Any] = {key: stats[parts[key]] for key in ("roll", "or_roll", "against") if key in parts}
        fields |= {"to_hit": int(parts["to_hit"])} if "to_hit" in parts else {}
        yield Fact("attack", clause.span, scope, fields | ({"boons": boons} if boons else {}), holds=held(clause))
        return
    if clause.has("second") and not (setting.before and setting.before[-1].says is Says.SAVE):
        raise NotUnderstood
    key = stats.get(parts.get("stat", "save"))
    if SAVE_BY_ATTRIBUTE.search(setting.reading.words) or clause.has("foreign"):
        key = stats.get(_ATTRIBUTES.get(parts.get("attribute", parts.get("foreign", ""))[:3], ""))
    if setting.subject and not setting.subject.key and clause.has("or_else") and not clause.has_subject:
        raise NotUnderstood  # it does not say who saves
    if clause.has("failed") and setting.reading.told.save:
        raise NotUnderstood  # it speaks of the save before, and calls for no other
    if (
        clause.has("again")
        and (earlier := setting.reading.told.save)
        and (key == earlier.fields["save"] or not clause.has("stat"))
    ):
        key, boons = earlier.fields["save"], boons or earlier.fields.get("save_boons", 0)
    if clause.has("again", "by") and not scope.words:
        scope = replace(scope, words=scope.apart)
    if key is None or (boons and not setting.words.save_boons):
        raise NotUnderstood
    is_theirs = (
        scope.whom is Whom.USER and not setting.is_creature and _THEIR_SAVE.match(setting.reading.lower(clause.span))
    )
    is_about_user = re.search(r"\byour?\b", setting.reading.words) or not (told.has_target or told.is_first)
    if setting.subject is None and clause.has("or_else") and not clause.has("roll") and is_about_user:
        raise NotUnderstood  # in "Save or your teeth shatter", it may be the user who saves
    if is_theirs or (setting.subject is None and not clause.has("roll")):  # "Save or fall prone"
        scope = replace(scope, whom=Whom.TARGET, sufferer="target")
    eased = {"save_boons": boons, "save_bonus": int(parts.get("plus", 0))}
    fields = {"save": key} | {name: amount for name, amount in eased.items() if amount}
    fields |= {"or_save": stats[parts["or_stat"]]} if "or_stat" in parts else {}
    save = Fact("save", clause.span, scope, fields, holds=held(clause))
    yield save
    if "half" in parts:
        yield _relief(clause, replace(scope, roll=save))


def modifier_fact(statement: Statement, scope: Scope, setting: Setting) -> Fact:
    """Returns the boons that a statement adds to a roll of its own text."""
    scope = for_some_rollers(statement, scope, setting)
    assert scope.roll is not None
    if not statement.clause.has("count", "counted"):
        return own_roll_fact(statement, scope, setting)
    clause, key = statement.clause, "boons" if scope.roll.slot == "attack" else "save_boons"
    boons, usual = boons_of(clause), scope.roll.fields.get(key, 0)
    if clause.has("counted") or setting.counts(statement, scope):
        if statement.is_instead:
            raise NotUnderstood
        scope = replace(scope, apart=(setting.quote((clause.start, clause.end)),))
        return Fact("modifier", clause.span, scope, {key: boons, "multiplies": Multiplies.BOONS}, holds=held(clause))
    is_more = clause.has("more") or "also" in clause.parts["adverbs"] or clause.has("given")
    if statement.is_instead or (not is_more and boons * usual > 0):
        if abs(boons) <= abs(usual) and not statement.is_instead:
            raise NotUnderstood
        boons -= usual
    return Fact("modifier", clause.span, scope, {key: boons}, holds=held(clause))


def result_facts(statement: Statement, scope: Scope, setting: Setting) -> Iterator[Fact]:
    clause = statement.clause
    if clause.has("bare") and not _may_be_bare(statement, scope, setting):
        raise NotUnderstood
    is_other_way = clause.is_linked_by("or") and statement.has_own_circumstance
    is_last_of_several = bool(setting.before) and setting.before[-1].says in RESULTS and not clause.has_subject
    if is_last_of_several and [other.parts.get("word") for other in statement.circumstances] == ["unless"]:
        raise NotUnderstood  # that may spare it all the results, or only the last
    applies = (
        Applies.ADDED
        if clause.has("extra")
        else Applies.INSTEAD
        if statement.is_instead or is_other_way
        else Applies.ALONE
    )
    is_aside = setting.reading.told.is_aside or bool(setting.reading.outer)
    if not setting.is_state or (is_aside and scope.outcome is not Outcome.HIGH):
        applies = Applies.ALONE
    if statement.is_instead and applies is Applies.ALONE and scope.words and not scope.roll:
        scope = replace(scope, words=(*scope.words, "instead"))
    if statement.is_instead and not scope.words and scope.outcome in (Outcome.ALWAYS, Outcome.HIT, Outcome.FAILED):
        scope = replace(scope, words=scope.apart[-1:])
    fact = Fact("", clause.span, scope, {}, applies, held(clause))
    counts = [count for count in setting.counts(statement, scope) if count.start > clause.start]
    if counts and statement.says in (Says.GAINS, Says.HEALS):  # play can multiply only damage and boons
        raise NotUnderstood
    if statement.says is Says.HALF:
        if scope.outcome is not Outcome.SAVED or scope.words or scope.roll is None:
            raise NotUnderstood
        yield _relief(clause, scope)
    elif statement.says is Says.INFLICTS:
        # "Creatures in the area are deafened" holds for as long as the spell does.
        is_so = not (scope.words or scope.roll) and setting.reading.lower(clause.span).startswith(("is ", "are "))
        is_so = is_so and bool(setting.duration) and "knocked" not in setting.reading.lower(clause.span)
        if _stands_by_itself(statement, scope, setting) or _is_no_plain_condition(statement, setting):
            raise NotUnderstood
        length = statement.period or (SPELLS_DURATION if is_so else None)
        if length and length.says is Says.CIRCUMSTANCE:  # "until it dies or the spell ends" is that long at most
            length = next((tail for tail in statement.tails if tail.says is Says.PERIOD), length)
        if length and not (scope.words or scope.roll or setting.duration) and _is_aura(length, setting):
            scope = replace(scope, words=scope.apart)
            fact = replace(fact, scope=scope)
        is_replacing = statement.is_instead and setting.reading.told.timed  # it may last as long as what it replaces
        if not length and is_replacing and clause.parts["conditions"] != "prone":
            raise NotUnderstood
        if not length and _has_unknown_length(statement, scope, setting):
            raise NotUnderstood
        lasts, period = setting.lasts(length)
        lasts = lasts if statement.period else setting.lasts_while(scope) or lasts
        lasts.pop("outlasts_rest", None)  # a rest ends only those conditions that the game says
        ends = filter(None, (length or setting.period_while(scope), *statement.tails))
        is_until_rest = any(end.has("rest") or UNTIL_RESTED.search(setting.reading.lower(end.span)) for end in ends)
        is_until_rest |= bool(length and length.has("duration") and UNTIL_RESTED.match(setting.duration))
        if is_until_rest and "lasts" not in lasts:
            lasts["ends_with_rest"] = True
        names, rolled = re.split(r",? and |, ", clause.parts["conditions"]), setting.rolled_length(length, scope)
        is_borrowed = names != ["prone"] and (length is None or length.has("duration"))  # its length is told elsewhere
        if is_borrowed and not (lasts or rolled) and setting.is_timed_otherwise(length, scope):
            raise NotUnderstood
        if length and length.has("duration") and (cast := _CAST_ROUNDS.fullmatch(setting.duration)):
            rolled = {"lasts": 1, "lasts_times": cast[1]}
        if rolled and length:
            if len(names) > 1 and re.search("d[0-9]", rolled["lasts_times"]):  # each would roll its own length
                raise NotUnderstood
            period = (length.span,)
        for name in names:
            fields = {"inflicts": setting.words.conditions[name], **lasts, **rolled}
            yield replace(fact, slot="inflicts", fields=fields, holds=(*fact.holds, *period))
    elif clause.has("removed"):
        yield removal_fact(statement, scope, setting)
    elif statement.says is Says.GAINS:
        track = clause.parts.get("track") or clause.parts["named_track"]
        if "insanity" not in setting.words.stats:
            raise NotUnderstood
        yield replace(fact, slot=_TRACKS[track], fields={_TRACKS[track]: _amount(clause, scope, setting)})
    elif statement.says is Says.HEALS:
        # In "you touch the target and heal 1d6 damage", it is the target that heals.
        described = " ".join(setting.reading.lower(other.clause.span) for other in setting.before)
        is_touched = (
            not clause.has_subject
            and re.match(r"you (?:touch|lay)", described)
            and "your" not in setting.reading.lower(clause.span)
        )
        is_for = statement.tail("to") and setting.reading.lower(statement.tails[0].span) not in (
            "to you",
            "to yourself",
        )
        if setting.is_thing and setting.reading.entry.standing and not (is_for or clause.has("patient")):
            raise NotUnderstood  # in a talent's "this heals 1d8 HP", that may be its user
        if is_touched or is_for or clause.parts.get("patient", "you") not in ("you", "yourself"):
            scope = replace(scope, whom=Whom.TARGET, sufferer="target")
        is_beside_target = setting.duration and setting.reading.told.has_target and not setting.reading.told.has_acted
        if scope.whom is Whom.USER and is_beside_target and not (scope.words or scope.roll):
            scope = replace(scope, words=scope.apart)  # an action's own healing would go to its target
        healed = _amount(clause, scope, setting)
        yield replace(fact, slot="heals", scope=scope, fields={"heals": healed, **least_rank(clause.parts, healed)})
    else:
        yield _damage(statement, fact, setting)


def _stands_by_itself(statement: Statement, scope: Scope, setting: Setting) -> bool:
    """Returns whether "Any creature there is dazed for as long as…" got an earlier sentence's trigger."""
    given = (*scope.words, *(scope.roll.scope.words if scope.roll and not statement.outcome else ()))
    is_carried = any(words in given for words in setting.reading.told.carried)
    return is_carried and bool(_STATE_OF_ANYONE.match(setting.reading.words, statement.clause.start))


def _is_no_plain_condition(statement: Statement, setting: Setting) -> bool:
    """Returns whether it is "its senses are confused", "it is compelled by anyone who rides it" or the like."""
    is_part = re.fullmatch(r"(?:the target's|its|their) (?!body)\w+", lowered(setting.subject_words))
    is_delayed = any(setting.reading.lower(other.span) == "after" for other in statement.circumstances)
    return (
        bool(is_part)
        or is_delayed
        or any(setting.reading.lower(tail.span).startswith("by any") for tail in statement.tails)
    )


def _is_aura(length: Clause, setting: Setting) -> bool:
    """Returns whether it holds "for as long as it remains" somewhere, without anything being used."""
    return "as long as" in length.parts.get("word", "") and not setting.reading.told.is_used


def _has_unknown_length(statement: Statement, scope: Scope, setting: Setting) -> bool:
    """Returns whether a condition without a period seems to last as long as something else that the text has timed."""
    reading = setting.reading
    if _AS_ANOTHER.search(reading.words):
        return True
    if reading.lower(statement.clause.span).startswith(("is ", "are ")) and any(
        other.period for other in setting.before
    ):
        return not (
            statement.circumstances or setting.before[-1].circumstances
        )  # "it cannot act for 1 minute and is defenseless"
    is_while = setting.is_state and any(_WHILE.match(lowered(words)) for words in scope.words)
    return is_while and reading.told.period is not None and setting.period_while(scope) is None


def _relief(clause: Clause, scope: Scope) -> Fact:
    return Fact("relief", clause.span, scope, {} if clause.has("none") else {"save_halves": True}, holds=held(clause))


def _may_be_bare(statement: Statement, scope: Scope, setting: Setting) -> bool:
    """Returns whether an amount without a verb has one before it, or is all that a short text says."""
    if scope.outcome is Outcome.HIGH:
        return True
    kinds = (statement.says,) if statement.says in (Says.GAINS, Says.INFLICTS) else (Says.TAKES, Says.DEALS)
    if setting.before and setting.before[-1].says in kinds:
        return not statement.clause.has("extra") or statement.has_own_circumstance
    is_opening = all(earlier.says in (Says.USES, Says.USE, Says.COST) for earlier in setting.before)
    return statement.says is Says.DEALS and setting.reading.told.is_first and is_opening


def _damage(statement: Statement, fact: Fact, setting: Setting) -> Fact:
    clause, scope = statement.clause, fact.scope
    amount = _amount(clause, scope, setting)
    least = least_rank(clause.parts, amount)
    if scope.roll and "adds_to" in scope.roll.fields and not clause.has("extra"):
        raise NotUnderstood  # it may replace the weapon's damage, or add to it
    if setting.is_thing and OF_TARGET in amount and scope.whom is Whom.OTHERS:
        raise NotUnderstood  # play knows the Health of no weapon or wall
    if any(_BESIDE_WEAPON.match(setting.reading.lower(tail.span)) for tail in statement.tails):
        raise NotUnderstood
    if statement.says is Says.DEALS and statement.tail("replaced") and not scope.roll:
        raise NotUnderstood  # it is the damage of other attacks
    if statement.has_own_circumstance and " plus " in clause.parts.get("harm", ""):
        raise NotUnderstood  # in "2d6 damage plus 1d6 damage if it is wet", that may hold for the last part alone
    if setting.reading.words.endswith("by ", 0, clause.span[0]):
        raise NotUnderstood  # "it is broken by dealing it 5 damage" is not what the action deals
    if statement.says is Says.DEALS and _OUTCOME_AS_SUBJECT.fullmatch(setting.reading.lower(clause.subject)):
        raise NotUnderstood  # it does not say of which roll
    if clause.has("extra") and _ANY_OUTCOME.search(setting.reading.words):  # a save would halve it with the rest
        raise NotUnderstood
    if clause.has("of_attack") and (clause.link or scope.outcome is not Outcome.HIT):
        raise NotUnderstood
    if clause.has("extra") and [setting.reading.lower(tail.span) for tail in statement.tails] == ["from your attacks"]:
        if not setting.reading.entry.standing or statement.period or scope.roll or not clause.has_subject:
            raise NotUnderstood
        words = (
            *(words for words in scope.words if words != setting.subject_words),
            f"against {lowered(setting.subject_words[0])}{setting.subject_words[1:]}",
        )
        fields = {"damage": amount, "adds_to": AddsTo.ATTACK}
        return Fact(
            "extra", clause.span, replace(scope, words=words).concerning(Whom.USER), fields, Applies.ADDED, fact.holds
        )
    if clause.has("extra") and any(
        _FROM_OTHER_HITS.match(setting.reading.lower(tail.span)) for tail in statement.tails
    ):
        raise NotUnderstood
    if clause.has("bare") and setting.counts(statement, scope) and fact.applies is not Applies.ADDED:
        raise NotUnderstood  # as a row of its own, it would not share the first amount's save
    if any(clause.has("extra") or count.start > clause.start for count in setting.counts(statement, scope)):
        return replace(fact, slot="damage", fields={"damage": amount, "multiplies": Multiplies.DAMAGE})
    is_always = not scope.words and scope.outcome is Outcome.ALWAYS
    if scope.whom is Whom.USER and is_always and amount.isdecimal():
        return replace(fact, slot="cost", fields={"cost": int(amount), "cost_of": setting.words.health})
    if statement.says is Says.DEALS and is_always and not _is_dealt(statement, setting):
        scope = replace(scope, words=scope.apart)
    return replace(fact, slot="damage", scope=scope, fields={"damage": amount, **least})


def _is_dealt(statement: Statement, setting: Setting) -> bool:
    """Returns whether the action deals this damage itself. A blade that it makes may deal damage too."""
    clause = statement.clause
    if statement.tail("to") or clause.has("hit", "bare"):
        return True
    subject = lowered(setting.quote(clause.subject))
    if re.fullmatch(r"a hit|th(?:e|is) spell", subject):
        return True
    is_described = any(earlier.says is Says.DESCRIPTION for earlier in setting.before)
    return not is_described and (
        not subject or (setting.reading.told.is_first and subject in ("it", "you", "the attack"))
    )


def _amount(clause: Clause, scope: Scope, setting: Setting) -> str:
    """Returns the amount with what it grows by: "1d6+[rank]d6"."""
    parts, amount = clause.parts, _plain_amount(clause, scope, setting)
    if "per" not in parts:
        if "growing" in parts:
            raise NotUnderstood
        return amount
    stats, is_for_user = setting.words.stats, scope.whom is Whom.USER
    growing = multiplied(tidy(parts.get("growing", amount)), parts["per"], stats, is_for_user=is_for_user)
    return f"{amount}+{growing}" if "growing" in parts else growing


def _plain_amount(clause: Clause, scope: Scope, setting: Setting) -> str:
    parts, stats = clause.parts, setting.words.stats
    if "harm" not in parts:
        if clause.has("dealt"):
            if "healing rate" not in stats or scope.whom is not Whom.USER:
                raise NotUnderstood
            return "[dealt]/2" if clause.has("half") else "[dealt]"
        if clause.has("all"):  # no damage is ever more than that
            return formula("its health", stats, is_for_user=scope.whom is Whom.USER)
        words = parts.get("worded") or parts.get("rate") or parts.get("counted") or parts["amount"]
        if clause.says is Says.DEALS and re.search(r"\bits\b", words) and setting.is_creature:
            raise NotUnderstood  # that may be whoever deals it
        return formula(words, stats, is_for_user=scope.whom is Whom.USER, is_healed=clause.says is Says.HEALS)
    terms = re.findall(AMOUNT, parts["harm"])
    amount = "+".join(map(tidy, terms))
    sourced = parts_told(terms[0], setting.reading.words[clause.start :]) if terms[1:] else ()
    if len(sourced) == len(terms) and len({part.source for part in sourced}) > 1:  # a target may resist only some
        return joined(sourced)
    return amount
