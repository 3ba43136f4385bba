"""Makes the choices of a daemon or a hunter."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from grimsheet.content.npc_chooser import COMMON, FAVORED, NpcChooser, is_best, is_poor, preferring
from grimsheet.content.npc_gear import GearRules, equip
from grimsheet.content.roles import Promise
from grimsheet.core.actions.action import AddsTo
from grimsheet.core.records.record import Word
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Gear, Metamorphosis, Skill, Spell, Use
from grimsheet.games.daemonia.rules import corruption, edits
from grimsheet.games.daemonia.rules.actions import HOSTILE
from grimsheet.games.daemonia.rules.gates import standing
from grimsheet.games.daemonia.rules.skills import Taken, barred, missing, open_masteries, pool_of, why_not
from grimsheet.games.daemonia.rules.spells import why_not_spell
from grimsheet.games.daemonia.terms import (
    AMMO,
    HUNTER_TREE,
    ORGAN_BRANCHES,
    TIER_LEVELS,
    Attribute,
    Intelligence,
    Kind,
    Organ,
    Pool,
    Size,
    SkillType,
    stand_in,
)
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold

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
        "size": [size.label for size in Size],
        "intelligence": [intelligence.label for intelligence in Intelligence],
        "metamorphosis": [metamorphosis.name for metamorphosis in chooser.offered(Metamorphosis)],
    }


def name_table(character: Being) -> str:
    return character.kind


def begin(character: Being, chooser: NpcChooser) -> Being:
    if character.points:  # its attributes are locked, and its body with them
        return character
    if chooser.favors(Kind.HUNTER):
        return character.but(kind=Kind.HUNTER)
    mind = Intelligence(chooser.traits["intelligence"]) if "intelligence" in chooser.traits else None
    sizes = [option for option in Size if option is not Size.HUMONGOUS or mind in (None, Intelligence.BEAST)]
    size = Size(chooser.traits["size"]) if "size" in chooser.traits else _pick_word(sizes, chooser)
    if size not in sizes:
        raise GrimsheetError("Only a beast can be Humongous.")
    minds = [Intelligence.BEAST] if size is Size.HUMONGOUS else list(Intelligence)
    return character.but(size=size, intelligence=mind or _pick_word(minds, chooser))


def _pick_word(words: Sequence[W], chooser: NpcChooser) -> W:
    return chooser.random.choice([word for word in words if chooser.favors(word)] or words)


def finish(sheet: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    character = sheet.character
    if character.is_untrained:
        sheet = _at_level(_points(_corruptions(_at_level(sheet, 1), chooser), chooser), character.level)
        return sheet if character.inventory else equip(sheet, chooser, GEAR)
    # A new character grows level by level, so that each choice is one that it could have made then.
    fresh = not (character.points or character.skills or character.spells or character.corruptions)
    levels = range(1 if fresh else character.level, character.level + 1)
    for level in levels:
        sheet = _points(_corruptions(_at_level(sheet, level), chooser), chooser)
    # Skills come last, so that they can suit the attributes and the weapons that it ends with.
    grown = sheet = sheet if character.inventory else equip(sheet, chooser, GEAR)
    # What it earns just before its highest tier opens is saved for that tier.
    opens = max(level for level in TIER_LEVELS if level <= character.level)
    for level in levels:
        if level in (1, character.level) or not opens - 2 <= level < opens:
            sheet = _powers(_spells(_skills(_at_level(sheet, level), grown, chooser), grown, chooser), grown, chooser)
    return sheet


def _at_level(sheet: Sheet[Being], level: int) -> Sheet[Being]:
    return sheet if sheet.character.level == level else sheet.game.evaluate(sheet.character.but(level=level))


def _corruptions(sheet: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    while stage := next(
        (reached for reached in corruption.reached(sheet.character, sheet.figures) if reached.is_open), None
    ):
        character, chosen = sheet.character, None
        if stage.first or chooser.chance(NEW_METAMORPHOSIS):
            offered = chooser.offered(Metamorphosis)
            options = [option for option in offered if not corruption.why_not_metamorphosis(character, stage, option)]
            chosen = chooser.asked("metamorphosis", options) or chooser.pick(chooser.varied(options))
        if stage.first and chosen is None:
            break
        sheet = sheet.game.evaluate(edits.choose_corruption(character, stage, chosen))
    return sheet


def _points(sheet: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    while options := [
        attribute for attribute in sheet.character.attributes if not edits.why_not_point(sheet, attribute)
    ]:
        # Softened, since five points are all that tells two daemons of one size apart.
        chosen = chooser.draw(options, lambda attribute: chooser.want(attribute) ** 0.7)
        lead = min(options, key=chooser.rank)
        if chooser.rank(lead) == 0 and (not is_best(sheet, lead) or sheet[chosen] == sheet[lead]):
            chosen = lead
        sheet = sheet.game.evaluate(edits.spend_point(sheet, chosen))
    character = sheet.character
    if character.thinks_as(Intelligence.HIGH_IQ) and character.hunter_attribute is None:
        best = max(character.attributes, key=lambda attribute: sheet[attribute])
        return sheet.game.evaluate(character.but(hunter_attribute=best))
    return sheet


def _skills(sheet: Sheet[Being], grown: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    """Spends all skill points. `grown` is the sheet at its last level, with its attributes and gear."""
    while skill := _next_skill(sheet, grown, chooser, familiar=False):
        unbonded = sheet.character.familiar is None
        character = edits.learn(sheet, skill)
        if unbonded and character.familiar:
            character = _familiar(character, grown, chooser)
        sheet = sheet.game.evaluate(character)
    if any(skill.bonds_familiar for skill, _ in sheet.character.taken().values()) and not sheet.character.familiar:
        sheet = sheet.game.evaluate(_familiar(edits.bond_familiar(sheet), grown, chooser))
    while sheet.character.bonded and (skill := _next_skill(sheet, grown, chooser, familiar=True)):
        sheet = sheet.game.evaluate(edits.learn(sheet, skill, familiar=True))
    return sheet


def _familiar(character: Being, grown: Sheet[Being], chooser: NpcChooser) -> Being:
    """Gives the familiar a name, a metamorphosis, and an organ whose branch the hunter rolls well too."""
    organs = preferring(Organ, lambda organ: not is_poor(grown, stand_in(character.kind, ORGAN_BRANCHES[organ][0])))
    return edits.change_familiar(
        character,
        name=chooser.random.choice(FAMILIARS),
        organ=chooser.random.choice(organs),
        metamorphosis=chooser.pick(chooser.offered(Metamorphosis)),
    )


def _next_skill(sheet: Sheet[Being], grown: Sheet[Being], chooser: NpcChooser, familiar: bool) -> Skill | None:
    """Draws the next skill to take. Masteries come last, since most need a skill that the points have yet to buy."""
    character = sheet.character
    taken = character.taken(familiar)
    for pool in [Pool.FAMILIAR] if familiar else [Pool.SKILL, Pool.HUNTER, Pool.MASTERY]:
        if pool.left not in sheet.stats or sheet[pool.left] < 1:
            continue
        skills = open_masteries(standing(sheet)) if pool is Pool.MASTERY else _paid_from(pool, character, chooser)
        # `why_not` decides, but is too slow to ask of a whole catalog.
        near = [skill for skill in skills if not missing(skill, taken) and not barred(character, skill, familiar)]
        near = [skill for skill in near if not standing(sheet).lacks(skill, familiar)]
        if options := [skill for skill in near if not why_not(sheet, skill, familiar, taken)]:
            options = _usable(options, skills, grown, chooser)
            options = _varied(_highest(options) if pool is Pool.MASTERY else options, taken, chooser)
            if pool is Pool.SKILL:
                options = _next_in_climb(options, skills, grown, taken, chooser) or options
            if pool in SIDELINES:
                options = [skill for skill in options if skill.key in taken] or _with_most_ranks(
                    options, sheet[pool.left]
                )
            return chooser.draw(options, lambda skill: _skill_weight(skill, grown, taken, chooser))
    return None


def _highest(skills: Sequence[Skill]) -> list[Skill]:
    top = max(skill.tier for skill in skills)
    return [skill for skill in skills if skill.tier == top]


def _next_in_climb(
    options: Sequence[Skill], known: Sequence[Skill], grown: Sheet[Being], taken: Taken, chooser: NpcChooser
) -> list[Skill]:
    """Returns the options that take its best attribute's branch a tier higher, on the way to that branch's top."""
    character = grown.character
    lead = max(character.attributes, key=lambda attribute: (grown[attribute], chooser.want(attribute)))
    tree = character.metamorphoses[0][0].name if character.metamorphoses else HUNTER_TREE

    def in_branch(skill: Skill) -> bool:
        return skill.branch is lead and skill.tree == tree and skill.type is SkillType.SKILL

    branch = {skill.key: skill for skill in known if in_branch(skill)}
    for metamorphosis, _ in character.metamorphoses[:1]:
        branch |= {mastery.key: mastery for mastery in metamorphosis.masteries if mastery.branch is lead}
    reached = max((skill.tier for skill, _ in taken.values() if in_branch(skill)), default=0)
    steps = [skill for skill in options if in_branch(skill) and skill.key not in taken and skill.tier > reached]
    tops = {key: skill.tier for key, skill in branch.items()}  # the highest tier that each leads to
    for skill in sorted(branch.values(), key=lambda skill: -skill.tier):
        for need in map(fold, skill.needs):
            tops[need] = max(tops.get(need, 0), tops[skill.key])
    highest = max((tops[skill.key] for skill in steps), default=0)
    return [skill for skill in steps if tops[skill.key] == highest]


def _rolls_poorly(skill: Skill, grown: Sheet[Being]) -> bool:
    rolls = skill.roll or skill.damage or skill.against or skill.resisted
    attribute = stand_in(grown.character.kind, skill.roll or skill.branch or Attribute.STRENGTH)
    return bool(rolls) and is_poor(grown, attribute)


def _usable(options: Sequence[Skill], tree: Sequence[Skill], grown: Sheet[Being], chooser: NpcChooser) -> list[Skill]:
    """Leaves out, while others remain, skills that need a bow which it lacks or that roll a poor attribute."""
    character = grown.character
    shoots = any(item.ammo for item in character.inventory)
    before_shots = {fold(name) for skill in tree if skill.cost_of == AMMO for name in skill.needs}

    def needs_bow(skill: Skill) -> bool:
        is_shot = skill.cost_of == AMMO or skill.adds_to is AddsTo.WEAPON or skill.aims or skill.extra_die_on
        return bool(skill.is_hunters and (is_shot or (skill.key in before_shots and not skill.effects)))

    return preferring(
        options,
        lambda skill: shoots or not needs_bow(skill),
        lambda skill: not _rolls_poorly(skill, grown),
        lambda skill: not skill.bonds_familiar or chooser.favors(skill.name),  # a familiar would need a card of its own
    )


def _varied(options: Sequence[Skill], taken: Mapping[str, object], chooser: NpcChooser) -> list[Skill]:
    """Leaves out new skills that too many of the role have. Further ranks stay, since they add no holder."""
    ranks, new = (
        [skill for skill in options if skill.key in taken],
        chooser.varied(skill for skill in options if skill.key not in taken),
    )
    if any(chooser.always_has(skill.name) for skill in new):
        return new
    return [*ranks, *(skill for skill in new if not (ranks and chooser.counts.share(skill) > COMMON))]


def _with_most_ranks(skills: Sequence[Skill], points: int) -> list[Skill]:
    """Returns the skills that can take the most of these points."""
    most = max(min(skill.limit, points) for skill in skills)
    return [skill for skill in skills if min(skill.limit, points) == most]


def _paid_from(pool: Pool, character: Being, chooser: NpcChooser) -> list[Skill]:
    """Returns the skills that this pool pays for. A daemon is not offered the bond with a familiar."""
    familiar = pool is Pool.FAMILIAR
    known = {skill.name: skill for skill in (*chooser.offered(Skill), *character.listed_skills(familiar))}.values()
    paid = [skill for skill in known if pool_of(character, skill, familiar) is pool]
    return [skill for skill in paid if not (skill.bonds_familiar and character.is_daemon)]


def _skill_weight(skill: Skill, grown: Sheet[Being], taken: Mapping[str, object], chooser: NpcChooser) -> float:
    character, branch = grown.character, 0.1
    if skill.branch:
        attribute = stand_in(character.kind, skill.branch)
        branch = chooser.want(attribute) * (0.02 if is_poor(grown, attribute) else 1)
    # A further rank keeps the card short. A skill deeper in the tree is worth most.
    if skill.key in taken:
        depth = 0.1 if any(effect.stat == "max_ammo" for effect in skill.effects) else 2
    elif skill.needs or skill.type is SkillType.MASTERY:
        depth = 1 + 2 * skill.tier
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


def _spells(sheet: Sheet[Being], grown: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    """Adds spells for a caster only, since free Hexis is no open choice, and no more than a GM can keep in mind."""
    most = 1 + sheet.character.level // 2
    if not sheet.character.thinks_as(Intelligence.HIGH_IQ):
        most += 1
    aims_well = not is_poor(grown, stand_in(grown.character.kind, Attribute.INTELLIGENCE))
    while chooser.role.wants_spells and len(sheet.character.spells) < most:
        known = {held.name for held in sheet.character.spells}
        options = [
            option for option in chooser.offered(Spell) if option.name not in known and not why_not_spell(sheet, option)
        ]
        options = [option for option in options if aims_well or not _is_hostile(option)]
        if chooser.promises(Promise.HEALS) and not any(map(_heals, sheet.character.spells)):
            options = preferring(options, _heals)
        elif not known:
            options = preferring(options, _is_hostile)
        spell = chooser.pick(chooser.varied(options))
        if spell is None:
            break
        sheet = sheet.game.evaluate(edits.keep_spell(sheet, spell))
    return sheet


def _powers(sheet: Sheet[Being], grown: Sheet[Being], chooser: NpcChooser) -> Sheet[Being]:
    """Ties up the Hexis that is left. Its first metamorphosis lists first the power that it is known by."""
    trees = [metamorphosis.name for metamorphosis, _ in sheet.character.metamorphoses]
    powers = [skill for skill in chooser.offered(Skill) if skill.type is SkillType.POWER and skill.tree in trees]
    powers = [power for power in powers if not _rolls_poorly(power, grown)]
    known_by = [power for power in powers if power.tree == trees[0]][:1]
    if chooser.role.wants_spells and not sheet.character.thinks_as(Intelligence.BEAST):
        powers = known_by  # the rest is kept for later spells
    while options := [power for power in powers if sheet[Pool.HEXIS.left] >= power.price and not why_not(sheet, power)]:
        options = preferring(options, lambda power: power in known_by)
        sheet = sheet.game.evaluate(
            edits.learn(sheet, chooser.draw(options, lambda power: power.tier * chooser.liking(power)))
        )
    return sheet


def _is_hostile(spell: Spell) -> bool:
    return bool(spell.damage) or any(part.use in HOSTILE for part in spell.parts)


def _heals(spell: Spell) -> bool:
    return bool(spell.heals) or any(part.use is Use.HEAL for part in spell.parts)


def _kind(item: Gear) -> str:
    if item.damage:
        return "melee" if item.range == "melee" else "ranged"
    if item.ammo:
        return "ammo"
    stats = {effect.stat for effect in item.effects}
    if "dr" in stats:
        return "armor"
    return "shield" if "ac" in stats else "gear"


GEAR = GearRules[Being, Gear](
    Gear,
    _kind,
    edits.pick_up,
    weapon_attributes=(Attribute.STRENGTH, Attribute.WRATH, Attribute.AGILITY),
    spare_weapons=("Sword", "Dagger"),
    ammo=lambda item: item.shoots,
)
