"""Chooses and takes the steps of one run. The supervisor starts it, in the folder that it may write to."""

import faulthandler
import os
import uuid
from collections import Counter
from itertools import cycle
from pathlib import Path
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QThread, QTimer
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit, QMenu, QPlainTextEdit, QPushButton, QTabWidget

from soak.monkey import checks, gestures, inputs, screen
from soak.monkey.errand_runner import ErrandRunner
from soak.monkey.errands import ERRANDS
from soak.monkey.journal import Journal, fail_on_exceptions_and_warnings, fail_with
from soak.monkey.supervisor import JOURNAL
from support.window import User

HANG_SECONDS = 90
COMPARE_EVERY = 25
EXPORT_EVERY = 100
ERRAND_CHANCE = 0.01  # at each step, for each of the focus's errands
STRAYING = 0.15  # the share of steps in an errand that are left to chance

# Words of the menu commands that each focus picks more often.
FAVORITES = {
    "build": ("New character", "History", "Trash", "Backups"),
    "play": ("Look it up",),
    "gm": ("Generate", "Table", "level", "copies", "Compare", "Tag", "group", "Finish", "Import"),
    "homebrew": ("Content", "Import", "House rules", "Updates"),
    "encounters": ("Encounters", "At the table", "New campaign"),
}
WAYS_TO_LEAVE = ("New character", "Duplicate", "Table of everyone", "Next page")


class Monkey:
    def __init__(self, seed, focus, journal):
        self.counts = Counter()
        self._focus = focus
        self._journal = journal
        self._random = Random(seed)
        self._gestures = gestures.Gestures(self._random, journal)
        self._files = inputs.Files(Path("files").resolve())
        inputs.Answers(self._files, self._random, journal).install()

        # A menu that runs an event loop of its own holds the step up until it is answered.
        self._menu_watch = QTimer(interval=20)
        self._menu_watch.timeout.connect(self._answer_blocking_menu)
        self._menu_watch.start()

        paths = self._files.write_characters(seed)
        self._random.shuffle(paths)  # the first character is opened
        self._user = User(Path(os.environ["GRIMSHEET_LIBRARY"]), seed)
        self._errand = ErrandRunner(self._user, self._files, self._gestures, self._random, journal)
        self._errands = cycle(self._random.sample(ERRANDS[focus], len(ERRANDS[focus])))
        gestures.drop(self._frame.centralWidget(), paths)
        screen.come_to_rest(self._frame)
        self._user.front.ok.click()
        screen.come_to_rest(self._frame)

    @property
    def _frame(self):
        return self._user.frame  # a restart replaces it

    def step(self):
        self._act()
        screen.come_to_rest(self._frame)
        checks.nothing_is_logged()
        if self._journal.step % COMPARE_EVERY == 0:
            self._compare()
        if self._journal.step % EXPORT_EVERY == 0:
            self._export()

    def finish(self):
        while popup := QApplication.activePopupWidget():
            popup.close()
        self._compare()
        self._export()
        self._restart()
        self._user.quit()
        checks.nothing_is_logged()

    @property
    def used(self):
        return self._gestures.used

    def _act(self):
        if not self._errand.moves and self._random.random() < ERRAND_CHANCE * len(ERRANDS[self._focus]):
            self._errand.moves = list(next(self._errands))  # in turn, so that a long run leaves out none
            self.counts["errands"] += 1
        if self._errand.moves and self._random.random() > STRAYING and self._errand.go_on():
            return
        if popup := QApplication.activePopupWidget():
            self._act_in_popup(popup)
            return
        window = QApplication.activeModalWidget()
        if window is None:
            window = self._random.choice([self._user.front, self._user.front, self._frame])
        screen.activate(window)
        if not screen.is_usable(window):
            return
        focused = window.focusWidget()
        if _is_cell_editor(focused) and self._random.random() < 0.7:
            self._gestures.fill_in(focused)
        elif focused and self._random.random() < 0.08:
            self._gestures.press_a_key(focused)
        elif window is self._frame:
            self._act_in_main_window()
        else:
            self._act_in_dialog(window)

    def _act_in_popup(self, popup):
        if isinstance(popup, QMenu):
            self._gestures.choose_from_popup(popup)
        elif self._random.random() < 0.5:
            self._journal.note("close the popup")
            popup.close()
        else:
            self._gestures.use_something_in(popup)

    def _answer_blocking_menu(self):
        popup = QApplication.activePopupWidget()
        if isinstance(popup, QMenu) and QThread.currentThread().loopLevel() > 0:
            self._gestures.choose_from_popup(popup)

    def _act_in_dialog(self, dialog):
        # The more there is in a dialog, the longer the monkey stays.
        widgets = sum(1 for widget in screen.usable(dialog) if gestures.appeal(widget))
        if self._random.random() < 1 / (widgets + 2):
            self._journal.note(f"close {dialog.windowTitle()!r}")
            dialog.close()
        elif self._random.random() < 0.08:
            self._undo_and_redo(dialog)
        else:
            self._gestures.use_something_in(dialog)

    def _act_in_main_window(self):
        weights = {
            self._use_the_page: 50,
            self._use_the_window: 28,
            self._use_a_menu: 6,
            self._follow_the_focus: 25 if self._focus == "encounters" else 7,
            self._step_through_history: 4,
            self._undo_and_redo_characters: 2,
            self._type_and_leave: 1.5,
            self._drop_a_file: 1,
            self._restart: 0.3,
        }
        move = self._random.choices(list(weights), list(weights.values()))[0]
        move()

    def _use_the_page(self):
        tabs = screen.usable(self._frame, QTabWidget)
        if tabs and not self._user.window.encounters:
            self._gestures.use_something_in(tabs[0].currentWidget())
        else:
            self._use_the_window()

    def _use_the_window(self):
        self._gestures.use_something_in(self._frame)

    def _use_a_menu(self, words=("",)):
        """Picks among the commands that have one of these words."""
        found = []
        for action in screen.commands(self._frame.menuBar()):
            if any(word in screen.caption(action) for word in words):
                found.append(action)
        if found:
            action = self._random.choice(found)
            QApplication.clipboard().setText(self._random.choice(inputs.PASTES))
            self._journal.note(f"menu {screen.caption(action)!r}")
            action.trigger()

    def _follow_the_focus(self):
        if self._focus == "play" and self._random.random() < 0.8:
            self._journal.note("turn to 'Play'")
            gestures.turn_to(self._frame, "Play")
        elif self._focus == "encounters" and self._user.window.encounters:
            self._get_on_with_the_fight()
        else:
            self._use_a_menu(FAVORITES[self._focus])

    def _get_on_with_the_fight(self):
        """Chance alone would seldom add foes, aim, roll and end the turn in that order."""
        shown = self._user.window.encounters
        running, encounter = shown.running, shown.binding.encounter
        if running.isVisible():
            side = self._random.choice([running.party, running.foes])
            ways = [side, running.acting.dice_input.button, running.next]
            rulings = [running.acting.call, running.acting.waive, running.hand.edit, running.creature.done]
            ways.insert(1, running.creature.done if running.creature.isVisible() else self._random.choice(rulings))
            self.counts["turns of a fight"] += 1
        elif encounter and not encounter.foes:
            ways = [one for one in screen.usable(shown, QPushButton) if one.text() == "Bestiary…"]
        else:
            ways = [shown.fight if encounter else shown.listing.new]
        for widget in ways:
            if screen.is_usable(widget):
                self._gestures.use(widget)

    def _step_through_history(self):
        self._use_a_menu(("Undo", "Redo"))

    def _drop_a_file(self):
        path = self._random.choice(self._files.every())
        self._journal.note(f"drop {path.name}")
        gestures.drop(self._frame.centralWidget(), [path])

    def _undo_and_redo_characters(self):
        self._undo_and_redo(self._frame)

    def _undo_and_redo(self, window):
        most = self._random.randint(1, 6)
        self._journal.note(f"undo up to {most} in {window.windowTitle()[:40]!r}, and redo")
        undone = checks.undo_and_redo_come_back(self._user, window, most)
        if window is self._frame:
            self.counts["edits redone in the window"] += undone
        else:
            self.counts["edits redone in dialogs"] += undone

    def _type_and_leave(self):
        self._journal.note("turn to 'Notes'")
        if self._user.window.encounters or not all(gestures.turn_to(self._frame, tab) for tab in ("Story", "Notes")):
            return
        field = self._random.choice(screen.usable(self._frame, QPlainTextEdit))
        character_id = checks.open_character(self._user)
        text = f"mark{self._journal.step}x"
        self._journal.note(f"type {text!r} into {screen.describe(field)}, and leave at once")
        field.setFocus()
        gestures.type_text(field, text)
        leave = self._random.choice([self._restart, self._leave_by_menu, self._leave_by_roster])
        leave()
        screen.come_to_rest(self._frame)
        checks.typed_text_is_stored(character_id, text)
        self.counts["texts typed and left"] += 1

    def _leave_by_menu(self):
        self._use_a_menu(WAYS_TO_LEAVE)

    def _leave_by_roster(self):
        roster = self._user.window.roster.list
        keys = self._random.choice(["Home", "End"])
        self._journal.note(f"press {keys} on {screen.describe(roster)}")
        roster.setFocus()
        gestures.press(roster, keys)

    def _restart(self):
        self._journal.note("quit and start again")
        checks.restart_loses_nothing(self._user)
        self.counts["restarts"] += 1

    def _compare(self):
        self._journal.note("compare the window with the library")
        checks.library_matches_window(self._user)
        self.counts["comparisons"] += 1

    def _export(self):
        self._journal.note("export and read back")
        checks.exports_read_back(self._user, self._random)
        self.counts["exports"] += 1


def _is_cell_editor(widget):
    if not isinstance(widget, QLineEdit) or not widget.isVisible():
        return False
    viewport = widget.parentWidget()
    return isinstance(viewport.parentWidget(), QAbstractItemView)


def _seed_the_ids(seed):
    """Ids break ties in the roster's order, and seed what is generated for a character."""
    random = Random(f"ids {seed}")
    patch.object(uuid, "uuid4", lambda: uuid.UUID(bytes=random.randbytes(16), version=4)).start()


def _guard_against_a_hang():
    """Works from a thread outside Python, so it also ends a run that is stuck inside Qt."""
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)


def _listed(counts):
    return ", ".join(f"{name}: {count}" for name, count in sorted(counts.items()))


def main(seed, focus, steps):
    journal = Journal(Path(JOURNAL))
    fail_on_exceptions_and_warnings(journal)
    app = QApplication(["grimsheet"])
    app.setStyle("Fusion")
    app.setQuitOnLastWindowClosed(False)
    screen.ignore_the_clock()
    _seed_the_ids(seed)
    try:
        _guard_against_a_hang()
        monkey = Monkey(seed, focus, journal)
        for step in range(1, steps + 1):
            journal.step = step
            _guard_against_a_hang()
            monkey.step()
        _guard_against_a_hang()
        monkey.finish()
    except Exception as error:  # here even a refusal is a fault: a check could not read or write something
        fail_with(error)
    print(f"({_listed(monkey.counts)})\n  Used {_listed(monkey.used) or 'none of the counted places'}", flush=True)
    os._exit(0)  # Python would free Qt's objects in no particular order
