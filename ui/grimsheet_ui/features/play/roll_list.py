"""The list of what can be rolled."""

from collections.abc import Iterable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from grimsheet.core.actions.amounts import with_unit, worded
from grimsheet.frozen import frozen
from grimsheet.play.action_facts import further_facts
from grimsheet.play.listing import chance
from grimsheet.play.rolls import Rollable
from grimsheet.text.words import capitalized, dotted
from grimsheet_ui.fields.dice.action_row import ACTION_HEIGHT, CHANCE_WIDTH, SITUATION_HEIGHT, ActionRow, chance_text
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.theme.fonts import sans
from grimsheet_ui.theme.icons import draw_icon
from grimsheet_ui.widgets.lists import RIGHT, DrawnList, draw_text
from grimsheet_ui.widgets.rows_model import Column, RowsModel

LEAST_WIDTH = 200
LINE_HEIGHT = 27
_ICON = 28


@frozen(slots=True)
class RollListItem:
    key: str  # empty for a heading
    group: str
    name: str
    facts: str = ""
    about: str = ""
    icon: str = "dice"
    amount: str = ""  # its damage or healing
    uses: str = ""  # "2 / 3"
    chance: str = ""
    is_action: bool = False  # drawn large
    is_spent: bool = False
    is_below: bool = False  # a situation of the action above it
    words: str = ""  # a situation's own, which are then drawn in place of its name

    @property
    def spoken(self) -> str:
        return " ".join(filter(None, (self.name, self.facts, self.amount, self.uses, self.chance)))


def line_for(rollable: Rollable) -> RollListItem:
    action, gauge = rollable.action, rollable.gauge
    uses = gauge.text if gauge else ""
    amounts = []
    situation = action.situation if action else None  # its facts hold its amounts
    if action and not situation and action.damage and action.damage != rollable.facts:
        is_bare = action.damage[-1] in "0123456789" or "[" in action.damage
        damage = with_unit(action.damage, "damage") if is_bare else action.damage
        amounts.append(("+" if action.adds_to else "") + damage)
    if action and not situation and action.heals and action.heals != rollable.facts:
        amounts.append(f"heals {worded(action.heals)}")
    amounts += further_facts(action) if action and not situation else []
    return RollListItem(
        rollable.key,
        rollable.group,
        rollable.name,
        "" if rollable.facts == uses else rollable.facts,
        rollable.about,
        amount=dotted(*amounts),
        uses=uses,
        chance=chance_text(chance(rollable)),
        is_action=bool(action or gauge),
        is_spent=gauge is not None and gauge.value <= 0,
        is_below=rollable.is_below,
        words=action.row_words if action and rollable.is_below else "",
    )


class RollList(DrawnList[RollListItem]):
    """The list of rolls. A click or an arrow key selects a line; its icon, a double click or Enter acts on it."""

    turned = Signal(object)  # to a RollListItem
    acted = Signal(object)

    def __init__(self) -> None:
        spoken = Column[RollListItem]("", lambda line: line.spoken, tooltip=lambda line: line.about)
        super().__init__("What to roll", RowsModel([spoken]), _draw, _height)
        self.setMinimumWidth(LEAST_WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.chosen.connect(lambda at: self._act(self.rows[at]))

    def offer(self, lines: Iterable[RollListItem], key: str = "") -> RollListItem:
        """Lists the lines under their groups' headings. Selects and returns the one with `key`, or else the first."""
        rows: list[RollListItem] = []
        for line in lines:
            if not rows or rows[-1].group != line.group:
                rows.append(RollListItem("", line.group, line.group))
            rows.append(line)
        if self.source.set_rows(rows):
            self.doItemsLayout()
        at = next((at for at, line in enumerate(rows) if key and line.key == key), 1)
        self.setCurrentIndex(self.source.index(at, 0))
        return rows[at]

    def _act(self, line: RollListItem) -> None:
        if line.key:
            self.acted.emit(line)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid() or not self.rows[index.row()].key:
            return
        self.setCurrentIndex(index)
        line = self.rows[index.row()]
        self.turned.emit(line)
        # What only joins a list is not worth a second click.
        if line.icon == "plus" or event.position().x() > self.viewport().width() - _ICON:
            self._act(line)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        line = self.rows[index.row()] if index.isValid() else None
        if line and (line.icon == "plus" or event.position().x() <= self.viewport().width() - _ICON):
            self._act(line)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():  # a drag would move the mark without turning to the line
            super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        at = self.currentIndex().row()
        if at != before:
            if not self.rows[at].key:
                moving_up = at > 0 and at == before - 1
                at += -1 if moving_up else 1
                self.setCurrentIndex(self.source.index(at, 0))
            self.turned.emit(self.rows[at])


def _height(line: RollListItem, _width: int) -> int:
    if line.is_below:
        return SITUATION_HEIGHT
    return ACTION_HEIGHT if line.is_action else LINE_HEIGHT


def _draw(painter: QPainter, box: QRect, line: RollListItem, colors: Colors) -> None:
    if not line.key:
        draw_text(painter, box.adjusted(8, 6, 0, 0), line.name.upper(), sans(11, bold=True), colors.muted)
        return
    room = box.adjusted(8, 0, -_ICON, 0)
    if line.is_action:
        facts = dotted(line.facts, line.amount) or line.about
        drawn = ActionRow(
            capitalized(line.words) or line.name, facts, line.uses, line.chance, line.is_spent, line.is_below
        )
        drawn.draw(painter, room, colors, colors.ink)
    else:
        _draw_check(painter, room, line, colors)
    draw_icon(painter, line.icon, QRect(box.right() - 22, box.center().y() - 8, 18, 18), colors.accent)


def _draw_check(painter: QPainter, room: QRect, line: RollListItem, colors: Colors) -> None:
    if line.chance:
        draw_text(painter, room, line.chance, sans(13), colors.ink, RIGHT)
        room = room.adjusted(0, 0, -CHANCE_WIDTH, 0)
    draw_text(painter, room, line.facts, sans(13), colors.muted, RIGHT)
    room.setRight(room.right() - painter.fontMetrics().horizontalAdvance(line.facts) - 6)
    draw_text(painter, room, line.name, sans(), colors.ink)
