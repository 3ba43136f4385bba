"""The last cells of an exported row: the character, and the other cells as they were written, both without secrets.

The written cells travel along so that an edit is told from them, and not from what a later release would write.
"""

import base64
import json
import re
import zlib
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from grimsheet.core.model.character import Character
from grimsheet.core.records.audience import Audience
from grimsheet.files.records import to_record
from grimsheet.frozen import frozen
from grimsheet.sharing.view import is_hidden, seen_by
from grimsheet.text.errors import GrimsheetError

RECORD = "Grimsheet record"
PART_LENGTH = 32_000  # a cell of Excel holds 32,767 characters
MOST_PARTS = 100
UNPACKED_LIMIT_MB = 500  # of all the records in a file

# The letters keep a spreadsheet program from taking a part for a number or a formula.
_PART = re.compile(r"GS([0-9]{1,3})\.([A-Za-z0-9+/=]+)")
_DAMAGED = (
    "the character’s record is cut short or changed. Copy it again from the exported file, "
    "or empty it to make a new character from the other cells alone."
)


@frozen(slots=True)
class RowRecord:
    record: dict[str, Any]  # as a character file has it
    cells: dict[str, str]  # by heading, without the empty ones; "" for one that held a secret
    size: int  # in bytes, unpacked


def record_cells(character: Character, cells: Mapping[str, str | int], secret: Collection[str]) -> dict[str, str]:
    """Returns the cells that carry a character and its row's other `cells`, by heading. `secret` has headings."""
    written = {heading: "" if heading in secret else str(cell) for heading, cell in cells.items() if cell != ""}
    # A secret field of the story stays in its place, empty, for its cell to fill again.
    story = tuple(
        field.but(text="") if is_hidden(field, Audience.OWNER, character) else field for field in character.story
    )
    view = seen_by(character, Audience.OWNER).model_copy(update={"left_as": character.left_as, "story": story})
    data = json.dumps([to_record(view), written], separators=(",", ":")).encode()
    text = base64.b64encode(zlib.compress(data)).decode()
    if len(text) > PART_LENGTH * MOST_PARTS:
        raise GrimsheetError(f"{character.title} is too large for a row. Export a character file instead.")
    parts = enumerate((text[start : start + PART_LENGTH] for start in range(0, len(text), PART_LENGTH)), 1)
    return {RECORD if number == 1 else f"{RECORD} {number}": f"GS{number}.{part}" for number, part in parts}


def read_record(cells: Iterable[str], room: int) -> RowRecord:
    """Reads a row's record cells, in any order. Raises ValueError if they are damaged or exceed `room` bytes."""
    parts = {}
    for cell in filter(None, cells):
        found = _PART.fullmatch("".join(cell.split()))
        if found is None:
            raise ValueError(_DAMAGED)
        parts[int(found[1])] = found[2]
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode("".join(parts[key] for key in sorted(parts))), max(room, 1))
    except (ValueError, zlib.error):
        raise ValueError(_DAMAGED) from None
    if len(data) >= room:
        raise GrimsheetError(f"the rows’ records hold more than the limit of {UNPACKED_LIMIT_MB} MB.")
    if not unpacker.eof:
        raise ValueError(_DAMAGED)
    try:
        record, written = json.loads(data)
        return RowRecord(dict(record), {heading: str(cell) for heading, cell in written.items()}, len(data))
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise ValueError(_DAMAGED) from None
