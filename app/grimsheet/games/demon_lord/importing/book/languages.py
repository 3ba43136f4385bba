"""Counts what "Languages and Professions" gives."""

import re
from collections import Counter
from dataclasses import dataclass, field

from grimsheet.content.prose.figures import COUNT, count_of, figure_phrases, lowered, sentences

_LANGUAGE = re.compile(r"(?:the )?([A-Z][a-z]+(?: [A-Z][a-z]+)*)")
_NAME = r"(?:the )?[A-Z][a-z]+\b(?: [A-Z][a-z]+\b)*+"
_NAMES = rf"{_NAME}(?:(?:,? and |, ){_NAME})*+"
_SPOKEN = re.compile(
    r"(?<!either )(?<!or )\b(?P<verbs>(?:speak|read|write)s?(?:(?:,? and |, )(?:speak|read|write)s?)*) "
    rf"(?P<names>{_NAMES})(?!,? or (?:the )?[A-Z])"
)
_ADDED = re.compile(
    rf"(?<!either )(?<!or )\b[Aa]dd (?P<names>{_NAMES}) to (?:the|your) (?:list of )?languages(?P<verbs>[a-z, ]*)"
)
_GIVEN = re.compile(
    rf"\b(?P<count>{COUNT}|another) (?:(?!of |to |from |you |and )[a-z-]+,? ){{0,7}}?"
    r"(?:(?P<language>languages?)|professions?|areas? of (?:knowledge|scholarship|study))\b"
    r"(?P<known> (?:that )?you (?:already |can |know))?(?P<either> or (?:profession|language)\b)?"
)
_GIVES = re.compile(r"(?:(?:in addition|also|then|you|can|either),? )*(?:add|gain|speak|read|learn|choose|have)\b")
_OPTION = re.compile(r"\bor (?:you )?(?:can )?(?:add|gain|speak|read|learn|choose)\b")
_IN_SERIES = re.compile(r", (?!and )")  # "You speak Elvish, add a profession, or…"
_WORD = rf"(?!(?:{COUNT}|another|and|or|of|to|for|from|the|you|your|if|both|plus|all|languages?|professions?)\b)[a-z-]+"
_TRADE = rf"{_WORD}(?: {_WORD})?"
_ONE_OF = rf"{_TRADE}(?:(?:, {_TRADE}){{0,12}},? or {_TRADE})?"
_TO_LIST = r" to (?:the|your) (?:list of )?(?:your )?(?:languages|professions)"
_AREA = r"areas? of (?:knowledge|scholarship|study)"
_NAMED_PROFESSION = re.compile(
    rf"\badd {_ONE_OF} to your list of professions|\b(?:add|have|gain) the {_ONE_OF} (?:profession|{_AREA})\b"
    rf"|\badd {_TRADE} as an? (?:academic )?(?:profession|{_AREA})\b"
)
# The shapes of a sentence that is understood whole. Named languages stand in it as "named".
_USES = r"(?:speak|read|write)(?:(?:,? and |, )(?:speak|read|write)){0,2}"
_KNOWN = rf"(?: (?:that )?you (?:already )?(?:can |know how to ){_USES}| (?:that )?you (?:already )?(?:know|speak))?"
_GAIN = (
    rf"(?:(?:you|can|also|either|learn to) ){{0,4}}(?:named|(?:(?:add|gain|learn|choose|have|{_USES}) )?"
    rf"(?:{COUNT}|another) (?:{_WORD}(?:,? or |, | )){{0,7}}"
    rf"(?:languages?|professions?|{_AREA})(?: or (?:profession|language))?"
    rf"(?: of your choice)?(?:{_TO_LIST})?{_KNOWN})"
)
_WHOLE = re.compile(
    rf"(?:(?:in addition|also|then),? )?(?:you named,? and )?{_GAIN}"
    rf"(?:,? and {_GAIN}|(?:, {_GAIN})?,? or {_GAIN})?(?:: {_ONE_OF})?\.?"
)
_USE = re.compile(r"\b(?:speak|read|write|languages?)\b")
_SPOKEN_WHOLE = re.compile(rf"\b{_USES} {_NAMES}")
_ADDED_WHOLE = re.compile(rf"\b[Aa]dd {_NAMES}{_TO_LIST}{_KNOWN}")
_INTRODUCES_TRAITS = re.compile(r"you (?:also )?have the following traits(?: from your ancestry)?[.:]?")
# These words change no count: what a language is like, and what takes the place of one that is held already.
_ASIDE = re.compile(
    rf", (?:the|an?) (?:{_WORD}(?: and)? ){{0,3}}(?:tongue|language) of(?: the)?(?: {_WORD}){{1,3}}(?=\.?$)"
    r"| if you (?:don[’']t|do not|cannot|can[’']t) already(?=,? and |\.?$)"
)
_ANOTHER_IF_HELD = re.compile(
    r"if you (?:already )?have (?:this|that) (?:profession|area of \w+)(?: already)?, (?:you )?(?:add|choose|gain) "
    r"(?:a different|another)(?: one| profession)?(?: instead)?\.?"
)
_DEPENDS = re.compile(r"\b(?:if|when|whenever|unless|instead|each|every|per|trade|replace|lose|not|cannot)\b")


@dataclass
class Languages:
    named: dict[str, str] = field(default_factory=dict)  # each as a character holds it: "Elvish (written)"
    counts: Counter[str] = field(default_factory=Counter)  # by the field of a path that holds them
    unread: list[str] = field(default_factory=list)


def read_languages(text: str) -> Languages:
    found = Languages()
    for written in sentences(text):
        sentence = _ASIDE.sub("", written)
        words = lowered(sentence)
        if _INTRODUCES_TRAITS.fullmatch(words) or _ANOTHER_IF_HELD.fullmatch(words):
            continue
        clauses = [] if _DEPENDS.match(words) else [*_SPOKEN.finditer(sentence), *_ADDED.finditer(sentence)]
        counts = _counts(words) if _is_understood(sentence) else None
        # In "You speak Elvish or add a profession", the language is only an option.
        if clauses and (option := _OPTION.search(words)) and "either" not in words[clauses[0].end() : option.start()]:
            if not _GIVEN.search(words[: option.start()]) or _IN_SERIES.match(words, clauses[0].end()):
                is_either = len(clauses) == 1 and counts is not None and counts.total() == 1
                clauses, counts = [], Counter(languages_or_professions=1) if is_either else None
        elif counts and counts.keys() == {"extra_professions"} and _OPTION.search(words) and _USE.search(words):
            counts = None
        for clause in clauses:
            for name in _LANGUAGE.findall(clause["names"]):
                found.named[name] = f"{name} (written)" if "write" in clause["verbs"] else found.named.get(name, name)
        if counts is None or not (counts or clauses):
            found.unread.append(written.strip(" .")[:200])
        else:
            found.counts += counts
    return found


def _is_understood(sentence: str) -> bool:
    words = _ADDED_WHOLE.sub("named", _SPOKEN_WHOLE.sub("named", sentence.strip()))
    return _WHOLE.fullmatch(_with_plain_counts(lowered(words))) is not None


def _with_plain_counts(words: str) -> str:
    return _NAMED_PROFESSION.sub("add a profession", words.replace("one of the following ", "one "))


def _counts(words: str) -> Counter[str] | None:
    """Returns what a sentence lets the player choose, or None if it has a figure that is not understood."""
    if re.search(rf"{_TO_LIST} (?:that )?you can (?:read|write)", words):  # that is no new language
        return None
    words = re.sub(_TO_LIST + _KNOWN, "", _with_plain_counts(words))
    given = list(_GIVEN.finditer(words))
    if figure_phrases(_GIVEN.sub("", words)) or (given and (not _GIVES.match(words) or _DEPENDS.search(words))):
        return None
    counts = [1 if part["count"] == "another" else count_of(part["count"]) for part in given]
    keys = [
        "languages_or_professions" if part["either"] else "extra_languages" if part["language"] else "extra_professions"
        for part in given
    ]
    between = words[given[0].end() : given[-1].start()] if given else ""
    if re.search(r"\bor\b", between):
        # Learning to read a language takes the place of a new one, and adds none to the list.
        if len(set(counts)) > 1 or re.search(r"\band (?:you )?(?:add|gain)\b", between):
            return None
        return Counter({keys[0] if len(set(keys)) == 1 else "languages_or_professions": counts[0]})
    if any(part["known"] and part["language"] for part in given):
        return None
    return sum((Counter({key: count}) for key, count in zip(keys, counts, strict=True)), Counter[str]())
