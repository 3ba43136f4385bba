"""Reads the plain bonuses of a class's templates. Any other wording is left unread."""

import re
from typing import Any

from grimsheet.core.actions.action import Applies, Whom
from grimsheet.text.words import fold

Bonus = dict[str, Any]  # an effect or, if it holds only against something, a situation

_STATS = {
    **dict.fromkeys(("hp", "max hp", "maximum hp", "hit point", "hit points"), "max_hp"),
    **dict.fromkeys(("inventory slot", "inventory slots"), "inventory_slots"),
    **dict.fromkeys(("skill slot", "skill slots"), "skill_slots"),
    **dict.fromkeys(("spell slot", "spell slots"), "spell_slots"),
    **dict.fromkeys(("md", "magic die", "magic dice", "spell die", "spell dice"), "magic_dice"),
    **dict.fromkeys(("to hit", "to-hit", "attack bonus"), "attack_bonus"),  # a bare "+1 Attack" may be a second one
    "saves": "save",
    "defence": "defense",
    "move": "movement",
    **{key: key for key in ("save", "stealth", "movement", "defense", "initiative")},
}
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2}
_FORMS = (
    re.compile(r"(?P<amount>[-+][0-9]{1,2}) (?:bonus )?(?:to (?!hit))?(?:your )?(?P<stat>.+)"),
    re.compile(r"(?P<amount>an?|one|two|[0-9]) (?:(?:extra|additional|more) |(?=magic di|spell di))(?P<stat>.+)"),
    re.compile(r"increase your (?P<stat>.+) by (?P<amount>[0-9]{1,2})"),
    re.compile(r"your (?P<stat>.+) increases by (?P<amount>[0-9]{1,2})"),
)
_AGAINST = re.compile(r" (?:vs\.?|versus|against) ")
_GAIN = re.compile(r"(?:you )?(?:also )?(?:gain|get|have) (?:a (?=\+))?")
_EACH = (
    r"(?:(?:for|with) (?:each|every)|per) (?P<two>two |2 |other )?(?:(?!(?:three|four|[0-9]))[\w’'-]+ ){0,3}?templates?"
    r"(?: (?:of|in) this class)?(?: (?:that )?you (?:have|possess|take))?"
)
_SENTENCES = (re.compile(rf"{_EACH}[,:]? (?P<gains>.+)"), re.compile(rf"(?P<gains>.+?),? {_EACH}"))
_AS_A = re.compile(r"^as an? [\w-]+, (?=you )")
_NEXT_CLAUSE = re.compile(r"(?:(?<=template)|(?<=templates)|(?<=possess)|(?<=you have)),? and (?=\+)")
EACH_TEMPLATE = re.compile(r"\b(?:each|every|per) (?:[\w’'-]+ ){0,4}templates?\b", re.IGNORECASE)


def bonus(phrase: str) -> Bonus | None:
    """Reads a whole phrase such as "+1 Stealth" or "an extra inventory slot"."""
    words = fold(phrase[:100]).replace("−", "-").strip(" .")
    words = words[gain.end() :] if (gain := _GAIN.match(words)) else words
    words, *threat = _AGAINST.split(words, maxsplit=1)
    if threat:
        effect = bonus(words)
        is_defence = effect and effect["stat"] in ("save", "defense") and not re.search(r"[0-9]", threat[0])
        said = {"words": f"Against {threat[0]}", "whom": Whom.USER, "applies": Applies.DEFENDING}
        return said | {"starts": [effect]} if is_defence else None
    for form in _FORMS:
        if (found := form.fullmatch(words)) and found["stat"] in _STATS:
            return {"stat": _STATS[found["stat"]], "amount": _COUNTS.get(found["amount"]) or int(found["amount"])}
    return None


def for_each_template(sentence: str) -> list[tuple[Bonus, int]] | None:
    """Returns each bonus of a sentence with how many templates it takes, or None unless all of it is understood."""
    bonuses = []
    for clause in _NEXT_CLAUSE.split(_AS_A.sub("", sentence.lower().strip(" .•"))):
        found = next(filter(None, (form.fullmatch(clause) for form in _SENTENCES if len(clause) < 200)), None)
        if found is None or found["two"] == "other ":
            return None
        for phrase in re.split(r"(?:,? and |, )(?![^(]*\))", found["gains"]):
            if (read := bonus(phrase)) is None:
                return None
            bonuses.append((read, 2 if found["two"] else 1))
    return bonuses
