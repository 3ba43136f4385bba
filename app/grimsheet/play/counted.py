"""The numbers that play asks for: how often a situation counts, a spell's rank, and what only the table knows."""

from dataclasses import replace
from typing import NamedTuple

from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import ANY_TRADITION, Multiplies
from grimsheet.core.actions.amounts import OF_CASTING, OF_TARGET, RANK
from grimsheet.core.actions.dice import DiceError
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play.rolls import RollOption, Settings
from grimsheet.text.words import capitalized, fold

_MOST_TIMES = 20
_RANKS = range(11)
_NUMBERS = range(100)


class Pick(NamedTuple):
    """What was picked for a name in an action's amounts, or for a factor with dice."""

    name: str
    number: int
    spell: str = ""  # whose casting is expended


def spells_of(sheet: Sheet) -> list[ReadyAction]:
    """Returns the actions whose uses are castings. An incantation is used up instead."""
    return [
        action
        for action in sheet.actions
        if action.spell_rank is not None or hasattr(action.source, "tradition")
        if not getattr(action.source, "incantation", False)
    ]


def _castings(sheet: Sheet, action: ReadyAction) -> dict[Pick, str]:
    """Returns the spells that it could expend. A creature's spell has no rank, so that is picked with it."""
    traditions, choices = set(map(fold, action.expends)), dict[Pick, str]()
    for spell in spells_of(sheet):
        if spell.uses_left != 0 and traditions & {ANY_TRADITION, fold(getattr(spell.source, "tradition", ""))}:
            ranks = _RANKS[: max(sheet["power"], 0) + 1] if spell.spell_rank is None else [spell.spell_rank]
            left = "" if spell.uses is None else f" ({spell.uses_left} left)"
            choices |= {Pick(RANK, rank, spell.name): f"{spell.name}, rank {rank}{left}" for rank in ranks}
    return choices


def _choices(sheet: Sheet, action: ReadyAction, name: str) -> dict[Pick, str]:
    if name == RANK and action.expends:
        return _castings(sheet, action)
    if name == RANK:
        return {Pick(RANK, rank): f"Rank {rank}" for rank in _RANKS}
    amount = action.start_factors.get(name, f"[{name}]")
    dice = amounts.dice_in(amount)
    numbers = range(max(dice.span[0], 0), dice.span[1] + 1) if dice else _NUMBERS
    return {Pick(name, number): f"{capitalized(amounts.worded(amount))}: {number}" for number in numbers}


def needs_rank(action: ReadyAction) -> bool:
    return bool(action.expends) or RANK in action.open_names


def is_asked(action: ReadyAction) -> bool:
    """Says whether its use needs a choice or a stat of its target, so that a forecast leaves it out."""
    return needs_rank(action) or bool(_of_target(action, is_tick=True))


def _of_target(action: ReadyAction, is_tick: bool) -> list[str]:
    """Returns the target's stats that its user's own roll, or what it starts, depends on."""
    boons = action.boons_times if is_tick or action.source.boons else ""
    return [name for name in amounts.keys_in(boons, *action.start_factors.values()) if name.startswith(OF_TARGET)]


def _unknowns(action: ReadyAction, has_target: bool, is_tick: bool) -> list[str]:
    """Returns what must be picked. A tick has no roll of its own for what it starts, so that is asked too."""
    takes_rank = action.offered is Offered.ON_OWNER and action.owner and needs_rank(action.owner)  # that of its action
    names = [RANK] if action.expends or (needs_rank(action) and not takes_rank) else []
    names += [] if has_target else _of_target(action, is_tick)
    return names + [key for key, amount in action.start_factors.items() if is_tick and amounts.has_dice(amount)]


def as_asked(tick: RollOption, action: ReadyAction, sheet: Sheet, has_target: bool = False) -> RollOption:
    """Returns the tick or, if it needs a number, a field for that number whose first value leaves it out."""
    if name := _casting_name(action):
        return replace(tick, label=f"Its [{name}]: {tick.label}", value=0, span=_NUMBERS)
    if action.multiplies:
        return replace(tick, label=f"× {tick.label}", value=0, span=_NUMBERS)
    if not (names := _unknowns(action, has_target, is_tick=True)):
        return tick
    return replace(tick, value=None, choices=_after("Not used", _choices(sheet, action, names[0])), is_situation=True)


def _after(nothing: str, choices: dict[Pick, str]) -> dict[Pick | None, str]:
    return dict([(None, nothing if choices else "No casting is left"), *choices.items()])


def count_field(key: str, action: ReadyAction, each: str) -> RollOption:
    """Returns the field for a row, or for a situation of the action itself. `each` words what it gives each time."""
    assert action.situation is not None
    least = int(action.offered is Offered.ROW and action.multiplies is Multiplies.DAMAGE)  # a row is there to deal some
    label = f"× {each}: {action.situation.words}"
    return RollOption(key, label, least, range(least, _MOST_TIMES + 1), is_situation=True, about=action.own_text)


def questions(sheet: Sheet, action: ReadyAction, has_target: bool, is_tick: bool = False) -> list[RollOption]:
    """Returns a field for each thing that must be picked before the action itself is used."""
    fields = []
    for name in _unknowns(action, has_target, is_tick):
        label = capitalized(amounts.worded(action.start_factors.get(name, f"[{name}]")))
        choices, value = _choices(sheet, action, name), None
        if name == RANK and action.expends:
            label = "Spell to expend"
        elif name == RANK and (own := (action.owner or action).spell_rank) is not None:
            value = Pick(RANK, own)
        offered = _after("Pick one…", choices)
        fields.append(RollOption(f"{name} of {fold(action.name)}", label, value, choices=offered, is_situation=True))
    return fields


def picks(action: ReadyAction, settings: Settings) -> list[Pick]:
    """Returns what was picked in the fields of `questions`."""
    picked = (settings.get(f"{name} of {fold(action.name)}") for name in _unknowns(action, False, is_tick=True))
    return [pick for pick in picked if isinstance(pick, Pick)]


def with_pick(action: ReadyAction, pick: Pick) -> ReadyAction:
    if pick.name in action.start_factors:
        return action.but(**{pick.name: str(pick.number)}).with_factors()
    least = (action.source.least_rank or 0) if pick.name == RANK else 0
    action = action.but(expended=pick.spell) if pick.spell and action.expends else action
    return action.with_values(lambda name: max(pick.number, least) if amounts.as_key(name) == pick.name else None)


def multiplied(action: ReadyAction, setting: int | Pick) -> ReadyAction:
    """Returns a tick or a situation with the number that its field gives."""
    if isinstance(setting, Pick):
        return with_pick(action, setting)
    if name := _casting_name(action):
        return replace(action, damage=amounts.filled(action.damage, {name: int(setting)}.get))
    return action.counted(int(setting)) if action.multiplies else action


def require_picks(action: ReadyAction, has_target: bool, is_tick: bool = False) -> None:
    """Raises DiceError while a number is missing that the action cannot do without."""
    for part in action.ticked:
        require_picks(part, has_target, is_tick=True)
    if action.expends and not action.expended and RANK in action.open_names:
        raise DiceError(f"Pick the spell that {action.name} expends.")
    if RANK in action.open_names:
        raise DiceError(f"Pick the rank for {action.name}.")
    if is_tick and action.start_factors and not set(action.open_names) & set(OF_CASTING):
        raise DiceError(f"{action.name} needs more numbers than a tick can ask for. Make it an action of its own.")
    is_needed = has_target or is_tick or action.source.boons
    for amount in (action.boons_times * bool(is_needed), *action.start_factors.values()):
        if not set(amounts.keys_in(amount)) & set(OF_CASTING) and amount and amounts.dice_in(amount) is None:
            raise DiceError(f"{action.name} needs a number for {amounts.worded(amount)}.")


def _casting_name(action: ReadyAction) -> str:
    """Returns "sum" or "dice" for a tick on other rolls whose damage names that."""
    names = amounts.names_in(action.damage) if action.offered is Offered.ON_ROLLS else ()
    return next((name for name in names if name in OF_CASTING), "")
