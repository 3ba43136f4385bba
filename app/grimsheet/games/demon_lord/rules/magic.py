"""Learning spells: what Power and the picks allow at each level, and why a spell cannot be learned."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import accumulate

from grimsheet.core.sheets.sheet import Problem, Sheet
from grimsheet.core.stats.figures import Figures
from grimsheet.core.story_edits import OFFER, ROLL
from grimsheet.frozen import frozen
from grimsheet.games.demon_lord import rule_tables
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import LEVELS, Path, Tier
from grimsheet.games.demon_lord.rule_tables import Tradition
from grimsheet.games.demon_lord.rules.levels import gains, grant_at, limited_to
from grimsheet.games.demon_lord.spells import Spell, SpellType
from grimsheet.games.demon_lord.terms import Edition, boons_text
from grimsheet.text.words import counted, dotted, fold, listed

DARK_ROLL = "dark spell"  # the key of its roll


def traditions_of(spells: Iterable[Spell]) -> dict[str, str]:
    """Returns the names of the spells' traditions, by folded name."""
    found: dict[str, str] = {}
    for spell in spells:
        found.setdefault(fold(spell.tradition), spell.tradition)
    return found


def extra_spells_path(character: Hero, level: int) -> Path | None:
    """Returns the path that gives a further rank 0 spell for each tradition known at this level, or None."""
    paths = [character.path(tier) for tier in Tier if tier.levels[0] <= level]
    released = character.edition is Edition.RELEASED
    return next((path for path in paths if path and path.extra_spells and released), None)


class Learning:
    """Power and picks at every level, worked back and ahead from the stats now, so that adjustments count."""

    def __init__(self, character: Hero, figures: Figures, power: int, allowed: int) -> None:
        self.character = character
        self._each = figures["extra_spells"].number
        opens = (tier.levels[0] for tier in Tier if extra_spells_path(character, tier.levels[0]))
        self._extras_from = next(opens, len(LEVELS)) if character.is_released else len(LEVELS)
        powers, self.granted = gains(character, figures, "power", "spells_allowed")
        self.power = self._totals_by_level(powers, power)
        self.picks = self._totals_by_level(self.granted, allowed - self.extras(character.picked(), character.level))
        self._limited = [self._limited_picks(level) for level in LEVELS]
        self._take_in(character)

    def _take_in(self, character: Hero) -> None:
        self.character = character
        self._known = [character.picked(level) for level in LEVELS] if character.spells else [[]] * len(LEVELS)
        self._names = {fold(spell.name): spell.level for spell in character.learned(LEVELS[-1])}
        self._refusals: dict[tuple[str, int, int], str] = {}

    @classmethod
    def of(cls, sheet: Sheet[Hero]) -> "Learning":
        return cls(sheet.character, sheet.figures, sheet["power"], sheet["spells_allowed"])

    def after(self, character: Hero) -> "Learning":
        """Returns the learning of the same character with other spells, none of which changes Power or the picks."""
        learning = copy(self)
        learning._take_in(character)
        return learning

    def _totals_by_level(self, gained: Sequence[int], now: int) -> list[int]:
        totals = list(accumulate(gained))
        return [max(total - totals[self.character.level] + now, 0) for total in totals]

    def extras(self, spells: Sequence[Spell], level: int) -> int:
        """Returns how many rank 0 spells come free with these spells' traditions."""
        return self._each * len(traditions_of(spells)) if level >= self._extras_from else 0

    def cost(self, spells: Sequence[Spell], level: int) -> int:
        """Returns how many picks these spells take. A tradition's first rank 0 spell is never a free one."""
        if level < self._extras_from:
            return len(spells)
        rank_0 = [spell for spell in spells if spell.rank == 0]
        return len(spells) - min(self.extras(spells, level), len(rank_0) - len(traditions_of(rank_0)))

    def left(self, level: int) -> int:
        """Returns the picks not spent by this level, which is negative if there are too many spells."""
        return self.picks[level] - self.cost(self._known[level], level)

    def extras_left(self, level: int) -> int:
        known = self._known[level]
        return self.extras(known, level) - (len(known) - self.cost(known, level))

    def open_at(self, level: int) -> int:
        """Returns how many of this level's own picks can still be spent."""
        return max(min(self.granted[level], *map(self.left, self._levels_from(level))), 0)

    def extras_open_at(self, level: int) -> int:
        """Returns how many free rank 0 spells came with this level's new traditions, and are still to choose."""
        earlier = self.extras(self._known[level - 1], level - 1) if level else 0
        came = self.extras(self._known[level], level) - earlier
        return max(min(came, *map(self.extras_left, self._levels_from(level))), 0)

    def _levels_from(self, level: int) -> range:
        return range(level, max(level, self.character.level) + 1)

    def has_rank_0(self, tradition: str, level: int) -> bool:
        key = fold(tradition)
        return any(spell.rank == 0 and fold(spell.tradition) == key for spell in self._known[level])

    def _picked_at(self, level: int) -> list[Spell]:
        return [spell for spell in self._known[level] if spell.level == level]

    def owed(self, spells: Sequence[Spell]) -> int:
        """Returns the picks kept for the ancestry's starting tradition: 1 until one of the spells is of it, then 0."""
        allowed = limited_to(self.character, 0)
        return 1 if allowed and len(_outside(spells, allowed)) == len(spells) else 0

    def _limited_picks(self, level: int) -> int:
        if level == 0:
            return 1 if limited_to(self.character, 0) else 0
        grant = grant_at(self.character, level)
        return grant.gives.spell_picks if grant and limited_to(self.character, level) else 0

    def _beyond_limit(self, level: int, spells: Sequence[Spell]) -> list[Spell]:
        """Returns those of a level's spells that neither its limited picks nor its others can pay for."""
        if not self._limited[level]:
            return []
        others = max(self.granted[level] - self._limited[level], 0)
        return _outside(spells, limited_to(self.character, level))[others:]

    def outside_limits(self) -> Iterator[tuple[Spell, Sequence[str]]]:
        """Yields each spell that took a pick meant for other traditions, with those traditions."""
        now = self.character.level
        limited = [level for level in range(now + 1) if self._limited[level]]
        for level in filter(None, limited):
            for spell in self._beyond_limit(level, self._picked_at(level)):
                yield spell, limited_to(self.character, level)
        if limited:  # a spell that gives no level may have taken any pick
            allowed = list(dict.fromkeys(name for level in limited for name in limited_to(self.character, level)))
            others = max(self.picks[now] - sum(self._limited[: now + 1]), 0)
            yield from ((spell, allowed) for spell in _outside(self._known[0], allowed)[others:])

    def why_not_exchange(self, old: Spell, new: Spell, level: int) -> str:
        if new.rank > old.rank:
            return f"{new.name} is of a higher rank than {old.name}."
        if fold(new.tradition) not in traditions_of(self._known[level]):
            return f"{new.name} is of a tradition that you do not know, and an exchange opens none."
        return ""

    def level_for(self, spell: Spell) -> int:
        """Returns the earliest level at which the spell could have been learned, or else the present one."""
        now = self.character.level
        return next((level for level in range(now) if not self._cached_refusal(spell, level)), now)

    def why_not(self, spell: Spell, level: int | None = None) -> str:
        """Returns why the spell cannot be learned at a level, or by now, or "" if it can."""
        if (held := self._names.get(fold(spell.name))) is not None:
            return "You know it already." if held <= self.character.level else f"It is planned for level {held}."
        if lacking := why_not_in_edition(self.character, spell.tradition):
            return lacking
        return self._cached_refusal(spell, self.character.level if level is None else level)

    def _cached_refusal(self, spell: Spell, level: int) -> str:
        # A catalog of thousands has few different traditions and ranks.
        key = (fold(spell.tradition), spell.rank, level)
        if key not in self._refusals:
            self._refusals[key] = self._refusal(spell, level)
        return self._refusals[key]

    def _refusal(self, spell: Spell, level: int) -> str:
        then = "" if level == self.character.level else f" at level {level}"
        if spell.rank > self.power[level]:
            return f"Rank {spell.rank} is above your Power of {self.power[level]}{then}."
        if spell.rank and not self.has_rank_0(spell.tradition, level):
            return f"Learn a rank 0 {spell.tradition} spell first."
        if self._limited[level] and self._beyond_limit(level, [*self._picked_at(level), spell]):
            return f"The picks of level {level} are for {listed(limited_to(self.character, level), 'or')}."
        for later in self._levels_from(level):
            if self.cost([*self._known[later], spell], later) > self.picks[later]:
                return f"No spell pick is left{then}."
        for later in self._levels_from(level) if self._limited[0] else ():
            after = [*self._known[later], spell]
            if self.owed(after) and self.cost(after, later) == self.picks[later]:
                return f"The pick that is left is for {listed(limited_to(self.character, 0), 'or')}."
        return ""


def _outside(spells: Iterable[Spell], traditions: Iterable[str]) -> list[Spell]:
    allowed = set(map(fold, traditions))
    return [spell for spell in spells if fold(spell.tradition) not in allowed]


def dark_spells(character: Hero) -> list[Spell]:
    return [
        spell for spell in character.known() if (tradition := character.tradition(spell.tradition)) and tradition.dark
    ]


def dark_rolls_due(character: Hero) -> int:
    """Returns how many dark spells still need their d6 for Corruption. The first needs none: no d6 is below 1."""
    return max(len(dark_spells(character)) - max(character.dark_rolls, 1), 0) if character.is_released else 0


def dark_offers(sheet: Sheet[Hero]) -> list[Problem]:
    due = dark_rolls_due(sheet.character)
    if not due or sheet.character.quick:
        return []
    return [Problem(OFFER, f"Roll for Corruption: {counted(due, 'new dark spell')}.", f"{ROLL} {DARK_ROLL}")]


def why_not_in_edition(character: Hero, tradition: str) -> str:
    """Returns a message if only the other edition has this tradition, or else ""."""
    key = fold(tradition)
    in_own_edition = key in rule_tables.traditions(character.edition) or any(
        fold(held.name) == key for held in character.traditions
    )
    known = None if in_own_edition else rule_tables.of_any_edition(tradition)
    return f"The {character.edition} edition has no {known.name} tradition." if known else ""


@frozen(slots=True)
class Chapter:
    """One tradition of a spellbook. `tradition` is None if neither the game nor the user has described it."""

    name: str
    tradition: Tradition | None
    rows: tuple[int, ...]  # of the character's spells, by rank


def spellbook(character: Hero) -> list[Chapter]:
    """Returns the spells learned or planned, by tradition, without incantations and granted spells."""
    spells = character.spells
    rows: dict[str, list[int]] = {}
    for row in sorted(range(len(spells)), key=lambda row: (spells[row].rank, fold(spells[row].name))):
        if not spells[row].incantation and not spells[row].granted:
            rows.setdefault(fold(spells[row].tradition), []).append(row)
    names = traditions_of(spells)
    return [Chapter(names[key], character.tradition(key), tuple(rows[key])) for key in sorted(rows)]


def castable(character: Hero) -> tuple[list[Spell], list[Spell]]:
    """Returns the spells learned by now, in the spellbook's order, and the incantations."""
    known = sorted(
        character.known(), key=lambda spell: (spell.granted, fold(spell.tradition), spell.rank, fold(spell.name))
    )
    return known, [spell for spell in character.reached(character.spells) if spell.incantation]


def tradition_facts(sheet: Sheet[Hero], name: str) -> str:
    """Words the tradition's attribute, its modifier and any dark mark: "Intellect +2 · dark"."""
    tradition = sheet.character.tradition(name)
    if tradition is None:
        return ""
    key = tradition.attribute.value
    return f"{sheet.infos[key].label} {sheet.stats[f'{key}_modifier'].text}" + (" · dark" if tradition.dark else "")


def spell_facts(sheet: Sheet[Hero], spell: Spell) -> str:
    """Words the spell's tradition facts, what helps its attack, and where to look it up."""
    helped = boons_text(sheet["spell_boons"], sheet.character.edition) if spell.type is SpellType.ATTACK else ""
    return dotted(tradition_facts(sheet, spell.tradition), "granted" if spell.granted else "", helped, spell.reference)


def castings(sheet: Sheet[Hero], spell: Spell) -> int | None:
    """Returns how often the spell can be cast between rests, or None for unlimited. An incantation is cast once."""
    if spell.incantation:
        return 1
    count = sheet.stats[f"castings_{spell.rank}"].value
    return None if count is None else max(count, 0)
