"""The kinds of entry that are the same in every game. Showing or printing a character needs few of them."""

from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.feature import Feature
from grimsheet.core.model.play_state import Condition
from grimsheet.core.model.roll_table import RollTable

USUAL_ENTRY_TYPES: tuple[type[Entry], ...] = (Creature, Feature, Role, Theme, Condition, RollTable)
