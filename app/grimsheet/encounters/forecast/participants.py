"""The combatants of one simulated fight: their health, their conditions and what they have spent."""

from random import Random
from typing import NamedTuple

from grimsheet.encounters.forecast.moves import Move, Timed
from grimsheet.encounters.forecast.profiles import FallenMember, Profile, SheetState
from grimsheet.encounters.forecast.shared_states import Conditions, Spending


class Start(NamedTuple):
    """How a combatant begins each fight."""

    profile: Profile
    conditions: Conditions
    spending: Spending

    @classmethod
    def of(cls, profile: Profile) -> "Start":
        return cls(profile, Conditions(profile, profile.conditions, {}), Spending(profile, {}, {}))


class Side:
    __slots__ = ("fallen", "in_area", "members", "standing")

    def __init__(self, starts: list[Start], in_area: int) -> None:
        self.in_area = in_area  # the most of them that an area holds
        self.members = [Participant(start, self) for start in starts]
        self.count_fallen()

    def count_fallen(self) -> None:
        self.standing = [participant for participant in self.members if participant.is_up]
        self.fallen = [participant for participant in self.members if not participant.is_up and not participant.is_dead]


class Participant:
    """A combatant in one fight."""

    __slots__ = (
        *("conditions", "fate", "has_acted", "health", "injured_at", "is_dead", "is_foe", "is_up", "profile"),
        *("side", "spending", "state", "went_down"),
    )

    def __init__(self, start: Start, side: Side) -> None:
        profile, self.conditions, self.spending = start
        body = profile.body
        self.profile, self.side, self.state, self.injured_at = profile, side, profile.first_state, profile.injured_at
        self.health, self.is_dead = body.health, body.is_dead
        self.is_up, self.went_down = not body.is_down, body.is_down
        self.is_foe, self.has_acted = profile.fighter.is_foe, False
        self.fate: FallenMember | None = profile.fate(profile.fighter.character) if body.is_down else None

    def choice(self, enemy: SheetState, in_area: int) -> Move | None:
        """Returns its best move against the enemy, or None if it cannot hurt that one."""
        key = self.state, enemy, in_area
        moves = self.spending.choices.get(key)
        if moves is None:
            every = [*self.state.preparations(enemy, in_area), *self.state.attacks(enemy, in_area)]
            moves = self.spending.affordable(key, every)
        for move in moves:
            if not move.price_in_health or move.price_in_health < self.health:
                return move
        return None

    def healing(self, friend: SheetState) -> Move | None:
        key = self.state, friend
        moves = self.spending.choices.get(key)
        if moves is None:
            moves = self.spending.affordable(key, self.state.healing(friend))
        for move in moves:
            if not move.price_in_health or move.price_in_health < self.health:
                return move
        return None

    def begin(self, move: Move) -> None:
        """Pays for the move, and starts its conditions."""
        self.spending = self.spending.after.get(move) or self.spending.paying(move, move.costs)
        if move.price_in_health:
            self._set_health(self.health - move.price_in_health)
        if move.starts:
            self._set_conditions(self.conditions.gaining(move, move.starts, is_own=True))

    def _set_health(self, health: int) -> None:
        before, self.health = self.health, health
        if (before <= self.injured_at) != (health <= self.injured_at):
            self._set_conditions(self.conditions)

    def _set_conditions(self, conditions: Conditions) -> None:
        self.conditions = conditions
        self.state = conditions.injured_state if self.health <= self.injured_at else conditions.state

    def hurt(self, damage: int) -> None:
        left = self.health - damage
        if left <= 0:
            body = self.profile.body
            self.is_dead = self.is_dead or body.dies(self.health, damage)
            self.is_up, self.went_down = False, True
            self._set_health(max(left, body.least))
            self.side.count_fallen()
        elif left > self.injured_at:
            self.health = left
        else:
            self._set_health(left)
        if self.conditions.end_with_damage:
            self._set_conditions(self.conditions.woken)

    def heal(self, amount: int) -> None:
        self._set_health(min(self.health + amount, self.profile.body.most))
        if self.health > 0 and not self.is_up:
            self.is_up, self.fate = True, None
            self.side.count_fallen()

    def suffer(self, cause: object, conditions: list[Timed]) -> None:
        """Takes the conditions, which are always the same for one `cause`."""
        self._set_conditions(self.conditions.gaining(cause, conditions, self.has_acted))

    def pass_time(self) -> bool:
        """Counts its conditions down and takes their damage. Says whether anything changed."""
        before = self.conditions, self.health, self.is_dead
        self._set_conditions(self.conditions.counted_down)
        if before[0].damage:
            self.hurt(before[0].damage)
        return before != (self.conditions, self.health, self.is_dead)

    def roll_fate(self, random: Random) -> None:
        self.fate = fate = (self.fate or self.profile.fallen).rolled(random)
        if fate.body.is_dead:
            self.is_dead = True
            self.side.count_fallen()
        elif not fate.body.is_down:
            self.heal(fate.body.health)
            self.suffer(fate, fate.gained)
