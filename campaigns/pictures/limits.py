"""What is taken as a picture, and what to tell whoever sent something else. This imports nothing heavy."""

from enum import IntEnum

# A kept picture comes from an archive, and keeps its very bytes if we could have made them.
PICTURE, PDF, KEPT = "picture", "pdf", "kept"
_PIXEL_CHUNKS = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}

MAX_BYTES = 25 * 2**20
MAX_PAGES = 50
# The most that Pillow reads within the memory allowed. A baseline JPEG is scaled down as it is read.
MEGAPIXELS = {"JPEG": 120, "progressive JPEG": 32, "progressive CMYK JPEG": 26, "PNG": 52, "WebP": 18, "GIF": 120}
# Scaling also takes memory for each row and column, however few pixels they hold.
MAX_LENGTH = 30_000

LONGEST_SIDE = 4096
# The widths that a picture is also kept at, if it is wider.
SMALLER_WIDTHS = (1920, 960, 320)


def smaller_widths(whole: int) -> list[int]:
    """Those that are small enough to be worth keeping beside a picture of this width."""
    return [width for width in SMALLER_WIDTHS if width < 0.8 * whole]


def holds_only_pixels(data: bytes) -> bool:
    """Whether a file is a WebP with no notes, frames or anything else in it or after it."""
    at = 12
    for _ in _PIXEL_CHUNKS:
        if data[at : at + 4] in _PIXEL_CHUNKS:
            size = int.from_bytes(data[at + 4 : at + 8], "little")
            at += 8 + size + size % 2
    return data[:4] + data[8:12] == b"RIFFWEBP" and at == len(data)


class Fault(IntEnum):
    """Why a file was turned away. The number is the converter's exit status."""

    NOT_A_PICTURE = 10
    HEIC = 11
    DAMAGED = 12
    LOCKED = 13
    TOO_MANY_PIXELS = 14
    TOO_MANY_PAGES = 15
    TOO_HEAVY = 16
    FAILED = 17


class Unusable(Exception):
    def __init__(self, fault: Fault, detail: str = "") -> None:
        self.fault, self.detail = fault, detail
