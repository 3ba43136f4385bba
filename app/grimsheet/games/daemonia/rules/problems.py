"""Broken rules and open choices, in plain words."""

from collections.abc import Iterator

from grimsheet.core.sheets.ledger import Ledger
from grimsheet.core.sheets.sheet import UNSPENT, Problem, Sheet
from grimsheet.core.stats.figures import Figures
from grimsheet.core.story_edits import OFFER
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.rules import body, corruption, skills
from grimsheet.games.daemonia.rules.gates import Standing
from grimsheet.games.daemonia.rules.spells import spell_barred
from grimsheet.games.daemonia.terms import Attribute, Intelligence, Pool, Size, SkillType
from grimsheet.text.words import counted, fold, listed

POWERS = "hexis-powers"  # their place

# Each pool's code for overspending, and where it is spent.
_POOLS = {
    Pool.ATTRIBUTE: ("too-many-points", "attributes"),
    Pool.SKILL: ("too-many-skills", "skills"),
    Pool.HUNTER: ("too-many-skills", "hunter-skills"),
    Pool.MASTERY: ("too-many-masteries", "masteries"),
    Pool.HEXIS: ("too-many-spells", "spells"),
    Pool.FAMILIAR: ("too-many-skills", "familiar-skills"),
}


def problems(standing: Standing, ledger: Ledger) -> Iterator[Problem]:
    character, figures = standing.character, standing.figures
    if character.is_humongous and character.intelligence is not Intelligence.BEAST:
        yield Problem("size-needs-beast", "Only a beast can be Humongous.", "size")
    yield from _corruptions(character, figures)
    yield from _attributes(character, figures)
    if character.thinks_as(Intelligence.HIGH_IQ) and character.hunter_attribute is None:
        yield Problem(UNSPENT, "Choose the attribute that pays for hunter skills.", "hunter-attribute")
    yield from _pools(standing, ledger)
    yield from _skills(standing, familiar=False)
    yield from _familiar(standing)
    for spell in character.reached(character.spells):
        if why := spell_barred(character, figures, spell):
            yield Problem("spell-barred", f"{spell.name}: {why}", "spells")
    if "max_ammo" in ledger.stats and ledger["ammo_carried"] > max(ledger["max_ammo"], 0):
        message = f"You carry {ledger['ammo_carried']} ammo, but have room for {ledger['max_ammo']}."
        yield Problem("too-much-ammo", message, "inventory")


def power_offers(sheet: Sheet[Being]) -> list[Problem]:
    """Returns a line of To do while a metamorphosis has a Hexis power that could be taken. Spare Hexis is no fault."""
    character = sheet.character
    if character.quick or character.is_untrained or not character.metamorphoses:
        return []
    if all(skills.why_not(sheet, power) for power in skills.known_powers(sheet)):
        return []
    return [Problem(OFFER, f"Take Hexis powers: {sheet[Pool.HEXIS.left]} Hexis left.", POWERS)]


def _attributes(character: Being, figures: Figures) -> Iterator[Problem]:
    cap = body.cap(character, figures)
    for key in Attribute:
        if character.spent(key) and (why := body.points_barred(character, key)):
            yield Problem("attribute-barred", why, "attributes")
        if key in character.attributes and (score := body.bought_score(character, figures, key)) > cap:
            message = f"{key.label} is {score}, but at level {character.level} the most is {cap}."
            yield Problem("attribute-cap", message, "attributes")


def _corruptions(character: Being, figures: Figures) -> Iterator[Problem]:
    seen = set()
    for stage in corruption.reached(character, figures):
        if not character.is_daemon:
            yield Problem("too-many-corruptions", "A hunter has no corruption.", "corruptions")
            return
        if stage.is_open:
            choice = "a metamorphosis" if stage.first else f"what the corruption of level {stage.level} gives"
            yield Problem(UNSPENT, f"Choose {choice}.", "corruptions")
        elif not stage.milestone and not stage.consumed:
            message = f"The corruption of level {stage.level} comes from no milestone and no consumed hunter."
            yield Problem("too-many-corruptions", message, "corruptions")
        if stage.metamorphosis:
            if fold(name := stage.metamorphosis.name) in seen:
                yield Problem("same-metamorphosis", f"{name} is chosen twice, and counts once.", "corruptions")
            seen.add(fold(name))


def _pools(standing: Standing, ledger: Ledger) -> Iterator[Problem]:
    for pool, (code, place) in _POOLS.items():
        left = ledger[pool.left] if pool.left in ledger.stats else 0
        if left < 0 and (used := ledger[pool] - left) > 0:
            message = f"{counted(used, f'{pool.unit} is', f'{pool.unit}s are')} used, but you have {ledger[pool]}."
            yield Problem(code, message, place)
        elif left > 0 and pool is Pool.MASTERY:
            if skills.open_masteries(standing):
                yield Problem(UNSPENT, f"Fill {counted(left, pool.unit)}.", place)
        elif left > 0 and pool is not Pool.HEXIS:
            yield Problem(UNSPENT, f"Spend {counted(left, pool.unit)}.", place)


def _skills(standing: Standing, familiar: bool) -> Iterator[Problem]:
    character = standing.character
    taken, place = character.taken(familiar), "familiar-skills" if familiar else "broken-skills"
    for skill, ranks in taken.values():
        if why := skills.barred(character, skill, familiar):
            yield Problem("skill-barred", f"{skill.name}: {why}", place)
        if skill.type is not SkillType.BASIC_ATTACK and (why := standing.why_gated(skill, familiar)):
            yield Problem("skill-locked", f"{skill.name}: {why}", place)
        if lacking := skills.missing(skill, taken):
            yield Problem("needs-skill", f"{skill.name} needs {listed(lacking)}.", place)
        if ranks > skill.limit:
            yield Problem("too-many-ranks", f"{skill.name} has {ranks} ranks, but the most is {skill.limit}.", place)
    if circle := skills.in_a_circle(skill for skill, _ in taken.values()):
        names = listed([skill.name for skill in circle])
        yield Problem("needs-skill", f"The prerequisites of {names} go round in a circle.", place)


def _familiar(standing: Standing) -> Iterator[Problem]:
    character = standing.character
    familiar, bond = character.bonded, any(skill.bonds_familiar for skill, _ in character.taken().values())
    if familiar is None:
        if bond:
            yield Problem(UNSPENT, "Bond a familiar.", "familiar")
        return
    if not bond:
        yield Problem("needs-skill", "A familiar needs the skill Familiar Bond.", "familiar")
    if familiar.size is Size.HUMONGOUS and familiar.intelligence is not Intelligence.BEAST:
        yield Problem("size-needs-beast", "Only a beast can be a Humongous familiar.", "familiar")
    yield from _skills(standing, familiar=True)
