"""What a PDF carries: the character file that travels inside it, and what was typed into its form."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from grimsheet.files.characters import ATTACHMENT
from grimsheet.files.disk import SIZE_LIMIT_MB
from grimsheet.frozen import frozen
from grimsheet.text.errors import GrimsheetError

if TYPE_CHECKING:
    from pypdf import PdfReader

# pypdf's own limits begin at 75 MB, which a party with many portraits can pass.
_LIMITS = (
    "maximum_declared_stream_length",
    "zlib_maximum_output_length",
    "stream_decoding_work_maximum_length",
    "embedded_files_maximum_output_length",
)
_HEADER = re.compile(rb"%PDF-[0-9]\.[0-9] ?[\r\n]")
_MOST_BEFORE_HEADER = 65_536  # bytes
_DEEPEST_FIELD = 8
_OWNER = re.compile(r"character[0-9]{1,6}")


@frozen
class Carried:
    characters: bytes
    # Every check box, and the texts that differ from what was printed: by their names' first part, then by the rest.
    fields: dict[str, dict[str, str | bool]]
    # The page of each field of Grimsheet's that is still there, typed in or not, under the same two parts.
    pages: dict[str, dict[str, int]]
    reader: "PdfReader"


class NeedsPassword(GrimsheetError):
    """A PDF opens only with a password, and none or a wrong one was given."""


def is_pdf(data: bytes) -> bool:
    """Returns whether it opens with a PDF's header, or has that line after what a server or a mail put in front."""
    return data.lstrip()[:5] == b"%PDF-" or bool(_HEADER.search(data, 0, _MOST_BEFORE_HEADER))


@contextmanager
def reading_pdf() -> Iterator[None]:
    """Sets pypdf's limits, and turns whatever it raises into a message."""
    import pypdf

    # pypdf logs each flaw that it meets; the one message below says what the user needs.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    limits: dict[str, Any] = dict.fromkeys(_LIMITS, SIZE_LIMIT_MB * 10**6)
    limits["stream_decoding_work_maximum_length"] *= 2  # it counts what goes in as well as what comes out
    try:
        with pypdf.apply_configuration(**limits):
            yield
    except NeedsPassword:
        raise
    except NotImplementedError:
        raise GrimsheetError("this PDF is locked to one program. Copy its text there, and paste that.") from None
    except pypdf.errors.LimitReachedError:
        raise GrimsheetError(f"this PDF holds more than the limit of {SIZE_LIMIT_MB} MB, or is damaged.") from None
    except Exception:  # on a damaged file pypdf raises many built-in kinds besides its own
        raise GrimsheetError("this PDF is damaged or incomplete.") from None


def opened(pdf: bytes, password: str) -> "PdfReader":
    """Opens a PDF. Shops encrypt theirs with an empty password, which is tried first."""
    import pypdf

    reader = pypdf.PdfReader(io.BytesIO(pdf[max(pdf.find(b"%PDF-"), 0) :]))  # its offsets count from its header
    if reader.is_encrypted and not (reader.decrypt("") or reader.decrypt(password)):
        raise NeedsPassword("the password does not open this PDF." if password else "this PDF needs a password.")
    return reader


def carried(pdf: bytes, password: str = "") -> Carried | None:
    """Returns None for a PDF without characters. Raises if it is damaged, or if Grimsheet's form has lost them."""
    fields: dict[str, dict[str, str | bool]] = {}
    pages: dict[str, dict[str, int]] = {}
    with reading_pdf():
        reader = opened(pdf, password)
        found = reader.attachments[ATTACHMENT][0] if ATTACHMENT in reader.attachments else None
        for page, full_name, value in _widgets(reader):
            owner, _, name = full_name.partition(".")
            if _OWNER.fullmatch(owner):
                pages.setdefault(owner, {})[name] = page
            if value is not None:
                fields.setdefault(owner, {})[name] = value
    if found is None and fields.keys() & pages.keys():  # a book's own buttons and forms do not count
        raise GrimsheetError(
            "this PDF has a form, but carries no characters: it was made without the attachment, or the reader that "
            "saved it dropped that. Enter the values by hand, or fill in the original with another reader."
        )
    return None if found is None else Carried(found, fields, pages, reader)


def _widgets(reader: "PdfReader") -> Iterator[tuple[int, str, str | bool | None]]:
    """Yields each field's page, name and value, which is None for a text that is as it was printed.

    It reads the pages, since some readers save a value there and leave the form's own list stale, or drop that.
    """
    for number, page in enumerate(reader.pages):
        for annotation in page.annotations or ():
            lineage = list(_lineage(annotation.get_object()))
            name = ".".join(str(node["/T"]) for node in reversed(lineage) if "/T" in node)
            kind, value, printed = (_inherited(lineage, key) for key in ("/FT", "/V", "/DV"))
            if kind == "/Btn":
                yield number, name, _is_ticked(value)
            elif kind == "/Tx":
                yield number, name, _text(value) if _text(value) != _text(printed) else None


def _lineage(node: Any) -> Iterator[Any]:
    """Yields a widget, and then the fields above it."""
    for _ in range(_DEEPEST_FIELD):
        if not isinstance(node, dict):
            return
        yield node
        node = node["/Parent"] if "/Parent" in node else None  # noqa: SIM401 (pypdf's `get` leaves a reference unread)


def _inherited(lineage: list[Any], key: str) -> object:
    return next((node[key] for node in lineage if key in node), None)


def _is_ticked(value: object) -> bool:
    return isinstance(value, str) and value.removeprefix("/") not in ("", "Off")


def _text(value: Any) -> str:
    """A long value may be a stream, and PDF 2.0 allows UTF-8. Readers end lines in any of three ways."""
    from pypdf.generic import StreamObject, TextStringObject, create_string_object

    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    data = value.original_bytes if isinstance(value, TextStringObject) else value
    if isinstance(data, bytes) and (data is value or data.startswith(b"\xef\xbb\xbf")):
        value = data.decode("utf-16" if data[:2] in (b"\xfe\xff", b"\xff\xfe") else "utf-8-sig", "replace")
    return str(value).replace("\r\n", "\n").replace("\r", "\n") if isinstance(value, str) else ""
