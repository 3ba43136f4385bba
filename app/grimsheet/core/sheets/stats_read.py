"""Shares a result among the sheets that agree in every stat that it was worked out from."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.core.stats.stat import Stat, set_to

T = TypeVar("T")

RESULTS_KEPT = 8


class _NotedStats(Mapping[str, Stat]):
    """Gives stats without their steps, and notes which were asked for."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.found: dict[str, int | None] = {}
        self.missing: set[str] = set()
        self.were_listed = False

    def __getitem__(self, key: str) -> Stat:
        if key not in self._sheet.stats:
            self.missing.add(key)
        value = self.found[key] = self._sheet.stats[key].value
        return Stat(self._sheet.game.stats[key], (set_to(value, ""),))

    def __iter__(self) -> Iterator[str]:
        self.were_listed = True
        return iter(self._sheet.stats)

    def __len__(self) -> int:
        self.were_listed = True
        return len(self._sheet.stats)


class _Kept(NamedTuple, Generic[T]):
    result: T
    values: dict[str, int | None]
    missing: set[str]

    def holds_for(self, stats: Mapping[str, Stat]) -> bool:
        for key, value in self.values.items():
            if key not in stats or stats[key].value != value:
                return False
        return stats.keys().isdisjoint(self.missing)


class ByStatsRead(Generic[C, T]):
    """Keeps the latest results of one piece of work. It sees nothing but `bare` and the values of the stats."""

    def __init__(self, bare: C, work_out: Callable[[Sheet[C]], T]) -> None:
        """`bare` takes the place of each sheet's character, and must have its house rules."""
        self._bare, self._work_out = bare, work_out
        self._kept = deque[_Kept[T]](maxlen=RESULTS_KEPT)

    def of(self, sheet: Sheet[C]) -> T:
        for kept in tuple(self._kept):  # another thread may add one
            if kept.holds_for(sheet.stats):
                return kept.result
        stats = _NotedStats(sheet)
        result = self._work_out(Sheet("", stats, (), (), game=sheet.game, character=self._bare, figures=sheet.figures))
        if not stats.were_listed:
            self._kept.appendleft(_Kept(result, stats.found, stats.missing))
        return result
