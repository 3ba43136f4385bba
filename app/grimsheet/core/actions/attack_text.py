"""Reads an attack as books and people write it: "Teeth (melee) +3 with 1 boon (1d6 + 1 plus Latch)"."""

import re
from typing import Any

from grimsheet.core.actions.parts import joined, phrases_with_dice, read_hit
from grimsheet.text.words import quoted

LINE_LIMIT = 5_000
PHRASE_LIMIT = 200
MOST_WORDS = 8  # of a name that holds a full stop

_SIGN = "[-+−–]"
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_HELP = (
    rf"(?:,? ?(?:with |plus |and |\+ ?)?(?P<count>(?<![0-9])[0-9]{{1,2}}|{'|'.join(_COUNTS)}) ?"
    r"(?:(?P<good>boon|asset|favou?r)|bane|complication|disfavou?r)s?\b)?"
)
_ROLL = rf"(?:TN ?)?(?P<to_hit>(?:{_SIGN} ?)?[0-9]{{1,6}})(?![0-9]|d[0-9]){_HELP}"
_ROLL_ALONE = re.compile(rf"{_ROLL}(?P<note>(?:,| or | plus | against | vs\.? ).*)?", re.IGNORECASE)
_BRACKETS = r"(?:[^()]|\([^()]*\))*"
# Other brackets are part of the name.
_REACH = r"(?:[^()]*(?:melee|rang|reach|touch|area|cone|[0-9])|(?:short|medium|long|extreme)(?:\)|$))"
_ATTACK = re.compile(
    rf"(?P<name>.{{1,200}}?)(?: ?\((?={_REACH})(?P<reach>[^()]*)\))?"
    rf"(?: |(?<=\))(?={_SIGN})){_ROLL}(?P<note>(?:,? or |,? plus (?=\w+ b(?:oon|ane))| against | vs\.? )[^():]*?)?"
    rf"(?: ?\((?P<hit>{_BRACKETS})\)(?:(?:[:;.,] ?| (?!{_SIGN}?[0-9]))(?P<after>.*))?|(?: ?: ?(?P<text>.*))?)",
    re.IGNORECASE,
)
_TERM = r"(?:[0-9]{0,3}d[0-9]{1,3}|[0-9]{1,4})"
_DICE = rf"{_TERM}(?: ?{_SIGN} ?{_TERM})*(?![0-9])"
_HIT = re.compile(rf"(?P<damage>{_DICE})(?P<plus>(?:,| plus | and | or |;).*)?")
_AFTER_PARTS = re.compile(r"[,;]|(?:plus|and) ")  # "1d6 from acid plus Scar"


def roll_fields(text: str) -> dict[str, Any]:
    """The fields of "+3", "TN 12" or "−1 with 2 banes". Raises ValueError."""
    found = _ROLL_ALONE.fullmatch(" ".join(text[:LINE_LIMIT].split()))
    if found is None:
        raise ValueError(f'{quoted(text)} is not a roll. Write its number, as in "+3" or "+3 with 1 boon".')
    return _roll(found)


def hit_fields(text: str) -> dict[str, Any]:
    """Parts the dice in an attack's brackets from what else a hit does."""
    found = _HIT.fullmatch(text := " ".join(text.split()))
    if found is None and (hit := read_hit(text[:LINE_LIMIT])).parts and _AFTER_PARTS.match(hit.rest):
        return {"damage": joined(hit.parts), "plus": hit.rest, "damage_20": joined(hit.on_20) or None}
    if found is None:
        is_words = not any(map(str.isdigit, text)) and not text.startswith("[")
        damage = re.sub(rf"^{_DICE}", lambda dice: _tidy(dice[0]), text)
        return {"damage": "" if is_words else damage, "plus": text if is_words else "", "damage_20": None}
    return with_parts_gathered({"damage": _tidy(found["damage"]), "plus": (found["plus"] or "").strip()})


def with_parts_gathered(fields: dict[str, Any]) -> dict[str, Any]:
    """Returns `damage` with all the parts that every hit deals, `damage_20` with those of a 20+, and `plus`."""
    damage, plus, on_20 = fields.get("damage", ""), fields.get("plus", ""), fields.get("damage_20")
    gathered = {"damage": damage, "plus": plus, "damage_20": on_20}
    if not all(isinstance(text, str) and len(text) <= LINE_LIMIT for text in (damage, plus, on_20 or "")):
        return gathered
    hit = read_hit(damage + plus if plus.startswith((",", ";")) else f"{damage} {plus}")
    if not hit.parts or not (hit.on_20 or len(hit.parts) > len(read_hit(damage).parts)):
        return gathered
    extra = " plus ".join(filter(None, (on_20, joined(hit.on_20))))
    return {"damage": joined(hit.parts), "plus": hit.rest, "damage_20": extra or None}


def unrolled(fields: dict[str, Any]) -> list[str]:
    """Returns the phrases of an attack that hold dice which no field rolls."""
    amounts = [str(fields.get(key) or "") for key in ("damage", "damage_20", "heals")]
    words = [str(fields.get(key) or "")[:LINE_LIMIT] for key in ("reach", "roll_note", "plus")]
    for amount in amounts[:2]:
        hit = read_hit(amount[:LINE_LIMIT])
        if hit.parts or len(list(phrases_with_dice(amount))) > 1:
            words.append(hit.rest)
    phrases = [phrase for text in words for phrase in phrases_with_dice(text)]
    told = list(phrases_with_dice(str(fields.get("text") or "")[:LINE_LIMIT]))
    # Dice in its text are rolled only where the text was read as its damage or healing.
    if amounts[2] or fields.get("save"):
        told = [phrase for phrase in told if not any(amount and amount in _tidy(phrase) for amount in amounts)]
    return [phrase[:PHRASE_LIMIT].strip() for phrase in dict.fromkeys(phrases + told)]


def attack_fields(line: str) -> dict[str, Any] | None:
    """The fields of a whole attack, or None for a line that is none."""
    found = _ATTACK.fullmatch(" ".join(line.split())) if len(line) <= LINE_LIMIT else None
    if found is None or (":" in found["name"] and found["hit"] is None):
        return None
    if ". " in found["name"] and found["name"].count(" ") > MOST_WORDS:  # these are sentences that end in a number
        return None
    named = {"name": found["name"], "reach": found["reach"] or "", "text": found["after"] or found["text"] or ""}
    return named | _roll(found) | hit_fields(found["hit"] or "")


def is_reach(words: str) -> bool:
    """Tells whether these words, in brackets after an attack's name, are read as its reach."""
    return bool(re.match(_REACH, words, re.IGNORECASE))


def _roll(found: re.Match[str]) -> dict[str, Any]:
    typed = (found["count"] or "0").lower()
    count = _COUNTS.get(typed) or int(typed)
    return {
        "to_hit": int(_tidy(found["to_hit"])),
        "boons": (count if found["good"] else -count) or None,
        "roll_note": (found["note"] or "").strip(),
    }


def _tidy(amount: str) -> str:
    return re.sub("[−–]", "-", amount.replace(" ", ""))
