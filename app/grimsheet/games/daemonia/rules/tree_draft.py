"""A tree as its author sees it: the edits that can be made to it, and what is wrong with it."""

from collections.abc import Iterator, Mapping
from itertools import count

from grimsheet.content.catalog import by_name
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.core.stats.figures import Figures
from grimsheet.frozen import frozen
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Metamorphosis, Requires, Skill
from grimsheet.games.daemonia.rules.tree import OTHER, SkillNode, SkillTree, familiar_tree, known_skills
from grimsheet.games.daemonia.rules.tree_layout import (
    ATTACKS,
    BOND,
    GENERAL,
    POWERS,
    branch_of,
    in_order,
    laid_out,
    needs_among,
)
from grimsheet.games.daemonia.terms import ATTRIBUTES, BOND_TREE, HUNTER_TREE, TIER_LEVELS, Kind, SkillType
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import first_few, fold

_NEW_NAMES = {ATTACKS: "New attack", POWERS: "New power"}
LONGEST_CIRCLE = 8  # a longer one is shortened in its message


@frozen
class TreeDraft:
    """Its edits return the changed skill, and store nothing."""

    name: str
    root: Metamorphosis | None  # the Hunter and Bond trees have none
    skills: Mapping[str, Skill]  # by key
    known: Mapping[str, Skill]  # of all trees, since a name may be used only once
    branches: tuple[str, ...]  # the keys of those that it may have
    figures: Figures

    @property
    def title(self) -> str:
        return self.name or OTHER

    def drawn(self, with_room: bool = True) -> SkillTree:
        """Lays out the tree. `with_room` adds the tiers and branches that have no skill yet."""
        layout = laid_out(self.skills, TIER_LEVELS, self.branches) if with_room else laid_out(self.skills)
        faults = self.faults()
        nodes = {key: SkillNode(self.skills[key], *layout.cells[key], broken=key in faults) for key in layout.order}
        return SkillTree(self.name, self.title, nodes, layout)

    def new_skill(self, branch: str, level: int, after: Skill | None = None) -> Skill:
        name = free_name(_NEW_NAMES.get(branch, "New skill"), self.known)
        needs = [after.name] if after and ATTACKS not in (branch, branch_of(after)) else []
        return self.moved(Skill(name=name, tree=self.name, ranks=0, needs=tuple(needs)), branch, level)

    def moved(self, skill: Skill, branch: str, level: int) -> Skill:
        """Returns the skill in another branch and tier. Raises GrimsheetError if a prerequisite comes later."""
        if branch == ATTACKS:
            return skill.edited(type=SkillType.BASIC_ATTACK, needs=(), requires=None, hexis=None)
        for need in self._ancestors(skill).values():
            if need.requires and need.requires.level > level:
                raise GrimsheetError(f"{skill.name} needs {need.name}, which opens at level {need.requires.level}.")
        requires = (skill.requires or Requires()).but(level=level if level > 1 else 0)
        changes: dict[str, object] = {}
        if branch == POWERS:
            changes = {"type": SkillType.POWER, "hexis": skill.hexis or 1}
        elif branch != branch_of(skill):
            attribute = None if branch in (BOND, GENERAL) else branch
            changes = {"branch": attribute, "tree": BOND_TREE if branch == BOND else self.name, "hexis": None}
            if skill.type in (SkillType.POWER, SkillType.BASIC_ATTACK):
                changes["type"] = SkillType.SKILL
            if attribute and skill.branch in requires.scores and attribute not in requires.scores:
                # A gate on the branch's own attribute goes along.
                requires = requires.but(**{str(skill.branch): 0, attribute: getattr(requires, str(skill.branch))})
        return skill.edited(requires=requires if requires.words else None, **changes)

    def linked(self, need: Skill, skill: Skill) -> Skill:
        """Returns `skill` with `need` as one more prerequisite. Raises GrimsheetError if that makes a circle."""
        if skill.type is SkillType.BASIC_ATTACK or need.type is SkillType.BASIC_ATTACK:
            raise GrimsheetError("Everyone with the tree has its basic attacks, so they are not linked.")
        if way := self._way(need, skill.key):
            raise GrimsheetError(f"That would make a circle: {_circle([skill, *way])}.")
        return skill.edited(needs=(*skill.needs, need.name))

    def unlinked(self, name: str, skill: Skill) -> Skill:
        return skill.edited(needs=tuple(need for need in skill.needs if fold(need) != fold(name)))

    def faults(self) -> dict[str, str]:
        """Returns why a skill can never be taken, by its key, for each such skill."""
        found: dict[str, str] = {}
        order = in_order(self.skills)
        places = {key: at for at, key in enumerate(order)}
        points = sum(map(self.figures["skill_points"].at, Being.levels))
        for key in order:
            skill = self.skills[key]
            later = [need for need in map(fold, skill.needs) if places.get(need, -1) >= places[key]]
            if later:  # only a circle puts a prerequisite after its skill
                circle = [skill, *self._way(self.skills[later[0]], key)]
                found |= {member.key: f"it is in a circle: {_circle(circle)}." for member in circle}
            elif key not in found and (cause := next(self._causes(skill, found, points), "")):
                found[key] = cause
        return found

    def _causes(self, skill: Skill, found: Mapping[str, str], points: int) -> Iterator[str]:
        requires, top = skill.requires or Requires(), Being.levels[-1]
        if unknown := [name for name in skill.needs if fold(name) not in self.known]:
            yield f"it needs {first_few(unknown, 3)}, which no tree has."
        if lost := [name for name in skill.needs if fold(name) in found]:
            yield f"it needs {first_few(lost, 3)}, which can never be taken."
        if requires.level > top:
            yield f"it requires level {requires.level}, and the last is {top}."
        cap = self.figures["attribute_cap"].at(top)
        for attribute, score in requires.scores.items():
            if score > cap:
                yield f"it requires {attribute.label} {score}, and the most is {cap}."
        if skill.is_hunters and skill.type is SkillType.MASTERY:
            yield "hunters have no Masteries."
        cost = sum(step.type is SkillType.SKILL for step in (skill, *self._ancestors(skill).values()))
        if cost > points:
            yield f"the way to it costs {cost} skill points, and level {top} has {points}."

    def _ancestors(self, skill: Skill) -> dict[str, Skill]:
        found: dict[str, Skill] = {}
        waiting = [skill]
        while waiting:
            more = {key: self.known[key] for key in needs_among(waiting.pop(), self.known) if key not in found}
            found |= more
            waiting += more.values()
        return found

    def _way(self, start: Skill, goal: str) -> list[Skill]:
        """Returns the shortest chain of prerequisites from `start` to the skill with the key `goal`, or none."""
        ways, seen = [[start]], {start.key}
        for way in ways:
            if way[-1].key == goal:
                return way
            more = [key for key in needs_among(way[-1], self.known) if key not in seen]
            seen.update(more)
            ways += [[*way, self.known[key]] for key in more]
        return []


def _circle(members: list[Skill]) -> str:
    names = [member.name for member in members]
    return " needs ".join(names if len(names) <= LONGEST_CIRCLE else [*names[: LONGEST_CIRCLE - 2], "…", names[-1]])


def free_name(name: str, taken: Mapping[str, object]) -> str:
    names = (name if number == 1 else f"{name[:900]} {number}" for number in count(1))
    return next(candidate for candidate in names if fold(candidate) not in taken)


def _draft(name: str, root: Metamorphosis | None, known: Mapping[str, Skill], figures: Figures) -> TreeDraft:
    branches: tuple[str, ...]
    if root:
        branches = (ATTACKS, *ATTRIBUTES[Kind.DAEMON], POWERS)
    elif fold(name) == fold(HUNTER_TREE):
        branches = ATTRIBUTES[Kind.HUNTER]
    elif fold(name) == fold(BOND_TREE):
        branches = (BOND,)
    else:
        branches = (*ATTRIBUTES[Kind.DAEMON], GENERAL)
    skills = {key: skill for key, skill in known.items() if fold(skill.tree) == fold(name)}
    return TreeDraft(name, root, skills, known, tuple(map(str, branches)), figures)


def offered_draft(game: Game[Being], name: str) -> TreeDraft:
    """Returns the tree of this name as the game and its packs offer it."""
    root = by_name(game, Metamorphosis).get(fold(name))
    carried = {skill.key: skill for skill in root.members} if root else {}
    known = dict(by_name(game, Skill))
    known |= {key: skill for key, skill in carried.items() if key not in known}
    return _draft(root.name if root else name, root, known, game.figures)


def character_draft(sheet: Sheet[Being], name: str, familiar: bool = False) -> TreeDraft:
    """Returns the tree as this character has it, with its own skills and changes."""
    known, bonded = known_skills(sheet, familiar), sheet.character.bonded
    if familiar and bonded and (tree := familiar_tree(sheet)):
        skills = {key: node.skill for key, node in tree.nodes.items()}
        return TreeDraft(tree.name, None, skills, known, (ATTACKS, bonded.opened.value, BOND), sheet.figures)
    roots = (root for root, _ in sheet.character.metamorphoses if fold(root.name) == fold(name))
    return _draft(name, next(roots, None), known, sheet.figures)
