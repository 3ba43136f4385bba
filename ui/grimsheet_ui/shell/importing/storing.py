"""Stores a planned import as one step."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from grimsheet.content.packs import pack_changes
from grimsheet.encounters.campaign import Campaign
from grimsheet.files.import_plan import ImportPlan
from grimsheet.files.import_sources import Holds, ImportSource
from grimsheet.files.packs import remarks
from grimsheet.library import importing
from grimsheet.library.campaigns import enrolled
from grimsheet.library.history import BEFORE_IMPORT
from grimsheet.text.words import counted, quoted
from grimsheet_ui.shell import transfers
from grimsheet_ui.state.editor import Editor

MOST_NAMED = 2  # packs, in the one line of the status bar


def _incoming(plan: ImportPlan, sources: Sequence[ImportSource]) -> list[importing.Incoming]:
    return [one for source in sources if source.path for one in importing.from_file(source.path, plan.taken(source))]


def character_changes(editor: Editor, plan: ImportPlan, on_clash: importing.OnClash) -> importing.ImportPlan:
    """What the character files would change. They join the campaign in view."""
    editor.flushing.emit()
    incoming = _incoming(plan, plan.holding(Holds.CHARACTERS))
    joined = enrolled(incoming, editor.readable, editor.documents(Campaign), editor.campaign)
    return importing.plan_import(list(joined), editor.readable, on_clash, editor.library.history.trashed())


def store(
    editor: Editor, plan: ImportPlan, files: importing.ImportPlan, group: str, label: str, over: QWidget
) -> tuple[list[str], str]:
    """Returns the ids of the characters, and what to tell the user. `group` is for new characters that have none."""
    new = [one.but(group=group) if group and not one.group else one for one in plan.new_characters()]
    packs, ids, report = plan.packs(), list(files.ids), []
    with editor.one_step():
        # Only the first change may be cancelled, so that all is stored or nothing.
        if new:
            ids += editor.add(label, new, over=over)
            report.append(f"Added {counted(len(new), 'character')}.")
        if files.ids:
            editor.apply_all(label, files.changes, checkpoint=BEFORE_IMPORT, over=None if new else over)
            report.append(files.report)
        for pack in packs:
            before = editor.library.packs.find(pack.game, pack.name)
            transfers.store_pack(editor, label, pack)
            if len(packs) <= MOST_NAMED:
                changes = pack_changes(before, pack) if before else pack.summary
                report.append(f"Imported {quoted(pack.name)}: {changes}.")
                report += remarks(editor.library.packs.games[pack.game], pack)[:2]
        if len(packs) > MOST_NAMED:
            report.append(f"Imported {len(packs)} packs. Homebrew ▸ Content lists them.")
        for source in plan.holding(Holds.CAMPAIGN):
            transfers.import_records(editor, over, _incoming(plan, [source]), plan.contents[source].extras)
    return ids, " ".join(report)
