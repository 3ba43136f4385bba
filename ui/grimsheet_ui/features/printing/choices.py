"""The print dialog's choices."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QLocale, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QRadioButton, QWidget

from grimsheet.core.model.character import Character
from grimsheet.core.records.audience import Audience
from grimsheet.core.sheets.sheet import Game
from grimsheet.encounters.encounter import Encounter
from grimsheet.files.printouts import loot_handouts, printable_for
from grimsheet.games import GAMES
from grimsheet.printing.contents.blank import blank_sheets
from grimsheet.printing.contents.printable import PrintableSheet, section_names
from grimsheet.printing.options import LOOT, Layout, Paper, PrintOptions, usual_paper
from grimsheet.sharing.view import seen_by
from grimsheet.statblock.story import companion_lines
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.text import brief, label, tip

PAPER, LARGE, LAYOUT, FILLABLE = "paper", "large print", "print layout", "fillable"
SHARE = "share cards"
BLANK = "blank"
LAYOUTS = {
    Layout.SHEET: "Character sheet",
    Layout.CARDS: "Cards, four to a page",
    Layout.ROSTER: "Roster, one line each",
    Layout.SPELLS: "Spell and skill cards",
    Layout.PHONE: "Phone",
    Layout.HANDOUT: "Handouts of characters",
    Layout.ITEMS: "Handouts of items",
    Layout.ENCOUNTER: "Encounter",
    BLANK: "Blank sheet",
}
PAPERS = {Paper.A4: "A4", Paper.LETTER: "Letter"}
ATTACHED_ALL = "The attachment holds the sections that are off too."
NOT_ATTACHED = "Off, since it would hold the sections that are off."
NOT_READ_BACK = "What is filled in cannot be imported."
SAMPLE = 30  # how many characters of each game are read to list the sections


class PageChoices(QWidget):
    """The choices that every printout has. A subclass lays them out with its own."""

    changed = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.papers = ComboBox("Paper", PAPERS)
        stored = editor.library.setting(PAPER)
        self.papers.choose(stored if stored in PAPERS else usual_paper(QLocale().name()))
        self.large = QCheckBox("Large print")
        self.large.setChecked(bool(editor.library.setting(LARGE)))
        self.current = QCheckBox("Current values")
        self.current.setToolTip(
            tip("Damage, spent uses and conditions as they are now. Otherwise the boxes are empty.")
        )
        # Never remembered: the next printout may be for a player.
        self.gm = QCheckBox("Include GM notes")
        self.gm.setToolTip(
            tip("With tags, and the stats of the GM’s companions. Otherwise these are nowhere in the file.")
        )
        self.papers.currentIndexChanged.connect(self._remember)
        self.large.toggled.connect(self._remember)
        self.gm.toggled.connect(self.changed)

    @property
    def options(self) -> PrintOptions:
        return PrintOptions(
            paper=self.papers.value,
            gm=self.gm.isChecked(),
            large=self.large.isChecked(),
            current=self.current.isChecked(),
        )

    def _remember(self) -> None:
        self._editor.saver.remember(PAPER, self.papers.value)
        self._editor.saver.remember(LARGE, self.large.isChecked())
        self.changed.emit()


class PrintChoices(PageChoices):
    def __init__(self, editor: Editor, characters: Sequence[Character], encounter: Encounter | None = None) -> None:
        super().__init__(editor)
        self._characters, self._encounter = characters, encounter
        self.current.setChecked(bool(encounter and encounter.fight))
        self._without: set[str] = set()
        self.layouts = {key: QRadioButton(text) for key, text in LAYOUTS.items() if characters or key == BLANK}
        first = next(iter(self.layouts.values()))
        chosen = Layout.ENCOUNTER if encounter else str(editor.library.setting(LAYOUT))
        self.layouts.get(chosen, first).setChecked(True)
        self.games = ComboBox("Game", {game: game.title for game in GAMES.values()})
        self.games.choose(GAMES[characters[0].game if characters else next(iter(GAMES))])
        self.fillable = QCheckBox("Fillable")
        self.fillable.setChecked(bool(editor.library.setting(FILLABLE)))
        self.fillable.setToolTip(
            tip("Damage, uses, coins, conditions and notes are form fields. Import the PDF to bring them back.")
        )
        self.share = QCheckBox("Identical NPCs share a card")
        self.share.setChecked(bool(encounter or editor.library.setting(SHARE)))
        self.share.setToolTip(tip("Those that differ only by a number in their name get one card, with a track each."))
        self.journal = QCheckBox("Print the journal")
        self.attach = QCheckBox("Attach for import")
        self.attach.setChecked(True)
        self.attach.setToolTip(tip("The PDF carries the whole character, so that Grimsheet can import it again."))
        self._unticked_attach = False  # whether switching off a section unticked it, rather than the user
        self.attach_note = label(role="muted", wrap=True)
        self.each = QCheckBox("One file for each")
        self.sections = QListWidget()
        self.sections.setAccessibleName("Sections")
        self.sections.setStyleSheet("::item { height: 22px; }")
        self.sections.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(
            column(
                column(label("Layout", "muted"), *self.layouts.values(), self.games, gap=4),
                row(label("Paper", "muted"), (self.papers, 1)),
                column(
                    row(self.large, self.fillable),
                    self.share,
                    self.current,
                    self.gm,
                    self.journal,
                    self.attach,
                    self.attach_note,
                    self.each,
                    gap=4,
                ),
                (column(label("Sections", "muted"), self.sections, gap=2), 1),
                gap=12,
            )
        )
        self._follow_layout()

        for radio in self.layouts.values():
            radio.toggled.connect(self._choose_layout)
        self.games.currentIndexChanged.connect(lambda: self._choose_layout(True))
        self.current.toggled.connect(lambda: self._choose_layout(True))
        self.fillable.toggled.connect(self._choose_fillable)
        self.share.toggled.connect(self._choose_share)
        self.journal.toggled.connect(self.changed)
        self.attach.toggled.connect(self._choose_attach)
        self.each.toggled.connect(self.changed)
        self.sections.itemChanged.connect(self._switch)

    @property
    def blank(self) -> Game | None:
        """Returns the game whose blank sheet is chosen, or None if characters are to be printed."""
        return self.games.value if self.layouts[BLANK].isChecked() else None

    @property
    def one_each(self) -> bool:
        return self.each.isEnabled() and self.each.isChecked()

    @property
    def options(self) -> PrintOptions:
        layout = next(
            (layout for layout in Layout if layout in self.layouts and self.layouts[layout].isChecked()), None
        )
        return replace(
            super().options,
            layout=layout or Layout.SHEET,
            without=frozenset(self._without),
            attach=self.attach.isChecked(),
            journal=self.journal.isChecked(),
            fillable=self.fillable.isChecked() and layout is not None and layout.can_be_filled,
            share=self.share.isChecked() and layout is Layout.CARDS,
        )

    def _choose_layout(self, checked: bool) -> None:
        if checked:
            # A blank sheet or an encounter's layout is not remembered for the next printout.
            if self.blank is None and not self._encounter:
                self._editor.saver.remember(LAYOUT, self.options.layout.value)
            self._follow_layout()
            self.changed.emit()

    def _choose_fillable(self) -> None:
        self._editor.saver.remember(FILLABLE, self.fillable.isChecked())
        self._choose_layout(True)

    def _choose_share(self) -> None:
        self._editor.saver.remember(SHARE, self.share.isChecked())
        self.changed.emit()

    def _follow_layout(self) -> None:
        blank, layout = self.blank, self.options.layout
        self.games.setVisible(blank is not None)
        for box in (self.current, self.gm, self.attach):
            box.setEnabled(blank is None and not layout.is_for_players)
        self.fillable.setEnabled(blank is None and layout.can_be_filled)
        self.share.setVisible(blank is None and layout is Layout.CARDS)
        self.papers.setEnabled(layout is not Layout.PHONE)
        has_journal = any(character.journal for character in self._characters)
        self.journal.setEnabled(has_journal and blank is None and layout in (Layout.SHEET, Layout.CARDS, Layout.PHONE))
        self._explain_attach()
        is_one_list = layout in (Layout.ROSTER, Layout.ENCOUNTER) or (layout is Layout.ITEMS and self._encounter)
        self.each.setEnabled(blank is None and not is_one_list and len(self._characters) > 1)
        names = section_names(self._printables(), layout)
        names |= {LOOT: "Loot"} if self._encounter and layout is Layout.ENCOUNTER else {}
        with QSignalBlocker(self.sections):
            self.sections.clear()
            for key, title in names.items():
                item = QListWidgetItem(brief(title, 60), self.sections)
                item.setToolTip(tip(title))
                item.setData(Qt.ItemDataRole.UserRole, key)
                item.setCheckState(Qt.CheckState.Unchecked if key in self._without else Qt.CheckState.Checked)

    def _printables(self) -> Sequence[PrintableSheet]:
        """Returns enough of what would be printed to list its sections."""
        if self.blank:
            return blank_sheets(self.blank, PrintOptions())
        options, lines = replace(self.options, without=frozenset()), companion_lines(self._characters)
        if self._encounter and options.layout is Layout.ITEMS:
            records = self._editor.records
            options = replace(options, game_of=lambda character: records.game(character.game, character.campaign))
            return [loot_handouts(self._encounter, self._characters, options)]
        return [
            printable_for(seen_by(character, Audience.OWNER), options, lines.get(character.id or "", ""))
            for character in self._sample()
        ]

    def _sample(self) -> list[Character]:
        seen: Counter[str] = Counter()
        sample = []
        for character in self._characters:
            seen[character.game] += 1
            if seen[character.game] <= SAMPLE:
                sample.append(character)
        return sample

    def _switch(self, item: QListWidgetItem) -> None:
        key = item.data(Qt.ItemDataRole.UserRole)
        if item.checkState() == Qt.CheckState.Checked:
            self._without.discard(key)
            if self._unticked_attach and not self._without:
                self.attach.setChecked(True)
        else:
            self._without.add(key)
            if self.attach.isChecked():  # the attachment would still hold what the section shows
                self.attach.setChecked(False)
                self._unticked_attach = True
        self._explain_attach()
        self.changed.emit()

    def _choose_attach(self) -> None:
        self._unticked_attach = False
        self._explain_attach()

    def _explain_attach(self) -> None:
        notes = []
        if self._without:
            notes.append(ATTACHED_ALL if self.attach.isChecked() else NOT_ATTACHED)
        if self.options.fillable and not self.attach.isChecked():
            notes.append(NOT_READ_BACK)
        self.attach_note.setVisible(bool(notes) and self.attach.isEnabled())
        self.attach_note.setText(" ".join(notes))
