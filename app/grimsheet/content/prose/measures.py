"""Finds the distances, times, limits and counts of a sentence, which an action keeps as `measures`."""

import re
from functools import lru_cache
from typing import NamedTuple

from grimsheet.content.prose.clauses import Span
from grimsheet.content.prose.figures import NUMBER_WORD, tidy

_UNIT = (
    r"(?:(?:square|cubic|full|more|extra|additional|consecutive)[ -])?(?:yard|foot|feet|ft|inch|inche|mile|meter|metre"
    r"|pound|lb|ton|gallon|ounce|pint|quart|degree|second|round|turn|minute|hour|day|week|month|year|gc|ss|cp|gp|sp)s?(?:\b|(?=radius))"
)
_SHAPE = r"(?:[ -](?:radius|diameter|long|wide|tall|high|deep|thick|cube|cone|sphere|line|square)\b)?"
_RATE = rf"(?: (?:per|each|every) (?:{_UNIT}|\[di[ec]e?\]))?"
_DICE = r"\[(?:sum|dice)\]"
_TERM = (
    rf"(?:(?:[0-9]{{0,2}}|{_DICE})d[1-9][0-9]?|{_DICE}(?: ?[x×*] ?[1-9][0-9]?(?![0-9]))?"
    rf"|[1-9][0-9]? ?[x×*] ?{_DICE}|[0-9]{{1,4}})"
)
_ROLLED = rf"(?=(?:[0-9]+ ?[-+x×*] ?)?(?:[0-9]*d[0-9]|\[)){_TERM}(?: ?[-+] ?{_TERM}){{0,2}}"
_FIXED = rf"[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,4}}(?:/[0-9]{{1,2}})?|{NUMBER_WORD}(?:[ -]{NUMBER_WORD})?"
# After an amount, these words make it a number of the rules, which a measure would only seem to hold.
_OF_THE_RULES = (
    r"damage|health|hp|hit|bonus|penalty|boons?|banes?|assets?|complications?|less|fewer|temporary|insanity|corruption"
    r"|wounds?|armou?r|defense|speed|strength|agility|intellect|will|power|perception|times|chances?|out|x|rolled"
    r"|results?|castings?|uses?|stamina|ammo|md|slots?"
    r"|points?(?! (?:you (?!can spend)|within |in |on ))|exhaustion|levels? of"
)
_JOINS = (
    r"an?|the|and|or|but|to|of|in|on|at|as|by|for|from|with|within|into|up|is|are|be|was|has|have|you|your|it|its|they"
    r"|that|which|who|while|when|before|after|until|around|away|can|may|will|must|per|each|if|then|instead|equals?"
    r"|cannot|twice|plus|minus|against|than|their|this|these|so|also|not|without|under|over|between|toward|through|inside|near"
)
_THING = rf"(?!(?:{_OF_THE_RULES}|{_JOINS})\b)[a-z][a-z'-]+\b"
_PLURAL = rf"(?=[a-z-]+[^su ']s\b(?!')|dice|people|feet|men|children|undead|teeth|vermin){_THING}"
_NOT_A_RULE = rf"(?!(?: {_THING})? (?:{_OF_THE_RULES})\b)"
_SIZED = r"(?: size [0-9/]+(?: or \w+)?)?"
_THINGS = (
    rf"(?: or (?:more|fewer|less))?{_SIZED}(?:(?: {_THING}){{0,3}}? {_PLURAL}| (?:creature|target|person|word"
    rf"|level(?! of))\b){_NOT_A_RULE}"
)
_ONE_THING = rf"(?: or (?:more|two){_THINGS}|{_SIZED}(?: (?![a-z]+(?:[^su]s|ly)\b){_THING}){{1,3}}{_NOT_A_RULE})"
_BOUND = r"(?: (?:or|and) (?:smaller|larger|lower|higher|less|more|fewer|greater|better|above|below))"
_SHARE = rf"(?:half|twice|double|triple|one-quarter|a quarter|a third|(?:{_FIXED}) times)(?: of)?"
_SCORE = (
    r"(?:health|defense|speed|difficulty|rank|level|size|strength|agility|intellect|will|perception|power"
    r"|corruption|insanity|hd|charisma|str|attack(?= [0-9]+,))"
)
_OWNER = r"(?:your|its|their|the [\w-]+'s)"
_BY_STAT = rf"(?:[0-9]+ \+ )?(?:{_SHARE} )?{_OWNER} (?:group's )?{_SCORE}(?: score| modifier)?(?! ?[-+])"
_START = r"(?<![\w\[.,/+×*-])(?<![-+×*/] )(?<!\+ \()(?<!\bx )"
_KINDS = (
    rf"(?P<amount>{_ROLLED}|{_FIXED})(?:(?P<unit>(?: or more)?[ -]{_UNIT}{_SHAPE}{_RATE}(?: and 1 day)?)"
    r"|(?P<feet>')(?!\w))",
    r"roll(?:s|ing)? (?:an? |another )?(?P<die>[0-9]?d[1-9][0-9]{0,2}(?: ?\+ ?[0-9]{1,2})?)\b(?! "
    r"(?:\w+ )?(?:damage|instead))",
    r"\[(?P<scaled>sum|dice) ?[x×*] ?(?P<scale>[1-9][0-9]?)'\]",
    r"[0-9]{1,3}' ?(?:x|×|by) ?[0-9]{1,3}'(?: ?(?:x|×|by) ?[0-9]{1,3}')?",
    # Limits, and the scores of what the action makes.
    rf"(?:(?<=\bhas )|(?<=\bhave )|(?<=\bwith )|(?<=\ba )|(?<=\bas ))(?P<own_score>{_ROLLED}"
    rf"|[0-9]{{1,3}}) ?(?P<of_thing>hp|hit points|(?:inventory )?slots)\b",
    rf"(?<!\byour )(?P<named_score>{_SCORE}|hp|skill|movement|attack|radius) (?:of "
    rf"|is )?(?P<its_score>{_ROLLED})(?![\w'\[]| ?[-+x×*]| damage)",
    rf"(?:no more than|exceed|up to|(?:less|greater|more) than) {_SHARE} {_OWNER} (?!speed){_SCORE}(?: score)?",
    rf"(?:{_FIXED}) ?hd\b{_BOUND}?|(?:{_FIXED}){_BOUND} {_SCORE}\b(?! (?:bonus|penalty))",
    rf"(?:{_FIXED})\+?{_BOUND}? (?:\[di[ec]e?\]|dices?\b|die\b|hd\b|hit dice){_BOUND}?",
    rf"(?:size|rank|level)s? (?:of )?(?:{_FIXED})(?:(?:,|,? or| to) (?:{_FIXED})(?![\w/])){{0,4}}{_BOUND}?(?![\w/])",
    rf"(?<!\bto )(?<!\bits )(?<!\byour ){_SCORE}(?: scores?| total)?(?: of| (?:higher|lower|greater"
    rf"|less) than)? [0-9]{{1,4}}{_BOUND}?(?![\w/]| ?[-+])",
    rf"{_SCORE}(?: score| total)? (?:is|does not exceed|cannot exceed|drops to) (?:(?:higher|lower|greater"
    rf"|less) than )?[0-9]{{1,4}}{_BOUND}?(?![\w/]| ?[-+])",
    r"(?:maximum|minimum)(?: of| score(?: of)?)? (?:size )?[0-9]{1,3}(?![\w/])(?! \w)|(?:half|three-quarters) cover",
    rf"(?:(?<=\bhas )|(?<=\band )|(?<=\bhave )|(?<=\bwith ))(?:an? )?{_SCORE}(?: score)? equal to {_BY_STAT}",
    rf"(?:on an?|(?:roll|total|result) (?:of|is)(?: an?)?|(?:rolls?|gets?) an?) (?P<shown>[0-9]{{1,2}}(?:"
    rf"(?:,|,? or|-) ?[0-9]{{1,2}}){{0,4}}\+?{_BOUND}?)(?![\w/-])",
    r"[0-9]{1,2}(?:-in-| in | out of |/)[0-9]{1,3} chances?|[0-9]{1,3}(?:%| percent)(?: chance)?",
    r"(?:only|just|no more than) once (?:per|each) round(?: per casting| for each \w+)?",
    # Shares of a distance or a time.
    rf"{_SHARE} (?:{_OWNER} (?:normal )?(?:speed|height|length|weight|size)|(?:the|that|this|its"
    r"|their) (?:normal |listed |usual )?(?:distance|time|length|height|weight|range|radius|rate|price"
    r"|cost)|as (?:far|long|fast|high|tall)|speed)\b",
    rf"(?<=number of )(?P<counted>{_THING}(?: {_THING})?) equal to (?P<its_count>{_ROLLED})(?![\w'\[]| ?[-+x×*/])",
    rf"(?<=number of ){_THING}(?: {_THING})? equal to (?:{_BY_STAT}|the (?:number rolled|total of the roll"
    r"|rank of the spell|spell's rank))",
    # Counts.
    rf"(?<!\bby )(?:{_FIXED})(?: or more)? of (?:(?:the|its|your|their|these|those|this \w+'s)"
    rf"(?:(?: {_THING}){{0,2}}? {_PLURAL}| following)|them\b|these\b){_NOT_A_RULE}",
    rf"(?<=with ){_SHARE} (?:{_OWNER}|the) health\b",
    rf"(?<=has )(?:{_FIXED}) uses",
    rf"(?![0-9]*d20)(?P<count>{_ROLLED})(?P<things> hd{_BOUND}?\b|{_THINGS}| of(?: the| your| its"
    rf"| these)?(?: {_THING}){{0,2}}? (?:{_PLURAL}|following){_NOT_A_RULE}"
    rf"|(?<=\])(?: {_THING},){{1,3}} {_THING} {_PLURAL}{_NOT_A_RULE})",
    rf"(?:(?:up to|at least|more than) (?!(?:{_FIXED})[ -]{_UNIT}))?(?:(?:one|1){_ONE_THING}|\+?(?!one\b)"
    rf"(?:{_FIXED}){_THINGS})",
    rf"(?<=the )(?:third|fourth|fifth|sixth|seventh|tenth) {_THING}",
)
_MEASURE = re.compile(
    rf"{_START}(?:{'|'.join(_KINDS)})(?! (?:(?:of \w+ )?per|for each|for every|plus|times)\b| ?[x×*] | \+ \()"
)
_ONE_TARGET = re.compile(r"one (?:target|creature|object|ally|enemy|foe)\b|one another")


class Measure(NamedTuple):
    span: Span
    text: str  # as it is stored
    is_rolled: bool


@lru_cache(maxsize=16)
def measures_in(sentence: str) -> list[Measure]:
    """Returns the measures of a sentence in lower case."""
    found = (measure for measure in _MEASURE.finditer(sentence) if not _counts_nothing(measure))
    texts = ((measure.span(), _as_stored(measure)) for measure in found)
    return [Measure(span, text, bool(re.match(r"[-+×\w]*(?:[0-9]d[0-9]|\[)", text))) for span, text in texts]


def _counts_nothing(measure: re.Match[str]) -> bool:
    before = measure.string[max(measure.start() - 6, 0) : measure.start()]
    is_pronoun = (
        measure[0].startswith("one ")
        and re.search(r"\b(?:no|not|the|this|that|each|any|new|last|first|next|other|same|real|erent) $", before)
        and not measure["unit"]
    )
    return bool(_ONE_TARGET.match(measure[0]) or is_pronoun or re.search(r"pages? $", before))


def _as_stored(measure: re.Match[str]) -> str:
    """Writes "[dice] x 10'" as "[dice]×10 feet"."""
    if score := measure["own_score"] or measure["its_score"]:
        return f"{tidy(score)} {_with_capitals(measure['of_thing'] or measure['named_score'])}"
    if measure["scaled"]:
        return f"[{measure['scaled']}]×{measure['scale']} feet"
    if measure["counted"]:
        return f"{tidy(measure['its_count'])} {measure['counted']}"
    if measure["shown"]:
        return f"a roll of {measure['shown']}"
    if measure["die"]:
        return f"{tidy(measure['die'])} on the {'die' if measure['die'][0] in 'd1' else 'dice'}"
    amount = measure["amount"] or measure["count"]
    if amount is None:
        return _with_capitals(measure[0].replace(",", ""))
    number = amount if (amount[0].isalpha() and not amount.startswith("d")) or amount == "dozen" else tidy(amount)
    return number.replace(",", "") + (measure["unit"] or _with_capitals(measure["things"] or " feet"))


def _with_capitals(words: str) -> str:
    words = re.sub(r"\bh[dp]\b", lambda short: short[0].upper(), words)
    return re.sub(rf"\b(?!rank|level){_SCORE}\b", lambda score: score[0].capitalize(), words)
