"""Ways to start an encounter, and to find a creature that the library has already."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from itertools import count

from grimsheet.core.model.character import Character, PlayedBy, likely_player
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.document import Document
from grimsheet.encounters.encounter import Encounter, Foes, Member, refuse_too_many
from grimsheet.encounters.loot import Stash


def unused_name(taken: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"Encounter {number}") not in taken)


def of_characters(characters: Sequence[Character], name: str) -> Encounter:
    """Returns an encounter of those who are in the commonest game among them. Foes keep their wounds."""
    ((game, _),) = Counter(character.game for character in characters).most_common(1)
    taking_part = [character for character in characters if character.game == game]
    campaigns = {character.campaign or "" for character in taking_part}
    by_id = {character.id: character for character in characters}
    party = [character.id for character in taking_part if likely_player(character, by_id.get) is PlayedBy.PLAYER]
    refuse_too_many(len(taking_part) - len(party))
    foes = [_as_foe(character) for character in taking_part if character.id not in party]
    return Encounter(game=game, name=name, campaign=campaigns.pop() if len(campaigns) == 1 else "").but(
        party=party, foes=foes
    )


def _as_foe(character: Character) -> Foes:
    return Foes(creature=character.id or "", name=character.title, members=(Member(number=1, play=character.play),))


def with_party(encounter: Encounter, ids: Iterable[str]) -> Encounter:
    return encounter.but(party=[*encounter.party, *ids])


def without_group(encounter: Encounter, creature: str) -> Encounter:
    foes = encounter.foes_of(creature)
    return encounter.without(map(foes.key, foes.members)) if foes else encounter


def on_other_side(encounter: Encounter, character: Character, is_foe: bool) -> Encounter:
    """Moves a group of foes to the party as one character, or one of the party to the foes."""
    id = character.id or ""
    if is_foe:
        return with_party(without_group(encounter, id), [id])
    return encounter.without([id]).adding(character)


def keeping(encounter: Encounter, creature: str, id: str) -> tuple[Encounter, Character]:
    """Returns the encounter naming `id` in place of its own creature, and the character to store under that id."""
    groups = [group.but(own=None) if group.creature == creature else group for group in encounter.foes]
    return encounter.but(foes=groups).relinked({creature: id}), encounter.own_creatures[creature].but(id=id)


def with_own_edited(encounter: Encounter, edit: Callable[[Character], Character]) -> Encounter:
    return reduce(Encounter.holding, map(edit, encounter.own_creatures.values()), encounter)


def under_new_rules(
    encounters: Iterable[Encounter], campaign: Campaign, edit: Callable[[Character], Character]
) -> dict[str, Document]:
    """Returns the campaign and its encounters by id, with `edit` made to the creatures that those hold themselves."""
    its_own = (encounter for encounter in encounters if encounter.campaign == campaign.id)
    return {campaign.id: campaign, **{encounter.id: with_own_edited(encounter, edit) for encounter in its_own}}


def in_campaign(encounter: Encounter, campaign: Campaign | None) -> Encounter:
    """Moves the encounter, with its own creatures, to a campaign or out of any."""
    if campaign is None:
        return with_own_edited(encounter, lambda own: own.but(campaign=None)).but(campaign="")
    return with_own_edited(encounter, lambda own: as_gms(own, campaign)).but(campaign=campaign.id)


def fresh_copy(encounter: Encounter) -> Encounter:
    """Returns a copy that has not begun, with unhurt foes and none of its loot collected."""
    return encounter.copied().with_whole_foes().but(fight=None, log=(), stash=Stash())


def same_creature(wanted: Character, namesakes: Iterable[Character], edited_too: bool) -> Character | None:
    """Returns the roster's creature that has the same stat block or else, with `edited_too`, any that has its name."""
    creatures = [creature for creature in namesakes if creature.quick and creature.game == wanted.game]
    same = next(
        (creature for creature in creatures if (creature.quick, creature.level) == (wanted.quick, wanted.level)), None
    )
    return same or (next(iter(creatures), None) if edited_too else None)


def as_gms(creature: Character, campaign: Campaign | None) -> Character:
    return campaign.enrolled(creature, PlayedBy.GM) if campaign else creature
