"""An encounter names library characters and copies none. A creature that is not in the roster, it holds itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator

from grimsheet.content.catalog import context as reading_context
from grimsheet.core.belongings.trading import quantities
from grimsheet.core.model.character import Character
from grimsheet.core.model.creature import Possession
from grimsheet.core.model.entry import Item
from grimsheet.core.model.play_state import Play
from grimsheet.core.records.audience import Audience, Public, Secret
from grimsheet.core.records.record import Count, Line, Name, Prose, Record
from grimsheet.core.sheets.sheet import Game
from grimsheet.encounters.document import Document
from grimsheet.encounters.fight import Fight
from grimsheet.encounters.loot import Loot
from grimsheet.games import GAMES
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import quoted

C = TypeVar("C", bound=Character)
Find = Callable[[str], Character | None]  # by id; None for one that is deleted or damaged

FOE_LIMIT = 200  # in all of an encounter's groups together
IN_AREA = 2
LOG_LIMIT = 200  # lines
LOG_LINE_LIMIT = 2000  # letters
MISSING = "Missing character"


def refuse_too_many(foes: int) -> None:
    """Raises GrimsheetError past the limit. It is no validator, since a stored encounter that is larger still opens."""
    if foes > FOE_LIMIT:
        raise GrimsheetError(f"An encounter holds at most {FOE_LIMIT} foes in all, and this would have {foes:,}.")


class Member(Record):
    """One creature of a group, with its own wounds, conditions and uses."""

    number: Public[Annotated[Count, Field(ge=1)]]
    play: Public[SerializeAsAny[Play]]  # of the game's own type
    used_up: Public[tuple[Possession, ...]] = Field(default=(), exclude_if=lambda items: not items)  # in this fight

    identity = ("number",)

    def after_play(self, character: Character, creature: Character | None) -> Self:
        """Keeps the play of the member's character, and counts the items of which it has fewer than its creature."""
        if creature is None:
            return self.but(play=character.play)
        gone = quantities(creature.inventory) - quantities(character.inventory)
        return self.but(play=character.play, used_up=[Possession(name=name, quantity=gone[name]) for name in gone])

    def left_of(self, items: Iterable[Item]) -> Iterator[Item]:
        """Yields its creature's items, less those that it has used up."""
        gone = Counter({item.name: item.quantity for item in self.used_up})
        for item in items:
            count = min(gone[item.name], item.quantity) if item.carried else 0
            gone[item.name] -= count
            yield item.but(quantity=item.quantity - count) if count else item

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        play = fields.get("play", {})
        if isinstance(context, Game) and not isinstance(play, Play):
            play_type = type(context.character_type.model_fields["play"].default)
            fields["play"] = play_type.model_validate(play, context=reading_context(context))
        return fields


class Foes(Record):
    """A group such as "4 × Wightling"."""

    creature: Public[Name]  # the id of a library character, or of `own`
    own: Secret[SerializeAsAny[Character] | None] = None  # a creature that only this encounter has
    name: Public[Line] = ""  # what it was called when it was added, to show while it is missing
    members: Public[Annotated[tuple[Member, ...], Field(max_length=FOE_LIMIT)]] = ()

    identity = ("creature",)

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        own = fields.get("own")
        if isinstance(context, Game) and isinstance(own, Mapping):
            typed = {"game": context.key, **own, "id": fields.get("creature")}
            fields["own"] = context.character_type.model_validate(typed, context=reading_context(context))
        return fields

    @field_validator("members")
    @classmethod
    def _numbers_differ(cls, members: tuple[Member, ...]) -> tuple[Member, ...]:
        if len({member.number for member in members}) < len(members):
            raise ValueError("two members have the same number.")
        return members

    def key(self, member: Member) -> str:
        return f"{self.creature}#{member.number}"

    def called(self, label: Callable[[str], str]) -> str:
        return f"{len(self.members)} × {self.name}"

    def name_of(self, member: Member, name: str) -> str:
        """Returns the name with the member's number, unless it is the only one there ever was."""
        if len(self.members) == 1 and member.number == 1:
            return name
        return f"{name[:900]} {member.number}"

    def as_character(self, member: Member, creature: C) -> C:
        """Returns the member as a character that the rules can play. Its id is its key, so never store it."""
        # These are valid already, and `but` would check every foe's whole record at each step of a fight.
        own: dict[str, object] = {
            "id": self.key(member),
            "name": self.name_of(member, creature.title),
            "play": member.play,
        }
        if member.used_up:
            own["inventory"] = tuple(member.left_of(creature.inventory))
        return creature.model_copy(update=own)


class Combatant(NamedTuple):
    key: str  # a party member's id, or `Foes.key`
    name: str
    character: Character | None  # None while it is missing from the library
    source: str  # the id of its library character
    is_foe: bool


class Encounter(Document):
    kind = "encounter"

    campaign: Secret[Line] = ""  # its id
    party: Secret[tuple[Name, ...]] = ()  # ids of library characters, whose wounds are their own
    foes: Secret[tuple[Foes, ...]] = ()
    # The forecast has no map, so it is told how many foes an area holds.
    in_area: Secret[Annotated[Count, Field(ge=1, le=FOE_LIMIT)]] = Field(
        default=IN_AREA, title="Foes in an area", exclude_if=lambda count: count == IN_AREA
    )
    loot: Secret[Loot] = Field(default_factory=Loot, exclude_if=lambda loot: loot.is_empty)  # besides the foes' gear
    fight: Secret[Fight | None] = None  # while one is under way
    log: Secret[tuple[Prose, ...]] = ()  # of the last fight, newest last

    @property
    def audience(self) -> Audience:
        return Audience.GM

    @field_validator("loot", mode="before")
    @classmethod
    def _loot_of_its_game(cls, loot: object, info: ValidationInfo) -> object:
        return Loot.read(loot, info)

    @field_validator("party")
    @classmethod
    def _each_once(cls, party: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(party))

    @field_validator("foes", mode="before")
    @classmethod
    def _with_the_games_play(cls, foes: object, info: ValidationInfo) -> object:
        if not isinstance(foes, list | tuple) or "game" not in info.data:
            return foes
        return [Foes.model_validate(group, context=GAMES[info.data["game"]]) for group in foes]

    @field_validator("foes")
    @classmethod
    def _one_group_for_each_creature(cls, foes: tuple[Foes, ...]) -> tuple[Foes, ...]:
        if len({group.creature for group in foes}) < len(foes):
            raise ValueError("a creature has two groups. Put its members in one.")
        return foes

    @property
    def character_ids(self) -> list[str]:
        """The library characters that it names."""
        return list(dict.fromkeys((*self.party, *(group.creature for group in self.foes if not group.own))))

    @property
    def own_creatures(self) -> dict[str, Character]:
        """The foes that are not in the library, by id."""
        return {group.creature: group.own for group in self.foes if group.own}

    @property
    def is_empty(self) -> bool:
        return not (self.party or self.foes)

    @property
    def was_fought(self) -> bool:
        """Whether its last fight has ended. Only a fight leaves a log."""
        return self.fight is None and bool(self.log)

    @property
    def can_change_game(self) -> bool:
        """Whether it holds nothing that is of its game."""
        return self.is_empty and self.loot.is_empty and self.stash.is_empty and not self.campaign

    def holding(self, creature: Character) -> Self:
        """Returns the encounter with this creature as its own, for the group that has the creature's id."""
        own = {"own": creature, "name": creature.title}
        return self.but(foes=[group.but(**own) if group.creature == creature.id else group for group in self.foes])

    @property
    def foe_count(self) -> int:
        return sum(len(group.members) for group in self.foes)

    def combatants(self, find: Find) -> list[Combatant]:
        """Returns the party, then each member of the foes. One whose character is missing keeps its place."""
        stored = {id: find(id) for id in self.character_ids} | self.own_creatures
        found = {id: character for id, character in stored.items() if character and character.game == self.game}
        everyone = [
            Combatant(id, found[id].title if id in found else MISSING, found.get(id), id, False) for id in self.party
        ]
        for foes in self.foes:
            creature = found.get(foes.creature)
            for member in foes.members:
                character = foes.as_character(member, creature) if creature else None
                name = character.title if character else f"{foes.name_of(member, foes.name)} (missing)"
                everyone.append(Combatant(foes.key(member), name, character, foes.creature, True))
        return everyone

    def taking_back(
        self, changed: Iterable[Character], find: Find = lambda _id: None
    ) -> tuple[Self, dict[str, Character]]:
        """Takes back combatants' characters after play. Gives the encounter, and the party's characters to store.

        Of a foe only its `play` and the count of its used-up items are kept.
        """
        by_key = {character.id or "": character for character in changed}

        def taken(foes: Foes, member: Member) -> Member:
            character = by_key.get(foes.key(member))
            return member.after_play(character, find(foes.creature)) if character else member

        groups = [foes.but(members=[taken(foes, member) for member in foes.members]) for foes in self.foes]
        return self.but(foes=groups), {id: by_key[id] for id in self.party if id in by_key}

    def with_whole_foes(self) -> Self:
        """Returns the encounter with its foes unhurt, and with all their items."""

        def whole(member: Member) -> Member:
            return member.but(play=type(member.play)(), used_up=())

        return self.but(foes=[foes.but(members=list(map(whole, foes.members))) for foes in self.foes])

    def logging(self, lines: Iterable[str]) -> Self:
        """Adds to the log, which keeps its last lines."""
        return self.but(log=[*self.log, *(line[:LOG_LINE_LIMIT] for line in lines)][-LOG_LIMIT:])

    def foes_of(self, creature: str) -> Foes | None:
        return next((group for group in self.foes if group.creature == creature), None)

    def adding(self, creature: Character, count: int = 1) -> Self:
        """Adds unhurt members, numbered after those that are there."""
        if creature.game != self.game:
            raise GrimsheetError(f"{quoted(creature.title)} is not a character of {GAMES[self.game].title}.")
        foes = self.foes_of(creature.id or "") or Foes(creature=creature.id or "")
        if count > 0:
            refuse_too_many(self.foe_count + count)
        last = max((member.number for member in foes.members), default=0)
        added = [Member(number=last + step, play=type(creature.play)()) for step in range(1, count + 1)]
        grown = foes.but(name=creature.title, members=[*foes.members, *added])
        groups = {group.creature: group for group in self.foes} | {grown.creature: grown}
        return self.but(foes=[group for group in groups.values() if group.members])

    def with_count(self, creature: Character, count: int) -> Self:
        """Adds members, or removes the last ones. At 0 the group is gone."""
        foes = self.foes_of(creature.id or "")
        if foes and count <= len(foes.members):
            return self.without(map(foes.key, foes.members[max(count, 0) :]))
        return self.adding(creature, count - len(foes.members) if foes else count)

    def without(self, keys: Iterable[str]) -> Self:
        """Removes combatants of either side."""
        gone = set(keys)
        groups = [
            foes.but(members=[member for member in foes.members if foes.key(member) not in gone]) for foes in self.foes
        ]
        fight = self.fight
        if fight:
            turns = [turn for turn in fight.turns if turn.who not in gone]
            fight = fight.but(turns=turns, acting="" if fight.acting in gone else fight.acting)
        party = [id for id in self.party if id not in gone]
        return self.but(party=party, foes=[group for group in groups if group.members], fight=fight)

    def relinked(self, ids: Mapping[str, str]) -> Self:
        groups = [
            group if group.own else group.but(creature=ids.get(group.creature, group.creature)) for group in self.foes
        ]
        keys = dict(ids)
        for old, new in zip(self.foes, groups, strict=True):
            keys |= {old.key(member): new.key(member) for member in old.members}
        fight = self.fight
        if fight:
            turns = [
                turn.but(who=keys.get(turn.who, turn.who), seen=[ids.get(id, id) for id in turn.seen])
                for turn in fight.turns
            ]
            accounts = [account.but(who=keys.get(account.who, account.who)) for account in fight.accounts]
            fight = fight.but(turns=turns, accounts=accounts, acting=keys.get(fight.acting, fight.acting))
        party, campaign = [ids.get(id, id) for id in self.party], ids.get(self.campaign, self.campaign)
        groups = [group.but(own=group.own.but(campaign=campaign or None)) if group.own else group for group in groups]
        return self.but(campaign=campaign, party=party, foes=groups, fight=fight, stash=self.stash.relinked(ids))
