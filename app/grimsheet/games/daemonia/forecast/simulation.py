"""Plays a Daemonia fight to its end. Many thousands of turns must take a second, so it works on plain numbers."""

from collections.abc import Sequence
from random import Random

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.forecast.moves import KnownMoves
from grimsheet.games.daemonia.forecast.participants import Participant
from grimsheet.games.daemonia.forecast.profiles import Profile
from grimsheet.games.daemonia.forecast.turn import Turns
from grimsheet.games.daemonia.play import tracks
from grimsheet.play.fight_rules import FightRules
from grimsheet.play.planning.turns import Ending


class QueueSimulation:
    def __init__(
        self,
        party: Sequence[Sheet[Being]],
        foes: Sequence[Sheet[Being]],
        in_area: int,
        rules: FightRules[Being],
    ) -> None:
        """Foes that are alike should be given as the same sheet, so that they share what is worked out."""
        known = KnownMoves(rules)
        distinct = {id(sheet): sheet for sheet in (*party, *foes)}
        self._profiles = {key: Profile(sheet, known) for key, sheet in distinct.items()}
        self.party, self.foes = ([self._profiles[id(sheet)] for sheet in side] for side in (party, foes))
        self.turns = Turns(known.bits, in_area)

    def usable(self, sheet: Sheet[Being]) -> set[str]:
        form = self._profiles[id(sheet)].stance(0, False).form
        return form.repertoire.names(form.sheet)

    def fight(self, random: Random, most_rounds: int) -> Ending:
        return self.fight_between(self.party, self.foes, random, most_rounds)

    def fight_between(
        self, some_party: Sequence[Profile], some_foes: Sequence[Profile], random: Random, most_rounds: int
    ) -> Ending:
        """Plays a fight among some of its combatants."""
        party, foes = Participant.side(some_party, is_foe=False), Participant.side(some_foes, is_foe=True)
        party_up, foes_up = party[0].standing, foes[0].standing
        order = sorted(
            [*party, *foes], key=lambda participant: -tracks.initiative(participant.stance.form.sheet, random)
        )
        rounds, draw, take = 0, random.random, self.turns.take
        while party_up and foes_up and rounds < most_rounds:
            rounds += 1
            for participant in order:
                if participant.is_up:
                    take(
                        participant, party if participant.is_foe else foes, foes if participant.is_foe else party, draw
                    )
                    if not (party_up and foes_up):
                        break
                participant.end_turn()
                if not (party_up and foes_up):
                    break
        went_down = tuple([participant.went_down for participant in party])
        return Ending(bool(party_up) and not foes_up, rounds, went_down, (False,) * len(party))
