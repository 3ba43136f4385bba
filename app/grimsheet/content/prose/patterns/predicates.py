"""All the predicates that the reader knows."""

from grimsheet.content.prose.clauses import Vocabulary, any_of
from grimsheet.content.prose.patterns.additions import additions, boons
from grimsheet.content.prose.patterns.results import results
from grimsheet.content.prose.patterns.roll_changes import plain_bonuses, second_tries
from grimsheet.content.prose.patterns.rolls import rolls
from grimsheet.content.prose.patterns.using import expending, recoveries, using
from grimsheet.content.prose.patterns.words import Patterns


def predicates(words: Vocabulary) -> Patterns:
    """Yields the patterns in the order in which they are tried."""
    stat = any_of(words.stats)
    if words.has_castings:
        yield from expending()
    yield from using(stat)
    if words.has_castings:
        yield from recoveries()
    yield from rolls(stat)
    yield from boons(stat)
    if words.save_boons:
        yield from second_tries(low_is_good=words.has_magic_dice)
    if words.has_magic_dice:
        yield from plain_bonuses(stat)
    yield from additions(stat, words.has_magic_dice)
    yield from results(stat, any_of(words.conditions))
