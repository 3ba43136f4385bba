"""Reads entries from the text of a book, or from Grimsheet's own stat blocks."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from pydantic import ValidationError

from grimsheet.content.book_text import Found, Passage, TextLine
from grimsheet.content.broken_words import with_whole_words
from grimsheet.content.catalog import built_in, by_name, context
from grimsheet.content.kept_answers import with_answers_of
from grimsheet.content.packs import ENTRY_LIMIT, Pack, plural
from grimsheet.content.prose.figures import MOST_UNREAD
from grimsheet.content.text_lines import text_lines, without_page_marks
from grimsheet.contract import BookReader
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.play_state import Condition
from grimsheet.core.sheets.sheet import Game
from grimsheet.core.stats.context import Context
from grimsheet.frozen import frozen
from grimsheet.games import GAMES, definition
from grimsheet.importing.creature_remarks import creature_remarks
from grimsheet.importing.results import Reading, RowResult, SourceLocation
from grimsheet.statblock.reading.character_blocks import CharacterBlock, character_blocks
from grimsheet.statblock.reading.characters import CharacterBlockReader
from grimsheet.statblock.reading.creatures import StatBlockReader
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import fault_of
from grimsheet.text.words import counted, first_few, fold, quoted

TEXT_LIMIT_MB = 10
LINE_COUNT_LIMIT = 400_000
MOST_REMARKS = 20  # on one entry
SAMPLE = 60_000  # letters, in which most texts show their game
NO_ENTRIES = (
    "no spell, creature, class, path or ancestry was found in its text. Copy each entry with its top line. "
    "A class needs its starting gear, its templates A to D, or a school’s perk and drawback."
)
NO_NAME = "Its name was not found. Copy it with its title."
NAMED_AFTER_FILE = "It has no title, and is named after its file."
AS_CREATURE = (
    "a built character’s stat block comes in as a creature, with its numbers but not the choices behind them. "
    "A character file is the complete form."
)
LOST_SIGNS = (
    "has a control character where a dash, a quotation mark or a letter may have stood. "
    "A PDF’s font can cause that throughout, so compare the entries with the book."
)

Watched = Callable[[Sequence[Any]], Iterable[Any]]  # may show progress, and raise to cancel

_LOST_SIGN = re.compile("[\\x01-\\x08\\x0e-\\x19]")
# The first line of a table: short cells without figures.
_HEADINGS = re.compile(
    r'\s*(?:[^\d\n\r,;\t|`.]{0,40}[,;\t|`]){0,200}["\s]{0,3}(?:[a-z]{1,12}[ _]?)?name["\s]{0,3}[,;\t|`]', re.IGNORECASE
)


class TextPlace(SourceLocation):
    """Names a line of text or, in a PDF, a page."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{self.sheet} {self.row}"


@frozen
class BookText:
    text: str
    encoding: str = ""  # of its file, unless that is Unicode
    page_starts: Sequence[int] = ()  # in a PDF, the first line of each page
    title: str = ""  # the name of its file

    def place(self, line: int) -> SourceLocation:
        return TextPlace("page", bisect_right(self.page_starts, line)) if self.page_starts else TextPlace("line", line)


def check_size(size: int) -> None:
    if size > TEXT_LIMIT_MB * 10**6:
        raise GrimsheetError(f"its text is longer than the limit of {TEXT_LIMIT_MB} MB. Import it in parts.")


def _blocks_and_lines(text: str) -> tuple[list[CharacterBlock], list[TextLine]]:
    """Returns the stat blocks of built characters, and all other lines."""
    check_size(len(text))
    if max(text.count("\n"), text.count("\r")) > LINE_COUNT_LIMIT:
        raise GrimsheetError(f"it has more lines than the limit of {LINE_COUNT_LIMIT:,}. Import it in parts.")
    blocks, rest = character_blocks(text, [game.title for game in GAMES.values()])
    return blocks, text_lines(rest)


def _reader(game: Game) -> BookReader:
    own = definition(game).book
    return own() if own else StatBlockReader(game)


def _read_between(
    reader: BookReader, lines: Sequence[TextLine], blocks: Sequence[CharacterBlock]
) -> Iterator[Found | Passage]:
    """Reads each stretch by itself, so that no entry runs on past a character's block."""
    starts = [block.lines[0] for block in blocks]
    for _, stretch in groupby(lines, lambda line: bisect_right(starts, line.number)):
        yield from reader.read(list(stretch))


def _read_blocks(blocks: Iterable[CharacterBlock], game: Game) -> Iterator[Found]:
    reader = CharacterBlockReader(game)
    for block in blocks:
        if block.game == game.title:
            yield reader.read(block)
        else:
            fault = f"{quoted(block.name)} is for {block.game}, not {game.title}. Import each game’s text by itself."
            yield Found(Creature, block.lines[0], {"name": block.name}, fault=fault)


def game_of_text(text: str) -> Game | None:
    """Returns the game of which the text has most entries, or None for a table, or for text that has no entry."""
    if _HEADINGS.match(text[:10_000]) or text.lstrip()[:2] in ('{"', "[{", "{\n", "[\n", "{\r", "[\r"):
        return None
    for part in dict.fromkeys((text[:SAMPLE], text)):
        blocks, lines = _blocks_and_lines(part)
        games = [game for game in GAMES.values() if Creature in game.entry_types or definition(game).book]
        counts = {game: sum(block.game == game.title for block in blocks) for game in games}
        doubtful = {}
        for game in games:
            found = [part for part in _read_between(_reader(game), lines, blocks) if isinstance(part, Found)]
            counts[game] += sum(entry.shows_game for entry in found)
            doubtful[game] = len(found)
        if any(counts.values()) or any(doubtful.values()):
            return max(counts, key=lambda game: (counts[game], doubtful[game]))
    return None


def read_book(book: BookText, game: Game, pack: Pack, watched: Watched = iter) -> Reading[Entry]:
    """Returns what the text would add to the pack."""
    reader = _reader(game)
    blocks, lines = _blocks_and_lines(book.text)
    lines, marks = without_page_marks(lines, reader.RUNNING_HEADS, reader.AWAITS_NUMBER)
    terms = [*(info.label for info in game.stats.values()), *by_name(built_in(game), Condition)]
    parts = list(_read_between(reader, with_whole_words(lines, terms), blocks))
    found = [part for part in parts if isinstance(part, Found)]
    has_characters = any(block.game == game.title for block in blocks)
    if not found and not has_characters:
        other = game_of_text(book.text)
        raise GrimsheetError(f"its text is for {other.title}, not {game.title}." if other else NO_ENTRIES)
    if blocks:
        found = sorted([*found, *_read_blocks(watched(blocks), game)], key=lambda entry: entry.line)
    for kind, count in Counter(entry.entry_type.kind for entry in found).items():
        if count > ENTRY_LIMIT:
            raise GrimsheetError(f"a pack holds at most {ENTRY_LIMIT:,} {plural(kind)}. Import them in parts.")
    known = context(game)
    for entry in (entry for entry in found if entry.lacks_name):
        entry.fields["name"] = book.title or entry.fields["name"]
        entry.remarks.append(NAMED_AFTER_FILE if book.title else NO_NAME)
    results = [_result(book.place(entry.line), entry, game, known, pack.name) for entry in watched(found)]
    results = list(_without_orphans(found, results))
    unused = [_passage_note(book, part) for part in parts if not isinstance(part, Found)]
    notes = [AS_CREATURE] if has_characters else []
    if marks:
        named = first_few([quoted(text) for text in dict.fromkeys(line.text for line in marks)], 6)
        notes.append(f"left out as page numbers and running heads: {named}.")
    if lost := next((line for line in lines if _LOST_SIGN.search(line.text)), None):
        notes.append(f"{book.place(lost.number)} {LOST_SIGNS}")
    return Reading(_compared(results, pack), unused, notes, book.encoding)


def _passage_note(book: BookText, passage: Passage) -> str:
    words = quoted(" ".join(line.text[:50] for line in passage[:9]))
    return f"{book.place(passage[0].number)}: {words} ({counted(len(passage), 'line')}) belongs to no entry."


def _result(place: SourceLocation, found: Found, game: Game, known: Context, origin: str) -> RowResult[Entry]:
    name, kind = found.fields["name"], found.entry_type.kind
    if found.fault or not name:
        return RowResult(place, name, fault=found.fault or f"this {kind} has no name.", kind=kind)
    known = known.of_creature(name) if found.entry_type is Creature else known
    try:
        entry = found.entry_type.model_validate(found.fields | {"origin": origin}, context=known)
        if found.kept or found.unread:  # only now, so that no action is read from it
            text = "\n".join(filter(None, (entry.text, *found.kept)))
            entry = entry.but(text=text, unread=list(dict.fromkeys((*entry.unread, *found.unread)))[:MOST_UNREAD])
    except ValidationError as error:
        return RowResult(place, name, fault=f"{quoted(name)}: {fault_of(error)}", kind=kind)
    doubts = [f"{field.capitalize()}: {cause}" for field, cause in entry.doubts()]
    remarks = list(dict.fromkeys([*found.doubts, *found.remarks, *doubts, *creature_remarks(entry, game)]))
    more = [f"And {len(remarks) - MOST_REMARKS} more."] if len(remarks) > MOST_REMARKS else []
    return RowResult(place, name, entry, remark=" ".join(remarks[:MOST_REMARKS] + more), is_doubtful=bool(found.doubts))


def _without_orphans(found: Sequence[Found], results: Sequence[RowResult[Entry]]) -> Iterator[RowResult[Entry]]:
    """Leaves out what is offered by an entry that could not be made, such as an ancestry's talents."""
    failed = {id(entry) for entry, result in zip(found, results, strict=True) if result.fault}
    for entry, result in zip(found, results, strict=True):
        if entry.offered_by and id(entry.offered_by) in failed:
            fault = f"{quoted(result.name)} is left out with {quoted(entry.offered_by.fields['name'])}."
            yield RowResult(result.place, result.name, fault=fault, kind=entry.entry_type.kind)
        else:
            yield result


def _compared(results: Iterable[RowResult[Entry]], pack: Pack) -> list[RowResult[Entry]]:
    """Numbers a second entry of one name, and finds what each would update."""
    held = {(entry.kind, fold(entry.name)): entry for entry in pack.entries}
    first: dict[tuple[str, str], RowResult[Entry]] = {}
    times, compared = Counter[tuple[str, str]](), []
    for result in results:
        if entry := result.made:
            key = entry.kind, fold(entry.name)
            earlier = first.setdefault(key, result)
            if earlier is not result and earlier.made == entry:
                result = replace(result, remark=f"It repeats {earlier.place}, and comes in once.")
            elif earlier is not result:
                times[key] += 1
                name = f"{entry.name[:900]} ({times[key] + 1})"
                remark = f"Its name is taken by {earlier.place}, so it is {quoted(name)}. {result.remark}"
                result = replace(result, name=name, made=entry.but(name=name), remark=remark.strip())
            old = held.get((entry.kind, fold(result.name)))
            result = replace(result, made=with_answers_of(old, result.made or entry), old=old)
        compared.append(result)
    return compared
