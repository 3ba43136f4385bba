"""The character file that travels inside each PDF."""

import io
import logging

from grimsheet.text.errors import GrimsheetError

ATTACHMENT = "grimsheet-characters.json"


def is_pdf(data: bytes) -> bool:
    return data.lstrip()[:5] == b"%PDF-"


def attached(pdf: bytes) -> bytes:
    import pypdf

    # pypdf logs each flaw that it meets; the one message below says what the user needs.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = pypdf.PdfReader(io.BytesIO(pdf))
        found = reader.attachments[ATTACHMENT][0] if ATTACHMENT in reader.attachments else None
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise GrimsheetError("this PDF is locked. Save a copy without a password, and import that.") from None
    except Exception:  # on a damaged file pypdf raises many built-in kinds besides its own
        raise GrimsheetError("this PDF is damaged or incomplete.") from None
    if found is None:
        raise GrimsheetError(
            "this PDF carries no characters. Grimsheet reads only the PDFs that it exported itself; "
            "a scan, a blank sheet or a copy made with “Print to PDF” has none attached."
        )
    return found
