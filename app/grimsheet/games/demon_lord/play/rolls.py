"""All that a Demon Lord character can roll."""

from dataclasses import replace

from grimsheet.core.actions.action import AddsTo
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.games.demon_lord.entries import AnyTalent, Profession
from grimsheet.games.demon_lord.play import d20, fortune, tracks
from grimsheet.games.demon_lord.play.d20 import Attempt, D20Roll, HeroSheet
from grimsheet.games.demon_lord.play.fight import RULES, has_attack_roll, names_healing_rate
from grimsheet.games.demon_lord.play.perils import perils
from grimsheet.games.demon_lord.rules.actions import attack_kind, banes, modifier
from grimsheet.games.demon_lord.rules.traits import about
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import Attribute, boons_text
from grimsheet.play import actions
from grimsheet.play.action_facts import counted_boons
from grimsheet.play.rolls import (
    AMOUNTS,
    Odds,
    Result,
    Roll,
    Rollable,
    RollOption,
    Settings,
    amended,
    any_dice,
    sentences,
)
from grimsheet.play.situations import with_rows
from grimsheet.play.solo import SoloAction
from grimsheet.text.words import counted, dotted, signed


def rollables(sheet: HeroSheet) -> list[Rollable]:
    usable = [_rollable(sheet, action) for action in with_rows(sheet, sheet.actions) if _stands_alone(action)]
    attacks = [line for line in usable if line.action and attack_kind(line.action) is AddsTo.WEAPON]
    return [
        *(_challenge(sheet, key) for key in (*Attribute, "perception") if sheet.stats[key].value is not None),
        *attacks,
        _other_attack(sheet),
        *(line for line in usable if line.action and attack_kind(line.action) is not AddsTo.WEAPON),
        *(_profession(sheet, profession) for profession in sheet.character.professions),
        *perils(sheet),
        *(_tending(sheet, action) for action in RULES.common_actions(sheet)),
        _healing(sheet),
        *_halved_damage(sheet),
        *fortune.rollables(sheet),
        any_dice(),
    ]


def _stands_alone(action: ReadyAction) -> bool:
    """Says whether it has a line. An action that joins other rolls has one if it has uses to keep track of."""
    return not action.adds_to or action.uses is not None or isinstance(action.source, Spell)


def _attribute_option(sheet: HeroSheet) -> RollOption:
    choices = {attribute: sheet.infos[attribute].label for attribute in Attribute}
    return RollOption("attribute", "Attribute", Attribute.STRENGTH, choices=choices)


def _modifier(sheet: HeroSheet, key: str) -> tuple[str, int]:
    return sheet.stats[key].label, modifier(sheet, key)


def _challenge(sheet: HeroSheet, key: str) -> Rollable:
    label, amount = _modifier(sheet, key)

    def make(settings: Settings) -> Roll:
        title = f"{label} {settings.get('kind', 'challenge')} roll"
        return D20Roll(sheet, Attempt(title, AddsTo.CHECK, (label, amount), banes(sheet, key)), settings).roll()

    options, group = d20.options(sheet, AddsTo.CHECK), "Challenge rolls"
    if not sheet.character.is_released:
        kind = RollOption("kind", "Kind", "action", choices={"action": "Action", "reaction": "Reaction"})
        options, group = (kind, *options), "Action and reaction rolls"
    return Rollable(str(key), group, label, signed(amount), options, make, stat=f"{key}_modifier")


def _profession(sheet: HeroSheet, profession: Profession) -> Rollable:
    def make(settings: Settings) -> Roll:
        added = _modifier(sheet, settings["attribute"])
        boons = [(profession.name, sheet.figures["profession"].number), *banes(sheet, settings["attribute"])]
        return D20Roll(sheet, Attempt(f"{profession.name} ({added[0]})", AddsTo.CHECK, added, boons), settings).roll()

    options, name = (_attribute_option(sheet), *d20.options(sheet, AddsTo.CHECK)), profession.name
    return Rollable(f"profession {name}", "Professions", name, "", options, make, about(sheet, profession))


def _other_attack(sheet: HeroSheet) -> Rollable:
    def make(settings: Settings) -> Roll:
        added, boons = _modifier(sheet, settings["attribute"]), banes(sheet, settings["attribute"])
        return D20Roll(sheet, Attempt(f"{added[0]} attack", AddsTo.ATTACK, added, boons), settings).roll()

    options = (*d20.options(sheet, AddsTo.ATTACK), _attribute_option(sheet))
    return Rollable("attack", "Attacks", "Any other attack", "", options, make)


def _rollable(sheet: HeroSheet, action: ReadyAction) -> Rollable:
    line = SoloAction(RULES, sheet, action).rollable(_facts(sheet, action))

    def make(settings: Settings) -> Roll:
        roll = line.make(settings)
        if action.attacks or has_attack_roll(action, settings):
            return roll
        if settings.get(actions.ON_SELF.key) is False and names_healing_rate(action) and not action.damage:
            # The Healing Rate that counts is the patient's, which this sheet does not know.
            detail = "By their own Healing Rate."
            roll = amended(roll, lambda result: replace(result, outcome="Heals another", detail=detail))
        verb = "Attack another target" if d20.replaces_an_attack(action) else roll.verb
        return replace(roll, verb=verb, warning=sentences(d20.why_not_act(sheet), roll.warning))

    worded = replace(line, make=make)
    return _spell(worded, action, action.source) if isinstance(action.source, Spell) else worded


def _facts(sheet: HeroSheet, action: ReadyAction) -> str:
    """Words the action's roll, such as "+2 with 1 boon", or the boons that it gives to another roll."""
    boons = counted_boons(action, lambda count: boons_text(count, sheet.character.edition))
    if action.attacks:
        return counted(len(action.attacks), "attack")
    if action.adds_to:
        return boons
    return "" if action.to_hit is None else signed(action.to_hit) + (f" with {boons}" if boons else "")


def _spell(line: Rollable, action: ReadyAction, spell: Spell) -> Rollable:
    """Returns the line in a spell's words: it is cast, and its uses are castings."""
    name, gauge = spell.own_name or spell.name, line.gauge
    if spell.incantation:
        facts, cost = "once", "The incantation is used up"
    elif gauge:
        facts, cost, gauge = gauge.text, "One casting is spent", replace(gauge, label="Castings")
    else:
        facts, cost = "at will", "It never runs out"
    if has_attack_roll(action, {}):
        facts = line.facts if gauge else dotted(line.facts, facts)
    has_amount = action.kills or action.start_factors or action.heals or (action.damage and not action.adds_to)

    def as_cast(result: Result) -> Result:
        return replace(result, outcome=result.outcome if has_amount else "Cast", detail=sentences(cost, result.detail))

    def make(settings: Settings) -> Roll:
        roll = line.make(settings)
        roll = roll if has_attack_roll(action, settings) else amended(roll, as_cast)
        return replace(roll, title=name, working=sentences(roll.working, cost), verb="Cast")

    return replace(line, name=name, facts=facts, make=make, gauge=gauge)


def _tending(sheet: HeroSheet, action: ReadyAction) -> Rollable:
    line = _rollable(sheet, action)
    return replace(line, make=lambda settings: line.make({**settings, actions.ON_SELF.key: False}))


def _healing(sheet: HeroSheet) -> Rollable:
    gauge, rate = tracks.health(sheet), max(sheet["healing_rate"], 0)

    def make(settings: Settings) -> Roll:
        value = gauge.bounded(gauge.value + rate * settings["halves"] // 2)
        detail = f"Healing Rate {rate}. Health {gauge.value} → {value}."
        result = Result(f"Heals {value - gauge.value}", "good", detail, lambda character: gauge.put(character, value))
        return Roll("Healing", (), lambda _: result, Odds(), detail, "Heal")

    option = RollOption("halves", "Healing Rate", 2, choices={1: "Half", 2: "Once", 4: "Twice"})
    return Rollable("healing_rate", "Other", "Healing", str(rate), (option,), make)


def _halved_damage(sheet: HeroSheet) -> list[Rollable]:
    """Returns a line for each kind of damage that a talent halves."""
    gauge = tracks.health(sheet)

    def line(kind: str, talent: str) -> Rollable:
        def make(settings: Settings) -> Roll:
            taken = settings["amount"] // 2
            value = gauge.bounded(gauge.value - taken)
            detail = f"{talent} halves {settings['amount']}. Health {gauge.value} → {max(value, 0)}."
            result = Result(f"Takes {taken} damage", "bad", detail, lambda character: gauge.put(character, value))
            return Roll(f"Damage from {kind}", (), lambda _: result, Odds(), detail, f"Take {taken}")

        option = RollOption("amount", "Full damage", 0, AMOUNTS)
        return Rollable(f"halved {kind}", "Other", f"Damage from {kind}", "half", (option,), make)

    talents = [entry for entry in sheet.character.in_force() if isinstance(entry, AnyTalent)]
    return [line(talent.halves, talent.name) for talent in talents if talent.halves]
