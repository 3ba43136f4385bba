"""Checks, attacks and opposed checks as rolls: what they show, the Spin that they leave, and what may follow."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from grimsheet.core.actions.action import AddsTo
from grimsheet.core.actions.dice import Faces, added
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.games.demons_of_light.character import Adventurer
from grimsheet.games.demons_of_light.classes import TemplateEntry
from grimsheet.games.demons_of_light.play import tracks
from grimsheet.games.demons_of_light.play.attacks import stat_check, success_chance, tier_of
from grimsheet.games.demons_of_light.play.odds import Check, Contest, Tier, opposed, opposed_chances
from grimsheet.games.demons_of_light.rules.actions import favor_words
from grimsheet.play.actions import use
from grimsheet.play.gauges import change
from grimsheet.play.planning.checks import Verdict
from grimsheet.play.rolls import (
    AMOUNTS,
    MODIFIER,
    Chance,
    Odds,
    Result,
    Roll,
    RollOption,
    Settings,
    Tone,
    itemized,
    percent,
    sentences,
    sources,
    taking_total,
)
from grimsheet.play.ticks import addition_options, additions, tick_warnings, ticked
from grimsheet.text.words import counted, listed, number, signed

PUSH = "Push your Luck"
CONTESTS: dict[Contest, tuple[str, Tone]] = {
    Contest.WIN: ("You win", "good"),
    Contest.STALEMATE: ("Stalemate", "ink"),
    Contest.BOTH_FAIL: ("Both fail", "ink"),
    Contest.LOSE: ("You lose", "bad"),
}


@frozen
class CheckAttempt:
    """A check as one character makes it."""

    sheet: Sheet[Adventurer]
    title: str
    check: Check
    working: str
    spends_spin: bool
    warning: str = ""
    on_success: Callable[[Verdict], tuple[Roll, ...]] = lambda _: ()
    success_text: str = ""
    uses: tuple[ReadyAction, ...] = ()  # spent by rolling, whatever comes of it
    remake: "Callable[[Settings], CheckAttempt] | None" = None  # the same attempt, set up otherwise
    push: str = ""  # the button's words, if it is a second try

    def paid(self, character: Adventurer, tier: Tier) -> Adventurer:
        for action in self.uses:
            character = use(self.sheet, action, tracks.gauges, character)
        return _with_spin(character, tier.spin, self.spends_spin)


def check_options(sheet: Sheet[Adventurer], kind: AddsTo = AddsTo.CHECK, key: str = "") -> tuple[RollOption, ...]:
    options = [MODIFIER, RollOption("favor", "Favor", span=AMOUNTS), RollOption("disfavor", "Disfavor", span=AMOUNTS)]
    spin = sheet.character.play.offered
    if spin:  # only the player knows whether the action is related, but an Impediment's Disfavor is due on any
        options.append(RollOption("spin", f"{'Use Spin' if spin > 0 else 'Impediment'}: {favor_words(spin)}", spin < 0))
    return (*options, *addition_options(sheet, _additions(sheet, kind, key), _gives))


def _additions(sheet: Sheet[Adventurer], kind: AddsTo, key: str) -> list[ReadyAction]:
    """Returns the actions that can join the roll. One that names a stat joins only the rolls of that stat."""
    return [addition for addition in additions(sheet, kind) if addition.is_for(key)]


def _gives(action: ReadyAction) -> str:
    tn = f"TN {signed(action.to_hit)}" if action.to_hit else ""
    return ", ".join(filter(None, (favor_words(action.boons), tn, action.damage and f"+{action.damage} damage")))


def why_unfit(sheet: Sheet[Adventurer]) -> str:
    state = tracks.hp(sheet).state
    return f"{sheet.character.title} is {state.lower()}." if state else ""


def attempt(
    sheet: Sheet[Adventurer],
    title: str,
    key: str,
    settings: Settings,
    terms: tuple[tuple[str, int], ...] = (),
    favor: tuple[tuple[str, int], ...] = (),
    kind: AddsTo = AddsTo.CHECK,
) -> CheckAttempt:
    """Returns a check of the stat `key`. `terms` make up the TN, in place of that stat alone."""
    joined = ticked(_additions(sheet, kind, key), settings)
    more = [("modifier", settings.get("modifier", 0)), *((addition.name, addition.to_hit or 0) for addition in joined)]
    parts = [*(terms or [(sheet.stats[key].label, sheet[key])]), *more]
    spin = sheet.character.play.offered if settings.get("spin") else 0
    favors = [*favor, *sources(sheet.stats["favor"]), ("Spin" if spin > 0 else "Impediment", spin)]
    favors += [(addition.name, addition.boons) for addition in joined]
    favors += [("Favor", settings.get("favor", 0)), ("Disfavor", -settings.get("disfavor", 0))]
    check = stat_check(sheet, key, _sum(parts), _sum(favors))
    extra = (f"{'Favor' if check.favor > 0 else 'Disfavor'} beyond the second", check.favor - check.rerolls)
    made_of = ", ".join(filter(None, (f"{parts[0][0]} {number(parts[0][1])}", itemized([*parts[1:], extra]))))
    favored = itemized(favors) and f"{favor_words(check.favor) or 'No Favor'}: {itemized(favors)}"
    tn = f"TN {number(check.tn)}"
    return CheckAttempt(
        sheet,
        title,
        check,
        sentences(made_of if made_of.endswith(tn) else f"{tn}: {made_of}", favored),
        bool(spin),
        sentences(why_unfit(sheet), tick_warnings(sheet, joined, tracks.gauges)),
        uses=tuple(joined),
        remake=lambda other: attempt(sheet, title, key, other, terms, favor, kind),
    )


def _sum(parts: list[tuple[str, int]]) -> int:
    return sum(amount for _, amount in parts)


def tier_name(tier: Tier) -> str:
    return f"{tier.label} Success" if tier in (Tier.PERFECT, Tier.FORTUNATE) else tier.label


def dice_text(check: Check, faces: Faces) -> str:
    rerolled = f"Rolled {faces[0]} and {faces[1]}, re-rolled {listed([str(face) for face in faces[2:]])}: "
    return f"{rerolled if check.rerolls else ''}{added(check.kept(faces))} against TN {number(check.tn)}"


def _spin_text(tier: Tier) -> str:
    if tier is Tier.IMPEDIMENT:
        return "1 Disfavor on your next action, or a complication"
    return f"Spin: {favor_words(tier.spin)} on a related action next turn" if tier.spin else ""


def _with_spin(character: Adventurer, spin: int, spent: bool) -> Adventurer:
    """Stores the Spin that a roll leaves. Spin that was not used stays, unless the roll gives new Spin."""
    if spin:
        return change(character, spin=spin, spin_turn=character.play.turn)
    return change(character, spin=0, spin_turn=0) if spent else character


def check_roll(made: CheckAttempt) -> Roll:
    check = made.check

    def resolve(faces: Faces) -> Result:
        return result_of(tier_of(check, faces), dice_text(check, faces))

    def settle(total: int) -> Result:
        return result_of(check.tier(total), f"{number(total)} against TN {number(check.tn)}")

    def result_of(tier: Tier, worked: str) -> Result:
        degrees = f"{counted(abs(tier.degrees), 'degree')} of {'success' if tier.succeeds else 'failure'}"
        told = made.success_text if tier.succeeds else ""
        return Result(
            tier_name(tier),
            "good" if tier.succeeds else "bad",
            sentences(worked, degrees, _spin_text(tier), told),
            lambda character: made.paid(character, tier),
            made.on_success(tier.verdict) if tier.succeeds else _pushes(made, tier, check_roll),
        )

    chances, success = check.chances(), success_chance(check)
    bars = tuple(Chance(tier.label, share, "good" if tier.succeeds else "bad") for tier, share in chances.items())
    odds = Odds(f"Succeeds {percent(success)}", bars, success)
    roll = Roll(made.title, check.sides, resolve, odds, made.working, made.push or "Roll", made.warning)
    return taking_total(roll, "of the two dice that count", settle)


def _pushes(made: CheckAttempt, first: Tier, roll_of: Callable[[CheckAttempt], Roll]) -> tuple[Roll, ...]:
    """Returns Push your Luck, and a push for each template that makes it safe. A push cannot be pushed."""
    if made.push:
        return ()

    def push(safe: ReadyAction | None) -> Roll:
        def again(settings: Settings) -> Roll:
            return roll_of(_pushed(made, made.remake(settings) if made.remake else made, first, safe))

        return replace(roll_of(_pushed(made, made, first, safe)), again=again)

    usable = [action for action in made.sheet.actions if action.uses_left != 0]
    safe = [action for action in usable if isinstance(action.source, TemplateEntry) and action.source.safe_push]
    return tuple(map(push, (None, *safe)))


def _pushed(before: CheckAttempt, now: CheckAttempt, first: Tier, safe: ReadyAction | None) -> CheckAttempt:
    """The second roll stands in for the first, so the first one's Disfavor goes and nothing is paid for twice."""
    unpaid = [action for action in now.uses if action not in before.uses]
    return replace(
        now,
        title=f"{now.title}, pushed",
        check=replace(now.check, pushed=safe is None),
        working=sentences(now.working, "" if safe else "Another failure is one degree worse"),
        spends_spin=now.spends_spin or bool(first.spin),
        uses=(*unpaid, safe) if safe else tuple(unpaid),
        push=f"Push with {safe.name}" if safe else PUSH,
    )


class Rolled(NamedTuple):
    """One side's roll of an opposed check, whether it was thrown or typed."""

    total: int
    words: str

    @classmethod
    def thrown(cls, check: Check, faces: Faces) -> "Rolled":
        return cls(sum(check.kept(faces)), dice_text(check, faces))

    @classmethod
    def typed(cls, check: Check, total: int) -> "Rolled":
        return cls(total, f"{number(total)} against TN {number(check.tn)}")


def opposed_roll(
    made: CheckAttempt, theirs: Check, standing: Rolled | None = None, typed: Rolled | None = None
) -> Roll:
    """Makes an opposed check. `standing` is the opponent's roll and `typed` the character's, where they are known."""
    mine = made.check
    own_sides, their_sides = () if typed else mine.sides, () if standing else theirs.sides

    def resolve(faces: Faces) -> Result:
        own = typed or Rolled.thrown(mine, faces[: len(own_sides)])
        other = standing or Rolled.thrown(theirs, faces[len(own_sides) :])
        contest, reason = opposed(mine, own.total, theirs, other.total)
        tier = mine.tier(own.total)
        detail = sentences(
            f"You: {own.words}, {tier_name(tier)}",
            f"They: {other.words}, {tier_name(theirs.tier(other.total))}",
            reason,
            _spin_text(tier),
        )
        then = () if tier.succeeds else _pushes(made, tier, lambda pushed: opposed_roll(pushed, theirs, other))
        return Result(*CONTESTS[contest], detail, lambda character: made.paid(character, tier), then)

    def with_totals(totals: Sequence[int]) -> Roll:
        other = Rolled.typed(theirs, totals[1]) if len(totals) > 1 else standing
        return opposed_roll(made, theirs, other, Rolled.typed(mine, totals[0]))

    chances = opposed_chances(mine, theirs, standing.total if standing else None)
    bars = tuple(Chance(CONTESTS[way][0], share, CONTESTS[way][1]) for way, share in chances.items())
    odds = Odds(f"You win {percent(chances[Contest.WIN])}", bars, chances[Contest.WIN])
    working = (
        made.working
        if standing
        else sentences(made.working, f"Their TN is {number(theirs.tn)}", "Your dice come first")
    )
    names = ("of your two dice that count", "of theirs")[: 1 if standing else 2]
    roll = Roll(made.title, own_sides + their_sides, resolve, odds, working, made.push or "Roll", made.warning)
    return replace(roll, totals=names, with_totals=with_totals)
