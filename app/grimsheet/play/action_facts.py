"""An action's figures on one line."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import (
    AMOUNTS,
    ANY_TRADITION,
    FACTORS,
    Applies,
    Settles,
    Situation,
    Whom,
)
from grimsheet.core.actions.measures import worked_out
from grimsheet.core.sheets.action_words import cost_text, factor_text, turns_text
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import ready
from grimsheet.text.words import counted, dotted, fold, listed, signed

SETTLED = {Settles.HIT: "hits without a roll", Settles.FAILED_SAVE: "the save fails", Settles.NO_EFFECT: "no effect"}


def action_facts(sheet: Sheet, action: ReadyAction) -> str:
    """Words its figures, as in "+3, 1 boon · 1d6+2 · Inflicts Prone". An action with only text has none."""
    if action.attacks:
        counts = Counter(action.attacks)
        each = [
            f"{f'{count} × ' if count > 1 else ''}{attack.name} {action_facts(sheet, attack)}"
            for attack, count in counts.items()
        ]
        return dotted("; ".join(each), *further_facts(action), _not_rolled(action))
    damage, heals = (amounts.in_short(amount) for amount in (action.damage, action.heals))
    save = f"{save_label(sheet, action)} {'halves' if action.save_halves else 'avoids'}" if action.save else ""
    if save and (given := save_help(sheet, action)):
        save += f" ({given})"
    is_bare = amounts.names_in(action.damage) or (action.situation and damage[-1:].isdecimal())
    times = f" × {factor_text(action.imposes_times)}" if action.imposes_times else ""
    return dotted(
        boons_facts(sheet, action) if action.situation and action.situation.is_for_other_rolls else "",
        _roll(sheet, action),
        _amount_of(action.damage, "damage") if is_bare else damage,
        "Area" if damage and action.is_area else "",
        heals and f"Heals {heals}",
        save,
        f"Inflicts {listed(action.source.inflicted)}" if action.source.inflicted else "",
        f"Target: {action.imposed.describe(sheet.infos).rstrip('.')}{times}" if action.imposed else "",
        *(_gain(amount, track) for track, amount in action.gains),
        *(measure.text for measure in worked_out(action.measures) if measure.dice.terms),
        _start(sheet, action) + times * bool(action.source.starts),
        turns_text(action.starts.turns, action.lasts_times)
        if action.starts and "lasts_times" in action.start_factors
        else "",
        *further_facts(action),
        "Adds up" if action.source.stacks else "",
        f"Regains {counted(action.source.regains, 'casting')}" if action.source.regains else "",
        "Regains a use" if action.situation and action.situation.regains_use else "",
        f"Recharges for {counted(action.source.pause, 'turn')}" if action.source.pause else "",
        *(cost_text(amount, name) for name, amount in action.costs),
        _not_rolled(action) if damage or action.unread else "",
    )


def further_facts(action: ReadyAction) -> list[str]:
    """Words its killing, its lack of fright and the casting that it expends."""
    source = action.source
    facts = (
        "Kills" if action.kills else "",
        "No fright" if source.without_fright else "",
        f"Expends {casting_text(action.expends)}" if action.expends else "",
        f"Rank at least {source.least_rank}" if source.least_rank else "",
    )
    return list(filter(None, facts))


def casting_text(traditions: Sequence[str]) -> str:
    """Words what it expends: "a casting" or "a casting of Life or Theurgy"."""
    return "a casting" if ANY_TRADITION in map(fold, traditions) else f"a casting of {listed(traditions, 'or')}"


def save_label(sheet: Sheet, action: ReadyAction) -> str:
    return " or ".join(sheet.infos[key].label for key in (action.save, action.or_save) if key)


def counted_boons(action: ReadyAction, words: Callable[[int], str]) -> str:
    """Words the boons of its roll. Those whose count is still open come last: "1 bane and 1 boon × 1d3"."""
    if not (action.boons_times and action.own_boons):
        return words(action.boons)
    own = words(action.own_boons) + _times(action)
    return " and ".join(filter(None, (words(action.boons - action.own_boons), own)))


def _times(action: ReadyAction) -> str:
    return f" × {factor_text(action.boons_times)}" if action.boons_times else ""


def _amount_of(amount: str, unit: str) -> str:
    return amounts.with_unit(amount if amounts.names_in(amount) else amounts.in_short(amount), unit)


def _gain(amount: str, track: str) -> str:
    return f"Removes {_amount_of(amount[1:], track)}" if amount.startswith("-") else _amount_of(amount, track)


def save_help(sheet: Sheet, action: ReadyAction) -> str:
    """Words what makes its save easier or harder, as in "1 boon" or "−2"."""
    boons = _boons(sheet, action.save_boons)
    boons += _times(action) if boons and action.source.save_boons else ""
    return " and ".join(filter(None, (boons, signed(action.save_bonus) if action.save_bonus else "")))


def _twice_and_share(situation: ReadyAction) -> tuple[str, str]:
    twice = f"the {'better' if situation.keeps > 0 else 'worse'} of two rolls" if situation.keeps else ""
    if situation.negates:
        return twice, "no damage"
    return twice, f"{'double' if situation.doubles > 0 else 'half'} damage" if situation.doubles else ""


def boons_facts(sheet: Sheet, situation: ReadyAction) -> str:
    """Words what a situation does to another's roll."""
    to_hit, to_save = counted_boons(situation, partial(_boons, sheet)), save_help(sheet, situation)
    parts = [to_hit and f"{to_hit} to hit", to_save and f"{to_save} on the save"]
    if to_hit and to_hit == to_save:
        parts = [f"{to_hit} on that roll"]
    return ", ".join(filter(None, (*parts, *_twice_and_share(situation))))


def tick_facts(sheet: Sheet, situation: ReadyAction) -> str:
    """Words what a situation gives when it is ticked, as in "1 boon, +1d6 damage"."""
    damage, on_20 = situation.damage and _amount_of(situation.damage, "damage"), amounts.in_short(situation.damage_20)
    more = "" if situation.replaces else "+"
    boons, save_boons = counted_boons(situation, partial(_boons, sheet)), save_help(sheet, situation)
    own = situation.situation
    parts = (
        SETTLED[own.settles] if own and own.settles else "",
        f"{boons} to hit" if boons and situation.offered is Offered.ON_ATTACKERS else boons,
        signed(situation.to_hit) if situation.to_hit else "",
        save_boons and f"{save_boons} on the save",
        *_twice_and_share(situation),
        damage and f"{more}{damage}",
        on_20 and f"{more}{on_20} on a 20+",
        action_facts(sheet, replace(situation, to_hit=None, damage="", save=None)).replace(" · ", ", "),
        turns_text(own.lasts, own.lasts_times)
        if own and own.lasts and situation.replaces and situation.inflicts
        else "",
    )
    return ", ".join(filter(None, parts)) + (" instead" if situation.replaces else "")


def situation_facts(sheet: Sheet, situation: Situation) -> str:
    """Words a situation that nobody has yet, so that its amounts still name their stats."""
    amounts_named: dict[str, Any] = {key: getattr(situation, key) or "" for key in (*AMOUNTS, *FACTORS)}
    unmultiplied = situation.but(**dict.fromkeys(FACTORS))
    action = replace(ready(sheet, situation.words, unmultiplied, ""), **amounts_named)
    facts = action_facts(sheet, action) if situation.applies is Applies.ALONE else tick_facts(sheet, action)
    facts += " for each" if situation.multiplies else ""
    facts = dotted(facts, f"needs {situation.needs}" if situation.needs else "")
    return dotted(facts, "on its user" if situation.whom is Whom.USER and not situation.adds_to else "")


def _boons(sheet: Sheet, boons: int) -> str:
    block = sheet.game.vitals.block
    word = block.help[0 if boons > 0 else 1]
    return counted(abs(boons), word, "" if block.help_is_counted else word) if boons and word else ""


def _not_rolled(action: ReadyAction) -> str:
    return f"Not rolled: {'; '.join(action.not_read)}" if action.not_read else ""


def _start(sheet: Sheet, action: ReadyAction) -> str:
    """A condition that is named after the action is told by what it does."""
    if action.starts is None:
        return ""
    does = action.starts.describe(sheet.infos) if action.starts.name == action.name else ""
    if not does and action.situations:  # it only marks that those are on offer
        return ""
    return does.rstrip(".") or f"Starts {action.starts.name}"


def _roll(sheet: Sheet, action: ReadyAction) -> str:
    if action.to_hit is None:
        return ""
    vitals = sheet.game.vitals
    text = vitals.to_hit_text(action.to_hit) if vitals.modifier else f"{vitals.to_hit} {action.to_hit}"
    if boons := counted_boons(action, partial(_boons, sheet)):
        text += f", {boons}"
    if action.against and action.against not in vitals.targets:
        text += f" against {sheet.infos[action.against].label}"
    return text
