"""Reads which attacks an action makes ("attacks twice with its claws"), and whether it fills an area."""

import re
from functools import lru_cache
from typing import NamedTuple

from grimsheet.core.actions.parts import phrases_with_dice

MOST_ATTACKS = 10
_TEXT_LIMIT = 600  # letters; it is said at the start

_COUNTS = {"once": 1, "twice": 2, "thrice": 3, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNTS |= {"seven": 7, "eight": 8, "nine": 9, "ten": 10, "double": 2}
_COUNT = re.compile(
    rf"(?<!size )\b({'|'.join(_COUNTS)}|[0-9]{{1,2}})\b(?! (?:yards?|feet|hands?|boon|bane|asset|complication))"
)
_ATTACKS = re.compile(r"\b(?:attacks (?=with|up to|once|twice|thrice|both|[a-z0-9]+ (?:times|different|targets|creat))"
    r"|uses an action to attack (?=with|up to|twice|[a-z0-9]+ (?:times|different|targets))"
    r"|can attack |makes? (?=(?:up to )?\w+ (?:\w+ ){0,2}attacks?\b))")  # fmt: skip
_NOT_ITS_TURN = re.compile(r"\b(?:when|whenever|if|while|triggered|target can|each creature|cannot|must)\b")
_HELP = re.compile(r"with (?P<count>\w+) (?:(?P<good>boon|asset|favou?r)|bane|complication|disfavou?r)")
_HELP_ON_EACH = re.compile(rf" (?:[\w-]+ ){{1,4}}makes (?:each|both|all|these) (?:\w+ )?attack rolls? {_HELP.pattern}")
EACH_DEALS = re.compile(r"each attack deals (?P<damage>[0-9]{1,2}d[0-9]{1,2}(?: ?\+ ?[0-9]{1,2})?) damage\.?$")
_MOVES = re.compile(r"(?:[\w-]+ ){1,4}(?:moves|flies|jumps|swims) up to [\w ]{1,30}")
# Any other words may limit the attack, or repeat it.
_ONE_ATTACK = re.compile(
    r"(?:with|once with|(?:one|an) attack with) (?:its|his|her|their|an?) (?:(?!and |or |against )[\w-]+ ){0,2}[\w-]+"
    r"(?: with \w+ (?:boon|bane)s?)?"
)
_ONE_NAMED = re.compile(
    r"(?:uses (?:its|his|her|their) (\w+(?: \w+)?) to attack(?: (?:one|a) (?:creature|target)(?: it can reach)?)?"
    r"|makes (?:an?|one) (\w+) attack)$"
)
_ANY_ATTACK = re.compile(r"\bmakes (?:[\w-]+ ){1,3}attacks?\b(?! roll)|\bto attack\b|\battacks (?:an?|one|each|with) ")
# A count is that of the attacks only where it opens its clause, or ends the only clause in one of these ways.
_BEFORE_COUNT = re.compile(r" ?(?:(?:it|he|she|then|makes?|attacks?|up to) )*")
_COUNT_AT_END = re.compile(r"(?:twice|thrice|\w+ times)$|(?<=against )\w+ (?:different|separate) \w+$")
_REPEATS = re.compile(r"\b(?:each|every|all|per|any number|as many|equal to|more|additional|[0-9]*d[0-9]+)\b")
VARYING_COUNT = re.compile(r"\b(?:less|fewer|minus|plus) (?:one|two|an?|[0-9])\b|\bfor (?:each|every) ")
_BEFORE_A_NOUN = (" to ", " from ", " against ", " its ", " all ", "’s ", "'s ")  # "immune to attacks with a club"
_WITH_ITS = re.compile(r"with (?:its|his|her|their) ([\w ]+)")
_BITES = ("bite", "teeth", "fangs", "jaws")  # books use one for another
_OTHER_TARGETS = re.compile(r"\b(?:different|separate|another|second) (?:target|creature)|\w (?:targets|creatures)\b")
_WAY = re.compile(r"\b(melee|ranged) (?:weapon|attack)")
_RANGED = re.compile(r"rang|short|medium|long|extreme", re.IGNORECASE)
_DOES_MORE = re.compile(
    r"\b(?:uses?|casts?) (?!an? (?:\w+ )?action)[^,]*,? (?:and|then) |\b(?:and|then) (?:uses|casts) "
)
_AREA = re.compile(
    r"\b(?:(?:each|every|all) (?:other |living |\w+ and )?(?:creature|enem|foe|target|object)\w* (?:\w+ ){0,4}"
    r"(?:in|within|inside)|every(?:thing|one) (?:in|within)"
    r"|(?:in|within) (?:the|an|that) area|area:?(?= an? )|cone|radius)\b",
    re.IGNORECASE,
)


class Attack(NamedTuple):
    name: str
    reach: str = ""


class Several(NamedTuple):
    names: tuple[str, ...]  # of the attacks, in order
    boons: int  # on each
    spreads: bool  # each goes to another target
    damage: str = ""  # of each, in place of its own
    unread: str = ""  # the sentence, if its count is not certain or it does more; there are no names then

    def other_dice(self, text: str) -> list[str]:
        """Returns the phrases of its text whose dice depend on how the attacks go, which only the GM can tell."""
        return [phrase for phrase in phrases_with_dice(text) if not (self.damage and EACH_DEALS.match(phrase.lower()))]


@lru_cache(maxsize=1024)
def several_attacks(text: str, own: tuple[Attack, ...]) -> Several | None:
    """Returns the attacks that the text's first sentence makes, if any is among its `own`. A move may come before."""
    attacks = tuple(attack.name for attack in own)
    sentence, _, later = " ".join(text[:_TEXT_LIMIT].lower().split()).partition(".")
    if _MOVES.fullmatch(sentence) and not _ATTACKS.search(sentence):
        sentence, _, later = later.partition(".")
    sentence = _ONE_NAMED.sub(r"attacks with its \1\2", sentence)
    verb = _ATTACKS.search(sentence)
    if verb is None or not attacks or not may_make_several(sentence):
        return None
    what = re.split(
        r",? making |;|,? (?:and )?if |,? or (?=attacks|makes|once|twice|uses|casts)", sentence[verb.end() :]
    )[0]
    # "Three attacks: one with its bite and two with its claws" is counted after the colon.
    total, _, listing = what.rpartition(":")
    clauses = _clauses(listing, attacks)
    each = EACH_DEALS.match(later.strip().partition(".")[0])
    names: list[str] = []
    counted: list[str] = []  # the clauses that make attacks
    for clause in clauses:
        count = _COUNT.search(clause)
        named = _named(clause, attacks)
        if named is None and len(clauses) == 1 and not re.search(r"with (?:its|his|her|their) (?!.*weapon)", clause):
            named = _first_suited(sentence[verb.end() :], own)
            if named is None and count and _number(count[1]) > 1:
                return _uncertain(text, sentence)
        if named is None and (len(clauses) > 1 or each) and (other := _WITH_ITS.search(clause)):
            named = other[1]  # which the sheet then reports as lacking
        if named:
            names += [named] * (_number(count[1]) if count else 1)
        if named or (count and _BEFORE_COUNT.fullmatch(clause[: count.start()])):
            counted.append(clause if named else "")
    if not names or not (each or set(names) & set(attacks)):
        return None
    is_plain = _ONE_ATTACK.fullmatch(sentence[verb.end() :]) and not sentence[: verb.start()].endswith(_BEFORE_A_NOUN)
    if len(names) == 1 and not (is_plain and _named(what, attacks)):
        return None
    totals = {_number(word) for word in _COUNT.findall(total)}
    if len(names) > MOST_ATTACKS or totals - {len(names)} or VARYING_COUNT.search(what) or not _are_certain(counted):
        return _uncertain(text, sentence)
    if _DOES_MORE.search(sentence[: verb.end()] + what):
        return _uncertain(text, sentence)
    helped = _HELP.search(sentence) or _HELP_ON_EACH.match(later)
    boons = _number(helped["count"]) * (1 if helped["good"] else -1) if helped else 0
    return Several(
        tuple(names), boons, bool(_OTHER_TARGETS.search(what)), each["damage"].replace(" ", "") if each else ""
    )


def _uncertain(text: str, sentence: str) -> Several:
    told = " ".join(text[:_TEXT_LIMIT].split()).split(".")
    return Several((), 0, False, unread=next((own for own in told if own.lower() == sentence), sentence).strip())


def _first_suited(words: str, attacks: tuple[Attack, ...]) -> str | None:
    """Returns the first attack or, if the words ask for a melee or a ranged one, the first of those."""
    way = _WAY.search(words)
    for name, reach in attacks:
        is_ranged = bool(_RANGED.search(reach))
        if way is None or (is_ranged if way[1] == "ranged" else not is_ranged or "melee" in reach.lower()):
            return name
    return None


def _clauses(words: str, attacks: tuple[str, ...]) -> list[str]:
    """Parts the words at each "and", "then" and comma, but not within a name such as "Claws and Teeth"."""
    whole = [
        found.span() for name in attacks if " and " in name for found in re.finditer(re.escape(name.lower()), words)
    ]
    clauses, start = [], 0
    for gap in re.finditer(r",? and |, |,? then ", words):
        if not any(first < gap.start() < last for first, last in whole):
            clauses.append(words[start : gap.start()])
            start = gap.end()
    return [*clauses, words[start:]]


def _are_certain(clauses: list[str]) -> bool:
    """Returns whether each clause says how often its attack is made. One that counts no known attack is empty.

    In "two targets with its spear and its sword", the count may be of each weapon or of both together.
    """
    is_open = False  # an earlier count may reach over this clause too
    for clause in clauses:
        counts = list(_COUNT.finditer(clause))
        many = [count for count in counts if _number(count[1]) != 1]
        if not clause or _REPEATS.search(clause) or (is_open and not counts and "an attack" not in clause):
            return False
        if not many:
            continue
        opens = _BEFORE_COUNT.fullmatch(clause[: many[0].start()])
        ends = len(clauses) == 1 and _COUNT_AT_END.match(clause, many[0].start())
        if many != counts[:1] or not (opens or ends):
            return False
        is_open = True
    return True


def may_make_several(sentence: str) -> bool:
    """Returns whether a first sentence, in lower case, tells of attacks that an action makes."""
    verb = _ATTACKS.search(sentence)
    return verb is not None and not _NOT_ITS_TURN.search(sentence[: verb.end()]) and "triggered" not in sentence


def sentence_of_attack(text: str) -> str:
    """Returns a text's first sentence if its owner attacks in it, in whatever words."""
    sentence = " ".join(text[:_TEXT_LIMIT].split()).partition(".")[0]
    verb = _ANY_ATTACK.search(sentence.lower())
    return sentence if verb and not _NOT_ITS_TURN.search(sentence.lower()[: verb.end()]) else ""


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS.get(word, 1)


def _named(clause: str, attacks: tuple[str, ...]) -> str | None:
    """Returns the attack that the clause names first: by its whole name, or else by the last word of that."""
    for shorten in (str.lower, lambda name: name.lower().rpartition(" ")[2]):
        stems = {name: re.escape(shorten(name).removesuffix("s")) for name in attacks}
        places = {name: found.start() for name, stem in stems.items() if (found := re.search(rf"\b{stem}s?\b", clause))}
        if places:
            return min(places, key=lambda name: (places[name], -len(name)))
    is_bite = any(word in _BITES for word in clause.split())
    return next((name for name in attacks if is_bite and name.lower() in _BITES), None)


@lru_cache(maxsize=1024)
def tells_of_area(text: str) -> bool:
    return bool(_AREA.search(text[: 5 * _TEXT_LIMIT]))
