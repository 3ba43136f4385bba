"""Attack lines, gear in words, and money."""

import re
from dataclasses import dataclass

from grimsheet.core.figures import Figures
from grimsheet.core.gear import weapons
from grimsheet.core.sheet import Sheet
from grimsheet.core.stat import Op, Step, add, replay
from grimsheet.games.demon_lord.character import Coins, Hero
from grimsheet.games.demon_lord.entries import Category, Gear
from grimsheet.games.demon_lord.terms import Attribute, boons_text
from grimsheet.text.words import counted, dotted, listed, signed

COINS = tuple(Coins.model_fields)
TRAITS = ("finesse", "two_hands", "cumbersome", "reach", "reload", "heavy")

_D6 = re.compile(r"(\d{1,3})d6(?!\d)(.*)")
_AMOUNT = re.compile(r"\s*(\d{1,6})\s*(gc|ss|cp|bit)s?\b[\s,]*")


@dataclass(frozen=True, slots=True)
class Attack:
    weapon: Gear
    attribute: Attribute
    modifier: int
    steps: tuple[Step, ...]  # its assets, and as negative amounts its complications
    damage: str

    @property
    def boons(self) -> int:
        return replay(self.steps) or 0


def attacks(sheet: Sheet[Hero]) -> list[Attack]:
    """An attack for each weapon carried, those in hand first."""
    return [attack_with(sheet, weapon) for weapon in weapons(sheet.character.inventory)]


def attack_with(sheet: Sheet[Hero], weapon: Gear) -> Attack:
    attribute = Attribute.AGILITY if weapon.category is Category.RANGED else Attribute.STRENGTH
    if weapon.finesse:
        attribute = max(Attribute.STRENGTH, Attribute.AGILITY, key=lambda one: sheet[f"{one}_modifier"])
    unmet = f"Needs {weapon.requirement}" if weapon.too_much_for(sheet["strength"], sheet["agility"]) else ""
    awkward = hindrances(sheet.figures, "awkward", "Cumbersome" if weapon.cumbersome else "", unmet, sign=-1)
    steps = [*sheet.stats["weapon_boons"].steps, *awkward]
    if sheet["burden_banes"]:
        steps.append(sheet.figures["burden"].step(-sheet["burden_banes"], "Armor or load"))
    for stat in (sheet.stats["roll_banes"], sheet.stats["body_banes"]):
        if stat.value:
            steps.append(add(-stat.value, listed([step.label for step in stat.steps]), stat.steps[0].basis))
    damage = _with_dice(weapon.damage, sheet["weapon_dice"])
    return Attack(weapon, attribute, sheet[f"{attribute}_modifier"], tuple(steps), damage)


def hindrances(figures: Figures, key: str, *causes: str, sign: int = 1) -> list[Step]:
    """The complications for each cause that is not empty. That a second one counts too is a ruling."""
    amount = sign * figures[key].number
    return [figures["both" if at else key].step(amount, cause) for at, cause in enumerate(filter(None, causes))]


def _with_dice(damage: str, dice: int) -> str:
    if dice <= 0:
        return damage
    same = _D6.fullmatch(damage)
    return f"{int(same[1]) + dice}d6{same[2]}" if same else f"{damage}+{dice}d6"


def roll_text(sheet: Sheet[Hero], attack: Attack) -> str:
    """The attack's modifier and its assets or complications: "+2, 1 asset"."""
    return ", ".join(filter(None, (signed(attack.modifier), boons_text(attack.boons, sheet.character.edition))))


def reasons(sheet: Sheet[Hero], attack: Attack) -> str:
    """Where the attack's modifier, assets and complications come from."""
    parts = [f"{sheet.infos[attack.attribute].label} {signed(attack.modifier)}"]
    for step in attack.steps:
        amount = boons_text(int(step.amount or 0), sheet.character.edition) if step.op is Op.ADD else ""
        parts.append(f"{step.label}: {amount or step.text}")
    return dotted(*parts)


def traits(item: Gear) -> str:
    return ", ".join(trait.replace("_", " ") for trait in TRAITS if getattr(item, trait))


def gear_facts(sheet: Sheet[Hero], item: Gear) -> str:
    """The item's figures on one line."""
    if item.category is Category.ARMOR:
        figure = f"= Agility {signed(item.defense)}" if item.plus_agility else str(item.defense)
    else:
        figure = signed(item.defense) if item.defense else ""
    protection = f"{sheet.infos['defense'].label} {figure}" if figure else ""
    return dotted(protection, item.damage, traits(item), item.requirement)


def why_not_carry(sheet: Sheet[Hero], item: Gear) -> str:
    if item.too_much_for(sheet["strength"], sheet["agility"]):
        return f"Needs {item.requirement}."
    free = max(sheet["inventory_slots"] - sheet["slots_used"], 0)
    stacks = (held for held in sheet.character.inventory if held.name == item.name and held.per_slot > 1)
    if item.slots_used > free and not any(item.quantity <= -held.quantity % held.per_slot for held in stacks):
        return f"Needs {counted(item.slots_used, 'slot')}; {free} free."
    return ""


def coin_values(figures: Figures) -> dict[str, int]:
    """Each coin's value in bits."""
    return {coin: max(figures["coins"].at(at), 1) for at, coin in enumerate(COINS)}


def worth(coins: Coins, figures: Figures) -> int:
    """The coins' total value in bits."""
    return sum(getattr(coins, coin) * value for coin, value in coin_values(figures).items())


def in_coins(bits: int, figures: Figures) -> dict[str, int]:
    """The fewest coins that make this many bits."""
    found = {}
    for coin, value in coin_values(figures).items():
        found[coin], bits = divmod(bits, value)
    return found


def coins_text(coins: dict[str, int]) -> str:
    parts = [counted(count, "bit") if coin == "bits" else f"{count} {coin}" for coin, count in coins.items() if count]
    return ", ".join(parts)


def read_coins(typed: str) -> Coins | None:
    """Reads money such as "2 gc 5 ss". None if it is anything else."""
    typed = typed.lower()
    amounts = [(coin if coin in COINS else "bits", int(count)) for count, coin in _AMOUNT.findall(typed)]
    if not amounts or _AMOUNT.sub("", typed) or len(dict(amounts)) < len(amounts):
        return None
    return Coins.model_validate(dict(amounts))
