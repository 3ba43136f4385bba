"""The kits that a game offers a new character, from its `kit.toml`."""

import tomllib
from collections.abc import Sequence

from grimsheet.content.catalog import context
from grimsheet.content.own import held_entries
from grimsheet.core.belongings import trading
from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import Item
from grimsheet.core.model.purse import Purse
from grimsheet.core.sheets.sheet import C, Game, Problem, Sheet
from grimsheet.core.sheets.stat_changes import newly_broken
from grimsheet.core.story_edits import OFFER
from grimsheet.frozen import frozen
from grimsheet.text.words import fold

KIT = "kit"  # the place of its offer
KIT_FILE = "kit.toml"


@frozen
class StartingKit:
    name: str
    arms: tuple[Item, ...]
    supplies: tuple[Item, ...]  # the same in all of a game's kits
    coins: Purse
    favors: tuple[str, ...]  # it suits a character who has a class, path or skill of one of these names
    leads: tuple[str, ...]  # or else one whose first of these attributes is at least the others


def starting_kits(game: Game) -> list[StartingKit]:
    file = game.data / KIT_FILE
    typed = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}

    def owner_of(fields: dict[str, object]) -> Character:
        owner: Character = game.character_type.model_validate({"game": game.key} | fields, context=context(game))
        return owner

    rows = typed.pop("kit", [{"name": "Traveler"}] if typed else [])
    shared = owner_of(typed)
    return [
        StartingKit(
            row["name"],
            owner_of({"inventory": row.get("inventory", [])}).inventory,
            shared.inventory,
            shared.coins,
            tuple(row.get("favors", ())),
            tuple(row.get("leads", ())),
        )
        for row in rows
    ]


def suggested_kit(sheet: Sheet, kits: Sequence[StartingKit]) -> StartingKit:
    """Returns the first kit that suits what the character has chosen, or else its attributes, or else the last."""
    held = {fold(entry.name) for entry in held_entries(sheet.character)}

    def suits_attributes(kit: StartingKit) -> bool:
        has_them = bool(kit.leads) and all(key in sheet.stats for key in kit.leads)
        return has_them and sheet[kit.leads[0]] == max(sheet[key] for key in kit.leads)

    favored = [kit for kit in kits if not held.isdisjoint(map(fold, kit.favors))]
    return [*favored, *filter(suits_attributes, kits), kits[-1]][0]


def lacking(character: Character, items: Sequence[Item]) -> list[Item]:
    held = {fold(item.name) for item in character.inventory}
    return [item for item in items if fold(item.name) not in held]


def has_a_kit(character: Character, kit: StartingKit) -> bool:
    """Returns whether the character has most of the supplies, so that eating the rations brings no new offer."""
    return 2 * len(lacking(character, kit.supplies)) < len(kit.supplies)


def kit_offers(sheet: Sheet) -> list[Problem]:
    """Returns the line of To do for a character that owns nothing. Creatures, companions and beasts have none."""
    character = sheet.character
    if character.inventory or character.quick or character.companion or not character.needs_a_kit:
        return []
    if not (sheet.game.data / KIT_FILE).is_file():
        return []
    return [Problem(OFFER, "Take a starting kit, or add gear.", KIT)]


def gives_coins(character: Character) -> bool:
    """Returns whether starting coins are due, which they are until the purse is first used."""
    return not (character.coins.text or any(payment.amount for payment in character.payments))


def take_kit(game: Game[C], character: C, kit: StartingKit) -> C:
    """Adds what the character lacks of the kit. An item stays unequipped where equipping it would break a rule."""
    for item in lacking(character, (*kit.arms, *kit.supplies)):
        packed = character.but(inventory=(*character.inventory, item.but(equipped=False)))
        character = character.but(inventory=(*character.inventory, item))
        if item.equipped and newly_broken(game.evaluate(packed), game.evaluate(character)):
            character = packed
    return trading.receive(character, kit.coins, "Starting kit") if gives_coins(character) else character
