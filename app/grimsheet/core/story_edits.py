"""Reads and edits a character's story and languages, and says what is still on offer."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from grimsheet.core.model import edits
from grimsheet.core.model.character import Character
from grimsheet.core.model.edits import C
from grimsheet.core.model.story import RELIGION, SECRET, WEALTH, Language, StoryField
from grimsheet.core.sheets.sheet import Problem, Sheet
from grimsheet.text.words import first_few, fold

OFFER = "offer"  # the code of a line of To do that is no problem
STORY, LANGUAGES = "story", "languages"  # their places
ROLL = "roll"  # followed by a roll's key, the place of that roll on the Play page


class KnownLanguage(NamedTuple):
    language: Language
    source: str  # what gives it, if it was not chosen
    row: int | None  # in the character's `languages`


def _row(character: Character, name: str) -> int | None:
    return next((row for row, field in enumerate(character.story) if fold(field.name) == fold(name)), None)


def field_of(character: Character, name: str) -> StoryField:
    if fold(name) == fold(RELIGION):
        return StoryField(name=RELIGION, text=character.religion)
    row = _row(character, name)
    return _empty_field(name) if row is None else character.story[row]


@lru_cache(maxsize=64)
def _empty_field(name: str) -> StoryField:
    return StoryField(name=name)


def line_of(character: Character, name: str) -> str:
    """Returns the text of a story field, or the GM notes for an NPC's secret."""
    return character.gm_notes if name == SECRET else field_of(character, name).text


def field_names(sheet: Sheet) -> list[str]:
    """Returns the names of the game's story fields, then of those that the user added."""
    names: dict[str, str] = {}
    for name in (*sheet.game.story.fields, *(field.name for field in sheet.character.story)):
        names.setdefault(fold(name), name)
    return list(names.values())


def write(character: C, name: str, text: str, coins: str | None = None) -> C:
    return write_all(character, {name: text}, coins)


def write_all(character: C, texts: Mapping[str, str], coins: str | None = None) -> C:
    """Writes several fields, by their names, and validates the character only once."""
    story, religion = list(character.story), character.religion
    for name, text in texts.items():
        if fold(name) == fold(RELIGION):
            religion = " ".join(text.splitlines())
            continue
        row, old = _row(character, name), field_of(character, name)
        new = old.but(text=text, coins=old.coins if coins is None else coins)
        if row is None:
            story.append(new)
        else:
            story[row] = new
    return character.but(story=story, religion=religion)


def write_line(character: C, name: str, text: str) -> C:
    return character.but(gm_notes=text) if name == SECRET else write(character, name, text)


def remove_field(character: C, name: str) -> C:
    row = _row(character, name)
    return character if row is None else edits.remove(character, "story", row)


def known_languages(sheet: Sheet) -> list[KnownLanguage]:
    """Returns the languages that the rules give, then the chosen ones. Choosing a given one can add its writing."""
    known = {
        fold(language.name): KnownLanguage(language, source, None)
        for language, source in sheet.game.story.given_languages(sheet.character)
    }
    for row, language in enumerate(sheet.character.languages):
        given = known.get(fold(language.name), KnownLanguage(language, "", row))
        merged = language.but(written=True) if given.language.written and not language.written else language
        known[fold(language.name)] = KnownLanguage(merged, given.source, row)
    return list(known.values())


def learn(character: C, language: Language) -> C:
    """Adds a language, or replaces the one of its name."""
    for row, known in enumerate(character.languages):
        if fold(known.name) == fold(language.name):
            return edits.replace(character, "languages", row, language)
    return edits.append(character, "languages", language)


def offers(sheet: Sheet) -> list[Problem]:
    """Returns the lines of To do for an unfinished story. Creatures and companions have none."""
    character = sheet.character
    if character.quick or character.companion:
        return []
    empty = [name for name in sheet.game.story.fields if not field_of(character, name).text.strip()]
    found = []
    if WEALTH in empty:
        empty.remove(WEALTH)
        found.append(Problem(OFFER, "Roll your wealth and starting coins.", f"{STORY} {WEALTH}"))
    if more := sheet.game.story.language_offer(sheet):
        found.append(Problem(OFFER, more, LANGUAGES))
    elif not known_languages(sheet):
        found.append(Problem(OFFER, "Add a language.", LANGUAGES))
    if empty:
        names = first_few([name.lower() for name in empty], 5)
        found.append(Problem(OFFER, f"Write or roll your {names}.", f"{STORY} {empty[0]}"))
    return found
