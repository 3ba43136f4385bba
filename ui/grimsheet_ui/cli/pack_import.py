"""`grimsheet pack import`: packs, lists and book text, all of them or none."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import first_few, first_lines, listed, match, quoted, suggestion
from grimsheet_ui.cli.common import ask_password, files_argument, game_named, note, reading_options, report_reading
from grimsheet_ui.cli.library import back_up_if_due

if TYPE_CHECKING:
    from grimsheet.core.sheets.sheet import Game
    from grimsheet.importing.contents import Contents
    from grimsheet.importing.plan import ImportPlan
    from grimsheet.importing.sources import ImportSource


def kind_named(typed: str, kinds: Iterable[str], what: str) -> str:
    from grimsheet.content.packs import plural

    names = {name: kind for kind in kinds for name in (kind, plural(kind))}
    if not (name := match(typed, names)):
        raise GrimsheetError(f"--kind: {quoted(typed)} is not {what}. Use {listed(list(kinds), 'or')}.")
    return names[name]


@click.command("import")
@files_argument
@click.option("--game", default="", help="For a list, or a pack that names none.")
@click.option("--kind", default="", help="What a list's rows are: spell, item, path… By default, worked out.")
@click.option("--name", default="", help="The pack to put it in. By default its own name, or the file's.")
@click.option("--column", "columns", multiple=True, metavar="HEADING=FIELD", help="Match a column. Repeatable.")
@reading_options
@click.option("--skip-bad-rows", is_flag=True, help="Import a list's other rows, and name the bad ones.")
def import_packs(
    files: tuple[Path, ...],
    game: str,
    kind: str,
    name: str,
    columns: tuple[str, ...],
    encoding: str,
    skip_bad_rows: bool,
) -> None:
    """Add packs, spreadsheets, JSON lists and a book's text, or folders of them, to the library: all, or none.

    Importing again updates the pack. The window keeps the old one: Homebrew ▸ Content ▸ Earlier versions.
    """
    from grimsheet.content.packs import pack_changes
    from grimsheet.core.records.record import LINE_LIMIT
    from grimsheet.files.packs import remarks
    from grimsheet.games import GAMES
    from grimsheet.importing.contents import Wanted
    from grimsheet.importing.detect import sources_in
    from grimsheet.importing.plan import ImportPlan
    from grimsheet.importing.rows.content_matching import content_columns
    from grimsheet.library.history import BEFORE_IMPORT
    from grimsheet.library.store import Library

    games = [game_named(game)] if game else list(GAMES.values())
    if kind:
        kinds = dict.fromkeys(known for each in games for known in content_columns(each))
        kind = kind_named(kind, kinds, "a kind that a list can give" + (f" in {games[0].title}" if game else ""))
    sources, others = sources_in(files, creatures_as_items=True)
    for other in others:
        click.echo(f"Skipped: {other}: this is no pack, spreadsheet, JSON list or text.", err=True)
    for source in sources:
        source.game, source.kind, source.encoding = games[0].key if game else "", kind, encoding
        source.pack, source.matching = name.strip()[:LINE_LIMIT], _matching(games, kind, columns)
    with Library() as library:
        stored = cache(library.packs.find)  # as each was first read, so that another program's change is noticed
        plan = ImportPlan(library.packs.games, stored, wanted=Wanted.CONTENT, ask_password=ask_password)
        plan.add(sources)
        for source in plan.contents:
            _report(plan, source, skip_bad_rows)
        changes = [(stored(pack.game, pack.name), pack) for pack in plan.packs()]
        if not changes:
            raise GrimsheetError("None of these files holds content. Nothing was imported.")
        changed = [library.packs.changes(before, after) for before, after in changes if before != after]
        library.save({key: pack for change in changed for key, pack in change.items()}, BEFORE_IMPORT)
        for before, after in changes:
            for remark in remarks(library.packs.games[after.game], after):
                note(remark)
            if before:
                report = f"{pack_changes(before, after)}. It holds {after.summary}"
                click.echo(f"Updated the pack {quoted(after.name)}: {report}.")
            else:
                click.echo(f"Added the pack {quoted(after.name)}, with {after.summary}.")
        if whole := plan.read_whole():
            click.echo(whole)
    back_up_if_due(library.path)


def _report(plan: "ImportPlan", source: "ImportSource", skip_bad_rows: bool) -> None:
    """Says how the file was read. Raises if it cannot be read, or has bad rows that may not be skipped."""
    from grimsheet.files.formats import MARKDOWN_SUFFIXES
    from grimsheet.importing.detect import FileKind
    from grimsheet.importing.results import MOST_SHOWN

    contents, file = plan.contents[source], source.path or Path()
    reading = contents.reading
    if cause := _why_not(source, contents):
        # A folder may well hold a README, or characters.
        is_content = contents.file_kind in (FileKind.LIST, FileKind.PACK, FileKind.BOOK_TEXT)
        # A lone object may be a program's settings, and a table in a page of Markdown may be about anything.
        may_stray = len(source.parts) == 1 or source.suffix in MARKDOWN_SUFFIXES
        is_stray = may_stray and contents.file_kind is FileKind.LIST
        if not source.in_folder or (is_content and not is_stray):
            raise GrimsheetError(cause)
        click.echo(f"Skipped: {cause}", err=True)
        return
    are_scraps = all(result.is_scrap for result in reading.results if result.fault)
    may_go_on = skip_bad_rows or are_scraps or contents.file_kind is FileKind.BOOK_TEXT
    if reading.faults and not (may_go_on and reading.made):
        advice = "Mend the file, or add --skip-bad-rows." if reading.made else "No row is right: mend the file."
        if not reading.made and not source.kind and contents.file_kind is FileKind.LIST:
            advice += " If it holds another kind of content, give --kind."
        raise GrimsheetError(f"{file}: {first_lines(reading.faults, MOST_SHOWN)}\nNothing was imported. {advice}")
    report_reading(file, contents, source.encoding)
    if contents.file_kind in (FileKind.BOOK_TEXT, FileKind.FOUNDRY_ITEMS) and source.kind:
        for candidate in plan.candidates(source):
            candidate.wanted = getattr(candidate.made, "kind", "") == source.kind
        if others := [candidate.name for candidate in plan.candidates(source) if not candidate.wanted]:
            click.echo(f"Skipped: {file}: of another kind than {source.kind}: {first_few(others, 10)}.", err=True)


def _why_not(source: "ImportSource", contents: "Contents") -> str:
    from grimsheet.importing.detect import FileKind
    from grimsheet.importing.read_rows import GameUnclear
    from grimsheet.importing.rows.content_lists import KindUnclear

    error = contents.error
    if contents.file_kind is FileKind.NPC_TABLE:
        advice = "Use grimsheet import, or say what they are with --kind."
        return f"{source.path}: these rows look like characters, not content. {advice}"
    if isinstance(error, GameUnclear):
        return f"{source.path}: say with --game whether it is for {listed([game.key for game in error.games], 'or')}."
    if isinstance(error, KindUnclear):
        return f"{error} Say which with --kind."
    if error is None and contents.pack is None:
        return f"{source.path}: it holds characters, not content. Use grimsheet import."
    return str(error or "")


def _matching(games: "Iterable[Game]", kind: str, columns: Iterable[str]) -> dict[str, str]:
    from grimsheet.importing.rows.content_matching import content_columns
    from grimsheet.spreadsheets.cells import heading_key

    layouts = [layout for game in games for key, layout in content_columns(game).items() if kind in ("", key)]
    matching = {}
    for heading, equals, typed in (column.rpartition("=") for column in columns):
        if not equals or (typed and not any(layout.field_for(typed) for layout in layouts)):
            fields = [key for layout in layouts for key in layout.fields]
            hint = suggestion(typed, fields) if equals else "It needs the form HEADING=FIELD."
            raise GrimsheetError(f"--column: {quoted(typed)} is not a column of a {kind or 'list'}. {hint}")
        matching[heading_key(heading)] = typed
    return matching
