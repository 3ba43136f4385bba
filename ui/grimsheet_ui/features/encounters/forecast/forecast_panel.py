"""The panel beside the encounter that shows the book's rating, and the chances from playing the fight many times."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame

from grimsheet.encounters.encounter import FOE_LIMIT, Encounter
from grimsheet.encounters.forecast.summary import FIGHTS, Forecast, Risk, forecasts, why_not_sides
from grimsheet.play.fight_rules import Rating
from grimsheet.text.words import first_few
from grimsheet_ui.features.encounters.binding import EncounterBinding
from grimsheet_ui.features.encounters.forecast.background import Background
from grimsheet_ui.features.encounters.forecast.balance_panel import BalancePanel
from grimsheet_ui.features.encounters.forecast.rounds_chart import RoundsChart
from grimsheet_ui.features.encounters.words import rough_percent
from grimsheet_ui.widgets.controls import SpinBox
from grimsheet_ui.widgets.layout import STRETCH, Scroll, column, panel, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label, say

WIDTH = 400
RISK_ROW = 24
MOST_UNUSED = 12  # for each combatant
WAITING = "…"


class ForecastPanel(QFrame):
    def __init__(self, binding: EncounterBinding) -> None:
        super().__init__()
        self._binding = binding
        self._played: object = None  # all that the figures depend on
        self.figures: Forecast | None = None
        self.setProperty("role", "card")
        self.setAccessibleName("Forecast")
        self.setFixedWidth(WIDTH)
        self.background = Background(self)
        self.count, self.absent = label(role="muted"), label(role="muted", wrap=True)
        self.rating, self.steps = label(role="accent"), label(role="muted", wrap=True)
        self.warnings = label(role="bad", wrap=True)
        self.caveat = label(role="bad", wrap=True)
        self.in_area = SpinBox("Foes in an area", range(1, FOE_LIMIT + 1))
        self.in_area.setFixedWidth(64)
        self.in_area.setKeyboardTracking(False)
        self.in_area.valueChanged.connect(self._set_in_area)
        self.win, self.down, self.rounds = (label(role="title") for _ in range(3))
        captions = {self.win: "the party wins", self.down: "anyone goes down", self.rounds: "rounds"}
        headline = row(*(column(figure, label(text, "muted"), gap=0) for figure, text in captions.items()), gap=16)
        right = Qt.AlignmentFlag.AlignRight
        columns: list[Column[Risk]] = [
            Column("Character", lambda member: member.name),
            Column("Goes down", lambda member: rough_percent(member.down), 88, align=right),
            Column("Dies", lambda member: rough_percent(member.dead), 64, align=right),
        ]
        self.risks = TableView[Risk]("Risks", columns)
        self.risks.verticalHeader().setMinimumSectionSize(RISK_ROW)
        self.risks.verticalHeader().setDefaultSectionSize(RISK_ROW)
        self.risks.setStyleSheet("QTableView::item { padding: 0 4px; }")
        self.chart, self.balance = RoundsChart(), BalancePanel(binding)
        self.unused, self.model = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self._unused_title = label("What it could not use", "strong")
        self._chances = panel(
            column(
                column(headline, self.caveat, gap=4),
                self.warnings,
                row(label("An area holds", "muted"), self.in_area, label("of the other side", "muted"), STRETCH),
                self.risks,
                column(label("The round in which it ends", "muted"), self.chart, gap=2),
                column(label("How it plays", "strong"), self.model, gap=2),
                column(self._unused_title, self.unused, gap=2),
            )
        )
        inner = column(column(self.rating, self.steps, gap=2), self.absent, self._chances, STRETCH)
        inner.setContentsMargins(0, 0, 4, 0)
        scroll = Scroll(panel(inner))
        scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # its words can only be reached by scrolling
        scroll.setAccessibleName("The forecast’s figures")
        heading = row(label("Forecast", "heading"), STRETCH, self.count)
        self.setLayout(column(heading, (scroll, 1), self.balance, margin=12))
        self.background.yielded.connect(self._show)
        self.background.failed.connect(self._show_absent)

    def show_encounter(self, encounter: Encounter) -> None:
        lineup = self._binding.lineup
        with QSignalBlocker(self.in_area):
            self.in_area.setValue(encounter.in_area)
        played = [
            lineup.game,
            encounter.in_area,
            *((fighter.key, fighter.is_foe, fighter.character) for fighter in lineup.fighters),
        ]
        if played == self._played:
            return
        self._played, self.figures = played, None
        why_not = why_not_sides(len(lineup.party), len(lineup.foes))
        self._show_rating(None if why_not else lineup.rating())
        self.balance.show_encounter(encounter)
        self._show_absent(why_not)
        if why_not:
            self.background.cancel()
            return
        for figure in (self.win, self.down, self.rounds):
            figure.setText(WAITING)
        say(self.warnings, "")
        say(self.caveat, "")
        self.count.setText("Playing…")
        self.background.start(lambda: forecasts(lineup))

    def _set_in_area(self, count: int) -> None:
        self._binding.edit("Change the foes in an area", lambda encounter: encounter.but(in_area=count), "in area")

    def pause(self) -> None:
        """Drops unfinished work, which starts again when the encounter is next shown."""
        if self.background.is_busy:
            self._played = None
        self.background.cancel()
        self.balance.put_away()

    def stop(self) -> None:
        self.pause()
        self.background.stop()
        self.balance.background.stop()

    def _show_absent(self, why: str) -> None:
        say(self.absent, why)
        self._chances.setVisible(not why)
        self.balance.setVisible(not why)
        self.count.clear()

    def _show_rating(self, rating: Rating | None) -> None:
        say(self.rating, f"By the book: {rating.label}" if rating else "")
        say(self.steps, " ".join(rating.steps) if rating else "")

    def _show(self, figures: Forecast) -> None:
        self.figures = figures
        self.count.setText(f"{figures.fights:,} fights" if figures.is_done else f"{figures.fights:,} of {FIGHTS:,}…")
        self.win.setText(rough_percent(figures.win))
        self.down.setText(rough_percent(figures.anyone_down))
        self.rounds.setText(f"{figures.mean_rounds:.1f}")
        say(self.caveat, brief(figures.caveat))
        self.risks.set_rows(figures.party)
        self.chart.show_rounds(figures.rounds)
        say(self.warnings, "\n".join(map(brief, figures.warnings)))
        self.model.setText(figures.model)
        unused = [brief(f"{name}: {first_few(names, MOST_UNUSED)}") for name, names in figures.unused.items()]
        say(self.unused, "\n".join(unused))
        self._unused_title.setVisible(bool(unused))
