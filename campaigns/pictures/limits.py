"""What is taken as a picture, and what to tell whoever sent something else. This imports nothing heavy."""

from enum import IntEnum

PICTURE, PDF = "picture", "pdf"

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
