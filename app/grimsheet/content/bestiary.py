"""Creatures on offer, and the way from the bestiary to the roster and back."""

from collections.abc import Iterable
from functools import reduce
from operator import attrgetter
from typing import Any

from pydantic import ValidationError

from grimsheet.content.catalog import context
from grimsheet.core.model.character import Character, PlayedBy
from grimsheet.core.model.creature import Creature, Possession
from grimsheet.core.records.record import Word
from grimsheet.core.sheets.sheet import C, Game
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import fault_of
from grimsheet.text.words import searchable


def character_of(game: Game[C], creature: Creature) -> C:
    """Returns the creature as a character of the GM's, without an id.

    Spells that have no text yet are looked up again, as a pack may now have them.
    """
    block = game.vitals.block
    spells = [spell if spell.text else spell.model_dump(exclude_defaults=True) for spell in creature.quick.spells]
    fields: dict[str, Any] = {
        "game": game.key,
        "name": creature.name,
        "level": creature.level,
        "notes": "\n\n".join(filter(None, (creature.text, creature.source))),
        "gm_notes": creature.gm_notes,
        "npc_type": creature.npc_type,
        "played_by": PlayedBy.GM,
        "quick": vars(creature.quick) | {"spells": spells},
        "inventory": [vars(item) for item in creature.gear],
    }
    variant: Any = creature.variant or block.usual_variant
    if variant and block.variant:
        for key in reversed(block.variant):
            variant = {key: variant}
        fields |= variant
    try:
        return game.character_type.model_validate(fields, context=context(game))
    except ValidationError as error:
        raise GrimsheetError(f"{creature.name}: {fault_of(error)}") from None


def creature_of(game: Game, character: Character) -> Creature:
    """Returns a creature of the roster as content. What happened to it in play and its portrait stay behind."""
    block, quick = game.vitals.block, character.typed_in
    variant = str(reduce(getattr, block.variant, character)) if block.variant else ""
    return Creature(
        name=character.title,
        text=character.notes,
        gm_notes=character.gm_notes,
        level=None if block.rating and not character.level else character.level,
        variant="" if variant == block.usual_variant else variant,
        npc_type=character.npc_type,
        quick=quick,
        gear=tuple(
            Possession(name=item.name, quantity=item.quantity, equipped=item.equipped) for item in character.inventory
        ),
    )


def variants(game: Game) -> dict[str, str]:
    """Returns the variants that a creature must choose among, with their labels, or nothing if one is usual."""
    block = game.vitals.block
    if not block.variant or block.usual_variant:
        return {}
    usual = attrgetter(".".join(block.variant))(game.new())
    assert isinstance(usual, Word)
    return {variant.value: variant.label for variant in type(usual)}


def rating_label(game: Game) -> str:
    key = game.vitals.block.rating
    return game.stats[key].label if key in game.stats else "Level"


def rating(game: Game, creature: Creature) -> int:
    """Returns its Difficulty or, in a game that has none, its level."""
    key = game.vitals.block.rating
    if not key:
        return game.character_type.levels[0] if creature.level is None else creature.level
    if key in creature.quick.typed:
        return creature.quick.typed[key] or 0
    return game.evaluate(game.new(level=min(creature.level or 0, game.character_type.levels[-1]), quick={}))[key]


def matching(game: Game, creatures: Iterable[Creature], typed: str) -> list[Creature]:
    """Returns those with each word in their name, descriptor or pack, weakest first. A number may be a rating."""
    words = [word for word in searchable(typed).split() if word != searchable(rating_label(game))]

    def has(creature: Creature, word: str) -> bool:
        if word.replace(",", "").isdecimal():
            return word.replace(",", "") == str(rating(game, creature)) or word in searchable(creature.name).split()
        return word in searchable(f"{creature.name} {creature.quick.kind} {creature.origin}")

    found = [creature for creature in creatures if all(has(creature, word) for word in words)]
    return sorted(found, key=lambda creature: (rating(game, creature), searchable(creature.name)))
