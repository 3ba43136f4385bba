"""The spreadsheet columns of Demons of Light."""

import re
from collections.abc import Mapping

from grimsheet.core.sheet import Sheet
from grimsheet.games.demons_of_light.character import LETTERS, Adventurer
from grimsheet.games.demons_of_light.edits import pick_up as pick_up
from grimsheet.spreadsheets.cells import joined, split, whole
from grimsheet.spreadsheets.character_columns import CharacterColumn, names


def _templates(cell: str) -> list[str]:
    """Reads a class name for each template: "Knight B, Hexer" means Knight A, Knight B and Hexer A."""
    taken: list[str] = []
    for text in split(cell)[: len(LETTERS) + 1]:
        lettered = re.fullmatch(r"(.+) ([A-Da-d])", text)
        name, upto = (lettered[1], LETTERS.index(lettered[2].upper()) + 1) if lettered else (text, 0)
        taken += [name] * max(upto - taken.count(name), 1)
    return taken


def _classes(character: Adventurer) -> str:
    return joined({taken.of.name: taken.label for taken in character.templates}.values())


COLUMNS: tuple[CharacterColumn[Adventurer], ...] = (
    CharacterColumn("Class", "classes", _classes, _templates, ("Classes", "Templates")),
    names("Skills", "skills"),
    names("Spells", "spells"),
    CharacterColumn("XP", "xp", lambda character: character.xp, whole),
)
STAT_HEADINGS = {"HP": "max_hp", "Health": "max_hp", "Move": "movement", "Defence": "defense"}


def with_attributes(sheet: Sheet[Adventurer], scores: Mapping[str, int]) -> Adventurer:
    return sheet.character.but(attributes=scores)
