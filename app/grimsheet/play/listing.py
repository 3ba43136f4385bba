"""All that the Play page lists for a character, in its order."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar

from grimsheet.core.actions.dice import DiceError
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play.action_facts import tick_facts
from grimsheet.play.actions import shortfall, uses_gauge
from grimsheet.play.counted import picks, questions, require_picks, with_pick
from grimsheet.play.fight_rules import FightRules
from grimsheet.play.rolls import Odds, Result, Roll, Rollable, Settings, sentences
from grimsheet.play.situations import while_defending
from grimsheet.play.solo import SoloAction
from grimsheet.play.tables import table_rollable
from grimsheet.play.ticks import offered_as

T = TypeVar("T")
SPELLS, ATTACK_SPELLS = "Spells", "Attack spells"


def listing(sheet: Sheet, own: list[Rollable], rules: FightRules[Any], tables: Iterable[RollTable]) -> list[Rollable]:
    """Returns the rolls that the game offers in `own`, with the ticks and tables. Groups with actions come first."""
    shown = {rollable.action.name for rollable in own if rollable.action}
    # These are ticks on other rolls. Their lines show their uses, and let one be put back.
    ticks = [
        action for action in sheet.actions if action.adds_to and action.uses is not None and action.name not in shown
    ]
    rows = [row for row in offered_as(sheet, Offered.ROW) if row.name not in shown]
    every = [
        *own,
        *(SoloAction(rules, sheet, row).rollable() for row in rows),
        *(SoloAction(rules, sheet, replace(action, to_hit=None)).rollable() for action in ticks),
        *(_when_attacked(sheet, situation, rules) for situation in offered_as(sheet, Offered.ON_ATTACKERS)),
        *map(table_rollable, tables),
    ]
    every = _under_owners(list(map(_under_heading, attack_spells_first(every, lambda line: line.action))))
    groups = list(dict.fromkeys(rollable.group for rollable in every))
    with_actions = {rollable.group for rollable in every if rollable.action or rollable.gauge}
    return list(
        _distinct(
            sorted(every, key=lambda rollable: (rollable.group not in with_actions, groups.index(rollable.group)))
        )
    )


def attack_spells_first(rows: Sequence[T], action_of: Callable[[T], ReadyAction | None]) -> list[T]:
    """Moves the spells that are cast at a foe before the other spells. All else keeps its order."""
    groups = [heading_of(action) if (action := action_of(row)) else "" for row in rows]
    first = groups.index(SPELLS) if SPELLS in groups else len(rows)
    order = sorted(range(len(rows)), key=lambda at: at >= first and groups[at] != ATTACK_SPELLS)
    return [rows[at] for at in order]


def heading_of(action: ReadyAction) -> str:
    """Returns the heading that the Play page lists an action under."""
    if action.group != SPELLS or action.situation or action.adds_to:
        return action.group
    is_attack = action.is_harmful or action.against or action.save or action.named_conditions or action.kills
    return ATTACK_SPELLS if is_attack else SPELLS


def _under_heading(line: Rollable) -> Rollable:
    return replace(line, group=heading_of(line.action)) if line.action and line.group == SPELLS else line


def _when_attacked(sheet: Sheet, situation: ReadyAction, rules: FightRules[Any]) -> Rollable:
    """Returns a line that says what an attacker meets, and pays for that."""

    def make(settings: Settings) -> Roll:
        picked = reduce(with_pick, picks(situation, settings), situation)
        require_picks(picked, has_target=False)
        after, paid = while_defending(sheet, picked), replace(picked, starts=None)
        changed = [
            f"{stat.label} {stat.text}" for key, stat in after.stats.items() if stat.value != sheet.stats[key].value
        ]
        payment = rules.payment(sheet, paid)
        detail = sentences(tick_facts(sheet, picked), payment.words)
        result = Result(", ".join(changed) or "Used", "good", detail, payment.edit)
        working, warning = sentences("For one attack on you", *changed), shortfall(sheet, paid, rules.gauges)
        return Roll(situation.name, (), lambda _: result, Odds(), working, "Use", warning)

    key, gauge = f"{situation.group} {situation.name}", uses_gauge(situation)
    facts, options = tick_facts(sheet, situation), tuple(questions(sheet, situation, has_target=False, is_tick=True))
    return Rollable(key, situation.group, situation.name, facts, options, make, situation.text, gauge, action=situation)


def _under_owners(rollables: list[Rollable]) -> list[Rollable]:
    """Puts each situation's line after that of its action."""
    owners = [line.action for line in rollables if line.action and line.action.situations]
    below = [line for line in rollables if line.action and any(map(line.action.is_part_of, owners))]
    found = []
    for line in [line for line in rollables if not any(line is other for other in below)]:
        own = [other for other in below if line.action and other.action and other.action.is_part_of(line.action)]
        below = [other for other in below if other not in own]
        found += [line, *(replace(other, group=line.group, is_below=True) for other in own)]
    return found


def _distinct(rollables: Iterable[Rollable]) -> Iterator[Rollable]:
    """Numbers repeated keys, so that two daggers get a line each."""
    seen: Counter[str] = Counter()
    for rollable in rollables:
        yield replace(rollable, key=f"{rollable.key} #{seen[rollable.key]}") if seen[rollable.key] else rollable
        seen[rollable.key] += 1


def chance(rollable: Rollable, **settings: object) -> Fraction | None:
    """Returns the chance of success, or None for a roll that cannot fail or cannot be made."""
    try:
        return rollable.roll(**settings).odds.success
    except DiceError:
        return None
