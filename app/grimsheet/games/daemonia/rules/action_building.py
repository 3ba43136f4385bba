"""Works out the roll, the amounts and the costs of one skill, spell or item for a sheet."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import Any

from grimsheet.core.actions.action import Action
from grimsheet.core.actions.amounts import dice_in, filled, worded
from grimsheet.core.actions.dice import MOST_DICE, MOST_SIDES, Dice
from grimsheet.core.model.play_state import Condition, clamp_count
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.sheets import sheet_actions
from grimsheet.core.sheets.lookups import stat_lookup
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.effect import Effect
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Gear, Skill, Spell, Use
from grimsheet.games.daemonia.queue_fields import QueueFields
from grimsheet.games.daemonia.rules import spells, wording
from grimsheet.games.daemonia.rules.bonuses import FAMILIAR_ROLL_BONUS, familiars, on_familiar
from grimsheet.games.daemonia.rules.queue_action import SPELLS, QueueAction
from grimsheet.games.daemonia.terms import HEALTH, STAMINA, Attribute, Kind, Pace, SkillType, stand_in
from grimsheet.text.words import dotted, fold, match, signed

_KINDS = {Use.SLASH: "slashing", Use.PIERCE: "piercing", Use.CRUSH: "blunt"}
WOUNDING = tuple(_KINDS)
HOSTILE = (*WOUNDING, Use.BURN, Use.PUSH, Use.SNARE, Use.DAZZLE, Use.DAZE)
_GROUPS = {SkillType.BASIC_ATTACK: "Attacks", SkillType.POWER: "Hexis powers"}
_SUM = re.compile(r"(?<!\w)(?:[0-9]+\s?\+\s?)?[0-9]*d[0-9]+(?:\s?[-+−]\s?[0-9]*d?[0-9]+)*(?!\w)", re.IGNORECASE)
_FLAT = re.compile(r"[0-9]+(?:\s?[-+−]\s?[0-9]+)*(?!\w)")


def modifier(sheet: Sheet[Being], action: ReadyAction, familiar: bool = False) -> int:
    """Returns all that this sheet adds to the action's d20."""
    own = sum(part.source.to_hit or 0 for part in (action, *action.ticked))
    attribute = match(action.roll or "", Attribute)
    if familiar:
        own += value(sheet, FAMILIAR_ROLL_BONUS)
        return own + (wording.familiar_modifier(sheet, Attribute(attribute)) if attribute else 0)
    return own + value(sheet, f"{attribute}_modifier" if attribute else action.roll or "") + sheet["roll_bonus"]


def value(sheet: Sheet[Being], stat: str) -> int:
    """Returns the stat, or the one that stands in for it on this kind of being. One that the sheet lacks is 0."""
    key = stand_in(sheet.character.kind, stat)
    return sheet[key] if key in sheet.stats else 0


def stat_modifier(sheet: Sheet[Being], stat: str) -> int:
    """Returns what a roll with this stat adds: an attribute's modifier, or any other stat itself."""
    return value(sheet, f"{stat}_modifier" if match(stat, Attribute) else stat)


def with_modifier(
    sheet: Sheet[Being], action: QueueAction, uses: Attribute | None, familiar: bool = False
) -> QueueAction:
    """Adds the modifier of the attribute that it rolls with, or else of `uses`, once to its damage or its healing."""
    ready = action.ready
    attribute = match(ready.roll or uses or "", Attribute)
    if ready.adds_to or not (ready.damage or ready.heals):
        return action
    own = 0
    if attribute:
        own = (
            wording.familiar_modifier(sheet, Attribute(attribute))
            if familiar
            else value(sheet, f"{attribute}_modifier")
        )
    bonus = own * sheet.figures["passive_damage"].number
    if not ready.damage:
        return replace(action, ready=ready.but(heals=_plus(ready.heals, bonus)))
    bonus += 0 if familiar else value(sheet, "damage_bonus")
    return replace(action, ready=ready.but(damage=_plus(ready.damage, bonus)), bonus=bonus)


@lru_cache(maxsize=1024)
def _plus(amount: str, bonus: int) -> str:
    """Adds to the first sum in an amount: "1d4+1 fire" and 2 give "1d4+3 fire". What cannot be rolled stays."""
    found = _SUM.search(amount) or _FLAT.match(amount)
    if not (bonus or "+0" in amount) or found is None or (dice := dice_in(found[0])) is None:
        return amount
    return amount[: found.start()] + (dice + Dice(plus=bonus)).text + amount[found.end() :]


def finished(
    sheet: Sheet[Being], ready: ReadyAction, attribute: Attribute | None = None, familiar: bool = False
) -> QueueAction:
    """Adds its roll, its costs by track and what it inflicts. `attribute` makes it roll, unless it names its own."""
    costs: Counter[str] = Counter()
    for track, amount in ready.costs:
        costs[fold(track)] += amount
    paid = tuple((+costs).items())
    if ready.adds_to is None and (attribute or ready.roll or ready.against or ready.to_hit is not None):
        roll = ready.roll or attribute
        roll = stand_in(Kind.DAEMON if familiar else sheet.character.kind, str(roll)) if roll else None
        ready = ready.but(roll=roll, against=ready.against or "ac", costs=paid)
        ready = ready.but(to_hit=modifier(sheet, ready, familiar))
    else:
        ready = ready.but(to_hit=None, costs=paid)
    prey = (ready.source.prey_damage or "") if isinstance(ready.source, QueueFields) else ""
    prey = filled(prey, stat_lookup(sheet.stats, sheet.character.level, 1))
    return QueueAction(ready, inflicts=ready.inflicts, prey_damage=prey)


def plain_action(
    sheet: Sheet[Being],
    name: str,
    pace: Pace,
    attribute: Attribute | None = None,
    familiar: bool = False,
    group: str = "",
) -> QueueAction:
    return finished(sheet, ReadyAction(name=name, group=group, source=QueueFields(pace=pace)), attribute, familiar)


def skill_action(sheet: Sheet[Being], skill: Skill, ranks: int = 1, familiar: bool = False) -> ReadyAction:
    """Returns the skill with this character's roll and amounts, whether or not it is taken."""
    return queued_skill(sheet, skill, skill.name, max(ranks, 1), familiar).ready


def tree_facts(sheet: Sheet[Being], skill: Skill, familiar: bool = False) -> str:
    """Returns a skill's figures and its limit of uses as they would be for this character, taken or not."""
    ready = skill_action(sheet, skill, familiar=familiar)
    return dotted(wording.skill_facts(sheet, skill, amounts=ready), sheet_actions.uses_text(ready))


def gear_action(sheet: Sheet[Being], item: Gear, group: str, attribute: Attribute | None) -> QueueAction:
    text = dotted(wording.gear_facts(item), item.describe(sheet.infos))
    action = finished(sheet, sheet_actions.ready(sheet, item.name, item, group, text), attribute)
    return with_modifier(sheet, action, None)


@lru_cache(maxsize=1024)
def _running(skill: Skill, name: str, text: str) -> Condition:
    return Condition(
        name=name,
        origin=skill.origin,
        basis=skill.basis,
        text=text,
        effects=skill.starts or (),
        turns=skill.turns,
        until_rest=True,
    )


def queued_skill(sheet: Sheet[Being], skill: Skill, name: str, ranks: int, familiar: bool) -> QueueAction:
    text = wording.skill_text(sheet, skill)
    ready = sheet_actions.ready(sheet, name, skill, _GROUPS.get(skill.type, "Skills"), ranks=ranks)
    is_aiming = bool(skill.aims or skill.extra_die_on)
    starts = _running(skill, name, text) if skill.turns or is_aiming else ready.starts
    if starts and familiar:
        starts = starts.but(name=familiars(name), effects=on_familiar(starts.effects))
    ready = ready.but(starts=starts, costs=((STAMINA, skill.stamina), (HEALTH, skill.health), *ready.costs))
    # What lasts some turns is on its user, and takes no attack roll even if others must resist it.
    is_attack = skill.damage or skill.against or (skill.resisted and not skill.turns)
    attribute = (skill.branch or Attribute.STRENGTH) if is_attack and not is_aiming else None
    action = with_modifier(sheet, finished(sheet, ready, attribute, familiar), skill.branch, familiar)
    facts = wording.skill_facts(sheet, skill, ranks, amounts=action.ready)
    return replace(
        action,
        ready=action.ready.but(text=dotted(facts, text)),
        first_is_free=wording.first_use_is_free(skill, ranks),
        td=wording.td(sheet, skill) if skill.resisted else None,
    )


def spell_facts(sheet: Sheet[Being], spell: Spell) -> str:
    """Returns a spell's figures on one line: its roll, its amounts with the modifier, its TD and its cost."""
    action = spell_action(sheet, spell)
    ready = action.ready
    return dotted(
        "" if ready.to_hit is None else f"d20{signed(ready.to_hit)}",
        worded(ready.damage),
        f"heals {worded(ready.heals)}" if ready.heals else "",
        "" if action.td is None else wording.td_text(sheet, action.td, bool(ready.damage)),
        f"{action.cost(STAMINA)} stamina",
    )


def spell_action(sheet: Sheet[Being], spell: Spell) -> QueueAction:
    """A spell's action follows from its parts. Its own action fields fill in what those leave open."""
    figures = sheet.figures
    rounds = max(figures["spell_rounds"].number, 1)

    def amount(*uses: Use) -> int:
        return clamp_count(sum(spells.amount(part, figures) for part in spell.parts if part.use in uses))

    def rolled(*uses: Use) -> str:
        sides = max(min(figures["spell_die"].number, MOST_SIDES), 1)
        return f"{min(amount(*uses), MOST_DICE)}d{sides}" if amount(*uses) else ""

    kinds = " and ".join(_KINDS[part.use] for part in spell.parts if part.use in WOUNDING)
    damage = f"{rolled(*WOUNDING)} {kinds}"[:LINE_LIMIT] if rolled(*WOUNDING) else ""
    composed: dict[str, Any] = {"damage": damage, "heals": rolled(Use.HEAL), "cleanses": amount(Use.CLEANSE)}
    own = {key: getattr(spell, key) for key in Action.model_fields}
    source = QueueFields.model_validate(own | {key: value for key, value in composed.items() if value})
    ready = sheet_actions.ready(sheet, spell.name, source, SPELLS, spells.spell_text(sheet, spell))
    ready = ready.but(costs=((STAMINA, max(spells.stamina(spell, figures), 0)), *ready.costs))
    if amount(Use.WARD):
        effects = (Effect(stat="dr", amount=amount(Use.WARD)), *(spell.starts or ()))
        basis = figures["spell_ward"].basis
        ward = Condition(name=spell.name, origin=spell.origin, basis=basis, effects=effects, turns=rounds)
        ready = ready.but(starts=ward)
    dazzle = Effect(stat="roll_bonus", amount=-amount(Use.DAZZLE))
    inflicted = (
        (amount(Use.BURN), Condition(name="Burning", turns=rounds, damage=amount(Use.BURN))),
        (amount(*WOUNDING), Condition(name="Wounded")),
        (amount(Use.SNARE), Condition(name="Snared", turns=amount(Use.SNARE))),
        (amount(Use.DAZZLE), Condition(name="Dazzled", turns=1, effects=(dazzle,))),
        (amount(Use.DAZE), Condition(name="Dazed", turns=amount(Use.DAZE))),
    )
    hostile = bool(source.damage) or any(part.use in HOSTILE for part in spell.parts)
    action = finished(sheet, ready, Attribute.INTELLIGENCE if hostile else None)
    action = with_modifier(sheet, action, Attribute.INTELLIGENCE)
    return replace(
        action,
        barrier=amount(Use.BARRIER),
        td=sheet["effect_td"] if hostile else None,
        inflicts=(*(condition for strength, condition in inflicted if strength), *action.inflicts),
    )
