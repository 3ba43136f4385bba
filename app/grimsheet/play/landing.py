"""What a rolled plan does to whoever it lands on, with the words for the log."""

from itertools import islice
from typing import Any

from grimsheet.core.actions.amounts import dice_in, filled, names_in, worded
from grimsheet.core.actions.dice import Faces
from grimsheet.core.model.character import Character
from grimsheet.core.model.play_state import Condition, clamp_count
from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.core.sheets.lookups import target_lookup
from grimsheet.core.sheets.ready_action import lengthened
from grimsheet.core.sheets.sheet import Game
from grimsheet.play import gauges
from grimsheet.play.fight_rules import FightRules
from grimsheet.play.planning.checks import Verdict
from grimsheet.play.planning.plans import ActionPlan, Gain, Impact
from grimsheet.text.words import capitalized, fold, listed, number


def lasting(turns: int, held: int | None, is_late: bool) -> int:
    """Returns the turns that an inflicted condition lasts, or 0 for no end. `held` are those that it had left.

    Where conditions count down at the end of the round, one that comes after its target's turn skips that count.
    """
    if not turns or held == 0:
        return 0
    return max(turns + 1 if is_late else turns, held or 0)


def dice_words(rules: FightRules[Any], plan: ActionPlan, faces: Faces, impact: Impact) -> list[str]:
    thrown, words = plan.split(faces), []
    if plan.attack:
        verdicts = {Verdict.FAILS: "a miss", Verdict.SUCCEEDS: "a hit", Verdict.HIGH: rules.high_roll}
        words.append(f"{plan.attack.words(thrown.attack)}, {verdicts[impact.verdict]}")
    if not impact.verdict:
        return words
    if plan.save:
        words.append(f"{plan.save.words(thrown.save)}, {'saved' if impact.saved else 'failed'}")
    is_spared = impact.saved and not plan.save_is_for_condition
    if plan.has_damage and (plan.save_halves or not is_spared):
        shots = [dice.worked(own) if own else dice.text for dice, own in plan.shot_dice(thrown, impact.verdict)]
        halving = ("", "halving", "halving twice")[is_spared + plan.is_halved]
        resisted = plan.resistance_words(plan.amounts_for(thrown.casting).damage_on(impact.verdict))
        cuts = listed(
            [cut for cut in (*resisted, plan.is_doubled and "doubling", halving, plan.dr and f"DR {plan.dr}") if cut]
        )
        cuts = "being reduced to 0" if plan.is_negated else cuts
        words.append(f"Damage {listed(shots)}" + (f", {impact.damage} after {cuts}" if cuts else ""))
    if plan.has_healing:
        heals = plan.amounts_for(thrown.casting).heals
        words.append(f"Heals {heals.worked(thrown.heals) if thrown.heals else heals.text}")
    if plan.resist and not impact.saved:
        roll = plan.resist(impact.damage).words(thrown.resist)
        words.append(f"{roll}, {'failed' if impact.inflicts else 'resisted'}")
    return words


class Struck:
    """Holds one character while things land on it. Each method changes it, and returns the words for that."""

    def __init__(
        self, rules: FightRules[Any], game: Game, character: Character, is_foe: bool = False, is_late: bool = False
    ) -> None:
        """`is_late` is as in `lasting`."""
        self._rules, self._game, self._is_foe, self._is_late = rules, game, is_foe, is_late
        self.character = character

    def land(self, plan: ActionPlan, faces: Faces, impact: Impact) -> list[str]:
        thrown, words = plan.split(faces), dice_words(self._rules, plan, faces, impact)
        if plan.is_fatal(impact):
            return [*words, self.move_health(-NUMBER_LIMIT)]
        if impact.damage or impact.heals:
            words.append(self.move_health(impact.heals - impact.damage))
        left = iter(thrown.gains)
        gains = [(gain, tuple(islice(left, len(gain.dice.terms)))) for gain in plan.gains]
        gains = gains if impact.verdict and not impact.saved else []
        # The tracks move first, since a factor may name their new totals.
        gained = [said for gain, own in gains if not gain.amount for said in self._gain(gain, own)]
        cast = {"sum": plan.casting.dice.total(thrown.casting), "dice": len(thrown.casting)} if plan.casting else {}
        conditions, lengths = list(plan.inflicts_for(thrown.casting) if impact.inflicts else ()), dict[str, int]()
        if any(names_in(gain.amount) for gain, _ in gains):
            words, gained = [*words, *gained], []
        for gain, own in gains:
            if gain.effects or (gain.lengthens and conditions):
                times, working = self._factor(gain, own, cast)
                words.append(working)
                conditions += [gain.effects.multiplied(times)] if gain.effects and times is not None else []
                lengths |= dict.fromkeys(map(fold, gain.lengthens), max(times or 0, int(bool(own))))
        for condition in conditions:
            timed = lengthened(condition, lengths.get(fold(condition.name), 1))
            words.append(self._inflict(timed) if timed else f"Not {condition.name}")
        if impact.verdict is Verdict.HIGH:
            words += map(self._inflict, plan.high_inflicts)
        return [*words, *gained]

    def _gain(self, gain: Gain, faces: Faces) -> list[str]:
        sheet, total = self._game.evaluate(self.character), max(gain.dice.total(faces), 0)
        after, said = self._rules.gained(sheet, gain.track, -total if gain.is_removed else total, self._is_foe)
        self.character = after if gain.frightens else gauges.change(after, conditions=self.character.play.conditions)
        return [gain.dice.worked(faces), said] if faces and said else [said]

    def _factor(self, gain: Gain, faces: Faces, casting: dict[str, int]) -> tuple[int | None, str]:
        """Returns what a factor now comes to, or None if it names an unknown stat, and the working."""
        if not names_in(gain.amount):
            return max(gain.dice.total(faces), 0), gain.dice.worked(faces) if faces else ""
        sheet = self._game.evaluate(self.character)
        amount = filled(filled(gain.amount, casting.get), target_lookup(sheet.stats, sheet.character.level))
        dice = dice_in(f"0{amount}" if amount.startswith("-") else amount)
        if dice is None:
            return None, f"It has no number for {worded(amount)}"
        total = max(dice.total(faces), 0)
        return total, dice.worked(faces) if faces else f"{capitalized(worded(gain.amount))}: {total}"

    def move_health(self, amount: int) -> str:
        sheet = self._game.evaluate(self.character)
        if self._rules.body(sheet, self._is_foe).is_dead:
            return "Already dead"
        before, old_state = self._rules.gauges(sheet)[0], self._rules.state(sheet, self._is_foe)
        self.character = before.put(self.character, before.bounded(before.value + amount))
        for name in self._rules.woken_by_damage() if amount < 0 else ():
            self.character = gauges.end(self.character, name)
        sheet = self._game.evaluate(self.character)
        after, state = self._rules.gauges(sheet)[0], self._rules.state(sheet, self._is_foe)
        changed = f", {state.lower()}" if state and state != old_state else ""
        return f"{before.label} {number(before.value)} → {number(after.value)}{changed}"

    def _inflict(self, condition: Condition) -> str:
        if self._rules.body(self._game.evaluate(self.character), self._is_foe).is_dead:
            return ""
        if fold(condition.name) in self.character.immunities:
            return f"Immune to {condition.name}"
        turns = {fold(felt.name): felt.turns for felt in self.character.play.conditions}
        held = turns.get(fold(condition.name))
        condition = condition.but(turns=clamp_count(lasting(condition.turns, held, self._is_late)))
        self.character = gauges.begin(self.character, condition)
        return f"Now {condition.label}"
