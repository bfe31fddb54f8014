"""Whatever picture was sent becomes a small WebP of our own, with nothing in it but pixels."""

from io import BytesIO
from typing import TYPE_CHECKING

from rules.common.refusal import Refusal, invalid

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 25_000_000
# Reading a WebP takes sixteen bytes a pixel.
MAX_WEBP_PIXELS = 16_000_000
# A plain JPEG is scaled down as it is read, so a phone camera's largest costs no more memory than a small one.
MAX_JPEG_PIXELS = 120_000_000
# Scaling also takes memory for each row and column, however few pixels they hold.
MAX_LENGTH = 30_000
SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def reencode(data: bytes) -> bytes:
    # Pillow is heavy, and most servers seldom need it.
    from PIL import Image, ImageOps

    if len(data) > MAX_BYTES:
        raise Refusal(f"That file is over {MAX_BYTES // 2**20} MB. Choose a smaller picture.", 413, field="image")
    too_many = Refusal("That picture has too many pixels. Scale it down to 4,000 a side.", 413, field="image")
    stream = BytesIO(data)
    try:
        with Image.open(stream, formats=FORMATS) as sent:
            if sent.width * sent.height > _most_pixels(sent, data[: stream.tell()]) or max(sent.size) > MAX_LENGTH:
                raise too_many
            picture: Image.Image = sent
            # Pillow scales these modes badly, or not at all.
            if picture.mode.startswith("I"):
                picture = picture.point(lambda level: level / 257).convert("L")
            elif picture.mode in ("1", "P"):
                picture = picture.convert("RGBA")
            picture.thumbnail((SIDE, SIDE))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError):
        raise invalid("That file isn't a picture that we can read. Use a JPEG, PNG, WebP or GIF.", "image") from None
    # A new image has no place, camera or comment to pass on.
    clean, output = Image.frombytes("RGBA", upright.size, upright.tobytes()), BytesIO()
    clean.save(output, "WEBP", quality=80)
    return output.getvalue()


def _most_pixels(picture: "Picture", header: bytes) -> int:
    if picture.format == "WEBP":
        return MAX_WEBP_PIXELS
    if picture.format not in ("JPEG", "MPO") or picture.info.get("progressive"):
        return MAX_PIXELS
    # Like a progressive JPEG, one with a scan for each colour is held whole. The header ends with the first scan's.
    colours = len(picture.getbands())
    scan_of_all = bytes([0xFF, 0xDA, 0, 6 + 2 * colours, colours])
    return MAX_JPEG_PIXELS if header[-(8 + 2 * colours) :].startswith(scan_of_all) else MAX_PIXELS
