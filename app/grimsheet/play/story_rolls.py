"""Fills a story's field, or adds a language, from a table. A result for wealth also fills the purse."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from random import Random
from typing import NamedTuple

from grimsheet.core.actions.dice import Dice, DiceError, Faces, parse
from grimsheet.core.belongings import trading
from grimsheet.core.model.character import Character
from grimsheet.core.model.purse import Purse
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.model.story import LANGUAGE, WEALTH, Language
from grimsheet.core.records.record import LINE_LIMIT, NUMBER_LIMIT
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.story_edits import field_of, learn, write
from grimsheet.play.faces import throw
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold

STARTING_COINS = "Starting coins"  # in the cash book
_COINS = re.compile(r"(?<!\w)([0-9]{0,3}d[0-9]{1,3}(?: ?\+ ?[0-9]{1,4})?) ?([^\W\d]+)", re.IGNORECASE)


class CoinDice(NamedTuple):
    dice: Dice
    coin: str

    @property
    def text(self) -> str:
        return f"{self.dice.text} {self.coin}"


def coin_dice(sheet: Sheet, field: str, result: str) -> list[CoinDice]:
    """Returns what a result for wealth, such as "Poor: 2d6 bits", leaves to roll. Higher levels may add more."""
    if fold(field) != fold(WEALTH):
        return []
    character = sheet.character
    levels = character.level - character.levels[0]
    found = _coin_dice_in(character, result[:LINE_LIMIT])
    for dice, coin in _coin_dice_in(character, sheet.game.story.coins_per_level) if levels else ():
        found.append(CoinDice(Dice(dice.terms * levels, dice.plus * levels), coin))
    return found


def _coin_dice_in(character: Character, text: str) -> list[CoinDice]:
    found = []
    for dice, word in _COINS.findall(text):
        if single := character.coins.read(f"1 {word}"):
            with suppress(DiceError):  # it stays in the field's text, for the player to roll
                found.append(CoinDice(parse(dice), next(coin for coin, count in single.counts.items() if count)))
    return found


def sides_of(coins: Sequence[CoinDice]) -> list[int]:
    return [sides for coin_roll in coins for sides in coin_roll.dice.sides]


def take_result(sheet: Sheet, field: str, result: str, faces: Faces = ()) -> Character:
    """Writes the result into the story. `faces` are those of the result's `coin_dice`."""
    character: Character = sheet.character
    if field == LANGUAGE:
        language = Language.model_validate(result[:LINE_LIMIT].strip() or "None")
        held = next((known for known in character.languages if fold(known.name) == fold(language.name)), None)
        return learn(character, held.but(written=held.written or language.written) if held else language)
    if fold(field) != fold(WEALTH):
        return write(character, field, result)
    amount, text = rolled_wealth(sheet, result, faces)
    character = trading.receive(without_earlier_coins(sheet), amount, STARTING_COINS, date.today())
    return write(character, field, text, amount.text)


def rolled_wealth(sheet: Sheet, result: str, faces: Faces) -> tuple[Purse, str]:
    """Returns the coins that a result for wealth comes to, and its words for the story."""
    character, coins = sheet.character, coin_dice(sheet, WEALTH, result)
    amount = _rolled(character, coins, faces)
    own = len(_coin_dice_in(character, result[:LINE_LIMIT]))  # the rest are for the levels
    at_first = _rolled(character, coins[:own], faces).text
    since = _rolled(character, coins[own:], faces[len(sides_of(coins[:own])) :]).text
    lifestyle = _without_last_dice(result)
    if since and at_first:
        text = f"{lifestyle} at first, with {at_first}. Has earned {since} since."
    elif since:
        text = f"{lifestyle}. Has earned {since} since."
    else:
        text = f"{lifestyle}. Started with {at_first}." if at_first else result
    return amount, text


def _rolled(character: Character, coins: Sequence[CoinDice], faces: Faces) -> Purse:
    counts: dict[str, int] = {}
    for dice, coin in coins:
        total, faces = dice.total(faces[: len(dice.terms)]), faces[len(dice.terms) :]
        counts[coin] = min(counts.get(coin, 0) + total, NUMBER_LIMIT)
    return character.coins.model_validate(counts)


def _without_last_dice(result: str) -> str:
    """Turns "Poor: 2d6 bits" into "Poor"."""
    name, _, rest = result.rstrip(". ").rpartition(":")
    return name if name and _COINS.fullmatch(rest.strip()) else result.rstrip(". ")


def without_earlier_coins(sheet: Sheet) -> Character:
    """Takes back what an earlier roll for wealth gave, or as much of it as is left."""
    character: Character = sheet.character
    earlier = character.coins.read(field_of(character, WEALTH).coins)
    if earlier is None:
        return character
    if earlier.worth(sheet.figures) > character.coins.worth(sheet.figures):
        earlier = character.coins
    if [(payment.what, payment.amount) for payment in character.payments[-1:]] == [(STARTING_COINS, earlier.text)]:
        # Nothing has been paid since, so the cash book need not tell of it.
        return character.but(coins=character.coins.minus(earlier, sheet.figures), payments=character.payments[:-1])
    return trading.pay(character, earlier, sheet.figures, "Wealth rolled again", date.today())


def result_for(table: RollTable, faces: Faces) -> str:
    total = table.rolled_with.total(faces)
    row = table.row_for(total)
    if row is None:
        raise GrimsheetError(f"The table {table.name} has no row for {total}.")
    return row.text


def roll_field(sheet: Sheet, field: str, table: RollTable, random: Random) -> Character:
    """Rolls with Grimsheet's dice, coins and all."""
    result = result_for(table, throw(table.rolled_with.sides, random))
    return take_result(sheet, field, result, throw(sides_of(coin_dice(sheet, field, result)), random))
