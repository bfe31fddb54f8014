"""Whatever picture was sent becomes WebPs of our own: upright, and with nothing in them but pixels."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import BinaryIO

from PIL import ExifTags, Image, ImageCms, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from campaigns.pictures.limits import MAX_LENGTH, MEGAPIXELS, Fault, Unusable, smaller_widths

# Pillow warns of anything over 89 megapixels. Our own limits are checked before a pixel is read.
Image.MAX_IMAGE_PIXELS = max(MEGAPIXELS.values()) * 1_000_000

_FORMATS = ("PNG", "WEBP", "GIF")
# Encoding transparency can take 40 bytes a pixel, so a larger picture is laid on the paper that pages show behind it.
_MOST_TRANSPARENT = 2048 * 2048
_PAPER = "#efe4c6"
_STRIP_PIXELS = 1_000_000
# How far the Lanczos filter reads to each side, in pixels of its result.
_FILTER_REACH = 3


@contextmanager
def opened(file: BinaryIO) -> Iterator[Image.Image]:
    """The picture, of which only the header has been read. Failures within the block also become `Unusable`."""
    is_jpeg = file.read(2) == b"\xff\xd8"
    file.seek(0)
    try:
        # Phones put a second picture inside a JPEG. Image.open would go and look for it, and `_kind` needs the place.
        with JpegImageFile(file) if is_jpeg else Image.open(file, formats=_FORMATS) as sent:
            kind = _kind(sent, file)
            if sent.width * sent.height > MEGAPIXELS[kind] * 1_000_000:
                raise Unusable(Fault.TOO_MANY_PIXELS, f"A {kind} may have {MEGAPIXELS[kind]} megapixels.")
            if max(sent.size) > MAX_LENGTH:
                raise Unusable(Fault.TOO_MANY_PIXELS, f"A side may have {MAX_LENGTH:,}.")
            yield sent
    except Image.DecompressionBombError:
        raise Unusable(Fault.TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Unusable(Fault.DAMAGED) from None


def _kind(sent: Image.Image, file: BinaryIO) -> str:
    if sent.format != "JPEG":
        return "WebP" if sent.format == "WEBP" else str(sent.format)
    # Like a progressive JPEG, one with a scan for each colour is held whole. The header ends with the first scan's.
    colours = len(sent.getbands())
    file.seek(max(0, file.tell() - 8 - 2 * colours))
    has_one_scan = file.read(5) == bytes([0xFF, 0xDA, 0, 6 + 2 * colours, colours])
    if has_one_scan and not sent.info.get("progressive"):
        return "JPEG"
    return "progressive CMYK JPEG" if sent.mode == "CMYK" else "progressive JPEG"


def cleaned(file: BinaryIO, side: int) -> Image.Image:
    """The picture's pixels alone: upright, in sRGB, and no longer than `side`."""
    with opened(file) as sent:
        # A JPEG is halved as it is read only if that leaves enough, and one this large mustn't be held whole.
        must_halve = sent.format == "JPEG" and sent.width * sent.height > MEGAPIXELS["PNG"] * 1_000_000
        scale = min(0.499 if must_halve else 1, side / max(sent.size))
        size = (max(1, round(sent.width * scale)), max(1, round(sent.height * scale)))
        sent.draft(None, size)
        picture = _scaled(sent, size)
        profile = sent.info.get("icc_profile") if sent.mode in ("RGB", "RGBA", "P") else None
        # A camera's broken note is no reason to refuse its picture.
        with suppress(SyntaxError, ValueError):
            picture.getexif()[ExifTags.Base.Orientation] = sent.getexif().get(ExifTags.Base.Orientation, 1)
        sent.close()
    ImageOps.exif_transpose(picture, in_place=True)
    if profile:
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(picture, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    picture.info.clear()
    return picture


def _scaled(source: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A new picture, made a strip at a time, since converting or scaling the whole would copy the whole."""
    width, height = size
    # Decoding takes memory that is free again before the result needs any.
    source.load()
    mode = "RGBA" if source.has_transparency_data else "RGB"
    result = Image.new(mode if width * height <= _MOST_TRANSPARENT else "RGB", size, _PAPER)
    step = source.height / height
    rows, reach = max(1, int(_STRIP_PIXELS / source.width / step)), math.ceil(_FILTER_REACH * step)
    for top in range(0, height, rows):
        bottom = min(height, top + rows)
        first, last = max(0, int(top * step) - reach), min(source.height, math.ceil(bottom * step) + reach)
        strip = source.crop((0, first, source.width, last))
        if strip.mode.startswith("I"):
            # Converting sixteen bits to eight would clip them.
            strip = strip.point(lambda level: level / 257).convert("L")
        box = (0, top * step - first, source.width, min(last, bottom * step) - first)
        strip = strip.convert(mode).resize((width, bottom - top), Image.Resampling.LANCZOS, box)
        result.paste(strip, (0, top), mask=None if result.mode == mode else strip)
    return result


def as_webp(picture: Image.Image) -> bytes:
    output = BytesIO()
    picture.save(output, "WEBP", quality=80, method=2)
    return output.getvalue()


def smaller_sizes(picture: Image.Image) -> Iterator[tuple[int, bytes]]:
    """The width and the WebP of each size that is kept beside the whole."""
    for width in smaller_widths(picture.width):
        picture = _scaled(picture, (width, max(1, round(picture.height * width / picture.width))))
        yield width, as_webp(picture)
