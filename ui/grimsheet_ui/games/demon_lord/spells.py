"""The Spells page: Power and castings, the spellbook by tradition, and incantations."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from grimsheet.core.model import edits as lists
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import RANKS
from grimsheet.games.demon_lord.rule_tables import Tradition
from grimsheet.games.demon_lord.rules import edits
from grimsheet.games.demon_lord.rules.actions import talent_spell_rank
from grimsheet.games.demon_lord.rules.magic import Chapter, castings, spellbook, tradition_facts, why_not_in_edition
from grimsheet.games.demon_lord.rules.traits import about
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.text.words import dotted
from grimsheet_ui.fields.explain import explain
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.fields.pickers.entries import EntryList
from grimsheet_ui.fields.pickers.picker import Picker
from grimsheet_ui.fields.stats import StatButton
from grimsheet_ui.games.demon_lord import forms, picker_sources
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.theme.colors import Tone
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, Card, Part, column, order_tabs, panel, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label

CASTINGS = 2  # the position of the Castings column
ACROSS = 7


@frozen(slots=True)
class SpellRow:
    row: int
    spell: Spell
    name: str
    castings: str
    text: str
    tone: Tone | None


def _spell_row(sheet: Sheet[Hero], at: int) -> SpellRow:
    spell = sheet.character.spells[at]
    text = " ".join(filter(None, (brief(about(sheet, spell)), f"({spell.reference})" if spell.reference else "")))
    if spell.level > sheet.character.level:
        return SpellRow(at, spell, f"{brief(spell.name, 80)} (from level {spell.level})", "—", text, "muted")
    if new := next((new for old, new in sheet.character.exchanges() if old is spell), None):
        return SpellRow(at, spell, brief(spell.name, 80), "—", f"Exchanged for {brief(new.name, 80)}.", "muted")
    count = castings(sheet, spell)
    return SpellRow(at, spell, brief(spell.name, 80), "unlimited" if count is None else str(count), text, None)


class SpellCard(EntryList[Hero, SpellRow]):
    def __init__(self, binding: CharacterBinding[Hero], tools: tuple[Part, ...], empty: str = "") -> None:
        def kind(line: SpellRow) -> str:
            spell = line.spell
            return spell.line if spell.incantation or spell.granted else f"{spell.type.label} {spell.rank}"

        centre = Qt.AlignmentFlag.AlignHCenter
        columns: list[Column[SpellRow]] = [
            Column(
                "Spell",
                lambda line: line.name,
                156,
                tone=lambda line: line.tone,
                bold=True,
                starter=lambda line: line.spell.is_starter,
            ),
            Column("Type, rank", kind, 84),
            Column("Castings", lambda line: line.castings, 80, align=centre, tone=_castings_tone),
            Column("What it does", lambda line: line.text, tone=lambda _: "muted"),
            Column("Your name for it", lambda line: line.spell.own_name, 124, self._rename),
        ]
        super().__init__(binding, "spells", forms.spell_lines, columns, lambda line: line.row, tools, empty)
        self.table.clicked.connect(lambda index: self._explain(index.row()) if index.column() == CASTINGS else None)

    def _rename(self, position: int, name: str) -> None:
        line = self.table.rows[position]
        self._binding.apply(
            f"Rename {line.spell.name}", lambda character: lists.change(character, "spells", line.row, own_name=name)
        )

    def _explain(self, position: int) -> None:
        spell, table = self.table.rows[position].spell, self.table
        if not spell.incantation:
            box = table.visualRect(table.source.index(position, CASTINGS))
            explain(self._binding.editor, f"castings_{spell.rank}", table.viewport(), box)


def _castings_tone(line: SpellRow) -> Tone | None:
    return "bad" if line.castings == "0" else line.tone


class TraditionCard(SpellCard):
    def __init__(self, binding: CharacterBinding[Hero]) -> None:
        describe = button("Tradition…", self._describe, role="quiet")
        exchange = button("Exchange…", self._exchange, role="quiet")
        super().__init__(binding, (exchange, describe))
        self._exchanging = exchange
        self.table.selectionModel().selectionChanged.connect(self._enable_exchange)
        self._button = describe
        self._tradition: Tradition | None = None

    def show_chapter(self, sheet: Sheet[Hero], chapter: Chapter) -> None:
        name = brief(chapter.name, 20)
        self._tradition = chapter.tradition or Tradition(name=chapter.name)
        self.fill(name, f"{name} spell", (_spell_row(sheet, at) for at in chapter.rows))
        facts = tradition_facts(sheet, chapter.name) or "Your own tradition. Give it an attribute with Tradition…"
        self.note.setText(dotted(facts, why_not_in_edition(sheet.character, chapter.name)))
        self._button.setAccessibleName(f"Edit the {name} tradition")
        self._exchanging.setAccessibleName(f"Exchange the selected {name} spell")
        self._enable_exchange()

    def _selected_spell(self) -> Spell | None:
        """Returns the selected spell, or None if the character does not know it now."""
        spell = None if self.table.selected is None else self.table.rows[self.table.selected].spell
        return spell if spell in self._binding.character.known() else None

    def _enable_exchange(self) -> None:
        self._exchanging.setEnabled(self._selected_spell() is not None)

    def _exchange(self) -> None:
        if spell := self._selected_spell():
            Picker(self._binding, picker_sources.exchanges(self._binding, spell), self).open()

    def _describe(self) -> None:
        def choice(edited: Tradition) -> NamedEdit[Hero]:
            return f"Edit {edited.name}", lambda character: edits.describe_tradition(character, edited)

        if self._tradition:
            title, lines = f"The {self.title.text()} tradition", forms.tradition_lines(self._binding)
            EntryDialog(self._binding, title, Tradition, lines, self._tradition, choice, self).open()


class Spellbook(QWidget):
    """A card for each tradition. Cards that a character does not need are hidden, and kept for the next."""

    def __init__(self, binding: CharacterBinding[Hero]) -> None:
        super().__init__()
        self._binding = binding
        self._cards: list[TraditionCard] = []
        self._empty = label("No spells yet. The first spell of each tradition must be of rank 0.", "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setMargin(16)
        self._column = column(self._empty)
        self.setLayout(self._column)
        binding.watch(self._show)

    def _show(self, sheet: Sheet[Hero]) -> None:
        chapters = spellbook(sheet.character)
        missing = [TraditionCard(self._binding) for _ in chapters[len(self._cards) :]]
        for card in missing:
            self._cards.append(card)
            self._column.addWidget(card)
        if missing and (page := self.parentWidget()):
            order_tabs(page)
        for at, card in enumerate(self._cards):
            if at < len(chapters):
                card.show_chapter(sheet, chapters[at])
            card.setVisible(at < len(chapters))
        self._empty.setVisible(not chapters)


def _power(binding: CharacterBinding[Hero]) -> Card:
    learn = button(
        "Learn spells…", lambda: Picker(binding, picker_sources.spells(binding), card).open(), "plus", "primary"
    )
    binding.places["spells"] = learn
    # A StatButton sets its own visibility, so each is wrapped in a panel that can be hidden.
    ranks = [panel(column(StatButton(binding, f"castings_{rank}", 22))) for rank in RANKS]
    numbers = QGridLayout()
    numbers.setSpacing(0)
    for at, widget in enumerate((StatButton(binding, "power", 22), *ranks)):
        numbers.addWidget(widget, *divmod(at, ACROSS))
        numbers.setColumnStretch(at % ACROSS, 1)
    counts = StatButton(binding, "spells_known", prefix="Known"), StatButton(binding, "spells_allowed", prefix="of")
    card = Card("Spellbook", numbers, tools=(row(*(count.snug() for count in counts), gap=0), learn))
    card.note.setText("Castings are for each spell, until you rest.")

    def show(sheet: Sheet[Hero]) -> None:
        for rank, rank_panel in enumerate(ranks):
            rank_panel.setVisible(rank == 0 or sheet[f"castings_{rank}"] > 0)

    binding.watch(show)
    return card


def _incantations(binding: CharacterBinding[Hero]) -> Card:
    add = button(
        "Add incantations…", lambda: Picker(binding, picker_sources.incantations(binding), card).open(), "plus"
    )
    card = SpellCard(binding, (add,))
    card.note.setText("Written spells: no Power or pick needed, and one use.")

    def show(sheet: Sheet[Hero]) -> None:
        rows = [at for at, spell in enumerate(sheet.character.spells) if spell.incantation]
        card.fill("Incantations", "incantation", (_spell_row(sheet, at) for at in rows))
        card.table.setVisible(bool(rows))

    binding.watch(show)
    return card


def _granted(binding: CharacterBinding[Hero]) -> Card:
    add = button(
        "Add granted spells…", lambda: Picker(binding, picker_sources.granted_spells(binding), card).open(), "plus"
    )
    card = SpellCard(binding, (add,))
    card.note.setText("From a path or a talent: they cost no pick, and open no tradition.")
    columns: list[Column[ReadyAction]] = [
        Column("Spell", lambda action: brief(action.name, 80), 156, bold=True),
        Column("Rank", talent_spell_rank, 84),
        Column("Castings", lambda action: action.uses, 80, align=Qt.AlignmentFlag.AlignHCenter),
        Column("What it does", lambda action: brief(action.text), tone=lambda _: "muted"),
    ]
    from_talents = TableView("Spells from talents", columns, wrap=True)
    card.body.insertWidget(card.body.indexOf(card.table), from_talents)

    def show(sheet: Sheet[Hero]) -> None:
        talents = [action for action in sheet.actions if talent_spell_rank(action) is not None]
        from_talents.set_rows(talents)
        from_talents.setVisible(bool(talents))
        rows = [at for at, spell in enumerate(sheet.character.spells) if spell.granted and not spell.incantation]
        card.fill("Granted spells", "granted spell", (_spell_row(sheet, at) for at in rows))
        card.table.setVisible(bool(rows))

    binding.watch(show)
    return card


def spells_page(binding: CharacterBinding[Hero]) -> QLayout:
    return column(_power(binding), Spellbook(binding), _granted(binding), _incantations(binding), STRETCH)
