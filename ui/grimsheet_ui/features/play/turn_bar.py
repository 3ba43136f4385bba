"""The turn counter, and the buttons that let time pass."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from grimsheet.core.actions.action import Period
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters.lineup import fight_rules
from grimsheet.play import gauges
from grimsheet_ui.features.play.bar import play_rules
from grimsheet_ui.features.play.conditions import CONDITIONS
from grimsheet_ui.features.play.tracks import open_counter
from grimsheet_ui.fields.controls import edit_button
from grimsheet_ui.fields.pickers.picker import Picker
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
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
        end_turn = edit_button(binding, button("End turn"), self._end_turn)
        end_fight = edit_button(binding, button("End the fight"), lambda: ("End the fight", gauges.end_fight))
        end_fight.setToolTip(tip("Ends timed conditions, and brings back uses for each round or fight."))
        rest = edit_button(binding, button(play_rules(binding.sheet).REST), self._rest)
        self.new_day = edit_button(binding, button("New day"), lambda: ("New day", gauges.new_day))
        for time_button in (end_fight, rest, self.new_day):
            time_button.clicked.connect(self.time_passed)
        condition = button("Condition…", lambda: Picker(binding, CONDITIONS, self).open(), "plus", "quiet")
        counter = button("Counter…", lambda: open_counter(binding, self), "plus", "quiet")
        passing = (end_turn, end_fight, *shortcuts, rest, self.new_day)
        self.setLayout(row(self.turn, *passing, STRETCH, condition, counter, gap=4))
        binding.watch(self._show)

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
