"""Composed spells: what one does in words, what it costs, and why it cannot be had."""

from collections import Counter
from collections.abc import Sequence

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.figures import Figures
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Element, Part, Spell, Use
from grimsheet.games.daemonia.terms import Intelligence, Pool
from grimsheet.text.words import counted, listed, signed

RANGES = ("touch", "close", "short", "long")


def amount(part: Part, figures: Figures) -> int:
    return part.strength * figures[f"spell_{part.use}"].number


def part_words(part: Part, figures: Figures, with_dice: bool = True) -> str:
    n, rounds = amount(part, figures), counted(figures["spell_rounds"].number, "round")
    dice = f" {n}d{figures['spell_die'].number}" if with_dice else ""
    return {
        Use.BURN: f"burns for {n} damage a round for {rounds}",
        Use.PUSH: f"pushes {n} m",
        Use.SNARE: f"snares for {counted(n, 'round')}",
        Use.SLASH: f"deals{dice} slashing with a wound",
        Use.PIERCE: f"deals{dice} piercing with a wound",
        Use.RANGE: f"reaches {reach([part], figures)} range",
        Use.AREA: f"covers an area of {n} m",
        Use.CRUSH: f"deals{dice} blunt with a wound",
        Use.BARRIER: f"raises a barrier of {n} health",
        Use.WARD: f"gives DR {signed(n)} for {rounds}",
        Use.HEAL: f"heals{dice}",
        Use.CLEANSE: f"cleanses {counted(n, 'effect')}",
        Use.DAZZLE: f"puts {signed(-n)} on the target’s rolls for a round",
        Use.DAZE: f"dazes for {counted(n, 'round')}",
    }[part.use]


def reach(parts: Sequence[Part], figures: Figures) -> str:
    steps = sum(amount(part, figures) for part in parts if part.use is Use.RANGE)
    return RANGES[max(min(steps, len(RANGES) - 1), 0)]


def effect_words(parts: Sequence[Part], figures: Figures, with_dice: bool = True) -> str:
    """Describes a spell in one sentence: where it lands, then what it does there."""
    where = reach(parts, figures)
    place = ["By touch" if where == RANGES[0] else f"At {where} range"]
    place += [f"over an area of {amount(part, figures)} m" for part in parts if part.use is Use.AREA]
    effects = [part_words(part, figures, with_dice) for part in parts if part.use not in (Use.RANGE, Use.AREA)]
    return f"{', '.join(place)}, it {listed(effects) or 'stirs the air and does nothing more'}."


def spell_text(sheet: Sheet[Being], spell: Spell, with_dice: bool = True) -> str:
    """Leave the dice out where the spell's figures stand beside its text, since those include the modifier."""
    return f"{effect_words(spell.parts, sheet.figures, with_dice)} {spell.describe(sheet.game.stats)}".strip()


def recipe(parts: Sequence[Part]) -> str:
    """Names each element once, with its total strength: "Fire 2 + Wind 3"."""
    strengths: Counter[Element] = Counter()
    for part in parts:
        strengths[part.element] += part.strength
    return " + ".join(f"{element.label} {strength}" for element, strength in strengths.items())


def hexis(spell: Spell, figures: Figures) -> int:
    return spell.strength * figures["spell_hexis"].number


def stamina(spell: Spell, figures: Figures) -> int:
    return spell.strength * figures["spell_stamina"].number


def spell_barred(character: Being, figures: Figures, spell: Spell) -> str:
    most = figures["percipient_strength"].number
    if character.thinks_as(Intelligence.BEAST):
        return "A beast has no composed spells."
    if character.thinks_as(Intelligence.PERCIPIENT) and any(part.strength > most for part in spell.parts):
        return f"A Percipient’s elements go no higher than strength {most}."
    if len({part.use for part in spell.parts}) < len(spell.parts):
        return "An element can be taken again only for another use."
    return ""


def why_not_hexis(sheet: Sheet[Being], needs: int) -> str:
    left = max(sheet[Pool.HEXIS.left], 0)
    return f"It ties up {needs} Hexis, and you have {left} left." if needs > left else ""


def why_not_spell(sheet: Sheet[Being], spell: Spell) -> str:
    return spell_barred(sheet.character, sheet.figures, spell) or why_not_hexis(sheet, hexis(spell, sheet.figures))
