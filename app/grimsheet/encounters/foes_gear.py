"""All that a fight yields: the encounter's own loot, and what each of its foes has."""

import re
from collections.abc import Iterator

from grimsheet.content.catalog import by_name
from grimsheet.core.belongings.trading import item_type
from grimsheet.core.model.character import Character
from grimsheet.core.model.containers import Held, packed, unpacked
from grimsheet.core.model.entry import Item, Place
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
    loot = encounter.loot
    for foes in encounter.foes:
        creature = foes.own or find(foes.creature)
        if creature and creature.game == encounter.game:
            gear = gear_of(creature, game or GAMES[encounter.game])
            for _member in foes.members:
                loot = loot.with_items(unpacked(gear.inventory)).with_coins(gear.coins)
    return loot


def treasure_notes(encounter: Encounter, find: Find) -> list[str]:
    """Returns what the foes' stat blocks say of treasure. It is only words, so the GM adds it to the loot by hand."""
    creatures = filter(None, (foes.own or find(foes.creature) for foes in encounter.foes))
    return [f"{creature.title}: {text}" for creature in creatures if (text := creature.typed_in.detail(TREASURE))]


def gear_of(creature: Character, game: Game) -> Loot:
    """Returns what can be taken from one foe: its coins, what it has with it, and the arms of its stat block."""
    held = [belonging for belonging in unpacked(creature.inventory) if can_be_taken(belonging.item)]
    for belonging in held:
        belonging.item = belonging.item.at(Place.CARRIED).but(equipped=False)
    owned = {fold(item.name) for item in creature.inventory}
    arms = {fold(item.name): item for item in _stat_block_arms(creature, game)}
    held += [Held(item) for name, item in arms.items() if name not in owned]
    return Loot(inventory=packed(held), coins=creature.coins)


def can_be_taken(item: Item) -> bool:
    """Returns False for what is at camp or used up, and for claws and bites that were typed as items."""
    is_of_the_body = bool(item.damage) and not item.price and _BODY.search(item.name) is not None
    return item.quantity > 0 and item.place is not Place.CAMP and not is_of_the_body


def _stat_block_arms(creature: Character, game: Game) -> Iterator[Item]:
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
