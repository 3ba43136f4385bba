"""Using an action, in any game: its uses, what it costs, what it starts, and its damage and healing."""

from collections.abc import Callable, Iterable
from typing import Any

from grimsheet.core.actions.action import Period
from grimsheet.core.actions.amounts import OF_TARGET, dice_in, filled, has_dice, in_short, keys_in, names_in, to_roll
from grimsheet.core.actions.dice import Dice, DiceError, Faces
from grimsheet.core.model import edits
from grimsheet.core.model.entry import Item
from grimsheet.core.sheets.action_words import turns_text
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.play import gauges
from grimsheet.play.action_facts import casting_text, save_help, save_label
from grimsheet.play.counted import spells_of
from grimsheet.play.gauges import Gauge
from grimsheet.play.planning.checks import FightCheck, Verdict
from grimsheet.play.planning.plans import Gain
from grimsheet.play.planning.totals import Total, with_total
from grimsheet.play.rolls import (
    Result,
    Roll,
    RollOption,
    sentences,
    spread,
    taking_total,
    two_ways,
)
from grimsheet.text.words import counted, fold, listed, match, number

Tracks = Callable[[Sheet[Any]], list[Gauge]]  # the game's `gauges`

_UNTIL = {
    Period.ROUND: "this round",
    Period.FIGHT: "in this fight",
    Period.REST: "until you rest",
    Period.DAY: "today",
    Period.NEVER: "at all",
}


def uses_gauge(action: ReadyAction) -> Gauge | None:
    if action.uses is None and action.owner and action.spends_use:
        action = action.owner
    return None if action.uses is None else gauges.uses("Uses", action.name, action.uses, action.uses_per, action.used)


def paid_from(sheet: Sheet, tracks: Tracks, name: str) -> Gauge | None:
    every = (*sheet.remembered(tracks), *gauges.counters(sheet))
    return next((gauge for gauge in every if match(name, (gauge.key, gauge.label))), None)


def shortfall(sheet: Sheet, action: ReadyAction, tracks: Tracks) -> str:
    """Says why the action should not be used now, or nothing if it can be. This warns, and never blocks."""
    for part in (action, *action.paid_with):
        if part.uses_left == 0:
            return f"{part.name} has no use left {_UNTIL[part.uses_per]}."
        if part.expends and not part.expended:
            return f"{part.name} expends {casting_text(part.expends)}, and none is picked."
    pauses = {part.pause_name for part in (action, *action.paid_with) if part.paused or not part.situation}
    for held in sheet.character.play.conditions:
        if held.name in pauses:
            return f"{held.name} for another {counted(held.turns, 'turn')}."
    for name, amount in action.costs:
        gauge = paid_from(sheet, tracks, name)
        if gauge is None:
            return f"{action.name} costs {amount} of your {name}, and you have none."
        if gauge.value < amount:
            return f"{action.name} costs {amount} of your {gauge.label}, and you have {number(gauge.value)}."
    return ""


def use(sheet: Sheet[C], action: ReadyAction, tracks: Tracks, character: C) -> C:
    """Spends a use, pays the costs, and starts and ends the conditions. `character` may be newer than the sheet."""
    if action.uses is not None:
        times = min(character.play.times_used(action.name) + 1, action.uses)
        character = character.but(play=character.play.with_used(action.name, times, action.uses_per))
    for name, amount in action.costs:
        if gauge := paid_from(sheet.game.evaluate(character), tracks, name):
            character = gauge.put(character, gauge.bounded(gauge.value - amount))
    for spell in spells_of(sheet) if action.expended else ():
        if spell.name == action.expended and spell.uses is not None:
            times = min(character.play.times_used(spell.name) + 1, spell.uses)
            character = character.but(play=character.play.with_used(spell.name, times, spell.uses_per))
            break
    for name in action.ends:
        character = gauges.end(character, name)
    for condition in filter(None, (action.starts, action.paused)):
        character = gauges.begin(character, condition)
    if action.regained:
        name, per = action.regained.name, action.regained.uses_per
        character = character.but(play=character.play.with_used(name, character.play.times_used(name) - 1, per))
    for other in action.paid_with:
        character = use(sheet, other, tracks, character)
    return _one_fewer(character, action.source) if action.source.consumed else character


def _one_fewer(character: C, item: object) -> C:
    name = item.name if isinstance(item, Item) else None
    for row, held in enumerate(character.inventory):
        if held.name == name and held.at_hand:
            return edits.change(character, "inventory", row, quantity=held.quantity - 1)
    return character


def on_target(sheet: Sheet, action: ReadyAction) -> str:
    """Says what its target must roll and suffers, apart from damage."""
    parts = ["The target dies or is destroyed"] if action.is_lethal else []
    for condition in action.named_conditions:
        turns = turns_text(condition.turns, action.rolled_length(condition))
        parts.append(f"Inflicts {condition.name}" + (f" for {turns}" if condition.turns else ""))
    parts += [f"On a 20+, inflicts {condition.label}" for condition in action.inflicts_20]
    for imposed in action.all_imposed:
        length = action.rolled_length(imposed)
        label = f"{imposed.name} for {turns_text(imposed.turns, length)}" if length else imposed.label
        parts.append(f"The target gets {label}: {imposed.describe(sheet.infos).rstrip('.')}")
    for verb, amount in (("takes", action.damage), ("heals", action.heals)):
        if OF_TARGET in amount:  # only an encounter knows the target's stats
            parts.append(f"The target {verb} damage equal to {in_short(amount)}")
    for track, amount in action.gains:
        verb = "loses" if amount.startswith("-") else "gains"
        parts.append(f"The target {verb} {in_short(amount.removeprefix('-'))} {track}")
    if not frightens(action):
        parts.append("The Insanity does not frighten it")
    if action.save:
        outcome = "halves the damage" if action.save_halves else "avoids it"
        outcome = "avoids the condition" if action.save_is_for_condition else outcome
        helped = f" with {given}" if (given := save_help(sheet, action)) else ""
        parts.append(f"The target’s {save_label(sheet, action)} roll{helped} {outcome}")
    return sentences(*parts)


def on_user(action: ReadyAction) -> str:
    """Says what using it spends, starts and ends."""
    parts = [f"Costs {amount} of your {name}" for name, amount in action.costs]
    if action.roll and action.or_roll and action.to_hit is not None:
        better, *both = (
            key.replace("_", " ").title() for key in (action.roll, action.source.roll, action.or_roll) if key
        )
        parts.insert(0, f"Rolls with {better}, the better of {listed(both) if both[1:] else 'its two stats'}")
    if action.owner and action.spends_use and action.owner.uses is not None:
        parts.append(f"Spends a use of {action.owner.name}")
    if action.expended:
        parts.append(f"Expends a casting of {action.expended}")
    if action.regained:
        parts.append(f"Regains a use of {action.regained.name}")
    if action.source.pause:
        parts.append(f"Recharges for {counted(action.source.pause, 'turn')}")
    if action.source.consumed:
        parts.append("One is used up")
    if action.starts:
        parts.append(f"Starts {action.starts.name if 'lasts_times' in action.start_factors else action.starts.label}")
    if action.ends:
        parts.append(f"Ends {listed(action.ends, 'or')}")
    return sentences(*parts, *map(on_user, action.paid_with))


def dice_of(amounts: Iterable[str], **values: int) -> Dice:
    """Adds up the amounts' dice, or raises DiceError. `values` are known only at the roll, as a casting's sum is."""
    return sum(filter(None, (to_roll(amount, **values) for amount in amounts)), Dice())


def frightens(action: ReadyAction) -> bool:
    return not any(part.source.without_fright for part in action.in_effect)


def gains_of(*parts: ReadyAction) -> tuple[Gain, ...]:
    gains: list[Gain] = []
    for part in parts:
        gains += [
            Gain(
                track, dice_of([amount.removeprefix("-")]), is_removed=amount.startswith("-"), frightens=frightens(part)
            )
            for track, amount in part.gains
        ]
        if (rolled := part.rolled_effects) and rolled.effects:
            gains[-1] = _factor(gains[-1].track, part.imposes_times)._replace(effects=rolled)
        for names, amount in part.rolled_lengths.items():
            if has_dice(amount) or OF_TARGET in " ".join(keys_in(amount)):  # a casting alone has set the turns
                gains.append(_factor(listed(names), amount)._replace(lengthens=names))
    return tuple(gains)


def _factor(track: str, amount: str) -> Gain:
    """Returns the gain for an amount that multiplies. Its names get their numbers as it lands, but not for dice."""
    without, with_one = (dice_in(filled(amount, dict.fromkeys(map(fold, names_in(amount)), at).get)) for at in (0, 1))
    if without is None or with_one is None or without.terms != with_one.terms:
        raise DiceError(f"The dice of {in_short(amount)} cannot be worked out before the roll.")
    return Gain(track, without, amount=amount)


def healing_of(action: ReadyAction) -> tuple[Dice, Callable[[int], int] | None]:
    """Returns the dice that it heals and, for an amount such as `[dealt]/2`, what the damage dealt adds to them."""
    healing = to_roll(action.heals, dealt=0)
    if healing is None or dice_in(action.heals):
        return healing or Dice(), None
    return Dice(healing.terms), lambda dealt: max((dice_in(action.heals, dealt=dealt) or Dice()).plus, 0)


def check_roll(title: str, check: FightCheck, then: Callable[[Verdict], tuple[Roll, ...]] = lambda _: ()) -> Roll:
    """Returns the check as a roll for the Play page. `then` gives the rolls that follow a success."""

    def resolve(faces: Faces) -> Result:
        verdict, consequence = check.read(faces), check.consequence(faces)
        detail = ". ".join(filter(None, (check.words(faces), consequence.words)))
        if verdict:
            return Result("Success", "good", detail, consequence.edit, then(verdict))
        return Result("Failure", "bad", detail, consequence.edit)

    roll = Roll(title, check.sides, resolve, two_ways("Success", "Failure", check.chance))
    if check.by_total is None:
        return roll
    return taking_total(
        roll, "of the roll", lambda total: check_roll(title, with_total(check, total), then).resolve(())
    )


def healing_roll(name: str, rolled: Dice, health: Gauge | None, verb: str = "") -> Roll:
    """Heals the track `health`. With None, someone else is healed and the result only says by how much."""

    def resolve(faces: Faces) -> Result:
        amount, detail = max(rolled.total(faces), 0), rolled.worked(faces) if faces else ""
        if health is None:
            return Result(f"Heals {amount}", "good", sentences(detail, "For someone else"))
        value = health.bounded(health.value + amount)
        change = f"{health.label} {number(health.value)} → {number(value)}"
        return Result(
            f"Heals {value - health.value}", "good", sentences(detail, change), lambda c: health.put(c, value)
        )

    roll = Roll(name, rolled.sides, resolve, spread(rolled.ways(), "healed"), verb=verb or f"Heal {rolled.text}")
    return taking_total(
        roll, Total.HEALING.value, lambda total: healing_roll(name, Dice(plus=total), health).resolve(())
    )


ON_SELF = RollOption("on_self", "On myself", True)
AT_SELF = RollOption("at_self", "I am the target", False)


def on_a_turn(sheet: Sheet) -> list[ReadyAction]:
    """Returns the actions that it could spend its turn on."""
    quick = sheet.character.typed_in
    follow = [*(rider for attack in quick.attacks for rider in attack.riders), *quick.end_of_round]
    return [
        action for action in sheet.actions if not action.adds_to and not any(action.source is own for own in follow)
    ]
