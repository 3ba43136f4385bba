"""Rolls the distances, times and counts of an action, and picks the rows of its table."""

from itertools import islice

from grimsheet.core.actions.amounts import dice_in
from grimsheet.core.actions.casting_figures import for_casting
from grimsheet.core.actions.dice import Faces
from grimsheet.core.actions.measures import ON_THE_DICE, Measure, worked_out
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.play.rolls import (
    Odds,
    Result,
    Roll,
    sentences,
    spread,
)
from grimsheet.text.words import listed


def measure_roll(action: ReadyAction, **values: int) -> Roll | None:
    """Returns one roll for its measures and its target's gains that have dice. `values` are those of a casting."""
    gains = [] if action.is_on_user else [_gain_measure(amount, track) for track, amount in action.gains]
    rolled = [measure for measure in worked_out((*action.measures, *gains), **values) if measure.dice.terms]
    turns = {
        condition.name: condition.turns for condition in (*action.inflicts, *filter(None, [action.rolled_effects]))
    }
    for names, amount in () if action.is_on_user else action.rolled_lengths.items():
        if (length := dice_in(amount, **values)) and length.terms:
            each = f"× {turns[names[0]]} " if turns.get(names[0], 1) > 1 else ""
            rolled.append(Measure(length, f"{each}turns {listed(names)}"))
    if not rolled:
        return None

    def resolve(faces: Faces) -> Result:
        left = iter(faces)
        thrown = [(measure, tuple(islice(left, len(measure.dice.terms)))) for measure in rolled]
        totals = ", ".join(f"{measure.dice.total(own)} {measure.unit}" for measure, own in thrown)
        rows = [words for measure, own in thrown for words in _table_rows(action, measure, own, values)]
        return Result(totals, "good", sentences(*rows, *(measure.dice.worked(own) for measure, own in thrown)))

    sides = tuple(side for measure in rolled for side in measure.dice.sides)
    odds = spread(rolled[0].dice.ways(), rolled[0].unit) if len(rolled) == 1 else Odds()
    return Roll(action.name, sides, resolve, odds, verb=f"Roll {listed([measure.text for measure in rolled])}")


def _gain_measure(amount: str, track: str) -> str:
    return f"{amount[1:]} {track} removed" if amount.startswith("-") else f"{amount} {track}"


def _table_rows(action: ReadyAction, measure: Measure, faces: Faces, casting: dict[str, int]) -> list[str]:
    """Returns the words of the situations that a roll on the action's own table picks."""
    picked = [
        for_casting(situation.words, casting) if casting else situation.words
        for situation in (action.owner or action).situations
        if (threshold := situation.threshold) and measure.unit in ON_THE_DICE
        if dice_in(threshold.of, **casting) == measure.dice and threshold.covers(measure.dice.total(faces))
    ]
    return list(dict.fromkeys(picked))
