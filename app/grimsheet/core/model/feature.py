"""What an NPC has outside the rules for building a character, such as a boss's health and its tricks."""

from dataclasses import replace

from pydantic import Field

from grimsheet.core.model.entry import Choice
from grimsheet.core.records.audience import Public
from grimsheet.core.stats.effect import Bonus


class Feature(Choice):
    kind = "feature"

    untrained: Public[bool] = Field(
        default=False, title="Its holder has no choices to make", exclude_if=lambda untrained: not untrained
    )

    def bonuses(self, ranks: int = 1) -> list[Bonus]:
        return [replace(bonus, is_of_feature=bonus.effect.is_lasting) for bonus in super().bonuses(ranks)]
