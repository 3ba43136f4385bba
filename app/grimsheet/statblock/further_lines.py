"""Words for the page those of an action's `FURTHER_FIELDS` that its text does not tell of."""

import re

from grimsheet.core.actions.action import ActionFields
from grimsheet.core.actions.amounts import worded
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play.action_facts import casting_text


def further_sentences(sheet: Sheet, source: ActionFields, text: str) -> list[str]:
    """Each sentence comes with a pattern by which a text counts as having said it."""
    told = []
    for verb, stat in (("It may roll", source.or_roll), ("The save may be", source.or_save)):
        if stat:
            label = sheet.infos[stat].label
            name = f"(?:{re.escape(label)}|{re.escape(stat)})"  # the text may have another edition's word
            told.append((f"{verb} with {label} if that is better.", f"or (?:an? )?{name}|{name} or"))
    if source.boons_times:
        sentence = f"Multiply its {sheet.game.vitals.boons or 'boons'} by {worded(source.boons_times)}."
        told.append((sentence, rf"number of|for each|\bper\b|{re.escape(source.boons_times)} [bac]"))
    if source.expends:
        told.append((f"Expends {casting_text(source.expends)}.", "expend"))
    if source.least_rank:
        told.append((f"A lower rank counts as {source.least_rank}.", "minimum|rank 0"))
    if source.without_fright:
        told.append(("The Insanity does not frighten.", "frighten"))
    if source.kills:
        told.append(("The target dies or is destroyed.", r"\bdies?\b|kill|destroy|slain"))
    return [sentence for sentence, said in told if not re.search(said, text, re.IGNORECASE)]


def with_further(sheet: Sheet, source: ActionFields, text: str) -> str:
    return " ".join(filter(None, (text, *further_sentences(sheet, source, text))))
