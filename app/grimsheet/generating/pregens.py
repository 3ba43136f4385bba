"""Makes a generated character a player's: it gets supplies and a story, and nothing that a GM would hide."""

from grimsheet.content.npcs.chooser import NpcChooser
from grimsheet.content.starting_kit import StartingKit, gives_coins, lacking, starting_kits
from grimsheet.core.model.character import PlayedBy
from grimsheet.core.model.story import LOOKS
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.stat_changes import newly_broken
from grimsheet.core.story_edits import write
from grimsheet.generating.line_options import draw, names_of, options
from grimsheet.generating.stories import with_story

PARTY_SIZE = 4  # unless another is asked for


def as_pregen(sheet: Sheet, chooser: NpcChooser, name: str, taken: set[str], used: set[str]) -> Sheet:
    """`taken` holds the pieces of the others' names, and `used` the texts of their stories."""
    random, kits = chooser.random, chooser.once(StartingKit, lambda: starting_kits(chooser.game))
    sheet = sheet.of(sheet.character.but(name=name or names_of(sheet).name(random, taken), played_by=PlayedBy.PLAYER))
    has_kit = bool(kits) and sheet.character.needs_a_kit
    if has_kit:
        sheet = _with_supplies(sheet, kits[0])
    character = write(sheet.character, LOOKS, draw(options(sheet, LOOKS, chooser.theme), used, random))
    sheet = with_story(sheet, random, character, used=used)
    if has_kit and gives_coins(sheet.character):
        return sheet.of(sheet.character.but(coins=kits[0].coins))
    return sheet


def _with_supplies(sheet: Sheet, kit: StartingKit) -> Sheet:
    """Adds those of the supplies that it can carry."""
    for item in lacking(sheet.character, kit.supplies):
        if item.inside and all(held.name != item.inside for held in sheet.character.inventory):
            item = item.but(inside="")
        after = sheet.game.evaluate(sheet.character.but(inventory=(*sheet.character.inventory, item)))
        if not newly_broken(sheet, after):
            sheet = after
    return sheet
