"""A picture that would take too much memory to read is refused from its header."""

import struct
from io import BytesIO

import pytest
from PIL import Image

from campaigns.people import portraits
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import picture


def claiming(jpeg, width, height):
    frame = max(jpeg.find(b"\xff\xc0\x00\x11"), jpeg.find(b"\xff\xc2\x00\x11"))
    return jpeg[: frame + 5] + struct.pack(">HH", height, width) + jpeg[frame + 9 :]


def with_a_scan_for_each_colour(jpeg):
    scan = jpeg.index(b"\xff\xda\x00\x0c\x03")
    return jpeg[:scan] + b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00" + jpeg[scan + 14 :]


TOO_LARGE = {
    "progressive": lambda: claiming(picture((16, 16), "JPEG", progressive=True), 12_000, 9_900),
    "three scans": lambda: claiming(with_a_scan_for_each_colour(picture((16, 16), "JPEG")), 12_000, 9_900),
    "one row": lambda: picture((100_000, 1), "PNG"),
    "webp": lambda: picture((4100, 4000), "WEBP", method=0),
}


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("what", TOO_LARGE)
def test_it_is_refused_before_any_pixel_is_read(what, monkeypatch):
    data = TOO_LARGE[what]()
    monkeypatch.setattr(Image.Image, "thumbnail", lambda *_: pytest.fail("It was read."))
    with pytest.raises(Refusal, match="too many pixels") as refused:
        portraits.reencode(data)
    assert refused.value.status == 413


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
def test_a_plain_jpeg_may_be_larger_than_a_progressive_one(mode, monkeypatch):
    monkeypatch.setattr(portraits, "MAX_PIXELS", 1000)
    assert Image.open(BytesIO(portraits.reencode(picture((1024, 512), "JPEG", mode)))).size == (512, 256)
    with pytest.raises(Refusal, match="too many pixels"):
        portraits.reencode(picture((1024, 512), "JPEG", mode, progressive=True))
