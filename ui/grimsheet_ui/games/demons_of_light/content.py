"""The game's kinds in the content editor."""

from grimsheet.games.demons_of_light.character import Class, Gear, Skill, Spell
from grimsheet.games.demons_of_light.sheet import bulk, gear_facts, spell_facts
from grimsheet_ui.games.demons_of_light.gear import SHELF
from grimsheet_ui.games.demons_of_light.learning import SKILLS, SPELLS
from grimsheet_ui.games.demons_of_light.templates import class_lines
from grimsheet_ui.homebrew.kinds import Kind

KINDS = (
    Kind(
        Class,
        lambda _form, _one: ["name", "text", *class_lines()[1:]],
        lambda _, one: ", ".join(template.name for template in one.templates if template.name),
    ),
    Kind(Skill, lambda _form, _one: SKILLS.lines),
    Kind(Spell, lambda _form, _one: SPELLS.lines, lambda _, spell: spell_facts(spell)),
    Kind(
        Gear, lambda _form, _one: SHELF.lines, lambda _, item: " · ".join(filter(None, (gear_facts(item), bulk(item))))
    ),
)
