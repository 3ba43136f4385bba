"""The dialogs that change all the selected characters in one step."""

from collections.abc import Callable, Sequence
from random import Random

from PySide6.QtWidgets import QCheckBox, QWidget

from grimsheet.core.model.character import Character, PlayedBy, likely_player
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.sheets.sheet import UNSPENT, Sheet
from grimsheet.core.sheets.stat_changes import stat_changes
from grimsheet.games import GAMES, evaluate
from grimsheet.generating import batch
from grimsheet.generating.finishing import finish
from grimsheet.library.listing import natural
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import counted, match
from grimsheet_ui.features.gm.generator_content import content_of
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox, SpinBox
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import labelled, row
from grimsheet_ui.widgets.progress import watched
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label

PREVIEWED = 12
MOST_COPIES = 100
MOST_MADE = 5_000


class GroupField(ComboBox):
    """A drop-down for choosing one of the library's groups, typing a new one, or leaving it empty."""

    def __init__(self, editor: Editor) -> None:
        super().__init__("Group", {})
        self._editor = editor
        self.setEditable(True)
        self.setInsertPolicy(ComboBox.InsertPolicy.NoInsert)
        self.setCompleter(None)  # type: ignore[arg-type]  # it would turn a new "Crypt" into "Crypt guards"
        if field := self.lineEdit():
            field.setPlaceholderText("No group")
            field.setMaxLength(LINE_LIMIT)
        self.refresh()

    def refresh(self) -> None:
        typed = self.currentText()
        groups = sorted({listing.group for listing in self._editor.records.listings.values()} - {""}, key=natural)
        self.offer({name: name for name in groups})
        self.setEditText(typed)

    @property
    def name(self) -> str:
        return match(self.currentText(), self.choices) or self.currentText().strip()


class Batch(Dialog):
    help_page = "gm.md#groups-and-the-table"

    def __init__(self, editor: Editor, ids: Sequence[str], title: str, verb: str, parent: QWidget) -> None:
        """Fills the {} in `title` with the characters' name or count. The title also names the undo step."""
        self.editor, self.ids = editor, ids
        self.made: list[str] = []  # the ids of any that it added
        self.step = title.format(editor.records.called(ids))
        super().__init__(self.step, parent, verb)

    def characters(self) -> list[Character]:
        return self.editor.records.characters(self.ids, self)

    def change_all(self, edit: Callable[[Character], Character]) -> None:
        characters = self.characters()
        edited = watched(self, f"{self.step}…", map(edit, characters), len(characters))
        self.editor.apply_all(self.step, {character.id or "": character for character in edited}, over=self)


class MoveToGroupDialog(Batch):
    def __init__(self, editor: Editor, ids: Sequence[str], parent: QWidget) -> None:
        super().__init__(editor, ids, "Move {}", "Move", parent)
        self.group = GroupField(editor)
        groups = {editor.records.listings[id].group for id in ids}
        self.group.setEditText(groups.pop() if len(groups) == 1 else "")
        hint = label("Choose a group, type a new one, or leave it empty for none.", "muted")
        self.arrange(labelled("To the group", self.group), hint)
        self.fit(440)
        self.group.setFocus()
        if field := self.group.lineEdit():
            field.selectAll()

    def carry_out(self) -> None:
        group = self.group.name
        self.change_all(lambda character: character.but(group=group))


class CopiesDialog(Batch):
    def __init__(self, editor: Editor, ids: Sequence[str], parent: QWidget) -> None:
        first = editor.records.characters(ids[:PREVIEWED])[:1]
        super().__init__(editor, ids, "Copy {}", "Make copies", parent)
        self._first = first
        self.count = SpinBox("How many copies", range(1, MOST_COPIES + 1))
        self.count.setValue(3)
        self.names = label(role="muted", wrap=True)
        self.count.valueChanged.connect(self._preview)
        self._preview()
        self.arrange(labelled("How many" + (" of each" if len(ids) > 1 else ""), self.count), self.names)
        self.fit(440)
        self.count.setFocus()
        self.count.selectAll()

    def _copies(self, originals: Sequence[Character]) -> list[Character]:
        return list(
            batch.copies(
                originals, self.count.value(), (listing.name for listing in self.editor.records.listings.values())
            )
        )

    def _preview(self) -> None:
        names = [brief(copy.name, 60) for copy in self._copies(self._first)]
        span = " to ".join(dict.fromkeys(names[:1] + names[-1:])) + (", and so on" if len(self.ids) > 1 else "")
        self.names.setText(f"{span}. Each starts unwounded, and changes on its own.")

    def carry_out(self) -> None:
        if len(self.ids) * self.count.value() > MOST_MADE:
            raise GrimsheetError(f"At most {MOST_MADE:,} copies can be made at once.")
        copies = self._copies(self.characters())
        self.made = self.editor.add(f"Make {counted(len(copies), 'copy', 'copies')}", copies, over=self)


class LevelDialog(Batch):
    def __init__(self, editor: Editor, ids: Sequence[str], parent: QWidget, finishing: bool = False) -> None:
        """Builds the dialog. With `finishing`, it makes the open choices and changes no level."""
        sample = editor.records.sheets(ids[:PREVIEWED])
        super().__init__(editor, ids, "Finish {}" if finishing else "Change the level of {}", "Apply", parent)
        self._sample, self._seed, self._finishing = sample, editor.random.random(), finishing
        games = [GAMES[key] for key in {editor.records.listings[id].game for id in ids} if key in GAMES]
        self._content = {game.key: content_of(editor, game) for game in games}
        self.way = ComboBox("How", {1: "Raise by", -1: "Lower by", 0: "Set to"})
        self.amount = SpinBox("Levels", range(max(game.character_type.levels[-1] for game in games) + 1))
        self.amount.setValue(0 if finishing else 1)
        self.way.setFixedWidth(120)
        self.fill = QCheckBox("Make the NPCs’ open choices for me")
        npcs = [sheet for sheet in sample if self._is_npc(sheet.character)]
        self.fill.setChecked(finishing or (len(ids) > 1 and not any(map(_has_open_choices, npcs))))
        columns = [
            Column[tuple[str, str, str]]("Name", lambda row: row[0], 200, bold=True),
            Column[tuple[str, str, str]]("Level", lambda row: row[1], 72),
            Column[tuple[str, str, str]]("Would change", lambda row: row[2]),
        ]
        self.changes = TableView("What would change", columns, scrolls=True)
        more = label(f"The first {PREVIEWED} are shown." if len(ids) > PREVIEWED else "", "muted")
        size = (860, 230 + 30 * len(sample))
        self.arrange(row(self.way, self.amount, self.fill, None, more, gap=12), (self.changes, 1))
        self.fit(*size)
        for changed in (self.way.activated, self.amount.valueChanged, self.fill.toggled):
            changed.connect(self._preview)
        for field in (self.way, self.amount):
            field.setVisible(not finishing)
        self.fill.setVisible(not finishing and (bool(npcs) or len(ids) > PREVIEWED))
        self.ok.setEnabled(len(ids) > PREVIEWED or any(sheet.has_level for sheet in sample))
        self._preview()
        self.amount.setFocus()
        self.amount.selectAll()

    def _is_npc(self, character: Character) -> bool:
        """Returns whether the GM makes its choices. Those that a level opens for a player are the player's."""
        return likely_player(character, self.editor.records.readable) is PlayedBy.GM

    def _edit(self, character: Character) -> Character:
        """Changes one character's level. Each has its own random seed, so that the preview is what happens."""
        if character.quick and not self.editor.records.evaluate(character).has_level:
            return character
        way, amount = self.way.value, self.amount.value()
        moved = batch.at_level(character, character.level + way * amount if way else amount)
        is_filled = self._finishing or (self.fill.isChecked() and self._is_npc(character))
        if not is_filled or not _has_open_choices(sheet := self.editor.records.evaluate(moved)):
            return moved
        random = Random(f"{self._seed} {character.id}")
        return finish(sheet, random, self._content[character.game], story=self._finishing)

    def _preview(self) -> None:
        self.changes.source.set_rows(
            _preview_row(sheet, evaluate(self._edit(sheet.character))) for sheet in self._sample
        )

    def carry_out(self) -> None:
        self.change_all(lambda character: self.editor.level_notes.noted(character, self._edit(character)))


def _has_open_choices(sheet: Sheet) -> bool:
    return any(problem.code == UNSPENT for problem in sheet.problems)


def _preview_row(before: Sheet, after: Sheet) -> tuple[str, str, str]:
    if not before.has_level:
        return before.character.title, "None", f"Nothing: it has a {before.standing[0]}, and no level."
    changes = stat_changes(before, after)
    words = [changes[key].text for key in (*after.key_stats, *after.attributes) if key in changes]
    if after.problems:
        words.append(f"{len(after.problems)} to do")
    return before.character.title, f"{before.character.level} → {after.character.level}", ", ".join(words)
