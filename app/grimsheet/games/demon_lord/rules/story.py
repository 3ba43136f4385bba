"""What Demon Lord adds to a story: more fields, the ancestry's languages, and a profession traded for one."""

from collections.abc import Iterator

from grimsheet.core.model.story import RELIGION, WEALTH, Language, StoryRules
from grimsheet.core.stats.figures import Figures
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import Tier
from grimsheet.games.demon_lord.rule_tables import religions


def professions_granted(character: Hero, figures: Figures) -> int:
    """Counts the starting professions and, in the released edition, those that the paths reached so far add."""
    paths = [character.path(tier) for tier in Tier if tier.levels[0] <= character.level and character.is_released]
    return figures["professions"].number + sum(path.extra_professions for path in paths if path)


def professions_taken(character: Hero) -> int:
    """Counts the character's professions, including one that was traded for a language."""
    traded = any(language.traded for language in character.languages)
    return len(character.professions) + (1 if traded else 0)


def _given_languages(character: Hero) -> Iterator[tuple[Language, str]]:
    if ancestry := character.ancestry:
        yield from ((Language.model_validate(typed), ancestry.name) for typed in ancestry.languages)


def _language_offer(character: Hero, usual: int) -> str:
    ancestry = character.ancestry
    taken = len(character.professions) + len(character.languages)
    if ancestry and ancestry.extra_language and taken <= usual:
        return f"{ancestry.name}: add one more language or profession."
    return ""


STORY = StoryRules(
    fields=("Background", "Personality", "Age", "Build", "Looks", RELIGION, "Interesting thing", WEALTH),
    given_languages=_given_languages,
    language_offer=lambda sheet: _language_offer(sheet.character, professions_granted(sheet.character, sheet.figures)),
    traded_for_language="profession",
    trade_kind="profession",
    religions=religions,
    coins_per_level="2d6 ss",
)
