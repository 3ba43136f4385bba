"""Writes an attack as books do. The model must read one too, so the reader is `core.actions.attack_text`."""

import re

from grimsheet.core.actions.amounts import worded
from grimsheet.core.model.quick import QuickAttack, Vitals
from grimsheet.text.words import counted


def boons_text(boons: int, vitals: Vitals) -> str:
    """Returns "1 boon" or "2 banes" in the game's words, and nothing for 0."""
    good, bad = vitals.block.help
    word = (good or "boon") if boons > 0 else (bad or "bane")
    return counted(abs(boons), word, "" if vitals.block.help_is_counted else word) if boons else ""


def roll_text(attack: QuickAttack, vitals: Vitals) -> str:
    """Returns the roll, such as "+3 with 1 boon"."""
    helped = f" with {boons_text(attack.boons, vitals)}" if attack.boons else ""
    return _followed(vitals.to_hit_text(attack.to_hit) + helped, attack.roll_note)


def hit_text(attack: QuickAttack, on_paper: bool = False) -> str:
    """Returns what a hit does, such as "2d6 + 1 plus Latch on attack roll 20+".

    Text must read back, so only paper words the names in square brackets.
    """
    damage, on_20 = (
        _spaced(worded(amount) if on_paper else amount) for amount in (attack.damage, attack.damage_20 or "")
    )
    return _followed(_followed(damage, on_20 and f"plus {on_20} on attack roll 20+"), attack.plus)


def attack_text(attack: QuickAttack, vitals: Vitals) -> str:
    """Returns what follows an attack's name, up to its closing bracket."""
    reach, hit = (f"({part})" if part else "" for part in (attack.reach, hit_text(attack)))
    return " ".join(filter(None, (reach, "" if vitals.modifier else vitals.to_hit, roll_text(attack, vitals), hit)))


def _followed(text: str, more: str) -> str:
    return (text + more if more.startswith((",", ";")) else f"{text} {more}").strip()


def _spaced(amount: str) -> str:
    return re.sub(r"(?<=[0-9])([-+])(?=[0-9])", r" \1 ", amount)
