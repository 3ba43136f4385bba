"""Daemonia: daemons, and the hunters who go after them."""

from grimsheet.content.roles import Role
from grimsheet.core.play_state import Condition
from grimsheet.core.quick import Vitals
from grimsheet.core.sheet import Game
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Gear, Metamorphosis, Skill, Spell
from grimsheet.games.daemonia.rules import rules
from grimsheet.games.daemonia.sheet import arrange
from grimsheet.games.daemonia.stats import STATS
from grimsheet.games.daemonia.terms import Attribute

GAME = Game(
    key="daemonia",
    title="Daemonia",
    credit="Daemonia follows its designer’s overview of the game. Grimsheet is unofficial.",
    character_type=Being,
    entry_types=(Gear, Skill, Spell, Metamorphosis, Role, Condition),
    stats=STATS,
    rules=rules,
    arrange=arrange,
    vitals=Vitals(tuple(key.value for key in Attribute), ("max_health", "ac", "max_stamina", "dr", "effect_td")),
)
