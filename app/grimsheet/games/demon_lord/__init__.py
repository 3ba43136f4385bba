from grimsheet.core.blocks import Arrangement
from grimsheet.core.character import Character
from grimsheet.core.sheet import Game, Outcome


class Skeleton(Character):
    levels = range(11)


GAME = Game("demon-lord", "Shadow of the Demon Lord", "", Skeleton, (), {}, lambda c, f: Outcome("", {}, (), ()), lambda s: Arrangement(()))
