"""Daemonia's Play page, where actions in the list of rolls are added to a queue."""

from dataclasses import replace
from typing import Any

from grimsheet.core.actions.amounts import worded
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.play.odds import hit_chances
from grimsheet.games.daemonia.play.queue import Declared, Queue, QueuePlan
from grimsheet.games.daemonia.play.situations import queue_actions
from grimsheet.games.daemonia.rules.queue_action import QueueAction
from grimsheet.play.listing import attack_spells_first, heading_of
from grimsheet.text.words import dotted, signed
from grimsheet_ui.features.play.page import PlayPage
from grimsheet_ui.features.play.roll_list import RollListItem
from grimsheet_ui.fields.dice.action_row import chance_text
from grimsheet_ui.games.daemonia.play_queue import QueuePanel
from grimsheet_ui.state.binding import CharacterBinding

QUEUE_WIDTH = 540


class QueuePage(PlayPage):
    def __init__(self, binding: CharacterBinding[Being]) -> None:
        super().__init__(binding)
        self._actions: dict[str, tuple[QueueAction, bool]] = {}
        self.queue = QueuePanel(binding, self.log)
        self.panels.insertWidget(0, self.queue, 1)
        for card in (self.queue, self.roller):  # or the list would change width as the queue comes and goes
            card.setMinimumWidth(QUEUE_WIDTH)
        for field in (self.queue.target, self.queue.modifier):
            field.valueChanged.connect(lambda: self.follow(binding.sheet))

    def lines(self, sheet: Sheet[Any]) -> list[RollListItem]:
        self._actions = {}
        lines: list[RollListItem] = []
        for_familiar = [False, True] if sheet.character.bonded else [False]
        for familiar in for_familiar:
            for action in attack_spells_first(queue_actions(sheet, familiar), lambda queued: queued.ready):
                key = f"action {len(lines)}"
                self._actions[key] = (action, familiar)
                group = f"{sheet.character.bonded.title}’s queue" if familiar else heading_of(action.ready)
                lines.append(replace(_line(key, group, action), chance=self._chance(sheet, action, familiar)))
        queued = {(heading_of(action.ready), action.name) for action, _ in self._actions.values()}
        others = [line for line in super().lines(sheet) if (line.group, line.name) not in queued]
        for line in others:  # a situation that takes no place in a queue still stands under its action
            row = self._rollables[line.key].action
            above = [at for at, other in enumerate(lines) if row and self._is_of_same_owner(row, other)]
            if above and row and row.situation:
                lines.insert(
                    above[-1] + 1, replace(line, group=lines[above[-1]].group, is_below=True, words=row.row_words)
                )
            else:
                lines.append(line)
        return lines

    def _is_of_same_owner(self, situation: ReadyAction, line: RollListItem) -> bool:
        action = self._actions[line.key][0].ready if line.key in self._actions else self._rollables[line.key].action
        return action is not None and situation.is_part_of(action.owner or action)

    def _chance(self, sheet: Sheet[Any], action: QueueAction, familiar: bool) -> str:
        """As a queue's first action, without stamina."""
        if action.ready.to_hit is None or action.ready.adds_to:
            return ""
        queue = Queue((Declared(action),), self.queue.target.value(), self.queue.modifier.value(), familiar=familiar)
        return chance_text(hit_chances([QueuePlan(sheet, queue).lines[0].need], 0)[1])

    def show_line(self, line: RollListItem, afresh: bool) -> None:
        queued = line.key in self._actions
        self.queue.setVisible(queued)
        self.roller.setVisible(not queued)
        if not queued:
            super().show_line(line, afresh)

    def put_dice_away(self) -> None:
        super().put_dice_away()
        self.queue.put_away()

    def act(self, line: RollListItem) -> None:
        if line.key in self._actions:
            self.turn(line)
            self.queue.add(*self._actions[line.key])
        else:
            super().act(line)


def _line(key: str, group: str, action: QueueAction) -> RollListItem:
    ready = action.ready
    roll = "" if ready.to_hit is None else signed(ready.to_hit)
    costs = ", ".join(f"{amount} {track}" for track, amount in ready.costs)
    made = ", ".join(attack.name for attack in ready.attacks)
    situation = ready.ticked[0].situation if ready.ticked else None
    return RollListItem(
        key,
        group,
        action.title,
        "adds to an action" if ready.adds_to else roll,
        action.text,
        "plus",
        amount=dotted(
            made or " + ".join(filter(None, map(worded, ready.all_damage))),
            f"heals {worded(ready.heals)}" if ready.heals else "",
            "" if any(ready.all_damage) else ", ".join(condition.name for condition in ready.inflicts),
            costs,
        ),
        uses="" if ready.uses is None else f"{ready.uses_left} / {ready.uses}",
        is_action=True,
        is_spent=ready.uses_left == 0,
        is_below=situation is not None,
        words=ready.row_words,
    )
