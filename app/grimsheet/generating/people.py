"""Who a generated NPC is: its name, and the lines that a GM plays it from."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from grimsheet.content.npcs.chooser import NpcChooser
from grimsheet.core.model import edits
from grimsheet.core.model.character import NpcType, PlayedBy
from grimsheet.core.model.entry import STARTER
from grimsheet.core.model.story import BACKGROUND
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.stat import Basis
from grimsheet.core.story_edits import write
from grimsheet.games import definition
from grimsheet.generating.line_options import ancestry_of, draw, names_of, options, trade_of
from grimsheet.generating.lines import kept_lines, with_first_lines
from grimsheet.generating.stories import with_story
from grimsheet.text.words import match


def kept_texts(sheet: Sheet, is_locked: bool) -> list[str]:
    """Returns the texts that stay with an NPC through a roll, and that no other should get."""
    if is_locked:
        return [sheet.character.gm_notes, *(field.text for field in sheet.character.story)]
    return list(kept_lines(sheet).values())


def for_locked_lines(chooser: NpcChooser, old: Sheet | None) -> NpcChooser:
    """Keeps the ancestry of an NPC that has a locked line, since the line may fit no other."""
    if old is None or not old.character.locked_lines:
        return chooser
    offered = definition(chooser.game).generator().traits(chooser)
    same = {trait: name for trait, names in offered.items() if (name := match(ancestry_of(old), names))}
    return replace(chooser, traits={**same, **chooser.traits})


def minions_name(sheet: Sheet, taken: Collection[str]) -> str:
    """Names minions by their weapon, and with a letter if that name is taken. A number would mean one of a group."""
    weapon = next((action.name for action in sheet.actions if action.damage), "").removesuffix(" Attacks")
    name = f"{weapon[: LINE_LIMIT // 2]} {NpcType.MINION.label}".strip()
    letters = ("".join(mark) for length in count(1) for mark in product(ascii_uppercase, repeat=length))
    names = (name if letter == "A" else f"{name} {letter}" for letter in letters)
    return next(free for free in names if free not in taken)


def with_name_and_story(
    sheet: Sheet, chooser: NpcChooser, name: str, taken: set[str], used: set[str], old: Sheet | None = None
) -> Sheet:
    """Adds a name, tags, lines and a story. `old` is the NPC whose place it takes, and whose locked lines it keeps."""
    character, random, theme = sheet.character, chooser.random, chooser.theme
    table = names_of(sheet)
    if table.keepsakes and not character.inventory:
        keepsake = {"name": random.choice(table.keepsakes), "origin": STARTER, "basis": Basis.RULING, "slots": 0}
        character = edits.append(character, "inventory", keepsake)
    tags = dict.fromkeys((chooser.role.name, *([theme.name] if theme else []), *character.tags))
    character = character.but(
        name=name or table.name(random, taken), tags=tuple(tags), played_by=character.played_by or PlayedBy.GM
    )
    sheet = with_first_lines(sheet.of(character), theme, old, used, random)
    character, trade = sheet.character, trade_of(sheet)
    if theme and theme.backgrounds.strip():
        character = write(character, BACKGROUND, draw(options(sheet, BACKGROUND, theme), used, random))
    wealth = (theme.wealth if theme else "") or (trade.wealth if trade else "")
    return with_story(sheet, random, character, wealth, used)
