"""Several characters in one fight, of any games. Whose turn it is follows from their own turn counters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from grimsheet.core.character import Character
from grimsheet.core.play_state import Condition, Play, clamp_number
from grimsheet.core.sheet import Sheet
from grimsheet.play import gauges
from grimsheet.play.gauges import Gauge, PlayRules
from grimsheet.text.words import fold

Changes = dict[str, Character]  # by id


@dataclass(frozen=True, eq=False)
class Member:
    sheet: Sheet[Any]
    rules: PlayRules[Any]

    @property
    def id(self) -> str:
        return str(self.sheet.character.id)

    @property
    def name(self) -> str:
        return str(self.sheet.character.title)

    @property
    def play(self) -> Play:
        play: Play = self.sheet.character.play
        return play

    @cached_property
    def health(self) -> Gauge:
        return self.rules.gauges(self.sheet)[0]


def in_order(members: Iterable[Member]) -> list[Member]:
    """Sorts by initiative: the highest first, then those who have none. Equals keep their order."""
    return sorted(members, key=lambda one: (one.play.initiative is None, -(one.play.initiative or 0)))


def acting(members: Sequence[Member]) -> Member | None:
    """The member whose turn it is: of those still standing, the first who has had the fewest turns."""
    return min(
        (one for one in members if one.health.value > 0 or not one.health.state),
        key=lambda one: one.play.turn,
        default=None,
    )


def end_turn(members: Sequence[Member], ending: Member) -> Changes:
    """Ends a member's turn. If that ends the round, time passes for the fallen too."""
    turn = ending.play.turn
    others = [one for one in members if one is not ending and one.play.turn <= turn]
    fallen = [] if acting(others) else others
    return {one.id: gauges.end_turn(gauges.change(one.sheet.character, turn=turn)) for one in (ending, *fallen)}


def roll_order(members: Sequence[Member], random: Random) -> Changes:
    def rolled(one: Member) -> Character:
        character: Character = one.sheet.character.but(play=one.play.from_turn_one())
        return gauges.change(character, initiative=clamp_number(one.rules.initiative(one.sheet, random)))

    return {one.id: rolled(one) for one in members}


def place(members: Sequence[Member], member: Member, initiative: object) -> Changes:
    """Sets a member's initiative. One who had none joins the round that the others are in."""
    now = acting([one for one in members if one.play.initiative is not None])
    turn = member.play.turn
    if member.play.initiative is None:
        turn = now.play.turn if now else 1
    return {member.id: gauges.change(member.sheet.character, initiative=initiative, turn=turn)}


def afflict(member: Member, condition: Condition, turns: int, known: Iterable[Condition]) -> Character:
    """Begins the member's own game's condition of that name, or one without effects: another game's mean nothing."""
    own = (one for one in (*member.play.conditions, *known) if fold(one.name) == fold(condition.name))
    found = next(own, None) or Condition(name=condition.name, damage=condition.damage)
    character: Character = gauges.begin(member.sheet.character, found.but(turns=turns))
    return character


def rest(members: Sequence[Member]) -> Changes:
    return {one.id: one.rules.rest(one.sheet) for one in members}


def reset(members: Sequence[Member]) -> Changes:
    return {one.id: gauges.reset(one.sheet.character) for one in members}
