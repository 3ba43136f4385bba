"""The conditions of a spell, as strong and as long as its Magic Dice make them. `values` has `sum` and `dice`."""

from grimsheet.content.catalog import as_usual
from grimsheet.core.actions.amounts import dice_in
from grimsheet.core.model.play_state import Condition, clamp_count
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demons_of_light.character import Adventurer, Spell


def started(action: ReadyAction, spell: Spell | None, values: dict[str, int]) -> Condition | None:
    """Returns the condition that the spell puts on its caster."""
    action = action.with_values(values.get)
    return _scaled(action.starts, spell, values) if action.starts else None


def on_another(
    sheet: Sheet[Adventurer], action: ReadyAction, spell: Spell | None, values: dict[str, int]
) -> tuple[Condition, ...]:
    """Returns the conditions that the spell puts on someone else: what it inflicts, or else the help that it starts."""
    action = action.with_values(values.get)
    if action.inflicts:
        return tuple(
            _inflicted(as_usual(sheet.game, condition), action, spell, values) for condition in action.inflicts
        )
    if action.starts and not action.damage and not action.save and action.to_hit is None:
        return (_scaled(action.starts, spell, values),)
    return ()


def _inflicted(condition: Condition, action: ReadyAction, spell: Spell | None, values: dict[str, int]) -> Condition:
    """A condition with a length of its own keeps that, however long the spell lasts."""
    if condition.name in action.source.inflicted and condition.name not in action.source.timed_conditions:
        return condition
    scaled = _scaled(condition, spell, values)
    is_timed = any(part.source.lasts_times and condition.name in part.source.inflicted for part in action.in_effect)
    return scaled.but(turns=condition.turns) if is_timed or action.rolled_length(condition) else scaled


def _scaled(condition: Condition, spell: Spell | None, values: dict[str, int]) -> Condition:
    if spell is None:  # a creature's spell, or a situation that is cast by itself
        return condition
    times = values["dice"] if spell.per_die else 1
    rounds = dice_in(spell.rounds or "", **values)
    turns = max(clamp_count(rounds.plus), 1) if rounds and not rounds.sides else condition.turns
    return condition.multiplied(times).but(turns=turns, damage=clamp_count(condition.damage * times))
