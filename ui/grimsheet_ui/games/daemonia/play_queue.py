"""The queue builder: declare actions and stamina, roll, then place the stamina on the dice."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QFrame, QSizePolicy

from grimsheet.core.actions.dice import DiceError, Faces
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.play.queue import MOST_ACTIONS, Declared, Queue, QueuePlan, declarations, joined, repeated
from grimsheet.games.daemonia.play.rolled import Rolled
from grimsheet.games.daemonia.play.situations import queue_actions
from grimsheet.games.daemonia.rules.actions import other_actions
from grimsheet.games.daemonia.rules.queue_action import QueueAction
from grimsheet.library.rolls import Logged
from grimsheet.play import unread
from grimsheet.play.rolls import AMOUNTS, MODIFIERS, Odds, Result, Roll, sentences
from grimsheet_ui.features.play.chart import Chart
from grimsheet_ui.features.play.log import Log
from grimsheet_ui.fields.dice.dice_input import DiceInput
from grimsheet_ui.fields.dice.result_view import ResultView
from grimsheet_ui.fields.dice.unread_fields import UnreadFields
from grimsheet_ui.games.daemonia.queue_columns import REMOVE, STAMINA, declared_columns, rolled_columns
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, button, tool
from grimsheet_ui.widgets.layout import STRETCH, Scroll, column, panel, row
from grimsheet_ui.widgets.table import ROW_HEIGHT, TableView, reveal
from grimsheet_ui.widgets.text import brief, label


class QueuePanel(QFrame):
    def __init__(self, binding: CharacterBinding[Being], log: Log) -> None:
        super().__init__()
        self._binding, self._log = binding, log
        self._character: str | None = None
        self._declared: dict[tuple[str | None, bool], tuple[Declared, ...]] = {}  # by character, and its familiar
        self._last: dict[tuple[str | None, bool], tuple[Declared, ...]] = {}
        self._last_stamina = 0
        self._is_owed = False  # the rolled queue's damage or healing is not in the log yet
        self._has_healed = False  # so that rolling again cannot heal twice
        self._familiar = False
        self._rolled: Rolled | None = None
        self._damage: Roll | None = None
        self._logged: Logged | None = None
        self._remark = ""  # for the log, if the queue's dice were not Grimsheet's
        self._sheet = binding.sheet  # with the unread figures that were typed
        self.setProperty("role", "card")
        self.setAccessibleName("Action queue")
        self.title, self.summary = label(role="heading"), label(role="muted", wrap=True)
        self.chart, self.outcome = Chart(), ResultView()
        self.charting = panel(column(self.chart))
        self.charting.hide()
        self.show_chart = button("Chances", role="quiet")
        self.show_chart.setAccessibleName("Show the queue’s chances")
        self.show_chart.setStyleSheet("padding: 2px 8px")
        self.show_chart.setCheckable(True)
        self.show_chart.toggled.connect(self.charting.setVisible)
        self.next = button("Next queue", self._next)
        self.repeat = button("Repeat", self._repeat)
        self.repeat.setToolTip("Declare the last queue again, without what is still running")
        self.dice_input = DiceInput(binding.editor.random, self.next, self.repeat)
        self.dice_input.field.setFixedWidth(144)
        self.dice_input.thrown.connect(self._thrown)
        self.dice_input.thrown_with_totals.connect(self._thrown)
        self.dice_input.totalled.connect(self._deal)
        binding.previews(self.dice_input.button, lambda: None if self._rolled else ("The queue’s cost", self.plan.pay))
        self.unread = UnreadFields()
        self.unread.changed.connect(self._show)
        self.unread.remember_wanted.connect(self._remember)
        self._build_declaring()
        self._build_placing()
        # Only the lines scroll, so that Roll stays in view however long the queue is.
        lines = Scroll(panel(column(self.table, self.throws, self.charting, STRETCH, gap=4)))
        lines.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        lines.setMinimumHeight(2 * ROW_HEIGHT)
        heading = row((self.title, 1), self.others, self.earlier, self.clear, self.show_chart, gap=4)
        body = column(
            heading,
            (lines, 1),
            self.outcome,
            self.unread,
            self._declaring,
            self._placing,
            self.summary,
            self.dice_input,
            gap=4,
        )
        body.setContentsMargins(8, 6, 8, 8)
        self.setLayout(body)
        binding.watch(self._follow)

    def _build_declaring(self) -> None:
        columns = declared_columns(self._set_target, self._raise_td)
        self.table = TableView("Queue", columns, "Click actions on the left to queue them.", wrap=True)
        self.table.deleted.connect(self._remove)
        self.table.clicked.connect(lambda index: self._remove(index.row()) if index.column() == REMOVE else None)
        self.others = ComboBox("Add a movement or extra action", {})
        self.others.setPlaceholderText("Movement or extra action")
        self.others.setMinimumWidth(208)
        self.others.activated.connect(lambda at: self.add(self.others.value_at(at), self._familiar))
        self.earlier = tool("up", "Move the selected action earlier", self._move_earlier)
        self.clear = tool("remove", "Empty the queue", lambda: self._declare(()))
        self.target, self.modifier = SpinBox("Target’s AC", AMOUNTS), SpinBox("Modifier", MODIFIERS)
        self.stamina = SpinBox("Stamina for dice", STAMINA)
        self.target.setValue(Queue().target)
        fields = row(gap=6)
        for field in (self.target, self.modifier, self.stamina):
            field.valueChanged.connect(self._show)
            field.setFixedWidth(64)
            fields.addWidget(label(field.accessibleName(), "muted"))
            fields.addWidget(field)
            fields.addStretch()
        self._declaring = panel(fields)

    def _build_placing(self) -> None:
        self.throws = TableView("Dice of the queue", rolled_columns(self._place_on), wrap=True)
        self.suggest = button(
            "Place for most hits", lambda: self._place(self._rolled.suggested()) if self._rolled else None
        )
        self.dr = SpinBox("Target’s DR", AMOUNTS)
        self.dr.setFixedWidth(64)
        self.dr.valueChanged.connect(self._show)
        self.for_another = QCheckBox("Heal someone else")
        self.for_another.toggled.connect(self._show)
        self._placing = panel(row(label("Target’s DR", "muted"), self.dr, self.for_another, STRETCH, self.suggest))

    @property
    def _last_rolled(self) -> tuple[Declared, ...]:
        return self._last.get((self._character, self._familiar), ())

    @property
    def declared(self) -> tuple[Declared, ...]:
        return self._declared.get((self._character, self._familiar), ())

    @property
    def plan(self) -> QueuePlan:
        values = (self.target.value(), self.modifier.value(), self.stamina.value())
        return QueuePlan(self._sheet, Queue(self.declared, *values, self._familiar))

    def add(self, action: QueueAction, familiar: bool) -> None:
        """Adds an action to the queue. After a roll, it begins a new queue."""
        if not self._settle():
            return
        self._familiar, self._rolled = familiar, None
        self.outcome.show_result(None)
        longer = (*self.declared, *declarations(self._sheet, action))
        if action.ready.adds_to:
            self._join(action)
        elif len(longer) > MOST_ACTIONS:
            self._binding.editor.status_message.emit(f"A queue holds at most {MOST_ACTIONS} actions.")
        else:
            self._declare(longer)
            self.table.clearSelection()
            QTimer.singleShot(0, self, lambda: reveal(self.table, self.table.height() - ROW_HEIGHT, ROW_HEIGHT))

    def _join(self, addition: QueueAction) -> None:
        if declared := joined(self.declared, addition, self.table.selected):
            self._declare(declared)
        else:
            self._show()
            self.dice_input.warn(f"{addition.name} adds to another action. First queue one that can take it.")

    def _declare(self, declared: Sequence[Declared]) -> None:
        self._declared[self._character, self._familiar] = tuple(declared)
        self._show()

    def _change(self, at: int, changed: Declared) -> None:
        self._declare((*self.declared[:at], changed, *self.declared[at + 1 :]))

    def _set_target(self, at: int, target: int) -> None:
        self._change(at, replace(self.declared[at], target=None if target == self.target.value() else target))

    def _raise_td(self, at: int, td: int) -> None:
        self._change(at, replace(self.declared[at], td_stamina=max(td - (self.plan.lines[at].base_td or td), 0)))

    def _remove(self, at: int) -> None:
        self._declare(self.declared[:at] + self.declared[at + 1 :])

    def _move_earlier(self) -> None:
        if at := self.table.selected:
            declared = self.declared
            self._declare((*declared[: at - 1], declared[at], declared[at - 1], *declared[at + 1 :]))
            self.table.selectRow(at - 1)

    def put_away(self) -> None:
        """Clears the rolled dice. A queue that is not rolled yet stays."""
        self._pass_over()
        self._rolled = None
        self.outcome.show_result(None)
        self._show()

    def _settle(self) -> bool:
        """Rolls the damage that is still owed. Returns False if it has to wait for the player's real dice."""
        if self._is_owed and self._rolled and self._damage:
            if self._remark and self._damage.sides and not self.dice_input.field.text():
                self.dice_input.warn("First type or roll the damage, or choose Next queue to leave it out.")
                self.dice_input.field.setFocus()
            else:
                self.dice_input.throw()
            return not self._is_owed
        return True

    def _pass_over(self) -> None:
        """Logs the owed damage as it stands: its amount if it takes no dice, or else that it was not rolled."""
        if self._is_owed and self._rolled and self._damage:
            flat = None if self._damage.sides else self._damage.resolve(())
            self._log.add(self._damage.title, flat if flat and not flat.edit else Result("Not rolled", "ink", ""))
        self._is_owed = False

    def _next(self) -> None:
        if self._damage and not self._damage.sides:
            self._settle()
        self._begin_with(())

    def _repeat(self) -> None:
        was_owed = self._is_owed
        if self._settle():
            result = self.outcome.result if was_owed else None
            self._begin_with(repeated(self._binding.character, self._last_rolled))
            self.outcome.show_result(result)

    def _begin_with(self, declared: tuple[Declared, ...]) -> None:
        self._declared[self._character, self._familiar] = declared
        self.stamina.setValue(self._last_stamina if declared else 0)
        self.put_away()
        self.dice_input.button.setFocus()

    def _follow(self, sheet: Sheet[Being]) -> None:
        if sheet.character.id != self._character:
            self._character, self._familiar, self._rolled = sheet.character.id, False, None
            self._is_owed = False
            self.stamina.setValue(0)
            self.outcome.show_result(None)
        self._familiar = self._familiar and sheet.character.bonded is not None
        self._show()

    def _take_answers(self) -> str:
        """Asks for the figures of the first queued action that has unread ones. Says what is wrong with an answer."""
        self._sheet = sheet = self._binding.sheet
        names = {action.name for declared in self.declared for action in (declared.action, *declared.added)}
        source = next((own.source for own in sheet.actions if own.name in names and own.source.unread), None)
        self.unread.ask(sheet, source)
        try:
            self._sheet = self.unread.sheet_for_roll(sheet)
        except DiceError as error:
            return str(error)
        return ""

    def _remember(self) -> None:
        self._binding.apply("Remember a figure", self.unread.remembered)

    def _update_actions(self) -> None:
        """Updates the queue from the character: a new rank shows in it, and a skill that is gone leaves it."""
        sheet = self._sheet
        others = other_actions(sheet, self._familiar)
        every = [*queue_actions(sheet, self._familiar), *others]
        known = {(action.group, action.title): action for action in every}

        def fresh(action: QueueAction) -> QueueAction | None:
            return action if action in every else known.get((action.group, action.title))  # weapons may share a name

        self._declared[self._character, self._familiar] = tuple(
            replace(declared, action=action, added=tuple(filter(None, map(fresh, declared.added))))
            for declared in self.declared
            if (action := fresh(declared.action))
        )
        self.others.offer({action: f"{action.name} ({action.pace})" for action in others})
        self.others.setCurrentIndex(-1)

    def _show(self) -> None:
        familiar, rolled = self._binding.character.bonded, self._rolled
        self.title.setText(brief(f"{familiar.title}’s queue", 30) if familiar and self._familiar else "Action queue")
        for widget in (self.table, self._declaring, self.others, self.earlier, self.clear):
            widget.setVisible(rolled is None)
        for other in (self.throws, self._placing, self.next):
            other.setVisible(rolled is not None)
        self.repeat.setVisible(bool(self._last_rolled) and not self.declared)
        if rolled:
            self.unread.hide()
            self._show_rolled(rolled)
        else:
            trouble = self._take_answers()
            self._update_actions()
            self._show_plan(self.plan)
            if trouble:
                self.dice_input.load(None, warning=trouble)

    def _show_plan(self, plan: QueuePlan) -> None:
        self.table.set_rows(plan.lines)
        odds = plan.odds()
        self.chart.show_odds(odds)
        self.summary.setText(sentences(plan.summary, odds.headline) if plan.lines else "")
        verb = "Roll" if plan.sides or not plan.lines else "Act"
        warning = sentences(unread.question(self.unread.answers), plan.warning)
        self.dice_input.load(plan.sides if plan.lines else None, verb, warning)
        self.dice_input.name_totals([f"of {line.name}" for line in plan.lines if line.rolls])
        self.clear.setEnabled(bool(plan.lines))
        self.earlier.setEnabled(len(plan.lines) > 1)

    def _show_rolled(self, rolled: Rolled) -> None:
        self.title.setText(f"{self.title.text()}: {rolled.result().outcome}")
        self.throws.set_rows(rolled.throws)
        self.throws.setVisible(bool(rolled.throws))
        self.for_another.setVisible(rolled.heals)
        self.suggest.setVisible(bool(rolled.stamina))
        self.suggest.setEnabled(rolled.throws != rolled.suggested().throws)
        best = "" if self.suggest.isEnabled() else "Placed for the most hits"
        left = f"{rolled.unplaced} of {rolled.stamina} unplaced"
        self.summary.setText(sentences(best, left) if rolled.stamina else f"It cost {rolled.cost}.")
        try:
            self._damage, trouble = rolled.damage(self.dr.value(), not self.for_another.isChecked()), ""
        except DiceError as error:
            self._damage, trouble = None, str(error)
        damage = None if self._has_healed else self._damage
        self._placing.setVisible(bool(self._damage or rolled.stamina))
        self.chart.show_odds(damage.odds if damage else Odds())
        self.dice_input.load(damage.sides if damage else None, damage.verb if damage else "Damage", trouble)
        if damage:
            self.dice_input.take_totals(damage)

    def _deal(self, damage: Roll, faces: Faces) -> None:
        result, self._is_owed = damage.resolve(faces), False
        self._log.add(damage.title, result, self.dice_input.remark)
        if result.edit:
            self._has_healed = True
            self._binding.apply("Heal from a queue", result.edit)
            self._show()
        self.outcome.show_result(result)
        self.next.setFocus()

    def _thrown(self, faces: Faces, totals: Sequence[int] = ()) -> None:
        self.table.finish_editing()
        if self._rolled and self._damage:
            self._deal(self._damage, faces)
            return
        plan, self._logged, self._remark, self._has_healed = self.plan, None, self.dice_input.remark, False
        whose = (self._character, self._familiar)
        self._last[whose], self._declared[whose], self._last_stamina = self.declared, (), plan.queue.stamina
        rolled = plan.roll(faces, totals)
        self._place(rolled)
        self.stamina.setValue(0)
        self.for_another.setChecked(False)
        self._binding.apply("Pay for a queue", plan.pay)
        self._is_owed = self._damage is not None
        if not self._damage and (len(rolled.throws) < len(rolled.lines) or any(throw.hits for throw in rolled.throws)):
            self.outcome.show_result(rolled.result())
        (self.dice_input.button if self._damage else self.next).setFocus()

    def _place_on(self, at: int, stamina: int) -> None:
        if self._rolled:
            self._place(self._rolled.place(at, stamina))

    def _place(self, rolled: Rolled) -> None:
        """Shows and logs the rolled queue. Placing stamina again rewrites the same line of the log."""
        self._rolled, familiar = rolled, self._binding.character.bonded
        title = f"{familiar.title}’s queue" if familiar and self._familiar else "Action queue"
        self._logged = self._log.add(title, rolled.result(), self._remark, self._logged)
        self.outcome.show_result(None)
        self._show()
