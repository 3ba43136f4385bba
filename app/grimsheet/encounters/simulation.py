"""Plays an encounter to its end by the forecast's model, which docs/encounters.md states."""

from operator import attrgetter
from random import Random
from typing import NamedTuple

from grimsheet.encounters.acting import lasting
from grimsheet.encounters.lineup import Lineup
from grimsheet.encounters.stances import HEALTH, Fate, Move, Profile, Timed
from grimsheet.games import definition

MOST_ROUNDS = 50


class Ending(NamedTuple):
    is_won: bool
    rounds: int
    went_down: tuple[bool, ...]  # for each of the party
    died: tuple[bool, ...]


class _Plan(NamedTuple):
    """What a figure would do on its turn."""

    targets: "list[_Figure]"  # the friend to heal, or else the enemies that it can hurt
    moves: "dict[_Figure, Move]"  # the best on each of them


class _Figure:
    """A combatant in one fight."""

    def __init__(self, profile: Profile, plans: "dict[_Figure, _Plan]") -> None:
        """All in a fight share `plans`. Keeping them from turn to turn is what makes a long fight quick."""
        body = profile.body
        self.profile, self.stance, self.conditions = profile, profile.first_stance, dict(profile.conditions)
        self.health, self.is_dead = body.health, body.is_dead
        self.is_up, self.went_down = not body.is_down, body.is_down
        self.is_foe, self.has_acted = profile.fighter.is_foe, False
        self.spent: dict[str, int] = {}
        self.fate: Fate | None = profile.fate(profile.fighter.character) if body.is_down else None
        self._plans = plans

    def plan(self, party: "list[_Figure]", foes: "list[_Figure]") -> _Plan:
        friends, enemies = (foes, party) if self.is_foe else (party, foes)
        moves = {}
        if self.stance.can_act:
            moves = self._healing(friends) or self._attacks(enemies)
        plan = self._plans[self] = _Plan(list(moves), moves)
        return plan

    def _healing(self, friends: "list[_Figure]") -> "dict[_Figure, Move]":
        for friend in friends if self.stance.healers else ():
            if friend.is_up or friend.is_dead:
                continue
            if move := self._first_affordable(self.stance.healing(friend.stance)):
                return {friend: move}
        return {}

    def _attacks(self, enemies: "list[_Figure]") -> "dict[_Figure, Move]":
        best, moves = self.profile.best_attacks(self.stance, self.health, self.spent), {}
        for enemy in enemies:
            if enemy.is_up:
                if enemy.stance not in best:
                    best[enemy.stance] = self._first_affordable(self.stance.attacks(enemy.stance))
                if move := best[enemy.stance]:
                    moves[enemy] = move
        return moves

    def _first_affordable(self, moves: list[Move]) -> Move | None:
        for move in moves:
            if move.casting_track is not None and not self._has(move.casting_track, 1):
                continue
            for track, amount in move.costs:
                if not self._has(track, amount):
                    break
            else:
                return move
        return None

    def _has(self, track: str, amount: int) -> bool:
        if track == HEALTH:
            return self.health > amount
        return self.profile.tracks[track] - self.spent.get(track, 0) >= amount

    def pay(self, track: str, amount: int) -> None:
        if track == HEALTH:
            self._set_health(self.health - amount)
        else:
            self.spent[track] = self.spent.get(track, 0) + amount
            left = self.profile.tracks[track] - self.spent[track]
            if not self.profile.prices[track].isdisjoint(range(left + 1, left + amount + 1)):
                self._plans.pop(self, None)  # there is something that it can no longer pay for

    def _set_health(self, health: int) -> None:
        before, self.health = self.health, health
        dearest = self.profile.dearest_in_health
        if before <= dearest or health <= dearest:
            self._plans.pop(self, None)
        if (before <= self.profile.injured_at) != (health <= self.profile.injured_at):
            self._refresh()

    def _refresh(self) -> None:
        stance = self.profile.stance(self.conditions, self.health)
        if stance is not self.stance:
            self.stance = stance
            for one in list(self._plans):
                if one is self or one.is_foe != self.is_foe or not self.is_up:
                    del self._plans[one]

    def hurt(self, damage: int) -> None:
        body = self.profile.body
        self.is_dead = self.is_dead or body.dies(self.health, damage)
        self._set_health(max(self.health - damage, body.least))
        if self.health <= 0 or self.is_dead:
            self.is_up, self.went_down = False, True
            self._plans.clear()
        for name in self.profile.woken:
            if self.conditions.pop(name, None):
                self._refresh()

    def heal(self, amount: int) -> None:
        self._set_health(min(self.health + amount, self.profile.body.most))
        if self.health > 0 and not self.is_up:
            self.is_up, self.fate = True, None
            self._plans.clear()

    def suffer(self, conditions: list[Timed], is_late: bool = False) -> None:
        for one in conditions:
            if one.name not in self.profile.immunities:
                held = self.conditions.get(one.name)
                turns = lasting(one.turns, held.turns if held else None, is_late)
                self.conditions[one.name] = one if turns == one.turns else one._replace(turns=turns)
                if held is None or held.code != one.code:
                    self._refresh()

    def pass_time(self) -> bool:
        """Says whether anything changed."""
        damage, is_timed = 0, False
        for name, condition, turns, code in list(self.conditions.values()):
            if name not in self.profile.immunities:
                damage += condition.damage
            if turns == 1:
                del self.conditions[name]
                self._refresh()
            elif turns:
                self.conditions[name] = Timed(name, condition, turns - 1, code)
            is_timed = is_timed or turns > 0
        if damage:
            before = self.health, self.is_dead
            self.hurt(damage)
            return is_timed or before != (self.health, self.is_dead)
        return is_timed

    def roll_fate(self, random: Random) -> None:
        self.fate = fate = (self.fate or self.profile.fallen).rolled(random)
        self.is_dead = fate.body.is_dead
        if self.is_dead:
            self._plans.clear()
        if not fate.body.is_down:
            self.heal(fate.body.health)
            self.suffer(fate.gained)


_HEALTH_OF, _IS_UP = attrgetter("health"), attrgetter("is_up")


def _any_up(side: list[_Figure]) -> bool:
    return any(map(_IS_UP, side))


def _is_over(party: list[_Figure], foes: list[_Figure]) -> bool:
    return not (_any_up(party) and _any_up(foes))


def _pick(user: _Figure, targets: list[_Figure], random: Random) -> _Figure:
    """A foe picks at random, and the party picks the weakest."""
    if len(targets) == 1:
        return targets[0]
    if user.is_foe:
        return targets[int(random.random() * len(targets))]
    return min(targets, key=_HEALTH_OF)


class Simulation:
    def __init__(self, lineup: Lineup) -> None:
        self._has_sides = lineup.rules.has_sides
        self._is_still = True  # nothing has happened in this round
        self._plans: dict[_Figure, _Plan] = {}
        self._initiative = definition(lineup.game).play().initiative
        alike = {(one.source, one.character.play): one for one in reversed(lineup.foes)}
        shared = {key: Profile(fighter) for key, fighter in alike.items()}
        self.party = [Profile(one) for one in lineup.party]
        self.foes = [shared[one.source, one.character.play] for one in lineup.foes]
        fearsome = [
            one.fighter for one in self.foes if lineup.rules.is_fearsome(one.fighter.sheet) and not one.body.is_down
        ]
        for profile in self.party:
            if new := [one.sheet for one in fearsome if one.source not in profile.fighter.turn.seen]:
                profile.fear = lineup.rules.fear_roll(profile.fighter.sheet, new, len(fearsome))

    def fight(self, random: Random) -> Ending:
        self._plans.clear()
        party, foes = ([_Figure(one, self._plans) for one in side] for side in (self.party, self.foes))
        for one in party:
            one.suffer(one.profile.fright(random))
        order = [*party, *foes]
        if not self._has_sides:
            order.sort(key=lambda one: -self._initiative(one.stance.sheet, random))
        rounds = 0
        is_over = _is_over(party, foes)
        while not is_over and rounds < MOST_ROUNDS:
            rounds += 1
            self._is_still = True
            is_over = self._round(order, party, foes, random)
            if self._is_still and not is_over:  # so every round to come would be the same
                rounds = MOST_ROUNDS
        is_won = _any_up(party) and not _any_up(foes)
        return Ending(is_won, rounds, tuple([one.went_down for one in party]), tuple([one.is_dead for one in party]))

    def _round(self, order: list[_Figure], party: list[_Figure], foes: list[_Figure], random: Random) -> bool:
        """Says whether the fight is over."""
        plans = self._plans
        for one in order:
            if one.is_up:
                targets, moves = plans.get(one) or one.plan(party, foes)
                if targets and self._turn(one, targets, moves, random) and _is_over(party, foes):
                    return True
            one.has_acted = True
            if one.conditions and not self._has_sides and not one.is_dead and one.pass_time():
                self._is_still = False
                if not one.is_up and _is_over(party, foes):
                    return True
        if not self._has_sides:
            return False
        for one in order:
            one.has_acted = False
            if not one.is_up and not one.is_dead and not one.is_foe:
                one.roll_fate(random)
                self._is_still = False
            if one.conditions and not one.is_dead and one.pass_time():
                self._is_still = False
        return _is_over(party, foes)

    def _turn(self, user: _Figure, targets: list[_Figure], moves: dict[_Figure, Move], random: Random) -> bool:
        """Says whether a target is down after it."""
        target = _pick(user, targets, random)
        move = moves[target]
        for track, amount in move.costs:
            user.pay(track, amount)
        self._land(user, move, target, random)
        if move.attacks == 1 or user.is_foe == target.is_foe:
            return not target.is_up
        struck = [target]
        for _ in range(move.attacks - 1):
            again = {
                one: other
                for one in targets
                for other in user.stance.attacks(one.stance, is_first=False)
                if one.is_up and other.name == move.name
            }
            if again:
                struck.append(_pick(user, [one for one in again if one not in struck] or list(again), random))
                self._land(user, again[struck[-1]], struck[-1], random)
        return not all(one.is_up for one in struck)

    def _land(self, user: _Figure, move: Move, target: _Figure, random: Random) -> None:
        impact, self._is_still = move.roll(random), False
        if not (impact.verdict or impact.spent):
            return
        if impact.spent and move.casting_track is not None:
            user.pay(move.casting_track, impact.spent)
        if impact.damage:
            target.hurt(impact.damage)
        if impact.heals:
            target.heal(impact.heals)
        if impact.inflicts and not target.is_dead:
            target.suffer(move.inflicts, self._has_sides and target.has_acted)
        if impact.drains:
            user.heal(impact.drains)
