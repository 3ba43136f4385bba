"""Counts the spell picks in a level's Magic. Discovering a tradition is one pick, and so is learning a spell."""

import re
from dataclasses import dataclass, field
from typing import Any

from grimsheet.content.prose.figures import COUNT, FIGURE, count_of, lowered, sentences
from grimsheet.games.demon_lord.rule_tables import of_any_edition

_BETWEEN_NAMES = r"(?:,?\s(?:or|and)|,)\s(?:the\s)?"
_TITLE = r"[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}"
_LIST_OF_NAMES = re.compile(rf"(?<=[a-z,:;]\s){_TITLE}(?:{_BETWEEN_NAMES}{_TITLE}){{0,60}}")
_LEAD = r"(?:(?:then|also|in addition|as well|next|you|can|may|must|either|instead|otherwise),? )*"
_VERB = r"(?:discover|learn|increase)(?:ing)?\b"
_OR = re.compile(rf",? or (?={_LEAD}{_VERB})")
_AND = re.compile(rf"(?:,? and|,? then|,) (?={_LEAD}{_VERB})")
_NAMES = r"[a-z]+(?:(?:,? or |,? and |, )(?:the )?[a-z]+){0,12}"
_FREE = (
    r"(?: (?:of your choice|for each(?: choice)?$|instead|of magic|from (?:it|them|(?:an?y?|one|that"
    r"|those|these|your|either|the)"
    r"(?: of (?:those|these|your))?(?: traditions?)?)|(?:that )?you(?: have|'ve)?(?: already)? (?:discovered|know)))*"
)
_TAIL = (
    rf"{_FREE}(?P<limit>(?: (?!\w*tradition and\b)(?!(?:if|unless|when|per|each|every|spells?|discover"
    r"|learn|plus|and (?:an?|one|two))\b)[^ ]+)*)"
)
_MORE = r"(?:(?:new|more|other|additional|extra|different) )?"
_DISCOVER = re.compile(
    rf"{_LEAD}discover(?:ing)? (?:(?:the other |up to )?(?P<count>{COUNT}|another) (?:of th(?:e|ose|ese) )?{_MORE}"
    r"(?P<kind>(?:[a-z]+ ){0,2}?)"
    rf"|(?:either )?(?:the )?(?P<names>{_NAMES}) )tradition(?P<several>s)?{_TAIL}"
)
_BARE_TRADITION = re.compile(rf"{_LEAD}discover (?P<name>[a-z]+)")
_LEARN = re.compile(
    rf"{_LEAD}learn(?:ing)? (?P<count>{COUNT}|another) {_MORE}(?P<kind>(?:[a-z0-9,]+ ){{0,8}}?)spells?{_TAIL}"
)
_NAMED_SPELL = re.compile(rf"{_LEAD}learn the [^.]{{1,80}} spells?(?:,? (?:which is )?described [a-z ]+)?(?P<limit>)")
_POWER = re.compile(rf"{_LEAD}increase your power (?:score )?by (?P<power>[0-9])")
_CHOICES = re.compile(
    rf"(?:(?P<before>.+?),? (?:and|then) )?{_LEAD}make (?P<count>{COUNT}) choices(?:[,:] (?P<each>.+))?"
)
_EACH_CHOICE = re.compile(r"(?:for each(?: choice)?|each time),? (?P<each>.+)")
_ONE_OPTION = re.compile(
    rf"(?:(?P<before>.+?),? and )?{_LEAD}(?:choose|gain|pick) one of the following(?: options| benefits)?"
)
_IF_KNOWN = re.compile(r"if you(?: have|'ve)?(?: already)? (?:discovered|know|have) [^,]{1,60}, (?P<instead>.+)")
_SPEAKS_OF_PICKS = re.compile(r"\b(?:discover|learn|choices?|choose|following)\b")
_ANY_TRADITION = re.compile(
    r"other than|\b(?:an?|one|any|another) (?:new )?tradition\b(?! associated)|learn \w+ spells?(?:\.|$)"
)


@dataclass
class Magic:
    picks: int = 0
    power: int = 0
    says_more: bool = False  # than the fields hold, such as a limit on the picks
    unread: list[str] = field(default_factory=list)


def read_magic(text: str) -> tuple[dict[str, Any], Magic]:
    """Returns a level's fields, and what else there is to know. A sentence that is not understood gives no pick."""
    magic, text = Magic(), re.sub(r"[†‡](?: (?=[,.]))?", "", text)  # marks of footnotes
    options: list[tuple[str, Magic | None]] | None = None
    for sentence in sentences(text):
        words = lowered(sentence).strip("•*- .:")
        if options is not None and (sentence[0] in "•*-" or not _EACH_CHOICE.match(words)):
            options.append((sentence, _alternatives(words)))
            continue
        offer = _ONE_OPTION.fullmatch(words)
        options = [] if offer else options
        if said := _before(offer) if offer else _statement(words):
            _add(magic, said)
        elif _SPEAKS_OF_PICKS.search(words) or FIGURE.search(words):
            magic.unread.append(sentence.strip("• ."))
        else:
            magic.says_more = True
    if options:
        if agreed := _agreed([said for _, said in options]):
            _add(magic, agreed)
        else:
            magic.unread += [sentence.strip("• .") for sentence, _ in options]
    named = _traditions_in(text)
    magic.unread += [name for name in named if not of_any_edition(name)]
    is_open = _ANY_TRADITION.search(" ".join(text.lower().split()).partition("•")[0])
    magic.says_more |= bool(named and is_open)
    fields = {"spell_picks": magic.picks, "by_religion": "religion" in text and magic.picks > 0}
    return fields | {"traditions": [] if is_open or not magic.picks else list(dict.fromkeys(named))}, magic


def _traditions_in(text: str) -> list[str]:
    """Returns the known traditions that a text names, and the other names in a list of traditions."""
    named = []
    for run in _LIST_OF_NAMES.finditer(text):
        names = re.split(_BETWEEN_NAMES, run[0])
        known = [word for name in names for word in name.split() if of_any_edition(word)]
        are_traditions = any(map(of_any_edition, names)) or text.startswith("tradition", run.end() + 1)
        named += names if len(names) > 1 and are_traditions else known
    return named


def _add(magic: Magic, more: Magic) -> None:
    magic.picks += more.picks
    magic.power += more.power
    magic.says_more |= more.says_more


def _before(found: re.Match[str]) -> Magic | None:
    """Returns what a sentence gives before it offers a choice."""
    return _alternatives(found["before"]) if found["before"] else Magic()


def _statement(words: str) -> Magic | None:
    if len(words) > 400:
        return None
    if choices := _CHOICES.fullmatch(words):
        before = _before(choices)
        each = _alternatives(choices["each"]) if choices["each"] else Magic(1)
        if before is None or each is None or each.picks != 1:
            return None
        return Magic(before.picks + count_of(choices["count"]), before.power, before.says_more or each.says_more)
    if found := _EACH_CHOICE.fullmatch(words) or _IF_KNOWN.fullmatch(words):  # it words a pick that is counted already
        said = _alternatives(found[1])
        return Magic(says_more=said.says_more) if said and said.picks == 1 else None
    if words.startswith("otherwise") or " instead" in words:
        return None
    return _alternatives(words)


def _alternatives(words: str) -> Magic | None:
    if len(words) > 400:
        return None
    power = re.match(rf"{_POWER.pattern}(?:,? and|,) ", words)  # it holds for each alternative
    agreed = _agreed([_together(option) for option in _OR.split(words[power.end() if power else 0 :])])
    if agreed and power:
        agreed.power += int(power["power"])
    return agreed


def _agreed(options: list[Magic | None]) -> Magic | None:
    """Returns what the options give, if all give the same."""
    known = [option for option in options if option]
    if len(known) < len(options) or len({(option.picks, option.power) for option in known}) != 1:
        return None
    return Magic(known[0].picks, known[0].power, any(option.says_more for option in known))


def _together(words: str) -> Magic | None:
    magic = Magic()
    for part in _AND.split(words):
        if power := _POWER.fullmatch(part):
            magic.power += int(power["power"])
        elif (bare := _BARE_TRADITION.fullmatch(part)) and of_any_edition(bare["name"]):
            magic.picks += 1
        elif found := _DISCOVER.fullmatch(part) or _LEARN.fullmatch(part):
            said = found.groupdict()
            names = re.split(r",? or |,? and |, ", said.get("names") or said["kind"].strip())
            is_all = said.get("names") and said["several"]
            if is_all and (" or " in said["names"] or len(names) < 2):
                return None
            count = len(names) if is_all else 1 if said["count"] in (None, "another") else count_of(said["count"])
            limit = re.sub(
                r" (?:from a tradition )?associated with your religion(?: \(see [^()]*\))?", "", said["limit"]
            )
            is_limited = any(name and not of_any_edition(name.removeprefix("the ")) for name in names)
            _add(magic, Magic(count, says_more=bool(limit) or is_limited))
        elif _NAMED_SPELL.fullmatch(part):
            magic.says_more = True
        else:
            return None
    return magic
