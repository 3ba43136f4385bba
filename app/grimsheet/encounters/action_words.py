"""A combatant's defences on one line."""

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters.lineup import fight_rules
from grimsheet.text.words import dotted


def defences(sheet: Sheet) -> str:
    """Returns what an attack meets, such as "AC 12 · DR 2"."""
    dr = fight_rules(sheet.game).gauges(sheet)[0].dr
    stats = [f"{sheet.stats[key].label}\xa0{sheet.stats[key].text}" for key in sheet.vitals[1:2]]
    return dotted(*stats, f"DR\xa0{dr}" if dr else "")
