"""What a card says in place of the sheet's sections."""

from dataclasses import replace

from grimsheet.core.actions.amounts import dice_and_words, worded
from grimsheet.core.belongings.gear import GEAR_NOTES, gear_notes
from grimsheet.core.belongings.wording import gear_text, packed_items
from grimsheet.core.sheets.blocks import Abilities, Block, Scores, Table, Text, Tracks
from grimsheet.core.sheets.sheet import CardRules, Sheet
from grimsheet.core.sheets.sheet_actions import with_uses
from grimsheet.games.demons_of_light.character import ATTRIBUTES, Adventurer
from grimsheet.games.demons_of_light.print.sheet import (
    attacks,
    bulk,
    class_notes,
    gear_facts,
    template_abilities,
    track_block,
)
from grimsheet.statblock.further_lines import with_further
from grimsheet.text.words import dotted, number


def blocks(sheet: Sheet[Adventurer]) -> tuple[Block, ...]:
    stats, inventory = sheet.stats, sheet.character.inventory
    attributes = tuple(
        sheet.score(key, f"F{stats[f'{key}_fortunate'].text} P{stats[f'{key}_perfect'].text}") for key in ATTRIBUTES
    )
    shown = (
        "max_hp",
        "defense",
        "save",
        "movement",
        "stealth",
        "initiative",
        *(["md_bonus"] if sheet["magic_dice"] else []),
    )
    in_play = track_block(sheet)
    health, *others = in_play.tracks
    dead = f"dead at {number(sheet.figures['hp_dead'].number)}"
    # Armor is in Defense already, and a weapon among the attacks.
    notes = gear_notes(
        inventory,
        lambda item: with_further(sheet, item, item.describe(sheet.infos)),
        lambda item: f"heals {worded(item.heals)}" if item.heals else "",
    )
    armed = [attack.weapon for attack in attacks(sheet)]
    packed = packed_items(sheet.character)
    loose = [item for item in inventory if item not in packed and (item not in armed or item.quantity > 1)]
    carried = gear_text([item for item in loose if item.slots_used])
    fatigue = f"Fatigue {sheet.character.fatigue}" if sheet.character.fatigue else ""
    return (
        Scores("Attributes", attributes, large=True, key="attributes", aside="F Fortunate, P Perfect"),
        Scores("Defences", tuple(sheet.score(key) for key in shown), key="defences"),
        Tracks(
            in_play.title, (replace(health, note=dead), *(replace(track, note="") for track in others)), key="in-play"
        ),
        _attacks(sheet),
        Abilities(
            "Templates", tuple(replace(ability, kind="") for ability in template_abilities(sheet)), key="templates"
        ),
        *class_notes(sheet),
        Text("Inventory", dotted(carried, fatigue), key="inventory"),
        Abilities("Gear notes", tuple(with_uses(note, sheet) for note in notes), key=GEAR_NOTES),
        Text("Also has", gear_text([item for item in loose if not item.slots_used]), key="takes-no-slot"),
    )


def _attacks(sheet: Sheet[Adventurer]) -> Table:
    rows = []
    for attack in attacks(sheet):
        damage, rest = dice_and_words(attack.damage)
        rows.append((attack.weapon.name, f"TN {attack.tn}", damage, rest.removeprefix("· ")))
    unarmed = [(kind.capitalize(), f"TN {sheet.stats[f'{kind}_tn'].text}", "", "") for kind in ("melee", "ranged")]
    return Table("Attacks", ("Weapon", "TN", "Damage", ""), (4, 1, 2, 3), tuple(rows or unarmed), key="attacks")


CARD = CardRules(
    blocks,
    unless_zero=("initiative", "md_bonus", "magic_dice"),
    item_facts=lambda _, item: dotted(gear_facts(item), bulk(item)),
)
