"""Attack lines, and gear in words."""

import re
from collections.abc import Sequence
from functools import cache

from grimsheet.core.actions.amounts import Lookup, as_factor, dice_in, filled, in_short
from grimsheet.core.actions.dice import MOST_DICE, Dice
from grimsheet.core.belongings.gear import PROTECTIVE, Category, worn
from grimsheet.core.sheets.ledger import Ledger
from grimsheet.core.sheets.lookups import stat_lookup
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import better_stat
from grimsheet.core.stats.figures import Figures
from grimsheet.core.stats.stat import Basis, Op, Step, add, replay
from grimsheet.frozen import frozen
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rule_tables import range_text
from grimsheet.games.demon_lord.terms import ATTRIBUTES, TITLE, Attribute, boons_text
from grimsheet.text.words import counted, dotted, fold, listed, signed

BODILY = (Attribute.STRENGTH, Attribute.AGILITY)
TRAITS = ("finesse", "off_hand", "two_hands", "cumbersome", "reach", "reload", "misfire", "heavy")

_D6 = re.compile(r"(\d{1,3})d6(?!\d)(.*)")


@frozen(slots=True)
class Attack:
    weapon: Gear
    attribute: Attribute
    modifier: int
    steps: tuple[Step, ...]  # its assets, and as negative amounts its complications
    damage: str

    @property
    def boons(self) -> int:
        return replay(self.steps) or 0


def is_too_much(item: Gear, stats: Ledger | Sheet[Hero]) -> bool:
    """Returns whether the item's requirement is neither met nor waived."""
    waiver = "armor_waiver" if item.category in PROTECTIVE else "weapon_waiver"
    return item.too_much_for(stats["strength"], stats["agility"]) and stats[waiver] <= 0


def too_many_hands(items: Sequence[Gear]) -> tuple[Gear, Gear] | None:
    """Returns a two-handed weapon and a shield if both are equipped, or else None."""
    weapon = next((item for item in items if item.in_use and item.is_weapon and item.two_hands), None)
    shields = worn(items, Category.SHIELD)
    return (weapon, shields[0]) if weapon and shields else None


@cache
def _unarmed() -> Gear:
    return Gear(
        name="Unarmed",
        origin=TITLE,
        basis=Basis.PARENT,
        category=Category.MELEE,
        damage="1",
        finesse=True,
        off_hand=True,
    )


def _own_unarmed(character: Hero) -> Gear | None:
    ancestry = character.ancestry
    if ancestry is None or not ancestry.unarmed_damage:
        return None
    return _unarmed().but(damage=ancestry.unarmed_damage, origin=ancestry.origin, basis=ancestry.basis)


def attacks(sheet: Sheet[Hero]) -> list[Attack]:
    """Returns an attack for each weapon carried, those in hand first. An item named Unarmed replaces the usual one."""
    character = sheet.character
    held = sorted(
        (item for item in character.inventory if item.strikes and item.at_hand), key=lambda item: not item.equipped
    )
    unarmed = _own_unarmed(character) or (_unarmed() if character.is_released else None)
    is_replaced = any(fold(item.name) == fold(_unarmed().name) for item in held)
    if unarmed and not is_replaced and not character.typed_in.attacks:
        held.append(unarmed)
    return [attack_with(sheet, weapon) for weapon in held]


def weapon_attribute(sheet: Sheet[Hero], weapon: Gear) -> Attribute:
    if weapon.roll in ATTRIBUTES:
        return Attribute(str(weapon.roll))
    if weapon.finesse:
        return max(BODILY, key=lambda key: sheet[f"{key}_modifier"])
    return Attribute.AGILITY if weapon.category is Category.RANGED else Attribute.STRENGTH


def attack_with(sheet: Sheet[Hero], weapon: Gear) -> Attack:
    second = weapon.or_roll if weapon.or_roll in ATTRIBUTES else None
    attribute = Attribute(str(better_stat(sheet, weapon_attribute(sheet, weapon), second)))
    unmet = f"Needs {weapon.requirement}" if is_too_much(weapon, sheet) else ""
    awkward = hindrances(sheet.figures, "awkward", "Cumbersome" if weapon.cumbersome else "", unmet, sign=-1)
    steps = [*sheet.stats["weapon_boons"].steps, *awkward]
    if weapon.boons:
        times = as_factor(filled(weapon.boons_times or "", _lookup(sheet)))
        steps.append(add(weapon.boons * (1 if times is None else times), weapon.name, weapon.basis))
    is_bodily = attribute in BODILY
    if sheet["burden_banes"] and is_bodily:
        steps.append(sheet.figures["burden"].step(-sheet["burden_banes"], "Armor or load"))
    for key in ("roll_banes", "body_banes") if is_bodily else ("roll_banes",):
        stat = sheet.stats[key]
        if stat.value:
            steps.append(add(-stat.value, listed([step.label for step in stat.steps]), stat.steps[0].basis))
    own = filled(weapon.damage, _lookup(sheet))
    modifier = sheet[f"{attribute}_modifier"] + (weapon.to_hit or 0)
    return Attack(weapon, attribute, modifier, tuple(steps), _with_dice(own, sheet["weapon_dice"]))


def twenty_plus(sheet: Sheet[Hero], weapon: Gear) -> str:
    """Returns the weapon's extra damage on an attack roll of 20+."""
    return with_d6s(filled(weapon.damage_20 or "", _lookup(sheet)), sheet["weapon_dice_20"])


def with_d6s(amount: str, count: int) -> str:
    """Adds d6s to the weapon's own part, and leaves out other words. Too many dice are kept, for a roll to refuse."""
    if count <= 0:
        return amount
    own = dice_in(amount)
    if own is None or own.sourced or len(own.terms) + count > MOST_DICE:
        return summed(amount if re.search("[0-9]", amount) else "", f"{count}d6")
    return (own + Dice((6,) * count)).text


def summed(first: str, second: str) -> str:
    """Returns the damage of two weapons as parts. Words of the first would hide the second from a roll."""
    return " plus ".join(filter(None, (in_short(first), second)))


def _lookup(sheet: Sheet[Hero]) -> Lookup:
    return stat_lookup(sheet.stats, sheet.character.level, 1)


def hindrances(figures: Figures, key: str, *causes: str, sign: int = 1) -> list[Step]:
    """Returns a step of complications for each cause that is not empty. That a second one counts is a ruling."""
    amount = sign * figures[key].number
    return [figures["both" if at else key].step(amount, cause) for at, cause in enumerate(filter(None, causes))]


def _with_dice(damage: str, dice: int) -> str:
    if dice <= 0:
        return damage
    if damage.isdecimal():
        return f"{dice}d6+{damage}"
    if " from " in damage:
        return with_d6s(damage, dice)
    same = _D6.fullmatch(damage)
    return f"{int(same[1]) + dice}d6{same[2]}" if same else f"{damage}+{dice}d6"


def roll_text(sheet: Sheet[Hero], attack: Attack) -> str:
    """Words the attack's modifier and its assets or complications: "+2, 1 asset"."""
    return ", ".join(filter(None, (signed(attack.modifier), boons_text(attack.boons, sheet.character.edition))))


def reasons(sheet: Sheet[Hero], attack: Attack) -> str:
    """Says where the attack's modifier, assets and complications come from."""
    own = attack.weapon.to_hit or 0
    parts = [f"{sheet.infos[attack.attribute].label} {signed(attack.modifier - own)}"]
    if own:
        parts.append(f"{attack.weapon.name} {signed(own)}")
    if sheet.character.ancestry and attack.weapon == _own_unarmed(sheet.character):
        parts.append(f"{sheet.character.ancestry.name}: {attack.weapon.damage} damage")
    for step in attack.steps:
        amount = boons_text(int(step.amount or 0), sheet.character.edition) if step.op is Op.ADD else ""
        parts.append(f"{step.label}: {amount or step.text}")
    return dotted(*parts)


def traits(item: Gear) -> str:
    words = [trait.replace("_", " ") for trait in TRAITS if getattr(item, trait)]
    reach = " ".join(filter(None, ("thrown" if item.thrown else "", range_text(item.range))))
    return ", ".join(filter(None, (*words, reach)))


def gear_facts(sheet: Sheet[Hero], item: Gear) -> str:
    """Returns the item's figures on one line."""
    if item.category is Category.ARMOR:
        figure = f"= Agility {signed(item.defense)}" if item.plus_agility else str(item.defense)
    else:
        figure = signed(item.defense) if item.defense else ""
    protection = f"{sheet.infos['defense'].label} {figure}" if figure else ""
    return dotted(protection, item.damage, traits(item), item.requirement)


def why_not_carry(sheet: Sheet[Hero], item: Gear) -> str:
    if is_too_much(item, sheet):
        return f"Needs {item.requirement}."
    free = max(sheet["inventory_slots"] - sheet["slots_used"], 0)
    if item.slots_used > free and item.quantity > sheet.remembered(_room_in_stacks).get(item.name, -1):
        return f"Needs {counted(item.slots_used, 'slot')}; {free} free."
    return ""


def _room_in_stacks(sheet: Sheet[Hero]) -> dict[str, int]:
    """Returns, by name, how many more of a loose item fit in a slot that it already takes."""
    room: dict[str, int] = {}
    for held in sheet.character.inventory:
        if held.carried and not held.inside and held.per_slot > 1:
            room[held.name] = max(room.get(held.name, 0), -held.quantity % held.per_slot)
    return room
