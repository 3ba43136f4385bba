"""Whether a character has the level, corruption and attributes that a skill requires, and when it could have them."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from functools import cached_property

from grimsheet.core.sheets.ledger import Ledger
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.effect import Bonus, When
from grimsheet.core.stats.figures import Figures
from grimsheet.frozen import frozen
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Requires, Skill
from grimsheet.games.daemonia.rules import body, corruption
from grimsheet.games.daemonia.rules.bonuses import gather
from grimsheet.games.daemonia.rules.stats import STATS
from grimsheet.games.daemonia.terms import Attribute, stand_in
from grimsheet.text.words import listed


@frozen
class Standing:
    """What a character has toward the gates of skills. The tree shared with a familiar counts Charisma as any score."""

    character: Being
    figures: Figures
    scores: Mapping[Attribute, int]  # without timed buffs

    def corruption_at(self, level: int) -> int:
        """Returns the corruption at a level. A hunter has none, and counts the milestones instead."""
        return bisect(self._corruption_levels, level)

    @cached_property
    def _corruption_levels(self) -> list[int]:
        consumed = [choice.level for choice in self.character.corruptions if choice.consumed]
        return sorted((*corruption.milestones(self.figures), *consumed))

    @cached_property
    def _points_left(self) -> dict[int, float]:
        """The attribute points that are not yet spent, as they will stand at this level and each later one."""
        character = self.character
        spent = sum(character.spent(key) for key in character.attributes)
        later = (
            character.model_copy(update={"level": level}) for level in character.levels if level >= character.level
        )
        return {
            grown.level: sum(step.amount or 0 for step in body.earned_points(grown, self.figures)) - spent
            for grown in later
        }

    def lacks(self, skill: Skill, familiar: bool = False) -> list[str]:
        """Returns what the skill requires and the character lacks, such as "level 5" and "Wrath 6"."""
        requires, level = skill.requires, self.character.level
        if requires is None or skill.ungated:
            return []
        lacking = [f"level {requires.level}"] if requires.level > level else []
        if requires.corruption and requires.corruption > self.corruption_at(level):
            lacking.append(f"corruption {requires.corruption}")
        wanted = self.wanted(requires, familiar)
        return lacking + [f"{key.label} {score}" for key, score in wanted.items() if score > self.scores[key]]

    def first_level(self, skill: Skill, familiar: bool = False) -> int | None:
        """Returns the first level at which the gate can be met, if all points not yet spent go to it. None is never."""
        requires, character = skill.requires or Requires(), self.character
        wanted = self.wanted(requires, familiar)
        short = {key: score - self.scores[key] for key, score in wanted.items() if score > self.scores[key]}
        if any(body.points_barred(character, key) for key in short):
            return None
        highest = max((body.bought_score(character, self.figures, key) + gap for key, gap in short.items()), default=0)
        for level in character.levels:
            if level < requires.level or self.corruption_at(level) < requires.corruption:
                continue
            if not short:
                return level
            within_cap = highest <= self.figures["attribute_cap"].at(level)
            if level >= character.level and within_cap and self._points_left[level] >= sum(short.values()):
                return level
        return None

    def why_gated(self, skill: Skill, familiar: bool = False) -> str:
        """Says what the character lacks for the skill and when it could first be taken, or "" if it lacks nothing."""
        lacking = self.lacks(skill, familiar)
        if not lacking:
            return ""
        level = self.first_level(skill, familiar)
        if lacking == [f"level {level}"]:
            return f"It requires level {level}."
        if level is None:
            when = "No level brings enough for that."
        elif level <= self.character.level:
            when = "The attribute points that are left would open it now."
        else:
            when = f"It could first be taken at level {level}."
        return f"It requires {listed(lacking)}. {when}"

    def wanted(self, requires: Requires, familiar: bool = False) -> dict[Attribute, int]:
        """Returns the required scores by this character's own attributes."""
        wanted: dict[Attribute, int] = {}
        for attribute, score in requires.scores.items():
            own = Attribute(stand_in(self.character.kind, Attribute.CHARISMA if familiar else attribute))
            wanted[own] = max(score, wanted.get(own, 0))
        return wanted


def lasting_ledger(character: Being, figures: Figures, bonuses: Iterable[Bonus]) -> Ledger:
    """Works out the attributes without timed buffs, which must not buy skills."""
    steady = [bonus for bonus in bonuses if not bonus.effect.switch and bonus.effect.when is not When.INJURED]
    ledger = Ledger(character, STATS, steady, conditions=())
    body.record_attributes(character, figures, ledger)
    return ledger


def lasting_standing(character: Being, figures: Figures, bonuses: Iterable[Bonus]) -> Standing:
    ledger = lasting_ledger(character, figures, bonuses)
    return Standing(character, figures, {key: ledger[key] for key in character.attributes})


def standing(sheet: Sheet[Being]) -> Standing:
    return sheet.remembered(_standing)


def with_standing(sheet: Sheet[Being], known: Standing) -> Sheet[Being]:
    sheet.remember(_standing, known)
    return sheet


def _standing(sheet: Sheet[Being]) -> Standing:
    return lasting_standing(sheet.character, sheet.figures, gather(sheet.character)[0])
