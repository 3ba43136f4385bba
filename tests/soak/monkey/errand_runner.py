"""Makes the moves of an errand, one for each step."""

import re

from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QMenu

from soak.monkey import gestures, inputs, screen


class ErrandRunner:
    def __init__(self, user, files, hands, random, journal):
        self._user, self._files, self._gestures, self._random = user, files, hands, random
        self._note = journal.note
        self.moves = []

    def go_on(self):
        """Makes the next move that is possible. Returns whether there was one."""
        while self.moves:
            move = self.moves.pop(0)
            popup = QApplication.activePopupWidget()
            if popup and move.kind != "popup":
                popup.close()
            if getattr(self, f"_{move.kind}")(move):
                return True
        return False

    @property
    def _front(self):
        window = QApplication.activeModalWidget() or self._user.front
        screen.activate(window)
        return window

    def _find(self, move, kind=object):
        widgets = [widget for widget in screen.usable(self._front) if isinstance(widget, kind)]
        found = [widget for widget in widgets if re.match(move.words, screen.name_of(widget))]
        found = [widget for widget in found if gestures.appeal(widget)]
        return self._random.choice(found) if found else None

    def _use(self, move):
        if widget := self._find(move):
            self._gestures.use(widget)
        return widget

    def _choose(self, move):
        box = self._find(move, QComboBox)
        lines = [line for line in range(box.count()) if re.match(move.line, box.itemText(line))] if box else []
        if lines:
            self._gestures.choose(box, lines[0])
        return lines

    def _row(self, move):
        view = self._find(move, QAbstractItemView)
        cells = [view.model().index(row, 0) for row in range(view.model().rowCount())] if view else []
        cells = [cell for cell in cells if re.search(move.line, str(cell.data()))]
        if cells:
            self._gestures.click_cell(view, self._random.choice(cells))
        return cells

    def _player(self, move):
        return self._row(move._replace(words=self._user.window.roster.list.accessibleName(), line=inputs.PLAYER))

    def _give(self, move):
        """Chooses who gets an item of the stash, through the cell's own drop-down."""
        view = self._find(move._replace(words="Stash$"), QAbstractItemView)
        if view is None or not view.model().rowCount():
            return False
        view.setFocus()
        cell = view.model().index(self._random.randrange(view.model().rowCount()), view.model().columnCount() - 2)
        view.setCurrentIndex(cell)
        gestures.press(view, "F2")
        for box in screen.usable(view, QComboBox):
            self._gestures.use(box)
        return True

    def _tab(self, move):
        self._note(f"turn to {move.words!r}")
        return gestures.turn_to(self._front, move.words)

    def _menu(self, move):
        self._close_dialogs()
        return self._trigger(screen.commands(self._user.frame.menuBar()), move)

    def _popup(self, move):
        popup = QApplication.activePopupWidget()
        if not isinstance(popup, QMenu):
            return False
        popup.close()
        return self._trigger(screen.commands(popup), move)

    def _trigger(self, actions, move):
        if found := [action for action in actions if re.match(move.words, screen.caption(action))]:
            action = self._random.choice(found)
            self._note(f"menu {screen.caption(action)!r}")
            action.trigger()
        return found

    def _close_dialogs(self):
        while (dialog := self._front) is not self._user.frame:
            self._note(f"close {dialog.windowTitle()!r}")
            dialog.close()
            screen.come_to_rest(self._user.frame)

    def _campaign(self, _move):
        self._close_dialogs()
        box = self._user.window.roster.switcher.box
        if inputs.CAMPAIGN not in box.choices:
            self._note("import the evening")
            gestures.drop(self._user.frame.centralWidget(), [self._files.write_evening(self._random)])
            screen.come_to_rest(self._user.frame)
            self._close_dialogs()
        if inputs.CAMPAIGN in box.choices and box.value != inputs.CAMPAIGN:
            self._gestures.choose(box, list(box.choices).index(inputs.CAMPAIGN))
            return True
        return False
