"""The spreadsheet columns of Shadow of the Demon Lord."""

from collections.abc import Mapping

from grimsheet.core.columns import Column, name, names
from grimsheet.core.sheet import Sheet
from grimsheet.games.demon_lord import edits
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.levels import increases_granted
from grimsheet.games.demon_lord.words import Attribute

COLUMNS: tuple[Column[Hero], ...] = (
    Column("Edition", "options", lambda character: character.edition.label, lambda cell: {"edition": cell}),
    name("Ancestry", "ancestry"),
    name("Novice path", "novice_path", "Novice", "Path"),
    name("Expert path", "expert_path", "Expert"),
    name("Master path", "master_path", "Master"),
    names("Professions", "professions", "Profession"),
    names("Talents", "talents"),
    names("Spells", "spells"),
)
ALSO = {"HP": "health", "Defence": "defense", "Str": "strength", "Agi": "agility", "Int": "intellect"}


def with_attributes(sheet: Sheet[Hero], scores: Mapping[str, int]) -> Hero:
    """Spends the levels' increases on these scores, as far as they go."""
    character = sheet.character
    wanted = {key: scores.get(key, sheet[key]) - sheet[key] for key in Attribute}
    traded = 0
    if (lowest := min(Attribute, key=wanted.__getitem__)) and wanted[lowest] < 0 and max(wanted.values()) > 0:
        traded = min(-wanted[lowest], sheet.figures["trade"].number)
        character = edits.set_increase(character, 0, lowest, -traded)
    for level in range(character.level, -1, -1):
        for _ in range(increases_granted(character, sheet.figures, level) + (0 if level else traded)):
            open = [key for key in Attribute if wanted[key] > 0 and not (level and character.raised(level, key))]
            if not open:
                break
            key = max(open, key=wanted.__getitem__)
            wanted[key] -= 1
            character = edits.set_increase(character, level, key, character.raised(level, key) + 1)
    return character
