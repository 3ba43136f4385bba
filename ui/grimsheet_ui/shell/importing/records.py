"""Imports Grimsheet's own records in the window. One that the library has already is merged."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from grimsheet.core.model.character import Character
from grimsheet.importing.plan import ImportPlan
from grimsheet.importing.sources import ImportSource
from grimsheet.library.history import BEFORE_IMPORT
from grimsheet.library.storing.changes import Answers, ImportChanges, Incoming, OnClash, from_file, import_changes
from grimsheet.sharing.wording import changes_between
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import counted, first_few, first_lines
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.progress import watched


def import_file(editor: Editor, parent: QWidget, source: ImportSource) -> None:
    """Imports a file of whole characters without a preview."""
    plan = ImportPlan(editor.in_view.games, watch=partial(watched, parent))
    plan.read(source)
    contents = plan.contents[source]
    if contents.error:
        raise contents.error
    import_records(editor, parent, own_records(plan), contents.reading.skipped)


def own_records(plan: ImportPlan) -> list[Incoming]:
    """Returns the plan's records that are to be compared with the stored ones."""
    return [record for source in plan.contents for record in from_file(source.path, plan.own_records(source))]


def import_records(editor: Editor, parent: QWidget, incoming: Sequence[Incoming], unread: Sequence[str] = ()) -> None:
    """Imports the records as one undo step, and turns to their campaign or opens their first character.

    `unread` is what their reader has to tell.
    """

    def carry_out(outcome: ImportChanges) -> None:
        outcome.remarks[:0] = unread
        label = "Import a campaign" if outcome.campaign else f"Import {counted(len(outcome.changes), 'character')}"
        report = store_records(editor, outcome, label, over=parent)
        if outcome.campaign:
            editor.turn_to_campaign(outcome.campaign)
        elif outcome.ids:
            editor.open(outcome.ids[0])
        editor.status_message.emit(report)

    settle(editor, parent, incoming, carry_out)


def settle(
    editor: Editor, parent: QWidget, incoming: Sequence[Incoming], carry_out: Callable[[ImportChanges], object]
) -> None:
    """Works out a merge, and gives it to `carry_out`: at once, or when the user has seen it and answered."""

    def planned(on_clash: OnClash, answers: Answers) -> ImportChanges:
        shown = partial(watched, QApplication.activeModalWidget() or parent, "Comparing…", total=len(incoming))
        campaign, read = editor.in_view.campaign, editor.records.readable
        return import_changes(editor.library, incoming, on_clash, answers, campaign, read, shown)

    def answered(on_clash: OnClash, answers: Answers) -> None:
        final = planned(on_clash, answers)
        if not final.is_settled:
            raise GrimsheetError("These answers do not fit together. Take more from one side, or keep both.")
        carry_out(final)

    editor.flushing.emit()
    outcome = planned(OnClash.MERGE, {})
    is_campaign = any(not isinstance(record, Character) for record, _ in incoming)
    # Whoever imports a file that has nothing new may well want its older version back.
    brings_nothing = not (outcome.merged or outcome.added)
    if outcome.is_settled and not (outcome.clashes and (is_campaign or brings_nothing)):
        carry_out(outcome)
    else:
        from grimsheet_ui.features.recovery.merging import MergeDialog

        MergeDialog(editor, outcome, answered, parent).open()


def store_records(editor: Editor, outcome: ImportChanges, label: str, over: QWidget | None) -> str:
    """Stores settled changes, shows their remarks, and returns what to tell the user."""
    editor.apply_changes(label, outcome.changes, checkpoint=BEFORE_IMPORT, follow=not outcome.campaign, over=over)
    with suppress(GrimsheetError):  # without them, the next merge asks more
        editor.library.versions.keep(outcome.versions)
    if outcome.remarks:
        editor.refused.emit(first_lines(outcome.remarks, 4))
    merged = [clash for clash in outcome.clashes if clash.merged != clash.stored]
    if len(merged) != 1:
        return outcome.report
    brought = changes_between(merged[0].stored, merged[0].merged, outcome.names)
    return f"{outcome.report} It brought: {first_few(brought, 4)}." if brought else outcome.report
