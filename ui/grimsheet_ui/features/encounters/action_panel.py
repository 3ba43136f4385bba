"""What can be rolled now: what the round calls for, then the actions of whoever acts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import field, replace
from operator import attrgetter

from PySide6.QtCore import QRect, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame

from grimsheet.content.npcs.wording import worded_for
from grimsheet.core.actions.dice import DiceError, Faces
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.encounters import acting, by_hand, called_rolls, rounds
from grimsheet.encounters.action_words import defences
from grimsheet.encounters.lineup import Fighter, Lineup
from grimsheet.encounters.pending import Pending, pending, waive
from grimsheet.frozen import frozen
from grimsheet.play import unread
from grimsheet.play.action_facts import action_facts
from grimsheet.play.rolls import Roll, RollOption, sentences
from grimsheet.text.words import capitalized, dotted
from grimsheet_ui.features.encounters.binding import EncounterBinding
from grimsheet_ui.features.encounters.words import short_name
from grimsheet_ui.fields.dice.action_row import ACTION_HEIGHT, ActionRow, chance_text
from grimsheet_ui.fields.dice.roll_controls import RollControls
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.theme.fonts import serif
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, column, order_tabs, panel, row
from grimsheet_ui.widgets.lists import DrawnList
from grimsheet_ui.widgets.rows_model import Column, RowsModel
from grimsheet_ui.widgets.text import brief, label, say, tip

NAME_WIDTH = 220
TEXT_LIMIT = 280
WHO_ROLLS = "Those who are selected roll. With nobody selected, the whole party does."
CALLED = "called roll"  # in the place of a row's key


@frozen
class ActionChoice:
    """A row of the action list. A row with neither an action nor a roll only says what is about to happen."""

    key: str
    who: str  # a combatant's key
    name: str
    facts: str
    text: str = ""
    uses: int | None = None  # that are left
    is_due: bool = False  # the round calls for it
    action: ReadyAction | None = field(default=None, compare=False)
    chance: str = ""  # to hit the one target
    words: str = ""  # of a situation under its action, which are drawn in place of its name


def _due(pending: Pending) -> ActionChoice:
    name = f"{pending.who.name}: {pending.title}"
    return ActionChoice(
        f"{pending.who.key} due {pending.title}",
        pending.who.key,
        name,
        pending.text,
        pending.text,
        None,
        True,
        pending.action,
    )


def _actions(lineup: Lineup, fighter: Fighter) -> list[ActionChoice]:
    actions = fighter.actions
    return [
        ActionChoice(
            f"{fighter.key} {at}",
            fighter.key,
            action.name,
            action_facts(fighter.sheet, action) or worded_for(fighter.sheet, action.own_text),
            worded_for(fighter.sheet, action.own_text),
            lineup.rules.uses_left(fighter.sheet, action),
            action=action,
            words=action.row_words if action.situation and any(map(action.is_part_of, actions)) else "",
        )
        for at, action in enumerate(actions)
    ]


class ActionPanel(QFrame):
    queue_wanted = Signal(str, object)  # the keys of who acts, and of those who are selected

    def __init__(self, binding: EncounterBinding) -> None:
        super().__init__()
        self._binding = binding
        self._targets: Sequence[str] = ()
        self._due: dict[str, Pending] = {}  # by the key of their row
        self._actions: dict[str, ReadyAction] = {}  # likewise; a row that looks the same is not replaced
        self._offered = ""  # the key of the row whose options are shown
        self._is_listing = False
        self._turn = "", 0, ""  # the encounter, the round, and who acts
        self.setProperty("role", "card")
        self.setAccessibleName("Acting")
        self.title, self.about = label(role="heading"), label(role="muted", wrap=True)
        self.title.setMinimumWidth(40)
        spoken = Column[ActionChoice](
            "", lambda row: dotted(row.name, row.facts, row.chance), tooltip=lambda row: row.text
        )
        self.list = DrawnList("Actions", RowsModel([spoken], key=attrgetter("key")), _draw, ACTION_HEIGHT)
        self.list.setMinimumHeight(88)
        self.call = button("Call for a roll", self._call, "dice", "quiet")
        self.call.setCheckable(True)
        self.call.setStyleSheet("padding: 2px 8px")
        self.waive = button("Waive", lambda: self._waive(for_all=False))
        self.waive.setToolTip(tip("It does not happen, and the log says so."))
        self.waive_all = button("Waive for all", lambda: self._waive(for_all=True))
        self.queue = button("Declare a queue…", lambda: self.queue_wanted.emit(self._turn[2], self._targets))
        self.queue.setToolTip(tip("Declare the turn’s actions and stamina, roll, then place the stamina on the dice."))
        self.controls = RollControls(binding.editor.random, row(), row(self.waive, self.waive_all, STRETCH, gap=4))
        back = button("Back to the actions", self.call.click, "left", "quiet")
        self.calling = panel(column(row(back, STRETCH), label(WHO_ROLLS, wrap=True), STRETCH))
        self.calling.hide()
        self.dice_input = self.controls.dice_input
        heading = column(row((self.title, 1), self.call), self.about, gap=0)
        self.sentences = label(role="muted", wrap=True)  # of the situation that is selected
        parts = heading, self.queue, (self.list, 1), (self.calling, 1), self.sentences, self.controls
        self.setLayout(column(*parts, gap=4, margin=8))
        self.list.selectionModel().currentRowChanged.connect(self._turn_to_row)
        self.list.chosen.connect(self._throw)
        self.controls.changed.connect(self._prepare)
        self.controls.unread.changed.connect(self._offer)  # an answer may need a field, such as a rank
        self.controls.made.connect(self._resolve)
        self.controls.unread.remember_wanted.connect(self._remember)

    def show_lineup(self, lineup: Lineup, targets: Sequence[str]) -> None:
        now, due = rounds.acting(lineup), pending(lineup)
        rows = [*map(_due, due), *(_actions(lineup, now) if now else ())]
        self._due = {choice.key: pending for choice, pending in zip(rows, due, strict=False)}
        self._actions = {row.key: row.action for row in rows if row.action}
        self._targets = targets
        self._show_heading(lineup, now, bool(rows))
        self.queue.setVisible(lineup.rules.has_queues and now is not None and bool(now.actions))
        usable = [at for at, row in enumerate(rows) if row.action or self._due[row.key].roll]
        turn, self._turn = self._turn, (lineup.encounter.id, lineup.fight.round, now.key if now else "")
        if turn != self._turn:
            self.call.setChecked(False)
        at = next((at for at, row in enumerate(rows) if row.key == self._offered), next(iter(usable), 0))
        self._is_listing = True
        self.list.source.set_rows(rows)
        self.list.setCurrentIndex(self.list.source.index(at, 0))
        self._is_listing = False
        self._offer()

    def _show_heading(self, lineup: Lineup, now: Fighter | None, has_rows: bool) -> None:
        if now is None:
            self.title.setText(rounds.END_OF_ROUND)
            self.about.setText("See to these, then begin the next round." if has_rows else "Nothing is due.")
            return
        sheet, unfit = now.sheet, lineup.rules.why_not_act(now.sheet)
        tracks = [f"{gauge.label}\xa0{gauge.text}" for gauge in lineup.rules.gauges(sheet)[:2] if not gauge.counts_up]
        lacks = "" if now.actions else "It has no actions. Deal its damage by hand."
        self.title.setText(short_name(now.name, serif(18), NAME_WIDTH))
        self.about.setText(dotted(defences(sheet), *tracks, unfit and f"Cannot act: {unfit}", lacks))

    def aim(self, targets: Sequence[str]) -> None:
        self._targets = targets
        self._offer()

    def _turn_to_row(self) -> None:
        if not self._is_listing:
            self.controls.outcome.show_result(None)
            self._offer()

    def _call(self) -> None:
        self.controls.outcome.show_result(None)
        self.show_lineup(self._binding.lineup, self._targets)

    def _offer(self) -> None:
        choice, lineup, controls = self.list.current, self._binding.lineup, self.controls
        last, self._offered = self._offered, CALLED if self.call.isChecked() else choice.key if choice else ""
        self.list.setVisible(self._offered != CALLED)
        self.calling.setVisible(self._offered == CALLED)
        action, due = self._actions.get(self._offered), self._due.get(self._offered)
        controls.unread.ask(lineup[choice.who].sheet if choice else None, unread.source_of(action))
        options: Sequence[RollOption] = called_rolls.options(lineup, self._targets) if self._offered == CALLED else ()
        if choice and action:
            with suppress(DiceError):  # the roll says what is wrong with an answer
                action = self._answered(lineup[choice.who], action)
            options = acting.options(lineup, choice.who, action, self._targets)
        text = action.own_text if choice and action and action.situation else ""
        say(self.sentences, brief(worded_for(lineup[choice.who].sheet, text), TEXT_LIMIT) if choice else "")
        self.waive.setVisible(due is not None)
        self.waive_all.setVisible(len(self._alike(due)) > 1)
        if last != self._offered:
            self.dice_input.field.clear()
        if controls.options.offer(options, afresh=last != self._offered):
            order_tabs(self)
        self._prepare()

    def _alike(self, due: Pending | None) -> list[Pending]:
        return [other for other in self._due.values() if due and other.title == due.title]

    def _waive(self, for_all: bool) -> None:
        if due := self._due.get(self._offered):
            waived = self._alike(due) if for_all else [due]
            self._binding.play(f"Waive {due.title}", lambda now: waive(now, waived))

    def _prepare(self) -> None:
        try:
            roll, hint = self._roll()
        except DiceError as error:
            self.controls.unload(sentences(str(error), "" if self._targets else "Ctrl or Shift selects several"))
        else:
            if roll:
                self.controls.load(roll, hint, lambda faces: roll.resolve(faces).detail)
            else:
                self.controls.unload(hint)
        self.list.source.set_rows([replace(row, chance=self._chance(row)) for row in self.list.rows])

    def _roll(self) -> tuple[Roll | None, str]:
        """Returns the roll of the current row, and a hint to show with it. Raises DiceError if it cannot be rolled."""
        choice, lineup, settings = self.list.current, self._binding.lineup, self.controls.options.values()
        if self._offered == CALLED:
            return called_rolls.called_roll(lineup, self._targets, settings), ""
        if choice is None:
            return None, ""
        if action := self._actions.get(choice.key):
            action = self._answered(lineup[choice.who], action)
            roll = acting.action_roll(lineup, choice.who, action, self._targets, settings)
            aimed = [choice.who] if action.is_on_user or not self._targets else self._targets
            is_named = self._targets and f"{lineup[aimed[0]].name}:" in roll.working
            return roll, "" if is_named else f"On {by_hand.called(lineup, aimed)}"
        due = self._due[choice.key].roll
        return due, "" if due else "This happens by itself as the next round begins."

    def _answered(self, fighter: Fighter, action: ReadyAction) -> ReadyAction:
        """Returns the action with the unread figures that were typed for it."""
        sheet = self.controls.unread.sheet_for_roll(fighter.sheet)
        actions = () if sheet is fighter.sheet else sheet.actions
        return next((other for other in actions if (other.group, other.name) == (action.group, action.name)), action)

    def _remember(self) -> None:
        if choice := self.list.current:
            source = self._binding.lineup[choice.who].source
            self._binding.edit_creature(f"Remember a figure of {choice.name}", source, self.controls.unread.remembered)

    def _throw(self) -> None:
        """Rolls from the list, unless a figure is still to be given."""
        if not self.controls.unread.focus_question():
            self.dice_input.throw()

    def _chance(self, choice: ActionChoice) -> str:
        action = self._actions.get(choice.key)
        if action is None or len(self._targets) != 1:
            return ""
        settings = self.controls.options.values() if choice.key == self._offered else {}
        return chance_text(acting.hit_chance(self._binding.lineup, choice.who, action, self._targets[0], settings))

    def _resolve(self, roll: Roll, faces: Faces) -> None:
        result, was_due = roll.resolve(faces), set(self._due)
        self._binding.play(f"{roll.title}: {result.outcome}", result.edit, remark=self.dice_input.remark)
        self.controls.options.untick()
        if following := result.next_action:
            for at, choice in enumerate(self.list.rows):
                if choice.action and (choice.action.group, choice.name) == (following.group, following.name):
                    self.list.setCurrentIndex(self.list.source.index(at, 0))
            # The result takes room from the list.
            QTimer.singleShot(0, self, lambda: self.list.scrollTo(self.list.currentIndex()))
        elif owed := [key for key, due in self._due.items() if due.who.turn.owed and key not in was_due]:
            self.list.setCurrentIndex(self.list.source.index(list(self._due).index(owed[0]), 0))
            QTimer.singleShot(0, self, lambda: self.list.scrollTo(self.list.currentIndex()))
        self.controls.outcome.show_result(result)


def _draw(painter: QPainter, box: QRect, choice: ActionChoice, colors: Colors) -> None:
    name, uses = capitalized(choice.words) or choice.name, "" if choice.uses is None else f"{choice.uses} left"
    drawn = ActionRow(name, choice.facts, uses, choice.chance, choice.uses == 0, bool(choice.words))
    drawn.draw(painter, box.adjusted(8, 0, -8, 0), colors, colors.accent if choice.is_due else colors.ink)
