"""What the GM does to combatants without an action: damage, healing, conditions and a rest."""

from collections.abc import Sequence

from grimsheet.content.catalog import offered
from grimsheet.core.actions.dice import Dice, Faces
from grimsheet.core.model.play_state import Condition
from grimsheet.encounters.acting import Aftermath
from grimsheet.encounters.lineup import EncounterChange, Lineup
from grimsheet.games import definition
from grimsheet.play import gauges
from grimsheet.play.planning.casting import Amounts
from grimsheet.play.planning.plans import ActionPlan
from grimsheet.play.rolls import Odds, Result, Roll, Tone, amount_each
from grimsheet.text.words import first_few, fold


def called(lineup: Lineup, keys: Sequence[str]) -> str:
    return first_few([lineup[key].name for key in keys], 3)


def health_roll(lineup: Lineup, keys: Sequence[str], dice: Dice, heals: bool = False, ignore_dr: bool = False) -> Roll:
    """Returns one roll for all of them. Its result's `edit` takes the `Lineup` and gives an `EncounterChange`."""
    fighters = [lineup[key] for key in keys]
    amounts = Amounts(heals=dice) if heals else Amounts(damage=dice)

    def resolve(faces: Faces) -> Result:
        aftermath = Aftermath(lineup, fighters[0], fighters[0].character)
        impacts = []
        for fighter in fighters:
            dr, after_dr = (0, None) if ignore_dr else (fighter.health.dr, fighter.health.taken)
            impacts.append(aftermath.land(fighter, ActionPlan(amounts=amounts, dr=dr, after_dr=after_dr), faces))
        outcome = amount_each([impact.heals + impact.damage for impact in impacts], "healing" if heals else "damage")
        tone: Tone = "good" if heals else "bad"
        return Result(
            outcome,
            tone,
            " ".join(aftermath.log),
            lambda now: now.changed(aftermath.characters.values(), log=aftermath.log),
            rows=tuple(aftermath.rows),
        )

    return Roll(called(lineup, keys), dice.sides, resolve, Odds())


def conditions(lineup: Lineup, keys: Sequence[str]) -> list[Condition]:
    """Returns the game's conditions, and any others that these combatants have."""
    held = [condition for key in keys for condition in lineup[key].character.play.conditions]
    by_name = {fold(condition.name): condition for condition in (*held, *offered(lineup.game, Condition))}
    return [by_name[name] for name in sorted(by_name)]


def begin_condition(lineup: Lineup, keys: Sequence[str], condition: Condition) -> EncounterChange:
    immune = [key for key in keys if fold(condition.name) in lineup[key].character.immunities]
    others = [key for key in keys if key not in immune]
    log = [f"{called(lineup, others)}: Now {condition.label}."] if others else []
    if immune:
        log.append(f"{called(lineup, immune)}: Immune to {condition.name}.")
    return lineup.changed([gauges.begin(lineup[key].character, condition) for key in others], log=log)


def end_condition(lineup: Lineup, keys: Sequence[str], name: str) -> EncounterChange:
    ended = {key: gauges.end(lineup[key].character, name) for key in keys}
    changed = [key for key in keys if ended[key] != lineup[key].character]
    return lineup.changed(ended.values(), log=[f"{name} ends on {called(lineup, changed)}."] if changed else [])


def rest(lineup: Lineup) -> EncounterChange:
    """The party takes its game's long rest."""
    rules = definition(lineup.game).play()
    return lineup.changed([rules.rest(fighter.sheet) for fighter in lineup.party])
