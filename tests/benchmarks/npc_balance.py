"""Prints how generated bosses and minions fare in the forecast, at each level of each game.

Each cell is the mean of several lineups, each with its own boss, minions and party of four pregens.
"""

import argparse
import sys
from random import Random
from statistics import mean
from typing import NamedTuple

from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.forecast.summary import forecast
from grimsheet.encounters.lineup import Lineup
from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions, generate

BOSS_BEATS_MINIONS = 0.95  # at least
PARTY_WINS = (0.5, 0.95)
SOMEONE_DOWN = 0.3  # at least, or it is no real fight


class Row(NamedTuple):
    boss_beats_minions: float
    party_wins: float
    someone_down: float
    rounds: float
    least_wins: float  # of the lineups

    @property
    def is_balanced(self):
        is_fair = PARTY_WINS[0] <= self.party_wins <= PARTY_WINS[1] and self.someone_down >= SOMEONE_DOWN
        return is_fair and self.boss_beats_minions >= BOSS_BEATS_MINIONS

    def __str__(self):
        shares = f"{self.boss_beats_minions:.0%} | {self.party_wins:.0%} | {self.least_wins:.0%}"
        return f"{shares} | {self.someone_down:.0%} | {self.rounds:.1f}{'' if self.is_balanced else ' !'}"


def generated(game, level, role, count, random, traits=None, theme=""):
    options = GeneratorOptions(game, range(level, level + 1), role, traits or {}, theme=theme)
    return [draft.sheet.character.but(id=f"{role} {at}") for at, draft in enumerate(generate(options, count, random))]


def fought(party, foes, fights):
    encounter = Encounter(game=party[0].game, party=[member.id for member in party])
    for foe in foes:
        encounter = encounter.adding(foe)
    return forecast(Lineup(encounter, {character.id: character for character in (*party, *foes)}.get), fights)


def measure(game, level, lineups, fights, random, traits=None, theme=""):
    minions, parties = [], []
    for boss in generated(game, level, "Boss", lineups, random, traits, theme):
        minions.append(fought([boss], generated(game, level, "Minion", 3, random, traits, theme), fights))
        parties.append(fought(generated(game, level, "Pregens", 4, random, traits), [boss], fights))
    return Row(
        mean(float(result.win) for result in minions),
        mean(float(result.win) for result in parties),
        mean(float(result.anyone_down) for result in parties),
        mean(result.mean_rounds for result in parties),
        min(float(result.win) for result in parties),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--levels", type=int, nargs="+")
    parser.add_argument("--lineups", type=int, default=16, help="at each level")
    parser.add_argument("--fights", type=int, default=40, help="for each lineup")
    parser.add_argument("--edition", help="of Demon Lord")
    parser.add_argument("--theme", default="", help="of the bosses and minions")
    asked, rows = parser.parse_args(), []
    traits = {"edition": asked.edition} if asked.edition else {}
    for game in map(GAMES.get, asked.games):
        print(f"\n{game.title}. A ! marks a level that is out of balance.\n")
        print("| Level | Boss beats 3 minions | Party beats boss | In its worst lineup | Someone goes down | Rounds |")
        print("|---" * 6 + "|")
        for level in asked.levels or game.character_type.levels:
            random = Random(f"{asked.seed} {level}")
            rows.append(measure(game, level, asked.lineups, asked.fights, random, traits, asked.theme))
            print(f"| {level} | {rows[-1]} |", flush=True)
    return 0 if all(row.is_balanced for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
