"""Daemonia at the table: health, stamina, ammo, the familiar's share of them, and rest."""

from dataclasses import replace
from random import Random

from grimsheet.core import edits
from grimsheet.core.play_state import clamp_count
from grimsheet.core.sheet import Sheet
from grimsheet.games.daemonia.character import Being
from grimsheet.play.gauges import Gauge, change, pool, rested, roll_initiative

REST = "Rest"
DOWN = "Down"


def health(sheet: Sheet[Being], familiar: bool = False) -> Gauge:
    stat, field, dr = (
        ("familiar_health", "familiar_damage", "familiar_dr") if familiar else ("max_health", "damage", "dr")
    )
    gauge = pool(sheet.stats[stat].label, max(sheet[stat], 0), sheet, field)
    soak = max(sheet[dr], 0) if dr in sheet.stats else 0
    about = f"DR {soak} comes off each hit. Type -7! to ignore it." if soak else ""
    return replace(gauge, state="" if gauge.value else DOWN, dr=soak, about=about)


def stamina(sheet: Sheet[Being], familiar: bool = False) -> Gauge:
    stat, field = ("familiar_stamina", "familiar_stamina_spent") if familiar else ("max_stamina", "stamina_spent")
    return pool(sheet.stats[stat].label, max(sheet[stat], 0), sheet, field)


def ammo(sheet: Sheet[Being]) -> Gauge:
    """The gauge of the ammo in the gear. Shots come from the first kind that is left, and finds go to the first."""
    carried = sheet["ammo_carried"]

    def put(character: Being, value: int) -> Being:
        more = value - carried
        for row, item in enumerate(character.inventory):
            if item.ammo and more:
                quantity = clamp_count(item.quantity + more)
                more -= quantity - item.quantity
                character = edits.change(character, "inventory", row, quantity=quantity)
        return character

    return Gauge("Ammo", carried, max(sheet["max_ammo"], 0), put, about="Counts the ammo in your gear.")


def gauges(sheet: Sheet[Being]) -> list[Gauge]:
    found = [health(sheet), stamina(sheet)]
    if any(item.ammo for item in sheet.character.inventory):
        found.append(ammo(sheet))
    if sheet.character.bonded:
        found += [health(sheet, familiar=True), stamina(sheet, familiar=True)]
    return found


def rest(sheet: Sheet[Being]) -> Being:
    character = rested(sheet.character)
    return change(character, damage=0, stamina_spent=0, familiar_damage=0, familiar_stamina_spent=0)


def initiative(sheet: Sheet[Being], random: Random) -> int:
    return roll_initiative(sheet, "agility_modifier", random)
