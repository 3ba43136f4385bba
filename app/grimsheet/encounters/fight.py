"""How far a fight has come, in terms that suit every game. A combatant is named by its key: see `Combatant`."""

from typing import Annotated, Self

from pydantic import Field

from grimsheet.core.record import Count, Line, Name, Record, Whole


class Turn(Record):
    """One combatant's place in the round."""

    who: Name
    initiative: Whole | None = None
    is_fast: bool = False
    has_acted: bool = False
    is_skipped: bool = False  # it was down when the round opened past its place
    done: tuple[Name, ...] = ()  # what it has rolled or used at the end of this round
    seen: tuple[Name, ...] = ()  # the fearsome creatures that it has rolled against, by id


class Fight(Record):
    round: Annotated[Count, Field(ge=1)] = 1
    acting: Line = ""  # whose turn it is
    is_ending: bool = False  # all have acted, in a game whose round has an end
    turns: tuple[Turn, ...] = ()

    def with_turn(self, turn: Turn) -> Self:
        turns = {one.who: one for one in self.turns} | {turn.who: turn}
        return self.but(turns=list(turns.values()))
