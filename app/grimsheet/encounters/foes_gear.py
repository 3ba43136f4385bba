"""All that a fight yields: the encounter's own loot, and what each of its foes has."""

import re
from collections.abc import Iterator, Sequence

from grimsheet.content.catalog import by_name
from grimsheet.core.belongings.trading import item_type
from grimsheet.core.model.character import Character
from grimsheet.core.model.containers import Held, packed, unpacked
from grimsheet.core.model.entry import Item, Place
from grimsheet.core.model.play_state import clamp_count
from grimsheet.core.model.purse import Purse
from grimsheet.core.sheets.sheet import Game
from grimsheet.encounters.encounter import Encounter, Find
from grimsheet.encounters.loot import Loot
from grimsheet.games import GAMES
from grimsheet.text.words import capitalized, fold

TREASURE = "Treasure"  # the line of a stat block

# An attack that is named after one of these is part of its owner.
_BODY = re.compile(
    r"\b(antler|beak|bite|claw|fang|fist|hoof|hooves|horn|jaw|mandible|natural weapon|pincer|slam|sting|stinger|tail"
    r"|talon|teeth|tentacle|tongue|tusk|unarmed|unarmed strike)s?$|^(tail|tentacle|tongue)\b",
    re.IGNORECASE,
)
# An attack whose last word is one of these is made with a weapon, even if the game's catalog has none of that name.
_WEAPON = re.compile(
    r"(\barbalest|axe|\bbow|crossbow|\bclub|\bcudgel|\bdagger|\bflail|\bhalberd|hammer|\bhatchet|\bjavelin|\bknife"
    r"|\blance|\bmace|\bpike|\bpistol|\bscythe|\bsling|\bspear|staff|sword|\btrident|\bwhip)$",
    re.IGNORECASE,
)


def all_loot(encounter: Encounter, find: Find, game: Game | None = None) -> Loot:
    """Returns the encounter's loot with the gear and coins of each member of its foes. `Loot.text` words it.

    Give it the library's `game`, so that the items of packs are known.
    """
    groups: dict[str, list[Character]] = {}
    for combatant in encounter.combatants(find):
        if combatant.is_foe and combatant.character:
            groups.setdefault(combatant.source, []).append(combatant.character)
    gear = [gear_of(members, game or GAMES[encounter.game]) for members in groups.values()]
    items = [belonging for loot in gear for belonging in unpacked(loot.inventory)]
    return encounter.loot.with_items(items).but(coins=_sum([loot.coins for loot in (encounter.loot, *gear)]))


def _sum(purses: Sequence[Purse]) -> Purse:
    """Adds purses up to the most that one can hold."""
    filled = [purse for purse in purses if any(purse.counts.values())]
    if not filled:
        return Purse()
    return filled[0].of({coin: clamp_count(sum(purse.counts[coin] for purse in filled)) for coin in filled[0].counts})


def treasure_notes(encounter: Encounter, find: Find) -> list[str]:
    """Returns what the foes' stat blocks say of treasure. It is only words, so the GM adds it to the loot by hand."""
    creatures = filter(None, (foes.own or find(foes.creature) for foes in encounter.foes))
    return [f"{creature.title}: {text}" for creature in creatures if (text := creature.typed_in.detail(TREASURE))]


def gear_of(members: Sequence[Character], game: Game) -> Loot:
    """Returns what members of one group yield: coins, what they have with them, and their stat block's arms.

    Their containers are one row, which holds the contents of all.
    """
    if not members:
        return Loot()
    held = unpacked(members[0].inventory)
    for row, belonging in enumerate(held):
        quantity = clamp_count(sum(member.inventory[row].quantity for member in members))
        belonging.item = belonging.item.but(quantity=quantity, equipped=False)
    held = [belonging for belonging in unpacked(packed(held)) if can_be_taken(belonging.item)]
    for belonging in held:
        belonging.item = belonging.item.at(Place.CARRIED)
    owned = {fold(item.name) for item in members[0].inventory}
    arms = {fold(item.name): item for item in stat_block_arms(members[0], game)}
    held += [Held(item.but(quantity=len(members))) for name, item in arms.items() if name not in owned]
    return Loot(inventory=packed(held), coins=_sum([member.coins for member in members]))


def can_be_taken(item: Item) -> bool:
    """Returns False for what is at camp or used up, and for claws and bites that were typed as items."""
    is_of_the_body = bool(item.damage) and not item.price and _BODY.search(item.name) is not None
    return item.quantity > 0 and item.place is not Place.CAMP and not is_of_the_body


def stat_block_arms(creature: Character, game: Game) -> Iterator[Item]:
    """Yields the armor that the catalog knows, and the weapons that the attacks are named after."""
    block = creature.typed_in
    if not (block.armor or block.attacks):
        return
    catalog = by_name(game, item_type(game))
    for part in re.split("[,;]", block.armor):
        for name in [part] if fold(part) in catalog else re.split(r"\band\b", part):
            if (armor := catalog.get(fold(name))) and armor.circumstances:
                yield armor
    for attack in block.attacks:
        weapon = catalog.get(fold(attack.name))
        if weapon and weapon.damage:
            yield weapon
        elif _WEAPON.search(attack.name) and not _BODY.search(attack.name):
            # The attack's own figures include its owner's strength, so they are not the weapon's.
            plain = catalog.get(fold(attack.name.split()[-1]))
            name = capitalized(attack.name)
            yield plain.edited(name=name) if plain and plain.damage else item_type(game)(name=name)
