"""Makes a typical foe for a character, from the built-in bestiary."""

from functools import lru_cache

from grimsheet.content.bestiary import character_of, rating
from grimsheet.content.catalog import built_in, by_name, offered
from grimsheet.core.actions.resistances import of_trait
from grimsheet.core.model.creature import Creature
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.text.words import fold


def creature_named(game: Game, name: str) -> Creature | None:
    return by_name(game, Creature).get(fold(name))


def typical_foe(sheet: Sheet) -> Sheet:
    """Returns the creature nearest to its level or, in a game that rates creatures, to its own rating."""
    key = sheet.game.vitals.block.rating
    return _nearest(built_in(sheet.game), sheet[key] if key in sheet.stats else sheet.character.level)


@lru_cache(maxsize=128)
def _nearest(game: Game, wanted: int) -> Sheet:
    """The creature loses its immunities and half damage, which would favor one kind of attack.

    It keeps only its plain attacks, since armor would be worth nothing against a spell.
    """
    bestiary = offered(game, Creature) or [Creature(name="No stat block")]
    creature = min(bestiary, key=lambda creature: abs(rating(game, creature) - wanted))
    abilities = [ability for ability in creature.quick.abilities if not any(of_trait(ability.text))]
    plain = creature.but(quick=creature.quick.but(immune=(), abilities=abilities, spells=(), special_attacks=()))
    return game.evaluate(character_of(game, plain).but(name=f"Typical foe ({creature.name})"))
