"""Gives each action that makes several attacks those attacks, in any game."""

from dataclasses import replace

from grimsheet.core.actions.several import Attack, Several, several_attacks
from grimsheet.core.model.quick import QuickAbility, QuickAttack, QuickSpell
from grimsheet.core.sheets.action_words import not_played
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.text.words import fold


def with_their_attacks(actions: list[ReadyAction]) -> list[ReadyAction]:
    """An action names its attacks in `makes`. A creature's ability may say them in its text instead."""
    own = tuple(
        Attack(action.name, action.source.reach) for action in actions if isinstance(action.source, QuickAttack)
    )
    return [_with_attacks(action, actions, own) if own or action.source.makes else action for action in actions]


def _with_attacks(action: ReadyAction, actions: list[ReadyAction], own: tuple[Attack, ...]) -> ReadyAction:
    source = action.source
    if source.makes:
        several: Several | None = Several(tuple(source.makes), action.own_boons, False)
    elif isinstance(source, QuickAbility) and not isinstance(source, QuickSpell):
        several = several_attacks(source.text, own)
        if several and len(several.names) <= 1 and (source.to_hit is not None or (source.save and several.names)):
            several = None  # it has a roll of its own
    else:
        several = None
    if several is None:
        return action
    single = {fold(other.name): other for other in reversed(actions) if not (other.adds_to or other.source.makes)}
    found = [single[fold(name)] for name in several.names if fold(name) in single]
    unread = [f"It has no attack called {name}" for name in several.names if fold(name) not in single]
    if several.unread:
        phrases = (several.unread, *action.unread, *several.other_dice(action.text))
        return _without_own_roll(replace(action, unread=tuple(dict.fromkeys(phrases))))
    if not found:
        return replace(action, unread=(*action.unread, *unread))
    attacks = tuple(attack.with_boons(action.name, several.boons) for attack in found)
    if several.damage:
        attacks = tuple(attack.but(damage=several.damage) for attack in attacks)
    unread += several.other_dice(action.text)
    unread += [not_played(key) for key in ("kills", "boons_times", *action.start_factors) if getattr(action, key)]
    all_unread = tuple(dict.fromkeys((*action.unread, *unread)))
    return _without_own_roll(replace(action, attacks=attacks, spreads=several.spreads, unread=all_unread))


def _without_own_roll(action: ReadyAction) -> ReadyAction:
    return replace(action, to_hit=None, boons=0, damage="", damage_20="", heals="", save=None, adds_to=None).but(
        kills=False, boons_times="", imposes_times="", lasts_times=""
    )
