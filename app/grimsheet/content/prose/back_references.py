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

_LEAD_IN = r"(?:(?:in addition|as well|also|finally|furthermore|however|then|for the duration|until the \w+ ends),? )*"
_CONDITION = re.compile(
    rf"{_LEAD_IN}(?P<words>(?:if|when|whenever|should|once|after|each time|the (?:first|next) time|at the (?:end|start)"
    r"|on an? |(?:an?|any) (?:\w+ )?(?:creature|target) (?:that|who|\w+ed by))[^,]*)"
)
# These only tell how the action itself unfolds.
_NO_CONDITION = re.compile(
    r"when you (?:cast th|finish)|if you (?:concentrate|finish)|once per|at the end of th(?:is time|e round in which)"
    r"|when (?:it|(?:the|an?) [\w ]{1,20}?) (?:appears|reaches|strikes|hits|lands)\b"
)
_POINTS_BACK = re.compile(
    rf"{_LEAD_IN}(?:it|they|this|that|these|such|otherwise)\b(?! spell| talent| eff)|.*\b(?:this time|do(?:es)? so)\b"
)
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


def restore_conditions(said: Sequence[Sentence], parts: Parts, owner: str) -> set[int]:
    """Gives a situation that lost a condition the sentences from that condition on, to quote after its words.

    Returns the numbers of the sentences for which that cannot be done, such as those that fill the action's own fields.
    """
    beyond_repair: set[int] = set()
    seen: set[Part] = set()
    for at, sentence in enumerate(said):
        facts = (fact for fact in sentence.facts or () if fact.slot not in (*FOR_ANYONE, "relief", "modifier"))
        for part in dict.fromkeys(filter(None, (parts.of(fact) for fact in facts if not fact.scope.roll))):
            start = None if part in seen else _start_of_lost(said, at, part, parts, owner)
            seen.update([part] if part.words else [])
            if start is None:
                continue
            before = " ".join(earlier.passage.text for earlier in said[start:at])
            if part.words and len(before) <= LONGEST_QUOTE:
                part.follows = before
            else:
                beyond_repair.add(sentence.number)
    return beyond_repair


def _start_of_lost(said: Sequence[Sentence], at: int, part: Part, parts: Parts, owner: str) -> int | None:
    """Returns the nearest sentence with a condition that this one goes back to, unless the part has that condition."""
    words = lowered(" ".join(part.words))
    while not _SAYS_WHEN.search(words) and (earlier := _referred_to(said, at, owner)) is not None:
        at, found = earlier, _CONDITION.match(said[earlier].words)
        facts = [fact for fact in said[at].facts or () if fact.slot != "measures"]
        is_held = any(parts.of(fact) is part or (fact.slot == "kills" and not words) for fact in facts)
        if found and not (is_held or found["words"] in words or _NO_CONDITION.match(found["words"])):
            return at
    return None


def _referred_to(said: Sequence[Sentence], at: int, owner: str) -> int | None:
    """Returns the last sentence under the same label that brings in something of which this one speaks."""
    start = next((number for number in range(at, -1, -1) if said[number].passage.opens), 0)
    words = said[at].words
    if at == start:
        return None
    if _POINTS_BACK.match(words):
        return at - 1
    firsts = []
    for found in _THE.finditer(words):
        noun = found[1]
        named = _NAMES_AREA if noun == "area" else re.compile(rf"\b{noun.removesuffix('s')}")
        if not (noun in _IN_ANY_TEXT or noun in owner or named.search(words, 0, found.start())):
            firsts += [number for number in range(at) if named.search(said[number].words)][:1]
    return max((number for number in firsts if number >= start), default=None)
