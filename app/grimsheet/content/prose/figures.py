"""Cuts a text into sentences, and finds the figures in them: what play would roll, add or count."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from string import ascii_lowercase, ascii_uppercase

NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
NUMBERS |= {"nine": 9, "ten": 10, "once": 1, "twice": 2, "thrice": 3}
MOST_UNREAD = 50  # phrases of one text
LONGEST_PHRASE = 240  # letters

COUNT = r"(?:[0-9]{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten)"
_TERM = r"(?:(?:[0-9]{0,3}|\[\w{1,20}\])d[1-9][0-9]{0,2}|[0-9]{1,4}|\[\w{1,20}\](?: ?[x×*] ?[1-9][0-9]?(?![0-9d]))?)"
AMOUNT = rf"(?<![\w\[.,/]){_TERM}(?: ?[-+] ?{_TERM}){{0,4}}(?![\w/])"
HELP = r"(?:boon|asset|favou?r)s?\b"
HINDRANCE = r"(?:bane|complication|disfavou?r)s?\b"
HEALTH = r"(?:damage|health|hp|hit points?)\b"
PERIOD = r"(?:round|turn|rest|day|night|fight|combat|encounter|battle|scene)"

NUMBER_WORD = (
    r"(?:zero|one|two|t[h ]ree|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|dozen|hundred|thousand)"
)
# "One" mostly means "a". It is a figure only before a unit or a word of the rules, or in a rate or a limit.
_ONE_COUNTS = (
    r"(?:[ -](?!(?:of|you|that|which|who|must|to|with|in|on|is|target|creature)\b)\w+){0,2}?[ -]"
    r"(?:yard|foot|inch|mile|pound"
    r"|ounce|gallon|round|turn|minute|hour|day|night|week|month|year|damage|health|hp|hd|point|level|rank|step|slot"
    r"|use|casting|die|dice|[ms]d|boon|bane|wound|insanity|corruption|action|attack|roll|question|language|word"
    r"|ration|dose|template|compelled|additional|extra|more|fewer|less|quarter|half|third|hundred|thousand)\b"
    r"| \[|[\w ]{0,30} (?:per|for each|for every|at a time)\b|[\w ]{0,40},? (?:or )?(?:two|three|four) "
)
_COUNTS_NOTHING = (
    r"(?:no|not|the|this|that|each|any|new|last|first|next|other|same|real|diff ?erent) one(?![ -](?:yard"
    r"|foot|round|minute|hour|day))\b|one(?:'s| another| or more)\b"
    r"|(?=one)(?<!\bremove )(?<!\bremoves )(?<!\bexpend )(?<!\bspend )(?<!\blose )(?<!\bloses )"
    rf"(?<!\bby )(?<!\bgain )(?<!\bthan )(?<!\bup to )(?<!\[)one\b(?!{_ONE_COUNTS})|(?:pages?|chapter|companion) [0-9]+"
    rf"|(?:[0-9]|{NUMBER_WORD})[- ](?:piece|dimensional|handed|headed|legged|sided|pointed|way|faced)\b"
    r"|(?:the|your|its|their) double(?= (?:is|has|can|and|or|to)\b|[,.'])|double[ -](?:doors?|edged|over)\b"
    r"|(?:several|a few|many) (?:dozen|hundred|thousand)|the two(?: of (?:you|them))?\b(?![ -](?:yard|round"
    r"|minute|hour|day))"
    r"|ignores? banes(?= (?:imposed|incurred|due) \w+ (?:any form of )?(?:cover|obscurement|invisibility))"
    r"|(?:the|for) favou?rs?\b(?! on)|(?:in|into) (?:half|two)(?=[,.;]| with\b)"
    r"|(?:depend\w* on|increases with) (?:the )?(?:number of )?\[(?:dice|sum)\]"
)
_NO_NUMBER = re.compile(rf"\b(?:{_COUNTS_NOTHING})")
# Every number, however it is written. X is that of the Magic Dice in older spells.
_NUMBER = re.compile(
    rf"\b{COUNT} (?:{HELP}|{HINDRANCE})|[0-9½¼¾]+"
    r"|\[(?:(?:sum|dice|die|templates|highest|lowest|best|worst)\]|(?!animal|element)[a-z]{3,10}\](?= [a-z]))"
    rf"|(?<!\w)(?=[a-z])(?:d[0-9]+|{HELP}|{HINDRANCE}|(?<![0-9\])'] )x(?= [a-z]{{2}})"
    rf"|(?:{NUMBER_WORD}|half|halv(?:e[sd]?|ing)|doubl(?:e[sd]?|ing)|tripp?l(?:e[sd]?|ing)|quadrupl(?:e[sd]?|ing)|twice|thrice"
    r"|quarter|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)\b"
    r"|(?:each|every|per) (?:\w+ ){0,2}(?:dice|die|md)(?= (?:you )?(?:invest|spen[dt])))"
)
# Wordings that speak of a roll, an amount or a limit, with a number or without one.
_FIGURES = (
    r"(?<![\w\[])[0-9]{0,3}d[1-9][0-9]{0,2}s?\b"
    r"|(?<!depends on the )(?<!dependent on the )(?<!number of )(?<!increases with )"
    r"\[(?:sum|dice|highest|lowest|best|worst)\]"
    r"|\b(?:morale|fear|opposed \w+) (?:check|test)\b|\btest morale|\broll under\b|\b\w+ check is (?:fail|pass)ed"
    rf"|\b[0-9]{{1,4}} (?:points? of )?(?:(?!yards?\b|or\b|and\b)[a-z]+ )?(?:{HEALTH}|insanity|corruption|stamina|ammo)"
    r"(?!(?<=[ny]) or more)"
    rf"|\b(?:{COUNT}|number of|or more) (?:extra |additional |more |fewer )?(?:{HELP}|{HINDRANCE})"
    r"|(?<![\w+-])[-+][0-9]{1,3}\b|\b(?:bonus|penalty)\b[^,;]{0,60}\b(?:equal to|equals|of [0-9])"
    rf"|\b(?:{HEALTH}|insanity|corruption)(?: to [^,;]{{1,40}})? equal to|\bdamage(?::| of| to) [0-9]|\bhealing rate"
    r"|\b(?:half|double|twice) (?:the |that |as much )?damage|\bfor half\b|\b(?:heals?|restores?"
    r"|regains?) (?:all|[0-9]+ ?$)"
    r"|\b(?:in|de)creas\w+ [^,;]{0,50}\bby (?:[0-9]|one\b|two\b)(?![0-9]* (?:yard|foot|feet|round|minute|hour))"
    r"|\b(?:reduc|rais|lower)\w+ [^,;]{0,50}\bby [0-9]|\b(?:defense|speed|health"
    r"|size) (?:score )?(?:becomes|is now) [0-9]"
    rf"|\b(?:once|twice|thrice|{COUNT} (?:times?|uses?)) (?:a|per|each|every|between) (?:\w+ )?{PERIOD}"
    r"|\bonce (?:a|per|each|every) (?:minute|hour|week|month|year|session|game|adventure|lifetime|level|person)\b"
    r"|\[hd\]|\b(?:each|every|per) (?:\S+ ){0,4}templates?\b"
    rf"|\b[0-9] ?/ ?{PERIOD}\b|\bnumber of times\b"
    r"|\bmak(?:es?|ing) an? \w+ (?:or \w+ )?attack(?: roll)?(?: with \w+ \w+)? against"
    r"|\bmust (?:make|get a success on|succeed on) an? \w+ (?:\w+ )?roll\b"
    r"|\b(?:(?:mak(?:es?|ing)|success on|failure on) an? \w+|repeats? the) challenge roll\b"
    r"|\b(?:mak(?:es?|ing)|success on) an? \w+ or \w+ challenge roll\b|\bmake \w+ challenge rolls(?=\.?$)"
    r"|\b(?:must|can) make \w+ challenge rolls"
    r"|(?<=\band )an? \w+ challenge roll\b"
    r"|\bnumber of \w+(?: \w+)? equal to\b"
    r"|\b(?:same amount|that much|equal amount)\b|\bscores? becomes? [0-9]|\b[0-9]{1,3} (?:less|fewer"
    r"|power)\b|\badd [0-9]{1,3} to\b"
    r"|\b(?:again|(?<!immune to )this talent|lose)\b[^;]{0,40}\bcomplete\w* a rest|\brest (?:first|before)\b"
)
FIGURE = re.compile(rf"(?:(?<!\w)(?=[\w+-])|(?=\[))(?:{_FIGURES})")  # none starts within a word
# This is a roll of that attribute, where "Save vs Fear" is a plain Save.
SAVE_BY_ATTRIBUTE = re.compile(
    r"\bsaves? (?:vs\.?|versus|against) (?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?"
    r"|wis(?:dom)?|cha(?:risma)?)\b"
)
_CITES = re.compile(r"(?:\w+ )?(?:page|source)(?: \w+)?: .{1,80}$|(?:adapted )?from [^,0-9]{1,40}'s [^,.0-9]{1,40}$")
_LOWER = str.maketrans(ascii_uppercase + "’´−–", ascii_lowercase + "''--")
_OTHER_BRACKETS = re.compile(r"[({<](dice|sum)[)}>]")
_LABELS = r"Attack [Rr]oll (?:of )?20 ?\+|Triggered|Sacrifi ?ce|Permanence|Aftereff ?ect|Special(?=:| If | You | When )"
LABEL = re.compile(rf"(?:{_LABELS})(?::| (?=[A-Z])|$) ?|On (?:a|an attack roll of) 20 ?\+,? ")
# A line that goes on in lower case, or after a word that ends no sentence, is only wrapped.
_WRAP = re.compile(r"(?<![.!?:\s])[^\S\n]?\r?\n(?![\n•*-]|[0-9][-–0-9]{0,4}\. |[^\n:.]{1,40}:|(?:" + _LABELS + "))")
# No line is wrapped this early, so it is a title or an item.
_SHORT_LINE = re.compile(
    r"^((?:[0-9]{1,2}\. )?[^\n.,]{1,24}(?<!\bthe)(?<!\ba)(?<!\ban)(?<!\bof)(?<!\bto)(?<!\byour)(?<!\bits))"
    r"\n(?=[A-Z][a-z]* )",
    re.MULTILINE,
)
_ROW_NUMBER = re.compile(r"[0-9]{1,2}(?:[-–][0-9]{1,2}|(?:, [0-9]{1,2}){1,4})?\.")
_BETWEEN = re.compile(
    r"(?<=[.!?])(?<!\bvs\.)(?<!\be\.g\.) |(?<=[.!?][)”\"]) "
    # A list may have lost its line breaks, and a sentence the space after it.
    r"| (?=•|> [A-Z+]|Aftereff ?ect:|Attack Roll 20\+:)|(?<=,) (?=[0-9]{1,2}(?:[-–][0-9]{1,2})?: )"
    r"|(?<=:) (?=1(?:[-–][0-9]{1,2})?(?:\. [A-Z].{0,200} [2-9][-–0-9]{0,3}\. |: ))"
    r"|(?<=[a-z]) (?=[0-9]{1,2}(?:[-–][0-9]{1,2}|\+): )(?<!roll )(?<!Roll )(?<!of )(?<!a )"
    r"|(?:(?<=bane)|(?<=boon)|(?<=banes)|(?<=boons)|(?<=roll)) (?=On a (?:success|failure), )"
    r"|(?<=[a-z]{2}\.)(?=[A-Z][a-z]+ |" + _LABELS + ")"
)


def sentences(text: str) -> Iterator[str]:
    """Yields each sentence, with single spaces."""
    return chain.from_iterable(paragraphs(text))


def paragraphs(text: str) -> Iterator[list[str]]:
    """Yields the sentences of each line that is not blank."""
    if "\n" in text:
        text = _WRAP.sub(" ", _SHORT_LINE.sub(r"\1\n\n", text))
    for line in text.splitlines():
        parts: list[str] = []
        for part in filter(None, _BETWEEN.split(" ".join(line.split()))):
            parts.append(f"{parts.pop()} {part}" if parts and _ROW_NUMBER.fullmatch(parts[-1]) else part)
        if parts:
            yield parts


@lru_cache(maxsize=256)  # each sentence and quote is looked at many times
def lowered(sentence: str) -> str:
    """Returns the sentence in lower case and with plain marks. Every letter keeps its position."""
    lower = sentence.translate(_LOWER)
    return _OTHER_BRACKETS.sub(r"[\1]", lower) if "dice" in lower or "sum" in lower else lower


def phrase_around(sentence: str, at: int) -> str:
    """Returns the sentence or, if that is long, its whole words around a position."""
    if len(sentence) > LONGEST_PHRASE:
        start = max(at - LONGEST_PHRASE // 2, 0)
        words = sentence[start : start + LONGEST_PHRASE].split(" ")
        sentence = " ".join(words[bool(start) : -1 if start + LONGEST_PHRASE < len(sentence) else None] or words)
    return sentence.strip("• .,;") or sentence


def phrases_around(sentence: str, positions: Iterable[int]) -> list[str]:
    """Returns as many phrases as it takes to show every position of a sentence."""
    phrases: list[str] = []
    shown = -1
    for at in sorted(positions):
        if at > shown and len(phrases) < MOST_UNREAD:
            phrases.append(phrase_around(sentence, at))
            shown = len(sentence) if len(sentence) <= LONGEST_PHRASE else at + LONGEST_PHRASE // 3
    return phrases


@lru_cache(maxsize=64)  # each sentence is looked at several times
def number_positions(sentence: str) -> list[int]:
    """Returns where each number of a sentence in lower case starts."""
    positions = [] if _CITES.match(sentence) else [found.start() for found in _NUMBER.finditer(sentence)]
    idle = {at for found in _NO_NUMBER.finditer(sentence) for at in range(*found.span())} if positions else set()
    return [at for at in positions if at not in idle]


def figure_positions(sentence: str) -> list[int]:
    return number_positions(sentence) + [found.start() for found in FIGURE.finditer(sentence)]


def figure_phrases(text: str) -> list[str]:
    """Returns each sentence that holds a figure."""
    phrases = (phrases_around(sentence, figure_positions(lowered(sentence))) for sentence in sentences(text))
    return list(islice(chain.from_iterable(phrases), MOST_UNREAD))


def rule_phrases(description: str) -> list[str]:
    """Returns each sentence that speaks of a roll, an amount or a limit. "It has two heads" only describes."""
    phrases = (
        phrases_around(sentence, (found.start() for found in FIGURE.finditer(lowered(sentence))))
        for sentence in sentences(description)
    )
    return list(islice(chain.from_iterable(phrases), MOST_UNREAD))


def count_of(word: str) -> int:
    return NUMBERS.get(word) or int(word)


def tidy(amount: str) -> str:
    """Writes "d6 + 1" as "1d6+1"."""
    amount = re.sub(r"\b([0-9]+)[x×*]?(\[\w+\])", r"\2×\1", amount.replace(" ", ""))
    amount = re.sub(r"(\[\w+\])²", r"\1×\1", amount)
    amount = re.sub(r"(?<=\])[x*]", "×", amount)
    return re.sub(r"(?<![0-9\]\w\[])d(?=[0-9])", "1d", amount)
