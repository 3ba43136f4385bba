"""What a forecast could not use, and which of that would have mattered most."""

from collections.abc import Iterable
from typing import NamedTuple

from grimsheet.core.actions.amounts import to_roll
from grimsheet.core.actions.dice import DiceError
from grimsheet.core.actions.resistances import of_trait
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.encounters.forecast.moves import Move
from grimsheet.encounters.forecast.profiles import Profile
from grimsheet.play.planning.checks import Verdict
from grimsheet.play.planning.turns import OwnSimulation
from grimsheet.play.riders import after_hit
from grimsheet.play.situations import left_out
from grimsheet.play.ticks import option_key


class Unused(NamedTuple):
    every: tuple[str, ...]
    main: tuple[str, ...]  # those without which the combatant fights more weakly than its sheet says


def affordable(profile: Profile, moves: list[Move]) -> list[Move]:
    return [move for move in moves if profile.affords(move, profile.body.health, {})]


def unused_by(profile: Profile, enemies: Iterable[Profile], in_area: int, played: OwnSimulation | None) -> Unused:
    state, rules, quick = profile.first_state, profile.rules, profile.fighter.character.typed_in
    others = [enemy.first_state for enemy in enemies][: 1 if played else None]
    attacks = affordable(profile, [move for enemy in others for move in state.attacks(enemy, in_area)])
    moves = list(attacks)
    if played is None:
        preparations = [move for enemy in others for move in state.preparations(enemy, in_area)]
        moves += affordable(profile, [*state.healing(state), *preparations])
    used = {action.name: action for move in moves for action in move.turn.actions}
    # Of an ability that makes one attack and adds to it, only the attack is played.
    used = {name: own for name, own in used.items() if not (len(own.attacks) == 1 and (own.situations or own.not_read))}
    offered = {option.key for action in used.values() for option in rules.options(state.sheet, action)}
    added = [action.name for action in rules.free_additions(state.sheet) if option_key(action) in offered]
    if played:
        added = list(played.usable(profile.fighter.sheet))
    # A trait of one sentence that gives a resistance is played whole.
    added += [trait.name for trait in quick.abilities if any(of_trait(trait.text)) and ". " not in trait.text.strip()]
    if played is None:
        added += [rider.name for move in attacks for strike in move.strikes for rider in strike.riders]
    every = [action.name for action in state.sheet.actions] + [ability.name for ability in quick.abilities]
    every += [rider.name for attack in quick.attacks for rider in attack.riders]
    left = tuple(name for name in dict.fromkeys(every) if name not in used and name not in added)
    offered_situations = (situation for situation in state.sheet.situations if situation.offered is not Offered.NOWHERE)
    left += tuple(situation.name for situation in offered_situations if situation.name not in added)
    left += tuple(part for action in used.values() for part in _not_played(action))
    striking = [action for action in used.values() if action.is_harmful]
    main = [action.name for action in state.actions if action.name in left and _is_main(profile, action, striking)]
    if attacks:
        best = max(attacks, key=lambda move: move.worth(in_area)).turn.actions
        main += [f"“{phrase}” of {action.name}" for action in best for phrase in action.not_read]
        main += [*left_out(state.sheet, best), *(part for action in best for part in _not_played(action))]
        riders = [rider for action in best for rider in after_hit(state.sheet, action, Verdict.HIGH, {})]
        main += [rider.name for rider in riders if not (rider.action and rider.action.name in added)]
        names = {action.name for action in best}
        unnamed = (rider for attack in quick.attacks if attack.name in names for rider in attack.riders)
        main += [rider.name for rider in unnamed if rider.damage and rider.name not in added]
    return Unused(left, tuple(dict.fromkeys(main)))


def _not_played(action: ReadyAction) -> list[str]:
    """Names what follows from the action in later rounds. That depends on who stays in an area, and on madness."""
    parts = [track for track, _ in action.gains] + (["later rounds"] if action.source.repeats else [])
    parts += ["the rolled length"] if action.rolled_lengths else []
    parts += ["the adding up"] if action.source.stacks else []
    parts += ["the pause between uses"] if action.source.pause else []
    return [f"{part} of {action.name}" for part in parts] + [f"the killing by {action.name}"] * action.kills


def _is_main(profile: Profile, action: ReadyAction, striking: list[ReadyAction]) -> bool:
    """Says whether it is a special attack, hits harder than all that is used, or is a hostile act of an unused kind."""
    if action.uses_left == 0:  # the table could not use it either
        return False
    if any(action.source is own for own in profile.fighter.character.typed_in.special_attacks):
        return True
    if action.kills:
        return True
    if action.is_harmful:
        return _most(action) > max(map(_most, striking), default=0)
    is_hostile = action.against or action.save or action.inflicts
    return bool(is_hostile) and all(other.group != action.group for other in striking)


def _most(action: ReadyAction) -> float:
    """Returns the most damage that it can deal. What cannot be rolled has no most."""
    if action.attacks:
        return sum(map(_most, action.attacks))
    try:
        dice = to_roll(action.damage, sum=6, dice=1)
    except DiceError:
        return float("inf")
    return dice.span[1] if dice else float("inf")
