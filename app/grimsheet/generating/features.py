"""Gives an NPC the type and the features of its role, which make it a commoner, a minion or a boss."""

from collections.abc import Sequence
from random import Random

from grimsheet.content.catalog import offered
from grimsheet.content.npcs.chooser import NpcChooser, preferring
from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.core.model.character import NpcType, PlayedBy
from grimsheet.core.model.feature import Feature
from grimsheet.core.sheets.sheet import C, Game
from grimsheet.text.words import fold


def based(role: Role, roles: Sequence[Role], theme: Theme | None, random: Random) -> Role:
    """Returns the role on top of one that it is based on: the theme's if it can, and else one of a mixed band."""
    if not role.based_on:
        return role
    named, of_theme = set(map(fold, role.based_on)), set(map(fold, theme.roles if theme else ()))
    bases = [base for base in roles if fold(base.name) in named and not base.party]
    bases = preferring(bases, lambda base: fold(base.name) in of_theme, lambda base: base.mixed)
    return role.on_top_of(random.choice(bases)) if bases else role


def as_type(game: Game, character: C, npc_type: NpcType | None, random: Random) -> C:
    """Changes an NPC's type. A built one trades the old type's features for the new one's; a creature is as typed."""
    if character.npc_type and not npc_type and character.is_npc:  # its type may be all that says whose it is
        character = character.but(played_by=PlayedBy.GM)
    if character.quick or npc_type is character.npc_type:
        return character.but(npc_type=npc_type)
    roles = [role for role in offered(game, Role) if role.npc_type]
    old = {
        fold(name)
        for role in roles
        if role.npc_type is character.npc_type
        for kit in role.features
        for name in kit.one_of
    }
    kept = [feature for feature in character.features if fold(feature.name) not in old]
    character = character.but(npc_type=npc_type, features=kept)
    role = next((role for role in roles if role.npc_type is npc_type), None)
    return with_features(character, NpcChooser(game, role, random)) if role else character


def with_features(character: C, chooser: NpcChooser) -> C:
    """Draws the features of every level now, so that a change of level needs no further choice."""
    if not (chooser.role.features or chooser.role.npc_type):
        return character
    known = chooser.by_name(Feature)
    held = {fold(feature.name): feature for feature in character.features}
    settings = {fold(str(option)) for option in vars(character.options).values()}  # such as its edition
    for kit in chooser.role.features:
        is_barred = kit.beside and settings.union(held).isdisjoint(map(fold, kit.beside))
        if is_barred or not chooser.chance(kit.chance):
            continue
        options = [known[name] for name in map(fold, kit.one_of) if name in known and name not in held]
        if feature := chooser.pick(chooser.varied(options)):
            held[fold(feature.name)] = feature.but(level=kit.level)
    return character.but(features=tuple(held.values()), npc_type=chooser.role.npc_type or character.npc_type)
