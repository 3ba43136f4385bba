"""Reads an amount that a text gives in words: "1 + half your Will score", "1d6 per rank of the spell"."""

import re
from collections.abc import Mapping

from grimsheet.content.prose.clauses import NotUnderstood
from grimsheet.content.prose.figures import AMOUNT, tidy
from grimsheet.core.actions.amounts import OF_TARGET

_SHARES = {"half": "/2", "twice": "×2", "double": "×2", "three times": "×3", "four times": "×4", "five times": "×5"}
_SHARES |= {"one-quarter": "/4", "a quarter": "/4"}
_SHARE = "|".join(_SHARES)
_OWNER = r"your|its|their|the (?:target|creature)'s"
_OF_SPELL = r"rank of th(?:e|at) spell(?: (?:whose casting )?you expended| expended| you cast)?(?! you| whose| that)"
RANK = rf"the (?:spell's rank|{_OF_SPELL})"
_TERM = re.compile(
    rf"(?:(?P<share>{_SHARE}) (?:of )?)?"
    rf"(?:{RANK}|(?P<owner>{_OWNER}) (?:own |new |group's |group )?(?P<stat>.+?)(?: score| total)?)"
)
_PER = re.compile(
    r"point of (?:(?P<owner>your|its|the target's) )?(?P<stat>.+?)(?: score)?(?: (?P<has>.+) ha(?:s|ve))?"
)
# A rank of 0 would come to nothing.
AT_LEAST_ONE = r"(?P<least> \(minimum (?:of )?1(?:d6)?(?: (?:extra )?[a-z]+)?\))?"


def worded_amount(stat: str) -> str:
    """Returns the pattern of an amount that may name stats."""
    of_someone = rf"(?:{_OWNER}) (?:own |new |group's |group )?(?:{stat}|level)(?: score| total)?\b(?! modifier)"
    named = rf"(?:(?:{_SHARE}) (?:of )?)?(?:{of_someone}|{RANK})"
    return rf"(?:{AMOUNT}(?: (?:\+|plus) {named})?|{named}(?: (?:\+|plus) {AMOUNT})?)"


def for_each(stat: str) -> str:
    """Returns the pattern of what may follow an amount and multiply it: " per point of your Power"."""
    point = rf"point of (?:(?:your |the target's )?{stat}(?: score)?|{stat} (?:you have|it has|the target has))"
    return rf"(?: (?:per|for each|for every) (?P<per>{point}(?=$|[,;.]| and | on | from )|{_OF_SPELL}))?"


def formula(words: str, stats: Mapping[str, str], *, is_for_user: bool, is_healed: bool = False) -> str:
    """Writes "1 + half your Will" as "1+[will]/2". In "its Health", "its" means whoever takes the amount."""
    terms = []
    for words_of_term in re.split(r" (?:\+|plus) (?=[a-z]{3})|(?<=[a-z]{3}) (?:\+|plus) ", words):
        term = _TERM.fullmatch(words_of_term)
        if term is None:
            terms.append(tidy(words_of_term))
            continue
        key = _key(term["stat"], stats)
        # Play already takes the healing rate from whoever heals.
        is_own = term["owner"] in (None, "your") or (is_healed and key == "healing_rate")
        is_own |= is_for_user and term["owner"] == "its"
        terms.append(f"[{'' if is_own else OF_TARGET}{key}]{_SHARES.get(term['share'], '')}")
    return "+".join(terms)


def multiplied(amount: str, per: str, stats: Mapping[str, str], *, is_for_user: bool = False) -> str:
    """Writes 1d6 per "point of your Power" as "[power]d6"."""
    point = _PER.fullmatch(per)
    whose = (point["owner"] or point["has"]) if point else "your"
    if whose is None and not is_for_user:  # "per point of Corruption" may mean anyone's
        raise NotUnderstood
    is_own = whose in ("your", "you", None) or (is_for_user and whose == "it")
    name = f"[{'' if is_own else OF_TARGET}{_key(point['stat'] if point else None, stats)}]"
    if amount.isdecimal():
        return name + (f"×{amount}" if amount != "1" else "")
    if not re.fullmatch(r"1d[0-9]+", amount):
        raise NotUnderstood
    return name + amount[1:]


def least_rank(parts: Mapping[str, str], amount: str) -> dict[str, int]:
    """Returns the field for "(minimum 1d6)". Raises NotUnderstood unless that is what a rank of 1 comes to."""
    if "least" not in parts:
        return {}
    if amount != "[rank]" + "d6" * ("d6" in parts["least"]):
        raise NotUnderstood
    return {"least_rank": 1}


def _key(stat: str | None, stats: Mapping[str, str]) -> str:
    """No stat means a spell's rank, which only a game with castings has."""
    key = stats.get(stat, "level" * (stat == "level")) if stat else "rank" * ("insanity" in stats)
    if not key:
        raise NotUnderstood
    return key
