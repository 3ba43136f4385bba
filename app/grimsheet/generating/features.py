"""Gives an NPC the type and the features of its role, which make it a commoner, a minion or a boss."""

from collections.abc import Sequence
from random import Random

from grimsheet.content.npc_chooser import NpcChooser, preferring
from grimsheet.content.roles import Role
from grimsheet.content.themes import Theme
from grimsheet.core.model.feature import Feature
from grimsheet.core.sheets.sheet import C
from grimsheet.text.words import fold


def based(role: Role, offered: Sequence[Role], theme: Theme | None, random: Random) -> Role:
    """Returns the role on top of one that it is based on: the theme's if it can, and else one of a mixed band."""
    named, of_theme = set(map(fold, role.based_on)), set(map(fold, theme.roles if theme else ()))
    bases = [base for base in offered if fold(base.name) in named]
    bases = preferring(bases, lambda base: fold(base.name) in of_theme, lambda base: base.mixed)
    return role.on_top_of(random.choice(bases)) if bases else role


def with_features(character: C, chooser: NpcChooser) -> C:
    """Draws the features of every level now, so that a change of level needs no further choice."""
    if not (chooser.role.features or chooser.role.npc_type):
        return character
    offered = chooser.by_name(Feature)
    held = {fold(feature.name): feature for feature in character.features}
    for kit in chooser.role.features:
        if not chooser.chance(kit.chance) or (kit.beside and held.keys().isdisjoint(map(fold, kit.beside))):
            continue
        options = [offered[name] for name in map(fold, kit.one_of) if name in offered and name not in held]
        if feature := chooser.pick(chooser.varied(options)):
            held[fold(feature.name)] = feature.but(level=kit.level)
    return character.but(features=tuple(held.values()), npc_type=chooser.role.npc_type or character.npc_type)
