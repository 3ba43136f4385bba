"""The start page: each game, with New and its examples."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QRadioButton, QWidget

from grimsheet.core.model.character import Character
from grimsheet.files.characters import examples
from grimsheet_ui.fields.game_pages import GamePages
from grimsheet_ui.fields.new_character import last_start, new_character
from grimsheet_ui.fields.whose import WHOSE
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.theme.colors import colors_of
from grimsheet_ui.theme.icons import draw_icon
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, Scroll, column, order_tabs, panel, row
from grimsheet_ui.widgets.text import brief, label, literal, tip


class Emblem(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.setFixedHeight(88)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_icon(painter, self._name, QRect((self.width() - 88) // 2, 0, 88, 88), colors_of(self).accent)


class GameCard(QFrame):
    created = Signal()
    npcs_wanted = Signal(object)  # the game
    bestiary_wanted = Signal(object)

    def __init__(self, editor: Editor, pages: GamePages) -> None:
        super().__init__()
        self._editor, self._pages = editor, pages
        self.game = game = pages.game
        self.setProperty("role", "card")
        self.setProperty("accent", game.key)
        self.setAccessibleName(game.title)
        self.setMaximumWidth(380)
        title, blurb = label(game.title, "heading", wrap=True), label(pages.blurb, "muted", wrap=True)
        self.starts = {name: QRadioButton(name) for name in pages.starts}
        self.new = button("New character", self._new, "plus", "primary")
        self.new.setAccessibleName(f"New {game.title} character")
        npcs = button("Generate NPCs", lambda: self.npcs_wanted.emit(game))
        npcs.setAccessibleName(f"Generate {game.title} NPCs")
        bestiary = button("Creatures", lambda: self.bestiary_wanted.emit(game))
        bestiary.setAccessibleName(f"{game.title} creatures")
        bestiary.setToolTip(tip("Take a monster from the bestiary, or type your own."))
        caption = label("Or open an example", "muted")
        about_starts = label(pages.about_starts, "muted", wrap=True)
        for centered in (title, blurb, caption, about_starts):
            centered.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        samples = map(self._sample, examples(game))
        starts = row(STRETCH, *self.starts.values(), STRETCH, gap=16)
        self.setLayout(
            column(
                Emblem(game.key),
                title,
                blurb,
                STRETCH,
                column(starts, about_starts, gap=4) if self.starts else starts,
                column(self.new, npcs, bestiary),
                column(caption, *samples, gap=2),
                gap=8,
                margin=20,
            )
        )
        if self.starts:
            self.starts[last_start(editor, pages)].setChecked(True)
        for name, choice in self.starts.items():
            choice.clicked.connect(partial(self._remember, name))

    def _remember(self, start: str, *_: object) -> None:
        self._editor.saver.remember(f"{self._pages.game.key} start", start)

    def _new(self) -> None:
        start = next((name for name, choice in self.starts.items() if choice.isChecked()), "")
        if start:
            self._remember(start)
        self._add("New character", new_character(self._editor, self._pages, start))

    def _open(self, example: Character) -> None:
        self._add(f"Open the example {example.title}", example)

    def _add(self, step: str, character: Character) -> None:
        campaign = self._editor.in_view.campaign
        if campaign and campaign.game == character.game:
            question = f"Whose character is this? Players of {campaign.title} are not sent the GM’s characters."
            played_by = ask.choose(self, "New character", question, WHOSE)
            if played_by is None:
                return
            character = character.but(played_by=played_by)
        self._editor.add(step, [character])
        self.created.emit()

    def _sample(self, example: Character) -> QWidget:
        text = literal(f"{example.title}, level {example.level}")
        made = button(text, lambda: self._open(example), role="quiet")
        made.setAccessibleName(example.title)
        return made


class StartPage(Scroll):
    created = Signal()
    import_wanted = Signal()

    def __init__(self, editor: Editor, games: Iterable[GamePages]) -> None:
        super().__init__()
        self.cards = {pages.game.key: GameCard(editor, pages) for pages in games}
        self._editor = editor
        self.title, self.hint = label(role="title"), label(role="muted")
        for centered in (self.title, self.hint):
            centered.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for card in self.cards.values():
            card.created.connect(self.created)
        cards = row(STRETCH, *((card, 20) for card in self.cards.values()), STRETCH, gap=16)
        bring = button("Bring in your book, lists or characters…", self.import_wanted.emit, role="quiet")
        below = column(cards, row(STRETCH, bring, STRETCH))
        body = panel(column(STRETCH, column(self.title, self.hint, gap=4), below, STRETCH, gap=16, margin=12))
        self.setWidget(body)
        order_tabs(body)
        editor.in_view.changed.connect(self._show_campaign)
        editor.documents_changed.connect(self._show_campaign)
        self._show_campaign()

    def _show_campaign(self) -> None:
        if campaign := self._editor.in_view.campaign:
            game = self.cards[campaign.game].game
            self.title.setText(f"Who joins {brief(campaign.title, 40)}?")
            self.hint.setText(f"It is a campaign of {game.title}. A character of another game stays outside it.")
        else:
            self.title.setText("Who walks into the dark?")
            self.hint.setText("Every edit is saved as you make it, and every edit can be undone.")
