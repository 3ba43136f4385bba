"""Wordings that have no figure, yet call for a roll or change a number. Where no field holds one, it is unread."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from grimsheet.content.prose.clauses import any_of
from grimsheet.content.prose.figures import SAVE_BY_ATTRIBUTE

_ROLLS = (
    r"(?:an?|more) (?:successful )?\w+ (?:checks?|contest)\b|(?:(?<=can )|(?<=must )|(?<=need to ))test \w+",
    r"(?:pass|make|succeed|fail|require)\w* (?:on |at )?an? (?:\w+ ){0,2}test\b|make a (?:ranged|melee) attack\b",
    r"success on an? (?:\w+ )?attack roll\b|(?<!take )(?<!takes )(?:dis)?advantage\b|re-?roll",
)
_AMOUNTS = (
    r"(?:per|for (?:each|every)) (?:invested |magic )?(?:die|md)\b",
    r"(?:as|becomes) (?:a|your) (?:bonus|penalty)\b|(?:becomes? )?equal to\b|(?:defense|speed) (?:score )?equals ",
    r"(?:add|reduc|increas|lower|subtract|drop)\w* (?:your|its|the target's) (?:\w+ ){1,3}(?:by|to) (?![0-9])"
    r"(?=[^.]*\b(?:damage|hp|health|defense|speed|score|roll|save|attack))",
    r"(?:is|are) cumulative|unlimited uses|for each rank|\w+ once, regardless",
    r"(?:an?|pick|choose|up to|for) (?:dice|sum) (?:hd|\w+s)\b",
    r"maximum damage|the same (?:bonus|penalty)|equivalent to (?:your|its)|removes? all (?:insanity|corruption)",
    r"(?:in place|instead) of (?:th(?:e|at) attribute|its defense)|substitut\w+ \w+ for the attribute",
    r"(?:as|this) (?:much|many) (?:\w+ )?(?:damage|hp)|by the hd of|gain an action|(?<=is )0 or (?:lower|less)",
    r"heal by as much\b|as (?:much|many) [^,;]{1,80} as (?:you have|your)\b|an (?:additional|extra) attack\b|x\]",
    r"ignores? th(?:e|is) eff ?ect(?=\.?$)|adds? (?:your|its) \w+ (?:modifier|score)|(?:per|for each) rank\b",
)
_LIMITS = (
    r"(?<!not )regains? (?:the|a|one|all|your) (?:\w+ )?castings?\b",
    r"expends? (?:an additional|an extra|another) casting|must wait (?:at least )?\w+ (?:round|minute|hour|day)",
    r"expend (?:a|the|one) casting (?!(?:of|from) this)|loses? (?:access to )?(?:it|this \w+) (?:until|for [0-9])",
    r"(?:do so|use [\w ]+) again until\b|again until (?:after )?the end of\b|(?:until|after) you rest\b",
    r"one (?:\w+ ){1,2}(?:each|every|per) (?:turn|round|day|session)\b|each session\b",
    r"only (?:\w+ ){1,4}once\b(?! per)|and again at the end of each",
)
_LENGTHS = (r"(?:now|penalty|bonus) lasts\b|extends? the duration\b|duration becomes [0-9]",)
_ALWAYS = re.compile(rf"\b(?:{'|'.join((*_ROLLS, *_AMOUNTS, *_LIMITS, *_LENGTHS))})")
_NAMES_SAVE = re.compile(r"(?<!no )(?<!without )(?<!without a )\b(?:saves?|saving throws?)\b")
_CHANGES_DAMAGE = re.compile(
    r"\b(?:no|less|more) damage|(?<!by )(?<!from )\bth(?:e|is) damage (?:is|can\w*|again|(?:at the end of )?each)\b"
)
_NOT_FRIGHTENED = re.compile(r"\b(?:not|never) (?:cause [\w ]+ to )?(?:becomes? )?frightened\b")
_SPARES = re.compile(r"\b(?:takes? no|never takes?) damage from\b")
_ACTS = ("damage", "inflicts", "imposes", "heals", "against", "to_hit", "save")


class Hints:
    def __init__(self, conditions: Collection[str]) -> None:
        condition = any_of(conditions)
        becomes = rf"\b(?:becom\w+|is|are|be|falls?) (?:also )?{condition}\b"
        causing = any_of(name.removesuffix("ed") + "ing" for name in conditions if name.endswith("ed"))
        self._lasting = re.compile(
            rf"(?:go(?:es)? to sleep|\wbecomes {condition}|{becomes}(?: by you)?"
            rf"|(?:(?<=\bor )|(?<=\band )){condition}) for [0-9]"
        )
        self._causes = re.compile(rf"\bcaus\w+ [^,;]{{1,60}} to {becomes}|\b{causing} (?:it|them|the target)\b")
        self.afflicts = re.compile(rf"(?<!not )(?<!n't )(?<!that )(?<!to )(?<!from ){becomes}(?! (?:in )?this way)")

    def for_text(self, fields: Mapping[str, Any], *, is_spell: bool) -> list[re.Pattern[str]]:
        """Returns the wordings to look for in a text that gave these fields."""
        hints = [self._lasting, _ALWAYS, SAVE_BY_ATTRIBUTE]
        parts = (fields, *fields.get("situations", ()))
        if any("maddens" in part for part in parts):
            hints.append(_NOT_FRIGHTENED)
        if not fields.keys().isdisjoint(_ACTS):
            hints += [self.afflicts, self._causes, _CHANGES_DAMAGE]
        if is_spell:  # play reads this from a trait, but not from a spell
            hints.append(_SPARES)
        if not any("save" in part for part in parts):
            hints.append(_NAMES_SAVE)
        return hints
