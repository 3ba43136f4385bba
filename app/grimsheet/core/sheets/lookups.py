"""Finds the number for a name in an amount, such as "power" or "target_health"."""

from collections.abc import Mapping

from grimsheet.core.actions import amounts
from grimsheet.core.stats.stat import Stat
from grimsheet.text.words import fold


def target_lookup(stats: Mapping[str, Stat], level: int) -> amounts.Lookup:
    """Finds a stat by a name such as "target_health"."""
    own = stat_lookup(stats, level, 1)

    def lookup(name: str) -> int | None:
        stat = name.replace(" ", "_").removeprefix(amounts.OF_TARGET)
        return own(stat) if len(stat) < len(name) else None

    return lookup


def stat_lookup(stats: Mapping[str, Stat], level: int, ranks: int) -> amounts.Lookup:
    """Finds a stat by its key or its label."""

    def lookup(name: str) -> int | None:
        if name in ("level", "ranks", "templates"):  # the last is the GLOG's word for ranks
            return level if name == "level" else ranks
        if stat := stats.get(name.replace(" ", "_")):
            return stat.value or 0
        named = (stat for key, stat in stats.items() if name in (fold(key), fold(stat.label)))
        return next((stat.value or 0 for stat in named), None)

    return lookup
