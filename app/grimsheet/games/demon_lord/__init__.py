"""Shadow of the Demon Lord, by Schwalb Entertainment, in its preview and released editions."""

from grimsheet.content.roles import Role
from grimsheet.core.play_state import Condition
from grimsheet.core.quick import Vitals
from grimsheet.core.sheet import Game
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import Ancestry, Gear, Path, Profession, Spell, Talent
from grimsheet.games.demon_lord.rules import rules
from grimsheet.games.demon_lord.sheet import arrange
from grimsheet.games.demon_lord.stats import STATS
from grimsheet.games.demon_lord.terms import TITLE, Attribute

GAME = Game(
    key="demon-lord",
    title=TITLE,
    credit="Shadow of the Demon Lord is by Schwalb Entertainment. Grimsheet is unofficial.",
    character_type=Hero,
    entry_types=(Gear, Spell, Path, Ancestry, Talent, Profession, Role, Condition),
    stats=STATS,
    rules=rules,
    arrange=arrange,
    vitals=Vitals(tuple(key.value for key in Attribute), ("health", "defense", "perception", "speed", "power")),
)
