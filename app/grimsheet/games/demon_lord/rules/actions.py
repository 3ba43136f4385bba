"""All that a Demon Lord character can do, with its numbers worked out."""

from dataclasses import replace

from grimsheet.core.actions.action import Action, AddsTo, Period
from grimsheet.core.model.entry import UsableEntry
from grimsheet.core.model.quick import QuickAttack, QuickSpell
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import better_stat, feature_actions, quick_actions, ready, with_shared_uses
from grimsheet.core.sheets.sheet_situations import ready_situations
from grimsheet.core.stats.stat import Stat
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import RANKS, AnyTalent
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rules import gear
from grimsheet.games.demon_lord.rules.magic import castable, castings
from grimsheet.games.demon_lord.rules.traits import about, distinct_talents
from grimsheet.games.demon_lord.rules.two_weapons import two_weapon_actions
from grimsheet.games.demon_lord.spells import Spell, SpellType
from grimsheet.games.demon_lord.terms import Attribute
from grimsheet.play.rolls import sentences, sources
from grimsheet.text.words import fold, listed

Parts = list[tuple[str, int]]  # where boons come from; negative for banes

TENDING = Action.model_construct(roll="intellect", heals="1")  # building its validator would slow the start


def actions(sheet: Sheet[Hero]) -> list[ReadyAction]:
    known, written = castable(sheet.character)
    quick = [_quick(sheet, action) for action in quick_actions(sheet)]
    usable = [item for item in sheet.character.inventory if item.at_hand and item.is_action and not item.strikes]
    return [
        *(action for action in quick if isinstance(action.source, QuickAttack)),
        *(_weapon(sheet, attack) for attack in gear.attacks(sheet)),
        *two_weapon_actions(sheet, lambda weapon: _weapon(sheet, gear.attack_with(sheet, weapon))),
        *(action for action in quick if not isinstance(action.source, QuickAttack)),
        *(_spell(sheet, spell) for spell in (*known, *written)),
        *_talents(sheet),
        *(_aimed(sheet, action) for action in feature_actions(sheet)),
        *_round_boons(sheet),
        *(_aimed(sheet, ready(sheet, item.name, item, "Gear", about(sheet, item))) for item in usable),
    ]


def talent_actions(sheet: Sheet[Hero]) -> list[ReadyAction]:
    """Returns those of the actions that talents give, which is all that a printed sheet needs."""
    granted = [_spell(sheet, spell) for spell in sheet.character.known() if spell.granted]
    return [*granted, *_talents(sheet), *_round_boons(sheet)]


def situations(sheet: Sheet[Hero]) -> list[ReadyAction]:
    return ready_situations(sheet, _aimed_situation, _takings)


def _takings(sheet: Sheet[Hero]) -> dict[str, int]:
    return {talent.name: talent.takings for talent in distinct_talents(sheet)}


def _aimed_situation(sheet: Sheet[Hero], action: ReadyAction) -> ReadyAction:
    return _aimed(sheet, action) if action.offered is Offered.ROW else action


def tending(sheet: Sheet[Hero]) -> ReadyAction:
    """Returns the roll by which anyone may heal one who is down. It is no part of a sheet, since all have it."""
    text = "An Intellect challenge roll heals 1 damage of someone who is down. It has 1 bane if they are dying."
    return with_roll(sheet, ready(sheet, "Tend the fallen", TENDING, "Other", text))


def modifier(sheet: Sheet[Hero], key: str) -> int:
    """Returns what a roll with this stat adds to the d20."""
    if key == "perception":
        return sheet[key] - sheet.figures["average"].number
    return sheet[f"{key}_modifier" if key in tuple(Attribute) else key]


def banes(sheet: Sheet[Hero], key: str | None) -> Parts:
    """Returns the banes from afflictions and, on Strength and Agility rolls, from what is carried."""
    keys = ("roll_banes", "body_banes", "burden_banes") if key in gear.BODILY else ("roll_banes",)
    return [part for bane_key in keys for part in sources(sheet.stats[bane_key], -1)]


def attack_kind(action: ReadyAction) -> AddsTo:
    if action.attacks:
        return attack_kind(action.attacks[0])
    source = action.source
    if isinstance(source, QuickAttack) or (isinstance(source, Gear) and source.strikes):
        return AddsTo.WEAPON
    return AddsTo.ATTACK if action.against or action.damage or isinstance(source, Spell) else AddsTo.CHECK


def boon_parts(sheet: Sheet[Hero], action: ReadyAction) -> Parts:
    """Returns what the net boons of an action's roll are made of."""
    return [*_own_boons(sheet, action), *action.borrowed_boons]


def _own_boons(sheet: Sheet[Hero], action: ReadyAction) -> Parts:
    source = action.source
    if isinstance(source, Gear) and source.strikes:
        parts = sources(Stat(sheet.infos["weapon_boons"], gear.attack_with(sheet, source).steps))
        return [(cause, action.own_boons if cause == source.name and source.boons else boons) for cause, boons in parts]
    own = [(action.name, action.own_boons)] if action.own_boons else []
    if isinstance(source, QuickAttack):
        return [*own, *sources(sheet.stats["weapon_boons"]), *banes(sheet, action.roll or Attribute.STRENGTH)]
    helped = sources(sheet.stats["spell_boons"]) if isinstance(action.entry, Spell | QuickSpell) else []
    return [*own, *helped, *banes(sheet, action.roll)]


def with_roll(sheet: Sheet[Hero], action: ReadyAction) -> ReadyAction:
    """Gives the action its whole modifier and its net boons. A spell rolls with its tradition's attribute."""
    if isinstance(action.entry, Spell | QuickSpell) and not action.source.roll:
        tradition = sheet.character.tradition(action.entry.tradition)
        usual = (tradition.attribute if tradition else Attribute.INTELLECT).value
        action = action.but(roll=better_stat(sheet, usual, action.source.or_roll))
    to_hit = (action.source.to_hit or 0) + (modifier(sheet, action.roll) if action.roll else 0)
    return action.but(to_hit=to_hit, boons=sum(amount for _, amount in boon_parts(sheet, action)))


def _aimed(sheet: Sheet[Hero], action: ReadyAction) -> ReadyAction:
    """Returns the action with its roll, if it has one of its own."""
    has_roll = action.roll or action.against or action.to_hit is not None
    return with_roll(sheet, action) if has_roll and not action.adds_to else action


def _quick(sheet: Sheet[Hero], action: ReadyAction) -> ReadyAction:
    if not isinstance(action.source, QuickAttack):
        return _aimed(sheet, action)
    if action.save and not (action.to_hit or action.roll or action.against):  # only its target rolls
        return action.but(to_hit=None)
    return with_roll(sheet, action.but(against=action.against or "defense", adds_to=None))


def _weapon(sheet: Sheet[Hero], attack: gear.Attack) -> ReadyAction:
    weapon = attack.weapon
    action = ready(
        sheet, weapon.name, weapon, "Attacks", sentences(gear.traits(weapon).capitalize(), about(sheet, weapon))
    )
    return action.but(
        roll=attack.attribute.value,
        to_hit=attack.modifier,
        boons=attack.boons,
        against=weapon.against or "defense",
        damage=gear.with_d6s(action.damage, sheet["weapon_dice"]),
        damage_20=gear.twenty_plus(sheet, weapon),
        adds_to=None,
    )


def _spell(sheet: Sheet[Hero], spell: Spell) -> ReadyAction:
    group = "Incantations" if spell.incantation else "Spells"
    action = ready(sheet, spell.name, spell, group, sentences(spell.line, about(sheet, spell))).but(
        spell_rank=spell.rank
    )
    if spell.incantation:  # it is used up instead
        action = action.but(uses=None, used=0)
    elif spell.uses is None:
        action = action.but(uses=castings(sheet, spell), uses_per=Period.REST)
    # An attack spell that says nothing else of how it strikes makes an attack roll.
    is_bare = not (spell.damage or spell.save or spell.heals or spell.starts or spell.imposes or spell.adds_to)
    is_bare = is_bare and not (spell.situations or spell.takes or spell.target_takes or spell.maddens or spell.kills)
    return with_roll(sheet, action) if spell.type is SpellType.ATTACK and is_bare else _aimed(sheet, action)


def _talents(sheet: Sheet[Hero]) -> list[ReadyAction]:
    """A talent that stands for a granted spell gives way to that spell, if the character lists it."""
    granted = {fold(spell.name) for spell in sheet.character.known() if spell.granted}
    usable = [
        talent for talent in distinct_talents(sheet) if talent.entry.is_action and fold(talent.name) not in granted
    ]
    found = [
        _aimed(sheet, ready(sheet, talent.name, talent.entry, "Talents", talent.text, talent.takings))
        for talent in usable
    ]
    found = with_shared_uses(found)
    spells = [
        action.but(group="Spells", spell_rank=talent_spell_rank(action))
        for action in found
        if talent_spell_rank(action) is not None
    ]
    return [*spells, *(action for action in found if talent_spell_rank(action) is None)]


def talent_spell_rank(action: ReadyAction) -> int | None:
    """A talent whose uses are the castings of a rank stands for a granted spell of that rank."""
    uses = action.source.uses if isinstance(action.source, AnyTalent) else None
    return next((rank for rank in RANKS if uses == f"castings_{rank}"), None) if isinstance(uses, str) else None


def _round_boons(sheet: Sheet[Hero]) -> list[ReadyAction]:
    """Returns the stat `round_boons` as an action, without what a talent offers as a tick of its own."""
    if sheet["round_boons"] <= 0:
        return []
    ticks = [entry for entry in sheet.character.in_force() if isinstance(entry, UsableEntry) and entry.adds_to]
    offered = sum(effect.amount for talent in ticks for effect in talent.effects if effect.stat == "round_boons")
    if sheet["round_boons"] <= offered:
        return []
    name = listed([label for label, _ in sources(sheet.stats["round_boons"])])[:200]
    source = Action(boons=1, uses=1, uses_per=Period.ROUND, adds_to=AddsTo.ROLL)
    return [replace(ready(sheet, name, source, "Talents"), boons=sheet["round_boons"] - offered)]
