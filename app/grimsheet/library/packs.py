"""The library's packs. A change adds a version, so that no import, edit or removal loses what was there."""

import json
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from sqlmodel import Session, col, delete, select

from grimsheet.content.catalog import with_packs
from grimsheet.content.packs import MINE, Pack
from grimsheet.core.character import Character
from grimsheet.core.lazy import Lazy
from grimsheet.core.rule_set import RuleSet
from grimsheet.core.sheet import Game, Sheet
from grimsheet.games import GAMES
from grimsheet.library.database import Database
from grimsheet.library.errors import Conflict
from grimsheet.library.schema import PackRow, SettingRow
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold, quoted

PackEdit = Callable[[Pack | None], Pack | None]
REMOVED = "Removed"
EDITS_KEPT = 30  # versions of each pack from before an edit; those from before an import or a removal all stay


class Version(NamedTuple):
    stamp: int
    name: str
    summary: str
    ended: float
    reason: str

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.ended)


class Packs:
    """Reads a game's packs only when its content is first asked for."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._read: dict[int, Pack] = {}  # by stamp
        self._seen: dict[str, list[int]] = {}  # the stamps behind each game that has been asked
        self.damaged: dict[int, str] = {}  # the names of those found so far
        self.changes = 0
        self._chosen: dict[tuple[str, tuple[str, ...]], Game[Any]] = {}
        self.games = Lazy.of(GAMES, lambda key: with_packs(GAMES[key], partial(self._on_offer, key)))

    def evaluate(self, character: Character) -> Sheet[Any]:
        return self.games[character.game].evaluate(character)

    def game_with(self, game: str, names: tuple[str, ...]) -> Game[Any]:
        """The game with just these packs on offer, switched on or not, besides the user's own content."""

        def chosen() -> list[Pack]:
            packs, wanted = self._on_offer(game), set(map(fold, names))
            return [replace(one, on=fold(one.name) in wanted or (one.on and one.name == MINE)) for one in packs]

        if (game, names) not in self._chosen:
            self._chosen[game, names] = with_packs(GAMES[game], chosen)
        return self._chosen[game, names]

    def _on_offer(self, game: str) -> list[Pack]:
        """The game's packs, or none on an error: trouble with the library must not hide a character."""
        self._seen[game] = []
        with suppress(GrimsheetError), self._database.transaction() as session:
            stamps = _stamps(session, game)
            packs = self._readable(session, stamps)
            self._seen[game] = stamps
            return packs
        return []

    def of(self, game: str) -> list[Pack]:
        """All the game's packs, switched on or off."""
        with self._database.transaction() as session:
            return self._readable(session, _stamps(session, game))

    def find(self, game: str, name: str) -> Pack | None:
        return next((pack for pack in self.of(game) if fold(pack.name) == fold(name)), None)

    def _readable(self, session: Session, stamps: list[int]) -> list[Pack]:
        packs = []
        for stamp in stamps:
            with suppress(_Damaged):
                packs.append(self._pack(session, stamp))
        return packs

    def _pack(self, session: Session, stamp: int) -> Pack:
        if stamp not in self._read:
            from grimsheet.files.packs import stored_pack

            row = session.get(PackRow, stamp)
            if row is None:
                raise GrimsheetError("That version is no longer kept.")
            try:
                self._read[stamp] = replace(stored_pack(json.loads(zlib.decompress(row.record))), on=row.on)
            except (zlib.error, ValueError, TypeError, GrimsheetError):
                self.damaged[stamp] = row.name
                raise _Damaged(f"This version of the pack {quoted(row.name)} is damaged. Try an earlier one.") from None
        return self._read[stamp]

    def damaged_in(self, game: str) -> list[str]:
        with self._database.transaction() as session:
            return [self.damaged[stamp] for stamp in _stamps(session, game) if stamp in self.damaged]

    def change(
        self, game: str, name: str, edit: PackEdit, reason: str, lasting: bool = False
    ) -> tuple[Pack | None, Pack | None]:
        """Edits, adds, renames or (for None) removes a pack, and returns it before and after.

        `edit` gets the pack as it is stored at this moment, so that two programs never undo each other's work.
        """
        with self._database.transaction(writing=True) as session:
            before, after = self._change(session, game, name, edit, reason, lasting)
        if before != after:
            self._note_change(game)
        return before, after

    def replay(self, changes: Iterable[tuple[Pack | None, Pack | None]], reason: str, lasting: bool = False) -> None:
        """Turns each first pack into the second, all or nothing. Raises Conflict if one is not stored as the first."""
        games = set()
        with self._database.transaction(writing=True) as session:
            for expected, wanted in changes:
                named = expected or wanted
                assert named
                edit = partial(_if_unchanged, named.name, expected, wanted)
                self._change(session, named.game, named.name, edit, reason, lasting)
                games.add(named.game)
        for game in games:
            self._note_change(game)

    def _change(
        self, session: Session, game: str, name: str, edit: PackEdit, reason: str, lasting: bool
    ) -> tuple[Pack | None, Pack | None]:
        row = _current(session, game, name)
        before = next(iter(self._readable(session, [row.stamp] if row else [])), None)
        after = edit(before)
        if after == before:
            return before, after
        if after and fold(after.name) != fold(name) and _current(session, game, after.name):
            raise GrimsheetError(f"There is a pack called {quoted(after.name)} already.")
        if row:
            row.ended, row.reason, row.lasting = time.time(), reason, lasting or not (before and after)
            self._read.pop(row.stamp, None)
            _drop_old_versions(session, row)
        if after:
            self._read[_add(session, after, row)] = after
            if row and _house_rules_pack_key(session, game) == row.key:
                session.merge(SettingRow(key=_house_rules_setting(game), value=json.dumps(fold(after.name))))
        return before, after

    def _note_change(self, game: str) -> None:
        self.changes += 1
        self.games.forget(game)
        self._chosen.clear()
        self._seen.pop(game, None)

    def free_name(self, game: str, name: str) -> str:
        """`name`, with a number if a pack has it already."""
        taken = {fold(pack.name) for pack in self.of(game)}
        names = [name, *(f"{name[:900]} {count}" for count in range(2, len(taken) + 2))]
        return next(one for one in names if fold(one) not in taken)

    def put(self, pack: Pack, reason: str) -> Pack | None:
        """Stores a pack in place of any of that name, and returns the one that it replaced."""
        return self.change(pack.game, pack.name, lambda _: pack, reason, lasting=True)[0]

    def put_within(self, session: Session, pack: Pack, reason: str) -> None:
        """Like `put`, within the caller's transaction."""
        self._change(session, pack.game, pack.name, lambda _: pack, reason, lasting=True)
        self._note_change(pack.game)

    def versions(self, game: str) -> list[Version]:
        """The versions of the game's packs that were replaced or removed, the latest first."""
        columns = ", ".join(Version._fields)
        query = f"SELECT {columns} FROM pack WHERE game = ? AND ended IS NOT NULL ORDER BY ended DESC, stamp DESC"
        with self._database.transaction() as session:
            return list(map(Version._make, session.connection().exec_driver_sql(query, (game,))))

    def load(self, version: Version) -> Pack:
        with self._database.transaction() as session:
            self._pack(session, version.stamp)
        return self._read.pop(version.stamp)

    def catch_up(self) -> bool:
        """Takes in what another program has done to the packs. Returns whether it has done anything."""
        with self._database.transaction() as session:
            stale = [game for game, stamps in self._seen.items() if _stamps(session, game) != stamps]
        for game in stale:
            self.games.forget(game)
            self._chosen.clear()
            del self._seen[game]
        return bool(stale)

    def for_new(self, game: str) -> Pack | None:
        """The pack whose house rules the game's new characters start with."""
        with suppress(GrimsheetError):
            with self._database.transaction() as session:
                key = _house_rules_pack_key(session, game)
            pack = self.find(game, key) if key else None
            return pack if pack and pack.on and pack.rules is not None else None
        return None

    def rules_for_new(self, game: str) -> RuleSet:
        pack = self.for_new(game)
        return pack.rules if pack and pack.rules else RuleSet()

    def use_for_new(self, game: str, name: str) -> None:
        """Names the pack whose house rules new characters start with. With no name, they get the game's own rules."""
        with self._database.transaction(writing=True) as session:
            session.merge(SettingRow(key=_house_rules_setting(game), value=json.dumps(fold(name))))


class _Damaged(GrimsheetError):
    pass


def _if_unchanged(name: str, expected: Pack | None, wanted: Pack | None, stored: Pack | None) -> Pack | None:
    if stored != expected:
        raise Conflict(
            f"Another window or command has changed {quoted(name)} since, so it stays as it is. "
            "Earlier versions has what it held before.",
            [],
        )
    return wanted


def _house_rules_setting(game: str) -> str:
    return f"{game} house rules"


def _house_rules_pack_key(session: Session, game: str) -> str:
    row = session.get(SettingRow, _house_rules_setting(game))
    with suppress(ValueError):
        return str(json.loads(row.value)) if row else ""
    return ""


def _stamps(session: Session, game: str) -> list[int]:
    query = select(PackRow.stamp).where(PackRow.game == game, col(PackRow.ended).is_(None))
    return list(session.exec(query.order_by(col(PackRow.place))))


def _current(session: Session, game: str, name: str) -> PackRow | None:
    query = select(PackRow).where(PackRow.game == game, PackRow.key == fold(name), col(PackRow.ended).is_(None))
    return session.exec(query).first()


def _add(session: Session, pack: Pack, replaced: PackRow | None) -> int:
    from grimsheet.files.packs import pack_record

    latest = session.exec(select(PackRow.stamp).order_by(col(PackRow.stamp).desc())).first() or 0
    stamp, record = max(time.time_ns(), latest + 1), zlib.compress(json.dumps(pack_record(pack)).encode(), 1)
    place, key = replaced.place if replaced else stamp, fold(pack.name)
    session.add(
        PackRow(
            stamp=stamp,
            game=pack.game,
            key=key,
            name=pack.name,
            place=place,
            on=pack.on,
            summary=pack.summary,
            record=record,
        )
    )
    return stamp


def _drop_old_versions(session: Session, row: PackRow) -> None:
    edits = select(PackRow.stamp).where(PackRow.place == row.place, ~col(PackRow.lasting))
    old = session.exec(edits.order_by(col(PackRow.stamp).desc()).offset(EDITS_KEPT)).all()
    session.exec(delete(PackRow).where(col(PackRow.stamp).in_(old)))
