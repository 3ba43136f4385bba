"""Damage dealt and taken in a first round at full strength. Each side takes the turn that a forecast would."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from grimsheet.core.model.play_state import Play
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters.fight import Turn
from grimsheet.encounters.forecast.profiles import Profile
from grimsheet.encounters.forecast.unused import affordable
from grimsheet.encounters.lineup import Fighter, fight_rules
from grimsheet.play.actions import on_a_turn
from grimsheet.play.planning import means
from grimsheet.play.planning.means import DIGITS, Mean
from grimsheet.play.planning.turns import TurnPlan
from grimsheet.play.situations import left_out
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold, quoted

_TURN = Turn(who="first round")

Ranks = dict[tuple[ReadyAction, int], tuple[float, bool]]  # by action and attacks: its mean, and whether it is free


@cache
def _unspent(play_type: type[Play]) -> Play:
    return play_type()


def at_full_strength(sheet: Sheet) -> Sheet:
    """Returns the sheet with nothing lost or spent. Of its conditions, those that its own actions start stay on."""
    play = sheet.character.play
    if vars(play) == vars(_unspent(type(play))):
        return sheet
    own = {fold(action.starts.name) for action in sheet.actions if action.starts} if play.conditions else set()
    fresh = type(play)(conditions=tuple(condition for condition in play.conditions if fold(condition.name) in own))
    return sheet if fresh == play else sheet.game.evaluate(sheet.character.but(play=fresh))


class Opponent:
    """One side of a first round."""

    def __init__(self, sheet: Sheet, is_foe: bool) -> None:
        self.sheet, self._is_foe = at_full_strength(sheet), is_foe
        self._rules = fight_rules(sheet.game)
        self._means: dict[Hashable, Mean] = {}  # by all that its actions depend on in a target

    @cached_property
    def _ranks(self) -> Callable[..., Ranks]:
        """What has been planned against it, for each set of house rules and of actions that add to a roll."""
        return lru_cache(maxsize=32)(lambda *_: {})

    @cached_property
    def _profile(self) -> Profile:
        fighter = Fighter(_TURN.who, self.sheet.id, self._is_foe, self.sheet.character, self.sheet.game, _TURN)
        vars(fighter)["sheet"] = self.sheet  # which spares evaluating it again
        return Profile(fighter)

    @cached_property
    def _harmful(self) -> list[ReadyAction]:
        return [action for action in on_a_turn(self.sheet) if action.is_harmful]

    def mean_against(self, target: "Opponent") -> Mean:
        if (own := self._rules.own_first_turn(self.sheet, target.sheet)) is not None:
            return own
        if not self._is_foe:  # only the foe meets many targets
            return self._best_mean(target)
        attacks = (attack for action in self._harmful for attack in action.attacks or (action,))
        key = tuple(self._rules.as_target(target.sheet, attack) for attack in attacks)
        if None in key:
            return self._best_mean(target)
        if key not in self._means:
            self._means[key] = self._best_mean(target)
        return self._means[key]

    def _best_mean(self, target: "Opponent") -> Mean:
        for turn in () if self._rules.why_not_act(self.sheet) else self._best_first(target):
            if self._is_free(turn) or affordable(self._profile, [self._profile.move(turn)]):
                return means.of_turn(turn)
        return Mean()

    def _best_first(self, target: "Opponent") -> Iterator[TurnPlan]:
        """Yields the turns that can hurt the target. Of equals, one that is free comes first.

        Most choices leave most actions as they were. The target remembers their ranks, so only the best is planned.
        """
        sheet, rules, harmful = self.sheet, self._rules, self._harmful
        turns: dict[int, TurnPlan | None] = {}

        def planned(at: int) -> TurnPlan | None:
            if at not in turns:
                turn = rules.turn(sheet, harmful[at], target.sheet)
                turns[at] = turn and turn.against(target.sheet.remembered(rules.resistances))
            return turns[at]

        known = target._ranks(sheet.character.house_rules, *(action for action in sheet.actions if action.adds_to))
        ranked = []
        for at, action in enumerate(harmful):
            key = action, rules.attacks(sheet, action)
            if (rank := known.get(key)) is None:
                turn = planned(at)
                rank = known[key] = (turn.mean_damage(1), self._is_free(turn)) if turn else (0, False)
            ranked.append((*rank, -at))
        for mean, _, at in sorted(ranked, reverse=True):
            if mean > 0 and (turn := planned(-at)):
                yield turn

    def _is_free(self, turn: TurnPlan) -> bool:
        is_limited = any(self._rules.uses_left(self.sheet, action) is not None for action in turn.actions)
        return not (is_limited or turn.costs or turn.plans[0].casting)

    def unread(self, mean: Mean) -> list[str]:
        """Names the figures of the turn's actions that were not read, and so are missing from its mean."""
        return unread_in(self.sheet, set(mean.used))


def unread_in(sheet: Sheet, names: set[str]) -> list[str]:
    found = [action for action in sheet.actions if action.name in names]
    if missing := names - {action.name for action in found}:  # those that only its familiar has
        found += [own for some in sheet.game.other_actions(sheet).values() for own in some if own.name in missing]
    named = [part for action in found for part in (action, *action.attacks)]
    unread = [f"{quoted(phrase)} of {action.name}" for action in named for phrase in action.not_read]
    return list(dict.fromkeys((*unread, *left_out(sheet, named))))


class FirstRound(NamedTuple):
    foe: str
    health: int
    dealt: Mean
    taken: Mean
    unread_dealt: tuple[str, ...]
    unread_taken: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "foe": self.foe,
            "damage_dealt": round(float(self.dealt.value), DIGITS),
            "damage_taken": round(float(self.taken.value), DIGITS),
            "steps": {"damage_dealt": self.dealt.steps_as_json(), "damage_taken": self.taken.steps_as_json()},
            "unread": [*self.unread_dealt, *self.unread_taken],
        }


class Yardstick:
    """A foe that any number of sheets are measured against."""

    def __init__(self, foe: Sheet) -> None:
        self.foe, self.name = foe, foe.character.title
        self._opponent = Opponent(foe, is_foe=True)

    def measure(self, sheet: Sheet) -> FirstRound:
        if sheet.game.key != self.foe.game.key:
            raise GrimsheetError(
                f"A fight is in one game, but {quoted(sheet.character.title)} is of {sheet.game.title} "
                f"and {quoted(self.name)} of {self.foe.game.title}."
            )
        own, foe = Opponent(sheet, is_foe=False), self._opponent
        dealt, taken = own.mean_against(foe), foe.mean_against(own)
        health = own.sheet[sheet.game.vitals.stats[0]]
        return FirstRound(self.name, health, dealt, taken, tuple(own.unread(dealt)), tuple(foe.unread(taken)))

    def over_levels(self, sheet: Sheet) -> Iterator[tuple[int, FirstRound]]:
        """Yields each level of the game, with the character as the choices made so far would leave it there."""
        character = sheet.character
        for level in character.levels:
            yield level, self.measure(sheet.game.evaluate(character.but(level=level)))
