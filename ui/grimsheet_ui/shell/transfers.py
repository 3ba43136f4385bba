"""Import and export from the window."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from grimsheet.content.packs import Pack
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.files.campaigns import CampaignFile, Extra, write_campaign_file
from grimsheet.files.characters import gm_notes_warning
from grimsheet.files.formats import FORMATS, ReadOptions, each_character, patterns, write_characters
from grimsheet.library.campaigns import enrolled, gathered, plan_campaign_import
from grimsheet.library.history import BEFORE_IMPORT
from grimsheet.library.importing import Incoming, OnClash, from_file, plan_import
from grimsheet.library.location import not_the_library
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import counted, first_few, first_lines
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.progress import watched

IMPORTED = f"All that Grimsheet reads ({patterns(*reversed(FORMATS))})"
ON_CLASH = {"Replace": OnClash.REPLACE, "Keep both": OnClash.KEEP_BOTH}
NOBODY = "There is nobody to export."
TABLES = {"Excel workbook": "xlsx", "CSV": "csv"}


def local_paths(data: QMimeData | None) -> list[Path]:
    """An empty clipboard may have no data at all."""
    return [Path(url.toLocalFile()) for url in (data.urls() if data else ()) if url.isLocalFile()]


def import_files(editor: Editor, parent: QWidget, paths: Iterable[Path]) -> None:
    extras: list[Extra] = []
    games = editor.games
    unread: list[str] = []
    options = ReadOptions(reads_pdf_text=False, on_unread=lambda _, text: unread.append(text), on_extra=extras.append)
    read = (one for path in paths for one in from_file(path, each_character(path, games, options)))
    import_records(editor, parent, list(watched(parent, "Reading characters…", read)), extras)
    if unread:
        editor.refused.emit(first_lines(unread, 4))


def import_records(editor: Editor, parent: QWidget, incoming: Sequence[Incoming], extras: Sequence[Extra]) -> None:
    """Imports a campaign file's records, or else characters, which join the campaign in view."""
    editor.flushing.emit()
    if extras:
        _import_campaign(editor, parent, incoming, extras, OnClash.ASK)
    else:
        joined = enrolled(incoming, editor.readable, editor.documents(Campaign), editor.campaign)
        import_characters(editor, parent, list(joined))


def _import_campaign(
    editor: Editor, parent: QWidget, incoming: Sequence[Incoming], extras: Sequence[Extra], on_clash: OnClash
) -> None:
    library, stored = editor.library, {**editor.documents(Campaign), **editor.documents(Encounter)}
    trashed = library.history.trashed()
    plan = plan_campaign_import(incoming, extras, editor.readable, stored, library.packs, on_clash, trashed)
    if plan.clashes:
        text = (
            f"You have a different version of {first_few(plan.clashes, 5)}.\n\n"
            "Replace takes the file’s versions and keeps your GM notes. Keep both adds the file’s as copies."
        )
        if answer := ask.choose(parent, "Import", text, list(ON_CLASH)):
            _import_campaign(editor, parent, incoming, extras, ON_CLASH[answer])
        return
    label = "Import a campaign"
    with editor.one_step():
        for pack in plan.packs:
            store_pack(editor, label, pack)
        editor.apply_all(label, plan.characters.changes, "", BEFORE_IMPORT, follow=False, documents=plan.documents)
    editor.turn_to_campaign(plan.campaign)
    editor.status_message.emit(plan.report)


def store_pack(editor: Editor, label: str, pack: Pack) -> None:
    editor.change_pack(label, pack.game, pack.name, lambda _stored: pack, BEFORE_IMPORT)


def export_campaign(editor: Editor, parent: QWidget, campaign: Campaign, for_players: bool) -> None:
    encounters = editor.documents(Encounter).values()
    contents = gathered(campaign, editor.listings.values(), encounters, editor.characters, editor.library.packs)
    if for_players:
        _export_records(editor, parent, contents.for_players(), f"{campaign.title} for players", "without GM notes")
    else:
        _export_records(editor, parent, contents, campaign.title, "with GM notes")


def export_unsaved(editor: Editor, parent: QWidget) -> None:
    """Exports the edits that could not be saved, with the characters that an encounter among them needs."""
    ids, documents = list(editor.saver.unsaved), list(filter(None, editor.saver.unsaved_documents.values()))
    if not documents:
        export(editor, parent, ids)
        return
    ids += [id for one in documents if isinstance(one, Encounter) for id in one.character_ids]
    contents = CampaignFile(documents, list(filter(None, map(editor.readable, dict.fromkeys(ids)))))
    _export_records(editor, parent, contents, "Unsaved edits", "with GM notes")


def _export_records(editor: Editor, parent: QWidget, contents: CampaignFile, name: str, remark: str) -> None:
    if path := ask.save_path(parent, f"Export, {remark}", f"{name}.json", "Campaign files (*.json)"):
        write_campaign_file(contents, not_the_library(path))
        editor.status_message.emit(f"Exported {contents.summary}, {remark}, to {path}")


def import_characters(
    editor: Editor, parent: QWidget, incoming: Sequence[Incoming], on_clash: OnClash = OnClash.ASK
) -> None:
    """Imports the characters as one undo step, and opens the first."""
    editor.flushing.emit()
    plan = plan_import(incoming, editor.readable, on_clash, editor.library.history.trashed())
    if plan.clashes:
        from grimsheet_ui.features.recovery.clashes import ClashDialog

        ClashDialog(editor, plan.clashes, partial(import_characters, editor, parent, incoming), parent).open()
        return
    if plan.ids:
        editor.apply_all(
            f"Import {counted(len(plan.changes), 'character')}", plan.changes, checkpoint=BEFORE_IMPORT, over=parent
        )
        editor.open(plan.ids[0])
    editor.status_message.emit(plan.report)


def export(editor: Editor, parent: QWidget, ids: Iterable[str], for_player: bool = False) -> None:
    _export(editor, parent, list(ids), "json", "Character files", for_player)


def export_table(editor: Editor, parent: QWidget, ids: Sequence[str]) -> None:
    if not ids:
        raise GrimsheetError(NOBODY)
    text = f"Export {editor.called(ids)} as a table, GM notes included."
    if kind := ask.choose(parent, "Export a spreadsheet", text, list(TABLES)):
        _export(editor, parent, ids, TABLES[kind], kind)


def _export(
    editor: Editor, parent: QWidget, ids: Sequence[str], suffix: str, kind: str, for_player: bool = False
) -> None:
    links = editor.links
    ids = links.with_companions(ids)
    characters = editor.characters(ids, parent)
    if not characters:
        raise GrimsheetError(NOBODY)
    is_one = len(characters) == 1 or len(links.with_companions(ids[:1])) == len(ids)
    name = characters[0].title if is_one else "Characters"
    warning = "" if for_player else gm_notes_warning(characters)
    title = "Export, with GM notes" if warning else "Export"
    path = ask.save_path(parent, title, f"{name}.{suffix}", f"{kind} (*.{suffix})")
    if path is None:
        return
    not_the_library(path)
    write_characters(characters, path, for_player)
    without = ", without GM notes," if for_player else ""
    editor.status_message.emit(f"Exported {counted(len(characters), 'character')}{without} to {path}")
    if warning:
        editor.refused.emit(f"{warning} File ▸ Export for a player leaves them out. {editor.left_out(ids)}".strip())
