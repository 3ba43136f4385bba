"""The content that can come from a spreadsheet."""

from grimsheet.games.demons_of_light.character import Gear, Skill, Spell
from grimsheet.spreadsheets.content_columns import ContentColumns

CONTENT_COLUMNS = (ContentColumns(Spell), ContentColumns(Gear, also={"slots": ("Bulk",)}), ContentColumns(Skill))
