"""`grimsheet pack import`: packs and lists of content, all of them or none."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import first_lines, fold, listed, match, quoted, suggestion
from grimsheet_ui.cli.common import encoding_option, files_argument, game_named, note_encoding
from grimsheet_ui.cli.library import back_up_if_due

if TYPE_CHECKING:
    from grimsheet.content.packs import Pack
    from grimsheet.core.entry import Entry
    from grimsheet.core.sheet import Game
    from grimsheet.files.row_import import Reading
    from grimsheet.library.store import Library

MOST_FILES = 1_000
MOST_REMARKS = 40


def kind_named(typed: str, kinds: Iterable[str], what: str) -> str:
    from grimsheet.content.packs import plural

    names = {name: kind for kind in kinds for name in (kind, plural(kind))}
    if not (name := match(typed, names)):
        raise GrimsheetError(f"--kind: {quoted(typed)} is not {what}. Use {listed(list(kinds), 'or')}.")
    return names[name]


@dataclass(frozen=True)
class _Options:
    game: str
    kind: str
    name: str
    columns: tuple[str, ...]
    encoding: str
    skip_bad_rows: bool


@click.command("import")
@files_argument
@click.option("--game", default="", help="For a list, or a pack that names none.")
@click.option("--kind", default="", help="What a list's rows are: spell, item, path… By default, worked out.")
@click.option("--name", default="", help="The pack to put it in. By default its own name, or the file's.")
@click.option("--column", "columns", multiple=True, metavar="HEADING=FIELD", help="Match a column. Repeatable.")
@encoding_option
@click.option("--skip-bad-rows", is_flag=True, help="Import a list's other rows, and name the bad ones.")
def import_packs(files: tuple[Path, ...], name: str, **given: Any) -> None:
    """Add TOML packs, spreadsheets and JSON lists, or folders of them, to the library: all of them, or none.

    Importing again updates the pack. The window keeps the old one: Homebrew ▸ Content ▸ Earlier versions.
    """
    from grimsheet.content.packs import pack_changes
    from grimsheet.core.record import LINE_LIMIT
    from grimsheet.files.packs import remarks
    from grimsheet.library.history import BEFORE_IMPORT
    from grimsheet.library.store import Library

    with Library() as library:
        run = _Import(library, _Options(name=name.strip()[:LINE_LIMIT], **given))
        for file in _files_in(files):
            run.add(file)
        changes = [(run.stored[key], pack) for key, pack in run.packs.items()]
        library.packs.replay(changes, BEFORE_IMPORT, lasting=True)
        for before, after in changes:
            for remark in remarks(library.packs.games[after.game], after):
                click.echo(f"Note: {remark}", err=True)
            if before:
                report = f"{pack_changes(before, after)}. It holds {after.summary}"
                click.echo(f"Updated the pack {quoted(after.name)}: {report}.")
            else:
                click.echo(f"Added the pack {quoted(after.name)}, with {after.summary}.")
    back_up_if_due(library.path)


def _files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """The files, and those in the folders that could hold content."""
    from grimsheet.files.formats import CHARACTER_FILE, PACK, SPREADSHEET

    for path in paths:
        if not path.is_dir():
            yield path
            continue
        # Spreadsheet programs leave lock files beside an open workbook.
        shown = (one for one in path.rglob("*") if one.is_file() and not one.name.startswith((".", "~$")))
        found = sorted(islice(shown, MOST_FILES + 1))
        if len(found) > MOST_FILES:
            raise GrimsheetError(f"{path}: it holds more files than the limit of {MOST_FILES:,}.")
        known = [one for one in found if any(form.has_suffix(one) for form in (PACK, SPREADSHEET, CHARACTER_FILE))]
        if not known:
            raise GrimsheetError(f"{path}: it holds no pack, spreadsheet or JSON list.")
        for other in (one for one in found if one not in known):
            click.echo(f"Skipped: {other}: this is no pack, spreadsheet or JSON list.", err=True)
        yield from known


class _Import:
    """Gathers the packs that the files make. Each file sees the content of those before it."""

    def __init__(self, library: "Library", options: _Options) -> None:
        self._library, self._options, self._games = library, options, dict(library.packs.games)
        self.packs: dict[tuple[str, str], Pack] = {}  # by game and folded name
        self.stored: dict[tuple[str, str], Pack | None] = {}  # as they were when their first file was read

    def add(self, file: Path) -> None:
        from grimsheet.content.catalog import with_pack
        from grimsheet.files.formats import PACK, format_by_suffix

        pack = self._from_toml(file) if format_by_suffix(file) is PACK else self._from_list(file)
        self.packs[pack.game, fold(pack.name)] = pack
        self._stored(pack.game, pack.name)
        self._games[pack.game] = with_pack(self._games[pack.game], pack)

    def _stored(self, game: str, name: str) -> "Pack | None":
        return self.stored.setdefault((game, fold(name)), self._library.packs.find(game, name))

    def _gathered(self, game: str, name: str) -> "Pack | None":
        return self.packs.get((game, fold(name)))

    def _from_toml(self, file: Path) -> "Pack":
        from grimsheet.files.packs import read_pack

        game, name = self._options.game, self._options.name
        pack = read_pack(file, self._games, game)
        if game and game_named(game).key != pack.game:
            raise GrimsheetError(f"{file}: game: this pack is for {pack.game}, not {game}.")
        pack = pack.renamed(name) if name else pack
        earlier = self._gathered(pack.game, pack.name)
        return replace(earlier, rules=pack.rules or earlier.rules).adding(pack.entries) if earlier else pack

    def _from_list(self, file: Path) -> "Pack":
        from grimsheet.content.packs import Pack
        from grimsheet.files.content_lists import HoldsCharacters, KindUnclear, pack_name, read_list
        from grimsheet.files.content_matching import content_columns

        options, game = self._options, self._game_for(file)
        name = options.name or pack_name(file)
        pack = self._gathered(game.key, name) or self._stored(game.key, name) or Pack(game.key, name)
        what = f"a kind that a list can give in {game.title}"
        kind = kind_named(options.kind, content_columns(game), what) if options.kind else ""
        try:
            reading = read_list(file, game, pack, kind, options.encoding, _matching(game, kind, options.columns))
        except KindUnclear as error:
            raise GrimsheetError(f"{error} Say which with --kind.") from None
        except HoldsCharacters as error:
            raise GrimsheetError(f"{error} Use grimsheet import, or say what they are with --kind.") from None
        self._report(file, reading)
        return replace(pack, on=True).adding(reading.made)

    def _game_for(self, file: Path) -> "Game[Any]":
        from grimsheet.files.content_lists import likely_games

        if self._options.game:
            return self._games[game_named(self._options.game).key]
        games = likely_games(file, self._games.values(), self._options.encoding)
        if len(games) > 1:
            raise GrimsheetError(
                f"{file}: say with --game whether it is for {listed([one.key for one in games], 'or')}."
            )
        click.echo(f"Note: {file}: its columns suit {games[0].title}. For another game, give --game.", err=True)
        return games[0]

    def _report(self, file: Path, reading: "Reading[Entry]") -> None:
        """Says how the file was read. Raises if it has bad rows that may not be skipped."""
        from grimsheet.files.row_import import MOST_SHOWN

        note_encoding(file, reading.encoding, self._options.encoding)
        for note in reading.notes:
            click.echo(f"Note: {file}: {note}", err=True)
        if reading.faults and not (self._options.skip_bad_rows and reading.made):
            advice = "Mend the file, or add --skip-bad-rows." if reading.made else "No row is right: mend the file."
            if not reading.made and not self._options.kind:
                advice += " If it holds another kind of content, give --kind."
            raise GrimsheetError(f"{file}: {first_lines(reading.faults, MOST_SHOWN)}\nNothing was imported. {advice}")
        for skipped in (*reading.unused_columns, *reading.faults):
            click.echo(f"Skipped: {file}: {skipped}", err=True)
        if remarks := reading.remarks:
            click.echo(f"Note: {file}: {first_lines(remarks, MOST_REMARKS)}", err=True)


def _matching(game: "Game[Any]", kind: str, columns: Iterable[str]) -> dict[str, str]:
    from grimsheet.files.content_matching import content_columns
    from grimsheet.spreadsheets.cells import heading_key

    layouts = [layout for key, layout in content_columns(game).items() if kind in ("", key)]
    matching = {}
    for heading, equals, typed in (column.rpartition("=") for column in columns):
        if not equals or (typed and not any(layout.field_for(typed) for layout in layouts)):
            fields = [key for layout in layouts for key in layout.fields]
            hint = suggestion(typed, fields) if equals else "It needs the form HEADING=FIELD."
            raise GrimsheetError(f"--column: {quoted(typed)} is not a column of a {kind or 'list'}. {hint}")
        matching[heading_key(heading)] = typed
    return matching
