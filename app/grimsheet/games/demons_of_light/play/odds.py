"""How 2d10 are read, and the exact chances of that."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, factorial, perm

from grimsheet.core.actions.dice import Faces
from grimsheet.core.records.record import Word
from grimsheet.core.stats.figures import Figures
from grimsheet.frozen import frozen
from grimsheet.play.planning.checks import Verdict

DIE = 10
MAGIC_DIE = 6
MOST_REROLLS = 2


class Tier(Word):
    """The results of a check, from best to worst."""

    CRIT = "crit"
    PERFECT = "perfect"
    FORTUNATE = "fortunate"
    SUCCESS = "success"
    FAILURE = "failure"
    IMPEDIMENT = "impediment"
    FUMBLE = "fumble"

    @property
    def degrees(self) -> int:
        """The degrees of success; negative for degrees of failure."""
        return (4, 3, 2, 1, -1, -2, -3)[list(Tier).index(self)]

    @property
    def succeeds(self) -> bool:
        return self.degrees > 0

    @property
    def verdict(self) -> Verdict:
        if self is Tier.CRIT:
            return Verdict.HIGH
        return Verdict.SUCCEEDS if self.succeeds else Verdict.FAILS

    @property
    def spin(self) -> int:
        """Favor for the next related action."""
        if self.succeeds:
            return self.degrees - 1
        return -1 if self is Tier.IMPEDIMENT else 0

    @property
    def worse(self) -> "Tier":
        return Tier.IMPEDIMENT if self is Tier.FAILURE else Tier.FUMBLE


@frozen(slots=True)
class Check:
    attribute: int
    perfect: int
    fortunate: int
    impediment: int  # how far above the TN one begins
    modifier: int = 0
    favor: int = 0  # negative for Disfavor
    pushed: bool = False

    @classmethod
    def of(cls, attribute: int, figures: Figures, modifier: int = 0, favor: int = 0) -> "Check":
        perfect, fortunate = (figures[part].at(attribute) for part in ("perfect", "fortunate"))
        return cls(attribute, perfect, fortunate, figures["impediment"].number, modifier, favor)

    @property
    def rerolls(self) -> int:
        """How many dice are re-rolled; negative where the higher result is kept."""
        return max(min(self.favor, MOST_REROLLS), -MOST_REROLLS)

    @property
    def tn(self) -> int:
        return self.attribute + self.modifier + self.favor - self.rerolls

    @property
    def sides(self) -> tuple[int, ...]:
        """The two dice, then each re-roll."""
        return (DIE,) * (2 + abs(self.rerolls))

    def kept(self, faces: Faces) -> tuple[int, int]:
        return _kept(faces, self.favor > 0)

    def tier(self, total: int) -> Tier:
        shown = self._unpushed_tier(total)
        return shown.worse if self.pushed and not shown.succeeds else shown

    def _unpushed_tier(self, total: int) -> Tier:
        lines = (
            (total == 2, Tier.CRIT),
            (total == 2 * DIE, Tier.FUMBLE),
            (total > self.tn and total >= self.tn + self.impediment, Tier.IMPEDIMENT),
            (total > self.tn, Tier.FAILURE),
            (total <= self.perfect, Tier.PERFECT),
            (total <= self.fortunate, Tier.FORTUNATE),
        )
        return next((tier for fits, tier in lines if fits), Tier.SUCCESS)

    def chances(self, push: bool = False) -> dict[Tier, Fraction]:
        """Returns the chance of each tier. With `push`, every failure is pushed."""
        found = dict.fromkeys(Tier, Fraction())
        for total, share in _totals(self.rerolls).items():
            found[self.tier(total)] += share
        if not push:
            return found
        failed = sum(share for tier, share in found.items() if not tier.succeeds)
        again = replace(self, pushed=True).chances()
        return {tier: (found[tier] if tier.succeeds else 0) + failed * again[tier] for tier in Tier}


def _kept(faces: Faces, favored: bool) -> tuple[int, int]:
    low, high = sorted(faces[:2])
    for face in faces[2:]:
        low, high = sorted((low, min(high, face)) if favored else (max(low, face), high))
    return low, high


@cache
def _totals(rerolls: int) -> dict[int, Fraction]:
    """The chance of each total. Re-rolling the worse die, in turn, comes to keeping the best two of them all."""
    count = 2 + abs(rerolls)
    ways = Counter(sum(sorted(faces, reverse=rerolls < 0)[:2]) for faces in product(range(1, DIE + 1), repeat=count))
    return {total: Fraction(found, DIE**count) for total, found in ways.items()}


class Contest(Word):
    WIN = "win"
    STALEMATE = "stalemate"
    BOTH_FAIL = "both-fail"
    LOSE = "lose"


def opposed(mine: Check, my_total: int, theirs: Check, their_total: int) -> tuple[Contest, str]:
    """Returns who wins, and the reason."""
    my_tier, their_tier = mine.tier(my_total), theirs.tier(their_total)
    if not (my_tier.succeeds or their_tier.succeeds):
        return Contest.BOTH_FAIL, "Two failures cancel out"
    leads = {
        "A success beats a failure": my_tier.succeeds - their_tier.succeeds,
        "The higher tier wins": my_tier.degrees - their_tier.degrees,
        "In the same tier, the lower roll wins": their_total - my_total,
        "With the same roll, the higher attribute wins": mine.attribute - theirs.attribute,
    }
    decided = ((Contest.WIN if lead > 0 else Contest.LOSE, reason) for reason, lead in leads.items() if lead)
    return next(decided, (Contest.STALEMATE, "Tier, roll and attribute are all the same"))


def opposed_chances(mine: Check, theirs: Check, their_total: int | None = None) -> dict[Contest, Fraction]:
    """Returns the chance of each outcome. `their_total` is given when the opponent has rolled already."""
    others = _totals(theirs.rerolls) if their_total is None else {their_total: Fraction(1)}
    found = dict.fromkeys(Contest, Fraction())
    for (total, share), (other, also) in product(_totals(mine.rerolls).items(), others.items()):
        found[opposed(mine, total, theirs, other)[0]] += share * also
    return found


class Casting(Word):
    CLEAN = "clean"
    MISHAP = "mishap"
    DOOM = "doom"

    @classmethod
    def of(cls, faces: Faces) -> "Casting":
        return list(cls)[min(max(Counter(faces).values()), 3) - 1]


def casting_chances(count: int) -> dict[Casting, Fraction]:
    def with_pairs(pairs: int) -> int:
        singles = count - 2 * pairs
        return comb(MAGIC_DIE, pairs) * comb(max(MAGIC_DIE - pairs, 0), singles) * factorial(count) >> pairs

    clean = Fraction(perm(MAGIC_DIE, count), MAGIC_DIE**count)
    mishap = Fraction(sum(map(with_pairs, range(1, count // 2 + 1))), MAGIC_DIE**count)
    return {Casting.CLEAN: clean, Casting.MISHAP: mishap, Casting.DOOM: 1 - clean - mishap}
