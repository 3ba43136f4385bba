"""Broken rules and open choices, in plain words."""

from collections.abc import Iterator

from grimsheet.core.belongings.gear import PROTECTIVE, doubled, overloaded, worn
from grimsheet.core.model.character import PlayedBy
from grimsheet.core.sheets.ledger import Ledger
from grimsheet.core.sheets.sheet import UNSPENT, Problem, Sheet, repeated
from grimsheet.core.stats.figures import Figures
from grimsheet.core.story_edits import OFFER
from grimsheet.games.demons_of_light.character import (
    ATTRIBUTES,
    DISCARNATE_SOUL,
    TEMPLATE_LEVELS,
    Adventurer,
    Attributes,
)
from grimsheet.text.words import counted, fold, listed, number

DEAD_AT_CREATION = "dead-at-creation"


def has_blank_attributes(character: Adventurer) -> bool:
    """Returns whether no attribute has been rolled or typed yet."""
    return character.attributes == Attributes.with_defaults() and not any(map(character.rolled, ATTRIBUTES))


def offers(sheet: Sheet[Adventurer]) -> list[Problem]:
    character = sheet.character
    if character.quick or character.companion:
        return []
    if has_blank_attributes(character):
        return [Problem(OFFER, "Roll or type your attributes.", "attributes")]
    if sheet.stats["fate_dice"].value is None and character.played_by is not PlayedBy.GM:
        return [Problem(OFFER, "Take a Table of Fate, or type your Fate Dice.", "fate")]
    return []


def problems(character: Adventurer, figures: Figures, ledger: Ledger) -> Iterator[Problem]:
    least, most = figures["attribute_least"].number, figures["attribute_most"].number
    for key in ATTRIBUTES:
        if not least <= (score := character.score(key)) <= most:
            message = f"{key.title()} is {number(score)}, but attributes are held to {least}–{most}."
            yield Problem("attribute-range", message, "attributes")

    discarnate = any(fold(taken.of.name) == fold(DISCARNATE_SOUL) for taken in character.templates)
    if character.level == 1 and ledger["max_hp"] <= 0 and not discarnate:
        message = f"Dead before play, with {number(ledger['max_hp'])} HP. Go on as a Discarnate Soul or as a relative."
        yield Problem(DEAD_AT_CREATION, message, "death")

    for category in PROTECTIVE:
        yield from doubled(category, worn(character.inventory, category), character.best(category))
    over = ledger["slots_used"] - ledger["inventory_slots"]
    yield from overloaded(over, f"{number(-over * figures['overload'].number)} Defense, Movement and Stealth")

    yield from _templates(character)
    yield from _slots("skill", len(character.reached(character.skills)), ledger["skill_slots"])
    yield from _slots("spell", len(character.reached(character.spells)), ledger["spell_slots"])
    yield from repeated(character.reached(character.skills), "skills")
    yield from repeated(character.reached(character.spells), "spells")


def _templates(character: Adventurer) -> Iterator[Problem]:
    planned, levels = character.planned_templates, TEMPLATE_LEVELS[: character.level]
    if empty := [str(level) for level in levels if level not in planned]:
        wanted = f"class templates of levels {listed(empty)}" if empty[1:] else f"level {empty[0]} class template"
        yield Problem(UNSPENT, f"Choose the {wanted}.", f"template-{empty[0]}")
    if blank := [level for level in levels if level in planned and planned[level].template.is_blank]:
        todo = "are blank: fill in what they do" if blank[1:] else "is blank: fill in what it does"
        names = listed([planned[level].label for level in blank])
        yield Problem(UNSPENT, f"{names} {todo}.", f"template-{blank[0]}")


def _slots(kind: str, taken: int, slots: int) -> Iterator[Problem]:
    slots = max(slots, 0)
    if taken > slots:
        message = f"You have {counted(taken, kind)}, but {counted(slots, f'{kind} slot')}."
        yield Problem(f"too-many-{kind}s", message, f"{kind}s")
    elif taken < slots:
        yield Problem(UNSPENT, f"{counted(slots - taken, f'{kind} slot is', f'{kind} slots are')} empty.", f"{kind}s")
