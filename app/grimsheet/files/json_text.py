"""Parses JSON with the standard library, and explains a fault with its line and column."""

import gc
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

from grimsheet.text.encodings import unicode_pieces
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import quoted

MEMBER_LIMIT = 20_000_000  # characters of JSON
PIECE = 1_000_000  # of a file is decoded at a time, since its text may take four times the memory of its bytes
_CONTEXT = 200  # characters around a fault that show its cause
_NOT_SPACE = re.compile(r"[^ \t\r\n]|\Z")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        repeated = next(key for key, times in Counter(key for key, _ in pairs).items() if times > 1)
        raise GrimsheetError(f"{quoted(repeated)} is given twice in one object.")
    return fields


# It is not strict, since people press Enter inside a note.
DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)


@contextmanager
def explaining_faults() -> Iterator[None]:
    """Turns what `DECODER` raises into a message that names the place and the cause."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise GrimsheetError(f"line {error.lineno}, column {error.colno}: not valid JSON: {_cause(error)}.") from None
    except RecursionError:
        raise GrimsheetError("its brackets are nested too deeply.") from None
    except ValueError:
        raise GrimsheetError("it holds a number with thousands of digits.") from None


def members(data: bytes) -> Iterator[tuple[int | None, object]]:
    """Yields each member of an array or of JSON Lines with its position from 1, or a lone value with no position.

    Members are decoded one at a time, so that a file past a limit is refused before it fills the memory.
    """
    return _members(_Cursor(unicode_pieces(data, PIECE)))


def members_in(text: str) -> Iterator[tuple[int | None, object]]:
    return _members(_Cursor(text[start : start + PIECE] for start in range(0, len(text), PIECE)))


def _members(cursor: "_Cursor") -> Iterator[tuple[int | None, object]]:
    if not cursor.next_mark():
        raise GrimsheetError("the file is empty.")
    with explaining_faults():
        yield from _array(cursor) if cursor.take("[") else _objects(cursor)
        if cursor.next_mark():
            raise cursor.fault("Extra data")


def _array(cursor: "_Cursor") -> Iterator[tuple[int | None, object]]:
    for position in count(1):
        if cursor.take("]"):
            return
        if position > 1 and not cursor.take(","):
            raise cursor.fault("Expecting ',' delimiter")
        yield position, cursor.value()


def _objects(cursor: "_Cursor") -> Iterator[tuple[int | None, object]]:
    """Yields a lone value, or each of the objects that begin a line."""
    for position in count(1):
        value = cursor.value()
        has_next = cursor.next_mark() == "{" and cursor.is_at_line_start
        if not has_next and cursor.next_mark():
            return  # what follows is a fault, which must come before the value is used
        yield (position if has_next or position > 1 else None), value
        if not has_next:
            return


class _Cursor:
    """Moves through a text that comes in pieces, and holds only the part near its place."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self._text, self._at = "", 0
        self._has_ended = False
        self._lines_dropped = self._columns_dropped = 0

    @property
    def is_at_line_start(self) -> bool:
        return self._text[self._at - 1] in "\r\n"

    def next_mark(self) -> str:
        """Passes white space, and returns the next character, or "" at the end."""
        while True:
            mark = _NOT_SPACE.search(self._text, self._at)
            self._at = mark.start() if mark else self._at
            if self._has_ended or len(self._text) - self._at >= _CONTEXT:
                return self._text[self._at : self._at + 1]
            self._read_ahead(_CONTEXT)

    def take(self, mark: str) -> bool:
        is_next = self.next_mark() == mark
        self._at += is_next
        return is_next

    def value(self) -> object:
        """Reads a value. The decoder sees little more than the limit, which bounds its work."""
        self.next_mark()
        self._read_ahead(PIECE)
        with suppress(json.JSONDecodeError):  # it may only be longer than what has been read
            return self._decoded()
        self._read_ahead(MEMBER_LIMIT + _CONTEXT)
        try:
            return self._decoded()
        except json.JSONDecodeError as error:
            end = len(self._text) if error.msg.startswith("Unterminated string") else error.pos
            self._check_size(end)
            raise self._placed(error) from None

    def fault(self, message: str) -> json.JSONDecodeError:
        return self._placed(json.JSONDecodeError(message, self._text, self._at))

    def _decoded(self) -> object:
        with _without_collecting():
            value, end = DECODER.raw_decode(self._text, self._at)
        self._check_size(end)
        self._at = end
        return value

    def _check_size(self, end: int) -> None:
        if end - self._at > MEMBER_LIMIT:
            line = self.fault("").lineno
            message = f"line {line}: this character is larger than the limit of {MEMBER_LIMIT // 10**6} MB."
            raise GrimsheetError(message) from None

    def _placed(self, error: json.JSONDecodeError) -> json.JSONDecodeError:
        """Counts the error's line and column from the start of the whole text."""
        error.colno += self._columns_dropped if error.lineno == 1 else 0
        error.lineno += self._lines_dropped
        return error

    def _read_ahead(self, size: int) -> None:
        ahead = len(self._text) - self._at
        if self._has_ended or ahead >= size:
            return
        start = max(self._at - _CONTEXT, 0)
        first_kept = self._placed(json.JSONDecodeError("", self._text, start))
        self._lines_dropped, self._columns_dropped = first_kept.lineno - 1, first_kept.colno - 1
        kept = [self._text[start:]]
        for piece in self._pieces:
            kept.append(piece)
            ahead += len(piece)
            if ahead >= size:
                break
        self._has_ended = ahead < size
        self._text, self._at = "".join(kept), self._at - start


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Pauses the garbage collector, which would spend most of the time searching new lists for cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[max(error.pos - _CONTEXT, 0) : error.pos].rstrip()[-1:], error.doc[error.pos :][:2]
    if not after:
        return "the file ends too soon"
    if before == "," and after[0] in "]}":
        return "remove the comma before the closing bracket"
    if after[0] in "“”„‘’'":
        return 'use straight double quotes (")'
    if after[0] == "#" or after in ("//", "/*"):
        return "it cannot hold comments"
    if after == "``":
        return "remove the lines of backticks around it"
    if error.msg == "Extra data":
        return "more follows the first character; put several in square brackets, with commas between"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at")
