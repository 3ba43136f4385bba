"""The Play page. A game adds to it only what it alone has."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from grimsheet.core.sheet import Sheet
from grimsheet.games import definition
from grimsheet.play.rolls import Rollable
from grimsheet_ui.features.play.bar import play_rules
from grimsheet_ui.features.play.conditions import Conditions
from grimsheet_ui.features.play.log import Log
from grimsheet_ui.features.play.roll_list import RollList, RollListItem
from grimsheet_ui.features.play.roller import Roller
from grimsheet_ui.features.play.tracks import TracksPanel
from grimsheet_ui.fields.controls import edit_button
from grimsheet_ui.state.binding import PLAY, CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import column, row


class PlayPage(QWidget):
    def __init__(self, binding: CharacterBinding[Any], shortcuts: Mapping[str, str] | None = None) -> None:
        """`shortcuts` become buttons beside Rest. It maps the key of the roll that each sets up to its text."""
        super().__init__()
        self.binding = binding
        self._key, self._character, self._turn = "", "", 0
        self._rollables: dict[str, Rollable] = {}
        self.log, self.menu = Log(binding), RollList()
        self.roller = Roller(binding, self.log)
        rests = [button(text, partial(self.turn_to, key)) for key, text in (shortcuts or {}).items()]
        rest = edit_button(binding, button(play_rules(binding.sheet).REST), self._rest)
        rest.clicked.connect(self.put_dice_away)
        self.tracks = TracksPanel(binding, *rests, rest)
        self.conditions = Conditions(binding)
        self.panels = column(self.roller, (self.log, 1))
        self.setLayout(column(row((self.tracks, 4), (self.conditions, 5)), (row(self.menu, (self.panels, 1)), 1)))
        self.menu.turned.connect(self.turn)
        self.menu.acted.connect(self.act)
        binding.places[PLAY] = self.menu

    def laid_out(self) -> QLayout:
        self.binding.watch(self.follow)
        return column(self)

    def lines(self, sheet: Sheet[Any]) -> list[RollListItem]:
        self._rollables = {one.key: one for one in _distinct(definition(sheet.game).rolls().rollables(sheet))}
        return [RollListItem(one.key, one.group, one.name, one.facts, one.text) for one in self._rollables.values()]

    def follow(self, sheet: Sheet[Any]) -> None:
        another, self._character = sheet.character.id != self._character, sheet.character.id
        line = self.menu.offer(self.lines(sheet), self._key)
        self._show(line, afresh=another or line.key != self._key)
        if self._turn != sheet.character.play.turn:
            self._turn = sheet.character.play.turn
            self.put_dice_away()

    def put_dice_away(self) -> None:
        """Clears the last result, which after a rest or a turn would pass for a new one."""
        self.roller.put_away()

    def turn_to(self, key: str) -> None:
        self.turn(self.menu.offer(self.lines(self.binding.sheet), key))
        self.roller.dice_input.button.setFocus(Qt.FocusReason.OtherFocusReason)

    def turn(self, line: RollListItem) -> None:
        if line.key != self._key:
            self._show(line, afresh=True)

    def act(self, line: RollListItem) -> None:
        self._show(line, afresh=line.key != self._key)
        if self.roller.roll and not self.roller.roll.warning:
            self.roller.dice_input.throw()

    def _show(self, line: RollListItem, afresh: bool) -> None:
        self._key = line.key
        self.show_line(line, afresh)

    def show_line(self, line: RollListItem, afresh: bool) -> None:
        self.roller.show_rollable(self._rollables[line.key], afresh)

    def _rest(self) -> NamedEdit[Any]:
        sheet = self.binding.sheet
        return play_rules(sheet).REST, lambda _: play_rules(sheet).rest(sheet)


def _distinct(rollables: Iterable[Rollable]) -> Iterator[Rollable]:
    """Numbers repeated keys, so that two daggers get a line each."""
    seen: Counter[str] = Counter()
    for one in rollables:
        yield replace(one, key=f"{one.key} #{seen[one.key]}") if seen[one.key] else one
        seen[one.key] += 1
