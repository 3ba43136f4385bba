"""The functions that other programs may call, as `grimsheet.load` and so on."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from grimsheet import games
from grimsheet.core.character import Character
from grimsheet.core.errors import GrimsheetError
from grimsheet.core.sheet import Sheet
from grimsheet.files.characters import read_characters, write_characters

__all__ = ["GrimsheetError", "evaluate", "load", "save", "write_pdf"]


def load(path: str | PathLike[str]) -> list[Character]:
    """The characters in a file. Raises GrimsheetError, naming the file, the place and the cause."""
    return read_characters(Path(path))


def save(characters: Iterable[Character], path: str | PathLike[str]) -> None:
    """Writes a character file. An existing file is replaced only by a complete one."""
    write_characters(list(characters), Path(path))


def evaluate(character: Character) -> Sheet[Any]:
    """The character's stats, each with its steps, and its problems."""
    return games.evaluate(character)


def write_pdf(characters: Iterable[Character], path: str | PathLike[str]) -> None:
    """Prints all the characters to one PDF."""
    raise NotImplementedError
