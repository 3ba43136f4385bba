"""Offers a character's situations as rows and ticks, and joins the ticked ones to an action. None applies by itself."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import Applies, Multiplies, Settles, Situation
from grimsheet.core.actions.dice import Dice
from grimsheet.core.sheets.lookups import stat_lookup
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import ready
from grimsheet.play import gauges
from grimsheet.play.action_facts import boons_facts, tick_facts
from grimsheet.play.counted import as_asked, count_field, is_asked, multiplied, picks, questions, with_pick
from grimsheet.play.planning.plans import ActionPlan
from grimsheet.play.rolls import RollOption, Settings
from grimsheet.play.ticks import offered_as, option_key, situation_tick, ticked, ticked_additions
from grimsheet.text.words import quoted

_EACH_TIME = {"boons", "save_boons", "save_bonus"}
# What a later part of a spell needs to know of the Magic Dice that it was cast with.
_OF_THE_CASTING = (
    RollOption("dice", "Its [dice]", 1, range(1, 100)),
    RollOption("sum", "Its [sum]", 1, range(1, 1000)),
)


def with_rows(sheet: Sheet, actions: Sequence[ReadyAction]) -> list[ReadyAction]:
    """Returns the actions, each followed by its situations that are used by themselves. Those of others come last."""
    rows, found = offered_as(sheet, Offered.ROW), []
    for action in actions:
        found += [action, *(row for row in rows if row.is_part_of(action))]
        rows = [row for row in rows if not row.is_part_of(action)]
    return [*found, *rows]


def own_ticks(sheet: Sheet, action: ReadyAction) -> list[ReadyAction]:
    """Returns the situations that can join this action or one of its attacks."""
    parts = [part for part in (action, *action.attacks) if part.situations]
    offered = offered_as(sheet, Offered.ON_OWNER) if parts else []
    return [situation for situation in offered if any(map(situation.is_part_of, parts))]


def options(sheet: Sheet, action: ReadyAction, has_target: bool = False) -> tuple[RollOption, ...]:
    """Returns a tick for each of the action's own situations, and a field for each number that it asks for."""
    ticks = []
    for situation in own_ticks(sheet, action):
        tick = situation_tick(situation, tick_facts(sheet, situation), is_named=bool(action.attacks))
        ticks.append(_count(sheet, situation) or as_asked(tick, situation, sheet, has_target))
    parts = dict.fromkeys((action, *action.attacks))
    picks = {pick.key: pick for part in parts for pick in questions(sheet, part, has_target)}
    return (*_asked(sheet, action), *picks.values(), *filter(None, [_count(sheet, action)]), *ticks)


def _count(sheet: Sheet, action: ReadyAction) -> RollOption | None:
    """Returns the field that asks how many times a situation's boons or damage count."""
    own = action.situation
    if own is None or own.multiplies is None:
        return None
    counted = {"damage": own.damage} if own.multiplies is Multiplies.DAMAGE else own.model_dump(include=_EACH_TIME)
    each = tick_facts(sheet, ready(sheet, action.name, Situation(words=own.words, **counted), ""))
    return count_field(option_key(action), action, each)


def _asked(sheet: Sheet, action: ReadyAction) -> list[RollOption]:
    if action.owner is None or action.spends_use:  # a new casting rolls its own
        return []
    named = action.open_names
    last = sheet.character.play.last_casting(action.owner.name)
    return [replace(option, value=last.get(option.key, 1)) for option in _OF_THE_CASTING if option.key in named]


def as_ticked(sheet: Sheet, action: ReadyAction, settings: Settings, target: Sheet | None = None) -> ReadyAction:
    """Returns the action with the situations that `settings` ticks, the numbers that it gives, and the target's."""
    picked = picks(action, settings)
    action = reduce(with_pick, picked, multiplied(action, settings.get(option_key(action)) or 0))
    if target:
        action = action.with_target(target.stats, target.character.level)
    if given := {option.key: settings.get(option.key, option.value) for option in _asked(sheet, action)}:
        return action.with_values(given.get)
    if action.attacks:  # each of them takes its own
        return action
    chosen = [reduce(with_pick, picked, situation) for situation in ticked(own_ticks(sheet, action), settings, target)]
    held = {situation.name for situation in action.ticked}
    chosen = [situation for situation in chosen if situation.name not in held and not lacks_dice(situation, settings)]
    for situation in sorted(chosen, key=lambda situation: not situation.replaces):
        action = joined(sheet, action, situation)
    return action


def lacks_dice(situation: ReadyAction, settings: Settings) -> bool:
    """Says whether a tick needs other Magic Dice than are set, so that it does not count."""
    threshold = situation.situation.threshold if situation.situation else None
    return threshold is not None and "dice" in settings and not threshold.is_reached({"dice": settings["dice"]})


def joined(sheet: Sheet, action: ReadyAction, situation: ReadyAction) -> ReadyAction:
    """Returns the action with one of its own situations in it."""

    def amount(own: str, other: str) -> str:
        return f"{own}+{other}" if own and other and not situation.replaces else other or own

    damage, added = action.damage, action.added_damage
    if situation.damage and situation.replaces:
        damage, added = situation.damage, (*added, *_bonus_to_damage(sheet, action))
    elif situation.damage:
        damage, added = (damage, (*added, situation.damage)) if damage else (situation.damage, added)
    together = replace(
        action.changed_by(situation).with_save_changed(situation.save_change),
        ticked=(*action.ticked, situation),
        to_hit=None if action.to_hit is None else action.to_hit + (situation.to_hit or 0),
        damage=damage,
        added_damage=added,
        damage_20=amount(action.damage_20, situation.damage_20),
        heals=amount(action.heals, situation.heals),
        maddens=amount(action.maddens, situation.maddens),
        corrupts=amount(action.corrupts, situation.corrupts),
        measures=(*(() if situation.replaces and situation.measures else action.measures), *situation.measures),
        costs=(*action.costs, *situation.costs),
    )
    return _as_settled(together)


def with_share(plan: ActionPlan, sheet: Sheet, action: ReadyAction, settings: Settings) -> ActionPlan:
    """Returns the plan with the share of its damage that all that is ticked says. Half and double cancel."""
    parts = (action, *ticked_additions(sheet, settings))
    if any(part.negates for part in parts):
        return replace(plan, is_negated=True)
    doubles = sum(part.doubles for part in parts)
    return replace(plan, is_halved=doubles < 0, is_doubled=doubles > 0) if doubles else plan


def _as_settled(action: ReadyAction) -> ReadyAction:
    """Takes out the roll that a ticked situation decides, or all that the action does to a target that ignores it."""
    if action.is_settled(Settles.NO_EFFECT):
        harmless = replace(action, damage="", added_damage=(), damage_20="", heals="", maddens="", corrupts="")
        return replace(harmless, to_hit=None, save=None, measures=())
    if action.is_settled(Settles.HIT):
        action = replace(action, to_hit=None)
    return replace(action, save=None, save_halves=False) if action.is_settled(Settles.FAILED_SAVE) else action


def _bonus_to_damage(sheet: Sheet, action: ReadyAction) -> list[str]:
    """Returns what the rules add to the action's own dice, which other dice in their place get as well."""
    lookup = stat_lookup(sheet.stats, sheet.character.level, action.ranks)
    own, whole = amounts.dice_in(amounts.filled(action.source.damage, lookup)), amounts.dice_in(action.damage)
    if own is None or whole is None or any(other.replaces and other.damage for other in action.ticked):
        return []
    bonus = Dice(tuple((Counter(whole.terms) - Counter(own.terms)).elements()), whole.plus - own.plus)
    return [] if bonus == Dice() else [f"{'' if bonus.terms else '0d6+'}{bonus.text}".replace("+−", "-")]


def defences(target: Sheet, action: ReadyAction) -> list[ReadyAction]:
    """Returns the target's situations that could count against this action."""
    parts = action.attacks or (action,)
    has_roll = any(part.to_hit is not None for part in parts)
    saves = {stat for part in parts if part.save for stat in (part.save, part.or_save) if stat}
    is_hostile = has_roll or saves or action.is_harmful
    return [
        situation
        for situation in (*offered_as(target, Offered.ON_ATTACKERS), *offered_as(target, Offered.ON_ROLLS))
        if any(any(situation.on_own_save(stat)) for stat in saves)
        or (
            situation.offered is Offered.ON_ATTACKERS
            and (_changes_attack(situation, action, has_roll) or (is_hostile and situation.starts))
        )
    ]


def _changes_attack(situation: ReadyAction, action: ReadyAction, has_roll: bool) -> bool:
    shares = situation.doubles or situation.negates
    return bool((has_roll and (situation.boons or situation.keeps)) or (action.is_harmful and shares))


def defence_key(situation: ReadyAction) -> str:
    """It differs from the key of the user's own tick, since both may have the same trait."""
    return f"target {option_key(situation)}"


def defence_options(targets: Sequence[Sheet], action: ReadyAction) -> tuple[RollOption, ...]:
    """Returns a tick for each of the targets' situations. Targets that have the same one share its tick."""
    ticks = {}
    for target in targets:
        for situation in defences(target, action):
            tick = situation_tick(situation, tick_facts(target, situation))
            tick = replace(tick, key=defence_key(situation), label=f"Target’s {tick.label}")
            ticks[tick.key] = as_asked(tick, situation, target)
    return tuple(ticks.values())


def ticked_defences(target: Sheet, action: ReadyAction, settings: Settings) -> list[ReadyAction]:
    offered = defences(target, action)
    return [
        multiplied(situation, setting) for situation in offered if (setting := settings.get(defence_key(situation)))
    ]


def defended(target: Sheet, action: ReadyAction, settings: Settings) -> tuple[Sheet, ReadyAction]:
    """Returns the target and the action as they meet when the target's ticked situations count."""
    for situation in ticked_defences(target, action, settings):
        action = action.with_save_changed(situation.on_own_save(action.save))
        if situation.offered is Offered.ON_ATTACKERS:
            action, target = action.changed_by(situation), while_defending(target, situation)
    return target, action


def while_defending(sheet: Sheet, situation: ReadyAction) -> Sheet:
    return sheet.game.evaluate(gauges.begin(sheet.character, situation.starts)) if situation.starts else sheet


def _for_others(sheets: Sequence[Sheet], action: ReadyAction) -> dict[str, tuple[Sheet, ReadyAction]]:
    """Returns the situations of these fighters that could change the action's rolls, by their ticks' keys.

    Those of a spell or a talent with uses wait until it has been used.
    """
    parts = action.attacks or (action,)
    has_roll, has_save = any(part.to_hit is not None for part in parts), any(part.save for part in parts)
    return {
        f"other {option_key(row)}": (sheet, row)
        for sheet in sheets
        for row in offered_as(sheet, Offered.ROW)
        if row.situation and row.situation.is_for_other_rolls
        if _changes_attack(row, action, has_roll) or (has_save and (row.save_boons or row.save_bonus))
        if row.owner and (row.owner.uses is None or row.owner.used or row.is_part_of(action))
    }


def others_options(sheets: Sequence[Sheet], action: ReadyAction) -> tuple[RollOption, ...]:
    """Returns a tick for each such situation. It pays for nothing, since using its row does that."""
    return tuple(
        as_asked(replace(situation_tick(row, boons_facts(sheet, row)), key=key), row.but(expends=()), sheet)
        for key, (sheet, row) in _for_others(sheets, action).items()
    )


def with_others(sheets: Sequence[Sheet], action: ReadyAction, settings: Settings) -> ReadyAction:
    """Returns the action with what those that are ticked do to it."""
    if action.attacks:
        return replace(action, attacks=tuple(with_others(sheets, attack, settings) for attack in action.attacks))
    for key, (_, row) in _for_others(sheets, action).items():
        if setting := settings.get(key):
            counted = multiplied(row, setting)
            action = action.changed_by(counted).with_save_changed(counted.save_change)
    return action


def left_out(sheet: Sheet, used: Sequence[ReadyAction]) -> list[str]:
    """Names what would change what these actions deal, and that only the table can judge or pick."""
    named = [f"the killing by {action.name}" for action in used if action.kills]
    for action in (*used, *(action for action in sheet.actions if used and action.adds_to and action not in used)):
        if is_asked(action) and not action.joins_only_checks:
            named.append(action.name)
        elif action.adds_to and action.kills:
            named.append(f"the killing by {action.name}")
    for situation in (situation for situation in sheet.situations if situation.offered is not Offered.NOWHERE):
        own = situation.situation
        assert own and situation.owner
        is_own = any(map(situation.is_part_of, used)) and own.applies is not Applies.DEFENDING
        joins = bool(used) and situation.adds_to is not None and not situation.joins_only_checks
        if is_own or (joins and situation in offered_as(sheet, Offered.ON_ROLLS)):
            named.append(f"{quoted(own.words)} of {situation.owner.name}")
    return named
