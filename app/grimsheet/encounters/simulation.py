"""Plays an encounter to its end by the forecast's model, which docs/encounters.md states."""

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


class _Figure:
    """A combatant in one fight."""

    __slots__ = (
        "conditions",
        "fate",
        "has_acted",
        "health",
        "is_dead",
        "is_up",
        "profile",
        "spent",
        "stance",
        "went_down",
    )

    def __init__(self, profile: Profile) -> None:
        body = profile.body
        self.profile, self.stance, self.conditions = profile, profile.first_stance, dict(profile.conditions)
        self.health, self.is_up, self.is_dead, self.went_down = (
            body.health,
            not body.is_down,
            body.is_dead,
            body.is_down,
        )
        self.has_acted = False
        self.spent: dict[str, int] = {}
        self.fate: Fate | None = profile.fate(profile.fighter.character) if body.is_down else None

    def first_affordable(self, moves: list[Move]) -> Move | None:
        for move in moves:
            if move.casting_track is not None and not self._has(move.casting_track, 1):
                continue
            if not move.costs or all(self._has(track, amount) for track, amount in move.costs):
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

    def _set_health(self, health: int) -> None:
        before, self.health = self.health, health
        if (before <= self.profile.injured_at) != (health <= self.profile.injured_at):
            self._refresh()

    def _refresh(self) -> None:
        self.stance = self.profile.stance(self.conditions, self.health)

    def hurt(self, damage: int) -> None:
        body = self.profile.body
        self.is_dead = self.is_dead or body.dies(self.health, damage)
        self._set_health(max(self.health - damage, body.least))
        if self.health <= 0 or self.is_dead:
            self.is_up, self.went_down = False, True
        for name in self.profile.woken if self.conditions else ():
            if self.conditions.pop(name, None):
                self._refresh()

    def heal(self, amount: int) -> None:
        self._set_health(min(self.health + amount, self.profile.body.most))
        if self.health > 0:
            self.is_up, self.fate = True, None

    def suffer(self, conditions: list[Timed], is_late: bool = False) -> None:
        for one in conditions:
            if one.name not in self.profile.immunities:
                held = self.conditions.get(one.name)
                self.conditions[one.name] = one._replace(
                    turns=lasting(one.turns, held.turns if held else None, is_late)
                )
                if held is None or held.condition is not one.condition:
                    self._refresh()

    def pass_time(self) -> None:
        damage, count = self.stance.ongoing_damage, len(self.conditions)
        self.conditions = {
            name: Timed(name, one.condition, one.turns - 1) if one.turns else one
            for name, one in self.conditions.items()
            if one.turns != 1
        }
        if len(self.conditions) < count:
            self._refresh()
        if damage:
            self.hurt(damage)

    def roll_fate(self, random: Random) -> None:
        self.fate = fate = (self.fate or self.profile.fallen).rolled(random)
        self.is_dead = fate.body.is_dead
        if not fate.body.is_down:
            self.heal(fate.body.health)
            self.suffer(fate.gained)


def _any_up(side: list[_Figure]) -> bool:
    return any(one.is_up for one in side)


class Simulation:
    def __init__(self, lineup: Lineup) -> None:
        self._lineup, self._has_sides = lineup, lineup.rules.has_sides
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
        party, foes = [_Figure(one) for one in self.party], [_Figure(one) for one in self.foes]
        for one in party:
            one.suffer(one.profile.fright(random))
        order = [*party, *foes]
        if not self._has_sides:
            order.sort(key=lambda one: -self._initiative(one.stance.sheet, random))
        rounds = 0
        is_over = not (_any_up(party) and _any_up(foes))
        while not is_over and rounds < MOST_ROUNDS:
            rounds += 1
            is_over = self._round(order, party, foes, random)
        is_won = _any_up(party) and not _any_up(foes)
        return Ending(is_won, rounds, tuple([one.went_down for one in party]), tuple([one.is_dead for one in party]))

    def _round(self, order: list[_Figure], party: list[_Figure], foes: list[_Figure], random: Random) -> bool:
        """Says whether the fight is over."""
        for one in order:
            if one.is_dead:
                continue
            was_up, is_foe = one.is_up, one.profile.fighter.is_foe
            friends, enemies = (foes, party) if is_foe else (party, foes)
            if was_up and one.stance.can_act and self._turn(one, friends, enemies, random) and not _any_up(enemies):
                return True
            one.has_acted = True
            if one.conditions and not self._has_sides:
                one.pass_time()
                if not _any_up(friends):
                    return True
        if not self._has_sides:
            return False
        for one in order:
            one.has_acted = False
            if not one.is_up and not one.is_dead and not one.profile.fighter.is_foe:
                one.roll_fate(random)
            if one.conditions and not one.is_dead:
                one.pass_time()
        return not (_any_up(party) and _any_up(foes))

    def _turn(self, user: _Figure, friends: list[_Figure], enemies: list[_Figure], random: Random) -> bool:
        """Says whether it brought someone down."""
        if user.stance.healers and self._heal(user, friends, random):
            return False
        standing = [one for one in enemies if one.is_up]
        chosen = self._choose(user, standing, random)
        if chosen is None:
            return False
        target, move = chosen
        self._use(user, move, target, random)
        if move.attacks == 1:
            return not target.is_up
        struck = [target]
        for _ in range(move.attacks - 1):
            left = [one for one in standing if one.is_up]
            if chosen := self._choose(user, [one for one in left if one not in struck] or left, random, move):
                self._land(user, chosen[1], chosen[0], random)
                struck.append(chosen[0])
        return not all(one.is_up for one in struck)

    def _heal(self, user: _Figure, friends: list[_Figure], random: Random) -> bool:
        for friend in friends:
            if friend.is_up or friend.is_dead:
                continue
            if move := user.first_affordable(user.stance.healing(friend.stance)):
                self._use(user, move, friend, random)
                return True
        return False

    def _choose(
        self, user: _Figure, standing: list[_Figure], random: Random, again: Move | None = None
    ) -> tuple[_Figure, Move] | None:
        """A foe picks at random and the party picks the weakest, among those that it can hurt."""
        left = standing
        while left:
            if user.profile.fighter.is_foe:
                target = left[int(random.random() * len(left))]
            else:
                target = min(left, key=lambda one: one.health)
            if again is None:
                move = user.first_affordable(user.stance.attacks(target.stance))
            else:
                moves = user.stance.attacks(target.stance, is_first=False)
                move = next((one for one in moves if one.action.name == again.action.name), None)
            if move:
                return target, move
            left = [one for one in left if one is not target]
        return None

    def _use(self, user: _Figure, move: Move, target: _Figure, random: Random) -> None:
        for track, amount in move.costs:
            user.pay(track, amount)
        self._land(user, move, target, random)

    def _land(self, user: _Figure, move: Move, target: _Figure, random: Random) -> None:
        impact = move.roll(random)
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
