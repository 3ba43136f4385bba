"""The action itself or one of its situations, and which facts its fields have room for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grimsheet.content.prose.facts import Fact
from grimsheet.core.actions.action import PRONE, Applies, Whom
from grimsheet.text.words import capitalized

Fields = dict[str, Any]

_LISTS = ("starts", "imposes", "effects", "measures")
LASTING = ("inflicts", "starts", "imposes", "takes", "target_takes", "rolled")
# A roll decides all of these.
HARMS = ("damage", "inflicts", "imposes", "rolled", "target_takes", "maddens", "corrupts", "kills")
_LENGTH = ("lasts", "lasts_times", "outlasts_rest", "ends_with_rest")
_EFFECTS = ("starts", "imposes", "rolled")
ROLLS = ("attack", "save")
TICKS = ("boons", "extra", "share")
FOR_ANYONE = ("measures", "uses", "cost", "pause", "repeats", "expends")
# A later sentence may open with one of these.
_OPENING = re.compile(r", (?:All|Every\w*|For|When|Whenever|While|Until|If|On|At|An?|The|Each|Any\w*|You)\b")
_SUMMED = ("boons", "save_boons", "to_hit", "save_bonus")


@dataclass(eq=False)
class Part:
    """The action itself, or one of its situations."""

    words: tuple[str, ...] = ()
    applies: Applies = Applies.ALONE
    spends_use: bool = False
    whom: Whom | None = None
    sufferer: str = ""
    slots: set[str] = field(default_factory=set)
    fields: Fields = field(default_factory=dict)
    is_first: bool = False  # the text's first sentence tells of it
    follows: str = ""  # earlier sentences, without which its words would mislead
    varies: "Part | None" = None  # the situation that it repeats, with other boons

    def has(self, *slots: str) -> bool:
        return not self.slots.isdisjoint(slots)

    @property
    def is_joined(self) -> bool:
        """Whether it adds to its action's own roll, or replaces a part of that."""
        return self.applies in (Applies.ADDED, Applies.INSTEAD) and not self.has(*TICKS)

    def add(self, fact: Fact) -> None:
        if fact.slot == "inflicts" and self.has("inflicts"):
            self._add_condition(fact)
            return
        self.slots.add(fact.slot)
        self.spends_use |= fact.scope.spends_use
        self.is_first |= fact.scope.is_first
        if fact.slot not in FOR_ANYONE:
            self.whom = self.whom or fact.scope.whom
        if fact.slot in (*HARMS, *ROLLS):
            self.sufferer = self.sufferer or fact.scope.sufferer
        for key, value in fact.fields.items():
            self.fields[key] = [*self.fields.get(key, ()), *value] if key in _LISTS else value

    def _add_condition(self, fact: Fact) -> None:
        """The first condition has the length, so it is never Prone."""
        further = fact.fields["inflicts"]
        if self.fields["inflicts"] == PRONE:
            further = PRONE
            self.fields |= fact.fields
        self.fields["also_inflicts"] = (*self.fields.get("also_inflicts", ()), further)

    def _has_room_for_condition(self, fact: Fact) -> bool:
        own, name = self.fields, fact.fields["inflicts"]
        if fact.scope.sufferer != self.sufferer or name in (own["inflicts"], *own.get("also_inflicts", ())):
            return False
        if name == PRONE:
            return fact.fields.keys().isdisjoint(_LENGTH)
        if own["inflicts"] == PRONE and own.keys().isdisjoint(_LENGTH):
            return self.slots & {*LASTING} == {"inflicts"}
        is_rolled = not own.get("lasts_times", "[").startswith("[")  # each condition would roll its own length
        return all(own.get(key) == fact.fields.get(key) for key in _LENGTH) and not is_rolled

    def has_room(self, fact: Fact) -> bool:
        """Returns whether its fields can say the fact too, leaving aside what a roll decides."""
        slot, scope = fact.slot, fact.scope
        if slot == "inflicts" and self.has("inflicts"):
            return self._has_room_for_condition(fact)
        if slot in self.slots and slot not in _LISTS:
            return False
        if slot in FOR_ANYONE:
            return True
        if is_drained(fact):
            return self.has("damage")
        is_as_long = all(self.fields.get(key) == fact.fields.get(key) for key in _LENGTH)
        if slot in LASTING and self.has(*LASTING) and not is_as_long:
            return False
        is_as_strong = all(self.fields.get(key) == fact.fields.get(key) for key in ("imposes_times", "stacks"))
        if slot in _EFFECTS and self.has(*_EFFECTS) and not is_as_strong:
            return False
        if "rolled" in (slot, *self.slots) and {slot, *self.slots} & {"imposes", "target_takes"}:
            return False
        if "multiplies" in self.fields and (slot == "damage" or "multiplies" in fact.fields):
            return False
        if "adds_to" in fact.fields and slot == "attack" and self.has("heals"):  # a tick would heal nobody
            return False
        if slot in TICKS or self.has(*TICKS):
            is_alike = all(self.fields.get(key) == fact.fields.get(key) for key in ("adds_to", "only_tradition"))
            is_free = not self.has(*ROLLS, *HARMS, *LASTING, "heals", *TICKS)
            if not (slot == "effects" or (is_alike if self.has(*TICKS) else is_free)):
                return False
        if slot in (*HARMS, "save") and self.sufferer not in ("", scope.sufferer):
            return False
        if self.words:
            return self.whom in (None, scope.whom)
        if slot == "heals":
            return scope.whom is Whom.USER or not self.has(*ROLLS, "damage")
        if slot == "damage" and self.has("heals") and self.whom is not Whom.USER:
            return False
        return scope.whom is not Whom.USER or slot not in (*HARMS, *ROLLS)

    def as_situation(self) -> Fields:
        fields = dict(self.fields)
        if self.varies:
            fields = summed(self.varies.fields, fields)
        said = [
            quote for quote in dict.fromkeys(self.words) if not any(quote in other != quote for other in self.words)
        ]
        words = _OPENING.sub(lambda found: found[0].lower(), ", ".join(said).replace(":,", ":"))
        words = capitalized(words.rstrip(":").removesuffix(" to"))
        quoted = {"words": words} | ({"follows": self.follows} if self.follows else {})
        whom = {"whom": self.whom} if self.whom not in (None, Whom.TARGET) else {}
        applies = {"applies": self.applies} if self.applies is not Applies.ALONE and "adds_to" not in fields else {}
        return quoted | whom | applies | ({"spends_use": True} if self.spends_use else {}) | tidied(fields)


def summed(fields: Mapping[str, Any], more: Mapping[str, Any]) -> Fields:
    """Returns the fields with more boons."""
    return {**fields, **{key: fields.get(key, 0) + value if key in _SUMMED else value for key, value in more.items()}}


def is_drained(fact: Fact) -> bool:
    """Returns whether it heals by the damage dealt, which only the action that deals it knows."""
    return "[dealt]" in fact.fields.get("heals", "")


def tidied(fields: Fields) -> Fields:
    measures = {"measures": tuple(dict.fromkeys(fields["measures"]))} if "measures" in fields else {}
    return {key: value for key, value in (fields | measures).items() if value or key == "to_hit"}
