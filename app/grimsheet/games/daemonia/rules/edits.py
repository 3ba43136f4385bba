"""The edits that are particular to Daemonia.

Whatever is bought is tied to the earliest level that could have paid for it, so that a character built at level 9
is also a legal one at each level below. A caller who knows that the levels below `lowest` are spent saves the search.
"""

from collections.abc import Callable, Iterable

from grimsheet.content.catalog import find, offered
from grimsheet.core.model import edits
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia.character import Being, Corruption, Familiar, Points
from grimsheet.games.daemonia.entries import Gear, Metamorphosis, Skill, Spell
from grimsheet.games.daemonia.rules import body
from grimsheet.games.daemonia.rules.corruption import Stage
from grimsheet.games.daemonia.rules.evaluation import budget
from grimsheet.games.daemonia.rules.skills import dependents, why_not
from grimsheet.games.daemonia.rules.spells import why_not_spell
from grimsheet.games.daemonia.terms import USUAL_METAMORPHOSIS, Attribute, Organ, Pool
from grimsheet.text.words import fold


def _earliest_level(sheet: Sheet[Being], refused: Callable[[Sheet[Being]], str], lowest: int) -> int:
    level = sheet.character.level
    if level > lowest and not refused(sheet):
        while level > lowest and not refused(budget(sheet.game, sheet.character.but(level=level - 1))):
            level -= 1
    return level


def why_not_point(sheet: Sheet[Being], attribute: Attribute) -> str:
    character, cap = sheet.character, body.cap(sheet.character, sheet.figures)
    if why := body.points_barred(character, attribute):
        return why
    if body.bought_score(character, sheet.figures, attribute) >= cap:
        return f"At level {character.level} the most is {cap}."
    return "No attribute point is left." if sheet[Pool.ATTRIBUTE.left] < 1 else ""


def spend_point(sheet: Sheet[Being], attribute: Attribute, lowest: int = 1) -> Being:
    level = _earliest_level(sheet, lambda then: why_not_point(then, attribute), lowest)
    return edits.append(sheet.character, "points", Points(attribute=attribute, level=level))


def refund_point(character: Being, attribute: Attribute) -> Being:
    """Takes back the latest point that counts."""
    rows = [
        (points.level, row)
        for row, points in enumerate(character.points)
        if points.attribute is attribute and points.amount and points.level <= character.level
    ]
    if not rows:
        return character
    _, row = max(rows)
    spent = character.points[row]
    if spent.amount == 1:
        return edits.remove(character, "points", row)
    return edits.replace(character, "points", row, spent.but(amount=spent.amount - 1))


def refund_barred_points(character: Being) -> Being:
    return character.but(
        points=[points for points in character.points if not body.points_barred(character, points.attribute)]
    )


def choose_corruption(character: Being, stage: Stage, metamorphosis: Metamorphosis | None) -> Being:
    """Makes a stage's choice: a metamorphosis or, for None, a Mastery slot and Hexis."""
    chosen = Corruption(level=stage.level, metamorphosis=metamorphosis, consumed=stage.consumed)
    if stage.row is None:
        return edits.append(character, "corruptions", chosen)
    return edits.replace(character, "corruptions", stage.row, chosen)


def clear_corruption(character: Being, stage: Stage) -> Being:
    return character if stage.row is None else edits.remove(character, "corruptions", stage.row)


def consume_hunters(character: Being) -> Being:
    return edits.append(character, "corruptions", Corruption(level=character.level, consumed=True))


def rewrite_metamorphosis(sheet: Sheet[Being], stage: Stage, rewritten: Metamorphosis) -> Being:
    """Replaces a metamorphosis. A renamed one takes its whole tree along: the catalog knows only the old name."""
    character = choose_corruption(sheet.character, stage, rewritten)
    old = fold((stage.metamorphosis or rewritten).name)
    if old == fold(rewritten.name):
        return character
    held = {skill.key for skill in (*character.skills, *rewritten.attacks, *rewritten.masteries, *rewritten.powers)}
    rest = [skill.untaken for skill in offered(sheet.game, Skill) if fold(skill.tree) == old and skill.key not in held]
    moved = [
        skill.but(tree=rewritten.name).as_changed() if fold(skill.tree) == old else skill
        for skill in (*character.skills, *rest)
    ]
    return character.but(skills=moved)


def _with_skills(character: Being, skills: Iterable[Skill], familiar: bool) -> Being:
    if not familiar:
        return character.but(skills=tuple(skills))
    return change_familiar(character, skills=tuple(skills))


def _put_skill(character: Being, key: str, skill: Skill, familiar: bool) -> Being:
    """Puts the skill in the place of the one with that key, or else at the end."""
    held = {listed.key: listed for listed in character.listed_skills(familiar)}
    return _with_skills(character, (held | {key: skill}).values(), familiar)


def _own_copy(character: Being, skill: Skill, familiar: bool) -> Skill:
    """Returns the character's copy of the skill, or an untaken one if it has none."""
    return next((held for held in character.listed_skills(familiar) if held.key == skill.key), None) or skill.untaken


def learn(sheet: Sheet[Being], skill: Skill, familiar: bool = False, lowest: int = 1) -> Being:
    """Takes the next rank, legal or not. One that was planned for a later level is brought forward, not doubled."""
    character = sheet.character
    held = _own_copy(character, skill, familiar)
    has, later = held.ranks_at(character.level), sorted(held.rank_levels)
    level = _earliest_level(sheet, lambda then: why_not(then, held, familiar), lowest)
    if not has:
        # The ranks that shared the first one's level stay there.
        sharing = [held.level] * min(held.ranks - 1 - len(later), held.limit)
        learned = held.with_ranks(held.ranks or 1, level, sharing + later)
    else:
        reached, planned = [at for at in later if at <= character.level], [at for at in later if at > character.level]
        levels = [*reached, max(level, held.level, *reached), *planned[1:]]
        learned = held.with_ranks(max(held.ranks, has + 1), held.level, levels)
    character = _put_skill(character, held.key, learned, familiar)
    return bond_familiar(sheet.of(character)) if held.bonds_familiar and not familiar else character


def learn_all(sheet: Sheet[Being], skills: Iterable[Skill], familiar: bool = False) -> Being:
    for skill in skills:
        sheet = sheet.game.evaluate(learn(sheet, skill, familiar))
    return sheet.character


def lost_with(character: Being, skill: Skill, familiar: bool = False) -> list[Skill]:
    """Returns the other skills that are lost if a rank of this one is refunded."""
    last = _own_copy(character, skill, familiar).ranks_at(character.level) <= 1
    return dependents(character, skill, familiar) if last else []


def refund(sheet: Sheet[Being], skill: Skill, familiar: bool = False) -> Being:
    """Gives back a rank, or all that are too many.

    With the last rank go all the skills that need it, and with the bond goes the familiar.
    """
    character = sheet.character
    held = _own_copy(character, skill, familiar)
    if held.ranks_at(character.level) > held.limit:
        within = held.but(ranks=held.limit, rank_levels=sorted(held.rank_levels)[: held.limit - 1])
        return _put_skill(character, held.key, within, familiar)
    if held.ranks_at(character.level) > 1:
        later = sorted(held.rank_levels)
        if reached := [at for at in later if at <= character.level]:
            later.remove(reached[-1])
        return _put_skill(character, held.key, held.but(ranks=held.ranks - 1, rank_levels=later), familiar)
    gone = {lost.key: lost for lost in (held, *dependents(character, held, familiar))}
    # What the catalog could not give back stays in the tree, untaken.
    usual = {other.key: other for other in offered(sheet.game, Skill)}
    kept = [
        listed.untaken if listed.key in gone else listed
        for listed in character.listed_skills(familiar)
        if listed.key not in gone or listed.key not in usual or usual[listed.key].untaken != listed.untaken
    ]
    character = _with_skills(character, kept, familiar)
    unbound = any(lost.bonds_familiar and lost.ranks for lost in gone.values()) and not familiar
    if unbound and not any(other.bonds_familiar and other.ranks for other in character.skills):
        character = character.but(familiar=None)
    return _without_dead_switches(sheet, character)


def _without_dead_switches(sheet: Sheet[Being], character: Being) -> Being:
    """Turns off switches that no effect has now, so that a buff does not come back on when its skill is retaken."""
    if not character.switches:
        return character
    dead = set(sheet.switches) - set(sheet.game.evaluate(character).switches)
    return character.but(switches=[name for name in character.switches if name not in dead])


def _free_name(name: str, taken: Iterable[Skill]) -> str:
    keys = {skill.key for skill in taken}
    names = (name if count == 1 else f"{name[:900]} {count}" for count in range(1, len(keys) + 2))
    return next(candidate for candidate in names if fold(candidate) not in keys)


def rewrite_skill(character: Being, skill: Skill, rewritten: Skill, familiar: bool = False) -> Being:
    """Replaces a skill with its edited version. Its ranks stay, and the skills that need it follow a new name."""
    held = _own_copy(character, skill, familiar)
    name = _free_name(rewritten.name, (other for other in character.listed_skills(familiar) if other.key != skill.key))
    ranks = {field: getattr(held, field) for field in Skill.personal}
    character = _put_skill(character, skill.key, rewritten.but(name=name, **ranks), familiar)
    listed = character.listed_skills(familiar)
    renamed = ((other, other.renaming(Skill.kind, {skill.key: name})) for other in listed)
    return _with_skills(character, (old if new == old else new.as_changed() for old, new in renamed), familiar)


def forget_skill(sheet: Sheet[Being], skill: Skill, familiar: bool = False) -> Being:
    """Removes one of the user's own untaken skills from the tree."""
    others = (other for other in sheet.character.listed_skills(familiar) if other.key != skill.key)
    return _with_skills(sheet.character, others, familiar)


def bond_familiar(sheet: Sheet[Being]) -> Being:
    if sheet.character.familiar:
        return sheet.character
    return sheet.character.but(familiar=Familiar(metamorphosis=find(sheet.game, Metamorphosis, USUAL_METAMORPHOSIS)))


def change_familiar(character: Being, **changes: object) -> Being:
    return character.but(familiar=character.familiar.but(**changes)) if character.familiar else character


def transplant(character: Being, organ: Organ) -> Being:
    same = character.familiar and character.familiar.organ is organ
    return character if same else change_familiar(character, organ=organ, branch=None)


def keep_spell(sheet: Sheet[Being], spell: Spell, lowest: int = 1) -> Being:
    level = _earliest_level(sheet, lambda then: why_not_spell(then, spell), lowest)
    return edits.append(sheet.character, "spells", spell.at_level(level))


def pick_up(character: Being, item: Gear) -> Being:
    """Adds an item. Weapons are equipped at once, and so is gear whose effects nothing worn has already."""
    covered = {effect.stat for held in character.inventory if held.in_use for effect in held.effects}
    wanted = bool(item.damage or item.effects) and not any(effect.stat in covered for effect in item.effects)
    return edits.carry(character, item.with_equipped(wanted))


def why_not_gear(sheet: Sheet[Being], item: Gear) -> str:
    if not item.ammo or "max_ammo" not in sheet.stats:
        return ""
    room = max(sheet["max_ammo"] - sheet["ammo_carried"], 0)
    return f"It is {item.quantity} ammo, and there is room for {room}." if item.quantity > room else ""
