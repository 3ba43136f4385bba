"""Demons of Light, by Blasted Tower Games."""

from grimsheet.content.roles import Role
from grimsheet.core.play_state import Condition
from grimsheet.core.quick import Vitals
from grimsheet.core.sheet import Game
from grimsheet.games.demons_of_light.character import ATTRIBUTES, Adventurer, Class, Gear, Skill, Spell
from grimsheet.games.demons_of_light.rules import rules
from grimsheet.games.demons_of_light.sheet import arrange
from grimsheet.games.demons_of_light.stats import STATS

GAME = Game(
    key="demons-of-light",
    title="Demons of Light",
    credit="Demons of Light is by Blasted Tower Games, after Skerples’ GLOG. Grimsheet is unofficial.",
    character_type=Adventurer,
    entry_types=(Gear, Skill, Spell, Class, Role, Condition),
    stats=STATS,
    rules=rules,
    arrange=arrange,
    vitals=Vitals(ATTRIBUTES, ("max_hp", "defense", "save", "movement", "stealth", "initiative"), "TN", modifier=False),
)
