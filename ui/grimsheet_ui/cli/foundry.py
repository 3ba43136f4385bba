"""`grimsheet export --as foundry`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grimsheet.text.words import quoted
from grimsheet_ui.cli.common import encounter_named, warn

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
        stored = list(library.documents.of(Encounter).values())
        everyone = encounter_named(stored, name, "The library").combatants(library.readable)
    for one in everyone:
        if one.character is None:
            warn(f"{quoted(one.name)} is not in the library, and was left out.")
    return [one.character for one in everyone if one.character]
