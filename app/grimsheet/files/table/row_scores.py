"""Gives a character the scores that a row's cells name."""

from grimsheet.core.model import edits
from grimsheet.core.model.character import Character
from grimsheet.core.model.quick import Quick, TypedStat
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.core.stats.effect import Adjustment
from grimsheet.games import definition
from grimsheet.spreadsheets.creature_cells import ScoreCell, with_scores

REASON = "From the spreadsheet"


def at_rest(character: Character) -> Character:
    """Returns the character without conditions and buffs, as a row's scores show it."""
    return character.but(play=None, switches=())


def adjusted(sheet: Sheet, key: str, score: int) -> Sheet:
    """Gives a stat this final value. Where the rules give another, an adjustment makes up the difference."""
    value, result = sheet.stats[key].value, sheet
    if value == score:
        return sheet
    ways = [{"set": score}] if value is None else [{"add": score - value}, {"set": score}]
    for way in ways:  # adding lets it grow with the level, but cannot pass a limit
        adjustment = Adjustment.model_validate({"stat": key, "reason": REASON, **way})
        result = sheet.game.evaluate(edits.append(sheet.character, "adjustments", adjustment))
        if result[key] == score:
            break
    return result


def with_edited_score(game: Game, character: Character, key: str, score: ScoreCell | None) -> Character:
    """Applies an edited score, or with None an emptied one. Raises ValueError if the character cannot have it."""
    if character.quick:
        return character.but(quick=_with_typed(game, character.quick, key, score))
    # What an earlier row adjusted goes, so that edits do not pile up.
    others = [found for found in character.adjustments if (found.stat, found.reason) != (key, REASON)]
    if score is None:
        return character.but(adjustments=others)
    if score.value is None or score.note or score.words:
        raise ValueError("only a creature’s score can be more than a whole number.")
    sheet = game.evaluate(at_rest(character).but(adjustments=others))
    if key not in sheet.stats:
        raise ValueError(f"this character has no {game.stats[key].label}.")
    if key in sheet.attributes:
        sheet = game.evaluate(definition(game).character_columns().with_attribute(sheet, key, score.value))
    sheet = adjusted(sheet, key, score.value)
    if sheet[key] != score.value:
        raise ValueError(f"the rules keep it at {sheet[key]}.")
    edited: Character = sheet.character.but(play=character.play, switches=character.switches)
    return edited


def _with_typed(game: Game, quick: Quick, key: str, score: ScoreCell | None) -> Quick:
    if score is None:
        return quick.with_stat(key, None)
    if score.note == quick.note(key) and not score.words:
        return quick.with_typed(TypedStat(stat=key, value=score.value, note=score.note or None))
    return Quick.model_validate(with_scores(vars(quick), {key: score}, game.vitals))
