"""Checks what a role promises against what an NPC can do."""

from collections import Counter
from collections.abc import Iterable

from grimsheet.content.npcs.chooser import is_best, is_poor
from grimsheet.content.npcs.roles import Promise, Role
from grimsheet.content.own import held_entries
from grimsheet.core.model.feature import Feature
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.text.words import counted, listed

NO_ATTACK = "no attack that rolls a good attribute"
NO_SPELL = "no spell"
WRONG_SPELL = "a spell that does not roll its best attribute"
NO_HEALING = "no way to heal others"
ARMED = "a weapon or a spell"
NOT_SIMPLE = "no attack, or too much to choose from"
NO_TRICK = "nothing to do but hit"
MOST_FOR_A_LINE = 3  # actions


def shortfalls(sheet: Sheet, role: Role) -> tuple[str, ...]:
    """Returns, in words, each way in which the NPC falls short of its role's promises."""
    if not role.promises:
        return ()
    known = {entry.name for entry in held_entries(sheet.character) if entry.kind == "spell"}
    actions = [action for action in sheet.actions if not action.adds_to]
    spells = [action for action in actions if action.name in known and action.uses != 0]
    found = []
    attacks = [action for action in actions if action.damage and action.roll and not is_poor(sheet, action.roll)]
    if Promise.ATTACKS in role.promises and not attacks:
        found.append(NO_ATTACK)
    if Promise.CASTS in role.promises and not spells:
        found.append(NO_SPELL)
    if Promise.CASTS in role.promises and not all(is_best(sheet, spell.roll) for spell in spells if spell.roll):
        found.append(WRONG_SPELL)
    # A talent that heals, or a spell that also wounds, heals only its user.
    if Promise.HEALS in role.promises and not any(spell.heals and not spell.damage for spell in spells):
        found.append(NO_HEALING)
    harmful = [action for action in actions if action.damage]
    carried = sheet.character.inventory
    if Promise.HARMLESS in role.promises and (spells or any(action.source in carried for action in harmful)):
        found.append(ARMED)
    if Promise.SIMPLE in role.promises and (spells or not harmful or len(actions) > MOST_FOR_A_LINE):
        found.append(NOT_SIMPLE)
    tricks = (action for action in actions if isinstance(action.source, Feature) and not action.damage)
    if Promise.TRICKS in role.promises and not any(tricks):
        found.append(NO_TRICK)
    return tuple(found)


def notices(npcs: Iterable[tuple[Role, int, tuple[str, ...]]]) -> list[str]:
    """Returns a sentence for each role, level and set of shortfalls."""
    counts = Counter((role.name, level, lacks) for role, level, lacks in npcs if lacks)
    return [
        f"A level {level} {role} has {listed(list(lacks))} ({counted(count, 'NPC')})."
        for (role, level, lacks), count in sorted(counts.items())
    ]
