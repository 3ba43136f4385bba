"""The pieces from which the patterns of measures are made."""

import re

from grimsheet.content.prose.figures import NUMBER_WORD

UNIT = (
    r"(?:(?:square|cubic|full|more|extra|additional|consecutive)[ -])?(?:yard|foot|feet|ft|inch|inche|mile|meter|metre"
    r"|pound|lb|ton|gallon|ounce|pint|quart|degree|second|round|turn|minute|min|hour|day|week|month|year|gc|ss|cp|gp|sp"
    r"|kg|l)s?(?:\b|(?=radius))"
)
SHAPE = (
    r"(?:[ -](?:in )?(?:radius|diameter|long|wide|tall|high|deep|thick|apart|cube|cone|sphere|line|square|circle"
    r"|cloud)\b)?"
)
RATE = r"(?:(?: (?:per|each|every) |/)(?:second|round|turn|minute|hour|day|week|month|year)\b)?"
FIXED = rf"[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,4}}(?:/[0-9]{{1,2}}|\.[0-9])?|{NUMBER_WORD}(?:[ -]{NUMBER_WORD})?"
# After an amount, these words make it a number of the rules, which a measure would only seem to hold.
_OF_THE_RULES = (
    r"damage|health|hp|hit|bonus|penalty|boons?|banes?|assets?|complications?|less|fewer|temporary|insanity|corruption"
    r"|wounds?|armou?r|defense|speed|strength|agility|intellect|will|power|perception|times|chances?|out|x|rolled"
    r"|results?|castings?|uses?|stamina|ammo|[ms]d|slots?|negates|halves|saves?|dice|dices|die"
    r"|points?(?! (?:you (?!can spend)|within |in |on |up to ))|exhaustion|levels? of|wisdom|wis"
)
_JOINS = (
    r"an?|the|and|or|but|to|of|in|on|at|as|by|for|from|with|within|into|up|is|are|be|was|has|have|you|your|it|its|they"
    r"|that|which|who|while|when|before|after|until|around|away|can|may|will|must|per|each|if|then|instead|equals?"
    r"|cannot|twice|plus|minus|against|than|their|this|these|so|also|not|without|under|over|between|toward|through"
    r"|inside|near|about|during|gives"
)
THING = rf"(?!(?:{_OF_THE_RULES}|{_JOINS})\b)[a-z][a-z'-]+\b"
PLURAL = rf"(?!yes )(?=[a-z-]+[^su ']s\b(?!')|people|feet|men|children|undead|teeth|vermin){THING}"
NOT_A_RULE = rf"(?!(?: {THING})? (?:{_OF_THE_RULES})\b)"
SIZED = r"(?: size [0-9/]+(?: or \w+)?)?"
THINGS = (
    rf"(?: or (?:more|fewer|less))?{SIZED}(?:(?: {THING}){{0,3}}? {PLURAL}| (?:creature|target|person|word"
    rf"|level(?! of))\b){NOT_A_RULE}"
)
BOUND = r"(?: (?:or|and) (?:smaller|larger|lower|higher|less|more|fewer|greater|better|above|below))"
SCORE = (
    r"(?:health|defense|speed|difficulty|rank|level|size|strength|agility|intellect|will|perception|power"
    r"|corruption|insanity|hd|charisma|str\b|(?:attack|def|move|int|mor|morale)(?= [0-9]+(?:$|[,.]| and )))"
)
START = r"(?<![\w\[.,/+×*-])(?<![-+×*/] )(?<!\+ \()(?<!\bx )"
END = r"(?! (?:(?:of \w+ )?per(?! casting\b(?! di))|for each|for every|plus|times)\b| ?[x×*] | \+ \()"

_NAMED_SCORE = re.compile(rf"\b(?!rank|level)(?:{SCORE}|h[dp]|dc)\b")
_DENIES = re.compile(r"\b(?:no|not|cannot|can't|never|only|immune)\b[^,;:()]{0,60}$")
_LIMITED = re.compile(
    r"\b(?!(?:one|any|number|range|is|be|are|you|it|and|or)\b)[a-z-]+ (?:of|with|with an?|whose|that (?:is|are|has"
    r"|have)) $|\byou have an? $"
)
_LIMITED_AFTER = re.compile(rf"(?: {THING})?? (?:{PLURAL}|(?:creature|object|spell|target|body|weapon)\b)")


def with_capitals(words: str) -> str:
    return _NAMED_SCORE.sub(lambda score: score[0].upper() if len(score[0]) == 2 else score[0].capitalize(), words)


def with_subject(sentence: str, start: int, end: int) -> tuple[str, str]:
    """Returns the words before and after a limit that say what it is for, such as "spells of "."""
    before = sentence[max(start - 70, 0) : start]
    found = _DENIES.search(before) or _LIMITED.search(before)
    after = _LIMITED_AFTER.match(sentence, end) if not found or found.re is _DENIES else None
    return found[0] if found else "", after[0] if after else ""
