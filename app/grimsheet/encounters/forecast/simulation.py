"""Plays an encounter to its end by the forecast's model, which docs/methods.md states."""

from random import Random

from grimsheet.encounters.forecast.figures import Figure, Side, Start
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
        for figure in party.members:
            if figure.profile.fear:
                fright = figure.profile.fright(random)
                figure.suffer(tuple((timed.code, timed.turns) for timed in fright), fright)
        order = [(figure, foes) for figure in party.members] + [(figure, party) for figure in foes.members]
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
            tuple([figure.went_down for figure in party.members]),
            tuple([figure.is_dead for figure in party.members]),
        )

    def _round(self, order: list[tuple[Figure, Side]], party: Side, foes: Side, random: Random) -> bool:
        """Plays a round, up to the moment when a side falls. Says whether anything happened."""
        has_sides, has_changed, draw = self._has_sides, False, random.random
        for figure, enemies in order:
            if figure.is_up and take_turn(figure, enemies, draw):
                has_changed = True
            if has_sides:
                figure.has_acted = True
            elif figure.conditions.pass_with_time and not figure.is_dead and enemies.standing:
                has_changed |= figure.pass_time()
            if not (party.standing and foes.standing):
                return True
        if not has_sides:
            return has_changed
        for figure, _ in order:
            figure.has_acted = False
            if not figure.is_up and not figure.is_dead and not figure.is_foe:
                figure.roll_fate(random)
                has_changed = True
            if figure.conditions.pass_with_time and not figure.is_dead:
                has_changed |= figure.pass_time()
        return has_changed
