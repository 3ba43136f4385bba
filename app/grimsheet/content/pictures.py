"""Makes any common kind of picture a small, upright JPEG. The only user of Pillow outside printing."""

import io
import warnings

SIDE = 640  # 300 dpi at the printed size
PIXEL_LIMIT = 120_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")


def fitted(picture: bytes) -> bytes:
    """Returns the picture as a small JPEG.

    One that fits already keeps its bytes, so that a file round-trips exactly.
    """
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
