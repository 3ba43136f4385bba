"""Prints Daemonia's balance table: four generated hunters against two generated Medium beasts of their level."""

import argparse
import sys
from collections.abc import Sequence
from itertools import islice
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from grimsheet.content.catalog import offered
from grimsheet.content.npcs.roles import Role
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters.encounter import IN_AREA
from grimsheet.encounters.forecast.simulation import MOST_ROUNDS
from grimsheet.games.daemonia import GAME
from grimsheet.games.daemonia.entries import Metamorphosis
from grimsheet.games.daemonia.fight import RULES
from grimsheet.games.daemonia.forecast.simulation import QueueSimulation
from grimsheet.generating.npcs import GeneratorOptions, generate

ROUNDS = (3, 8)
WINS = (0.5, 0.95)
LONG = 20  # rounds
MOST_LONG = 0.01  # the share of all fights that may reach so many


class Cell(NamedTuple):
    rounds: float
    wins: float
    long: float

    @property
    def is_balanced(self) -> bool:
        return ROUNDS[0] <= self.rounds <= ROUNDS[1] and WINS[0] <= self.wins <= WINS[1]

    def __str__(self) -> str:
        return f"{self.rounds:.1f}, {self.wins:.0%}{'' if self.is_balanced else ' !'}"


def generated(level: int, count: int, random: Random, role: str = "", **traits: str) -> list[Sheet[Any]]:
    drafts = generate(GeneratorOptions(GAME, range(level, level + 1), role, traits), count, random)
    return [draft.sheet for draft in drafts]


def hunters(level: int, count: int, random: Random) -> list[Sheet[Any]]:
    """Returns about `count` hunters, as many of each role."""
    roles = [role.name for role in offered(GAME, Role) if "Hunter" in role.favors and not role.npc_type]
    return [hunter for role in roles for hunter in generated(level, -(-count // len(roles)), random, role)]


def beasts(level: int, metamorphosis: str, count: int, random: Random) -> list[Sheet[Any]]:
    return generated(level, count, random, size="Medium", intelligence="Beast", metamorphosis=metamorphosis)


def measure(
    party: Sequence[Sheet[Any]], groups: Sequence[Sequence[Sheet[Any]]], fights: int, random: Random
) -> list[Cell]:
    """Returns a cell for each group of foes. Each fight draws four of the party and two of the group."""
    simulation = QueueSimulation(party, [foe for group in groups for foe in group], IN_AREA, RULES)
    profiles, cells = iter(simulation.foes), []
    for group in groups:
        foes = list(islice(profiles, len(group)))
        endings = [
            simulation.fight_between(random.sample(simulation.party, 4), random.sample(foes, 2), random, MOST_ROUNDS)
            for _ in range(fights)
        ]
        cells.append(
            Cell(
                mean(ending.rounds for ending in endings),
                mean(ending.is_won for ending in endings),
                mean(ending.rounds >= LONG for ending in endings),
            )
        )
    return cells


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--levels", type=int, nargs="+", default=list(GAME.character_type.levels))
    parser.add_argument("--hunters", type=int, default=48, help="generated at each level")
    parser.add_argument("--beasts", type=int, default=28, help="generated of each metamorphosis at each level")
    parser.add_argument("--fights", type=int, default=300, help="for each cell")
    asked = parser.parse_args()
    names = [metamorphosis.name for metamorphosis in offered(GAME, Metamorphosis)]
    print("Mean rounds, and the share of fights that the hunters win. A ! marks a cell that is out of balance.\n")
    print(f"| Level | {' | '.join(names)} |\n{'|---' * (len(names) + 1)}|")
    every: list[Cell] = []
    for level in asked.levels:
        random = Random(f"{asked.seed} {level}")
        party = hunters(level, asked.hunters, random)
        cells = measure(party, [beasts(level, name, asked.beasts, random) for name in names], asked.fights, random)
        print(f"| {level} | {' | '.join(map(str, cells))} |", flush=True)
        every += cells
    long = mean(cell.long for cell in every)
    print(f"\n{long:.2%} of the fights reach round {LONG}.")
    return 0 if long < MOST_LONG and all(cell.is_balanced for cell in every) else 1


if __name__ == "__main__":
    sys.exit(main())
