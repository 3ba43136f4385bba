"""The numbers that a player keeps on a sheet: damage, what is spent, and coins. A fillable PDF has a field for each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from grimsheet.core.actions.action import Period
from grimsheet.core.model.play_state import DAMAGE
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.play import gauges
from grimsheet.play.gauges import Gauge


@frozen
class Tally:
    """A count that a field of a fillable PDF holds, such as the damage taken."""

    key: str  # a PDF names its field by this, so a released key never changes
    label: str
    count: int
    most: int | None
    put: Callable[[Any, int], Any]  # gives the character with this count
    counted: str = ""  # "spent" or "lost"; empty if the count is what the character has

    def allows(self, count: int) -> bool:
        return count >= 0 and (self.most is None or self.key == DAMAGE or count <= max(self.most, self.count))


def tallies(sheet: Sheet, own: Sequence[Gauge]) -> dict[str, Tally]:
    """Returns the tallies by key: the game's `own` gauges, health first, then counters and actions with uses."""
    uses = [
        gauges.uses(action.name, action.name, action.uses, action.uses_per, action.used)
        for action in sheet.actions
        if action.uses and action.uses_per is not Period.ROUND
    ]
    found = {DAMAGE: _damage(sheet, own[0])}
    for gauge in (*own[1:], *gauges.counters(sheet), *uses):
        found.setdefault(gauge.tally_key, _of_gauge(gauge))
    return found


def coin_tallies(sheet: Sheet) -> dict[str, Tally]:
    def put(coin: str, character: Any, count: int) -> Any:
        return character.but(coins=character.coins.but(**{coin: count}))

    counts = sheet.character.coins.counts.items()
    return {f"coins-{coin}": Tally(f"coins-{coin}", coin, count, None, partial(put, coin)) for coin, count in counts}


def _damage(sheet: Sheet, health: Gauge) -> Tally:
    def put(character: Any, damage: int) -> Any:
        # Healing goes by the game's rules. More damage is a total, which they would take for one great blow.
        if damage < character.play.damage:
            character = health.put(character, (health.most or 0) - damage)
        return gauges.change(character, damage=damage)

    return Tally(DAMAGE, "Damage", sheet.character.play.damage, health.most, put)


def _of_gauge(gauge: Gauge) -> Tally:
    most = gauge.most
    if not gauge.spent_key or most is None:
        return Tally(gauge.tally_key, gauge.label, gauge.value, most, gauge.put)

    def put(character: Any, spent: int) -> Any:
        return gauge.put(character, most - spent)

    return Tally(gauge.tally_key, gauge.label, most - gauge.value, most, put, "lost" if gauge.is_health else "spent")
