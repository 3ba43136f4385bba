"""The spreadsheet columns of Daemonia."""

from collections.abc import Mapping

from grimsheet.core.sheet import Sheet
from grimsheet.games.daemonia import body
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.edits import pick_up as pick_up
from grimsheet.games.daemonia.terms import SkillType
from grimsheet.spreadsheets.cells import counting, joined, split
from grimsheet.spreadsheets.character_columns import CharacterColumn, names
from grimsheet.text.words import fold

MASTERY = "Mastery"  # in the place of a metamorphosis: the choice of a Mastery slot and Hexis


def _corruptions(character: Being) -> str:
    reached = [one for one in character.corruptions if one.level <= character.level and not one.consumed]
    return joined(one.metamorphosis.name if one.metamorphosis else MASTERY for one in reached)


def _read_corruptions(cell: str) -> list[dict[str, str]]:
    return [{} if fold(name) == fold(MASTERY) else {"metamorphosis": name} for name in split(cell)]


def _skills(character: Being) -> str:
    bought = [(skill, ranks) for skill, ranks in character.taken().values() if skill.type is not SkillType.BASIC_ATTACK]
    return joined(skill.name + (f" ×{ranks}" if ranks > 1 else "") for skill, ranks in bought)


COLUMNS: tuple[CharacterColumn[Being], ...] = (
    CharacterColumn("Kind", "kind", lambda one: one.kind.label),
    CharacterColumn("Size", "size", lambda one: one.size.label if one.is_daemon else ""),
    # A number under "Intelligence" is the hunter's attribute, and a word is this.
    CharacterColumn(
        "Mind", "intelligence", lambda one: one.intelligence.label if one.is_daemon else "", also=("Intelligence",)
    ),
    CharacterColumn("Metamorphoses", "corruptions", _corruptions, _read_corruptions, ("Metamorphosis", "Corruptions")),
    CharacterColumn(
        "Hunter attribute", "hunter_attribute", lambda one: one.hunter_attribute.label if one.hunter_attribute else ""
    ),
    CharacterColumn("Skills", "skills", _skills, counting("ranks")),
    names("Spells", "spells"),
)
STAT_HEADINGS = {"HP": "max_health"}


def with_attributes(sheet: Sheet[Being], scores: Mapping[str, int]) -> Being:
    """Reaches these scores by spending points on top of the starting ones."""
    character = sheet.character
    bought = [key for key in character.attributes if key in scores and not body.points_barred(character, key)]
    return character.but(points={key: scores[key] - sheet[key] for key in bought if scores[key] > sheet[key]})
