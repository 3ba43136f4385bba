"""The content that can come from a spreadsheet."""

from grimsheet.content.shapes import Shape
from grimsheet.games.demons_of_light.character import Gear, Skill, Spell

SHAPES = (Shape(Spell), Shape(Gear, also={"slots": ("Bulk",)}), Shape(Skill))
