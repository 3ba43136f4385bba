"""Places each fact in the action's own fields or, where they cannot say it, in a situation."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grimsheet.content.prose.effects import resized
from grimsheet.content.prose.facts import Fact, Outcome
from grimsheet.content.prose.figures import lowered
from grimsheet.content.prose.part import (
    FOR_ANYONE,
    HARMS,
    LASTING,
    ROLLS,
    TICKS,
    Fields,
    Part,
    is_drained,
    summed,
    tidied,
)
from grimsheet.content.prose.setting import COUNTS
from grimsheet.content.prose.subjects import CASTING
from grimsheet.content.prose.sufferers import impose_if_saved_against, name_groups
from grimsheet.core.actions.action import MOST_SITUATIONS, Applies, Settles, Whom

LONGEST_WORDS = 400  # letters

_ALSO_AT_ONCE = re.compile(rf"^for each \w+$|\b(?:{CASTING}),? (?:and|or)\b")
_ANYONE_THERE = re.compile(
    rf"(?:a|each other) creature in (?:the|this|at least one of the) (?:\w+ )?\w+(?: of the \w+)?(?: (?:{CASTING}"
    r"|when the spell is cast))?"
)
_WHILE_IT_LASTS = re.compile(r"wh(?:ile|en) (?:[\w-]+ ){0,3}\w+ed(?: (?:in )?this way)?")
_GOES_ON = re.compile(r"catches fire|[Ee]ach round until (?:the fire|extinguished)")
_FOR_A_WHILE = re.compile(r"\b(?:until|whenever|while|for [0-9]+)\b")
_WITH_USER = re.compile(r"you and (?!your)")
_AFTER_CASTING = re.compile(r"^triggered|\bif you do\b|\bcast this spell\b")
_OUTCOME = re.compile(r"\. on an? ")  # of a roll that was not understood
_DECIDED = (Outcome.HIT, Outcome.FAILED)


class Parts:
    def __init__(self, facts: Sequence[Fact]) -> None:
        name_groups(facts)
        self._own = Part()
        self._parts = [self._own]
        self._part_of: dict[Fact, Part] = {}
        self._reliefs = {fact.scope.roll: fact for fact in facts if fact.slot == "relief"}
        self._with_damage = {
            fact.scope.roll for fact in facts if fact.slot == "damage" and fact.scope.outcome is Outcome.FAILED
        }
        self._harmed: list[Part] = []  # in the order of the text
        self._is_in_doubt = self._has_unread_damage = False
        self._is_use_described = any(fact.slot == "described_use" for fact in facts)
        self.left_out: set[Fact] = set()
        for fact in facts:
            if fact.slot == "unread_damage":  # a later save may be against that
                self._harmed, self._has_unread_damage = [], True
            if fact.slot in ("limit", "threshold", "in_text", "uses_per", "settles", "unread_damage", "described_use"):
                continue
            if fact.slot == "expends":  # what it pays for comes later
                continue
            impose_if_saved_against(fact)
            if part := self._part_for(fact) if fact.slot else None:
                self._part_of[fact] = part
                self._add(part, fact)
            else:
                self.left_out.add(fact)
        self.left_out |= {fact for fact in self._part_of if self._counts_too_soon(fact)}
        self._drop_idle_ticks()
        self._include_user()
        self._also_at_once()
        self._spend_once()
        for at, fact in enumerate(facts):
            if fact.slot == "settles":
                self._settle(fact)
            elif fact.slot == "expends":
                self._pay_with(fact, facts[at + 1 :])
        self._quoted = {words for part in self._parts for words in part.words}
        for fact in facts:
            if fact.slot == "limit" and not self.quotes(fact.scope.apart[0]):
                self._own.add(replace(fact, slot="measures"))

    def _counts_too_soon(self, fact: Fact) -> bool:
        """Returns whether its length is its user's Insanity, which another part has yet to raise."""
        gaining = [part for part in self._parts if part.has("maddens") and part.whom is Whom.USER]
        return "[insanity]" in fact.fields.get("lasts_times", "") and bool(gaining) and self.of(fact) not in gaining

    def _drop_idle_ticks(self) -> None:
        """Takes out an attack with a weapon to which the text adds neither boons nor damage."""
        for part in self._parts[:]:
            if part.has("attack") and part.fields.keys() - {"measures"} == {"adds_to"}:
                del part.fields["adds_to"]
                if not part.fields and part is not self._own:
                    self._parts.remove(part)

    def _include_user(self) -> None:
        """Repeats for the user what "you and each creature" suffer, since a row lands on one or on the others."""
        for part in self._parts[1:]:
            if part.whom is Whom.OTHERS and _WITH_USER.match(part.sufferer) and not part.has(*TICKS):
                self._opened(replace(part, words=(*part.words, "for you"), whom=Whom.USER, spends_use=False))

    def _also_at_once(self) -> None:
        """Gives an action that does nothing itself its first situation, if that also happens as it is used."""
        first = next((part for part in self._parts if part.has(*ROLLS, *HARMS, "heals", *TICKS)), self._own)
        is_at_once = len(first.words) == 1 and _ALSO_AT_ONCE.search(lowered(first.words[0]))
        earlier = self._parts[: self._parts.index(first)]  # one of these may be what makes it appear
        if (
            is_at_once
            and not _OUTCOME.search(lowered(first.words[0]))
            and not any(lowered(part.words[0]).startswith("when") for part in earlier if part.words)
            and first.whom is not Whom.USER
            and self._own.slots <= {"measures", "cost"}
            and not first.has("uses")
            and "multiplies" not in first.fields
        ):
            measures = [*self._own.fields.get("measures", ()), *first.fields.get("measures", ())]
            self._own.fields |= first.fields | {"measures": measures}

    def _settle(self, fact: Fact) -> None:
        """Gives the action a tick for a sentence that decides its roll. One that does nothing needs none."""
        roll, own = fact.scope.roll, self._own
        if roll is None and not own.has(*ROLLS, *HARMS, "heals"):
            return
        is_halved = fact.fields["settles"] is Settles.NO_EFFECT and roll and own.fields.get("save_halves")
        is_own = roll is None or self._part_of.get(roll) is own
        if is_halved or not is_own or not self._opened(Part(fact.scope.words, Applies.ADDED, fields=dict(fact.fields))):
            self.left_out.add(fact)

    def _pay_with(self, casting: Fact, later: Sequence[Fact]) -> None:
        """Gives an expended casting to the first thing that it pays for, or else lets it stand alone."""
        paid = next((fact for fact in later if fact.slot not in (*FOR_ANYONE, "limit", "threshold")), None)
        part, words = self._part_of.get(paid) if paid else None, casting.scope.words
        is_same_sentence = paid is not None and casting.scope.apart[-1] in paid.scope.apart
        if not (part and {*words} <= {*part.words} and (words or is_same_sentence)):
            part = self._unrolled(casting, words, ()) if words or casting.scope.is_first else None
        if part and not part.has("expends", "effects"):
            self._part_of[casting] = part
            part.add(casting)
        else:
            self.left_out.add(casting)

    def _spend_once(self) -> None:
        """Of the situations under one label, only the first that does something spends the casting."""
        payers: dict[str, Part] = {}
        for part in sorted((part for part in self._parts if part.spends_use and part.words), key=_only_measures):
            is_after_casting = _only_measures(part) and _AFTER_CASTING.search(lowered(" ".join(part.words)))
            part.spends_use = not is_after_casting and payers.setdefault(part.words[0], part) in (part, part.varies)

    def of(self, fact: Fact) -> Part | None:
        return self._part_of.get(fact)

    def is_own(self, fact: Fact) -> bool:
        return self.of(fact) is self._own

    def uses_any(self, facts: Iterable[Fact]) -> bool:
        """Returns whether any of the facts fills a field, other than with a measure."""
        return any(fact in self._part_of and fact.slot != "measures" for fact in facts)

    def quotes(self, words: str) -> bool:
        """Returns whether a situation holds these words as its circumstance."""
        return any(words in quoted for quoted in self._quoted)

    def fields(self) -> Fields:
        own = self._own
        # Uses that limit nothing else are those of its situations.
        is_limit = own.has("uses", "pause") and own.slots <= {"uses", "pause", "measures", "effects"}
        is_limit &= "uses_of" not in own.fields and not self._is_use_described
        for part in self._parts[1:2] if is_limit else ():
            # Boons that last a while are paid for once, by using the action.
            part.spends_use = part.is_first or not (
                part.has(*TICKS) and _FOR_A_WHILE.search(lowered(" ".join(part.words)))
            )
        situations = [part.as_situation() for part in self._parts[1:]]
        return tidied(own.fields) | ({"situations": situations} if situations else {})

    def _add(self, part: Part, fact: Fact) -> None:
        if fact.slot == "modifier":
            part.fields = summed(part.fields, fact.fields)
        elif fact.slot == "resized":
            return
        elif fact.slot == "longer":
            self._lengthen(part, fact)
        elif fact.scope.outcome is Outcome.HIGH and self._is_on_20(fact, part):
            part.add(replace(fact, slot=f"{fact.slot}_20", fields={f"{key}_20": to for key, to in fact.fields.items()}))
        else:
            part.add(fact)
            is_addition = fact.applies is not Applies.ALONE and self._harmed  # a later save is for the whole
            if fact.slot in HARMS and part.applies is Applies.ALONE and not is_addition:
                self._harmed.append(part)

    def _lengthen(self, host: Part, fact: Fact) -> None:
        """Gives the roll's condition its length on a 20+, and repeats each "while cursed" with that length."""
        if host.has("inflicts"):
            on_20 = {"inflicts_20": host.fields["inflicts"], "lasts_20": fact.fields["lasts"]}
            host.add(replace(fact, slot="inflicts_20", fields=on_20))
        for part in self._parts[1:]:
            if part.has(*LASTING) and part.slots <= {*LASTING} and _WHILE_IT_LASTS.fullmatch(lowered(part.words[-1])):
                fields = {key: value for key, value in part.fields.items() if key != "lasts"} | dict(fact.fields)
                if not self._opened(replace(part, words=(fact.scope.apart[0], *part.words), fields=fields)):
                    self.left_out.add(fact)
            elif "lasts" in part.fields and any(_WHILE_IT_LASTS.search(lowered(words)) for words in part.words):
                self.left_out.add(fact)

    def _is_on_20(self, fact: Fact, part: Part) -> bool:
        is_its_roll = fact.scope.roll is not None and part is self._part_of.get(fact.scope.roll)
        return is_its_roll and not fact.scope.words and self._follows_roll(fact, part)

    def _part_for(self, fact: Fact) -> Part | None:
        scope = fact.scope
        if not scope.words and not (scope.roll and scope.whom is Whom.USER) and _is_contrary(fact, self._own):
            return None
        if fact.slot == "save" and fact in self._reliefs and fact not in self._with_damage:
            return self._relieved(fact)
        if fact.slot == "share" and fact.applies is Applies.ADDED and "adds_to" not in fact.fields:
            is_own = self._harmed[-1:] == [self._own] and self._own.has("damage")
            return self._opened(Part(scope.words, Applies.ADDED)) if is_own else None
        if fact.slot == "unfrightened":
            return next((part for part in self._harmed[-1:] if part.has("maddens")), None)
        if fact.slot == "resized":
            return self._resized(fact)
        if fact.slot == "pause" and fact.applies is Applies.ADDED:
            last = self._parts[-1]
            return last if "use an action" in " ".join(last.words) and last.has_room(fact) else None
        if is_drained(fact):
            return self._own if self._harmed[-1:] == [self._own] and self._own.has_room(fact) else None
        if scope.roll is None:
            if fact.slot in ROLLS and scope.whom is not Whom.USER:
                # If the text's first roll may or may not be the action's own, a later one is not.
                is_first = not self._own.has(*ROLLS, *HARMS)
                self._is_in_doubt |= is_first and scope.words == scope.apart
                if self._is_in_doubt:
                    return self._unrolled(fact, scope.words or scope.apart, scope.apart)
            return self._unrolled(fact, scope.words, scope.apart)
        host = self._part_of.get(scope.roll)
        if host is None:
            return None
        if fact.slot == "relief":
            return host if host.has("damage") or scope.roll in self._with_damage or not fact.fields else None
        if fact.slot == "longer":  # of the roll's own results, only a condition can last longer on a 20+
            is_counted = "lasts" in fact.fields or not host.has("inflicts")
            is_taken = "also_inflicts" in host.fields or host.has(
                "inflicts_20", *(slot for slot in LASTING if slot != "inflicts")
            )
            return host if is_counted and not is_taken else None
        if fact.slot == "modifier":
            return self._modified(fact, host)
        if not scope.words and self._follows_roll(fact, host):
            return host
        words = (*host.words, *(scope.words or scope.apart))
        if scope.outcome is Outcome.FAILED and "fail" not in lowered(
            " ".join(words)
        ):  # or it would seem to need no save
            words += ("on a failure",)
        if fact.applies is Applies.INSTEAD and host.words:  # a row cannot replace a part of another
            words += ("instead",)
        return self._unrolled(
            replace(fact, applies=Applies.ALONE) if host.words else fact, tuple(dict.fromkeys(words)), ()
        )

    def _follows_roll(self, fact: Fact, host: Part) -> bool:
        """Returns whether the fact is what the part's own roll decides."""
        if "adds_to" in host.fields:  # a tick on a weapon's attack can only add to its damage
            return fact.scope.outcome is Outcome.HIT and fact.slot == "damage" and not host.has("damage")
        if fact.scope.outcome is Outcome.HIGH:
            if fact.slot == "damage":
                return fact.applies is Applies.ADDED and host.has("damage") and not host.has("damage_20")
            if fact.slot != "inflicts" or host.has("inflicts_20") or fact.scope.sufferer != host.sufferer:
                return False
            if "lasts_times" in fact.fields or "ends_with_rest" in fact.fields:
                return False
            # "Instead" fits only if it makes the hit's own condition last longer.
            is_longer = 0 < host.fields.get("lasts", 0) < fact.fields.get("lasts", 0)
            return fact.applies is not Applies.INSTEAD or (
                is_longer and host.fields["inflicts"] == fact.fields.get("inflicts")
            )
        if fact.scope.outcome not in _DECIDED or fact.applies is Applies.INSTEAD or not host.has_room(fact):
            return False
        if fact.slot == "save":
            return not host.has(*HARMS)
        if fact.scope.outcome is Outcome.HIT and host.has("save") and fact.slot in HARMS:
            return False
        return fact.slot in (*HARMS, "measures")

    def _unrolled(self, fact: Fact, words: tuple[str, ...], apart: tuple[str, ...]) -> Part | None:
        """Returns the part for a fact that no roll decides."""
        applies = self._applies(fact) if words else Applies.ALONE
        if not words and fact.applies is Applies.ADDED and fact.slot == "damage" and self._own.has("damage"):
            words, applies = apart, Applies.ADDED
        for own_words in (words, words or apart):
            for part in reversed(self._parts):
                is_decided = fact.slot in HARMS and part.has(*ROLLS)
                would_decide = fact.slot in ROLLS and part.has(*HARMS, *ROLLS, *(["heals"] if part.words else []))
                is_alike = (
                    part.words == own_words and not part.varies and (part.applies is applies or fact.slot in FOR_ANYONE)
                )
                if is_alike and part.has_room(fact) and not (is_decided or would_decide):
                    return part
        return self._opened(Part(words or apart, self._applies(fact)))

    def _applies(self, fact: Fact) -> Applies:
        """A situation can add to its action, or replace a part of it, only if the action has that."""
        if fact.slot in TICKS or fact.applies is Applies.DEFENDING:
            return fact.applies
        if fact.applies is Applies.ADDED:
            damaging = [part for part in self._harmed if part.has("damage")]
            is_for_own = damaging[-1:] in ([], [self._own]) or fact.scope.outcome is Outcome.HIGH
            return fact.applies if is_for_own and self._own.has("damage", *ROLLS) else Applies.ALONE
        return fact.applies if self._own.has(fact.slot) else Applies.ALONE

    def _modified(self, fact: Fact, host: Part) -> Part | None:
        """Returns the part for boons on a roll of this text."""
        if "multiplies" in fact.fields:
            if host.words and not host.fields.keys().isdisjoint(fact.fields):  # its other boons would count too
                return None
            if not host.words:
                is_counted = any(COUNTS.match(lowered(words)) for words in fact.scope.words)
                return self._opened(Part(fact.scope.words + (() if is_counted else fact.scope.apart), Applies.ADDED))
            if not fact.scope.words:
                host.words += fact.scope.apart
            elif not any(COUNTS.match(lowered(words)) for words in fact.scope.words):
                fact = replace(fact, scope=replace(fact.scope, words=fact.scope.words + fact.scope.apart))
        if not fact.scope.words:
            return host
        if host.words:
            return self._opened(
                Part((*host.words, *fact.scope.words), host.applies, host.spends_use, host.whom, varies=host)
            )
        return self._opened(Part(fact.scope.words, Applies.ADDED))

    def _resized(self, fact: Fact) -> Part | None:
        """Returns a situation that repeats the action's own effects, with one of them at another size."""
        fields = resized(self._own.fields, fact)
        whom = Whom.USER if fields and "starts" in fields else Whom.TARGET
        return self._opened(Part(fact.scope.words, Applies.INSTEAD, whom=whom, fields=fields)) if fields else None

    def _relieved(self, save: Fact) -> Part | None:
        """Returns the part for a save that halves or avoids what was told before it."""
        halves = bool(self._reliefs[save].fields)
        # Burning or the like may have been told of between the blast and its save.
        struck = [part for part in self._harmed[-2:] if not (part.has("save") or _GOES_ON.search(" ".join(part.words)))]
        harmed = next(reversed(struck or self._harmed), None)
        if harmed and harmed.sufferer.startswith("object") and not save.scope.sufferer.startswith("object"):
            return None  # it is against what the creatures took before that
        if harmed is None and (halves or self._has_unread_damage):
            return None
        if harmed is None or (halves and not harmed.has("damage")):
            return self._unrolled(save, save.scope.words, save.scope.apart)
        decided = harmed.slots & set(HARMS)
        told = " ".join(harmed.words)
        words = tuple(
            quote for quote in save.scope.words if not (quote in told or _ANYONE_THERE.fullmatch(lowered(quote)))
        )
        is_same = (
            words in ((), save.scope.apart)
            and (harmed.whom is Whom.USER) == (save.scope.whom is Whom.USER)
            and not harmed.has(*ROLLS, *TICKS)
        )
        if is_same and (decided == {"damage"} or not halves):
            harmed.sufferer = save.scope.sufferer
            return harmed
        if not halves or harmed.has("attack") or not save.scope.words + save.scope.apart:
            return None
        damage: Fields = {key: harmed.fields[key] for key in ("damage", "multiplies") if key in harmed.fields}
        return self._opened(
            Part((*harmed.words, *(save.scope.words or save.scope.apart)), slots={"damage"}, fields=damage)
        )

    def _opened(self, part: Part) -> Part | None:
        if not part.words or len(self._parts) > MOST_SITUATIONS or sum(map(len, part.words)) > LONGEST_WORDS:
            return None
        self._parts.append(part)
        return part


def _is_contrary(fact: Fact, part: Part) -> bool:
    """Returns whether it would undo an effect that the part has, as happens when it is meant for other creatures."""
    return fact.slot in ("starts", "imposes") and any(
        new["stat"] == old["stat"] and new.get("amount", 0) * old.get("amount", 0) < 0
        for new in fact.fields[fact.slot]
        for old in part.fields.get(fact.slot, ())
    )


def _only_measures(part: Part) -> bool:
    return part.slots == {"measures"}
