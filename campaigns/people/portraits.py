"""Whatever picture was sent becomes a small WebP of our own, with nothing in it but pixels."""

from io import BytesIO

from rules.common.refusal import Refusal, invalid

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 25_000_000
# A JPEG is scaled down as it is read, so a phone camera's largest costs no more memory than a small one.
MAX_JPEG_PIXELS = 120_000_000
SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def reencode(data: bytes) -> bytes:
    # Pillow is heavy, and most servers seldom need it.
    from PIL import Image, ImageOps

    if len(data) > MAX_BYTES:
        raise Refusal(f"That file is over {MAX_BYTES // 2**20} MB. Choose a smaller picture.", 413, field="image")
    too_many = Refusal("That picture has too many pixels. Scale it down to 5,000 a side.", 413, field="image")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as sent:
            if sent.width * sent.height > (MAX_JPEG_PIXELS if sent.format in ("JPEG", "MPO") else MAX_PIXELS):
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
