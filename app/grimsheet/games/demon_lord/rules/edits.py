"""The edits that are particular to Shadow of the Demon Lord. None erases another choice to make room for itself."""

from grimsheet.content.catalog import by_name
from grimsheet.core.belongings import gear
from grimsheet.core.model import edits
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demon_lord.character import AncestryChoice, Hero, Increase
from grimsheet.games.demon_lord.entries import ANCESTRY_LEVEL, OTHER, Ancestry, FixedTalent, Path, Talent, Tier
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rule_tables import Tradition
from grimsheet.games.demon_lord.rules.gear import too_many_hands
from grimsheet.games.demon_lord.rules.levels import is_of_other_ancestry, most_takings, placed_talents, talent_group
from grimsheet.games.demon_lord.rules.magic import Learning
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import Attribute
from grimsheet.games.demon_lord.traditions import TraditionEntry, brought_by
from grimsheet.text.words import fold


def pick_up(character: Hero, item: Gear) -> Hero:
    """Adds an item, and equips it if a player would. What there is no hand for stays packed."""
    after = gear.pick_up(character, item)
    if too_many_hands(after.inventory) and not too_many_hands(character.inventory):
        return edits.change(after, "inventory", len(after.inventory) - 1, equipped=False)
    return after


def change_fixed_talent(character: Hero, level: int, old: FixedTalent, new: FixedTalent) -> Hero:
    """Replaces a talent that the ancestry or a path gives at this level."""

    def swapped(talents: tuple[FixedTalent, ...]) -> tuple[FixedTalent, ...]:
        return tuple(new if talent == old else talent for talent in talents)

    if level == 0 and character.ancestry and old == character.chosen_form:
        return character.but(ancestry=character.ancestry.edited(forms=swapped(character.ancestry.forms)), form=new.name)
    if level == 0 and character.ancestry:
        return character.but(ancestry=character.ancestry.edited(talents=swapped(character.ancestry.talents)))
    found = character.path_level(level)
    path = character.path(found[0]) if found else None
    if found is None or path is None:
        return character
    place, at = found
    levels = list(path.levels)
    levels[at] = levels[at].but(talents=swapped(levels[at].talents))
    return take_path(character, place, path.edited(levels=tuple(levels)))


def take_ancestry(character: Hero, ancestry: Ancestry | None) -> Hero:
    """Sets the ancestry. If it is a different one, the old one's size, form, rolls and lost Insanity are cleared."""
    held = character.ancestry
    if held is None or (ancestry and fold(ancestry.name) == fold(held.name)):
        return character.but(ancestry=ancestry)
    return character.but(ancestry=ancestry, size="", form="", starting_rolls=(), insanity=max(character.insanity, 0))


def take_path(character: Hero, place: Tier, path: Path | None) -> Hero:
    return character.but(**{place.field: path})


def set_increase(character: Hero, level: int, attribute: Attribute, amount: int) -> Hero:
    """Sets all that a level does to one attribute."""
    others = [
        increase for increase in character.increases if (increase.level, increase.attribute) != (level, attribute)
    ]
    own = [Increase(level=level, attribute=attribute, amount=amount)] if amount else []
    return character.but(increases=sorted(others + own, key=lambda increase: increase.level))


def take_talent(character: Hero, level: int, talent: Talent | None) -> Hero:
    """Makes the level's talent choice, or with no talent leaves it open."""
    replaced = placed_talents(character)[level]
    talents = [held for row, held in enumerate(character.talents) if row not in replaced]
    if talent is None:
        return character.but(talents=talents)
    choice = AncestryChoice.TALENT if level == ANCESTRY_LEVEL else character.level_4_choice
    return character.but(talents=[*talents, talent.but(level=level)], level_4_choice=choice)


def add_talent(character: Hero, talent: Talent) -> Hero:
    """Adds a talent that no level asks for, such as a gift from the GM."""
    return edits.append(character, "talents", talent.but(level=0, group=OTHER))


def why_not_talent(character: Hero, level: int, talent: Talent) -> str:
    if not talent.is_in(character.edition):
        return f"Only the {talent.edition} edition has it."
    takings = [held for held in character.talents if fold(held.name) == fold(talent.name)]
    if len(takings) >= most_takings(character, talent) or any(held.level == level for held in takings):
        return "You have it already."
    if is_of_other_ancestry(character, talent):
        return f"It is for the {talent.ancestry} ancestry."
    group = talent_group(character, level)
    return f"It is not among the {group.lower()} talents." if group and fold(talent.group) != fold(group) else ""


def learn_spell(sheet: Sheet[Hero], spell: Spell, level: int | None = None) -> Hero:
    """Adds a spell. Without a level, it is tied to the earliest open pick that could have taken it."""
    if level is None:
        level = 0 if spell.incantation or spell.granted else Learning.of(sheet).level_for(spell)
    held = sheet.character.traditions
    brought = brought_by(spell.tradition, held, by_name(sheet.game, TraditionEntry))
    character = sheet.character.but(traditions=[*held, *brought]) if brought else sheet.character
    return edits.append(character, "spells", spell.at_level(level))


def add_incantation(character: Hero, spell: Spell) -> Hero:
    return edits.append(character, "spells", spell.but(level=0, incantation=True))


def grant_spell(character: Hero, spell: Spell) -> Hero:
    return edits.append(character, "spells", spell.but(level=character.level, granted=True))


def exchange_spell(character: Hero, old: Spell, new: Spell) -> Hero:
    """Gives up `old` at the latest level at which a spell was learned. It stays listed, and its tradition known."""
    level = max(old.level, *(spell.level for spell in character.picked()), 0)
    return edits.append(character, "spells", new.but(level=level, replaces=old.name))


def describe_tradition(character: Hero, tradition: Tradition) -> Hero:
    others = [held for held in character.traditions if fold(held.name) != fold(tradition.name)]
    without = character.but(traditions=others)
    usual = without.tradition(tradition.name) == tradition
    return without if usual else character.but(traditions=[*others, tradition])
