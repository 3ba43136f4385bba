"""The queue builder: declare actions and stamina, roll, then place the stamina on the dice."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from grimsheet.core.dice import DiceError, Faces
from grimsheet.core.sheet import Sheet
from grimsheet.games.daemonia.actions import Action, Pace, other_actions, standard_actions
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.odds import hit_chances
from grimsheet.games.daemonia.queue import MOST_ACTIONS, Declared, PlannedAction, Queue, QueuePlan, Rolled, Throw
from grimsheet.library.rolls import Logged
from grimsheet.play.rolls import AMOUNTS, MODIFIERS, Odds, Roll, percent, sentences
from grimsheet.text.words import number, signed
from grimsheet_ui.features.play.chart import Chart
from grimsheet_ui.features.play.dice_input import REAL, DiceInput, ResultView
from grimsheet_ui.features.play.log import Log
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, button, tool
from grimsheet_ui.widgets.layout import STRETCH, column, labelled, panel, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label

STAMINA = range(1000)
CENTER = Qt.AlignmentFlag.AlignCenter
REMOVE = 7  # the column whose cross takes an action out


class QueuePanel(QFrame):
    def __init__(self, binding: CharacterBinding[Being], log: Log) -> None:
        super().__init__()
        self._binding, self._log = binding, log
        self._character: str | None = None
        self._declared: dict[tuple[str | None, bool], tuple[Declared, ...]] = {}  # by character, and its familiar
        self._familiar = False
        self._rolled: Rolled | None = None
        self._damage: Roll | None = None
        self._logged: Logged | None = None
        self._real = False
        self.setProperty("role", "card")
        self.setAccessibleName("Action queue")
        self.title, self.summary = label(role="heading"), label(role="muted", wrap=True)
        self.chart, self.outcome = Chart(), ResultView()
        self.again = button("Next queue", self._declare_again)
        self.dice_input = DiceInput(binding.editor.random)
        self.dice_input.thrown.connect(self._thrown)
        binding.previews(self.dice_input.button, lambda: None if self._rolled else ("The queue’s cost", self.plan.pay))
        self._build_declaring()
        self._build_placing()
        left = column(self._declaring, self._placing, self.summary, STRETCH, self.dice_input, gap=4)
        heading = row((self.title, 1), self.others, self.earlier, self.clear, self.again, gap=4)
        body = column(
            heading, self.table, self.throws, row((left, 1), column(self.chart, STRETCH), gap=16), self.outcome, gap=6
        )
        body.setContentsMargins(16, 10, 16, 10)
        self.setLayout(body)
        binding.watch(self._follow)

    def _build_declaring(self) -> None:
        self.table = TableView[PlannedAction](
            "Queue",
            [
                Column("Action", lambda line: line.action.name, tooltip=lambda line: line.action.text),
                Column("Penalty", _penalty, 74, tone=lambda line: "bad" if line.penalty else "muted", align=CENTER),
                Column("Roll", lambda line: _if_rolled(line, f"d20{signed(line.modifier - line.penalty)}"), 66),
                Column(
                    "Against",
                    lambda line: _if_rolled(line, line.target),
                    58,
                    self._set_target,
                    span=AMOUNTS,
                    align=CENTER,
                ),
                Column("Chance", _chance_without_stamina, 56, tooltip=lambda _: "Without stamina.", align=CENTER),
                Column("TD", lambda line: line.td, 44, self._raise_td, span=STAMINA, tooltip=_td_tooltip, align=CENTER),
                Column("Cost", _cost, 84, tooltip=lambda line: line.cost, tone=lambda _: "muted"),
                Column("", lambda _: "×", 26, bold=True, tooltip=lambda _: "Take it out of the queue", align=CENTER),
            ],
            empty="Click attacks, skills and spells on the left to queue them.",
        )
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
        fields = (self.target, self.modifier, self.stamina)
        for field in fields:
            field.valueChanged.connect(self._show)
        self._declaring = panel(row(*((labelled(field.accessibleName(), field), 1) for field in fields)))

    def _build_placing(self) -> None:
        self.throws = TableView[Throw](
            "Dice of the queue",
            [
                Column("Action", lambda one: one.line.action.name),
                Column("d20", lambda one: one.face, 48, align=CENTER, bold=True),
                Column("Roll", lambda one: signed(one.line.modifier - one.line.penalty), 52, align=CENTER),
                Column(
                    "Stamina",
                    lambda one: one.placed if one.line.takes_stamina else None,
                    72,
                    lambda at, stamina: self._place(self._rolled.place(at, stamina)) if self._rolled else None,
                    span=STAMINA,
                    tone=lambda _: "accent",
                    tooltip=lambda one: "Click to place stamina." if one.line.takes_stamina else "It takes no stamina.",
                    align=CENTER,
                    bold=True,
                ),
                Column("Total", lambda one: number(one.total), 52, align=CENTER, bold=True),
                Column("Against", lambda one: one.line.target, 60, align=CENTER),
                Column(
                    "Result", lambda one: one.verdict, 72, tone=lambda one: "good" if one.hits else "bad", bold=True
                ),
                Column("TD", lambda one: _td_before_damage(one.line) if one.hits else "", 104),
            ],
        )
        self.suggest = button(
            "Place for most hits", lambda: self._place(self._rolled.suggested()) if self._rolled else None
        )
        self.dr = SpinBox("Target’s DR", AMOUNTS)
        self.dr.valueChanged.connect(self._show)
        self._placing = panel(row((labelled("Target’s DR", self.dr), 1), column(STRETCH, self.suggest)))

    @property
    def declared(self) -> tuple[Declared, ...]:
        return self._declared.get((self._character, self._familiar), ())

    @property
    def plan(self) -> QueuePlan:
        values = (self.target.value(), self.modifier.value(), self.stamina.value())
        return QueuePlan(self._binding.sheet, Queue(self.declared, *values, self._familiar))

    def add(self, action: Action, familiar: bool) -> None:
        """Adds an action to the queue. After a roll, it begins a new queue."""
        self._familiar, fresh, self._rolled = familiar, self._rolled is not None, None
        self.outcome.show_result(None)
        if len(self.declared) >= MOST_ACTIONS and not fresh:
            self._binding.editor.status_message.emit(f"A queue holds at most {MOST_ACTIONS} actions.")
        self._declare(((Declared(action),) if fresh else (*self.declared, Declared(action)))[:MOST_ACTIONS])

    def _declare(self, declared: Sequence[Declared]) -> None:
        self._declared[self._character, self._familiar] = tuple(declared)
        self._show()

    def _change(self, at: int, changed: Declared) -> None:
        self._declare((*self.declared[:at], changed, *self.declared[at + 1 :]))

    def _set_target(self, at: int, target: int) -> None:
        self._change(at, replace(self.declared[at], target=None if target == self.target.value() else target))

    def _raise_td(self, at: int, td: int) -> None:
        self._change(at, replace(self.declared[at], td_stamina=max(td - (self.declared[at].action.td or td), 0)))

    def _remove(self, at: int) -> None:
        self._declare(self.declared[:at] + self.declared[at + 1 :])

    def _move_earlier(self) -> None:
        if at := self.table.selected:
            declared = self.declared
            self._declare((*declared[: at - 1], declared[at], declared[at - 1], *declared[at + 1 :]))
            self.table.selectRow(at - 1)

    def put_away(self) -> None:
        """Clears the rolled dice, and keeps the same actions declared."""
        self._rolled = None
        self.outcome.show_result(None)
        self._show()

    def _declare_again(self) -> None:
        self.put_away()
        self.dice_input.button.setFocus()

    def _follow(self, sheet: Sheet[Being]) -> None:
        if sheet.character.id != self._character:
            self._character, self._familiar, self._rolled = sheet.character.id, False, None
            self.stamina.setValue(0)
            self.outcome.show_result(None)
        self._familiar = self._familiar and sheet.character.bonded is not None
        self._show()

    def _update_actions(self) -> None:
        """A queue follows the character: a new rank shows in it, and a skill that is gone leaves it."""
        sheet = self._binding.sheet
        others = other_actions(sheet, self._familiar)
        every = [*standard_actions(sheet, self._familiar), *others]
        known = {(one.group, one.name): one for one in every}
        # Two weapons may share a name.
        fresh = [
            (one, one.action if one.action in every else known.get((one.action.group, one.action.name)))
            for one in self.declared
        ]
        self._declared[self._character, self._familiar] = tuple(replace(one, action=new) for one, new in fresh if new)
        self.others.offer({one: f"{one.name} ({one.pace})" for one in others})
        self.others.setCurrentIndex(-1)

    def _show(self) -> None:
        familiar, rolled = self._binding.character.bonded, self._rolled
        self.title.setText(brief(f"{familiar.title}’s queue", 30) if familiar and self._familiar else "Action queue")
        for widget in (self.table, self._declaring, self.others, self.earlier, self.clear):
            widget.setVisible(rolled is None)
        for other in (self.throws, self._placing, self.again):
            other.setVisible(rolled is not None)
        if rolled:
            self._show_rolled(rolled)
        else:
            self._update_actions()
            self._show_plan(self.plan)

    def _show_plan(self, plan: QueuePlan) -> None:
        self.table.set_rows(plan.lines)
        self.chart.show_odds(plan.odds())
        self.summary.setText(f"It costs {plan.cost}." if plan.lines else "")
        self.dice_input.load(
            plan.sides if plan.lines else None, "Roll" if plan.sides or not plan.lines else "Act", plan.warning
        )
        self.clear.setEnabled(bool(plan.lines))
        self.earlier.setEnabled(len(plan.lines) > 1)

    def _show_rolled(self, rolled: Rolled) -> None:
        self.title.setText(f"{self.title.text()}: {rolled.result().outcome}")
        self.throws.set_rows(rolled.throws)
        self.suggest.setEnabled(rolled.throws != rolled.suggested().throws)
        best = "" if self.suggest.isEnabled() else "Placed for the most hits"
        left = f"{rolled.unplaced} of {rolled.plan.queue.stamina} unplaced"
        self.summary.setText(sentences(best, left) if rolled.plan.queue.stamina else f"It cost {rolled.plan.cost}.")
        try:
            self._damage, trouble = rolled.damage(self.dr.value()), ""
        except DiceError as error:
            self._damage, trouble = None, str(error)
        damage = self._damage
        self.chart.show_odds(damage.odds if damage else Odds())
        self.dice_input.load(damage.sides if damage else None, damage.verb if damage else "Damage", trouble)

    def _thrown(self, faces: Faces) -> None:
        self.table.finish_editing()
        if self._rolled and self._damage:
            result = self._damage.resolve(faces)
            self._log.add(self._damage.title, result, REAL if self.dice_input.real else "")
            self.outcome.show_result(result)
        else:
            plan, self._logged, self._real = self.plan, None, self.dice_input.real
            self._place(plan.roll(faces))
            self._binding.apply("Pay for a queue", plan.pay)
            (self.dice_input.button if self._damage else self.again).setFocus()

    def _place(self, rolled: Rolled) -> None:
        """Shows and logs the rolled queue. Placing stamina again rewrites the same line of the log."""
        self._rolled, familiar = rolled, self._binding.character.bonded
        title = f"{familiar.title}’s queue" if familiar and self._familiar else "Action queue"
        self._logged = self._log.add(title, rolled.result(), REAL if self._real else "", self._logged)
        self.outcome.show_result(None)
        self._show()


def _if_rolled(line: PlannedAction, value: object) -> object:
    return value if line.action.rolls else None


def _penalty(line: PlannedAction) -> str:
    if line.pace is Pace.STANDARD:
        return number(-line.penalty)
    return "move" if line.pace is Pace.MOVEMENT else "extra"


def _chance_without_stamina(line: PlannedAction) -> object:
    return _if_rolled(line, percent(hit_chances([line.need], 0)[1]))


def _cost(line: PlannedAction) -> str:
    stamina, health = line.stamina + line.td_stamina, line.action.health
    parts = []
    if stamina:
        parts.append(f"{stamina} st")
    elif line.action.stamina:
        parts.append("free")
    if health:
        parts.append(f"{health} hp")
    return ", ".join(parts)


def _td_before_damage(line: PlannedAction) -> str:
    if line.td is None:
        return ""
    return f"{line.td} + damage" if line.action.damage else str(line.td)


def _td_tooltip(line: PlannedAction) -> str:
    return "" if line.td is None else f"TD {_td_before_damage(line)} to resist. Each point more costs 1 stamina."
