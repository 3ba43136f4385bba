"""What each level gives and asks, whether the character has reached it or only planned it."""

from collections.abc import Iterator
from functools import lru_cache

from grimsheet.core.model.entry import Entry
from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.core.stats.effect import Bonus, Effect
from grimsheet.core.stats.figures import Figures
from grimsheet.core.stats.stat import Basis, Op
from grimsheet.frozen import frozen
from grimsheet.games.demon_lord.character import AncestryChoice, Hero
from grimsheet.games.demon_lord.entries import (
    ANCESTRY,
    ANCESTRY_LEVEL,
    LEVELS,
    OTHER,
    ROGUERY,
    Path,
    PathLevel,
    Talent,
    Tier,
)
from grimsheet.games.demon_lord.rule_tables import religions
from grimsheet.games.demon_lord.rules.reworded import credited, credited_talent
from grimsheet.text.words import fold

# A path level's figures, and the stat to which each adds.
BENEFITS = {
    "health": "health",
    "power": "power",
    "defense": "defense",
    "perception": "perception",
    "speed": "speed",
    "spell_picks": "spells_allowed",
}


@frozen(slots=True)
class Grant:
    """What a path gives at one of the character's levels. A second expert path's own level differs from that."""

    level: int
    path: Path
    gives: PathLevel

    def increases(self, figures: Figures) -> int:
        return self.gives.increases or figures["increases"].at(self.level)


def grants(path: Path, place: Tier) -> list[Grant]:
    return [Grant(level, path, gives) for level, gives in zip(place.levels, path.levels, strict=False)]


def grant_at(character: Hero, level: int) -> Grant | None:
    found = character.path_level(level)
    path = character.path(found[0]) if found else None
    return Grant(level, path, path.levels[found[1]]) if found and path else None


def limited_to(character: Hero, level: int) -> tuple[str, ...]:
    """Returns the traditions to which this level's spell picks are limited, or none if they are free."""
    if level == 0 and character.ancestry:
        return character.ancestry.traditions
    grant = grant_at(character, level)
    if grant is None:
        return ()
    of_religion = religions().get(character.religion, ()) if grant.gives.by_religion else ()
    return (*grant.gives.traditions, *of_religion)


def bonuses_at(character: Hero, figures: Figures, level: int) -> Iterator[Bonus]:
    """Yields all that the level adds to the stats, apart from attribute increases and spells."""
    if level in (0, ANCESTRY_LEVEL):
        yield from _from_ancestry(character, figures, level)
    if grant := grant_at(character, level):
        source = f"{grant.path.name}, level {level}"
        path = credited(grant.path)
        gives = next((gives for gives in path.levels if gives.level == grant.gives.level), grant.gives)
        for field, stat in BENEFITS.items():
            if amount := getattr(grant.gives, field):
                yield from _adding(path, stat, amount, source, gives.power_basis if field == "power" else None)
        if grant.gives is grant.path.levels[0]:
            yield from path.bonuses()
    for held, fixed in character.fixed_talents(level):
        owner, basis = credited_talent(held, fixed) if fixed.effects else (held, None)
        for effect in fixed.effects:
            yield Bonus(effect, f"{fixed.name} ({owner.name})", _basis(owner, basis), owner.reason)
    for row, talent in enumerate(character.talents):
        if talent.level == level:
            yield from talent.bonuses()
            yield from _adding(talent, "spells_allowed", _talent_picks(character, row), talent.name)


def _talent_picks(character: Hero, row: int) -> int:
    talent = character.talents[row]
    if not character.is_released or not (talent.first_picks or talent.second_picks):
        return 0
    takings = [(other.level, at) for at, other in enumerate(character.talents) if fold(other.name) == fold(talent.name)]
    return talent.first_picks if min(takings) == (talent.level, row) else talent.second_picks


def most_takings(character: Hero, talent: Talent) -> int:
    return 2 if character.is_released and fold(talent.group) == fold(ROGUERY) else 1


def is_of_other_ancestry(character: Hero, talent: Talent) -> bool:
    return bool(talent.ancestry and character.ancestry and fold(talent.ancestry) != fold(character.ancestry.name))


def _from_ancestry(character: Hero, figures: Figures, level: int) -> Iterator[Bonus]:
    ancestry = credited(character.ancestry) if character.ancestry else None
    if level == 0 and ancestry:
        for stat in ("health", "perception", "power"):
            yield from _adding(ancestry, stat, getattr(ancestry, stat), ancestry.name)
        if ancestry.traditions:  # a new tradition's rank 0 spell is one pick
            yield from _adding(ancestry, "spells_allowed", 1, f"{ancestry.name}: its starting tradition")
        yield from ancestry.bonuses()
    if level == ANCESTRY_LEVEL and ancestry:
        yield from _adding(ancestry, "health", ancestry.level_4_health, f"{ancestry.name}, level {level}")
        yield from _adding(ancestry, "defense", ancestry.level_4_defense, f"{ancestry.name}, level {level}")
        for effect in ancestry.level_4_effects:
            yield Bonus(effect, f"{ancestry.name}, level {level}", ancestry.basis, ancestry.reason)
    if level == ANCESTRY_LEVEL and character.level_4_choice is AncestryChoice.SPELL:
        picks = figures["ancestry_picks"]
        yield Bonus(_effect("spells_allowed", picks.number), f"The level {level} choice", picks.basis, picks.reason)


def halved_health(character: Hero, figures: Figures) -> list[Bonus]:
    """Returns the loss of Health for an ancestry that gains only half of its paths' Health."""
    ancestry, rule = character.ancestry, figures["half_path_health"]
    if ancestry is None or not ancestry.half_path_health:
        return []
    whole = sum(grant.gives.health for level in range(character.level + 1) if (grant := grant_at(character, level)))
    source = f"{ancestry.name}: half of the paths’ {whole}"
    lost = min(whole - whole // 2, NUMBER_LIMIT)
    return [Bonus(_effect("health", -lost), source, rule.basis, rule.reason)] if lost > 0 else []


def _adding(owner: Entry, stat: str, amount: int, source: str, basis: Basis | None = None) -> list[Bonus]:
    return [Bonus(_effect(stat, amount), source, _basis(owner, basis), owner.reason)] if amount else []


def _basis(owner: Entry, own: Basis | None) -> Basis:
    return owner.basis if owner.is_users_own else own or owner.basis


@lru_cache(maxsize=256)
def _effect(stat: str, amount: int) -> Effect:
    return Effect(stat=stat, amount=amount)


def is_plain(effect: Effect) -> bool:
    """Returns whether the effect always adds the same number."""
    return effect.op is Op.ADD and not effect.per and not effect.switch and not effect.when


def gains(character: Hero, figures: Figures, *stats: str) -> list[list[int]]:
    """Returns, for each stat, what the plain effects of each level add to it."""
    found = {stat: [0] * len(LEVELS) for stat in stats}
    with_talents = {talent.level for talent in character.talents}
    for level in LEVELS:
        tier = Tier.at(level)
        if tier and not (character.path(tier) or character.master_path or level in with_talents):
            continue  # nothing is chosen for it
        for bonus in bonuses_at(character, figures, level):
            if bonus.effect.stat in found and is_plain(bonus.effect):
                found[bonus.effect.stat][level] += int(bonus.effect.size(1))
    return list(found.values())


def increases_granted(character: Hero, figures: Figures, level: int) -> int:
    free = character.ancestry.free_points if level == 0 and character.ancestry else 0
    grant = grant_at(character, level)
    return free + (grant.increases(figures) if grant else figures["increases"].at(level))


def talent_group(character: Hero, level: int) -> str:
    """Returns the group from which this level lets the player choose a talent, or ""."""
    if level == ANCESTRY_LEVEL:
        return "" if character.level_4_choice is AncestryChoice.SPELL else ANCESTRY
    grant = grant_at(character, level)
    return grant.gives.talent_choice if grant else ""


def placed_talents(character: Hero) -> dict[int, list[int]]:
    """Returns the rows of `talents` by level. A talent without a level fills the first open choice that it suits."""
    placed: dict[int, list[int]] = {level: [] for level in LEVELS}
    for row, talent in sorted(enumerate(character.talents), key=lambda pair: not pair[1].level):
        suited = (
            level
            for level in LEVELS
            if not placed[level]
            and (group := talent_group(character, level))
            and fold(talent.group) in ("", fold(group))
        )
        placed[talent.level or next(suited, 0)].append(row)
    return placed


def unearned_talents(character: Hero, level: int, rows: list[int]) -> list[int]:
    """Returns the rows of the talents for which this level gives no choice. A gift from the GM needs none."""
    earned = [row for row in rows if character.talents[row].group != OTHER and (level or character.talents[row].group)]
    return earned[1:] if talent_group(character, level) else earned


def why_not_path(character: Hero, place: Tier, path: Path) -> str:
    others = [(tier, character.path(tier)) for tier in Tier if tier is not place]
    held = next((tier for tier, other in others if other and fold(other.name) == fold(path.name)), None)
    return f"It is your {held} path already." if held and path.tier is Tier.EXPERT else ""
