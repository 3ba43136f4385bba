"""Turns Foundry's actors into characters, and its items into entries. Each game says what the fields mean."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from pydantic import ValidationError

from grimsheet.content.packs import Pack
from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import Entry
from grimsheet.core.sheets.sheet import Game
from grimsheet.files.upgrades.upgrade import Upgrade, stated_format
from grimsheet.foundry.documents import Json, Node
from grimsheet.games import Games
from grimsheet.importing.foundry.documents import DOCUMENT_LIMIT, documents, game_of
from grimsheet.importing.results import Reading, RowResult, SourceLocation
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import fault_of
from grimsheet.text.words import fold, quoted


def _first_lines(left: Iterable[str]) -> list[str]:
    return [text.partition("\n")[0].removesuffix(".") for text in left]


def _upgraded(game: Game, fields: Json, stated: object) -> Json:
    """Format 2 was the first to write actors, and stated no format in them."""
    return Upgrade(game, stated_format(stated) or 2).upgraded(game.character_type, fields)


def each_actor(data: bytes, games: Games, on_left: Callable[[str], object]) -> Iterator[Character]:
    """Yields a character for each actor, and tells `on_left` what has no place in a character."""
    for document in documents(data):
        game, system = game_of(document, games)
        if not system.is_actor(document):
            raise GrimsheetError(f"{quoted(document.name)} is a Foundry item, not an actor. Use grimsheet pack import.")
        try:
            taken = system.read_actor(document, game, partial(_upgraded, game))
        except (GrimsheetError, ValidationError) as error:
            raise GrimsheetError(f"{quoted(document.name)}: {fault_of(error)}") from None
        if taken.left:
            lines = _first_lines(taken.left)
            more = f"; and {len(lines) - 8:,} more" if len(lines) > 8 else ""
            on_left(f"{quoted(taken.name)} has these only in its notes: {'; '.join(lines[:8])}{more}.")
        if taken.made:
            yield taken.made


def read_items(given: Sequence[Node], games: Games, pack: Pack | None) -> Reading[Entry]:
    """Returns what the items and creatures would add to the pack or change in it."""
    if not given or pack is None:
        raise GrimsheetError("it holds only Foundry’s folders, and none of their items.")
    if len(given) > DOCUMENT_LIMIT:
        raise GrimsheetError(f"it holds more than the limit of {DOCUMENT_LIMIT:,} items. Import them in parts.")
    game, system = game_of(given[0], {pack.game: games[pack.game]})
    rows = {document: row for row, document in enumerate(given, 1)}
    held = {(entry.kind, fold(entry.name)): entry for entry in pack.entries}
    results: dict[object, RowResult[Entry]] = {}
    skipped = []
    for document, taken in system.read_content(given, game, partial(_upgraded, game)):
        place, made, left = SourceLocation("", rows[document]), taken.made, "; ".join(_first_lines(taken.left))
        if taken.fault:
            results[document] = RowResult(place, taken.name, fault=f"{quoted(taken.name)}: {taken.fault}")
        elif made is None:
            skipped.append(f"{left}.")
        elif (key := (made.kind, fold(made.name))) not in results:
            remark = f"{quoted(made.name)} has these only in its text: {left}." if left else ""
            results[key] = RowResult(place, made.name, made, held.get(key), remark=remark)
        elif results[key].made != made:
            skipped.append(f"{quoted(made.name)}: an earlier {made.kind} has that name.")
    return Reading(list(results.values()), skipped)
