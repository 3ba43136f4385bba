"""`grimsheet pack …` and `grimsheet catalog`: the library's own content."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import first_lines, fold, listed, match, quoted, suggestion
from grimsheet_ui.cli.common import FILE, echo_json, game_named, json_option, output_option
from grimsheet_ui.cli.library import back_up_if_due

if TYPE_CHECKING:
    from collections.abc import Iterable

    from grimsheet.content.packs import Pack
    from grimsheet.core.sheet import Game
    from grimsheet.library.store import Library

game_option = click.option("--game", default="", help="Where packs of several games have this name.")


@click.group()
def pack() -> None:
    """Import, list, export, switch and remove packs of your own content and house rules."""


def _kind(typed: str, kinds: "Iterable[str]", what: str) -> str:
    from grimsheet.content.packs import plural

    names = {name: kind for kind in kinds for name in (kind, plural(kind))}
    if not (name := match(typed, names)):
        raise GrimsheetError(f"--kind: {quoted(typed)} is not {what}. Use {listed(list(kinds), 'or')}.")
    return names[name]


@pack.command("import")
@click.argument("file", type=FILE)
@click.option("--game", default="", help="For a spreadsheet, or a pack that names none.")
@click.option("--kind", default="", help="What a spreadsheet's rows are: spell, item, skill, path…")
@click.option("--name", default="", help="The pack to put it in. By default its own name, or the file's.")
@click.option("--column", "columns", multiple=True, metavar="HEADING=FIELD", help="Match a column. Repeatable.")
@click.option("--skip-bad-rows", is_flag=True, help="Import a spreadsheet's other rows, and list the bad ones.")
def import_pack(file: Path, game: str, kind: str, name: str, columns: tuple[str, ...], skip_bad_rows: bool) -> None:
    """Add a TOML pack, or a spreadsheet of one kind, to the library: all of it, or none.

    Importing again updates the pack. The window keeps the old one: Homebrew ▸ Content ▸ Earlier versions.
    """
    from grimsheet.content.packs import pack_changes
    from grimsheet.core.record import LINE_LIMIT
    from grimsheet.files.formats import PACK, format_by_suffix
    from grimsheet.files.packs import read_pack
    from grimsheet.library.history import BEFORE_IMPORT
    from grimsheet.library.store import Library

    name = name.strip()[:LINE_LIMIT]
    with Library() as library:
        if format_by_suffix(file) is PACK:
            after = read_pack(file, library.packs.games, game)
            if game and game_named(game).key != after.game:
                raise GrimsheetError(f"{file}: game: this pack is for {after.game}, not {game}.")
            after = after.renamed(name) if name else after
            before = library.packs.put(after, BEFORE_IMPORT)
        elif game and kind:
            before, after = _import_rows(library, file, game_named(game), kind, name, columns, skip_bad_rows)
        else:
            raise GrimsheetError(f"{file}: a pack ends in .toml. For a spreadsheet, give --game and --kind.")
        _echo_remarks(library.packs.games[after.game], after)
    if before:
        click.echo(f"Updated the pack {quoted(after.name)}: {pack_changes(before, after)}. It holds {after.summary}.")
    else:
        click.echo(f"Added the pack {quoted(after.name)}, with {after.summary}.")
    back_up_if_due(library.path)


def _import_rows(
    library: "Library", file: Path, game: "Game[Any]", kind: str, name: str, columns: tuple[str, ...], skip: bool
) -> "tuple[Pack | None, Pack]":
    from grimsheet.content.packs import Pack
    from grimsheet.files.content_rows import content_columns, content_tables, fitting, read_content
    from grimsheet.files.row_import import MOST_SHOWN
    from grimsheet.library.history import BEFORE_IMPORT
    from grimsheet.spreadsheets.cells import heading_key

    layout = content_columns(game)[
        _kind(kind, content_columns(game), f"a kind that a spreadsheet can give in {game.title}")
    ]
    matching = {}
    for heading, equals, typed in (column.rpartition("=") for column in columns):
        if not equals or (typed and fold(typed) not in layout.headings):
            hint = suggestion(typed, layout.fields) if equals else "It needs the form HEADING=FIELD."
            raise GrimsheetError(f"--column: {quoted(typed)} is not a column of a {layout.entry_type.kind}. {hint}")
        matching[heading_key(heading)] = layout.headings.get(fold(typed), "")
    sheets, with_packs = content_tables(file, list(matching)), library.packs.games[game.key]
    tables = fitting(layout, sheets, matching)
    name = name or file.stem.strip() or "Spreadsheet"
    before = library.packs.find(game.key, name) or Pack(game.key, name)
    try:
        reading = read_content(with_packs, layout, tables, before, matching)
    except GrimsheetError as error:
        raise GrimsheetError(f"{file}: {error}") from None
    if reading.faults and not (skip and reading.made):
        faults = first_lines(reading.faults, MOST_SHOWN)
        raise GrimsheetError(f"{file}: {faults}\nNothing was imported. Mend the file, or add --skip-bad-rows.")
    others = [f"sheet {quoted(one.sheet)}" for one in sheets if one not in tables]
    for skipped in (*others, *reading.unused_columns, *reading.faults):
        click.echo(f"Skipped: {file}: {skipped}", err=True)
    for result in reading.results:
        if layout.expected and result.remark:
            click.echo(f"Note: {file}: {result.place}: {result.remark}", err=True)
    old, after = library.packs.change(
        game.key, name, lambda now: replace(now or before, on=True).adding(reading.made), BEFORE_IMPORT, True
    )
    return old, after or before


def _echo_remarks(game: "Game[Any]", pack: "Pack") -> None:
    from grimsheet.files.packs import remarks

    for remark in remarks(game, pack):
        click.echo(f"Note: {remark}", err=True)


def _pack_named(library: "Library", name: str, game: str) -> "Pack":
    packs = [one for key in ([game_named(game).key] if game else library.packs.games) for one in library.packs.of(key)]
    found = [one for one in packs if fold(one.name) == fold(name)]
    if not found:
        hint = suggestion(name, [one.name for one in packs])
        raise GrimsheetError(f"The library has no pack called {quoted(name)}. {hint}".strip())
    if len(found) > 1:
        raise GrimsheetError(f"{listed([one.game for one in found])} each have a pack {quoted(name)}. Add --game.")
    return found[0]


@pack.command("list")
@json_option
def list_packs(as_json: bool) -> None:
    """List the library's packs."""
    from grimsheet.library.store import Library

    with Library() as library:
        packs = [one for game in library.packs.games for one in library.packs.of(game)]
        for name in library.packs.damaged.values():
            click.echo(f"Warning: the pack {quoted(name)} is damaged. The window has its earlier versions.", err=True)
    if as_json:
        counts = [{kind: len(entries) for kind, entries in one.kinds.items()} for one in packs]
        echo_json(
            [{"name": p.name, "game": p.game, "on": p.on, "entries": n} for p, n in zip(packs, counts, strict=True)]
        )
        return
    for one in packs:
        click.echo(f"{one.name:28}  {one.game:16}  {'on' if one.on else 'off':3}  {one.summary}")
    if not packs:
        click.echo("The library has no packs.", err=True)


@pack.command("export")
@click.argument("name")
@output_option
@game_option
def export_pack(name: str, output: Path, game: str) -> None:
    """Write the pack NAME to a TOML file."""
    from grimsheet.files.packs import lacking, write_pack
    from grimsheet.library.store import Library

    with Library() as library:
        found = _pack_named(library, name, game)
    write_pack(found, output)
    if warning := lacking(found):
        click.echo(f"Warning: {warning}", err=True)
    click.echo(f"Exported {found.summary} to {output}.")


@pack.command("switch")
@click.argument("name")
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False))
@game_option
def switch_pack(name: str, state: str, game: str) -> None:
    """Offer the content of the pack NAME, or stop offering it."""
    from grimsheet.library.store import Library

    with Library() as library:
        found = _pack_named(library, name, game)
        library.packs.change(
            found.game, found.name, lambda now: now and replace(now, on=state == "on"), f"Switch {state}"
        )
    click.echo(f"The pack {quoted(found.name)} is {state}.")


@pack.command("remove")
@click.argument("name")
@game_option
def remove_pack(name: str, game: str) -> None:
    """Remove the pack NAME. No character changes."""
    from grimsheet.library.packs import REMOVED
    from grimsheet.library.store import Library

    with Library() as library:
        found = _pack_named(library, name, game)
        library.packs.change(found.game, found.name, lambda _: None, REMOVED)
    click.echo(f"Removed the pack {quoted(found.name)}. To restore it: Homebrew ▸ Content ▸ Earlier versions.")


@click.command()
@click.argument("game")
@click.option("--kind", required=True, help="Such as item, spell, skill, path or role.")
@json_option
def catalog(game: str, kind: str, as_json: bool) -> None:
    """List the content on offer in GAME, built in and from the library's packs."""
    from grimsheet.content.catalog import kinds_of, offered
    from grimsheet.library.store import Library

    named = game_named(game)
    entry_type = kinds_of(named)[_kind(kind, kinds_of(named), f"a kind of content in {named.title}")]
    with Library() as library:
        entries = offered(library.packs.games[named.key], entry_type)
    if as_json:
        echo_json([entry.model_dump(mode="json", exclude=set(entry.personal) - {"quantity"}) for entry in entries])
        return
    for entry in entries:
        click.echo(f"{entry.name:32}  {entry.origin}")
