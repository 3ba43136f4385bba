"""A character's skill trees, with what is taken, available and locked. The window and the page draw the same."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from functools import cached_property, partial
from typing import Literal

from grimsheet.content.catalog import offered
from grimsheet.core.model.entry import STARTER
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Metamorphosis, Skill
from grimsheet.games.daemonia.rules.gates import standing
from grimsheet.games.daemonia.rules.skills import Taken, barred, is_broken, missing, why_not
from grimsheet.games.daemonia.rules.tree_layout import Layout, branch_of, laid_out, needs_among
from grimsheet.games.daemonia.terms import BOND_TREE, HUNTER_TREE, Intelligence, Kind, SkillType, stand_in
from grimsheet.text.words import fold

OTHER = "Other skills"

State = Literal["taken", "available", "locked"]


@frozen
class SkillNode:
    """A skill in its place in a tree."""

    skill: Skill
    column: int
    row: int
    ranks: int = 0
    state: State = "available"
    refusal: Callable[[], str] = field(default=str, compare=False)  # gives `why_not`, which only the window needs
    planned: int = 0  # the level of its next rank, if one is kept for later
    broken: bool = False  # it is taken against the rules or, in a draft, can never be taken

    @cached_property
    def why_not(self) -> str:
        """Returns why its next rank cannot be taken, or "" if it can."""
        return self.refusal()

    @property
    def label(self) -> str:
        """Returns the name, without the tree's name that tells a copy from its original elsewhere."""
        return self.skill.name.removesuffix(f" ({self.skill.tree})")

    @property
    def is_starter(self) -> bool:
        return self.skill.origin == STARTER and not self.skill.is_users_own


@frozen
class SkillTree:
    name: str  # as in its skills' `tree`
    title: str
    nodes: Mapping[str, SkillNode]  # by the skill's key, each after all that it needs
    layout: Layout
    familiar: bool = False
    level: int | None = None  # the character's; a draft has none
    scores: Mapping[str, str] = field(default_factory=dict)  # what each branch rolls with, by its key
    closed: frozenset[str] = frozenset()  # the branches whose skills are all barred

    @property
    def edges(self) -> list[tuple[str, str]]:
        """Returns pairs of keys: a prerequisite, then the skill that needs it."""
        return [(need, key) for key, node in self.nodes.items() for need in needs_among(node.skill, self.nodes)]

    def path_to(self, key: str) -> list[SkillNode]:
        """Returns all that the skill needs, in the order in which they can be taken, and then the skill itself."""
        found, waiting = {key}, [key]
        while waiting:
            more = set(needs_among(self.nodes[waiting.pop()].skill, self.nodes)) - found
            found |= more
            waiting += more
        return [*(node for other, node in self.nodes.items() if other in found and other != key), self.nodes[key]]


def known_skills(sheet: Sheet[Being], familiar: bool = False) -> dict[str, Skill]:
    """Returns the catalog's skills by key, with the character's own copies in their place."""
    character = sheet.character
    sources: Iterable[Metamorphosis] = (metamorphosis for metamorphosis, _ in character.metamorphoses)
    if familiar:
        sources = [character.familiar.metamorphosis] if character.familiar else []
    carried = [skill for source in sources for skill in source.members]
    return {skill.key: skill for skill in (*offered(sheet.game, Skill), *carried, *character.listed_skills(familiar))}


def trees(sheet: Sheet[Being]) -> list[SkillTree]:
    """Returns the trees that are open to the character, then any other in which it has a skill."""
    character = sheet.character
    names = [metamorphosis.name for metamorphosis, _ in character.metamorphoses]
    if not character.thinks_as(Intelligence.BEAST):
        names.append(HUNTER_TREE)
    names += [skill.tree for skill in character.reached(character.skills)]
    if any(not skill.tree for skill in offered(sheet.game, Skill)):
        names.append("")
    members: dict[str, tuple[str, dict[str, Skill]]] = {}
    for name in names:
        members.setdefault(fold(name), (name, {}))
    for key, skill in known_skills(sheet).items():
        if fold(skill.tree) in members:
            members[fold(skill.tree)][1][key] = skill
    return [_tree(sheet, name, name or OTHER, skills, familiar=False) for name, skills in members.values()]


def familiar_tree(sheet: Sheet[Being]) -> SkillTree | None:
    """Returns the familiar's tree: its organ's branch, the Bond, and any other skill that it has."""
    familiar = sheet.character.bonded
    if familiar is None:
        return None
    name, held = familiar.metamorphosis.name, {skill.key for skill in familiar.skills}

    def belongs(skill: Skill) -> bool:
        in_branch = skill.type is SkillType.SKILL and skill.branch is familiar.opened
        opened = in_branch or skill.type is SkillType.BASIC_ATTACK
        return skill.key in held or fold(skill.tree) == fold(BOND_TREE) or (fold(skill.tree) == fold(name) and opened)

    skills = {key: skill for key, skill in known_skills(sheet, familiar=True).items() if belongs(skill)}
    return _tree(sheet, name, familiar.title, skills, familiar=True)


def _tree(sheet: Sheet[Being], name: str, title: str, skills: Mapping[str, Skill], familiar: bool) -> SkillTree:
    character, layout = sheet.character, laid_out(skills)
    taken = character.taken(familiar)
    nodes = {key: _node(sheet, skills[key], *layout.cells[key], taken, familiar) for key in layout.order}
    branches = [branch.key for branch in layout.branches]
    stats = {
        key: f"familiar_{stand_in(Kind.DAEMON, key)}" if familiar else stand_in(character.kind, key) for key in branches
    }
    scores = {key: sheet.stats[stat].text for key, stat in stats.items() if stat in sheet.stats}
    opened: set[str] = set()
    for skill in skills.values():
        if (branch := branch_of(skill)) not in opened and not barred(character, skill, familiar):
            opened.add(branch)
    return SkillTree(name, title, nodes, layout, familiar, character.level, scores, frozenset(branches) - opened)


def _node(sheet: Sheet[Being], skill: Skill, column: int, row: int, taken: Taken, familiar: bool) -> SkillNode:
    character, (_, ranks) = sheet.character, taken.get(skill.key, (skill, 0))
    state: State
    if ranks:
        state = "taken"
    elif missing(skill, taken) or standing(sheet).lacks(skill, familiar) or barred(character, skill, familiar):
        state = "locked"
    else:
        state = "available"
    planned = 0
    if skill.ranks > ranks:
        planned = min((level for level in (skill.level, *skill.rank_levels) if level > character.level), default=0)
    refusal = partial(why_not, sheet, skill, familiar, taken)
    broken = bool(ranks) and is_broken(sheet, skill, familiar)
    return SkillNode(skill, column, row, ranks, state, refusal, planned, broken)
