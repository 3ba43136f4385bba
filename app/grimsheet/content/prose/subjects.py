"""Tells whether some words are the subject of a clause, and whom they mean."""

import re
from enum import Enum, auto
from typing import NamedTuple

from grimsheet.content.prose.figures import NUMBER_WORD


class Who(Enum):
    USER = auto()
    TARGET = auto()  # "the target"
    CREATURES = auto()  # "each creature in the area"
    SAME = auto()  # "it", "the creature": whoever was last spoken of
    THING = auto()  # "the wall", "the troll"


class Subject(NamedTuple):
    who: Who
    key: str  # two subjects with one key are the same creatures
    is_limited: bool = False  # it means only some of those whom the action concerns: "a flying creature"
    is_group: bool = False  # it means all of one kind: "each undead creature in the area"
    is_later: bool = False  # it waits for something to happen: "a creature that enters the area"


USER = Subject(Who.USER, "user")
TARGET = Subject(Who.TARGET, "target")

NOUN = (
    r"(?:(?:target|creature|victim|foe|opponent|attacker|object|subject|recipient|character)s?|enem(?:y|ies)"
    r"|all(?:y|ies)|person|people|(?:every|any)(?:thing|one|body))\b(?!')"
)
CASTING = (
    r"(?:when|upon|as) (?:you cast|casting) th(?:e|is) spell|when you (?:finish(?: concentrating)?|land)"
    r"|when (?:it|the \w+) appears?"
)
_DETERMINER = r"(?:the|an?|each|any|every|all|this|that|these|those|both|its|your|their|one|other|another|such)\b"
_JOINS = (
    r"in|within|inside|under|on|near|of|at|to|from|with|without|by|behind|between|beyond|outside|along"
    r"|around|other than"
    r"|that|who|whose|which|you|it|they|and|or|but|if|when|while|as|until|for|not|no|is|are|can|must|has|have|then"
)
_WORD = rf"(?!(?:{_JOINS}|the|an?|its|your|their)\b)[\w'/\[\]-]+"
_SIZED = r"size [0-9/]+(?: (?:or|and) \w+)?"
_BEFORE = (
    rf"(?:(?:up to )?(?:{_DETERMINER}|{NUMBER_WORD}|[0-9]+|\[\w+\]) )?(?P<kind>(?:(?:{_SIZED}|{_WORD}(?:,"
    rf"| and| or)?) ){{0,5}}?)"
)
_AFTER = (
    r"(?P<rest>,? (?:in|within|inside|under|on|near|of|at|with|without|behind|between|beyond|outside|along|around|other"
    r"|against|(?:to|in|on) which|(?<=s )from(?= the [\w-]+$)"
    r"|that|who|whose|you|it|and|or|already|hit|struck|caught|adjacent|nearby|directly"
    r"|more|not|immune|made|able|larger"
    r"|smaller|\w+er than|\w{2,}ed|\w{3,}ing)\b.*)?"
)
_CREATURES = re.compile(rf"{_BEFORE}(?P<noun>{NOUN}){_AFTER}")
_THING = re.compile(rf"(?:{_DETERMINER} )?(?P<noun>(?:{_WORD}(?:,| and| or|, or|, and)? ){{0,6}}?{_WORD}){_AFTER}")
_VERBS = (
    r"(?:become|move|fall|stop|drop|lose|gain|take|make|remove|remain|appear|disappear|die|turn|end|deal"
    r"|suffer|cause|doe|goe|ha|i)s"
)
_OPENS_THING = re.compile(rf"{_DETERMINER}|(?!{_VERBS}\b)\w+s\b(?<!ss)|undead\b")
_USER = re.compile(r"you|yourself|your body|the (?:caster|wizard)|(?:the )?caster")
_SAME = re.compile(
    r"it|one|they|them|which|who|each|he|she|(?:the|that|an?|such an?|each such|the affected"
    r"|each affected|an affected) "
    r"(?:creature|victim|object|enemy|foe|subject)s?(?: or object)?"
    r"|an? creature in the area|(?:an?|each|any) creature that (?:takes|would take) (?:damage (?:in )?this way"
    r"|th(?:is|e) damage)"
)
# After one of these, a verb belongs to a clause within the subject, or does not happen.
_UNFINISHED = re.compile(
    r"(?:\b(?:that|who|which|and|or|to|not|never|longer|would|might|may|can|cannot|could|must|the|an?|its|your|of|in|by"
    r"|on|from|with|for|has|have|had|is|are|be|was|were|already|also|when|if|while|after|before|until|without|as|than)"
    r"|n't|\b(?:and|that|who|which) \w+ly"
    r"|\b(?:that|when|whenever|if|as|while|until|after|before|believes|thinks|time|which|where|because|and|or|unless)"
    r" (?:it|you|they|(?:the|an?|its|your) [\w-]+))$"
    r"|\bon an? (?:success|failure)|\b(?:and (?:the|you|it|its|your|then)|but (?!(?:with|out|not)\w*)"
    r"|then)\b|(?<!other than you), (?!other than|and |or |\w+,|\w+ or|\w+ you,)."
)
_WITH_ANOTHER = re.compile(r"you (?:and|or) |(?:it|the (?:\w+ed )?(?:target|creature)) and (?=the |any|every|each )")
_HAS_OWN_VERB = re.compile(
    r"(?:(?!(?:that|who|whose|which|you|it|they|when|as)\b)\S+ )+?(?:is|are|becomes?|cannot|can|must|means|has|have)\b"
)
_LATER = re.compile(
    r"\b(?:when|whenever|later|at the (?:end|start)|(?:that|who|or) (?:\w+ly )?(?:enter|move|touch|attack|start|end"
    r"|hit|strike|cross|pass|step|come|become|go|attempt|trie|try|make|cast|use|consume|drink|eat|leave|reache?|get"
    r"|fall|die|take|gain|spend|remain|read|look)(?:e?s)?\b(?! (?:damage (?:in )?this way|th(?:is|e) damage)))\b"
    r"|^(?:\w+ ){1,4}(?:mov|attack|attempt|enter|touch|mak|pass|cross)ing\b"
    rf"|{NOUN} (?!standing|wearing|living|during|lying)\w+ing\b"
)
_IDLE = re.compile(rf" \([^()]*\)| (?:{CASTING})$")
_MEASURES_UP = re.compile(
    r"\b(?:health|score|already|corruption|difficulty|immune|hd|aged|older|younger|up to the size)\b"
)
_ONLY_PLACE = re.compile(
    r"(?: (?:in|inside|within) (?:(?:the|that|this) area|it|(?:\w+ )?range)| hit| struck"
    r"| (?:that )?you (?:touch|choose|can see|can reach)){0,2}"
)
_ANY_KIND = re.compile(r"(?:(?:other|target(?:ed)?|affected|chosen|nearby|\[\w+\]) ?)*")
_ONLY_SOME = re.compile(
    r"(?<! of)(?<! in)(?<! to)(?<!from) (?:that|who) (?!can |you |g[eo]ts? a|fails?|takes|would take|is (?:in|within))"
)
_IN_AREA = re.compile(r"\b(?:in|inside|within) (?:it|(?:the|that|this) (?:\w+'s )?area)\b")
_ALL = ("each", "every", "all", "any", "creatures", "targets", "enemies", "allies", "up to", "[")


def as_subject(words: str) -> Subject | None:
    """Returns whom the words mean, or None unless they are a whole subject."""
    words = _IDLE.sub("", words.rstrip(", "))
    if _USER.fullmatch(words):
        return USER
    if _SAME.fullmatch(words):
        return Subject(Who.SAME, "")
    with_other = _WITH_ANOTHER.match(words)
    rest = words[with_other.end() :] if with_other else words
    if _UNFINISHED.search(rest.removesuffix(" other than you and the target")) or _HAS_OWN_VERB.match(rest):
        return None
    if with_other:
        return Subject(Who.CREATURES, words, is_limited=True)
    if words.startswith(("you ", "it ", "they ")):
        return None
    if found := _CREATURES.fullmatch(words):
        return _creatures(words, found)
    found = _THING.fullmatch(words) if _OPENS_THING.match(words) else None
    if found is None:
        return None
    if words.startswith(_ALL):
        is_everyone = words.startswith(("all in ", "all within "))
        key, is_limited = _key(words) if is_everyone else words, bool(_MEASURES_UP.search(words))
        return Subject(Who.CREATURES, key, is_limited, not is_everyone, bool(_LATER.search(words)))
    return Subject(Who.THING, found["noun"], is_later=bool(_LATER.search(words)))


def is_dealer(words: str, sentence: str, verb: int) -> bool:
    """Returns whether the words name something without an article that deals damage: "lightning deals…"."""
    verbs = ("deals ", "deal ") if " spells you cast" in words else "deals "
    return sentence.startswith(verbs, verb) and len(words.split()) < 8 and not _UNFINISHED.search(words)


def opening_subject(description: str) -> Subject | None:
    """Returns whom a clause opens with, if its verb is one that the reader does not know."""
    first, _, rest = description.partition(" ")
    if first == "you":
        return USER
    if first in ("it", "they"):
        return Subject(Who.SAME, "")
    if not re.match(rf"{_DETERMINER}|{NOUN}", description):
        return None
    found = _CREATURES.match(description)
    if found is None or re.search(r"[^s']s ", found["kind"]):  # "the bolt strikes creatures"
        return Subject(Who.THING, rest.partition(" ")[0])
    return as_subject(found[0]) or _creatures(found[0], found)


def _key(words: str) -> str:
    return "area" if _IN_AREA.search(words) else words


def _creatures(words: str, found: re.Match[str]) -> Subject:
    kind, rest = found["kind"].strip(), found["rest"] or ""
    is_target = found["noun"].startswith("target") or "target" in kind
    is_only_target = is_target and not words.startswith("each ")  # "each target object" may be beside creatures
    is_limited = bool(_MEASURES_UP.search(words)) or (found["noun"].startswith("object") and not is_only_target)
    is_limited &= "creature" not in rest or not found["noun"].startswith("object")
    if words.startswith("the "):
        is_limited |= not is_target and bool(kind or rest)
    elif not words.startswith(
        (*_ALL, "target ", "one target ")
    ):  # "Target sleeping creature" is whoever the spell is cast on
        is_limited |= kind not in ("", "target") or not _ONLY_PLACE.fullmatch(rest.removeprefix(" or object"))
    who, key = (
        (Who.TARGET, "target") if is_target else (Who.CREATURES, words if kind not in ("", "other") else _key(words))
    )
    is_group = words.startswith(_ALL) and (not _ANY_KIND.fullmatch(kind) or bool(_ONLY_SOME.search(rest)))
    return Subject(who, key, is_limited, is_group, bool(_LATER.search(words)))
