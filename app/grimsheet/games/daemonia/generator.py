"""Makes the choices of a daemon or a hunter."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from grimsheet.content.npc_chooser import FAVORED, NpcChooser
from grimsheet.core.record import Word
from grimsheet.core.sheet import Sheet
from grimsheet.games.daemonia import corruption, edits
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Gear, Metamorphosis, Skill, Spell
from grimsheet.games.daemonia.skills import barred, missing, open_masteries, pool_of, why_not
from grimsheet.games.daemonia.spells import why_not_spell
from grimsheet.games.daemonia.terms import Intelligence, Kind, Organ, Pool, Size, SkillType, stand_in
from grimsheet.text.errors import GrimsheetError

W = TypeVar("W", bound=Word)

ATTRIBUTE_FIELDS = ("kind", "size", "intelligence", "points", "hunter_attribute")
NEW_METAMORPHOSIS = 40  # the chance in a hundred that a later corruption gives one
# Points that go into as few skills as they can, so that an NPC's card is about its own tree.
SIDELINES = (Pool.HUNTER, Pool.FAMILIAR)
FAMILIARS = (
    "Ash",
    "Bramble",
    "Cinder",
    "Gristle",
    "Moth",
    "Nettle",
    "Pitch",
    "Rook",
    "Soot",
    "Tallow",
    "Thorn",
    "Wick",
)


def traits(chooser: NpcChooser) -> Mapping[str, Sequence[str]]:
    if chooser.favors(Kind.HUNTER):
        return {}
    return {
        "size": [one.label for one in Size],
        "intelligence": [one.label for one in Intelligence],
        "metamorphosis": [one.name for one in chooser.offered(Metamorphosis)],
    }


def name_table(character: Being) -> str:
    return character.kind


def begin(character: Being, chooser: NpcChooser) -> Being:
    if character.points:  # its attributes are locked, and its body with them
        return character
    if chooser.favors(Kind.HUNTER):
        return character.but(kind=Kind.HUNTER)
    mind = Intelligence(chooser.traits["intelligence"]) if "intelligence" in chooser.traits else None
    sizes = [one for one in Size if one is not Size.HUMONGOUS or mind in (None, Intelligence.BEAST)]
    size = Size(chooser.traits["size"]) if "size" in chooser.traits else _pick_word(sizes, chooser)
    if size not in sizes:
        raise GrimsheetError("Only a beast can be Humongous.")
    minds = [Intelligence.BEAST] if size is Size.HUMONGOUS else list(Intelligence)
    return character.but(size=size, intelligence=mind or _pick_word(minds, chooser))


def _pick_word(words: Sequence[W], chooser: NpcChooser) -> W:
    return chooser.random.choice([one for one in words if chooser.favors(one)] or words)


def finish(sheet: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    character = sheet.character
    # One that has bought nothing yet grows level by level, so that each choice is one that it could have made then.
    fresh = not (character.points or character.skills or character.spells or character.corruptions)
    for level in range(1 if fresh else character.level, character.level + 1):
        sheet = sheet.game.evaluate(sheet.character.but(level=level))
        if sheet.problems or level == character.level:
            sheet = _spells(_skills(_points(_corruptions(sheet, chooser), chooser), chooser), chooser)
    return sheet if character.inventory else chooser.equip(sheet, Gear, _kind, edits.pick_up)


def _corruptions(sheet: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    while stage := next((one for one in corruption.reached(sheet.character, sheet.figures) if one.is_open), None):
        character, chosen = sheet.character, None
        if stage.first or chooser.chance(NEW_METAMORPHOSIS):
            offered = chooser.offered(Metamorphosis)
            options = [one for one in offered if not corruption.why_not_metamorphosis(character, stage, one)]
            chosen = chooser.asked("metamorphosis", options) or chooser.pick(options)
        if stage.first and chosen is None:
            break
        sheet = sheet.game.evaluate(edits.choose_corruption(character, stage, chosen))
    return sheet


def _points(sheet: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    while options := [one for one in sheet.character.attributes if not edits.why_not_point(sheet, one)]:
        # Softened, since five points are all that tells two daemons of one size apart.
        chosen = chooser.draw(options, lambda one: chooser.want(one) ** 0.7)
        sheet = sheet.game.evaluate(edits.spend_point(sheet, chosen))
    character = sheet.character
    if character.thinks_as(Intelligence.HIGH_IQ) and character.hunter_attribute is None:
        best = max(character.attributes, key=lambda one: sheet[one])
        return sheet.game.evaluate(character.but(hunter_attribute=best))
    return sheet


def _skills(sheet: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    while skill := _next_skill(sheet, chooser, familiar=False):
        unbonded = sheet.character.familiar is None
        character = edits.learn(sheet, skill)
        if unbonded and character.familiar:
            character = _familiar(character, chooser)
        sheet = sheet.game.evaluate(character)
    if any(skill.bonds_familiar for skill, _ in sheet.character.taken().values()) and not sheet.character.familiar:
        sheet = sheet.game.evaluate(_familiar(edits.bond_familiar(sheet), chooser))
    while sheet.character.bonded and (skill := _next_skill(sheet, chooser, familiar=True)):
        sheet = sheet.game.evaluate(edits.learn(sheet, skill, familiar=True))
    return sheet


def _familiar(character: Being, chooser: NpcChooser) -> Being:
    return edits.change_familiar(
        character,
        name=chooser.random.choice(FAMILIARS),
        organ=chooser.random.choice(list(Organ)),
        metamorphosis=chooser.pick(chooser.offered(Metamorphosis)),
    )


def _next_skill(sheet: Sheet[Being], chooser: NpcChooser, familiar: bool) -> Skill | None:
    """Draws the next skill to take. Masteries come last, since most need a skill that the points have yet to buy."""
    character = sheet.character
    taken = character.taken(familiar)
    for pool in [Pool.FAMILIAR] if familiar else [Pool.SKILL, Pool.HUNTER, Pool.MASTERY]:
        if pool.left not in sheet.stats or sheet[pool.left] < 1:
            continue
        skills = open_masteries(character) if pool is Pool.MASTERY else _paid_from(pool, character, chooser)
        # `why_not` has the last word, but is too slow to ask of a whole catalog.
        near = [one for one in skills if not barred(character, one, familiar) and not missing(one, taken)]
        if options := [one for one in near if not why_not(sheet, one, familiar)]:
            if pool in SIDELINES:
                options = [one for one in options if one.key in taken] or _with_most_ranks(options, sheet[pool.left])
            return chooser.draw(options, lambda one: _skill_weight(one, character, taken, chooser))
    return None


def _with_most_ranks(skills: Sequence[Skill], points: int) -> list[Skill]:
    """The skills that can take the most of these points."""
    most = max(min(one.limit, points) for one in skills)
    return [one for one in skills if min(one.limit, points) == most]


def _paid_from(pool: Pool, character: Being, chooser: NpcChooser) -> list[Skill]:
    """The skills that this pool pays for. A daemon leaves bonding with familiars to hunters."""
    familiar = pool is Pool.FAMILIAR
    known = {one.name: one for one in (*chooser.offered(Skill), *character.listed_skills(familiar))}.values()
    paid = [one for one in known if pool_of(character, one, familiar) is pool]
    return [one for one in paid if not (one.bonds_familiar and character.is_daemon)]


def _skill_weight(skill: Skill, character: Being, taken: Mapping[str, object], chooser: NpcChooser) -> float:
    branch = chooser.want(stand_in(character.kind, skill.branch)) ** 2 if skill.branch else 0.1
    # A new skill deeper in the tree is worth more than a second rank.
    if skill.key in taken:
        depth = 0.4
    elif skill.needs or skill.type is SkillType.MASTERY:
        depth = 3
    else:
        depth = 1
    foreign = 0.2 if character.is_daemon and skill.is_hunters else 1
    if chooser.favors(skill.name) and skill.key not in taken:
        named = FAVORED**2
    elif skill.is_users_own:
        named = 3
    else:
        named = 1
    return float(branch * depth * foreign * named)


def _spells(sheet: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    """Adds spells for a caster only, since free Hexis is no open choice, and no more than a GM can keep in mind."""
    most = 1 + sheet.character.level // 2
    if not sheet.character.thinks_as(Intelligence.HIGH_IQ):
        most += 1
    while chooser.role.casts and len(sheet.character.spells) < most:
        known = {one.name for one in sheet.character.spells}
        spell = chooser.pick(
            one for one in chooser.offered(Spell) if one.name not in known and not why_not_spell(sheet, one)
        )
        if spell is None:
            break
        sheet = sheet.game.evaluate(edits.keep_spell(sheet, spell))
    return sheet


def _kind(item: Gear) -> str:
    if item.damage:
        return "melee" if item.range == "melee" else "ranged"
    if item.ammo:
        return "ammo"
    stats = {effect.stat for effect in item.effects}
    if "dr" in stats:
        return "armor"
    return "shield" if "ac" in stats else "gear"
