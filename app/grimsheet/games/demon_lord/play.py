"""Shadow of the Demon Lord at the table: damage, Insanity, Corruption, castings and rest."""

from dataclasses import replace
from random import Random

from grimsheet.core.play_state import clamp_count, clamp_number
from grimsheet.core.sheet import Sheet
from grimsheet.games.demon_lord.character import Cast, Hero
from grimsheet.games.demon_lord.entries import Spell
from grimsheet.games.demon_lord.magic import castings
from grimsheet.play.gauges import Gauge, change, pool, rested, roll_initiative
from grimsheet.text.words import fold

REST = "Rest"
INCAPACITATED, INJURED = "Incapacitated", "Injured"


def injured_at(sheet: Sheet[Hero]) -> int:
    return max(-(-sheet["health"] // max(sheet.figures["injured"].number, 1)), 0)


def health(sheet: Sheet[Hero]) -> Gauge:
    gauge = pool("Health", max(sheet["health"], 0), sheet, "damage")
    damage = (gauge.most or 0) - gauge.value
    if not gauge.value:
        state = INCAPACITATED
    elif damage >= injured_at(sheet):
        state = INJURED
    else:
        state = ""
    return replace(gauge, state=state, about=f"{damage} damage taken. Injured at {injured_at(sheet)} damage.")


def insanity(sheet: Sheet[Hero]) -> Gauge:
    value, most = sheet["insanity"], max(sheet["max_insanity"], 0)
    other = _from_elsewhere(sheet, "insanity", sheet.character.insanity)

    def put(character: Hero, wanted: int) -> Hero:
        return character.but(insanity=clamp_count(wanted - other))

    return Gauge("Insanity", value, most, put, state="Mad" if value and value >= most else "", counts_up=True)


def corruption(sheet: Sheet[Hero]) -> Gauge:
    other = _from_elsewhere(sheet, "corruption", sheet.character.corruption)

    def put(character: Hero, wanted: int) -> Hero:
        return character.but(corruption=clamp_number(wanted - other))

    return Gauge("Corruption", sheet["corruption"], None, put, counts_up=True)


def _from_elsewhere(sheet: Sheet[Hero], key: str, played: int) -> int:
    """What the stat has from an ancestry, a dark tradition or an adjustment."""
    return sum(int(step.amount or 0) for step in sheet.stats[key].steps if step.op == "add") - played


def gauges(sheet: Sheet[Hero]) -> list[Gauge]:
    return [health(sheet), insanity(sheet), corruption(sheet)]


def times_cast(character: Hero, spell: Spell) -> int:
    return sum(one.times for one in character.play.cast if fold(one.name) == fold(spell.name))


def _with_cast(character: Hero, spell: Spell, times: int) -> Hero:
    others = [one for one in character.play.cast if fold(one.name) != fold(spell.name)]
    return change(character, cast=[*others, Cast(name=spell.name, times=clamp_count(times))] if times > 0 else others)


def castings_left(sheet: Sheet[Hero], spell: Spell) -> Gauge | None:
    """The gauge of a spell's castings. None for a spell that never runs out, and for an incantation."""
    most = castings(sheet, spell)
    if most is None or spell.incantation:
        return None
    left = max(most - times_cast(sheet.character, spell), 0)
    return Gauge("Castings", left, most, lambda character, value: _with_cast(character, spell, most - value))


def spend(sheet: Sheet[Hero], spell: Spell, character: Hero) -> Hero:
    """Spends one casting of the spell, or uses up the incantation."""
    if spell.incantation and spell in character.spells:
        row = character.spells.index(spell)
        return character.but(spells=character.spells[:row] + character.spells[row + 1 :])
    gauge = castings_left(sheet, spell)
    return _with_cast(character, spell, min(times_cast(character, spell) + 1, gauge.most or 0)) if gauge else character


def rest(sheet: Sheet[Hero]) -> Hero:
    gauge = health(sheet)
    character: Hero = gauge.put(sheet.character, gauge.bounded(gauge.value + max(sheet["healing_rate"], 0)))
    return change(rested(character), cast=())


def initiative(sheet: Sheet[Hero], random: Random) -> int:
    return roll_initiative(sheet, "agility_modifier", random)
