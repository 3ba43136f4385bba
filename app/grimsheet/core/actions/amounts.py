"""An action's damage or healing: dice that may name stats, as in `1d6+[level]`, `[power]d6` or `[healing_rate]/2`."""

import re
from collections.abc import Callable
from functools import lru_cache

from grimsheet.core.actions.dice import Dice, DiceError, damage_of, parse
from grimsheet.core.actions.parts import read_hit
from grimsheet.text.words import fold

_NAMED = re.compile(r"\[([^\[\]]{1,40})\](?:\s?([/*x×])\s?([1-9][0-9]{0,3})(?![0-9d]))?")
_PRODUCT = re.compile(r"(?<![0-9d])([0-9]{1,7})×([0-9]{1,7})(?![0-9d])")
_WITH_LEAST = re.compile(r"(-?[0-9]{1,7}) \(minimum ([0-9]{1,3})\)")

_PER_DIE = re.compile(r"\[dice\](?:(d[0-9]+)|\s?[*x×]\s?([0-9]+))?( [a-z][a-z ]*)?")
_NAMES = {"dealt": "the damage dealt", "sum": "the Magic Dice’s sum", "dice": "the number of Magic Dice"}

RANK = "rank"  # of the spell that is expended; `ranks` is how often an entry was taken
OF_CASTING = ("dice", "sum")
OF_TARGET = "target_"  # before a stat that is the target's: `[target_health]`

Lookup = Callable[[str], int | None]  # the value for a folded name, if it has one


def names_in(amount: str) -> list[str]:
    return [found[1] for found in _NAMED.finditer(amount)]


def keys_in(*amounts: str) -> list[str]:
    """Returns the amounts' names in one spelling, each once: "target_health"."""
    return list(dict.fromkeys(map(as_key, names_in(" ".join(amounts)))))


def as_key(name: str) -> str:
    return fold(name).replace(" ", "_")


def filled(amount: str, lookup: Lookup) -> str:
    """Puts numbers in for the names that `lookup` knows. Division rounds down."""
    if "[" not in amount and "-" not in amount:  # a fast path, since most amounts name no stat
        return amount

    def number(found: re.Match[str]) -> str:
        value = lookup(fold(found[1]))
        if value is None:
            return found[0]
        if found[2]:
            value = value // int(found[3]) if found[2] == "/" else value * int(found[3])
        is_count = amount[found.end() :].startswith("d")
        return str(max(value, 0) if is_count else value)

    text = _NAMED.sub(number, amount)
    if text != amount:
        text = _PRODUCT.sub(lambda found: str(int(found[1]) * int(found[2])), text)  # of "[dice]×[sum]"
        text = re.sub(r" ?\+ ?0(?![\w/*×.])", "", text)  # not "1d10+0"
        if least := _WITH_LEAST.fullmatch(text):
            text = str(max(map(int, least.groups())))
    return re.sub(r"[-−]\s?-", "+", re.sub(r"\+\s?-", "-", text))


@lru_cache(maxsize=4096)
def to_roll(amount: str, **values: int) -> Dice | None:
    """Returns the dice of all the amount's parts, or None if it has none. Raises DiceError past the limits.

    `values` are names known only at the roll, such as `sum`.
    """
    text = filled(amount, values.get)
    if names_in(text):
        return None
    if parts := read_hit(text).parts:
        return sum((parse(part.amount).coming_from(part.source) for part in parts), Dice())
    return damage_of(text)


def dice_in(amount: str, **values: int) -> Dice | None:
    """Returns the amount's dice, or None if it has none that can be rolled."""
    try:
        return to_roll(amount, **values)
    except DiceError:
        return None


def as_factor(amount: str) -> int | None:
    """Returns the number by which the amount multiplies, which is at least 0, or None while it has dice or names."""
    rolled = dice_in(f"0{amount}" if amount.startswith("-") else amount)
    return max(rolled.plus, 0) if rolled and not rolled.terms else None


def has_dice(amount: str) -> bool:
    rolled = dice_in(filled(amount, lambda _: 1)) if amount else None
    return bool(rolled and rolled.terms)


def plain(amount: str) -> str:
    """Returns the dice alone and without spaces, for other programs. What cannot be rolled is returned as it is."""
    rolled = dice_in(amount)
    if rolled is None or amount.startswith("-"):
        return amount
    parts = [parse(part.amount) for part in read_hit(amount).parts] or [rolled]
    return "+".join(part.text for part in parts).replace("−", "-")


def in_short(amount: str) -> str:
    """Words an amount for people, with its sources and without its other words."""
    rolled = dice_in(amount)
    return rolled.in_parts.replace("−", "-") if rolled else worded(amount)


def dice_and_words(amount: str) -> tuple[str, str]:
    """Splits "1d6 + 1 plus 2d6 from fire" into "1d6+1", which a card prints large, and the rest."""
    if names_in(amount):
        words = worded(amount)
        dice, _, rest = words.partition(" ")
        return (dice, rest) if dice[:1].isdecimal() else ("", words)
    dice, _, words = re.sub(r"(?<=[0-9]) ?([-+−–]) ?(?=d?[0-9])", r"\1", amount).partition(" ")
    return dice, words


def worded(amount: str) -> str:
    """Words an amount for people: "[dealt]/2" becomes "half the damage dealt"."""
    if not names_in(amount):
        return amount
    if _PER_DIE.fullmatch(amount):
        return with_unit(amount, "")

    def words(found: re.Match[str]) -> str:
        name = _NAMES.get(fold(found[1]), found[1].replace("_", " "))
        name = re.sub("^target ", "the target’s ", name)
        if fold(found[1]) == "dice" and "sum" in keys_in(found.string[: found.start()]):
            name = "their number"  # or a row would be too long
        if not found[2]:
            return name
        if found[2] != "/":
            return f"{name} × {found[3]}"
        return f"half {name}" if found[3] == "2" else f"{name} ÷ {found[3]}"

    spaced = re.sub(r"\s?([+−]|(?<=[0-9\]])-)\s?", r" \1 ", amount)
    return _NAMED.sub(words, re.sub(r"(\[[^\[\]]{1,40}\])(d[0-9]+)", r"1\2 × \1", spaced)).strip()


def with_unit(amount: str, unit: str) -> str:
    """Words an amount of something: "1d6 damage", "1 damage for each Magic Die", "damage equal to the damage dealt"."""
    if each := _PER_DIE.fullmatch(amount):
        count, source = each[2] or f"1{each[1] or ''}", each[3] or ""
        what = f"{unit}{source}" if source.startswith(" from ") else f"{source} {unit}"
        return " ".join(f"{count} {what} for each Magic Die".split())
    words = worded(amount)
    return (
        f"{unit} equal to {words}" if names_in(amount) and ("the " in words or words.isalpha()) else f"{words} {unit}"
    )


def names_casting(amount: str) -> bool:
    return any(name in OF_CASTING for name in keys_in(amount))
