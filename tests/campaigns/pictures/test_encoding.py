"""What becomes of a picture's pixels, and what is refused from its header."""

import struct
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageCms

from campaigns.pictures import encoding, limits
from campaigns.pictures.limits import Fault, Unusable
from tests.campaigns.people.verbs import picture


def cleaned(data, side=4096):
    return encoding.cleaned(BytesIO(data), side)


def saved(image, format, **options):
    output = BytesIO()
    image.save(output, format, **options)
    return output.getvalue()


def claiming(jpeg, width, height):
    frame = max(jpeg.find(b"\xff\xc0\x00\x11"), jpeg.find(b"\xff\xc2\x00\x11"))
    return jpeg[: frame + 5] + struct.pack(">HH", height, width) + jpeg[frame + 9 :]


def with_a_scan_for_each_colour(jpeg):
    scan = jpeg.index(b"\xff\xda\x00\x0c\x03")
    return jpeg[:scan] + b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00" + jpeg[scan + 14 :]


TOO_LARGE = {
    "baseline": lambda: claiming(picture((16, 16), "JPEG"), 12_000, 10_001),
    "progressive": lambda: claiming(picture((16, 16), "JPEG", progressive=True), 12_000, 9_900),
    "three scans": lambda: claiming(with_a_scan_for_each_colour(picture((16, 16), "JPEG")), 12_000, 9_900),
    "png": lambda: picture((8000, 6501), "PNG", "1"),
    "one row": lambda: picture((100_000, 1), "PNG"),
    "webp": lambda: picture((4500, 4001), "WEBP", method=0, lossless=True),
}


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("what", TOO_LARGE)
def test_too_many_pixels_are_refused_before_any_is_read(what):
    with pytest.raises(Unusable) as refused, encoding.opened(BytesIO(TOO_LARGE[what]())):
        pytest.fail("It was opened.")
    assert refused.value.fault is Fault.TOO_MANY_PIXELS


def test_the_largest_that_are_promised_pass_the_check():
    for data in (claiming(picture((16, 16), "JPEG"), 12_000, 10_000), picture((8000, 6500), "PNG", "1")):
        with encoding.opened(BytesIO(data)) as sent:
            assert sent.width * sent.height in (120_000_000, 52_000_000)


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
def test_a_baseline_jpeg_may_be_larger_than_a_progressive_one(mode, monkeypatch):
    for kind in ("progressive JPEG", "progressive CMYK JPEG"):
        monkeypatch.setitem(limits.MEGAPIXELS, kind, 0)
    assert cleaned(picture((128, 64), "JPEG", mode), 32).size == (32, 16)
    with pytest.raises(Unusable):
        cleaned(picture((128, 64), "JPEG", mode, progressive=True))


@pytest.mark.parametrize(
    ("format", "mode"), [("GIF", "P"), ("PNG", "P"), ("PNG", "LA"), ("PNG", "1"), ("JPEG", "CMYK"), ("WEBP", "RGBA")]
)
def test_every_kind_of_picture_keeps_its_shades(format, mode):
    sent = Image.new("RGB", (240, 120), "white")
    sent.paste("black", (0, 0, 120, 120))
    result = cleaned(saved(sent.convert(mode), format), 60).convert("L")
    assert result.size == (60, 30)
    assert result.getpixel((10, 15)) < 8 and result.getpixel((50, 15)) > 247


def test_a_phones_jpeg_with_a_second_picture_inside_counts_as_baseline(monkeypatch):
    monkeypatch.setitem(limits.MEGAPIXELS, "progressive JPEG", 0)
    sent = saved(Image.new("RGB", (128, 64)), "MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))])
    assert cleaned(sent).size == (128, 64)


def test_sixteen_bits_of_grey_are_scaled_and_not_clipped():
    assert cleaned(saved(Image.new("I;16", (8, 8), 100 * 257), "PNG")).getpixel((4, 4)) == (100, 100, 100)


def test_transparency_is_kept_or_in_a_large_picture_becomes_paper(monkeypatch):
    sent = saved(Image.new("P", (8, 8), 0), "GIF", transparency=0)
    assert cleaned(sent).getpixel((4, 4))[3] == 0
    monkeypatch.setattr(encoding, "_MOST_TRANSPARENT", 63)
    assert cleaned(sent).getpixel((4, 4)) == (0xEF, 0xE4, 0xC6)


def test_scaling_by_strips_leaves_no_seams(monkeypatch):
    monkeypatch.setattr(encoding, "_STRIP_PIXELS", 5000)
    sent = Image.effect_mandelbrot((301, 203), (-2, -1, 1, 1), 40).convert("RGB")
    difference = ImageChops.difference(cleaned(saved(sent, "PNG"), 110), sent.resize((110, 74), Image.LANCZOS))
    assert max(high for _, high in difference.getextrema()) <= 1


# Where the top left corner of the stored pixels belongs, by the Exif standard.
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(("orientation", "corner"), [(2, (59, 0)), (3, (59, 39)), (6, (39, 0)), (8, (0, 59))])
def test_a_photo_is_turned_upright(format, orientation, corner):
    sent, exif = Image.new("RGB", (60, 40)), Image.Exif()
    sent.paste("white", (0, 0, 16, 16))
    exif[0x0112] = orientation
    assert cleaned(saved(sent, format, exif=exif)).convert("L").getpixel(corner) > 200


def test_nothing_but_pixels_is_written():
    exif = Image.Exif()
    exif[0x010E] = "221B Baker Street"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    sent = picture((64, 64), "JPEG", exif=exif, comment="Baker", xmp=b"<x>Baker</x>", icc_profile=profile)
    webp = encoding.as_webp(cleaned(sent))
    assert webp[12:16] == b"VP8 " and int.from_bytes(webp[16:20], "little") == len(webp) - 20


def test_a_broken_colour_profile_or_camera_note_is_passed_over():
    assert cleaned(picture((64, 32), "PNG", icc_profile=b"junk", exif=b"Exif\0\0junk")).size == (64, 32)
