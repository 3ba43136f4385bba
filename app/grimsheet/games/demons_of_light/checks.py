"""Checks, attacks and opposed checks as rolls: what they show, the Spin that they leave, and what may follow."""

from dataclasses import dataclass, replace
from fractions import Fraction

from grimsheet.core.dice import Faces, added
from grimsheet.core.sheet import Sheet
from grimsheet.games.demons_of_light import play
from grimsheet.games.demons_of_light.character import ATTRIBUTES, Adventurer
from grimsheet.games.demons_of_light.odds import Check, Contest, Tier, opposed, opposed_chances
from grimsheet.play.gauges import change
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
)
from grimsheet.text.words import counted, listed, number

PUSH = "Push your Luck"
CONTESTS: dict[Contest, tuple[str, Tone]] = {
    Contest.WIN: ("You win", "good"),
    Contest.STALEMATE: ("Stalemate", "ink"),
    Contest.BOTH_FAIL: ("Both fail", "ink"),
    Contest.LOSE: ("You lose", "bad"),
}


@dataclass(frozen=True)
class Attempt:
    """A check as one character makes it."""

    title: str
    check: Check
    working: str
    spends_spin: bool
    warning: str = ""
    on_success: tuple[Roll, ...] = ()


def favor_words(favor: int) -> str:
    if not favor:
        return ""
    return f"{favor} Favor" if favor > 0 else f"{-favor} Disfavor"


def check_options(sheet: Sheet[Adventurer]) -> tuple[RollOption, ...]:
    options = (MODIFIER, RollOption("favor", "Favor", span=AMOUNTS), RollOption("disfavor", "Disfavor", span=AMOUNTS))
    spin = sheet.character.play.offered
    offer = f"{'Use Spin' if spin > 0 else 'Impediment'}: {favor_words(spin)}"
    return (*options, RollOption("spin", offer, True)) if spin else options


def why_unfit(sheet: Sheet[Adventurer]) -> str:
    state = play.hp(sheet).state
    return f"{sheet.character.title} is {state.lower()}." if state else ""


def attempt(
    sheet: Sheet[Adventurer],
    title: str,
    key: str,
    settings: Settings,
    terms: tuple[tuple[str, int], ...] = (),
    favor: tuple[tuple[str, int], ...] = (),
) -> Attempt:
    """A check of the stat `key`. `terms` make up the TN, in place of that stat alone."""
    terms = (*(terms or [(sheet.stats[key].label, sheet[key])]), ("modifier", settings["modifier"]))
    spin = sheet.character.play.offered if settings.get("spin") else 0
    favors = [*favor, *sources(sheet.stats["favor"]), ("Spin" if spin > 0 else "Impediment", spin)]
    favors += [("Favor", settings["favor"]), ("Disfavor", -settings["disfavor"])]
    check = Check.of(sheet[key], sheet.figures, _sum(terms) - sheet[key], _sum(favors))
    if key in ATTRIBUTES:
        check = replace(check, perfect=sheet[f"{key}_perfect"], fortunate=sheet[f"{key}_fortunate"])
    extra = (f"{'Favor' if check.favor > 0 else 'Disfavor'} beyond the second", check.favor - check.rerolls)
    made_of = ", ".join(filter(None, (f"{terms[0][0]} {number(terms[0][1])}", itemized([*terms[1:], extra]))))
    favored = itemized(favors) and f"{favor_words(check.favor) or 'No Favor'}: {itemized(favors)}"
    tn = f"TN {number(check.tn)}"
    return Attempt(
        title,
        check,
        sentences(made_of if made_of.endswith(tn) else f"{tn}: {made_of}", favored),
        bool(spin),
        why_unfit(sheet),
    )


def _sum(parts: list[tuple[str, int]] | tuple[tuple[str, int], ...]) -> int:
    return sum(amount for _, amount in parts)


def tier_name(tier: Tier) -> str:
    return f"{tier.label} Success" if tier in (Tier.PERFECT, Tier.FORTUNATE) else tier.label


def _dice_text(check: Check, faces: Faces) -> str:
    rerolled = f"Rolled {faces[0]} and {faces[1]}, re-rolled {listed([str(face) for face in faces[2:]])}: "
    return f"{rerolled if check.rerolls else ''}{added(check.kept(faces))} against TN {number(check.tn)}"


def _spin_text(tier: Tier) -> str:
    if tier is Tier.IMPEDIMENT:
        return "1 Disfavor on your next action, or a complication"
    return f"Spin: {favor_words(tier.spin)} on a related action" if tier.spin else ""


def _with_spin(character: Adventurer, spin: int, spent: bool) -> Adventurer:
    """Stores the Spin that a roll leaves. Spin that was not used stays, unless the roll gives new Spin."""
    if spin:
        return change(character, spin=spin, spin_turn=character.play.turn)
    return change(character, spin=0, spin_turn=0) if spent else character


def check_roll(one: Attempt) -> Roll:
    check = one.check

    def resolve(faces: Faces) -> Result:
        tier = check.tier(sum(check.kept(faces)))
        degrees = f"{counted(abs(tier.degrees), 'degree')} of {'success' if tier.succeeds else 'failure'}"
        if tier.succeeds:
            then = one.on_success
        elif check.pushed:
            then = ()
        else:
            then = (check_roll(_pushed(one, tier)),)
        return Result(
            tier_name(tier),
            "good" if tier.succeeds else "bad",
            sentences(_dice_text(check, faces), degrees, _spin_text(tier)),
            lambda character: _with_spin(character, tier.spin, one.spends_spin),
            then,
        )

    chances = check.chances()
    success = sum((share for tier, share in chances.items() if tier.succeeds), Fraction())
    bars = tuple(Chance(tier.label, share, "good" if tier.succeeds else "bad") for tier, share in chances.items())
    verb = PUSH if check.pushed else "Roll"
    return Roll(
        one.title, check.sides, resolve, Odds(f"Succeeds {percent(success)}", bars), one.working, verb, one.warning
    )


def _pushed(one: Attempt, first: Tier) -> Attempt:
    """The attempt for Push your Luck. The second roll stands in for the first, so the first one's Disfavor goes."""
    return replace(
        one,
        title=f"{one.title}, pushed",
        check=replace(one.check, pushed=True),
        working=sentences(one.working, "Another failure is one degree worse"),
        spends_spin=one.spends_spin or bool(first.spin),
    )


def opposed_roll(one: Attempt, theirs: Check, standing: Faces = ()) -> Roll:
    """Makes an opposed check. `standing` holds the opponent's dice, when only the character's are rolled again."""
    mine = one.check

    def resolve(faces: Faces) -> Result:
        own, other = faces[: len(mine.sides)], standing or faces[len(mine.sides) :]
        my_total, their_total = sum(mine.kept(own)), sum(theirs.kept(other))
        contest, reason = opposed(mine, my_total, theirs, their_total)
        tier = mine.tier(my_total)
        detail = sentences(
            f"You: {_dice_text(mine, own)}, {tier_name(tier)}",
            f"They: {_dice_text(theirs, other)}, {tier_name(theirs.tier(their_total))}",
            reason,
            _spin_text(tier),
        )
        then = () if tier.succeeds or mine.pushed else (opposed_roll(_pushed(one, tier), theirs, other),)
        return Result(*CONTESTS[contest], detail, lambda hero: _with_spin(hero, tier.spin, one.spends_spin), then)

    chances = opposed_chances(mine, theirs, sum(theirs.kept(standing)) if standing else None)
    bars = tuple(Chance(CONTESTS[way][0], share, CONTESTS[way][1]) for way, share in chances.items())
    odds = Odds(f"You win {percent(chances[Contest.WIN])}", bars)
    if standing:
        return Roll(one.title, mine.sides, resolve, odds, one.working, PUSH, one.warning)
    working = sentences(one.working, f"Their TN is {number(theirs.tn)}", "Your dice come first")
    return Roll(one.title, mine.sides + theirs.sides, resolve, odds, working, warning=one.warning)
