"""The third step of an import gathers what its sources hold and the user's corrections into what would be stored."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from grimsheet.content.catalog import packs_of, with_pack
from grimsheet.content.packs import Pack
from grimsheet.core.model.character import Character
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.entry import Entry
from grimsheet.core.records.record import Word
from grimsheet.core.records.unread import partly_read
from grimsheet.files.formats import PACK_SUFFIX
from grimsheet.games import Games, lazy_copy
from grimsheet.importing.contents import Contents, ReadContext, Wanted, Watch
from grimsheet.importing.detect import CHARACTER_FILES, FileKind
from grimsheet.importing.pack_names import is_lone_post, name_packs_apart, told_apart
from grimsheet.importing.pdf.attachment import NeedsPassword
from grimsheet.importing.read import read
from grimsheet.importing.results import RowResult
from grimsheet.importing.sources import ImportSource
from grimsheet.text.words import counted, first_few, fold

if TYPE_CHECKING:
    from grimsheet.files.campaigns import Extra


# It is given a PDF's source, with the password that failed if there was one. It returns another, or "" to give up.
AskPassword = Callable[[ImportSource], str]


class CreaturesTo(Word):
    BESTIARY = "bestiary"
    ROSTER = "roster"
    BOTH = "both"


@dataclass(eq=False, slots=True)
class Candidate:
    """Holds one line of the preview: what a reader made or failed to make, and what the user chose for it."""

    source: ImportSource
    result: RowResult[Any]
    corrected: Entry | Character | None = None
    wanted: bool = True

    @property
    def made(self) -> Entry | Character | None:
        return self.corrected or self.result.made

    @property
    def is_doubtful(self) -> bool:
        return self.result.is_doubtful and not self.corrected

    @property
    def unread(self) -> list[str]:
        """Returns the phrases of an entry, and of its talents and attacks, that hold a figure which no field does."""
        parts = partly_read(self.made) if isinstance(self.made, Entry) else ()
        return [phrase for _, part in parts for phrase in part.unread]

    @property
    def name(self) -> str:
        return self.made.name if self.made else self.result.name


class ImportPlan:
    """Plans one import of any number of sources, and stores nothing. Each source sees the content of the others."""

    def __init__(
        self,
        games: Games,
        stored: Callable[[str, str], Pack | None] | None = None,
        usual_game: str = "",
        watch: Watch = lambda _title, items: items,
        list_game: str = "",
        wanted: Wanted = Wanted.ANYTHING,
        ask_password: AskPassword | None = None,
    ) -> None:
        """`stored` finds the library's pack by its game and name. Without it, the packs that `games` offer count."""
        # A method in its place would make a cycle, which keeps the sources' bytes in memory after the plan is dropped.
        self._games, self._stored, self._watch = games, stored or partial(_offered_pack, games), watch
        self._usual_game, self._list_game, self._wanted = usual_game, list_game, wanted
        self._ask_password = ask_password
        self.contents: dict[ImportSource, Contents] = {}
        self._candidates: dict[ImportSource, list[Candidate]] = {}
        self.creatures_to = CreaturesTo.BESTIARY

    def add(self, sources: Iterable[ImportSource]) -> None:
        """Reads the sources, and packs first, since the others may name their entries."""
        added = sorted(sources, key=lambda source: source.suffix != PACK_SUFFIX)
        name_packs_apart(added, self.contents)
        context = None
        for source in self._watch("Reading files…", added):
            context = context or self._context(source)
            self._read(source, context)
            if source.path and is_lone_post(source, self.contents[source]):
                # A post names no other entry, so hundreds of them share one view of the packs.
                source.usual_pack = source.path.resolve().parent.name
                self._read(source, context)
            else:
                context = None
        self._tell_posts_apart()
        self._settle_unclear_games()
        for source in added[:-1]:  # a character may name content that was read after it
            contents = self.contents[source]
            has_faults = contents.error or contents.reading.faults
            if has_faults and contents.file_kind in (*CHARACTER_FILES, FileKind.NPC_TABLE):
                self.read(source)

    def _tell_posts_apart(self) -> None:
        """Renames the later of two posts that give one pack different entries of one name."""
        seen: dict[tuple[str, ...], Entry] = {}
        for source, contents in self.contents.items():
            if contents.pack and is_lone_post(source, contents):
                (candidate,) = self._candidates[source]
                if entry := candidate.result.made:
                    key = contents.game, fold(contents.pack.name), entry.kind, fold(entry.name)
                    if seen.setdefault(key, entry) != entry:
                        candidate.result = told_apart(candidate.result, source.stem)
                        contents.reading = replace(contents.reading, results=[candidate.result])

    def _settle_unclear_games(self) -> None:
        """Gives a list that suits several games the one that most other sources of content are for."""
        sure = Counter(
            contents.game
            for contents in self.contents.values()
            if contents.pack and not (contents.suits or contents.error)
        )
        if not sure or not self._usual_game:
            return
        self._usual_game = sure.most_common(1)[0][0]
        for source, contents in self.contents.items():
            if self._usual_game in contents.suits and contents.game != self._usual_game:
                self.read(source)

    def remove(self, source: ImportSource) -> None:
        del self.contents[source], self._candidates[source]

    def read(self, source: ImportSource) -> None:
        """Reads a source, or reads it again. An entry that is read as before keeps its correction and its tick."""
        self._read(source, self._context(source))

    def _context(self, source: ImportSource) -> ReadContext:
        packs = self._gathered(leaving_out=source)

        def pack(game: str, name: str) -> Pack:
            return packs.get((game, fold(name))) or self._stored(game, name) or Pack(game, name)

        games = self._offering(packs.values())
        return ReadContext(games, pack, self._watch, self._wanted, self._usual_game, self._list_game)

    def _read(self, source: ImportSource, context: ReadContext) -> None:
        contents = read(source, context)
        while isinstance(contents.error, NeedsPassword) and self._ask_password:
            if not (password := self._ask_password(source)):
                break
            source.password = password
            contents = read(source, context)
        same = source in self.contents and self.contents[source].game == contents.game
        before = {_identity(candidate.result): candidate for candidate in self._candidates[source]} if same else {}
        self.contents[source] = contents
        self._candidates[source] = [
            replace(earlier, result=result) if (earlier := before.get(_identity(result))) else Candidate(source, result)
            for result in contents.reading.results
        ]

    def candidates(self, source: ImportSource | None = None) -> list[Candidate]:
        """Returns the candidates of one source, or of all."""
        if source:
            return self._candidates[source]
        return [candidate for of_source in self._candidates.values() for candidate in of_source]

    def taken(self, source: ImportSource) -> list[Any]:
        """Returns the source's entries or characters that are right and ticked."""
        return [candidate.made for candidate in self._candidates[source] if candidate.wanted and candidate.made]

    def read_whole(self) -> str:
        """Says how many of the entries that are taken, if any, were read whole, and names the others."""
        taken = [candidate for candidate in self.candidates() if candidate.wanted and isinstance(candidate.made, Entry)]
        others = [candidate.name for candidate in taken if candidate.unread]
        if not taken:
            return ""
        count = sum(not (candidate.unread or candidate.is_doubtful) for candidate in taken)
        whole = f"Read whole: {count:,} of {counted(len(taken), 'entry', 'entries')}."
        if others:
            whole += f" Some figures stay text in {first_few(others, 5)}."
        if doubtful := [candidate.name for candidate in taken if candidate.is_doubtful]:
            whole += f" Doubtful, and to be checked: {first_few(doubtful, 5)}."
        return whole

    def sources_of(self, file_kind: FileKind) -> list[ImportSource]:
        """Returns the sources of this kind that could be read."""
        return [
            source
            for source, contents in self.contents.items()
            if contents.file_kind is file_kind and not contents.error
        ]

    def packs(self) -> list[Pack]:
        """Returns each pack as it would be stored."""
        return list(self._gathered().values())

    def characters(self, source: ImportSource) -> list[Character]:
        """Returns the source's characters or, if creatures go to the roster, its creatures as characters."""
        contents, taken = self.contents[source], self.taken(source)
        if contents.pack is None:
            return taken
        creatures = [entry for entry in taken if isinstance(entry, Creature)]
        if self.creatures_to is CreaturesTo.BESTIARY or not creatures:
            return []
        from grimsheet.content.bestiary import character_of

        game = self._offering(self.packs())[contents.game]
        return [character_of(game, creature) for creature in creatures]

    def new_npcs(self) -> list[Character]:
        """Returns the characters of tables and the creatures for the roster, but none that a library exported."""
        sources = [source for source, contents in self.contents.items() if contents.file_kind not in CHARACTER_FILES]
        return [character for source in sources for character in self.characters(source) if not character.id]

    def own_records(self, source: ImportSource) -> "list[Extra | Character]":
        """Returns the source's records that the library may hold already, in another version."""
        contents = self.contents[source]
        if contents.error or contents.pack:
            return []
        is_whole = contents.file_kind in CHARACTER_FILES
        return [*contents.extras, *(character for character in self.taken(source) if is_whole or character.id)]

    def content_besides_creatures(self, source: ImportSource) -> str:
        """Counts the source's entries that cannot become characters, as in "3 spells"."""
        pack = self.contents[source].pack
        entries = [entry for entry in self.taken(source) if not isinstance(entry, Creature | Character)]
        return Pack(pack.game, pack.name).adding(entries).summary if pack and entries else ""

    def _gathered(self, leaving_out: ImportSource | None = None) -> dict[tuple[str, str], Pack]:
        """Returns the packs that the sources add to, by game and folded name."""
        starts: dict[tuple[str, str], Pack] = {}
        entries: dict[tuple[str, str], list[Entry]] = {}
        for source, contents in self.contents.items():
            if source is leaving_out or contents.pack is None or contents.error:
                continue
            start, taken = contents.pack, self.taken(source)
            if self.creatures_to is CreaturesTo.ROSTER:
                taken = [entry for entry in taken if not isinstance(entry, Creature)]
            is_whole = contents.file_kind is FileKind.PACK
            if not taken and not (is_whole and (start.rules or not self._candidates[source])):
                continue
            key = start.game, fold(start.name)
            if key not in starts:  # a pack file takes the stored pack's place, and all else adds to it
                starts[key] = (
                    start if is_whole else replace(self._stored(start.game, start.name) or start.holding(()), on=True)
                )
                entries[key] = self._left_as_they_are(source) if is_whole else []
            elif is_whole and start.rules:
                starts[key] = replace(starts[key], rules=start.rules)
            entries[key] += taken
        return {key: self._with_stored_secrets(pack.adding(entries[key])) for key, pack in starts.items()}

    def _with_stored_secrets(self, pack: Pack) -> Pack:
        from grimsheet.sharing.secrets import with_secrets_of

        stored = self._stored(pack.game, pack.name)
        return replace(with_secrets_of(stored, pack), left_as=stored.left_as) if stored else pack

    def _left_as_they_are(self, source: ImportSource) -> list[Entry]:
        """Returns the stored entries whose new versions in a pack file are left out, since they are to stay."""
        to_roster = self.creatures_to is CreaturesTo.ROSTER
        return [
            candidate.result.old
            for candidate in self._candidates[source]
            if candidate.result.old and (not candidate.wanted or (to_roster and isinstance(candidate.made, Creature)))
        ]

    def _offering(self, packs: Iterable[Pack]) -> Games:
        """Returns the games with these packs on offer. A game that no source names is never loaded."""
        games = lazy_copy(self._games)
        for pack in packs:
            games[pack.game] = with_pack(games[pack.game], pack)
        return games


def _offered_pack(games: Games, game: str, name: str) -> Pack | None:
    return next((pack for pack in packs_of(games[game]) if fold(pack.name) == fold(name)), None)


def _identity(result: RowResult[Any]) -> tuple[object, ...]:
    return result.place, result.name, type(result.made)
