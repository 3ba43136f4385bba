"""Makes the stat block of any sheet. A built character follows its sheet's order, and a creature its game's books."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from grimsheet.core.actions.action import Action
from grimsheet.core.belongings.gear import GEAR_NOTES
from grimsheet.core.sheets.blocks import Abilities, Ability, Block, Boxes, Scores, Slots, Table, Text, Track, Tracks
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import ready
from grimsheet.statblock import creature_lines
from grimsheet.statblock.creature_arrangement import CREATURE_KEYS
from grimsheet.statblock.feature_lines import FEATURES
from grimsheet.statblock.grammar.entries import NPC_TYPE, boxes_text, entry_run, facts_text
from grimsheet.statblock.grammar.numbers import RESULT_FIELDS, cells_text, implied_action, numbers_text
from grimsheet.statblock.grammar.scores import ABSENT, score_text
from grimsheet.statblock.lines import LabelledText, Line, StatBlock, StatBlockPart
from grimsheet.statblock.sections import ATTACKS, NOTES, in_brief, sections_of
from grimsheet.statblock.story import STORY
from grimsheet.text.words import dotted, fold, number

_CONDITION_FIELDS = ("inflicts", "also_inflicts")
_SPELL_KEYS = ("spells", "incantations")


def stat_block(
    sheet: Sheet, current: bool = False, without: Collection[str] = (), names_only: bool = False
) -> StatBlock:
    """Returns the stat block without the sections whose keys are in `without`.

    With `current` it shows wounds, conditions and spent uses. With `names_only`, talents and spells are only named.
    """
    sections = sections_of(sheet, current)
    sheet, character = sections.sheet, sheet.character
    blocks = [block for block in in_brief(sections.blocks) if block.key not in without]
    standing = " ".join(sheet.standing)
    npc_type = character.npc_type.label if character.npc_type else ""
    tags = [tag for tag in sections.tags if fold(tag) != fold(npc_type)]
    if character.quick is None:
        if names_only:
            blocks = [_only_named(block) for block in blocks if block.key != GEAR_NOTES]
        parts = [StatBlockPart("", tuple(_lines(block))) for block in _with_numbers(sheet, blocks)]
        subtitle = dotted(sheet.subtitle, npc_type, *tags)
        return StatBlock(character.title, standing, tuple(part for part in parts if part.lines), subtitle)
    # Whatever a book has no place for stands among the creature's traits.
    top, *parts = creature_lines.parts(sheet, current)
    about = {NPC_TYPE: npc_type, "Tags": ", ".join(tags)}
    others = [Line((LabelledText(label, text, is_name=True),)) for label, text in about.items() if text]
    for block in blocks:
        is_said = block.key in (*CREATURE_KEYS, NOTES) or isinstance(block, Scores)
        if not is_said and (current or not isinstance(block, Tracks)):
            others += _lines(block)
    description = "" if NOTES in without else character.notes
    return StatBlock(
        character.title, standing, (StatBlockPart("", (*top.lines, *others)), *parts), description=description
    )


def _only_named(block: Block) -> Block:
    if isinstance(block, Abilities) and block.key != STORY:
        return replace(block, abilities=tuple(replace(ability, minor=True) for ability in block.abilities))
    return block


def _with_numbers(sheet: Sheet, blocks: list[Block]) -> Iterator[Block]:
    """Adds the numbers of each spell and each rolled skill whose text would not give them to a reader."""
    actions = {getattr(action.source, "label", action.name): action for action in reversed(sheet.actions)}
    tabled = {row[0] for block in blocks if isinstance(block, Table) and block.key == ATTACKS for row in block.rows}

    def stated(ability: Ability, is_spell: bool) -> Ability:
        action = None if ability.minor else actions.get(ability.name)
        if action is None or not (
            is_spell or ((action.to_hit is not None or _further(action)) and ability.name not in tabled)
        ):
            return ability
        on_one_line = " ".join(ability.text.split())  # as a reader gets it
        words = implied_action(sheet.game, ability.name, on_one_line, is_spell)
        implied = ready(sheet, ability.name, Action.model_validate(words), "")
        results = {key: getattr(action, key) for key in RESULT_FIELDS}
        has_same_roll = (action.to_hit is None) == (implied.against is None)
        has_same_roll &= action.to_hit is not None or action.boons == implied.boons
        unsaid = {key: getattr(action.source, key) for key in _CONDITION_FIELDS}
        further = _further(action)
        unsaid = {key: value for key, value in unsaid.items() if value and value != getattr(implied.source, key)}
        is_said = has_same_roll and not unsaid and further == _further(implied)
        if is_said and all(getattr(implied, key) == value for key, value in results.items()):
            return ability
        numbers = numbers_text(
            sheet.game, results | unsaid | further | {"to_hit": action.to_hit, "boons": action.boons}
        )
        return replace(ability, facts=dotted(ability.facts, numbers))

    def in_full(ability: Ability) -> Ability:
        action = None if ability.minor else actions.get(ability.name)
        if action is None or not (action.damage or action.heals or action.source.inflicted or _further(action)):
            return ability
        fields = {key: getattr(action, key) for key in ("to_hit", "boons", *RESULT_FIELDS)}
        fields |= {key: getattr(action.source, key) for key in (*_CONDITION_FIELDS, "targets")} | _further(action)
        return replace(ability, facts=dotted(ability.facts, numbers_text(sheet.game, fields)))

    for block in blocks:
        if isinstance(block, Abilities) and block.key == FEATURES:
            yield replace(block, abilities=tuple(map(in_full, block.abilities)))
        elif isinstance(block, Abilities) and block.cards:
            yield replace(block, abilities=tuple(stated(entry, block.key in _SPELL_KEYS) for entry in block.abilities))
        elif isinstance(block, Abilities) and block.key in ("talents", "templates"):
            is_further = {name: bool(_further(action)) for name, action in actions.items()}
            entries = (stated(entry, False) if is_further.get(entry.name) else entry for entry in block.abilities)
            yield replace(block, abilities=tuple(entries))
        else:
            yield block


def _further(action: ReadyAction) -> dict[str, Any]:
    """Returns those of its `FURTHER_FIELDS` that its worked-out numbers do not hold already."""
    fields = {key: getattr(action, key) for key in ("or_save", "boons_times", "expends", "kills")}
    fields |= {key: getattr(action.source, key) for key in ("least_rank", "without_fright")}
    if any(fields.values()):  # these belong with them
        fields |= {"maddens": action.maddens, "adds_to": action.adds_to}
    return {key: value for key, value in fields.items() if value}


def _lines(block: Block) -> Iterator[Line]:
    def titled(text: str = "") -> Line:
        return Line((LabelledText(f"{block.heading}:", text),))

    match block:
        case Scores():
            first, *rest = (LabelledText(score.label, score_text(score.value, score.note)) for score in block.scores)
            if block.headed:
                first = replace(first, label=f"{block.heading}: {first.label}")
            yield Line((first, *rest), " | ")
        case Tracks():
            yield titled(", ".join(map(_track_text, block.tracks)))
        case Slots():
            yield titled(", ".join(block.carried) or "nothing")
        case Table():
            yield titled()
            yield from (_row_line(block.headings, row) for row in block.rows)
        case Abilities() if all(ability.minor for ability in block.abilities):
            yield titled(", ".join(ability.name for ability in block.abilities))
        case Abilities():
            yield titled()
            yield from map(_ability_line, block.abilities)
        case Text():
            opening, *later = (line for line in block.text.splitlines() if line.strip())
            yield titled(opening)
            yield from (Line((LabelledText("", line),)) for line in later)


def _track_text(track: Track) -> str:
    now = f"{number(track.now)} of " if track.boxes and track.now is not None else ""
    now = now or ("up to " if track.boxes and track.counts_up else "")
    return f"{track.label} {now}{track.boxes or ABSENT}"


def _row_line(headings: tuple[str, ...], row: tuple[str | Boxes, ...]) -> Line:
    name, *cells = (boxes_text(cell.count, cell.crossed) if isinstance(cell, Boxes) else cell for cell in row)
    return Line((LabelledText(name, cells_text(zip(headings[1:], cells, strict=False)), ": "),), is_item=True)


def _ability_line(ability: Ability) -> Line:
    text = "" if ability.minor else ability.text.strip()
    return Line((entry_run(ability.name, facts_text(ability), text),), is_item=True)
