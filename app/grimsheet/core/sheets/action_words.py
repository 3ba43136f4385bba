"""Words the fields of an action for people."""

from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import (
    ActionFields,
)
from grimsheet.text.words import counted


def not_played(key: str) -> str:
    return f"{ActionFields.model_fields[key].title} (left to the table)"


def takes_text(share: str | None) -> str:
    """Words "half damage from cold" as a condition's text, from which play reads it."""
    return f"Takes {share}." if share else ""


def turns_text(turns: int, times: str | None) -> str:
    """Words how long something lasts: "2 turns", "1d6 turns" or "(1d6+2) × 6 turns"."""
    if not times:
        return counted(turns, "turn")
    if turns <= 1 and amounts.names_in(times) and not amounts.names_casting(times):
        return f"turns equal to {amounts.worded(times)}"
    return f"{factor_text(times)} × {turns} turns" if turns > 1 else f"{times} turns"


def factor_text(times: str) -> str:
    """Words an amount that multiplies: "1d6" or "(1 + rank)"."""
    words = times if amounts.names_casting(times) else amounts.worded(times)
    return f"({words})" if "+" in times or "-" in times else words


def cost_text(amount: int, name: str) -> str:
    """Words another's cost: "Costs 2 stamina". A user's name for a track is never bent: "Costs 1 of its Arrows"."""
    is_plural = name.lower().endswith(("s", "dice"))
    return f"Costs 1 of its {name}" if amount == 1 and is_plural else f"Costs {amount} {name}"
