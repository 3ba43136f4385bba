"""How a d20 with assets or complications is read, and the exact chance of that."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from grimsheet.core.actions.dice import MOST_DICE, Dice, Faces
from grimsheet.core.sheets.ready_action import RolledBoons
from grimsheet.frozen import frozen
from grimsheet.play.planning.checks import Verdict

DIE = 20
BOON_DIE = 6
HIGH_TOTAL = 20
HIGH_MARGIN = 5


def _with_more(net: int, each: int, times: int) -> int:
    """Returns the net boons when those that it holds once count so many times."""
    return max(min(net + each * (max(times, 0) - 1), MOST_DICE - 1), 1 - MOST_DICE)


@frozen(slots=True)
class Check:
    target: int
    modifier: int = 0
    boons: int = 0  # after cancelling; negative for banes
    keeps: int = 0  # above 0 it is rolled twice and the higher total counts, and below 0 the lower
    rolled: RolledBoons = ()  # their dice come first, and the d6s are as many as they could need

    @property
    def sides(self) -> tuple[int, ...]:
        most = max(map(abs, self._nets())) if self.rolled else abs(self.boons)
        counting = tuple(side for _, dice in self.rolled for side in dice.sides)
        return counting + ((DIE,) + (BOON_DIE,) * most) * (2 if self.keeps else 1)

    def _nets(self) -> Counter[int]:
        """Returns how many sets of faces give each net number of boons."""
        nets = Counter({self.boons: 1})
        for each, dice in self.rolled:
            before, nets = nets, Counter()
            for total, count in dice.ways().items():
                for net, ways in before.items():
                    nets[_with_more(net, each, total)] += ways * count
        return nets

    def counts(self, faces: Faces) -> list[tuple[Dice, Faces]]:
        """Returns the dice that count its boons, each with its faces."""
        left = iter(faces)
        return [(dice, tuple(next(left) for _ in dice.terms)) for _, dice in self.rolled]

    def as_counted(self, faces: Faces) -> "tuple[Check, list[int]]":
        """Returns the plain check that those dice make of it, and the places of the faces that this reads."""
        net, start = self.boons, 0
        for (each, dice), (_, own) in zip(self.rolled, self.counts(faces), strict=True):
            net, start = _with_more(net, each, dice.total(own)), start + len(own)
        starts = (start, (start + len(faces)) // 2) if self.keeps else (start,)
        return replace(self, boons=net, rolled=()), [first + at for first in starts for at in range(1 + abs(net))]

    def tries(self, faces: Faces) -> list[Faces]:
        """Returns the faces of each roll that is made."""
        width = 1 + abs(self.boons)
        return [faces[:width], faces[width:]] if self.keeps else [faces]

    def swing(self, faces: Faces) -> int:
        """Returns what the d6s of one roll add: only the highest counts."""
        highest = max(faces[1:], default=0)
        return -highest if self.boons < 0 else highest

    def total(self, faces: Faces) -> int:
        if self.rolled:
            check, places = self.as_counted(faces)
            return check.total(tuple(faces[at] for at in places))
        if not self.keeps:
            return faces[0] + self.modifier + self.swing(faces)
        totals = [own[0] + self.modifier + self.swing(own) for own in self.tries(faces)]
        return max(totals) if self.keeps > 0 else min(totals)

    @property
    def high_target(self) -> int:
        """The total from which an attack roll counts as 20+."""
        return max(HIGH_TOTAL, self.target + HIGH_MARGIN)

    def verdict(self, faces: Faces) -> Verdict:
        total = self.total(faces)
        if total < self.target:
            return Verdict.FAILS
        return Verdict.HIGH if total >= self.high_target else Verdict.SUCCEEDS

    def chance(self) -> Fraction:
        if self.rolled:
            nets = self._nets()
            each = (ways * replace(self, boons=net, rolled=()).chance() for net, ways in nets.items())
            return sum(each, Fraction()) / nets.total()
        count, sign = abs(self.boons), -1 if self.boons < 0 else 1
        swings = {sign * top: top**count - (top - 1) ** count for top in range(1, BOON_DIE + 1)} if count else {0: 1}
        good = sum(ways * self._good_faces(swing) for swing, ways in swings.items())
        chance = Fraction(good, DIE * BOON_DIE**count)
        if not self.keeps:
            return chance
        return 1 - (1 - chance) ** 2 if self.keeps > 0 else chance**2

    def _good_faces(self, swing: int) -> int:
        return max(min(DIE + 1 - (self.target - self.modifier - swing), DIE), 0)
