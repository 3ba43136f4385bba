"""Draws minions, a line each, for a wide card or an encounter's page."""

from collections.abc import Sequence

from grimsheet.core.sheets.blocks import Ability
from grimsheet.printing.blocks.fight_strips import with_full_stop
from grimsheet.printing.blocks.sections import section
from grimsheet.printing.contents.card_contents import attacks_text, card_contents
from grimsheet.printing.contents.figure_tables import minion_remarks, minion_tables
from grimsheet.printing.contents.printable import PrintableSheet
from grimsheet.printing.typeset.lines import paragraph
from grimsheet.printing.typeset.marks import Strip, together
from grimsheet.printing.typeset.style import Style
from grimsheet.text.words import dotted

WHOLE_LINE = 440  # the least width for a line with attacks; in large print they follow the table
LINES = Style(8, 5, 2.6, card=True, inset=1.8)
REMARKS = Style(8, 5, 1, card=True, spacing=1.15)


def minion_strips(minions: Sequence[PrintableSheet], width: float) -> list[Strip]:
    pairs = [(minion, card_contents(minion)) for minion in minions]
    strips = [strip for table in minion_tables(pairs, width >= WHOLE_LINE) for strip in section(table, width, LINES)]
    if width < WHOLE_LINE:
        attacks = [Ability(minion.name, text=attacks_text(contents)) for minion, contents in pairs if contents.attacks]
        strips += _run_together("Attacks", attacks, width)
    secrets = [Ability(minion.name, text=contents.secret) for minion, contents in pairs if contents.secret]
    strips += _run_together("", minion_remarks(pairs), width) + _run_together("GM notes", secrets, width)
    return strips


def _run_together(title: str, remarks: Sequence[Ability], width: float) -> list[Strip]:
    spans = [(title, REMARKS.caption)] if remarks else []
    for remark in remarks:
        text = with_full_stop(" ".join(remark.text.split()))
        spans += [(remark.name, REMARKS.bold), (dotted(remark.kind, remark.facts), REMARKS.aside), (text, REMARKS.body)]
    return together(paragraph(spans, width), REMARKS.gap)
