"""Arranges a Demons of Light character's page. The window shows some of the same pieces."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from grimsheet.core.actions.amounts import worded
from grimsheet.core.belongings.gear import GEAR_NOTES, gear_notes, weapons
from grimsheet.core.belongings.slots import fill_slots
from grimsheet.core.belongings.wording import coins_block, containers_block, packed_items, stored_blocks
from grimsheet.core.model.entry import UsableEntry
from grimsheet.core.sheets.blocks import (
    Abilities,
    Ability,
    Arrangement,
    Block,
    Columns,
    Score,
    Scores,
    Slot,
    Slots,
    Table,
    Text,
    Tracks,
)
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import uses_text, with_uses
from grimsheet.frozen import frozen
from grimsheet.games.demons_of_light.character import ATTRIBUTES, Adventurer, Gear, Spell
from grimsheet.games.demons_of_light.classes import IN_PLAY, TableUse
from grimsheet.games.demons_of_light.play import tracks
from grimsheet.games.demons_of_light.rules.actions import favor_words, two_handed_damage, weapon_action
from grimsheet.statblock.further_lines import with_further
from grimsheet.text.words import counted, dotted, number, signed

SPARE_LINES = 5  # the most for skills or spells that are still to be chosen
SHORT_ROW = 40  # letters
CHECKS = (
    "Roll 2d10, at most the TN. 2 is a Crit (+3 Favor as Spin), up to the attribute’s Perfect is +2, "
    "up to its Fortunate +1. 8 or more over is an Impediment, 20 a Fumble. Favor re-rolls a die and keeps the lower. "
    "Push your Luck: roll again; failing again is a degree worse."
)
CASTING = (
    "Roll any number of Magic Dice: [dice] is how many, [sum] their total. Those showing 1–3 come back; "
    "the rest are spent until a night’s sleep. Doubles are a mishap, triples a doom."
)


@frozen(slots=True)
class Attack:
    weapon: Gear
    tn: str
    damage: str


# The keys of the sections that not every game has.
SECTIONS = ("checks", "class-notes", "class-tables", "inventory", "magic", "skills", "takes-no-slot", "templates")


def attacks(sheet: Sheet[Adventurer]) -> list[Attack]:
    """Returns an attack for each weapon carried, those in hand first."""
    found = []
    for weapon in weapons(sheet.character.inventory):
        action = weapon_action(sheet, weapon)
        damage = _damage(action.damage, two_handed_damage(sheet, weapon))
        own = dotted(damage, favor_words(weapon.boons or 0), uses_text(action))
        found.append(Attack(weapon, number(action.to_hit or 0), own))
    return found


def _damage(one_hand: str, two_hands: str) -> str:
    return one_hand + (f" ({two_hands} in two hands)" if two_hands else "")


def gear_facts(item: Gear) -> str:
    """Returns the item's figures on one line."""
    return dotted(
        f"Defense {signed(item.defense)}" if item.defense else "",
        f"Movement and Stealth {signed(-item.penalty)}" if item.penalty else "",
        _damage(item.damage, item.damage_two_hands),
        f"heals {worded(item.heals)}" if item.heals else "",
    )


def bulk(item: Gear) -> str:
    if not item.slots:
        return "no slot"
    return f"{item.per_slot} to {counted(item.slots, 'slot')}" if item.per_slot > 1 else counted(item.slots, "slot")


def spell_facts(spell: Spell) -> str:
    return dotted(spell.range, spell.target, spell.duration)


def slots(sheet: Sheet[Adventurer]) -> tuple[Slot, ...]:
    fatigue = ("Fatigue", sheet.character.fatigue * sheet.figures["fatigue"].number)
    return fill_slots(
        sheet.character.inventory, sheet["inventory_slots"], sheet.figures["quick_draw"].number, [fatigue]
    )


def experience(sheet: Sheet[Adventurer]) -> int:
    """Returns its XP. One that was levelled without any has what its level takes."""
    return sheet.character.xp or sheet.figures["xp"].at(sheet.character.level)


def next_level(sheet: Sheet[Adventurer]) -> str:
    level = sheet.character.level + 1
    return f"level {level} at {sheet.figures['xp'].at(level)}" if level in Adventurer.levels else "highest level"


def arrange(sheet: Sheet[Adventurer]) -> Arrangement:
    character, stats = sheet.character, sheet.stats
    attributes = tuple(
        sheet.score(key, f"Fortunate {stats[f'{key}_fortunate'].text}, Perfect {stats[f'{key}_perfect'].text}")
        for key in ATTRIBUTES
    )
    defences = (
        sheet.score("max_hp"),
        sheet.score("defense"),
        sheet.score("save"),
        sheet.score("movement", f"{stats['movement_feet'].text} feet"),
        sheet.score("stealth"),
        sheet.score("initiative"),
        sheet.score("attack_bonus"),
        Score("XP", str(experience(sheet)), next_level(sheet)),
    )
    skills = _with_boxes(
        sheet,
        (
            Ability(skill.name, "Skill", _about(sheet, skill), minor=not (skill.is_users_own or skill.effects))
            for skill in character.reached(character.skills)
        ),
    )
    spells = _with_boxes(
        sheet,
        (
            Ability(spell.name, "Spell", _about(sheet, spell), spell_facts(spell))
            for spell in character.reached(character.spells)
        ),
    )
    notes = _with_boxes(sheet, gear_notes(character.inventory, lambda item: _about(sheet, item), gear_facts))
    noted = {note.name for note in notes}
    packed = set(packed_items(character))
    loose = [item for item in character.inventory if item.carried and item not in packed]
    weightless = [item.label for item in loose if not item.slots_used]
    # In whichever column keeps the two about even.
    known = (
        Abilities(
            "Skills",
            skills,
            aside=f"{len(skills)} of {stats['skill_slots'].text}",
            cards=True,
            key="skills",
            spare=min(sheet["skill_slots"], SPARE_LINES),
        ),
    )
    return Arrangement(
        front=(
            Scores("Attributes", attributes, large=True, key="attributes"),
            Scores("Defences", defences, key="defences"),
            Columns(
                left=(
                    track_block(sheet),
                    _attack_table(sheet),
                    Abilities("Templates", template_abilities(sheet), key="templates"),
                    Abilities(
                        "Spells",
                        spells,
                        aside=f"{len(spells)} of {stats['spell_slots'].text}",
                        cards=True,
                        key="spells",
                        spare=min(sheet["spell_slots"], SPARE_LINES),
                    ),
                    Text("Magic", CASTING if _is_caster(sheet) else "", reminder=True, key="magic"),
                    *(() if _is_caster(sheet) else known),
                ),
                right=(
                    Slots("Inventory", slots(sheet), _load(sheet), legend="quick-draw", key="inventory"),
                    Abilities("Gear notes", notes, key=GEAR_NOTES),
                    Text(
                        "Takes no slot",
                        ", ".join(label for label in weightless if label not in noted),
                        key="takes-no-slot",
                    ),
                    containers_block(character),
                    *stored_blocks(character),
                    coins_block(character),
                    *(known if _is_caster(sheet) else ()),
                ),
                share=0.56,
            ),
            Text("Checks", CHECKS, reminder=True, key="checks"),
        ),
        back=(*_class_tables(sheet), *class_notes(sheet)),
        blanks=(("", {"attainment_rank": 1}),),  # a caster's, which serves everyone
    )


def _about(sheet: Sheet[Adventurer], entry: UsableEntry) -> str:
    return with_further(sheet, entry, entry.describe(sheet.infos))


def _with_boxes(sheet: Sheet[Adventurer], abilities: Iterable[Ability]) -> tuple[Ability, ...]:
    return tuple(with_uses(ability, sheet) for ability in abilities)


def _is_caster(sheet: Sheet[Adventurer]) -> bool:
    character = sheet.character
    return bool(character.reached(character.spells) or sheet["magic_dice"] or character.attainment_rank)


def track_block(sheet: Sheet[Adventurer]) -> Tracks:
    found = [tracks.hp(sheet).track(f"unconscious at 0, dead at {number(sheet.figures['hp_dead'].number)}")]
    if _is_caster(sheet):
        rank = f"Attainment Rank {sheet.character.attainment_rank}, MD bonus {sheet.stats['md_bonus'].text}"
        found.append(tracks.magic_dice(sheet).track(rank))
    if (dooms := tracks.dooms(sheet)).most:
        found.append(dooms.track("each triple brings the next"))
    unknown = sheet.stats["fate_dice"].value is None
    note = f"ask the GM; attributes average {sheet.character.average:g}" if unknown else ""
    if sheet.character.fate_dice is None and sheet.figures["fate"].is_starter:
        note = "by Grimsheet’s starter table"
    return Tracks("In play", (*found, replace(tracks.fate_dice(sheet).track(note), unknown=unknown)), key="in-play")


def _attack_table(sheet: Sheet[Adventurer]) -> Table:
    rows = [(attack.weapon.name, attack.tn, attack.damage) for attack in attacks(sheet)]
    armed = {attack.weapon.category.value for attack in attacks(sheet)}
    for kind in ("melee", "ranged"):
        if kind not in armed:
            bonus = sheet.stats[f"{kind}_damage"]
            rows.append((f"Any {kind} weapon", sheet.stats[f"{kind}_tn"].text, bonus.text if bonus.value else ""))
    return Table("Attacks", ("Weapon", "TN", "Damage"), (4, 1, 5), tuple(rows), spare=1, key="attacks")


def template_abilities(sheet: Sheet[Adventurer]) -> tuple[Ability, ...]:
    abilities = []
    for taken in sheet.character.templates:
        abilities += [] if taken.entries else [Ability(taken.label)]
        for entry in taken.entries:
            kind = "" if entry.name == taken.label else taken.label
            abilities.append(Ability(entry.name, kind, _about(sheet, entry)))
    return _with_boxes(sheet, abilities)


def class_notes(sheet: Sheet[Adventurer]) -> tuple[Abilities, ...]:
    """Returns the descriptions of the user's own classes, which may hold rules. A blank sheet has no such section."""
    own = [(of.name, of.describe(sheet.infos)) for of in sheet.character.held_classes if of.is_users_own]
    notes = _with_boxes(sheet, (Ability(name, "Class", text) for name, text in own if text))
    return (Abilities("Class notes", notes, key="class-notes"),) if notes else ()


def _class_tables(sheet: Sheet[Adventurer]) -> Iterator[Block]:
    """Yields the tables that are needed after the character is made. One of short rows is a paragraph."""
    classes = sheet.character.held_classes
    for of in classes:
        for table in of.tables_for(TableUse.SPELLS, *IN_PLAY):
            title = f"{of.name}: {table.name}" if len(classes) > 1 else table.name
            dice = "In order" if table.is_in_order else table.rolled_with.text
            if all(len(row.text) <= SHORT_ROW for row in table.rows):
                lines = dotted(dice, *(row.line for row in table.rows))
                yield Text(title, f"{lines}\n{table.text}".strip(), key="class-tables", is_for_look_up=True)
            else:
                rows = (*((row.span, row.text) for row in table.rows), *([("", table.text)] if table.text else []))
                yield Table(title, (dice, ""), (1, 9), rows, key="class-tables", is_for_look_up=True)


def _load(sheet: Sheet[Adventurer]) -> str:
    used, capacity = sheet.stats["slots_used"].text, sheet.stats["inventory_slots"].text
    return f"{used} of {capacity} slots"
