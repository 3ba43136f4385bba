"""Rescues the edits that could not be saved."""

from PySide6.QtWidgets import QWidget

from grimsheet.content.packs import Pack
from grimsheet.core.model.character import Character
from grimsheet.encounters.document import Document
from grimsheet.encounters.encounter import Encounter
from grimsheet.files.campaigns import write_campaign_file
from grimsheet.files.formats import write_characters
from grimsheet.library.location import not_the_library
from grimsheet.library.versions import naming
from grimsheet.sharing.outgoing import Outgoing
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets import ask


def export_unsaved(editor: Editor, parent: QWidget) -> None:
    """Exports the records that could not be saved, with the characters that any encounter among them needs."""
    unsaved = list(filter(None, editor.saver.unsaved.values()))
    ids = [record.id or "" for record in unsaved if isinstance(record, Character)]
    ids += [id for record in unsaved if isinstance(record, Encounter) for id in record.character_ids]
    characters = filter(None, map(editor.records.readable, editor.records.links.with_companions(ids)))
    # The records refer to no stored version, since the library cannot store one just now.
    outgoing = Outgoing(
        [naming(character, ()) for character in characters],
        [naming(record, ()) for record in unsaved if isinstance(record, Document)],
        [naming(record, ()) for record in unsaved if isinstance(record, Pack)],
    )
    if not (outgoing.characters or outgoing.documents or outgoing.packs):
        raise GrimsheetError("There is nobody to export.")
    if path := ask.save_path(parent, "Export the unsaved edits", "Unsaved edits.json", "Grimsheet files (*.json)"):
        if outgoing.documents or outgoing.packs:
            write_campaign_file(outgoing, not_the_library(path))
        else:
            write_characters(outgoing.characters, not_the_library(path))
        remark = ", with the GM’s secrets," if outgoing.secrets else ""
        editor.status_message.emit(f"Exported {outgoing.summary}{remark} to {path}")
