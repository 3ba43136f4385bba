"""Writes an NPC's trade, looks, voice, want and secret, and rolls any of them again so that all still fit."""

from collections.abc import Collection, Iterable
from random import Random

from grimsheet.content.catalog import built_in, by_name, kinds_of
from grimsheet.content.npcs.themes import Theme
from grimsheet.content.npcs.townsfolk import townsfolk
from grimsheet.core.model import edits
from grimsheet.core.model.character import Character, NpcType
from grimsheet.core.model.entry import STARTER
from grimsheet.core.model.story import LOOKS, PERSON_LINES, SECRET, TRADE, VOICE, WANT
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.stat import Basis
from grimsheet.core.story_edits import line_of, write, write_line
from grimsheet.generating.line_options import draw, options, starter_secrets, theme_of, trade_of
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold, listed

# Minions come in numbers, so no one secret suits them.
_USUAL = {NpcType.COMMONER: PERSON_LINES, NpcType.MINION: (LOOKS,), NpcType.BOSS: (LOOKS, VOICE, WANT, SECRET)}
_STARTER = {"origin": STARTER, "basis": Basis.RULING}


def lines_for(character: Character) -> list[str]:
    """Returns the lines that an NPC of its type has, and any other that it was given."""
    usual = _USUAL.get(character.npc_type, (LOOKS, SECRET)) if character.npc_type else (LOOKS, SECRET)
    written = {fold(field.name) for field in character.story}
    return [line for line in PERSON_LINES if line in usual or fold(line) in written]


def with_lock(character: Character, line: str, on: bool) -> Character:
    others = [locked for locked in character.locked_lines if locked != line]
    return character.but(locked_lines=[*others, line] if on else others)


def with_first_lines(sheet: Sheet, theme: Theme | None, old: Sheet | None, used: set[str], random: Random) -> Sheet:
    """Gives a new NPC its lines. It takes the place of `old`, and keeps those that are locked there."""
    kept = kept_lines(old) if old else {}
    if old and kept:
        sheet = sheet.of(sheet.character.but(locked_lines=old.character.locked_lines))
    usual = lines_for(sheet.character)
    for line in PERSON_LINES:
        if line in kept or line in usual:
            text = kept[line] if line in kept else draw(options(sheet, line, theme), used, random)
            sheet = sheet.of(write_line(sheet.character, line, text))
    return sheet.of(_with_trade_shown(sheet, None)) if line_of(sheet.character, TRADE) else sheet


def kept_lines(sheet: Sheet) -> dict[str, str]:
    """Returns the texts that a roll must leave: the locked ones, and the trade if one of them belongs to it."""
    lines = [*sheet.character.locked_lines, *([TRADE] if _locked_to_trade(sheet) else [])]
    return {line: line_of(sheet.character, line) for line in lines if line in PERSON_LINES}


def rolled_again(sheet: Sheet, line: str, random: Random, used: set[str], taken: Collection[str] = ()) -> Character:
    """Rolls one line. It avoids what others have `taken`, and then what is in `used`, to which it adds."""
    if line == TRADE and (tied := _locked_to_trade(sheet)):
        names = listed([name.lower() for name in tied])
        raise GrimsheetError(f"Another trade would not fit the {names} that you locked. Unlock that first.")
    now = _held(sheet.character, line)
    pools = options(sheet, line, theme_of(sheet))
    for avoided in (now, set(taken)):
        left = [{text: weight for text, weight in pool.items() if text not in avoided} for pool in pools]
        pools = left if any(left) else pools
    used.update(now)
    text = draw(pools, used, random)
    return with_line(sheet, line, text, random, {*used, *taken}) if text else sheet.character


def unlocked_rolled_again(sheet: Sheet, random: Random, used: set[str]) -> Character:
    kept = kept_lines(sheet)
    for line in lines_for(sheet.character):
        if line not in kept:
            sheet = sheet.of(rolled_again(sheet, line, random, used))
    return sheet.character


def with_line(sheet: Sheet, line: str, text: str, random: Random, used: set[str]) -> Character:
    """Sets a line. Another trade brings its own skill and tool, and replaces the unlocked lines of the old one."""
    if line == SECRET:
        return sheet.character.but(gm_notes=_notes_with(sheet, text))
    after = sheet.of(write(sheet.character, line, text))
    if line != TRADE:
        return after.character
    theme = theme_of(sheet)
    for tied in _of_the_trade(sheet, after, PERSON_LINES[1:]):
        if tied not in sheet.character.locked_lines and (new := draw(options(after, tied, theme), used, random)):
            new = _notes_with(sheet, new) if tied == SECRET else new
            after = after.of(write_line(after.character, tied, new))
    return _with_trade_shown(after, sheet)


def _held(character: Character, line: str) -> set[str]:
    text = line_of(character, line)
    return {text, *text.splitlines()} if line == SECRET else {text}


def _texts(sheet: Sheet, line: str, theme: Theme | None = None) -> set[str]:
    return set[str]().union(*options(sheet, line, theme))


def _of_the_trade(sheet: Sheet, other: Sheet, lines: Iterable[str]) -> list[str]:
    """Returns the lines whose text goes with the sheet's trade, and not with the other's."""
    return [line for line in lines if _held(sheet.character, line) & (_texts(sheet, line) - _texts(other, line))]


def _locked_to_trade(sheet: Sheet) -> list[str]:
    locked = [line for line in PERSON_LINES[1:] if line in sheet.character.locked_lines]
    return _of_the_trade(sheet, sheet.of(write(sheet.character, TRADE, "")), locked) if locked else []


def _notes_with(sheet: Sheet, secret: str) -> str:
    """Returns the GM notes with this secret in the place of the rolled one. What the GM wrote stays below it."""
    notes = sheet.character.gm_notes
    rolled = _texts(sheet, SECRET) | _texts(sheet, SECRET, theme_of(sheet)) | starter_secrets(sheet)
    for old in sorted(rolled, key=len, reverse=True):
        if f"\n{old}\n" in f"\n{notes}\n":
            return f"\n{notes}\n".replace(f"\n{old}\n", f"\n{secret}\n", 1)[1:-1]
    return f"{secret}\n{notes}" if notes.strip() else secret


def _with_trade_shown(sheet: Sheet, before: Sheet | None) -> Character:
    """Gives the NPC its trade's tool, and its profession or skill. `before` is None for an NPC that is just made."""
    character, trade = sheet.character, trade_of(sheet)
    old_name = _skill_name(before.character) if before else ""
    # The tool tells the old trade even if the GM has since typed over its name.
    by_tool = {known.tool: known for known in townsfolk(built_in(sheet.game)).trades.values()} if before else {}
    for row, item in enumerate(character.inventory):
        if item.origin == STARTER and item.name in by_tool:
            character, old_name = edits.remove(character, "inventory", row), by_tool[item.name].name
            break
    if trade and all(fold(item.name) != fold(trade.tool) for item in character.inventory):
        character = edits.append(character, "inventory", {"name": trade.tool, "slots": 0} | _STARTER)
    kind, name = sheet.game.story.trade_kind, _skill_name(character)
    held = getattr(character, f"{kind}s") if kind else ()
    names = [fold(entry.name) for entry in held]
    old_name = fold(old_name) if before else next(iter(names), "")
    if not name or fold(name) in names or old_name not in names:
        return character
    row, entry_type = names.index(old_name), kinds_of(sheet.game)[kind]
    made = {"name": name, "text": trade.text} | _STARTER if trade else {"name": name}
    entry = by_name(sheet.game, entry_type).get(fold(name)) or entry_type.model_validate(made)
    personal = {field: getattr(held[row], field) for field in entry.personal}
    return edits.replace(character, f"{kind}s", row, entry.but(**personal))


def _skill_name(character: Character) -> str:
    return " ".join(line_of(character, TRADE).split())[:LINE_LIMIT].strip()
