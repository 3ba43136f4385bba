"""Fills the empty fields of a story, and gives languages, from the story tables."""

from random import Random

from grimsheet.content.own import held_entries
from grimsheet.content.starting_kit import gives_coins
from grimsheet.content.story_tables import tables_for
from grimsheet.core.model.character import Character
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.model.story import LANGUAGE, WEALTH, Language
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.stat_changes import newly_broken
from grimsheet.core.story_edits import field_of, known_languages, learn, write, write_all
from grimsheet.generating.line_options import draw, fitting, pool_of
from grimsheet.play.faces import throw
from grimsheet.play.story_rolls import coin_dice, rolled_wealth, sides_of, without_earlier_coins
from grimsheet.text.words import fold

SECOND_LANGUAGE = 40  # the chance in a hundred, where the game's rules give no languages


def with_story(sheet: Sheet, random: Random, named: Character, wealth: str = "", used: set[str] | None = None) -> Sheet:
    """Fills in the story of `named` and returns its sheet. `named` is the sheet's character with a name added.

    `used` holds the texts that others of its band have.
    """
    character = _with_languages(sheet, _with_wealth(sheet, named, random, wealth), random)
    empty = [name for name in sheet.game.story.fields if name != WEALTH and not field_of(character, name).text.strip()]
    drawn = {name: _drawn(sheet, name, random, set() if used is None else used) for name in empty}
    character = write_all(character, {name: text for name, text in drawn.items() if text})
    if character.religion == named.religion or all(entry.kind != "spell" for entry in held_entries(character)):
        return sheet.of(character)  # no other part of a story bears on the rules
    after = sheet.game.evaluate(character)
    # A religion may rule out spells that are already chosen.
    return sheet.game.evaluate(character.but(religion=named.religion)) if newly_broken(sheet, after) else after


def _drawn(sheet: Sheet, field: str, random: Random, used: set[str]) -> str:
    """Draws a text that fits the character. Where all rows are equally likely, one in `used` comes last."""
    tables = tables_for(sheet, field)
    if not tables:
        return ""
    pool = pool_of(tables[0])
    return draw(fitting(sheet, [pool]), used if len(set(pool.values())) == 1 else set(), random)


def _rolled(tables: list[RollTable], random: Random) -> str:
    """Rolls on the first table. Returns "" if there is none, or if the roll falls between its rows."""
    if not tables:
        return ""
    dice = tables[0].rolled_with
    row = tables[0].row_for(dice.total(throw(dice.sides, random)))
    return row.text if row else ""


def _with_wealth(sheet: Sheet, character: Character, random: Random, result: str) -> Character:
    if WEALTH not in sheet.game.story.fields or not gives_coins(character) or field_of(character, WEALTH).text.strip():
        return character
    result = result or _rolled(tables_for(sheet, WEALTH), random)
    if not result:
        return character
    amount, text = rolled_wealth(sheet, result, throw(sides_of(coin_dice(sheet, WEALTH, result)), random))
    # The cash book is left empty: its line would bear today's date, and a seed must give the same NPC on any day.
    return write(character.but(coins=without_earlier_coins(sheet).coins.plus(amount)), WEALTH, text, amount.text)


def _with_languages(sheet: Sheet, character: Character, random: Random) -> Character:
    """Gives a character without languages the table's first, as the common one, and perhaps one of the rest."""
    tables = tables_for(sheet, LANGUAGE)
    if character.languages or not tables:
        return character
    known = {fold(spoken.language.name) for spoken in known_languages(sheet)}
    results = [] if known else [tables[0].rows[0].text]
    if sheet.game.story.language_offer(sheet) or (not known and random.randrange(100) < SECOND_LANGUAGE):
        others = [row.text for row in tables[0].rows if row.text not in results and fold(row.text) not in known]
        results += random.sample(others, min(len(others), 1))
    for result in filter(str.strip, results):
        character = learn(character, Language.model_validate(result[:LINE_LIMIT].strip()))
    return character
