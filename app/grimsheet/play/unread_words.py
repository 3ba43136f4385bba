"""What the words of an unread phrase suggest. They choose what is offered first, and never give a number."""

import re
from typing import Any

from grimsheet.core.actions.action import ActionFields, AddsTo, Applies, Whom
from grimsheet.core.model.quick import QuickAttack

TEXT = "text"  # the meaning of a figure that no field takes
ON_THE_ROLL = ("boons", "banes", "to_hit")
ON_THE_SAVE = ("save_boons", "save_banes", "save_bonus")
HARMS = ("damage", "maddens", "corrupts")
RELIEFS = ("heals", "less_maddens", "less_corrupts")
ASKED = (*HARMS, *RELIEFS, *ON_THE_ROLL, *ON_THE_SAVE)  # a roll would be wrong without one of these

_DICE = r"(?:[0-9x]*d[0-9]+s?|[\[(](?:sum|dice|highest|lowest)[\])]²?)"
_COUNT = rf"(?<![\w/])(?:{_DICE}|[0-9]+|x|one|two|three|four|five|six)(?!\w)"
_UNIT = r"(?:yards?|f[eo][eo]t|ft|miles?|inch(?:es)?|minutes?|hours?|days?|weeks?|years?|pounds?|lbs?|creatures?)\b"
_AMOUNT = rf"{_COUNT}(?! (?:{_UNIT}|rounds?|turns?|or|and|of|to|is|ha[sv]e?)\b) (?:[^ ,;]+ ){{0,3}}?"
_NO_UNIT = r"(?=$|[,;.)]| ?[-+x×*/]| (?:for|per|an?|if|to|on|extra|more|instead|when)\b)"
_HELP = rf"\b(?:{_COUNT}|an?|number of) (?:extra |additional |more )?"
# These amounts are not dealt.
_NOT_DEALT = (
    r"\b(?:reduc|absorb|negat|immune|ignor|prevent)\w* [^,;]{0,60}?damage"
    r"|\b(?:str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)? damage"
)
# The first that fits is offered.
_MEANINGS = {
    "heals": rf"\b(?:heal|restor|regain|recover)\w* (?:[^ ,;]+ ){{0,5}}?(?:{_AMOUNT}(?:damage|hp|hit points?|health)\b"
    rf"|{_DICE}{_NO_UNIT}|(?:damage|hp|hit points) equal to|all damage)",
    "damage": rf"{_AMOUNT}(?:dama?ge|dmg)\b|\bdamage(?: [^ ,;]+){{0,8}}? (?:equal to|increases (?:to|by))"
    rf"|\bdamage(?::| of| is) {_COUNT}|\b(?:takes?|deals?|does|dealing|inflicts?) \+?{_DICE}{_NO_UNIT}",
    "less_maddens": rf"\bremov\w* (?:{_AMOUNT}insanity|(?:an amount of )?insanity equal to)",
    "less_corrupts": rf"\bremov\w* (?:{_AMOUNT}corruption|(?:an amount of )?corruption equal to)",
    "maddens": rf"\bgain\w* (?:{_AMOUNT}insanity|(?:an amount of )?insanity equal to)",
    "corrupts": rf"\bgain\w* (?:{_AMOUNT}corruption|(?:an amount of )?corruption equal to)",
    "banes": rf"{_HELP}(?:bane|complication|disfavou?r)s?\b|\b(?:with|at|has|have|gets?) disadvantage\b",
    "boons": rf"{_HELP}(?:boon|asset)s?\b|{_COUNT} favou?r\b|\b(?:with|has|have|gets?) advantage\b",
    "to_hit": r"[-+−–][0-9]+ (?:bonus |penalty )?to (?:hit|attack)\b",
    "save_bonus": r"[-+−–][0-9]+ (?:bonus |penalty )?(?:to|on) (?:\w+ )?sav|\bsav\w+ [^,;]{0,24}(?:penalty|bonus)",
    "lasts": rf"\b(?:for|lasts?) (?:{_COUNT}\S*|a number of) (?:rounds?|turns?)\b",
    "measures": rf"(?!one\b){_COUNT}\S* ?{_UNIT}|[0-9\]]['’](?!s)|\bradius\b|\bnumber of {_UNIT}",
}
_IS_SOMETIMES = (
    r"\b(?:if|unless|when(?:ever)?|while|until|otherwise|instead|alternatively|either|may|can|could|should|usually"
    r"|whose|such an?|in this case|any other|talent|once|after\w*|thereafter|(?:at|in) (?:dawn|dusk|night|darkness)"
    r"|that|who|which|with a health|against(?! (?:the target|its|it)\b)|or (?:higher|lower|more|less)"
    r"|on an? (?:roll|[0-9]+|odd|even|crit\w*|miss)|rank [0-9]+)\b|20 ?\+"
)
_COMES_LATER = (
    r"\b(?:whenever|(?:each|every|per|next|first) (?:[0-9]+ )?(?:time|round|turn|minute|hour|day|week)s?"
    r"|at the (?:end|start|beginning)|that (?:enters|starts|ends|moves|touches|attacks|hits))\b|/(?:round|turn)"
    r"|\b(?:your|its|their) (?:\w+ )?attacks\b"
)
_USER_SUFFERS = (
    r"(?:(?<!to )(?<!of )(?<!by )(?<!near )(?<!than )(?<!from )\b(?:you|the caster) (?:also |must |can |only )?|^)"
    rf"(?:take|gain|suffer)s? (?:{_COUNT}|\w+ equal to)"
)
_USER_RECOVERS = r"\byou (?:\w+ )?(?:heal|regain|remove)\b|\bspell to heal\b|\byourself\b"
_OTHER_USE = r"^(?:sacrifi ?ce|aftereff ?ect|triggered|permanence):"
_ON_A_SAVE = r"\bchallenge roll\b|\bsav(?:e|es|ing)\b"


def _has(pattern: str, words: str) -> bool:
    return re.search(pattern, words, re.IGNORECASE) is not None


def meaning_of(phrase: str, source: ActionFields) -> str:
    """Returns the meaning that is offered first."""
    text = vars(source).get("text", "")
    start = text.find(phrase)
    verb = "".join(text[max(start - 12, 0) : start].split()[-1:]) if start > 0 else ""
    words = f"{verb} {phrase}" if verb.isalpha() else phrase  # "1d6 a head" follows "deals"
    words = re.sub(_NOT_DEALT, ",", words, flags=re.IGNORECASE)
    meaning = next((key for key, pattern in _MEANINGS.items() if _has(pattern, words)), TEXT)
    if meaning == TEXT and isinstance(source, QuickAttack) and _has(rf"\b{_DICE}", phrase) and start < 0:
        return "damage"  # dice in an attack's own line
    is_on_save = _has(_ON_A_SAVE, phrase) or (source.save and not _has_roll(source) and _has(r"\bthe roll\b", phrase))
    return f"save_{meaning}" if meaning in ("boons", "banes") and is_on_save else meaning


def _has_roll(source: ActionFields) -> bool:
    is_weapon = bool(source.damage) and getattr(source, "kind", "") == "item"
    return is_weapon or bool(source.roll or source.against) or source.to_hit is not None


def lacks_roll_for(meaning: str, source: ActionFields) -> bool:
    """Returns whether the figure changes a roll to hit, or a save, that the action does not have."""
    if meaning in ON_THE_ROLL:
        return not (_has_roll(source) or source.adds_to)
    return meaning in ON_THE_SAVE and not source.save


def says_sometimes(phrase: str, meaning: str, source: ActionFields) -> bool:
    """Returns whether the figure would be wrong in some rolls if the action's own fields held it."""
    shape = situation_fields(phrase, meaning, source)
    # An action's own fields follow its hit, or its target's failed save.
    other_outcome = "" if bool(source.save) == _has_roll(source) else "success" if source.save else "failure"
    is_other_outcome = bool(other_outcome) and _has(f"^on a {other_outcome}", phrase)
    return shape != {"applies": Applies.ADDED} or is_other_outcome or _has(_IS_SOMETIMES, phrase)


def is_apart(words: str, meaning: str) -> bool:
    """Returns whether the figure is no part of what the action does to its target. `words` start with their label."""
    return _has(_OTHER_USE, words) or (meaning in HARMS and _has(_USER_SUFFERS, words))


def situation_fields(words: str, meaning: str, source: ActionFields) -> dict[str, Any]:
    """Returns how the situation that holds the figure comes into play, and whom it concerns."""
    is_for_rolls = meaning in (*ON_THE_ROLL, *ON_THE_SAVE)
    if is_apart(words, meaning):
        is_on_user = _has(_USER_SUFFERS if meaning in HARMS else _USER_RECOVERS, words)
        return {"whom": Whom.USER if is_on_user else Whom.TARGET, "spends_use": _has("^sacrifi ?ce:", words)}
    if meaning in ("boons", "banes") and _has(r"\bagainst you\b", words):
        return {"applies": Applies.DEFENDING, "whom": Whom.USER}
    if meaning in ON_THE_ROLL and _has(r"\byou(?:r| \w+| \w+ \w+| \w+ \w+ \w+) (?:\w+ )?rolls\b", words):
        return {"adds_to": AddsTo.ROLL if _has("challenge", words) or not _has("attack", words) else AddsTo.ATTACK}
    is_extra = meaning == "damage" and not (source.damage or _has_roll(source)) and _has(r"\bextra\b", words)
    if is_extra and _has(r"\b(?:your (?:\w+ ){0,2}attacks?|the attack)\b", words):
        return {"adds_to": AddsTo.ATTACK}
    is_other_roll = is_for_rolls and _has(r"\brolls\b|\byou (?:must )?make an? \w+ challenge", words)
    if is_other_roll or lacks_roll_for(meaning, source) or _has(_COMES_LATER, words):
        return {"applies": Applies.ALONE}
    return {"applies": Applies.INSTEAD if _has(r"\binstead\b", words) and not is_for_rolls else Applies.ADDED}
