"""What each line of an NPC may say, so that it fits the NPC's ancestry, trade and theme."""

from collections.abc import Iterable, Sequence
from random import Random

from grimsheet.content.catalog import built_in, offered
from grimsheet.content.npcs.themes import Theme, lines_of
from grimsheet.content.npcs.townsfolk import Trade, townsfolk
from grimsheet.content.story_tables import fitting_tables, tables_for
from grimsheet.core.model.character import NpcType
from grimsheet.core.model.entry import STARTER
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.model.story import BACKGROUND, LOOKS, SECRET, TRADE, VOICE, WANT
from grimsheet.core.records.latest import for_recent
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.stat import Basis
from grimsheet.core.story_edits import field_of, line_of
from grimsheet.games import definition
from grimsheet.generating.names import NameTable, name_table
from grimsheet.text.words import fold

Pool = dict[str, float]  # each text, with its weight in a draw

# How often a commoner's line comes from its trade, from its ancestry if that has lines, and from those for anyone.
SHARES = {LOOKS: (5, 5, 3), VOICE: (3, 5, 6), WANT: (6, 3, 3)}


def draw(pools: Sequence[Pool], used: set[str], random: Random) -> str:
    """Draws from the first pool that has an unused text, and adds it to `used`. None repeats until all have come."""
    if all(used.issuperset(pool) for pool in pools):
        used.difference_update(*pools)
    for pool in pools:
        if texts := [text for text in pool if text not in used]:
            text = random.choices(texts, [pool[text] for text in texts])[0]
            used.add(text)
            return text
    return ""


@for_recent
def pool_of(table: RollTable) -> Pool:
    """Returns the table's texts. All callers share the result."""
    pool: Pool = {}
    for total, ways in table.rolled_with.ways().items():
        if (row := table.row_for(total)) and row.text.strip():
            pool[row.text] = pool.get(row.text, 0) + ways
    return pool


def names_of(sheet: Sheet) -> NameTable:
    return name_table(built_in(sheet.game), ancestry_of(sheet))


def ancestry_of(sheet: Sheet) -> str:
    return definition(sheet.game).generator().name_table(sheet.character)


def trade_of(sheet: Sheet) -> Trade | None:
    """Returns the starter trade that the NPC's Trade field names, if it names one."""
    name = field_of(sheet.character, TRADE).text
    return townsfolk(built_in(sheet.game)).trades.get(fold(name)) if name else None


def theme_of(sheet: Sheet) -> Theme | None:
    """Returns the theme that one of the NPC's lines came from."""
    for theme in offered(sheet.game, Theme):
        for line in (BACKGROUND, LOOKS, SECRET):
            if not set(_of_theme(theme, line)).isdisjoint(line_of(sheet.character, line).splitlines()):
                return theme
    return None


def fitting(sheet: Sheet, pools: Iterable[Pool]) -> list[Pool]:
    """Leaves out the texts that name what the ancestry lacks, unless that would leave none."""
    names, pools = names_of(sheet), [pool for pool in pools if pool]
    if not names.lacks:
        return pools
    kept = ({text: weight for text, weight in pool.items() if names.can_have(text)} for pool in pools)
    return [pool for pool in kept if pool] or pools


def options(sheet: Sheet, line: str, theme: Theme | None) -> list[Pool]:
    """Returns the pools to draw the line from, the most fitting first.

    A GM's table for this kind of NPC comes before the theme, and a table for anyone comes after it.
    """
    own = next((table for table in fitting_tables(sheet, line) if table.origin != STARTER), None)
    themed = _shared(_of_theme(theme, line))
    if own and (not themed or len(fold(own.name).split()) > 1):
        return fitting(sheet, [pool_of(own)])
    if (sheet.character.npc_type is NpcType.COMMONER or trade_of(sheet)) and line != BACKGROUND:
        return fitting(sheet, [themed, *([pool_of(own)] if own else _of_commoner(sheet, line))])
    return fitting(sheet, [themed] if themed else _of_fighter(sheet, line))


def line_tables(sheet: Sheet, line: str) -> list[RollTable]:
    """Returns the tables to choose the line from. The first has all that a roll could give."""
    own = [table for table in tables_for(sheet, line) if table.origin != STARTER]
    texts = dict.fromkeys(text for pool in options(sheet, line, theme_of(sheet)) for text in pool)
    if own and texts.keys() <= pool_of(own[0]).keys():
        return own
    rows = [{"text": text} for text in texts]
    return [RollTable.model_validate({"name": line, "origin": STARTER, "basis": Basis.RULING, "rows": rows}), *own]


def starter_secrets(sheet: Sheet) -> set[str]:
    town = townsfolk(built_in(sheet.game))
    of_trades = (secret for trade in town.trades.values() for secret in trade.lines[SECRET])
    return {*of_trades, *town.anyone[SECRET], *names_of(sheet).motives}


def _of_theme(theme: Theme | None, line: str) -> Sequence[str]:
    if theme is None:
        return ()
    if line == TRADE:
        return theme.trades
    return lines_of({LOOKS: theme.looks, BACKGROUND: theme.backgrounds, SECRET: theme.motives}.get(line, ""))


def _of_fighter(sheet: Sheet, line: str) -> list[Pool]:
    if line == TRADE:
        return _of_commoner(sheet, line)
    names = names_of(sheet)
    return [_shared({LOOKS: names.looks, VOICE: names.voices, WANT: names.wants, SECRET: names.motives}.get(line, ()))]


def _of_commoner(sheet: Sheet, line: str) -> list[Pool]:
    town = townsfolk(built_in(sheet.game))
    if line == TRADE:
        is_living = not names_of(sheet).lacks
        return [{trade.name: trade.weight for trade in town.trades.values() if is_living or not trade.living}]
    trade = trade_of(sheet)
    sources = (trade.lines if trade else {}, town.ancestries.get(ancestry_of(sheet), {}), town.anyone)
    if line == SECRET:
        return [_shared(source.get(line, ())) for source in sources]
    pool: Pool = {}
    for source, share in zip(sources, SHARES[line], strict=True):
        pool |= _shared(source.get(line, ()), share)
    return [pool]


def _shared(texts: Sequence[str], share: float = 1) -> Pool:
    return {text: share / len(texts) for text in texts}
