"""Reads an action's fields from its words. It runs once, as an entry comes in; the user can correct the result.

A field is filled only from a sentence that is understood whole. Any other sentence with a figure is listed as unread.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from grimsheet.content.prose.back_references import restore_conditions
from grimsheet.content.prose.clauses import NotUnderstood, Vocabulary
from grimsheet.content.prose.facts import Fact, Outcome, Scope
from grimsheet.content.prose.figures import (
    FIGURE,
    MOST_UNREAD,
    figure_positions,
    lowered,
    paragraphs,
    phrase_around,
)
from grimsheet.content.prose.grammar import Grammar
from grimsheet.content.prose.hints import Hints
from grimsheet.content.prose.known_counts import with_known_counts
from grimsheet.content.prose.meaning import sentence_facts
from grimsheet.content.prose.narrative import Entry, Reading, Told, own_name
from grimsheet.content.prose.part import Fields
from grimsheet.content.prose.parts import Parts
from grimsheet.content.prose.passages import Passage, passages
from grimsheet.content.prose.subjects import USER
from grimsheet.content.prose.thresholds import with_thresholds
from grimsheet.content.prose.unread_figures import Sentence, is_whole, unread
from grimsheet.core.actions.resistances import of_trait, with_ways_named
from grimsheet.core.actions.several import EACH_DEALS, VARYING_COUNT, may_make_several

MOST_SENTENCES = 200  # what an action does is said long before that
MOST_ATTEMPTS = 3  # at one text, after which the rest of it is unread

# A text may inflict one of these although its game has no condition of that name. It is then only a name on the target.
_USUAL_CONDITIONS = (
    "blinded", "charmed", "confused", "dazed", "deafened", "entangled", "frightened", "grappled", "immobilised",
    "immobilized", "paralysed", "paralyzed", "petrified", "poisoned", "restrained", "silenced", "slowed", "stunned",
)  # fmt: skip
_DEALS = re.compile(r"[0-9\]] (?:\w+ )?damage|damage equal to|half the damage it")
# A lasting loss, a rate, and a first amount that differs from the later ones.
_NO_PLAIN_DAMAGE = re.compile(
    r"\b(?:permanently loses? \S+ hp|loses? \S+ hp (?:permanently|per spell)|damage from every [0-9]+|initial damage)\b"
)
_FOR_EACH_LISTED = re.compile(r"\bbonus to .{1,30} for[.:]?$")  # the list under it says how often it counts
_PER_TEMPLATE = re.compile(r"\b(?:each|every|per) (?:\S+ ){0,4}templates?\b")  # it is no circumstance, but multiplies
_RULE_WORD = re.compile(
    r"damage|roll|attack|sav|heal|rest|once|times|equal|check|test|number| vs|against|cover|regain|bonus|penalty"
    r"|advantage|casting|modifier|rank|until"
)
_REPLACES = re.compile(
    r"\b(?:instead|doubl\w+|tripl\w+|twice (?:as much|the)|maximum damage|(?:in|de)creases? (?:by|to))\b"
)
_SOMETIMES = re.compile(
    r"^(?:if|when|whenever|while|each time|(?:an?|any) \w+ (?:\w+ )+?takes|\w+ (?:creatures|objects))\b|\balready\b"
)
_NAMES_SLOT = {
    "damage": re.compile(r"\bdamage\b"),
    "heals": re.compile(r"\bheal(?:s|ing|ed)?\b"),
    "inflicts": re.compile(r"\binstead (?:becomes?|is|falls)\b|\bbecomes? \w+ instead\b"),
    "imposes": re.compile(r"\b(?:bonus|penalty)\b"),
    "rolled": re.compile(r"\b(?:bonus|penalty)\b"),
    "starts": re.compile(r"\b(?:bonus|penalty)\b"),
    "effects": re.compile(r"\b(?:bonus|penalty)\b"),
    "extra": re.compile(r"\bextra damage\b"),
}
_NO_FRIGHT = re.compile(r"\b(?:instead of|rather than) (?:becom\w+ )?frightened")
_SOURCE = r"(?:\w+ spells|(?:attack|challenge) rolls|single-target attacks|\w+)"
_SHARE = rf"(?:half|double) damage from {_SOURCE}(?:(?:,? and |,? or |, ){_SOURCE}){{0,6}}"
_RESISTS = re.compile(
    rf"(?P<who>you|(?:an?|the) (?!creature)(?:(?! and )[a-z -]){{1,40}}) takes? {_SHARE}(?:,? and {_SHARE})?\.?"
)
_ON_EACH_ATTACK = re.compile(
    r"(?:, making|,? (?:but|and) (?:it )?makes|^(?:[\w-]+ ){1,4}makes) (?:each|both|all) attack rolls? with \w+ \w+\.?$"
)


class ActionReader:
    def __init__(self, words: Vocabulary) -> None:
        usual = {name: name.capitalize() for name in _USUAL_CONDITIONS}
        self._words = words = replace(words, conditions={**usual, **words.conditions})
        self._hints = Hints(words.conditions)

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(self._words)

    def __call__(self, text: str, *, duration: str = "", standing: bool = False, owner: str = "") -> Fields:
        """Returns the action fields that the text plainly states, and `unread` if it has other figures.

        `duration` is that of a spell. With `standing`, a bonus that always applies is returned under `effects`.
        `owner` is the name of the creature whose text it is.
        """
        if not self._may_say_anything(lowered(text)):  # a fast path, since most notes on gear and talents only describe
            return {}
        withheld: dict[int, list[str]] = {}  # the phrases of each sentence that may fill no field, by its number
        for attempt in count(1):
            said = list(self._sentences(text, duration, standing, owner, withheld))
            fields, listed, not_whole = self._fields(said, owner, is_spell=bool(duration))
            if not not_whole:
                break
            # The sentences after such a one may hang on it, so the text is read again.
            for number in range(min(not_whole), MOST_SENTENCES) if attempt >= MOST_ATTEMPTS else ():
                withheld.setdefault(number, [])
            withheld |= {number: listed[number] for number in not_whole}
        phrases = [phrase for number, own in listed.items() for phrase in own or withheld.get(number, [])]
        fields |= {"unread": tuple(dict.fromkeys(phrases))[:MOST_UNREAD]} if phrases else {}
        fields = with_known_counts(fields, self._words.stats)
        return with_thresholds(fields, [sentence.passage for sentence in said[:MOST_SENTENCES]], is_cast=not standing)

    def _fields(
        self, said: list[Sentence], owner: str, *, is_spell: bool
    ) -> tuple[Fields, dict[int, list[str]], set[int]]:
        """Returns the fields, each sentence's unread phrases, and the sentences that filled a field but should not."""
        _withdraw_what_may_change(said)
        parts = Parts([fact for sentence in said for fact in _facts_of(sentence)])
        not_whole = restore_conditions(said[:MOST_SENTENCES], parts, lowered(owner), is_lasting=is_spell)
        fields = parts.fields()
        calls = self._hints.for_text(fields, is_spell=is_spell)
        listed = {}
        for sentence in said:
            # Whatever the action does, a condition in a sentence that was not understood is no description.
            own_calls = [*calls, self._hints.afflicts] if sentence.facts is None else calls
            phrases = unread(sentence, parts.left_out, parts.quotes, own_calls)
            if sentence.number in not_whole:
                phrases = phrases or [phrase_around(sentence.passage.text, 0)]
            elif phrases and parts.uses_any(sentence.facts or ()):
                not_whole.add(sentence.number)
            listed[sentence.number] = phrases
        return fields, listed, not_whole

    def _may_say_anything(self, text: str) -> bool:
        return bool(_RULE_WORD.search(text) or self._hints.afflicts.search(text) or figure_positions(text))

    def _sentences(
        self, text: str, duration: str, standing: bool, owner: str, withheld: Container[int]
    ) -> Iterator[Sentence]:
        """Yields each sentence with what it says, apart from those that play reads from the text."""
        lines = list(paragraphs(text))
        texts = [sentence for line in lines for sentence in line]
        whole = " ".join(texts[:MOST_SENTENCES])
        name = "" if duration else own_name(whole, lowered(owner))
        entry, told = (
            Entry(self._words, lowered(duration), standing, lowered(whole), name),
            Told(),
        )
        if 0 < len(texts) <= 2 and not standing and not text.startswith("You ") and may_make_several(lowered(texts[0])):
            texts = _without_several_attacks(texts)
        for number, passage in enumerate(passages(texts, {line[0] for line in lines})):
            words = lowered(passage.text)
            if not (duration or passage.label or passage.is_item) and _is_resistance(words, standing):
                told.last = USER if name else told.last  # the next "it" is the creature itself
                continue
            reading = Reading(entry, passage, told.entering(passage))
            sentence = self._understood(number, reading) if number < MOST_SENTENCES and number not in withheld else None
            told = reading.told if sentence else told.passing_over(passage)
            yield sentence or Sentence(number, passage)

    def _understood(self, number: int, reading: Reading) -> Sentence | None:
        """Returns the sentence with its facts, or None unless it is understood whole."""
        passage = reading.passage
        if reading.words.startswith("for example"):  # its figures are no rule
            return None
        if passage.is_after_item:
            return None
        try:
            clauses = self._grammar.clauses(reading.words)
            facts = sentence_facts(reading, clauses)
        except NotUnderstood:
            return None
        if not is_whole(reading.words, clauses, facts):
            return None
        if _NO_PLAIN_DAMAGE.search(reading.words):
            return None
        if _FOR_EACH_LISTED.search(reading.words):
            return None
        if _PER_TEMPLATE.search(reading.words) and all(fact.fields.get("uses") != "ranks" for fact in facts):
            return None
        return Sentence(number, passage, clauses, [*facts, *_label_as_limit(passage, facts)])


def _facts_of(sentence: Sentence) -> list[Fact]:
    """Of a sentence that was not understood, only this is known: it may deal damage."""
    if sentence.facts is None:
        return [Fact("unread_damage", (0, 0))] if _DEALS.search(sentence.words) else []
    return sentence.facts


def _label_as_limit(passage: Passage, facts: Sequence[Fact]) -> list[Fact]:
    """Keeps the figure of a label such as "Attack Roll 20+:", unless the fields for a 20+ hold it."""
    label = passage.label.rstrip(":")
    if not (passage.opens and re.search("[0-9]", label)) or any(fact.scope.outcome is Outcome.HIGH for fact in facts):
        return []
    if passage.is_numbered:  # that is a threshold
        return []
    return [
        Fact(
            "limit",
            (0, 0),
            Scope(apart=(label,)),
            {"measures": [f"{label}: {passage.text.rstrip('.')}"[:200].replace(",", "")]},
        )
    ]


def _withdraw_what_may_change(said: list[Sentence]) -> None:
    """Takes the slot from each fact that a sentence which was not understood may replace or multiply."""
    others = [sentence.words for sentence in said if sentence.facts is None and not sentence.passage.label]
    changes = [words for words in others if _REPLACES.search(words) and not _SOMETIMES.search(words)]
    slots = {slot for slot, names in _NAMES_SLOT.items() if any(map(names.search, changes))}
    slots |= {"maddens"} if any(map(_NO_FRIGHT.search, others)) else set()
    for sentence in said if slots else ():
        if sentence.facts:
            sentence.facts = [replace(fact, slot="") if fact.slot in slots else fact for fact in sentence.facts]


def _is_resistance(sentence: str, standing: bool) -> bool:
    """Returns whether the sentence says only that its owner takes half or double damage, which play reads."""
    found = _RESISTS.fullmatch(with_ways_named(sentence)) if "damage from" in sentence else None
    return found is not None and (standing or found["who"] != "you") and any(of_trait(sentence))


def _without_several_attacks(told: list[str]) -> list[str]:
    """Takes out how many attacks an action makes and the banes or damage of each, which play reads from the text."""
    if len(told) == 2 and EACH_DEALS.match(lowered(told[1])) and not lowered(told[0]).startswith("you"):
        told = told[:1]
    if banes := _ON_EACH_ATTACK.search(lowered(told[-1])):
        told = [*told[:-1], told[-1][: banes.start()]]
    first = lowered(told[0])
    has_more = FIGURE.search(first) or VARYING_COUNT.search(first) or re.search(r"[0-9]|\bhalf\b", first)
    return told if has_more else told[1:]
