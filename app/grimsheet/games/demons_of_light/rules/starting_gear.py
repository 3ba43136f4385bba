"""The gear and money that a character's first class starts it with."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from random import Random

from grimsheet.content.catalog import by_name
from grimsheet.content.starting_kit import StartingKit
from grimsheet.core.actions.dice import DiceError, parse
from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.games.demons_of_light.character import Adventurer, Category, Coins, Gear
from grimsheet.play.faces import throw
from grimsheet.text.words import capitalized, fold

MOST_KITS = 12  # that a class's choices come to

_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AMOUNT = r"[0-9]{0,2}d[1-9][0-9]{0,2}(?: ?\+ ?[0-9]{1,3})?|[1-9][0-9]{0,3}|" + "|".join(_COUNTS)
_UNIT = r"(?:ft|f[eo]{2}t|yards?|met(?:er|re)s?|m|lbs?|pounds?|days?|weeks?|hand(?:ed)?|in)\b"
_COUNTED = re.compile(rf"(?:(?:an?|one|your) |(?P<count>{_AMOUNT})x? (?!{_UNIT}))?(?P<name>.+)", re.I | re.DOTALL)
_MONEY = re.compile(
    rf"(?P<count>{_AMOUNT})(?: ?[x×*] ?(?P<times>[0-9]{{1,3}}))? ?"
    r"(?P<coin>[gsc]p|(?:gold|silver|copper)(?: (?:pieces?|coins?))?)",
    re.IGNORECASE,
)
_PURSE = re.compile(
    rf"(?P<purse>(?:\w+ ){{0,2}}(?:purse|pouch)) \(?(?:(?:contain(?:s|ing)|with|of) )?(?P<money>{_MONEY.pattern})\)?",
    re.IGNORECASE,
)
_CHOICE_OF = re.compile(r"(?:(?:your |a )?choice of|either|(?:choose )?one of|choose(?: between)?) ", re.IGNORECASE)
_OR = re.compile(r" or (?![^(]*\))")
_NEXT_ITEM = re.compile(r"(?:[,;] (?:and )?| & | and (?=an? |[0-9]|your |d[0-9]))(?![^(]*\))")
_LISTED_CHOICE = re.compile(
    r"\b(?:choice of|either|one of|choose) (?:[^,;]{1,60}, ){1,8}?(?:[^,;]{1,60} )?or ", re.IGNORECASE
)
_SEMICOLON = re.compile(r";(?![^(]*\))")
_COMMA = re.compile(r", (?![^(]*\))")
_BEFORE_CHOICE = re.compile(r" and (?=(?:your |a )?choice|either|one of|choose)")
_ARTICLE = re.compile(r"an? ", re.IGNORECASE)
_OPENING = re.compile(r"^(?:and|as well as|plus) ", re.IGNORECASE)
_COUNTS_AS = re.compile(r".+ \((?:(?:counts? |use )?as )?(?:an? )?(?P<name>[^()]+)\)")
# The catalog's name for what a post may call otherwise, and with any words before it.
_ARMOR = {
    "leather": re.compile(r"(?:.* )?leather armou?r"),
    "chain": re.compile(r"(?:.* )?chain ?(?:mail|armou?r)(?: armou?r)?"),
    "plate": re.compile(r"(?:full )?plate ?(?:mail|armou?r)"),
    "small shield": re.compile(r"(?!.*\b(?:tower|large|great|broken|toy|and|with)\b)(?:.* )?shield"),
}


def gear_names(listed: str) -> list[str]:
    """Splits a list of gear. A choice such as "an axe, a club, or a pike" stays one item."""
    parts = _SEMICOLON.split(listed)
    if len(parts) > 1:  # commas then part only what one chooses from
        names = [name for part in parts for name in ([_as_options(part)] if _is_one_choice(part) else gear_names(part))]
    else:
        names = []
        for name in _items(_LISTED_CHOICE.sub(_as_one_item, listed)):
            if name.startswith("or ") and names:
                # The choice begins at the last item with an article, or else at the one before.
                first = max((at for at, earlier in enumerate(names) if _ARTICLE.match(earlier)), default=len(names) - 1)
                names[first:] = [_as_options(", ".join([*names[first:], name]))]
            elif name.startswith("but ") and names:  # in "a quill, but no ink", that is no item
                names[-1] += f" ({name.rstrip('.')})"
            else:
                names.append(name)
    tidy = (_OPENING.sub("", name.strip(" .,")) for name in names)
    return [name for name in tidy if name]


def _is_one_choice(part: str) -> bool:
    return ", or " in part or bool(_ARTICLE.match(part.strip()) and _OR.search(part))


def _items(listed: str) -> Iterator[str]:
    """In "a bow and 10 arrows or a sling", the "and" joins what one chooses, and parts no items."""
    for part in _COMMA.split(listed):
        yield from (_BEFORE_CHOICE if _OR.search(part) else _NEXT_ITEM).split(part)


def _as_options(listed: str) -> str:
    return re.sub(r", (?:or )?(?![^(]*\))", " or ", listed)


def _as_one_item(choice: re.Match[str]) -> str:
    """Writes "choice of an axe, a club, or " without commas, unless its "or" came before the first of them."""
    return choice[0] if " or " in choice[0].partition(",")[0] else _as_options(choice[0])


def _options(words: str) -> list[str]:
    """Returns what one may choose from. "A red or blue cloak" is one item."""
    opening = _CHOICE_OF.match(words)
    options = _OR.split(words[opening.end() :] if opening else words)
    shares_noun = not opening and len(options[-1].split()) > 1 and not re.match(r"an? |[0-9]", options[-1])
    return [words] if shares_noun else options


def words_left(words: str) -> str:
    """Returns what is left of an item's words once its amounts and money are taken."""
    names = (name for option in _options(words) for name in _together(option))
    counted = (_COUNTED.fullmatch(name) for name in names if not _MONEY.fullmatch(name))
    return ", ".join(found["name"] for found in counted if found)


def _together(option: str) -> list[str]:
    if purse := _PURSE.fullmatch(option):
        return [purse["purse"], purse["money"]]
    return [name for name in _NEXT_ITEM.split(option) if name]


def starting_kits(sheet: Sheet[Adventurer], usual: StartingKit) -> list[StartingKit]:
    """Returns a kit for each way to choose among the class's gear. Without money of its own, it has the `usual`."""
    first = next(iter(sheet.character.templates), None)
    if first is None or not first.of.gear:
        return []
    choices = [_options(words) for words in first.of.gear]
    kits = []
    for chosen in islice(product(*choices), MOST_KITS):
        # The offer is worked out at each edit, and must show the dice that taking it gives.
        items, coins = gear_from(sheet.game, chosen, Random(sheet.character.id))
        name = ", ".join(words for words, options in zip(chosen, choices, strict=True) if len(options) > 1)
        kits.append(StartingKit(name, (), tuple(items), coins if coins.text else usual.coins, (), ()))
    return kits


def gear_from(game: Game[Adventurer], names: Iterable[str], random: Random) -> tuple[list[Gear], Coins]:
    """Returns the items and the money that these words name. What the catalog lacks is a plain item."""
    items: list[Gear] = []
    coins: dict[str, int] = {}
    for words in (name for listed in names for name in _together(listed)):
        if money := _MONEY.fullmatch(words):
            coin = f"{money['coin'][0].lower()}p"
            amount = _count(money["count"], random) * int(money["times"] or 1)
            coins[coin] = min(coins.get(coin, 0) + amount, NUMBER_LIMIT)
        elif found := _COUNTED.fullmatch(words):
            parts = found["name"].split(" and ")
            known = [_known(game, part) for part in parts] if len(parts) > 1 and not found["count"] else [None]
            if all(known):  # "sword and shield", but not "mortar and pestle"
                items += filter(None, known)
                continue
            item = _known(game, found["name"]) or Gear(name=capitalized(found["name"]))
            items.append(item.but(quantity=_count(found["count"], random)) if found["count"] else item)
    return [item.with_equipped(item.category is not Category.GEAR) for item in items], Coins.model_validate(coins)


def _count(amount: str, random: Random) -> int:
    if amount.lower() in _COUNTS:
        return _COUNTS.index(amount.lower()) + 2
    with suppress(DiceError):
        dice = parse(amount)
        return dice.total(throw(dice.sides, random))
    return 1


def _known(game: Game[Adventurer], name: str) -> Gear | None:
    """Returns the catalog's item. "Pelt (as leather armor)" and "Rusty chainmail" have its figures under their name."""
    catalog, key = by_name(game, Gear), fold(name)
    forms = (key, key.removesuffix("s"), key.removesuffix("es"), f"{key}s", key.removesuffix(" armor"))
    if item := next(filter(None, map(catalog.get, forms)), None):
        return item
    counts_as = _COUNTS_AS.fullmatch(key)
    like = counts_as["name"] if counts_as else key
    like = next((armor for armor, pattern in _ARMOR.items() if pattern.fullmatch(like)), like)
    item = catalog.get(like)
    return item.edited(name=capitalized(name)) if item and item.category is not Category.GEAR else None
