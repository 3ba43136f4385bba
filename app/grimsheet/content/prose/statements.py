"""Gives each clause of a sentence the frames that govern it: its circumstances, its period and its outcome."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from grimsheet.content.prose.clauses import ADDITIONS, RESULTS, ROLLS, Clause, NotUnderstood, Says

_LASTS = re.compile(r"until|(?:for )?as long as|for a number of|for the rest of")
_EVENT = re.compile(r"when|at the|each|every|any time")
_CAN_LAST = (Says.INFLICTS, *ADDITIONS)


@dataclass(eq=False)
class Statement:
    clause: Clause
    circumstances: list[Clause] = field(default_factory=list)  # in the order of the text
    period: Clause | None = None
    outcome: Clause | None = None
    tails: list[Clause] = field(default_factory=list)  # the asides, and what else may end its period

    @property
    def says(self) -> Says:
        return self.clause.says

    @property
    def is_instead(self) -> bool:
        return "instead" in self.clause.parts.get("adverbs", "") or any(tail.has("instead") for tail in self.tails)

    @property
    def has_own_circumstance(self) -> bool:
        return any(clause.start > self.clause.start for clause in self.circumstances)

    def tail(self, kind: str) -> Clause | None:
        return next((tail for tail in self.tails if tail.has(kind)), None)


def statements(clauses: Sequence[Clause]) -> list[Statement]:
    """Returns a statement for each clause that is no frame. Raises NotUnderstood."""
    told: list[Statement] = []
    leading: list[Clause] = []
    period = outcome = None
    is_open = False  # whether a frame here would follow a statement, and not another leading frame
    for at, clause in enumerate(clauses):
        is_last = at + 1 == len(clauses)
        is_period = clause.says is Says.PERIOD or bool(_LASTS.match(clause.parts.get("word", "")))
        if clause.says not in (Says.OUTCOME, Says.PERIOD, Says.CIRCUMSTANCE, Says.ASIDE):
            if clause.is_linked_by("or") and told and told[-1].outcome is not outcome:
                outcome = None
            if clause.has_subject and clause.link:  # "it can swim, and you gain…"
                leading = [earlier for earlier in leading if not earlier.has("may")]
            told.append(Statement(clause, list(leading), period, outcome))
            leading += [clause] if clause.says is Says.USE else []
            is_open = clause.says not in (Says.USE, Says.USES)
        elif clause.says is Says.ASIDE:
            if told:
                told[-1].tails.append(clause)
        elif told and is_open and _trails(clause, is_last, is_period):
            if clause.says is Says.OUTCOME:
                _end_with_outcome(told, clause)
            elif is_period:
                _end_with_period(told, clause)
            else:
                _end_with_circumstance(told, clause)
                leading += [clause] if told[-1].says is Says.DESCRIPTION else []
        else:
            if is_open and (clause.is_linked_by(";") or clause.is_linked_by("or") or clause.is_linked_by("but")):
                leading = []
                period = outcome = None
            elif is_open and clause.says is Says.CIRCUMSTANCE:
                leading = [earlier for earlier in leading if earlier.parts.get("word") != clause.parts["word"]]
            if clause.says is Says.OUTCOME:
                outcome = clause
            elif is_period:
                period = period or clause
            else:
                leading.append(clause)
            is_open = False
            if is_last:
                told.append(
                    Statement(clause._replace(says=Says.DESCRIPTION, span=(clause.end, clause.end)), leading, period)
                )
    return told


def _trails(clause: Clause, is_last: bool, is_period: bool) -> bool:
    if not clause.link or (is_period and clause.link == "or"):
        return True
    if clause.says is Says.CIRCUMSTANCE:
        return not clause.has("leads")
    return is_last


def _end_with_outcome(told: list[Statement], outcome: Clause) -> None:
    """In "it takes 1d6 damage and falls prone on a failure", both depend on the failure."""
    for statement in reversed(told):
        is_other_way = statement.clause.is_linked_by("but") and statement is told[-1]
        if statement.says in ROLLS or (statement.outcome and not is_other_way):
            break
        statement.outcome = outcome
        if any(map(statement.clause.is_linked_by, ("or", ";", "but"))) or statement.clause.has_subject:
            break


def _end_with_period(told: list[Statement], period: Clause) -> None:
    """In "it takes 1d6 damage and a -2 penalty to Speed for 1 round", the time is the penalty's alone."""
    last = told[-1]
    if last.period and last.period.start > last.clause.start:  # "for 1 hour or until it is harmed"
        last.tails.append(period)
        return
    if last.says in (*RESULTS, *ROLLS) and last.says not in _CAN_LAST:
        if last.says is not Says.SAVE and not last.circumstances:
            raise NotUnderstood
        last.circumstances.append(period)
        return
    if last.period:  # "For 1 minute, whenever it is hit, it becomes dazed for 1 round"
        last.circumstances.insert(0, last.period)
    last.period = period
    for statement in reversed(told[:-1]) if last.says in ADDITIONS else ():
        if statement.says not in ADDITIONS or statement.period:
            break
        statement.period = period


def _end_with_circumstance(told: list[Statement], circumstance: Clause) -> None:
    """In "it must save or take 1d6 damage when it enters", the save also waits for that."""
    is_saved = len(told) > 1 and told[-2].clause.has("or_else") and _EVENT.match(circumstance.parts["word"])
    told[-2 if is_saved else -1].circumstances.append(circumstance)
    # In "you gain +1 Speed and +1 Defense while it is dark", both bonuses wait for the dark.
    for later, earlier in pairwise(reversed(told)) if circumstance.parts["word"] == "while" else ():
        if later.says is not Says.BONUS or later.clause.has_subject or earlier.has_own_circumstance:
            break
        earlier.circumstances += [circumstance] if earlier.says in ADDITIONS else []
