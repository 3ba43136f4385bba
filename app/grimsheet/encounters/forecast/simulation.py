"""Plays an encounter to its end by the forecast's model, which docs/methods.md states."""

from random import Random

from grimsheet.encounters.forecast.participants import Participant, Side, Start
from grimsheet.encounters.forecast.profiles import Profile
from grimsheet.encounters.forecast.turn import take_turn
from grimsheet.encounters.lineup import Lineup
from grimsheet.games import definition
from grimsheet.play.planning.turns import Ending

MOST_ROUNDS = 50


class Simulation:
    def __init__(self, lineup: Lineup) -> None:
        self._has_sides = lineup.rules.has_sides
        self.in_area = lineup.encounter.in_area
        self._initiative = definition(lineup.game).play().initiative
        alike = {(fighter.source, fighter.character.play): fighter for fighter in reversed(lineup.foes)}
        shared = {key: Profile(fighter) for key, fighter in alike.items()}
        self.party = [Profile(fighter) for fighter in lineup.party]
        self.foes = [shared[fighter.source, fighter.character.play] for fighter in lineup.foes]
        starts = {profile: Start.of(profile) for profile in (*self.party, *shared.values())}
        self._starts = [[starts[profile] for profile in side] for side in (self.party, self.foes)]
        party, foes = ([profile.fighter.sheet for profile in side] for side in (self.party, self.foes))
        self.own = lineup.rules.own_simulation(party, foes, self.in_area)
        fearsome = [
            profile.fighter
            for profile in self.foes
            if lineup.rules.is_fearsome(profile.fighter.sheet) and not profile.body.is_down
        ]
        for profile in self.party:
            if new := [foe.sheet for foe in fearsome if foe.source not in profile.fighter.turn.seen]:
                profile.fear = lineup.rules.fear_roll(profile.fighter.sheet, new, len(fearsome))

    def fight(self, random: Random) -> Ending:
        if self.own:
            return self.own.fight(random, MOST_ROUNDS)
        party, foes = (Side(starts, self.in_area) for starts in self._starts)
        for participant in party.members:
            if participant.profile.fear:
                fright = participant.profile.fright(random)
                participant.suffer(tuple((timed.code, timed.turns) for timed in fright), fright)
        order = [(participant, foes) for participant in party.members] + [
            (participant, party) for participant in foes.members
        ]
        if not self._has_sides:
            order.sort(key=lambda pair: -self._initiative(pair[0].state.sheet, random))
        rounds = 0
        while party.standing and foes.standing and rounds < MOST_ROUNDS:
            rounds += 1
            has_changed = self._round(order, party, foes, random)
            if not has_changed:  # so every round to come would be the same
                rounds = MOST_ROUNDS
        return Ending(
            bool(party.standing) and not foes.standing,
            rounds,
            tuple([participant.went_down for participant in party.members]),
            tuple([participant.is_dead for participant in party.members]),
        )

    def _round(self, order: list[tuple[Participant, Side]], party: Side, foes: Side, random: Random) -> bool:
        """Plays a round, up to the moment when a side falls. Says whether anything happened."""
        has_sides, has_changed, draw = self._has_sides, False, random.random
        for participant, enemies in order:
            if participant.is_up and take_turn(participant, enemies, draw):
                has_changed = True
            if has_sides:
                participant.has_acted = True
            elif participant.conditions.pass_with_time and not participant.is_dead and enemies.standing:
                has_changed |= participant.pass_time()
            if not (party.standing and foes.standing):
                return True
        if not has_sides:
            return has_changed
        for participant, _ in order:
            participant.has_acted = False
            if not participant.is_up and not participant.is_dead and not participant.is_foe:
                participant.roll_fate(random)
                has_changed = True
            if participant.conditions.pass_with_time and not participant.is_dead:
                has_changed |= participant.pass_time()
        return has_changed
