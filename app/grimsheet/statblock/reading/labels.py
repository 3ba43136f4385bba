"""Finds a game's stats by their labels. The labels also tell an edition, or a hunter from a daemon."""

from collections.abc import Collection
from functools import reduce

from grimsheet.content.bestiary import character_of
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.quick import CREATURE
from grimsheet.core.records.record import Word
from grimsheet.core.sheets.sheet import Game


class StatLabels:
    def __init__(self, game: Game) -> None:
        block = game.vitals.block
        usual: object = reduce(getattr, block.variant, game.new())
        self.keys: dict[str, dict[str, str]] = {}  # for each variant, the key of each stat by its label
        self.needed: dict[str, list[str]] = {}  # for each variant, the labels that every stat block has
        for name in [word.value for word in (usual, *type(usual))] if isinstance(usual, Word) else [""]:
            sheet = game.evaluate(character_of(game, Creature(name=CREATURE, variant=name)))
            variant = "" if name == block.usual_variant else name
            labels = [(info.label, key) for key, info in reversed(list(sheet.infos.items()))]
            self.keys[variant] = dict(labels) | {label: key for key, label in block.labels.items()}
            self.needed[variant] = [sheet.infos[key].label for key in (*sheet.attributes, *sheet.vitals)]

    def variant(self, labels: Collection[str]) -> str:
        """Returns the variant that has most of these labels."""
        return max(self.needed, key=lambda variant: sum(label in labels for label in self.needed[variant]))
