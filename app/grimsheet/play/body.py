"""A combatant's health, and what kills it."""

from typing import NamedTuple


class Body(NamedTuple):
    """A combatant's health, and what kills it."""

    health: int
    most: int
    least: int = 0
    is_down: bool = False
    is_dead: bool = False
    dead_at: int | None = None  # the health at which it dies
    killing_hit: int | None = None  # so much at once kills, and so does any damage while it is down

    def dies(self, health: int, damage: int) -> bool:
        """Says whether this damage kills it when it has this health."""
        if self.killing_hit is not None and (damage >= self.killing_hit or health <= 0):
            return True
        return self.dead_at is not None and health - damage <= self.dead_at
