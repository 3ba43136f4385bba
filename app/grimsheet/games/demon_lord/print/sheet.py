"""Arranges a Demon Lord character's page: the barest necessities, and room to write. The window shares pieces."""

from collections.abc import Callable
from functools import partial

from grimsheet.core.actions.amounts import plain
from grimsheet.core.belongings.gear import GEAR_NOTES, gear_notes
from grimsheet.core.belongings.slots import fill_slots
from grimsheet.core.belongings.wording import gear_text, stored_blocks
from grimsheet.core.model.play_state import DAMAGE, uses_key
from grimsheet.core.sheets.blocks import (
    Abilities,
    Ability,
    Arrangement,
    Block,
    Boxes,
    Columns,
    Scores,
    Slot,
    Space,
    Table,
    Text,
    Track,
    Tracks,
)
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import with_uses, with_uses_among
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import Ancestry, PathLevel, Tier
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.play.tracks import fortune, injured_at, insanity
from grimsheet.games.demon_lord.rule_tables import maneuvers
from grimsheet.games.demon_lord.rules.actions import talent_actions
from grimsheet.games.demon_lord.rules.gear import Attack, attacks, gear_facts, roll_text, traits, twenty_plus
from grimsheet.games.demon_lord.rules.levels import BENEFITS
from grimsheet.games.demon_lord.rules.magic import castable, castings, spell_facts
from grimsheet.games.demon_lord.rules.traits import KnownTalent, about, distinct_talents, size_of
from grimsheet.games.demon_lord.rules.two_weapons import both_at_once
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import Attribute, Edition, boons_text, worded
from grimsheet.statblock.further_lines import with_further
from grimsheet.text.words import counted, dotted, listed, signed

MOST_SPELLS_IN_FULL = 8  # with more, page one has their castings and the next their text
MOST_PARAGRAPHS = 20  # of spells and talents together; with more, the same
SPARE_LINES = 3  # for talents or spells that are still to be chosen
FEW_SPELLS = 2  # with more, talents go to the other column

# The keys of the sections that not every game has.
SECTIONS = ("characteristics", "castings", "incantations", "maneuvers", "professions", "talents")


def _talent(sheet: Sheet[Hero], talent: KnownTalent) -> Ability:
    facts = f"taken {counted(talent.takings, 'time')}" if talent.takings > 1 else ""
    return Ability(talent.name, talent.source, with_further(sheet, talent.entry, talent.text), facts)


def talent_abilities(sheet: Sheet[Hero]) -> tuple[Ability, ...]:
    actions = talent_actions(sheet)
    talents = (with_uses_among(_talent(sheet, talent), actions) for talent in distinct_talents(sheet))
    return (*talents, *_own_ancestry_and_paths(sheet))


def benefits(sheet: Sheet[Hero], gives: PathLevel) -> list[str]:
    """Words what a path's level gives: "Health +2", "4 spell picks"."""
    amounts = {stat: getattr(gives, field) for field, stat in BENEFITS.items() if field != "spell_picks"}
    parts = [f"{sheet.infos[stat].label} {signed(amount)}" for stat, amount in amounts.items() if amount]
    if gives.health > 0 and sheet.character.ancestry and sheet.character.ancestry.half_path_health:
        parts[0] += ", halved"
    if gives.spell_picks:
        parts.append(counted(gives.spell_picks, "spell pick"))
    return parts


def ancestry_facts(sheet: Sheet[Hero], ancestry: Ancestry) -> list[str]:
    """Lists how the ancestry differs from scores of 10 and a Speed of 10, and its size."""
    scores = [(key, getattr(ancestry, key)) for key in (*Attribute, "speed")]
    parts = [f"{sheet.infos[key].label} {score}" for key, score in scores if score != 10]
    if ancestry.defense:
        parts.append(f"{sheet.infos['defense'].label} {ancestry.defense}")
    added = [(key, getattr(ancestry, key)) for key in ("health", "perception", "power", "insanity", "corruption")]
    for key, amount in added:
        if amount:
            parts.append(f"{sheet.infos[key].label} {signed(amount) if isinstance(amount, int) else amount}")
    if ancestry.half_path_health:
        parts.append("half of the paths’ Health")
    if ancestry.traditions:
        parts.append(f"{listed(ancestry.traditions, 'or')} tradition")
    if ancestry.unarmed_damage:
        parts.append(f"unarmed {ancestry.unarmed_damage}")
    if ancestry.forms:
        parts.append(counted(len(ancestry.forms), "form"))
    if ancestry.free_points:
        parts.append(counted(ancestry.free_points, "free point"))
    if ancestry.sizes:
        parts.append(f"Size {' or '.join(ancestry.sizes)}")
    return parts


def level_4_facts(sheet: Sheet[Hero], ancestry: Ancestry) -> list[str]:
    defense = [f"{sheet.infos['defense'].label} {signed(ancestry.level_4_defense)}"] if ancestry.level_4_defense else []
    return [f"Health {signed(ancestry.level_4_health)}", *defense]


def slots(sheet: Sheet[Hero]) -> tuple[Slot, ...]:
    return fill_slots(sheet.character.inventory, sheet["inventory_slots"])


def arrange(sheet: Sheet[Hero]) -> Arrangement:
    character = sheet.character
    attributes = tuple(sheet.score(key, sheet.stats[f"{key}_modifier"].text) for key in Attribute)
    size = f"Size {size_of(sheet)}" if size_of(sheet) else ""
    characteristics = (
        sheet.score("health", f"injured at {injured_at(sheet)}"),
        *map(sheet.score, ("healing_rate", "defense", "perception")),
        sheet.score("speed", size),
        *map(sheet.score, ("power", "corruption")),
    )
    spells_in_front, spells_behind = _spells(sheet)
    held = Abilities("Talents", talent_abilities(sheet), key="talents", spare=SPARE_LINES)
    left: tuple[Block, ...] = (_tracks(sheet), _attack_table(sheet), *spells_in_front)
    right = (Abilities("Professions", professions(sheet), key="professions", spare=2), *_belongings(sheet))
    # Talents go to the column that has the room.
    crowded = len(character.known()) > FEW_SPELLS
    columns = Columns(left, (held, *right), 0.52) if crowded else Columns((*left, held), right, 0.58)
    return Arrangement(
        front=(
            Scores("Attributes", attributes, large=True, key="attributes"),
            Scores("Characteristics", characteristics, key="characteristics"),
            columns,
            _maneuvers(sheet),
        ),
        back=spells_behind,
        blanks=tuple(
            (f"{edition.label} edition", {"options": {"edition": edition}, "size": "1"}) for edition in Edition
        ),
    )


def _belongings(sheet: Sheet[Hero]) -> tuple[Block, ...]:
    """Returns gear and coins as plain lists, which leave more room to write than numbered slots would."""
    carried = gear_text(sheet.character.inventory)
    load = f"{sheet.stats['slots_used'].text} of {sheet.stats['inventory_slots'].text} slots"
    purse = sheet.character.coins.text
    return (
        Text("Gear", carried, aside=load, key="gear") if carried else Space("Gear", 4, aside=load, key="gear"),
        Abilities("Gear notes", _gear_notes(sheet, partial(gear_facts, sheet)), key=GEAR_NOTES),
        *stored_blocks(sheet.character),
        Text("Coins", purse, key="coins") if purse else Space("Coins", 1, key="coins"),
    )


def _tracks(sheet: Sheet[Hero]) -> Tracks:
    taken = min(sheet.character.play.damage, max(sheet["health"], 0))
    damage = Track("Damage", max(sheet["health"], 0), crossed=taken, now=taken, counts_up=True, counts=DAMAGE)
    tracks = [damage, insanity(sheet).track(f"now {sheet['insanity']}" if sheet["insanity"] else "")]
    if sheet.character.is_released and not sheet.character.quick:
        held = 1 if sheet.character.fortune else 0
        tracks.append(Track("Fortune", 1, crossed=held, now=held, counts_up=True, counts=fortune(sheet).tally_key))
    return Tracks("In play", tuple(tracks), key="in-play")


def properties(sheet: Sheet[Hero], attack: Attack) -> str:
    """Words the weapon's traits, and what it adds on a 20+."""
    extra = twenty_plus(sheet, attack.weapon)
    return ", ".join(filter(None, (traits(attack.weapon), f"20+: +{extra}" if extra else "")))


def _attack_table(sheet: Sheet[Hero]) -> Table:
    rows = tuple(
        (attack.weapon.name, roll_text(sheet, attack), attack.damage, properties(sheet, attack))
        for attack in attacks(sheet)
    )
    for action in both_at_once(sheet):
        roll = ", ".join(filter(None, (signed(action.to_hit or 0), boons_text(action.boons, sheet.character.edition))))
        rows += ((action.name, roll, plain(action.damage), "both on one target"),)
    count = f"{sheet['attacks']} to an action" if sheet["attacks"] > 1 else ""
    return Table(
        "Attacks", ("Weapon", "Roll", "Damage", "Properties"), (3, 3, 2, 4), rows, spare=1, aside=count, key="attacks"
    )


def _spells(sheet: Sheet[Hero]) -> tuple[tuple[Block, ...], tuple[Block, ...]]:
    """Returns the blocks of spells for the front, and those for the back."""
    known, written = castable(sheet.character)
    incantations = Abilities(
        "Incantations", tuple(spell_ability(sheet, spell, True) for spell in written), cards=True, key="incantations"
    )
    count = f"{sheet['spells_known']} of {sheet.stats['spells_allowed'].text}"
    if not known:
        spare = min(sheet["spells_allowed"], SPARE_LINES)  # with none it is left out, except on a blank sheet
        return (
            Table("Spells", ("Spell", "Tradition", "Rank", "Castings"), (7, 5, 2, 4), (), spare, key="spells"),
            incantations,
        ), ()
    if len(known) <= MOST_SPELLS_IN_FULL and len(known) + len(distinct_talents(sheet)) <= MOST_PARAGRAPHS:
        return (
            Abilities(
                "Spells",
                tuple(spell_ability(sheet, spell, True) for spell in known),
                cards=True,
                aside=count,
                key="spells",
            ),
            incantations,
        ), ()
    rows = tuple((spell.label, spell.line, _modifier(sheet, spell), _boxes(sheet, spell)) for spell in known)
    table = Table("Castings", ("Spell", "Tradition", "Roll", "Castings"), (8, 8, 2, 6), rows, key="castings")
    in_full = Abilities(
        "Spells", tuple(spell_ability(sheet, spell, False) for spell in known), cards=True, aside=count, key="spells"
    )
    return (table, incantations), (in_full,)


def _modifier(sheet: Sheet[Hero], spell: Spell) -> str:
    tradition = sheet.character.tradition(spell.tradition)
    return sheet.stats[f"{tradition.attribute}_modifier"].text if tradition else ""


def _boxes(sheet: Sheet[Hero], spell: Spell) -> Boxes | str:
    count = castings(sheet, spell)
    if count is None:
        return "unlimited"
    return Boxes(count, _spent(sheet, spell, count), _counts(spell)) if count else "none"


def _counts(spell: Spell) -> str:
    return "" if spell.incantation else uses_key(spell.name)


def _spent(sheet: Sheet[Hero], spell: Spell, boxes: int) -> int:
    return 0 if spell.incantation else min(sheet.character.play.times_used(spell.name), boxes)


def spell_ability(sheet: Sheet[Hero], spell: Spell, with_boxes: bool) -> Ability:
    count = castings(sheet, spell)
    boxes = count if count and with_boxes else 0
    if boxes:
        uses = ""
    elif count is None:
        uses = "unlimited"
    else:
        uses = counted(count, "casting")
    facts = dotted(spell_facts(sheet, spell), uses)
    crossed = _spent(sheet, spell, boxes)
    return Ability(
        spell.label,
        spell.line,
        with_further(sheet, spell, about(sheet, spell)),
        facts,
        boxes,
        crossed=crossed,
        counts=_counts(spell),
    )


def _own_ancestry_and_paths(sheet: Sheet[Hero]) -> tuple[Ability, ...]:
    """Returns what the user wrote about an ancestry or a path, and where a path is in their book."""
    character, found = sheet.character, []
    if (ancestry := character.ancestry) and ancestry.is_users_own and about(sheet, ancestry):
        found.append(Ability(ancestry.name, "Ancestry", about(sheet, ancestry)))
    for tier in Tier:
        path = character.path(tier) if tier.levels[0] <= character.level else None
        if path and path.is_users_own and (path.reference or about(sheet, path)):
            found.append(Ability(path.name, "Path", about(sheet, path), path.reference))
    return tuple(found)


def professions(sheet: Sheet[Hero]) -> tuple[Ability, ...]:
    return tuple(
        Ability(profession.name, "", about(sheet, profession), minor=not profession.is_users_own)
        for profession in sheet.character.professions
    )


def gear_on_a_card(sheet: Sheet[Hero]) -> tuple[Block, ...]:
    """Returns a card's gear, without the weapons and armor figures that its attacks and Defense already show."""
    armed = [attack.weapon for attack in attacks(sheet)]
    items = [item for item in sheet.character.inventory if item not in armed or item.quantity > 1 or item.inside]
    return Text("Gear", gear_text(items), key="gear"), Abilities(
        "Gear notes", _gear_notes(sheet, lambda _: ""), key=GEAR_NOTES
    )


def _gear_notes(sheet: Sheet[Hero], facts: Callable[[Gear], str]) -> tuple[Ability, ...]:
    plain = gear_notes(sheet.character.inventory, lambda item: with_further(sheet, item, about(sheet, item)), facts)
    limited = {item.name for item in sheet.character.inventory if item.uses}
    notes = tuple(with_uses(note, sheet) if note.name in limited else note for note in plain)
    burden = boons_text(-sheet["burden_banes"], sheet.character.edition)
    return (*notes, Ability("Burdened", text=f"{burden} on Strength and Agility rolls.")) if burden else notes


def _maneuvers(sheet: Sheet[Hero]) -> Abilities:
    edition = sheet.character.edition
    cost = boons_text(-sheet.figures["maneuver"].number, edition)
    listed = tuple(Ability(maneuver.name, text=worded(maneuver.text, edition)) for maneuver in maneuvers())
    return Abilities("Maneuvers", listed, aside=f"one, for {cost}" if cost else "", reminder=True, key="maneuvers")
