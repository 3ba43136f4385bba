"""Money. A game names its coins as the fields of a Purse, and gives their values in its figure `coins`."""

import datetime
import re
from collections.abc import Callable, Mapping
from typing import ClassVar, Self

from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import NUMBER_LIMIT, Line, Record
from grimsheet.core.stats.figures import Figures
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import quoted

_AMOUNT = re.compile(r"\s*([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,7})\s*([^\W\d]+)\.?\s*(?:,|\+|and\b)?\s*")


class Purse(Record):
    """A count of each coin, the most valuable first. It is also an amount, such as a price."""

    singular: ClassVar[Mapping[str, str]] = {}  # for a coin whose name is a plural
    also: ClassVar[Mapping[str, str]] = {}  # other words that people type, each with its coin

    @property
    def counts(self) -> dict[str, int]:
        return dict(vars(self))

    @property
    def text(self) -> str:
        """Returns the coins in words, such as "2 gc, 1 bit", or "" if there are none."""
        held = [(coin, count) for coin, count in self.counts.items() if count]
        return ", ".join(f"{count} {self.singular.get(coin, coin) if count == 1 else coin}" for coin, count in held)

    @classmethod
    def example(cls) -> str:
        return " ".join(f"{count} {coin}" for count, coin in zip((2, 5), list(cls.model_fields)[1:], strict=False))

    @classmethod
    def read(cls, typed: str) -> Self | None:
        """Reads an amount such as "2 gc 5 ss". Returns None for anything else."""
        coins = {coin: coin for coin in cls.model_fields} | {word: coin for coin, word in cls.singular.items()}
        coins |= cls.also
        counts: dict[str, int] = {}
        for digits, word in _AMOUNT.findall(typed):
            coin, count = coins.get(word.lower()), int(digits.replace(",", ""))
            if coin is None or coin in counts or count > NUMBER_LIMIT:
                return None
            counts[coin] = count
        return cls.model_validate(counts) if counts and not _AMOUNT.sub("", typed) else None

    @classmethod
    def values(cls, figures: Figures) -> dict[str, int]:
        return {coin: max(figures["coins"].at(at), 1) for at, coin in enumerate(cls.model_fields)}

    @classmethod
    def fewest(cls, worth: int, figures: Figures) -> Self:
        """Returns the fewest coins of this worth. Raises GrimsheetError if no coins make it."""
        counts = {}
        for coin, value in cls.values(figures).items():
            counts[coin], worth = divmod(worth, value)
        if worth:
            raise GrimsheetError("With the house rule for coins, no coins make that amount.")
        return cls.of(counts)

    @classmethod
    def of(cls, counts: Mapping[str, int]) -> Self:
        """Returns these coins. Raises GrimsheetError if they are too many."""
        if max(counts.values(), default=0) > NUMBER_LIMIT:
            raise GrimsheetError(f"A purse holds at most {NUMBER_LIMIT:,} of each coin.")
        return cls.model_validate(counts)

    def worth(self, figures: Figures) -> int:
        """Returns the purse's worth in the smallest coin."""
        return sum(self.counts[coin] * value for coin, value in self.values(figures).items())

    def plus(self, amount: "Purse") -> Self:
        return self.of({coin: count + amount.counts[coin] for coin, count in self.counts.items()})

    def minus(self, amount: "Purse", figures: Figures) -> Self:
        """Returns the purse after paying `amount`. Raises GrimsheetError if it holds too little.

        It pays with the coins asked for, then with the smallest at hand, and takes change.
        """
        if amount.worth(figures) > self.worth(figures):
            raise GrimsheetError(f"{amount.text} is more than you have: {self.text or 'nothing'}.")
        left, values, owed = self.counts, self.values(figures), 0
        for coin, asked in amount.counts.items():
            owed += max(asked - left[coin], 0) * values[coin]
            left[coin] = max(left[coin] - asked, 0)
        for coin in reversed(values):
            given = min(left[coin], -(-max(owed, 0) // values[coin]))
            left[coin] -= given
            owed -= given * values[coin]
        return self.of(left).plus(self.fewest(-owed, figures))

    @classmethod
    def amount(cls, typed: str) -> Self:
        """Reads an amount such as "2 gc 5 ss". Raises GrimsheetError for anything else."""
        found = cls.read(typed)
        if found is None:
            raise GrimsheetError(f"{quoted(typed)} is not an amount such as {cls.example()}.")
        return found


class Payment(Record):
    """A line of the cash book."""

    what: Public[Line] = ""  # "Bought Rope"
    amount: Public[Line] = ""
    received: Public[bool] = False
    date: Public[datetime.date | None] = None

    verbs = ("noted", "struck out")

    @property
    def text(self) -> str:
        if not self.amount:  # items, which `what` names
            return self.what
        return f"{self.amount} {'received' if self.received else 'paid'}" + (f" ({self.what})" if self.what else "")

    def called(self, label: Callable[[str], str]) -> str:
        return self.text
