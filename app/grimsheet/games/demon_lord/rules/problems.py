"""Broken rules and open choices, in plain words. A place such as `spells-5` is on that level of the timeline."""

from collections import Counter
from collections.abc import Iterator

from grimsheet.core.belongings.gear import Category, doubled, overloaded, worn
from grimsheet.core.sheets.ledger import Ledger
from grimsheet.core.sheets.sheet import UNSPENT, Problem, repeated
from grimsheet.core.stats.figures import Figures
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import ANCESTRY_LEVEL, OTHER, Tier
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rules.gear import is_too_much, too_many_hands
from grimsheet.games.demon_lord.rules.levels import (
    increases_granted,
    is_of_other_ancestry,
    limited_to,
    most_takings,
    placed_talents,
    talent_group,
    unearned_talents,
    why_not_path,
)
from grimsheet.games.demon_lord.rules.magic import Learning, spellbook
from grimsheet.games.demon_lord.rules.starting import still_to_roll
from grimsheet.games.demon_lord.rules.story import professions_granted, professions_taken
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import ATTRIBUTES, boons_text
from grimsheet.text.words import counted, fold, listed, number, quoted


def problems(
    character: Hero, figures: Figures, ledger: Ledger, armor: Gear | None, shield: Gear | None
) -> Iterator[Problem]:
    yield from _ancestry_and_professions(character, figures, ledger)
    talents = placed_talents(character)
    for level in range(character.level + 1):
        yield from _path(character, level)
        yield from _increases(character, figures, ledger, level)
        yield from _talents(character, level, talents[level])
    if character.spells or ledger["spells_allowed"] or limited_to(character, 0):
        yield from _spells(Learning(character, figures, ledger["power"], ledger["spells_allowed"]))
    yield from _repeated_talents(character)
    if held := too_many_hands(character.inventory):
        yield Problem(
            "hands-full", f"{held[0].name} takes both hands, which leaves none for {held[1].name}.", "inventory"
        )
    yield from _unmet_requirements(character, ledger)
    yield from doubled(Category.ARMOR, worn(character.inventory, Category.ARMOR), armor)
    yield from doubled(Category.SHIELD, worn(character.inventory, Category.SHIELD), shield)
    if (over := ledger["slots_used"] - max(ledger["inventory_slots"], 0)) > 0:
        banes = boons_text(-figures["burden"].number, character.edition) or "nothing"
        yield from overloaded(over, f"less Speed, and {banes} on Strength and Agility rolls")


def _spells(learning: Learning) -> Iterator[Problem]:
    character = learning.character
    for check in (_ranks, _picks, _limits, _exchanges):
        yield from check(learning)
    for chapter in spellbook(character):
        yield from repeated(character.reached(character.spells[row] for row in chapter.rows), "spells")


def _ancestry_and_professions(character: Hero, figures: Figures, ledger: Ledger) -> Iterator[Problem]:
    if character.ancestry is None:
        yield Problem(UNSPENT, "Choose an ancestry.", "ancestry")
    if to_roll := [f"{ledger.stats[key].label} ({dice.text})" for key, dice in still_to_roll(character).items()]:
        yield Problem(UNSPENT, f"Roll your starting {listed(to_roll)}.", "starting-rolls")
    if character.lacks_form:
        gone = f" Your ancestry has no {quoted(character.form)}." if character.form else ""
        yield Problem(UNSPENT, f"Choose your caste or form.{gone}", "form")
    if (missing := professions_granted(character, figures) - professions_taken(character)) > 0:
        yield Problem(UNSPENT, f"Choose {counted(missing, 'profession')}.", "professions")


def _path(character: Hero, level: int) -> Iterator[Problem]:
    tier = Tier.at(level)
    if tier is None or level != tier.levels[0]:
        return
    path = character.path(tier)
    if path is None:
        yield Problem(UNSPENT, f"Choose your {tier} path.", f"path-{level}")
    elif tier is Tier.MASTER and why_not_path(character, tier, path):
        yield Problem("repeated-path", f"{path.name} is taken twice. A second expert path must differ.", "path-7")


def _increases(character: Hero, figures: Figures, ledger: Ledger, level: int) -> Iterator[Problem]:
    place, granted = f"increases-{level}", increases_granted(character, figures, level)
    amounts = {attribute: character.raised(level, attribute) for attribute in ATTRIBUTES}
    spent = sum(amounts.values())
    if not granted and not any(amounts.values()):
        return
    if spent > granted:
        message = f"Level {level} grants {counted(granted, 'attribute increase')}, but has {spent}."
        yield Problem("too-many-increases", message, place)
    elif spent < granted:
        yield Problem(UNSPENT, f"Level {level}: choose {counted(granted - spent, 'attribute increase')}.", place)
    twice = [ledger.stats[attribute].label for attribute, amount in amounts.items() if amount > 1]
    if level and twice and spent <= granted:
        message = f"Level {level} raises {listed(twice)} more than once. Each increase goes to another attribute."
        yield Problem("repeated-increase", message, place)
    allowed = 0 if level else figures["trade"].number
    if -sum(amount for amount in amounts.values() if amount < 0) > allowed:
        rule = f"can lower scores by {number(allowed)} in all" if allowed else "cannot lower a score"
        yield Problem("too-many-decreases", f"Level {level} {rule}.", place)


def _talents(character: Hero, level: int, rows: list[int]) -> Iterator[Problem]:
    place, group = f"talent-{level}", talent_group(character, level)
    if unearned := [character.talents[row].name for row in unearned_talents(character, level, rows)]:
        yield Problem("too-many-talents", f"Level {level} has no talent choice for {listed(unearned)}.", place)
    for talent in (character.talents[row] for row in rows):
        if talent.group != OTHER and is_of_other_ancestry(character, talent):
            yield Problem("other-ancestry", f"{talent.name} is for the {talent.ancestry} ancestry.", place)
    if group and not rows:
        undecided = level == ANCESTRY_LEVEL and character.level_4_choice is None
        wanted = "a talent or a spell" if undecided else f"your {group.lower()} talent"
        yield Problem(UNSPENT, f"Level {level}: choose {wanted}.", place)


def _repeated_talents(character: Hero) -> Iterator[Problem]:
    seen = Counter[str]()
    for talent in character.reached(character.talents):
        seen[fold(talent.name)] += 1
        most = most_takings(character, talent)
        if seen[fold(talent.name)] == most + 1:
            times = "once" if most == 1 else "twice"
            yield Problem("repeated-talent", f"{talent.name} is taken more than {times}.", "talents")


def _limits(learning: Learning) -> Iterator[Problem]:
    for spell, allowed in learning.outside_limits():
        message = f"{spell.name} is of {spell.tradition}, but its pick is for {listed(allowed, 'or')}."
        yield Problem("limited-pick", message, _place(spell))


def _exchanges(learning: Learning) -> Iterator[Problem]:
    character = learning.character
    chances = Counter(spell.level for spell in character.picked())
    given_up: set[str] = set()
    for old, new in character.exchanges():
        chances[new.level] -= 1
        fault = learning.why_not_exchange(old, new, new.level or character.level)
        if fold(old.name) in given_up:
            fault = f"{old.name} is exchanged more than once."
        elif new.level and chances[new.level] < 0:
            fault = f"Level {new.level} has more exchanges than spells learned."
        given_up.add(fold(old.name))
        if fault:
            yield Problem("bad-exchange", fault, _place(new))


def _ranks(learning: Learning) -> Iterator[Problem]:
    """Checks each spell's rank at the level at which it was learned or, if it gives none, at the present one."""
    now = learning.character.level
    without_rank_0: dict[str, list[Spell]] = {}
    for spell in learning.character.learned():
        if spell.granted:
            continue
        level = spell.level or now
        if spell.rank > (power := learning.power[level]):
            then = f"is {power}" if power == learning.power[now] else f"was {power} at level {level}"
            yield Problem("rank-above-power", f"{spell.name} is rank {spell.rank}, but Power {then}.", _place(spell))
        if spell.rank and not learning.has_rank_0(spell.tradition, level):
            without_rank_0.setdefault(fold(spell.tradition), []).append(spell)
    for spells in without_rank_0.values():
        first = min(spells, key=lambda spell: spell.level)
        names = first.name if len(spells) == 1 else f"{first.name} and {len(spells) - 1} more"
        yield Problem("needs-rank-0", f"Learn a rank 0 {first.tradition} spell before {names}.", _place(first))


def _place(spell: Spell) -> str:
    return f"spells-{spell.level}" if spell.level else "spells"


def _picks(learning: Learning) -> Iterator[Problem]:
    character, now = learning.character, learning.character.level
    without_level = character.picked(0)
    for level in sorted({spell.level for spell in character.picked()} - {0}):
        # Spells that give no level may have taken any pick, so they count only against the total.
        over = -learning.left(level) - learning.cost(without_level, level)
        if over > 0:
            message = f"{counted(over, 'spell')} too many by level {level}.{_hint(learning, level)}"
            yield Problem("too-many-spells", message, f"spells-{level}")
            return
    left, extras = learning.left(now), learning.extras_left(now)
    if left < 0:
        message = f"{counted(-left, 'spell')} too many for {counted(learning.picks[now], 'spell pick')}."
        yield Problem("too-many-spells", message + _hint(learning, now), "spells")
        return
    if owed := learning.owed(character.picked()):
        wanted = listed(limited_to(character, 0), "or")
        yield Problem(UNSPENT, f"Learn a rank 0 {wanted} spell, for your ancestry’s tradition.", "spells")
    if (left := left - owed) > 0:
        yield Problem(UNSPENT, f"Learn {counted(left, 'spell')}.", "spells")
    if extras > 0:
        yield Problem(UNSPENT, f"Learn {counted(extras, 'extra rank 0 spell')}.", "spells")


def _hint(learning: Learning, level: int) -> str:
    return " The extra spells must be of rank 0." if learning.extras_left(level) > 0 else ""


def _unmet_requirements(character: Hero, ledger: Ledger) -> Iterator[Problem]:
    for item in character.inventory:
        if item.in_use and is_too_much(item, ledger):
            yield Problem("too-weak", f"{item.name} needs {item.requirement}.", "inventory")
