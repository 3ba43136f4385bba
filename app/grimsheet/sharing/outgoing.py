"""The records that are about to be exported, the players' view of them, and what that view leaves behind."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property

from grimsheet.content.packs import MINE, Pack
from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import Item
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.records.audience import Audience
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.document import Document
from grimsheet.encounters.encounter import Combatant, Encounter
from grimsheet.frozen import frozen
from grimsheet.sharing.party import Party, Watch
from grimsheet.sharing.view import hidden_from, seen_by
from grimsheet.text.words import counted, first_few, fold, listed, quoted

PARTS_SHOWN = 4  # of one record's secrets


@frozen
class Outgoing:
    characters: Sequence[Character] = ()
    documents: Sequence[Document] = ()
    packs: Sequence[Pack] = ()
    named: Collection[str] = frozenset()  # the ids of the characters that the user asked for
    my_content: Pack | None = None  # a campaign's players get what they need of it to level up

    @cached_property
    def _party(self) -> Party:
        return Party(self.characters, self.named)

    @cached_property
    def _campaign(self) -> Campaign | None:
        return next((document for document in self.documents if isinstance(document, Campaign)), None)

    def _is_sent(self, character: Character) -> bool:
        """Returns whether players get the character. Of a campaign, they get their own and their followers' names."""
        party = self._party
        if party.is_unknown(character):
            return False
        if self._campaign is None:
            return True
        is_known = party.is_players(character) or party.is_known_by_name(character)
        return is_known and character.campaign == self._campaign.id

    @cached_property
    def _made(self) -> dict[Audience, "Outgoing"]:
        return {}

    def for_players(self, watch: Watch = iter) -> "Outgoing":
        """Returns what a file for players holds. It is worked out once."""
        if Audience.OWNER not in self._made:
            self._made[Audience.OWNER] = self._for_players(watch)
        return self._made[Audience.OWNER]

    def _for_players(self, watch: Watch) -> "Outgoing":
        unsent = {character.id for character in self.characters if not self._is_sent(character)}
        characters = [view for view in self._party.seen_by(Audience.OWNER, watch) if view.id not in unsent]
        documents = [seen_by(held, Audience.OWNER) for held in self.documents if held.audience <= Audience.OWNER]
        packs = list(self.packs)
        if self._campaign and (blocks := _building_blocks(self.my_content, self._campaign, packs)):
            packs = [*(pack for pack in packs if fold(pack.name) != fold(blocks.name)), blocks]
            documents = [_ticking(held, blocks) if isinstance(held, Campaign) else held for held in documents]
        packs = [seen_by(pack, Audience.OWNER) for pack in packs]
        if self._campaign:
            packs = [pack for pack in packs if pack.kinds or pack.rules]
        return Outgoing(characters, documents, packs, self.named)

    @cached_property
    def secrets(self) -> list[tuple[str, str]]:
        """Returns the name of each record that has secrets, with a list in words of what players do not get."""
        return [(name, first_few(parts, PARTS_SHOWN)) for name, parts in self._secrets() if parts]

    def _secrets(self) -> Iterator[tuple[str, list[str]]]:
        for document in self.documents:
            is_shown = document.audience <= Audience.OWNER
            yield document.title, hidden_from(document, Audience.OWNER) if is_shown else [f"the whole {document.kind}"]
        for character in self.characters:
            if not self._is_sent(character):
                yield character.title, ["the whole character"]
            elif self._party.is_known_by_name(character):
                if hidden_from(character, Audience.ANYONE):
                    yield character.title, ["all but the name and role"]
            else:
                yield character.title, hidden_from(character, Audience.OWNER)
        for pack in self.packs:
            yield pack.name, hidden_from(pack, Audience.OWNER)

    @property
    def secrets_text(self) -> str:
        return first_few([f"{quoted(name)} ({parts})" for name, parts in self.secrets], 5)

    @property
    def summary(self) -> str:
        if not self.documents:
            return listed([pack.summary for pack in self.packs]) or counted(len(self.characters), "character")
        parts = [f"the campaign {quoted(self._campaign.title)}"] if self._campaign else []
        if self.characters:
            names = first_few([character.title for character in self.characters], 6)
            parts.append(f"{counted(len(self.characters), 'character')} ({names})")
        counts = {"encounter": sum(isinstance(held, Encounter) for held in self.documents), "pack": len(self.packs)}
        return listed(parts + [counted(count, kind) for kind, count in counts.items() if count])


def whole_campaign(
    campaign: Campaign,
    campaign_ids: Iterable[tuple[str, str]],
    encounters: Iterable[Encounter],
    packs: Sequence[Pack],
    read: Callable[[list[str]], Sequence[Character]],
) -> Outgoing:
    """Gathers all of a campaign, with any character from outside it that its encounters name.

    `campaign_ids` pairs each character's id with its campaign's, and `packs` are all those of the campaign's game.
    """
    its_own = [encounter for encounter in encounters if encounter.campaign == campaign.id]
    fighting = {id for encounter in its_own for id in encounter.character_ids}
    ids = [id for id, its_campaign in campaign_ids if its_campaign == campaign.id or id in fighting]
    ticked = set(map(fold, campaign.packs))
    return Outgoing(
        read(ids),
        [campaign, *its_own],
        [pack for pack in packs if fold(pack.name) in ticked],
        my_content=next((pack for pack in packs if pack.name == MINE and pack.on), None),
    )


def of_combatants(combatants: Sequence[Combatant]) -> Outgoing:
    """Gathers those of an encounter who are in the library. Each foe counts as asked for."""
    characters = [combatant.character for combatant in combatants if combatant.character]
    return Outgoing(characters, named={combatant.key for combatant in combatants if combatant.is_foe})


def _building_blocks(my_content: Pack | None, campaign: Campaign, ticked: Sequence[Pack]) -> Pack | None:
    """Returns what players need of My content to level up, under a name that cannot replace their own."""
    entries = my_content.entries if my_content else ()
    blocks = [
        entry for entry in entries if entry.audience <= Audience.OWNER and not isinstance(entry, Item | RollTable)
    ]
    if not blocks:
        return None
    name = f"GM’s content for {campaign.title[:200]}"
    earlier = next((pack for pack in ticked if fold(pack.name) == fold(name)), Pack(campaign.game, name))
    return earlier.adding(blocks)


def _ticking(campaign: Campaign, pack: Pack) -> Campaign:
    is_ticked = fold(pack.name) in map(fold, campaign.packs)
    return campaign if is_ticked else campaign.but(packs=(*campaign.packs, pack.name))
