"""All that a Demons of Light character can roll."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from grimsheet.core import dice
from grimsheet.core.dice import MOST_DICE, Dice, DiceError, Faces
from grimsheet.core.gear import WEAPONS, weapons
from grimsheet.core.play_state import clamp_count
from grimsheet.core.quick import QuickAttack
from grimsheet.core.sheet import Sheet
from grimsheet.games.demons_of_light import play
from grimsheet.games.demons_of_light.character import ATTRIBUTES, Adventurer, Category, Gear, Skill, Spell
from grimsheet.games.demons_of_light.checks import attempt, check_options, check_roll, opposed_roll, why_unfit
from grimsheet.games.demons_of_light.odds import MAGIC_DIE, Casting, Check, casting_chances
from grimsheet.games.demons_of_light.sheet import gear_facts
from grimsheet.play.gauges import change
from grimsheet.play.rolls import (
    AMOUNTS,
    Chance,
    Odds,
    Result,
    Roll,
    Rollable,
    RollOption,
    Settings,
    any_dice,
    damage_roll,
    percent,
    sentences,
    spread,
    two_ways,
)
from grimsheet.text.words import counted, number, signed

AdventurerSheet = Sheet[Adventurer]

ATTRIBUTE = RollOption("attribute", "Attribute", ATTRIBUTES[0], choices={key: key.title() for key in ATTRIBUTES})
DEFENSE = RollOption("defense", "Defense")
SHOCK_DIE = 20
_PLACEHOLDER = re.compile(r"\[(sum|dice)\](?: (round|minute|hour|day|mile|pound|question|sentence|word)s\b)?")


def rollables(sheet: AdventurerSheet) -> list[Rollable]:
    character = sheet.character
    carried = weapons(character.inventory)
    typed = character.quick.attacks if character.quick else ()
    held_kinds = {weapon.category for weapon in carried}
    return [
        *(_stat(sheet, key) for key in (*ATTRIBUTES, "save")),
        *(_typed_attack(sheet, one) for one in typed),
        *(_attack(sheet, weapon) for weapon in carried),
        *(_attack(sheet, Gear(name=kind.title(), category=kind)) for kind in WEAPONS if kind not in held_kinds),
        *(_spell(sheet, spell) for spell in character.reached(character.spells)),
        *(_skill(sheet, skill) for skill in character.reached(character.skills)),
        _opposed(sheet),
        _stealth(sheet),
        _shock(sheet),
        _fate(sheet),
        _lunch(sheet),
        any_dice(),
    ]


def _stat(sheet: AdventurerSheet, key: str) -> Rollable:
    stat = sheet.stats[key]

    def make(settings: Settings) -> Roll:
        return check_roll(attempt(sheet, f"{stat.label} check" if key in ATTRIBUTES else stat.label, key, settings))

    return Rollable(key, "Checks", stat.label, stat.text, check_options(sheet), make)


def _skill(sheet: AdventurerSheet, skill: Skill) -> Rollable:
    def make(settings: Settings) -> Roll:
        key, helped = settings["attribute"], (skill.name, sheet.figures["skill_favor"].number)
        return check_roll(attempt(sheet, f"{skill.name} ({key.title()})", key, settings, favor=(helped,)))

    return Rollable(
        f"skill {skill.name}", "Skills", skill.name, "", (ATTRIBUTE, *check_options(sheet)), make, skill.text
    )


def _damage(name: str, line: str, bonus: int = 0, way: str = "Damage") -> tuple[Roll, ...]:
    rolled = dice.damage_of(line)
    return (damage_roll(name, rolled + Dice(plus=bonus), way),) if rolled else ()


def _attack_roll(
    sheet: AdventurerSheet, name: str, key: str, tn: tuple[str, int], damage: tuple[Roll, ...], settings: Settings
) -> Roll:
    one = attempt(sheet, f"{name} attack", key, settings, (tn, ("Defense", -settings["defense"])))
    return check_roll(replace(one, on_success=damage))


def _attack(sheet: AdventurerSheet, weapon: Gear) -> Rollable:
    stat = f"{weapon.category}_tn"
    tn, bonus = sheet.stats[stat], sheet[f"{weapon.category}_damage"]

    def make(settings: Settings) -> Roll:
        damage = _damage(weapon.name, weapon.damage, bonus)
        damage += _damage(weapon.name, weapon.damage_two_hands, bonus, "Two hands")
        attribute = "might" if weapon.category is Category.MELEE else "agility"
        return _attack_roll(sheet, weapon.name, attribute, (tn.label, tn.value or 0), damage, settings)

    options = (DEFENSE, *check_options(sheet))
    key = f"weapon {weapon.name}"
    return Rollable(key, "Attacks", weapon.name, f"TN {tn.text}", options, make, gear_facts(weapon), stat=stat)


def _typed_attack(sheet: AdventurerSheet, attack: QuickAttack) -> Rollable:
    def make(settings: Settings) -> Roll:
        damage = _damage(attack.name, attack.damage)
        return _attack_roll(sheet, attack.name, "might", (attack.name, attack.to_hit), damage, settings)

    options, text = (DEFENSE, *check_options(sheet)), sentences(attack.damage, attack.text)
    return Rollable(f"typed {attack.name}", "Attacks", attack.name, f"TN {number(attack.to_hit)}", options, make, text)


def _opposed(sheet: AdventurerSheet) -> Rollable:
    def make(settings: Settings) -> Roll:
        key = settings["attribute"]
        theirs = Check.of(settings["theirs"], sheet.figures, settings["their_modifier"], settings["their_favor"])
        return opposed_roll(attempt(sheet, f"Opposed {key.title()}", key, settings), theirs)

    theirs = (
        RollOption("theirs", "Their score", 10, AMOUNTS),
        RollOption("their_modifier", "Their mod."),
        RollOption("their_favor", "Their Favor"),
    )
    return Rollable("opposed", "Other", "Opposed check", "", (ATTRIBUTE, *check_options(sheet), *theirs), make)


def _stealth(sheet: AdventurerSheet) -> Rollable:
    def make(settings: Settings) -> Roll:
        check = Check.of(settings["wisdom"], sheet.figures, settings["modifier"] - sheet["stealth"])

        def resolve(faces: Faces) -> Result:
            detail = f"The observer rolls {dice.added(faces)} against TN {number(check.tn)}."
            noticed = check.tier(sum(faces)).succeeds
            return Result("Noticed", "bad", detail) if noticed else Result("Unnoticed", "good", detail)

        hidden = sum((share for tier, share in check.chances().items() if not tier.succeeds), Fraction())
        working = f"Your Stealth of {number(sheet['stealth'])} comes off their Wisdom."
        return Roll("Stealth", check.sides, resolve, two_ways("Unnoticed", "Noticed", hidden), working)

    options = (RollOption("wisdom", "Their Wisdom", 10, AMOUNTS), RollOption("modifier", "Their modifier"))
    return Rollable("stealth", "Other", "Stealth", sheet.stats["stealth"].text, options, make)


def _shock(sheet: AdventurerSheet) -> Rollable:
    most = sheet["max_hp"]

    def resolve(faces: Faces) -> Result:
        detail = f"{faces[0]} against Max HP {number(most)}."
        return Result("Survives", "good", detail) if faces[0] <= most else Result("Succumbs", "bad", detail)

    odds = two_ways("Survives", "Succumbs", Fraction(max(min(most, SHOCK_DIE), 0), SHOCK_DIE))
    roll = Roll("System Shock", (SHOCK_DIE,), resolve, odds, f"A d20, at most your Max HP of {number(most)}.")
    return Rollable("max_hp", "Other", roll.title, number(most), (), lambda _: roll)


def _die(sheet: AdventurerSheet, figure: str) -> Dice:
    return Dice((max(min(sheet.figures[figure].number, dice.MOST_SIDES), 1),))


def _spend(field: str, count: int, most: int | None, character: Adventurer) -> Adventurer:
    return change(character, **{field: clamp_count(min(getattr(character.play, field) + count, most or 0))})


def _fate(sheet: AdventurerSheet) -> Rollable:
    gauge, rolled = play.fate_dice(sheet), _die(sheet, "fate_die")
    spend = partial(_spend, "fate_dice_spent", 1, gauge.most)

    def resolve(faces: Faces) -> Result:
        return Result(str(faces[0]), "ink", f"{rolled.worked(faces)}. One Fate Die is spent.", spend)

    unknown = sheet.stats["fate_dice"].value is None
    if gauge.value:
        warning = ""
    elif unknown:
        warning = "Enter your Fate Dice on the Sheet page."
    else:
        warning = "No Fate Die is left."
    working = "The text does not say what a Fate Die does: your table decides."
    roll = Roll("Fate Die", rolled.sides, resolve, spread(rolled.ways()), working, "Spend and roll", warning)
    return Rollable("fate_dice", "Other", roll.title, "" if unknown else f"{gauge.value} left", (), lambda _: roll)


def _lunch(sheet: AdventurerSheet) -> Rollable:
    rolled, gauge = _die(sheet, "lunch_die") + Dice(plus=sheet.character.level), play.hp(sheet)

    def resolve(faces: Faces) -> Result:
        value = play.healed(sheet, rolled.total(faces))
        detail = sentences(rolled.worked(faces), f"HP {number(gauge.value)} → {number(value)}")
        return Result(f"Heals {value - gauge.value}", "good", detail, lambda character: gauge.put(character, value))

    def make(_: Settings) -> Roll:
        working = f"Heals {rolled.text}. From below 0, HP comes only to 0."
        return Roll("Lunch", rolled.sides, resolve, spread(rolled.ways()), working, "Eat and roll")

    return Rollable("lunch", "Other", "Lunch", rolled.text, (), make)


def _spell(sheet: AdventurerSheet, spell: Spell) -> Rollable:
    gauge = play.magic_dice(sheet)
    options = [RollOption("dice", "Magic Dice", 1, range(1, min(max(gauge.most or 0, 1), MOST_DICE) + 1))]
    if sheet.character.attainment_rank:
        options.append(RollOption("bonus", f"Add the MD bonus, {signed(sheet['md_bonus'])}", False))
    text = sentences(spell.range, spell.duration, spell.text)
    return Rollable(f"spell {spell.name}", "Spells", spell.name, "", tuple(options), partial(_cast, sheet, spell), text)


def _cast(sheet: AdventurerSheet, spell: Spell, settings: Settings) -> Roll:
    count, gauge, returns = settings["dice"], play.magic_dice(sheet), sheet.figures["magic_die_returns"].number
    if count < 1:
        raise DiceError("A spell takes at least one Magic Die.")
    rolled = Dice((MAGIC_DIE,) * count, sheet["md_bonus"] if settings.get("bonus") else 0)

    def resolve(faces: Faces) -> Result:
        casting, total, spent = Casting.of(faces), rolled.total(faces), sum(face > returns for face in faces)
        details = (
            spell.range and f"Range: {spell.range}",
            spell.duration and f"Duration: {spell.duration}",
            spell.text,
        )
        text = _fill_placeholders(sentences(*details), {"sum": total, "dice": count})
        outcome = f"Sum {total}" + ("" if casting is Casting.CLEAN else f", and a {casting}")
        detail = sentences(rolled.worked(faces), f"Magic Dice: {count - spent} back, {spent} spent", text)
        spend = partial(_spend, "magic_dice_spent", spent, gauge.most)
        return Result(outcome, "good" if casting is Casting.CLEAN else "bad", detail, spend)

    chances = casting_chances(count)
    bars = [Chance(way.label, share, "good" if way is Casting.CLEAN else "bad") for way, share in chances.items()]
    bars.append(Chance("All come back", Fraction(max(min(returns, MAGIC_DIE), 0), MAGIC_DIE) ** count))
    odds = Odds(f"Clean {percent(chances[Casting.CLEAN])}", tuple(bars))
    working = f"Dice showing 1–{returns} come back. Doubles are a mishap, triples a doom."
    short = f"You have {counted(gauge.value, 'Magic Die', 'Magic Dice')} left." if count > gauge.value else ""
    return Roll(spell.name, rolled.sides, resolve, odds, working, "Cast", why_unfit(sheet) or short)


def _fill_placeholders(text: str, values: dict[str, int]) -> str:
    """Fills in a spell's [sum] and [dice]: "[dice] hours" becomes "1 hour" or "2 hours"."""
    return _PLACEHOLDER.sub(lambda at: counted(values[at[1]], at[2]) if at[2] else str(values[at[1]]), text)
