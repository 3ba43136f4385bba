"""Words what a step of play changes: before it in the sidebar's preview, and after it in the status bar."""

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.stat_changes import stat_changes
from grimsheet.play import gauges
from grimsheet.play.gauges import Gauge
from grimsheet.text.words import first_few, number
from grimsheet_ui.features.play.bar import gauges_of
from grimsheet_ui.widgets.text import brief


def tracks_of(sheet: Sheet) -> list[Gauge]:
    return [*gauges_of(sheet), *gauges.counters(sheet)]


def play_changes(before: Sheet, after: Sheet) -> list[str]:
    """Returns lines that say how tracks, coins, conditions and uses change, except tracks whose maximum changes."""
    was = {gauge.tally_key: gauge for gauge in tracks_of(before)}
    stats = stat_changes(before, after).keys()
    moved = [(was[new.tally_key], new) for new in tracks_of(after) if new.tally_key in was.keys() - stats]
    lines = [
        f"{new.label} {number(old.value)} → {number(new.value)} {new.state if new.state != old.state else ''}".strip()
        for old, new in moved
        if old.most == new.most and old.value != new.value
    ]
    had, has = (sheet.character.coins.text or "none" for sheet in (before, after))
    if had != has:
        lines.append(f"Coins {had} → {has}")
    old, new = (
        {condition.name: condition for condition in sheet.character.play.conditions} for sheet in (before, after)
    )
    lines += [brief(condition.label, 60) for name, condition in new.items() if old.get(name) != condition]
    lines += [f"{brief(name, 40)} ends" for name in old if name not in new]
    spent = {used.name for used in after.character.play.used} | {counter.name for counter in after.character.counters}
    back = [brief(used.name, 40) for used in before.character.play.used if used.name not in spent]
    return [*lines, f"Uses back: {first_few(back, 3)}"] if back else lines
