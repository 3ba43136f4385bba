"""`grimsheet export --as foundry`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold, quoted, suggestion
from grimsheet_ui.cli.common import warn

if TYPE_CHECKING:
    from grimsheet.core.character import Character


def export_actors(characters: "Sequence[Character]", folder: Path, gm_notes: bool) -> None:
    from grimsheet.files.foundry import export_report, write_actors

    exported = write_actors(characters, folder, gm_notes)
    for warning in exported.warnings:
        warn(warning)
    click.echo(f"{export_report(exported, folder, gm_notes)}.")


def in_encounter(name: str) -> "list[Character]":
    """The party and each foe of the encounter that has this name or id."""
    from grimsheet.encounters.encounter import Encounter
    from grimsheet.library.store import Library

    with Library() as library:
        stored = library.documents.of(Encounter)
        named = [one for id, one in stored.items() if name == id or fold(name) == fold(one.title)]
        if not named:
            hint = suggestion(name, [one.title for one in stored.values()])
            raise GrimsheetError(f"The library has no encounter called {quoted(name)}. {hint}".strip())
        if len(named) > 1:
            raise GrimsheetError(f"Several encounters are called {quoted(name)}. Rename one in the window.")
        everyone = named[0].combatants(library.readable)
    for one in everyone:
        if one.character is None:
            warn(f"{quoted(one.name)} is not in the library, and was left out.")
    return [one.character for one in everyone if one.character]
