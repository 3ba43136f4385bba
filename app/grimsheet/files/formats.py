"""The suffixes of the files that Grimsheet knows, and the writer that each suffix names."""

from collections.abc import Sequence
from pathlib import Path

from grimsheet.core.model.character import Character
from grimsheet.files.characters import write_json
from grimsheet.sharing.party import Watch
from grimsheet.text.errors import GrimsheetError

PACK_SUFFIX = ".toml"
MARKDOWN_SUFFIXES = (".md", ".markdown")
TEXT_SUFFIXES = (".txt", *MARKDOWN_SUFFIXES)  # of book text, or of a table
TABLE_SUFFIXES = (".csv", ".tsv", *TEXT_SUFFIXES, ".xlsx", ".xlsm", ".ods", ".xls")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
SUFFIXES = (*JSON_SUFFIXES, ".pdf", *TABLE_SUFFIXES, PACK_SUFFIX)


def write_characters(characters: Sequence[Character], path: Path, watch: Watch = iter) -> None:
    """Writes characters in the format that the suffix names. An unknown suffix gets JSON."""
    suffix = path.suffix.lower()
    if suffix in (".pdf", PACK_SUFFIX, *MARKDOWN_SUFFIXES):
        raise GrimsheetError(f"{path}: characters go in .json, .csv or .xlsx. Print or grimsheet pdf makes a PDF.")
    if suffix in TABLE_SUFFIXES:
        from grimsheet.files.table.npc_table import write_table

        write_table(watch(characters), path)
    else:
        write_json(characters, path, watch)
