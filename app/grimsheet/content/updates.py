"""A character holds copies of its content. Where the catalog's entry has changed since, it is offered an update."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from grimsheet.content.catalog import built_in, by_name, now_offered
from grimsheet.content.kept_answers import with_answers_of
from grimsheet.content.own import held_entries
from grimsheet.content.packs import as_users_own
from grimsheet.core.model.entry import OWN, Entry
from grimsheet.core.record_differences import record_differences
from grimsheet.core.records.gm_notes import noted, with_gm_notes, without_gm_notes
from grimsheet.core.records.record import Record
from grimsheet.core.sheets.sheet import Game
from grimsheet.frozen import frozen
from grimsheet.text.words import fold

R = TypeVar("R", bound=Record)


@frozen
class Update:
    held: Entry
    fresh: Entry  # with what belongs to the character's copy, such as its quantity
    chosen: bool  # the copy differs because the user wanted it so, and no notice is due

    def differences(self, game: Game) -> list[str]:
        return record_differences(_comparable(self.held), _comparable(self.fresh), game.stats)


def swapped(record: R, swap: Callable[[Entry], Entry]) -> R:
    """Returns the record with `swap` applied to each entry that it holds."""

    def member(value: object) -> object:
        if isinstance(value, Entry):
            return swap(value)
        return swapped(value, swap) if isinstance(value, Record) else value

    after = {
        key: tuple(map(member, old)) if isinstance(old, tuple) else member(old) for key, old in vars(record).items()
    }
    return record if after == vars(record) else record.but(**after)


def _comparable(entry: Entry) -> Entry:
    """Clears where the entry and its parts came from, and their GM notes, for comparing."""
    bare: Entry = without_gm_notes(entry)
    return as_users_own(bare, OWN)


def _keeping_gm_notes(fresh: Entry, held: Entry) -> Entry:
    """Gives the fresh entry and its parts the GM notes that the character's copy has."""
    own = {fold(name): notes for name, notes in noted(tuple(vars(held).values()))}
    kept: Entry = with_gm_notes(fresh, lambda entry: own.get(fold(entry.name), entry.gm_notes))
    return kept.but(gm_notes=held.gm_notes) if held.gm_notes else kept


def _fields_of_the_copy(held: Entry) -> frozenset[str]:
    return held.personal | held.placed | held.incidental | {"gm_notes"}


def same(held: Entry, other: Entry) -> bool:
    """Returns whether two entries are equal, apart from their origins and what belongs to a character's copy."""
    mine, theirs = vars(held), vars(other)
    keys = [key for key in mine if mine[key] != theirs[key] and key not in _fields_of_the_copy(held)]
    if keys:
        mine, theirs = vars(_comparable(held)), vars(_comparable(other))
    return all(mine[key] == theirs[key] for key in keys)


def updates(game: Game, character: Record) -> list[Update]:
    found = []
    for held in dict.fromkeys(held_entries(character)):
        now = now_offered(game, held) if held.origin != OWN else None
        if now is None or same(held, now):
            continue
        now = with_answers_of(held, now)
        if same(held, now):
            continue
        usual = by_name(built_in(game), type(held)).get(fold(held.name))
        # Either it was built in and was edited, or its pack is gone and only the built-in one is left.
        deliberate = held.is_users_own and usual is not None and usual.origin in (held.origin, now.origin)
        kept = held.personal | held.placed | {key for key in held.incidental if getattr(held, key)}
        fresh = _keeping_gm_notes(now.but(**{key: getattr(held, key) for key in kept}), held)
        found.append(Update(held, fresh, deliberate or held.changed))
    return found


def updated(character: R, taken: Iterable[Update], declined: Iterable[Update] = ()) -> R:
    """Applies the updates taken. A declined one is marked as the user's own change, so that no notice comes again."""
    after = {update.held: update.held.as_changed() for update in declined if not update.chosen}
    after |= {update.held: update.fresh for update in taken}
    return swapped(character, lambda entry: after.get(entry, entry))


def made_on(game: Game, character: Record) -> list[Entry]:
    """Returns the entries that the user made or changed on this character and no pack has, ready for a pack."""
    found = []
    for held in held_entries(character):
        now = now_offered(game, held)
        if held.is_users_own and type(held) in game.entry_types and not (now and same(held, now)):
            found.append(held.as_content())
    return list(dict.fromkeys(found))


def linked_to(character: R, kept: Iterable[Entry]) -> R:
    """Marks the character's copies of these entries as coming from their pack, so that they are offered its updates."""
    known = {(entry.kind, fold(entry.name)): entry for entry in kept}

    def swap(held: Entry) -> Entry:
        in_pack = known.get((held.kind, fold(held.name)))
        return (
            held.but(origin=in_pack.origin, changed=False)
            if in_pack and held.is_users_own and same(held, in_pack)
            else held
        )

    return swapped(character, swap)
