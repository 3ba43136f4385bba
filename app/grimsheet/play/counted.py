"""Situations that count several times, or that name the [dice] or [sum] of a casting. Play asks for that number."""

import re
from dataclasses import replace

from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import Multiplies
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.play.rolls import RollOption

_MOST_TIMES = 20
_OF_CASTING = range(100)
# These words give the count, and no circumstance.
_ALWAYS = re.compile(
    r"(?:(?:you |it |the target )?makes? the (?:\w+ )?roll )?with a number|for each |per ", re.IGNORECASE
)


def as_asked(tick: RollOption, action: ReadyAction) -> RollOption:
    """Returns a situation's tick or, if it needs a number, a field for that number in which 0 leaves it out."""
    if name := _casting_name(action):
        return replace(tick, label=f"Its [{name}]: {tick.label}", value=0, span=_OF_CASTING)
    if action.situation is None or action.situation.multiplies is None:
        return tick
    if action.known_count is not None:
        return replace(tick, label=f"{tick.label} × {action.known_count}")
    return replace(tick, label=f"× {tick.label}", value=0, span=_OF_CASTING)


def count_field(key: str, action: ReadyAction, each: str) -> RollOption:
    """Returns the field for a row, or for a situation of the action itself. `each` words what it gives each time."""
    own, known = action.situation, action.known_count
    assert own is not None
    least = int(action.offered is Offered.ROW and own.multiplies is Multiplies.DAMAGE)  # a row is there to deal some
    tick = RollOption(key, f"{own.words}: {known} × {each}", False, is_situation=True, about=action.own_text)
    if known is not None and action.offered is not Offered.ROW and not _ALWAYS.match(own.words):
        return tick
    times = range(0 if known == 0 else least, max(_MOST_TIMES, known or 0) + 1)
    return replace(tick, label=f"× {each}: {own.words}", value=least if known is None else known, span=times)


def multiplied(action: ReadyAction, setting: int) -> ReadyAction:
    """Returns a situation with its boons, bonus or damage counted as often as its field says."""
    own = action.situation
    if name := _casting_name(action):
        return replace(action, damage=amounts.filled(action.damage, {name: int(setting)}.get))
    if own is None or own.multiplies is None:
        return action
    is_ticked = setting is True and action.known_count is not None  # a tick stands for the stat
    times = action.known_count or 0 if is_ticked else int(setting)
    if own.multiplies is Multiplies.DAMAGE:
        return replace(action, damage="+".join([action.damage] * times) if action.damage else "")
    boons = action.boons + (own.boons or 0) * (times - 1)  # a row's boons include those of its user's conditions
    to_hit = action.to_hit and action.to_hit + (own.to_hit or 0) * (times - 1)
    return replace(
        action, boons=boons, to_hit=to_hit, save_boons=action.save_boons * times, save_bonus=action.save_bonus * times
    )


def _casting_name(action: ReadyAction) -> str:
    """Returns "sum" or "dice" for a tick on other rolls whose damage names that."""
    names = amounts.names_in(action.damage) if action.offered is Offered.ON_ROLLS else ()
    return next((name for name in names if name in ("sum", "dice")), "")
