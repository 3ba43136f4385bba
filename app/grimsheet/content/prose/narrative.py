"""What the reader keeps in mind as it goes through a text, sentence by sentence."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grimsheet.content.prose.clauses import Clause, Span, Vocabulary
from grimsheet.content.prose.facts import Fact, Outcome
from grimsheet.content.prose.figures import lowered, phrase_around
from grimsheet.content.prose.passages import Passage
from grimsheet.content.prose.subjects import TARGET, Subject, Who
from grimsheet.frozen import frozen

NAMES_TARGET = re.compile(r"\b(?:target|creature|victim|enem|foe|against|object)")
_NAMES_ROLL = re.compile(r"\b(?:an?|another|make) (?:(?!the |its |your )\w+ ){1,4}(?:rolls?|attack)\b|\bsaves?\b")
_MAY_LIMIT = re.compile(
    r"\b(?:if|when|whenever|while|until|once|after|can|may|each (?:round|turn|time)|at the|enters?|rolls?"
    r"|attacks?|saves?)\b"
)
_OPENS_WITH_CONDITION = re.compile(
    r"(?:\w+(?: \w+)?, )?(?:if|when(?! you (?:finish|cast))|while|against|on (?:an?|any)|once|each time|at the)\b"
    r"|.*\bthe next time\b"
)
_OPENS_WITH_ITSELF = re.compile(
    r"(?:(?:while \w+,|when|while|if|once|whenever|during [^,]+,|in this form,) )?"
    r"(?:the (?P<the>[\w'-]+(?: [\w-]+){0,2})"
    r"|an? (?P<any>[\w-]+(?: [\w-]+)?)(?= (?:takes|makes|has|is|can|knows|heals|becomes|deals|gains|imposes"
    r"|attacks|moves|gets|uses|starts|ends|enters|dies|ignores)\b))"
)
_GOES_ON_WITH_ITSELF = re.compile(
    r"\. an? (?P<any>[\w-]+(?: [\w-]+)?)(?= (?:takes half|makes (?:the|all|any)))(?P<the>)"
)
_NOT_A_NAME = re.compile(r"target|creature|victim|attack|spell|caster|weapon|object")


@frozen
class Entry:
    """What is known of a text before it is read."""

    words: Vocabulary
    duration: str  # of a spell, in lower case
    standing: bool  # a bonus in it may hold without anything being used
    text: str  # all of it, in lower case
    own_name: str  # by which a creature's text speaks of the creature


def own_name(text: str, owner: str = "") -> str:
    """Returns the name with which a creature's text opens, and the noun of its `owner`."""
    text = lowered(re.sub(r"[A-Z]\w+ Your [A-Z]\w+", "it", text))  # "Catch Your Breath" is only a name
    has_you = re.search(r"\byour?\b", text)
    found = () if has_you else filter(None, (_OPENS_WITH_ITSELF.match(text), _GOES_ON_WITH_ITSELF.search(text)))
    names = (re.split(r" (?:is|has|can|in|of|\w+s \w+)\b|'s", name["the"] or name["any"])[0] for name in found)
    opening = next((name for name in names if not _NOT_A_NAME.search(name)), "")
    noun = re.split(r" of | the |[,(]", owner)[0].strip().rpartition(" ")[2]
    noun = noun if noun in text else noun.removesuffix("s")  # one of the "Agents" is "the agent"
    is_spoken_of = noun and not _NOT_A_NAME.search(noun) and noun in text and f"new {noun}" not in text
    return f"{opening} {noun}".strip() if is_spoken_of else opening


class Listing(NamedTuple):
    """What the sentence that opens a list says of all its items."""

    words: tuple[str, ...] = ()
    period: Clause | None = None
    subject: Subject | None = None


@dataclass
class Told:
    """What the sentences so far have settled."""

    is_first: bool = True  # there are none
    has_acted: bool = False
    has_target: bool = False
    is_used: bool = False  # they say that it takes an action
    attack: Fact | None = None  # the one that "Attack Roll 20+" speaks of
    saves: tuple[Fact, ...] = ()
    period: Clause | None = None  # the last that gave a length, which "until this effect ends" means
    timed: tuple[tuple[str, Clause], ...] = ()  # the states that were given a length, each with that period
    listing: Listing = field(default_factory=Listing)
    # The rest holds only up to the next label or item.
    last: Subject | None = None  # whom "it" would mean
    creatures: Subject = TARGET  # whom "the creature" would mean
    roll: Fact | None = None
    is_decided: bool = False  # something has depended on that roll
    rival: Fact | None = None  # an earlier roll on which nothing has, so that "on a failure" may mean either
    lost_roll: str = ""  # the sentence that was not understood, if it calls for the last roll
    outcome: tuple[Outcome, str] = (Outcome.ALWAYS, "")  # with which the sentence before ended, and its words
    carried: tuple[str, ...] = ()  # a circumstance that goes on from an earlier sentence
    doubted: str = ""  # an earlier sentence that may or may not limit what comes next, as written
    previous: str = ""  # the last sentence, as written
    last_attack: Fact | None = None
    is_aside: bool = False  # the last roll or result was a situation's
    spends_use: bool = False
    has_killed: bool = False  # all that the text has done so far is to kill the weakest

    @property
    def save(self) -> Fact | None:
        return self.saves[-1] if self.saves else None

    def period_of(self, state: str) -> Clause | None:
        """Returns the length that the text last gave to a state, such as "dazed" or "penalty"."""
        return next((period for words, period in reversed(self.timed) if state in words), None)

    def entering(self, passage: Passage) -> "Told":
        """Returns a copy for the next sentence to change."""
        if not passage.opens:
            return replace(self)
        kept = (
            self.is_first,
            self.has_acted,
            self.has_target,
            self.is_used,
            self.attack,
            self.saves,
            self.period,
            self.timed,
            self.listing,
        )
        spends_use = passage.label.startswith(("Sacrifi", "Triggered"))
        return Told(*kept, last=self.last if passage.is_item else None, spends_use=spends_use)

    def passing_over(self, passage: Passage) -> "Told":
        """Returns a copy for after a sentence that was not understood, since what follows may depend on it."""
        told, words = self.entering(passage), lowered(passage.text)
        if _NAMES_ROLL.search(words):
            told.forget_roll()
            told.lost_roll = phrase_around(passage.text, 0)
        if _MAY_LIMIT.search(words):
            told.doubt(passage)
        if words.startswith("the target "):
            told.last = told.creatures = TARGET
        told.is_first, told.previous = False, passage.text
        told.has_target |= bool(NAMES_TARGET.search(words))
        told.is_used |= "action" in words
        if passage.opens_list:
            told.listing = Listing((phrase_around(passage.text, 0),), subject=Subject(Who.THING, ""))
        return told

    def doubt(self, passage: Passage) -> None:
        if not self.is_conditional or _OPENS_WITH_CONDITION.match(lowered(passage.text)):
            self.doubted = passage.text
        self.carried = ()

    @property
    def is_conditional(self) -> bool:
        """Whether the doubted sentence has a condition, and does not only say what someone can do."""
        return bool(_OPENS_WITH_CONDITION.match(lowered(self.doubted)))

    def forget_roll(self) -> None:
        self.roll, self.rival, self.lost_roll, self.outcome = None, None, "", (Outcome.ALWAYS, "")


class Reading:
    """One sentence, with all that is known as it is read."""

    def __init__(self, entry: Entry, passage: Passage, told: Told) -> None:
        self.entry, self.passage, self.told = entry, passage, told
        self.words = lowered(passage.text)
        self.whole = phrase_around(passage.text, 0)
        self.listing = told.listing if passage.is_item else Listing()
        label = () if passage.is_twenty or not passage.label else (passage.label,)
        option = (phrase_around(passage.option, 0),) if passage.option else ()
        self.outer = (*self.listing.words, *label, *option)  # the circumstances of all that it says

    def quote(self, span: Span) -> str:
        return self.passage.text[slice(*span)].strip(" ,")

    def lower(self, span: Span) -> str:
        return self.words[slice(*span)].strip(" ,")
