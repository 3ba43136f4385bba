"""All that a Demon Lord character can roll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from grimsheet.core import dice
from grimsheet.core.dice import Dice, DiceError, Faces
from grimsheet.core.quick import QuickAttack
from grimsheet.core.sheet import Sheet
from grimsheet.core.stat import Stat
from grimsheet.games.demon_lord import gear, play
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import Profession, Spell, SpellType
from grimsheet.games.demon_lord.magic import castable
from grimsheet.games.demon_lord.odds import BOON_DIE, Check
from grimsheet.games.demon_lord.rule_tables import maneuvers
from grimsheet.games.demon_lord.sheet import about
from grimsheet.games.demon_lord.terms import TERMS, Attribute, Edition, boons_text, worded
from grimsheet.play.gauges import change
from grimsheet.play.rolls import (
    AMOUNTS,
    MODIFIER,
    Odds,
    Result,
    Roll,
    Rollable,
    RollOption,
    Settings,
    any_dice,
    damage_roll,
    itemized,
    sentences,
    sources,
    sum_roll,
    two_ways,
)
from grimsheet.text.words import dotted, listed, number, signed

HeroSheet = Sheet[Hero]
Parts = Sequence[tuple[str, int]]

BODILY = (Attribute.STRENGTH, Attribute.AGILITY)
SMITE = "Smite"
BOONS = range(21)


@dataclass(frozen=True)
class Attempt:
    """A d20 roll, before the player's own settings."""

    title: str
    modifier: tuple[str, int]
    boons: Parts  # negative for complications
    damage: Dice | None = None
    name: str = ""  # of what deals the damage
    edit: Callable[[Hero], Hero] = lambda character: character


def rollables(sheet: HeroSheet) -> list[Rollable]:
    character = sheet.character
    known, written = castable(character)
    return [
        *(_challenge(sheet, key) for key in (*Attribute, "perception")),
        *(_typed_attack(sheet, one) for one in (character.quick.attacks if character.quick else ())),
        *(_weapon(sheet, attack) for attack in gear.attacks(sheet)),
        _other_attack(sheet),
        *(_spell(sheet, spell) for spell in (*known, *written)),
        *(_profession(sheet, one) for one in character.professions),
        _healing(sheet),
        any_dice(),
    ]


def _options(sheet: HeroSheet) -> tuple[RollOption, ...]:
    character = sheet.character
    options = (
        RollOption("boons", TERMS[character.edition].boons.title(), span=BOONS),
        RollOption("banes", TERMS[character.edition].banes.title(), span=BOONS),
        MODIFIER,
    )
    if sheet["round_boons"] <= 0:
        return options
    used = character.play.round_boons_turn == character.play.turn
    offer = f"{_round_boons(sheet)[0]}: {boons_text(sheet['round_boons'], character.edition)}"
    if used:
        offer += " (used this turn)"
    return (*options, RollOption("once", offer, False))


def _round_boons(sheet: HeroSheet) -> tuple[str, int]:
    return listed([label for label, _ in sources(sheet.stats["round_boons"])]), sheet["round_boons"]


def _attack_options(sheet: HeroSheet) -> tuple[RollOption, ...]:
    choices = {"": "None"} | {one.name: one.name for one in maneuvers()}
    target = RollOption("target", "Target", sheet.figures["challenge"].number, AMOUNTS)
    return (target, *_options(sheet), RollOption("maneuver", "Maneuver", "", choices=choices))


def _attribute_option(sheet: HeroSheet) -> RollOption:
    return RollOption(
        "attribute", "Attribute", Attribute.STRENGTH, choices={one: sheet.infos[one].label for one in Attribute}
    )


def _modifier(sheet: HeroSheet, key: str) -> tuple[str, int]:
    value = sheet[key] - sheet.figures["average"].number if key == "perception" else sheet[f"{key}_modifier"]
    return sheet.stats[key].label, value


def _banes(sheet: HeroSheet, key: str) -> Parts:
    """The complications from afflictions and, on Strength and Agility rolls, from what is carried."""
    keys = ("roll_banes", "body_banes", "burden_banes") if key in BODILY else ("roll_banes",)
    return [part for one in keys for part in sources(sheet.stats[one], -1)]


def _incapacitated_warning(sheet: HeroSheet) -> str:
    return f"{sheet.character.title} is incapacitated." if play.health(sheet).state == play.INCAPACITATED else ""


def _roll(sheet: HeroSheet, one: Attempt, settings: Settings) -> Roll:
    """Makes the d20 roll for an attempt. It is an attack if `settings` has a target."""
    edition, once = sheet.character.edition, bool(settings.get("once"))
    maneuver = next((each for each in maneuvers() if each.name == settings.get("maneuver")), None)
    boons = list(one.boons)
    if once:
        boons.append(_round_boons(sheet))
    if maneuver:
        boons.append((maneuver.name, -sheet.figures["maneuver"].number))
    boons += [(TERMS[edition].boons, settings["boons"]), (TERMS[edition].banes, -settings["banes"])]
    left = max(min(sum(amount for _, amount in boons), dice.MOST_DICE - 1), 1 - dice.MOST_DICE)
    check = Check(
        settings.get("target", sheet.figures["challenge"].number), one.modifier[1] + settings["modifier"], left
    )
    good, bad = ("Hit", "Miss") if "target" in settings else ("Success", "Failure")
    maneuver_text = f"{maneuver.name}: {worded(maneuver.text, edition)}" if maneuver else ""
    damage = one.damage
    if maneuver and maneuver.name == SMITE:
        damage = (damage or Dice()) + Dice((BOON_DIE,) * sheet.figures["smite"].number)

    def edit(character: Hero) -> Hero:
        return one.edit(change(character, round_boons_turn=character.play.turn) if once else character)

    def resolve(faces: Faces) -> Result:
        if not check.succeeds(faces):
            return Result(bad, "bad", sentences(_dice_text(check, faces, edition)), edit)
        then = (damage_roll(one.name, damage),) if damage else ()
        return Result(good, "good", sentences(_dice_text(check, faces, edition), maneuver_text), edit, then)

    added = itemized([one.modifier, ("modifier", settings["modifier"])])
    working = sentences(
        f"d20{signed(check.modifier)} against {number(check.target)}" + (f": {added}" if added else ""),
        itemized(boons) and f"{boons_text(left, edition) or 'All cancel'}: {itemized(boons)}",
        maneuver_text,
    )
    title = f"{one.title} ({maneuver.name})" if maneuver else one.title
    return Roll(
        title, check.sides, resolve, two_ways(good, bad, check.chance()), working, warning=_incapacitated_warning(sheet)
    )


def _dice_text(check: Check, faces: Faces, edition: Edition) -> str:
    parts = [faces[0], *filter(None, (check.modifier, check.swing(faces)))]
    extra = (
        f"Rolled {faces[0]}, and {listed([str(face) for face in faces[1:]])} for {boons_text(check.boons, edition)}: "
    )
    return f"{extra if check.boons else ''}{dice.added(parts)} against {number(check.target)}"


def _challenge(sheet: HeroSheet, key: str) -> Rollable:
    modifier, preview = _modifier(sheet, key), sheet.character.edition is Edition.PREVIEW

    def make(settings: Settings) -> Roll:
        title = f"{modifier[0]} {settings.get('kind', 'challenge')} roll"
        return _roll(sheet, Attempt(title, modifier, _banes(sheet, key)), settings)

    kind = RollOption("kind", "Kind", "action", choices={"action": "Action", "reaction": "Reaction"})
    options = (kind, *_options(sheet)) if preview else _options(sheet)
    group = "Action and reaction rolls" if preview else "Challenge rolls"
    return Rollable(str(key), group, modifier[0], signed(modifier[1]), options, make, stat=f"{key}_modifier")


def _profession(sheet: HeroSheet, profession: Profession) -> Rollable:
    def make(settings: Settings) -> Roll:
        modifier = _modifier(sheet, settings["attribute"])
        boons = [(profession.name, sheet.figures["profession"].number), *_banes(sheet, settings["attribute"])]
        return _roll(sheet, Attempt(f"{profession.name} ({modifier[0]})", modifier, boons), settings)

    options, name = (_attribute_option(sheet), *_options(sheet)), profession.name
    return Rollable(f"profession {name}", "Professions", name, "", options, make, about(sheet, profession))


def _weapon(sheet: HeroSheet, attack: gear.Attack) -> Rollable:
    name = attack.weapon.name
    boons = sources(Stat(sheet.infos["weapon_boons"], attack.steps))
    one = Attempt(f"{name} attack", _modifier(sheet, attack.attribute), boons, _damage(sheet, attack), name)
    make, text = partial(_roll, sheet, one), dotted(attack.damage, gear.traits(attack.weapon))
    return Rollable(f"weapon {name}", "Attacks", name, signed(attack.modifier), _attack_options(sheet), make, text)


def _damage(sheet: HeroSheet, attack: gear.Attack) -> Dice | None:
    """The attack's damage dice.

    Its line is not parsed: words may stand between the weapon's dice and the extra ones.
    """
    own, extra = dice.damage_of(attack.weapon.damage), sheet["weapon_dice"]
    try:
        return (own or Dice()) + Dice((BOON_DIE,) * min(extra, dice.MOST_DICE + 1)) if extra > 0 else own
    except DiceError:
        return None


def _typed_attack(sheet: HeroSheet, attack: QuickAttack) -> Rollable:
    name, boons = attack.name, [*sources(sheet.stats["weapon_boons"]), *_banes(sheet, Attribute.STRENGTH)]
    make = partial(
        _roll, sheet, Attempt(f"{name} attack", (name, attack.to_hit), boons, dice.damage_of(attack.damage), name)
    )
    text = sentences(attack.damage, attack.text)
    return Rollable(f"typed {name}", "Attacks", name, signed(attack.to_hit), _attack_options(sheet), make, text)


def _other_attack(sheet: HeroSheet) -> Rollable:
    def make(settings: Settings) -> Roll:
        modifier, boons = _modifier(sheet, settings["attribute"]), _banes(sheet, settings["attribute"])
        return _roll(sheet, Attempt(f"{modifier[0]} attack", modifier, boons, name="Attack"), settings)

    return Rollable(
        "attack", "Attacks", "Any other attack", "", (*_attack_options(sheet), _attribute_option(sheet)), make
    )


def _spell(sheet: HeroSheet, spell: Spell) -> Rollable:
    gauge, name, text = play.castings_left(sheet, spell), spell.own_name or spell.name, about(sheet, spell)
    spend, rolled = partial(play.spend, sheet, spell), dice.find(spell.text)
    if spell.incantation:
        group, facts, cost = "Incantations", "once", "The incantation is used up"
    elif gauge:
        group, facts, cost = "Spells", gauge.text, "One casting is spent"
    else:
        group, facts, cost = "Spells", "at will", "It never runs out"
    warning = _incapacitated_warning(sheet) or (
        "No casting is left until you rest." if gauge and not gauge.value else ""
    )

    def make(settings: Settings) -> Roll:
        if not settings.get("attack"):
            result = Result("Cast", "good", sentences(cost), spend, _effect(name, spell, rolled))
            return Roll(name, (), lambda _: result, Odds(), sentences(cost), "Cast", warning)
        tradition = sheet.character.tradition(spell.tradition)
        key = tradition.attribute if tradition else Attribute.INTELLECT
        boons = [*sources(sheet.stats["spell_boons"]), *_banes(sheet, key)]
        roll = _roll(sheet, Attempt(name, _modifier(sheet, key), boons, rolled, name, spend), settings)
        return replace(roll, working=sentences(roll.working, cost), verb="Cast", warning=warning)

    # Some attack spells simply strike, or have their target roll instead.
    aimed = RollOption("attack", "With an attack roll", "attack" in spell.text.lower() or not rolled)
    options = (*_attack_options(sheet), aimed) if spell.type is SpellType.ATTACK else ()
    return Rollable(f"{group} {spell.name}", group, name, facts, options, make, sentences(spell.line, text), gauge)


def _effect(name: str, spell: Spell, rolled: Dice | None) -> tuple[Roll, ...]:
    if rolled is None:
        return ()
    return (damage_roll(name, rolled) if spell.type is SpellType.ATTACK else sum_roll(name, rolled),)


def _healing(sheet: HeroSheet) -> Rollable:
    gauge, rate = play.health(sheet), max(sheet["healing_rate"], 0)

    def make(settings: Settings) -> Roll:
        value = gauge.bounded(gauge.value + rate * settings["halves"] // 2)
        detail = f"Healing Rate {rate}. Health {gauge.value} → {value}."
        result = Result(f"Heals {value - gauge.value}", "good", detail, lambda character: gauge.put(character, value))
        return Roll("Healing", (), lambda _: result, Odds(), detail, "Heal")

    option = RollOption("halves", "Healing Rate", 2, choices={1: "Half", 2: "Once", 4: "Twice"})
    return Rollable("healing_rate", "Other", "Healing", str(rate), (option,), make)
