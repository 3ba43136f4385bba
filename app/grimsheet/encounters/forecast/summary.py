"""How an encounter is likely to go: the figures of many fights, and the number of foes for a chosen risk."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import compress
from random import Random
from typing import Any, NamedTuple

from grimsheet.core.model.character import Character
from grimsheet.encounters.forecast.moves import Move
from grimsheet.encounters.forecast.profiles import Profile
from grimsheet.encounters.forecast.simulation import MOST_ROUNDS, Simulation
from grimsheet.encounters.forecast.unused import affordable, unused_by
from grimsheet.encounters.lineup import Lineup
from grimsheet.frozen import frozen
from grimsheet.play.fight_rules import Rating
from grimsheet.play.rolls import percent
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import counted, first_few, listed

FIGHTS = 2000
MOST_FIGHTS = 100_000
MOST_PARTY = 20
MOST_FOES = 100
BALANCE_FIGHTS = 400  # for each number of foes that is tried
MOST_NAMED = 3  # combatants whose abilities stand beside the chances
_BATCH = 500  # combatants' fights between two sets of figures

MODEL = (
    "There is no map: everyone reaches everyone, and acts once a round in the game’s order. Each takes the action with "
    "the most expected damage while its uses last, starts an effect on itself where that is worth a turn, and heals "
    "a friend who is down. Foes spread their attacks at "
    f"random, and the party strikes the foe with the least health left. {MOST_ROUNDS} rounds is a loss."
)


class Risk(NamedTuple):
    """For one member of the party."""

    key: str
    name: str
    down: Fraction  # at some point in the fight
    dead: Fraction  # by its end


@frozen
class Forecast:
    fights: int  # played so far
    is_done: bool
    win: Fraction
    anyone_down: Fraction
    party: tuple[Risk, ...]
    rounds: Mapping[int, Fraction]  # the share of fights that end in each round, in order
    unused: Mapping[str, tuple[str, ...]]  # the abilities that it could not use, by whose they are
    main_unused: Mapping[str, tuple[str, ...]]  # what of theirs would have changed the chances most
    warnings: tuple[str, ...]
    rating: Rating | None
    model: str

    @property
    def mean_rounds(self) -> float:
        return float(sum(count * share for count, share in self.rounds.items()))

    @property
    def caveat(self) -> str:
        """Says which main abilities the chances leave out, to stand beside them. It is empty if there are none."""
        named = [f"{name}’s {first_few(abilities, 2)}" for name, abilities in self.main_unused.items()]
        more = f"; and those of {len(named) - MOST_NAMED} more" if len(named) > MOST_NAMED else ""
        return f"Played without {'; '.join(named[:MOST_NAMED])}{more}" if named else ""

    def as_json(self) -> dict[str, Any]:
        """Returns what `grimsheet encounter --json` prints."""
        rating = self.rating
        rated = {"difficulty": rating.difficulty, "rating": rating.key, "steps": list(rating.steps)} if rating else {}
        return {
            "win": float(self.win),
            "anyone_down": float(self.anyone_down),
            "rounds": self.mean_rounds,
            **rated,
            "fights": self.fights,
            "party": [{"name": risk.name, "down": float(risk.down), "dead": float(risk.dead)} for risk in self.party],
            "by_round": {str(count): float(share) for count, share in self.rounds.items()},
            "unused": {name: list(names) for name, names in self.unused.items()},
            "main_unused": {name: list(names) for name, names in self.main_unused.items()},
            "warnings": list(self.warnings),
        }


def why_not_sides(party: int, foes: int) -> str:
    """Says why there can be no forecast for sides of these sizes, or nothing if there can."""
    if not party or not foes:
        return "A forecast needs a party and at least one foe."
    if party > MOST_PARTY or foes > MOST_FOES:
        return f"A forecast takes a party of at most {MOST_PARTY} and at most {MOST_FOES} foes."
    return ""


def forecasts(lineup: Lineup, fights: int = FIGHTS, seed: int = 0) -> Iterator[Forecast]:
    """Yields the figures so far after every few fights, so that a thread can show them or stop.

    It reads nothing more from the library. Past a limit it raises GrimsheetError at once.
    """
    if not 1 <= fights <= MOST_FIGHTS:
        raise GrimsheetError(f"A forecast plays 1 to {MOST_FIGHTS:,} fights.")
    if why := why_not_sides(len(lineup.party), len(lineup.foes)):
        raise GrimsheetError(why)
    return _played(lineup, fights, Random(seed))


def forecast(lineup: Lineup, fights: int = FIGHTS, seed: int = 0) -> Forecast:
    return next(figures for figures in forecasts(lineup, fights, seed) if figures.is_done)


def _played(lineup: Lineup, fights: int, random: Random) -> Iterator[Forecast]:
    simulation, rating = Simulation(lineup), lineup.rating()
    names = {foes.creature: foes.name for foes in lineup.encounter.foes}
    party = {profile: profile.fighter.name for profile in simulation.party}
    foes = {profile: names[profile.fighter.source] or profile.fighter.name for profile in simulation.foes}
    left = [
        (name, unused_by(profile, enemies, min(simulation.in_area, len(others)), simulation.own))
        for side, enemies, others in ((party, foes, lineup.foes), (foes, party, lineup.party))
        for profile, name in side.items()
    ]
    unused = {name: own.every for name, own in left if own.every}
    main_unused = {name: own.main for name, own in left if own.main}
    warnings = (*_harmless("The party", party, foes), *_harmless("The foes", foes, party))
    warnings += rating.warnings if rating else ()
    warnings += _out_already(lineup)
    # One who begins down would make it certain that someone goes down, whatever the foes.
    at_risk = [not fighter.is_out or all(other.is_out for other in lineup.party) for fighter in lineup.party]
    wins = anyone_down = timed_out = 0
    rounds, down, dead = Counter[int](), Counter[int](), Counter[int]()
    batch = _BATCH // len(lineup.fighters)
    for played in range(1, fights + 1):
        ending = simulation.fight(random)
        rounds[ending.rounds] += 1
        if ending.is_won:
            wins += 1
        elif ending.rounds == MOST_ROUNDS:
            timed_out += 1
        if any(ending.went_down):
            anyone_down += any(compress(ending.went_down, at_risk))
            down.update(at for at, went in enumerate(ending.went_down) if went)
            dead.update(at for at, died in enumerate(ending.died) if died)
        if played % batch and played < fights:
            continue
        yield Forecast(
            fights=played,
            is_done=played == fights,
            win=Fraction(wins, played),
            anyone_down=Fraction(anyone_down, played),
            party=tuple(
                Risk(fighter.key, fighter.name, Fraction(down[at], played), Fraction(dead[at], played))
                for at, fighter in enumerate(lineup.party)
            ),
            rounds={count: Fraction(rounds[count], played) for count in sorted(rounds)},
            unused=unused,
            main_unused=main_unused,
            warnings=(*warnings, *_unfinished(Fraction(timed_out, played))),
            rating=rating,
            model=f"{MODEL} An area holds {counted(simulation.in_area, 'foe')}. {lineup.rules.left_out}".strip(),
        )


def _out_already(lineup: Lineup) -> tuple[str, ...]:
    out = (fighter for fighter in lineup.party if fighter.is_out)
    return tuple(f"{fighter.name} is {'dead' if fighter.body.is_dead else 'down'} already." for fighter in out)


def _unfinished(share: Fraction) -> list[str]:
    if share < Fraction(1, 20):
        return []
    return [f"{percent(share)} of the fights last {MOST_ROUNDS} rounds, and so count as lost."]


Side = Mapping[Profile, str]  # with what each is called


def _runs_out(move: Move) -> bool:
    return bool(move.costs or move.casting_track)


def _harmless(called: str, side: Side, enemies: Side) -> list[str]:
    """Names the enemies whom the side cannot hurt, and those whom only its limited actions can."""
    safe, outlasting = [], []
    for enemy, name in enemies.items():
        if enemy.body.is_down:
            continue
        moves: list[Move] = []
        for profile in side:
            moves += affordable(profile, profile.first_state.attacks(enemy.first_state))
            if not all(map(_runs_out, moves)):  # planning the others' moves could change nothing
                break
        dr = enemy.fighter.health.dr
        described = f"{name} (DR {dr})" if dr else name
        if not moves:
            safe.append(described)
        elif dr and all(map(_runs_out, moves)):
            outlasting.append(described)
    warnings = []
    if safe:
        warnings.append(f"{called} cannot hurt {listed(list(dict.fromkeys(safe)), 'or')}.")
    if outlasting:
        warnings.append(f"{called} can hurt {listed(list(dict.fromkeys(outlasting)))} only with actions that run out.")
    return warnings


class Proposal(NamedTuple):
    foes: int  # how many of the creature
    forecast: Forecast
    is_within: bool  # False if even one is too many
    is_done: bool


def balance(lineup: Lineup, creature: Character, risk: float, seed: int = 0) -> Iterator[Proposal]:
    """Seeks the most of this creature, beside the other foes, for which anyone goes down at most `risk` of the time.

    Yields each number while it is tried, so that a thread can stop. The last is the proposal.
    """
    without = lineup.encounter.with_count(creature, 0)
    known = {id: lineup.find(id) for id in without.character_ids} | {creature.id or "": creature}
    room = max(MOST_FOES - sum(len(group.members) for group in without.foes), 1)
    tried: dict[int, Forecast] = {}
    within, beyond = 0, room + 1
    while beyond - within > 1:
        count = min(max(2 * within, 1), room) if beyond > room else (within + beyond) // 2
        trial = Lineup(without.adding(creature, count), known.get, lineup.game)
        for figures in forecasts(trial, BALANCE_FIGHTS, seed):
            tried[count] = figures
            yield Proposal(count, figures, figures.anyone_down <= risk, False)
        if tried[count].anyone_down <= risk:
            within = count
        else:
            beyond = count
    yield Proposal(max(within, 1), tried[max(within, 1)], within > 0, True)
