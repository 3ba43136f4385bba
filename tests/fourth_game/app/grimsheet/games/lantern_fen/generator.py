"""Makes an NPC's choices."""

from collections.abc import Mapping, Sequence

from grimsheet.content.npcs.chooser import NpcChooser
from grimsheet.content.npcs.gear import GearRules, equip
from grimsheet.core.belongings.gear import Equipment, pick_up
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.lantern_fen import edits
from grimsheet.games.lantern_fen.character import Fenlander, Knack
from grimsheet.games.lantern_fen.problems import knacks_left, points_left
from grimsheet.games.lantern_fen.stats import ATTRIBUTES

ATTRIBUTE_FIELDS = ATTRIBUTES
GEAR = GearRules[Fenlander, Equipment](Equipment, lambda item: item.category, pick_up)


def traits(chooser: NpcChooser) -> Mapping[str, Sequence[str]]:
    return {}


def begin(character: Fenlander, chooser: NpcChooser) -> Fenlander:
    return character


def finish(character: Fenlander, chooser: NpcChooser) -> Sheet[Fenlander]:
    for _ in range(points_left(character, chooser.figures(character))):
        key = chooser.draw(ATTRIBUTES, chooser.want)
        character = edits.set_attribute(character, key, getattr(character, key) + 1)
    for _ in range(knacks_left(character)):
        if knack := chooser.pick(new for new in chooser.offered(Knack) if not edits.why_not(character, new)):
            character = edits.learn(character, knack)
    return equip(chooser.game.evaluate(character), chooser, GEAR)


def name_table(character: Fenlander) -> str:
    return "people"
