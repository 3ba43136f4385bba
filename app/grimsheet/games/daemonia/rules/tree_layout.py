"""Places a tree's skills on a grid: the tiers run from left to right, and each branch has its own rows."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from functools import lru_cache

from grimsheet.core.sheets.blocks import Branch, Tier
from grimsheet.frozen import frozen
from grimsheet.games.daemonia.entries import Requires, Skill
from grimsheet.games.daemonia.terms import BOND_TREE, TIER_LEVELS, Attribute, SkillType
from grimsheet.text.words import fold

ATTACKS, BOND, GENERAL, POWERS = "attacks", "bond", "general", "powers"
BRANCH_LABELS = {
    ATTACKS: "Basic attacks",
    **{attribute.value: attribute.label for attribute in Attribute},
    BOND: BOND_TREE,
    GENERAL: "General",
    POWERS: "Hexis powers",
}
COLUMNS = len(TIER_LEVELS)  # a tree with fewer tiers spreads its chains over the spare ones

FEWEST_ROWS = 2  # of a branch that is asked for, so that there is room to add to it
FEWEST_SHARING = 3  # skills, for their gate to count as their tier's
MOST_UNTANGLED = 16  # skills in a branch; the search is slow for more

_NO_GATE = Requires.with_defaults()

Cell = tuple[int, int]  # column and row
Cells = dict[str, Cell]  # by key


@frozen
class Layout:
    cells: Cells
    tiers: tuple[Tier, ...]
    branches: tuple[Branch, ...]
    order: tuple[str, ...]  # each skill comes after all that it needs
    corruptions: Mapping[int, int]  # what all the skills of a tier require, by its level

    def gate_of(self, skill: Skill) -> Requires:
        """Returns what the skill requires beyond what its tier's heading says."""
        requires, (column, _) = skill.requires or _NO_GATE, self.cells[skill.key]
        level = next(tier.level for tier in self.tiers if column <= tier.last)
        is_shared = skill.type is not SkillType.BASIC_ATTACK and requires.corruption <= self.corruptions[level]
        return _without_level(requires, 0 if is_shared else requires.corruption)


@lru_cache(maxsize=256)
def _without_level(requires: Requires, corruption: int) -> Requires:
    return requires.model_copy(update={"level": 0, "corruption": corruption})


def branch_of(skill: Skill) -> str:
    """Returns the key of the branch in whose rows the skill is drawn."""
    if skill.type is SkillType.BASIC_ATTACK:
        return ATTACKS
    if skill.type is SkillType.POWER:
        return POWERS
    if skill.branch:
        return skill.branch.value
    return BOND if fold(skill.tree) == fold(BOND_TREE) else GENERAL


def own_level(skill: Skill) -> int:
    return max(skill.requires.level if skill.requires else 0, 1)


def needs_among(skill: Skill, among: Mapping[str, object]) -> list[str]:
    return [key for key in dict.fromkeys(map(fold, skill.needs)) if key in among and key != skill.key]


def in_order(skills: Mapping[str, Skill]) -> list[str]:
    """Returns the keys, each after all that it needs. A circle is cut where it closes."""
    done: dict[str, None] = {}
    seen: set[str] = set()
    waiting = [(key, False) for key in reversed(list(skills))]
    while waiting:
        key, is_ready = waiting.pop()
        if is_ready:
            done[key] = None
        elif key not in seen:
            seen.add(key)
            waiting += [(key, True), *((need, False) for need in needs_among(skills[key], skills))]
    return list(done)


def laid_out(skills: Mapping[str, Skill], levels: Iterable[int] = (), branches: Sequence[str] = ()) -> Layout:
    """Lays out the skills. The tiers of `levels` and the `branches` are there even if they are empty."""
    facts = tuple((key, skill.name, skill.needs, branch_of(skill), skill.requires) for key, skill in skills.items())
    return _laid_out(_Placing(facts, skills), tuple(levels), tuple(branches))


@frozen
class _Placing:
    """Skills to lay out. They compare by the facts that place them, so a character's ranks make no difference."""

    facts: tuple[object, ...]
    skills: Mapping[str, Skill] = field(compare=False)


@lru_cache(maxsize=128)
def _laid_out(placing: _Placing, levels: tuple[int, ...], branches: tuple[str, ...]) -> Layout:
    """Returns a layout that is cached, since many characters have the same tree. Do not change it."""
    skills = placing.skills
    order = in_order(skills)
    growing = {key: skills[key] for key in order if skills[key].type is not SkillType.BASIC_ATTACK}
    columns, tiers = _columns(growing, levels)
    members: dict[str, dict[str, Skill]] = {key: {} for key in branches}
    for key in order:
        members.setdefault(branch_of(skills[key]), {})[key] = skills[key]
    cells: Cells = {}
    drawn: list[Branch] = []
    top = 0
    for branch in (key for key in BRANCH_LABELS if key in members):
        if branch == ATTACKS:
            across = tiers[-1].last + 1
            placed = {key: (at % across, at // across) for at, key in enumerate(members[branch])}
        else:
            placed = _branch_cells(members[branch], columns)
        height = max((row for _, row in placed.values()), default=0) + 1
        if branch in branches and branch != ATTACKS:
            height = max(height, FEWEST_ROWS)
        cells |= {key: (column, top + row) for key, (column, row) in placed.items()}
        drawn.append(Branch(BRANCH_LABELS[branch], top, top + height - 1, branch, tiered=branch != ATTACKS))
        top += height
    shared = {tier.level: _shared_corruption(growing, columns, tier) for tier in tiers}
    gated = (replace(tier, gate=f"corruption {shared[tier.level]}") if shared[tier.level] else tier for tier in tiers)
    return Layout(cells, tuple(gated), tuple(drawn), tuple(order), shared)


def _shared_corruption(skills: Mapping[str, Skill], columns: Mapping[str, int], tier: Tier) -> int:
    gates = [skill.requires for key, skill in skills.items() if tier.first <= columns[key] <= tier.last]
    return min(gate.corruption if gate else 0 for gate in gates) if len(gates) >= FEWEST_SHARING else 0


def _columns(skills: Mapping[str, Skill], levels: Iterable[int]) -> tuple[dict[str, int], tuple[Tier, ...]]:
    """Puts each skill in the tier of its own level, or of a later one that a prerequisite has."""
    opens: dict[str, int] = {}
    depths: dict[str, int] = {}  # how many prerequisites lead to it within its tier
    deepest = dict.fromkeys(levels, 0)
    for key, skill in skills.items():
        needs = needs_among(skill, opens)
        opens[key] = level = max([own_level(skill), *(opens[need] for need in needs)])
        depths[key] = max((depths[need] + 1 for need in needs if opens[need] == level), default=0)
        deepest[level] = max(deepest.get(level, 0), depths[key])
    deepest = deepest or {1: 1}
    widths = dict.fromkeys(sorted(deepest), 1)
    for _ in range(COLUMNS - len(widths)):
        level = max(widths, key=lambda level: deepest[level] - widths[level])
        if widths[level] <= deepest[level]:
            widths[level] += 1
    tiers: dict[int, Tier] = {}
    first = 0
    for level, width in widths.items():
        tiers[level] = Tier(f"Level {level}", first, first + width - 1, level)
        first += width
    columns = {key: min(tiers[level].first + depths[key], tiers[level].last) for key, level in opens.items()}
    return columns, tuple(tiers.values())


def _branch_cells(skills: Mapping[str, Skill], columns: Mapping[str, int]) -> Cells:
    """Gives each skill of a branch a row, level with its prerequisite where there is room."""
    height = max(Counter(columns[key] for key in skills).values(), default=0)
    rows: dict[str, int] = {}
    for column in sorted({columns[key] for key in skills}):
        keys = [key for key in skills if columns[key] == column]
        wishes = _wishes(keys, skills, rows, height)
        row = -1
        for at, key in enumerate(sorted(keys, key=wishes.__getitem__)):
            wished = round(wishes[key][0]) if needs_among(skills[key], rows) else 0
            rows[key] = row = min(max(wished, row + 1), height - len(keys) + at)
    cells = tuple((columns[key], row) for key, row in rows.items())
    if len(cells) <= MOST_UNTANGLED:
        places = {key: at for at, key in enumerate(rows)}
        edges = tuple((places[need], places[key]) for key in rows for need in needs_among(skills[key], rows))
        cells = _untangled(cells, edges, height)
    return dict(zip(rows, cells, strict=True))


@lru_cache(maxsize=256)
def _untangled(cells: tuple[Cell, ...], edges: tuple[tuple[int, int], ...], height: int) -> tuple[Cell, ...]:
    """Moves skills up or down their columns for as long as that makes the edges easier to follow."""
    while True:
        moves = (_swapped(cells, cell, (cell[0], row)) for cell in cells for row in range(height) if row != cell[1])
        best = min((cells, *moves), key=lambda moved: _tangle(moved, edges))
        if best == cells:
            return cells
        cells = best


def _swapped(cells: tuple[Cell, ...], first: Cell, second: Cell) -> tuple[Cell, ...]:
    return tuple({first: second, second: first}.get(cell, cell) for cell in cells)


def _tangle(cells: tuple[Cell, ...], edges: tuple[tuple[int, int], ...]) -> int:
    """Scores how hard the edges are to follow. A bend is least bad, then a crossing, then a skill in the way."""
    lines, score = [(*cells[start], *cells[end]) for start, end in edges], 0
    for x1, y1, x2, y2 in lines:
        if x1 == x2:
            score += 0 if y2 == y1 + 1 else 4
            continue
        is_blocked = all(any((x, y) in cells for x in range(x1 + 1, x2)) for y in (y1, y2))
        crossings = sum((x1, x2) == (a, c) and (y1 - b) * (y2 - d) < 0 for a, b, c, d in lines)
        score += abs(y2 - y1) + 2 * crossings + 6 * is_blocked
    return score


def _wishes(
    keys: Sequence[str], skills: Mapping[str, Skill], rows: Mapping[str, int], height: int
) -> dict[str, tuple[float, int]]:
    """Returns the row that each skill of a column would like, and the head of its chain, which it stays under."""
    wishes: dict[str, tuple[float, int]] = {}
    for at, key in enumerate(keys):
        above, before = needs_among(skills[key], wishes), needs_among(skills[key], rows)
        if above:
            wishes[key] = wishes[above[0]]
        else:
            wishes[key] = (sum(rows[need] for need in before) / len(before) if before else height, at)
    return wishes
