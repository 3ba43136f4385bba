"""The switches of a character's effects. One that an action starts is turned on by using that action."""

from collections.abc import Callable
from dataclasses import field
from itertools import chain
from typing import TYPE_CHECKING, Any

from grimsheet.core.model import edits
from grimsheet.core.sheets.ledger import switched_on
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.play import gauges
from grimsheet.text.words import counted

if TYPE_CHECKING:  # start-up does not need it
    from grimsheet.play.fight_rules import FightRules


@frozen
class Switch:
    name: str
    is_on: bool
    is_override: bool  # it is on although its action was not used, and so never runs out
    remark: str
    action: ReadyAction | None = field(compare=False)  # that starts it

    def flipped(
        self, sheet: Sheet, rules: "Callable[[], FightRules[Any]]", is_free: bool
    ) -> tuple[str, Callable[[Any], Any]] | None:
        """Returns the named edit that turns it over, or None if its action has to be rolled or cannot be afforded."""
        name, action = self.name, self.action
        if self.is_on:  # a condition may be keeping the switch on, so end that too
            return f"Turn off {name}", lambda character: gauges.end(edits.set_switch(character, name, False), name)
        if action is None or is_free:
            step = f"Turn on {name}" + (" as a free override" if action else "")
            return step, lambda character: edits.set_switch(character, name, True)
        edit = rules().plain_use(sheet, action)
        return (f"Use {action.name}", edit) if edit else None

    def logged(self, is_free: bool) -> tuple[str, str, str, str] | None:
        """Returns the title, outcome, tone and detail for the roll log, if turning it over stands for its action."""
        from grimsheet.play.actions import on_user  # start-up does not need it

        if self.is_on or self.action is None:
            return None
        if is_free:
            return self.action.name, "Free override", "ink", f"{self.name} is on, unpaid and without an end."
        return self.action.name, "Used", "good", on_user(self.action)


def switches_of(sheet: Sheet) -> list[Switch]:
    if not sheet.switches:
        return []
    character = sheet.character
    on, turns = switched_on(character), {condition.name: condition.turns for condition in character.play.conditions}
    every = chain(sheet.actions, *sheet.game.other_actions(sheet).values())
    actions = {action.starts.name: action for action in every if action.starts}
    found = []
    for name in sheet.switches:
        is_override = name in actions and name in character.switches
        if is_override:
            remark = "unpaid"
        elif name in on:
            remark = counted(turns[name], "turn") if turns.get(name) else ""
        else:
            remark = "waive" if name in actions else ""
        found.append(Switch(name, name in on, is_override, remark, actions.get(name)))
    return found
