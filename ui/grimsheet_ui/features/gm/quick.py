"""The page of a creature, on which its stat block is typed straight in."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout

from grimsheet.content.bestiary import creature_of
from grimsheet.content.catalog import by_name
from grimsheet.content.packs import MINE
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.quick import Quick
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold
from grimsheet_ui.fields.stat_blocks.stat_block_editor import SCORE_HINT, StatBlockEditor
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.state.pack_edits import change_pack
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, Card, column
from grimsheet_ui.widgets.text import tip


def quick_page(binding: CharacterBinding) -> QLayout:
    def store(name: str, quick: Quick, merge: str) -> None:
        if binding.character.quick:
            binding.apply(name, lambda character: character.but(quick=quick), merge)

    block = StatBlockEditor(binding)
    block.edited.connect(store)
    binding.editor.flushing.connect(block.finish_editing)
    keep = button("Keep in the bestiary", lambda: _keep(binding))
    keep.setToolTip(tip(f"Puts this stat block in {MINE}, to make more of its kind from."))
    card = Card("Stats", block, tools=(keep,))
    card.note.setText(SCORE_HINT)
    return column(card, STRETCH)


def _keep(binding: CharacterBinding) -> None:
    editor, game = binding.editor, binding.sheet.game
    editor.flushing.emit()
    if not binding.character.name:
        editor.refused.emit("Give it a name first, by which the bestiary can list it.")
        return
    creature = creature_of(game, binding.character)
    other = by_name(game, Creature).get(fold(creature.name))
    try:
        change_pack(
            editor,
            f"Keep {creature.name} in the bestiary",
            game.key,
            MINE,
            lambda now: replace(now, on=True).adding([creature]),
        )
    except GrimsheetError as error:
        editor.refused.emit(f"{creature.name} could not be kept. {error}")
        return
    instead = f", in place of the one from {other.origin}" if other else f", in {MINE}"
    editor.status_message.emit(f"{creature.name} is in the bestiary{instead}.")
