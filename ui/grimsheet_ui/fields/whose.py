"""Shows and changes whose a character is: a player's or the GM's, and then which type of NPC."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from grimsheet.core.model.character import Character, NpcType, PlayedBy, likely_player
from grimsheet.core.sheets.sheet import Sheet
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.layout import show_once_placed
from grimsheet_ui.widgets.text import tip

WHOSE = {PlayedBy.PLAYER: "A player’s", PlayedBy.GM: "The GM’s"}
NPC_TYPES: dict[NpcType | None, str] = {None: "Ordinary", **{npc_type: npc_type.label for npc_type in NpcType}}


def mark(editor: Editor, ids: Sequence[str], played_by: PlayedBy) -> None:
    """Marks characters as a player's or the GM's. A companion follows only if it was marked as its owner was."""
    links, chosen = editor.records.links, set(ids)
    characters = {held.id or "": held for held in editor.records.characters(links.with_companions(ids))}
    before = {id: likely_player(character, editor.records.readable) for id, character in characters.items()}
    changes: dict[str, Character] = {}
    for id, character in characters.items():  # an owner comes before its companions
        owner = links.owner_of(id) or ""
        if id in chosen or (owner in changes and before[id] is before[owner]):
            changes[id] = character.but(played_by=played_by)
    whose = "a player’s" if played_by is PlayedBy.PLAYER else "the GM’s"
    editor.apply_all(f"Mark {editor.records.called(ids)} as {whose}", changes, follow=False)
    editor.status_message.emit(f"Marked {editor.records.called(ids)} as {whose}.")


def is_gms(binding: CharacterBinding) -> bool:
    return likely_player(binding.character, binding.editor.records.readable) is PlayedBy.GM


def npc_type_field(binding: CharacterBinding) -> ComboBox:
    """Returns a drop-down that shows only for the GM's characters."""
    field = ComboBox("NPC type", NPC_TYPES)
    field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    field.setToolTip(tip("Decides how it is printed. A built NPC also gets the type’s features, on its Numbers page."))

    def show(sheet: Sheet) -> None:
        with QSignalBlocker(field):
            field.choose(sheet.character.npc_type)
        is_shown = is_gms(binding) or sheet.character.npc_type is not None
        show_once_placed(field, is_shown)

    def change() -> None:
        from grimsheet.generating.features import as_type

        game, npc_type = binding.sheet.game, field.value and NpcType(field.value)
        label = f"Make it {f'a {npc_type}' if npc_type else 'an ordinary NPC'}"
        binding.apply(label, lambda character: as_type(game, character, npc_type, binding.editor.random))

    binding.watch(show)
    field.activated.connect(change)
    return field


def whose_field(binding: CharacterBinding) -> ComboBox:
    field = ComboBox("Whose", WHOSE)
    field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    field.setToolTip(tip("The GM’s characters stay out of a campaign’s file for players, and start a fight as foes."))

    def show(sheet: Sheet) -> None:
        with QSignalBlocker(field):
            field.choose(likely_player(sheet.character, binding.editor.records.readable))

    binding.watch(show)
    field.activated.connect(lambda: mark(binding.editor, [binding.sheet.id], field.value))
    return field
