"""Works out what the clauses of a sentence mean, given the sentences before it: who suffers what, and when."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from typing import Any

from grimsheet.content.prose.additions import ADDITIONS, Scope, addition_fields, imposed_fields
from grimsheet.content.prose.figures import AMOUNT, COUNT, FIGURE, count_of, tidy
from grimsheet.content.prose.grammar import LONGEST_SENTENCE, Clause, Says, Vocabulary, Who
from grimsheet.core.actions.action import Period

_PERIODS = {"round": Period.ROUND, "turn": Period.ROUND, "rest": Period.REST, "day": Period.DAY, "night": Period.DAY}
_SHARES = {"": "", "half": "/2", "twice": "×2", "double": "×2", "three times": "×3"}
_DURATION = re.compile(rf"(?P<length>{COUNT}) (?P<unit>round|turn|minute|hour)s?(?:; see the effect)?\.?")
_NAMES_TARGET = re.compile(r"\b(?:target|creature|victim|enem|foe|against|object)")
# What follows a sentence with one of these may happen only then, or be what something else does.
_SETS_CONDITION = re.compile(
    r"^(?:if|when|whenever|while|until|once|after|at the (?:end|start)|each (?:time|round|turn)|any time"
    r"|for the duration"
    r"|the (?:next|first) time)\b|\bcan also use an? (?:triggered )?action\b"
    r"|\b(?:(?<!space it )enters?|(?:end|start) of (?:each|a|every)"
    r"|(?<!you )can (?:use|attack))\b"
)
# Where nothing lasts, this only tells how the action unfolds: "When it strikes, it explodes".
_UNFOLDS = re.compile(r"when (?:it|you (?:finish|cast|land)|the (?!target|creature)\w+)\b")
_CHANGES_ROLL = re.compile(
    r"(?!.*\bmakes? an? )[^;]*\bmakes? the (?:attack )?roll (?:twice|with \w+ \w+)(?: if [^;]*)?\.?$"
)
_ONLY_OBJECTS = re.compile(r"(?!.*(?:creature|target))(?:\w+ ){0,3}objects?\b")
_BYSTANDERS = ("each ", "any ", "every", "all ", "creatures")
_IS_ROLL = re.compile(r"\b(?:rolls?|saves?|attacks?)\b")
_RESULTS = (Says.TAKES, Says.DEALS, Says.HEALS, Says.INFLICTS, Says.MADDENS, Says.HALF, Says.OTHER_FIGURE)


class NotUnderstood(Exception):
    """The clauses of a sentence are known, but not what they mean together."""


class Outcome(Enum):
    """The result of a roll on which something depends."""

    ALWAYS = auto()
    HIT = auto()
    HIGH = auto()  # an attack roll of 20+
    FAILED = auto()  # the target's save
    SAVED = auto()


@dataclass(frozen=True, eq=False)
class Fact:
    """One thing that a sentence says. Two facts with one slot cannot both be held, and one without is never held."""

    slot: str
    start: int
    end: int
    fields: Mapping[str, Any] = field(default_factory=dict)
    outcome: Outcome = Outcome.ALWAYS


class Narrative:
    """Follows one text from sentence to sentence."""

    def __init__(self, words: Vocabulary, duration: str, standing: bool) -> None:
        self._words, self._duration, self._standing = words, duration, standing
        self._roll: Says | None = None  # the last roll, if it was understood
        self._outcome = Outcome.ALWAYS  # with which the sentence before ended
        self._is_first, self._has_attack = True, False
        self._has_target = self._is_conditional = self._is_used = self._has_result = False

    @property
    def is_conditional(self) -> bool:
        """Whether what comes next may happen only at some later time, or in some cases."""
        return self._is_conditional

    def pass_over(self, sentence: str) -> None:
        """Notes a sentence that was not understood, since what follows may depend on it."""
        if self._roll and len(sentence) < LONGEST_SENTENCE and _CHANGES_ROLL.match(sentence):
            return
        if _IS_ROLL.search(sentence):
            self._roll, self._is_conditional = None, True
        is_at_once = sentence.startswith("when you cast th") or (not self._duration and _UNFOLDS.match(sentence))
        if _SETS_CONDITION.search(sentence) and not is_at_once:
            self._is_conditional = True
        self._has_target |= bool(_NAMES_TARGET.search(sentence))
        self._is_used |= "action" in sentence
        self._is_first = False

    def on_twenty(self, clauses: Sequence[Clause]) -> list[Fact]:
        """Returns the facts of a sentence under "Attack Roll 20+". Extra damage and a condition have fields."""
        if not clauses or not (clauses[0].who in (Who.TARGET, Who.IT) or _is_bare_extra(clauses[0])):
            raise NotUnderstood
        facts: list[Fact] = []
        for clause in clauses:
            span, is_target = (clause.start, clause.end), clause.who in (Who.TARGET, Who.IT, Who.NOBODY)
            if clause.says not in _RESULTS or "or" in clause.link or not is_target:
                if clause.says is not Says.DESCRIPTION or "or" in clause.link or not facts:
                    raise NotUnderstood
                facts.append(Fact("", *span))
            elif "extra" in clause.parts:
                facts.append(Fact("damage_20", *span, {"damage_20": tidy(clause.parts["amount"])}))
            elif clause.says is Says.INFLICTS and "until" not in clause.parts:
                fact, *others = self._condition(clause, Who.TARGET, Outcome.HIGH)
                fields = {f"{key}_20": value for key, value in fact.fields.items()}
                facts += [Fact("instead_20" if "instead" in clause.parts else "inflicts_20", *span, fields), *others]
            else:
                facts.append(Fact("", *span))
        return facts

    def facts(self, sentence: str, clauses: Sequence[Clause]) -> list[Fact]:
        """Returns what the sentence says. Raises NotUnderstood, and then has changed nothing that matters."""
        kinds = {clause.says for clause in clauses}
        if self._duration and self._roll is None and not self._has_result and _starts_afresh(clauses):
            self._is_conditional = False
        is_used = self._is_used or Says.USE in kinds
        scope = self._scope(sentence, clauses, is_used)
        facts: list[Fact] = []
        who, roll, outcome = Who.NOBODY, self._roll, Outcome.ALWAYS
        for at, clause in enumerate(clauses):
            who = self._subject(clause, who, has_target=any(before.who is Who.TARGET for before in clauses[:at]))
            if clause.says in (Says.ATTACK, Says.SAVE):
                facts += self._roll_facts(clause, who)
                roll = clause.says
                outcome = Outcome.FAILED if "or_else" in clause.parts else outcome
            elif clause.says is Says.OUTCOME and (clause.link or not at):
                outcome = _outcome(clause, roll)
            elif clause.says in _RESULTS:
                outcome = Outcome.HIT if "of_attack" in clause.parts else outcome  # for the rest of the sentence too
                own = _outcome_after(clauses, at, roll)
                if own is None and "or" in clause.link:  # an alternative, of which the text does not say when
                    raise NotUnderstood
                facts += self._result(clause, who, own or self._carried(outcome), clauses[:at])
            elif clause.says in ADDITIONS:
                facts.append(self._addition(clause, who, outcome, scope))
            else:
                facts += self._other(clause, who, clauses)
        self._roll, self._outcome, self._is_used, self._is_first = roll, outcome, is_used, False
        if Says.ATTACK in kinds and roll is Says.ATTACK:  # what comes next is what a hit does
            self._outcome = Outcome.HIT
        self._has_target |= bool(_NAMES_TARGET.search(sentence.lower())) or Says.SAVE in kinds
        self._has_attack |= Says.ATTACK in kinds
        self._has_result |= any(fact.slot in ("attack", "save", "damage", "heals") for fact in facts)
        self._is_conditional |= (
            scope.is_timed and clauses[0].says is Says.PERIOD and "duration:" not in sentence.lower()
        )
        return facts

    def _scope(self, sentence: str, clauses: Sequence[Clause], is_used: bool) -> Scope:
        """Returns when the sentence applies. Raises NotUnderstood for a condition that no field holds."""
        circumstances = [clause for clause in clauses if clause.says is Says.CIRCUMSTANCE]
        periods = [clause for clause in clauses if clause.says is Says.PERIOD]
        acts = any(clause.says in (*_RESULTS, Says.ATTACK, Says.SAVE, Says.COST) for clause in clauses)
        adds = any(clause.says in ADDITIONS for clause in clauses)
        # A text may open with what sets the whole of it off.
        is_trigger = self._is_first and not self._duration and clauses[:1] == circumstances
        is_trigger = is_trigger and bool(clauses) and clauses[0].parts["word"].startswith("when")
        is_trigger = is_trigger and (is_used or not self._standing)
        # In "it takes 1d6 damage and a -2 penalty to Speed for 1 round", the time is the penalty's alone.
        trails = any(
            before.says in ADDITIONS and clause in periods and not clause.link for before, clause in pairwise(clauses)
        )
        if len(circumstances) > 1 or len(periods) > 1 or (acts and ((periods and not trails) or self._is_conditional)):
            raise NotUnderstood
        if circumstances and (FIGURE.search(circumstances[0].parts["words"]) or not (adds or is_trigger)):
            raise NotUnderstood
        if circumstances and acts and not is_trigger:
            raise NotUnderstood
        circumstance = circumstances[0] if circumstances else None
        return Scope(
            circumstance=sentence[circumstance.start : circumstance.end] if circumstance else "",
            is_timed=bool(periods),
            lasts=self._rounds(periods[0].parts) if periods else None,
            is_standing=self._standing and not (is_used or self._has_result or self._is_conditional or acts),
            follows_condition=self._is_conditional,
        )

    def _subject(self, clause: Clause, before: Who, has_target: bool) -> Who:
        if clause.says is Says.USE:
            return Who.USER
        if clause.parts.get("it") == "which" or "given" in clause.parts:
            return Who.TARGET
        if clause.who is Who.IT:  # in a creature's text, it may well be the creature
            return Who.TARGET if self._has_target or has_target or (self._is_first and not clause.start) else Who.OTHER
        return before if clause.who is Who.NOBODY else clause.who

    def _carried(self, outcome: Outcome) -> Outcome:
        """A result that names no outcome goes on from the sentence before: "It also falls prone"."""
        return self._outcome if outcome is Outcome.ALWAYS and self._outcome is not Outcome.SAVED else outcome

    def _rounds(self, parts: Mapping[str, str]) -> int | None:
        """Returns a length of time in rounds. Without one of its own, it is the spell's duration."""
        if "unit" not in parts:
            duration = _DURATION.fullmatch(self._duration)
            return self._rounds(duration.groupdict()) if duration else None
        minute = self._words.minute
        return count_of(parts["length"]) * {"minute": minute, "hour": minute * 60}.get(parts["unit"], 1) or None

    def _roll_facts(self, clause: Clause, who: Who) -> Iterator[Fact]:
        parts, stats, span = clause.parts, self._words.stats, (clause.start, clause.end)
        boons = _boons(parts.get("count"), "good" in parts) or _boons(parts.get("later_count"), "later_good" in parts)
        if clause.says is Says.ATTACK:
            if who is Who.TARGET and clause.who is not Who.IT and clause.parts.keys().isdisjoint(("user", "other")):
                raise NotUnderstood
            fields: dict[str, Any] = {key: stats[parts[key]] for key in ("roll", "against") if key in parts}
            fields |= {"to_hit": int(parts["to_hit"])} if "to_hit" in parts else {}
            yield Fact("attack", *span, fields | ({"boons": boons} if boons else {}))
            if "choice" in parts:
                yield Fact("", *span)
            return
        key = stats.get(parts.get("stat", "save"))
        is_order = who is Who.NOBODY and "roll" in parts and "half" not in parts  # "Make a Will roll" is the user's
        if key is None or is_order or (who in (Who.USER, Who.OTHER) and "half" not in parts) or clause.who is Who.USER:
            raise NotUnderstood
        if self._has_attack and parts.get("target", "").startswith(_BYSTANDERS):  # they are not who was attacked
            raise NotUnderstood
        is_held = boons and self._words.save_boons
        yield Fact("save", *span, {"save": key} | ({"save_boons": boons} if is_held else {}))
        if boons and not is_held:
            yield Fact("", *span)
        if "half" in parts:
            yield Fact("relief", *span, {} if "none" in parts else {"save_halves": True})

    def _result(self, clause: Clause, who: Who, outcome: Outcome, before: Sequence[Clause]) -> Iterator[Fact]:
        parts, span = clause.parts, (clause.start, clause.end)
        target = parts.get("target", "")
        if "distance" in parts:  # it is a measure
            return
        if clause.says is Says.HALF:
            if outcome is not Outcome.SAVED:
                raise NotUnderstood
            yield Fact("relief", *span, {} if "none" in parts else {"save_halves": True})
        elif _is_bare_extra(clause):  # only "Attack Roll 20+" says what it adds to
            raise NotUnderstood
        elif "of_attack" in parts:  # "Attack its Agility for 4d6 damage"
            if clause.link or not before or before[-1].says is not Says.ATTACK:
                raise NotUnderstood
            yield Fact("damage", *span, {"damage": self._amount(parts)}, outcome)
        elif clause.says is Says.OTHER_FIGURE or outcome is Outcome.SAVED or "extra" in parts:
            yield Fact("", *span)
        elif clause.says is Says.HEALS:
            yield self._healing(clause, outcome)
        elif clause.says is Says.MADDENS:
            is_held = who is Who.TARGET and parts["amount"].isdecimal() and "insanity" in self._words.stats
            yield Fact("maddens", *span, {"maddens": parts["amount"]}, outcome) if is_held else Fact("", *span)
        elif clause.says is Says.INFLICTS:
            yield from self._condition(clause, who, outcome)
        elif _ONLY_OBJECTS.match(parts.get("to", target).removeprefix(" to ")):
            yield Fact("", *span)
        elif clause.says is Says.DEALS:
            if not _is_dealt(clause, outcome, before, self._is_first):
                raise NotUnderstood
            yield Fact("damage", *span, {"damage": self._amount(parts)}, outcome)
        elif self._has_attack and target.startswith(_BYSTANDERS) and "target" not in target[:12]:
            yield Fact("", *span)
        elif who is Who.TARGET or (who is Who.NOBODY and outcome is not Outcome.ALWAYS):
            yield Fact("damage", *span, {"damage": self._amount(parts)}, outcome)
        elif who in (Who.USER, Who.NOBODY) and outcome is Outcome.ALWAYS and self._amount(parts).isdecimal():
            yield Fact("cost", *span, {"cost": int(self._amount(parts)), "cost_of": self._words.health})
        else:
            yield Fact("", *span)

    def _amount(self, parts: Mapping[str, str]) -> str:
        if "stat" not in parts:
            return "+".join(map(tidy, re.findall(AMOUNT, parts.get("harm") or parts["amount"])))
        key = self._words.stats.get(parts["stat"] + parts.get("modifier", ""))
        if key is None:
            raise NotUnderstood
        return f"[{key}]"

    def _healing(self, clause: Clause, outcome: Outcome) -> Fact:
        parts, rate = clause.parts, self._words.stats.get("healing rate")
        if outcome is not Outcome.ALWAYS or not ("amount" in parts or rate):
            return Fact("", clause.start, clause.end)
        amount = tidy(parts["amount"]) if "amount" in parts else f"[{rate}]{_SHARES[parts.get('share', '')]}"
        return Fact("heals", clause.start, clause.end, {"heals": amount})

    def _condition(self, clause: Clause, who: Who, outcome: Outcome) -> Iterator[Fact]:
        parts, span = clause.parts, (clause.start, clause.end)
        is_timed = not parts.keys().isdisjoint(("unit", "duration"))
        if "instead" in parts and outcome is not Outcome.HIGH:
            raise NotUnderstood
        if who is not Who.TARGET and (who is not Who.NOBODY or outcome is Outcome.ALWAYS):
            yield Fact("", *span)
            return
        lasts = self._rounds(parts) if is_timed else None
        fields = {"inflicts": self._words.conditions[parts["condition"]]} | ({"lasts": lasts} if lasts else {})
        yield Fact("inflicts", *span, fields, outcome)
        if "second" in parts or "rolled" in parts or ("unit" in parts and not lasts):
            yield Fact("", *span)

    def _addition(self, clause: Clause, who: Who, outcome: Outcome, scope: Scope) -> Fact:
        is_own = who is Who.USER or not clause.parts.keys().isdisjoint(("your", "granted", "weapon2", "tradition2"))
        is_own |= clause.says is Says.EXTRA_DAMAGE and who is not Who.TARGET
        is_own |= who is Who.NOBODY and not self._has_target
        if "or" in clause.link:
            raise NotUnderstood
        if "given" in clause.parts or (who is Who.TARGET and not is_own):
            outcome = self._carried(outcome)
            slot, fields = ("", {}) if self._is_conditional else imposed_fields(clause, scope, self._words)
            return Fact(slot, clause.start, clause.end, fields, outcome)
        slot, fields = addition_fields(clause, scope, self._words) if is_own and outcome is Outcome.ALWAYS else ("", {})
        if not slot:
            raise NotUnderstood
        return Fact(slot, clause.start, clause.end, fields)

    def _other(self, clause: Clause, who: Who, clauses: Sequence[Clause]) -> Iterator[Fact]:
        parts, span = clause.parts, (clause.start, clause.end)
        if clause.says is Says.COST:
            yield Fact("cost", *span, {"cost": count_of(parts["count"]), "cost_of": parts["track"]})
        elif clause.says is Says.REPEATS:
            # Only the whole of a spell can repeat, and an attack roll is made anew by choice.
            is_whole = self._words.repeats and self._duration and not self._has_result
            if not is_whole or not any(
                other.says in (Says.TAKES, Says.DEALS, Says.HEALS, Says.SAVE) for other in clauses
            ):
                raise NotUnderstood
            if clause.start and not any("at_once" in other.parts for other in clauses):
                raise NotUnderstood
            yield Fact("repeats", *span, {"repeats": True})
        elif clause.says is Says.EACH and parts.get("thing", "target") not in ("target", "creature"):
            yield Fact("", *span)
        elif clause.says is Says.DESCRIPTION and "or" in clause.link and clause.start:
            if any(other.says in (*_RESULTS, *ADDITIONS) for other in clauses if other.start < clause.start):
                raise NotUnderstood  # what came before is one of two options
        elif clause.says is Says.USES and "again" not in parts:
            # A limit within a spell's duration, or on another talent, is not this action's.
            names_other = any(re.match(r"use\b", other.parts.get("words", "")) for other in clauses)
            if self._duration or names_other or who is Who.TARGET:
                raise NotUnderstood
            count = count_of(parts.get("word") or parts.get("count", "1"))
            uses = self._words.stats.get(parts["stat"], "level") if "stat" in parts else count
            yield Fact(
                "uses", *span, {"uses": uses, "uses_per": _PERIODS.get(parts.get("period", "rest"), Period.FIGHT)}
            )


def _starts_afresh(clauses: Sequence[Clause]) -> bool:
    """Returns whether a spell's sentence says what casting it does, whatever was said of its duration before."""
    if not clauses:
        return False
    return "at_once" in clauses[0].parts or (clauses[0].says is Says.ATTACK and clauses[0].who is Who.NOBODY)


def _is_bare_extra(clause: Clause) -> bool:
    """Returns whether the clause is no more than "2d6 extra damage"."""
    return clause.parts.keys() >= {"bare", "extra"}


def _boons(count: str | None, is_good: bool) -> int:
    return count_of(count) * (1 if is_good else -1) if count else 0


def _outcome(clause: Clause, roll: Says | None) -> Outcome:
    """Returns what "on a success" means after this roll."""
    if roll is Says.SAVE:
        return Outcome.SAVED if "good" in clause.parts else Outcome.FAILED
    if "good" in clause.parts and (roll is Says.ATTACK or clause.parts["good"] == "hit"):
        return Outcome.HIT
    raise NotUnderstood


def _outcome_after(clauses: Sequence[Clause], at: int, roll: Says | None) -> Outcome | None:
    """Returns the outcome that follows a result, as in "it takes 1d6 damage and falls prone on a failure"."""
    for clause in clauses[at + 1 :]:
        if clause.says is Says.OUTCOME:
            return None if clause.link else _outcome(clause, roll)
        if clause.says in (Says.ATTACK, Says.SAVE) or "or" in clause.link or ";" in clause.link:
            break
    return None


def _is_dealt(clause: Clause, outcome: Outcome, before: Sequence[Clause], is_first: bool) -> bool:
    """Returns whether the action deals this damage itself. A blade that it makes may deal damage too."""
    if "bare" in clause.parts:
        return is_first and all(earlier.says in (Says.USES, Says.USE, Says.COST) for earlier in before)
    if "to" in clause.parts or "hit" in clause.parts or outcome is not Outcome.ALWAYS:
        return True
    return not any(earlier.says is Says.DESCRIPTION for earlier in before) and (
        is_first or "dealer" not in clause.parts
    )
