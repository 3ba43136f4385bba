"""The corruption path: the milestones and the consumed hunters, each with what was chosen for it."""

from collections.abc import Sequence

from grimsheet.core.records.latest import for_latest
from grimsheet.core.stats.figures import Figure, Figures
from grimsheet.frozen import frozen
from grimsheet.games.daemonia.character import Being, Corruption
from grimsheet.games.daemonia.entries import Metamorphosis
from grimsheet.text.words import dotted, fold, signed

MOST_AT_ONE_LEVEL = 9  # whatever a house rule says


@frozen(slots=True)
class Stage:
    level: int
    row: int | None = None  # of `corruptions`; None while its choice is open
    chosen: Corruption | None = None
    milestone: bool = False
    first: bool = False  # gives a metamorphosis and the Mastery and Hexis too

    @property
    def metamorphosis(self) -> Metamorphosis | None:
        return self.chosen.metamorphosis if self.chosen else None

    @property
    def consumed(self) -> bool:
        return bool(self.chosen and self.chosen.consumed)

    @property
    def is_open(self) -> bool:
        return self.metamorphosis is None if self.first else self.chosen is None

    @property
    def gives_mastery(self) -> bool:
        return self.first or (self.chosen is not None and self.metamorphosis is None)

    @property
    def label(self) -> str:
        return f"Hunters consumed at level {self.level}" if self.consumed else f"Corruption at level {self.level}"


def milestones(figures: Figures) -> list[int]:
    return list(_milestones(figures["milestones"]))


@for_latest
def _milestones(table: Figure) -> Sequence[int]:
    return [level for level in Being.levels for _ in range(min(table.at(level), MOST_AT_ONE_LEVEL))]


def path(character: Being, figures: Figures) -> list[Stage]:
    """Returns all the stages in order, even those not yet reached.

    A stage that is neither a milestone nor consumed breaks the rules, and is listed all the same.
    """
    waiting = {row: choice for row, choice in enumerate(character.corruptions) if not choice.consumed}
    levels = milestones(figures) if character.is_daemon else []
    stages = [Stage(level, milestone=True, first=not at) for at, level in enumerate(levels)]
    # A milestone's choice may be dated later than it, but never earlier: that would add levels of growth.
    for exact in (True, False):
        for at, stage in enumerate(stages if waiting else ()):
            fitting = (
                row
                for row, choice in waiting.items()
                if (choice.level == stage.level if exact else stage.level <= choice.level <= character.level)
            )
            if stage.row is None and (row := next(fitting, None)) is not None:
                chosen = waiting.pop(row)
                stages[at] = Stage(chosen.level, row, chosen, milestone=True, first=stage.first)
    stages += [
        Stage(choice.level, row, choice)
        for row, choice in enumerate(character.corruptions)
        if choice.consumed or row in waiting
    ]
    return sorted(stages, key=lambda stage: (stage.level, not stage.milestone))


def reached(character: Being, figures: Figures) -> list[Stage]:
    return [stage for stage in path(character, figures) if stage.level <= character.level]


def why_not_metamorphosis(character: Being, stage: Stage, metamorphosis: Metamorphosis) -> str:
    for row, choice in enumerate(character.corruptions):
        if row != stage.row and choice.metamorphosis and fold(choice.metamorphosis.name) == fold(metamorphosis.name):
            return f"It is the choice of level {choice.level} already."
    return ""


def growth(metamorphosis: Metamorphosis) -> str:
    """Words what the metamorphosis adds: "+10 health, +2 DR a level"."""
    gains = {"health": metamorphosis.health, "stamina": metamorphosis.stamina, "DR": metamorphosis.dr}
    words = ", ".join(f"{signed(amount)} {name}" for name, amount in gains.items() if amount)
    weakness = f"DR is weak to {metamorphosis.weak_to}" if metamorphosis.weak_to else ""
    return dotted(f"{words} a level" if words else "", weakness)
