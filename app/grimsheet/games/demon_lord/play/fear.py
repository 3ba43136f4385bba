"""The challenge roll that a foe forces, and fear at the first sight of a frightening or horrifying one."""

from collections.abc import Sequence

from grimsheet.core.actions.dice import Faces
from grimsheet.core.sheets.ready_action import RolledBoons
from grimsheet.games.demon_lord import rule_tables
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.play import d20, tracks
from grimsheet.games.demon_lord.play.d20 import HeroSheet
from grimsheet.games.demon_lord.play.odds import Check
from grimsheet.games.demon_lord.rules.actions import banes, modifier
from grimsheet.play.planning.checks import FightCheck, Verdict, settled
from grimsheet.play.planning.totals import with_total
from grimsheet.play.rolls import Result, Roll, sentences, two_ways
from grimsheet.text.words import counted, fold

MANY = 4  # fearsome foes in view that make the roll harder
FRIGHT_DIE = 3


def challenge(
    sheet: HeroSheet, stat: str, boons: int = 0, target: int | None = None, keeps: int = 0, rolled: RolledBoons = ()
) -> FightCheck:
    label = sheet.stats[stat].label
    if sheet.stats[stat].value is None:
        return settled(Verdict.SUCCEEDS, f"It has no {label}")
    if failing := d20.afflicted(sheet, rule_tables.failing_challenges()):
        return settled(Verdict.FAILS, f"No {label} roll succeeds while {failing}")
    net = boons + sum(amount for _, amount in banes(sheet, stat))
    target = sheet.figures["challenge"].number if target is None else target
    check = Check(target, modifier(sheet, stat), max(min(net, 20), -20), keeps, rolled)
    return d20.as_fight_check(check, sheet.character.edition, f"{label}: ")


def _descriptor(sheet: HeroSheet) -> str:
    return fold(sheet.character.typed_in.kind)


def is_frightening(sheet: HeroSheet) -> bool:
    return "frightening" in _descriptor(sheet)


def is_horrifying(sheet: HeroSheet) -> bool:
    return "horrifying" in _descriptor(sheet)


def cannot_gain(sheet: HeroSheet, track: str) -> bool:
    """Says whether it is immune to Insanity or Corruption, which books write as "Immune gaining Insanity"."""
    return not sheet.character.immunities.isdisjoint((fold(track), fold(f"gaining {track}")))


def fear_roll(sheet: HeroSheet, new: Sequence[HeroSheet], in_view: int) -> Roll | None:
    """One roll serves for all that come into view together, and the worse word counts."""
    is_horror = any(map(is_horrifying, new)) and sheet.stats["insanity"].value is not None
    is_horror = is_horror and not cannot_gain(sheet, "Insanity")
    if sheet.stats["will"].value is None or (not is_horror and fold(tracks.FRIGHTENED) in sheet.character.immunities):
        return None
    return _fear_roll(sheet, challenge(sheet, "will", -1 if in_view >= MANY else 0), is_horror, in_view)


def _fear_roll(sheet: HeroSheet, check: FightCheck, is_horror: bool, in_view: int) -> Roll:
    insanity = tracks.insanity(sheet)

    def gain_insanity(character: Hero) -> Hero:
        gained: Hero = insanity.put(character, insanity.bounded(insanity.value + 1))
        return tracks.frightened(sheet, gained, insanity.value + 1)

    def resolve(faces: Faces) -> Result:
        own = faces[: len(check.sides)]
        detail = sentences(check.words(own))
        if check.read(own):
            return Result("Unshaken", "good", detail)
        if is_horror:
            return Result("Gains 1 Insanity", "bad", detail, gain_insanity)
        rounds = faces[-1] + insanity.value
        outcome = f"Frightened for {counted(rounds, 'round')}"
        return Result(outcome, "bad", detail, lambda character: tracks.frightened(sheet, character, rounds))

    working = sentences(
        "A failure adds 1 Insanity" if is_horror else "A failure frightens for 1d3 + Insanity rounds",
        f"With {in_view} in view, the roll is harder" if in_view >= MANY else "",
    )
    sides = check.sides if is_horror else (*check.sides, FRIGHT_DIE)
    return Roll(
        "Horror" if is_horror else "Fear",
        sides,
        resolve,
        two_ways("Unshaken", "Fails", check.chance),
        working,
        totals=("of the Will roll",),
        with_totals=lambda totals: _fear_roll(sheet, with_total(check, totals[0]), is_horror, in_view),
    )
