"""A character's picture: upright, small, and known to decode."""

import base64
import io
import warnings
from pathlib import Path
from typing import Any, Self

from pydantic import field_serializer, field_validator

from grimsheet.core.record import Record
from grimsheet.files.disk import read_file
from grimsheet.text.errors import GrimsheetError

SIDE = 640  # 300 dpi at the printed size
PIXEL_LIMIT = 120_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")


class Portrait(Record):
    """A JPEG, which files hold as base64."""

    data: bytes

    @classmethod
    def read(cls, path: Path) -> Self:
        """From any common kind of picture file."""
        try:
            return cls(data=_fitted(read_file(path)))
        except ValueError as error:
            raise GrimsheetError(f"{path}: {error}") from error

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        return {"data": word}

    @field_validator("data", mode="before")
    @classmethod
    def _from_base64(cls, data: object) -> object:
        if not isinstance(data, str):
            return data
        try:
            picture = base64.b64decode(data, validate=True)
        except ValueError:
            raise ValueError("a portrait is a picture written in base64, and this is not base64.") from None
        return _fitted(picture)

    @field_serializer("data", when_used="json")
    def _to_base64(self, data: bytes) -> str:
        return base64.b64encode(data).decode()


def _fitted(picture: bytes) -> bytes:
    """A picture that already fits keeps its bytes, so that a file round-trips exactly."""
    from PIL import Image, ImageOps

    too_large = f"the picture has more than {PIXEL_LIMIT // 1_000_000} million pixels."
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(picture), formats=FORMATS)
        if image.width * image.height > PIXEL_LIMIT:
            raise Image.DecompressionBombError
        if (image.format, image.mode) == ("JPEG", "RGB") and max(image.size) <= SIDE and not image.getexif():
            image.load()
            return picture
        image.draft(None, (SIDE, SIDE))
        # Converting 16-bit grey would clip it to white rather than scale it.
        upright = ImageOps.exif_transpose(image)
        eight_bit = upright.point(lambda value: value / 256) if upright.mode == "I;16" else upright
        clear = eight_bit.convert("RGBA")
        clear.thumbnail((SIDE, SIDE))
    except Image.DecompressionBombError:
        raise ValueError(too_large) from None
    except (OSError, SyntaxError, ValueError):
        raise ValueError("this is not a picture, or it is damaged. JPEG, PNG, WebP, GIF, BMP and TIFF work.") from None
    flat = Image.new("RGB", clear.size, "white")
    flat.paste(clear, mask=clear)
    file = io.BytesIO()
    flat.save(file, "JPEG", quality=90)
    return file.getvalue()
