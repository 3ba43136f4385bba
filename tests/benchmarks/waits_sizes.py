"""How much the small and the large inputs of waits.py hold."""

from typing import NamedTuple


class Size(NamedTuple):
    characters: int  # in the library
    batch: int  # characters in a file or a selection, in the trash, and in each game's campaign
    entries: int  # in each game's pack
    belongings: int  # of each game's hero: items, journal entries and checkpoints
    encounters: int  # in each campaign
    foes: int  # in each campaign's first encounter
    level: int  # of the heroes


SIZES = {"small": Size(30, 6, 50, 10, 2, 6, 3), "large": Size(3000, 300, 5000, 200, 40, 200, 10)}
