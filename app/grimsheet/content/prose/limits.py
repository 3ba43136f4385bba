"""Turns a statement of how often an action can be used, or of what it costs, into facts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grimsheet.content.prose.clauses import NotUnderstood, Says
from grimsheet.content.prose.facts import Fact, Scope
from grimsheet.content.prose.figures import count_of, lowered
from grimsheet.content.prose.recoveries import castings_fact, raised_talent
from grimsheet.content.prose.setting import Setting, held
from grimsheet.content.prose.statements import Statement
from grimsheet.core.actions.action import Applies, Period, Whom

_PERIODS = {"round": Period.ROUND, "turn": Period.ROUND, "rest": Period.REST, "day": Period.DAY, "night": Period.DAY}
_ONCE_USED = re.compile(
    r"(?:once|after) (?:you|it|(?:the|an?) [\w -]{1,30}) (?:uses?|ha(?:ve|s) used|makes?(?= this attack)|do"
    r"(?:es)?) [\w' -]{1,40}"
)
_RENEWED = re.compile(r"\bregains? (?:\w+ ){0,2}uses\b[^.]* completes? a rest")


def limit_facts(statement: Statement, scope: Scope, setting: Setting) -> Iterator[Fact]:
    """Yields how often the action can be used, or what it costs."""
    clause = statement.clause
    parts = clause.parts
    own = (setting.quote(other.span) for other in statement.circumstances if other.says is Says.CIRCUMSTANCE)
    is_sometimes = statement.outcome or (clause.has("spent") and not all(map(_is_any_use, own)))
    if statement.says is Says.USES and is_sometimes:  # only some uses would count
        raise NotUnderstood
    if statement.says is Says.COST:
        yield Fact(
            "cost",
            clause.span,
            scope,
            {"cost": count_of(parts["count"]), "cost_of": parts["track"]},
            holds=held(clause),
        )
    elif statement.says is Says.PAUSE:
        lasts, _ = setting.lasts(clause)
        if scope.whom is not Whom.USER or "lasts" not in lasts:
            raise NotUnderstood
        words = tuple(quote for quote in scope.words if not _is_any_use(quote))
        # A spell says this of the last thing that it allows, and not of its casting.
        applies = Applies.ADDED if setting.duration and not words else Applies.ALONE
        yield Fact("pause", clause.span, replace(scope, words=words), {"pause": lasts["lasts"]}, applies, held(clause))
    elif statement.says is Says.REGAINS and clause.has("count"):
        yield castings_fact(statement, scope, setting)
    elif statement.says is Says.REGAINS:
        words = scope.words or scope.apart
        if scope.whom is not Whom.USER:
            raise NotUnderstood
        yield Fact("regains", clause.span, replace(scope, words=words), {"regains_use": True}, holds=held(clause))
    elif "again" in parts:
        yield Fact("uses_per", clause.span, holds=held(clause))
    else:
        count = count_of(parts.get("word") or parts.get("count", "1"))
        uses = setting.words.stats.get(parts["stat"], "level") if "stat" in parts else count
        if clause.has("templates"):
            uses = "ranks"
        if clause.has("unrenewed") and not _RENEWED.search(setting.reading.entry.text):
            raise NotUnderstood  # nothing says when they come back
        if clause.has("plus", "half"):
            uses = "+".join(filter(None, (parts.get("plus"), f"[{uses}]" + "/2" * clause.has("half"))))
        if clause.has("own") and scope.whom is not Whom.USER:
            raise NotUnderstood
        fields: dict[str, Any] = {"uses": uses, "uses_per": _PERIODS.get(parts.get("period", "rest"), Period.FIGHT)}
        if clause.has("talent"):
            fields["uses_of"] = raised_talent(statement, scope, setting)
            fields["uses_per"] = fields["uses_per"] if "period" in parts else None  # or else as that talent has it
        yield Fact("uses", clause.span, scope, fields, holds=held(clause))


def _is_any_use(circumstance: str) -> bool:
    return bool(_ONCE_USED.fullmatch(lowered(circumstance)))
