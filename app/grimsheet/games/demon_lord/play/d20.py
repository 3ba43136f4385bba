"""A d20 roll at the table: its options, the talents that join it, and what follows from it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

from grimsheet.core.actions import amounts, dice
from grimsheet.core.actions.action import AddsTo
from grimsheet.core.actions.dice import Dice, Faces
from grimsheet.core.model import edits
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.games.demon_lord import rule_tables
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import AnyTalent
from grimsheet.games.demon_lord.play import fortune, tracks
from grimsheet.games.demon_lord.play.odds import BOON_DIE, Check
from grimsheet.games.demon_lord.rules.actions import Parts, modifier
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import TERMS, Edition, boons_text, worded
from grimsheet.play import actions
from grimsheet.play.action_facts import counted_boons
from grimsheet.play.counted import require_picks
from grimsheet.play.planning.casting import Amounts
from grimsheet.play.planning.checks import Consequence, FightCheck, Verdict, settled
from grimsheet.play.planning.totals import Total, with_total
from grimsheet.play.rolls import (
    AMOUNTS,
    MODIFIER,
    Odds,
    Result,
    Roll,
    RollOption,
    Settings,
    damage_roll,
    itemized,
    sentences,
    taking_total,
    two_ways,
)
from grimsheet.play.ticks import addition_options, additions, tick_warnings, ticked
from grimsheet.text.words import fold, listed, number, signed

HeroSheet = Sheet[Hero]

SMITE = "Smite"
BOONS = range(21)


@frozen
class Attempt:
    """A d20 roll, before the player's own settings."""

    title: str
    kind: AddsTo
    modifier: tuple[str, int]
    boons: Parts
    action: ReadyAction | None = None
    target: HeroSheet | None = None


def spend(sheet: HeroSheet, action: ReadyAction, character: Hero) -> Hero:
    """Pays for the action. An incantation loses one copy."""
    character, spell = (
        actions.use(sheet, action, tracks.gauges, character),
        action.entry if action.spends_use else action.source,
    )
    if isinstance(spell, Spell) and spell.incantation:
        # By its name too, since the table may have filled in its unread figures for this one casting.
        rows = [row for row, held in enumerate(character.spells) if held.incantation and held.name == spell.name]
        if rows:
            return edits.remove(character, "spells", min(rows, key=lambda row: character.spells[row] != spell))
    return character


def afflicted(sheet: HeroSheet, names: Sequence[str]) -> str:
    """Names the first of these afflictions that the character has."""
    felt = {fold(condition.name) for condition in sheet.character.felt_conditions}
    if sheet.from_wounds:
        felt |= {fold(condition.name) for condition in sheet.from_wounds} - sheet.character.immunities
    return next((name.lower() for name in names if fold(name) in felt), "")


def why_not_act(sheet: HeroSheet) -> str:
    health = tracks.health(sheet)
    state = health.state.lower() if not health.value else afflicted(sheet, rule_tables.without_actions())
    return f"{sheet.character.title} is {state}." if state else ""


def _needs_boon(action: ReadyAction) -> bool:
    return isinstance(action.source, AnyTalent) and action.source.needs_boon


def replaces_an_attack(action: ReadyAction) -> bool:
    """Says whether its talent gives either a further attack or its damage, so that one use serves for both."""
    source = action.source
    return (
        bool(action.adds_to)
        and isinstance(source, AnyTalent)
        and any(effect.stat == "attacks" for effect in source.effects)
    )


def _gives(sheet: HeroSheet, kind: AddsTo, action: ReadyAction) -> str:
    parts = [counted_boons(action, lambda boons: boons_text(boons, sheet.character.edition))]
    if action.roll:
        parts.append(f"with {sheet.infos[action.roll].label}")
    if action.to_hit:
        parts.append(signed(action.to_hit))
    if action.damage and kind is not AddsTo.CHECK:
        condition = f" with any {TERMS[sheet.character.edition].boon}" if _needs_boon(action) else ""
        parts.append(f"+{amounts.worded(action.damage)}{condition}")
    if replaces_an_attack(action):
        parts.append("in place of another target")
    return ", ".join(filter(None, parts))


def options(
    sheet: HeroSheet, kind: AddsTo, joined: ReadyAction | None = None, has_target: bool = False
) -> tuple[RollOption, ...]:
    terms, offered = TERMS[sheet.character.edition], additions(sheet, kind, joined)
    ticks = addition_options(sheet, offered, partial(_gives, sheet, kind), has_target)
    # One that costs nothing and needs only a boon is always wanted.
    preset = [
        replace(tick, value=True)
        if _needs_boon(talent) and talent.uses is None and not (talent.costs or tick.choices)
        else tick
        for tick, talent in zip(ticks, offered, strict=True)
    ]
    usual = (
        RollOption("boons", terms.boons.title(), span=BOONS),
        RollOption("banes", terms.banes.title(), span=BOONS),
        MODIFIER,
    )
    if kind is AddsTo.CHECK:
        return (*usual, *preset)
    choices = {"": "None"} | {maneuver.name: maneuver.name for maneuver in rule_tables.maneuvers()}
    target = RollOption("target", "Target", sheet.figures["challenge"].number, AMOUNTS)
    return (target, *usual, RollOption("maneuver", "Maneuver", "", choices=choices), *preset)


class D20Roll:
    """One attempt with the player's settings. `on_hit` gives the rolls that follow a success on the Play page."""

    def __init__(
        self,
        sheet: HeroSheet,
        attempt: Attempt,
        settings: Settings,
        on_hit: Callable[[Verdict], tuple[Roll, ...]] | None = None,
    ) -> None:
        self._on_hit = on_hit or self._damage_alone
        self._sheet, self._attempt, self._settings = sheet, attempt, settings
        self._edition, self._is_attack = sheet.character.edition, attempt.kind is not AddsTo.CHECK
        self.joined = ticked(additions(sheet, attempt.kind, attempt.action), settings, attempt.target)
        self._used = [*filter(None, [attempt.action]), *self.joined]
        for action in self._used:
            require_picks(action, attempt.target is not None, is_tick=action is not attempt.action)
        self._maneuver = next(
            (maneuver for maneuver in rule_tables.maneuvers() if maneuver.name == settings.get("maneuver")), None
        )
        self._modifiers, self._boons = self._modifier_parts(), self._boon_parts()
        net = max(min(sum(amount for _, amount in self._boons), dice.MOST_DICE - 1), 1 - dice.MOST_DICE)
        target = settings.get("target", sheet.figures["challenge"].number)
        keeps = sum(action.keeps for action in self._used)
        rolled = tuple(boons for action in self._used for boons in action.rolled_boons)
        self.check = Check(target, sum(amount for _, amount in self._modifiers), net, keeps, rolled)
        self._failing = "" if self._is_attack else afflicted(sheet, rule_tables.failing_challenges())
        self._good, self._bad = ("Hit", "Miss") if self._is_attack else ("Success", "Failure")
        self.amounts = self._damage_dice() if self._is_attack else Amounts()

    def _modifier_parts(self) -> Parts:
        first = self._attempt.modifier
        own = self._attempt.action.source.to_hit if self._attempt.action else 0
        for tick, key in ((tick, tick.roll) for tick in self.joined if tick.roll):
            other = self._sheet.infos[key].label, modifier(self._sheet, key) + (own or 0)
            # A spell is ticked for its other gains too, so its attribute counts only if that is better.
            if other[1] > first[1] or not isinstance(tick.source, Spell):
                first = other
        return [
            first,
            *((talent.name, talent.to_hit or 0) for talent in self.joined),
            ("modifier", self._settings["modifier"]),
        ]

    def _boon_parts(self) -> Parts:
        parts = [*self._attempt.boons, *((talent.name, talent.boons) for talent in self.joined)]
        if self._maneuver:
            parts.append((self._maneuver.name, -self._sheet.figures["maneuver"].number))
        terms = TERMS[self._edition]
        return [*parts, (terms.boons, self._settings["boons"]), (terms.banes, -self._settings["banes"])]

    def _damage_dice(self) -> Amounts:
        figures = self._sheet.figures
        counted = [action for action in self._used if self.check.boons > 0 or not _needs_boon(action)]
        damage = actions.dice_of(amount for action in counted for amount in action.all_damage)
        if self._maneuver and self._maneuver.name == SMITE:
            damage += Dice((BOON_DIE,) * figures["smite"].number)
        if self._settings.get("two_hands"):
            damage += Dice(plus=figures["two_hands"].number)
        extra = actions.dice_of(action.damage_20 for action in counted)
        _ = damage + extra  # too many dice are refused now, and not after the roll
        return Amounts(damage, extra)

    @property
    def _maneuver_text(self) -> str:
        return f"{self._maneuver.name}: {worded(self._maneuver.text, self._edition)}" if self._maneuver else ""

    def roll(self) -> Roll:
        check, action = self.check, self._attempt.action
        against = f"{self._sheet.infos[action.against].label} " if action and action.against else ""
        added = itemized(self._modifiers)
        working = sentences(
            f"d20{signed(check.modifier)} against {against}{number(check.target)}" + (f": {added}" if added else ""),
            itemized(self._boons)
            and f"{boons_text(check.boons, self._edition) or 'All cancel'}: {itemized(self._boons)}",
            *(f"{boons_text(each, self._edition)} × {times.text}, which comes first" for each, times in check.rolled),
            f"Rolled twice, and the {'better' if check.keeps > 0 else 'worse'} counts" if check.keeps else "",
            self._maneuver_text,
            *map(actions.on_user, self._used),
        )
        title = self._attempt.title + (f" ({self._maneuver.name})" if self._maneuver else "")

        odds = two_ways(self._good, self._bad, Fraction(0) if self._failing else check.chance())
        roll = Roll(title, check.sides, self._resolve, odds, working, warning=self._warning())
        return taking_total(roll, Total.ATTACK.value if self._is_attack else "of the roll", self._settle)

    def _warning(self) -> str:
        if self._failing:
            return f"{self._sheet.character.title} is {self._failing}, so this roll fails."
        own = actions.shortfall(self._sheet, self._attempt.action, tracks.gauges) if self._attempt.action else ""
        return sentences(
            why_not_act(self._sheet), own, tick_warnings(self._sheet, self.joined, tracks.gauges, self._attempt.action)
        )

    def fight_check(self) -> FightCheck:
        """Returns the roll as an action's plan holds it."""
        made = settled(Verdict.FAILS, self._why_failing) if self._failing else as_fight_check(self.check, self._edition)

        def by_total(total: int) -> FightCheck:
            return replace(with_total(made, total), consequence=lambda _: self._consequence_of(total))

        return replace(made, consequence=self.consequence, by_total=by_total)

    @property
    def _why_failing(self) -> str:
        return f"No such roll succeeds while {self._failing}"

    def consequence(self, faces: Faces) -> Consequence:
        return self._consequence_of(self.check.total(faces) if faces else None)

    def _consequence_of(self, total: int | None) -> Consequence:
        """Spends the talents that joined the roll, and starts what a total of 0 or less brings."""
        stopping = tracks.zero_conditions(self._sheet) if total is not None and total <= 0 else []

        def edit(character: Hero) -> Hero:
            for talent in self.joined:
                character = spend(self._sheet, talent, character)
            return tracks.at_zero(self._sheet, character) if stopping else character

        names = listed([condition.name for condition in stopping])
        return Consequence(names and f"At 0 or less: {names}", edit)

    def _resolve(self, faces: Faces) -> Result:
        result, consequence = self._read(faces), self.consequence(faces)
        if self._sheet["boon_rerolls"] > 0 and self.check.as_counted(faces)[0].boons > 0 and self._ones(faces):
            result = replace(result, then=(*result.then, self._reroll(faces)))
        return replace(result, detail=sentences(result.detail, consequence.words), edit=consequence.edit)

    def _settle(self, total: int) -> Result:
        """Returns the result of a typed total."""
        typed, consequence = with_total(as_fight_check(self.check, self._edition), total), self._consequence_of(total)
        result = self._result(typed.read(()), typed.words(()))
        return replace(result, detail=sentences(result.detail, consequence.words), edit=consequence.edit)

    def _read(self, faces: Faces) -> Result:
        return self._result(self.check.verdict(faces), dice_text(self.check, faces, self._edition))

    def _result(self, verdict: Verdict, worked: str) -> Result:
        if self._failing:
            return Result(self._bad, "bad", sentences(self._why_failing))
        if verdict:
            return self._success(verdict, worked)
        then = (self._with_fortune(),) if self._sheet.character.fortune else ()
        return Result(self._bad, "bad", sentences(worked), then=then)

    def _success(self, verdict: Verdict, worked: str, may_spend_fortune: bool = True) -> Result:
        high = "Attack roll 20+" if self._is_attack and verdict is Verdict.HIGH else ""
        suffered = [actions.on_target(self._sheet, action) for action in self._used]
        then = self._on_hit(verdict)
        if may_spend_fortune and self.amounts.damage_on(verdict) != Dice():
            then = tuple(fortune.with_a_six_after(self._sheet, roll) for roll in then)
        return Result(self._good, "good", sentences(worked, high, self._maneuver_text, *suffered), then=then)

    def _damage_alone(self, verdict: Verdict) -> tuple[Roll, ...]:
        """Returns the damage of an attack that is no action, and so has only what its ticks and maneuver add."""
        damage = self.amounts.damage_on(verdict)
        return () if damage == Dice() else (damage_roll("Attack", damage),)

    def _with_fortune(self) -> Roll:
        result = self._success(Verdict.SUCCEEDS, "Fortune is spent", may_spend_fortune=False)
        spent = replace(result, edit=lambda character: character.but(fortune=False))
        return Roll(self._attempt.title, (), lambda _: spent, Odds(), verb="Spend Fortune")

    def _ones(self, faces: Faces) -> list[int]:
        """Returns the places of the d6s that show 1."""
        sides = self.check.sides
        return [at for at in self.check.as_counted(faces)[1] if sides[at] == BOON_DIE and faces[at] == 1]

    def _reroll(self, faces: Faces) -> Roll:
        at = self._ones(faces)[0]

        def resolve(new: Faces) -> Result:
            return self._read((*faces[:at], *new, *faces[at + 1 :]))

        return Roll(self._attempt.title, (BOON_DIE,), resolve, Odds(), verb="Reroll the 1")


@lru_cache(maxsize=1024)
def as_fight_check(check: Check, edition: Edition, label: str = "") -> FightCheck:
    chances = check.chance(), replace(check, target=check.high_target).chance()

    def words(faces: Faces) -> str:
        return label + dice_text(check, faces, edition)

    def by_total(total: int) -> FightCheck:
        verdict = replace(check, modifier=0, boons=0, keeps=0, rolled=()).verdict((total,))
        return settled(verdict, f"{label}{number(total)} against {number(check.target)}")

    return FightCheck(check.sides, check.verdict, words, *chances, by_total=by_total)


def dice_text(check: Check, faces: Faces, edition: Edition) -> str:
    if check.rolled:
        plain, places = check.as_counted(faces)
        counts = [times.worked(own) for times, own in check.counts(faces)]
        return ". ".join([*counts, dice_text(plain, tuple(faces[at] for at in places), edition)])
    if check.keeps:
        first, second = (_sum_text(check, own, edition) for own in check.tries(faces))
        kept = f"The {'better' if check.keeps > 0 else 'worse'} is {number(check.total(faces))}"
        return f"First: {first}. Second: {second}. {kept}, against {number(check.target)}"
    return f"{_sum_text(check, faces, edition)} against {number(check.target)}"


def _sum_text(check: Check, faces: Faces, edition: Edition) -> str:
    parts = [faces[0], *filter(None, (check.modifier, check.swing(faces)))]
    extra = (
        f"Rolled {faces[0]}, and {listed([str(face) for face in faces[1:]])} for {boons_text(check.boons, edition)}: "
    )
    return f"{extra if check.boons else ''}{dice.added(parts)}"
