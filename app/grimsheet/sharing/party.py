"""What players may see of several characters, which depends on whose each is and on who was asked for."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

from grimsheet.core.model.character import Character, PlayedBy, likely_player
from grimsheet.core.model.companion import Links
from grimsheet.core.records.audience import Audience
from grimsheet.frozen import frozen
from grimsheet.sharing.view import seen_by
from grimsheet.text.words import first_few, quoted

Watch = Callable[[Sequence[Character]], Iterable[Character]]  # shows how far a loop is; may raise to cancel


@frozen
class Party:
    """Characters that are exported together. `named` has the ids of those that the user asked for directly."""

    characters: Sequence[Character]
    named: Collection[str] = frozenset()

    @cached_property
    def _by_id(self) -> dict[str, Character]:
        return {character.id: character for character in self.characters if character.id}

    @cached_property
    def _links(self) -> Links:
        return Links.of({id: held.companion for id, held in self._by_id.items()})

    def is_players(self, character: Character) -> bool:
        return likely_player(character, self._by_id.get) is PlayedBy.PLAYER

    def is_known_by_name(self, character: Character) -> bool:
        """Returns whether the GM plays it as a player's companion, so that players know only its name and role."""
        owner = self._links.owner_of(character.id or "")
        if owner is None or character.id in self.named or character.played_by is not PlayedBy.GM:
            return False
        return self.is_players(self._by_id[owner])

    def is_unknown(self, character: Character) -> bool:
        """Returns whether it belongs to a companion whom players know only by name, and so is hidden from them."""
        owners = self._links.above(character.id or "")
        if not owners or character.id in self.named or self.is_players(character):
            return False
        return any(self.is_known_by_name(self._by_id[owner]) for owner in owners)

    def seen_by(self, audience: Audience, watch: Watch = iter) -> list[Character]:
        """Returns the view of each character that `audience` may know of, in order."""
        if audience is Audience.GM:
            return list(self.characters)
        return [
            seen_by(character, Audience.ANYONE if self.is_known_by_name(character) else audience)
            for character in watch(self.characters)
            if not self.is_unknown(character)
        ]

    @cached_property
    def known_by_name(self) -> list[Character]:
        return [held for held in self.characters if self.is_known_by_name(held) and not self.is_unknown(held)]

    @property
    def in_full(self) -> list[Character]:
        """Returns the characters of whom players get more than the name."""
        return [held for held in self.characters if not self.is_known_by_name(held) and not self.is_unknown(held)]

    @property
    def remark(self) -> str:
        """Says whose stats players do not get. It is empty if they get everyone's."""
        names = [quoted(character.title) for character in self.known_by_name]
        return f"Left out, as the GM’s: the stats of {first_few(names, 3)}." if names else ""
