"""Gear from Foundry's weapons, armor, items, ammunition and relics."""

from collections.abc import Sequence

from grimsheet.core.belongings.gear import Category
from grimsheet.core.stats.context import Context
from grimsheet.foundry.documents import Json, Node
from grimsheet.games.demon_lord.importing.foundry import read_entries
from grimsheet.games.demon_lord.importing.foundry.changes import is_worn
from grimsheet.games.demon_lord.importing.gear_columns import read_properties
from grimsheet.games.demon_lord.items import Gear
from grimsheet.text.words import fold, quoted

_AVAILABILITY = {"C": "Common", "U": "Uncommon", "R": "Rare", "E": "Exotic"}
_HEAVY = {"stat": "speed", "op": "add", "amount": -2, "divide": 1, "switch": ""}
_ONLY_IN_GRIMSHEET = ("slots", "per_slot", "container", "mount")


def is_shield(item: Node) -> bool:
    system = item.system
    is_bonus = not system.whole("fixed") and not system.whole("agility") and "shield" in fold(item.name)
    return item.type == "armor" and (system.flag("isShield") or is_bonus)


def with_shields_joined(items: Sequence[Node]) -> list[tuple[Node, Node | None]]:
    """Returns the items, each shield paired with the weapon of its name, which is then not listed by itself."""
    weapons: dict[str, list[Node]] = {}
    for item in items:
        if item.type == "weapon":
            weapons.setdefault(fold(item.name), []).append(item)
    halves = {item: some.pop(0) for item in items if is_shield(item) and (some := weapons.get(fold(item.name)))}
    joined = set(halves.values())
    return [(item, halves.get(item)) for item in items if item not in joined]


def gear(item: Node, weapon: Node | None, context: Context) -> Json:
    """Returns the item as content. `weapon` is the item that holds a shield's attack."""
    fields = _common(item, context)
    if item.type == "weapon":
        return fields | _weapon(item, fields)
    if item.type != "armor":
        consumed = bool(item.system.text("consumabletype")) or item.system.flag("autoDestroy")
        action = {"damage": ""} | read_entries.action(item)
        action = read_entries.action_with_text(item, context) if consumed else action
        return fields | action | {"category": Category.GEAR, "consumed": consumed or None}
    if weapon is None:
        return fields | _armor(item, fields)
    other = _common(weapon, context)
    text = read_entries.paragraphs(*dict.fromkeys(f"{fields['text']}\n\n{other['text']}".split("\n\n")))
    both = other | {key: value for key, value in fields.items() if value}
    both |= {"text": text, "effects": fields["effects"] + other["effects"]}
    return both | _weapon(weapon, other) | _armor(item, both)


def held(item: Node, weapon: Node | None, context: Context) -> Json:
    """Returns the item as a row of an inventory."""
    fields = gear(item, weapon, context)
    counts = fields["category"] is not Category.GEAR or bool(fields["effects"] or fields.get("defense"))
    return fields | {"quantity": max(item.system.whole("quantity", 1), 0), "equipped": counts and is_worn(item)}


def _common(item: Node, context: Context) -> Json:
    system, known = item.system, context.offered(Gear).get(fold(item.name))
    properties = read_properties(system.line("properties"))
    availability = _AVAILABILITY.get(system.text("availability").upper(), "")
    labelled = {"Properties": properties.rest, "Availability": availability, "Book": system.prose("source")}
    fields = read_entries.entry(item) | dict(properties.fields) | _requirement(item)
    text = read_entries.paragraphs(fields["text"], *(f"{key}: {words}." for key, words in labelled.items() if words))
    for key in ("attackbonus", "challengebonus", "defense", "speed", "perception", "damage"):
        if system.text(f"enchantment.{key}") not in ("", "0"):
            item.leave(f"the enchantment {key} {quoted(system.text(f'enchantment.{key}'))}")
    usual = {key: getattr(known, key) for key in _ONLY_IN_GRIMSHEET} if known else {}
    if item.type == "ammo" and not known:  # a bundle is one item
        usual = {"per_slot": max(system.whole("quantity"), 1)}
    return usual | fields | {"text": text, "price": system.line("value")}


def _requirement(item: Node) -> Json:
    key, least = item.system.text("requirement.attribute").lower(), item.system.whole("requirement.minvalue")
    if least > 0 and key in ("strength", "agility"):
        return {"strength": least, "or_agility": key == "agility"}
    if least > 0 and key:
        item.leave(f"the requirement of {key.capitalize()} {least}")
    return {}


def _weapon(item: Node, fields: Json) -> Json:
    action, hands = read_entries.action(item), item.system.text("hands").lower()
    is_ranged = bool(fields.get("range")) and not fields.get("thrown")
    if fields.get("finesse") and action.get("roll") in ("strength", "agility"):
        del action["roll"]
    usual = {"roll": "agility" if is_ranged else "strength", "against": "defense"}
    action = {key: value for key, value in action.items() if value != usual.get(key)}
    if fields.get("cumbersome") and action.get("boons", 0) < 0:  # the rules add that bane
        action["boons"] += 1
    category = Category.RANGED if is_ranged else Category.MELEE
    grip = {"two_hands": hands == "two", "off_hand": hands == "off"} if hands else {}
    return {"damage": "", "category": category} | action | grip


def _armor(item: Node, fields: Json) -> Json:
    fixed, agility, bonus = (item.system.whole(key) for key in ("fixed", "agility", "defense"))
    damage = {"damage": fields.get("damage", "")} if "damage" in fields else {}
    if is_shield(item):
        return damage | {"category": Category.SHIELD, "defense": bonus + agility}
    effects = list(fields["effects"])
    if is_heavy := _HEAVY in effects:  # the rules take that Speed
        effects.remove(_HEAVY)
    figures = {"defense": (fixed or agility) + bonus, "plus_agility": not fixed, "heavy": is_heavy}
    return figures | {"category": Category.ARMOR, "effects": effects, "damage": ""}
