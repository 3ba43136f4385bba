"""Arguments and output that several commands share."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from grimsheet.core.character import Character

FILE = click.Path(path_type=Path, readable=False)

files_argument = click.argument("files", nargs=-1, required=True, type=FILE)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
output_option = click.option("-o", "--output", required=True, type=FILE, help="The file to write.")


def read_all(files: Iterable[Path]) -> "list[Character]":
    from grimsheet.files.characters import read_characters

    return [character for file in files for character in read_characters(file)]


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, indent=1))
