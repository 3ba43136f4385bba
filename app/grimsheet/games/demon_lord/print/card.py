"""What a card says in place of the sheet's sections."""

from collections.abc import Iterator
from dataclasses import replace

from grimsheet.core.actions.amounts import dice_and_words, names_in, plain
from grimsheet.core.sheets.blocks import Abilities, Ability, Block, Score, Scores, Table
from grimsheet.core.sheets.sheet import CardRules, Sheet
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import Tier
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.play.tracks import injured_at
from grimsheet.games.demon_lord.print.sheet import (
    gear_on_a_card,
    professions,
    properties,
    spell_ability,
    talent_abilities,
)
from grimsheet.games.demon_lord.rules.gear import attacks, gear_facts, roll_text
from grimsheet.games.demon_lord.rules.magic import castable, castings, tradition_facts
from grimsheet.games.demon_lord.rules.traits import distinct_talents, size_of
from grimsheet.games.demon_lord.rules.two_weapons import both_at_once
from grimsheet.games.demon_lord.spells import Spell, SpellType
from grimsheet.games.demon_lord.terms import boons_text
from grimsheet.text.words import dotted


def blocks(sheet: Sheet[Hero]) -> tuple[Block, ...]:
    scores = [sheet.score(key) for key in ("health", "defense", "perception", "speed")]
    if size_of(sheet) not in ("", "1"):
        scores.append(Score("Size", size_of(sheet)))
    scores += [*map(sheet.score, ("power", "corruption", "healing_rate")), Score("Injured", str(injured_at(sheet)))]
    known, _ = castable(sheet.character)
    helped = boons_text(sheet["spell_boons"], sheet.character.edition)
    traditions: dict[str, list[str]] = {}
    for name in dict.fromkeys(spell.tradition for spell in known):
        roll, _, more = tradition_facts(sheet, name).partition(" · ")
        traditions.setdefault(roll, []).append(f"{name} ({more})" if more else name)
    rolls = [f"{', '.join(names)}: {roll}" for roll, names in traditions.items() if roll]
    spells = tuple(_spell(sheet, spell) for spell in known)
    passive = _passive_talents(sheet)
    talents = tuple(replace(talent, kind="", incidental=talent.name in passive) for talent in talent_abilities(sheet))
    return (
        Scores("Characteristics", tuple(scores), key="characteristics"),
        _attacks(sheet),
        Abilities("Talents", talents, key="talents"),
        Table("Castings", (), (), (), key="castings"),
        Abilities("Spells", spells, aside=dotted(*rolls, f"attacks: {helped}" if helped else ""), key="spells"),
        Abilities("Professions", professions(sheet), key="professions"),
        *gear_on_a_card(sheet),
    )


def _passive_talents(sheet: Sheet[Hero]) -> set[str]:
    """Returns the names of the catalog's talents that are not actions."""
    owners = [sheet.character.ancestry, *map(sheet.character.path, Tier)]
    own = {owner.name for owner in owners if owner and owner.is_users_own}
    stock = [talent for talent in distinct_talents(sheet) if not talent.entry.is_users_own and talent.source not in own]
    return {talent.name for talent in stock if not talent.entry.is_action}


def _attacks(sheet: Sheet[Hero]) -> Table:
    """Returns the table of attacks. An armed character's bare hands are left out unless they do more than 1 damage."""
    every = attacks(sheet)
    carried = [attack for attack in every if attack.weapon in sheet.character.inventory or attack.damage != "1"]
    rows = []
    for attack in carried or every:
        roll, _, helped = roll_text(sheet, attack).partition(", ")
        paired = _with_off_hand(sheet, attack.weapon)
        dice, words = dice_and_words(attack.damage) if names_in(attack.damage) else (attack.damage, "")
        rows.append((attack.weapon.name, roll, dice, dotted(words, helped, properties(sheet, attack), *paired)))
    count = f"{sheet['attacks']} attacks to an action" if sheet["attacks"] > 1 else ""
    headings = ("Weapon", "Roll", "Damage", "Properties")
    return Table("Attacks", headings, (3, 3, 2, 4), tuple(rows), aside=count, key="attacks")


def _with_off_hand(sheet: Sheet[Hero], weapon: Gear) -> Iterator[str]:
    """Yields the weapon's attacks together with a second one. They share its row, since they have its roll."""
    for action in both_at_once(sheet):
        if action.source == weapon:
            other = action.name.removeprefix(f"{weapon.name} and ")
            helped = boons_text(action.boons, sheet.character.edition)
            yield f"with {other} {plain(action.damage)}" + (f", {helped}" if helped else "")


def _spell(sheet: Sheet[Hero], spell: Spell) -> Ability:
    """Returns the spell's entry on the card. What each tradition rolls with is in the heading."""
    count = castings(sheet, spell)
    uses = {None: "unlimited", 0: "no castings"}.get(count, "")
    is_named_only = spell.type is SpellType.ATTACK and not spell.text
    kind = spell.line if is_named_only else f"{spell.tradition} {spell.rank}"
    in_a_fight = spell.type is SpellType.ATTACK or spell.damage or spell.heals
    incidental = not (in_a_fight or spell.is_users_own or spell.reference or uses)
    return replace(
        spell_ability(sheet, spell, True), kind=kind, facts=dotted(spell.reference, uses), incidental=incidental
    )


CARD = CardRules(blocks, unless_zero=("power", "corruption", "insanity"), item_facts=gear_facts)
