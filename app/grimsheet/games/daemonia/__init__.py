from grimsheet.core.blocks import Arrangement
from grimsheet.core.character import Character
from grimsheet.core.sheet import Game, Outcome


class Skeleton(Character):
    levels = range(11)


GAME = Game("daemonia", "Daemonia", "", Skeleton, (), {}, lambda c, f: Outcome("", {}, (), ()), lambda s: Arrangement(()))
