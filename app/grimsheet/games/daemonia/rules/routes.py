"""The cheapest way to a skill: the prerequisites that are not taken yet, and the attribute points for their gates."""

from collections import Counter
from collections.abc import Mapping

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.stat_changes import newly_broken
from grimsheet.frozen import frozen
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Requires, Skill
from grimsheet.games.daemonia.rules import corruption, edits
from grimsheet.games.daemonia.rules.gates import standing
from grimsheet.games.daemonia.rules.skills import pool_of
from grimsheet.games.daemonia.rules.tree import SkillTree
from grimsheet.games.daemonia.rules.tree_layout import own_level
from grimsheet.games.daemonia.terms import Attribute, Pool
from grimsheet.text.words import counted, listed

MOST_POINTS = 24  # for one gate, which a pack may set absurdly high


@frozen
class Route:
    skills: tuple[Skill, ...]  # in the order in which they are taken; the last is the goal
    points: Mapping[Attribute, int]
    costs: Mapping[Pool, int]
    level: int | None  # the first at which all of it can be paid for and breaks no rule; None is never
    is_open: bool  # it can be taken now
    needs_slot: bool = False  # `level` holds only if a corruption is spent on a Mastery slot and Hexis

    @property
    def is_direct(self) -> bool:
        return len(self.skills) == 1 and not self.points

    @property
    def words(self) -> str:
        """Says what the way is, what it costs, and when it can be taken."""
        at = f"at level {self.level}{', if a corruption goes to Mastery' * self.needs_slot}"
        if self.is_direct and self.level:
            return f"It could first be taken {at}."
        names = [skill.name for skill in self.skills]
        steps = [*(f"{key.label} +{count}" for key, count in self.points.items()), *names]
        cost = listed([counted(count, pool.unit) for pool, count in self.costs.items()])
        if self.is_open:
            when = "You can take it all now."
        elif self.level:
            when = f"You could have it all {at}."
        else:
            when = "No level brings enough for it."
        return f"The way: {' → '.join(steps)}{f', for {cost}' if cost else ''}. {when}"


def steps_to(tree: SkillTree, key: str) -> tuple[Skill, ...]:
    """Returns the untaken skills on the way to this skill, followed by the skill itself."""
    return tuple(node.skill for node in tree.path_to(key) if not node.ranks or node.skill.key == key)


def followed(sheet: Sheet[Being], skills: tuple[Skill, ...], familiar: bool = False) -> Sheet[Being]:
    """Takes the skills in order. Points are spent only as each gate is reached, since a skill may raise a score."""
    for skill in skills:
        has = standing(sheet)
        for attribute, score in has.wanted(skill.requires or Requires(), familiar).items():
            for _ in range(min(score - has.scores[attribute], MOST_POINTS)):
                sheet = sheet.game.evaluate(edits.spend_point(sheet, attribute))
        sheet = sheet.game.evaluate(edits.learn(sheet, skill, familiar))
    return sheet


def route_to(sheet: Sheet[Being], tree: SkillTree, key: str) -> Route:
    character, skills = sheet.character, steps_to(tree, key)
    after = followed(sheet, skills, tree.familiar).character
    raised = {attribute: after.spent(attribute) - character.spent(attribute) for attribute in character.attributes}
    costs = Counter({Pool.ATTRIBUTE: sum(raised.values())})
    for skill in skills:
        if pool := pool_of(character, skill, tree.familiar):
            costs[pool] += skill.price

    def first_level(without: Being, with_it: Being) -> int | None:
        least = max(character.level, *map(own_level, skills))
        for level in range(least, character.levels[-1] + 1):
            if not newly_broken(*(sheet.game.evaluate(being.but(level=level)) for being in (without, with_it))):
                return level
        return None

    level = first_level(character, after)
    points = {attribute: count for attribute, count in raised.items() if count}
    if level is None and (costs[Pool.MASTERY] or costs[Pool.HEXIS]):
        level = first_level(_with_slots(sheet, character), _with_slots(sheet, after))
        return Route(skills, points, +costs, level, is_open=False, needs_slot=True)
    return Route(skills, points, +costs, level, level == character.level)


def _with_slots(sheet: Sheet[Being], character: Being) -> Being:
    """Chooses a Mastery slot and Hexis for each corruption that is still open."""
    for stage in corruption.path(character, sheet.figures):
        if stage.is_open and stage.row is None and not stage.first:
            character = edits.choose_corruption(character, stage, None)
    return character
