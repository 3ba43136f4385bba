"""All that a Demons of Light character can do. `to_hit` is the TN, and `boons` is Favor."""

from collections.abc import Sequence
from dataclasses import replace

from grimsheet.core.actions.action import MOST_SITUATIONS, ActionFields, Applies, Situation, Whom
from grimsheet.core.actions.amounts import dice_in, filled
from grimsheet.core.actions.dice import Dice
from grimsheet.core.belongings.gear import weapons
from grimsheet.core.model.entry import UsableEntry
from grimsheet.core.records.latest import for_recent
from grimsheet.core.sheets.lookups import stat_lookup
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import better_stat, quick_actions, ready
from grimsheet.core.sheets.sheet_situations import ready_situations
from grimsheet.core.stats.stat import Op
from grimsheet.games.demons_of_light.character import ATTRIBUTES, Adventurer, Category, Gear, Spell
from grimsheet.text.words import fold

ATTACK_TNS = {"might": "melee_tn", "agility": "ranged_tn"}
_ADDED = (
    "adds_to",
    "roll",
    "or_roll",
    "to_hit",
    "boons",
    "boons_times",
    "damage",
    "kills",
)  # what a tick gives its roll
_INFLICTED = ("inflicts", "also_inflicts", "lasts", "lasts_times", "save", "or_save")


def favor_words(favor: int) -> str:
    if not favor:
        return ""
    return f"{favor} Favor" if favor > 0 else f"{-favor} Disfavor"


def actions(sheet: Sheet[Adventurer]) -> list[ReadyAction]:
    attacks = [weapon_action(sheet, weapon) for weapon in weapons(sheet.character.inventory)]
    ranks = _template_counts(sheet)
    others = [
        _grown(ready(sheet, entry.name, entry, group, entry.describe(sheet.infos), ranks.get(entry.name, 1)))
        for group, entries in _entries_by_group(sheet.character).items()
        for entry in entries
    ]
    quick = [_quick(sheet, action) for action in quick_actions(sheet)]
    return [*quick, *attacks, *(_with_tn(sheet, action) for action in others)]


def situations(sheet: Sheet[Adventurer]) -> list[ReadyAction]:
    return ready_situations(sheet, _aimed_situation, _template_counts)


def _aimed_situation(sheet: Sheet[Adventurer], action: ReadyAction) -> ReadyAction:
    action = _grown(action)
    return _with_tn(sheet, action) if action.offered is Offered.ROW else action


def _template_counts(sheet: Sheet[Adventurer]) -> dict[str, int]:
    """Returns, by the name of each ability, how many templates of its class the character has."""
    character = sheet.character
    return {entry.name: character.template_count(taken.of) for taken in character.templates for entry in taken.entries}


def _grown(action: ReadyAction) -> ReadyAction:
    """Works out what the action starts for each template, since a condition does not know its class."""
    if not action.starts or all(effect.per != "ranks" for effect in action.starts.effects):
        return action
    effects = [
        effect.but(amount=int(effect.size(action.ranks)), per=None, divide=1) if effect.per == "ranks" else effect
        for effect in action.starts.effects
    ]
    return replace(action, starts=action.starts.but(effects=effects))


def cost_names(sheet: Sheet[Adventurer]) -> set[str]:
    """Returns the folded names of what the actions spend. It skips working them out, since each edit asks."""
    sources: list[ActionFields] = [
        *weapons(sheet.character.inventory),
        *(action.source for action in quick_actions(sheet)),
    ]
    for entries in _entries_by_group(sheet.character).values():
        sources += entries
    return {fold(source.cost_of) for source in sources if source.cost_of}


@for_recent
def _cast_first(spell: Spell) -> Spell:
    """Returns a spell that adds to a roll as one that gives that tick once it is cast, since it takes Magic Dice."""
    added = {key: getattr(spell, key) for key in (*_ADDED, *(_INFLICTED if spell.inflicted else ()))}
    is_lasting = bool(spell.rounds or (spell.lasts and not spell.inflicted))
    words = "While it lasts" if is_lasting else "Once it is cast"
    tick = Situation(words=words, whom=Whom.USER, applies=Applies.ADDED, once=not is_lasting, **added)
    others = (spell.situations or ())[: MOST_SITUATIONS - 1]
    return spell.but(**dict.fromkeys(added) | {"damage": ""}, situations=[*others, tick])


def _entries_by_group(character: Adventurer) -> dict[str, Sequence[UsableEntry]]:
    """Returns the entries that are actions, apart from weapons."""
    abilities = [
        *(entry for taken in character.templates for entry in taken.entries),
        *character.held_classes,
        *character.reached(character.skills),
    ]
    gear = [item for item in character.inventory if item.at_hand and not item.is_weapon]
    return {
        "Spells": [_cast_first(spell) if spell.adds_to else spell for spell in character.reached(character.spells)],
        "Abilities": [entry for entry in abilities if entry.is_action],
        "Features": [feature for feature in character.reached(character.features) if feature.is_action],
        "Gear": [item for item in gear if item.is_action and (item.equipped or item.consumed or not item.adds_to)],
    }


def weapon_attribute(weapon: Gear) -> str:
    return weapon.roll or ("might" if weapon.category is Category.MELEE else "agility")


def weapon_action(sheet: Sheet[Adventurer], weapon: Gear) -> ReadyAction:
    action = ready(sheet, weapon.name, weapon, "Attacks", weapon.describe(sheet.infos))
    damage = _with_bonus(action.damage, sheet[f"{weapon.category}_damage"])
    roll, against = better_stat(sheet, weapon_attribute(weapon), weapon.or_roll), action.against or "defense"
    return _with_tn(sheet, action.but(roll=roll, against=against, damage=damage, adds_to=None))


def two_handed_damage(sheet: Sheet[Adventurer], source: ActionFields) -> str:
    if not isinstance(source, Gear) or not source.is_weapon:
        return ""
    amount = filled(source.damage_two_hands, stat_lookup(sheet.stats, sheet.character.level, 1))
    return _with_bonus(amount, sheet[f"{source.category}_damage"])


def _with_bonus(amount: str, bonus: int) -> str:
    """Keeps the words around the dice, as in "1d6 fire"."""
    rolled = dice_in(amount)
    if rolled is None or not bonus:
        return amount
    total = (rolled + Dice(plus=bonus)).text
    return amount.replace(rolled.text, total, 1) if rolled.text in amount else total


def _quick(sheet: Sheet[Adventurer], action: ReadyAction) -> ReadyAction:
    """A typed TN is the whole number. An attack that has none, but a save, is not rolled to hit."""
    if action.to_hit:
        typed = action.but(against=action.against or "defense")
        if action.adds_to:
            return typed
        return typed.but(to_hit=action.to_hit + _passing_attack_bonus(sheet), boons=action.boons + sheet["favor"])
    if action.to_hit == 0 and (action.save or action.heals) and not action.roll:
        return action.but(to_hit=None)
    return _with_tn(sheet, action if action.to_hit is None else action.but(against=action.against or "defense"))


def _passing_attack_bonus(sheet: Sheet[Adventurer]) -> int:
    """Returns what conditions add to the Attack Bonus, which a typed TN cannot hold already."""
    names = {condition.name for condition in sheet.character.felt_conditions}
    steps = sheet.stats["attack_bonus"].steps
    return sum(int(step.amount or 0) for step in steps if step.op is Op.ADD and step.label in names)


def _with_tn(sheet: Sheet[Adventurer], action: ReadyAction) -> ReadyAction:
    if action.adds_to or (action.roll is None and action.to_hit is None):
        return action
    tn = sum(amount for _, amount in tn_terms(sheet, action)) + (action.to_hit or 0)
    return action.but(to_hit=tn, boons=action.boons + sheet["favor"])


def tn_terms(sheet: Sheet[Adventurer], action: ReadyAction) -> list[tuple[str, int]]:
    """Returns the stats in an action's TN, by their labels."""
    if action.roll is None:
        return []
    if action.against and action.roll in ATTACK_TNS:
        keys = [ATTACK_TNS[action.roll]]
    elif action.against and action.roll in ATTRIBUTES:
        keys = [action.roll, "attack_bonus"]
    else:
        keys = [action.roll]
    return [(sheet.stats[key].label, sheet[key]) for key in keys]
