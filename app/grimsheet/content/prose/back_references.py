"""Looks over what was read for a condition that got lost between two sentences.

It shares no reasoning with the rest of the reader, and only follows which words refer back to which sentence.
"""

import re
from collections.abc import Sequence

from grimsheet.content.prose.figures import lowered
from grimsheet.content.prose.part import FOR_ANYONE, Part
from grimsheet.content.prose.parts import Parts
from grimsheet.content.prose.unread_figures import Sentence

LONGEST_QUOTE = 300  # letters

_LEAD_IN = (
    r"(?:(?:in addition|additionally|as well|also|finally|furthermore|however|then|for the duration"
    r"|until the \w+ ends),? )*"
)
_CONDITION = re.compile(
    rf"{_LEAD_IN}(?P<words>(?:if|when|whenever|should|once|after|each time|the (?:first|next) time|at the (?:end|start)"
    r"|.* the next time |on an? |anyone |(?:an?|any) (?:\w+ )?(?:creature|target) (?:that|who|\w+ed by))[^,]*)"
)
# These only tell how the action itself unfolds.
_NO_CONDITION = re.compile(
    r"when you (?:cast th|finish)|if you (?:concentrate|finish)|once per|at the end of th(?:is time|e round in which)"
    r"|when (?:it|(?:the|an?) [\w ]{1,20}?) (?:appears|reaches|strikes|hits|lands)\b"
)
_POINTS_BACK = re.compile(
    rf"{_LEAD_IN}(?:it|they|this|that|these|such|otherwise)\b(?! spell| talent| eff)"
    r"|.*\b(?:this time|do(?:es)? so|(?:minute|round|hour)s? (?:after|later),)"
)
_OUTCOME = re.compile(
    r"(?P<words>\bon a (?:success|failure)|^if you succeed|\b(?:roll|save)[\w ]{0,80} or (?:take|be|fall|gain))"
)
_ALREADY = re.compile(r"if [^,]*\balready\b")
_SAME_CREATURE = re.compile(r"if (?:it|the (?:target|creature)|\[sum\] is greater) ")
_GOES_ON = re.compile(
    r"(?:on an? (?:success|failure)|their|before|that attack|in addition, when the total|at level|if (?:not|you do)"
    r"|if [^,]*\b(?:total of|th(?:e|is) (?:damage|attack|roll)))\b"
)
# Of two sentences, the second tells of the case that the first leaves open.
_OTHER_WAY = re.compile(r"on a success.* / (?:on a|if [^,]*(?:fail|0 or l))|.* / if [^,]+(?:\bis not|n't)\b")
_TRIGGER = re.compile(rf"{_LEAD_IN}(?P<words>(?:when|whenever|while|each time) (?!the \w+ ends)[^,]*)")
_HAS_TRIGGER = re.compile(rf"{_LEAD_IN}(?:when|whenever|while|each time|once|after you use) ")
_ENOUGH = 24  # letters, by which a condition is known in a situation's words
_THE = re.compile(r"\b(?:the|its|this|that|these) (?:(?:triggering|same|new) )?([a-z]{3,})")
_IN_ANY_TEXT = {"target", "targets", "spell", "duration", "effect", "eff", "talent", "end", "start", "round", "rest"}
_IN_ANY_TEXT |= {"total", "next", "first", "way", "number", "following", "ground", "damage", "roll", "result", "time"}
_NAMES_AREA = re.compile(r"\b(?:area|radius|cone|sphere|line|cube|cylinder|yards?)\b")
# Words that have one of these say by themselves when a situation holds.
_SAYS_WHEN = re.compile(
    r"\b(?:if|when|whenever|each time) (?!(?:you|it) do|(?:the|its) attack\b|the \w+ gets an? \w+ on)"
    r"|\b(?:that|who|while|upon|once|until|can|uses|this way|against|(?<!success )on an? \w+"
    r"|\w+ed (?:creature|target)|(?:creature|target) \w+ed)\b"
)


def restore_conditions(said: Sequence[Sentence], parts: Parts, owner: str, *, is_lasting: bool) -> set[int]:
    """Gives a situation that lost a condition the sentences from that condition on, to quote after its words.

    Returns the numbers of the sentences for which that cannot be done, such as those that fill the action's own fields.
    """
    beyond_repair: set[int] = set()
    seen: set[Part] = set()
    for at, sentence in enumerate(said):
        facts = (fact for fact in sentence.facts or () if fact.slot not in (*FOR_ANYONE, "relief", "modifier"))
        for part in dict.fromkeys(filter(None, (parts.of(fact) for fact in facts if not fact.scope.roll))):
            if part in seen:
                continue
            seen.update([part] if part.words else [])
            start = _narrowed(said, at, part, parts)
            if start is None and not is_lasting:  # what a spell's sentences tell of goes on side by side
                start = _open_trigger(said, at, part, parts)
            if start is None:
                start = _referred_condition(said, at, part, parts, owner)
            if start is None:
                continue
            before = " ".join(earlier.passage.text for earlier in said[start:at])
            before = before if len(before) <= LONGEST_QUOTE else f"{said[start].passage.text} …"
            if part.words and len(before) <= LONGEST_QUOTE:
                part.follows = before
            else:
                beyond_repair.add(sentence.number)
    return beyond_repair


def _referred_condition(said: Sequence[Sentence], at: int, part: Part, parts: Parts, owner: str) -> int | None:
    """Returns the nearest sentence with a condition that this one goes back to, unless the part has that condition."""
    words = lowered(" ".join(part.words))
    while not _SAYS_WHEN.search(words) and (earlier := _referred_to(said, at, owner)) is not None:
        at, found = earlier, _CONDITION.match(said[earlier].words)
        facts = [fact for fact in said[at].facts or () if fact.slot != "measures"]
        is_held = any(parts.of(fact) is part or (fact.slot == "kills" and not words) for fact in facts)
        if found and not (is_held or found["words"] in words or _NO_CONDITION.match(found["words"])):
            return at
    return None


def _narrowed(said: Sequence[Sentence], at: int, part: Part, parts: Parts) -> int | None:
    """Returns the sentence within which one such as "If it is already slowed…" holds, unless the part says so."""
    sentence = said[at]
    if not at or sentence.passage.opens or part.is_joined or not part.words:
        return None
    start = at - 1
    if _ALREADY.match(sentence.words):  # "While slowed…" may stand between it and its roll
        nearest = range(start, max(_start_of_label(said, at), at - 4) - 1, -1)
        start = next((number for number in nearest if _OUTCOME.search(said[number].words)), start)
    before = said[start]
    if _OTHER_WAY.match(f"{before.words} / {sentence.words}"):
        return None
    limit = _OUTCOME.search(before.words) if _SAME_CREATURE.match(sentence.words) else None
    if _ALREADY.match(sentence.words) or _GOES_ON.match(sentence.words):
        limit = _CONDITION.match(before.words) or _OUTCOME.search(before.words)
    if (
        limit is None
        or _NO_CONDITION.match(limit["words"])
        or any(parts.of(fact) is part for fact in before.facts or ())
    ):
        return None
    return None if limit["words"][:_ENOUGH] in lowered(" ".join(part.words)) else start


def _open_trigger(said: Sequence[Sentence], at: int, part: Part, parts: Parts) -> int | None:
    """Returns the sentence with the trigger of a talent or trait, if this one may go on from it and does not say so."""
    if said[at].passage.opens or _HAS_TRIGGER.match(said[at].words) or part.is_joined or not part.words:
        return None
    for start in range(at - 1, _start_of_label(said, at) - 1, -1):
        if trigger := _TRIGGER.match(said[start].words):
            is_held = trigger["words"][:_ENOUGH] in lowered(" ".join(part.words))
            is_own = any(parts.is_own(fact) for fact in said[start].facts or () if fact.slot not in FOR_ANYONE)
            is_first = start == _start_of_label(said, at) and not said[start].passage.is_item
            return start if is_first and not (is_held or is_own or _NO_CONDITION.match(trigger["words"])) else None
    return None


def _start_of_label(said: Sequence[Sentence], at: int) -> int:
    return next((number for number in range(at, -1, -1) if said[number].passage.opens), 0)


def _referred_to(said: Sequence[Sentence], at: int, owner: str) -> int | None:
    """Returns the last sentence under the same label that brings in something of which this one speaks."""
    start = _start_of_label(said, at)
    words = said[at].words
    if at == start:
        return None
    if _POINTS_BACK.match(words) or " the next time " in said[at - 1].words:
        return at - 1
    firsts = []
    for found in _THE.finditer(words):
        noun = found[1]
        named = _NAMES_AREA if noun == "area" else re.compile(rf"\b{noun.removesuffix('s')}")
        if not (noun in _IN_ANY_TEXT or noun in owner or named.search(words, 0, found.start())):
            firsts += [number for number in range(at) if named.search(said[number].words)][:1]
    return max((number for number in firsts if number >= start), default=None)
