"""The spreadsheet columns of Demons of Light."""

import re
from collections.abc import Mapping

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demons_of_light.character import Adventurer
from grimsheet.games.demons_of_light.classes import LETTERS
from grimsheet.games.demons_of_light.rules import edits
from grimsheet.games.demons_of_light.rules.edits import pick_up as pick_up
from grimsheet.spreadsheets.cells import whole
from grimsheet.spreadsheets.character_columns import CellEdit, CharacterColumn, names
from grimsheet.spreadsheets.list_edits import relisted
from grimsheet.text.lists import joined, split
from grimsheet.text.words import fold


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


def _edit_classes(change: CellEdit[Adventurer]) -> Adventurer:
    held, shown, level = change.character.classes, change.written.level, change.character.level
    kept, new = relisted(
        held, _templates(change.cell), lambda taken: taken.name, lambda taken: taken.level <= shown, level
    )
    # The character's own copy of a class may be changed, or in no catalog.
    own = {fold(taken.name): taken.but(level=0) for taken in held}
    return change.with_fields(classes=[*kept, *(own.get(fold(name), name) for name in new)])


COLUMNS: tuple[CharacterColumn[Adventurer], ...] = (
    CharacterColumn("Class", "classes", _classes, _templates, ("Classes", "Templates"), _edit_classes),
    names("Skills", "skills"),
    names("Spells", "spells", add=edits.learn_spell),
    CharacterColumn("XP", "xp", lambda character: character.xp, whole),
)
STAT_HEADINGS = {"HP": "max_hp", "Health": "max_hp", "Move": "movement", "Defence": "defense"}


def with_attributes(sheet: Sheet[Adventurer], scores: Mapping[str, int]) -> Adventurer:
    return sheet.character.but(attributes=scores)


def with_attribute(sheet: Sheet[Adventurer], key: str, score: int) -> Adventurer:
    character, missing = sheet.character, score - sheet[key]
    return edits.set_score(character, key, character.score(key) + missing) if missing else character
