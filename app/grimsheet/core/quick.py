"""A quick NPC: a monster from a book or the GM's head, typed straight in rather than built."""

from grimsheet.core.effect import OnStat
from grimsheet.core.record import Line, Name, Prose, Record, Whole


class TypedStat(OnStat):
    value: Whole


class QuickAttack(Record):
    name: Name
    to_hit: Whole = 0  # the number that the game's attack roll needs: a TN or a modifier
    damage: Line = ""
    text: Prose = ""


class QuickAbility(Record):
    name: Name
    text: Prose = ""


class Quick(Record):
    """A typed stat stands in for the rules' own steps. Conditions still change it, and other stats follow it."""

    stats: tuple[TypedStat, ...] = ()
    attacks: tuple[QuickAttack, ...] = ()
    abilities: tuple[QuickAbility, ...] = ()
