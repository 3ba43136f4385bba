"""The turn counter, and the buttons that let time pass."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from grimsheet.core.actions.action import Period
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters.lineup import fight_rules
from grimsheet.play import gauges
from grimsheet.text.words import dotted
from grimsheet_ui.features.play.bar import play_rules
from grimsheet_ui.features.play.changes import play_changes
from grimsheet_ui.features.play.conditions import CONDITIONS
from grimsheet_ui.features.play.tracks import open_counter
from grimsheet_ui.fields.pickers.picker import Picker
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.state.editor import Edit
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, row
from grimsheet_ui.widgets.text import label, tip


class TurnBar(QWidget):
    time_passed = Signal()

    def __init__(self, binding: CharacterBinding, *shortcuts: QWidget) -> None:
        super().__init__()
        self._binding = binding
        self.turn = label(role="heading")
        self.turn.setMinimumWidth(68)
        end_turn = self._time_button("End turn", self._end_turn)
        end_fight = self._time_button("End the fight", lambda: ("End the fight", gauges.end_fight))
        end_fight.setToolTip(tip("Ends timed conditions, and brings back uses for each round or fight."))
        rest = self._time_button(play_rules(binding.sheet).REST, self._rest)
        self.new_day = self._time_button("New day", lambda: ("New day", gauges.new_day))
        for time_button in (end_fight, rest, self.new_day):
            time_button.clicked.connect(self.time_passed)
        condition = button("Condition…", lambda: Picker(binding, CONDITIONS, self).open(), "plus", "quiet")
        counter = button("Counter…", lambda: open_counter(binding, self), "plus", "quiet")
        passing = (end_turn, end_fight, *shortcuts, rest, self.new_day)
        self.setLayout(row(self.turn, *passing, STRETCH, condition, counter, gap=4))
        binding.watch(self._show)

    def _time_button(self, text: str, choice: Callable[[], NamedEdit[Any]]) -> QPushButton:
        made = button(text, lambda: self._pass_time(*choice()))
        self._binding.previews(made, choice)
        return made

    def _pass_time(self, name: str, edit: Edit) -> None:
        """Makes the edit and says what it changed, since most of that is on tabs or rows that are out of view."""
        before = self._binding.sheet
        self._binding.apply(name, edit)
        changes = dotted(*play_changes(before, self._binding.sheet))
        self._binding.editor.status_message.emit(f"{name}: {changes or 'done'}.")

    def _show(self, sheet: Sheet) -> None:
        character = sheet.character
        self.turn.setText(f"Turn {character.play.turn}")
        periods = {counter.per for counter in character.counters} | {used.per for used in character.play.used}
        periods |= {action.uses_per for action in (*sheet.actions, *sheet.situations) if action.uses is not None}
        self.new_day.setVisible(Period.DAY in periods)

    def _end_turn(self) -> NamedEdit[Any]:
        game = self._binding.sheet.game
        return f"End turn {self._binding.character.play.turn}", lambda now: fight_rules(game).end_turn(
            game.evaluate(now)
        )

    def _rest(self) -> NamedEdit[Any]:
        sheet = self._binding.sheet
        return play_rules(sheet).REST, lambda _: play_rules(sheet).rest(sheet)
