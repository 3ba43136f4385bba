"""Works out the facts of a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grimsheet.content.prose.checks import check_names, check_statement
from grimsheet.content.prose.clauses import ADDITIONS, RESULTS, ROLLS, Clause, NotUnderstood, Says
from grimsheet.content.prose.continuity import HEDGES, Continuity
from grimsheet.content.prose.effects import bonus_fact
from grimsheet.content.prose.facts import Fact, Scope
from grimsheet.content.prose.limits import limit_facts
from grimsheet.content.prose.measures import measures_in
from grimsheet.content.prose.narrative import Reading
from grimsheet.content.prose.other_rolls import boons_fact, extra_damage_fact
from grimsheet.content.prose.part import HARMS, TICKS
from grimsheet.content.prose.recoveries import expended_fact
from grimsheet.content.prose.referents import Referents
from grimsheet.content.prose.results import modifier_fact, result_facts, roll_facts
from grimsheet.content.prose.scopes import STATE, Scopes
from grimsheet.content.prose.setting import COUNTS, Setting
from grimsheet.content.prose.settled import (
    killing_fact,
    living_facts,
    longer_fact,
    settled_fact,
    substitute_fact,
    unfrightened_fact,
)
from grimsheet.content.prose.shares import taken_fact, without_idle_halves
from grimsheet.content.prose.statements import Statement, statements
from grimsheet.content.prose.subjects import USER
from grimsheet.core.actions.action import Whom

_STRIKE = re.compile(
    r"(?P<you>you )?(?:make (?:an?|one) (?:(?:melee )?weapon attack|unarmed strike"
    r"|attack(?: against (?:it|the target))?(?= with| using))"
    r"|attack the target)(?:(?<!attack)(?<!target)(?<! it)|(?<=weapon attack)| (?:with|using) (?:an?|one) "
    r"(?:(?:melee |ranged )?weapon|unarmed strike))"
)
_NAMES_ENTRY = re.compile(r"\buses? this (?:talent|trait|ability|action)\b|^you can use [\w' ]+ a number of times")
_THIS_ROLL = re.compile(
    r"(?:the|this|that|its|your|their) (?:(?:\w+ )?(?:attack|challenge) )?(?:rolls?|saves?)|it|the attack"
)
_AGAINST_SOME = re.compile(r"against (?:an? |any )?(?:\w+ )?(?:target|creature)")
# An amount that grows by one of these is not the amount, and no field can name what it grows by.
_GROWS = re.compile(r"(?:per|for (?:each|every)) (?:\w+ )?(?:point|rank|level|\[?di[ec]|template|md\b)")
_DECIDES_FATE = re.compile(r"\bhealth\b|\b(?:dies|die(?!\])|killed|slain|destroyed|incapacitated)\b")
_LIMITS_HEALTH = re.compile(r"Health.* (?:or|than) | or \w+ Health")
_NAMES_SCORE = re.compile(r"[A-Z]|failures")  # a measure writes only scores with capitals
_ALWAYS_GIVES = re.compile(r"(?:the|this|that|it|its|you|your|which)\b", re.IGNORECASE)
_ONLY_ONCE = re.compile(r"\bcharacter creation\b|\bwhen you (?:gain|take|choose) this (?:template|talent|path)\b")
_USED_AT_WILL = re.compile(r"(?:you|the [\w -]{1,30}) (?:can use|uses) an action\b(?!.*\b(?:when|if)\b)")
_GROWS_BY_STAT = re.compile(r"(?:per|for (?:each|every)) (?:point|rank|level)\b")
_DENIED = re.compile(r"(?:\bnot|n't|\bnever|\bwithout|\bwould) $")
_DESCRIBED_FACTS = (settled_fact, longer_fact, substitute_fact, killing_fact, unfrightened_fact)
_ADDITION_FACTS = {
    Says.BONUS: bonus_fact,
    Says.RESISTS: taken_fact,
    Says.BOONS: boons_fact,
    Says.EXTRA_DAMAGE: extra_damage_fact,
}


def sentence_facts(reading: Reading, clauses: Sequence[Clause]) -> list[Fact]:
    """Returns what the sentence says, and changes `reading.told` to suit. Raises NotUnderstood."""
    return _Meaning(reading, statements(without_idle_halves(clauses, reading.words))).facts()


class _Meaning:
    def __init__(self, reading: Reading, said: Sequence[Statement]) -> None:
        self._reading, self._told, self._said = reading, reading.told, said
        self._referents = Referents(reading)
        self._scopes = Scopes(reading, self._referents, said)

    def facts(self) -> list[Fact]:
        reading = self._reading
        continuity = Continuity(reading, self._referents, self._scopes, self._said)
        continuity.begin()
        facts: list[Fact] = []
        scope = Scope()
        for at, statement in enumerate(self._said):
            check_statement(statement, self._said, reading)
            if statement.says in ADDITIONS or (
                statement.says is Says.INFLICTS and len(self._said) == 1 and not statement.circumstances
            ):
                statement.period = statement.period or reading.listing.period
            self._find_strike(statement)
            self._referents.follow(statement)
            if reading.entry.own_name and statement.says in (*ADDITIONS, Says.HEALS) and self._referents.is_unknown:
                raise NotUnderstood  # "it" may be the creature itself
            scope = self._scopes.of(statement)
            own = list(self._facts_of(statement, scope, self._said[:at]))
            is_about_dead = any(fact.slot == "kills" for fact in facts)  # "it dies, its bones crumbling"
            facts += [*own, *(() if is_about_dead else self._measures(statement, own, scope))]
            continuity.note(statement, own, scope)
        if reading.told.is_first:
            facts += living_facts(reading.words)
            is_described = not any(fact.slot in (*TICKS, *HARMS, "heals") or fact.scope.words for fact in facts)
            facts += [Fact("described_use", (0, 0))] if is_described and _USED_AT_WILL.match(reading.words) else []
        check_names(facts, reading)
        facts = self._with_limits_placed(facts)
        continuity.carry_on({fact.slot for fact in facts} - {"limit", "measures", "threshold", "expends"}, scope)
        return facts

    def _find_strike(self, statement: Statement) -> None:
        """Makes an attack of a description in which its user attacks with a weapon, as a part of the action."""
        reading, clause = self._reading, statement.clause
        found = _STRIKE.match(reading.words, clause.start) if statement.says is Says.DESCRIPTION else None
        if found is None or reading.entry.own_name or " each " in reading.lower(clause.span):
            return
        if found["you"] or self._referents.subject in (None, USER):
            rest = {"foe": (min(found.end(), clause.end), clause.end)}
            statement.clause = clause._replace(says=Says.ATTACK, parts={"strike": ""}, free=rest)

    def _with_limits_placed(self, facts: list[Fact]) -> list[Fact]:
        """Gives "once per round" to the situation that it limits. Within a spell's duration it limits no casting."""
        reading, told = self._reading, self._told
        uses = next((fact for fact in facts if fact.slot == "uses"), None)
        if uses is None:
            return facts
        limited = next(
            (fact for fact in facts if fact.scope.words and fact.slot not in ("uses", "limit", "measures", "expends")),
            None,
        )
        is_after_others = (told.has_acted and (limited or told.carried)) or (limited and not told.is_first)
        is_later = reading.entry.duration or reading.outer or is_after_others
        names_entry = _NAMES_ENTRY.search(reading.words) or all(other.clause.has("spent") for other in self._said)
        is_of_entry = names_entry and not (reading.entry.duration or reading.outer)
        is_users = self._referents.subject is None or not uses.scope.words or self._referents.is_user
        if is_of_entry or (is_users and not is_later):
            placed = replace(uses, scope=Scope(apart=uses.scope.apart))
        elif limited:
            placed = replace(uses, scope=replace(limited.scope, roll=None), applies=limited.applies)
        else:
            placed = replace(uses, scope=Scope((*reading.outer, reading.whole)))
        # In "Once per day, you can deflect a spell", the uses are for what the sentence describes.
        is_described = any(statement.says is Says.DESCRIPTION for statement in self._said) and not limited
        described = [Fact("described_use", uses.span)] if is_described and not is_of_entry else []
        return [fact for fact in facts if fact is not uses] + [placed, *described]

    def _facts_of(self, statement: Statement, scope: Scope, before: Sequence[Statement]) -> Iterator[Fact]:
        reading, told, subject = self._reading, self._told, self._referents.subject
        circumstances = [clause for clause in statement.circumstances if clause.says is Says.CIRCUMSTANCE]
        told_when = [reading.lower(clause.span) for clause in circumstances]
        is_state = all(
            STATE.match(words) or (statement.clause.has("extra") and COUNTS.match(words)) for words in told_when
        )
        setting = Setting(
            reading,
            subject,
            before,
            subject_words=reading.quote(self._referents.span),
            is_standing=reading.entry.standing and not (told.is_used or told.has_acted or self._scopes.acts),
            is_state=is_state and not (subject and subject.is_later),
        )
        roll = self._modified_roll(statement, before) if statement.says is Says.BOONS else None
        is_countable = roll and setting.counts(statement, replace(scope, roll=roll))
        if statement.says in (*RESULTS, *ADDITIONS) and not is_countable and any(map(_GROWS.match, told_when)):
            raise NotUnderstood
        if statement.says in ROLLS:
            yield from roll_facts(statement, scope, setting)
        elif statement.says in RESULTS:
            yield from result_facts(statement, scope, setting)
        elif roll:
            giver = reading.quote(self._referents.span) if statement.clause.has("given") else None
            words = tuple(
                quote for quote in self._scopes.own_words(statement) if quote not in (giver, *roll.scope.words)
            )
            words += tuple(reading.quote(tail.span) for tail in statement.tails if tail.has("purpose"))
            if giver and not words and not _ALWAYS_GIVES.match(giver):  # only such targets give them
                words = (giver,)
            yield modifier_fact(statement, replace(scope, words=words, roll=roll), setting)
        elif statement.says in ADDITIONS:
            yield _ADDITION_FACTS[statement.says](statement, scope, setting)
        elif statement.says in (Says.USES, Says.COST, Says.PAUSE, Says.REGAINS):
            yield from limit_facts(statement, scope, setting)
        elif statement.says is Says.DESCRIPTION:
            found = (read(statement, scope, setting) for read in _DESCRIBED_FACTS)
            yield from filter(None, found)
        elif statement.clause.has("expended"):
            yield expended_fact(statement, scope, setting)
        acting = [other for other in (*before, statement) if other.says in (*ROLLS, *RESULTS)]
        for clause in circumstances if acting == [statement] else ():
            if self._scopes.repeats(clause):
                yield Fact("repeats", clause.span, scope, {"repeats": True})

    def _modified_roll(self, statement: Statement, before: Sequence[Statement]) -> Fact | None:
        """Returns the roll of this text that the boons are for, if there is one."""
        clause, told, referents = statement.clause, self._told, self._referents
        if clause.has("elliptic"):
            at = next((at for at in reversed(range(len(before))) if before[at].says in (*ROLLS, Says.BOONS)), None)
            if at is None:
                return None
            return told.roll if before[at].says in ROLLS else self._modified_roll(before[at], before[:at])
        rolls = clause.parts.get("rolls", "")
        purpose = statement.tail("purpose")
        is_for_others = purpose and not _AGAINST_SOME.match(self._reading.lower(purpose.span))
        if not _THIS_ROLL.fullmatch(rolls) or is_for_others or statement.period:
            return None
        roll = told.attack if "attack" in rolls and told.roll and told.roll.slot == "save" else told.roll
        if roll is None or (re.search("challenge|save", rolls) and roll.slot == "attack"):
            return None
        if "adds_to" in roll.fields and statement.circumstances:  # a tick cannot have ticks of its own
            return None
        if rolls.startswith("your") and clause.has("given") and roll.slot == "attack":
            return roll
        is_users_roll = roll.slot == "attack" or roll.scope.whom is Whom.USER
        is_anyones = (
            referents.subject is None or referents.is_thing or (self._reading.entry.own_name and "attack" in rolls)
        )
        return roll if is_anyones or referents.is_user == is_users_roll else None

    def _measures(self, statement: Statement, own: Sequence[Fact], scope: Scope) -> Iterator[Fact]:
        """Yields the distances, times, limits and counts in the words around what the fields hold."""
        reading, told, clause = self._reading, self._told, statement.clause
        if own and own[0].slot not in (
            "modifier",
            "relief",
            "in_text",
            "settles",
            "longer",
            "expends",
            "unfrightened",
            "",
        ):
            scope = own[0].scope
        spans = [clause.subject, *clause.free.values(), *(tail.span for tail in statement.tails)]
        spans += [clause.span] if statement.says is Says.DESCRIPTION else []
        period = statement.period
        if period and period is not reading.listing.period and not any(period.span in fact.holds for fact in own):
            spans.append(period.span)
        frames = [frame.subject if frame.says is Says.USE else frame.span for frame in statement.circumstances]
        for span, measure, is_rolled in measures_in(reading.words):
            within = next((frame for frame in (*frames, *spans) if frame[0] <= span[0] < frame[1]), None)
            if within is None:
                continue
            fact, quote = Fact("measures", span, scope, {"measures": [measure]}, holds=(span,)), reading.quote(span)
            is_limit = not is_rolled and (within in frames or any(quote in words for words in scope.words))
            is_fatal = is_limit and _DECIDES_FATE.search(reading.words) and _NAMES_SCORE.search(measure)
            is_denied = _DENIED.search(reading.words, max(within[0], span[0] - 20), span[0])
            if is_rolled and (is_denied or self._has_alternatives or _ONLY_ONCE.search(reading.words)):
                yield Fact("", span)  # play could not tell whether to roll it
            elif _GROWS_BY_STAT.search(reading.words, span[1], within[1]):
                yield Fact("", span)
            elif not measure:
                yield replace(fact, slot="threshold", scope=Scope(), fields={})
            elif statement.says is Says.DESCRIPTION and not own and (is_fatal or _LIMITS_HEALTH.search(measure)):
                yield Fact("", span)  # play would neither check the limit nor act on it
            elif own and statement.says is not Says.DESCRIPTION and measure.startswith(("maximum", "minimum")):
                yield Fact("", span)  # no field caps an amount
            elif is_limit and not (reading.passage.option and within not in frames):  # it would leave its row
                yield replace(fact, slot="limit", scope=Scope(apart=(quote,)))
            elif within in frames and reading.lower(within).startswith("after"):  # it must be known beforehand
                yield replace(fact, scope=Scope((*reading.outer, *told.carried), scope.apart))
            elif is_rolled and statement.says is Says.DESCRIPTION and not (scope.words or scope.roll):
                # Play rolls a measure as the action is used, which is too soon for one that may be for later.
                is_later = "[" not in measure and self._may_be_later(statement)
                is_carried = any(told.roll is not None or words in told.previous for words in told.carried)
                own_words = scope.apart if is_later or told.carried else ()
                yield replace(fact, scope=replace(scope, words=told.carried if is_carried else own_words))
            else:
                yield fact

    @property
    def _has_alternatives(self) -> bool:
        """Whether the sentence gives one rolled measure or another: "1d6 rats if it is dark, or 2d6 rats if not"."""
        rolled = [span for span, _, is_rolled in measures_in(self._reading.words) if is_rolled]
        between = self._reading.words[rolled[0][1] : rolled[-1][0]] if rolled[1:] else ""
        return " or " in between and " if " in between

    def _may_be_later(self, description: Statement) -> bool:
        reading, told = self._reading, self._told
        is_running = bool(reading.entry.duration) or told.has_acted
        is_optional = is_running and any(frame.has("may") for frame in description.circumstances)
        is_hedged = self._scopes.hedge or HEDGES.search(reading.lower(description.clause.span))
        waits = any(
            not STATE.match(reading.lower(frame.span)) and frame.start > description.clause.start
            for frame in description.circumstances
        )
        return bool(told.doubted or told.is_aside or is_optional or is_hedged or waits)
