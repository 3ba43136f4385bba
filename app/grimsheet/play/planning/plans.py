"""The plan of one action on one target, in plain numbers. The Play page, an encounter and its forecast all read it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import field
from functools import cached_property, lru_cache, reduce
from typing import Any, NamedTuple

from grimsheet.core.actions.dice import Dice, Faces
from grimsheet.core.actions.resistances import DOUBLE, HALF, NONE, SPELL, WEAPON, WHOLE, Resistances
from grimsheet.core.model.play_state import Condition
from grimsheet.frozen import frozen
from grimsheet.play.planning.casting import Amounts, CastingDice
from grimsheet.play.planning.checks import Consequence, FightCheck, Verdict, no_consequence
from grimsheet.play.rolls import Roll


class Gain(NamedTuple):
    """What a hit adds to a track of its target that counts up, such as Insanity, or a rolled bonus or penalty."""

    track: str
    dice: Dice
    effects: Condition | None = None  # each counts as often as the dice say
    lengthens: tuple[str, ...] = ()  # the inflicted conditions whose turns the dice multiply
    is_removed: bool = False  # the dice come off the track
    frightens: bool = True  # if it is Insanity
    amount: str = ""  # of a factor, whose names count as 0 in `dice`


class Yield(NamedTuple):
    """The amounts that a plan's dice come to."""

    damage: int
    heals: int  # its user if the plan deals damage, and otherwise its target
    spent: int  # of the casting's dice


class Impact(NamedTuple):
    """What a plan comes to with one set of faces."""

    verdict: Verdict
    saved: bool = False
    rolled: int = 0  # the damage before resistances, a save and DR
    damage: int = 0
    heals: int = 0  # the target
    drains: int = 0  # what its user heals
    inflicts: bool = False
    spent: int = 0  # of the casting's dice
    before_dr: int = 0


class Thrown(NamedTuple):
    """A plan's faces by what they are for, in the order in which its dice are named."""

    own: Faces
    casting: Faces
    attack: Faces
    damage: Faces
    heals: Faces
    save: Faces
    resist: Faces
    gains: Faces


@frozen(kw_only=True)
class ActionPlan:
    """The dice, costs and effects of an action, before anything is rolled.

    A plan that was made without a target has no save and no resistance, since only a target rolls those.
    """

    attack: FightCheck | None = None
    amounts: Amounts = field(default_factory=Amounts)
    casting: CastingDice | None = None
    shots: int = 1  # each rolls its own damage, and meets DR
    dr: int = 0
    sources: tuple[str, ...] = ()  # of the damage that names none: a weapon, a spell, its tradition, an area
    resistances: Resistances = field(default_factory=Resistances)  # the target's
    after_dr: Callable[[int], int] | None = None  # what is left of a shot's damage, if not that less `dr`
    shares_attack: bool = False  # one attack roll is compared with all its targets
    save: FightCheck | None = None
    save_halves: bool = False
    save_is_for_condition: bool = False  # it spares no damage
    is_halved: bool = False  # whatever the save
    is_doubled: bool = False
    is_negated: bool = False  # all its damage is 0
    kills: bool = False  # unless the target saves
    inflicts: tuple[Condition, ...] = ()
    high_inflicts: tuple[Condition, ...] = ()  # besides those, on a high roll
    gains: tuple[Gain, ...] = ()  # a save keeps them off
    resist: Callable[[int], FightCheck] | None = None  # against the conditions alone, by the damage dealt
    drain: Callable[[int], int] | None = None  # what its user heals, by the damage dealt
    costs: tuple[tuple[str, int], ...] = ()  # each a track's key, and how much
    # What else a hit does. It takes the impact, the user and the target, and gives the last two with words for the log.
    on_hit: Callable[[Impact, Any, Any], tuple[Any, Any, str]] | None = field(default=None, compare=False)
    # The rest concerns the user alone, and so counts once however many targets there are.
    own_roll: Roll | None = None  # its result changes the user, as a price in dice does
    own_roll_is_last: bool = False  # the Play page offers it once the action is done
    pay: Callable[[Faces], Consequence] = field(default=no_consequence, compare=False)  # takes the casting's faces
    warning: Callable[[], str] = field(default=str, compare=False)  # says why the user cannot afford it

    @cached_property
    def has_damage(self) -> bool:
        return self.amounts.damage != Dice() or self.amounts.high_damage != Dice()

    @property
    def share(self) -> str:
        """Words what ticks have done to all its damage."""
        return "reduced to 0" if self.is_negated else "halved" if self.is_halved else "doubled" * self.is_doubled

    def is_fatal(self, impact: Impact) -> bool:
        return self.kills and bool(impact.verdict) and not impact.saved

    @cached_property
    def has_healing(self) -> bool:
        """Whether it heals its target. The healing of a plan that deals damage goes to its user."""
        return self.amounts.heals != Dice() and not self.has_damage

    @cached_property
    def named(self) -> Thrown:
        """The sides of its dice, by what they are for."""
        return Thrown(
            self.own_roll.sides if self.own_roll else (),
            self.casting.sides if self.casting else (),
            self.attack.sides if self.attack else (),
            (self.amounts.damage.sides + self.amounts.high_damage.sides) * self.shots,
            self.amounts.heals.sides,
            self.save.sides if self.save else (),
            self.resist(0).sides if self.resist else (),
            tuple(side for gain in self.gains for side in gain.dice.sides),
        )

    @cached_property
    def sides(self) -> tuple[int, ...]:
        return tuple(side for part in self.named for side in part)

    @cached_property
    def _slices(self) -> list[slice]:
        slices, start = [], 0
        for part in self.named:
            slices.append(slice(start, start + len(part)))
            start += len(part)
        return slices

    def split(self, faces: Faces) -> Thrown:
        thrown = Thrown(*[faces[part] for part in self._slices])
        return thrown._replace(casting=self.casting.typed) if self.casting and self.casting.typed else thrown

    def amounts_for(self, cast: Faces) -> Amounts:
        return self.casting.amounts[self.casting.dice.total(cast)] if self.casting else self.amounts

    def inflicts_for(self, cast: Faces) -> tuple[Condition, ...]:
        if self.casting is None:
            return self.inflicts
        return self.casting.inflicts.get(self.casting.dice.total(cast), self.inflicts)

    def shot_dice(self, thrown: Thrown, verdict: Verdict) -> list[tuple[Dice, Faces]]:
        """Returns the damage dice that count, and their faces, for each shot."""
        dice, width = self.amounts_for(thrown.casting).damage_on(verdict), len(thrown.damage) // self.shots
        return [(dice, thrown.damage[shot * width : shot * width + len(dice.terms)]) for shot in range(self.shots)]

    def resisted(self, dice: Dice) -> dict[str, int]:
        """Returns how many halves the target takes of each part of the damage that it does not take whole."""
        if not any(self.resistances):
            return {}
        halves = {source: self.resistances.on_part(source, self.sources).halves for source in dice.parts()}
        return {source: taken for source, taken in halves.items() if taken != WHOLE}

    def resistance_words(self, dice: Dice) -> list[str]:
        """Says what the target resists of this damage: "immunity to fire", "half damage from weapons"."""
        words = []
        for source, halves in self.resisted(dice).items():
            counting = self.resistances.on_part(source, self.sources)
            told, names = {
                NONE: ("immunity to", counting.immune),
                HALF: ("half damage from", counting.halved),
                DOUBLE: ("double damage from", counting.doubled),
            }[halves]
            name = next((name for name in (source, *self.sources) if name in names), source or "it")
            words.append(f"{told} {name}" + ("s" if name in (WEAPON, SPELL) else ""))
        return list(dict.fromkeys(words))

    def felt(self, dice: Dice, faces: Faces) -> int:
        """Returns one shot's damage after immunity, half and double damage, which count for each part."""
        resisted = self.resisted(dice)
        if not resisted:
            return max(dice.total(faces), 0)
        parts = dice.parts(faces).items()
        return max(sum(_cut(part.total(own), resisted.get(source, WHOLE)) for source, (part, own) in parts), 0)

    def _halved(self, rolled: int, saved: bool) -> int:
        if self.is_negated:
            return 0
        rolled = rolled * 2 if self.is_doubled else rolled
        if saved and not self.save_is_for_condition:
            rolled = rolled // 2 if self.save_halves else 0
        return rolled // 2 if self.is_halved else rolled

    def taken(self, rolled: int, saved: bool) -> int:
        """Returns what the target loses of one shot's damage. Only here does DR come off an action's damage."""
        rolled = self._halved(rolled, saved)
        return self.after_dr(rolled) if self.after_dr else max(rolled - self.dr, 0)

    def resolve(self, faces: Faces) -> Impact:
        casting, attack = self._slices[1:3]  # a miss needs no others
        spent = self.casting.spent(self.casting.typed or faces[casting]) if self.casting else 0
        verdict = self.attack.read(faces[attack]) if self.attack else Verdict.SUCCEEDS
        if not verdict:
            return Impact(verdict, spent=spent)
        thrown = self.split(faces)
        saved = bool(self.save and self.save.read(thrown.save))
        rolled = damage = before_dr = 0
        for dice, own in self.shot_dice(thrown, verdict):
            rolled += max(dice.total(own), 0)
            felt = self.felt(dice, own)
            before_dr += self._halved(felt, saved)
            damage += self.taken(felt, saved)
        heals = max(self.amounts_for(thrown.casting).heals.total(thrown.heals), 0)
        inflicts = bool(self.inflicts) and not saved and not (self.resist and self.resist(damage).read(thrown.resist))
        if not self.has_damage:
            return Impact(verdict, saved, heals=heals, inflicts=inflicts, spent=spent)
        drains = heals + (self.drain(damage) if self.drain else 0)
        return Impact(verdict, saved, rolled, damage, 0, drains, inflicts, spent, before_dr)

    @cached_property
    def verdict_chances(self) -> dict[Verdict, float]:
        hit, high = (float(self.attack.chance), float(self.attack.high_chance)) if self.attack else (1.0, 0.0)
        high = min(high, hit)
        return {Verdict.FAILS: 1 - hit, Verdict.SUCCEEDS: hit - high, Verdict.HIGH: high}

    @cached_property
    def save_chance(self) -> float:
        return float(self.save.chance) if self.save else 0.0

    def yields(self, verdict: Verdict, saved: bool) -> dict[Yield, float]:
        """Returns the chance of each thing that `resolve` can give with this verdict and this save."""
        found = defaultdict[Yield, float](float)
        for (amounts, spent), share in self._castings.items():
            if not verdict:
                found[Yield(0, 0, spent)] += share
                continue
            one_shot = self._taken_shares(amounts.damage_on(verdict), saved)
            for damage, damage_share in reduce(_summed, [one_shot] * self.shots).items():
                for heals, heals_share in _shares(amounts.heals).items():
                    found[Yield(damage, max(heals, 0), spent)] += share * damage_share * heals_share
        return found

    @cached_property
    def mean_damage(self) -> float:
        """What the target loses on average, misses included."""
        mean = 0.0
        for (amounts, _), share in self._castings.items():
            for verdict in (Verdict.SUCCEEDS, Verdict.HIGH):
                for saved, save_share in ((False, 1 - self.save_chance), (True, self.save_chance)):
                    if chance := share * self.verdict_chances[verdict] * save_share:
                        mean += chance * self._mean_taken(amounts.damage_on(verdict), saved)
        return mean * self.shots

    def _mean_taken(self, dice: Dice, saved: bool) -> float:
        least, most = dice.span
        is_cut = saved or self.share or self.after_dr or any(self.resistances)
        if least >= self.dr and not is_cut:
            return (least + most) / 2 - self.dr  # nothing is rounded or cut off, so no distribution is needed
        taken = self._taken_shares(dice, saved)
        return sum(damage * share for damage, share in taken.items())

    @cached_property
    def mean_healing(self) -> float:
        if not self.has_healing:
            return 0
        hit = float(self.attack.chance) if self.attack else 1.0
        return hit * sum(
            share * chance * max(total, 0)
            for (amounts, _), share in self._castings.items()
            for total, chance in _shares(amounts.heals).items()
        )

    @cached_property
    def _castings(self) -> dict[tuple[Amounts, int], float]:
        """The chance of each set of amounts, together with the casting dice that it spends."""
        if self.casting is None:
            return {(self.amounts, 0): 1}
        found = defaultdict[tuple[Amounts, int], float](float)
        for (total, spent), share in self.casting.shares().items():
            found[self.casting.amounts[total], spent] += share
        return found

    def _taken_shares(self, dice: Dice, saved: bool) -> Mapping[int, float]:
        found = defaultdict[int, float](float)
        for total, share in self._felt_shares(dice).items():
            found[self.taken(total, saved)] += share
        return found

    def _felt_shares(self, dice: Dice) -> Mapping[int, float]:
        resisted = self.resisted(dice)
        if not resisted:
            return _shares(dice)
        each: list[Mapping[int, float]] = []
        for source, (part, _) in dice.parts().items():
            shares = defaultdict[int, float](float)
            for total, share in _shares(part).items():
                shares[_cut(total, resisted.get(source, WHOLE))] += share
            each.append(shares)
        return reduce(_summed, each)


def _cut(total: int, halves: int) -> int:
    return total * halves // WHOLE


@lru_cache(maxsize=1024)
def _shares(dice: Dice) -> Mapping[int, float]:
    ways = Counter(dice.ways())
    every = ways.total()
    return {total: count / every for total, count in ways.items()}


def _summed(first: Mapping[int, float], second: Mapping[int, float]) -> Mapping[int, float]:
    """Returns the chances of the sum of two amounts that are rolled apart."""
    found = defaultdict[int, float](float)
    for total, share in first.items():
        for more, more_share in second.items():
            found[total + more] += share * more_share
    return found
