"""Makes the choices of a Demons of Light character."""

from collections.abc import Mapping, Sequence

from grimsheet.content.npc_chooser import NpcChooser, preferring
from grimsheet.content.npc_gear import GearRules, equip
from grimsheet.content.roles import Promise
from grimsheet.core.model.edits import append
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demons_of_light.character import (
    ATTRIBUTES,
    TEMPLATE_LEVELS,
    Adventurer,
    AttributeDice,
    Attributes,
    Class,
    Gear,
    Skill,
    Spell,
    Template,
    best_three,
)
from grimsheet.games.demons_of_light.rules import edits
from grimsheet.play.faces import roll_dice
from grimsheet.text.words import fold

ATTRIBUTE_FIELDS = ("attributes", "dice")
SAME_CLASS = 85  # the chance in a hundred that the next template is of the class before it
GEAR = GearRules[Adventurer, Gear](
    Gear, lambda item: item.category, edits.pick_up, ("might", "agility"), ("Dagger", "Sling")
)


def traits(chooser: NpcChooser) -> Mapping[str, Sequence[str]]:
    return {"class": [option.name for option in chooser.offered(Class) if Template() not in option.templates]}


def name_table(character: Adventurer) -> str:
    return "people"


def begin(character: Adventurer, chooser: NpcChooser) -> Adventurer:
    return character.but(xp=chooser.game.evaluate(character).figures["xp"].at(character.level))


def finish(sheet: Sheet[Adventurer], chooser: NpcChooser) -> Sheet[Adventurer]:
    character = sheet.character
    if (character.attributes, character.dice) == (Attributes(), AttributeDice()):
        character = _rolled(character, chooser)
    for level in TEMPLATE_LEVELS[: character.level]:
        if level not in character.planned_templates and not character.is_untrained:
            character = edits.take_template(character, level, _class(character, chooser))
    sheet = sheet.game.evaluate(character)
    if not character.inventory:
        sheet = equip(sheet, chooser, GEAR)
    return _spells(_skills(sheet, chooser), chooser)


def _rolled(character: Adventurer, chooser: NpcChooser) -> Adventurer:
    """Rolls the attributes, and puts the best where the role wants them. Might is never the worst: it is also HP."""
    rolls = sorted((roll_dice(4, 6, chooser.random) for _ in ATTRIBUTES), key=best_three, reverse=True)
    order = sorted(
        chooser.random.sample(ATTRIBUTES, len(ATTRIBUTES)), key=lambda key: (chooser.rank(key), key != "might")
    )
    for attribute, rolled in zip(order, rolls, strict=True):
        character = edits.set_dice(character, attribute, rolled)
    return character


def _class(character: Adventurer, chooser: NpcChooser) -> Class | None:
    def has_more(option: Class) -> bool:
        return option.templates[sum(fold(held.name) == fold(option.name) for held in character.classes)] != Template()

    classes = list(filter(has_more, chooser.offered(Class)))
    if asked := chooser.asked("class", classes):
        return asked
    if character.classes and has_more(last := character.classes[-1]) and chooser.chance(SAME_CLASS):
        return last
    return chooser.pick_fitting(classes, lambda option: option.caster == chooser.role.wants_spells)


def _skills(sheet: Sheet[Adventurer], chooser: NpcChooser) -> Sheet[Adventurer]:
    """Fills the skill slots. Each skill is tied to the level that opened its slot, so that lower levels stay legal."""
    character = sheet.character
    for level in dict.fromkeys((*TEMPLATE_LEVELS[: character.level], character.level)):
        slots = min(sheet["skill_slots"], sheet.game.evaluate(character.but(level=level))["skill_slots"])
        for _ in range(slots - len(character.reached(character.skills))):
            skill = chooser.pick_skill(chooser.offered(Skill), character.skills)
            if skill is None:
                break
            character = append(character, "skills", skill.but(level=level))
    return sheet.game.evaluate(character)


def _spells(sheet: Sheet[Adventurer], chooser: NpcChooser) -> Sheet[Adventurer]:
    while len(sheet.character.reached(sheet.character.spells)) < sheet["spell_slots"]:
        known = {fold(held_spell.name) for held_spell in sheet.character.spells}
        options = [option for option in chooser.offered(Spell) if fold(option.name) not in known]
        held = sheet.character.reached(sheet.character.spells)
        if chooser.promises(Promise.HEALS) and not any(other.heals for other in held):
            options = preferring(options, lambda option: option.heals and not option.damage)
        elif not any(other.damage or other.save for other in held):
            options = preferring(options, lambda option: option.damage or option.save)
        spell = chooser.pick(chooser.varied(options))
        if spell is None:
            break
        sheet = sheet.game.evaluate(edits.learn_spell(sheet, spell))
    return sheet
