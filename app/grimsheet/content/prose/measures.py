"""Finds the distances, times, limits and counts of a sentence, which an action keeps as `measures`."""

import re
from functools import lru_cache
from typing import NamedTuple

from grimsheet.content.prose.casting_measures import casting_measures
from grimsheet.content.prose.clauses import Span
from grimsheet.content.prose.figures import number_positions, tidy
from grimsheet.content.prose.measure_words import (
    BOUND,
    END,
    FIXED,
    NOT_A_RULE,
    PLURAL,
    RATE,
    SCORE,
    SHAPE,
    SIZED,
    START,
    THING,
    THINGS,
    UNIT,
    with_capitals,
    with_subject,
)
from grimsheet.content.prose.thresholds import mentions_in

_TERM = r"(?:(?:[0-9]{0,2}|\[(?:sum|dice)\])d[1-9][0-9]?|\[(?:sum|dice)\]|[0-9]{1,4})"
_ROLLED = rf"(?=(?:(?:[0-9]+|\[\w+\])(?: ?[-+] ?[0-9]*)?)?d[0-9]){_TERM}(?: ?[-+] ?{_TERM}){{0,2}}"
_SHARE = rf"(?:half|twice|double|triple|one-quarter|a quarter|a third|(?:{FIXED}) times|[2-9]x|½)(?: of)?"
_OWNER = r"(?:your|its|their|the [\w-]+'s)"
_BY_STAT = (
    rf"(?:[0-9]+ \+ )?(?:{_SHARE} )?{_OWNER} (?:group's |group )?{SCORE}(?: score| modifier)?"
    r"(?: \(minimum (?:of )?1(?: yard)?\))?(?! ?[-+x×]| plus| score| modifier)"
)
# "A number of yards away from you equal to…"
_APART = r"(?: (?!equal|and|or|that|if|when)[a-z']+){0,7}"
_LIMITS = (
    rf"(?:no more than|exceed|up to|(?:less|greater|more) than) {_SHARE} {_OWNER} (?!speed){SCORE}(?: score)?",
    rf"(?:{FIXED})\+?{BOUND}? ?(?:hd|hit dic?e)\b{BOUND}?|(?:{FIXED}){BOUND} {SCORE}\b(?! (?:bonus|penalty))",
    r"(?<!gains )[0-9]{1,2} (?:corruption|insanity) or more\b",
    rf"(?:size|rank|level)s? (?:of )?(?:{FIXED})(?:(?:,|,? or| to) (?:{FIXED})(?![\w/])){{0,4}}{BOUND}?(?![\w/])",
    rf"(?<!\bto )(?<!\bits )(?<!\byour )(?<!\byou have ){SCORE}(?: scores?| total)?(?: of| (?:higher|lower|greater"
    rf"|less) than)? [0-9]{{1,4}}{BOUND}?(?![\w/]| ?[-+]| (?:boon|bane|damage))",
    rf"(?!(?<=your )defense){SCORE}(?: score| total)? (?:is|does not exceed|cannot exceed|drops to) "
    rf"(?:(?:higher|lower|greater|less) than |at least )?[0-9]{{1,4}}{BOUND}?(?![\w/]| ?[-+])",
)
_KINDS = (
    r"[0-9]{1,3}['‘] ?(?:x|×|by) ?[0-9]{1,3}'(?: ?(?:x|×|by) ?[0-9]{1,3}')?",
    rf"(?P<amount>{_ROLLED}|{FIXED})"
    rf"(?P<unit>(?:(?: or more)?[ -]?{UNIT}|(?:''|['\"”])(?!\w)){SHAPE}{RATE}(?: and 1 day)?)",
    r"roll(?:s|ing)? (?:an? |another )?(?P<die>[0-9]?d[1-9][0-9]{0,2}(?: ?\+ ?(?:[0-9]{1,2}\b|\[dice\]))?)(?!\w| "
    r"(?:\w+ )?(?:damage|instead))",
    # The scores of what the action makes.
    rf"(?:(?<=\bhas )|(?<=\bhave )|(?<=\bwith )|(?<=\ba )|(?<=\bas ))(?P<own_score>{_ROLLED}"
    rf"|[0-9]{{1,3}}) ?(?P<of_thing>hp|hit points|(?:inventory )?slots)\b",
    rf"(?<!\byour )(?P<named_score>{SCORE}|hp|skill|movement|attack|radius) (?:of "
    rf"|is )?(?P<its_score>{_ROLLED})(?![\w'\[]| ?[-+x×*]| damage)",
    rf"(?P<limit>{'|'.join(_LIMITS)})",
    r"(?:maximum|minimum)(?: of| score(?: of)?)? (?:size )?[0-9]{1,3}(?![\w/])(?! \w)|(?:half|three-quarters) cover",
    rf"(?:(?<=\bhas )|(?<=\band )|(?<=\bhave )|(?<=\bwith ))(?:an? )?{SCORE}(?: score)? equal to {_BY_STAT}",
    r"[0-9]{1,2}(?:-in-| in | out of |/)[0-9]{1,3} chances?",
    rf"[0-9]{{1,3}}(?:%| percent)(?: chance{RATE}| of (?:the|its|your|their) \w+)",
    r"(?:height|weight)[\w ()]{0,30} by (?:up to )?[0-9]{1,3}(?:%| percent)",
    r"(?:only|just|no more than|(?<=this )roll) once (?:per|each) round(?: (?:per|for each) \w+)?",
    # Shares of a distance or a time.
    rf"{_SHARE} (?:{_OWNER} (?:normal |usual )?(?:speed|height|length|weight|size)|(?:the|that|this|its"
    r"|their) (?:normal |listed |usual )?(?:distance|time|length|height|weight|range|radius|rate|price"
    r"|cost)|as (?:far|long|fast|high|tall)|(?:normal )?speed)\b",
    rf"(?<=number of )(?P<counted>{THING}(?: {THING})?) equal to (?P<its_count>{_ROLLED})(?![\w'\[]| ?[-+x×*/])",
    rf"(?:(?<=number of ){THING}{_APART}|radius in yards) equal to (?:{_BY_STAT}|the (?:number rolled|total of the roll"
    r"|rank of the spell|spell's rank))",
    # Counts.
    rf"(?<!\bby )(?:{FIXED})(?: or more)? of (?:the|its|your|their|these|those|this \w+'s)"
    rf"(?:(?: {THING}){{0,2}}? {PLURAL}| following){NOT_A_RULE}",
    rf"(?<=with ){_SHARE} (?:{_OWNER}|the) health\b",
    rf"(?<=has )(?:{FIXED}) uses",
    rf"(?![0-9]*d20)(?P<count>{_ROLLED})(?P<things> hd{BOUND}?\b|{THINGS}| of(?: the| your| its"
    rf"| these)?(?: {THING}){{0,2}}? (?:{PLURAL}|following){NOT_A_RULE})",
    rf"(?:(?:up to|at least|(?:no )?more than) (?!(?:{FIXED})[ -]{UNIT}))?(?:(?:one|1)(?: or (?:more|two){THINGS}"
    rf"|{SIZED}(?: (?![a-z]+(?:[^su]s|ly)\b|(?:wis|cha|con|dex|int|str|half|size)\b){THING}){{1,3}}{NOT_A_RULE})"
    rf"|\+?(?!one\b)(?:{FIXED}){THINGS})",
    rf"(?<=the )(?:third|fourth|fifth|sixth|seventh|tenth) {THING}",
)
_MEASURE = re.compile(rf"(?=[\w\[+]){START}(?:{'|'.join(_KINDS)}){END}")
_ROLLS_OR_IS_CAST = re.compile(r"[-+×\w]*[0-9]d[0-9]|.*\[")
_TAKES_AWAY = re.compile(r"\b(?:removes?|expend|spend|loses?) $")
_UNITS_IN_WORDS = {"''": " inches", "'": " feet", '"': " inches", "”": " inches", "/": " per "}


class Measure(NamedTuple):
    span: Span
    text: str  # as it is stored; empty for a threshold, which a situation stores
    is_rolled: bool


@lru_cache(maxsize=16)
def measures_in(sentence: str) -> list[Measure]:
    """Returns the measures of a sentence in lower case, in its order."""
    numbers = number_positions(sentence)
    if not numbers and " equal to " not in sentence and " once " not in sentence:  # a fast path
        return []
    found = [(mention.span, "") for mention in mentions_in(sentence)]
    others = list(casting_measures(sentence)) if "[" in sentence or " di" in sentence else []
    others += [
        (measure.span(), _as_stored(measure))
        for measure in _MEASURE.finditer(sentence)
        if re.search("equal to|once", measure[0]) or any(measure.start() <= at < measure.end() for at in numbers)
    ]
    for span, text in others:
        if not any(start < span[1] and span[0] < end for (start, end), _ in found):
            found.append((span, text))
    return [Measure(span, text, bool(_ROLLS_OR_IS_CAST.match(text))) for span, text in sorted(found)]


def _as_stored(measure: re.Match[str]) -> str:
    """Writes "d6'" as "1d6 feet", and "rank 2" as "spells of rank 2"."""
    if score := measure["own_score"] or measure["its_score"]:
        return f"{tidy(score)} {with_capitals(measure['of_thing'] or measure['named_score'])}"
    if measure["counted"]:
        return f"{tidy(measure['its_count'])} {measure['counted']}"
    if measure["die"]:
        return f"{tidy(measure['die'])} on the {'die' if measure['die'][0] in 'd1' else 'dice'}"
    amount = measure["amount"] or measure["count"]
    if amount is None:
        words = measure[0].replace(",", "").replace("t ree", "three")  # a copied ligature is lost
        before, after = with_subject(measure.string, *measure.span()) if measure["limit"] else ("", "")
        if words.startswith("one ") and (verb := _TAKES_AWAY.search(measure.string, 0, measure.start())):
            before = verb[0]
        return with_capitals(before + re.sub(r"(?<=[0-9])(?=hd)", " ", words) + after)
    number = amount if (amount[0].isalpha() and not amount.startswith("d")) or amount == "dozen" else tidy(amount)
    unit = re.sub("''|['\"”/]", lambda mark: _UNITS_IN_WORDS[mark[0]], measure["unit"] or "")
    unit = re.sub("^(?=[a-z])", " ", unit.replace("feet", "foot").replace("inches", "inch") if number == "1" else unit)
    return number.replace(",", "") + (unit or with_capitals(measure["things"]))
