"""A roll that the GM calls for: one stat, rolled by each of several combatants against the GM's number."""

from collections.abc import Sequence
from itertools import islice

from grimsheet.core.actions.dice import DiceError, Faces
from grimsheet.encounters.lineup import Fighter, Lineup
from grimsheet.play.faces import name_dice
from grimsheet.play.planning.checks import FightCheck
from grimsheet.play.planning.totals import with_total
from grimsheet.play.rolls import Odds, Result, ResultRow, Roll, RollOption, Settings, Tone, sentences, two_ways

STAT = "stat"  # an option's key


def who_rolls(lineup: Lineup, keys: Sequence[str]) -> list[Fighter]:
    """Returns these combatants or, with none given, all of the party who stand."""
    return [lineup[key] for key in keys] or [fighter for fighter in lineup.party if not fighter.body.is_down]


def options(lineup: Lineup, keys: Sequence[str]) -> tuple[RollOption, ...]:
    first = next(iter(who_rolls(lineup, keys) or lineup.fighters), None)
    if first is None:
        return ()
    stats = {str(key): first.sheet.infos[key].label for key in lineup.rules.check_stats(first.sheet)}
    return RollOption(STAT, "Roll of", next(iter(stats)), choices=stats), *lineup.rules.check_options(first.sheet)


def called_roll(lineup: Lineup, keys: Sequence[str], settings: Settings) -> Roll:
    """Returns one roll for all of `who_rolls`. It changes only the log. Raises DiceError if nobody is there to roll."""
    fighters = who_rolls(lineup, keys)
    if not fighters:
        raise DiceError("Select who rolls.")
    chosen = {option.key: option.value for option in options(lineup, keys)} | dict(settings)
    checks = [lineup.rules.check(fighter.sheet, str(chosen[STAT]), chosen) for fighter in fighters]
    title = f"{fighters[0].sheet.infos[str(chosen[STAT])].label} roll"
    return _roll(title, [fighter.name for fighter in fighters], checks)


def _roll(title: str, names: Sequence[str], checks: Sequence[FightCheck]) -> Roll:
    def resolve(faces: Faces) -> Result:
        left, rows = iter(faces), []
        for name, check in zip(names, checks, strict=True):
            own = tuple(islice(left, len(check.sides)))
            if check.read(own):
                rows.append(ResultRow(name, "Success", check.words(own), "good"))
            else:
                rows.append(ResultRow(name, "Failure", check.words(own), "bad"))
        passed = sum(row.tone == "good" for row in rows)
        log = [
            f"{title}, called for by the GM.",
            *(f"{row.name}: {row.working}, {row.outcome.lower()}." for row in rows),
        ]
        outcome = rows[0].outcome if len(rows) == 1 else f"{passed} of {len(rows)} succeed"
        tone: Tone = "good" if passed == len(rows) else "ink" if passed else "bad"
        return Result(outcome, tone, " ".join(log), lambda now: now.changed(log=log), rows=tuple(rows))

    rolling = [at for at, check in enumerate(checks) if check.sides]

    def with_totals(totals: Sequence[int]) -> Roll:
        typed = dict(zip(rolling, totals, strict=False))
        return _roll(
            title, names, [with_total(check, typed[at]) if at in typed else check for at, check in enumerate(checks)]
        )

    return Roll(
        title,
        tuple(side for check in checks for side in check.sides),
        resolve,
        two_ways("Success", "Failure", checks[0].chance) if len(checks) == 1 else Odds(),
        sentences(", ".join(f"{names[at]} {name_dice(checks[at].sides)}" for at in rolling)),
        totals=tuple(f"for {names[at]}" for at in rolling),
        with_totals=with_totals,
    )
