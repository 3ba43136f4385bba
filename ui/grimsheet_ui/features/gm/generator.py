"""The generator: NPCs come as a table, to lock, re-roll and then keep."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from grimsheet.core.model.character import Character, NpcType
from grimsheet.core.model.story import PERSON_LINES, SECRET, TRADE, WANT
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.core.story_edits import line_of
from grimsheet.generating.lines import rolled_again, with_lock
from grimsheet.generating.npcs import NpcDraft, generate, unkept_promises
from grimsheet.text.words import counted
from grimsheet_ui.features.gm.batch import GroupField
from grimsheet_ui.features.gm.generator_lines import DraftLines
from grimsheet_ui.features.gm.generator_options import GeneratorOptionFields, OptionValues
from grimsheet_ui.features.gm.stat_column import MIDDLE, stat_column
from grimsheet_ui.fields.game_pages import Pages
from grimsheet_ui.fields.stat_blocks.stat_block_view import StatBlockView
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import column, panel, row
from grimsheet_ui.widgets.progress import watched
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label, tip

SIZE = (1334, 820)
SIDE_WIDTH = 344
MOST_REMEMBERED = 30
LOCKS = {
    "locked": ("Lock", "all of it"),
    "name_locked": ("Name", "its name"),
    "attributes_locked": ("Attr.", "its attributes"),
}
STATS_SHOWN = 2


class GeneratorDialog(Dialog):
    """The NPC generator. If it is closed without keeping, it holds on to its NPCs and their locks for next time."""

    help_page = "gm.md#the-generator"

    kept = Signal(list, bool)  # the new ids, and whether to print them

    def __init__(
        self, editor: Editor, pages: Pages, parent: QWidget, keep: Callable[[list[Character]], object] | None = None
    ) -> None:
        """Builds the dialog. If `keep` is given, it is called to store the NPCs as foes of an encounter."""
        super().__init__("Generate NPCs", parent, "Add as foes" if keep else "Keep and print…")
        self._keep = keep
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._editor = editor
        self._rolls: dict[object, list[tuple[OptionValues, list[NpcDraft]]]] = {}  # the last is the one shown
        self._printing = True
        self.fields = GeneratorOptionFields(editor, pages)
        self.grid = TableView[NpcDraft]("NPCs", wrap=True, scrolls=True)
        self.preview = StatBlockView("The selected NPC", names_only=True)
        self.lines = DraftLines(self._roll_line, self._lock_line)
        self._used: set[str] = set()  # lines that were rolled away, which come again only after all the rest
        self.group = GroupField(editor)
        self.group.setFixedWidth(200)
        self.again = button("Re-roll", self._roll_again, "dice")
        self.again.setShortcut("Ctrl+R")
        self.again.setToolTip(tip("Rolls again all that is not locked (Ctrl+R)."))
        self.back = tool("undo", "Back to the roll before", self._go_back)
        QShortcut(QKeySequence.StandardKey.Undo, self, self.back.click)
        self.cancel.setText("Close")
        self.ok.setShortcut("Ctrl+Return")
        self.ok.setDefault(False)  # Enter in a field rolls; it must not keep them as well
        hint = label("Tick what a re-roll should leave alone. Double-click a name to change it.", "muted", wrap=True)
        tools = row(self.again, self.back, (hint, 1), label("Keep in group", "muted"), self.group)
        self.notice = label("", "accent", wrap=True)
        table = panel(column((self.grid, 1), self.notice, tools, margin=8), "card")
        side = panel(column(self.lines, (self.preview, 1), margin=8), "card")
        side.setFixedWidth(SIDE_WIDTH)
        town = button("A town of twelve", self.fields.choose_town, "person")
        boss = button("One boss", self.fields.choose_boss, "swords")
        party = button("Four pregens", self.fields.choose_pregens, "person")
        right = () if keep else (button("Keep", self._keep_only),)
        self.arrange(
            self.fields, (row((table, 1), side), 1), tools=(boss,) if keep else (town, boss, party), right=right
        )
        self.fit(*SIZE)

        self.fields.changed.connect(self._roll)
        self.fields.game_changed.connect(self._change_game)
        self.grid.selectionModel().currentRowChanged.connect(self._show_preview)

    def start(self, game: Game) -> None:
        self.group.refresh()
        self.fields.start(game)
        self.open()
        self.fields.role.setFocus()

    @property
    def _history(self) -> list[tuple[OptionValues, list[NpcDraft]]]:
        return self._rolls.setdefault(self.fields.setting, [])

    @property
    def drafts(self) -> list[NpcDraft]:
        return self._history[-1][1] if self._history else []

    def _change_game(self) -> None:
        self.set_accent(self.fields.game.key)
        if self.drafts:
            self._show_again()
        else:
            self._roll_again()

    def _roll_again(self) -> None:
        self.fields.new_seed()
        self._roll()

    def _roll(self) -> None:
        count, earlier = self.fields.count.value(), self.drafts
        # When fewer are wanted, those with no lock go first.
        locked_first = sorted(range(len(earlier)), key=lambda at: not _has_a_lock(earlier[at]))
        earlier = [earlier[at] for at in sorted(locked_first[:count])]
        made = generate(self.fields.options, count, Random(self.fields.seed.value()), earlier)
        values = self.fields.values
        if self.attempt(lambda: self._history.append((values, list(watched(self, "Generating NPCs…", made, count))))):
            del self._history[:-MOST_REMEMBERED]
        self._show()

    def _go_back(self) -> None:
        self._history.pop()
        self.say("")
        self._show_again()

    def _show_again(self) -> None:
        self.fields.show_values(self._history[-1][0])
        self._show()

    def _show(self) -> None:
        at = self.grid.currentIndex()
        self.grid.set_columns(self._columns())
        self.grid.set_rows(self.drafts)
        if not self.grid.currentIndex().isValid():
            self.grid.setCurrentIndex(self.grid.source.index(max(min(at.row(), len(self.drafts) - 1), 0), 0))
        unkept = " ".join(unkept_promises(self.drafts))
        self.notice.setText(brief(unkept, 300))
        self.notice.setVisible(bool(unkept))
        self.back.setEnabled(len(self._history) > 1)
        self.ok.setEnabled(bool(self.drafts))
        self._show_preview()

    def _show_preview(self) -> None:
        sheet = self.grid.current.sheet if self.grid.current else None
        self.lines.show_lines(sheet.character if sheet else None)
        if sheet and sheet.character.is_npc:  # the lines stand above it
            story = [field for field in sheet.character.story if field.name not in PERSON_LINES]
            sheet = replace(sheet, character=sheet.character.but(story=story))
        self.preview.show_sheet(sheet, current=False)

    def _roll_line(self, line: str) -> None:
        others = {line_of(draft.sheet.character, name) for draft in self.drafts for name in PERSON_LINES}

        def roll(sheet: Sheet) -> Character:
            rolled = rolled_again(sheet, line, self._editor.random, self._used, others)
            self._history.append((self.fields.values, list(self.drafts)))  # so that Back undoes it
            del self._history[:-MOST_REMEMBERED]
            return rolled

        self.attempt(lambda: self._change_selected(roll))

    def _lock_line(self, line: str, on: bool) -> None:
        self._change_selected(lambda sheet: with_lock(sheet.character, line, on))

    def _change_selected(self, change: Callable[[Sheet], Character]) -> None:
        if draft := self.grid.current:
            sheet = draft.sheet.game.evaluate(change(draft.sheet))
            self._replace(self.grid.currentIndex().row(), replace(draft, sheet=sheet))

    def _columns(self) -> list[Column[NpcDraft]]:
        game = self.fields.game
        infos = self.drafts[0].sheet.infos if self.drafts else game.stats
        attributes = [key for key in game.vitals.attributes if any(key in draft.sheet.stats for draft in self.drafts)]
        first = [
            *map(self._lock_column, LOCKS),
            Column[NpcDraft]("NPC", lambda draft: draft.sheet.name, 168, edit=self._rename, bold=True),
        ]
        if self.drafts and all(draft.sheet.character.npc_type is NpcType.COMMONER for draft in self.drafts):
            return [*first, _line_column(TRADE, 112), _line_column(WANT), _line_column(SECRET)]
        return [
            *first,
            Column(
                "Role",
                lambda draft: draft.role.name,
                88,
                tooltip=lambda draft: f"{draft.role.name}. {draft.role.text}",
                widest=160,
            ),
            Column("Lvl", lambda draft: draft.sheet.character.level, 36, align=MIDDLE),
            Column("What", lambda draft: draft.sheet.summary),
            *(stat_column(infos[key], _value(key), short=True) for key in attributes),
            *(stat_column(infos[key], _value(key)) for key in game.vitals.stats[:STATS_SHOWN]),
        ]

    def _lock_column(self, lock: str) -> Column[NpcDraft]:
        heading, what = LOCKS[lock]
        return Column(
            heading,
            lambda draft: getattr(draft, lock),
            48,
            edit=partial(self._lock, lock),
            tooltip=lambda draft: f"A re-roll of {draft.sheet.name} keeps {what}.",
        )

    def _lock(self, lock: str, at: int, on: bool) -> None:
        changes: dict[str, Any] = {lock: on}
        self._replace(at, replace(self.drafts[at], **changes))

    def _rename(self, at: int, name: str) -> None:
        draft = self.drafts[at]
        if name.strip() and name != draft.sheet.name:
            sheet = draft.sheet.game.evaluate(draft.sheet.character.but(name=name[:LINE_LIMIT]))
            self._replace(at, replace(draft, sheet=sheet, name_locked=True))

    def _replace(self, at: int, draft: NpcDraft) -> None:
        self.drafts[at] = draft
        self._show()

    def _keep_only(self) -> None:
        self._printing = False
        self.accept()
        self._printing = True

    def accept(self) -> None:
        self.ok.setFocus()  # a name that is still being typed is taken in
        if not self.drafts:
            return
        characters = [draft.sheet.character.but(group=self.group.name) for draft in self.drafts]
        if self._keep:
            if self.attempt(partial(self._keep, characters)):
                super().accept()
            return
        ids = self._editor.add(
            f"Generate {counted(len(characters), 'NPC' if characters[0].is_npc else 'pregen')}", characters
        )
        self._history.clear()
        super().accept()
        self.kept.emit(ids, self._printing)


def _has_a_lock(draft: NpcDraft) -> bool:
    return any(getattr(draft, lock) for lock in LOCKS) or bool(draft.sheet.character.locked_lines)


def _line_column(line: str, width: int = 0) -> Column[NpcDraft]:
    return Column(line, lambda draft: brief(line_of(draft.sheet.character, line), 160), width)


def _value(key: str) -> Callable[[NpcDraft], int | None]:
    return lambda draft: draft.sheet.stats[key].value if key in draft.sheet.stats else None
