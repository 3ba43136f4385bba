"""The sources of damage that a creature is immune to, or takes half or double from."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from grimsheet.core.actions.dice import BY_WEAPON

WEAPON, SPELL = "weapon", "spell"
# How an action strikes, which is what a swarm tells apart. Each holds for all parts of its damage.
SINGLE, AREA, ATTACK_ROLL, CHALLENGE_ROLL = "single-target attacks", "areas", "attack rolls", "challenge rolls"
NONE, HALF, WHOLE, DOUBLE = 0, 1, 2, 4  # how much of a part is taken, in halves
_ANY = "all"
_SAME = {
    "weapons": WEAPON,
    "weapon attacks": WEAPON,
    "all weapon attacks": WEAPON,
    "spells": SPELL,
    "magic": SPELL,
    "all sources": _ANY,
}
_SENTENCE_LIMIT = 1_000
_SHARE = re.compile(
    r"(?:\btakes? (?:only )?|^|(?:,|\band) )(?P<share>half|no|double|twice) (?:the |as much )?damage from "
    r"|(?:\b(?:is|are) immune to|^immune(?: to)?) damage from "
)
_OTHER_SHARE = re.compile(r";|\b(?:full|normal|extra|more|less) damage\b")
_DEALS_HALF = re.compile(r"\b(\w+) deals you half damage")
_ATTACKS = r"(?:attacks?|effects?|spells?)(?: (?:and|or) (?:attacks|effects|spells))?"
_WAYS = {
    SINGLE: re.compile(
        rf"{_ATTACKS} that (?:targets?|affects?) (?:only )?(?:individual|an individual|a single|single|one) \w+"
        rf"|single[- ]target (?:{_ATTACKS}|hits)"
    ),
    AREA: re.compile(rf"{_ATTACKS} that (?:target|affect|cover)s? (?:an area|areas)|area(?: of effect)? {_ATTACKS}"),
    ATTACK_ROLL: re.compile(rf"{_ATTACKS} that (?:use|require)s? (?:an )?attack rolls?"),
    CHALLENGE_ROLL: re.compile(rf"{_ATTACKS} that requires? (?:(?:it|you|them) to )?(?:make )?(?:a )?challenge rolls?"),
}
# The last is something that its owner makes, such as a web.
_OTHERS = re.compile(
    r"\b(?:(?:an?|each|any|that) (?:creature|enemy|ally)|creatures|enemies|allies|has (?:health|defense) [0-9]+)\b"
)
_NOT_ALWAYS = re.compile(
    r"\b(?:unless|except|while|if|when|until|(?<!single-)target|but|other than|for [0-9]|from creatures)\b"
)


class Resistances(NamedTuple):
    immune: frozenset[str] = frozenset()
    halved: frozenset[str] = frozenset()
    doubled: frozenset[str] = frozenset()

    def __or__(self, other: "Resistances") -> "Resistances":
        return Resistances(self.immune | other.immune, self.halved | other.halved, self.doubled | other.doubled)

    def on_part(self, source: str, own: tuple[str, ...]) -> "Resistances":
        """Returns those that count for the part from this source. `own` holds the sources of the action itself.

        A weapon's fire is no weapon, but a spell's fire is a spell.
        """
        if not source or source in BY_WEAPON:
            sources = {_ANY, source, *own}
        else:
            sources = {_ANY, _SAME.get(source, source), *({SPELL, *_WAYS} & set(own))}
        if SPELL in own:
            sources |= {f"{name} spells" for name in own}  # of a tradition
        return Resistances(self.immune & sources, self.halved & sources, self.doubled & sources)

    @property
    def halves(self) -> int:
        """How much is taken of a part that they all count for. Half and double cancel."""
        if self.immune:
            return NONE
        if bool(self.halved) == bool(self.doubled):
            return WHOLE
        return HALF if self.halved else DOUBLE


def sources_in(words: str) -> frozenset[str]:
    """Reads a list such as "cold, fire or weapons"."""
    names = (name.strip(" .") for name in re.split(r",|\bor\b|\band\b|\bfrom\b", words.lower()))
    return frozenset(_SAME.get(name, name) for name in names if name)


def of_immunities(names: Iterable[str]) -> Resistances:
    """Reads what stands under Immune: "damage from cold, fire", "fire damage" or just "fire"."""
    found = Resistances()
    for name in map(str.lower, names):
        sources = sources_in(re.sub(r"\b(?:half|damage)\b", "", name))
        found |= Resistances(halved=sources) if name.startswith("half") else Resistances(immune=sources)
    return found


@lru_cache(maxsize=1024)
def of_trait(text: str) -> Resistances:
    """Reads the sentences that say, with no condition, that it takes half, double or no damage from something."""
    found = Resistances()
    for sentence in text.lower().split("."):
        words = " ".join(sentence[:_SENTENCE_LIMIT].split())
        if "damage" not in words:
            continue
        words = with_ways_named(words)
        if not _NOT_ALWAYS.search(words):
            found |= _of_sentence(words)
    return found


def with_ways_named(words: str) -> str:
    """Replaces a phrase such as "effects that use an attack roll" with the name of that source."""
    for way, pattern in _WAYS.items():
        words = pattern.sub(way, words)
    return words


def _of_sentence(words: str) -> Resistances:
    found = Resistances(halved=sources_in(",".join(_DEALS_HALF.findall(words))))
    before, *clauses = _SHARE.split(words)
    if clauses and before and not re.search(r"\btakes?\b|\bimmune\b", words):  # "deals 1d6, half damage from…"
        return found
    if _OTHERS.search(before) and not before.startswith("you "):  # it is not its owner who takes the damage
        return found
    for share, rest in zip(clauses[::2], clauses[1::2], strict=True):
        sources = sources_in(_OTHER_SHARE.split(rest)[0])
        if share == "half":
            found |= Resistances(halved=sources)
        else:
            found |= Resistances(doubled=sources) if share in ("double", "twice") else Resistances(immune=sources)
    return found
