"""Names what an imported creature holds that play cannot use."""

import re
from collections.abc import Iterator

from grimsheet.content.catalog import by_name
from grimsheet.core.actions.several import Attack, several_attacks
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.play_state import Condition
from grimsheet.core.sheets.sheet import Game
from grimsheet.text.words import fold, quoted

_SOURCE = r"(?:acid|cold|disease|fire|lightning|magic|poison|spells|thunder|weapons)"
_SOURCES = r"\w+(?: spells| attacks| sources)?(?:(?:,? (?:and|or) |, )\w+(?: spells| attacks)?)*"
_APPLIED = re.compile(
    rf"(?:half )?(?:damage from {_SOURCES}|{_SOURCES} damage|{_SOURCE}(?: (?:and|or) {_SOURCE})?)"
    r"|all afflictions|(?:gaining )?(?:insanity|corruption)"
)


def creature_remarks(entry: Entry, game: Game) -> Iterator[str]:
    if not isinstance(entry, Creature):
        return
    quick = entry.quick
    for name in quick.immune:
        if not _APPLIED.fullmatch(name.lower()) and fold(name) not in by_name(game, Condition):
            yield f"Immune: {quoted(name)} is no known condition or kind of damage, so apply it by hand."
    attacks = tuple(Attack(attack.name, attack.reach) for attack in quick.attacks)
    for ability in (*quick.abilities, *quick.special_attacks, *quick.special_actions, *quick.end_of_round):
        if not ability.makes and (several := several_attacks(ability.text, attacks)) and several.unread:
            yield f"{ability.name}: its attacks are not certain, so it rolls none until you name them."
