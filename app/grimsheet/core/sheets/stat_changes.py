"""The difference between two sheets: what a choice would change, or just has."""

from grimsheet.core.sheets.sheet import UNSPENT, Problem, Sheet
from grimsheet.core.stats.stat import Stat
from grimsheet.frozen import frozen
from grimsheet.text.words import signed


@frozen(slots=True)
class StatChange:
    before: Stat | None
    after: Stat

    @property
    def amount(self) -> int | None:
        if self.before is None or self.before.value is None or self.after.value is None:
            return None
        return self.after.value - self.before.value

    @property
    def better(self) -> bool:
        return self.amount is None or (self.amount > 0) != self.after.info.lower_is_better

    @property
    def brief(self) -> str:
        return f"→ {self.after.text}" if self.amount is None else signed(self.amount)

    @property
    def text(self) -> str:
        return f"{self.after.label} {self.before.text if self.before else '—'} → {self.after.text}"


def stat_changes(before: Sheet, after: Sheet) -> dict[str, StatChange]:
    return {
        key: StatChange(before.stats.get(key), stat)
        for key, stat in after.stats.items()
        # A stat that appears at 0 has changed nothing.
        if (before.stats[key].value if key in before.stats else 0) != stat.value
    }


def planned_changes(before: Sheet, after: Sheet) -> tuple[int, dict[str, StatChange]] | None:
    """Returns the first later level at which the two sheets' stats differ, with the changes, or None."""

    def at(level: int) -> dict[str, StatChange]:
        return stat_changes(*(sheet.game.evaluate(sheet.character.but(level=level)) for sheet in (before, after)))

    later = [level for level in after.character.levels if level > after.character.level]
    if not later or not at(later[-1]):
        return None
    return next((level, changes) for level in later if (changes := at(level)))


def newly_broken(before: Sheet, after: Sheet) -> list[Problem]:
    """Returns the rules that `after` breaks and `before` did not, or broke differently."""
    return [problem for problem in after.problems if problem.code != UNSPENT and problem not in before.problems]
