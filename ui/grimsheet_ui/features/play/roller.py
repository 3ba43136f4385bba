"""Sets up one roll, shows its chances, rolls it, and offers what may follow."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from grimsheet.core.actions.dice import DiceError, Faces
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play import unread
from grimsheet.play.rolls import Odds, Roll, Rollable, sentences, with_flat_damage
from grimsheet_ui.features.play.chart import Chart
from grimsheet_ui.features.play.log import Log
from grimsheet_ui.features.play.tracks import GaugeRow
from grimsheet_ui.fields.dice.roll_controls import RollControls
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, column, order_tabs, row
from grimsheet_ui.widgets.text import brief, label, literal, say, tip

MOST_FOLLOWING = 4
TITLE_LIMIT, TEXT_LIMIT, SITUATION_LIMIT = 32, 240, 360


class _Controls(RollControls):
    """Asks only for the height that it needs, so that a long result gives way and Roll stays in view."""

    def hasHeightForWidth(self) -> bool:
        return False  # or the page would grow to the height that it prefers

    def minimumSizeHint(self) -> QSize:
        layout = self.layout()
        assert layout
        least = layout.totalMinimumSize()
        return least.expandedTo(QSize(0, layout.totalMinimumHeightForWidth(max(self.width(), least.width()))))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()


class Roller(QFrame):
    prepared = Signal()

    def __init__(self, binding: CharacterBinding, log: Log, look_up: Callable[[Sheet, str], Rollable | None]) -> None:
        """`look_up` finds a rollable by its key, on another sheet than the one that is shown."""
        super().__init__()
        self._binding, self._log, self._look_up = binding, log, look_up
        self.rollable: Rollable | None = None
        self._following: tuple[Roll, ...] = ()
        self._waiting: Roll | None = None  # a following roll that waits for real dice, which an edit must not undo
        # Whether the ticks are still those of a failed roll, which a second try uses and a new roll cannot.
        self.holding = False
        self.setProperty("role", "card")
        self.setAccessibleName("Roll")
        self.title, self.text = label(role="heading"), label(role="muted", wrap=True)
        self.title.setMinimumWidth(40)
        self.chart, self.uses = Chart(), GaugeRow(binding)
        self.then = [button("", partial(self._roll_following, at)) for at in range(MOST_FOLLOWING)]
        following = QGridLayout()
        for at, then_button in enumerate(self.then):
            following.addWidget(then_button, at // 2, at % 2)
            then_button.setMinimumWidth(48)  # many long ones must not widen the page
            then_button.installEventFilter(self)
        self.controls = _Controls(binding.editor.random, column(self.chart, STRETCH), following)
        self.options, self.outcome, self.dice_input = (
            self.controls.options,
            self.controls.outcome,
            self.controls.dice_input,
        )
        self.chart.headline.hide()
        self.chart.hide()
        self.show_chart = button("Chances", role="quiet")
        self.show_chart.setAccessibleName("Show the chances")
        self.show_chart.setStyleSheet("padding: 2px 8px")
        self.show_chart.setCheckable(True)
        self.show_chart.toggled.connect(self._show_words)
        heading = row((self.title, 1), self.show_chart)
        self.setLayout(column(heading, self.text, self.uses, (self.controls, 1), gap=4, margin=8))
        self.controls.changed.connect(self._options_changed)
        self.controls.made.connect(self._resolve)
        self.controls.unread.remember_wanted.connect(self._remember)
        self._offer_following(())

    @property
    def roll(self) -> Roll | None:
        return self.controls.roll

    def show_rollable(self, rollable: Rollable, afresh: bool = False) -> None:
        """Sets up a roll. `afresh` is true when the user has turned to it, and false when the character has changed."""
        self.rollable = rollable
        self.controls.unread.ask(self._binding.sheet, unread.source_of(rollable.action))
        limit = SITUATION_LIMIT if rollable.action and rollable.action.situation else TEXT_LIMIT
        limit -= max((len(answer.words) for answer in self.controls.unread.answers), default=0) // 2  # they share room
        self.text.setText(brief(rollable.about, max(limit, TEXT_LIMIT // 2)))
        self.title.setToolTip(tip(rollable.text))
        self.uses.setVisible(rollable.gauge is not None)
        if rollable.gauge:
            self.uses.show_gauge(rollable.gauge)
        if afresh:
            self.holding = False
        if not self.holding:
            self._offer_options(afresh)
        if afresh:
            self.dice_input.field.clear()
            self.put_away()
        if not self._waiting:
            self._prepare_roll()

    def throw(self) -> None:
        """Rolls at once, unless there is a warning to read or a figure to give."""
        if self.holding:
            self.put_away()
        if not self.controls.unread.focus_question() and self.roll and not self.roll.warning:
            self.dice_input.throw()

    def _offer_options(self, afresh: bool = False) -> None:
        assert self.rollable is not None
        options = self.rollable.options
        with suppress(DiceError):  # the roll says what is wrong with an answer
            options = self._answered(self.rollable).options
        if self.options.offer(options, afresh):
            order_tabs(self)

    def put_away(self) -> None:
        """Clears the last result and the rolls that could have followed it. The log keeps the result."""
        self.outcome.show_result(None)
        self._offer_following(())
        self._show_words()
        if self.holding:
            self._release()
        elif self._waiting:
            self._prepare_roll()

    def _release(self) -> None:
        self.holding = False
        self._offer_options()
        self.options.untick()
        self._prepare_roll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Rolls when Enter is pressed in one of the roll's own fields."""
        focused = self.focusWidget()
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat()
        if entered and focused and self.controls.isAncestorOf(focused):
            self.dice_input.throw()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Shows the chances of a follow-up roll while its button is pointed at or has the focus."""
        following = dict(zip(self.then, self._following, strict=False))
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn) and watched in following:
            self._show_odds(
                self._as_shown(next(roll for then_button, roll in following.items() if then_button is watched)).odds
            )
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut) and self.roll:
            self._show_odds(self.roll.odds)
        return False

    def _as_shown(self, following: Roll) -> Roll:
        return following.again(self.options.values()) if following.again else following

    def _options_changed(self) -> None:
        if not self.holding and self.controls.unread.answers:  # an answer may need a field, such as a rank
            self._offer_options()
        if self._waiting and self._waiting.again:
            self._load(self._as_shown(self._waiting))
        else:
            self._prepare_roll()

    def _answered(self, rollable: Rollable) -> Rollable:
        """Returns the rollable with the unread figures that were typed for it."""
        sheet = self.controls.unread.sheet_for_roll(self._binding.sheet)
        return rollable if sheet is self._binding.sheet else self._look_up(sheet, rollable.key) or rollable

    def _remember(self) -> None:
        if self.rollable:
            self._binding.apply(f"Remember a figure of {self.rollable.name}", self.controls.unread.remembered)

    def _prepare_roll(self) -> None:
        assert self.rollable is not None
        self._waiting = None
        try:
            self._load(self._answered(self.rollable).roll(**self.options.values()))
        except DiceError as error:
            self.title.setText(brief(self.rollable.name, TITLE_LIMIT))
            self.controls.unload(warning=str(error))
            self._show_odds(Odds())
        if self.holding:
            self.dice_input.load((), "Let it stand")
        self.prepared.emit()

    def _show_odds(self, odds: Odds) -> None:
        say(self.controls.chance, odds.headline)
        self.chart.show_odds(odds)
        self.show_chart.setEnabled(bool(odds.chances))

    def _show_words(self) -> None:
        """Shows the roll's text and working, unless a result or the chart needs their room."""
        self.chart.setVisible(self.show_chart.isChecked())
        is_free = self.outcome.isHidden() and self.chart.isHidden()
        for words in (self.text, self.controls.working):
            words.setVisible(is_free and bool(words.text()))

    def _load(self, roll: Roll) -> None:
        self.title.setText(brief(roll.title, TITLE_LIMIT))
        self.controls.load(roll)
        self._show_odds(roll.odds)
        self._show_words()

    def _offer_following(self, following: tuple[Roll, ...]) -> None:
        self._following = following
        if any(then_button.hasFocus() for then_button in self.then):
            self.dice_input.button.setFocus()
        for at, then_button in enumerate(self.then):
            then_button.setVisible(at < len(following))
            then_button.setText(literal(following[at].verb) if at < len(following) else "")

    def _roll_following(self, at: int) -> None:
        """Makes a roll that follows the last one. Whoever rolled real dice is asked for them again."""
        following = self._following[at]
        roll = self._as_shown(following)
        self._load(roll)
        if self.dice_input.real and roll.sides and not self.dice_input.field.text():
            self._waiting = following
            self._offer_following(())
            self.dice_input.field.setFocus()
        else:
            self.dice_input.throw()

    def _resolve(self, roll: Roll, faces: Faces) -> None:
        if self.holding and not faces and not self.dice_input.real:
            self.put_away()
            return
        result = with_flat_damage(roll.resolve(faces))
        working = roll.working if faces and roll.working not in result.detail else ""
        self._log.add(roll.title, result, sentences(working, self.dice_input.remark))
        self.holding = any(following.again for following in result.then)
        if result.edit:
            self._binding.apply(f"{roll.title}: {result.outcome}", result.edit)
        if self.holding and self.rollable and not self.options.is_as_offered(self.rollable.options):
            self._prepare_roll()
        else:
            self._release()
        self.outcome.show_result(result)
        self.show_chart.setChecked(False)
        self._show_words()
        self._offer_following(result.then)
