"""Sets a creature out in the order and manner of its game's books."""

import re
from collections.abc import Iterator

from grimsheet.content.catalog import action_reader, context
from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import FURTHER_FIELDS, Targets
from grimsheet.core.actions.parts import read_hit
from grimsheet.core.actions.several import tells_of_area
from grimsheet.core.model.quick import SECTIONS, Quick, QuickAbility, QuickAttack, QuickSpell
from grimsheet.core.sheets.action_words import cost_text
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import ready, uses_text
from grimsheet.statblock.further_lines import further_sentences
from grimsheet.statblock.grammar.attacks import attack_text
from grimsheet.statblock.grammar.entries import Fields, entry_run, immune_text, spell_text
from grimsheet.statblock.grammar.numbers import STATED_FIELDS, numbers_text, save_name, with_cells
from grimsheet.statblock.grammar.scores import score_text
from grimsheet.statblock.lines import LabelledText, Line, StatBlockPart
from grimsheet.text.words import capitalized, fold, listed, signed

# The fields of `Quick` that hold words, with the label that each has on a line of its own.
NOTE_LABELS = {"senses": "Senses", "armor": "Armor", "speed_notes": "Moves"}
_ON_ATTACK_LINE = ("to_hit", "boons", "damage", "damage_20")


def parts(sheet: Sheet, current: bool = False) -> list[StatBlockPart]:
    """Returns the parts, of which the first has no title. With `current`, limited uses say how many are left."""
    quick = sheet.character.typed_in
    block = sheet.game.vitals.block
    found = [
        StatBlockPart("", (*_top(sheet, quick), *(_ability(sheet, ability, current) for ability in quick.abilities)))
    ]
    for section in SECTIONS:
        if section == "attacks":
            lines = [line for attack in quick.attacks for line in _attack(sheet, attack, current)]
        elif section == "spells":
            lines = list(_magic(sheet, quick, current))
        else:
            lines = [_ability(sheet, ability, current) for ability in getattr(quick, section) if section != "abilities"]
        if lines:
            found.append(StatBlockPart(block.title(section), tuple(lines)))
    return found


def stat_label(sheet: Sheet, key: str) -> str:
    return sheet.game.vitals.block.labels.get(key, sheet.infos[key].label)


def stat_lines(sheet: Sheet) -> list[list[str]]:
    """Returns the keys of the stats on each line."""
    lines = sheet.game.vitals.block.lines or ((), sheet.game.vitals.stats)
    return [[key for key in keys or sheet.attributes if key in sheet.stats] for keys in lines]


def modifier_text(sheet: Sheet, key: str) -> str:
    """Returns a stat's modifier, or nothing if the stat is absent or books give it none."""
    block, value = sheet.game.vitals.block, sheet.stats[key].value
    if key not in block.modifiers or value is None:
        return ""
    own = sheet.stats.get(f"{key}_modifier")
    return own.text if own else signed(value - block.average)


def _score(sheet: Sheet, quick: Quick, key: str) -> LabelledText:
    field, note = sheet.game.vitals.block.notes.get(key), quick.note(key)
    beside: str = getattr(quick, field) if field else ""
    armor, words = (beside, "") if field == "armor" else ("", beside)
    text = score_text(sheet.stats[key].text, modifier_text(sheet, key), armor, note, words=words)
    return LabelledText(stat_label(sheet, key), text)


def _top(sheet: Sheet, quick: Quick) -> Iterator[Line]:
    block, lines = sheet.game.vitals.block, stat_lines(sheet)
    if quick.size or quick.kind:
        yield Line((LabelledText("Size" if quick.size else "", f"{quick.size} {quick.kind}".strip()),))
    placed = {block.rating, *block.magic, *(key for keys in lines for key in keys)}
    others = [key for key in quick.typed if key in sheet.stats and key not in placed]
    for keys in (*lines, others):
        shown = [key for key in keys if key not in block.optional or key in quick.typed or sheet[key]]
        if shown:
            yield Line(tuple(_score(sheet, quick, key) for key in shown), ", " if keys == sheet.attributes else "; ")
    for field, label in unplaced_notes(sheet).items():
        if words := getattr(quick, field):
            yield Line((LabelledText(label, words),))
    if quick.immune:
        yield Line((LabelledText("Immune", immune_text(quick.immune)),))
    yield from (Line((LabelledText(detail.name, detail.text, is_name=True),)) for detail in quick.details)


def unplaced_notes(sheet: Sheet) -> dict[str, str]:
    """Returns the fields of `Quick` that follow no stat in this game, each with its label."""
    return {field: label for field, label in NOTE_LABELS.items() if field not in sheet.game.vitals.block.notes.values()}


def missing_numbers(
    sheet: Sheet, entry: QuickAbility | QuickAttack, current: bool = False, on_paper: bool = False
) -> str:
    """Returns sentences for those of its numbers that its text leaves out.

    Text must read back, so there a number counts as said only in the words that the reader of actions knows.
    """
    action = ready(sheet, entry.name, entry, "")
    vitals, phrases = sheet.game.vitals, {}
    plus = entry.plus if isinstance(entry, QuickAttack) else ""
    if isinstance(entry, QuickAbility):
        if entry.to_hit is not None and vitals.to_hit_text(entry.to_hit) not in entry.text:
            phrases["to_hit"] = f"{vitals.to_hit} {vitals.to_hit_text(entry.to_hit)}."
        each = [part.amount for part in read_hit(action.damage).parts] or [amounts.plain(action.damage)]
        if any(amounts.plain(amount) not in entry.text.replace(" ", "") for amount in each):
            phrases["damage"] = f"{capitalized(amounts.with_unit(action.damage, 'damage'))}."
        if entry.makes:
            phrases["makes"] = f"It attacks with {listed(entry.makes)}."
    if entry.targets is Targets.AREA and not tells_of_area(entry.text):
        phrases["targets"] = "It strikes each creature in an area."
    if action.heals:
        phrases["heals"] = f"Heals {amounts.worded(action.heals)}."
    if entry.save and entry.save in sheet.stats and f"{stat_label(sheet, entry.save)} challenge roll" not in plus:
        label = stat_label(sheet, entry.save)
        phrases["save"] = save_name(label) + (" halves." if entry.save_halves else ".")
    if any(fold(name) not in fold(f"{entry.text} {plus}") for name in entry.inflicted):
        phrases["inflicts"] = f"The target becomes {listed(entry.inflicted).lower()}."
    if entry.cost_of:
        phrases["cost"] = f"{cost_text(entry.cost or 1, entry.cost_of)}."
    if action.uses is not None:
        phrases["uses"] = f"{uses_text(action)}."
    if on_paper:
        phrases = {key: phrase for key, phrase in phrases.items() if key not in _in_other_words(sheet, entry)}
    said = action_reader(sheet.game)(entry.text) if phrases and entry.text else {}  # the reader is slow to load
    cells = {} if on_paper else _unread_cells(sheet, entry)
    missing = [phrase for key, phrase in phrases.items() if said.get(key) != getattr(entry, key) and key not in cells]
    missing += further_sentences(sheet, entry, f"{entry.text} {plus}") if on_paper else []
    text = " ".join([*missing, *([f"{action.uses_left} left."] if _is_spent(action, current) else [])])
    return with_cells(text, numbers_text(sheet.game, cells)) if cells else text


def _unread_cells(sheet: Sheet, entry: QuickAbility | QuickAttack) -> Fields:
    """Returns the fields to state in full, if a reader of its words would miss any of the `FURTHER_FIELDS`."""
    if not (given := {key: value for key in FURTHER_FIELDS if (value := getattr(entry, key))}):
        return {}
    if isinstance(entry, QuickAttack):  # its line has its roll and its damage
        return {key: getattr(entry, key) for key in STATED_FIELDS if key not in _ON_ATTACK_LINE}
    read = QuickAbility.model_validate({"name": entry.name, "text": entry.text}, context=context(sheet.game))
    is_said = all(getattr(read, key) == value for key, value in given.items())
    return {} if is_said else {key: getattr(entry, key) for key in STATED_FIELDS}


def _in_other_words(sheet: Sheet, entry: QuickAbility | QuickAttack) -> Iterator[str]:
    text = fold(entry.text)
    names_save = entry.save and entry.save in sheet.stats and fold(stat_label(sheet, entry.save)) in text
    if names_save and (not entry.save_halves or "half" in text or "halve" in text):
        yield "save"
    if all(fold(name).removesuffix("ed") in text for name in entry.inflicted):
        yield "inflicts"
    if entry.heals and _tells_of_healing(entry.heals, entry.text):
        yield "heals"


def _tells_of_healing(heals: str, text: str) -> bool:
    """Says whether the text has the amount, as it is written or, for one that names a stat, by that name."""
    if not re.search(r"heal|regain|restore|recover", text, re.IGNORECASE):
        return False
    names = amounts.names_in(heals)
    if names:
        return all(name == "dealt" or fold(name.replace("_", " ")) in fold(text) for name in names)
    return bool(
        re.search(rf"(?<![0-9d]){re.escape(amounts.plain(heals))}(?![0-9d+-])", re.sub(r" ?([-+]) ?", r"\1", text))
    )


def _is_spent(action: ReadyAction, current: bool) -> bool:
    return current and action.uses is not None and action.used > 0


def _ability(sheet: Sheet, ability: QuickAbility, current: bool) -> Line:
    return Line(
        (
            LabelledText(
                ability.name, f"{ability.text} {missing_numbers(sheet, ability, current)}".strip(), is_name=True
            ),
        )
    )


def _attack(sheet: Sheet, attack: QuickAttack, current: bool) -> Iterator[Line]:
    after = f"{attack.text} {missing_numbers(sheet, attack, current)}".strip()
    yield Line((LabelledText(attack.name, attack_text(attack, sheet.game.vitals) + (f"; {after}" if after else "")),))
    yield from (_ability(sheet, rider, current) for rider in attack.riders)


def _magic(sheet: Sheet, quick: Quick, current: bool) -> Iterator[Line]:
    heading = [key for key in sheet.game.vitals.block.magic if key in sheet.stats and (quick.spells or sheet[key])]
    if heading:
        yield Line(tuple(_score(sheet, quick, key) for key in heading))
    traditions: dict[str, list[str]] = {}
    for spell in quick.spells:
        action = ready(sheet, spell.name, spell, "")
        left = f" [{action.uses_left} left]" if _is_spent(action, current) else ""
        traditions.setdefault(spell.tradition, []).append(spell_text(spell.name.lower(), action.uses) + left)
    yield from (Line((LabelledText(tradition, ", ".join(spells)),)) for tradition, spells in traditions.items())
    yield from filter(None, (_own_spell(sheet, spell) for spell in quick.spells))


def _own_spell(sheet: Sheet, spell: QuickSpell) -> Line | None:
    """Returns a line for a spell that a reader could not find in the catalog by its name."""
    known = context(sheet.game)
    own = {key: getattr(spell, key) for key in STATED_FIELDS}

    def follows_from(text: str) -> bool:
        read = QuickSpell.model_validate({"name": spell.name, "text": text}, context=known)
        return read.text == spell.text and all(getattr(read, key) == value for key, value in own.items())

    if follows_from(""):
        return None
    numbers = "" if follows_from(spell.text) else numbers_text(sheet.game, own)
    return Line((entry_run(spell.name, numbers, spell.text),))
